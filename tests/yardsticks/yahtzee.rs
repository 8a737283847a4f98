//! Yahtzee for one player, and a program that is written for it alone.

use perfect_play::{ChanceGame, Chances, Moves, Score, Step};

/// How many dice show each face.
type Dice = [u8; 6];

/// The sets of up to five dice are numbered, the hands of five first and the empty set last.
const HANDS: usize = 252;
const SETS: usize = 462;
const NO_DICE: u16 = SETS as u16 - 1;

const YAHTZEE_BOX: u16 = 12;

/// The game with its first so many boxes. With all 13 it has the joker, which may go in any open box.
pub struct Yahtzee {
    boxes: u32,
    sets: Vec<Dice>,
    /// For each set, the hands that rolling the other dice may give, and in how many ways.
    rolls: Vec<Vec<(u16, u32)>>,
    /// For each hand, the sets that may be kept.
    keeps: Vec<Vec<u16>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sheet {
    /// A bit for each box that is not filled.
    pub open: u16,
    /// The upper section's points, up to the 63 that earn its bonus.
    pub upper: u8,
    pub has_fifty: bool,
}

/// At the steps 0, 2 and 4 the dice have been kept. At 1, 3 and 5 they have been rolled, and at 5 a box
/// must be filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub sheet: Sheet,
    pub step: u8,
    pub dice: u16,
}

impl Sheet {
    fn next_turn(self) -> Turn {
        Turn {
            sheet: self,
            step: 0,
            dice: NO_DICE,
        }
    }

    fn open_boxes(self) -> impl Iterator<Item = u16> {
        (0..13).filter(move |row| self.open >> row & 1 == 1)
    }
}

fn count(dice: &Dice) -> u8 {
    dice.iter().sum()
}

/// In how many ways the dice that are not `kept` can come up as the rest of `hand`.
fn ways(kept: &Dice, hand: &Dice) -> Option<u32> {
    let factorial = |n: u8| (1..=u32::from(n)).product::<u32>();
    (0..6).try_fold(factorial(5 - count(kept)), |ways, face| {
        Some(ways / factorial(hand[face].checked_sub(kept[face])?))
    })
}

impl Yahtzee {
    pub fn new(boxes: u32) -> Self {
        let digits = |n: u32| std::array::from_fn(|face| (n / 6_u32.pow(face as u32) % 6) as u8);
        let mut sets = Vec::from_iter((0..6_u32.pow(6)).map(digits).filter(|set| count(set) <= 5));
        sets.sort_by_key(|set| 5 - count(set));
        let rolls_of = |kept| {
            let hands = (0..).zip(&sets[..HANDS]);
            Vec::from_iter(hands.filter_map(|(number, hand)| Some((number, ways(kept, hand)?))))
        };
        let keeps_of = |hand| {
            let kept = (0..)
                .zip(&sets)
                .filter(|(_, kept)| ways(kept, hand).is_some());
            Vec::from_iter(kept.map(|(number, _)| number))
        };
        Self {
            boxes,
            rolls: sets.iter().map(rolls_of).collect(),
            keeps: sets[..HANDS].iter().map(keeps_of).collect(),
            sets,
        }
    }

    pub fn start(&self) -> Turn {
        let sheet = Sheet {
            open: (1 << self.boxes) - 1,
            upper: 0,
            has_fifty: false,
        };
        sheet.next_turn()
    }

