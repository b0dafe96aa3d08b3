//! A position and its label, in 32 bytes.

use shakmaty::{Bitboard, Color};

use crate::{
    board::{Man, Position},
    eval::{nnue::Buckets, scaling},
};

pub const MOST_MEN: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sample {
    occupied: u64,
    /// Four bits a man, by square: what a [`Man`] holds above its square.
    kinds: [u8; MOST_MEN / 2],
    /// The rooks that may castle, on the first rank and on the last.
    castling: [u8; 2],
    /// Twice the stage, and 1 more if White is to move.
    stage_and_turn: u8,
    clock: u8,
    /// The mover's expected result, and what the game gave him, in 65,535ths.
    target: u16,
    result: u16,
}

const _: () = assert!(size_of::<Sample>() == 32);

const WHOLE: f32 = u16::MAX as f32;

impl Sample {
    /// `target` and `result` are White's, from 0 to 1.
    pub fn new(pos: &Position, target: f32, result: f32) -> Sample {
        let mut kinds = [0; _];
        for (at, Man(man)) in pos.all_men().take(MOST_MEN).enumerate() {
            kinds[at / 2] |= ((man >> 6) as u8) << (at % 2 * 4);
        }
        let for_mover = |white: f32| (pos.turn.fold_wb(white, 1.0 - white) * WHOLE).round() as u16;
        Sample {
            occupied: pos.occupied().0,
            kinds,
            castling: [pos.castling.0 as u8, (pos.castling.0 >> 56) as u8],
            stage_and_turn: 2 * Buckets::of(pos).stage as u8 + pos.turn as u8,
            clock: pos.clock.min(100) as u8,
            target: for_mover(target),
            result: for_mover(result),
        }
    }

    #[inline(always)]
    pub fn men(&self) -> usize {
        Bitboard(self.occupied).count().min(MOST_MEN)
    }

    pub fn stage(&self) -> u8 {
        self.stage_and_turn / 2
    }

    #[inline(always)]
    pub fn all_men(&self) -> impl Iterator<Item = Man> {
        Bitboard(self.occupied).into_iter().zip(0..MOST_MEN).map(|(square, at)| {
            Man(u16::from(self.kinds[at / 2] >> (at % 2 * 4) & 15) << 6 | square as u16)
        })
    }

    #[inline(always)]
    pub fn position(&self) -> Position {
        let turn = Color::from_white(self.stage_and_turn % 2 == 1);
        let mut pos = Position::of_men(self.all_men(), turn);
        pos.castling = Bitboard(u64::from(self.castling[0]) | u64::from(self.castling[1]) << 56);
        pos
    }

    /// The share of the network's value that the engine keeps at this clock.
    #[inline(always)]
    pub fn fade(&self) -> f32 {
        scaling::for_clock(scaling::FADED_AT, self.clock.into()) as f32 / scaling::FADED_AT as f32
    }

    #[inline(always)]
    pub fn target(&self) -> f32 {
        f32::from(self.target) / WHOLE
    }

    #[inline(always)]
    pub fn result(&self) -> f32 {
        f32::from(self.result) / WHOLE
    }
}
