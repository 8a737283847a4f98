//! The top of every page: the title, and the cards with what became of each.

use crate::svg::{Align, Canvas, DARK, INK, LIGHT, PAPER, Point};
use crate::taxman::rules::{Card, Position};

/// The width of a full row of cards.
pub(super) const CARDS_WIDTH: u32 = 714;
pub(super) const GAP: u32 = 6;

#[derive(Clone, Copy)]
pub(super) enum Fate {
    Picked { turn: u32 },
    Paid { pick: Card },
    Left,
}

impl Fate {
    /// Draws the blank card, and returns the colour to write on it with.
    pub(super) fn draw(
        self,
        canvas: &mut Canvas,
        at: Point,
        width: u32,
        height: u32,
    ) -> &'static str {
        let (fill, ink, outline) = match self {
            Self::Picked { .. } => (DARK, PAPER, ""),
            Self::Paid { .. } => (LIGHT, INK, ""),
            Self::Left => (PAPER, INK, r#" stroke-dasharray="3 3""#),
        };
        canvas.tile(at, width, height, fill, outline);
        ink
    }
}

/// Returns the title.
pub(super) fn draw_title(canvas: &mut Canvas, game: &Position, at: Point) -> String {
    let title = format!("Tax Man on the cards 1 to {}", game.n());
    let totals = format!("You {}, taxman {}", game.score(), game.tax());
    canvas.text(at, Align::Start, 19, INK, &title);
    canvas.text(at.plus(CARDS_WIDTH, 0), Align::End, 19, INK, totals);
    title
}

pub(super) fn draw_key(canvas: &mut Canvas, game: &Position, corner: Point) {
    let left = match game.is_over() {
        true => "left over: the taxman's",
        false => "still on the table",
    };
    let key = [
        (Fate::Picked { turn: 0 }, "picked: yours"),
        (Fate::Paid { pick: 0 }, "paid: the taxman's"),
        (Fate::Left, left),
    ];
    for (column, (fate, meaning)) in (0..).zip(key) {
        let at = corner.plus(column * (CARDS_WIDTH + GAP) / 4, 0);
        fate.draw(canvas, at, 16, 16);
        canvas.label(at.plus(24, 13), meaning);
    }
}

/// How large the cards are drawn.
pub(super) struct Grid {
    in_a_row: u32,
    height: u32,
    number: Type,
    caption: Type,
}

/// The size of some text on a card, and how far down the card it stands.
struct Type {
    size: u32,
    baseline: u32,
}

impl Grid {
    pub(super) fn large(n: u32) -> Self {
        let size = if n < 1000 { 24 } else { 16 };
        Self {
            in_a_row: 12,
            height: 62,
            number: Type { size, baseline: 32 },
            caption: Type {
                size: 11,
                baseline: 52,
            },
        }
    }

    pub(super) fn small(n: u32) -> Self {
        let (size, caption) = if n < 1000 { (17, 10) } else { (13, 9) };
        Self {
            in_a_row: 16,
            height: 36,
            number: Type { size, baseline: 18 },
            caption: Type {
                size: caption,
                baseline: 31,
            },
        }
    }

    /// Returns how far down the page it drew.
    pub(super) fn draw(&self, canvas: &mut Canvas, game: &Position, corner: Point) -> u32 {
        let mut fates = vec![Fate::Left; game.n() as usize + 1];
        for (turn, (pick, paid)) in (1..).zip(game.turns()) {
            fates[pick as usize] = Fate::Picked { turn };
            for &card in paid {
                fates[card as usize] = Fate::Paid { pick };
            }
        }
        let width = (CARDS_WIDTH + GAP) / self.in_a_row - GAP;
        for (card, fate) in (0..).zip(fates).skip(1) {
            let (row, column) = ((card - 1) / self.in_a_row, (card - 1) % self.in_a_row);
            let at = corner.plus(column * (width + GAP), row * (self.height + GAP));
            let ink = fate.draw(canvas, at, width, self.height);
            let caption = match fate {
                Fate::Picked { turn } => format!("turn {turn}"),
                Fate::Paid { pick } => format!("for {pick}"),
                Fate::Left => "left".into(),
            };
            for (style, text) in [(&self.number, card.to_string()), (&self.caption, caption)] {
                let middle = at.plus(width / 2, style.baseline);
                canvas.text(middle, Align::Middle, style.size, ink, text);
            }
        }
        corner.y + game.n().div_ceil(self.in_a_row) * (self.height + GAP)
    }
}
