//! A game as a picture, and with its proof as a page.

use perfect_play::taxman::{Error, HANDOUT_MAX_CARDS, Position, handout, largest_first};

use crate::explanations::explained;

/// What each piece of text says, in the order drawn.
fn words(svg: &str) -> String {
    let texts = svg
        .lines()
        .filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    texts.map(|(_, words)| words).collect::<Vec<_>>().join("|")
}

fn number(line: &str, name: &str) -> u32 {
    let (_, rest) = line.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

#[test]
fn a_handout_has_every_card_and_every_payment() {
    let over = words(&handout(&Position::after(6, &[4, 6]).unwrap()).unwrap());
    assert!(
        over.contains("You 10, taxman 11") && over.contains("left over"),
        "{over}"
    );
    assert!(
        over.ends_with(
            "1|for 4|2|for 4|3|for 6|4|turn 1|5|left|6|turn 2|1.|4|pays|1|2|2.|6|pays|3"
        ),
        "{over}"
    );
    assert!(words(&handout(&Position::new(6).unwrap()).unwrap()).contains("still on the table"));
}

#[test]
fn every_card_is_on_the_page() {
    for n in [0, 1, 24, 840] {
        let svg = handout(&largest_first(n).unwrap()).unwrap();
        for tile in svg.lines().filter(|line| line.starts_with("<rect x")) {
            assert!(number(tile, "x") + number(tile, "width") < number(&svg, "width"));
            assert!(number(tile, "y") + number(tile, "height") < number(&svg, "height"));
        }
    }
    let too_large = Position::new(HANDOUT_MAX_CARDS + 1).unwrap();
    assert!(matches!(
        handout(&too_large),
        Err(Error::BoardTooLarge { .. })
    ));
}

#[test]
fn a_page_has_the_cards_the_game_and_every_word_of_the_proof() {
    for n in [2, 12, 24, 45, 48, 54, 78, 200] {
        let explanation = explained(n);
        let (page, text) = (words(&explanation.handout()), explanation.to_string());
        let game = words(&handout(explanation.solution().as_ref()).unwrap());
        let (cards, _) = game.split_once("|1.|").unwrap();
        assert!(page.starts_with(cards), "{page}");

        let start = text.find("Why no game scores more").unwrap();
        let proof: Vec<&str> = (text[start..].split_whitespace())
            .filter(|word| !word.starts_with("---"))
            .collect();
        assert!(page.replace('|', " ").contains(&proof.join(" ")), "{page}");
    }
    assert!(words(&explained(12).handout()).contains("11 + 9 + 10 + 8 + 12 = 50"));
}

#[test]
fn a_page_is_a4_or_says_that_it_is_longer_and_nothing_runs_off_it() {
    for n in (0..=78).chain([127, 500]) {
        let svg = explained(n).handout();
        let (width, height) = (number(&svg, "width"), number(&svg, "height"));
        let is_long = svg.contains("longer than A4");
        assert!(width == 794 && (height == 1123) != is_long && height >= 1123);
        assert_eq!(is_long, matches!(n, 54 | 70..=76 | 127 | 500), "{n}");
        for line in svg.lines().filter(|line| line.contains(r#""start""#)) {
            let length = words(line).len() as u32 * number(line, "font-size") / 2;
            assert!(number(line, "x") + length <= width - 40, "{line}");
            assert!(number(line, "y") <= height - 20, "{line}");
        }
    }
}
