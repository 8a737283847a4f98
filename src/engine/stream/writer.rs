//! Writing a stream, one block in memory at a time.

use std::io::Write;

use crc32fast::Hasher;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Format, MAX_BLOCK_BYTES, PREFIX, StreamError};

/// A block ends with the record that takes it to this length.
const BLOCK_BYTES: usize = 1 << 16;

pub(crate) struct StreamWriter<W> {
    out: W,
    checksum: Hasher,
    block: Vec<u8>,
}

impl<W: Write> StreamWriter<W> {
    /// Writes the heading and the label.
    pub(crate) fn start(mut out: W, format: Format, label: &str) -> Result<Self, StreamError> {
        let heading = format!("{PREFIX}{} {}\n", format.kind, format.version);
        out.write_all(heading.as_bytes())?;
        let mut writer = Self {
            out,
            checksum: Hasher::new(),
            block: Vec::new(),
        };
        writer.checksum.update(heading.as_bytes());
        writer.encode(label)?;
        writer.end_block()?;
        Ok(writer)
    }

    /// Adds a record, which must take at least one byte.
    #[inline]
    pub(crate) fn push<T: Serialize + ?Sized>(&mut self, record: &T) -> Result<(), StreamError> {
        self.encode(record)?;
        if self.block.len() >= BLOCK_BYTES {
            self.end_block()?;
        }
        Ok(())
    }

    /// Adds a record that has a key of the user's, unless that key would not be read back as it is.
    #[inline]
    pub(crate) fn push_keyed<K>(
        &mut self,
        before: impl Serialize,
        key: &K,
        is_same: impl FnOnce(&K) -> bool,
        after: impl Serialize,
    ) -> Result<(), StreamError>
    where
        K: Serialize + DeserializeOwned,
    {
        self.encode(&before)?;
        let start = self.block.len();
        self.encode(key)?;
        match postcard::take_from_bytes::<K>(&self.block[start..]) {
            Ok((read, [])) if is_same(&read) => self.push(&after),
            _ => Err(StreamError::unencodable(
                "a key does not come back as it was; the encoding has no names, so serde's `skip`, `untagged`, `tag` and `flatten` cannot be used",
            )),
        }
    }

    /// Ends the stream, and flushes the writer.
    pub(crate) fn finish(mut self) -> Result<(), StreamError> {
        if !self.block.is_empty() {
            self.end_block()?;
        }
        self.end_block()?;
        Ok(self.out.flush()?)
    }

    #[inline]
    fn encode<T: Serialize + ?Sized>(&mut self, record: &T) -> Result<(), StreamError> {
        postcard::to_io(record, &mut self.block).map_err(StreamError::unencodable)?;
        Ok(())
    }

    fn end_block(&mut self) -> Result<(), StreamError> {
        if self.block.len() > MAX_BLOCK_BYTES {
            return Err(StreamError::unencodable("it takes about 64 MiB or more"));
        }
        for bytes in [&(self.block.len() as u32).to_le_bytes()[..], &self.block] {
            self.checksum.update(bytes);
            self.out.write_all(bytes)?;
        }
        self.block.clear();
        let checksum = self.checksum.clone().finalize();
        Ok(self.out.write_all(&checksum.to_le_bytes())?)
    }
}
