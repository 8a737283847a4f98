//! Certificates for the chocolate boxes.

use std::io;

use perfect_play::boxes::{self, CertificateError, Certified};
use perfect_play::{Limits, proof};

fn certificate(start: &[u64]) -> String {
    let mut file = Vec::new();
    boxes::certify(start, &Limits::new(), &mut file).unwrap();
    String::from_utf8(file).unwrap()
}

fn check(file: &str) -> Result<Certified, CertificateError> {
    boxes::check_certificate(file.as_bytes(), &Limits::new())
}

#[test]
fn certificates_agree_with_solve_and_give_a_winning_move() {
    let limits = Limits::new();
    let small = (2..=5).flat_map(|count| {
        let digits = move |code: u64| {
            (0..count)
                .map(|place| code / 4u64.pow(place) % 4 + 1)
                .collect()
        };
        (0..4u64.pow(count)).map(digits)
    });
    for start in small.chain([vec![4, 12, 20], vec![12, 2, 10, 8, 6], vec![2; 9]]) {
        let mut file = Vec::new();
        let reply = boxes::certify(&start, &limits, &mut file).unwrap();
        let certified = boxes::check_certificate(&file[..], &limits).unwrap();
        assert_eq!(
            (certified.boxes(), certified.winning_move()),
            (&start[..], reply)
        );
        let is_won = |boxes: &[u64]| boxes::solve(boxes, &limits).unwrap().is_some();
        assert_eq!(reply.is_some(), is_won(&start), "{start:?}");
        assert!(reply.is_none_or(|reply| !is_won(&reply.apply(&start).unwrap())));
    }
}

#[test]
fn version_one_is_still_read() {
    let certified = check(include_str!("version-1-boxes.proof")).unwrap();
    assert_eq!(certified.boxes(), [2, 3, 4, 2, 2]);
    assert!(certified.winning_move().is_some());
}

#[test]
fn a_changed_label_is_refused() {
    let file = certificate(&[3, 5, 7]);
    let with_label = |label| check(&file.replace("boxes 3 5 7", label)).unwrap_err();
    assert!(matches!(
        with_label("boxes 3 5 8"),
        CertificateError::Proof(proof::Error::Rejected { .. })
    ));
    for label in ["boxes 3 0 7", "boxes", "boxes 65536 1"] {
        assert!(matches!(with_label(label), CertificateError::Boxes(_)));
    }
    for label in ["heaps 3 5 7", "boxes 3 five 7"] {
        assert!(matches!(with_label(label), CertificateError::NotForBoxes));
    }
}

#[test]
fn a_bound_that_names_no_winner_and_a_trusting_proof_are_refused() {
    let file = certificate(&[3, 5, 7]);
    let vague = check(&file.replace("at-most 0", "at-most 1"));
    assert!(matches!(vague, Err(CertificateError::Undecided { .. })));
    let trusting = check(&file.replace("trust rules", "trust hooks"));
    assert!(matches!(trusting, Err(CertificateError::Proof(_))));
}

#[test]
fn large_boxes_are_refused_or_stopped() {
    let certify = |start: &[u64]| boxes::certify(start, &Limits::new().node_limit(999), io::sink());
    for start in [&[1; 101][..], &[u64::MAX, 2], &[7]] {
        assert!(matches!(certify(start), Err(CertificateError::Boxes(_))));
    }
    assert!(matches!(
        certify(&[1001, 2001, 3001, 4001, 5001]),
        Err(CertificateError::Proof(proof::Error::Stopped { .. }))
    ));
}
