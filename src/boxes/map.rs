//! The won and lost starts of one total, as a picture.

use super::Error;
use super::length::length;
use super::starts::Starts;
use super::three::losing_starts;
use crate::svg::{Align, Canvas, DARK, INK, LIGHT, PAPER, Point};

/// Where the grid starts.
const ORIGIN: Point = Point { x: 64, y: 112 };

/// The room for the grid, unless that would make its squares smaller than a pixel or two.
const ROOM: u32 = 640;
const LARGEST_SQUARE: u32 = 36;
const SMALLEST_SQUARE: u32 = 2;

/// A smaller square gets no number, and no outline.
const LEGIBLE_SQUARE: u32 = 13;

impl Starts {
    /// The most chocolates that [`map`](Self::map) draws.
    pub const MAP_MAX_TOTAL: u64 = 1024;

    /// Draws the starts as an SVG grid, by the first two boxes: light where the first player wins,
    /// and dark where not. Up to 51 chocolates, each square also gives the length of the game.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyChocolates`] past [`MAP_MAX_TOTAL`](Self::MAP_MAX_TOTAL).
    pub fn map(self) -> Result<String, Error> {
        if self.total > Self::MAP_MAX_TOTAL {
            let (total, limit) = (self.total.into(), Self::MAP_MAX_TOTAL);
            return Err(Error::TooManyChocolates { total, limit });
        }
        let most = self.total as u32 - 2;
        let side = (ROOM / most).clamp(SMALLEST_SQUARE, LARGEST_SQUARE);
        let grid = Grid { most, side };
        let (total, tally) = (self.total, self.tally());
        let title = format!("{total} chocolates: the first player {tally}");
        let mut canvas = Canvas::new("sans-serif");
        canvas.text(Point { x: 20, y: 36 }, Align::Start, 15, INK, &title);
        grid.draw_key(&mut canvas);
        grid.draw_squares(&mut canvas, total);
        grid.draw_axes(&mut canvas);
        if side >= LEGIBLE_SQUARE {
            grid.draw_lengths(&mut canvas)?;
        }
        let extent = most * side;
        let corner = ORIGIN.plus(extent.max(ROOM) + 20, extent + 20);
        Ok(canvas.finish(&title, corner.x, corner.y))
    }
}

/// The first box runs across, and the second down.
struct Grid {
    /// The most that one box can hold.
    most: u32,
    side: u32,
}

impl Grid {
    fn corner(&self, first: u32, second: u32) -> Point {
        ORIGIN.plus((first - 1) * self.side, (second - 1) * self.side)
    }

    fn draw_key(&self, canvas: &mut Canvas) {
        for (x, fill, meaning) in [(20, LIGHT, "won"), (90, DARK, "lost")] {
            canvas.tile(Point { x, y: 50 }, 16, 16, fill, "");
            canvas.label(Point { x: x + 24, y: 63 }, meaning);
        }
        let remark = match self.side >= LEGIBLE_SQUARE {
            true => "Box 3 holds the rest. A number says how many moves perfect play takes.",
            false => "Box 3 holds the rest.",
        };
        canvas.label(Point { x: 170, y: 63 }, remark);
    }

    /// One light staircase, and the lost starts on top of it.
    fn draw_squares(&self, canvas: &mut Canvas, total: u64) {
        let (Point { x, y }, side) = (ORIGIN, self.side);
        let stairs = format!("v{side}h-{side}").repeat(self.most as usize);
        let width = self.most * side;
        canvas.element(format_args!(
            r#"<path d="M{x} {y}h{width}{stairs}z" fill="{LIGHT}"/>"#
        ));
        let square = |(first, second, _): (u64, u64, u64)| {
            let Point { x, y } = self.corner(first as u32, second as u32);
            format!("M{x} {y}h{side}v{side}h-{side}z")
        };
        let lost: String = losing_starts(total).map(square).collect();
        if !lost.is_empty() {
            canvas.element(format_args!(r#"<path d="{lost}" fill="{DARK}"/>"#));
        }
    }

    fn draw_axes(&self, canvas: &mut Canvas) {
        let Point { x, y } = ORIGIN;
        canvas.label(Point { x, y: y - 24 }, "box 1");
        canvas.element(format_args!(
            r#"<text transform="translate(28 {y}) rotate(-90)" text-anchor="end" font-size="13" fill="{INK}">box 2</text>"#
        ));
        let room = if self.most < 100 { 16 } else { 30 };
        let has_room = |step: &u32| step * self.side >= room;
        let step = [1, 2, 5, 10, 20].into_iter().find(has_room).unwrap_or(50);
        for held in (1..=self.most).filter(|held| held.is_multiple_of(step)) {
            let middle = self.corner(held, held).plus(self.side / 2, self.side / 2);
            let (above, beside) = (Point { y: y - 6, ..middle }, Point { x: x - 6, ..middle });
            canvas.text(above, Align::Middle, 11, INK, held);
            canvas.text(beside.plus(0, 4), Align::End, 11, INK, held);
        }
    }

    fn draw_lengths(&self, canvas: &mut Canvas) -> Result<(), Error> {
        let (side, mut lines) = (self.side, String::new());
        let size = side / 2 + 2;
        let baseline = side / 2 + size / 3;
        for first in 1..=self.most {
            let count = self.most + 1 - first;
            let Point { x, y } = self.corner(first, first);
            let reach = count * side;
            lines += &format!("M{x} {}v{reach}M{} {y}h{reach}", ORIGIN.y, ORIGIN.x);
            for second in 1..=count {
                let moves = length((first.into(), second.into(), (count + 1 - second).into()))?;
                let ink = if moves.is_multiple_of(2) { PAPER } else { INK };
                let at = self.corner(first, second).plus(side / 2, baseline);
                canvas.text(at, Align::Middle, size, ink, moves);
            }
        }
        canvas.element(format_args!(r#"<path d="{lines}" stroke="{PAPER}"/>"#));
        Ok(())
    }
}
