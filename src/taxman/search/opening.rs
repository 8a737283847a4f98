//! What comes before any tree: a first game, first bounds, and the roles that theorems give.

use super::control::Control;
use super::ending::{Cut, NodeEnd};
use super::kernel::Kernel;
use super::observer::Observer;
use super::tuning::LARGE_BOARD;
use crate::taxman::bound;
use crate::taxman::parity::Role;
use crate::taxman::playable::{Selection, is_low, low_picks};
use crate::taxman::rules::{Position, finish_hungrily};

/// A position to solve, and who is to know how that goes.
#[derive(Clone, Copy)]
pub(crate) struct Opening<'a> {
    pub position: &'a Position,
    pub control: &'a Control,
    /// Whether the best game so far is at least the optimum of the board before. Every better game
    /// then picks the last card.
    pub leans: bool,
    /// Called often, on the calling thread.
    pub report: &'a dyn Fn(),
}

impl Opening<'_> {
    /// Finds a first game and first bounds, and returns the kernel of every card.
    pub(super) fn whole_board<O: Observer>(&self) -> Result<Kernel, Cut> {
        let (position, control, meter) = (self.position, self.control, &self.control.meter);
        let has_game = control.score() > position.score() as i64;
        control.record_bound(bound::counting(position).value() as i64);
        if position.n() > LARGE_BOARD {
            if let Ok(game) = finish_hungrily(position.clone()) {
                control.offer(game.picks()[position.picks().len()..].to_vec());
            }
            (self.report)();
            let (matching, _) = bound::heaviest_matching(position, meter)?;
            control.record_bound(matching as i64);
            (self.report)();
        }
        if !has_game {
            let mut greedy = Selection::new(position);
            greedy.fill(position.cards().rev().take_while(|_| meter.check().is_ok()));
            control.offer(greedy.picks());
        }
        (self.report)();
        if !O::WANTS_REASONS && control.is_proved() {
            return Err(Cut::BoundMet);
        }
        let whole = Kernel::root(position, meter)?;
        control.record_bound(whole.state.bound());
        (self.report)();
        Ok(whole)
    }

    /// Gives the roles that some best game is known to have, as far as `observer` can take them.
    pub(super) fn narrow<O: Observer>(
        &self,
        root: &mut Kernel,
        observer: &mut O,
    ) -> Result<(), NodeEnd> {
        let (position, score) = (self.position, self.control.score());
        observer.introduce(root);
        if root.state.bound() <= score {
            return Ok(());
        }
        let low = (!O::WANTS_REASONS).then(|| low_picks(position)).flatten();
        for slot in root.state.open().clone().iter() {
            let card = root.cards[slot];
            let role = match &low {
                Some(low) if low.binary_search(&card).is_ok() => Role::Forced,
                Some(_) if is_low(position, card) => Role::Barred,
                _ if self.leans && card == position.n() => {
                    observer.split(root, slot, Role::Barred);
                    observer.lean();
                    Role::Forced
                }
                _ => continue,
            };
            (root.state.assign(slot, role, score))
                .inspect_err(|&closed| observer.leaf(root, closed))?;
            self.control.meter.check()?;
        }
        observer.defer(root);
        Ok(())
    }
}
