//! Kalah, with an index of the boards that have few seeds left, sharper hooks, and sowing by table.

use perfect_play::{Bounds, Distributions, Game, Indexed, Moves, Score, Step};

use super::kalah::{Kalah, Pits};

pub const KALAH: Kalah = Kalah { width: 6 };

const EXTRA_TURN_WORTH: i32 = 100;

#[derive(Clone)]
pub struct KalahEndgames(Distributions<12>);

impl KalahEndgames {
    pub fn new(most_seeds: u8) -> Self {
        Self(Distributions::new(most_seeds).unwrap())
    }
}

/// What sowing from one pit does, but for a capture.
#[derive(Clone, Copy)]
struct Sowing {
    /// The seeds that each pit gets, a byte each.
    added: u128,
    stored: u8,
    /// Where the last seed falls. The mover's store is 6.
    last: u8,
}

/// By the pit and the seeds in it.
static SOWINGS: [[Sowing; 64]; 6] = {
    let (added, stored, last) = (0, 0, 0);
    let mut sowings = [[Sowing {
        added,
        stored,
        last,
    }; 64]; 6];
    let mut entry = 0;
    while entry < 6 * 64 {
        let (pit, seeds) = (entry / 64, entry % 64);
        if seeds > 0 {
            let mut sowing = sowings[pit][seeds - 1];
            sowing.last = ((pit + seeds) % 13) as u8;
            match sowing.last {
                6 => sowing.stored += 1,
                hole => sowing.added += 1 << (8 * (hole - hole / 7)),
            }
            sowings[pit][seeds] = sowing;
        }
        entry += 1;
    }
    sowings
};

/// The pits that may be emptied, nearest the store first.
#[inline]
fn playable(pits: &Pits) -> impl Iterator<Item = usize> {
    let filled = (0..6).fold(0, |set, pit| set << 1 | u32::from(pits[pit] > 0));
    let mut left = if pits[6..] == [0; 6] { 0 } else { filled };
    std::iter::from_fn(move || {
        let pit = (left > 0).then(|| 5 - left.trailing_zeros() as usize);
        left &= left.wrapping_sub(1);
        pit
    })
}

/// What a move gains at least, judged without playing it. It is exact short of a full lap.
#[inline]
fn quick_gain(pits: &Pits, pit: usize) -> u8 {
    let last = pit + usize::from(pits[pit]);
    let captures = (last > pit) & (last < 6) & (pits[last.min(5)] == 0);
    u8::from(captures) * (1 + pits[11 - last.min(5)]) + u8::from(last >= 6)
}

/// Seeds that the mover can take in this turn, by greedy extra turns and one last move.
#[inline]
fn sure_gain(mut pits: Pits) -> Score {
    let (mut stored, mut best) = (0, 0);
    loop {
        best = (0..6).fold(best, |best, pit| best.max(stored + quick_gain(&pits, pit)));
        let ends_in_store = |pit: usize| u32::from(pit + usize::from(pits[pit]) == 6) << pit;
        let Some(pit) = (0..6).map(ends_in_store).sum::<u32>().checked_ilog2() else {
            return best.into();
        };
        for (other, seeds) in (0..6).zip(&mut pits) {
            *seeds = *seeds * u8::from(other != pit) + u8::from(other > pit);
        }
        stored += 1;
    }
}

impl Game for KalahEndgames {
    type State = Pits;
    type Move = usize;
    type Key = u64;

    #[inline]
    fn moves(&self, pits: &Pits, out: &mut Moves<'_, usize>) {
        out.extend(playable(pits));
    }

    /// Extra turns first; then by the seeds gained plus the nearness of the pit to the store.
    fn candidates(&self, pits: &Pits, out: &mut Moves<'_, usize>) {
        for pit in playable(pits) {
            let gain = match pit + usize::from(pits[pit]) {
                last @ ..13 => {
                    i32::from(quick_gain(pits, pit)) + EXTRA_TURN_WORTH * i32::from(last == 6)
                }
                19 => EXTRA_TURN_WORTH,
                _ => self.play(pits, &pit).gain() as i32,
            };
            out.push_ranked(pit, gain + pit as i32);
        }
    }

    #[inline]
    fn play(&self, pits: &Pits, &pit: &usize) -> Step<Pits> {
        let Sowing {
            added,
            stored,
            last,
        } = SOWINGS[pit][usize::from(pits[pit])];
        let mut bytes = [0; 16];
        bytes[..12].copy_from_slice(pits);
        let board = (u128::from_le_bytes(bytes) & !(0xff << (8 * pit))) + added;
        let (mut own, mut other) = (board as u64 & 0xffff_ffff_ffff, (board >> 48) as u64);
        let (near, far) = (8 * last.min(5), 8 * (5 - last.min(5)));
        let captures = u64::from(last < 6 && own >> near & 0xff == 1);
        let taken = captures * (other >> far & 0xff);
        (own, other) = (own - (captures << near), other - (taken << far));
        let (first, second) = if last == 6 {
            (own, other)
        } else {
            (other, own)
        };
        let bytes = (u128::from(first) | u128::from(second) << 48).to_le_bytes();
        let next = std::array::from_fn(|pit| bytes[pit]);
        let step = if last == 6 {
            Step::again(next)
        } else {
            Step::opponent(next)
        };
        step.scoring((u64::from(stored) + captures + taken) as Score)
    }

    fn final_score(&self, pits: &Pits) -> Score {
        KALAH.final_score(pits)
    }

    #[inline]
    fn key(&self, pits: &Pits) -> u64 {
        KALAH.key(pits)
    }

    #[inline]
    fn bounds(&self, pits: &Pits) -> Bounds {
        if pits[..6] == [0; 6] || pits[6..] == [0; 6] {
            return Bounds::exact(self.final_score(pits));
        }
        let all = KALAH.bounds(pits).upper();
        Bounds::between(2 * sure_gain(*pits) - all, all)
    }
}

impl Indexed for KalahEndgames {
    fn count(&self) -> u64 {
        self.0.count()
    }

    #[inline]
    fn index(&self, pits: &Pits) -> Option<u64> {
        self.0.rank(pits)
    }

    #[inline]
    fn state(&self, index: u64) -> Option<Pits> {
        self.0.unrank(index)
    }
}
