//! Branch and bound over one kernel.
//!
//! A node prices its cards. If the relaxation's choice is playable, that is the node's best game.
//! Otherwise some of its cards conflict, and each branch bars one of them and forces the dearer
//! ones. By reduced-cost fixing, a card whose price is the whole gap has its role implied for the
//! entire subtree; the rest are *live*. When few are left, the search moves to a smaller kernel.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::branching::{Brancher, Conflict, work};
use super::case::{Case, Node, Pending, ReadyCase, Trace};
use super::control::Control;
use super::ending::{Cut, NodeEnd};
use super::kernel::Kernel;
use super::observer::Observer;
use super::tuning::{
    FEW_CARDS, MOST_PRICED_TOGETHER, MOST_TRUNK_BYTES, SHORT_STRETCH, SHRINK_SHARE, STRETCH,
    USUAL_KERNEL, WIDE_GAP,
};
use crate::taxman::parity::{Closed, Mark, Pricer, Role};
use crate::taxman::playable::{Hopeless, Slot, Slots};

/// How far a search goes, and what becomes of the rest.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stint<'a> {
    /// For this many nodes. The rest is dropped.
    Glance(u64),
    /// For a stretch, which is short while any thread is `idle`, or up to a limit. The rest is
    /// deferred.
    Stretch { idle: &'a AtomicUsize },
    /// Down to this gap. The nodes below are deferred, each with a guess at its size for a share,
    /// unless they are too small to be worth it. After `quota` nodes, or once the traces are too
    /// large, all the rest are.
    Trunk { gap: i64, quota: u64 },
}

/// Every branch of a node is closed, or deferred.
#[must_use]
struct Covered;

/// A card of a conflict, what barring it costs the bound, and the state before it was forced.
struct Branch {
    slot: Slot,
    price: i32,
    mark: Mark,
}

/// One thread's search.
pub(super) struct Tree<'a, O> {
    pub observer: O,
    pub control: &'a Control,
    /// Called at every node.
    on_node: &'a dyn Fn(),
    /// Only games that score more than this, and more than the best so far, are looked for.
    floor: i64,
    stint: Stint<'a>,
    /// The nodes of this stint so far. In a stretch, large ones count for more.
    pub nodes: u64,
    /// Whether the stint is over, so that every node left is deferred.
    pub is_deferring: bool,
    /// Whether the stint has branched on a kernel too large to put aside, and so must run to its end.
    is_pinned: bool,
    traces: Vec<Trace>,
    /// The memory of their text and roles.
    trace_bytes: usize,
    pricer: Pricer,
    prices: Vec<i32>,
    /// Whether the prices came from `pricer`, which can then foresee each branch's live cards.
    can_foresee: bool,
    pub brancher: Brancher,
}

impl<'a, O: Observer> Tree<'a, O> {
    pub(super) fn new(control: &'a Control, observer: O, on_node: &'a dyn Fn()) -> Self {
        Self {
            observer,
            control,
            on_node,
            floor: 0,
            stint: Stint::Glance(0),
            nodes: 0,
            is_deferring: false,
            is_pinned: false,
            traces: Vec::new(),
            trace_bytes: 0,
            pricer: Pricer::default(),
            prices: Vec::new(),
            can_foresee: false,
            brancher: Brancher::default(),
        }
    }

    /// Sets what the next searches look for, and how far each goes.
    pub(super) fn aim(&mut self, floor: i64, stint: Stint<'a>) {
        (self.floor, self.stint) = (floor, stint);
    }

    /// Searches `kernel`, and leaves it as it was. All that has not been looked at is among the
    /// traces returned.
    pub(super) fn search(&mut self, kernel: &mut Kernel, share: f64) -> Result<Vec<Trace>, Cut> {
        let mut live = kernel.state.open().clone();
        if kernel.state.bound() > self.floor() {
            self.price(kernel, &mut live)?;
        }
        let node = Node {
            live,
            conflicts: Vec::new(),
            share,
        };
        self.resume(kernel, node)
    }

    /// As [`search`](Self::search), for a node that was deferred.
    pub(super) fn resume(&mut self, kernel: &mut Kernel, node: Node) -> Result<Vec<Trace>, Cut> {
        (self.nodes, self.is_deferring, self.is_pinned) = (0, false, false);
        self.trace_bytes = 0;
        self.observer.enter(kernel);
        let mark = kernel.state.mark();
        let ending = self.explore(kernel, node.live, &node.conflicts, node.share);
        let ending = self.finish(kernel, ending);
        kernel.state.undo(mark);
        self.keep_text();
        let traces = std::mem::take(&mut self.traces);
        ending.map(|Covered| traces)
    }

