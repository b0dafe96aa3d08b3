//! How the best move and its score stand from one iteration to the next, and the time that this earns.

use super::{limits::GameClock, params::*, root::RootMove, score::Score};
use crate::{
    board::Move,
    eval::{Phase, Tapered},
};

pub struct Trend {
    best: Move,
    unchanged: usize,
    /// Of the last iterations, the oldest first.
    scores: [Option<Score>; 3],
    /// What the search of the move before made of this position.
    expected: Option<Score>,
    phase: Phase,
    ample_percent: i32,
}

impl Trend {
    pub fn new(expected: Option<Score>, phase: Phase, clock: Option<GameClock>) -> Trend {
        let ample_percent = clock.map_or(0, GameClock::ample_percent);
        Trend { best: Move::NONE, unchanged: 0, scores: [None; _], expected, phase, ample_percent }
    }

    /// Takes in an iteration, and returns the soft time limit in percent of the usual.
    pub fn patience(&mut self, best: &RootMove, nodes: u64) -> u32 {
        self.unchanged = if best.pv[0] == self.best { self.unchanged + 1 } else { 0 };
        let [oldest, older, last] = self.scores;
        (self.best, self.scores) = (best.pv[0], [older, last, Some(best.score)]);

        let stability = match self.unchanged {
            0 => time_stability_0_percent(),
            1 => time_stability_1_percent(),
            2 => time_stability_2_percent(),
            3 => time_stability_3_percent(),
            4 => time_stability_4_percent(),
            _ => time_stability_5_percent(),
        };
        let (most, least) = (time_no_effort_percent(), time_all_effort_percent());
        let effort = most - ((most - least) as u64 * best.nodes / nodes.max(1)) as i32;

        let fall_from = |earlier: Option<Score>| {
            earlier.map_or(0, |score| score.to_centipawns() - best.score.to_centipawns())
        };
        let fall = (fall_from(oldest) + fall_from(self.expected.or(oldest))) / 2;
        let (calm, alarmed, base) =
            (time_no_fall_percent(), time_full_fall_percent(), time_fall_base());
        let worry = calm + (alarmed - calm) * fall.clamp(0, base) / base;
        (stability * effort * worry / (100 * 100) * self.stakes(best.score) / 100) as u32
    }

    /// In percent. A game is decided where a lead just wins or just fails to, and the fewer pieces
    /// there are, the fewer such moves are still to come. But only an increment pays for the rest.
    fn stakes(&self, score: Score) -> i32 {
        let (lead, edge) = (score.to_centipawns().abs(), time_edge_score());
        let (far, distance) = if lead < edge {
            (time_level_percent(), edge - lead)
        } else {
            (time_decided_percent(), ((lead - edge) / 2).min(edge))
        };
        let balance = time_edge_percent() + (far - time_edge_percent()) * distance / edge;
        let stakes = balance * Tapered::new(100, time_ending_percent()).at(self.phase) / 100;
        100 + (stakes - 100) * self.ample_percent / 100
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use shakmaty::Square;
    use smallvec::smallvec;

    use super::{super::score::Bound, *};

    fn patience(expected: Option<i32>, scores: [i32; 6]) -> u32 {
        let mut trend = Trend::new(expected.map(Score::centipawns), Phase(Phase::FULL), None);
        scores.map(|score| {
            let (score, pv) =
                (Score::centipawns(score), smallvec![Move::plain(Square::E2, Square::E4)]);
            trend.patience(&RootMove { score, bound: Bound::Exact, pv, nodes: 1 }, 2)
        })[5]
    }

    #[test]
    fn a_score_that_falls_within_a_search_or_since_the_last_earns_time() {
        let steady = patience(Some(0), [0; _]);
        assert_eq!(patience(None, [0, 10, 20, 30, 40, 50]), steady);
        assert!(patience(Some(30), [0; _]) > steady);
        assert!(patience(None, [30, 30, 30, 0, 0, 0]) > patience(Some(30), [0; _]));
        assert_eq!(patience(None, [30, 30, 0, 0, 0, 0]), steady);
        assert!(patience(Some(9_000), [0; _]) < 3 * steady);
    }

    #[test]
    fn the_stakes_are_highest_at_the_edge_of_a_win_and_in_an_ending() {
        let trend = |phase, increment| {
            let [remaining, increment] = [60, increment].map(Duration::from_secs);
            Trend::new(
                None,
                Phase(phase),
                Some(GameClock { remaining, increment, moves_to_go: None }),
            )
        };
        let stakes = |phase, score| trend(phase, 1).stakes(score);
        for (lead, percent) in [(0, 60), (75, 88), (150, 115), (300, 88), (450, 60), (9_000, 60)] {
            assert_eq!(stakes(Phase::FULL, Score::centipawns(lead)), percent);
            assert_eq!(stakes(Phase::FULL, Score::centipawns(-lead)), percent);
        }
        assert_eq!(stakes(Phase::FULL, Score::mated_in(4)), 60);
        assert_eq!(stakes(0, Score::centipawns(150)), 276);
        assert_eq!(trend(0, 0).stakes(Score::centipawns(150)), 100);
    }
}
