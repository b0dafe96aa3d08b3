//! A person's game of bishop and knight against the best defence, and what the coach says of it.

use clockmate_tables::{Clock, TablePosition, Value};
use shakmaty::{Chess, Color, Move, Position};

use super::{Cost, Judgement, best_move, plies_to_spare, words};
use crate::{
    board::{Game, GameEnd},
    coach::{Advice, Coach, Result},
    pgn::Step,
};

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
    pub fn play(&mut self, mv: Move) -> Result<()> {
        self.earlier.push((self.game.clone(), self.answer.take()));
        self.game.play(mv);
        self.defend()
    }

    fn defend(&mut self) -> Result<()> {
        if self.position().turn() != self.attacker
            && self.ending().is_none()
            && let Some(mv) = best_move(self.coach.tables, self.position())?
        {
            self.answer = Some(Step::new(self.position().clone(), Some(mv)));
            self.game.play(mv);
        }
        Ok(())
    }

    /// Returns whether there was a move to take back.
    pub fn take_back(&mut self) -> bool {
        self.earlier.pop().map(|earlier| (self.game, self.answer) = earlier).is_some()
    }

    /// What the coach says of a move, before it is played.
    pub fn judge(&self, mv: Move) -> Result<String> {
        let judgement = Judgement::new(self.coach.tables, 0, self.position(), mv)?;
        let purpose = self.advice()?.map(|advice| advice.purpose_of(mv));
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
        Some(match self.game.end()? {
            GameEnd::Checkmate => "Checkmate.",
            GameEnd::Stalemate => "A draw by stalemate.",
            GameEnd::DeadPosition => "A draw: a piece is lost.",
            GameEnd::FiftyMoves => "A draw by the fifty-move rule.",
            GameEnd::Repetition => "A draw by repetition.",
        })
    }

    /// The ending, or else the value and the clock to spare.
    pub fn situation(&self) -> Result<String> {
        if let Some(ending) = self.ending() {
            return Ok(ending.to_owned());
        }
        let (tables, position) = (self.coach.tables, self.position());
        let (value, spare) = (tables.probe(position)?, plies_to_spare(tables, position)?);
        Ok(words::situation(value, self.attacker, position.halfmoves(), spare) + ".")
    }

    /// If one move could let the win slip away to the clock, or a repetition is near.
    pub fn warning(&self) -> Result<Option<String>> {
        let (tables, position) = (self.coach.tables, self.position());
        if self.ending().is_some() || tables.probe(position)? == Value::Draw {
            return Ok(None);
        }
        let moves = tables.ranked_moves(position)?;
        let losing = || moves.iter().filter(|ranked| ranked.value == Value::Draw);
        for ranked in losing() {
            if tables.probe_at(&position.after(ranked.play), Clock::ZERO)? != Value::Draw {
                return Ok(Some(format!(
                    "Careful: the clock is short, and {} of your {} moves would throw the win.",
                    losing().count(),
                    moves.len()
                )));
            }
        }
        Ok(self.game.would_draw(position).then(|| {
            "Careful: this position has stood twice, and a third time is a draw.".to_owned()
        }))
    }
}
