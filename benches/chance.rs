//! Games of chance, beside plain iteration, which guarantees nothing.
//!
//! With `-- once` and the names of some cases, it runs each of those one time and checks its value.
//! `-- once picture` draws `docs/pig-holds.svg`. `-- once families` times each slowly mixing game at several
//! sizes. `storm.py` times Storm on `against_twenty`, `walk` and `shared_coin`.

#[path = "../tests/yardsticks/dice.rs"]
mod dice;
#[path = "../tests/yardsticks/slow_mixing.rs"]
mod slow_mixing;
#[path = "../tests/yardsticks/yahtzee.rs"]
mod yahtzee;

mod shared;

use std::collections::HashMap;

use criterion::{Criterion, criterion_group};
use perfect_play::{ChanceGame, Expectimax, Limits, Odds, proof};

use dice::{AgainstTwenty, Pig, Slippery, Tiles, Ur};
use shared::measure;
use slow_mixing::{Solitaire, ice, shared_coin, sheep, shuffle, stakes, walk};
use yahtzee::Yahtzee;

/// Plain iteration ends when a sweep changes less than this.
const SETTLED: f64 = 1e-13;

/// Tom Verhoeff gives 254.5896.
const YAHTZEE: f64 = 254.589609482;

fn solve<G: ChanceGame>(game: G, start: G::State) -> f64 {
    let odds = Odds::new(game, &start, &Limits::new().table_bytes(8 << 30)).unwrap();
    odds.value(&start).unwrap().lower()
}

fn search<G: ChanceGame>(game: G, start: G::State) -> f64 {
    Expectimax::new(game).value(&start).unwrap().lower()
}

fn narrow(game: Solitaire, width: f64) -> Odds<Solitaire> {
    let start = game.start;
    Odds::with_width(game, &start, width, &Limits::new()).unwrap()
}

