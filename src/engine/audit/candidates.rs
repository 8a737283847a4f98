//! Checking that candidates are legal, when moves can only be compared for equality.

use crate::game::Ranked;
use crate::limits::{Budget, Stop};

/// Looks for each candidate outward from where the last two were found. That takes linear time if
/// they come in a few runs, forward or backward, or from the middle out.
pub(super) fn first_illegal<'a, M: PartialEq>(
    candidates: &'a [Ranked<M>],
    legal: &[Ranked<M>],
    budget: &mut Budget<'_>,
) -> Result<Option<&'a M>, Stop> {
    let mut found = [0_usize; 2];
    'candidates: for Ranked { mv, .. } in candidates {
        for distance in 0..legal.len() {
            budget.tick()?;
            let around = |place: usize| [place + distance, place.wrapping_sub(distance)];
            let is_match = |&place: &usize| legal.get(place).is_some_and(|it| it.mv == *mv);
            if let Some(place) = found.into_iter().flat_map(around).find(is_match) {
                found = [place, found[0]];
                continue 'candidates;
            }
        }
        return Ok(Some(mv));
    }
    Ok(None)
}
