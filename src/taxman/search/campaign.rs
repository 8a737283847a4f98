//! One whole solve: closing in on the optimum from both sides.
//!
//! A tree grows exponentially with the gap between its bound and its floor, so searching with a poor
//! floor is ruinous. The floor is therefore lowered from the root bound in steps, each of which
//! proves a better bound. Between steps, large-neighbourhood search tries to improve the best game.

use super::case::{Bookmark, UnfinishedPass};
use super::control::Control;
use super::discount::Discount;
use super::ending::{Cut, NodeEnd};
use super::frontier::{Exhausted, Frontier, FrontierReader, Start};
use super::kernel::Kernel;
use super::ladder::Ladder;
use super::neighbourhood::Neighbourhoods;
use super::observer::{Observer, SearchStore};
use super::opening::Opening;
use super::race;
use super::tree::Tree;
use super::tuning::{RACED_COSTS, WINNING_SHARE};

/// When a campaign has done enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// When the best game is proved optimal.
    Optimum,
    /// When no game is left above this score, by one tree with no ladder.
    Above(i64),
    /// When only the last floor is left to search.
    GoodGame,
}

/// What is to be solved, and with what help.
pub(crate) struct Campaign<'a> {
    pub opening: Opening<'a>,
    pub aim: Aim,
    pub threads: usize,
}

impl Campaign<'_> {
    /// Runs until the aim is met, from `bookmark` if there is one. An observer that wants reasons
    /// has then left a whole tree in the `store`.
    pub(crate) fn run<O: Observer>(
        &self,
        observer: O,
        store: &mut dyn SearchStore,
        bookmark: Option<Bookmark>,
    ) -> Result<(), Cut> {
        let (control, frontier) = (self.opening.control, Frontier::default());
        let mut run = Run {
            campaign: self,
            frontier: &frontier,
            tree: Tree::new(control, observer, self.opening.report),
            spine: Vec::new(),
            place: LadderPlace {
                control,
                store,
                ladder: Ladder::new(0),
                floor: 0,
                nodes_before: 0,
                spent_before: 0,
            },
        };
        match run.close_in(bookmark).or_else(|end| run.end_at_root(end)) {
            Err(Cut::BoundMet | Cut::Stopped(_)) if !O::WANTS_REASONS && control.is_proved() => {
                Ok(())
            }
            ending => ending,
        }
    }
}

struct Run<'a, 's, O> {
    campaign: &'a Campaign<'a>,
    frontier: &'a Frontier,
    tree: Tree<'a, O>,
    /// The text that leads from the whole board to the root kernel.
    spine: Vec<u8>,
    place: LadderPlace<'a, 's>,
}

impl<O: Observer> Run<'_, '_, O> {
    fn close_in(&mut self, bookmark: Option<Bookmark>) -> Result<(), NodeEnd> {
        let (Campaign { opening, aim, .. }, control) = (self.campaign, self.place.control);
        let mut root = opening.whole_board::<O>()?;
        self.place.ladder = Ladder::new(root.state.bound());
        if let Some(saved) = bookmark {
            control.record_bound(saved.ladder.floor.max(control.score()));
            self.place.ladder = saved.ladder;
            self.place.start_counting(saved.spent);
            if let Some(UnfinishedPass { floor, pending }) = saved.pass
                && self.pass(floor, Start::Midway(&root, pending))?
            {
                return Ok(());
            }
        }

        opening.narrow(&mut root, &mut self.tree.observer)?;
        let mut tightened_at = control.score();
        root = self.tree.tighten(&mut root)?;
        let mut neighbourhoods = Neighbourhoods::new(self.campaign.threads);
        // A race is not saved, so one on resuming could take all of every short run.
        let mut has_searched_a_floor = false;
        loop {
            // Trying for a better game gets half the effort of the last step, again after each gain.
            let last_cost = self.place.ladder.last_cost;
            while self.place.spent() < last_cost / 2 && !control.is_proved() {
                let (score, effort) = (control.score(), last_cost / 2 - self.place.spent());
                let round = neighbourhoods.round(opening, &mut root, effort, last_cost);
                if control.score() > score {
                    self.place.start_counting(0);
                }
                self.place.review_between_floors(round.is_err())?;
                round?;
                if control.score() > tightened_at + self.place.ladder.step {
                    (tightened_at, root) = (control.score(), self.tree.tighten(&mut root)?);
                }
            }

            let floor = match (*aim, self.place.ladder.next_floor(control.score())) {
                _ if control.is_proved() => control.score(),
                (Aim::Above(floor), _) => floor,
                (Aim::GoodGame, floor) if floor == control.score() => return Ok(()),
                (_, floor) => floor,
            };
            self.write_spine()?;
            if std::mem::replace(&mut has_searched_a_floor, true) {
                self.race(&mut root, floor)?;
            }
            self.place.start_counting(0);
            if self.pass(floor, Start::Root(&mut root))? {
                return Ok(());
            }
        }
    }

