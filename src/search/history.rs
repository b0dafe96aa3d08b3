//! The histories of moves: butterfly, capture, continuation, pawn and pattern.

use prefetch_index::prefetch_index;
use shakmaty::{Bitboard, Color, Role, Square};

use super::{
    correction::CorrectionHistory,
    params::*,
    patterns::{PATTERNS, Pattern},
};
use crate::board::{Move, Position};

/// A man and where he goes, as a number below [`PIECE_TOS`].
#[derive(Clone, Copy, Default)]
pub struct PieceTo(usize);

/// The first 64 stand for no move.
const PIECE_TOS: usize = 1024;
const PAWN_STRUCTURES: usize = 1 << 9;

fn pawn_structure(pos: &Position) -> usize {
    pos.pawn_key as usize % PAWN_STRUCTURES
}

impl PieceTo {
    fn new(color: Color, role: Role, to: Square) -> PieceTo {
        PieceTo((color as usize * 6 + role as usize) * 64 + to as usize)
    }

    pub fn of(pos: &Position, mv: Move) -> PieceTo {
        PieceTo::new(pos.turn, pos.mover(mv), mv.to())
    }

    pub fn ends_on(self, square: Square) -> bool {
        self.0 != 0 && self.0 % 64 == square as usize
    }

    pub fn index(self) -> usize {
        self.0 % PIECE_TOS
    }
}

/// What a quiet move's history score depends on, besides the move.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The moves one, two and four plies back.
    pub earlier: [PieceTo; 3],
    /// By the enemy.
    pub attacked: Bitboard,
}

/// Where a quiet move's history scores are kept.
#[derive(Clone, Copy)]
pub struct Quiet {
    piece_to: PieceTo,
    butterfly: usize,
}

/// A colour, an origin and a target, and whether each of the two is attacked.
const BUTTERFLIES: usize = 2 * 4 * 64 * 64;

impl Quiet {
    #[inline(always)]
    pub fn of(pos: &Position, attacked: Bitboard, mv: Move) -> Quiet {
        let hit = |square| usize::from(attacked.contains(square));
        Quiet::new(pos, mv, 2 * hit(mv.from()) + hit(mv.to()))
    }

    /// See [`Pattern::attacked_ends`].
    #[inline(always)]
    pub fn new(pos: &Position, mv: Move, attacked_ends: usize) -> Quiet {
        let kind = 4 * pos.turn as usize + attacked_ends;
        let butterfly = kind * 64 * 64 + mv.squares();
        Quiet { piece_to: PieceTo::of(pos, mv), butterfly: butterfly % BUTTERFLIES }
    }
}

pub struct History {
    butterfly: [i16; BUTTERFLIES],
    pattern: [i16; PATTERNS],
    /// By the move and the victim.
    capture: [[i16; 8]; PIECE_TOS],
    /// By an earlier move and this one.
    continuation: Vec<[i16; PIECE_TOS]>,
    /// By the pawns and the move. It only orders moves.
    pawn: Vec<[i16; PIECE_TOS]>,
    pub correction: CorrectionHistory,
}

/// The histories that bear on one node's quiet moves.
pub struct QuietHistories<'a> {
    butterfly: &'a [i16; BUTTERFLIES],
    continuations: [&'a [i16; PIECE_TOS]; 3],
}

impl QuietHistories<'_> {
    #[inline(always)]
    pub fn hundredths(&self, Quiet { piece_to, butterfly }: Quiet) -> i32 {
        let after = |earlier: usize| i32::from(self.continuations[earlier][piece_to.index()]);
        100 * (i32::from(self.butterfly[butterfly]) + after(0) + after(1))
            + after(2) * far_continuation_percent()
    }
}

/// History gravity: the nearer the limit, the less a bonus adds, so old results fade.
pub fn add_bonus(score: &mut i16, bonus: i32, limit: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / limit) as i16;
}

impl History {
    pub fn new() -> Box<History> {
        Box::new(History {
            butterfly: [0; _],
            pattern: [0; _],
            capture: [[0; _]; _],
            continuation: vec![[0; _]; PIECE_TOS],
            pawn: vec![[0; _]; PAWN_STRUCTURES],
            correction: CorrectionHistory::new(),
        })
    }

