//! The guard against a wrong key, and against saved work of other rules.
//!
//! States cannot be compared, so a solver has to trust their keys. The guard goes over some of the
//! same ground again, and tells states apart by where their moves lead as well. What it meets is a
//! [`Sample`] of the game. Every state of that must agree with its moves, with its *twins*, which
//! are the other states with its key, and with what the solver knows of that key.
//!
//! A key may forget a count, such as the moves that are left, which shows only once it has run out.
//! So the guard also *dives*: it plays the longest line that the sample has, and some lines that
//! keep to one kind of move. If a finished state then has a twin that is not, it looks at the states
//! again at each depth.

mod sample;

use std::collections::HashMap;

use foldhash::quality::FixedState;
pub(crate) use sample::Sample;
use sample::{ENDLESS, Edge};
use smallvec::SmallVec;

use super::Error;
use super::graph::NONE;
use super::measure::Measure;
use super::tuning::{GUARD_ASTRAY, GUARD_DIVES, GUARD_FEW_PLAYS, GUARD_MANY_PLAYS};
use crate::game::{Bounds, Game, Moves, Ranked, Step};
use crate::limits::{Budget, owned_bytes};

/// A state that the guard has yet to look at.
#[derive(Clone)]
struct Visit<S> {
    state: S,
    class: u32,
    /// The edge of the sample that leads here, if any.
    edge: u32,
    depth: u32,
    /// How many moves ago the line left the states that the solver knows.
    astray: u32,
}

/// What a solver knows of a state, if it has met its key.
type Known<'a, S, K> = dyn Fn(&S, &K) -> Option<Bounds> + 'a;

/// When to look at states that the solver has not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strays {
    Always,
    /// The game may not be fit for play far from where its solver goes.
    AfterTwins,
}

/// It keeps its sample from one call to the next. After a stop or a panic, it can go on.
#[derive(Clone)]
pub(crate) struct Guard<G: Game> {
    pub(crate) sample: Sample,
    /// The number of each key.
    classes: HashMap<G::Key, u32, FixedState>,
    /// The states whose keys the solver knows, which come first, and the others.
    visits: [Vec<Visit<G::State>>; 2],
    strays: Strays,
    /// The moves played, and how many more dives may play.
    plays: usize,
    dive_plays: usize,
    /// The moves of the state that was last looked at, and where they lead.
    moves: Vec<Ranked<G::Move>>,
    children: Vec<Visit<G::State>>,
    /// A guess at the most memory that a state and its key own.
    owned: usize,
}

impl<G: Game> Guard<G> {
    pub(crate) fn new(measure: Measure, strays: Strays) -> Self {
        Self {
            sample: Sample::new(measure),
            classes: HashMap::default(),
            visits: [Vec::new(), Vec::new()],
            strays,
            plays: 0,
            dive_plays: GUARD_FEW_PLAYS,
            moves: Vec::new(),
            children: Vec::new(),
            owned: 0,
        }
    }

    /// Adds to the sample from `start`, until it has played `plays` moves in all, and then dives.
    /// Those moves are not counted as nodes.
    pub(crate) fn explore(
        &mut self,
        game: &G,
        start: &G::State,
        known: &Known<'_, G::State, G::Key>,
        plays: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        if (self.plays >= plays && self.dive_plays == 0) || self.spare_plays(budget) == 0 {
            return Ok(());
        }
        let key = game.key(start);
        let bounds = known(start, &key);
        let class = self.class(key, |_| bounds);
        self.sample.narrow(class, bounds.unwrap_or(Bounds::ANY));
        let root = Visit {
            state: start.clone(),
            class,
            edge: NONE,
            depth: 0,
            astray: 0,
        };
        self.walk(game, &root, known, plays, budget)?;
        self.dive(game, &root, known, budget)?;
        if self.sample.is_suspect {
            self.walk(game, &root, known, GUARD_MANY_PLAYS, budget)?;
        }
        Ok(())
    }

