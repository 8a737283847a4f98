//! The code of an octal game, such as `0.77`.

/// The most digits after the point.
const MAX_DIGITS: usize = 10_000;

/// Why a text is not the code of an octal game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OctalError {
    /// There is no point, or nothing after it.
    #[error("an octal code has a point and then at least one digit, as in 0.77")]
    NoDigits,
    /// What comes before the point is not `0`, `4` or nothing.
    #[error("an octal code starts with 0, or with 4 if a heap may be split without taking any")]
    BadStart,
    /// A character after the point is not one of `0` to `7`.
    #[error("{found:?}, at place {place} after the point, is not an octal digit (0 to 7)")]
    BadDigit {
        /// Its place, counting from 1.
        place: usize,
        /// The character.
        found: char,
    },
    /// There are too many digits.
    #[error("an octal code may have at most {limit} digits after the point")]
    TooLong {
        /// The most that it may have.
        limit: usize,
    },
}

/// The amounts that a move may take, in rising order, by how many heaps it leaves.
#[derive(Clone, Debug, Default)]
pub(super) struct Code {
    pub(super) leaving_none: Vec<usize>,
    pub(super) leaving_one: Vec<usize>,
    pub(super) leaving_two: Vec<usize>,
    /// The most that any move takes.
    pub(super) most_taken: usize,
}

impl Code {
    pub(super) fn parse(text: &str) -> Result<Self, OctalError> {
        let (start, digits) = (text.split_once('.'))
            .filter(|(_, digits)| !digits.is_empty())
            .ok_or(OctalError::NoDigits)?;
        let mut code = Self::default();
        match start {
            "" | "0" => {}
            "4" => code.leaving_two.push(0),
            _ => return Err(OctalError::BadStart),
        }
        for (place, found) in (1..).zip(digits.chars()) {
            if place > MAX_DIGITS {
                return Err(OctalError::TooLong { limit: MAX_DIGITS });
            }
            let bad = OctalError::BadDigit { place, found };
            let digit = found.to_digit(8).ok_or(bad)?;
            for (bit, amounts) in [
                (1, &mut code.leaving_none),
                (2, &mut code.leaving_one),
                (4, &mut code.leaving_two),
            ] {
                if digit & bit != 0 {
                    amounts.push(place);
                    code.most_taken = place;
                }
            }
        }
        Ok(code)
    }
}
