//! Take-and-break games, from their octal codes.

mod code;
mod moves;
mod period;
mod sequence;

use code::Code;
pub use code::OctalError;
use moves::Family;
pub use period::Period;
use sequence::Sequence;

use super::{Nimber, SumMove};
use crate::engine::tuning::REVIEW_SHARE;
use crate::engine::{Error, Statistics, debug_summary};
use crate::limits::{Budget, Limits, Meter, Stop, Task, limit_builders};

fn budget(meter: &Meter) -> Budget<'_> {
    // A heap has its nimber and its place among the rare, in arrays that may be doubling.
    Budget::new(meter).of(Task::Other, 24)
}

/// Solves an octal game: a move takes counters from one heap, and may split the rest in two.
///
/// Digit k after the point says what may be left on taking k counters. It adds 1 for no heap, 2
/// for one heap and 4 for two. A 4 before the point allows a split that takes nothing.
///
/// The nimbers are worked out from the smallest heap up, and kept. Once they prove a
/// [period](Self::period), any heap is answered at once.
///
/// ```
/// use perfect_play::Octal;
///
/// let mut kayles = Octal::new("0.77")?;
/// assert_eq!(u32::from(kayles.nimber(&[11])?), 6);
/// assert_eq!(kayles.period(), None);
/// assert_eq!(u32::from(kayles.nimber(&[u64::MAX])?), 8);
/// assert_eq!(kayles.period().unwrap().to_string(), "period 12 from heap 71");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// A query fails with [`Error::Stopped`] or [`Error::TooLarge`] at a limit, and goes on from there
/// when asked again. A node is one new heap, and the size limit counts the heaps kept. No period
/// is known for many codes, so give a time limit before asking about a huge heap.
#[derive(Clone)]
pub struct Octal {
    code: Code,
    sequence: Sequence,
    period: Option<Period>,
    /// The number of heaps at which to look for a period next.
    next_review: usize,
    limits: Limits,
}

impl Octal {
    /// The game with this code, such as `0.77`, `.07` or `4.07`, with no limit on time or nodes.
    ///
    /// # Errors
    ///
    /// If `code` is not an octal code of at most 10,000 digits.
    pub fn new(code: &str) -> Result<Self, OctalError> {
        Ok(Self {
            code: Code::parse(code)?,
            sequence: Sequence::new(),
            period: None,
            next_review: 0,
            limits: Limits::new(),
        })
    }

    limit_builders!(limits: time_limit, node_limit, size_limit, table_bytes, cancel_with, on_progress);

    /// The period, if the heaps so far have been found to prove one by the Guy–Smith theorem.
    #[must_use]
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The largest heap whose nimber has been worked out from its options.
    #[must_use]
    pub fn largest_computed(&self) -> u64 {
        self.sequence.nimbers.len() as u64 - 1
    }

