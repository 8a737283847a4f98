//! The public face of the writer.

use std::fmt::Display;
use std::io::{BufWriter, Write};

use super::claim::{Statement, Trust};
use super::error::Error;
use super::odds_strategy;
use super::output::Output;
use super::value_strategy::ValueStrategy;
use super::verdict_strategy::VerdictStrategy;
use crate::engine::chance::{Lists, Odds};
use crate::engine::numbered::Move;
use crate::engine::search::places::ASKED_STATE;
use crate::engine::search::{Call, Goal, Mtd, Solver};
use crate::game::{Bounds, ChanceGame, Game, Interval, LOWEST_THRESHOLD, Score, Verdict};
use crate::limits::{Budget, Limits, Meter, Task};

/// Solves `start`, writes a proof of its value by the rules alone, and returns the value.
///
/// The solver's limits cover the search and the writing together, and its hooks guide both. The
/// proof's positions are held until the end. The text is streamed
/// through a buffer, so `output` needs none.
///
/// # Errors
///
/// [`Error::Stopped`] or [`Error::TooLarge`] at a limit, [`Error::Search`] for a cycle, an
/// overflow or a hook that is caught lying, [`Error::SharedName`], [`Error::TextTooLong`] and
/// [`Error::Io`]. What was written is then no proof. The solver keeps what it has learnt, but
/// another call writes from the beginning.
pub fn write<G: Game<Move: Display>>(
    solver: &mut Solver<G>,
    start: &G::State,
    output: impl Write,
) -> Result<Score, Error> {
    Writer::new().write(solver, start, output)
}

/// Finds the [verdict](Solver::verdict) of `start` in a game that may loop, writes a proof of it by
/// the rules alone, and returns it. For a solitaire, a win in n proves its shortest solution.
///
/// To write from an [`Analysis`](crate::Analysis) or a [`Tablebase`](crate::Tablebase), give a
/// solver of that: `Solver::new(&table)`. Limits and errors are those of [`write()`].
pub fn write_verdict<G: Game<Move: Display>>(
    solver: &mut Solver<G>,
    start: &G::State,
    output: impl Write,
) -> Result<Verdict, Error> {
    Writer::new().write_verdict(solver, start, output)
}

/// Writes a proof of the value that `odds` gives `state`, by the rules alone, and returns the
/// interval that is proved. Where an outcome is sure, that is a little wider than the exact value. It is [`Writer::write_odds`] with the default limits.
///
/// # Errors
///
/// Those of [`write()`], and [`Error::Unreached`].
pub fn write_odds<G: ChanceGame<Move: Display>>(
    odds: &Odds<G>,
    state: &G::State,
    output: impl Write,
) -> Result<Interval, Error> {
    Writer::new().write_odds(odds, state, output, &Limits::new())
}

/// Writes proofs, with a label and a level of [`Trust`]. Limits and errors are those of
/// [`write()`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Writer {
    trust: Trust,
    label: Option<String>,
}

/// What a proof for a threshold has shown.
pub(crate) struct Decision<M> {
    is_reached: bool,
    /// The first move of the mover's strategy, if the proof has one.
    pub(crate) opening: Option<M>,
}

/// What a proof of a value has shown, with its move as a call names it.
struct Written {
    known: Bounds,
    opening: Option<Move>,
}

/// The search's error, or else the writer's result.
type Outcome<T> = Result<Result<T, Error>, crate::Error>;

impl Writer {
    /// A writer of unlabelled proofs by the rules alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the proof may rely on. The file says so, and its checker must agree.
    pub fn trust(mut self, trust: Trust) -> Self {
        self.trust = trust;
        self
    }

    /// Words for the file's header, to tell its reader which game and start it is for.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }

    /// Proves the value of `start` with a strategy for each side, and returns it.
    pub fn write<G: Game<Move: Display>>(
        &self,
        solver: &mut Solver<G>,
        start: &G::State,
        mut output: impl Write,
    ) -> Result<Score, Error> {
        let written = solver.prove(start, |call| {
            self.write_bounds(call, Goal::Value, &mut output)
        })??;
        Ok(written.known.lower)
    }

    /// Says whether the value of `start` is at least `threshold`, and proves that with one
    /// strategy: the mover's if it is, and otherwise the opponent's, for at most `threshold - 1`.
    ///
    /// With a threshold of 1 this proves a win, often far more briefly than
    /// [`write`](Self::write), which must also show that nothing scores more than a win.
    pub fn write_at_least<G: Game<Move: Display>>(
        &self,
        solver: &mut Solver<G>,
        start: &G::State,
        threshold: Score,
        mut output: impl Write,
    ) -> Result<bool, Error> {
        let decision = self.decide(solver, start, threshold, &mut output)?;
        Ok(decision.is_reached)
    }

