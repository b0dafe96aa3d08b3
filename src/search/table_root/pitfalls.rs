//! In a drawn ending, the moves after which the opponent is likeliest to go wrong.

use clockmate_tables::{Outcome, TablePosition, Tablebase};
use shakmaty::{Chess, Move, Position};

use crate::{board::Game, search::Timer};

/// With a lesser share of losing replies, the search's pressure promises more.
const LEAST_RISK: f32 = 0.3;

/// Those of the `draws` that leave the greatest risk. All, if none leaves much, or time runs out.
pub fn trickiest(tables: &Tablebase, game: &Game, draws: Vec<Move>, timer: &Timer) -> Vec<Move> {
    let risk_after = |&mv: &Move| {
        let next = &game.position().after(mv);
        // He has found the answer to a position that has stood before.
        let is_new = game.history().all(|earlier| earlier != next);
        (!timer.should_stop()).then(|| is_new.then(|| risk(tables, next)).flatten().unwrap_or(0.0))
    };
    let Some(risks) = draws.iter().map(risk_after).collect::<Option<Vec<f32>>>() else {
        return draws;
    };
    let greatest = risks.iter().copied().fold(0.0, f32::max);
    let is_kept = |&(_, risk): &(Move, f32)| greatest < LEAST_RISK || risk == greatest;
    draws.into_iter().zip(risks).filter(is_kept).map(|(mv, _)| mv).collect()
}

/// The share of the mover's moves that lose, of those that are no plain blunders. `None` if a table
/// does not answer.
fn risk(tables: &Tablebase, position: &Chess) -> Option<f32> {
    let (mut holding, mut losing) = (0, 0);
    for mv in position.legal_moves() {
        let next = &position.after(mv);
        match tables.probe(next).ok()?.outcome() {
            Outcome::Win => losing += u32::from(!is_plainly_won(tables, next)),
            // Nobody overlooks a capture.
            _ if mv.is_capture() => return Some(0.0),
            _ => holding += 1,
        }
    }
    Some(losing as f32 / (holding + losing).max(1) as f32)
}

/// By a capture, a promotion or a mate.
fn is_plainly_won(tables: &Tablebase, position: &Chess) -> bool {
    position.legal_moves().into_iter().any(|mv| {
        let next = &position.after(mv);
        let is_lost = || tables.probe(next).is_ok_and(|value| value.outcome() == Outcome::Loss);
        next.is_checkmate() || (mv.is_capture() || mv.is_promotion()) && is_lost()
    })
}

#[cfg(test)]
mod tests {
    use shakmaty::san::San;

    use super::*;
    use crate::{
        fen,
        search::{Limits, Signals},
        system::installed,
    };

    fn chosen(game: &Game, signals: &Signals) -> Vec<String> {
        let (moves, timer) =
            (game.position().legal_moves(), Timer::new(&Limits::default(), signals));
        let kept = trickiest(&installed::built_in(), game, moves.to_vec(), &timer);
        kept.into_iter().map(|mv| San::from_move(game.position(), mv).to_string()).collect()
    }

    #[test]
    fn it_asks_for_an_only_move_that_has_not_been_found_yet() {
        // After either of these only Ke8 holds. The other three moves let the pawn go.
        let mut game = Game::new(fen::parse("8/4k3/4P3/4K3/8/8/8/8 w").unwrap());
        assert_eq!(chosen(&game, &Signals::new()), ["Kd5", "Kf5"]);
        for san in ["Kd5", "Ke8", "Ke5", "Ke7"] {
            game.play(san.parse::<San>().unwrap().to_move(game.position()).unwrap());
        }
        let signals = &Signals::new();
        assert_eq!(chosen(&game, signals), ["Kf5"]);
        signals.stop();
        assert_eq!(chosen(&game, signals).len(), 5);
    }

    #[test]
    fn a_plain_blunder_is_no_risk() {
        let risk = |text| risk(&installed::built_in(), &fen::parse(text).unwrap());
        // One move holds in each. The others lose slowly in the first, and to a8=Q in the second.
        assert_eq!(risk("8/4k3/4P3/3K4/8/8/8/8 b"), Some(0.75));
        assert_eq!(risk("2k5/P7/8/8/8/8/8/7K b"), Some(0.0));
    }
}
