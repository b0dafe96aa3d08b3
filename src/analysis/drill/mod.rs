//! Drills: any won or drawn table position, played against the tables to a result.

mod deck;
mod starts;

use clockmate_tables::{Error, Material, Outcome, Result, Tablebase, Value};
use shakmaty::{Chess, Move, Position};

#[cfg(test)]
pub use self::starts::random_placement;
pub use self::{
    deck::Deck,
    starts::{Goal, Wish},
};
use super::{Bout, Cost, Judgement, Tutor, choice, insight, words};
use crate::{board::Game, pgn, search::best_win};

#[derive(Debug, thiserror::Error)]
pub enum DrillError {
    #[error("this game is over, so there is nothing to drill")]
    Over,
    #[error("a drill cannot have a commoner")]
    Commoner,
    #[error("{0} has no position, or hardly any, that is worth drilling for a {1}")]
    NoStart(Material, Goal),
    #[error(transparent)]
    Table(#[from] Error),
}

pub struct Drill<'a> {
    pub start: Chess,
    pub goal: Goal,
    bout: Bout<'a>,
}

impl<'a> Drill<'a> {
    /// The student has the side that wins, and in a draw the side to move.
    pub fn new(tables: &'a Tablebase, start: Chess) -> std::result::Result<Drill<'a>, DrillError> {
        let outcome = tables.probe(&start)?.outcome();
        let bout = Bout::new(tables, start.clone(), start.turn() ^ (outcome == Outcome::Loss))?;
        if Game::new(start.clone()).end().is_some() {
            return Err(DrillError::Over);
        }
        Ok(Drill {
            start,
            goal: if outcome == Outcome::Draw { Goal::Draw } else { Goal::Win },
            bout,
        })
    }

    /// `You have White, and must win.`
    pub fn task(&self) -> String {
        let goal = if self.goal == Goal::Win { "win" } else { "hold the draw" };
        format!("You have {}, and must {goal}.", words::side(self.bout.student))
    }

    /// `None` until the game is over.
    pub fn is_passed(&self) -> Option<bool> {
        let position = self.bout.position();
        self.bout.is_over().then(|| match position.is_checkmate() {
            true => position.turn() != self.bout.student,
            false => self.goal == Goal::Draw,
        })
    }

    /// Plays the student's move, and notes in the `deck` a miss, or a pass of what was missed.
    pub fn play(&mut self, mv: Move, deck: &mut Deck) -> Result<()> {
        let judgement = Judgement::new(self.bout.tables, 0, self.bout.position(), mv)?;
        if judgement.cost.moves_lost().is_none() {
            deck.miss(self.bout.position());
        }
        self.bout.play(mv)?;
        match self.is_passed() {
            Some(true) => deck.pass(&self.start),
            Some(false) if judgement.before > Value::Draw => deck.miss(&self.start),
            _ => {}
        }
        Ok(())
    }

    /// How many moves keep the result, of how many.
    fn choices(&self) -> Result<(usize, usize)> {
        let moves = self.bout.tables.ranked_moves(self.bout.position())?;
        let keeps = |value: Value| value.outcome() == moves[0].value.outcome();
        Ok((moves.iter().filter(|ranked| keeps(ranked.value)).count(), moves.len()))
    }
}

impl<'a> Tutor<'a> for Drill<'a> {
    fn bout(&self) -> &Bout<'a> {
        &self.bout
    }

    fn bout_mut(&mut self) -> &mut Bout<'a> {
        &mut self.bout
    }

    fn hints(&self) -> Result<Option<([String; 3], Move)>> {
        let (tables, game, position) = (self.bout.tables, self.bout.game(), self.bout.position());
        let value = tables.probe(position)?;
        let best = match value {
            _ if self.bout.is_over() => None,
            Value::Win(_) => best_win(tables, game, &position.legal_moves())?,
            Value::Draw if self.goal == Goal::Draw => choice::best_move(tables, position)?,
            _ => None,
        };
        let Some((mv, from)) = best.and_then(|mv| Some((mv, mv.from()?))) else { return Ok(None) };
        let result = if value == Value::Draw { "draw" } else { "win" };
        let mut idea = match self.choices()? {
            (1, 1) => "You have only one move.".to_owned(),
            (1, _) => format!("Only one move keeps the {result}."),
            (safe, all) if safe == all => format!("Every move keeps the {result}."),
            (safe, all) => format!("{safe} of your {all} moves keep the {result}."),
        };
        let mut child = position.clone();
        child.play_unchecked(mv);
        if insight::is_zugzwang(tables, &child)? {
            idea += " Look for a zugzwang.";
        }
        let piece = format!("Move the {} on {from}.", words::role(mv.role()));
        Ok(Some(([idea, piece, format!("Play {}.", pgn::san(position, mv))], mv)))
    }

    fn judge(&self, mv: Move) -> Result<String> {
        let judgement = Judgement::new(self.bout.tables, 0, self.bout.position(), mv)?;
        let result = if judgement.before == Value::Draw { "draw" } else { "win" };
        let verdict = match (self.bout.harm(&judgement)?, judgement.cost) {
            (Some(harm), _) => harm,
            _ if judgement.before < Value::Draw => "The game was already lost.".to_owned(),
            _ if judgement.before == Value::Draw && self.goal == Goal::Win => {
                "The win was already gone.".to_owned()
            }
            (_, Cost::Delays(moves)) => format!(
                "It keeps the win, but {} is {} faster.",
                judgement.best,
                words::count(moves, "move", "moves")
            ),
            _ if matches!(self.choices()?, (1, 2..)) => {
                format!("The only move that keeps the {result}.")
            }
            _ if judgement.before == Value::Draw => "It keeps the draw.".to_owned(),
            _ => "None is faster.".to_owned(),
        };
        Ok(format!("{}: {verdict}", judgement.written()))
    }

    fn situation(&self) -> Result<String> {
        let Some(end) = self.bout.game().end() else { return self.bout.standing() };
        let outcome =
            if self.is_passed() == Some(true) { "You did it." } else { "This one was missed." };
        Ok(format!("{} {outcome}", words::game_end(end)))
    }

    fn warning(&self) -> Result<Option<String>> {
        Ok(self.bout.repetition_warning().filter(|_| self.goal == Goal::Win))
    }
}

