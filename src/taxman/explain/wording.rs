//! An explanation in plain words: a game that reaches the score, and why none passes it.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use super::Explanation;
use super::piles::{Pile, piles};
use super::reasons::{needs_payers, tell};
use crate::prose::{Block, and_list, joined, sum, write_blocks};
use crate::taxman::rules::{Card, Position};

/// A longer game is shown by its two ends.
const LONGEST_GAME: usize = 60;

const RULES: &str = "You may pick a card only if a smaller card that divides it is still on the table. \
    You score your card, and the taxman takes all such smaller cards. When you cannot pick, he takes \
    the rest.";

const PRIMES: &str = "Here a card's \"divisors\" are the smaller numbers that divide it exactly. A \
    \"prime\" is a card whose only divisor is 1.";

const PAYERS: [&str; 3] = [
    "Divide a card by a prime that goes into it, and you get one of its \"payers\". The payers of 12 \
     are 12~/~2~=~6 and 12~/~3~=~4. Its other divisors (1, 2 and 3) each divide a payer. That is true \
     of every card: you reach any divisor by dividing by one prime after another, and the first step \
     lands on a payer.",
    "When a card leaves the table, none of its divisors stays behind. If you picked it, the taxman \
     takes them. If he took it, they divide your pick too, so he takes them as well. So once a \
     card's payers have all gone, all its divisors have gone, and it cannot be picked.",
    "So each pick needs a payer to give to the taxman. It \"uses up\" that payer, which no other pick \
     can use. If it has more payers on the table, he takes those too, unused. Picking other cards \
     never helps, as it only takes cards away.",
];

const SHARING: &str = "A few cards are in two piles. If you pick one, share its points between them \
    as below. Any sharing is fair if the parts add up to the card; this one makes the proof work. \
    In a sum, \"for\" names the card that a part comes from.";

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let game: &Position = self.solution.as_ref();
        let mut blocks = Vec::from(Self::rules());
        if !game.picks().is_empty() {
            let (n, score, tax) = (game.n(), game.score(), game.tax());
            blocks.push(Block::Paragraph(format!(
                "On the cards 1 to {n}, the best score is {score}, to the taxman's {tax}."
            )));
            blocks.push(game_heading(game));
            blocks.extend(turns(game));
        }
        blocks.extend(self.proof());
        write_blocks(f, &blocks)
    }
}

fn game_heading(game: &Position) -> Block {
    Block::Heading(format!("A game that scores {}", game.score()))
}

fn turns(game: &Position) -> Vec<Block> {
    let picks = game.picks();
    if picks.len() > LONGEST_GAME {
        let [first, last] = [0, picks.len() - 6].map(|start| joined(&picks[start..][..6], ", "));
        let command = format!("perfect-play~taxman~solve~{}", game.n());
        let text = format!("Pick {first}, ..., {last}. `{command}` lists every pick.");
        return vec![Block::Paragraph(text)];
    }
    let turn = |(turn, (pick, tax)): (u32, (Card, &[Card]))| {
        format!("turn {turn}: pick {pick}, tax {}", joined(tax, ", "))
    };
    let left: Vec<Card> = game.cards().collect();
    let ending = match left.is_empty() {
        true => "No card is left.".into(),
        false => format!("The taxman also gets what is left: {}.", and_list(&left)),
    };
    let score = sum(picks.iter(), game.score());
    vec![
        Block::Table((1..).zip(game.turns()).map(turn).collect()),
        Block::Paragraph(format!("You score {score}. {ending}")),
    ]
}

impl Explanation {
    pub(in crate::taxman) fn rules() -> [Block; 2] {
        let heading = Block::Heading("The rules".into());
        [heading, Block::Paragraph(RULES.into())]
    }

