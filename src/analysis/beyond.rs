//! Judges the moves of a game that no table holds, by the verdicts before and after each.

use clockmate_tables::{Finding, Outcome, Result, TablePosition};
use serde_json::{Value, json};
use shakmaty::{Chess, Move, Position};

use super::{
    Cost, GameReview, json,
    verdict::{Analyst, Basis, Order, Verdict, both, finding_as_json, finding_in_words},
    words,
};
use crate::{fen, pgn, pgn::PgnGame};

/// A move beside the verdict on its position.
#[derive(Debug)]
pub struct Appraisal {
    /// Which of the game's moves it is, from 0.
    pub ply: usize,
    pub mv: Move,
    pub before: Verdict,
    /// The mover's, counting this move.
    pub after: Finding,
}

impl GameReview {
    /// Adds the moves from so many `men` down that the tables have not judged.
    pub fn extend(
        &mut self,
        game: &PgnGame,
        men: usize,
        analyst: &mut Analyst,
        order: Order,
    ) -> Result<()> {
        let is_judged = |ply| self.moves.iter().any(|judged| judged.ply == ply);
        let mut appraisals: Vec<Appraisal> = Vec::new();
        // From the end, since what is solved for a later position serves the earlier ones.
        for (ply, step) in game.main.steps.iter().enumerate().rev() {
            let Some(mv) = step
                .mv
                .filter(|_| step.before.board().occupied().count() <= men && !is_judged(ply))
            else {
                continue;
            };
            let next = match appraisals.last() {
                Some(next) if next.ply == ply + 1 => next.before.finding,
                _ => analyst.analyse(&step.before.after(mv), order)?.finding,
            };
            let before = analyst.analyse(&step.before, order)?;
            appraisals.push(Appraisal::new(ply, mv, before, next.for_last_mover())?);
        }
        appraisals.reverse();
        self.beyond = appraisals;
        Ok(())
    }
}

impl Appraisal {
    fn new(ply: usize, mv: Move, before: Verdict, later: Finding) -> Result<Appraisal> {
        let at_once = before.moves.iter().find(|(other, _)| *other == mv).map(|&(_, worth)| worth);
        let after = match at_once {
            Some(worth) if worth.proved.outcome().is_some() => worth,
            worth => both(&before.position, worth.unwrap_or(Finding::NONE), later)?,
        };
        Ok(Appraisal { ply, mv, before, after })
    }

    pub fn position(&self) -> &Chess {
        &self.before.position
    }

    /// What the move does to the result, and whether that is proved; `None` if it is not known.
    pub fn cost(&self) -> Option<(Cost, bool)> {
        let (before, after) = (self.before.finding, self.after);
        [(before.proved, after.proved, true), (before.assumed, after.assumed, false)]
            .into_iter()
            .find_map(|(before, after, is_proved)| match before.at_least {
                _ if after.at_least >= before.at_most => Some((Cost::Nothing, is_proved)),
                Outcome::Win if after.at_most < Outcome::Win => Some((Cost::ThrowsWin, is_proved)),
                Outcome::Draw
                    if before.at_most == Outcome::Draw && after.at_most == Outcome::Loss =>
                {
                    Some((Cost::ThrowsDraw, is_proved))
                }
                _ => None,
            })
    }

    pub fn is_proved(&self) -> bool {
        self.cost().is_some_and(|(_, is_proved)| is_proved)
    }

    pub fn is_mistake(&self) -> bool {
        self.cost().is_some_and(|(cost, _)| cost != Cost::Nothing)
    }

    /// The move played, unless it is a mistake.
    pub fn best(&self) -> Move {
        self.before.line.first().copied().filter(|_| self.is_mistake()).unwrap_or(self.mv)
    }

    /// `107.Bc4`
    pub fn written(&self) -> String {
        pgn::move_number(self.position()) + &pgn::san(self.position(), self.mv)
    }

    /// Empty for a move that is proved to keep the result.
    pub fn cost_in_words(&self) -> String {
        match self.cost() {
            Some((cost, true)) => words::cost(cost),
            Some((Cost::Nothing, false)) => "not proved".to_owned(),
            Some((cost, false)) => format!("probably {} (not proved)", words::cost(cost)),
            None => "not judged".to_owned(),
        }
    }

    pub fn worths_in_words(&self) -> [&'static str; 2] {
        [self.before.finding, self.after].map(finding_in_words)
    }

    /// With the fields of a move that a table has judged.
    pub fn as_json(&self) -> Value {
        let (position, best) = (self.position(), self.best());
        let judgement = match self.cost() {
            Some((Cost::Nothing, _)) => json!({ "judgement": "keeps_result", "moves_lost": null }),
            Some((cost, _)) => json!(cost),
            None => json!({ "judgement": "unknown", "moves_lost": null }),
        };
        json::joined([
            json!({
                "number": position.fullmoves(),
                "side": position.turn().fold_wb("white", "black"),
                "san": pgn::san(position, self.mv),
                "uci": json::uci(self.mv),
                "fen": fen::write(position),
                "clock": position.halfmoves(),
                "before": finding_as_json(self.before.finding, self.before.basis),
                "after": finding_as_json(self.after, Basis::of(self.after)),
                "best": pgn::san(position, best),
                "best_uci": json::uci(best),
            }),
            judgement,
            json!({ "spare": null, "advice": null, "proved": self.is_proved() }),
        ])
    }
}
