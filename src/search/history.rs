//! How moves have fared, and how far the evaluation has erred.

use prefetch_index::prefetch_index;
use shakmaty::{Bitboard, Color};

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

/// What a quiet move's merit depends on, besides the move.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The moves one, two and four plies back.
    pub earlier: [Arrival; 3],
    /// By the enemy.
    pub attacked: Bitboard,
}

/// Where a quiet move's merits are kept.
#[derive(Clone, Copy)]
pub struct Quiet {
    arrival: Arrival,
    route: usize,
}

/// A colour, an origin and a target, and whether each of the two is attacked.
const ROUTES: usize = 2 * 4 * 64 * 64;

impl Quiet {
    #[inline(always)]
    pub fn of(state: &State, attacked: Bitboard, play: Play) -> Quiet {
        let hit = |square| usize::from(attacked.contains(square));
        let kind = 4 * state.turn as usize + 2 * hit(play.from()) + hit(play.to());
        let route = kind * 64 * 64 + play.squares();
        Quiet { arrival: Arrival::of(state, play), route: route % ROUTES }
    }
}

pub struct History {
    quiet: [i16; ROUTES],
    /// By the arrival and the victim.
    noisy: [[i16; 8]; ARRIVALS],
    /// By an earlier arrival and this one.
    continuation: Vec<[i16; ARRIVALS]>,
    /// By the colour to move, and then as in [`CORRECTION_WEIGHTS`].
    corrections: [[[i16; CORRECTIONS]; 4]; 2],
}

/// The histories that bear on one node's quiet moves.
pub struct QuietMerits<'a> {
    routes: &'a [i16; ROUTES],
    continuations: [&'a [i16; ARRIVALS]; 3],
    attacked: Bitboard,
}

impl QuietMerits<'_> {
    #[inline(always)]
    pub fn of(&self, state: &State, play: Play) -> i32 {
        let Quiet { arrival, route } = Quiet::of(state, self.attacked, play);
        let after = |earlier: usize| i32::from(self.continuations[earlier][arrival.index()]);
        i32::from(self.routes[route]) + after(0) + after(1) + after(2) / 2
    }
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
            quiet: [0; _],
            noisy: [[0; _]; _],
            continuation: vec![[0; _]; ARRIVALS],
            corrections: [[[0; _]; _]; _],
        })
    }

    #[inline(always)]
    pub fn of_quiets(&self, context: Context) -> QuietMerits<'_> {
        let after = |at: usize| &self.continuation[context.earlier[at].index()];
        let continuations = [after(0), after(1), after(2)];
        QuietMerits { routes: &self.quiet, continuations, attacked: context.attacked }
    }

    #[inline(always)]
    pub fn of_noisy(&self, state: &State, play: Play) -> i32 {
        let victim = state.victim(play).map_or(0, |role| role as usize);
        self.noisy[Arrival::of(state, play).index()][victim].into()
    }

    pub fn reward(&mut self, state: &State, context: Context, play: Play, step: i32) {
        if state.is_noisy(play) {
            let victim = state.victim(play).map_or(0, |role| role as usize);
            nudge(&mut self.noisy[Arrival::of(state, play).index()][victim], step, HISTORY_LIMIT);
        } else {
            self.reward_quiet(Quiet::of(state, context.attacked, play), context, step);
        }
    }

    pub fn reward_quiet(&mut self, quiet: Quiet, context: Context, step: i32) {
        self.reward_route(quiet, step);
        for earlier in context.earlier.into_iter().filter(|earlier| earlier.0 != 0) {
            let merit = &mut self.continuation[earlier.index()][quiet.arrival.index()];
            nudge(merit, step, HISTORY_LIMIT);
        }
    }

    /// The same, whatever moves came before.
    pub fn reward_route(&mut self, quiet: Quiet, step: i32) {
        nudge(&mut self.quiet[quiet.route], step, HISTORY_LIMIT);
    }

    /// What searches of like positions have found, less what the evaluation said.
    #[inline(always)]
    pub fn correction(&self, state: &State, context: Context) -> Centipawns {
        let (tables, places) = (&self.corrections[state.turn as usize], likenesses(state, context));
        let weighted =
            |kind: usize| i32::from(tables[kind][places[kind]]) * CORRECTION_WEIGHTS[kind];
        (0..places.len()).map(weighted).sum::<i32>() / CORRECTION_DIVISOR
    }

    #[inline(always)]
    pub fn prefetch_correction(&self, state: &State, context: Context) {
        let (tables, places) = (&self.corrections[state.turn as usize], likenesses(state, context));
        (0..places.len()).for_each(|kind| prefetch_index(tables[kind].as_slice(), places[kind]));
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

#[inline(always)]
fn likenesses(state: &State, context: Context) -> [usize; 4] {
    let [last, before, _] = context.earlier;
    let [white, black] = Color::ALL.map(|color| state.piece_keys[color as usize]);
    let moves = (last.0 * 37 + before.0 * 1021) as Key;
    [state.pawn_key, white, black, moves].map(|key| key as usize % CORRECTIONS)
}
