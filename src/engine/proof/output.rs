//! Writing names and labels so that they are read back unchanged.

use std::io::{BufWriter, Write};

use super::error::{Error, TEXT_LIMIT, quote};

pub(super) struct Output<'a>(pub(super) BufWriter<&'a mut dyn Write>);

impl Output<'_> {
    pub(super) fn finish(mut self) -> Result<(), Error> {
        self.0.write_all(b"end\n")?;
        Ok(self.0.flush()?)
    }

    /// Writes a line of `keyword`, which ends in a space, and `text`.
    #[inline]
    pub(super) fn text(&mut self, keyword: &str, text: &[u8]) -> Result<(), Error> {
        if text.len() > TEXT_LIMIT {
            return Err(Error::TextTooLong { text: quote(text) });
        }
        self.0.write_all(keyword.as_bytes())?;
        let mut written = 0;
        for (index, &byte) in text.iter().enumerate() {
            let would_be_trimmed = byte == b' ' && (index == 0 || index + 1 == text.len());
            if byte == b'%' || byte.is_ascii_control() || would_be_trimmed {
                self.0.write_all(&text[written..index])?;
                write!(self.0, "%{byte:02X}")?;
                written = index + 1;
            }
        }
        self.0.write_all(&text[written..])?;
        Ok(self.0.write_all(b"\n")?)
    }
}
