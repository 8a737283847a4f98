//! Every public item, at its path.

#![allow(unused_imports, reason = "compiling is the test")]

mod root {
    #[cfg(feature = "serde")]
    use perfect_play::StreamError;
    use perfect_play::{
        Analysis, Borrowed, Bounds, Cancel, Combinations, Distributions, Error, Fault, Game,
        Grundy, Impartial, IndexFault, Indexed, Limits, Moves, Nimber, NimberFault, Octal,
        OctalError, Options, ParallelSolver, Period, Progress, Score, Solver, Statistics, Step,
        Stop, Suggestion, SumMove, Tablebase, Verdict, audit, audit_loopy, audit_nimbers,
        candidate_moves, legal_moves, legal_options, perft,
    };
}

mod boxes {
    use perfect_play::boxes::{
        CertificateError, Certified, Error, Explanation, Move, Starts, Table, ThreeBoxes, Transfer,
        Triple, best_move, certify, check_certificate, count_losing_starts, count_winning_moves,
        explain, explain_total, is_winning, length, losing_starts, solve, winning_move,
        winning_moves,
    };
}

mod proof {
    use perfect_play::proof::{Checker, Error, Proof, Reason, Trust, Writer, check, write};
}

mod taxman {
    use perfect_play::taxman::{
        Argument, Cap, Comparison, Deck, DeckError, DeckState, Error, Explanation, Group,
        HANDOUT_MAX_CARDS, Job, OPTIMAL_MAX_CARDS, Outcome, Playability, Position, Progress,
        Proofs, Review, Shortage, Solution, Solutions, Solver, Turn, certify, explain, handout,
        hungry, largest_first, one_tax, optimal, playability,
    };
}

mod bound {
    use perfect_play::taxman::bound::{
        Bound, MATCHING_MAX_CARDS, PARITY_MAX_CARDS, Witness, counting, matching, parity,
    };
}

mod certificate {
    use perfect_play::taxman::certificate::{
        Error, Ledger, MAX_CARDS, Piece, Proved, Reason, check,
    };
}