    pub fn clear(&mut self) {
        self.butterfly.fill(0);
        self.pattern.fill(0);
        self.capture.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.pawn.as_flattened_mut().fill(0);
        self.correction.clear();
    }

    /// For a new root, where a move that was good may be so no longer.
    pub fn fade(&mut self) {
        let share = (butterfly_fade_percent() << 16) / 100;
        for score in &mut self.butterfly {
            *score -= ((i32::from(*score) * share) >> 16) as i16;
        }
    }

    #[inline(always)]
    pub fn of_pattern(&self, pattern: Pattern) -> i32 {
        self.pattern[pattern.index()].into()
    }

    #[inline(always)]
    pub fn of(&self, pos: &Position, context: Context, mv: Move) -> i32 {
        match pos.is_noisy(mv) {
            true => self.of_noisy(pos, mv),
            false => self.of_quiets(context).hundredths(Quiet::of(pos, context.attacked, mv)) / 100,
        }
    }

    #[inline(always)]
    pub fn of_quiets(&self, context: Context) -> QuietHistories<'_> {
        let after = |at: usize| &self.continuation[context.earlier[at].index()];
        let continuations = [after(0), after(1), after(2)];
        QuietHistories { butterfly: &self.butterfly, continuations }
    }

    /// Asked for one by one, the scores of a node's quiet moves would each wait for memory.
    #[inline(always)]
    pub fn prefetch_quiets(&self, pos: &Position, context: Context) {
        const PER_CACHE_LINE: usize = 32;
        let PieceTo(first) = PieceTo::new(pos.turn, Role::Pawn, Square::A1);
        let [last, before, far] = self.of_quiets(context).continuations;
        for scores in [last, before, far, &self.pawn[pawn_structure(pos)]] {
            for line in 0..Role::ALL.len() * 64 / PER_CACHE_LINE {
                prefetch_index(
                    scores.as_slice(),
                    first + PER_CACHE_LINE * line + PER_CACHE_LINE / 2,
                );
            }
        }
    }

    #[inline(always)]
    pub fn with_pawns(&self, pos: &Position) -> impl Fn(Quiet) -> i32 {
        let scores = &self.pawn[pawn_structure(pos)];
        |quiet| scores[quiet.piece_to.index()].into()
    }

    #[inline(always)]
    pub fn of_noisy(&self, pos: &Position, mv: Move) -> i32 {
        let victim = pos.victim(mv).map_or(0, |role| role as usize);
        self.capture[PieceTo::of(pos, mv).index()][victim].into()
    }

    pub fn update(&mut self, pos: &Position, context: Context, mv: Move, bonus: i32) {
        if pos.is_noisy(mv) {
            let victim = pos.victim(mv).map_or(0, |role| role as usize);
            add_bonus(&mut self.capture[PieceTo::of(pos, mv).index()][victim], bonus, MAX_HISTORY);
        } else {
            let quiet = Quiet::of(pos, context.attacked, mv);
            self.update_quiet(quiet, context, bonus);
            let scores = &mut self.pawn[pawn_structure(pos)];
            add_bonus(&mut scores[quiet.piece_to.index()], bonus, MAX_HISTORY);
        }
    }

    pub fn update_quiet(&mut self, quiet: Quiet, context: Context, bonus: i32) {
        self.update_butterfly(quiet, bonus);
        // They share one gravity, so that a move which they already rank high gains little in any.
        let at = quiet.piece_to.index();
        let scores =
            context.earlier.map(|earlier| i32::from(self.continuation[earlier.index()][at]));
        let together = scores.iter().sum::<i32>() * continuation_gravity_percent() / 100;
        let change = bonus - together * bonus.abs() / MAX_HISTORY;
        for (earlier, score) in context.earlier.into_iter().zip(scores) {
            if earlier.0 != 0 {
                let score = (score + change).clamp(-MAX_HISTORY, MAX_HISTORY);
                self.continuation[earlier.index()][at] = score as i16;
            }
        }
    }

    pub fn update_pattern(&mut self, pattern: Pattern, bonus: i32) {
        add_bonus(&mut self.pattern[pattern.index()], bonus, MAX_HISTORY);
    }

    /// The same, whatever moves came before.
    pub fn update_butterfly(&mut self, quiet: Quiet, bonus: i32) {
        add_bonus(&mut self.butterfly[quiet.butterfly], bonus, MAX_HISTORY);
    }
}
