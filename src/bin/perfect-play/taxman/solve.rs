//! `taxman solve`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use perfect_play::taxman::{
    self, Error, HANDOUT_MAX_CARDS, Position, Solution, Solver, certificate,
};

use super::report::Report;
use super::search::{Search, check_size};
use crate::args::SolveArgs;
use crate::failure::Failure;
use crate::input;
use crate::picture::Picture;
use crate::replacement::{Replacement, beside, is_same_target};
use crate::text::{listed, say};

pub fn solve(args: &SolveArgs, out: &mut impl Write) -> Result<(), Failure> {
    let picks: Vec<u32> = input::list(args.after.as_deref().unwrap_or_default())
        .map_err(|cause| format!("--after: {cause}"))?;
    refuse_conflicts(args)?;
    let start = Position::after(args.n, &picks).map_err(|cause| format!("--after: {cause}"))?;
    let picture = args.svg.as_deref().map(Picture::begin).transpose()?;

    let search = Search::of_board(args.n, &args.threads, args.time)?;
    let found = match &args.certificate {
        Some(path) => certify(&search.solver, args.n, path)?,
        None if args.all => Found::of(search.solver.all_optimal(&start))?,
        None => Found {
            best: search.solver.solve_from(&start)?.into(),
            ties: Vec::new(),
            is_whole: true,
        },
    };
    search.bar.finish_and_clear();
    let drawn = picture.map(|picture| picture.save(&taxman::handout(found.best.game())?));

    let out = &mut beside(&[args.certificate.as_deref(), args.svg.as_deref()], out);
    if args.json {
        for game in [&found.best].into_iter().chain(&found.ties) {
            game.print(true, out)?;
        }
    } else if args.all && found.is_whole {
        found.print_sets(&picks, out)?;
    } else {
        found.best.print_finish(&picks, out)?;
    }
    if !args.json && !picks.is_empty() {
        found.best.print_prospects(&search, out)?;
    }
    drawn.transpose()?;
    match found.is_whole {
        true => search.ending(found.best.is_proved()),
        false if args.all => {
            Err(search.stopped("the list was whole", "this is the best game found"))
        }
        false => Err(search.stopped("the proof was whole", "no certificate was saved")),
    }
}

fn refuse_conflicts(args: &SolveArgs) -> Result<(), Failure> {
    let limit = match (&args.certificate, &args.svg) {
        (Some(_), _) if args.after.is_some() => {
            let cause = "--certificate cannot be used with --after: it is about a whole board";
            return Err(Failure::BadInput(cause.into()));
        }
        (Some(proof), Some(picture)) if is_same_target(proof, picture) => {
            let cause = "--certificate and --svg name the same file";
            return Err(Failure::BadInput(cause.into()));
        }
        (Some(_), _) => certificate::MAX_CARDS,
        (None, Some(_)) => HANDOUT_MAX_CARDS,
        (None, None) => Solver::MAX_CARDS,
    };
    check_size(args.n, limit)
}

struct Found {
    best: Report,
    ties: Vec<Report>,
    /// Whether the certificate or the list of ties is, if one was asked for.
    is_whole: bool,
}

impl Found {
    fn of(solved: Result<Vec<Solution>, Error>) -> Result<Self, Error> {
        let (mut games, is_whole): (Vec<Report>, bool) = match solved {
            Err(Error::Stopped(outcome)) => (vec![(*outcome).into()], false),
            solved => (solved?.into_iter().map(Report::from).collect(), true),
        };
        Ok(Self {
            best: games.remove(0),
            ties: games,
            is_whole,
        })
    }

    fn print_sets(&self, after: &[u32], out: &mut impl Write) -> io::Result<()> {
        let first = self.best.game();
        let only_in = |game: &Position, other: &Position| {
            let [these, those] =
                [game, other].map(|game| game.picks().iter().collect::<BTreeSet<_>>());
            listed(&these.difference(&those).collect::<Vec<_>>())
        };
        let ties = self.ties.iter().map(Report::game);
        for (number, game) in (1..).zip([first].into_iter().chain(ties.clone())) {
            let picks = match game.picks() {
                [] => "no picks".into(),
                picks => listed(picks),
            };
            say(out, format!("set {number}, in playing order: {picks}"))?;
        }
        for (number, game) in (2..).zip(ties) {
            let (has, lacks) = (only_in(game, first), only_in(first, game));
            let difference = format!("set {number} has {has} where set 1 has {lacks}");
            say(out, difference)?;
        }
        let sets = match self.ties.len() {
            0 => "1 set of picks scores".into(),
            others => format!("{} sets of picks score", others + 1),
        };
        let start = match after {
            [] => String::new(),
            _ => format!("with the start {}: ", listed(after)),
        };
        let totals = format!("{} to the taxman's {}", first.score(), first.tax());
        say(out, format!("{start}{sets} {totals}, and none scores more"))
    }
}

fn certify(solver: &Solver, n: u32, path: &Path) -> Result<Found, Failure> {
    let failed = |error| Failure::file(path, error);
    let mut replacement = Replacement::begin(path).map_err(failed)?;
    // A large tree waits there for its game to be known.
    let scratch = replacement.scratch().map_err(failed)?;
    let solver = match &scratch {
        Some(folder) => solver.clone().checkpoints(folder.path()),
        None => solver.clone(),
    };
    let solved = solver.certify(n, replacement.writer());
    let found = Found::of(solved.map(|solution| vec![solution]))
        .map_err(|error| Failure::writing(path, error))?;
    if found.is_whole {
        replacement.commit().map_err(failed)?;
    }
    Ok(found)
}