    /// As [`search`](Self::search), for a case that lies within `whole`.
    pub(super) fn restore(&mut self, whole: &Kernel, case: &Case) -> Result<Vec<Trace>, Cut> {
        let mut kernel = whole.clone();
        if let Err(closed) = kernel.take_roles(&case.roles) {
            self.observer.leaf(&kernel, closed);
            self.keep_text();
            return Ok(std::mem::take(&mut self.traces));
        }
        self.observer.introduce(&kernel);
        self.search(&mut kernel, case.share)
    }

    /// The part of `kernel` that can still hold a better game. The observer's text leads to it.
    pub(super) fn tighten(&mut self, kernel: &mut Kernel) -> Result<Kernel, NodeEnd> {
        self.aim(0, Stint::Glance(u64::MAX));
        self.observer.enter(kernel);
        let mut live = kernel.state.open().clone();
        let shrunk = if kernel.state.bound() <= self.floor() {
            Err(Closed::Bound.into())
        } else {
            self.price(kernel, &mut live)?;
            self.shrink(kernel, &live)
        };
        match &shrunk {
            Ok(_) => self.observer.defer(kernel),
            Err(NodeEnd::Closed(closed)) => self.observer.leaf(kernel, *closed),
            Err(NodeEnd::Cut(_)) => {}
        }
        shrunk.map(|(smaller, _)| smaller)
    }

    fn floor(&self) -> i64 {
        self.floor
            .max(self.control.score() - i64::from(O::WANTS_TIES))
    }

    /// Ends a node. This is the one place where a closed node counts as covered.
    fn finish(&mut self, kernel: &Kernel, node: Result<Covered, NodeEnd>) -> Result<Covered, Cut> {
        match node {
            Ok(Covered) => Ok(Covered),
            Err(NodeEnd::Closed(closed)) => {
                self.observer.leaf(kernel, closed);
                Ok(Covered)
            }
            Err(NodeEnd::Cut(cut)) => Err(cut),
        }
    }

    fn explore(
        &mut self,
        kernel: &mut Kernel,
        mut live: Slots,
        inherited: &[Conflict],
        share: f64,
    ) -> Result<Covered, NodeEnd> {
        if kernel.state.bound() <= self.floor() {
            return Err(Closed::Bound.into());
        }
        debug_assert!(kernel.state.is_exact());
        let chosen = kernel.state.chosen();
        let if_settled = |known: &Conflict| known.if_settled(&chosen, &live);
        if let Some(conflict) = inherited.iter().find_map(if_settled) {
            self.show_support(kernel, &live, &conflict)?;
            return Err(Closed::Stuck.into());
        }
        let (size, settled) = (kernel.cards.len(), kernel.cards.len() - live.len());
        if !self.is_deferring && live.len() >= FEW_CARDS && SHRINK_SHARE * settled >= size {
            let (mut smaller, kept) = self.shrink(kernel, &live)?;
            self.observer.shrink(kernel);
            let (live, chosen) = (smaller.state.open().clone(), kernel.state.chosen());
            let restrict = |conflict: &Conflict| conflict.restricted(&chosen, &kept);
            let inherited: Vec<Conflict> = inherited.iter().filter_map(restrict).collect();
            let ending = self.explore(&mut smaller, live, &inherited, share);
            return Ok(self.finish(&smaller, ending)?);
        }
        if !self.admit(kernel)? {
            let node = Node {
                live,
                conflicts: inherited.to_vec(),
                share,
            };
            return Ok(self.defer(kernel, node));
        }

        let gap = self.price(kernel, &mut live)?;
        let mut conflicts = (self.brancher).conflicts(kernel, &live, inherited, &self.prices, gap);
        if conflicts.is_empty() && O::WANTS_TIES {
            self.observer.tie(kernel);
            conflicts.push(Conflict::against_repeating(&live.and(&chosen)));
        } else if conflicts.is_empty() {
            self.control.offer(kernel.picks());
            return Err(Closed::Bound.into());
        }
        let node = Node {
            live,
            conflicts,
            share,
        };
        Ok(self.branch(kernel, &node, gap)?)
    }

