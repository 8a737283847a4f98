//! Solving a position without the nimbers of most of its options.
//!
//! A position has the nimber k if it has an option of each lower nimber and none of k. One option
//! shows that a nimber is reached, and "does this option have the nimber k?" is a question of who
//! wins: the option and a Nim heap of k, a *couple*, are together lost exactly if it does.
//!
//! - J. Lemoine and S. Viennot, "Nimbers are inevitable", Theoretical Computer Science 462 (2012).
//! - P. Beling and M. Rogalski, "On pruning search trees of impartial games", Artificial
//!   Intelligence 283 (2020): narrowing a set of possible nimbers, first by the options already
//!   solved and then by the number of those left.

use std::ops::Range;

use super::knowledge::{Goal, Knowledge, Possible, Unsolved};
use super::rules::theory;
use super::workspace::{Next, Pending, Workspace};
use super::{Impartial, Nimber};
use crate::engine::Error;
use crate::engine::tuning::{EFFORT_PER_RIVAL, GLANCE_BREADTH};

#[derive(Clone, Copy)]
enum Stage {
    /// Sorting out the options that are already solved.
    Scan,
    /// Looking at the options of each pending option, from this one on.
    Glance { next: u32 },
    /// Choosing a nimber to look for.
    Aim,
    /// Looking for an option with the nimber `target`, from this pending one on.
    Seek { target: u8, next: u32 },
}

/// How far the pruned search of a position has got.
#[derive(Clone, Copy)]
pub(super) struct Couples {
    known: Unsolved,
    first_pending: u32,
    stage: Stage,
}

impl Couples {
    pub(super) fn new<P>(work: &Workspace<P>, known: Unsolved) -> Self {
        Self {
            known,
            first_pending: work.pending.len() as u32,
            stage: Stage::Scan,
        }
    }

    /// For a position whose goal is met without a scan.
    pub(super) fn settled<P>(work: &Workspace<P>, known: Unsolved) -> Self {
        Self {
            stage: Stage::Aim,
            ..Self::new(work, known)
        }
    }

    pub(super) fn release<P>(&self, work: &mut Workspace<P>) {
        work.pending.truncate(self.first_pending as usize);
    }

    pub(super) fn step<G: Impartial>(
        &mut self,
        game: &G,
        work: &mut Workspace<G::Position>,
        options: Range<usize>,
        goal: Goal,
    ) -> Result<Next, Error> {
        if let Stage::Scan = self.stage {
            self.scan(game, work, options)?;
        }
        loop {
            let possible = self.known.possible;
            if let Some(nimber) = possible.only() {
                return Ok(Next::Finish(Knowledge::Solved(nimber)));
            } else if possible == Possible(0) {
                return Err(Error::Inconsistent);
            } else if self.known.meets(goal) {
                return Ok(Next::Finish(Knowledge::Unsolved(self.known)));
            }
            let Some(least) = possible.least() else {
                return Ok(Next::StopPruning);
            };
            let descent = match self.stage {
                Stage::Glance { next } => self.glance(game, work, next)?,
                Stage::Seek { target, next } => self.seek(game, work, target, next)?,
                Stage::Scan | Stage::Aim => {
                    // Most couples are won, and an option of the same nimber is the usual reason.
                    let target = match goal {
                        Goal::Couple(heap) if possible.any_above(heap) => heap,
                        _ => least,
                    };
                    self.rank(game, work, target)?;
                    None
                }
            };
            if let Some(descent) = descent {
                return Ok(descent);
            }
        }
    }

    /// Looks every part up before any is searched.
    fn scan<G: Impartial>(
        &mut self,
        game: &G,
        work: &mut Workspace<G::Position>,
        options: Range<usize>,
    ) -> Result<(), Error> {
        self.release(work);
        // Options that are alike, as a symmetric position has them, are counted once.
        let mut fingerprints = [false; 1024];
        let mut breadth: u8 = 0;
        let mut looked = false;
        for option in options {
            let span = work.options.span(option);
            let (mut sum, mut end, mut fingerprint) = (Nimber(0), span.start, 0);
            for part in span.clone() {
                let position = &work.options.parts[part];
                match work.memo.nimber(position, theory(game))? {
                    Some(nimber) => sum = sum ^ nimber,
                    None => {
                        fingerprint ^= work.memo.hash(position);
                        work.options.parts.swap(end, part);
                        end += 1;
                    }
                }
            }
            work.lookups += span.len() as u64;
            if end == span.start {
                self.known.possible.exclude(sum);
                continue;
            }
            let slot = (fingerprint ^ u64::from(sum.0)) as usize % fingerprints.len();
            if !std::mem::replace(&mut fingerprints[slot], true) {
                breadth = breadth.saturating_add(1);
            }
            if breadth == GLANCE_BREADTH && !looked {
                let first = &work.options.parts[span.start];
                looked = game.search_effort(first).is_none();
            }
            work.pending.push(Pending {
                first_part: span.start as u32,
                end_part: end as u32,
                sum,
                pieces: span.len() as u32,
                rank: 0,
            });
        }
        self.known.breadth = breadth;
        self.cap_by_count(work);
        let next = self.first_pending;
        self.stage = match looked {
            true => Stage::Glance { next },
            false => Stage::Aim,
        };
        Ok(())
    }

