//! A small proof as a Graphviz graph.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::Hash;

use super::checked::{Proof, Source, Support};
use super::claim::Turn;
use super::error::Error;
use crate::game::{Game, Moves};

/// Graphviz takes minutes over many more, and nobody could read the picture.
const MAX_MOVES: usize = 5000;

/// The most that is shown of a description, or of the name of a move.
const MAX_CHARACTERS: usize = 500;

impl<G: Game<State: Eq + Hash, Move: Display>, Shown> Proof<G, Shown> {
    /// The strategies in Graphviz's DOT language, with each state named by `describe`.
    ///
    /// A box is a position where the strategy moves, and an oval one where its opponent does.
    /// Grey is a finished game, and a dashed outline is left to the game's bounds. Each shows what
    /// the strategy's side gets from there on, and each move what it gains for that side.
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToDraw`] past 5,000 moves.
    pub fn graphviz<T: Display>(
        &self,
        game: &G,
        describe: impl Fn(&G::State) -> T,
    ) -> Result<String, Error> {
        let mut drawing = Drawing {
            proof: self,
            game,
            describe: &|state| describe(state).to_string(),
            lines: Vec::new(),
            drawn: HashSet::new(),
            to_expand: Vec::new(),
            ends: Vec::new(),
            moves: 0,
        };
        for claim in self.statement.claims(&self.start) {
            drawing.node(claim.state, claim.turn);
        }
        while let Some(number) = drawing.to_expand.pop() {
            drawing.expand(number)?;
        }
        let style = "node [fontname=sans]; edge [fontname=sans];";
        let body = drawing.lines.join("\n  ");
        Ok(format!("digraph proof {{\n  {style}\n  {body}\n}}\n"))
    }
}

struct Drawing<'a, G: Game, Shown> {
    proof: &'a Proof<G, Shown>,
    game: &'a G,
    describe: &'a dyn Fn(&G::State) -> String,
    lines: Vec<String>,
    drawn: HashSet<usize>,
    to_expand: Vec<usize>,
    /// The states drawn that are not positions of the proof.
    ends: Vec<(G::State, Turn)>,
    moves: usize,
}

impl<G: Game<State: Eq + Hash, Move: Display>, Shown> Drawing<'_, G, Shown> {
    /// Draws the moves that the proof follows from a position.
    fn expand(&mut self, number: usize) -> Result<(), Error> {
        let position = &self.proof.positions[number];
        let too_large = Error::TooLargeToDraw { limit: MAX_MOVES };
        let mut moves = Vec::new();
        let listed = Moves::append(&mut moves, MAX_MOVES - self.moves, |out| {
            match &position.reply {
                Some(reply) => out.push(reply.clone()),
                None => self.game.moves(&position.state, out),
            }
        });
        listed.map_err(|_| too_large)?;
        self.moves += moves.len();
        for ranked in moves {
            let step = self.game.play(&position.state, &ranked.mv);
            let label = match position.turn.points(step.gain()) {
                0 => escape(&ranked.mv.to_string()),
                gain => format!("{} ({gain:+})", escape(&ranked.mv.to_string())),
            };
            let turn = position.turn.after(&step);
            let width = if position.reply.is_some() { 2 } else { 1 };
            if let Some(next) = self.node(step.into_state(), turn) {
                let edge = format!("p{number} -> {next} [label=\"{label}\", penwidth={width}];");
                self.lines.push(edge);
            }
        }
        Ok(())
    }

    /// Draws a state unless that is done, and returns its name in the graph.
    fn node(&mut self, state: G::State, turn: Turn) -> Option<String> {
        let Support { floor, source } = self.proof.support(self.game, &state, turn)?;
        let (name, new_state) = if let Source::Position(number) = source {
            let is_new = self.drawn.insert(number);
            self.to_expand.extend(is_new.then_some(number));
            let state = &self.proof.positions[number].state;
            (format!("p{number}"), is_new.then_some(state))
        } else {
            let (end, count) = ((state, turn), self.ends.len());
            let known = self.ends.iter().position(|drawn| *drawn == end);
            self.ends.extend(known.is_none().then_some(end));
            let added = self.ends.get(count).map(|(state, _)| state);
            (format!("e{}", known.unwrap_or(count)), added)
        };
        if let Some(state) = new_state {
            let (sign, style) = match source {
                Source::Position(_) => ("≥", "solid"),
                Source::Bounds => ("≥", "dashed"),
                Source::Over => ("=", "filled"),
            };
            let shape = if turn == Turn::Prover { "box" } else { "oval" };
            let label = format!("{}\\n{sign} {floor}", escape(&(self.describe)(state)));
            let node = format!("{name} [label=\"{label}\", shape={shape}, style={style}];");
            self.lines.push(node);
        }
        Some(name)
    }
}

/// Text for a quoted string, in which Graphviz also reads HTML entities. It is cut short, as `dot`
/// fails on a very long or tall label, and has nothing that XML forbids.
fn escape(text: &str) -> String {
    let mut shown: String = text.chars().take(MAX_CHARACTERS).collect();
    shown.extend((shown.len() < text.len()).then_some('…'));
    (shown.replace('\\', "\\\\").replace('"', "\\\""))
        .replace('&', "&amp;")
        .replace('\n', "\\n")
        .replace(char::is_control, " ")
        .replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
