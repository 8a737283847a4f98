//! Checking that candidates are legal, when moves can only be compared for equality.

use crate::limits::{Budget, Stop};

/// The first of so many candidates that is the same as none of so many legal moves.
///
/// It looks for each outward from where the last two were found. That takes linear time if they come
/// in a few runs, forward or backward, or from the middle out.
pub(super) fn first_illegal(
    candidates: usize,
    legal: usize,
    is_same: &dyn Fn(usize, usize) -> bool,
    budget: &mut Budget<'_>,
) -> Result<Option<usize>, Stop> {
    let mut found = [0_usize; 2];
    'candidates: for candidate in 0..candidates {
        for distance in 0..legal {
            budget.tick()?;
            let around = |place: usize| [place + distance, place.wrapping_sub(distance)];
            let is_match = |&place: &usize| place < legal && is_same(candidate, place);
            if let Some(place) = found.into_iter().flat_map(around).find(is_match) {
                found = [place, found[0]];
                continue 'candidates;
            }
        }
        return Ok(Some(candidate));
    }
    Ok(None)
}
