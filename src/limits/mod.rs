//! Time, nodes, size, threads, cancelling and progress: one mechanism for every solver.

mod budget;
mod builders;
mod cancel;
mod clock;
mod crew;
mod first_moves;
mod meter;
mod owned;
mod progress;
mod room;
mod settings;
mod shares;
mod stop;

pub(crate) use budget::Budget;
pub(crate) use builders::limit_builders;
pub use cancel::Cancel;
pub(crate) use clock::{Instant, NoClock, now};
pub(crate) use crew::{Alarm, lock, with_helpers};
pub use first_moves::FirstMoves;
pub(crate) use first_moves::{Settled, Vantage};
pub(crate) use meter::{Meter, Tally};
pub(crate) use owned::owned_bytes;
pub(crate) use progress::Listener;
pub use progress::{Phase, Progress};
pub use room::Advice;
pub(crate) use room::{Lack, Room, Task, TooLarge, has_headroom};
pub use settings::Limits;
pub(crate) use shares::{Share, TableSplit};
pub use stop::Stop;
