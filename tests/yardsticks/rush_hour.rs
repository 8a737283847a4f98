//! Rush Hour, where a move slides one car any distance along its lane.

use perfect_play::{Game, Moves, Score, Step};

/// Three of Michael Fogleman's boards, row by row, with the moves that each needs. `A` is the car to
/// free, `o` an empty cell and `x` a wall.
pub const BOARDS: [(&str, u64); 3] = [
    ("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", 60),
    ("BBoKMxDDDKMoIAALooIoJLEEooJFFNoGGoxN", 58),
    ("BBBCDEFGGCDEFoAADEHHIooooJIoKKoJLLMM", 49),
];

/// The first cell of each car.
pub type Places = [u8; 16];

#[derive(Clone, Copy)]
struct Car {
    /// Its cells when its first is cell 0.
    shape: u64,
    /// From a cell of its lane to the next: 1 across, and 6 down.
    stride: u8,
}

#[derive(Clone, Copy)]
pub struct Slide {
    car: u8,
    to: u8,
}

impl Slide {
    #[inline]
    pub fn after(self, places: &Places) -> Places {
        let mut next = *places;
        next[usize::from(self.car)] = self.to;
        next
    }
}

#[derive(Clone)]
pub struct RushHour {
    walls: u64,
    cars: Vec<Car>,
    pub start: Places,
}

impl RushHour {
    pub fn new(board: &str) -> Self {
        let cells =
            |letter| (board.bytes().rev()).fold(0, |set, it| set << 1 | u64::from(it == letter));
        let (mut cars, mut start) = (Vec::new(), [0; 16]);
        for car in (b'A'..=b'Z').map(cells).filter(|&car| car != 0) {
            start[cars.len()] = car.trailing_zeros() as u8;
            let shape = car >> car.trailing_zeros();
            let stride = if shape & 2 == 0 { 6 } else { 1 };
            cars.push(Car { shape, stride });
        }
        let walls = cells(b'x');
        Self { walls, cars, start }
    }

    pub fn is_free(places: &Places) -> bool {
        places[0] == 16
    }

    #[inline]
    pub fn each_slide(&self, places: &Places, mut visit: impl FnMut(Slide)) {
        let cars = || self.cars.iter().zip(places);
        let taken = cars().fold(self.walls, |taken, (car, at)| taken | car.shape << at);
        for ((&Car { shape, stride }, &at), car) in cars().zip(0..) {
            let behind = if stride == 1 { at % 6 } else { at / 6 };
            let ahead = 6 - shape.count_ones() as u8 - behind;
            let fits = |to: &u8| shape << to & (taken ^ shape << at) == 0;
            let back = (1..=behind).map(|by| at - by * stride).take_while(fits);
            let on = (1..=ahead).map(|by| at + by * stride).take_while(fits);
            back.chain(on).for_each(|to| visit(Slide { car, to }));
        }
    }
}

impl Game for RushHour {
    type State = Places;
    type Move = Slide;
    type Key = Places;

    #[inline]
    fn moves(&self, places: &Places, out: &mut Moves<'_, Slide>) {
        if !Self::is_free(places) {
            self.each_slide(places, |slide| out.push(slide));
        }
    }

    #[inline]
    fn play(&self, places: &Places, slide: &Slide) -> Step<Places> {
        Step::again(slide.after(places))
    }

    fn final_score(&self, _: &Places) -> Score {
        1
    }

    #[inline]
    fn key(&self, places: &Places) -> Places {
        *places
    }
}
