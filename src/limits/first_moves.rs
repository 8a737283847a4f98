//! How far a search has got through the moves of the state that it was asked about.

use std::fmt;

/// How far a [`Solver`](crate::Solver) has got through the moves of the state that it was asked about.
///
/// A move is *settled* once it is known not to be good enough, or for `move_values` once it has its value. A lost game must settle every first move. A won game ends at
/// the first that wins, which must settle every reply. A search for a value counts afresh for each score that it tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct FirstMoves {
    moves: Settled,
    replies: Settled,
}

/// So many of a state's moves are settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(crate) struct Settled {
    settled: u32,
    count: u32,
}

/// Where a search stands, seen from the state that was asked about.
#[derive(Clone, Copy)]
pub(crate) enum Vantage {
    Start,
    /// After the next of its moves.
    After(Settled),
    Elsewhere,
}

impl Settled {
    /// The size limit keeps both within 32 bits.
    pub(crate) fn new(settled: usize, count: usize) -> Self {
        Self {
            settled: settled as u32,
            count: count as u32,
        }
    }
}

impl FirstMoves {
    /// From the states of a line, if it has any.
    pub(crate) fn along(mut line: impl Iterator<Item = Settled>) -> Option<Self> {
        Some(Self {
            moves: line.next()?,
            replies: line.next().unwrap_or_default(),
        })
    }

    /// Whichever has got further.
    pub(crate) fn furthest(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        let reach = |it: &Self| [it.moves.settled, it.replies.settled, it.replies.count];
        one.into_iter().chain(other).max_by_key(reach)
    }

    /// The first moves that are settled.
    #[must_use]
    pub fn settled(self) -> usize {
        self.moves.settled as usize
    }

    /// All the first moves that are to be searched: the game's candidates, if it gives any and the question allows.
    #[must_use]
    pub fn count(self) -> usize {
        self.moves.count as usize
    }

    /// The replies that are settled, to the open first move whose search is furthest on. If that move keeps
    /// the turn, they are the same player's next moves.
    #[must_use]
    pub fn settled_replies(self) -> usize {
        self.replies.settled as usize
    }

    /// All the replies to that move, or 0 if the search of none has begun.
    #[must_use]
    pub fn replies(self) -> usize {
        self.replies.count as usize
    }
}

impl Vantage {
    /// What the first moves of a search here say of those of the state that was asked about.
    pub(crate) fn sees(self, here: Option<FirstMoves>) -> Option<FirstMoves> {
        match self {
            Self::Start => here,
            Self::After(moves) => {
                FirstMoves::along([moves].into_iter().chain(here.map(|it| it.moves)))
            }
            Self::Elsewhere => None,
        }
    }
}

impl fmt::Display for FirstMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} of {} first moves settled",
            self.settled(),
            self.count()
        )?;
        match self.replies() {
            0 => Ok(()),
            replies => write!(
                f,
                ", and {} of {replies} replies to another",
                self.settled_replies()
            ),
        }
    }
}
