//! The numbers that were chosen by measuring. None can change a right game's answer.

// The guard.

/// A game of up to this many whole states is checked completely.
pub(super) const GUARD_STATES: usize = 20_000;
/// In a larger one, so many pairs of twins are checked.
pub(super) const GUARD_TWINS: usize = 16;
/// About so many moves are played from each of those pairs.
pub(super) const GUARD_SAMPLE_MOVES: usize = 1 << 10;
/// A solver takes a new sample after this many nodes.
pub(super) const GUARD_RENEWAL: u64 = 1 << 22;
/// A table that is loaded is checked at this many indexes.
pub(super) const SAMPLED_INDEXES: usize = 1 << 12;
/// Nimbers that are loaded are checked for this many moves.
#[cfg(feature = "serde")]
pub(super) const SAMPLED_OPTIONS: usize = 1 << 16;

// Finishing a won game.

/// The moves that are played in looking for a loop: where the game's bounds show the win, and otherwise.
pub(super) const FAR_LOOK: usize = 1 << 20;
pub(super) const NEAR_LOOK: usize = 1 << 15;
/// A solver looks as it gives its first, second and fourth winning move, and so on up to this interval.
pub(super) const MOVES_BETWEEN_LOOKS: u64 = 1 << 12;

// Listing a graph, and the backward pass.

/// Beyond this many states, they are fetched ahead as their slots are.
pub(super) const STATES_IN_CACHE: usize = 1 << 19;
/// So many are fetched at a time.
pub(super) const LOOKUPS_AT_ONCE: usize = 128;
/// The slots that are read to guess which state a look-up will need.
pub(super) const GUESSED_SLOTS: usize = 4;
pub(super) const MOVES_IN_A_BATCH: usize = 1 << 11;
/// What a thread lists at a time, how often before the new states are numbered, and what it sweeps.
pub(super) const STATES_IN_A_SHARE: usize = 1 << 11;
pub(super) const FEWEST_SHARES: usize = 8;
pub(super) const MOST_SHARES: usize = 48;
pub(super) const MOVES_IN_A_BLOCK: usize = 1 << 16;
/// A sweep is lean if it leaves this many for each that it settles.
pub(super) const LEAN_SWEEP: usize = 128;
pub(super) const SWEEPS_BEFORE_REVERSING: usize = 8;
/// With no room to reverse the moves, sweeping on after this many lean sweeps would take too long.
pub(super) const MOST_LEAN_SWEEPS: usize = 512;
/// A table's components may hold one state or move for this many indexes.
pub(super) const INDEXES_PER_HELD: usize = 16;
/// However small the table, they may hold this many.
pub(super) const COMPONENT_ROOM: usize = 1 << 20;
/// The states of a table that are tried, to see whether moves tend to raise or lower the index.
pub(super) const SAMPLED_FOR_DIRECTION: usize = 64;

// The transposition table.

/// The most entries in the dense layout. A table with more is large.
pub(super) const DENSE_ENTRIES: usize = 1 << 19;
/// A state is looked up in a large table once its search has taken this many nodes.
pub(super) const LOOK_UP_AFTER: u64 = 16;
/// A look-up that succeeds earns this many more that are made at once.
pub(super) const CREDIT_FOR_A_HIT: u32 = 8;
/// The most that can be saved up.
pub(super) const MOST_CREDIT: u32 = 64;
/// The latest results that each thread keeps beside a large table.
pub(super) const RECENT_SLOTS: usize = 1 << 13;

// Threads.

/// Threads take longer to start than this many nodes do.
pub(super) const NODES_BEFORE_THREADS: u64 = 512;
/// Nodes between a thread's looks at where the others are.
pub(super) const STINT: u64 = 256;
/// A thread that is alone only notes how far it has got, so its stints are longer.
pub(super) const STINT_ALONE: u64 = 1 << 14;
/// States further from the root than this are not marked as busy.
pub(super) const DEEPEST_BUSY: usize = 256;
/// After this many of its moves have failed, a state is expected to fail altogether.
pub(super) const FAILURES_THAT_TELL: u32 = 2;

// The order of moves.

/// The model looks so many moves back.
pub(super) const LONGEST_TRAIL: usize = 32;
/// It learns nothing of a move whose chance it had right to within this.
pub(super) const LEAST_ERROR: f32 = 0.02;
/// How fast it learns in negamax: from a move that passes at a glance, and for each open move, from one that is searched.
pub(super) const GLANCE_RATE: f32 = 0.04;
pub(super) const RATE_PER_MOVE: f32 = 0.011;
/// More moves than this make a lesson no stronger.
pub(super) const MOST_WEIGHED: usize = 64;
/// What each reply takes from a move's score, in negamax. It outweighs all but a strong lesson.
pub(super) const REPLY_WEIGHT: f32 = 3.0;
/// Negamax begins again after so many nodes, and for the last time after about so many.
pub(super) const FIRST_RESTART: u64 = 1 << 14;
pub(super) const LAST_RESTART: u64 = 300_000;
/// A game's order is good while fewer than one move fails for this many that pass. Games with no
/// order have from one to five failures for three passes, and those with a specialist's one for ten.
pub(super) const PASSES_FOR_A_FAILURE: i64 = 4;