    fn cap_by_count<P>(&mut self, work: &Workspace<P>) {
        let unsolved = work.pending.len() - self.first_pending as usize;
        self.known.possible.cap_by_count(unsolved);
    }

    /// Has the breadth of each part of one pending option counted.
    fn glance<G: Impartial>(
        &mut self,
        game: &G,
        work: &mut Workspace<G::Position>,
        next: u32,
    ) -> Result<Option<Next>, Error> {
        let Some(option) = work.pending.get(next as usize) else {
            self.stage = Stage::Aim;
            return Ok(None);
        };
        for part in option.first_part as usize..option.end_part as usize {
            work.lookups += 1;
            if let Knowledge::Unsolved(known) =
                work.memo.look_up(&work.options.parts[part], theory(game))?
                && !known.meets(Goal::Glance)
            {
                return Ok(Some(Next::Descend(part, Goal::Glance, known)));
            }
        }
        self.stage = Stage::Glance { next: next + 1 };
        Ok(None)
    }

    /// Orders the pending options for a search for `target`, and starts that.
    fn rank<G: Impartial>(
        &mut self,
        game: &G,
        work: &mut Workspace<G::Position>,
        target: u8,
    ) -> Result<(), Error> {
        let pending = &mut work.pending[self.first_pending as usize..];
        for option in pending.iter_mut() {
            let parts =
                &mut work.options.parts[option.first_part as usize..option.end_part as usize];
            let (mut total, mut sum) = (0, option.sum);
            let (mut hardest, mut most, mut possible) = (0, 0, Possible(0));
            for (index, part) in parts.iter().enumerate() {
                let known = match work.memo.look_up(part, theory(game))? {
                    Knowledge::Unsolved(known) => known,
                    Knowledge::Solved(nimber) => {
                        sum = sum ^ nimber;
                        continue;
                    }
                };
                let effort = game.search_effort(part).unwrap_or_else(|| {
                    let breadth = match known.breadth {
                        0 => u32::from(self.known.breadth) * 3 / (option.pieces + 2),
                        counted => counted.into(),
                    };
                    breadth * breadth
                });
                total += u64::from(effort);
                if effort >= most {
                    (hardest, most, possible) = (index, effort, known.possible);
                }
            }
            work.lookups += parts.len() as u64;
            parts.swap(0, hardest);
            let rivals = match Goal::test(sum ^ Nimber(target.into())) {
                Goal::Couple(heap) => possible.count_below(heap),
                _ => u32::BITS,
            };
            option.rank = total * (EFFORT_PER_RIVAL + u64::from(rivals));
        }
        Pending::sort(pending);
        let next = self.first_pending;
        self.stage = Stage::Seek { target, next };
        Ok(())
    }

    /// Works on whether one pending option has the nimber `target`.
    fn seek<G: Impartial>(
        &mut self,
        game: &G,
        work: &mut Workspace<G::Position>,
        target: u8,
        next: u32,
    ) -> Result<Option<Next>, Error> {
        let Some(option) = work.pending.get_mut(next as usize) else {
            self.known.possible.cap(target);
            self.stage = Stage::Aim;
            return Ok(None);
        };
        // The easier parts are solved in full, and join the heap that the hardest is coupled with.
        while option.end_part > option.first_part {
            let part = option.end_part as usize - 1;
            let goal = match part == option.first_part as usize {
                true => Goal::test(option.sum ^ Nimber(target.into())),
                false => Goal::Nimber,
            };
            work.lookups += 1;
            match work.memo.look_up(&work.options.parts[part], theory(game))? {
                Knowledge::Solved(nimber) => option.sum = option.sum ^ nimber,
                Knowledge::Unsolved(known) if known.meets(goal) => {
                    let next = next + 1;
                    self.stage = Stage::Seek { target, next };
                    return Ok(None);
                }
                Knowledge::Unsolved(known) => return Ok(Some(Next::Descend(part, goal, known))),
            }
            option.end_part -= 1;
        }
        let reached = work.pending.remove(next as usize).sum;
        self.known.possible.exclude(reached);
        self.cap_by_count(work);
        if !self.known.possible.contains(target) {
            self.stage = Stage::Aim;
        }
        Ok(None)
    }
}
