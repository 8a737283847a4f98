//! Small solitaires in which play takes long to spread, so that value iteration is slow.

use perfect_play::{ChanceGame, Chances, Moves, Score, Step};

pub type Cells = [i32; 8];

/// A move is its results: for each, its weight, its state and its gain.
pub type Results = Vec<(u32, Cells, Score)>;

type Rule<T> = Box<dyn Fn(&Cells) -> T>;

pub struct Solitaire {
    pub start: Cells,
    moves: Rule<Vec<Results>>,
    final_score: Rule<Score>,
}

impl ChanceGame for Solitaire {
    type State = Cells;
    type Move = Results;
    type Key = Cells;

    fn moves(&self, state: &Cells, out: &mut Moves<'_, Results>) {
        out.extend((self.moves)(state));
    }
    fn play(&self, _: &Cells, results: &Results, out: &mut Chances<'_, Cells>) {
        for &(weight, next, gain) in results {
            out.push(weight, Step::again(next).scoring(gain));
        }
    }
    fn final_score(&self, state: &Cells) -> Score {
        (self.final_score)(state)
    }
    fn key(&self, state: &Cells) -> Cells {
        *state
    }
}

fn cells(first: &[i32]) -> Cells {
    std::array::from_fn(|place| first.get(place).copied().unwrap_or(0))
}

fn moved(mut cells: Cells, place: usize, by: i32) -> Cells {
    cells[place] += by;
    cells
}

/// A fair walk from the middle of a line, a square or a cube, which wins by leaving on the right. That
/// has one chance in twice the axes.
pub fn walk(axes: usize, side: i32) -> Solitaire {
    let moves = move |&at: &Cells| {
        let is_inside = at[..axes].iter().all(|x| (1..side).contains(x));
        let step = |way: usize| (1, moved(at, way / 2, [1, -1][way % 2]), 0);
        Vec::from_iter(is_inside.then(|| (0..2 * axes).map(step).collect()))
    };
    Solitaire {
        start: cells(&vec![side / 2; axes]),
        moves: Box::new(moves),
        final_score: Box::new(move |at| Score::from(at[0] == side)),
    }
}

/// Up to 7 cards are cut by one either way, or the top two swapped, until they are in order again. Each
/// move scores 1, so the value is the number of orders. The last cell says that play has begun.
pub fn shuffle(cards: usize) -> Solitaire {
    const IN_ORDER: Cells = [0, 1, 2, 3, 4, 5, 6, 1];
    let moves = move |&now: &Cells| {
        let mut next = [moved(now, 7, 1 - now[7]); 3];
        next[0][..cards].rotate_left(1);
        next[1][..cards].rotate_right(1);
        next[2].swap(0, 1);
        Vec::from_iter((now != IN_ORDER).then(|| next.map(|stack| (1, stack, 1)).to_vec()))
    };
    Solitaire {
        start: moved(IN_ORDER, 7, -1),
        moves: Box::new(moves),
        final_score: Box::new(|_| 0),
    }
}

/// The Mabinogion urn. A sheep that is picked at random turns one of the other colour. After the first
/// time, white ones may be led away. Each black one scores in the end.
pub fn sheep(each: i32) -> Solitaire {
    let moves = |&[white, black, has_begun, ..]: &Cells| {
        let turns = |(weight, by)| (weight as u32, cells(&[white + by, black - by, 1]), 0);
        let bleat = [(white, 1), (black, -1)].map(turns).to_vec();
        let lead_away = vec![(1, cells(&[white - 1, black, 1]), 0)];
        let count = if white * black == 0 { 0 } else { 1 + has_begun };
        [bleat, lead_away]
            .into_iter()
            .take(count as usize)
            .collect()
    };
    Solitaire {
        start: cells(&[each, each]),
        moves: Box::new(moves),
        final_score: Box::new(|flock| flock[1].into()),
    }
}

/// The shared coin of James Aspnes and Maurice Herlihy, for a scheduler who loses 1 if all the processes
/// decide on heads. Each has a cell for what it does next, and the last cell is their counter.
pub fn shared_coin(processes: usize, k: i32) -> Solitaire {
    const TOSS: i32 = 0;
    const LOWER: i32 = 1;
    const RAISE: i32 = 2;
    const LOOK: i32 = 3;
    const TAILS: i32 = 4;
    const HEADS: i32 = 5;
    let edge = k * processes as i32;
    let moves = move |&now: &Cells| {
        let results = |process: usize| {
            let to = |next, by| (1, moved(moved(now, 7, by), process, next - now[process]), 0);
            match now[process] {
                TOSS => vec![to(LOWER, 0), to(RAISE, 0)],
                LOWER => vec![to(LOOK, -1)],
                RAISE => vec![to(LOOK, 1)],
                _ if now[7] <= -edge => vec![to(TAILS, 0)],
                _ if now[7] >= edge => vec![to(HEADS, 0)],
                _ => vec![to(TOSS, 0)],
            }
        };
        let undecided = (0..processes).filter(|&process| now[process] < TAILS);
        undecided.map(results).collect()
    };
    Solitaire {
        start: [0; 8],
        moves: Box::new(moves),
        final_score: Box::new(move |end| {
            -Score::from(end[..processes].iter().all(|&it| it == HEADS))
        }),
    }
}

/// A gambler with half the goal may stake any sum, or nothing, on a coin that wins 3 times in 5.
pub fn stakes(goal: i32) -> Solitaire {
    let moves = move |&now: &Cells| {
        let most = now[0].min(goal - now[0]);
        let bet = |stake| vec![(3, moved(now, 0, stake), 0), (2, moved(now, 0, -stake), 0)];
        (0..=most).filter(|_| most > 0).map(bet).collect()
    };
    Solitaire {
        start: cells(&[goal / 2]),
        moves: Box::new(moves),
        final_score: Box::new(|end| Score::from(end[0] > 0)),
    }
}

/// Crossing a square of ice from one corner to the other, where each step may slip to either side.
/// Arriving scores 1. Each step has a cost, or if that is 0, about one cell in 19 is a hole that ends the game.
pub fn ice(side: i32, cost: Score) -> Solitaire {
    let is_goal = move |at: &Cells| at[..2] == [side - 1; 2];
    let is_hole =
        move |at: &Cells| cost == 0 && (at[0] * at[0] + 7 * at[1] * at[0] + 3 * at[1]) % 19 == 5;
    let moves = move |&at: &Cells| {
        let step = |weight, way: usize| {
            let next = moved(at, way % 2, [1, -1][way / 2 % 2]);
            let is_inside = (0..side).contains(&next[way % 2]);
            (weight, if is_inside { next } else { at }, -cost)
        };
        let slide = |way| vec![step(2, way), step(1, way + 1), step(1, way + 3)];
        (0..4)
            .filter(|_| !is_goal(&at) && !is_hole(&at))
            .map(slide)
            .collect()
    };
    Solitaire {
        start: [0; 8],
        moves: Box::new(moves),
        final_score: Box::new(move |at| is_goal(at).into()),
    }
}
