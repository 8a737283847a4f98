//! The top of a tree, cut off where there are enough cases to share out.

use super::case::{Pending, Trace};
use super::ending::Cut;
use super::observer::Observer;
use super::opening::Opening;
use super::tree::{Stint, Tree};
use super::tuning::{LEAST_TRUNK_GAP, LEAST_TRUNK_QUOTA, TRUNK_NODES_PER_CASE, TRUNK_STEP};

/// A tree for the games that beat the best so far, in which at least `cases` nodes are left open,
/// or as many as it has or as its quota reaches. Their shares are in proportion, and need not add up to 1.
pub(crate) fn trunk<O: Observer>(
    opening: &Opening<'_>,
    observer: O,
    cases: usize,
) -> Result<Vec<Pending>, Cut> {
    let control = opening.control;
    let mut whole = match opening.whole_board::<O>() {
        Err(Cut::BoundMet) => return Ok(Vec::new()),
        whole => whole?,
    };
    let mut tree = Tree::new(control, observer, opening.report);
    let mut gap = i64::MAX;
    let mut quota = LEAST_TRUNK_QUOTA + TRUNK_NODES_PER_CASE * cases as u64;
    let mut fullest: Option<(usize, Vec<Pending>)> = None;
    loop {
        // A better game narrows the root's gap, and a cut above that would reach no node.
        gap = gap.min(whole.state.bound() - control.score());
        gap -= TRUNK_STEP.min(gap / 4);
        tree.aim(0, Stint::Trunk { gap, quota });
        tree.observer.introduce(&whole);
        let pending = |trace| match trace {
            Trace::Pending(pending) => pending,
            Trace::Ready(ready) => Pending::Case(ready.case()),
        };
        let trunk: Vec<Pending> = match tree.search(&mut whole, 1.0) {
            Err(Cut::BoundMet) => return Ok(Vec::new()),
            traces => traces?.into_iter().map(pending).collect(),
        };
        let open = (trunk.iter().filter(|item| matches!(item, Pending::Case(_)))).count();
        // A trunk that was stopped short has cases of very unequal size.
        let (most, trunk) = fullest
            .filter(|(most, _)| *most > open || tree.is_deferring)
            .unwrap_or((open, trunk));
        if most >= cases || gap <= LEAST_TRUNK_GAP || tree.is_deferring {
            return Ok(trunk);
        }
        (fullest, quota) = (Some((most, trunk)), quota - tree.nodes);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::limits::Meter;
    use crate::taxman::search::tuning::MOST_TRUNK_BYTES;
    use crate::taxman::search::{Control, Kernel, Unobserved};
    use crate::taxman::{Position, Solver};

    fn greedy(n: u32) -> Vec<u32> {
        let outcome = Solver::new().node_limit(0).solve(n).unwrap();
        outcome.picks().to_vec()
    }

    /// The cases of a trunk that may visit only `visits` nodes. It starts from the `first` game,
    /// and hears of the `later` one on the way.
    fn cut(n: u32, [first, later]: [&[u32]; 2], cases: usize, visits: u32) -> usize {
        let (control, seen) = (&Control::new(Meter::unlimited(), 0), Cell::new(0));
        control.offer(first.to_vec());
        let report = || {
            assert!(seen.replace(seen.get() + 1) < visits, "it has run away");
            if seen.get() == 5 {
                control.offer(later.to_vec());
            }
        };
        let opening = Opening {
            position: &Position::new(n).unwrap(),
            control,
            leans: false,
            report: &report,
        };
        trunk(&opening, Unobserved, cases).unwrap().len()
    }

    #[test]
    fn a_poor_game_is_cut_in_a_few_nodes_for_each_case() {
        let game = greedy(1464);
        // On the first, some branches are so dear that their gaps are far below the cut.
        for games in [[&game[..], &game], [&[2], &[2]], [&[2], &game]] {
            assert!(cut(1464, games, 60, 1000) >= 60);
        }
    }

    #[test]
    fn a_trunk_has_fewer_cases_than_were_wanted_if_they_do_not_fit() {
        let (game, fitting) = (greedy(1464), MOST_TRUNK_BYTES / 1464);
        let cases = cut(1464, [&game, &game], 25_000, 10_000);
        assert!((fitting / 4..=fitting).contains(&cases));
    }

    #[test]
    fn a_trunk_that_has_had_its_quota_leaves_every_other_game_to_its_cases() {
        let position = Position::new(997).unwrap();
        let control = Control::new(Meter::unlimited(), 0);
        control.offer(greedy(997));
        let mut whole = Kernel::root(&position, &control.meter).unwrap();
        let mut tree = Tree::new(&control, Unobserved, &|| {});
        tree.aim(312_900, Stint::Trunk { gap: 0, quota: 3 });
        let traces = tree.search(&mut whole, 1.0).unwrap();
        assert!(control.nodes() == 3 && control.score() < 312_975);
        tree.aim(312_974, Stint::Glance(u64::MAX));
        for trace in traces {
            if let Trace::Pending(Pending::Case(case)) = trace {
                tree.restore(&whole, &case).unwrap();
            }
        }
        assert_eq!(control.score(), 312_975);
    }
}
