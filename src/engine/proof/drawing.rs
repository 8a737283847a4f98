//! A small proof as a Graphviz graph.

use std::collections::HashSet;
use std::fmt::Display;

use super::claim::Turn;
use super::error::Error;
use crate::game::{Game, Moves};

/// Graphviz takes minutes over many more, and nobody could read the picture.
const MAX_MOVES: usize = 5000;

/// The most that is shown of a description, or of the name of a move.
const MAX_CHARACTERS: usize = 500;

/// What a proof's claim about a state rests on.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Position(usize),
    Over,
    Unlisted,
}

pub(super) struct Shape {
    pub(super) kind: Kind,
    /// What is claimed.
    pub(super) caption: String,
}

/// A checked proof, of either version.
pub(super) trait Strategies<G: Game> {
    /// A position's state, whose turn it is, and the prover's move.
    fn position(&self, number: usize) -> (&G::State, Turn, Option<&G::Move>);

    fn shape(&self, game: &G, state: &G::State, turn: Turn) -> Option<Shape>;
}

/// Draws the strategies that begin at `start`, with these turns.
pub(super) fn draw<G: Game<Move: Display>, T: Display>(
    proof: &dyn Strategies<G>,
    game: &G,
    start: &G::State,
    turns: impl Iterator<Item = Turn>,
    describe: impl Fn(&G::State) -> T,
) -> Result<String, Error> {
    let mut drawing = Drawing {
        proof,
        game,
        describe: &|state| describe(state).to_string(),
        lines: Vec::new(),
        drawn: HashSet::new(),
        to_expand: Vec::new(),
        ends: Vec::new(),
        moves: 0,
    };
    for turn in turns {
        drawing.node(start.clone(), turn);
    }
    while let Some(number) = drawing.to_expand.pop() {
        drawing.expand(number)?;
    }
    let style = "node [fontname=sans]; edge [fontname=sans];";
    let body = drawing.lines.join("\n  ");
    Ok(format!("digraph proof {{\n  {style}\n  {body}\n}}\n"))
}

struct Drawing<'a, G: Game> {
    proof: &'a dyn Strategies<G>,
    game: &'a G,
    describe: &'a dyn Fn(&G::State) -> String,
    lines: Vec<String>,
    drawn: HashSet<usize>,
    to_expand: Vec<usize>,
    /// The states drawn that are not positions of the proof.
    ends: Vec<(G::State, Turn)>,
    moves: usize,
}

impl<G: Game<Move: Display>> Drawing<'_, G> {
    /// Draws the moves that the proof follows from a position.
    fn expand(&mut self, number: usize) -> Result<(), Error> {
        let (state, turn, reply) = self.proof.position(number);
        let too_large = Error::TooLargeToDraw { limit: MAX_MOVES };
        let mut moves = Vec::new();
        let listed = Moves::append(&mut moves, MAX_MOVES - self.moves, |out| match reply {
            Some(reply) => out.push(reply.clone()),
            None => self.game.moves(state, out),
        });
        listed.map_err(|_| too_large)?;
        self.moves += moves.len();
        for ranked in moves {
            let step = self.game.play(state, &ranked.mv);
            let label = match turn.points(step.gain()) {
                0 => escape(&ranked.mv.to_string()),
                gain => format!("{} ({gain:+})", escape(&ranked.mv.to_string())),
            };
            let turn = turn.after(&step);
            let width = if reply.is_some() { 2 } else { 1 };
            if let Some(next) = self.node(step.into_state(), turn) {
                let edge = format!("p{number} -> {next} [label=\"{label}\", penwidth={width}];");
                self.lines.push(edge);
            }
        }
        Ok(())
    }

    /// Draws a state unless that is done, and returns its name in the graph.
    fn node(&mut self, state: G::State, turn: Turn) -> Option<String> {
        let Shape { kind, caption } = self.proof.shape(self.game, &state, turn)?;
        let (name, new_state) = if let Kind::Position(number) = kind {
            let is_new = self.drawn.insert(number);
            self.to_expand.extend(is_new.then_some(number));
            let state = self.proof.position(number).0;
            (format!("p{number}"), is_new.then_some(state))
        } else {
            let (end, count) = ((state, turn), self.ends.len());
            let known = self.ends.iter().position(|drawn| *drawn == end);
            self.ends.extend(known.is_none().then_some(end));
            let added = self.ends.get(count).map(|(state, _)| state);
            (format!("e{}", known.unwrap_or(count)), added)
        };
        if let Some(state) = new_state {
            let style = match kind {
                Kind::Position(_) => "solid",
                Kind::Unlisted => "dashed",
                Kind::Over => "filled",
            };
            let shape = if turn == Turn::Prover { "box" } else { "oval" };
            let label = format!("{}\\n{caption}", escape(&(self.describe)(state)));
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
