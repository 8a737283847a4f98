//! A game as a picture.

use super::cards::{CARDS_WIDTH, Fate, GAP, Grid, draw_key, draw_title};
use crate::svg::{Align, Canvas, INK, Point};
use crate::taxman::rules::{Card, Error, Position};

/// The most cards that [`handout`] draws.
pub const HANDOUT_MAX_CARDS: u32 = 10_000;

const MARGIN: u32 = 20;
const CHIP_WIDTH: u32 = 40;
const CHIP_HEIGHT: u32 = 24;
const WIDTH: u32 = 2 * MARGIN + CARDS_WIDTH;

/// The room for a turn's number, and for the word between a pick and its tax.
const LABEL_WIDTH: u32 = 40;

/// Draws `game` as an SVG page: every card and what became of it, then the picks in order, each with
/// the cards that pay for it. It reads in grey as well as in colour.
///
/// ```
/// use perfect_play::taxman::{handout, optimal};
///
/// let svg = handout(optimal(12)?.as_ref())?;
/// assert!(svg.contains("You 50, taxman 28"));
/// # Ok::<(), perfect_play::taxman::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::BoardTooLarge`] past [`HANDOUT_MAX_CARDS`].
pub fn handout(game: &Position) -> Result<String, Error> {
    Error::check_size(game.n(), HANDOUT_MAX_CARDS)?;
    let mut canvas = Canvas::new("sans-serif");
    let left = |y: u32| Point { x: MARGIN, y };
    let title = draw_title(&mut canvas, game, left(36));
    draw_key(&mut canvas, game, left(52));
    let below_cards = Grid::large(game.n()).draw(&mut canvas, game, left(80));
    let bottom = draw_turns(&mut canvas, game, below_cards + 10);
    Ok(canvas.finish(&title, WIDTH, bottom + MARGIN - GAP))
}

fn draw_chip(canvas: &mut Canvas, fate: Fate, at: Point, card: Card) {
    let ink = fate.draw(canvas, at, CHIP_WIDTH, CHIP_HEIGHT);
    canvas.text(at.plus(CHIP_WIDTH / 2, 17), Align::Middle, 13, ink, card);
}

/// Lays the turns out as words in a text, each starting on a tab stop. Returns how far down it drew.
fn draw_turns(canvas: &mut Canvas, game: &Position, top: u32) -> u32 {
    const TAB: u32 = (CARDS_WIDTH + GAP) / 3;
    const STEP: u32 = CHIP_WIDTH + GAP;
    let next_line = |at: Point, x: u32| Point {
        x,
        y: at.y + CHIP_HEIGHT + GAP,
    };
    let mut at = Point { x: MARGIN, y: top };
    for (turn, (pick, paid)) in (1..).zip(game.turns()) {
        let width = 2 * LABEL_WIDTH + STEP * (1 + paid.len() as u32);
        if at.x > MARGIN && at.x + width > WIDTH - MARGIN + GAP {
            at = next_line(at, MARGIN);
        }
        let end_of_number = at.plus(LABEL_WIDTH - GAP, 17);
        canvas.text(end_of_number, Align::End, 13, INK, format!("{turn}."));
        at.x += LABEL_WIDTH;
        draw_chip(canvas, Fate::Picked { turn }, at, pick);
        canvas.label(at.plus(STEP, 17), "pays");
        at.x += STEP + LABEL_WIDTH;
        for &card in paid {
            if at.x + CHIP_WIDTH > WIDTH - MARGIN {
                at = next_line(at, MARGIN + 2 * LABEL_WIDTH + STEP);
            }
            draw_chip(canvas, Fate::Paid { pick }, at, card);
            at.x += STEP;
        }
        at.x = MARGIN + (at.x - MARGIN).next_multiple_of(TAB);
    }
    next_line(at, MARGIN).y
}
