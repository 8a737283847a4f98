//! Writing each side's strategy in a game of chance, with its floors.

use std::fmt::Display;
use std::hash::Hash;
use std::io::Write;

use super::error::{Error, quote};
use super::named_moves::{NamedMoves, Ranks};
use super::output::Output;
use crate::engine::chance::{Floors, Lists, Odds, Side};
use crate::engine::graph::{Held, States};
use crate::game::{ChanceGame, Fixed, Interval, fixed};
use crate::limits::Budget;

/// Writes all that comes between the label and the end.
pub(super) fn write<G: ChanceGame<State: Eq + Hash, Move: Display>>(
    odds: &Odds<G>,
    start: &G::State,
    out: &mut Output<'_>,
    budget: &mut Budget<'_>,
) -> Result<Interval, Error> {
    let value = odds.floors(start).ok_or(Error::Unreached)?.interval();
    writeln!(out.0, "odds {} {}", value.lower, value.upper)?;
    // A state that is not the one filed under its key must bear out the same floors.
    let differs = || Error::Search(crate::Error::KeyHidesValue);
    let floor =
        |state: &G::State, side| odds.floors(state).map(|it| it.of(side)).ok_or_else(differs);
    let (game, mut lists, mut names) = (odds.game(), Lists::new(), NamedMoves::new(Ranks::Ignored));
    let (mut positions, mut done) = (States::new(), 0);
    for position in Side::BOTH.map(|side| (start.clone(), side)) {
        positions.number(&position, &position, Clone::clone);
    }
    while let Some((state, side)) = positions.all().get(done).cloned() {
        writeln!(out.0, "position {done}")?;
        let weighed = odds
            .weigh_moves(&state, &mut lists, budget)?
            .ok_or_else(differs)?;
        let (keyword, chosen) = choose(&weighed, side);
        let ended = || fixed(game.final_score(&state)).map(|score| side.signed(score));
        let borne_out = chosen
            .clone()
            .map(|it| weighed[it].of(side))
            .min()
            .or_else(ended);
        if borne_out < Some::<Fixed>(floor(&state, side)?) {
            return Err(differs());
        }
        let list = names.open(|out| game.moves(&state, out), 0, budget)?;
        names.name_all(list, budget)?;
        for number in chosen {
            if number >= names.len() {
                return Err(differs());
            } else if names.find(list, names.name(number)).is_err() {
                return Err(Error::SharedName {
                    name: quote(names.name(number)),
                });
            }
            out.text(keyword, names.name(number))?;
            lists.play(game, &state, number, budget)?;
            positions.make_room(lists.results.len(), Clone::clone, Held::default(), budget)?;
            for chance in lists.results.drain(..) {
                let next = (chance.step.next, side.after(chance.step.link.again));
                let count = positions.len();
                match positions.number(&next, &next, Clone::clone) as usize {
                    number if number < count => writeln!(out.0, "same {number}")?,
                    _ => writeln!(out.0, "new {}", floor(&next.0, next.1)?)?,
                }
            }
        }
        names.close(list);
        done += 1;
    }
    Ok(value)
}

/// The moves that a side's strategy must give, and the word for them: its best, or all the other's.
fn choose(moves: &[Floors], side: Side) -> (&'static str, std::ops::Range<usize>) {
    match (0..moves.len()).rev().max_by_key(|&it| moves[it].of(side)) {
        Some(best) if side == Side::Mover => ("play ", best..best + 1),
        _ => ("if ", 0..moves.len()),
    }
}
