//! The variants that enums gained, with their fields.

use std::io;
use std::path::PathBuf;

#[cfg(feature = "serde")]
use perfect_play::StreamError;
use perfect_play::{
    Bounds, Error, Fault, IndexFault, OctalError, Stop, Verdict, boxes, proof, taxman,
};

/// Builds each variant as an outsider may, which fixes its fields and their types.
macro_rules! variants {
    ($enum:ty: $($variant:ident $({ $($field:ident: $type:ty),* })?),* $(,)?) => {{
        type Enum = $enum;
        $(let _ = |$($($field: $type),*)?| Enum::$variant $({ $($field),* })?;)*
    }};
}

/// Reads the fields of a variant that may gain more.
macro_rules! fields {
    ($enum:ty: $variant:ident { $($field:ident: $type:ty),* }) => {{
        type Enum = $enum;
        let _ = |value: Enum| if let Enum::$variant { $($field,)* .. } = value {
            $(let _: $type = $field;)*
        };
    }};
}

fn boxes_error() {
    fields!(boxes::Error: NoSuchMove { after: (u64, u64, u64) });
    fields!(boxes::Error: TooFewChocolates { total: u64 });
}

fn boxes_certificate_error() {
    variants!(boxes::CertificateError: NotForBoxes, Undecided { bounds: Bounds });
    let _: fn(boxes::Error) -> boxes::CertificateError = boxes::CertificateError::Boxes;
    let _: fn(proof::Error) -> boxes::CertificateError = boxes::CertificateError::Proof;
}

fn taxman_certificate_reason() {
    variants!(taxman::certificate::Reason:
        Compressed,
        NotLow { card: u64 },
        ForestPays { card: u64 },
        NeedsPrevious { n: u32, score: u64 },
        NeedsPart { part: u64 },
        PieceOfJob,
        NoProof,
        TooManyCases,
    );
}

fn taxman_shortage() {
    variants!(taxman::Shortage:
        OneEach,
        TwoForTheFirst { among: Vec<u32> },
        NoneForTheLast,
        TwoEach,
    );
}

fn taxman_playability() {
    let _: fn(Vec<u32>) -> taxman::Playability = taxman::Playability::Order;
    let _: fn(Vec<u32>) -> taxman::Playability = taxman::Playability::Blocked;
    let _ = |value: taxman::Playability| match value {
        taxman::Playability::Order(_) | taxman::Playability::Blocked(_) => (),
    };
}

fn taxman_error() {
    variants!(taxman::Error: NoProofs);
    fields!(taxman::Error: RepeatedCard { card: u32 });
    fields!(taxman::Error: File { path: PathBuf, kind: io::ErrorKind, message: String });
    fields!(taxman::Error: BadFile { path: PathBuf, cause: String });
    fields!(taxman::Error: UnknownVersion { path: PathBuf, version: u64 });
    fields!(taxman::Error: PartCount { parts: u32, limit: u32 });
    fields!(taxman::Error: NoSuchPart { part: u32, parts: u32 });
    fields!(taxman::Error: Undone {
        parts: Vec<u32>,
        first_fault: Box<taxman::Error>,
        best: Box<taxman::Outcome>
    });
}

fn taxman_proofs() {
    variants!(taxman::Proofs: Kept, Dropped);
    let _ = |value: taxman::Proofs| match value {
        taxman::Proofs::Kept | taxman::Proofs::Dropped => (),
    };
}

fn proof_trust() {
    variants!(proof::Trust: Rules, Hooks);
}

fn proof_error() {
    variants!(proof::Error:
        Rejected { line: u64, reason: proof::Reason },
        Stopped { reason: Stop },
        TooLarge { limit: usize },
        SharedName { name: String },
        TextTooLong { text: String },
        TooLargeToDraw { limit: usize },
    );
    let _: fn(io::Error) -> proof::Error = proof::Error::Io;
    let _: fn(Error) -> proof::Error = proof::Error::Search;
}

fn proof_reason() {
    variants!(proof::Reason:
        NotAProof,
        Empty,
        Utf16,
        Compressed,
        UnknownVersion { version: u64 },
        LineTooLong,
        Truncated,
        Expected { expected: &'static str, found: String },
        TrustsHooks,
        OneSided,
        NoSuchMove { name: String },
        SharedName { name: String },
        RepeatedMove { name: String },
        MissingReply { name: String },
        WrongTurn,
        NotOver,
        Over,
        UnknownPosition { number: u64 },
        Circular { number: u64 },
        OtherPosition { number: u64 },
        NotBounded { needed: i128 },
        FallsShort { needed: i128, shown: i128 },
    );
}

#[cfg(feature = "serde")]
fn stream_error() {
    variants!(StreamError:
        NotSavedWork,
        WrongKind { found: String, expected: &'static str },
        UnknownVersion { version: u32 },
        WrongLabel { found: String, expected: String },
        Truncated,
        Damaged,
        Mismatch { reason: String },
        Unencodable { reason: String },
    );
    let _: fn(io::Error) -> StreamError = StreamError::Io;
}

fn fault<S, M>() {
    let _: fn([S; 2], [Verdict; 2]) -> Fault<S, M> =
        |states, verdicts| Fault::Verdict { states, verdicts };
}

fn error() {
    let _: fn(IndexFault) -> Error = Error::Index;
}

fn octal_error() {
    variants!(OctalError:
        NoDigits,
        BadStart,
        BadDigit { place: usize, found: char },
        TooLong { limit: usize },
    );
}

fn index_fault() {
    variants!(IndexFault:
        RoundTrip { index: u64, returned: Option<u64> },
        NoSuchState { from: u64, to: u64 },
        LeavesTable { from: u64 },
        Shared { index: u64, from: u64 },
        WrongEntry { index: u64 },
    );
}