    /// The sheet after a hand is put in a box, and what that scores with any bonus.
    fn fill(&self, sheet: Sheet, hand: u16, row: u16) -> (Sheet, Score) {
        let dice = &self.sets[usize::from(hand)];
        let sum = (1..)
            .zip(dice)
            .map(|(pips, &n)| pips * Score::from(n))
            .sum();
        let (face, &most) = (0_u16..).zip(dice).max_by_key(|&(_, &n)| n).unwrap();
        let has_run = |length| dice.windows(length).any(|run| !run.contains(&0));
        let is_joker =
            self.boxes == 13 && most == 5 && sheet.open & (1 << YAHTZEE_BOX | 1 << face) == 0;
        let points = match row {
            0..6 => Score::from((row + 1) * u16::from(dice[usize::from(row)])),
            6 | 7 if u16::from(most) + 3 >= row => sum,
            8 if is_joker || most == 3 && dice.contains(&2) => 25,
            9 if is_joker || has_run(4) => 30,
            10 if is_joker || has_run(5) => 40,
            11 => sum,
            YAHTZEE_BOX if most == 5 => 50,
            _ => 0,
        };
        let next = Sheet {
            open: sheet.open ^ 1 << row,
            upper: (sheet.upper + if row < 6 { points as u8 } else { 0 }).min(63),
            has_fifty: sheet.has_fifty || row == YAHTZEE_BOX && points > 0,
        };
        let upper_bonus = 35 * Score::from(sheet.upper < 63 && next.upper == 63);
        let yahtzee_bonus = 100 * Score::from(most == 5 && sheet.has_fifty);
        (next, points + upper_bonus + yahtzee_bonus)
    }

    /// The value of the start, by arrays of floats and with no guarantee.
    pub fn by_hand(&self) -> f64 {
        self.sheet_by_hand(self.start().sheet, &mut vec![f64::NAN; 1 << 20])
    }

    fn sheet_by_hand(&self, sheet: Sheet, known: &mut [f64]) -> f64 {
        let place = usize::from(sheet.open) << 7
            | usize::from(sheet.upper) << 1
            | usize::from(sheet.has_fifty);
        if sheet.open == 0 || !known[place].is_nan() {
            return known[place].max(0.0);
        }
        let mut hands = [0.0_f64; HANDS];
        for (hand, best) in (0..).zip(&mut hands) {
            for row in sheet.open_boxes() {
                let (next, points) = self.fill(sheet, hand, row);
                *best = best.max(points as f64 + self.sheet_by_hand(next, known));
            }
        }
        let mean = |hands: &[f64; HANDS], kept: usize| {
            let (mut sum, mut all) = (0.0, 0);
            for &(hand, ways) in &self.rolls[kept] {
                sum += hands[usize::from(hand)] * f64::from(ways);
                all += ways;
            }
            sum / f64::from(all)
        };
        for _ in 0..2 {
            let kept: [f64; SETS] = std::array::from_fn(|kept| mean(&hands, kept));
            let best = |hand: usize| {
                (self.keeps[hand].iter()).fold(0.0, |best, &set| kept[usize::from(set)].max(best))
            };
            hands = std::array::from_fn(best);
        }
        known[place] = mean(&hands, NO_DICE.into());
        known[place]
    }
}

impl ChanceGame for Yahtzee {
    type State = Turn;
    /// The set that is kept, or the box that is filled.
    type Move = u16;
    type Key = u64;

    fn moves(&self, turn: &Turn, out: &mut Moves<'_, u16>) {
        match turn.step {
            _ if turn.sheet.open == 0 => {}
            1 | 3 => out.extend(self.keeps[usize::from(turn.dice)].iter().copied()),
            5 => out.extend(turn.sheet.open_boxes()),
            _ => out.push(0),
        }
    }
    fn play(&self, &Turn { sheet, step, dice }: &Turn, &mv: &u16, out: &mut Chances<'_, Turn>) {
        let next = |dice| {
            let step = step + 1;
            Step::again(Turn { sheet, step, dice })
        };
        match step {
            1 | 3 => out.push(1, next(mv)),
            5 => {
                let (sheet, points) = self.fill(sheet, dice, mv);
                out.push(1, Step::again(sheet.next_turn()).scoring(points));
            }
            _ => {
                for &(hand, ways) in &self.rolls[usize::from(dice)] {
                    out.push(ways, next(hand));
                }
            }
        }
    }
    fn final_score(&self, _: &Turn) -> Score {
        0
    }
    fn key(&self, &Turn { sheet, step, dice }: &Turn) -> u64 {
        let sheet =
            u64::from(sheet.open) << 16 | u64::from(sheet.upper) << 8 | u64::from(sheet.has_fifty);
        sheet << 24 | u64::from(step) << 16 | u64::from(dice)
    }
}
