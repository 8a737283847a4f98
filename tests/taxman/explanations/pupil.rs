//! Checking a printed proof as a pupil would: from its words and the rules, not from the steps.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use perfect_play::taxman::{Position, bound, optimal};

use super::most_picked;
use super::reader::Reader;
use crate::plain;

/// Up to here, each limit by payers is also tried by brute force.
const MOST_CARDS_SEARCHED: u32 = 48;

/// By card, its points in one pile.
type Pile = BTreeMap<u32, u32>;

/// By card, the cards that it can use up.
type Lists = BTreeMap<u32, Vec<u32>>;

pub fn check(n: u32, text: &str) {
    let mut pupil = Pupil {
        n,
        text: Reader::new(text),
    };
    for rule in [
        "only if a smaller card that divides it",
        "takes all such smaller cards",
    ] {
        pupil.text.expect(rule, []);
    }
    if n < 2 {
        pupil.text.expect("With n = #, no card", [&[n]]);
        pupil.text.expect("the best score is 0.", []);
    } else {
        let score = pupil.game();
        match pupil.text.maybe::<0>("too large to tell") {
            Some(_) => pupil.ceilings(score),
            None => pupil.proof(score),
        }
    }
    pupil.text.finish();
}

struct Pupil {
    n: u32,
    text: Reader,
}

fn count(cards: &[u32]) -> u32 {
    cards.len() as u32
}

fn is_prime(card: u32) -> bool {
    plain::layer(card) == 1
}

fn by_falling_worth(cards: &[u32], pile: &Pile) -> Vec<u32> {
    let mut cards = cards.to_vec();
    cards.sort_by_key(|card| Reverse((pile[card], *card)));
    cards
}

fn cards_of(pile: &Pile) -> Vec<u32> {
    pile.keys().copied().collect()
}

impl Pupil {
    /// Reads `lead` and the sum of the `cards`' points, and returns that.
    #[track_caller]
    fn sum(&mut self, lead: &str, cards: &[u32], pile: &Pile) -> u32 {
        let term = |&card: &u32| match pile[&card] {
            whole if whole == card => vec![card],
            part => vec![part, card],
        };
        let terms: Vec<u32> = cards.iter().flat_map(term).collect();
        let total: u32 = cards.iter().map(|card| pile[card]).sum();
        match cards.len() {
            1 => self.text.expect(&format!("{lead} #"), [&terms]),
            _ => (self.text).expect(&format!("{lead} # = #"), [&terms, &[total]]),
        }
        total
    }

    fn game(&mut self) -> u32 {
        let n = self.n;
        let best = optimal(n).unwrap();
        let score = best.score() as u32;
        self.text.expect(
            "cards 1 to #, the best score is #, to the taxman's #.",
            [&[n], &[score], &[n * (n + 1) / 2 - score]],
        );
        self.text.expect("A game that scores #", [&[score]]);
        if let Some([first, last]) = self.text.maybe("Pick #, ..., #.") {
            assert!(best.picks().starts_with(&first) && best.picks().ends_with(&last));
            self.text.expect("taxman solve #`", [&[n]]);
            return score;
        }
        let (mut table, mut picks): (Vec<u32>, Vec<u32>) = ((1..=n).collect(), Vec::new());
        while let Some([turn, pick, tax]) = self.text.maybe("turn #: pick #, tax #") {
            assert!(plain::legal_picks(&table).contains(&pick[0]));
            assert_eq!(tax, plain::tax(&table, pick[0]));
            table = plain::without(&table, pick[0]);
            picks.extend(pick);
            assert_eq!(turn, [count(&picks)]);
        }
        let whole: Pile = picks.iter().map(|&card| (card, card)).collect();
        assert_eq!(self.sum("You score", &picks, &whole), score);
        assert!(plain::legal_picks(&table).is_empty());
        match table.is_empty() {
            true => self.text.expect("No card is left.", []),
            false => self.text.expect("what is left: #.", [&table]),
        }
        score
    }

    fn ceilings(&mut self, score: u32) {
        let start = Position::new(self.n).unwrap();
        let [counting, matching, parity] = [
            bound::counting(&start).value(),
            bound::matching(&start).unwrap().value(),
            bound::parity(&start).unwrap().value(),
        ]
        .map(|ceiling| [ceiling as u32]);
        self.text.expect(
            "counting gives #, matching gives # and parity gives #.",
            [&counting, &matching, &parity],
        );
        if parity[0] > score {
            self.text
                .expect("no case can score more than #.", [&[score]]);
        }
        self.text
            .expect("taxman solve # --certificate", [&[self.n]]);
    }

