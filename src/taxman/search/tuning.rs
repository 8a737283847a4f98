//! Every number that steers the search, with its reason. None can change a proved score.

use crate::taxman::parity::Pricer;

// The first game.

/// Past this many cards the greedy game and the parity bound take long enough for the hungry game
/// and the matching bound to go first.
pub(super) const LARGE_BOARD: u32 = 10_000;

// The ladder of floors.

/// The first step down from the root bound, whose tree has a handful of nodes.
pub(super) const FIRST_STEP: i64 = 100;

/// Each floor should cost about eight times the one before. Then the earlier ones add little, and
/// the last does not overshoot by much. Outside this range the step changes.
pub(super) const COST_GROWTH: std::ops::Range<u64> = 5..12;
pub(super) const USUAL_GROWTH: f64 = 8.0;

/// A floor that cost fewer nodes says nothing about growth.
pub(super) const TELLING_COST: u64 = 20;

/// In guessing the work left, the ladder counts as much as this share of a tree that is searched.
pub(super) const TRUST_IN_GROWTH: f64 = 0.05;

// Large-neighbourhood search.

/// The picks freed at first, which one quota can about search on a board of a few thousand cards.
pub(super) const FIRST_NEIGHBOURHOOD: usize = 80;

/// A neighbourhood gets this many nodes, and a share of the last floor's cost, so that harder
/// boards look further from their best game.
pub(super) const LEAST_QUOTA: u64 = 80;
pub(super) const QUOTAS_IN_A_FLOOR: u64 = 30;

/// No neighbourhood gets more, so that the search's place can be saved every few seconds.
pub(super) const MOST_QUOTA: u64 = 100_000;

/// A pick counts as this much further from the centre each time the part of it that they do not
/// share doubles. Up to `CHANCE` is added at random, so that one centre has many neighbourhoods.
pub(super) const PER_DOUBLING: u32 = 150;
pub(super) const CHANCE: u32 = 200;

// One node.

/// The most chosen cards worth pricing all at once: the work is cubic in their number.
pub(super) const MOST_PRICED_TOGETHER: usize = 600;
const _: () = assert!(MOST_PRICED_TOGETHER <= Pricer::MOST_CHOSEN);

/// A subtree with fewer live cards is too small to repay shrinking its kernel.
pub(super) const FEW_CARDS: usize = 200;

/// Shrinking costs as much as several nodes, so it waits until one card in this many is settled.
pub(super) const SHRINK_SHARE: usize = 4;

// Choosing a conflict.

/// Past this gap a subtree has thousands of nodes, and its first conflict deserves more care. A
/// trunk always leaves it to a part.
pub(super) const WIDE_GAP: i64 = 250;

/// One more conflict is tried for each so much of the gap, and of its part past [`WIDE_GAP`].
/// More tries than the most seldom find a better one.
pub(super) const GAP_PER_TRY: i64 = 45;
pub(super) const WIDE_GAP_PER_TRY: i64 = 10;
pub(super) const MOST_TRIES: i64 = 40;

/// The conflicts that a node hands down. Most outlive a branch, and spare its children new tries.
pub(super) const CONFLICTS_KEPT: usize = 8;

/// How far prices are blurred to bring a different conflict out.
pub(super) const BLUR: u32 = 150;

/// A conflict whose branches look this small together is not worth improving on.
pub(super) const LITTLE_WORK: f32 = 0.3;

/// About the price that shrinks a tree by a factor of e.
pub(super) const PRICE_SCALE: f32 = 100.0;

/// High layers have few cards, so barring one tends to bring the conflict back and to cost more
/// than its price. So on a wide gap, each layer of factors above the third discounts a conflict's work.
pub(super) const LAYER_DISCOUNT: f32 = 0.75;

/// How wide that is. The first suits most hard boards, and is 25 times as fast at 1,568 cards. The
/// second halves the trees near 1,460.
pub(super) const DISCOUNT_GAPS: [i64; 2] = [250, 550];

/// The two are raced on floors of this cost. A cheaper one is mostly chance, and a dearer one
/// seldom changes the winner.
pub(super) const RACED_COSTS: std::ops::Range<u64> = 200..20_000;

/// Where they are raced only once, it is on a floor of at least this cost.
pub(super) const TELLING_RACE: u64 = 3000;

/// The share of the nodes in which the other must finish, to take over.
pub(super) const WINNING_SHARE: f64 = 0.7;

// Threads.

/// The nodes that a thread searches before it returns what is left of its case. Copying those
/// kernels then costs about a hundredth of the time.
pub(super) const STRETCH: u64 = 4096;

/// The same while another thread has nothing to do. A smaller tree does not repay waking one.
pub(super) const SHORT_STRETCH: u64 = 32;

/// A node's time grows with the square of its kernel past this size, and a stretch allows for that.
pub(super) const USUAL_KERNEL: u64 = 400;

/// A kernel with more cards takes too much memory to copy for each deferred case, which is then
/// kept as its roles.
pub(super) const MOST_CARDS_TO_COPY: usize = 2000;

/// On a larger board, even one copy of the root for each thread takes too much.
pub(super) const MOST_CARDS_TO_SHARE: u32 = 10_000;

// Parts.

/// Guesses at a case's size are often ten times out, and even out over this many. Each costs a few
/// milliseconds to set up.
pub(crate) const CASES_IN_A_PART: usize = 12;

/// Cutting a trunk this much lower about doubles its cases, so there are never far too many.
pub(super) const TRUNK_STEP: i64 = 50;

/// All the trunks of one split together get this many nodes, and this many more for each case that
/// is wanted. A hard board takes a few for each case, and an easy one a few dozen.
pub(super) const LEAST_TRUNK_QUOTA: u64 = 10_000;
pub(super) const TRUNK_NODES_PER_CASE: u64 = 50;

/// The memory of one trunk. Two are held at a time, and a case takes up to 20 kB on a hard board.
pub(super) const MOST_TRUNK_BYTES: usize = if cfg!(test) { 256 << 10 } else { 512 << 20 };

/// A case with a smaller gap is a node or two.
pub(super) const LEAST_TRUNK_GAP: i64 = 20;
