//! Certificates for any number of boxes: the winner's strategy, checked by the rules alone.

use std::io::{Read, Write};

use super::Error;
use super::many::{Boxes, solver, sorted};
use super::rules::Transfer;
use crate::engine::proof::{self, Checker, ProofFile, Writer};
use crate::game::Bounds;
use crate::limits::Limits;
use crate::prose::joined;

/// Why a certificate for boxes was not written, or not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// The boxes are not a position, or are too large to search.
    #[error(transparent)]
    Boxes(#[from] Error),
    /// The proof is unfinished, unreadable or false.
    #[error(transparent)]
    Proof(#[from] proof::Error),
    /// The file is a proof, but does not say that it is for some boxes.
    #[error("the proof is not for boxes: it needs a line such as `label boxes 2 4 6`")]
    NotForBoxes,
    /// The proof holds, but both a win and a loss are within its bounds.
    #[error("the proof shows that the value is {bounds}, which does not say who wins")]
    Undecided {
        /// What it shows.
        bounds: Bounds,
    },
}

/// What an accepted certificate proves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certified {
    boxes: Vec<u64>,
    winning_move: Option<Transfer>,
}

impl Certified {
    /// The boxes that the certificate is for, in its order.
    #[must_use]
    pub fn boxes(&self) -> &[u64] {
        &self.boxes
    }

    /// The first move of the winning strategy, or `None` if the player to move loses.
    #[must_use]
    pub fn winning_move(&self) -> Option<Transfer> {
        self.winning_move
    }
}

/// Finds who wins by search, and writes the winner's whole strategy as a [`proof`].
///
/// Returns a winning move, or `None` if the position is lost. No closed form shortens the file, so
/// it grows quickly with the boxes. The most taken are 100 boxes and 65,535 chocolates in all.
///
/// ```
/// use perfect_play::{Limits, boxes};
///
/// let mut file = Vec::new();
/// boxes::certify(&[2, 4, 6, 8, 10], &Limits::new(), &mut file)?;
/// let certified = boxes::check_certificate(&file[..], &Limits::new())?;
/// assert_eq!(certified.boxes(), [2, 4, 6, 8, 10]);
/// assert!(certified.winning_move().is_some());
/// # Ok::<(), boxes::CertificateError>(())
/// ```
///
/// # Errors
///
/// If the boxes are not a position or are too large, at a limit, or if `output` fails.
pub fn certify(
    boxes: &[u64],
    limits: &Limits,
    mut output: impl Write,
) -> Result<Option<Transfer>, CertificateError> {
    let start = sorted(boxes)?;
    let writer = Writer::new().label(format!("boxes {}", joined(boxes, " ")));
    let decision = writer.decide(&mut solver(boxes, limits), &start, 1, &mut output)?;
    Ok(decision.opening.and_then(|split| split.among(boxes)))
}

/// Checks a certificate by the rules alone, for the boxes that it names.
///
/// # Errors
///
/// Unless the file proves who wins, with the line at fault; at a limit; or if `input` fails.
pub fn check_certificate(
    mut input: impl Read,
    limits: &Limits,
) -> Result<Certified, CertificateError> {
    let file = ProofFile::open(&mut input)?;
    let boxes = (file.label.as_deref().and_then(labelled)).ok_or(CertificateError::NotForBoxes)?;
    let start = sorted(&boxes)?;
    let checker = Checker::new().limits(limits.clone());
    let checked = checker.check_opened(&Boxes, &start, file)?;
    // Every game ends in a win or a loss, so it is enough to rule one out.
    let winning_move = match checked.bounds() {
        bounds if !bounds.contains(1) => None,
        bounds if !bounds.contains(-1) => checked.reply(&Boxes, &start),
        bounds => return Err(CertificateError::Undecided { bounds }),
    };
    Ok(Certified {
        winning_move: winning_move.and_then(|split| split.among(&boxes)),
        boxes,
    })
}

fn labelled(label: &str) -> Option<Vec<u64>> {
    let mut words = label.split_ascii_whitespace();
    words.next().filter(|&word| word == "boxes")?;
    words.map(|word| word.parse().ok()).collect()
}
