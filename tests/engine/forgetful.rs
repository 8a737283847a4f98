//! Seeded games whose key forgets something, and games whose key merges only mirror images.

use perfect_play::{Score, Step};

use crate::games::Graph;
use crate::support::Dice;

/// What the key forgets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    WhoseTurn,
    Passes,
    Latchkey,
    StraightRun,
    WallToBreak,
    Fuel,
    LastMove,
    ForcedPassesAtTheEnd,
    ScoreSoFar,
    /// Nothing is in the state but the place, and a few places share keys at random.
    MergedPlaces,
}

pub const SLIPS: [Slip; 10] = {
    use Slip::*;
    [
        WhoseTurn,
        Passes,
        Latchkey,
        StraightRun,
        WallToBreak,
        Fuel,
        LastMove,
        ForcedPassesAtTheEnd,
        ScoreSoFar,
        MergedPlaces,
    ]
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// For two players, and sure to end. It may score.
    Ends,
    /// For two players, with no gains.
    Loops,
    /// For one player, whose moves cost up to 2.
    Puzzle,
}

/// Places with a few ways out of each.
pub struct Map {
    kind: Kind,
    ways: Vec<Vec<Step<usize>>>,
    final_scores: Vec<Score>,
}

impl Map {
    pub fn new(dice: &mut Dice, kind: Kind, places: usize) -> Self {
        let (reach, scores) = (2 + dice.below(places.min(40)), dice.below(3) == 0);
        let way = |dice: &mut Dice, place: usize| {
            let back = if kind == Kind::Ends { 0 } else { reach / 2 + 1 };
            let next = (place + 1 + dice.below(reach + back))
                .saturating_sub(back)
                .min(places - 1);
            let turn = [Step::again, Step::opponent][dice.below(8).min(1)];
            match kind {
                Kind::Puzzle => Step::again(next).scoring(-(dice.below(3) as Score)),
                Kind::Ends if scores => turn(next).scoring(dice.below(5) as Score - 2),
                _ => turn(next),
            }
        };
        let ways = Vec::from_iter((0..places).map(|place| {
            let is_end = place + 1 == places || (place > 2 && dice.below(6 + places / 8) == 0);
            let count = if is_end { 0 } else { 2 + dice.below(2) };
            (0..count).map(|_| way(dice, place)).collect()
        }));
        let final_scores = Vec::from_iter((0..places).map(|_| [-1, -1, 1, 1, 0][dice.below(5)]));
        Self {
            kind,
            ways,
            final_scores,
        }
    }

    /// The game in which the state is a place and something more, and the key is only the place.
    pub fn with(&self, slip: Slip, dice: &mut Dice) -> Graph {
        let (places, fuel) = (self.ways.len(), 2 + dice.below(12));
        let hand_over = if self.kind == Kind::Puzzle {
            Step::again
        } else {
            Step::opponent
        };
        let steps = |&(place, extra): &(usize, usize)| {
            let mut steps = Vec::new();
            for (number, way) in self.ways[place].iter().enumerate() {
                let is_gate = (place + number) % 5 == 4;
                let then = match slip {
                    Slip::WhoseTurn => (number != extra).then_some(1 - extra),
                    Slip::Passes => Some(extra >> 1 | extra << 1 & 2),
                    Slip::Latchkey if is_gate && extra == 0 => None,
                    Slip::Latchkey => Some(extra | usize::from(place % 7 == 2)),
                    Slip::StraightRun if number == 0 => (extra < 2).then_some(extra + 1),
                    Slip::WallToBreak if is_gate => (extra == 0).then_some(1),
                    Slip::WallToBreak => Some(extra),
                    Slip::Fuel if place % 9 == 8 => Some(0),
                    Slip::Fuel => (extra < fuel).then_some(extra + 1),
                    Slip::LastMove => (number + 1 != extra).then_some(number + 1),
                    Slip::ScoreSoFar => Some((extra + number) % 3),
                    Slip::StraightRun | Slip::ForcedPassesAtTheEnd | Slip::MergedPlaces => Some(0),
                };
                steps.extend(then.map(|extra| retargeted(way, (*way.state(), extra))));
            }
            match slip {
                Slip::Passes if extra & 1 == 0 && !steps.is_empty() => {
                    steps.push(hand_over((place, extra >> 1 | 2)));
                }
                Slip::ForcedPassesAtTheEnd if steps.is_empty() && extra < 2 => {
                    steps.push(hand_over((place, extra + 1)));
                }
                _ => {}
            }
            steps
        };
        let final_score = |&(place, extra): &(usize, usize)| match slip {
            Slip::ScoreSoFar => extra as Score - 1,
            _ => self.final_scores[place],
        };
        let mut keys = Vec::from_iter(0..places);
        if slip == Slip::MergedPlaces {
            (0..1 + dice.below(3)).for_each(|_| keys[dice.below(places)] = dice.below(places));
        }
        Graph::unfolded((0, 0), steps, final_score, |&(place, _)| keys[place])
    }

    /// The game on this map and its mirror image, where the moves come in the other order. The key
    /// merges the images of one place in `one_in`.
    pub fn mirrored(&self, one_in: usize) -> Graph {
        let steps = |&(place, is_image): &(usize, bool)| {
            let ways = self.ways[place].iter().enumerate();
            let flips = |number: usize| (place + number).is_multiple_of(3);
            let mut steps =
                Vec::from_iter(ways.map(|(number, way)| {
                    retargeted(way, (*way.state(), is_image ^ flips(number)))
                }));
            if is_image {
                steps.reverse();
            }
            steps
        };
        let key = |&(place, is_image): &(usize, bool)| (place, is_image && place % one_in > 0);
        Graph::unfolded(
            (0, false),
            steps,
            |&(place, _)| self.final_scores[place],
            key,
        )
    }
}

fn retargeted<S>(way: &Step<usize>, next: S) -> Step<S> {
    let turn = if way.is_again() {
        Step::again
    } else {
        Step::opponent
    };
    turn(next).scoring(way.gain())
}

/// A number in the range, most often near its start.
pub fn skewed(dice: &mut Dice, least: usize, most: usize) -> usize {
    let share = (dice.below(1 << 20) as f64 / f64::from(1 << 20)).powi(8);
    (least as f64 * (most as f64 / least as f64).powf(share)) as usize + dice.below(8)
}
