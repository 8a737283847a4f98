//! Why one pile gives no more than its total, in plain words.

use super::piles::{Loss, Pile, worth};
use super::steps::{Cap, Member, Shortage};
use crate::prose::{Block, and_list, counted, joined, sum};
use crate::taxman::rules::{Card, Position};

/// Whether the argument for this pile speaks of payers. The plain count does not.
pub(super) fn needs_payers(pile: &Pile<'_>) -> bool {
    let is_plain = |cap: &Cap| cap.pool == [1] || cap.shortage == Shortage::TwoEach;
    !pile.losses.iter().all(|loss| is_plain(loss.cap))
}

pub(super) fn tell(board: &Position, pile: &Pile<'_>) -> Vec<Block> {
    let Some(Loss { cap: outermost, .. }) = pile.losses.last() else {
        return vec![Block::Paragraph(format!(
            "The rest: {}.{} Even a game that picks all of this pile gets only {} from it.",
            and_list(&pile.cards()),
            parts(pile),
            added(&pile.members)
        ))];
    };
    let mut blocks = match outermost.shortage {
        Shortage::TwoEach => plain_count(board, outermost),
        _ if outermost.pool == [1] => vec![primes(pile)],
        _ => contest(board, pile, outermost),
    };
    blocks.push(Block::Paragraph(conclusion(pile)));
    blocks
}

fn primes(pile: &Pile<'_>) -> Block {
    Block::Paragraph(format!(
        "Primes: {}.{} A prime can be picked only while the 1 is on the table. The first pick of \
         any game gives the 1 to the taxman. So at most one prime can be picked.",
        and_list(&pile.cards()),
        parts(pile)
    ))
}

fn plain_count(board: &Position, cap: &Cap) -> Vec<Block> {
    let idle = Vec::from_iter((2..=board.n()).filter(|card| !cap.pool.contains(card)));
    let each_takes_two = format!(
        "The other cards: {}. Each has a divisor besides the 1. Picking one takes at least two cards \
         off the table, not counting the 1: the card that you pick, and such a divisor. (On the first \
         turn all its divisors are there. On later turns the 1 has gone, so it needs another.)",
        and_list(&cap.cards)
    );
    let too_few = format!(
        "Neither of those two cards can be a prime above half of {} (here {}). Such a prime is not \
         in this pile, and is too large to be a divisor of any card. So both come from these {} \
         cards: {}. To make {} picks would take {} cards, so at most {} can be picked.",
        board.n(),
        and_list(&idle),
        cap.pool.len(),
        and_list(&cap.pool),
        cap.most + 1,
        2 * (cap.most + 1),
        cap.most
    );
    vec![Block::Paragraph(each_takes_two), Block::Paragraph(too_few)]
}

/// The cards of the pool that `card` can use up, smallest first.
fn needs(board: &Position, cap: &Cap, card: Card) -> Vec<Card> {
    let mut needs = match cap.pool.contains(&card) {
        true => vec![card],
        false => board.sieve.maximal_factors(card).to_vec(),
    };
    needs.sort_unstable();
    needs
}

/// The cards of the cap that can use up `wanted`.
fn rivals(board: &Position, cap: &Cap, wanted: &[Card]) -> Vec<Card> {
    let wants = |&card: &Card| (needs(board, cap, card).iter()).any(|need| wanted.contains(need));
    cap.cards.iter().copied().filter(wants).collect()
}

fn contest(board: &Position, pile: &Pile<'_>, outermost: &Cap) -> Vec<Block> {
    let is_payer = |card: &Card| outermost.pool.contains(card);
    let (payers, paid): (Vec<Card>, Vec<Card>) =
        outermost.cards.iter().copied().partition(is_payer);
    let entry = |&card: &Card| format!("{card}: {}", joined(needs(board, outermost, card), " or "));
    let listed = match payers.is_empty() {
        true => "Each is listed below with its payers",
        false => "We list the payers of some below",
    };
    let mut blocks = vec![
        Block::Paragraph(format!(
            "The cards: {}.{} {listed}. A pick uses up one card from its \
             list, and afterwards the whole list is gone.",
            and_list(&outermost.cards),
            parts(pile)
        )),
        Block::Table(paid.iter().map(entry).collect()),
    ];
    blocks.extend(payers_in_the_pile(board, outermost, &payers));
    if pile.losses.len() == 1 {
        blocks.push(Block::Paragraph(limit(board, outermost, true)));
        return blocks;
    }
    let whole = added(&pile.members);
    let text = format!("Picking the whole pile would give {whole}. But:");
    blocks.push(Block::Paragraph(text));
    for (place, loss) in pile.losses.iter().enumerate() {
        let limit = limit(board, loss.cap, loss.cap == outermost);
        let text = format!("{limit} {}", cost(loss));
        blocks.push(Block::step(&label(place), text));
    }
    blocks
}

/// The lists of the cap's cards that are `payers` of its other cards, if it has any.
fn payers_in_the_pile(board: &Position, cap: &Cap, payers: &[Card]) -> Option<Block> {
    let &first = payers.first()?;
    let pay = if payers.len() == 1 { "pays" } else { "pay" };
    Some(Block::Paragraph(format!(
        "That leaves {}, which {pay} in this pile: {first} is a payer of {}. Picking a payer uses it \
         up too. So we ignore its own payers, and its list is just that card.",
        and_list(payers),
        and_list(&rivals(board, cap, &[first])[1..])
    )))
}

