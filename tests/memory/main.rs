//! No call passes its cap on memory, or aborts when the system has no more. Each case runs in a
//! process of its own, which is this program again.

#![cfg(target_os = "linux")]

use std::process::Command;

use perfect_play::{
    Analysis, ChanceGame, Chances, Error, Expectimax, Game, Grundy, Impartial, Indexed, Limits,
    Moves, Odds, Options, ParallelSolver, Puzzle, Score, Solver, Step, Tablebase, audit,
    audit_nimbers, count_wins, perft, proof,
};

/// A number, with 128 bytes beside it, and what it owns.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Large(u64, [u64; 16], Owned, bool);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Owned(Vec<Vec<u8>>, Vec<String>);

/// What the states own, and how much of that the key has.
#[derive(Clone, Copy, PartialEq)]
enum Build {
    Nothing,
    OneVector,
    NestedWithLargeKey,
    NestedWithSmallKey,
    /// And every state has a twin.
    NestedWithTwins,
}

const BUILDS: [Build; 5] = [
    Build::Nothing,
    Build::OneVector,
    Build::NestedWithLargeKey,
    Build::NestedWithSmallKey,
    Build::NestedWithTwins,
];

#[derive(Clone, Copy)]
struct Endless {
    steps: fn(u64) -> Vec<Step<u64>>,
    build: Build,
}

impl Endless {
    /// The start is empty, as a board is.
    fn state(self, number: u64) -> Large {
        let owned = match self.build {
            _ if number == 0 => Owned::default(),
            Build::Nothing => Owned::default(),
            Build::OneVector => Owned(vec![vec![1; 256]], vec![]),
            _ => Owned(vec![vec![1; 3]; 7], vec!["red".into(); 5]),
        };
        Large(number, [0; 16], owned, false)
    }

    fn key(self, state: &Large) -> (u64, Owned) {
        match self.build {
            Build::NestedWithSmallKey | Build::NestedWithTwins => (state.0, Owned::default()),
            _ => (state.0, state.2.clone()),
        }
    }
}

impl Game for Endless {
    type State = Large;
    type Move = usize;
    type Key = (u64, Owned);

    fn moves(&self, state: &Large, out: &mut Moves<'_, usize>) {
        out.extend(0..(self.steps)(state.0).len());
    }
    fn play(&self, state: &Large, &mv: &usize) -> Step<Large> {
        let step = (self.steps)(state.0)[mv];
        let turn = if step.is_again() {
            Step::again
        } else {
            Step::opponent
        };
        let mut next = Endless::state(*self, *step.state());
        next.3 = self.build == Build::NestedWithTwins && mv % 2 == 1;
        turn(next).scoring(step.gain())
    }
    fn final_score(&self, _: &Large) -> Score {
        1
    }
    fn key(&self, state: &Large) -> (u64, Owned) {
        Endless::key(*self, state)
    }
}

impl Indexed for Endless {
    fn count(&self) -> u64 {
        4_000_000_000
    }
    fn index(&self, state: &Large) -> Option<u64> {
        Some(state.0)
    }
    fn state(&self, index: u64) -> Option<Large> {
        Some(Endless::state(*self, index))
    }
}

impl ChanceGame for Endless {
    type State = Large;
    type Move = ();
    type Key = (u64, Owned);

    fn moves(&self, state: &Large, out: &mut Moves<'_, ()>) {
        out.extend((self.steps)(state.0).first().map(drop));
    }
    fn play(&self, state: &Large, _: &(), out: &mut Chances<'_, Large>) {
        (0..2).for_each(|mv| out.push(1 + state.0 as u32, Game::play(self, state, &mv)));
    }
    fn final_score(&self, _: &Large) -> Score {
        1
    }
    fn key(&self, state: &Large) -> (u64, Owned) {
        Endless::key(*self, state)
    }
}

impl Impartial for Endless {
    type Position = Large;

    fn options(&self, position: &Large, out: &mut Options<'_, Large>) {
        out.extend(
            (self.steps)(position.0)
                .iter()
                .map(|step| Endless::state(*self, *step.state())),
        );
    }
}

const CASES: [&str; 25] = [
    "value", "suggest", "verdict", "draw", "proof", "analysis", "table", "audit", "perft", "count",
    "siblings", "sums", "route", "corridor", "guide", "nimber", "nimbers", "odds", "full",
    "threads", "guess", "dice", "rolls", "kept", "learning",
];

