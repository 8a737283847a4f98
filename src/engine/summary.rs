//! `Debug` for a type that is too large to print, or whose game need not be `Debug`.

/// Shows the name of the type, and these facts about it.
macro_rules! debug_summary {
    ($name:ident $(<$($type:tt $(: $bound:path)?),+>)?, |$it:ident| { $($fact:ident: $value:expr),+ $(,)? }) => {
        impl $(<$($type $(: $bound)?),+>)? std::fmt::Debug for $name $(<$($type),+>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $it = self;
                let mut summary = f.debug_struct(stringify!($name));
                $(summary.field(stringify!($fact), &$value);)+
                summary.finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use debug_summary;
