//! Proof and disproof numbers, and choosing a move by them.

use super::super::ordering::{Rating, power_of_two};
use crate::engine::tuning::{MOST_DISLIKE, PATIENCE, POINTS_PER_DOUBLING};
use crate::game::Link;

/// No guess passes this, so sums stay finite.
const MOST_WORK: f32 = 1e30;

/// Guesses at the work that is left: to show that a test passes, and to show that it fails.
#[derive(Clone, Copy, Default)]
pub(super) struct Numbers {
    pub(super) proof: f32,
    pub(super) disproof: f32,
}

impl Numbers {
    /// As limits, these are never reached.
    pub(super) const ENDLESS: Self = Self {
        proof: f32::INFINITY,
        disproof: f32::INFINITY,
    };

    /// Of a state that has not been searched: one move may pass, and all must fail.
    #[inline]
    pub(super) fn of_new_state(moves: usize) -> Self {
        Self {
            proof: 1.0,
            disproof: moves as f32,
        }
    }

    /// From the other end of a move. Where the turn passes, a proof for one side is a disproof for the other.
    #[inline]
    pub(super) fn across(self, link: Link) -> Self {
        match link.again {
            true => self,
            false => Self {
                proof: self.disproof,
                disproof: self.proof,
            },
        }
    }
}

/// A move of a state on the line.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    /// Its place in the list of the line's moves.
    pub(super) mv: usize,
    pub(super) rating: Rating,
    /// `None` before its glance, and once its test is decided. If it passes, the state is left before any further plan.
    pub(super) numbers: Option<Numbers>,
}

/// What to do in a state.
pub(super) enum Plan {
    /// Search the move in this place, until its numbers reach these limits.
    Search { place: usize, limits: Numbers },
    /// Leave it for now, with these numbers. The move in this place looks best.
    Leave { place: usize, numbers: Numbers },
    /// Its test is decided.
    Finish,
}

impl Plan {
    /// For a state none of whose moves has passed. The move to search is the one whose proof looks cheapest, where one that the
    /// model dislikes counts as dearer. Its proof number is the state's, and the state's disproof number is the sum of all.
    pub(super) fn new(branches: &[Branch], limits: Numbers) -> Self {
        let open = branches.iter().filter(|branch| branch.numbers.is_some());
        let top = open
            .map(|branch| branch.rating.score)
            .fold(f32::MIN, f32::max);
        let (mut cheapest, mut disproof) = (None, 0.0);
        let (mut least_cost, mut second_cost) = (f32::INFINITY, f32::INFINITY);
        for (place, branch) in branches.iter().enumerate() {
            let Some(numbers) = branch.numbers else {
                continue;
            };
            let dislike = (top - branch.rating.score) / POINTS_PER_DOUBLING;
            let cost = numbers.proof * power_of_two(dislike.min(MOST_DISLIKE));
            second_cost = second_cost.min(cost.max(least_cost));
            if cost < least_cost {
                cheapest = Some((place, numbers));
                least_cost = cost;
            }
            disproof += numbers.disproof;
        }
        let Some((place, chosen)) = cheapest else {
            return Self::Finish;
        };
        let numbers = Numbers {
            proof: chosen.proof,
            disproof: disproof.min(MOST_WORK),
        };
        if numbers.proof >= limits.proof || numbers.disproof >= limits.disproof {
            return Self::Leave { place, numbers };
        }
        // To stay on past the second best spares much going to and fro. It is Jakub Pawlewicz and Łukasz Lew's 1 + ε trick.
        let overtaken = chosen.proof * (second_cost / least_cost) * PATIENCE + 1.0;
        let limits = Numbers {
            proof: limits.proof.min(overtaken),
            // The extra thousandth outweighs any rounding, which could leave the move nothing to do.
            disproof: (limits.disproof - numbers.disproof + chosen.disproof) * 1.001,
        };
        Self::Search { place, limits }
    }
}

/// Its glance may spare the others.
pub(super) fn put_likeliest_first(branches: &mut [Branch]) {
    let score = |place: usize| branches[place].rating.score;
    let likeliest = (0..branches.len()).reduce(|one, other| {
        if score(other) > score(one) {
            other
        } else {
            one
        }
    });
    likeliest
        .into_iter()
        .for_each(|place| branches.swap(0, place));
}