// The proof-number search.

/// How fast its model learns.
pub(super) const PROOF_NUMBER_RATE: f32 = 0.06;
/// A proof's cost doubles for each so many points by which its move's score is below the best, up to so many times.
pub(super) const POINTS_PER_DOUBLING: f32 = 2.0;
pub(super) const MOST_DISLIKE: f32 = 8.0;
/// A move is searched until it costs so many times as much as the second best.
pub(super) const PATIENCE: f32 = 1.8;
/// To choose among so many moves takes as long as a node.
pub(super) const MOVES_PLANNED_IN_A_NODE: usize = 40;
/// The nodes in each of its turns. One of negamax is longer or shorter, by at most so many doublings.
pub(super) const PROOF_NUMBER_TURN: u64 = 1 << 16;
pub(super) const MOST_DOUBLINGS: usize = 3;
/// The most memory for the numbers of undecided tests.
pub(super) const MOST_NUMBERS_BYTES: usize = 64 << 20;

// Verdicts.

/// The longest turn at searching or at listing, in nodes, and the shortest at listing.
pub(super) const LONGEST_TURN: u64 = 1 << 15;
pub(super) const SHORTEST_TURN: u64 = 64;
/// While each step ahead multiplies its work, the search has this many nodes for each of listing.
pub(super) const SEARCH_SHARE: u64 = 32;
/// Once it has levelled off, listing has this many for each of the search's.
pub(super) const LISTING_SHARE: u64 = 8;
/// A search that looks this many moves ahead has levelled off.
pub(super) const FAR_HORIZON: i64 = 64;
/// With nothing left to list, it then ends after this many for each state or move that was listed.
pub(super) const LAST_CHANCE: u64 = 4;
/// Or once its table has forgotten so much that it has expanded each state this many times.
pub(super) const MOST_EXPANSIONS_AHEAD: u64 = 16;

// Suggesting.

/// The proof gets this many nodes for each that the guess spends.
pub(super) const PROOF_SHARE: u64 = 2;
/// The fewest nodes for a turn of the proof.
pub(super) const LEAST_PROOF_NODES: u64 = 64;
/// Nearer the horizon than this, the transposition table is not worth a cache miss.
pub(super) const PROOF_DEPTH: u8 = 4;
/// Most nodes are leaves, and a small table of guesses stays in the processor's cache.
pub(super) const NODES_PER_GUESS: u64 = 8;
pub(super) const FEWEST_GUESSES: usize = 1 << 8;
pub(super) const MOST_GUESSES: usize = 1 << 18;
/// The nodes for learning whether a game that loops can be won by more.
pub(super) const STAKE_NODES: u64 = 1 << 18;

// Puzzles.

/// So many states are always remembered: they stay in the processor's cache.
pub(super) const FEW_STATES: usize = 1 << 12;
/// While probes seem to pay, a state is still expanded for this many that they visit.
pub(super) const PROBED_PER_EXPANDED: u64 = 1024;
/// Probes may visit each state this many times on average.
pub(super) const MOST_VISITS: u64 = 16;
/// Once memory is full, they may visit each this many times.
pub(super) const MOST_VISITS_WHEN_FULL: u64 = 64;
/// With memory full, probes may make this many visits before they are judged.
pub(super) const VISITS_ON_TRUST: u64 = 1 << 22;
/// The guide is dropped once states have been expanded this many times on average.
pub(super) const MOST_EXPANSIONS: u64 = 8;
/// One state in this many is remembered, to estimate how many different ones the probes visit.
pub(super) const SAMPLED_ONE_IN: u64 = 256;
/// Past this many states, the sample is halved.
pub(super) const MOST_SAMPLED: usize = 1 << 14;
/// The visits of a probe between looks at its waste, and the fewest that are worth starting one for.
pub(super) const STRETCH: u64 = 1 << 10;

// Impartial games.

/// The most options of a position that is pruned.
pub(super) const WIDEST: usize = 256;
/// The most parts in all those options, which bounds the work of one step.
pub(super) const MOST_PARTS: usize = 2048;
/// The most options that positions may have on average, for nimbers to be found by pruning.
pub(super) const WIDEST_ON_AVERAGE: u64 = 32;
/// The longest line that is pruned.
pub(super) const DEEPEST: usize = 64;
/// The options listed before pruning starts. A game this small is explored in full, so that any
/// cycle in it is reported.
pub(super) const WARM_UP: u64 = 1 << 12;
/// With this many different unsolved options, a good first choice is worth listing them all.
pub(super) const GLANCE_BREADTH: u8 = 26;
/// Each lower nimber that an option may have makes it less likely to have the one sought, and
/// counts as one part in this many of its effort.
pub(super) const EFFORT_PER_RIVAL: u64 = 10;
/// The line may keep this many options, and a few more for each position in the memo.
pub(super) const SPARE_OPTIONS: usize = 1 << 16;
pub(super) const OPTIONS_PER_POSITION: usize = 4;
/// The most searches of one position that are pruned.
pub(super) const MOST_PRUNED_VISITS: u8 = 8;

