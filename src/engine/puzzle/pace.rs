//! When to remember states, and how far to probe. No choice here can change a cost.

/// So few nodes are always remembered: they stay in the processor's cache.
const FEW_NODES: usize = 1 << 13;

/// Where memory does not seem to pay, it still gets one node for this many of the probes'. So a
/// wrong guess costs only so much, and may be put right.
const PROBED_PER_REMEMBERED: i64 = 256;

/// The share of states that were met before is taken over this many, or up to twice as many.
const WINDOW: u64 = 1 << 12;

/// A round of probes that looks past the floor may take this many times the nodes of the last.
const MOST_GROWTH: u64 = 8;

/// The highest floor that a probe searches, and the nodes that it may take.
pub(super) struct Reach {
    pub(super) bound: u64,
    pub(super) nodes: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    /// Of the latest states met, not counting a move's undoing: all, and those met before.
    met: u64,
    met_again: u64,
    /// The nodes of probes that have not yet earned one for memory.
    credit: i64,
    /// The bound of this round of probes, and how far past the floor that was put.
    bound: u64,
    slack: u64,
    /// The nodes of this round, and of the last.
    nodes: u64,
    last_nodes: u64,
}

impl Pace {
    /// Notes a move to a state that had this node, if any. To undo the last move does not count.
    #[inline]
    pub(super) fn count_meeting(&mut self, node: Option<u32>, grandparent: u32) {
        let counts = node != Some(grandparent);
        self.met += u64::from(counts);
        self.met_again += u64::from(counts & node.is_some());
        if self.met == 2 * WINDOW {
            (self.met, self.met_again) = (WINDOW, self.met_again / 2);
        }
    }

    /// An expansion that probes did not earn leaves no debt.
    #[inline]
    pub(super) fn count_expansion(&mut self, moves: usize) {
        if self.credit > 0 {
            self.credit -= PROBED_PER_REMEMBERED * moves as i64;
        }
    }

    pub(super) fn count_probed(&mut self, nodes: u64) {
        self.credit = self.credit.saturating_add_unsigned(nodes);
        self.nodes += nodes;
    }

    /// Memory pays where many paths meet, and where the search is too narrow for each round of
    /// probes to outweigh those before it.
    #[inline]
    pub(super) fn memory_pays(&self, stored: usize, open: usize) -> bool {
        self.met < WINDOW || 3 * self.met_again > self.met || open < stored / 4
    }

    #[inline]
    pub(super) fn wants_memory(&self, stored: usize, open: usize) -> bool {
        stored < FEW_NODES || self.credit > 0 || self.memory_pays(stored, open)
    }

    /// Whether this floor is beyond the round under way.
    pub(super) fn is_past_round(&self, floor: u64) -> bool {
        floor > self.bound
    }

    /// The reach of a probe from the lowest `floor`.
    ///
    /// Where costs vary, raising the bound only to the next floor adds few nodes to each round. So
    /// it is raised further until the rounds double, and drawn back if one then grows too much. This
    /// follows the budgeted search of Malte Helmert and others, IBEX (IJCAI 2019).
    pub(super) fn probe_from(&mut self, floor: u64) -> Reach {
        if self.is_past_round(floor) {
            if self.nodes < 2 * self.last_nodes {
                self.slack = self.slack.saturating_mul(2).max(1);
            } else if self.nodes > 4 * self.last_nodes {
                self.slack /= 2;
            }
            self.bound = floor.saturating_add(self.slack);
            self.last_nodes = std::mem::take(&mut self.nodes);
        }
        let allowed = (MOST_GROWTH * self.last_nodes.max(WINDOW)).saturating_sub(self.nodes);
        Reach {
            bound: self.bound,
            nodes: if self.bound > floor {
                allowed
            } else {
                u64::MAX
            },
        }
    }

    /// Lowers the bound of a round that has taken more nodes than it was allowed.
    pub(super) fn draw_back(&mut self, floor: u64) {
        self.slack = (self.bound - floor) / 2;
        (self.bound, self.nodes) = (floor + self.slack, 0);
    }
}
