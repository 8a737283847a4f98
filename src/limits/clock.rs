//! The clock, where there is one.

#[cfg(not(all(target_family = "wasm", target_os = "unknown", feature = "web")))]
pub(crate) use std::time::Instant;
#[cfg(all(target_family = "wasm", target_os = "unknown", feature = "web"))]
pub(crate) use web_time::Instant;

/// The standard clock traps on the web, and JavaScript's needs imports that a module may not want.
const HAS_CLOCK: bool =
    cfg!(feature = "web") || !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// A time limit was given in a build that cannot tell the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a time limit needs a clock, which on the web is the feature `web`; use a node limit instead"
)]
pub(crate) struct NoClock;

pub(crate) fn now() -> Result<Instant, NoClock> {
    HAS_CLOCK.then(Instant::now).ok_or(NoClock)
}
