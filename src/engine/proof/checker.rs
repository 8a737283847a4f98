//! The public face of the checker.

use std::fmt::Display;
use std::io::Read;

use super::checked::Proof;
use super::claim::{Statement, Trust};
use super::error::{Error, Reason};
use super::lookup::Lookup;
use super::odds_replay::{self, OddsProof};
use super::replay::{Position, Replay};
use super::syntax::ProofFile;
use super::verdict::{self, VerdictProof};
use crate::game::{Bounds, ChanceGame, Game, Score};
use crate::limits::{Budget, Limits, Meter, Task, limit_builders};

/// Checks a proof of the value of `start`, by the rules alone.
///
/// It calls only the game's `moves`, `play` and `final_score`, and does no search. It buffers
/// `input` itself. This is [`Checker::check`] with the default limits.
///
/// # Errors
///
/// [`Error::Rejected`], with the line and the reason, unless the file proves the value that it
/// states. [`Error::TooLarge`] past the default memory, and [`Error::Io`].
pub fn check<G: Game<Move: Display>>(
    game: &G,
    start: &G::State,
    input: impl Read,
) -> Result<Proof<G>, Error> {
    Checker::new().check(game, start, input)
}

/// Checks a proof of the [`Verdict`](crate::Verdict) of `start`, by the rules alone. It is
/// [`Checker::check_verdict`] with the default limits, and has the errors of [`check`].
pub fn check_verdict<G: Game<Move: Display>>(
    game: &G,
    start: &G::State,
    input: impl Read,
) -> Result<VerdictProof<G>, Error> {
    Checker::new().check_verdict(game, start, input)
}

/// Checks a proof of bounds on the value of `start` in a game of chance, by the rules alone. It is
/// [`Checker::check_odds`] with the default limits, and has the errors of [`check`].
pub fn check_odds<G: ChanceGame<Move: Display>>(
    game: &G,
    start: &G::State,
    input: impl Read,
) -> Result<OddsProof<G>, Error> {
    Checker::new().check_odds(game, start, input)
}

/// Checks proofs, with limits and a level of [`Trust`].
///
/// A node is a line of the file or a move left to the game's bounds. The size counts the proof's
/// positions, and the moves along one line of play.
///
/// # Errors
///
/// Those of [`check`], and [`Error::Stopped`] at a limit.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Checker {
    trust: Trust,
    limits: Limits,
}

impl Checker {
    /// A checker that trusts only the rules, and has no limit but the default memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most that a proof may rely on. One that asks for less is checked with less, and
    /// [`Proof::trust`] says which it was.
    pub fn trust(mut self, trust: Trust) -> Self {
        self.trust = trust;
        self
    }

    limit_builders!(limits: time_limit, node_limit, size_limit, table_bytes, cancel_with, on_progress);

    /// Checks a proof of the value of `start`. A proof of only a bound is rejected.
    pub fn check<G: Game<Move: Display>>(
        &self,
        game: &G,
        start: &G::State,
        mut input: impl Read,
    ) -> Result<Proof<G>, Error> {
        let file = ProofFile::open(&mut input)?;
        match file.statement {
            Statement::Value(value) => self.replay(game, start, file, value),
            _ => Err(file.lines.reject(Reason::OneSided)),
        }
    }

    /// Checks a proof of a bound on the value of `start`, or of the value itself.
    pub fn check_bounds<G: Game<Move: Display>>(
        &self,
        game: &G,
        start: &G::State,
        mut input: impl Read,
    ) -> Result<Proof<G, Bounds>, Error> {
        self.check_opened(game, start, ProofFile::open(&mut input)?)
    }

    /// Checks a proof of the [`Verdict`](crate::Verdict) of `start`. Such a proof never relies on
    /// more than the rules.
    pub fn check_verdict<G: Game<Move: Display>>(
        &self,
        game: &G,
        start: &G::State,
        mut input: impl Read,
    ) -> Result<VerdictProof<G>, Error> {
        let meter = Meter::start(&self.limits)?;
        verdict::check(game, start, &mut input, budget::<G>(&meter))
    }

    /// Checks a proof of [odds](crate::manual::odds_proofs). Such a proof never relies on more than
    /// the rules.
    pub fn check_odds<G: ChanceGame<Move: Display>>(
        &self,
        game: &G,
        start: &G::State,
        mut input: impl Read,
    ) -> Result<OddsProof<G>, Error> {
        let meter = Meter::start(&self.limits)?;
        let item_bytes = 2 * size_of::<(odds_replay::Position<G::State, G::Move>, G::Move)>();
        let budget = Budget::new(&meter).of(Task::Other, item_bytes);
        odds_replay::check(game, start, &mut input, budget)
    }

    /// [`check_bounds`](Self::check_bounds), for a caller that takes the start from the label.
    pub(crate) fn check_opened<G: Game<Move: Display>>(
        &self,
        game: &G,
        start: &G::State,
        file: ProofFile<'_>,
    ) -> Result<Proof<G, Bounds>, Error> {
        let bounds = match file.statement {
            Statement::Value(value) => Bounds::exact(value),
            Statement::AtLeast(lower) => Bounds::between(lower, Score::MAX),
            Statement::AtMost(upper) => Bounds::between(Score::MIN, upper),
        };
        self.replay(game, start, file, bounds)
    }

    fn replay<G: Game<Move: Display>, T>(
        &self,
        game: &G,
        start: &G::State,
        mut file: ProofFile<'_>,
        shown: T,
    ) -> Result<Proof<G, T>, Error> {
        if file.trust == Trust::Hooks && self.trust != Trust::Hooks {
            let (line, reason) = (file.trust_line, Reason::TrustsHooks);
            return Err(Error::Rejected { line, reason });
        }
        let meter = Meter::start(&self.limits)?;
        let mut replay = Replay::new(game, file.trust, &mut file.lines, budget::<G>(&meter));
        for claim in file.statement.claims(start) {
            replay.verify(claim)?;
        }
        let positions = replay.into_positions();
        file.lines.advance_to_record()?;
        file.lines.finish()?;
        Ok(Proof {
            shown,
            statement: file.statement,
            trust: file.trust,
            label: file.label,
            start: start.clone(),
            positions,
            lookup: Lookup::default(),
        })
    }
}

fn budget<G: Game>(meter: &Meter) -> Budget<'_> {
    // The array of positions may be half empty.
    Budget::new(meter).of(Task::Other, 2 * size_of::<Position<G::State, G::Move>>())
}
