//! The states that best-first search has reached, each with the way to it.

use super::rules::NEVER;
use crate::engine::hashing::hash;
use crate::game::Game;

const FIRST_SLOTS: usize = 1 << 8;

/// A state, as reached by one route. It never changes route: a cheaper one makes a new node.
#[derive(Clone)]
pub(super) struct Node<S> {
    pub(super) state: S,
    /// The cost of the route, or [`NEVER`] once a cheaper one is known.
    pub(super) spent: u64,
    /// An earlier node. The root is its own parent.
    pub(super) parent: u32,
    /// The index of the parent's move.
    pub(super) mv: u32,
}

/// Keys are worked out again when they are needed, which halves the memory of most puzzles.
#[derive(Clone)]
pub(super) struct Store<G: Game> {
    pub(super) nodes: Vec<Node<G::State>>,
    /// Linear probing, at most half full. A slot is 0, or has a node's number plus one in
    /// the bits that a slot's own number takes, and bits of the hash above them.
    slots: Vec<u32>,
}

/// Where a key is, or would be put.
pub(super) struct Place {
    slot: usize,
    tag: u32,
    /// The cost of the key's node, or [`NEVER`] if it has none.
    pub(super) spent: u64,
    pub(super) node: Option<u32>,
}

impl<G: Game> Store<G> {
    /// The most memory for a node, with its slots and its new number in [`keep`](Self::keep).
    pub(super) const NODE_BYTES: usize = size_of::<Node<G::State>>() + 6 * size_of::<u32>();

    /// So that the number of slots fits in a slot.
    pub(super) const MOST_NODES: usize = 1 << 30;

    pub(super) fn new(game: &G, root: G::State) -> Self {
        let root = Node {
            state: root,
            spent: 0,
            parent: 0,
            mv: 0,
        };
        let (nodes, slots) = (vec![root], Vec::new());
        let mut store = Self { nodes, slots };
        store.rebuild(game, vec![0; 4]);
        store
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node<G::State>>() + size_of_val(&self.slots[..])
    }

    #[inline(always)]
    pub(super) fn find(&self, game: &G, key: &G::Key) -> Place {
        let (hash, mask) = (hash(key), self.slots.len() - 1);
        let (mut slot, tag) = (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32));
        loop {
            let number = (self.slots[slot] ^ tag).wrapping_sub(1);
            // Other bits of hash make the number too large.
            let node = self
                .nodes
                .get(number as usize)
                .filter(|_| self.slots[slot] != 0);
            let node = node.filter(|node| game.key(&node.state) == *key);
            if node.is_some() || self.slots[slot] == 0 {
                return Place {
                    slot,
                    tag,
                    spent: node.map_or(NEVER, |node| node.spent),
                    node: node.map(|_| number),
                };
            }
            slot = (slot + 1) & mask;
        }
    }

    /// Makes `node` the one for its key, and returns its number. Room must have been made.
    #[inline(always)]
    pub(super) fn put(&mut self, place: Place, node: Node<G::State>) -> u32 {
        if let Some(dearer) = place.node {
            self.nodes[dearer as usize].spent = NEVER;
        }
        self.nodes.push(node);
        self.slots[place.slot] = place.tag | self.nodes.len() as u32;
        self.nodes.len() as u32 - 1
    }

    /// Makes room for `more` nodes, unless that would be more than `most` or memory is refused.
    #[inline]
    pub(super) fn make_room(&mut self, game: &G, more: usize, most: usize) -> bool {
        let wanted = self.nodes.len().saturating_add(more);
        let fits = wanted <= self.nodes.capacity() && wanted <= self.slots.len() / 2;
        wanted <= most && (fits || self.grow(game, wanted, most))
    }

    #[cold]
    fn grow(&mut self, game: &G, wanted: usize, most: usize) -> bool {
        let roomy = (wanted + wanted / 8).max(FIRST_SLOTS).min(most);
        if wanted > self.nodes.capacity()
            && (self.nodes.try_reserve_exact(roomy - self.nodes.len())).is_err()
        {
            return false;
        }
        if wanted > self.slots.len() / 2 {
            let count = (2 * wanted).max(FIRST_SLOTS.min(most));
            let mut slots = Vec::new();
            if slots.try_reserve_exact(count.next_power_of_two()).is_err() {
                return false;
            }
            slots.resize(count.next_power_of_two(), 0);
            self.rebuild(game, slots);
        }
        true
    }

    /// Files every node in these empty slots.
    fn rebuild(&mut self, game: &G, slots: Vec<u32>) {
        self.slots = slots;
        let mask = self.slots.len() - 1;
        for (node, pointer) in self
            .nodes
            .iter()
            .zip(1..)
            .filter(|(node, _)| node.spent != NEVER)
        {
            let hash = hash(&game.key(&node.state));
            let mut slot = hash as usize & mask;
            while self.slots[slot] != 0 {
                slot = (slot + 1) & mask;
            }
            self.slots[slot] = (hash >> 32) as u32 & !(mask as u32) | pointer;
        }
    }

    /// The indexes of the moves from the root to a node.
    pub(super) fn moves_to(&self, mut number: u32) -> Vec<u32> {
        let mut moves = Vec::new();
        while number > 0 {
            let node = &self.nodes[number as usize];
            moves.push(node.mv);
            number = node.parent;
        }
        moves.reverse();
        moves
    }

    /// Forgets all but the marked nodes and those on the way to them, if that leaves at most `most`.
    /// `renumbered` are the caller's own references to marked nodes.
    pub(super) fn keep<'a>(
        &mut self,
        game: &G,
        mut marks: Vec<u32>,
        most: usize,
        renumbered: impl Iterator<Item = &'a mut u32>,
    ) -> bool {
        for number in (1..marks.len()).rev() {
            marks[self.nodes[number].parent as usize] |= marks[number];
        }
        if marks.iter().sum::<u32>() as usize > most {
            return false;
        }
        // Each mark becomes the count of those before it, which is the node's new number.
        let (mut number, mut kept) = (0, 0);
        self.nodes.retain_mut(|node| {
            let mark = std::mem::replace(&mut marks[number], kept);
            node.parent = marks[node.parent as usize];
            (number, kept) = (number + 1, kept + mark);
            mark == 1
        });
        renumbered.for_each(|number| *number = marks[*number as usize]);
        let mut slots = std::mem::take(&mut self.slots);
        slots.fill(0);
        self.rebuild(game, slots);
        true
    }
}
