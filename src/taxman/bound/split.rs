//! The bound that a split of the cards' values proves, by plain greed and elimination.

use std::cmp::Reverse;

use crate::taxman::rules::{Card, Position};

/// The most cards that [`parity`](super::parity()) accepts, and that a
/// [`Witness::Split`](super::Witness::Split) is verified for.
pub const PARITY_MAX_CARDS: u32 = 30_000;

/// A legal pick as one block sees it.
struct Member {
    share: u32,
    /// Its vector's coordinates. `None` is no vector, which is always independent.
    vector: Option<Vec<usize>>,
}

/// The two sides' heaviest independent sets of legal picks. Each side is a direct sum of blocks,
/// one for each layer of factors.
pub(super) fn greedy_maxima(position: &Position, even_shares: &[u32]) -> u64 {
    let layers = position.n().max(1).ilog2() as usize + 1;
    let mut widths = vec![0; layers];
    let mut coordinates = vec![None; position.n() as usize + 1];
    for card in position.cards().filter(|&card| card <= position.n() / 2) {
        let width = &mut widths[usize::from(position.layer(card))];
        coordinates[card as usize] = Some(*width);
        *width += 1;
    }

    let mut blocks: Vec<Vec<Member>> = (0..layers).map(|_| Vec::new()).collect();
    for card in position.legal_picks() {
        let coordinate = |factor: Card| coordinates[factor as usize];
        let even = even_shares[card as usize];
        let layer = usize::from(position.layer(card));
        let payers = position.payers(card).into_iter().map(coordinate).collect();
        let own = coordinate(card).map(|own| vec![own]);
        for (block, vector) in [(layer - 1, payers), (layer, own)] {
            let share = [even, card - even][block % 2];
            blocks[block].push(Member { share, vector });
        }
    }
    (blocks.into_iter().zip(widths))
        .map(|(members, width)| greedy_maximum(members, width))
        .sum()
}

fn greedy_maximum(mut members: Vec<Member>, width: usize) -> u64 {
    members.sort_by_key(|member| Reverse(member.share));
    // Row i, if there is one, is a vector of the span whose highest coordinate is i.
    let mut rows: Vec<Option<Vec<u64>>> = vec![None; width];
    let mut joins_span = |coordinates: &Vec<usize>| {
        let mut vector = vec![0_u64; width.div_ceil(64)];
        for coordinate in coordinates {
            vector[coordinate / 64] ^= 1 << (coordinate % 64);
        }
        while let Some(word) = vector.iter().rposition(|&bits| bits != 0) {
            vector.truncate(word + 1);
            match &mut rows[64 * word + vector[word].ilog2() as usize] {
                Some(row) => vector.iter_mut().zip(row).for_each(|(a, b)| *a ^= *b),
                vacant => {
                    *vacant = Some(vector);
                    return true;
                }
            }
        }
        false
    };
    (members.iter())
        .filter(|member| member.share > 0 && member.vector.as_ref().is_none_or(&mut joins_span))
        .map(|member| u64::from(member.share))
        .sum()
}