    fn walk(
        &mut self,
        game: &G,
        root: &Visit<G::State>,
        known: &Known<'_, G::State, G::Key>,
        plays: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        self.visits[0].extend((self.plays < plays).then(|| root.clone()));
        while let Some(stack) = self.visits.iter().position(|it| !it.is_empty())
            && let Some(visit) = self.visits[stack].last().cloned()
            && let most = plays.saturating_sub(self.plays)
            && let Some(node) = self.look(game, &visit, known, most, budget)?
        {
            self.visits[stack].pop();
            self.plays += 1 + self.children.len();
            let is_new = self.sample.walk_through(node, visit.depth);
            for child in self.children.drain(..).rev().filter(|_| is_new) {
                let visits = &mut self.visits[usize::from(child.astray > 0)];
                visits.extend((child.astray <= GUARD_ASTRAY).then_some(child));
            }
        }
        Ok(())
    }

    fn dive(
        &mut self,
        game: &G,
        root: &Visit<G::State>,
        known: &Known<'_, G::State, G::Key>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        if self.dive_plays == 0 {
            return Ok(());
        }
        let heights = self.sample.heights()?;
        for dive in 0..GUARD_DIVES {
            let (mut next, end) = (Some(root.clone()), self.dive_plays / 2);
            while let Some(visit) = next.take().filter(|it| it.astray <= GUARD_ASTRAY)
                && let Some(_) = self.look(game, &visit, known, self.dive_plays - end, budget)?
            {
                let count = self.children.len();
                self.dive_plays -= 1 + count;
                let class = |place: usize| self.children[place].class as usize;
                let height = |&place: &usize| heights.get(class(place)).unwrap_or(&ENDLESS);
                let place = match dive {
                    0 => (0..count).max_by_key(height),
                    1 => count.checked_sub(1),
                    _ => count.min(dive - 1).checked_sub(1),
                };
                next = place.map(|place| self.children.swap_remove(place));
            }
        }
        let overhead = heights.len() + GUARD_FEW_PLAYS / 16;
        self.dive_plays = self.dive_plays.saturating_sub(overhead);
        Ok(())
    }

    /// Plays the moves of a state, if it has fewer than `most` and is one to look at. Returns its node.
    fn look(
        &mut self,
        game: &G,
        visit: &Visit<G::State>,
        known: &Known<'_, G::State, G::Key>,
        most: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Option<u32>, Error> {
        let may_look =
            visit.astray == 0 || self.strays == Strays::Always || self.sample.has_twins();
        let most = most.min(self.spare_plays(budget)).checked_sub(1);
        let Some(most) = most.filter(|_| may_look) else {
            return Ok(None);
        };
        self.moves.clear();
        self.children.clear();
        if Moves::append(&mut self.moves, most, |out| game.moves(&visit.state, out)).is_err() {
            self.plays += most + 1;
            return Ok(None);
        }
        let mut edges = SmallVec::<[Edge; 16]>::new();
        for place in 0..self.moves.len() {
            budget.tick()?;
            let Step { next, link } = game.play(&visit.state, &self.moves[place].mv);
            let class = self.class(game.key(&next), |key| known(&next, key));
            let is_astray = !self.sample.is_known(class);
            edges.push(Edge {
                link,
                class,
                node: NONE,
            });
            self.children.push(Visit {
                state: next,
                class,
                edge: NONE,
                depth: visit.depth + 1,
                astray: u32::from(is_astray) * (visit.astray + 1),
            });
        }
        let final_score = edges.is_empty().then(|| game.final_score(&visit.state));
        let node = (self.sample).add(visit.edge, visit.class, final_score, &edges);
        for (child, edge) in (self.children.iter_mut()).zip(self.sample.unlinked(node, &edges)) {
            child.edge = edge.unwrap_or(NONE);
        }
        Ok(Some(node))
    }

    /// How many more moves there is the memory to play.
    fn spare_plays(&self, budget: &Budget<'_>) -> usize {
        let each = 2 * size_of::<(Visit<G::State>, G::Key, Edge)>() + self.owned;
        let held = self.visits[0].len() + self.visits[1].len() + self.sample.edges.len();
        ((budget.room.bytes() / 16).max(1 << 20) / each).saturating_sub(held)
    }

    /// The number of a key.
    fn class(&mut self, key: G::Key, known: impl FnOnce(&G::Key) -> Option<Bounds>) -> u32 {
        if let Some(&class) = self.classes.get(&key) {
            return class;
        }
        let class = self.sample.add_class(known(&key));
        self.owned = self.owned.max(owned_bytes::<(G::State, G::Key)>(&key));
        self.classes.insert(key, class);
        class
    }
}
