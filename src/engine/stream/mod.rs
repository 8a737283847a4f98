//! Saved work: a stream with a kind, a version, a label and checksums.
//!
//! ```text
//! perfect-play KIND VERSION\n
//! block: the label, as one record
//! blocks: the records, none split between two blocks
//! an empty block
//! ```
//!
//! A block is its length, its bytes, and the CRC-32 of the whole stream so far, earlier checksums
//! left out. Both numbers take four bytes, least first. Records are in the postcard encoding.

mod error;
mod reader;
mod writer;

pub use error::StreamError;
pub(crate) use reader::StreamReader;
pub(crate) use writer::StreamWriter;

const PREFIX: &str = "perfect-play ";

/// The longest block, which bounds both a record and what a damaged length can make us hold.
const MAX_BLOCK_BYTES: usize = 1 << 26;

/// What a stream holds, and in which version of that layout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    /// One word.
    pub(crate) kind: &'static str,
    pub(crate) version: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format {
        kind: "numbers",
        version: 1,
    };

    fn written(numbers: &[u64]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut writer = StreamWriter::start(&mut bytes, FORMAT, "label").unwrap();
        for number in numbers {
            writer.push(number).unwrap();
        }
        writer.finish().unwrap();
        bytes
    }

    fn read(bytes: &[u8]) -> Result<Vec<u64>, StreamError> {
        let mut reader = StreamReader::open(bytes, FORMAT, "label")?;
        std::iter::from_fn(|| reader.next().transpose()).collect()
    }

    #[test]
    fn records_come_back_across_many_blocks() {
        for count in [0, 1, 100_000] {
            let numbers: Vec<u64> = (0..count).map(|number| number * number).collect();
            assert_eq!(read(&written(&numbers)).unwrap(), numbers);
        }
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_noticed() {
        let bytes = written(&[1, 300, u64::MAX]);
        for length in 0..bytes.len() {
            let result = read(&bytes[..length]);
            assert!(matches!(result, Err(StreamError::Truncated)), "{result:?}");
        }
        for bit in 0..8 * bytes.len() {
            let mut damaged = bytes.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(read(&damaged).is_err(), "bit {bit}");
        }
    }

    #[test]
    fn each_kind_of_stranger_is_named() {
        let message = |bytes: &[u8], label| {
            let error = StreamReader::open(bytes, FORMAT, label).err();
            error.unwrap().to_string()
        };
        assert_eq!(
            message(&written(&[]), "other"),
            r#"the saved work is labelled "label", not "other""#
        );
        assert_eq!(
            message(b"perfect-play words 1\n", ""),
            r#"the saved work is of the kind "words", not "numbers""#
        );
        assert_eq!(
            message(b"perfect-play numbers 2\n", ""),
            "the saved work is in format version 2, which this release cannot read"
        );
        assert_eq!(
            message(&[0; 999], ""),
            "this is not saved work of perfect-play"
        );
    }
}