#[cfg(test)]
mod tests {
    use clockmate_tables::TablePosition;

    use super::*;
    use crate::{coach::Difficulty, fen, system::installed};

    #[test]
    fn following_the_hints_passes_every_drill() {
        let tables = &installed::built_in();
        let wishes = [
            ("KPvK", Goal::Win),
            ("KPvK", Goal::Draw),
            ("KRvKN", Goal::Draw),
            ("KQvKR", Goal::Win),
        ];
        for (seed, (name, goal)) in (0..).zip(wishes.repeat(2)) {
            let wish = Wish { material: name.parse().ok(), goal, difficulty: Difficulty::Hard };
            let (mut drill, mut deck) =
                (Drill::new(tables, wish.start(tables, seed).unwrap()).unwrap(), Deck::default());
            assert_eq!(drill.goal, goal);
            while let Some((_, mv)) = drill.hints().unwrap() {
                drill.play(mv, &mut deck).unwrap();
            }
            assert_eq!(
                (drill.is_passed(), deck.len()),
                (Some(true), 0),
                "{}",
                fen::write(&drill.start)
            );
        }
    }

    #[test]
    fn in_a_draw_the_opponent_leaves_one_safe_reply() {
        let tables = &installed::built_in();
        let mut drill = Drill::new(tables, fen::parse("8/8/4k3/8/4P3/4K3/8/8 b").unwrap()).unwrap();
        let mv = pgn::typed_move(drill.bout.position(), "Kd6").unwrap().unwrap();
        drill.play(mv, &mut Deck::default()).unwrap();
        assert_eq!(tables.probe(drill.bout.position()).unwrap(), Value::Draw);
        assert!(matches!(drill.choices().unwrap(), (1, 5..)), "{}", drill.bout.position().epd());
    }
}