    /// Pays for a node, or says that it is to be deferred.
    fn admit(&mut self, kernel: &Kernel) -> Result<bool, Cut> {
        (self.on_node)();
        if !O::WANTS_REASONS && !O::WANTS_TIES && self.control.is_proved() {
            return Err(Cut::BoundMet);
        }
        self.is_pinned |= !kernel.can_be_shared();
        match self.stint {
            Stint::Glance(quota) if self.nodes == quota => return Err(Cut::OutOfQuota),
            Stint::Trunk { gap, quota } => {
                self.keep_text();
                self.is_deferring |= self.nodes >= quota || self.trace_bytes > MOST_TRUNK_BYTES;
                let worth_a_case = WIDE_GAP.min(gap / 3)..=gap;
                if self.is_deferring || worth_a_case.contains(&self.gap(kernel)) {
                    return Ok(false);
                }
            }
            Stint::Stretch { idle } if !self.is_pinned => {
                let is_awaited = idle.load(Relaxed) > 0;
                let stretch = if is_awaited { SHORT_STRETCH } else { STRETCH };
                self.is_deferring = self.is_deferring
                    || self.nodes >= stretch
                    || self.control.meter.draw(1).is_err();
                self.nodes += 1 + (kernel.cards.len() as u64 / USUAL_KERNEL).pow(2);
                return Ok(!self.is_deferring);
            }
            _ => {}
        }
        self.nodes += 1;
        self.control.meter.draw(1)?;
        Ok(true)
    }

    /// Forces the cards of the node's best conflict, dearest first, and then bars each in turn from
    /// the last to the first. So the cheapest branch, where good games come sooner, goes first.
    fn branch(&mut self, kernel: &mut Kernel, node: &Node, gap: i64) -> Result<Covered, Cut> {
        let (conflict, others) = (&node.conflicts[0], &node.conflicts[1..]);
        let mark = kernel.state.mark();
        let branch = |&slot: &Slot| Branch {
            slot,
            price: self.prices[slot],
            mark,
        };
        let mut branches: SmallVec<[Branch; 12]> = conflict.slots.iter().map(branch).collect();
        branches.sort_by_key(|branch| -branch.price);
        let mut lives = SmallVec::<[Slots; 8]>::new();
        if self.can_foresee {
            let barred: SmallVec<[Slot; 12]> = branches.iter().map(|branch| branch.slot).collect();
            (self.pricer).foresee(&barred, &node.live, &self.prices, gap, &mut lives);
        }
        let all_work: f32 = branches.iter().map(|branch| work(branch.price, gap)).sum();

        self.show_support(kernel, &node.live, conflict)?;
        for branch in &mut branches {
            branch.mark = kernel.state.mark();
            self.observer.split(kernel, branch.slot, Role::Forced);
            kernel.state.follow(branch.slot);
        }
        self.observer.leaf(kernel, Closed::Stuck);

        for Branch { slot, price, mark } in branches.into_iter().rev() {
            kernel.state.undo(mark);
            let foreseen = lives.pop();
            let live = foreseen.as_ref().unwrap_or(&node.live);
            let is_fixed = |other: &Conflict| other.slots.iter().all(|&slot| !live.contains(slot));
            let is_lost = || i64::from(price) >= self.gap(kernel) || others.iter().any(is_fixed);
            if O::WANTS_REASONS || !is_lost() {
                let share = node.share * f64::from(work(price, gap) / all_work);
                let Covered = self.overrule(kernel, slot, live, others, share)?;
            }
        }
        Ok(Covered)
    }

    /// A proof has to show each implied role that `conflict` relies on.
    fn show_support(
        &mut self,
        kernel: &mut Kernel,
        live: &Slots,
        conflict: &Conflict,
    ) -> Result<(), Cut> {
        if O::WANTS_REASONS {
            for slot in self.brancher.support(kernel, live, conflict) {
                self.fix(kernel, slot, live)?;
            }
        }
        Ok(())
    }

    /// Gives `slot` the role that its price implies.
    fn fix(&mut self, kernel: &mut Kernel, slot: Slot, live: &Slots) -> Result<(), Cut> {
        if O::WANTS_REASONS {
            let mark = kernel.state.mark();
            (self.observer).split(kernel, slot, kernel.state.leaning(slot).opposite());
            let Covered = self.overrule(kernel, slot, live, &[], 0.0)?;
            kernel.state.undo(mark);
        }
        kernel.state.follow(slot);
        Ok(())
    }

