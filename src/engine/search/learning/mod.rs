//! Learning the order of moves, for a game that does not give a good one.
//!
//! Before a state's moves are searched, the [`Learner`] takes a look at each, and sorts those that
//! it cannot decide by their [`History`](history::History) and by how few replies they leave.

mod history;
mod learner;

pub(super) use learner::{Learner, Lesson};

pub(crate) fn tune(index: usize) -> i32 {
    static T: std::sync::LazyLock<Vec<i32>> = std::sync::LazyLock::new(|| {
        let d = [
            ("mob", 512),
            ("ply", 1),
            ("prev", 0),
            ("own", 0),
            ("grav", 14),
            ("pow", 2),
            ("imm", 4),
            ("prior", 2000),
            ("restart", 0),
            ("hookpre", 0),
            ("refu", 0),
            ("all", 0),
            ("cheap", 0),
        ];
        d.iter()
            .map(|(n, d)| std::env::var(n).map_or(*d, |v| v.parse().unwrap()))
            .collect()
    });
    T[index]
}
