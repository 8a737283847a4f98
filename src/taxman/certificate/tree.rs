//! Walking the proof tree, one record at a time, with only the current path in memory.

use super::caps::{CASE_LIMIT, MAX_CARDS, WEIGHT_LIMIT};
use super::error::{Error, Reason};
use super::matroids::Matroids;
use super::records::{Record, Records};
use super::rules::{Forced, in_range, low_gain, maximal_factors};

/// The role of every card, two bits each.
pub(super) type Case = Vec<u8>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct OpenCase {
    pub case: Case,
    /// The part that is said to cover it. Only messages use this.
    pub part: u64,
}

pub(super) struct Tree {
    n: usize,
    score: u64,
    /// The optimum that the file claims for the board before.
    previous: Option<u64>,
    may_leave_open: bool,
    factors: Vec<Vec<usize>>,
    matroids: Matroids,
    /// The splits above the current node. No card is split twice, so there are fewer than n.
    path: Vec<Split>,
    /// Whether each card is forced, unless it is open.
    roles: Vec<Option<bool>>,
    forced: Forced,
    replaced: Vec<Replaced>,
    pub leaves: u64,
    pub open: Vec<OpenCase>,
}

struct Split {
    card: usize,
    /// The card's role in the subtree being read.
    forced: bool,
    is_second_subtree: bool,
    /// The length of `replaced` that gives back the weights in effect at this split.
    weights_mark: usize,
}

/// A weight that a node on the path has overwritten. The limit on cards makes both fit.
struct Replaced {
    card: u16,
    w0: u16,
}

const _: () = assert!(MAX_CARDS <= u16::MAX as u32);

impl Tree {
    pub(super) fn new(n: usize, score: u64, previous: Option<u64>, may_leave_open: bool) -> Self {
        let factors = maximal_factors(n);
        Self {
            n,
            score,
            previous,
            may_leave_open,
            matroids: Matroids::new(&factors),
            forced: Forced::new(&factors),
            factors,
            path: Vec::new(),
            roles: vec![None; n + 1],
            replaced: Vec::new(),
            leaves: 0,
            open: Vec::new(),
        }
    }

    /// Checks a whole tree from its first `record` on, and returns the record that follows it.
    pub(super) fn read(
        &mut self,
        records: &mut Records<'_>,
        mut record: Record,
    ) -> Result<Record, Error> {
        let leaves = self.leaves;
        while self.leaves == leaves || !self.path.is_empty() {
            (self.step(record, records.numbers())).map_err(|reason| records.reject(reason))?;
            record = records.next()?;
        }
        Ok(record)
    }

    /// Starts afresh with the roles that follow a `case` line, and returns the record after them.
    pub(super) fn start_case(&mut self, records: &mut Records<'_>) -> Result<Record, Error> {
        self.restore_weights(0);
        for card in (2..=self.n).rev() {
            self.set_role(card, None);
        }
        let (mut cards, mut record) = (2..=self.n, records.next()?);
        while record == Record::Roles {
            for role in records.roles() {
                let surplus = || records.expected("no role past the last card");
                self.set_role(cards.next().ok_or_else(surplus)?, role);
            }
            record = records.next()?;
        }
        match cards.next() {
            None => Ok(record),
            Some(_) => Err(records.expected("a role for every card")),
        }
    }

    pub(super) fn case(&self) -> Case {
        let code = |role: &Option<bool>| role.map_or(0, |is_forced| 1 + u8::from(is_forced));
        let pack = |four: &[Option<bool>]| four.iter().fold(0, |byte, role| byte << 2 | code(role));
        self.roles.chunks(4).map(pack).collect()
    }

    fn step(&mut self, record: Record, numbers: &[u64]) -> Result<(), Reason> {
        let bound = match (record, self.previous) {
            (Record::Weights, _) => {
                return (numbers.chunks_exact(2))
                    .try_for_each(|pair| self.set_weight(pair[0], pair[1]));
            }
            (Record::Bar(card), _) => return self.split(card, false),
            (Record::Force(card), _) => return self.split(card, true),
            (Record::Bound, _) => self.forced.total + self.matroids.greedy_maxima(),
            (Record::Stuck, _) if self.forced.peels(&self.factors) => return Err(Reason::NotStuck),
            (Record::Stuck, _) => 0,
            (Record::Strike, Some(previous)) if self.roles[self.n] == Some(false) => previous,
            (Record::Strike, Some(previous)) => previous.saturating_add(self.n as u64),
            (Record::Low, Some(previous)) => previous.saturating_add(low_gain(&self.factors)?),
            (Record::Part(part), _) if self.may_leave_open => {
                if self.open.len() == CASE_LIMIT {
                    return Err(Reason::TooManyCases);
                }
                let case = self.case();
                self.open.push(OpenCase { case, part });
                0
            }
            (Record::End, _) => return Err(Reason::MissingBranch),
            _ => {
                let expected = "`weights`, `bar`, `force`, or a leaf that this kind of file allows";
                return Err(Reason::Expected { expected });
            }
        };
        if bound > self.score {
            let score = self.score;
            return Err(Reason::BoundTooHigh { bound, score });
        }
        self.leave_leaf();
        Ok(())
    }

    fn set_weight(&mut self, card: u64, weight: u64) -> Result<(), Reason> {
        let index = in_range(card, self.n)?;
        if weight > card {
            return Err(Reason::WeightOutOfRange { card, weight });
        }
        if self.replaced.len() == WEIGHT_LIMIT {
            return Err(Reason::TooManyWeights);
        }
        self.replaced.push(Replaced {
            card: card as u16,
            w0: self.matroids.set_weight(index, weight as u32) as u16,
        });
        Ok(())
    }

    fn restore_weights(&mut self, mark: usize) {
        for old in self.replaced.drain(mark..).rev() {
            self.matroids.set_weight(old.card.into(), old.w0.into());
        }
    }

    fn set_role(&mut self, card: usize, role: Option<bool>) {
        let old = std::mem::replace(&mut self.roles[card], role);
        if (old == Some(true)) != (role == Some(true)) {
            self.forced.flip(card, &self.factors);
        }
        self.matroids.set_role(card, role);
    }

    fn split(&mut self, card: u64, forced: bool) -> Result<(), Reason> {
        let index = in_range(card, self.n)?;
        if self.roles[index].is_some() {
            return Err(Reason::RepeatedSplit { card });
        }
        self.set_role(index, Some(forced));
        self.path.push(Split {
            card: index,
            forced,
            is_second_subtree: false,
            weights_mark: self.replaced.len(),
        });
        Ok(())
    }

    /// Climbs to the nearest split whose second subtree is still to come, and enters that.
    fn leave_leaf(&mut self) {
        self.leaves += 1;
        while let Some(split) = self.path.pop() {
            self.restore_weights(split.weights_mark);
            if !split.is_second_subtree {
                self.set_role(split.card, Some(!split.forced));
                return self.path.push(Split {
                    is_second_subtree: true,
                    ..split
                });
            }
            self.set_role(split.card, None);
        }
    }
}
