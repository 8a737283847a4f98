//! Reading a stream. No record is decoded before its block's checksum has passed.

use std::io::{ErrorKind, Read};

use crc32fast::Hasher;
use serde::de::DeserializeOwned;

use super::{Format, MAX_BLOCK_BYTES, PREFIX, StreamError};
use crate::limits::Meter;

const MAX_HEADING_BYTES: usize = 64;

/// Reads to the end of the stream and no further. It looks at the clock before each block.
pub(crate) struct StreamReader<'a, R> {
    input: R,
    meter: &'a Meter,
    checksum: Hasher,
    block: Vec<u8>,
    /// How much of the block has been decoded.
    used: usize,
    version: u32,
}

impl<'a, R: Read> StreamReader<'a, R> {
    /// Checks the heading and the label.
    pub(crate) fn open(
        input: R,
        format: Format,
        label: &str,
        meter: &'a Meter,
    ) -> Result<Self, StreamError> {
        let mut reader = Self {
            input,
            meter,
            checksum: Hasher::new(),
            block: Vec::new(),
            used: 0,
            version: 0,
        };
        reader.check_heading(format)?;
        reader.read_block()?;
        let found: String = reader.decode()?;
        if found != label {
            let expected = label.to_owned();
            return Err(StreamError::WrongLabel { found, expected });
        }
        Ok(reader)
    }

    /// The version that the stream is in, which may be older than the format's.
    pub(crate) fn version(&self) -> u32 {
        self.version
    }

    /// The next record, or `None` at the end. Only then is the stream known to be whole.
    #[inline]
    pub(crate) fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, StreamError> {
        if self.used == self.block.len() && !self.block.is_empty() {
            self.read_block()?;
        }
        if self.block.is_empty() {
            return Ok(None);
        }
        self.decode().map(Some)
    }

    #[inline]
    fn decode<T: DeserializeOwned>(&mut self) -> Result<T, StreamError> {
        let (record, rest) =
            postcard::take_from_bytes(&self.block[self.used..]).map_err(|error| {
                StreamError::mismatch(format_args!("a record cannot be read: {error}"))
            })?;
        self.used = self.block.len() - rest.len();
        Ok(record)
    }

    fn check_heading(&mut self, format: Format) -> Result<(), StreamError> {
        let mut line = Vec::new();
        while line.last() != Some(&b'\n') {
            line.extend(self.read_array::<1>()?);
            let begins_well = PREFIX.bytes().zip(&line).all(|(a, &b)| a == b);
            if !begins_well || line.len() > MAX_HEADING_BYTES {
                return Err(StreamError::NotSavedWork);
            }
        }
        self.checksum.update(&line);
        let words = String::from_utf8_lossy(&line[PREFIX.len()..]);
        let (kind, version) = (words.trim_end().rsplit_once(' '))
            .and_then(|(kind, version)| Some((kind, version.parse().ok()?)))
            .ok_or(StreamError::NotSavedWork)?;
        if kind != format.kind {
            return Err(StreamError::WrongKind {
                found: kind.to_owned(),
                expected: format.kind,
            });
        }
        if !(1..=format.version).contains(&version) {
            return Err(StreamError::UnknownVersion { version });
        }
        self.version = version;
        Ok(())
    }

    fn read_block(&mut self) -> Result<(), StreamError> {
        self.meter.check().map_err(StreamError::of_load)?;
        let length_bytes = self.read_array()?;
        let length = u32::from_le_bytes(length_bytes) as usize;
        if length > MAX_BLOCK_BYTES {
            return Err(StreamError::Damaged);
        }
        self.block.clear();
        self.used = 0;
        // The block grows as it is read, so a false length takes no memory.
        if (self.input.by_ref().take(length as u64)).read_to_end(&mut self.block)? < length {
            return Err(StreamError::Truncated);
        }
        self.checksum.update(&length_bytes);
        self.checksum.update(&self.block);
        if u32::from_le_bytes(self.read_array()?) != self.checksum.clone().finalize() {
            return Err(StreamError::Damaged);
        }
        Ok(())
    }

    fn read_array<const N: usize>(&mut self) -> Result<[u8; N], StreamError> {
        let mut bytes = [0; N];
        fill(&mut self.input, &mut bytes)?;
        Ok(bytes)
    }
}

fn fill(input: &mut impl Read, bytes: &mut [u8]) -> Result<(), StreamError> {
    input.read_exact(bytes).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => StreamError::Truncated,
        _ => StreamError::Io(error),
    })
}
