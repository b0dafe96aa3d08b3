//! Staged move ordering: hands out a node's legal moves best first, generating each kind only when its turn comes.

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd, dispatch};
use shakmaty::Bitboard;

use super::{
    history::{Context, History, Quiet},
    params::*,
    patterns::{Pattern, Patterns},
    ranking::Ranking,
};
use crate::board::{Checks, MOST_MOVES, Move, Position, Threats};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Which of the quiet moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quiets {
    All,
    Checks,
    None,
}

pub struct MovePicker {
    stage: Stage,
    tt_move: Move,
    killer: Move,
    context: Context,
    threats: Threats,
    quiets: Quiets,
    /// If given, only the noisy moves that gain so much are wanted.
    see_threshold: Option<i32>,
    ranking: Ranking,
    /// That of the last move, if it was ranked among the quiet ones.
    pub pattern: Option<Pattern>,
    /// The bad noisy moves.
    put_off: ArrayVec<Move, MOST_MOVES>,
    taken_up: usize,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(tt_move: Move, killer: Move, context: Context) -> MovePicker {
        MovePicker {
            stage: Stage::TtMove,
            tt_move,
            killer,
            context,
            threats: Threats::default(),
            quiets: Quiets::All,
            see_threshold: None,
            ranking: Ranking::new(),
            pattern: None,
            put_off: ArrayVec::new(),
            taken_up: 0,
        }
    }

    #[inline(always)]
    pub fn want_only_gains_of(&mut self, see_threshold: i32) {
        self.see_threshold = Some(see_threshold);
    }

    /// Moves out of these threats come early, and moves into them late.
    #[inline(always)]
    pub fn heed(&mut self, threats: Threats) {
        self.threats = threats;
    }

    /// May be called at any time.
    #[inline(always)]
    pub fn want_only(&mut self, quiets: Quiets) {
        if std::mem::replace(&mut self.quiets, quiets) != quiets && self.stage == Stage::Quiet {
            match quiets {
                Quiets::All => {}
                Quiets::Checks => self.ranking.keep_checks(),
                Quiets::None => self.ranking.clear(),
            }
        }
    }

