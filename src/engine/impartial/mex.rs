//! Solving a position by the definition: its nimber is the least that no option has.

use std::ops::Range;

use super::knowledge::{Goal, Knowledge};
use super::rules::theory;
use super::workspace::{Next, Workspace};
use super::{Impartial, Nimber};
use crate::engine::Error;

/// The most parts that one step looks up, and the most options.
const STRIDE: usize = 256;

/// How far the walk through a position's options has got.
#[derive(Clone, Copy)]
pub(super) struct Mex {
    first_found: u32,
    end_found: u32,
    next_part: u32,
    /// The sum of the parts before `next_part` in its option.
    sum: Nimber,
}

impl Mex {
    pub(super) fn new<P>(work: &Workspace<P>, first_option: usize) -> Self {
        Self {
            first_found: work.found.len() as u32,
            end_found: work.found.len() as u32,
            next_part: work.options.start(first_option) as u32,
            sum: Nimber(0),
        }
    }

    pub(super) fn release<P>(&self, work: &mut Workspace<P>) {
        work.found.truncate(self.first_found as usize);
    }

    #[inline]
    pub(super) fn step<G: Impartial>(
        &mut self,
        game: &G,
        work: &mut Workspace<G::Position>,
        options: Range<usize>,
    ) -> Result<Next, Error> {
        // Nothing of `self` changes until the game's code has run, and may have panicked.
        work.found.truncate(self.end_found as usize);
        let first_found = self.first_found as usize;
        let next_option = options.start + work.found.len() - first_found;
        let ends = &work.options.ends[next_option..options.end.min(next_option + STRIDE)];
        let (memo, parts, found) = (&work.memo, &work.options.parts[..], &mut work.found);
        let start = self.next_part as usize;
        let (mut part, mut sum, mut next) = (start, self.sum, Next::Continue);
        'options: for &end in ends {
            while part < end as usize {
                if part == start + STRIDE {
                    break 'options;
                }
                let Some(nimber) = memo.nimber(&parts[part], theory(game))? else {
                    next = Next::Descend(part, Goal::Nimber, memo.unsolved(&parts[part]));
                    break 'options;
                };
                sum = sum ^ nimber;
                part += 1;
            }
            found.push(std::mem::take(&mut sum));
        }
        (self.next_part, self.sum, self.end_found) = (part as u32, sum, found.len() as u32);
        work.lookups += (part - start) as u64;
        if found.len() - first_found == options.len() {
            let nimber = least_missing(&found[first_found..], &mut work.reached);
            next = Next::Finish(Knowledge::Solved(nimber));
        }
        Ok(next)
    }
}

/// The least nimber that is not among `nimbers`. `reached` is scratch space.
fn least_missing(nimbers: &[Nimber], reached: &mut Vec<bool>) -> Nimber {
    reached.clear();
    reached.resize(nimbers.len(), false);
    for nimber in nimbers {
        if let Some(slot) = reached.get_mut(nimber.0 as usize) {
            *slot = true;
        }
    }
    // A nimber of 2³² needs more options than the size limit allows.
    Nimber(reached.iter().take_while(|&&reached| reached).count() as u32)
}