/// In each family, a game has about ten times the states and results of the one before.
fn families() {
    type Family = (&'static str, fn(i32) -> Solitaire, [i32; 3]);
    let families: [Family; 8] = [
        ("line", |side| walk(1, side), [500, 5_000, 50_000]),
        ("walk", |side| walk(2, side), [32, 100, 316]),
        ("cube", |side| walk(3, side), [12, 24, 50]),
        ("shuffle", |cards| shuffle(cards as usize), [5, 6, 7]),
        ("shared_coin", |k| shared_coin(4, k), [1, 4, 44]),
        ("sheep", sheep, [71, 225, 712]),
        ("stakes", stakes, [126, 400, 1266]),
        ("ice", |side| ice(side, 1), [32, 100, 316]),
    ];
    for (name, game, sizes) in families {
        for size in sizes {
            let odds = shared::timed(&format!("{name}/{size}"), || narrow(game(size), 1e-9));
            println!("    {} states", odds.iter().len());
        }
    }
}

/// Solves Yahtzee, and then times a move from its saved work, for states all through some games.
#[cfg(feature = "serde")]
fn yahtzee_from_saved_work() {
    use yahtzee::{Sheet, Turn};

    let (mut solver, mut file) = (Expectimax::new(Yahtzee::new(13)), Vec::new());
    let start = solver.game().start();
    let value = shared::timed("yahtzee", || solver.value(&start).unwrap());
    assert!((value.lower() - YAHTZEE).abs() < 1e-9, "{value}");
    solver.save(&mut file, "Yahtzee").unwrap();
    println!(
        "{value:.12}, {:?}, {} bytes saved",
        solver.statistics(),
        file.len()
    );

    solver = Expectimax::new(Yahtzee::new(13));
    shared::timed("load", || solver.load(&file[..], "Yahtzee").unwrap());
    let mut slowest = std::time::Duration::ZERO;
    for number in 0..20_000_u32 {
        let open = (number.wrapping_mul(0x9e37_79b9) >> 19) as u16;
        // Each upper box that is filled has the same count of its face.
        let filled = (0..6).filter(|row| open >> row & 1 == 0);
        let upper = filled
            .map(|row| (row + 1) * (number % 5) as u8)
            .sum::<u8>()
            .min(63);
        let has_fifty = open >> 12 == 0 && number % 7 == 0;
        let sheet = Sheet {
            open,
            upper,
            has_fifty,
        };
        let (step, dice) = (
            (number % 6) as u8,
            if number % 6 == 0 {
                461
            } else {
                (number % 251) as u16
            },
        );
        let started = std::time::Instant::now();
        solver.best_move(&Turn { sheet, step, dice }).unwrap();
        slowest = slowest.max(started.elapsed());
    }
    println!("the slowest of 20,000 moves: {slowest:.2?}");
}

/// Pig over an array, with each pair of scores settled before those with a lower sum.
fn pig_by_layers() -> f64 {
    let mut values = vec![[[1.0_f64; 106]; 100]; 100];
    for sum in (0..199_usize).rev() {
        let mut change = 1.0;
        while change > SETTLED {
            change = 0.0;
            for mover in sum.saturating_sub(99)..=sum.min(99) {
                let other = sum - mover;
                for risked in (0..100 - mover).rev() {
                    let (hold, bust) =
                        (-values[other][mover + risked][0], -values[other][mover][0]);
                    let turn = &mut values[mover][other];
                    let best =
                        hold.max((bust + turn[risked + 2..risked + 7].iter().sum::<f64>()) / 6.0);
                    change = f64::max(change, (best - turn[risked]).abs());
                    turn[risked] = best;
                }
            }
        }
    }
    values[0][0][0]
}

/// Lists the states, and sweeps over them all in place, from the last.
fn ur_by_iteration(game: Ur) -> f64 {
    let (mut states, mut numbers) = (
        vec![game.start()],
        HashMap::from([(game.key(&game.start()), 0)]),
    );
    // Each result is a chance, less than 0 if the turn passes, and a target.
    let (mut results, mut ends) = (Vec::<(f32, u32)>::new(), vec![0]);
    while let Some(&(sides, roll)) = states.get(ends.len() - 1) {
        for from in Ur::movable(sides, roll).chain((roll == 0 && sides[1] != 0).then_some(15)) {
            Ur::results((sides, roll), from, |weight, step| {
                let to = *numbers.entry(game.key(step.state())).or_insert_with(|| {
                    states.push(*step.state());
                    states.len() as u32 - 1
                });
                let chance = if roll == 0 { weight as f32 / 16.0 } else { 1.0 };
                results.push((if step.is_again() { chance } else { -chance }, to));
            });
        }
        ends.push(results.len());
    }
    let (mut values, mut change) = (vec![0.0; states.len()], 1.0);
    while change > SETTLED {
        change = 0.0;
        for (at, &(_, roll)) in states.iter().enumerate().rev() {
            let terms = results[ends[at]..ends[at + 1]]
                .iter()
                .map(|&(by, to)| f64::from(by) * values[to as usize]);
            let value = if roll == 0 && terms.len() > 0 {
                terms.sum()
            } else {
                terms.fold(-1.0, f64::max)
            };
            change = f64::max(change, (value - values[at]).abs());
            values[at] = value;
        }
    }
    values[0]
}

/// For each pair of scores, the fewest points at risk at which to hold.
fn draw_pig() {
    const SHADES: [&str; 6] = [
        "#fbe3b8", "#c7e0b4", "#7fc4c0", "#4a90c2", "#1d4e89", "#ddd",
    ];
    const NAMES: [&str; 6] = [
        "under 18",
        "18 to 21",
        "22 to 25",
        "26 to 33",
        "34 or more",
        "never",
    ];
    let odds = Odds::new(Pig(100), &[0; 3], &Limits::new()).unwrap();
    let shade = |own: u16, other: u16| {
        let holds = |&risked: &u16| odds.best_move(&[own, other, risked]) == Some("hold");
        (2..100 - own)
            .find(holds)
            .map_or(5, |at| [18, 22, 26, 34].partition_point(|&it| it <= at))
    };
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 460" font-family="sans-serif" font-size="13">"#
    );
    println!(r#"<title>When to hold in Pig</title><rect width="600" height="460" fill="white"/>"#);
    let text = |x, y, anchor, words: &str| {
        println!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
    };
    for (number, (colour, name)) in SHADES.into_iter().zip(NAMES).enumerate() {
        print!(
            r#"<path fill="{colour}" shape-rendering="crispEdges" d="M475 {}h16v16h-16z"#,
            45 + 24 * number
        );
        for other in 0..100 {
            // No score is 1, so that row and column repeat those of 0.
            let row =
                Vec::from_iter((0..100).map(|own| [own, other].map(|it| it - u16::from(it == 1))));
            let row = Vec::from_iter(row.into_iter().map(|[own, other]| shade(own, other)));
            let mut left = 60;
            for run in row.chunk_by(PartialEq::eq) {
                let width = 4 * run.len();
                if run[0] == number {
                    print!("M{left} {}h{width}v4h-{width}z", 406 - 4 * other);
                }
                left += width;
            }
        }
        println!(r#""/>"#);
        text(498, 58 + 24 * number, "start", name);
    }
    for score in (0..=100).step_by(20) {
        text(60 + 4 * score, 428, "middle", &score.to_string());
        text(52, 414 - 4 * score, "end", &score.to_string());
    }
    text(475, 30, "start", "First hold at");
    text(260, 450, "middle", "Your score");
    println!(
        r#"<text transform="translate(20 210) rotate(-90)" text-anchor="middle">The other's score</text>"#
    );
    println!("</svg>");
}

fn once(case: &str) {
    let wins = |chance: f64| 2.0 * chance - 1.0;
    let (work, value, error): (fn() -> f64, _, _) = match case {
        "picture" => return draw_pig(),
        "families" => return families(),
        #[cfg(feature = "serde")]
        "yahtzee" => return yahtzee_from_saved_work(),
        "yahtzee_by_hand" => (|| Yahtzee::new(13).by_hand(), YAHTZEE, 1e-9),
        "tiles_3_3_search" => (|| search(Tiles(3, 3), 0), 5468.49, 5e-3),
        "ur_3" => (|| solve(Ur(3), Ur(3).start()), wins(0.5162011022), 1e-9),
        "ur_3_plain" => (|| ur_by_iteration(Ur(3)), wins(0.5162011022), 1e-9),
        "ur_4" => (|| solve(Ur(4), Ur(4).start()), wins(0.5161592336), 1e-9),
        "ur_4_plain" => (|| ur_by_iteration(Ur(4)), wins(0.5161592336), 1e-9),
        "tiles_2_4" => (|| solve(Tiles(2, 4), 0), 2641.87303569, 5e-9),
        "tiles_3_3" => (|| solve(Tiles(3, 3), 0), 5468.49, 5e-3),
        _ => panic!(
            "picture, families, yahtzee (with the feature serde), yahtzee_by_hand, ur_3, ur_4, either with _plain, tiles_2_4, tiles_3_3 or tiles_3_3_search"
        ),
    };
    let found = shared::timed(case, work);
    assert!((found - value).abs() <= error, "{found}");
}

fn small(criterion: &mut Criterion) {
    assert!((pig_by_layers() - solve(Pig(100), [0; 3])).abs() < 1e-9);
    measure(criterion, "pig", "odds", || solve(Pig(100), [0; 3]));
    measure(criterion, "pig", "by_layers", pig_by_layers);
    measure(criterion, "against_twenty", "odds", || {
        solve(AgainstTwenty(100), ([0; 3], false))
    });
    for steps in [20, 100] {
        measure(criterion, "slippery", &steps.to_string(), || {
            Odds::new(Slippery(steps), &0, &Limits::new())
        });
    }
    let (odds, mut file) = (
        Odds::new(Pig(50), &[0; 3], &Limits::new()).unwrap(),
        Vec::new(),
    );
    proof::write_odds(&odds, &[0; 3], &mut file).unwrap();
    measure(criterion, "pig_50_proof", "write", || {
        proof::write_odds(&odds, &[0; 3], std::io::sink()).unwrap()
    });
    measure(criterion, "pig_50_proof", "check", || {
        proof::check_odds(&Pig(50), &[0; 3], &file[..]).unwrap()
    });
}

/// Storm's own width is 10⁻⁶.
fn slow_mixing(criterion: &mut Criterion) {
    for (name, width) in [("odds", 1e-9), ("to_1e-6", 1e-6)] {
        measure(criterion, "walk", name, || narrow(walk(2, 100), width));
        measure(criterion, "shared_coin", name, || {
            narrow(shared_coin(4, 4), width)
        });
    }
    measure(criterion, "shuffle", "odds", || narrow(shuffle(7), 1e-9));
    measure(criterion, "sheep", "odds", || narrow(sheep(225), 1e-9));
    measure(criterion, "stakes", "odds", || narrow(stakes(400), 1e-9));
}

/// Each is timed without the solving that it follows.
fn questions(criterion: &mut Criterion) {
    let (limits, start) = (Limits::new(), [0; 3]);
    let pig = Odds::new(Pig(100), &start, &limits).unwrap();
    measure(criterion, "pig", "endings", || {
        pig.endings(&start, &limits).unwrap()
    });
    measure(criterion, "pig", "length", || {
        pig.length(&start, &limits).unwrap()
    });
    #[cfg(feature = "serde")]
    {
        let mut file = Vec::new();
        pig.save(&mut file, "Pig").unwrap();
        measure(criterion, "pig", "load", || {
            Odds::load(Pig(100), &file[..], "Pig", &limits).unwrap()
        });
    }
    #[cfg(feature = "fractions")]
    for (name, game) in [
        ("shared_coin", shared_coin(4, 4)),
        ("stakes_100", stakes(100)),
    ] {
        let (start, odds) = (game.start, narrow(game, 1e-9));
        measure(criterion, name, "fraction", || {
            odds.fraction(&start, &limits).unwrap()
        });
    }
}

fn that_end(criterion: &mut Criterion) {
    let game = || Yahtzee::new(6);
    measure(criterion, "yahtzee_6", "expectimax", || {
        search(game(), game().start())
    });
    measure(criterion, "yahtzee_6", "by_hand", || game().by_hand());
}

criterion_group! {
    name = benches;
    config = shared::criterion();
    targets = small, slow_mixing, questions, that_end
}

fn main() {
    match shared::cases_to_run_once() {
        Some(cases) => cases.iter().for_each(|case| once(case)),
        None => benches(),
    }
}