    pub fn next(&mut self, pos: &Position, history: &History) -> Option<Move> {
        loop {
            let found = match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::GenerateNoisy;
                    let is_wanted = |mv| {
                        self.see_threshold
                            .is_none_or(|gain| pos.is_noisy(mv) && pos.see_at_least(mv, gain))
                    };
                    Some(self.tt_move)
                        .filter(|&mv| mv != Move::NONE && pos.is_legal(mv) && is_wanted(mv))
                }
                Stage::GenerateNoisy => {
                    self.stage = Stage::GoodNoisy;
                    self.generate_noisy(pos, history);
                    None
                }
                Stage::GoodNoisy => {
                    let found = self.next_good_noisy(pos, history);
                    if found.is_some() || self.see_threshold.is_some() {
                        return found;
                    }
                    self.stage = Stage::Killer;
                    None
                }
                Stage::Killer | Stage::GenerateQuiet if self.quiets == Quiets::None => {
                    self.stage = Stage::BadNoisy;
                    None
                }
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    Some(self.killer)
                        .filter(|&mv| mv != self.tt_move && !pos.is_noisy(mv) && pos.is_legal(mv))
                }
                Stage::GenerateQuiet => {
                    self.stage = Stage::Quiet;
                    self.generate_quiet(pos, history);
                    None
                }
                Stage::Quiet => {
                    let Some((mv, pattern)) = self.ranking.take_best() else {
                        self.stage = Stage::BadNoisy;
                        continue;
                    };
                    self.pattern = pattern;
                    (mv != self.tt_move && mv != self.killer && pos.is_safe(mv)).then_some(mv)
                }
                Stage::BadNoisy => {
                    (self.taken_up, self.pattern) = (self.taken_up + 1, None);
                    return self.put_off.get(self.taken_up - 1).copied();
                }
            };
            if found.is_some() {
                return found;
            }
        }
    }

    #[inline(never)]
    fn generate_noisy(&mut self, pos: &Position, history: &History) {
        pos.noisy_moves(
            #[inline(always)]
            |mv| self.ranking.add(mv),
        );
        self.ranking.rank(
            #[inline(always)]
            |mv| {
                let by_history = history.of_noisy(pos, mv) * order_capture_history_percent() / 100;
                (order_victim() * pos.gain(mv) + by_history, None)
            },
        );
    }

    #[inline(never)]
    fn generate_quiet(&mut self, pos: &Position, history: &History) {
        dispatch!(Level::new(), simd => self.generate_quiet_with(simd, pos, history));
    }

    #[inline(always)]
    fn generate_quiet_with<S: Simd>(&mut self, simd: S, pos: &Position, history: &History) {
        let only_checks = self.quiets == Quiets::Checks;
        if !only_checks {
            history.prefetch_quiets(pos, self.context);
        }
        let checks = Checks::of(pos);
        self.ranking.clear();
        pos.quiet_moves_to(
            #[inline(always)]
            |from| if only_checks { checks.targets(pos, from) } else { Bitboard::FULL },
            #[inline(always)]
            |mv| self.ranking.add(mv),
        );
        if self.ranking.is_empty() {
            return;
        }
        let (patterns, histories) =
            (Patterns::of(pos, &self.threats, &checks), history.of_quiets(self.context));
        let with_pawns = history.with_pawns(pos);
        self.ranking.rank(
            #[inline(always)]
            |mv| {
                let pattern = patterns.of_move(simd, pos.mover(mv), mv, checks.is_discovery(mv));
                let is_sound_check = pattern.is_check()
                    && (!self.threats.all.contains(mv.to()) || pos.see_at_least(mv, 0));
                let quiet = Quiet::new(pos, mv, pattern.attacked_ends());
                let hundredths = histories.hundredths(quiet)
                    + with_pawns(quiet) * order_pawn_history_percent()
                    + history.of_pattern(pattern) * order_pattern_history_percent()
                    + 100 * order_threat() * pattern.escapes()
                    + 100 * order_check() * i32::from(is_sound_check);
                // Any unit will do, and a shift is the quickest way to a small one.
                (hundredths >> 6, Some(pattern))
            },
        );
    }

    #[inline(always)]
    fn next_good_noisy(&mut self, pos: &Position, history: &History) -> Option<Move> {
        loop {
            let mv = self.ranking.take_best()?.0;
            if mv == self.tt_move || !pos.is_safe(mv) {
                continue;
            }
            // A capture that has done well before may lose a little.
            let forgiven = || -history.of_noisy(pos, mv) / order_see_history_divisor();
            if pos.see_at_least(mv, self.see_threshold.unwrap_or_else(forgiven)) {
                return Some(mv);
            }
            self.put_off.push(mv);
        }
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Chess;

    use super::*;

    #[test]
    fn every_legal_move_comes_once_whatever_the_tt_move() {
        let (mut random, history) = (fastrand::Rng::with_seed(1), History::new());
        for _ in 0..30 {
            let (mut pos, mut seen) = (Position::of(&Chess::new()), vec![Move::NONE]);
            while let Some(mv) = random.choice(pos.legal_moves()).filter(|_| pos.clock < 50) {
                seen.extend(pos.legal_moves());
                let mut recent = || seen[seen.len() - 1 - random.usize(..seen.len().min(120))];
                let mut picker = MovePicker::new(recent(), recent(), Context::default());
                let mut picked: Vec<_> =
                    std::iter::from_fn(|| picker.next(&pos, &history)).collect();
                let mut legal = pos.legal_moves().to_vec();
                picked.sort_by_key(|mv| mv.0);
                legal.sort_by_key(|mv| mv.0);
                assert_eq!(picked, legal);
                pos.make(mv);
            }
        }
    }
}
