//! In a game of up to 20,000 whole states, a wrong key gives an error or the right answer. A right
//! key is never refused.

use std::collections::BTreeMap;

use perfect_play::{Analysis, Error, Limits, Puzzle, Solver, audit, count_wins};

use crate::forgetful::{Kind, Map, SLIPS, skewed};
use crate::games::Graph;
use crate::support::Dice;

const KINDS: [Kind; 3] = [Kind::Ends, Kind::Loops, Kind::Puzzle];

type Answer = Result<String, Error>;

fn shown(answer: Result<impl std::fmt::Debug, Error>) -> Answer {
    answer.map(|answer| format!("{answer:?}"))
}

/// Some states to ask about, the start first.
fn spots(game: &Graph) -> impl Iterator<Item = usize> + use<> {
    (0..game.0.len()).step_by(game.0.len() / 4 + 1)
}

/// What each solver says of a game. Where there is a choice, it is told in a way that does not
/// depend on which is made.
fn answers(game: &Graph, kind: Kind) -> Vec<(&'static str, Answer)> {
    let (solver, limits) = (|| Solver::new(game.clone()), Limits::new());
    let scores = game
        .0
        .iter()
        .flat_map(|node| &node.steps)
        .any(|step| step.gain() != 0);
    let mut answers = Vec::new();
    if kind == Kind::Ends {
        let mut kept = solver().learn_order();
        let worth = |mv: usize| Solver::new(game.unmerged()).move_values(&0).unwrap()[mv].1;
        let suggested = solver()
            .suggest(&0)
            .map(|it| it.map(|it| (it.bounds(), worth(*it.mv()))));
        answers.extend([
            ("value", shown(solver().value(&0))),
            (
                "winning_move",
                shown(
                    solver()
                        .winning_move(&0)
                        .map(|mv| mv.map(|mv| worth(mv) > 0)),
                ),
            ),
            (
                "best_move",
                shown(solver().best_move(&0).map(|mv| mv.map(worth))),
            ),
            (
                "move_values",
                shown(solver().table_cap(game.0.len() / 2 + 9).move_values(&0)),
            ),
            ("suggest", shown(suggested)),
        ]);
        answers.extend(spots(game).map(|state| ("at_least", shown(kept.at_least(&state, 1)))));
    }
    if !scores {
        let analysis = Analysis::new(game.clone(), &0, &limits);
        let every_move = |it: Analysis<Graph>| {
            Vec::from_iter((0..game.0.len()).map(|state| it.move_verdicts(&state)))
        };
        let mut kept = solver();
        answers.extend([
            ("wins_within", shown(solver().wins_within(&0, 7))),
            ("fastest_move", shown(solver().fastest_move(&0))),
            ("Analysis", shown(analysis.map(every_move))),
            ("count_wins", shown(count_wins(game, &0, &limits))),
        ]);
        answers.extend(spots(game).map(|state| ("verdict", shown(kept.verdict(&state)))));
    }
    if kind == Kind::Puzzle {
        for mut puzzle in [
            Puzzle::shortest(game.clone()),
            Puzzle::cheapest(game.clone()),
        ] {
            let count = puzzle.count_routes(&0);
            answers.push((
                "solve",
                shown(puzzle.solve(&0).map(|route| route.map(|it| it.cost()))),
            ));
            if count != Err(Error::EndlessCount) {
                let routes = puzzle
                    .best_routes(&0)
                    .map(|it| Vec::from_iter(it.iter().take(20)));
                answers.push(("best_routes", shown(routes)));
            } else {
                // The routes that repeat no state can take very long to list in a large game.
                let routes = (game.0.len() < 30)
                    .then(|| puzzle.best_routes(&0))
                    .transpose();
                let routes = routes.map(|it| it.map(|it| Vec::from_iter(it.iter().take(20))));
                answers.push(("best_routes", shown(routes)));
            }
            answers.push(("count_routes", shown(count)));
        }
        answers.push((
            "any",
            shown(Puzzle::any(game.clone()).solve(&0).map(|it| it.is_some())),
        ));
    }
    answers
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    asked: usize,
    refused: usize,
    wrong: usize,
}

