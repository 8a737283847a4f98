//! The functions and constants that `boxes` gained.

use std::io::{Read, Write};

use perfect_play::{Limits, boxes};

fn explanation() {
    let _: fn(&boxes::Explanation) -> (u64, u64, u64) = boxes::Explanation::units;
    let _: fn(&boxes::Explanation) -> bool = boxes::Explanation::is_winning;
    let _: fn(&boxes::Explanation) -> u128 = boxes::Explanation::winning_moves;
    let _: fn(&boxes::Explanation) -> Option<boxes::Move> = boxes::Explanation::best_move;
    let _: fn(&boxes::Explanation) -> u32 = boxes::Explanation::length;
}

fn functions<W: Write, R: Read>() {
    let _: fn((u64, u64, u64)) -> Result<boxes::Explanation, boxes::Error> = boxes::explain;
    let _: fn(&[u64], &Limits, W) -> Result<Option<boxes::Transfer>, boxes::CertificateError> =
        boxes::certify;
    let _: fn(R, &Limits) -> Result<boxes::Certified, boxes::CertificateError> =
        boxes::check_certificate;
    let _: fn(u64) -> Result<boxes::Starts, boxes::Error> = boxes::explain_total;
}

fn certified() {
    let _: fn(&boxes::Certified) -> &[u64] = boxes::Certified::boxes;
    let _: fn(&boxes::Certified) -> Option<boxes::Transfer> = boxes::Certified::winning_move;
}

fn moves() {
    let _: fn((u64, u64, u64), (u64, u64, u64)) -> Result<boxes::Move, boxes::Error> =
        boxes::Move::between;
}

fn constants() {
    const _: () = assert!(boxes::Starts::MAP_MAX_TOTAL >= 1024_u64);
}

fn starts() {
    let _: fn(boxes::Starts) -> Result<String, boxes::Error> = boxes::Starts::map;
    let _: fn(boxes::Starts) -> u128 = boxes::Starts::count;
    let _: fn(boxes::Starts) -> u128 = boxes::Starts::winning;
    let _: fn(boxes::Starts) -> u128 = boxes::Starts::losing;
}