/// Runs a case, which is too large for the limits, or fills its tables and meets a node limit.
fn run(case: &str, build: Build, limits: &Limits) -> Option<Error> {
    let game = |steps| Endless { steps, build };
    let (line, start) = (
        game(|at| vec![Step::again(at + 1), Step::again(at + 2)]),
        game(|_| vec![]).state(0),
    );
    let solver = |game| Solver::new(game).limits(limits.clone());
    let puzzle = |game| Puzzle::shortest(game).limits(limits.clone());
    let bushy = game(|at| {
        Vec::from_iter(
            (1..3)
                .filter(|_| at < 1 << 40)
                .map(|by| Step::again(2 * at + by)),
        )
    });
    let stopped = |ending: Option<Error>| match ending {
        Some(Error::Stopped { .. }) => solver(line).size_limit(0).value(&start).err(),
        other => other,
    };
    let as_game: &dyn Game<State = Large, Move = usize, Key = (u64, Owned)> = &line;
    let with_dice: &dyn ChanceGame<State = Large, Move = (), Key = (u64, Owned)> = &line;
    match case {
        "full" => stopped(solver(bushy).node_limit(300_000).value(&start).err()),
        "learning" => {
            let mut solver = solver(bushy).learn_order().node_limit(700_000);
            stopped(solver.value(&start).err())
        }
        "threads" => {
            let mut team = ParallelSolver::from(solver(bushy))
                .threads(2)
                .node_limit(300_000);
            stopped(team.value(&start).err())
        }
        "guess" => {
            let suggested = solver(bushy).node_limit(300_000).suggest(&start);
            suggested
                .err()
                .or_else(|| solver(line).size_limit(0).value(&start).err())
        }
        "dice" => audit(&with_dice, &start, limits).err(),
        "value" => solver(line).value(&start).err(),
        "suggest" => solver(line).suggest(&start).err(),
        "verdict" => solver(line).verdict(&start).err(),
        "draw" => {
            let scattered = |at: u64| {
                [3, 5]
                    .map(|by| Step::opponent((at * by + 1) % 50_000_017))
                    .into()
            };
            solver(game(scattered)).verdict(&start).err()
        }
        "proof" => {
            let tree = |at: u64| {
                if at < 1 << 21 {
                    vec![Step::again(2 * at + 1), Step::again(2 * at + 2)]
                } else {
                    vec![]
                }
            };
            match proof::write(
                &mut solver(game(tree)).table_cap(0),
                &start,
                std::io::sink(),
            ) {
                Err(proof::Error::TooLarge { .. }) => {
                    solver(line).size_limit(0).value(&start).err()
                }
                _ => None,
            }
        }
        "analysis" => Analysis::new(line, &start, limits).err(),
        "odds" => Odds::new(line, &start, limits).err(),
        "rolls" => Expectimax::new(line)
            .limits(limits.clone())
            .value(&start)
            .err(),
        "kept" => {
            // There are 40 layers of states, each of which is reached in two ways.
            let layers = |at: u64| {
                let next = |by| Step::again(((at >> 16) + 1) << 16 | (2 * at + by) & 0xffff);
                Vec::from_iter((0..2).filter(|_| at < 40 << 16).map(next))
            };
            let solver = Expectimax::new(game(layers)).limits(limits.clone());
            stopped(solver.node_limit(1_500_000).value(&start).err())
        }
        "table" => Tablebase::outcomes(line, limits).err(),
        "audit" => audit(&as_game, &start, limits).err(),
        "perft" => perft(&line, &start, u32::MAX, limits).err(),
        "count" => count_wins(&line, &start, limits).err(),
        "siblings" => {
            let wide = |at: u64| Vec::from_iter((at + 1..at + 200).map(Step::again));
            count_wins(&game(wide), &start, limits).err()
        }
        "sums" => {
            let choices = |at: u64| {
                Vec::from_iter(
                    [0, 1 << at]
                        .map(|gain| Step::again(at + 1).scoring(gain))
                        .into_iter()
                        .filter(|_| at < 40),
                )
            };
            count_wins(&game(choices), &start, limits).err()
        }
        "route" => puzzle(line).solve(&start).err(),
        "corridor" => puzzle(game(|at| vec![Step::again(at + 1)]))
            .count_routes(&start)
            .err(),
        "guide" => puzzle(line).audit(&start).err(),
        "nimber" => Grundy::new(line)
            .limits(limits.clone())
            .nimber(&[start])
            .err(),
        _ => audit_nimbers(&line, &start, limits).err(),
    }
}

fn kibibytes(field: &str) -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

/// The process of one case. It is given the number of a build, and the cap in MiB or 0.
fn is_child() -> bool {
    let Ok(words) = std::env::var("PERFECT_PLAY_CASE") else {
        return false;
    };
    let [case, build, cap] = Vec::from_iter(words.split(' '))[..] else {
        panic!("{words}")
    };
    let (cap, before): (usize, _) = (cap.parse().unwrap(), kibibytes("VmRSS"));
    let limits = if cap > 0 {
        Limits::new().table_bytes(cap << 20)
    } else {
        Limits::new()
    };
    let ending = run(case, BUILDS[build.parse::<usize>().unwrap()], &limits);
    assert!(matches!(ending, Some(Error::TooLarge { .. })), "{ending:?}");
    let peak = kibibytes("VmHWM") - before;
    println!("{words}: {} MiB", peak >> 10);
    assert!(cap == 0 || peak <= (cap << 10) / 4 * 5, "{peak} KiB");
    true
}

fn run_each(test: &str, address_space: &str, cap: usize, builds: &[usize]) {
    for (case, build) in CASES
        .into_iter()
        .flat_map(|case| builds.iter().map(move |build| (case, build)))
    {
        let output = Command::new("sh")
            .args(["-c", &format!("ulimit -v {address_space}; exec \"$0\" --exact {test} --include-ignored --nocapture")])
            .arg(std::env::current_exe().unwrap())
            // Otherwise the thread of a test reserves most of the space for itself.
            .env("MALLOC_ARENA_MAX", "1")
            .env("PERFECT_PLAY_CASE", format!("{case} {build} {cap}"))
            .output()
            .unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.success() && text.contains("MiB"),
            "{case} {build}: {output:?}"
        );
        println!(
            "{}",
            text.lines().find(|line| line.contains("MiB")).unwrap()
        );
    }
}

#[test]
#[ignore = "slow"]
fn every_call_keeps_within_a_quarter_of_its_cap() {
    if !is_child() {
        run_each(
            "every_call_keeps_within_a_quarter_of_its_cap",
            "unlimited",
            32,
            &[0, 1, 2, 3, 4],
        );
    }
}

#[test]
#[ignore = "slow"]
fn no_call_aborts_when_the_address_space_runs_out() {
    if !is_child() {
        run_each(
            "no_call_aborts_when_the_address_space_runs_out",
            "150000",
            0,
            &[0, 1],
        );
    }
}
