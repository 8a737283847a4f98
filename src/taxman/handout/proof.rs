//! The best game and its proof, on one page.

use super::cards::{CARDS_WIDTH, Grid, draw_key, draw_title};
use crate::prose::{Block, Run};
use crate::svg::{Align, Canvas, DARK, INK, Point};
use crate::taxman::explain::Explanation;
use crate::taxman::rules::Position;

/// At 96 pixels to the inch.
const A4: Point = Point { x: 794, y: 1123 };
const MARGIN: u32 = (A4.x - CARDS_WIDTH) / 2;
const GUTTER: u32 = 24;
const COLUMN_WIDTH: u32 = (CARDS_WIDTH - GUTTER) / 2;

/// A larger board needs the room for its proof.
const MOST_LARGE_CARDS: u32 = 20;

const LARGEST_TYPE: u32 = 15;
const SMALLEST_TYPE: u32 = 10;

/// For a page that must run long anyway.
const EASY_TYPE: u32 = 13;

/// How much deeper a column may run so that no section is cut in two.
const LINES_FOR_A_WHOLE_SECTION: u32 = 3;

/// SVG does not wrap text, so lines are broken by counting letters. These fonts share their widths,
/// and in them no line averages more than half the type size for a letter.
const FONTS: &str = "Helvetica, Arial, Liberation Sans, sans-serif";
const LETTERS_TO_THE_EM: u32 = 2;

impl Explanation {
    /// Draws an SVG page with the rules, the cards, the best game and the proof that none beats it.
    ///
    /// The page is A4, in the largest type that fits. If even small type does not fit, it keeps its
    /// width, runs as long as it must, and says so: nothing is left out.
    ///
    /// ```
    /// let svg = perfect_play::taxman::explain(12)?.handout();
    /// assert!(svg.contains("Why no game scores more"));
    /// # Ok::<(), perfect_play::taxman::Error>(())
    /// ```
    #[must_use]
    pub fn handout(&self) -> String {
        let game: &Position = self.solution().as_ref();
        let mut canvas = Canvas::new(FONTS);
        let left = |y: u32| Point { x: MARGIN, y };
        let grid = match game.n() {
            n @ ..=MOST_LARGE_CARDS => Grid::large(n),
            n => Grid::small(n),
        };
        let title = draw_title(&mut canvas, game, left(MARGIN + 10));
        draw_key(&mut canvas, game, left(MARGIN + 22));
        let top = grid.draw(&mut canvas, game, left(MARGIN + 46));

        let mut blocks = Vec::from(Self::rules());
        blocks.extend(self.caption());
        blocks.extend(self.proof());
        let fitting = (SMALLEST_TYPE..=LARGEST_TYPE)
            .rev()
            .map(|size| Columns::new(&blocks, size))
            .find(|columns| top + columns.height + MARGIN <= A4.y);
        let columns = fitting.unwrap_or_else(|| Columns::new(&blocks, EASY_TYPE));
        columns.draw(&mut canvas, left(top));

        let y = A4.y.max(top + columns.height + MARGIN);
        if y > A4.y {
            let remark = "This board needs a page longer than A4.";
            canvas.text(left(y - MARGIN / 2), Align::Start, 11, INK, remark);
        }
        canvas.finish(&title, A4.x, y)
    }
}

/// Blocks set in two columns, as nearly level as whole blocks allow.
struct Columns<'a> {
    sides: [&'a [Block]; 2],
    style: Style,
    height: u32,
}

impl<'a> Columns<'a> {
    fn new(blocks: &'a [Block], size: u32) -> Self {
        let style = Style { size };
        let heights: Vec<u32> = blocks.iter().map(|block| style.height(block)).collect();
        let taller =
            |cut: usize| u32::max(heights[..cut].iter().sum(), heights[cut..].iter().sum());
        let cost = |cut: usize| match blocks[cut] {
            Block::Heading(_) => taller(cut),
            _ => taller(cut) + LINES_FOR_A_WHOLE_SECTION * style.line_height(),
        };
        let cut = (1..blocks.len())
            .filter(|&cut| !matches!(blocks[cut - 1], Block::Heading(_)))
            .filter(|&cut| !matches!(blocks[cut], Block::Table(_)))
            .min_by_key(|&cut| cost(cut))
            .unwrap_or(blocks.len());
        Self {
            sides: blocks.split_at(cut).into(),
            style,
            height: taller(cut),
        }
    }

    fn draw(&self, canvas: &mut Canvas, corner: Point) {
        for (side, blocks) in (0..).zip(self.sides) {
            let mut at = corner.plus(side * (COLUMN_WIDTH + GUTTER), 0);
            for block in blocks {
                self.style.draw(canvas, block, at);
                at.y += self.style.height(block);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Style {
    size: u32,
}

impl Style {
    fn lines(self, block: &Block) -> Vec<Vec<Run>> {
        block.lines((COLUMN_WIDTH * LETTERS_TO_THE_EM / self.size) as usize)
    }

    fn line_height(self) -> u32 {
        self.size * 6 / 5
    }

    fn space_above(self) -> u32 {
        self.size / 2
    }

    fn height(self, block: &Block) -> u32 {
        self.space_above() + self.lines(block).len() as u32 * self.line_height()
    }

    fn draw(self, canvas: &mut Canvas, block: &Block, corner: Point) {
        let write = |canvas: &mut Canvas, ink: &str| {
            for (line, runs) in (1..).zip(self.lines(block)) {
                let down = self.space_above() + line * self.line_height();
                for Run { column, text } in runs {
                    let at = corner.plus(column as u32 * self.size / LETTERS_TO_THE_EM, down);
                    canvas.text(at, Align::Start, self.size, ink, text);
                }
            }
        };
        match block {
            Block::Heading(_) => canvas.in_bold(|canvas| write(canvas, DARK)),
            _ => write(canvas, INK),
        }
    }
}
