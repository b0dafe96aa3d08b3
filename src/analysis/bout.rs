//! A person's game against the tables, with take-backs.

use clockmate_tables::{Result, TablePosition, Tablebase, Value};
use shakmaty::{Chess, Color, Move, Position};

use super::{Cost, Judgement, choice, insight, plies_to_spare, words};
use crate::{
    board::{Game, GameEnd},
    pgn::Step,
};

pub struct Bout<'a> {
    pub tables: &'a Tablebase,
    pub student: Color,
    /// As it stood before each of the student's moves.
    earlier: Vec<(Game, Option<Step>)>,
    game: Game,
    /// The tables' answer, if that was the last move.
    answer: Option<Step>,
}

/// Who watches over a bout.
pub trait Tutor<'a> {
    fn bout(&self) -> &Bout<'a>;
    fn bout_mut(&mut self) -> &mut Bout<'a>;
    /// The goal, the piece and the move, in words, and that move; `None` if there is none to give.
    fn hints(&self) -> Result<Option<([String; 3], Move)>>;
    /// What there is to say of a move, before it is played.
    fn judge(&self, mv: Move) -> Result<String>;
    /// The ending, or else how it stands.
    fn situation(&self) -> Result<String>;
    fn warning(&self) -> Result<Option<String>>;
}

impl<'a> Bout<'a> {
    pub fn new(tables: &'a Tablebase, start: Chess, student: Color) -> Result<Bout<'a>> {
        let mut bout =
            Bout { tables, student, earlier: Vec::new(), game: Game::new(start), answer: None };
        bout.reply()?;
        Ok(bout)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Chess {
        self.game.position()
    }

    pub fn answer(&self) -> Option<&Step> {
        self.answer.as_ref()
    }

    /// The move must be legal, and the game not over. The tables answer.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        self.earlier.push((self.game.clone(), self.answer.take()));
        self.game.play(mv);
        self.reply()
    }

    fn reply(&mut self) -> Result<()> {
        if self.position().turn() != self.student
            && self.game.end().is_none()
            && let Some(mv) = choice::opponents_move(self.tables, &self.game)?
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

    /// Whether this move makes a third repetition, or lets the answer make one.
    pub fn lets_repeat(&self, mv: Move) -> bool {
        let child = self.position().after(mv);
        self.game.would_draw(&child)
            || child
                .legal_moves()
                .into_iter()
                .any(|reply| self.game.would_draw(&child.after(reply)))
    }

    /// What a move does to the result, with the rule that it falls to; `None` if it keeps it.
    pub fn harm(&self, judgement: &Judgement) -> Result<Option<String>> {
        let Judgement { mv, best, before, cost, .. } = judgement;
        Ok(Some(match cost {
            Cost::ThrowsWin
                if insight::is_saved_by_the_clock(self.tables, &self.position().after(*mv))? =>
            {
                format!(
                    "It throws the win, which {best} keeps: the fifty-move rule now comes before the mate."
                )
            }
            Cost::ThrowsWin => format!("It throws the win, which {best} keeps."),
            Cost::ThrowsDraw => format!("It throws the draw, which {best} keeps."),
            _ if *before > Value::Draw && self.lets_repeat(*mv) => {
                "It throws the win: the same position comes for the third time.".to_owned()
            }
            _ => return Ok(None),
        }))
    }

    /// The value and the clock to spare.
    pub fn standing(&self) -> Result<String> {
        let position = self.position();
        let (value, spare) = (self.tables.probe(position)?, plies_to_spare(self.tables, position)?);
        let why = match insight::is_saved_by_the_clock(self.tables, position)? {
            true => ": the fifty-move rule comes before the mate.",
            false => ".",
        };
        Ok(words::situation(value, position.turn(), position.halfmoves(), spare) + why)
    }

    pub fn is_over(&self) -> bool {
        self.game.end().is_some()
    }

    pub fn repetition_warning(&self) -> Option<String> {
        (self.game.end() != Some(GameEnd::Repetition) && self.game.would_draw(self.position()))
            .then(|| {
                "Careful: this position has stood twice, and a third time is a draw.".to_owned()
            })
    }
}
