//! Every set of picks that reaches the optimum.
//!
//! This is one tree with its floor just under the optimum, and without the rules that keep only
//! some optimal game. No optimal set holds another, so a set that is found is then branched on as
//! if it were a conflict.

use std::sync::Mutex;

use super::ending::Cut;
use super::frontier::{Frontier, Start};
use super::kernel::Kernel;
use super::observer::{Observer, Unobserved};
use super::opening::Opening;
use super::tree::Tree;
use crate::limits::lock;
use crate::taxman::rules::Card;

/// The sets that score as much as the best game, which is optimal. Each is in rising order, and
/// so is the list.
pub(crate) fn ties(opening: &Opening<'_>, threads: usize) -> Result<Vec<Vec<Card>>, Cut> {
    let (control, found, frontier) = (opening.control, Mutex::default(), Frontier::default());
    let mut root = Kernel::root(opening.position, &control.meter)?;
    let mut tree = Tree::new(control, Collector(&found), opening.report);
    control.expect(None);
    let (floor, start) = (control.score() - 1, Start::Root(&mut root));
    let _exhausted = frontier.search(&mut tree, floor, threads, start, &mut Unobserved)?;
    let mut sets = std::mem::take(&mut *lock(&found));
    sets.sort_unstable();
    Ok(sets)
}

#[derive(Clone, Copy)]
struct Collector<'a>(&'a Mutex<Vec<Vec<Card>>>);

impl Observer for Collector<'_> {
    const WANTS_REASONS: bool = false;
    const WANTS_TIES: bool = true;

    fn tie(&mut self, kernel: &Kernel) {
        let mut picks = kernel.picks();
        picks.sort_unstable();
        lock(self.0).push(picks);
    }
}
