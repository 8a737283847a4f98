//! Games with no hooks: who wins, with and without `learn_order`, and verdicts of games that loop.
//! Set `PERFECT_PLAY_LONG` to add the slow cases.
//!
//! With `-- once` and the names of some hard boards, it gives each of those ten minutes with `learn_order`.

#[path = "../tests/yardsticks/grid.rs"]
mod grid;
#[path = "../tests/yardsticks/morris.rs"]
mod morris;
#[path = "../tests/yardsticks/plain.rs"]
mod plain;

mod shared;

use std::time::Duration;

use criterion::{Criterion, criterion_group};
use perfect_play::{Analysis, Game, Limits, Moves, Score, Solver, Step, Verdict, proof};

use morris::{Gobblers, Morris};
use plain::{Breakthrough, Chomp, Clobber, Dominoes, Drops, Hex, InARow, Plain, Rules};
use shared::{is_long, measure};

/// Which runs of a game take a tenth of a second at most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Quick {
    Neither,
    Learning,
    Both,
}

fn who_wins(criterion: &mut Criterion, group: &str, rules: impl Rules, wins: bool, quick: Quick) {
    let check = |mut solver: Solver<_>| assert_eq!(solver.at_least(&rules.start(), 1), Ok(wins));
    if is_long() || quick >= Quick::Learning {
        measure(criterion, group, "learning", || {
            check(Solver::new(Plain(rules)).learn_order())
        });
    }
    if is_long() || quick == Quick::Both {
        measure(criterion, group, "in_order", || {
            check(Solver::new(Plain(rules)))
        });
    }
}

fn ending_games(criterion: &mut Criterion) {
    use Quick::{Both, Learning, Neither};
    who_wins(criterion, "hex_4", Hex(4), true, Learning);
    who_wins(criterion, "in_a_row_4_4", InARow(4, 4, 4), false, Both);
    who_wins(criterion, "in_a_row_4_5", InARow(4, 5, 4), false, Neither);
    who_wins(criterion, "drops_5_5", Drops(5, 5), false, Learning);
    who_wins(
        criterion,
        "breakthrough_5_4",
        Breakthrough(5, 4),
        false,
        Neither,
    );
    who_wins(
        criterion,
        "breakthrough_6_3",
        Breakthrough(6, 3),
        true,
        Neither,
    );
    who_wins(criterion, "clobber_4_5", Clobber(4, 5), true, Learning);
    who_wins(criterion, "dominoes_6_6", Dominoes(6, 6), true, Neither);
    who_wins(criterion, "chomp_8_8", Chomp(8, 8), true, Both);
}

/// Two counters on rings of this many cells. A move takes one of them a step either way, and
/// whoever brings both to 0 wins. Nobody need allow that, so it is a draw.
#[derive(Clone, Copy)]
struct Rings(u32);

impl Game for Rings {
    type State = [u32; 2];
    type Move = [u32; 2];
    type Key = [u32; 2];

    fn moves(&self, counters: &[u32; 2], out: &mut Moves<'_, [u32; 2]>) {
        if *counters != [0, 0] {
            out.extend([[1, 0], [0, 1], [self.0 - 1, 0], [0, self.0 - 1]]);
        }
    }

    fn play(&self, counters: &[u32; 2], steps: &[u32; 2]) -> Step<[u32; 2]> {
        Step::opponent([0, 1].map(|ring| (counters[ring] + steps[ring]) % self.0))
    }

    fn final_score(&self, _: &[u32; 2]) -> Score {
        -1
    }

    fn key(&self, counters: &[u32; 2]) -> [u32; 2] {
        *counters
    }
}

/// The same rings for one player, who can never finish. That draw needs every state.
#[derive(Clone, Copy)]
struct Maze(Rings);

impl Game for Maze {
    type State = [u32; 2];
    type Move = [u32; 2];
    type Key = [u32; 2];

    fn moves(&self, _: &[u32; 2], out: &mut Moves<'_, [u32; 2]>) {
        self.0.moves(&[1, 1], out);
    }

