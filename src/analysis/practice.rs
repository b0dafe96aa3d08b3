//! A person's game of bishop and knight against the best defence, and what the coach says of it.

use clockmate_tables::{Result, TablePosition, Value};
use shakmaty::{Chess, Move};

use super::{Bout, Cost, Judgement, Tutor, insight, words};
use crate::{
    board::GameEnd,
    coach::{self, Advice, Coach},
};

pub struct Practice<'a> {
    coach: Coach<'a>,
    bout: Bout<'a>,
}

impl<'a> Practice<'a> {
    pub fn new(coach: Coach<'a>, start: Chess) -> coach::Result<Practice<'a>> {
        let attacker = coach.check_start(&start)?;
        Ok(Practice { coach, bout: Bout::new(coach.tables, start, attacker)? })
    }

    fn advice(&self) -> Result<Option<Advice>> {
        if self.bout.is_over() { Ok(None) } else { self.coach.advise(self.bout.game()) }
    }
}

impl<'a> Tutor<'a> for Practice<'a> {
    fn bout(&self) -> &Bout<'a> {
        &self.bout
    }

    fn bout_mut(&mut self) -> &mut Bout<'a> {
        &mut self.bout
    }

    fn hints(&self) -> Result<Option<([String; 3], Move)>> {
        Ok(self.advice()?.map(|advice| (advice.hints(self.bout.position()), advice.mv)))
    }

    fn judge(&self, mv: Move) -> Result<String> {
        let judgement = Judgement::new(self.coach.tables, 0, self.bout.position(), mv)?;
        let (advice, best) = (self.advice()?, &judgement.best);
        let cost = match (self.bout.harm(&judgement)?, judgement.cost) {
            (Some(harm), _) => harm,
            _ if judgement.before == Value::Draw => "The win was already gone.".to_owned(),
            (_, Cost::Delays(moves)) if advice.as_ref().is_some_and(|advice| advice.mv == mv) => {
                format!(
                    "It is the coach's move. The table is {} faster with {best}, but the rules are \
                 made to be remembered, and there is time for this.",
                    words::count(moves, "move", "moves")
                )
            }
            (_, Cost::Delays(moves)) => {
                format!("It costs {}; {best} is fastest.", words::count(moves, "move", "moves"))
            }
            _ => "It costs no move.".to_owned(),
        };
        let purpose = advice.map(|advice| advice.purpose_of(mv));
        let parts = [Some(format!("{}:", judgement.written())), purpose, Some(cost)];
        Ok(parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }

    fn situation(&self) -> Result<String> {
        match self.bout.game().end() {
            Some(GameEnd::DeadPosition) => Ok("A draw: a piece is lost.".to_owned()),
            Some(end) => Ok(words::game_end(end).to_owned()),
            None => self.bout.standing(),
        }
    }

    /// If one move could let the win slip away to the clock, or a repetition is near.
    fn warning(&self) -> Result<Option<String>> {
        let (tables, position) = (self.coach.tables, self.bout.position());
        if self.bout.is_over() || tables.probe(position)? == Value::Draw {
            return Ok(None);
        }
        let moves = tables.ranked_moves(position)?;
        let losing = || moves.iter().filter(|ranked| ranked.value == Value::Draw);
        for ranked in losing() {
            if insight::is_saved_by_the_clock(tables, &position.after(ranked.play))? {
                return Ok(Some(format!(
                    "Careful: the clock is short for the fifty-move rule, and {} of your {} moves \
                     would throw the win.",
                    losing().count(),
                    moves.len()
                )));
            }
        }
        Ok(self.bout.repetition_warning())
    }
}
