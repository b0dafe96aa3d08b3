//! Hands out a node's legal moves best first, finding each kind only when its turn comes.

use arrayvec::ArrayVec;

use super::{
    history::{Context, History},
    params::*,
};
use crate::board::{Checks, MOST_MOVES, Play, State, Threats};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hashed,
    FindNoisy,
    SoundNoisy,
    Killer,
    FindQuiet,
    Quiet,
    LosingNoisy,
}

/// Which of the quiet moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quiets {
    All,
    Checks,
    None,
}

pub struct Picker {
    stage: Stage,
    hashed: Play,
    killer: Play,
    context: Context,
    threats: Threats,
    quiets: Quiets,
    /// If given, only the noisy moves that gain so much are wanted.
    least_gain: Option<i32>,
    /// Those to come, behind the losing noisy ones that were put off.
    ranked: ArrayVec<(i32, Play), MOST_MOVES>,
    put_off: usize,
    taken_up: usize,
}

impl Picker {
    #[inline(always)]
    pub fn of_all(hashed: Play, killer: Play, context: Context) -> Picker {
        Picker {
            stage: Stage::Hashed,
            hashed,
            killer,
            context,
            threats: Threats::default(),
            quiets: Quiets::All,
            least_gain: None,
            ranked: ArrayVec::new(),
            put_off: 0,
            taken_up: 0,
        }
    }

    #[inline(always)]
    pub fn want_only_gains_of(&mut self, least_gain: i32) {
        self.least_gain = Some(least_gain);
    }

    /// Moves out of these threats come early, and moves into them late.
    #[inline(always)]
    pub fn heed(&mut self, threats: Threats) {
        self.threats = threats;
    }

    /// May be called at any time.
    pub fn want_only(&mut self, quiets: Quiets, state: &State) {
        if std::mem::replace(&mut self.quiets, quiets) == quiets || self.stage != Stage::Quiet {
            return;
        }
        let checks = (quiets == Quiets::Checks).then(|| Checks::of(state));
        for at in (self.put_off..self.ranked.len()).rev() {
            if !checks.is_some_and(|checks| checks.include(state, self.ranked[at].1)) {
                self.ranked.swap_remove(at);
            }
        }
    }

    pub fn next(&mut self, state: &State, history: &History) -> Option<Play> {
        loop {
            let found = match self.stage {
                Stage::Hashed => {
                    self.stage = Stage::FindNoisy;
                    let is_wanted = |play| {
                        self.least_gain.is_none_or(|gain| {
                            state.is_noisy(play) && state.gains_at_least(play, gain)
                        })
                    };
                    Some(self.hashed).filter(|&play| {
                        play != Play::NONE && state.is_legal(play) && is_wanted(play)
                    })
                }
                Stage::FindNoisy => {
                    self.stage = Stage::SoundNoisy;
                    self.find_noisy(state, history);
                    None
                }
                Stage::SoundNoisy => {
                    let found = self.next_sound(state, history);
                    if found.is_some() || self.least_gain.is_some() {
                        return found;
                    }
                    self.stage = Stage::Killer;
                    None
                }
                Stage::Killer | Stage::FindQuiet if self.quiets == Quiets::None => {
                    self.stage = Stage::LosingNoisy;
                    None
                }
                Stage::Killer => {
                    self.stage = Stage::FindQuiet;
                    Some(self.killer).filter(|&play| {
                        play != self.hashed && !state.is_noisy(play) && state.is_legal(play)
                    })
                }
                Stage::FindQuiet => {
                    self.stage = Stage::Quiet;
                    self.find_quiet(state, history);
                    None
                }
                Stage::Quiet => {
                    let Some(play) = self.take_best() else {
                        self.stage = Stage::LosingNoisy;
                        continue;
                    };
                    (play != self.hashed && play != self.killer && state.is_safe(play))
                        .then_some(play)
                }
                Stage::LosingNoisy => {
                    self.taken_up += 1;
                    return Some(self.ranked[..self.put_off].get(self.taken_up - 1)?.1);
                }
            };
            if found.is_some() {
                return found;
            }
        }
    }

    fn find_noisy(&mut self, state: &State, history: &History) {
        state.noisy_moves(
            #[inline(always)]
            |play| {
                let gain = state.gain(play);
                self.ranked
                    .push((VICTIM_PRIORITY * gain + history.of_noisy(state, play) / 2, play));
            },
        );
    }

    fn find_quiet(&mut self, state: &State, history: &History) {
        let (checks, merits) = (Checks::of(state), history.of_quiets(self.context));
        let (threats, quiets) = (self.threats, self.quiets);
        state.quiet_moves(
            #[inline(always)]
            |play| {
                let is_check = checks.include(state, play);
                if quiets == Quiets::Checks && !is_check {
                    return;
                }
                let perils = threats.against(state.mover(play));
                let escapes =
                    i32::from(perils.contains(play.from())) - i32::from(perils.contains(play.to()));
                let is_sound_check = is_check && state.gains_at_least(play, 0);
                let priority = merits.of(state, play)
                    + THREAT_PRIORITY * escapes
                    + CHECK_PRIORITY * i32::from(is_sound_check);
                self.ranked.push((priority, play));
            },
        );
    }

    fn next_sound(&mut self, state: &State, history: &History) -> Option<Play> {
        loop {
            let play = self.take_best()?;
            if play == self.hashed || !state.is_safe(play) {
                continue;
            }
            // A capture that has done well before may lose a little.
            let forgiven = || -history.of_noisy(state, play) / CAPTURE_HISTORY_PER_CENTIPAWN;
            if state.gains_at_least(play, self.least_gain.unwrap_or_else(forgiven)) {
                return Some(play);
            }
            self.ranked.push((0, play));
            let last = self.ranked.len() - 1;
            self.ranked.swap(self.put_off, last);
            self.put_off += 1;
        }
    }

    /// Most nodes need only the first few, so it does not sort.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Play> {
        const PLACES: i32 = 512;
        let waiting = self.ranked[self.put_off..].iter().zip(0..);
        let best = waiting.map(|(&(priority, _), at)| priority * PLACES + at).max()?;
        Some(self.ranked.swap_remove(self.put_off + best.rem_euclid(PLACES) as usize).1)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Chess;

    use super::*;

    #[test]
    fn every_legal_move_comes_once_whatever_is_hashed() {
        let (mut random, history) = (fastrand::Rng::with_seed(1), History::new());
        for _ in 0..30 {
            let (mut state, mut seen) = (State::of(&Chess::new()), vec![Play::NONE]);
            while let Some(play) = random.choice(state.legal_moves()).filter(|_| state.clock < 50) {
                seen.extend(state.legal_moves());
                let mut recent = || seen[seen.len() - 1 - random.usize(..seen.len().min(120))];
                let mut picker = Picker::of_all(recent(), recent(), Context::default());
                let mut picked: Vec<_> =
                    std::iter::from_fn(|| picker.next(&state, &history)).collect();
                let mut legal = state.legal_moves().to_vec();
                picked.sort_by_key(|play| play.0);
                legal.sort_by_key(|play| play.0);
                assert_eq!(picked, legal);
                state.make(play);
            }
        }
    }
}
