//! Chess endings, against published results.

use perfect_play::{Game, Limits, Solver, Tablebase, Verdict, legal_moves, proof};

use crate::chess_endings::{Count, Ending, LONGEST_MATES, Tables};

#[test]
fn endings_of_three_men_have_the_published_longest_mates() {
    let (mut tables, limits) = (Tables::new(Count::ToMate), Limits::new());
    for (name, published) in LONGEST_MATES.into_iter().filter(|it| it.0.len() == 3) {
        let table = tables.table(name, &limits).unwrap();
        assert_eq!(Ending::longest_mates(&table), published, "{name}");
    }
    let pawn = tables.table("KPK", &limits).unwrap();
    assert_eq!(pawn.verify(&limits), Ok(None));
    let (mut position, _) = pawn.iter().find(|it| it.1 == Verdict::Loss(56)).unwrap();
    let line = pawn.best_line(&position).unwrap();
    assert_eq!(line.len(), 56);
    for mv in line {
        assert!(legal_moves(&*pawn, &position).contains(&mv));
        position = position.play(mv);
    }
    assert_eq!(legal_moves(&*pawn, &position), []);
    assert_eq!(pawn.final_score(&position), -1);

    for verdict in [Verdict::Win(21), Verdict::Loss(24), Verdict::Draw] {
        let (position, _) = pawn.iter().find(|it| it.1 == verdict).unwrap();
        let mut file = Vec::new();
        proof::write_verdict(&mut Solver::new(&*pawn), &position, &mut file).unwrap();
        let checked = proof::check_verdict(pawn.game(), &position, &file[..]).unwrap();
        assert_eq!(checked.verdict(), verdict);
    }
}

/// Ronald de Man's generator gives 62 plies to the capture.
#[test]
#[ignore = "slow"]
fn queen_against_rook_counts_to_mate_or_to_the_capture() {
    let limits = Limits::new();
    for (count, longest) in [(Count::ToMate, 70), (Count::ToConversion, 62)] {
        let ending = Tables::new(count).ending("KQKR", &limits).unwrap();
        let table = Tablebase::outcomes(ending, &limits).unwrap();
        let mut verdicts = table.counts().into_iter().map(|(verdict, _)| verdict);
        let slowest = verdicts.find(|it| matches!(it, Verdict::Loss(_)));
        assert_eq!(slowest, Some(Verdict::Loss(longest)));
    }
}
