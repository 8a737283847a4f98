//! The two greedy maxima of a `bound` leaf.
//!
//! Both matroids are direct sums of one block per layer. Each block keeps a heaviest basis, in which
//! a forced card outweighs all others and a barred card weighs nothing. Its open members then weigh
//! the greedy maximum. When one weight changes, one exchange at most makes a basis heaviest again.

const FORCED: u32 = u32::MAX;

pub(super) struct Matroids {
    cards: Vec<Card>,
    /// Block k has the coordinates of layer k. Even blocks use w0 and odd blocks the rest.
    blocks: Vec<Block>,
    /// The cards whose weight or role the blocks do not have yet.
    changed: Vec<usize>,
    /// The last card to be given a role.
    latest: usize,
}

#[derive(Clone, Copy, Default)]
struct Card {
    layer: usize,
    /// Its place in the block below its layer, where it has v(x), and in that of its layer.
    places: [usize; 2],
    w0: u32,
    /// Whether it is forced, unless it is open.
    role: Option<bool>,
    is_changed: bool,
}

impl Card {
    /// For each of the two blocks of card `x`: the block, its place there, and its weight there.
    fn weights(self, x: usize) -> [(usize, usize, u32); 2] {
        [0, 1].map(|which| {
            let layer = self.layer - 1 + which;
            let weight = match self.role {
                Some(true) => FORCED,
                Some(false) => 0,
                None => [self.w0, x as u32 - self.w0][layer % 2],
            };
            (layer, self.places[which], weight)
        })
    }
}

impl Matroids {
    /// Every card open, with w0 = 0.
    pub(super) fn new(factors: &[Vec<usize>]) -> Self {
        let n = factors.len() - 1;
        let mut cards = vec![Card::default(); n + 1];
        let mut sizes = vec![0; n.max(1).ilog2() as usize + 1];
        for x in 1..=n {
            let layer = factors[x].first().map_or(0, |&f| cards[f].layer + 1);
            cards[x].layer = layer;
            for (place, block) in [(0, layer.wrapping_sub(1)), (1, layer)] {
                if let Some(size) = sizes.get_mut(block) {
                    cards[x].places[place] = *size;
                    *size += 1;
                }
            }
        }
        // The first basis is the cards of the block's own layer: those with a unit vector, and
        // those with none, which nothing can ever replace.
        let mut blocks: Vec<Block> = sizes.into_iter().map(Block::new).collect();
        for (card, factors) in cards.iter().zip(factors).skip(1) {
            blocks[card.layer].in_basis[card.places[1]] = true;
            for &factor in factors {
                let (a, b) = (card.places[0], cards[factor].places[1]);
                blocks[card.layer - 1].flip(a, b);
                blocks[card.layer - 1].flip(b, a);
            }
        }
        let changed = Vec::new();
        let mut matroids = Self {
            cards,
            blocks,
            changed,
            latest: 0,
        };
        (2..=n).for_each(|card| matroids.set_role(card, None));
        matroids
    }

    /// Sets a card's w0, which must be at most the card, and returns the old one.
    pub(super) fn set_weight(&mut self, card: usize, w0: u32) -> u32 {
        std::mem::replace(&mut self.change(card).w0, w0)
    }

    pub(super) fn set_role(&mut self, card: usize, is_forced: Option<bool>) {
        self.change(card).role = is_forced;
        self.latest = card;
    }

    /// The sum of the two matroids' heaviest sets of open cards, the forced ones contracted.
    pub(super) fn greedy_maxima(&mut self) -> u64 {
        // Changes that call for no exchange go first, which spares most of the others theirs.
        for may_exchange in [false, true] {
            for &x in self.changed.iter().filter(|&&x| x != self.latest) {
                self.cards[x].is_changed = false;
                for (layer, place, weight) in self.cards[x].weights(x) {
                    self.blocks[layer].reweigh(place, weight, may_exchange);
                }
            }
        }
        // The latest role is about to be taken back, so its exchanges are only counted.
        self.changed.retain(|&x| x == self.latest);
        let mut total = self.blocks.iter().map(|block| block.open_weight).sum();
        for &x in &self.changed {
            for (layer, place, weight) in self.cards[x].weights(x) {
                let block = &self.blocks[layer];
                total = total - block.open_weight + block.open_weight_with(place, weight);
            }
        }
        total
    }

    fn change(&mut self, card: usize) -> &mut Card {
        if !std::mem::replace(&mut self.cards[card].is_changed, true) {
            self.changed.push(card);
        }
        &mut self.cards[card]
    }
}

