//! Correction history: what searches of like positions have found, less what the evaluation said.

use prefetch_index::prefetch_index;
use shakmaty::{Color, Role};

use super::{
    history::{Context, PieceTo, add_bonus},
    params::*,
};
use crate::{
    board::{Key, Position},
    eval::Centipawns,
};

const CORRECTIONS: usize = 1 << 14;
/// For Fibonacci hashing.
const GOLDEN_RATIO: Key = 0x9E37_79B9_7F4A_7C15;

/// By the colour to move, and then as in [`indices`].
pub struct CorrectionHistory([[[i16; CORRECTIONS]; 6]; 2]);

impl CorrectionHistory {
    pub fn new() -> CorrectionHistory {
        CorrectionHistory([[[0; _]; _]; _])
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn of(&self, pos: &Position, context: Context) -> Centipawns {
        let (tables, places) = (&self.0[pos.turn as usize], indices(pos, context));
        let pieces = correction_pieces();
        let weights = [
            correction_pawns(),
            pieces,
            pieces,
            correction_minors(),
            correction_continuation(),
            correction_far_continuation(),
        ];
        let mut sum = 0;
        for kind in 0..places.len() {
            sum += i32::from(tables[kind][places[kind]]) * weights[kind];
        }
        sum / correction_divisor()
    }

    #[inline(always)]
    pub fn prefetch(&self, pos: &Position, context: Context) {
        let (tables, places) = (&self.0[pos.turn as usize], indices(pos, context));
        (0..places.len()).for_each(|kind| prefetch_index(tables[kind].as_slice(), places[kind]));
    }

    pub fn update(&mut self, pos: &Position, context: Context, error: Centipawns, depth: Depth) {
        let most = correction_bonus_max();
        let bonus = (error * depth / correction_bonus_divisor()).clamp(-most, most);
        let tables = self.0[pos.turn as usize].iter_mut();
        for (table, at) in tables.zip(indices(pos, context)) {
            add_bonus(&mut table[at], bonus, MAX_CORRECTION);
        }
    }
}

/// By the pawns, White's pieces, Black's pieces, the kings and minor pieces, and the last move with
/// each of the mover's two before it.
#[inline(always)]
fn indices(pos: &Position, context: Context) -> [usize; 6] {
    let [last, before, far] = context.earlier;
    let [white, black] = Color::ALL.map(|color| pos.piece_keys[color as usize]);
    let light = pos.occupied() & !pos.straight_sliders() & !pos.by_role(Role::Pawn);
    let minors = light.0.wrapping_mul(GOLDEN_RATIO) >> (Key::BITS - CORRECTIONS.ilog2());
    let with = |earlier: PieceTo| (last.index() * 37 + earlier.index() * 1021) as Key;
    [pos.pawn_key, white, black, minors, with(before), with(far)]
        .map(|key| key as usize % CORRECTIONS)
}
