//! Writing each side's strategy in a game of chance, with its floors.

use std::fmt::Display;
use std::io::Write;

use super::error::Error;
use super::named_moves::NamedMoves;
use super::output::Output;
use crate::engine::chance::{Floors, Lists, Odds};
use crate::engine::graph::{Held, States};
use crate::game::{Chance, ChanceGame, Interval, Side};
use crate::limits::Budget;

/// Writes all that comes between the label and the end.
pub(super) fn write<G: ChanceGame<Move: Display>>(
    odds: &Odds<G>,
    start: &G::State,
    out: &mut Output<'_>,
    budget: &mut Budget<'_>,
) -> Result<Interval, Error> {
    let proved = odds.proved(start).filter(|floors| floors.are_bounded());
    let value = proved.ok_or(Error::Unreached)?.interval();
    writeln!(out.0, "odds {} {}", value.lower, value.upper)?;
    // A state that is not the one filed under its key must bear out the same floors.
    let differs = || Error::Search(crate::Error::KeyHidesValue);
    let floors = |state: &G::State| odds.proved(state).ok_or_else(differs);
    let (game, mut lists, mut listed) = (odds.game(), Lists::new(), NamedMoves::new());
    let (mut positions, mut done) = (States::new(), 0);
    for position in Side::BOTH.map(|side| (start.clone(), side)) {
        positions.add(&position, Clone::clone, Held::default(), budget)?;
    }
    while let Some((state, side)) = positions.all().get(done).cloned() {
        writeln!(out.0, "position {done}")?;
        let weighed = odds.weigh_moves(&state, &mut lists, budget)?;
        let (borne_out, moves) = weighed.ok_or_else(differs)?;
        let list = listed.open_with(|out| game.moves(&state, out), 0, budget)?;
        if borne_out.of(side) < floors(&state)?.of(side)
            || listed.names.indexes(list).len() < moves.len()
        {
            return Err(differs());
        }
        let (keyword, chosen) = choose(&moves, side);
        for number in chosen {
            out.text(keyword, listed.own_name(list, number, budget)?)?;
            lists.play(game, &state, number, budget)?;
            for Chance { step, .. } in lists.results.drain(..) {
                let (next, count) = ((step.next, side.after(step.link.again)), positions.len());
                match positions.add(&next, Clone::clone, Held::default(), budget)? as usize {
                    number if number < count => writeln!(out.0, "same {number}")?,
                    _ => writeln!(out.0, "new {}", floors(&next.0)?.of(next.1))?,
                }
            }
        }
        listed.close(list);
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
