//! The generic side of a [`Board`]: a game, its states and its searches.

use super::board::{Board, Purpose, Record, Sizes, Test};
use super::line::Line;
use super::null_window::NullWindow;
use super::places::Topic;
use super::suggest::{Guessing, Pvs, Rating};
use super::transposition::{Cap, Entry};
use super::worker::Subject;
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::numbered::{HasRules, Numbered, Register, Rules, State, Store, Stores};
use crate::engine::retrograde::{Listing, Solved};
use crate::engine::tuning::GUARD_STATES;
use crate::game::{Bounds, Game};
use crate::limits::Budget;

#[derive(Clone)]
pub(super) struct Searches<G: Game> {
    pub(super) game: G,
    pub(super) stores: Stores<G::State, G::Move>,
    pub(super) topics: [Search<G>; 3],
    pvs: Pvs<G>,
}

/// The search of one [`Topic`].
#[derive(Clone)]
pub(super) struct Search<G: Game> {
    pub(super) ahead: NullWindow<G>,
    /// For verdicts: the game that is being listed whole, and the last that was.
    listing: Option<Box<Listing<G>>>,
    pub(super) solved: Option<Solved<G::State>>,
}

impl<G: Game> Searches<G> {
    pub(super) fn new(game: G) -> Self {
        Self {
            game,
            stores: Stores::new(),
            topics: [
                Search::new(Measure::Points),
                Search::new(Measure::VERDICT),
                Search::new(Measure::VERDICT),
            ],
            pvs: Pvs::new(),
        }
    }

    pub(super) fn of(&self, topic: Topic) -> &Search<G> {
        &self.topics[topic as usize]
    }

    /// The searches for values and for verdicts.
    pub(super) fn main_searches(&mut self) -> [&mut NullWindow<G>; 2] {
        let [values, verdicts, _] = &mut self.topics;
        [&mut values.ahead, &mut verdicts.ahead]
    }

    pub(super) fn board(&mut self) -> Typed<'_, G> {
        Typed {
            rules: Numbered::new(&self.game, &mut self.stores),
            topics: &mut self.topics,
            pvs: &mut self.pvs,
            list: None,
            guess: None,
        }
    }
}

impl<G: Game> Search<G> {
    fn new(measure: Measure) -> Self {
        Self {
            ahead: NullWindow::new(measure),
            listing: None,
            solved: None,
        }
    }

    pub(super) fn remembered(&self, game: &G, key: &G::Key) -> Bounds {
        match self.solved.as_ref().and_then(|it| it.verdict(game, key)) {
            Some(verdict) => Bounds::exact(verdict.distance()),
            None => self.ahead.remembered(key),
        }
    }

    fn list(&mut self, game: &G, start: &G::State, budget: &mut Budget<'_>) -> Result<(), Error> {
        let stake = self.ahead.measure().stake();
        let listing = match &mut self.listing {
            Some(listing) => listing,
            none => none.insert(Box::new(Listing::new(game, [start], stake, budget)?)),
        };
        let listed = listing.run(game, budget)?;
        self.listing = None;
        // No verdict is remembered until the witness has seen its state.
        let witness = &self.ahead.witness;
        witness.hear_of(&listed.states.twins);
        for state in listed.states.all().iter().take(GUARD_STATES) {
            witness.see(state, hash(&game.key(state)));
        }
        self.solved = Some(listed);
        Ok(())
    }
}

type List<G> = fn(&mut Search<G>, &G, &<G as Game>::State, &mut Budget<'_>) -> Result<(), Error>;
type Guess<G> = fn(&mut Typed<'_, G>, Guessing, &mut Budget<'_>) -> Result<Rating, Error>;

/// The board of one call.
pub(crate) struct Typed<'a, G: Game> {
    pub(crate) rules: Numbered<'a, G>,
    topics: &'a mut [Search<G>; 3],
    pvs: &'a mut Pvs<G>,
    /// These are pointers, so that a program whose calls need neither compiles neither.
    list: Option<List<G>>,
    guess: Option<Guess<G>>,
}

