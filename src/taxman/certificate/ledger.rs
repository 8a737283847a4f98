//! Putting checked files together: a chain of boards, or a job and its parts.

use std::collections::{BTreeMap, HashMap};

use super::error::Reason;
use super::piece::Piece;
use super::proved::Proved;

/// Checked [`Piece`]s, in any order, and what they prove together.
///
/// ```
/// use perfect_play::taxman::Solver;
/// use perfect_play::taxman::certificate::{Ledger, Piece};
///
/// let (mut run, mut ledger) = (Solver::new().table(120..=124)?, Ledger::new());
/// let mut text = Vec::new();
/// while let Some(solution) = run.next_certified(&mut text) {
///     solution?;
///     ledger.add(Piece::check(text.as_slice())?);
///     text.clear();
/// }
/// assert_eq!(ledger.verdicts()[&124].clone()?.score(), 4984);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    boards: BTreeMap<u32, Vec<Piece>>,
}

impl Ledger {
    /// A ledger with nothing in it.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a piece. A repeated one does no harm.
    pub fn add(&mut self, piece: Piece) {
        self.boards.entry(piece.n()).or_default().push(piece);
    }

    /// For each board that has a certificate or a job here: its optimum, or what is missing.
    #[must_use]
    pub fn verdicts(&self) -> BTreeMap<u32, Result<Proved, Reason>> {
        let mut verdicts = BTreeMap::new();
        for (&n, pieces) in &self.boards {
            let before = n.checked_sub(1).and_then(|n| verdicts.get(&n));
            let before = before.and_then(|verdict: &Result<Proved, _>| verdict.as_ref().ok());
            let wholes = pieces.iter().filter(|piece| piece.covered.is_none());
            let tries = wholes.map(|whole| complete(whole, before.map(Proved::score), pieces));
            if let Some(verdict) = tries.reduce(Result::or) {
                verdicts.insert(n, verdict);
            }
        }
        verdicts
    }
}

/// What `whole` proves, given the optimum of the board `before` and the other `pieces` of its own.
pub(super) fn complete(
    whole: &Piece,
    before: Option<u64>,
    pieces: &[Piece],
) -> Result<Proved, Reason> {
    if let Some(score) = whole.previous.filter(|&score| before != Some(score)) {
        let n = whole.n() - 1;
        return Err(Reason::NeedsPrevious { n, score });
    }
    let mut coverers = HashMap::new();
    for (index, piece) in pieces.iter().enumerate() {
        coverers.extend(piece.covered.iter().flatten().map(|case| (case, index)));
    }
    let mut is_used = vec![false; pieces.len()];
    for open in &whole.open {
        let missing = Reason::NeedsPart { part: open.part };
        is_used[*coverers.get(&open.case).ok_or(missing)?] = true;
    }

    // No game beats the game of the piece that covers it, so the best of those is optimal.
    let mut proved = whole.claim.clone();
    for (piece, _) in pieces.iter().zip(is_used).filter(|&(_, is_used)| is_used) {
        proved.leaves += piece.claim.leaves;
        if piece.score() > proved.score {
            (proved.score, proved.picks) = (piece.score(), piece.claim.picks.clone());
        }
    }
    Ok(proved)
}
