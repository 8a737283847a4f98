//! The `taxman` commands, but for `play`.

mod check;
mod compare;
mod explain;
mod job;
mod proof_folder;
mod report;
mod review;
mod search;
mod solve;
mod table;
mod table_file;
mod table_lock;

pub use check::check;
pub use compare::compare;
pub use explain::explain;
pub use job::{merge, split, work};
pub use review::{review, review_json};
pub use solve::solve;
pub use table::table;