    /// Proves the verdict of `start`, and returns it. This is always by the rules alone, as a key
    /// need not keep the length of a game.
    pub fn write_verdict<G: Game<Move: Display>>(
        &self,
        solver: &mut Solver<G>,
        start: &G::State,
        mut output: impl Write,
    ) -> Result<Verdict, Error> {
        solver.prove_verdict(start, |call| self.write_plan(call, &mut output))?
    }

    /// Proves the value that `odds` gives `state`, in time linear in the proof's size, and returns it.
    pub fn write_odds<G: ChanceGame<Move: Display>>(
        &self,
        odds: &Odds<G>,
        state: &G::State,
        mut output: impl Write,
        limits: &Limits,
    ) -> Result<Interval, Error> {
        let meter = Meter::start(limits)?;
        let mut budget = Budget::new(&meter).of(Task::Other, Lists::<G>::ITEM_BYTES);
        let mut out = self.begin(3, &mut output)?;
        let value = odds_strategy::write(odds, state, &mut out, &mut budget)?;
        out.finish().map(|()| value)
    }

    fn begin<'a>(&self, version: u8, output: &'a mut dyn Write) -> Result<Output<'a>, Error> {
        let mut out = Output(BufWriter::with_capacity(1 << 16, output));
        writeln!(out.0, "perfect-play proof {version}")?;
        if let Some(label) = &self.label {
            out.text("label ", label.as_bytes())?;
        }
        Ok(out)
    }

    pub(crate) fn decide<G: Game<Move: Display>>(
        &self,
        solver: &mut Solver<G>,
        start: &G::State,
        threshold: Score,
        output: &mut dyn Write,
    ) -> Result<Decision<G::Move>, Error> {
        let threshold = threshold.max(LOWEST_THRESHOLD);
        let goal = Goal::Reach(threshold);
        let written = solver.prove(start, |call| self.write_bounds(call, goal, output))??;
        Ok(Decision {
            is_reached: written.known.lower >= threshold,
            opening: solver.fetch(written.opening),
        })
    }

    /// Meets a goal for the state that the call is about, and proves the answer.
    fn write_bounds(
        &self,
        call: &mut Call<'_>,
        goal: Goal,
        output: &mut dyn Write,
    ) -> Outcome<Written> {
        call.value_for_a_proof(ASKED_STATE, goal, |mtd, known| {
            let statement = match goal {
                Goal::Value => Statement::Value(known.lower),
                Goal::Reach(threshold) if known.lower >= threshold => Statement::AtLeast(threshold),
                Goal::Reach(threshold) => Statement::AtMost(threshold - 1),
            };
            let opening = self.write_statement(mtd, statement, output)?;
            Ok(Written { known, opening })
        })
    }

    fn write_statement(
        &self,
        mtd: &mut Mtd<'_>,
        statement: Statement,
        output: &mut dyn Write,
    ) -> Result<Option<Move>, Error> {
        let mut out = self.begin(1, output)?;
        match self.trust {
            Trust::Rules => writeln!(out.0, "trust rules")?,
            Trust::Hooks => writeln!(out.0, "trust hooks")?,
        }
        match statement {
            Statement::Value(value) => writeln!(out.0, "value {value}")?,
            Statement::AtLeast(lower) => writeln!(out.0, "at-least {lower}")?,
            Statement::AtMost(upper) => writeln!(out.0, "at-most {upper}")?,
        }
        let opening = ValueStrategy::new(mtd, self.trust, &mut out).prove(statement)?;
        out.finish()?;
        Ok(opening)
    }

    /// Finds the verdict of the state that the call is about, and proves it.
    fn write_plan(&self, call: &mut Call<'_>, output: &mut dyn Write) -> Outcome<Verdict> {
        call.with_verdict_search(ASKED_STATE, 1, |mtd, _| {
            let verdict = Verdict::at_distance(mtd.solve(Goal::Value)?.lower);
            Ok(self
                .write_strategies(mtd, verdict, output)
                .map(|()| verdict))
        })
    }

    fn write_strategies(
        &self,
        mtd: &mut Mtd<'_>,
        verdict: Verdict,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        let plan = VerdictStrategy::new(mtd, verdict)?;
        let mut out = self.begin(2, output)?;
        match verdict {
            Verdict::Win(moves) => writeln!(out.0, "verdict win {moves}")?,
            Verdict::Loss(moves) => writeln!(out.0, "verdict loss {moves}")?,
            Verdict::Draw => writeln!(out.0, "verdict draw")?,
        }
        plan.write(&mut out)?;
        out.finish()
    }
}