/// Asks every solver about so many games with forgetful keys, whose maps have so many places.
fn forgetful_games(
    count: usize,
    places: impl Fn(&mut Dice) -> usize,
    states: std::ops::RangeInclusive<usize>,
) -> BTreeMap<&'static str, Tally> {
    let (mut dice, mut tallies, mut done) = (Dice(1), BTreeMap::<_, Tally>::new(), 0);
    while done < count {
        let (slip, kind, places) = (
            SLIPS[done % SLIPS.len()],
            KINDS[done % 3],
            places(&mut dice),
        );
        let game = Map::new(&mut dice, kind, places).with(slip, &mut dice);
        if !states.contains(&game.0.len()) {
            continue;
        }
        let mut is_refused = false;
        for ((query, found), (_, right)) in answers(&game, kind)
            .into_iter()
            .zip(answers(&game.unmerged(), kind))
        {
            let tally = tallies.entry(query).or_default();
            tally.asked += 1;
            match found {
                _ if found == right => {}
                // Each of these errors names the key, and `audit` must then find the fault.
                Err(
                    Error::KeyHidesValue
                    | Error::KeyHidesLength
                    | Error::Inconsistent
                    | Error::Cycle,
                ) => {
                    tally.refused += 1;
                    is_refused |= found != Err(Error::Cycle);
                }
                _ => {
                    println!("game {done}, {kind:?} with {slip:?}: {query} is {found:.60?}");
                    tally.wrong += 1;
                }
            }
        }
        if is_refused && game.0.len() <= 20_000 {
            assert_ne!(audit(&game, &0, &Limits::new()), Ok(None), "game {done}");
        }
        done += 1;
    }
    tallies
}

fn none_is_wrong(games: usize) {
    let tallies = forgetful_games(games, |dice| skewed(dice, 3, 15_000), 5..=20_000);
    println!("{tallies:#?}");
    assert!(
        tallies
            .values()
            .all(|it| it.wrong == 0 && it.refused > it.asked / 50)
    );
}

#[test]
fn no_forgetful_key_gives_a_wrong_answer() {
    none_is_wrong(600);
}

#[test]
#[ignore = "takes minutes"]
fn long_run_of_a_hundred_thousand_forgetful_keys() {
    none_is_wrong(100_000);
}

/// Prints the share that the sample misses, which `docs/keys.md` quotes.
#[test]
#[ignore = "takes minutes"]
fn long_run_of_games_that_are_too_large_to_check_whole() {
    let tallies = forgetful_games(150, |dice| 15_000 + dice.below(30_000), 20_001..=100_000);
    println!("{tallies:#?}");
    let sum = |part: fn(&Tally) -> usize| tallies.values().map(part).sum::<usize>();
    assert!(sum(|it| it.wrong) < sum(|it| it.refused));
}

#[test]
fn no_key_that_merges_mirror_images_is_refused_even_if_it_merges_only_some() {
    none_is_refused(120);
}

#[test]
#[ignore = "slow"]
fn nor_is_it_in_many_more_games() {
    none_is_refused(600);
}

fn none_is_refused(games: usize) {
    let mut dice = Dice(2);
    for number in 0..games {
        let (kind, places) = (KINDS[number % 3], skewed(&mut dice, 3, 9_000));
        let game = Map::new(&mut dice, kind, places).mirrored(1 + number % 4);
        assert_eq!(
            answers(&game, kind),
            answers(&game.unmerged(), kind),
            "game {number}"
        );
        assert_eq!(
            audit(&game, &0, &Limits::new()),
            audit(&game.unmerged(), &0, &Limits::new())
        );
    }
}

#[test]
#[ignore = "slow"]
fn nor_is_it_in_a_large_game() {
    let mut dice = Dice(3);
    for kind in KINDS {
        let games = std::iter::repeat_with(|| Map::new(&mut dice, kind, 30_000).mirrored(1));
        let game = games
            .into_iter()
            .find(|game| game.0.len() > 40_000)
            .unwrap();
        assert!(
            answers(&game, kind) == answers(&game.unmerged(), kind),
            "{kind:?}"
        );
    }
}
