//! The methods by which every solver takes its limits.

/// Writes the named methods of [`Limits`](crate::Limits), and then `limits` and `set_limits`, for a
/// type that keeps one in this field.
macro_rules! limit_builders {
    ($($field:tt).+: $($method:ident),*) => {
        $($crate::limits::limit_builders!(@$method);)*

        /// Replaces all the limits and the cancel handle. The callback, the threads and the cap on
        /// memory stay as they are, unless `limits` gives them.
        #[must_use = "the limits are on the value returned"]
        pub fn limits(mut self, limits: $crate::Limits) -> Self {
            self.set_limits(limits);
            self
        }

        /// As [`limits`](Self::limits), in place. Stopped work can still go on.
        pub fn set_limits(&mut self, limits: $crate::Limits) {
            self.$($field).+.replace(limits);
        }

        fn change_limits(mut self, change: impl FnOnce($crate::Limits) -> $crate::Limits) -> Self {
            self.$($field).+ = change(self.$($field).+);
            self
        }
    };
    (@time_limit) => {
        $crate::limits::limit_builders!(@fn "Stops each call after this long.",
            time_limit(time: std::time::Duration));
    };
    (@node_limit) => {
        $crate::limits::limit_builders!(@fn "Stops each call after this many nodes.",
            node_limit(nodes: u64));
    };
    (@cancel_with) => {
        $crate::limits::limit_builders!(@fn "Stops each call once `cancel` has been used.",
            cancel_with(cancel: $crate::Cancel));
    };
    (@size_limit) => {
        $crate::limits::limit_builders!(@fn "Refuses to hold more than this many states and moves.",
            size_limit(size: usize));
    };
    (@table_bytes) => {
        $crate::limits::limit_builders!(@fn "Caps the memory for all that is kept.",
            table_bytes(bytes: usize));
    };
    (@threads) => {
        $crate::limits::limit_builders!(@fn "Works on this many threads, the caller's included.",
            threads(threads: usize));
    };
    (@on_progress) => {
        $crate::limits::limit_builders!(@fn "Calls `callback` after every 65,536 nodes of a call.",
            on_progress(callback: impl FnMut($crate::Progress) + Send + 'static));
    };
    (@fn $summary:literal, $method:ident($argument:ident: $type:ty)) => {
        #[doc = concat!($summary, " See [`Limits::", stringify!($method), "`](crate::Limits::",
            stringify!($method), ").")]
        #[must_use = "the limit is on the value returned"]
        pub fn $method(self, $argument: $type) -> Self {
            self.change_limits(|limits| limits.$method($argument))
        }
    };
}

pub(crate) use limit_builders;