    /// Searches the last floor again with the rival discount, and adopts that if it does better.
    fn race(&mut self, root: &mut Kernel, next_floor: i64) -> Result<(), Cut> {
        let (control, ladder) = (self.place.control, self.place.ladder);
        let can_repay = RACED_COSTS.contains(&ladder.last_cost)
            && ladder.floor - next_floor >= ladder.step
            && Discount::matters_at(root.state.bound() - ladder.floor);
        if !can_repay {
            return Ok(());
        }
        let observer = self.tree.observer.clone();
        let mut tree = Tree::new(control, observer, self.campaign.opening.report);
        let quota = (WINNING_SHARE * ladder.last_cost as f64) as u64;
        let rival = ladder.discount.rival();
        match race::cost(rival, &mut tree, root, ladder.floor, quota) {
            Ok(Some(_)) => self.place.ladder.discount = rival,
            Ok(None) => {}
            Err(cut) => {
                self.place.review_between_floors(true)?;
                return Err(cut);
            }
        }
        Ok(())
    }

    /// Searches one floor, and says whether that meets the aim.
    fn pass(&mut self, floor: i64, start: Start<'_>) -> Result<bool, Cut> {
        let (control, threads) = (self.place.control, self.campaign.threads);
        self.place.floor = floor;
        self.tree.brancher.discount = self.place.ladder.discount;
        let exhausted =
            (self.frontier).search(&mut self.tree, floor, threads, start, &mut self.place)?;
        exhausted.record(control);
        (self.campaign.opening.report)();
        self.place.ladder.descend(floor, self.place.spent());
        self.place.start_counting(0);
        Ok(control.score() >= floor || matches!(self.campaign.aim, Aim::Above(_)))
    }

    fn end_at_root(&mut self, end: NodeEnd) -> Result<(), Cut> {
        Exhausted::at_root(end)?.record(self.place.control);
        self.write_spine()
    }

    fn write_spine(&mut self) -> Result<(), Cut> {
        self.spine.extend(self.tree.observer.take_text());
        self.place.store.restart();
        self.place.store.write(&self.spine)
    }
}

/// Where a campaign is on its ladder and what it has spent there, from which it makes bookmarks
/// and guesses the work left.
struct LadderPlace<'a, 's> {
    control: &'a Control,
    store: &'s mut dyn SearchStore,
    ladder: Ladder,
    /// The floor being searched.
    floor: i64,
    /// The nodes of this run before the present stage, and those of earlier runs in it.
    nodes_before: u64,
    spent_before: u64,
}

impl LadderPlace<'_, '_> {
    fn start_counting(&mut self, spent: u64) {
        (self.nodes_before, self.spent_before) = (self.control.nodes(), spent);
    }

    fn spent(&self) -> u64 {
        (self.spent_before).saturating_add(self.control.nodes() - self.nodes_before)
    }

    fn review_between_floors(&mut self, is_last: bool) -> Result<(), Cut> {
        let score = self.control.score();
        let floor = self.ladder.next_floor(score);
        (self.control).expect(self.ladder.nodes_left(floor, score, 0, 1.0));
        self.save_if_due(is_last, || None)
    }

    fn save_if_due(
        &mut self,
        is_last: bool,
        pass: impl FnOnce() -> Option<UnfinishedPass>,
    ) -> Result<(), Cut> {
        if self.store.is_due(is_last) {
            self.store.save(&Bookmark {
                ladder: self.ladder,
                spent: self.spent(),
                pass: pass(),
            })?;
        }
        Ok(())
    }
}

impl FrontierReader for LadderPlace<'_, '_> {
    fn write(&mut self, text: &[u8]) -> Result<(), Cut> {
        self.store.write(text)
    }

    fn review(&mut self, frontier: &Frontier, is_last: bool) -> Result<(), Cut> {
        let (floor, score) = (self.floor, self.control.score());
        let (spent, share) = (self.spent(), frontier.share_left());
        (self.control).expect(self.ladder.nodes_left(floor, score, spent, share));
        self.save_if_due(is_last, || {
            let pending = frontier.pending();
            Some(UnfinishedPass { floor, pending })
        })
    }
}
