//! Moves and decided states in four bytes each, and the marks of the states that are freshly decided.

use crate::game::Verdict;

/// A number and a flag in four bytes. A move is its target, and whether it keeps the turn. A decided
/// state is its number, and whether it is won.
#[inline]
pub(crate) fn pack(number: u32, flag: bool) -> u32 {
    number << 1 | u32::from(flag)
}

/// A state's two bits: the lower if it is lost at the length at hand, and the higher if it is won.
#[inline]
pub(super) fn mark(fresh: &[u64], state: u32) -> u64 {
    fresh[state as usize / 32] >> (state % 32 * 2) & 3
}

#[inline]
pub(super) fn set_mark(fresh: &mut [u64], decided: u32) {
    fresh[decided as usize / 64] |= 1 << (decided % 64);
}

#[inline]
pub(super) fn verdict_of(decided: u32, length: u32) -> Verdict {
    [Verdict::Loss(length), Verdict::Win(length)][decided as usize % 2]
}
