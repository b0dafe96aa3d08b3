//! A person's game of bishop and knight against the best defence, and what the coach says of it.

use clockmate_tables::{Clock, Value};
use shakmaty::{Chess, Color, Move, Position};

use super::{Cost, Judgement, best_move, last_decisive_clock, words};
use crate::{
    coach::{Advice, Coach, Reason, Result},
    game::Game,
    pgn::Step,
};

/// From so few plies to spare, the coach warns before each move.
const LITTLE_TO_SPARE: i64 = 12;

pub struct Practice<'a> {
    coach: Coach<'a>,
    pub attacker: Color,
    /// As it stood before each of the student's moves.
    earlier: Vec<(Game, Option<Step>)>,
    game: Game,
    /// The defender's answer, if that was the last move.
    answer: Option<Step>,
}

impl<'a> Practice<'a> {
    pub fn new(coach: Coach<'a>, start: Chess) -> Result<Practice<'a>> {
        let (attacker, game) = (coach.check_start(&start)?, Game::new(start));
        let mut practice = Practice { coach, attacker, earlier: Vec::new(), game, answer: None };
        practice.defend()?;
        Ok(practice)
    }

    pub fn position(&self) -> &Chess {
        self.game.position()
    }

    pub fn answer(&self) -> Option<&Step> {
        self.answer.as_ref()
    }

    pub fn advice(&self) -> Result<Option<Advice>> {
        if self.ending().is_some() { Ok(None) } else { Ok(self.coach.advise(&self.game)?) }
    }

    /// The move must be legal, and the game not over. The defender answers.
    pub fn play(&mut self, play: Move) -> Result<()> {
        self.earlier.push((self.game.clone(), self.answer.take()));
        self.game.play(play);
        self.defend()
    }

    fn defend(&mut self) -> Result<()> {
        if self.position().turn() != self.attacker
            && self.ending().is_none()
            && let Some(play) = best_move(self.coach.tables, self.position())?
        {
            self.answer = Some(Step::new(self.position().clone(), Some(play)));
            self.game.play(play);
        }
        Ok(())
    }

    /// Returns whether there was a move to take back.
    pub fn take_back(&mut self) -> bool {
        self.earlier.pop().map(|earlier| (self.game, self.answer) = earlier).is_some()
    }

    /// What the coach says of a move, before it is played.
    pub fn judge(&self, play: Move) -> Result<String> {
        let judgement = Judgement::new(self.coach.tables, 0, self.position(), play)?;
        let purpose = self.advice()?.map(|advice| {
            let heading = advice.heading().to_lowercase();
            match (advice.reason, advice.serving.contains(&play)) {
                (Reason::Rule(_), true) => format!("It serves the goal ({heading})."),
                (Reason::Rule(_), false) => format!("It does not serve the goal ({heading})."),
                (Reason::Clock(_), _) => "The clock left no time for the rules.".to_owned(),
                (Reason::Repetition(_), _) => "Repetition left no room for the rules.".to_owned(),
                (Reason::NoRule, _) => "No rule's goal could be forced.".to_owned(),
            }
        });
        let best = &judgement.best;
        let cost = match judgement.cost {
            Cost::ThrowsWin => format!("It throws the win, which {best} keeps."),
            _ if judgement.before == Value::Draw => "The win was already gone.".to_owned(),
            Cost::Delays(moves) => {
                format!("It costs {}; {best} is fastest.", words::count(moves, "move", "moves"))
            }
            _ => "It costs no move.".to_owned(),
        };
        let parts = [Some(format!("{}:", judgement.written())), purpose, Some(cost)];
        Ok(parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<&'static str> {
        let position = self.position();
        let endings = [
            (position.is_checkmate(), "Checkmate."),
            (position.is_stalemate(), "A draw by stalemate."),
            (position.is_insufficient_material(), "A draw: a piece is lost."),
            (Clock::of(position) >= Clock::LIMIT, "A draw by the fifty-move rule."),
            (self.game.occurrences(position) >= 3, "A draw by repetition."),
        ];
        endings.into_iter().find(|&(holds, _)| holds).map(|(_, ending)| ending)
    }

    /// The ending, or else the value and the clock to spare.
    pub fn situation(&self) -> Result<String> {
        if let Some(ending) = self.ending() {
            return Ok(ending.to_owned());
        }
        let (value, clock) =
            (self.coach.tables.probe(self.position())?, self.position().halfmoves());
        let spare = self.spare()?.map(|plies| format!(", {}", words::spare(plies)));
        Ok(format!(
            "{} at clock {clock}{}.",
            words::verdict(value, self.attacker),
            spare.unwrap_or_default()
        ))
    }

    /// If the win is about to slip away.
    pub fn warning(&self) -> Result<Option<String>> {
        if self.ending().is_some()
            || self.spare()?.is_none_or(|plies| !(0..=LITTLE_TO_SPARE).contains(&plies))
        {
            return Ok(None);
        }
        let moves = self.coach.tables.ranked_moves(self.position())?;
        let losing = moves.iter().filter(|ranked| ranked.value == Value::Draw).count();
        Ok(Some(format!(
            "Careful: the clock is short, and {losing} of your {} moves would throw the win.",
            moves.len()
        )))
    }

    fn spare(&self) -> Result<Option<i64>> {
        let last = last_decisive_clock(self.coach.tables, self.position())?;
        Ok(last.map(|last| i64::from(last) - i64::from(self.position().halfmoves())))
    }
}