    fn proof(&mut self, score: u32) {
        self.text
            .expect("only divisor is 1. The 1 has no divisor", []);
        let mut shares = Vec::new();
        while let Some(share) = self.text.maybe::<5>("#: pile # gets #, pile # gets #") {
            shares.push(share.concat());
        }
        let (mut piles, mut totals): (Vec<Pile>, Vec<u32>) = (Vec::new(), Vec::new());
        loop {
            if let Some([card]) = self.text.maybe("The payers of # are") {
                self.payers_of(card[0]);
            }
            let Some([number]) = self.text.maybe("Pile #") else {
                break;
            };
            let (pile, total) = self.pile();
            piles.push(pile);
            totals.push(total);
            assert_eq!(number, [count(&totals)]);
        }
        let mut shares = shares.into_iter();
        for card in 2..=self.n {
            let parts: Vec<[u32; 2]> = ((1..).zip(&piles))
                .filter_map(|(number, pile)| Some([number, *pile.get(&card)?]))
                .collect();
            assert_eq!(parts.iter().map(|[_, part]| part).sum::<u32>(), card);
            if parts.len() > 1 {
                assert_eq!(shares.next(), Some([vec![card], parts.concat()].concat()));
            }
        }
        assert_eq!(shares.next(), None);
        let whole: Pile = totals.iter().map(|&total| (total, total)).collect();
        assert_eq!(self.sum("no game scores more than", &totals, &whole), score);
    }

    fn payers_of(&mut self, card: u32) {
        let payers = plain::maximal_factors(card);
        let sum = |payer: &u32| format!("{card} / {} = {payer}", card / payer);
        let sums: Vec<String> = payers.iter().map(sum).collect();
        self.text.expect(&sums.join(" and "), []);
        let others: Vec<u32> = (1..card)
            .filter(|other| card.is_multiple_of(*other) && !payers.contains(other))
            .collect();
        self.text.expect("other divisors (#)", [&others]);
    }

    /// Returns the pile, and the most that it is shown to give.
    fn pile(&mut self) -> (Pile, u32) {
        let (kind, [cards]) = ["Primes", "The other cards", "The cards", "The rest"]
            .into_iter()
            .find_map(|kind| Some((kind, self.text.maybe(&format!("{kind}: #."))?)))
            .unwrap();
        let mut pile: Pile = cards.iter().map(|&card| (card, card)).collect();
        assert_eq!(cards, cards_of(&pile));
        assert!(cards.iter().all(|card| (2..=self.n).contains(card)));
        while let Some([card, part]) = self.text.maybe("# is worth only #") {
            assert_eq!(pile.insert(card[0], part[0]), Some(card[0]));
        }
        let total = match kind {
            "Primes" => {
                assert!(cards.iter().all(|&card| is_prime(card)));
                self.text.expect("while the 1 is on the table", []);
                self.text.expect("gives the 1 to the taxman", []);
                self.best(1, &pile)
            }
            "The other cards" => {
                let most = self.plain_count(&cards);
                self.best(most, &pile)
            }
            "The cards" => self.contest(&pile),
            _ => self.sum("gets only", &cards, &pile),
        };
        (pile, total)
    }

    fn best(&mut self, most: u32, pile: &Pile) -> u32 {
        self.how_many("At best you get", most, "worth most");
        let best = &by_falling_worth(&cards_of(pile), pile)[..most as usize];
        self.sum("gives at most", best, pile)
    }

    fn how_many(&mut self, lead: &str, cards: u32, end: &str) {
        match cards {
            1 => self.text.expect(&format!("{lead} the card {end}"), []),
            _ => (self.text).expect(&format!("{lead} the # cards {end}"), [&[cards]]),
        }
    }

    fn plain_count(&mut self, cards: &[u32]) -> u32 {
        assert!(!cards.iter().any(|&card| is_prime(card)));
        for words in ["besides the 1", "not counting the 1", "the 1 has gone"] {
            self.text.expect(words, []);
        }
        let (idle, others): (Vec<u32>, Vec<u32>) =
            (2..=self.n).partition(|&card| is_prime(card) && 2 * card > self.n);
        let most = count(&others) / 2;
        self.text.expect("half of # (here #)", [&[self.n], &idle]);
        self.text
            .expect("these # cards: #.", [&[count(&others)], &others]);
        self.text.expect(
            "To make # picks would take # cards, so at most # can",
            [&[most + 1], &[2 * most + 2], &[most]],
        );
        most
    }

    fn lists(&mut self, cards: &[u32]) -> Lists {
        let paid_by = |payer: u32| -> Vec<u32> {
            let is_paid = |&card: &u32| plain::maximal_factors(card).contains(&payer);
            cards.iter().copied().filter(is_paid).collect()
        };
        let payers: Vec<u32> = (cards.iter().copied())
            .filter(|&card| !paid_by(card).is_empty())
            .collect();
        let lead = match payers.is_empty() {
            true => "Each is listed below with its payers.",
            false => "We list the payers of some below.",
        };
        self.text.expect(lead, []);
        let mut lists = Lists::new();
        for &card in cards.iter().filter(|card| !payers.contains(card)) {
            let mut list = plain::maximal_factors(card);
            list.sort_unstable();
            self.text.expect("#: #", [&[card], &list]);
            lists.insert(card, list);
        }
        if let Some(&first) = payers.first() {
            self.text.expect("That leaves #, which pay", [&payers]);
            self.text.expect(
                "# is a payer of #. Picking a payer uses it up",
                [&[first], &paid_by(first)],
            );
            self.text
                .expect("ignore its own payers, and its list is just that card.", []);
        }
        lists.extend(payers.iter().map(|&payer| (payer, vec![payer])));
        lists
    }