    fn play(&self, counters: &[u32; 2], steps: &[u32; 2]) -> Step<[u32; 2]> {
        Step::again(self.0.play(counters, steps).into_state())
    }

    fn final_score(&self, _: &[u32; 2]) -> Score {
        1
    }

    fn key(&self, counters: &[u32; 2]) -> [u32; 2] {
        *counters
    }
}

fn beside_an_analysis<G: Game + Copy>(
    criterion: &mut Criterion,
    group: &str,
    game: G,
    start: G::State,
    verdict: Verdict,
) {
    measure(criterion, group, "verdict", || {
        assert_eq!(Solver::new(game).verdict(&start), Ok(verdict))
    });
    measure(criterion, group, "analysis", || {
        let analysis = Analysis::new(game, &start, &Limits::new()).unwrap();
        assert_eq!(analysis.verdict(&start), Some(verdict));
    });
}

fn looping_games(criterion: &mut Criterion) {
    beside_an_analysis(criterion, "morris", Morris, [0, 0], Verdict::Win(9));
    if !is_long() {
        return;
    }
    let (rings, middle) = (Rings(1000), [500, 500]);
    beside_an_analysis(criterion, "rings_1000", rings, middle, Verdict::Draw);
    beside_an_analysis(criterion, "maze_1000", Maze(rings), middle, Verdict::Draw);
    let (start, won) = (Gobblers::START, Verdict::Win(13));
    let learner = || Solver::new(Gobblers).learn_order();
    measure(criterion, "gobblers", "in_order", || {
        assert_eq!(Solver::new(Gobblers).verdict(&start), Ok(won))
    });
    measure(criterion, "gobblers", "learning", || {
        assert_eq!(learner().verdict(&start), Ok(won))
    });
    measure(criterion, "gobblers", "proved_and_checked", || {
        let mut file = Vec::new();
        proof::write_verdict(&mut learner(), &start, &mut file).unwrap();
        let checked = proof::check_verdict(&Gobblers, &start, &file[..]).unwrap();
        assert_eq!(checked.verdict(), won);
    });
}

criterion_group! {
    name = benches;
    config = shared::criterion();
    targets = ending_games, looping_games
}

/// The rules after some first moves.
fn once_after(case: &str, rules: impl Rules, first_moves: &[u32]) {
    let start = (first_moves.iter()).fold(rules.start(), |sides, &mv| rules.after(sides, mv));
    let mut solver = Solver::new(Plain(rules))
        .learn_order()
        .time_limit(Duration::from_secs(600));
    match shared::timed(case, || solver.at_least(&start, 1)) {
        Ok(wins) => println!("the player to move wins: {wins}"),
        Err(error) => println!("{error}"),
    }
}

/// A case is a game, its size, and any first moves: `hex:5`, `in_a_row:6:6:4`, or `hex:5+0` after a stone on cell 0.
fn once(case: &str) {
    let mut parts = case.split('+');
    let mut words = parts.next().unwrap().split(':');
    let (name, number) = (words.next().unwrap(), |word: &str| word.parse().unwrap());
    let first_moves: Vec<u32> = parts.map(number).collect();
    match (name, &Vec::from_iter(words.map(number))[..]) {
        ("hex", &[side]) => once_after(case, Hex(side), &first_moves),
        ("in_a_row", &[rows, columns, run]) => {
            once_after(case, InARow(rows, columns, run), &first_moves)
        }
        ("drops", &[rows, columns]) => once_after(case, Drops(rows, columns), &first_moves),
        ("breakthrough", &[rows, columns]) => {
            once_after(case, Breakthrough(rows, columns), &first_moves)
        }
        ("clobber", &[rows, columns]) => once_after(case, Clobber(rows, columns), &first_moves),
        ("dominoes", &[rows, columns]) => once_after(case, Dominoes(rows, columns), &first_moves),
        _ => panic!("there is no case {case}"),
    }
}

fn main() {
    match shared::cases_to_run_once() {
        Some(cases) => cases.iter().for_each(|case| once(case)),
        None => benches(),
    }
}
