//! Choosing a board's discount, by searching one floor with each.

use super::discount::Discount;
use super::ending::Cut;
use super::kernel::Kernel;
use super::observer::{Observer, Unobserved};
use super::opening::Opening;
use super::tree::{Stint, Tree};
use super::tuning::{FIRST_STEP, RACED_COSTS, TELLING_RACE};

/// The nodes that `tree` takes with `discount` to search `floor`, if `quota` are enough.
pub(super) fn cost<O: Observer>(
    discount: Discount,
    tree: &mut Tree<'_, O>,
    root: &mut Kernel,
    floor: i64,
    quota: u64,
) -> Result<Option<u64>, Cut> {
    tree.brancher.discount = discount;
    tree.aim(floor, Stint::Glance(quota));
    match tree.search(root, 0.0) {
        Ok(_) => Ok(Some(tree.nodes)),
        Err(Cut::OutOfQuota) => Ok(None),
        Err(cut) => Err(cut),
    }
}

/// The winner on the first floor that is large enough to tell, for a search with no ladder.
pub(crate) fn best_discount(opening: &Opening<'_>) -> Result<Discount, Cut> {
    let (usual, rival) = (Discount::default(), Discount::default().rival());
    let race = || {
        let mut root = opening.whole_board::<Unobserved>()?;
        let mut tree = Tree::new(opening.control, Unobserved, opening.report);
        let mut floor = root.state.bound() - FIRST_STEP;
        while floor > opening.control.score() {
            let nodes = cost(usual, &mut tree, &mut root, floor, RACED_COSTS.end)?;
            let nodes = nodes.unwrap_or(RACED_COSTS.end);
            if nodes >= TELLING_RACE {
                let fewer = cost(rival, &mut tree, &mut root, floor, nodes - 1)?;
                return Ok(fewer.map_or(usual, |_| rival));
            }
            floor -= FIRST_STEP;
        }
        Ok(usual)
    };
    match race() {
        Err(Cut::BoundMet) => Ok(usual),
        winner => winner,
    }
}
