//! The registers, stores and lists in which a solver keeps its states and moves between calls.

use crate::engine::numbered::{List, Register, State, Store};

/// What a search is of. Each has its own table, and its own unfinished work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Values,
    Verdicts,
    /// Verdicts in which only a score of some stake above 1 is a win.
    Staked,
}

/// The state that the user has asked about.
pub(crate) const ASKED: Register = Register(1);
pub(crate) const ASKED_STATE: State = State::Held(ASKED);
/// The state of the last suggestion.
pub(super) const SUGGESTED: Register = Register(2);
/// The state from which the look for a loop set out.
pub(super) const LOOKED_FROM: Register = Register(3);
/// The state whose stakes are being raised, and the one after its move.
pub(super) const STAKED: Register = Register(4);
pub(super) const AFTER_STAKED: Register = Register(5);
/// Of a best line that goes by verdicts.
pub(super) const LINE_START: Register = Register(6);
pub(super) const LINE_END: Register = Register(7);
pub(super) const LINE_MILESTONE: Register = Register(8);
/// The state after a move that is being weighed for a suggestion.
pub(super) const AFTER_SUGGESTED: Register = Register(9);
/// The state whose search for a value has met a cycle.
pub(super) const CYCLIC: Register = Register(10);
const FIRST_TOPIC_REGISTER: u32 = 11;
/// This and all later registers are a proof's.
pub(crate) const FIRST_PROOF_REGISTER: Register = Register(FIRST_TOPIC_REGISTER + 3 * 5);

/// The states of the look for a loop, and of the look for the nearest end.
pub(super) const LOOP_STATES: Store = Store(0);
pub(super) const ENDING_STATES: Store = Store(1);
/// It stays empty, as neither look numbers keys.
pub(super) const LOOKOUT_KEYS: Store = Store(2);
pub(crate) const PROOF_POSITIONS: Store = Store(3);
const FIRST_TOPIC_STORE: u32 = 4;

pub(super) const SUGGESTED_MOVES: List = List(0);
pub(super) const LOOKOUT_MOVES: List = List(1);
/// The best move so far, while the stakes are being raised.
pub(super) const STAKED_MOVE: List = List(2);
pub(super) const LINE_MOVES: List = List(3);
pub(crate) const PROOF_MOVES: List = List(4);
pub(crate) const PROOF_CANDIDATES: List = List(5);
pub(crate) const PROOF_OPENING: List = List(6);
const FIRST_TOPIC_LIST: u32 = 7;

impl Topic {
    pub(super) const ALL: [Self; 3] = [Self::Values, Self::Verdicts, Self::Staked];

    /// The state of the last question.
    pub(super) fn root(self) -> Register {
        self.register(0)
    }

    /// The state that a walk has come to, the one after the move at hand, and an earlier one.
    pub(super) fn walk_state(self) -> Register {
        self.register(1)
    }

    pub(super) fn walk_child(self) -> Register {
        self.register(2)
    }

    pub(super) fn walk_milestone(self) -> Register {
        self.register(3)
    }

    /// The state whose verdict is being sought.
    pub(super) fn scheduled(self) -> Register {
        self.register(4)
    }

    pub(super) fn guard_states(self) -> Store {
        self.store(0)
    }

    pub(super) fn guard_keys(self) -> Store {
        self.store(1)
    }

    pub(super) fn safety_states(self) -> Store {
        self.store(2)
    }

    /// The moves of the state that a walk has come to, and those that led there.
    pub(super) fn walk_moves(self) -> List {
        self.list(0)
    }

    pub(super) fn walk_line(self) -> List {
        self.list(1)
    }

    pub(super) fn guard_moves(self) -> List {
        self.list(2)
    }

    pub(super) fn safety_moves(self) -> List {
        self.list(3)
    }

    fn register(self, number: u32) -> Register {
        Register(FIRST_TOPIC_REGISTER + 5 * self as u32 + number)
    }

    fn store(self, number: u32) -> Store {
        Store(FIRST_TOPIC_STORE + 3 * self as u32 + number)
    }

    fn list(self, number: u32) -> List {
        List(FIRST_TOPIC_LIST + 4 * self as u32 + number)
    }
}
