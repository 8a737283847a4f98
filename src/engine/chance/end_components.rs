//! The maximal end components: the largest sets of states and moves in which the players could, by
//! agreement, stay for ever and come back to each.
//!
//! A set of states that no move leaves, and that all lead to one another, is an end component. No move
//! from outside that may enter it is in one. So those moves are struck out, and the search goes on from
//! a state that has lost one, as that is where the next such set is likely to be.

use super::component::Component;
use crate::engine::Error;
use crate::limits::Budget;

/// For each move of the component, in order, whether it is in an end component that might score nothing
/// on the whole.
pub(super) fn staying_moves(
    component: &Component<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<bool>, Error> {
    let mut search = Search::new(component);
    while let Some(root) = search.roots.pop() {
        if !search.is_finished[root] {
            let closed = search.closed_set(root, budget)?;
            search.finish(&closed);
            search.roots.push(root);
            search.strike_moves_into(&closed);
        }
    }
    Ok(search.stays)
}

/// A result of a move that stays in the component, between two members.
#[derive(Clone, Copy)]
struct Arc {
    mv: u32,
    /// The member at its other end.
    member: u32,
}

struct Search {
    /// For each member, the arcs that leave it and those that enter it.
    leaving: Vec<Vec<Arc>>,
    entering: Vec<Vec<Arc>>,
    /// For each move, whether it has not been struck out.
    stays: Vec<bool>,
    is_finished: Vec<bool>,
    /// Where to search from, the likeliest last.
    roots: Vec<usize>,
    /// For each member, its place in the order that the search under way has met them.
    ranks: Vec<Option<usize>>,
}

/// A member on the line of the search.
struct Frame {
    member: usize,
    followed: usize,
    /// The earliest rank that it is known to reach.
    earliest: usize,
}

impl Search {
    fn new(component: &Component<'_>) -> Self {
        let (count, may_score) = (component.len(), component.can_cancel_gains());
        let mut search = Self {
            leaving: vec![Vec::new(); count],
            entering: vec![Vec::new(); count],
            stays: Vec::new(),
            is_finished: vec![false; count],
            roots: Vec::from_iter(0..count),
            ranks: vec![None; count],
        };
        for (from, state) in component.states().enumerate() {
            for results in component.model.moves(state) {
                let targets = || results.iter().map(|(_, target)| component.member(target));
                let mv = search.stays.len() as u32;
                let stays =
                    targets().all(|target| target.is_some()) && (may_score || !results.scores());
                search.stays.push(stays);
                if !stays {
                    search.roots.push(from);
                    continue;
                }
                for to in targets().flatten() {
                    let arc = |member: usize| Arc {
                        mv,
                        member: member as u32,
                    };
                    search.leaving[from].push(arc(to));
                    search.entering[to].push(arc(from));
                }
            }
        }
        search
    }

    /// The first component that Tarjan's search from `root` finishes. No move leaves it.
    fn closed_set(&mut self, root: usize, budget: &mut Budget<'_>) -> Result<Vec<usize>, Error> {
        let (mut met, mut line) = (Vec::new(), Vec::<Frame>::new());
        let mut next = Some(root);
        let first = loop {
            budget.tick()?;
            if let Some(member) = next.take() {
                self.leaving[member].retain(|arc| self.stays[arc.mv as usize]);
                self.ranks[member] = Some(met.len());
                line.push(Frame {
                    member,
                    followed: 0,
                    earliest: met.len(),
                });
                met.push(member);
            }
            let frame = line.last_mut().expect("the root finishes a component");
            if let Some(arc) = self.leaving[frame.member].get(frame.followed) {
                frame.followed += 1;
                match self.ranks[arc.member as usize] {
                    Some(rank) => frame.earliest = frame.earliest.min(rank),
                    None => next = Some(arc.member as usize),
                }
            } else if self.ranks[frame.member] == Some(frame.earliest) {
                break frame.earliest;
            } else if let [.., parent, child] = &mut line[..] {
                parent.earliest = parent.earliest.min(child.earliest);
                line.pop();
            }
        };
        for &member in &met {
            self.ranks[member] = None;
        }
        Ok(met.split_off(first))
    }

    fn finish(&mut self, closed: &[usize]) {
        for &member in closed {
            self.is_finished[member] = true;
        }
    }

    fn strike_moves_into(&mut self, closed: &[usize]) {
        for &Arc { mv, member } in closed.iter().flat_map(|&to| &self.entering[to]) {
            if !self.is_finished[member as usize] && self.stays[mv as usize] {
                self.stays[mv as usize] = false;
                self.roots.push(member as usize);
            }
        }
    }
}