// Octal games.

/// A period and a sparse space are looked for each time that the heaps have grown by one part in
/// this many, which keeps the cost of looking linear.
pub(super) const REVIEW_SHARE: usize = 16;
/// A sparse space is used if at most one heap in this many is rare.
pub(super) const HEAPS_PER_RARE: usize = 4;
/// The splits tried between looks at what is still missing.
pub(super) const SPLITS_AT_ONCE: usize = 64;

// `Odds`.

/// The first toll, as a share of the width that is asked for.
pub(super) const TOLL_PER_WIDTH: f64 = 1.0 / 4096.0;
/// What rounding may do to an equation in floats, as a share of the largest number in it.
pub(super) const ROUNDING_NOISE: f64 = 32.0 * f64::EPSILON;
/// A refinement gains some 14 digits, and a floor has 38.
pub(super) const MOST_REFINEMENTS: usize = 6;
/// The sweeps that may lower floors a little at a time, to bear them out.
pub(super) const MOST_LOWERINGS: usize = 64;
/// The claims of a component are all dropped if some still fail after so many rounds, and once the rounds
/// times the claims come to the second number.
pub(super) const ROUNDS_OF_CLAIMS: usize = 64;
pub(super) const WORK_ON_CLAIMS: usize = 1 << 24;
/// Sweeps between looks at how fast the values are settling.
pub(super) const SWEEPS_IN_A_STINT: usize = 16;
/// Strategy iteration takes at least as long as so many sweeps.
pub(super) const FEWEST_SWEEPS_ALLOWED: usize = 256;
/// The sweeps to and fro in which the rival looks for its first ways out of end components.
pub(super) const SWEEPS_FOR_WAYS_OUT: usize = 2;
/// The most rounds in which both players change their strategies at once.
pub(super) const OPTIMISTIC_ROUNDS: usize = 64;
/// After each evaluation of strategies, and after one that fails, so much more noise is allowed for.
pub(super) const NOISE_GROWTH: f64 = 1.03;
pub(super) const NOISE_GROWTH_ON_FAILURE: f64 = 16.0;
/// The first evaluation looks about so many moves ahead, and each later one so many times as far.
pub(super) const FIRST_HORIZON: f64 = 1e6;
pub(super) const HORIZON_GROWTH: f64 = 1e4;
/// None looks further than this.
pub(super) const FURTHEST_HORIZON: f64 = 1e40;
/// A trap's drift is the mean of its pays over so many moves, taken so many times.
pub(super) const HORIZON_IN_A_TRAP: f64 = 1e9;
pub(super) const AVERAGINGS: usize = 3;
/// A trap first drifts for so many moves, and in each evaluation after that, for so many times as long.
pub(super) const DRIFT_GROWTH: f64 = 64.0;
/// An evaluation is repeated if its tolerance turns out to have been so many times too large.
pub(super) const LOST_DIGITS: f64 = 16.0;
/// The most steps that a row of an upper factor keeps.
pub(super) const LONGEST_ROW: usize = 12;
/// A row that has passed through as many leaves out any that it is less likely to reach than this.
pub(super) const LEAST_SHARE_OF_A_LONG_ROW: f64 = 1e-2;
/// The work of elimination, for each step of the chain.
pub(super) const STEPS_FOR_A_ROW: usize = 128;
/// The share of what is left out that counts as leaving.
pub(super) const RELAXATION: f64 = 1e-3;
/// BiCGSTAB ends once the residual has shrunk by this factor, or has not halved in so many steps.
pub(super) const KRYLOV_GAIN: f64 = 1e-14;
pub(super) const KRYLOV_PATIENCE: usize = 100;
/// A chance that is left in a component is not passed on if it is less than this.
pub(super) const NEGLIGIBLE_CHANCE: f64 = 1e-18;
/// If a cycle has a gain, scores are first followed this far.
pub(super) const FIRST_REACH: i64 = 256;

// `Expectimax`.

/// The latest values that it holds, whatever they cost.
pub(super) const RECENT_VALUES: usize = 1 << 13;
/// One key in this many is kept as a sample, and the threshold is reviewed after so many of those.
pub(super) const SAMPLED_KEYS: u64 = 1 << 10;
pub(super) const SAMPLE_BETWEEN_REVIEWS: u32 = 128;
/// The share of the states being solved that should have been solved before.
pub(super) const FEWEST_REPEATS: f64 = 0.1;
pub(super) const MOST_REPEATS: f64 = 0.25;
/// A value is always kept if its count of nodes has more bits than this.
pub(super) const DEAREST_FORGOTTEN: u8 = 13;
/// A state is looked up among the kept values after one part in so many of the work that they took.
pub(super) const WORK_PER_PATIENCE: u64 = 32;
