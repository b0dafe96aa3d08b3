//! How moves have fared, and how far the evaluation has erred.

use shakmaty::Color;

use super::params::*;
use crate::{
    board::{Key, Play, State},
    eval::Centipawns,
};

/// A man and where he goes, as a number below [`ARRIVALS`].
#[derive(Clone, Copy, Default)]
pub struct Arrival(usize);

/// The first 64 stand for no move.
const ARRIVALS: usize = 1024;
const CORRECTIONS: usize = 1 << 14;

impl Arrival {
    pub fn of(state: &State, play: Play) -> Arrival {
        Arrival((state.turn as usize * 6 + state.mover(play) as usize) * 64 + play.to() as usize)
    }

    fn index(self) -> usize {
        self.0 % ARRIVALS
    }
}

/// The moves one, two and four plies back.
pub type Context = [Arrival; 3];

pub struct History {
    /// By colour, origin and target.
    quiet: [[i16; 64 * 64]; 2],
    /// By the arrival and the victim.
    noisy: [[i16; 8]; ARRIVALS],
    /// By an earlier arrival and this one.
    continuation: Vec<[i16; ARRIVALS]>,
    /// By the colour to move, and then as in [`CORRECTION_WEIGHTS`].
    corrections: [[[i16; CORRECTIONS]; 4]; 2],
}

/// The nearer the limit, the smaller the step, so old results fade.
fn nudge(merit: &mut i16, step: i32, limit: i32) {
    *merit += (step - i32::from(*merit) * step.abs() / limit) as i16;
}

pub fn step_for(depth: Depth) -> i32 {
    (HISTORY_STEP_BASE + HISTORY_STEP * depth).clamp(0, HISTORY_MAX_STEP)
}

impl History {
    pub fn new() -> Box<History> {
        Box::new(History {
            quiet: [[0; _]; _],
            noisy: [[0; _]; _],
            continuation: vec![[0; _]; ARRIVALS],
            corrections: [[[0; _]; _]; _],
        })
    }

    #[inline(always)]
    pub fn of_quiet(&self, state: &State, context: Context, play: Play) -> i32 {
        let arrival = Arrival::of(state, play).index();
        let [first, second, fourth] =
            context.map(|earlier| i32::from(self.continuation[earlier.index()][arrival]));
        i32::from(self.quiet[state.turn as usize][play.squares()]) + first + second + fourth / 2
    }

    pub fn of_noisy(&self, state: &State, play: Play) -> i32 {
        let victim = state.victim(play).map_or(0, |role| role as usize);
        self.noisy[Arrival::of(state, play).index()][victim].into()
    }

    pub fn reward(&mut self, state: &State, context: Context, play: Play, step: i32) {
        let arrival = Arrival::of(state, play).index();
        if state.is_noisy(play) {
            let victim = state.victim(play).map_or(0, |role| role as usize);
            return nudge(&mut self.noisy[arrival][victim], step, HISTORY_LIMIT);
        }
        nudge(&mut self.quiet[state.turn as usize][play.squares()], step, HISTORY_LIMIT);
        for earlier in context.into_iter().filter(|earlier| earlier.0 != 0) {
            nudge(&mut self.continuation[earlier.index()][arrival], step, HISTORY_LIMIT);
        }
    }

    /// What searches of like positions have found, less what the evaluation said.
    pub fn correction(&self, state: &State, context: Context) -> Centipawns {
        let tables = self.corrections[state.turn as usize].iter().zip(likenesses(state, context));
        let weighted = tables.zip(CORRECTION_WEIGHTS).map(|((t, at), by)| i32::from(t[at]) * by);
        weighted.sum::<i32>() / CORRECTION_DIVISOR
    }

    pub fn correct(&mut self, state: &State, context: Context, error: Centipawns, depth: Depth) {
        let most = CORRECTION_LIMIT / 4;
        let step = (error * depth / CORRECTION_STEP_DIVISOR).clamp(-most, most);
        let tables = self.corrections[state.turn as usize].iter_mut();
        for (table, at) in tables.zip(likenesses(state, context)) {
            nudge(&mut table[at], step, CORRECTION_LIMIT);
        }
    }
}

fn likenesses(state: &State, [last, before, _]: Context) -> [usize; 4] {
    let [white, black] = Color::ALL.map(|color| state.piece_keys[color as usize]);
    let moves = (last.0 * 37 + before.0 * 1021) as Key;
    [state.pawn_key, white, black, moves].map(|key| key as usize % CORRECTIONS)
}
