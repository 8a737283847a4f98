//! Scores, and the two that stand for no bound.

/// Points, counted for the player to move.
///
/// A value lies strictly between `-Score::MAX` and `Score::MAX`, which stand for "no bound".
/// A solver that meets any other reports an overflow.
pub type Score = i64;

/// The lowest value, which every state reaches.
pub(crate) const LOWEST_THRESHOLD: Score = 1 - Score::MAX;

#[inline]
pub(crate) fn is_finite(score: Score) -> bool {
    (LOWEST_THRESHOLD..Score::MAX).contains(&score)
}
