//! Verdicts in words. None lets an assumption or an estimate sound like a proof.

use clockmate_tables::{Bounds, Clock, Finding, Outcome, Value};
use shakmaty::{Color, Position};

use super::{Basis, Verdict, exact_mate};
use crate::{analysis::words, board::is_dead};

impl Verdict {
    pub fn headline(&self) -> String {
        let turn = self.position.turn();
        let winner = |outcome| words::side(if outcome == Outcome::Win { turn } else { !turn });
        match (self.outcome(), exact_mate(self.finding, self.basis)) {
            (None, _) => "Not decided".to_owned(),
            (Some(Outcome::Win), Some(moves)) => words::verdict(Value::Win(moves), turn),
            (_, Some(moves)) => words::verdict(Value::Loss(moves), turn),
            (Some(Outcome::Draw), _) if self.basis.is_proved() => "Draw".to_owned(),
            (Some(Outcome::Draw), _) => "Probably a draw".to_owned(),
            (Some(outcome), _) if self.basis.is_proved() => format!("{} wins", winner(outcome)),
            (Some(outcome), _) => format!("{} probably wins", winner(outcome)),
        }
    }

    /// What it rests on, and what is proved in any case.
    pub fn explanation(&self) -> String {
        let position = &self.position;
        let grounds = match self.basis {
            _ if position.is_checkmate() => return "The game is over.".to_owned(),
            _ if position.is_stalemate() => return "It is stalemate.".to_owned(),
            _ if is_dead(position) => return "Neither side has the men to mate.".to_owned(),
            _ if Clock::of(position) >= Clock::FIFTY_MOVES => {
                return "The fifty moves are up.".to_owned();
            }
            Basis::Table => return "Exact, from the DTM50 table.".to_owned(),
            Basis::Syzygy => return "Exact, from the Syzygy tables.".to_owned(),
            Basis::Proof => {
                let limit = self.finding.mate_within.filter(|&moves| moves > 1);
                let limit = limit.map(|moves| format!(" The mate takes at most {moves} moves."));
                return format!("Proved on the spot, at this clock.{}", limit.unwrap_or_default());
            }
            Basis::Assumption => {
                format!(
                    "Not proved. It rests on one assumption: {}",
                    Finding::ASSUMPTION.to_lowercase()
                )
            }
            Basis::Search => self.estimate(),
        };
        match who_cannot_lose(self.finding.proved, position.turn()) {
            Some(side) => format!("{grounds} It is proved that {} cannot lose.", words::side(side)),
            None => grounds,
        }
    }

    fn estimate(&self) -> String {
        let (Some(score), Some(centipawns)) = (self.score, self.centipawns()) else {
            return "There is no estimate yet.".to_owned();
        };
        let leader = words::side(self.position.turn() ^ (centipawns < 0));
        match score.moves_to_mate() {
            Some(moves) => {
                format!("The search sees {leader} mate in {}, which is not proved.", moves.abs())
            }
            None if score.is_decided() => {
                format!("The search sees {leader} win, which is not proved.")
            }
            None if centipawns == 0 => "The search estimates a level game.".to_owned(),
            None => {
                let pawns = f64::from(centipawns.abs()) / 100.0;
                format!("The search estimates +{pawns:.2} for {leader}.")
            }
        }
    }
}

fn who_cannot_lose(bounds: Bounds, turn: Color) -> Option<Color> {
    match bounds {
        Bounds { at_least: Outcome::Draw, .. } => Some(turn),
        Bounds { at_most: Outcome::Draw, .. } => Some(!turn),
        _ => None,
    }
}

/// For the mover, in a word or three.
pub fn finding_in_words(finding: Finding) -> &'static str {
    use Outcome::{Draw, Loss, Win};
    match (finding.proved.at_least, finding.proved.at_most, finding.assumed.outcome()) {
        (Win, ..) => "win",
        (Draw, Draw, _) => "draw",
        (_, Loss, _) => "loss",
        (.., Some(Win)) => "probably a win",
        (.., Some(Draw)) => "probably a draw",
        (.., Some(Loss)) => "probably a loss",
        (Draw, ..) => "at least a draw",
        (_, Draw, _) => "at most a draw",
        _ => "not known",
    }
}
