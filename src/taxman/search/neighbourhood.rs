//! Large-neighbourhood search: keep most picks of the best game, and solve for the rest exactly.

use std::sync::Mutex;

use super::ending::Cut;
use super::kernel::Kernel;
use super::noise::Noise;
use super::observer::Unobserved;
use super::opening::Opening;
use super::tree::{Stint, Tree};
use super::tuning::{
    CHANCE, FIRST_NEIGHBOURHOOD, LEAST_QUOTA, MOST_QUOTA, PER_DOUBLING, QUOTAS_IN_A_FLOOR,
};
use crate::limits::{lock, with_helpers};
use crate::taxman::parity::Role;
use crate::taxman::playable::Slot;
use crate::taxman::rules::Card;

/// One walk for each thread.
#[derive(Debug)]
pub(super) struct Neighbourhoods(Vec<Mutex<Walk>>);

impl Neighbourhoods {
    pub(super) fn new(threads: usize) -> Self {
        let walk = |seed: usize| {
            let (noise, size) = (Noise::new(seed as u64), FIRST_NEIGHBOURHOOD);
            Mutex::new(Walk { noise, size })
        };
        Self((0..threads).map(walk).collect())
    }

    /// Tries neighbourhoods until a better game is found, or `effort` nodes or a few seconds are
    /// spent. The last floor took `last_cost` nodes. After an error, `root` is of no further use.
    pub(super) fn round(
        &mut self,
        opening: &Opening<'_>,
        root: &mut Kernel,
        effort: u64,
        last_cost: u64,
    ) -> Result<(), Cut> {
        let (control, score) = (opening.control, opening.control.score());
        let quota = (LEAST_QUOTA + last_cost / QUOTAS_IN_A_FLOOR).min(MOST_QUOTA);
        let worthwhile = self.0.len().min(1 + (effort / quota) as usize);
        let threads = if root.can_be_shared() { worthwhile } else { 1 };
        let end = control.nodes() + effort.min(MOST_QUOTA * threads as u64);
        let walk = |thread: usize, root: &mut Kernel, report: &dyn Fn()| {
            let mut tree = Tree::new(control, Unobserved, report);
            tree.aim(0, Stint::Glance(quota));
            while control.nodes() < end && control.score() == score {
                lock(&self.0[thread]).try_one(&mut tree, root, quota)?;
            }
            Ok(())
        };
        let shared = (threads > 1).then(|| root.clone());
        let help = |thread| {
            // A limit that stops a helper is noticed by the next search.
            let _ = (shared.clone()).map(|mut root| walk(thread, &mut root, &|| {}));
        };
        with_helpers(threads - 1, help, || walk(0, root, opening.report))
    }
}

#[derive(Debug)]
struct Walk {
    noise: Noise,
    /// How many picks to free. It follows the size that a quota can just about search.
    size: usize,
}

impl Walk {
    /// Frees a random pick and those that have most divisors in common with it, since they compete
    /// for the same factors, and searches for at most `quota` nodes.
    fn try_one(
        &mut self,
        tree: &mut Tree<'_, Unobserved>,
        root: &mut Kernel,
        quota: u64,
    ) -> Result<(), Cut> {
        let control = tree.control;
        control.meter.draw(1)?;
        let (score, mut picks) = (control.score(), control.picks());
        picks.sort_unstable();
        let is_pick = |&slot: &Slot| picks.binary_search(&root.cards[slot]).is_ok();
        let mut slots: Vec<Slot> = root.state.open().iter().filter(is_pick).collect();
        if let Some(&centre) = slots.get(self.noise.below(slots.len() as u32) as usize) {
            slots.sort_by_cached_key(|&slot| {
                let unshared = root.cards[slot] / gcd(root.cards[slot], root.cards[centre]);
                PER_DOUBLING * unshared.ilog2() + self.noise.below(CHANCE)
            });
        }

        let mark = root.state.mark();
        let mut is_open = true;
        for &slot in slots.iter().skip(self.size) {
            control.meter.check()?;
            is_open = root.state.assign(slot, Role::Forced, score).is_ok();
            if !is_open {
                break;
            }
        }
        let is_too_large = is_open
            && match tree.search(root, 0.0) {
                Ok(_) | Err(Cut::OutOfQuota | Cut::BoundMet) => tree.nodes == quota,
                Err(cut) => return Err(cut),
            };
        root.state.undo(mark);
        let (smaller, larger) = (self.size * 9 / 10, slots.len().min(self.size * 11 / 10 + 1));
        self.size = if is_too_large { smaller } else { larger };
        Ok(())
    }
}

fn gcd(a: Card, b: Card) -> Card {
    if b == 0 { a } else { gcd(b, a % b) }
}