    /// The best game, for a page that shows its turns on the cards.
    pub(in crate::taxman) fn caption(&self) -> Vec<Block> {
        let game: &Position = self.solution.as_ref();
        let score = match game.picks() {
            [] => return Vec::new(),
            picks if picks.len() > LONGEST_GAME => game.score().to_string(),
            picks => sum(picks.iter(), game.score()),
        };
        let text = format!(
            "Pick the dark cards above, turn by turn. Each light card says which pick it is the tax \
             for. You score {score}."
        );
        vec![game_heading(game), Block::Paragraph(text)]
    }

    /// Why no game scores more than the best one.
    pub(in crate::taxman) fn proof(&self) -> Vec<Block> {
        let (n, score) = (self.solution.n(), self.solution.score());
        if score == 0 {
            return vec![Block::Paragraph(format!(
                "With n = {n}, no card has a smaller one that divides it, so the best score is 0."
            ))];
        }
        let mut blocks = vec![Block::Heading("Why no game scores more".into())];
        match self.groups() {
            Some(groups) => blocks.extend(pencil_proof(self.solution.as_ref(), &piles(groups))),
            None => blocks.push(Block::Paragraph(self.too_large())),
        }
        blocks
    }

    fn too_large(&self) -> String {
        let (n, score) = (self.solution.n(), self.solution.score());
        let bounds = [
            ("counting", self.counting),
            ("matching", self.matching),
            ("parity", self.parity),
        ];
        let proof = match bounds.iter().find(|(_, bound)| *bound == score) {
            Some((name, _)) => format!("The game reaches the {name} ceiling, so none beats it."),
            None => format!(
                "All are too high, so it splits the games into cases, by whether they pick one card \
                 or another, until no case can score more than {score}."
            ),
        };
        format!(
            "This board is too large to tell with a pencil: no short proof was found. The computer \
             works out three \"ceilings\", numbers that no score can pass, by methods that the manual \
             describes: {}. {proof} `perfect-play~taxman~solve~{n} --certificate~FILE` saves a proof \
             that a computer can check.",
            and_list(&bounds.map(|(name, bound)| format!("{name} gives {bound}")))
        )
    }
}

fn pencil_proof(board: &Position, piles: &[Pile<'_>]) -> Vec<Block> {
    let mut blocks = vec![Block::Paragraph(format!(
        "{PRIMES} The 1 has no divisor, so it is never picked. We sort all the other cards into \
         piles, and find the most points that each pile can give you in any game."
    ))];
    let shares = shares(piles);
    if !shares.is_empty() {
        blocks.extend([Block::Paragraph(SHARING.into()), Block::Table(shares)]);
    }
    let first_with_payers = piles.iter().position(needs_payers);
    for (place, pile) in piles.iter().enumerate() {
        if first_with_payers == Some(place) {
            blocks.push(Block::Heading("Payers".into()));
            blocks.extend(PAYERS.map(|text| Block::Paragraph(text.into())));
        }
        blocks.push(Block::Heading(format!("Pile {}", place + 1)));
        blocks.extend(tell(board, pile));
    }
    let totals = || piles.iter().map(Pile::total);
    blocks.push(Block::Heading("Adding up".into()));
    blocks.push(Block::Paragraph(format!(
        "A score is the sum of what the piles give. So no game scores more than {}. The game above \
         scores exactly that, so it is the best.",
        sum(totals(), totals().sum())
    )));
    blocks
}

/// Such as "21: pile 2 gets 12, pile 3 gets 9", for each card in two piles.
fn shares(piles: &[Pile<'_>]) -> Vec<String> {
    let mut parts: BTreeMap<Card, Vec<String>> = BTreeMap::new();
    for (number, pile) in (1..).zip(piles) {
        for member in pile.members.iter().filter(|of| of.worth < of.card) {
            let part = format!("pile {number} gets {}", member.worth);
            parts.entry(member.card).or_default().push(part);
        }
    }
    let share = |(card, parts): (Card, Vec<String>)| format!("{card}: {}", parts.join(", "));
    parts.into_iter().map(share).collect()
}