    /// The work done since the solver was made. Each heap is a node, and is kept.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        let heaps = self.largest_computed();
        Statistics::new(heaps, heaps, self.sequence.nimbers.len())
    }

    /// Works out heaps until they prove a period, which they may never do.
    pub fn find_period(&mut self) -> Result<Period, Error> {
        let meter = Meter::start(&self.limits)?;
        let mut budget = budget(&meter);
        loop {
            match self.period {
                Some(period) => return Ok(period),
                None => self.add_heap(&mut budget)?,
            }
        }
    }

    /// The nimber of a sum of heaps.
    pub fn nimber(&mut self, heaps: &[u64]) -> Result<Nimber, Error> {
        let meter = Meter::start(&self.limits)?;
        self.total(heaps, &mut budget(&meter)).map(Nimber)
    }

    /// Whether the player to move wins a sum of heaps.
    pub fn wins(&mut self, heaps: &[u64]) -> Result<bool, Error> {
        Ok(self.nimber(heaps)? != Nimber(0))
    }

    /// A winning move in a sum of heaps, or `None` if the sum is lost.
    ///
    /// It is the first of the [winning moves](Self::winning_moves) that lowers a heap's nimber.
    pub fn winning_move(&mut self, heaps: &[u64]) -> Result<Option<SumMove<u64>>, Error> {
        let meter = Meter::start(&self.limits)?;
        let mut budget = budget(&meter);
        let total = self.total(heaps, &mut budget)?;
        let lowered = |&heap: &u64| self.known(heap) ^ total < self.known(heap);
        let Some(index) = heaps.iter().position(lowered) else {
            return Ok(None);
        };
        let (heap, target) = (heaps[index], self.known(heaps[index]) ^ total);
        for taken in self.amounts(heap) {
            if let Some(family) = self.families(heap, taken, target, &budget)?.first() {
                let parts = family.parts(0);
                return Ok(Some(SumMove { index, parts }));
            }
        }
        unreachable!("every nimber below a heap's own is that of an option")
    }

    /// Every winning move in a sum of heaps: by heap, then by the amount taken, then by the number
    /// of heaps left, then by the smaller of two. Empty heaps are left out of a move's parts.
    ///
    /// A huge heap may have more such moves than the size limit allows.
    pub fn winning_moves(&mut self, heaps: &[u64]) -> Result<Vec<SumMove<u64>>, Error> {
        let meter = Meter::start(&self.limits)?;
        let mut budget = budget(&meter);
        let total = self.total(heaps, &mut budget)?;
        let mut moves = Vec::new();
        for (index, &heap) in heaps.iter().enumerate().filter(|_| total != 0) {
            for taken in self.amounts(heap) {
                let target = self.known(heap) ^ total;
                let mut families = self.families(heap, taken, target, &budget)?;
                let count = families.iter().map(Family::count).sum::<u64>() + moves.len() as u64;
                // Each move counts for its two parts.
                let size = usize::try_from(count.saturating_mul(2));
                budget.room.hold(size.unwrap_or(usize::MAX))?;
                // The families take turns, as each has one member in every period.
                let mut number = 0;
                while !families.is_empty() {
                    budget.check()?;
                    let parts = families.iter().map(|family| family.parts(number));
                    moves.extend(parts.map(|parts| SumMove { index, parts }));
                    number += 1;
                    families.retain(|family| number < family.count());
                }
            }
        }
        Ok(moves)
    }

    /// The options that take `taken` from `heap` and have the nimber `target`. Their first members
    /// come in order: no heap left, one, then two by the size of the smaller.
    fn families(
        &self,
        heap: u64,
        taken: usize,
        target: u32,
        budget: &Budget<'_>,
    ) -> Result<Vec<Family>, Stop> {
        budget.check()?;
        let allows = |amounts: &[usize]| amounts.binary_search(&taken).is_ok();
        let rest = heap - taken as u64;
        let mut families = Vec::new();
        if allows(&self.code.leaving_none) && rest == 0 && target == 0 {
            families.push(Family::One(Vec::new()));
        }
        if allows(&self.code.leaving_one) && rest > 0 && self.known(rest) == target {
            families.push(Family::One(vec![rest]));
        }
        if !allows(&self.code.leaving_two) {
            return Ok(families);
        }
        // Once the smaller part is in the period, so is the larger, and their sum repeats.
        let (start, step) = (self.period).map_or((u64::MAX, 0), |period| {
            (period.start().max(1), period.length())
        });
        let matches = (1..=(rest / 2).min(start + step - 1))
            .filter(|&smaller| self.known(smaller) ^ self.known(rest - smaller) == target);
        families.extend(matches.map(|first| match first < start {
            true => Family::One(vec![first, rest - first]),
            false => Family::Splits { rest, first, step },
        }));
        Ok(families)
    }

    /// The amounts that a move might take from `heap`.
    fn amounts(&self, heap: u64) -> impl Iterator<Item = usize> {
        0..=heap.min(self.code.most_taken as u64) as usize
    }

    /// The nimber of a heap that has been reached, or of any once there is a period.
    fn known(&self, heap: u64) -> u32 {
        let heap = self.period.map_or(heap, |period| period.reduce(heap));
        self.sequence.nimbers[heap as usize]
    }

    fn total(&mut self, heaps: &[u64], budget: &mut Budget<'_>) -> Result<u32, Error> {
        budget.check()?;
        let largest = heaps.iter().copied().max().unwrap_or(0);
        while self.period.is_none() && self.largest_computed() < largest {
            self.add_heap(budget)?;
        }
        Ok(heaps.iter().fold(0, |sum, &heap| sum ^ self.known(heap)))
    }

    fn add_heap(&mut self, budget: &mut Budget<'_>) -> Result<(), Error> {
        let heaps = self.sequence.nimbers.len() + 1;
        budget.room.hold(heaps)?;
        budget.spend()?;
        budget.worked(self.sequence.extend(&self.code));
        // The last heap that fits is the last chance.
        if heaps >= self.next_review || heaps == budget.room.items() {
            self.next_review = heaps.saturating_add(heaps / REVIEW_SHARE);
            self.period = Period::proved_by(&self.sequence.nimbers, self.code.most_taken);
            if !self.code.leaving_two.is_empty() {
                self.sequence.choose_sparse_space();
            }
            budget.worked(heaps);
        }
        Ok(())
    }
}

debug_summary!(Octal, |it| {
    largest_computed: it.largest_computed(),
    period: it.period,
    limits: it.limits,
});