struct Block {
    words: usize,
    /// A symmetric bit matrix, which joins each vector outside the basis to the members that add
    /// up to it.
    rows: Vec<u64>,
    in_basis: Vec<bool>,
    weights: Vec<u32>,
    /// Leaves out forced members and weightless others, which no exchange can gain by.
    movable: Vec<u64>,
    /// The weight of the members that are not forced.
    open_weight: u64,
}

impl Block {
    fn new(size: usize) -> Self {
        let words = size.div_ceil(64);
        Self {
            words,
            rows: vec![0; size * words],
            in_basis: vec![false; size],
            weights: vec![0; size],
            movable: vec![u64::MAX; words],
            open_weight: 0,
        }
    }

    /// Gives `x` a new weight, unless that could call for an exchange and `may_exchange` is false.
    fn reweigh(&mut self, x: usize, weight: u32, may_exchange: bool) {
        if may_exchange || self.is_harmless(x, weight) {
            let partner = self.partner(x, weight);
            self.set(x, weight, self.in_basis[x]);
            if let Some(y) = partner {
                self.exchange(x, y);
            }
        }
    }

    /// What `open_weight` would be if `x` had this weight.
    fn open_weight_with(&self, x: usize, weight: u32) -> u64 {
        let (is_member, old) = (self.in_basis[x], self.weights[x]);
        let (gained, lost) = match self.partner(x, weight).map(|y| self.weights[y]) {
            Some(partner) if is_member => (partner, old),
            Some(partner) => (weight, partner),
            None if is_member => (weight, old),
            None => (0, 0),
        };
        self.open_weight + counted(gained) - counted(lost)
    }

    fn is_harmless(&self, x: usize, weight: u32) -> bool {
        weight == self.weights[x] || (weight > self.weights[x]) == self.in_basis[x]
    }

    /// With this weight, a member gives way to the heaviest card that can replace it, if that is
    /// heavier, and another card ousts the lightest that it can replace, if that is lighter.
    fn partner(&self, x: usize, weight: u32) -> Option<usize> {
        if self.is_harmless(x, weight) {
            return None;
        }
        let urge = |weight: u32| if self.in_basis[x] { weight } else { !weight };
        let (mut most, mut partner) = (urge(weight), None);
        for y in ones(self.row(x).iter().zip(&self.movable).map(|(a, b)| a & b)) {
            if urge(self.weights[y]) > most {
                (most, partner) = (urge(self.weights[y]), Some(y));
            }
        }
        partner
    }

    /// One step of Gaussian elimination: `x` and `y` change places across the basis.
    fn exchange(&mut self, x: usize, y: usize) {
        // With itself added, each row is a set of cards that holds both.
        self.flip(x, x);
        self.flip(y, y);
        let (row_x, row_y) = (self.row(x).to_vec(), self.row(y).to_vec());
        for (targets, addend) in [(&row_x, &row_y), (&row_y, &row_x)] {
            for target in ones(targets.iter().copied()).filter(|&target| target != x && target != y)
            {
                let row = &mut self.rows[target * self.words..][..self.words];
                (row.iter_mut().zip(addend)).for_each(|(bits, add)| *bits ^= add);
            }
        }
        for (card, row) in [(x, row_y), (y, row_x)] {
            self.rows[card * self.words..][..self.words].copy_from_slice(&row);
            self.flip(card, card);
            self.set(card, self.weights[card], !self.in_basis[card]);
        }
    }

    fn set(&mut self, x: usize, weight: u32, in_basis: bool) {
        self.open_weight += u64::from(in_basis) * counted(weight);
        self.open_weight -= u64::from(self.in_basis[x]) * counted(self.weights[x]);
        (self.weights[x], self.in_basis[x]) = (weight, in_basis);
        let is_movable = weight != if in_basis { FORCED } else { 0 };
        self.movable[x / 64] =
            self.movable[x / 64] & !(1 << (x % 64)) | u64::from(is_movable) << (x % 64);
    }

    fn row(&self, x: usize) -> &[u64] {
        &self.rows[x * self.words..][..self.words]
    }

    fn flip(&mut self, row: usize, column: usize) {
        self.rows[row * self.words + column / 64] ^= 1 << (column % 64);
    }
}

fn counted(weight: u32) -> u64 {
    if weight == FORCED { 0 } else { weight.into() }
}

fn ones(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let (mut word, mut end) = (0_u64, 0);
    std::iter::from_fn(move || {
        while word == 0 {
            (word, end) = (words.next()?, end + 64);
        }
        let place = end - 64 + word.trailing_zeros() as usize;
        word &= word - 1;
        Some(place)
    })
}
