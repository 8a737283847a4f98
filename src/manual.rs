//! The manual. These are the pages of the package's `docs` folder, which also holds their pictures
//! and the table of Tax Man optima. The module exists only in the documentation.

/// Of two definitions of a link the first wins, so `rustdoc-links.txt` redirects a page's own.
///
/// Rustdoc copies no files, so `rustdoc-pictures.txt` holds each picture in its link. In `docs`:
///
/// ```sh
/// for f in $(sed -n 's/^!\[.*\]\[\(.*\)\]$/\1/p' *.md); do
///     echo "[$f]: data:image/svg+xml;base64,$(base64 < $f | tr -d '\n')"
/// done > rustdoc-pictures.txt
/// ```
macro_rules! pages {
    ($($(#[$condition:meta])* $name:ident: $file:literal, $topic:literal;)*) => {$(
        $(#[$condition])*
        #[doc = concat!($topic, "\n\n", include_str!("../docs/rustdoc-links.txt"))]
        #[doc = include_str!("../docs/rustdoc-pictures.txt")]
        #[doc = include_str!(concat!("../docs/", $file))]
        pub mod $name {}
    )*};
}

pages! {
    boxes: "boxes.md", "Strategy for any number of boxes.";
    boxes_length: "boxes-length.md", "How long three boxes last, with a proof.";
    certificates: "certificates.md", "Tax Man's proof format, and why it proves.";
    chance: "chance.md", "Games with dice, shown on Pig.";
    cluster: "cluster.md", "One Tax Man proof in parts, under Slurm or GNU parallel.";
    code_map: "code-map.md", "Where things are, and how they are tested.";
    command_line: "command-line.md", "Commands, input, JSON and exit codes.";
    dice_that_end: "dice-that-end.md", "Large games with dice, shown on a small Yahtzee.";
    #[cfg(any(not(doctest), feature = "serde"))]
    kalah: "kalah.md", "From plain rules to a solved game.";
    keys: "keys.md", "What a key may merge, the guard, and the audit.";
    learning: "learning.md", "Hard boards by the rules alone, and how far a search has got.";
    limits: "limits.md", "Time, memory, progress and threads.";
    loops: "loops.md", "Games that loop: who wins, how soon, and a proof.";
    odds_proofs: "odds-proofs.md", "The format of a proof for a game with dice.";
    performance: "performance.md", "Every figure for Tax Man.";
    performance_engine: "performance-engine.md", "Every figure for the engine and the boxes.";
    performance_specialists: "performance-specialists.md", "Every figure for sums, tables and dice.";
    proofs: "proofs.md", "Writing, checking and playing a strategy for any game.";
    puzzles: "puzzles.md", "The shortest way, the cheapest way, and how many ways.";
    queries: "queries.md", "Which solver answers which question.";
    saved_work: "saved-work.md", "Saving and loading what a solver knows.";
    suggest: "suggest.md", "A move within the limits.";
    sums: "sums.md", "Impartial and octal games.";
    #[cfg(any(not(doctest), feature = "serde"))]
    tables: "tables.md", "Every state of a game, shown on Teeko.";
    taxman: "taxman.md", "Playing, judging a game, three upper bounds and pencil proofs.";
    taxman_search: "taxman-search.md", "The Tax Man search and its pruning rules.";
    #[cfg(any(not(doctest), feature = "serde"))]
    tiers: "tiers.md", "Tables that lead into smaller tables, on one machine or many.";
    value_proofs: "value-proofs.md", "The format of a proof of a value.";
    verdict_proofs: "verdict-proofs.md", "The format of a proof for a game that loops.";
    your_own_game: "your-own-game.md", "Nim, scores and speed.";
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