    /// Covers the subtree in which `slot` goes against the relaxation.
    fn overrule(
        &mut self,
        kernel: &mut Kernel,
        slot: Slot,
        live: &Slots,
        conflicts: &[Conflict],
        share: f64,
    ) -> Result<Covered, Cut> {
        let role = kernel.state.leaning(slot).opposite();
        let ending = match kernel.state.assign(slot, role, self.floor()) {
            Ok(()) => self.explore(kernel, live.and(kernel.state.open()), conflicts, share),
            Err(closed) => Err(closed.into()),
        };
        self.finish(kernel, ending)
    }

    fn defer(&mut self, kernel: &Kernel, node: Node) -> Covered {
        self.observer.defer(kernel);
        self.keep_text();
        let share = match self.stint {
            Stint::Trunk { gap, .. } => {
                work((gap - self.gap(kernel)).max(0) as i32, i64::MAX).into()
            }
            _ if !kernel.is_copyable() => node.share,
            _ => {
                let mut kernel = kernel.clone();
                kernel.state.commit();
                self.traces
                    .push(Trace::Ready(Box::new(ReadyCase { kernel, node })));
                return Covered;
            }
        };
        let roles = kernel.roles();
        self.trace_bytes += roles.len();
        self.traces
            .push(Trace::Pending(Pending::Case(Case { roles, share })));
        Covered
    }

    fn keep_text(&mut self) {
        let text = self.observer.take_text();
        if !text.is_empty() {
            self.trace_bytes += text.capacity();
            self.traces.push(Trace::Pending(Pending::Text(text)));
        }
    }

    fn gap(&self, kernel: &Kernel) -> i64 {
        (kernel.state.bound() - self.floor()).clamp(0, 1 << 30)
    }

    /// Within a node, only a large kernel takes long enough to need a look at the limits.
    fn check_limits(&self, kernel: &Kernel) -> Result<(), Cut> {
        if !kernel.is_copyable() {
            self.control.meter.check()?;
        }
        Ok(())
    }

    /// Prices the `live` cards, removes those whose role is implied, and returns the gap.
    fn price(&mut self, kernel: &mut Kernel, live: &mut Slots) -> Result<i64, Cut> {
        let gap = self.gap(kernel);
        self.prices.clear();
        self.prices.resize(kernel.cards.len(), gap as i32);
        self.can_foresee = live.and(&kernel.state.chosen()).len() <= MOST_PRICED_TOGETHER;
        if self.can_foresee {
            self.pricer
                .price(&kernel.state, live, gap, &mut self.prices);
        } else {
            let floor = kernel.state.bound() - gap;
            for slot in live.iter() {
                self.check_limits(kernel)?;
                self.prices[slot] = kernel.state.probe(slot, floor) as i32;
            }
        }
        live.retain(|slot| i64::from(self.prices[slot]) < gap);
        Ok(gap)
    }

    /// Gives every implied role, and those that follow, and returns what is left and its slots.
    fn shrink(&mut self, kernel: &mut Kernel, live: &Slots) -> Result<(Kernel, Slots), NodeEnd> {
        for slot in kernel.state.open().without(live).iter() {
            self.check_limits(kernel)?;
            self.fix(kernel, slot, live)?;
        }
        let mut reduced = kernel.reduce();
        loop {
            let unwanted = match reduced.next_hopeless() {
                Some(Hopeless::Forced) => return Err(Closed::Stuck.into()),
                Some(Hopeless::Open(slot)) => vec![slot],
                None if O::WANTS_REASONS || O::WANTS_TIES => Vec::new(),
                None => reduced.dominated(kernel.state.open(), &kernel.cards),
            };
            if unwanted.is_empty() {
                return Ok(kernel.shrunk(&reduced));
            }
            for slot in unwanted {
                self.check_limits(kernel)?;
                if kernel.state.open().contains(slot) {
                    self.observer.split(kernel, slot, Role::Forced);
                    self.observer.leaf(kernel, Closed::Stuck);
                    kernel.state.assign(slot, Role::Barred, self.floor())?;
                    reduced.bar(slot);
                }
            }
        }
    }
}