fn limit(board: &Position, cap: &Cap, is_whole_pile: bool) -> String {
    let (count, size) = (cap.cards.len(), cap.pool.len());
    let cards = match is_whole_pile {
        true => format!("All {count} cards of the pile"),
        false => format!("Look at the {count} cards {}. They", and_list(&cap.cards)),
    };
    let (wanted, names) = (counted(size as u64, "card"), and_list(&cap.pool));
    let pool = format!("the {wanted} on their lists ({names})");
    let why = match &cap.shortage {
        Shortage::TwoForTheFirst { among } if among.len() == size => format!(
            "Each list has two or more cards, so the first pick from these {count} leaves at most {} \
             of the {size}. Each later pick uses up one more.",
            size - 2
        ),
        Shortage::TwoForTheFirst { among } => one_goes_unused(board, cap, among),
        Shortage::NoneForTheLast => none_for_the_last(board, cap),
        Shortage::OneEach | Shortage::TwoEach => "Each pick uses up one.".into(),
    };
    let most = cap.most;
    format!("{cards} compete for {pool}. {why} So at most {most} of the {count} can be picked.")
}

/// The first pick to want any of `among` may use up none of them: its list may have other cards, and
/// these may have gone already.
fn one_goes_unused(board: &Position, cap: &Cap, among: &[Card]) -> String {
    let (count, left) = (cap.cards.len(), cap.pool.len() - 1);
    let (rivals, among) = (and_list(&rivals(board, cap, among)), and_list(among));
    format!(
        "Of these {count} cards, only {rivals} have any of {among} on their lists, and each has two \
         or more. After the first of these picks, at least two of {among} are gone, and it used at \
         most one. So one is never used by these {count} cards. If none is picked, all go unused. \
         That leaves at most {left} to use, one for each pick."
    )
}

fn none_for_the_last(board: &Position, cap: &Cap) -> String {
    let listing = |(place, &card): (usize, &Card)| {
        let name = |rival: Card| match rival == card {
            true => "itself".into(),
            false => rival.to_string(),
        };
        let names: Vec<String> = rivals(board, cap, &[card]).into_iter().map(name).collect();
        let verb = if place == 0 { " is listed" } else { "" };
        format!("{card}{verb}~for~{}", and_list(&names))
    };
    format!(
        "Each of those is on two or more lists: {}. If you tried to pick all {}, each card on the \
         last pick's list would be on an earlier pick's list too, and so already gone. That pick would \
         be impossible.",
        joined(cap.pool.iter().enumerate().map(listing), "; "),
        cap.cards.len()
    )
}

fn cost(loss: &Loss<'_>) -> String {
    let count = loss.cap.cards.len();
    let (missed, more) = (count - loss.cap.most, loss.cheapest.len());
    let labels: Vec<String> = loss.inner.iter().copied().map(label).collect();
    let which = match labels.is_empty() {
        true => String::new(),
        false => format!(
            " We counted {} of those in {}, so {more} more must go, from anywhere among the {count}.",
            missed - more,
            and_list(&labels)
        ),
    };
    format!(
        "You must give up at least {missed} of them.{which} At best you give up {} worth least of \
         all {count}, and lose {}.",
        how_many(more),
        added(&loss.cheapest)
    )
}

fn conclusion(pile: &Pile<'_>) -> String {
    if let [Loss { cap, .. }] = pile.losses[..] {
        let mut best = pile.members.clone();
        Member::sort(&mut best);
        let (cards, most) = (how_many(cap.most), added(&best[..cap.most]));
        return format!("At best you get {cards} worth most, so this pile gives at most {most}.");
    }
    let costs = pile.losses.iter().map(|loss| worth(&loss.cheapest));
    let (whole, costs, total) = (worth(&pile.members), joined(costs, " -~"), pile.total());
    format!("So this pile gives at most {whole} -~{costs} =~{total}.")
}

/// A sentence, after a space, on the cards that have only part of their points in this pile.
fn parts(pile: &Pile<'_>) -> String {
    let parts: Vec<String> = (pile.members.iter())
        .filter(|member| member.worth < member.card)
        .map(|Member { card, worth }| format!("{card} is worth only {worth}"))
        .collect();
    match parts.is_empty() {
        true => String::new(),
        false => format!(" In this pile {}.", parts.join("; ")),
    }
}

/// Such as "25 + 12 (for 21) = 37".
fn added(members: &[Member]) -> String {
    let term = |&Member { card, worth }: &Member| match worth == card {
        true => card.to_string(),
        false => format!("{worth}~(for~{card})"),
    };
    sum(members.iter().map(term), worth(members))
}

fn how_many(cards: usize) -> String {
    match cards {
        1 => "the card".into(),
        _ => format!("the {cards} cards"),
    }
}

/// "(a)", "(b)" and so on. No pile has anywhere near as many caps as there are letters.
fn label(place: usize) -> String {
    format!("({})", char::from(b'a' + place as u8))
}