    fn contest(&mut self, pile: &Pile) -> u32 {
        let all = cards_of(pile);
        let lists = self.lists(&all);
        if self.text.maybe::<0>("Picking the whole pile").is_none() {
            let (cards, most) = self.limit(&lists);
            assert_eq!(cards, all);
            return self.best(most, pile);
        }
        let whole = self.sum("would give", &all, pile);
        // For each step: its cards, and how many of them it charged for.
        let mut steps: Vec<(Vec<u32>, u32)> = Vec::new();
        let mut subtraction = whole.to_string();
        let mut left = whole;
        while steps.last().is_none_or(|(cards, _)| *cards != all) {
            let (cards, most) = self.limit(&lists);
            let missed = count(&cards) - most;
            self.text.expect("give up at least # of them.", [&[missed]]);
            let mut counted = 0;
            for (earlier, charged) in &steps {
                let shared = earlier.iter().filter(|card| cards.contains(card)).count();
                assert!(shared == 0 || shared == earlier.len());
                counted += if shared > 0 { *charged } else { 0 };
            }
            let more = missed - counted;
            if counted > 0 {
                self.text.expect("We counted # of those in", [&[counted]]);
                self.text.expect(
                    "so # more must go, from anywhere among the #.",
                    [&[more], &[count(&cards)]],
                );
            }
            self.how_many("At best you give up", more, "worth least");
            self.text.expect("of all #,", [&[count(&cards)]]);
            let cheapest = &by_falling_worth(&cards, pile)[cards.len() - more as usize..];
            let loss = self.sum("and lose", cheapest, pile);
            subtraction += &format!(" - {loss}");
            left -= loss;
            steps.push((cards, more));
        }
        (self.text).expect(&format!("gives at most {subtraction} = #."), [&[left]]);
        left
    }

    /// Returns some cards, and the most of them that can be picked.
    fn limit(&mut self, lists: &Lists) -> (Vec<u32>, u32) {
        let [size, cards] = (self.text.maybe("Look at the # cards #.")).unwrap_or_else(|| {
            let [size] = self.text.read("All # cards of the pile");
            [size, lists.keys().copied().collect()]
        });
        assert_eq!(size, [count(&cards)]);
        let listed = |card: &u32, among: &[u32]| {
            let is_among = |need: &&u32| among.contains(need);
            lists[card].iter().filter(is_among).count()
        };
        let rivals = |among: &[u32]| -> Vec<u32> {
            let wants = |card: &u32| listed(card, among) > 0;
            cards.iter().copied().filter(wants).collect()
        };
        let pool: Vec<u32> = (1..=self.n)
            .filter(|&card| !rivals(&[card]).is_empty())
            .collect();
        self.text
            .expect("compete for the # card", [&[count(&pool)]]);
        self.text.expect("on their lists (#).", [&pool]);

        let most = if self.text.maybe::<0>("Each list has two or more").is_some() {
            assert!(cards.iter().all(|card| listed(card, &pool) >= 2));
            let left = count(&pool) - 2;
            self.text.expect(
                "first pick from these # leaves at most # of the #.",
                [&size, &[left], &[count(&pool)]],
            );
            1 + left
        } else if let Some([all, only, among]) =
            (self.text).maybe("Of these # cards, only # have any of # on their lists")
        {
            assert!(among.iter().all(|card| pool.contains(card)));
            assert!(cards.iter().all(|card| listed(card, &among) != 1));
            assert_eq!((&all, only), (&size, rivals(&among)));
            self.text.expect(
                "at least two of # are gone, and it used at most one.",
                [&among],
            );
            self.text
                .expect("never used by these # cards. If none is picked", [&size]);
            let left = count(&pool) - 1;
            self.text.expect("leaves at most # to use", [&[left]]);
            left
        } else if self.text.maybe::<0>("on two or more lists").is_some() {
            for &card in &pool {
                let rivals = rivals(&[card]);
                assert!(rivals.len() >= 2);
                let verb = if card == pool[0] { " is listed" } else { "" };
                let (names, others) = match &rivals[..] {
                    [own, other] if *own == card => ("itself and #", vec![*other]),
                    [own, others @ ..] if *own == card => ("itself, #", others.to_vec()),
                    _ => ("#", rivals),
                };
                self.text
                    .expect(&format!("#{verb} for {names}"), [&[card], &others]);
            }
            self.text
                .expect("If you tried to pick all #, each card on the last", [&size]);
            count(&cards) - 1
        } else {
            count(&pool)
        };
        self.text
            .expect("So at most # of the # can", [&[most], &size]);
        assert!(self.n > MOST_CARDS_SEARCHED || most_picked(&cards) <= most as usize);
        (cards, most)
    }
}
