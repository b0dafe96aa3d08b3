//! Staged move ordering: hands out a node's legal moves best first, generating each kind only when its turn comes.

use arrayvec::ArrayVec;

use super::{
    history::{Context, History},
    params::*,
    patterns::{Pattern, Patterns},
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
    /// Those to come, behind the bad noisy ones that were put off.
    ranked: ArrayVec<(i32, Move, Option<Pattern>), MOST_MOVES>,
    /// That of the last move, if it was ranked among the quiet ones.
    pub pattern: Option<Pattern>,
    put_off: usize,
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
            ranked: ArrayVec::new(),
            pattern: None,
            put_off: 0,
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
    pub fn want_only(&mut self, quiets: Quiets, pos: &Position) {
        if std::mem::replace(&mut self.quiets, quiets) == quiets || self.stage != Stage::Quiet {
            return;
        }
        let checks = (quiets == Quiets::Checks).then(|| Checks::of(pos));
        for at in (self.put_off..self.ranked.len()).rev() {
            if !checks.is_some_and(|checks| checks.include(pos, self.ranked[at].1)) {
                self.ranked.swap_remove(at);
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
                    let Some(mv) = self.take_best() else {
                        self.stage = Stage::BadNoisy;
                        continue;
                    };
                    (mv != self.tt_move && mv != self.killer && pos.is_safe(mv)).then_some(mv)
                }
                Stage::BadNoisy => {
                    (self.taken_up, self.pattern) = (self.taken_up + 1, None);
                    return Some(self.ranked[..self.put_off].get(self.taken_up - 1)?.1);
                }
            };
            if found.is_some() {
                return found;
            }
        }
    }

    fn generate_noisy(&mut self, pos: &Position, history: &History) {
        pos.noisy_moves(
            #[inline(always)]
            |mv| {
                let gain = pos.gain(mv);
                self.ranked.push((
                    order_victim() * gain
                        + history.of_noisy(pos, mv) * order_capture_history_percent() / 100,
                    mv,
                    None,
                ));
            },
        );
    }

    fn generate_quiet(&mut self, pos: &Position, history: &History) {
        let (checks, histories) = (Checks::of(pos), history.of_quiets(self.context));
        let (threats, quiets, with_pawns) = (self.threats, self.quiets, history.with_pawns(pos));
        let patterns = Patterns::of(pos, &threats);
        pos.quiet_moves(
            #[inline(always)]
            |mv| {
                let is_check = checks.include(pos, mv);
                if quiets == Quiets::Checks && !is_check {
                    return;
                }
                let perils = threats.against(pos.mover(mv));
                let escapes =
                    i32::from(perils.contains(mv.from())) - i32::from(perils.contains(mv.to()));
                let is_sound_check =
                    is_check && (!threats.all.contains(mv.to()) || pos.see_at_least(mv, 0));
                let pattern = patterns.of_move(pos, mv, is_check);
                let priority = histories.of(pos, mv)
                    + with_pawns(mv) * order_pawn_history_percent() / 100
                    + history.of_pattern(pattern) * order_pattern_history_percent() / 100
                    + order_threat() * escapes
                    + order_check() * i32::from(is_sound_check);
                self.ranked.push((priority, mv, Some(pattern)));
            },
        );
    }

    fn next_good_noisy(&mut self, pos: &Position, history: &History) -> Option<Move> {
        loop {
            let mv = self.take_best()?;
            if mv == self.tt_move || !pos.is_safe(mv) {
                continue;
            }
            // A capture that has done well before may lose a little.
            let forgiven = || -history.of_noisy(pos, mv) / order_see_history_divisor();
            if pos.see_at_least(mv, self.see_threshold.unwrap_or_else(forgiven)) {
                return Some(mv);
            }
            self.ranked.push((0, mv, None));
            let last = self.ranked.len() - 1;
            self.ranked.swap(self.put_off, last);
            self.put_off += 1;
        }
    }

    /// Most nodes need only the first few, so it does not sort.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        const PLACES: i32 = 512;
        let waiting = self.ranked[self.put_off..].iter().zip(0..);
        let best = waiting.map(|(&(priority, ..), at)| priority * PLACES + at).max()?;
        let (_, mv, pattern) =
            self.ranked.swap_remove(self.put_off + best.rem_euclid(PLACES) as usize);
        self.pattern = pattern;
        Some(mv)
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
