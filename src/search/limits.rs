//! When a search must end.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use super::params::*;

/// The first to be reached ends the search.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// No iteration begins after so many nodes.
    pub soft_nodes: Option<u64>,
    /// Stop at a mate in so many moves or fewer.
    pub mate: Option<u32>,
    pub move_time: Option<Duration>,
    pub clock: Option<GameClock>,
    /// Kept in hand for the move to reach the client.
    pub overhead: Duration,
    /// The times count only from [`Signals::ponder_hit`].
    pub ponder: bool,
}

impl Limits {
    /// No iteration begins after so many nodes, and one that runs far past them is cut off.
    pub fn about(nodes: u64) -> Limits {
        Limits {
            soft_nodes: Some(nodes),
            nodes: Some(nodes.saturating_mul(20)),
            ..Limits::default()
        }
    }
}

/// The mover's time.
#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    pub remaining: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
}

impl GameClock {
    /// How well the increment would carry the game once the time is spent, from 0 to 100.
    pub fn ample_percent(self) -> i32 {
        let ample = self.remaining / time_ample_increment_divisor() as u32;
        (100 * self.increment.as_nanos() / ample.as_nanos().max(1)).min(100) as i32
    }
}

/// How another thread steers one search. Its time runs from when this is made.
#[derive(Debug)]
pub struct Signals {
    started: Instant,
    stopped: AtomicBool,
    ponder_hit: OnceLock<Instant>,
}

impl Signals {
    pub fn new() -> Signals {
        Signals {
            started: Instant::now(),
            stopped: AtomicBool::new(false),
            ponder_hit: OnceLock::new(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Instant::now);
    }

    pub fn is_ponder_hit(&self) -> bool {
        self.ponder_hit.get().is_some()
    }
}

#[derive(Clone, Copy)]
pub struct Timer<'a> {
    signals: &'a Signals,
    ponder: bool,
    soft: Option<Duration>,
    hard: Option<Duration>,
}

impl<'a> Timer<'a> {
    pub fn new(limits: &Limits, signals: &'a Signals) -> Timer<'a> {
        let (soft, hard) = limits.clock.map(|clock| allot(clock, limits.overhead)).unzip();
        // A short fixed time is not given up wholly to the overhead.
        let fixed = limits.move_time.map(|time| time - limits.overhead.min(time / 2));
        Timer { signals, ponder: limits.ponder, soft, hard: hard.into_iter().chain(fixed).min() }
    }

    pub fn elapsed(&self) -> Duration {
        self.signals.elapsed()
    }

    pub fn is_timed(&self) -> bool {
        self.hard.is_some()
    }

    /// Whether time saved on this move can be used on later ones.
    pub fn is_on_game_clock(&self) -> bool {
        self.soft.is_some() && self.clock_started().is_some()
    }

    pub fn must_stop(&self) -> bool {
        self.signals.is_stopped() || self.time_left().is_some_and(|left| left.is_zero())
    }

    pub fn hard_limit(&self) -> Option<Duration> {
        self.hard
    }

    /// Until the hard limit; `None` if there is none, or its time is not running yet.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.hard?.saturating_sub(self.clock_started()?.elapsed()))
    }

    /// Whether to begin no more work. Time spent pondering counts as thought.
    pub fn should_stop(&self) -> bool {
        self.has_used(100)
    }

    /// The same, with the soft limit stretched or shrunk to so many percent.
    pub fn has_used(&self, percent: u32) -> bool {
        let is_past = |soft: Duration| self.elapsed() >= (soft / 100).saturating_mul(percent);
        self.must_stop() || self.is_on_game_clock() && self.soft.is_some_and(is_past)
    }

    fn clock_started(&self) -> Option<&Instant> {
        if self.ponder { self.signals.ponder_hit.get() } else { Some(&self.signals.started) }
    }
}

/// The soft and the hard limit.
fn allot(clock: GameClock, overhead: Duration) -> (Duration, Duration) {
    let available = clock.remaining.saturating_sub(overhead);
    let part = |time: Duration, percent: i32| time * percent as u32 / 100;
    let moves = clock.moves_to_go.unwrap_or(u32::MAX).clamp(1, time_moves_to_go() as u32);
    // Each later move loses time on its way too, which a small increment does not make up.
    let lag = part(overhead, time_lag_percent()).saturating_sub(clock.increment);
    let reserve = (lag * (moves - 1)).min(part(available, time_max_reserve_percent()));
    let share = (available - reserve) / moves + part(clock.increment, time_increment_percent());
    let hard = part(share, time_hard_percent()).min(part(available, time_max_percent()));
    (part(share, time_soft_percent()).min(hard), hard)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limits_are_those_of_the_manual() {
        // A share of 3.75 s; then one move with all the time, of which 60% may go.
        for (remaining, increment, moves_to_go, limits) in
            [(63_020, 1_000, None, (2_625, 18_000)), (1_020, 0, Some(1), (600, 600))]
        {
            let [remaining, increment, overhead] =
                [remaining, increment, 20].map(Duration::from_millis);
            let (soft, hard) = allot(GameClock { remaining, increment, moves_to_go }, overhead);
            assert_eq!((soft.as_millis(), hard.as_millis()), limits);
        }
    }

    #[test]
    fn an_increment_is_ample_from_a_hundredth_of_the_time() {
        for (remaining, increment, percent) in
            [(60_000, 0, 0), (60_000, 150, 25), (60_000, 600, 100), (0, 600, 100), (0, 0, 0)]
        {
            let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
            assert_eq!(
                GameClock { remaining, increment, moves_to_go: None }.ample_percent(),
                percent
            );
        }
    }

    #[test]
    fn a_long_game_at_sudden_death_outlasts_a_steady_lag() {
        let [mut remaining, overhead, lag] = [60_000, 200, 20].map(Duration::from_millis);
        for number in 1..=180 {
            let clock = GameClock { remaining, increment: Duration::ZERO, moves_to_go: None };
            // The last iteration runs past the soft limit.
            let spent = allot(clock, overhead).0 * 3 / 2 + lag;
            assert!(spent < remaining, "lost on time at move {number}");
            remaining -= spent;
        }
    }

    #[test]
    fn no_allotment_eats_into_the_overhead() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut time = || Duration::from_millis(random.u64(..10_000_000) >> random.u32(..24));
        for moves_to_go in [None, Some(0), Some(1), Some(40)].repeat(250) {
            let (remaining, increment, overhead) = (time(), time(), time());
            let (soft, hard) = allot(GameClock { remaining, increment, moves_to_go }, overhead);
            assert!(soft <= hard && hard <= remaining.saturating_sub(overhead));
        }
    }
}