impl<G: Game> Typed<'_, G> {
    /// For a call that may need a verdict.
    pub(crate) fn enable_listing(&mut self) {
        self.list = Some(Search::list);
    }

    pub(super) fn enable_guessing(&mut self) {
        self.guess = Some(|board, guessing, budget| {
            let Numbered { game, stores, .. } = &board.rules;
            let values = &board.topics[Topic::Values as usize].ahead;
            (board.pvs).rate_root_move(game, values, stores.state(State::NEXT), guessing, budget)
        });
    }

    fn ahead(&mut self, topic: Topic) -> &mut NullWindow<G> {
        &mut self.topics[topic as usize].ahead
    }
}

impl<G: Game> HasRules for Typed<'_, G> {
    fn rules(&self) -> &dyn Rules {
        &self.rules
    }

    fn rules_mut(&mut self) -> &mut dyn Rules {
        &mut self.rules
    }
}

impl<G: Game> Board for Typed<'_, G> {
    fn test(
        &mut self,
        topic: Topic,
        test: Test,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Bounds>, Error> {
        let (game, state) = (self.rules.game, self.rules.stores.state(test.state));
        let subject = Subject {
            state,
            key: &game.key(state),
            threshold: test.threshold,
        };
        (self.topics[topic as usize].ahead).test(game, &subject, test.nodes, budget)
    }

    fn remembered(&self, topic: Topic, state: State, purpose: Purpose) -> Bounds {
        let (search, state) = (&self.topics[topic as usize], self.rules.stores.state(state));
        let key = self.rules.game.key(state);
        if purpose == Purpose::Answer {
            search.ahead.witness.see(state, hash(&key));
        }
        search.remembered(self.rules.game, &key)
    }

    fn remember(&mut self, topic: Topic, state: State, bounds: Bounds) {
        let key = self.rules.game.key(self.rules.stores.state(state));
        self.ahead(topic).table.add(Entry::dear(key, bounds));
    }

    fn list_game(
        &mut self,
        topic: Topic,
        start: State,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let list = self.list.expect("the call is one that may need a verdict");
        let Numbered { game, stores, .. } = &self.rules;
        list(
            &mut self.topics[topic as usize],
            game,
            stores.state(start),
            budget,
        )
    }

    fn drop_listing(&mut self, topic: Topic) {
        self.topics[topic as usize].listing = None;
    }

    fn drop_solved(&mut self, topic: Topic) {
        self.topics[topic as usize].solved = None;
    }

    fn guess(&mut self, guessing: Guessing, budget: &mut Budget<'_>) -> Result<Rating, Error> {
        self.guess.expect("the call is one that guesses")(self, guessing, budget)
    }

    fn report_twins(&mut self, topic: Topic, store: Store) {
        if let Some(twins) = self.rules.stores.take_twins(store) {
            self.ahead(topic).witness.hear_of(&twins);
        }
    }

    fn fetch_twin(&mut self, topic: Topic, pair: usize, which: usize) {
        let twin = (self.ahead(topic).witness).with_twins(|twins| twins[pair][which].clone());
        self.rules.stores.put(twin, Register::NEXT);
    }

    fn record(&self, topic: Topic) -> Record {
        let Search {
            ahead,
            listing,
            solved,
        } = &self.topics[topic as usize];
        Record {
            listed_bytes: solved.as_ref().map_or(0, Solved::bytes)
                + listing.as_deref().map_or(0, Listing::bytes),
            ..ahead.record()
        }
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            line_item: Line::<G>::ITEM_BYTES,
            listing_item: Listing::<G>::ITEM_BYTES,
            default_entries: Cap::default_entries::<G::Key>(),
        }
    }

    fn table_bytes(&self, topic: Topic) -> usize {
        let table = &self.topics[topic as usize].ahead.table;
        table.bytes() + table.key_bytes()
    }

    fn cap_table(&mut self, topic: Topic, cap: Cap, witness_bytes: usize) {
        self.ahead(topic).table.set_cap(cap);
        self.ahead(topic).witness.set_cap(witness_bytes);
    }

    fn cap_lines(&mut self, topic: Topic, bytes: usize) {
        self.ahead(topic).line_bytes = bytes;
    }

    fn restake(&mut self, measure: Measure) {
        self.topics[Topic::Staked as usize] = Search::new(measure);
        self.ahead(Topic::Staked).learning = self.ahead(Topic::Verdicts).learning;
    }

    fn release(&mut self, topic: Topic) {
        self.ahead(topic).leader.release();
    }
}
