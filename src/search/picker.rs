//! Hands out a node's legal moves best first, finding each kind only when its turn comes.

use arrayvec::ArrayVec;
use shakmaty::Role;

use super::{
    history::{Context, History},
    params::*,
};
use crate::board::{self, MOST_MOVES, Play, State};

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

pub struct Picker {
    stage: Stage,
    hashed: Play,
    killer: Play,
    context: Context,
    /// May be set at any time.
    pub skips_quiets: bool,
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
            skips_quiets: false,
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
                Stage::Killer | Stage::FindQuiet | Stage::Quiet if self.skips_quiets => {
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
                let gain = state.victim(play).map_or(0, board::worth)
                    + play.promotion().map_or(0, board::worth);
                self.ranked
                    .push((VICTIM_PRIORITY * gain + history.of_noisy(state, play) / 2, play));
            },
        );
    }

    fn find_quiet(&mut self, state: &State, history: &History) {
        let (threatened, checks) =
            (state.pawn_attacks(!state.turn), state.checking_squares(state.turn));
        state.quiet_moves(
            #[inline(always)]
            |play| {
                let escapes = i32::from(threatened.contains(play.from()))
                    - i32::from(threatened.contains(play.to()));
                let urgency = i32::from(state.mover(play) != Role::Pawn) * PAWN_THREAT_PRIORITY;
                let merit = history.of_quiet(state, self.context, play);
                let is_sound_check =
                    checks[state.mover(play)].contains(play.to()) && state.gains_at_least(play, 0);
                self.ranked.push((
                    merit + urgency * escapes + CHECK_PRIORITY * i32::from(is_sound_check),
                    play,
                ));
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
