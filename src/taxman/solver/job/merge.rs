//! Putting the parts' results together.

use std::io::Write;

use super::{JOB, Job, Proofs};
use crate::taxman::rules::{Error, Outcome};
use crate::taxman::solver::attempt::write_error;
use crate::taxman::solver::files::{Place, Reader};
use crate::taxman::solver::{Solution, writer};

impl Job {
    /// The optimal game, which is the best that any part has found.
    ///
    /// Each result is read against its checksum. That finds damage and mistakes; to trust nobody,
    /// check the proofs with a [`Ledger`](crate::taxman::certificate::Ledger).
    ///
    /// # Errors
    ///
    /// [`Error::Undone`], with the best game so far, if a part's result is missing, damaged or from
    /// another job.
    pub fn merge(&self) -> Result<Solution, Error> {
        let (mut game, mut nodes) = (self.game.clone(), 0_u64);
        let (mut parts, mut first_fault) = (Vec::new(), None);
        for part in 1..=self.parts {
            match self.read_result(part) {
                Ok(found) => {
                    nodes = nodes.saturating_add(found.nodes);
                    if found.game.score() > game.score() {
                        game = found.game;
                    }
                }
                Err(fault) => {
                    parts.push(part);
                    first_fault.get_or_insert(fault);
                }
            }
        }
        let Some(first_fault) = first_fault.map(Box::new) else {
            return Ok(Solution { game });
        };
        let best = Box::new(Outcome {
            upper_bound: self.open_bound(&game),
            game,
            nodes,
            stop: None,
        });
        Err(Error::Undone {
            parts,
            first_fault,
            best,
        })
    }

    /// As [`merge`](Self::merge), and streams one [certificate](crate::taxman::certificate), of
    /// version 1, to `out`.
    ///
    /// # Errors
    ///
    /// Also [`Error::NoProofs`], and [`Error::Write`] or the errors of [`open`](Self::open), after
    /// which what was written is not a certificate.
    pub fn merge_certified(&self, out: impl Write) -> Result<Solution, Error> {
        if self.proofs == Proofs::Dropped {
            return Err(Error::NoProofs);
        }
        let solution = self.merge()?;
        let mut out = std::io::BufWriter::new(out);
        let mut put = |text: &[u8]| out.write_all(text).map_err(write_error);
        put(&writer::certificate_head(solution.as_ref(), None))?;

        // There may be more parts than a process can hold files open.
        let mut places: Vec<Option<Place>> = Vec::new();
        for part in 1..=self.parts {
            let (file, found) = self.open_result(part)?;
            if found.game.score() > solution.score() {
                return Err(file.fault("it changed during the merge"));
            }
            places.push(Some(file.suspend()));
        }
        let (mut trunk, _) = Reader::open(&self.folder.join(JOB), JOB)?;
        trunk.expect::<2>("parts")?;
        while !trunk.is_at_end() {
            let Some([part]) = trunk.numbers("part")? else {
                put(trunk.line())?;
                trunk.advance()?;
                continue;
            };
            let place = places.get_mut(part.wrapping_sub(1) as usize);
            let place = place.ok_or_else(|| trunk.fault(format!("it has no part {part}")))?;
            if let Some(next_case) = place.take() {
                *place = Some(copy_case(next_case, &mut put)?);
            }
        }
        trunk.finish()?;
        for place in places.into_iter().flatten() {
            Reader::resume(place)?.finish()?;
        }
        put(b"end\n")?;
        out.flush().map_err(write_error)?;
        Ok(solution)
    }
}

/// Copies the tree of a result's next case.
fn copy_case(
    place: Place,
    put: &mut impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<Place, Error> {
    let mut file = Reader::resume(place)?;
    file.expect::<0>("case")?;
    while !file.is_at_end() && file.after("case").is_none() {
        if file.after("roles").is_none() {
            put(file.line())?;
        }
        file.advance()?;
    }
    Ok(file.suspend())
}
