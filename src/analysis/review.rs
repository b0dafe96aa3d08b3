//! Judges the moves of a game that were played in table positions.

use std::collections::BTreeSet;

use clockmate_tables::{Clock, Error, Material, Result, TablePosition, Tablebase, Value};
use rayon::prelude::*;
use serde::{Serialize, Serializer};
use shakmaty::{Chess, Color, Move, Position};

use super::{Appraisal, Cost, best_move, json, plies_to_spare, words};
use crate::{
    board::Game,
    coach::{Coach, Method},
    fen,
    pgn::{self, Fault, PgnGame},
};

/// Nearly every long game passes through larger tables, which few people will build.
const MOST_MEN_WORTH_ASKING_FOR: usize = 5;

#[derive(Debug, Serialize)]
pub struct GameReview {
    pub game: u64,
    #[serde(skip)]
    pub title: String,
    pub line: u64,
    pub white: String,
    pub black: String,
    pub result: &'static str,
    pub moves: Vec<Judgement>,
    /// Those that no table holds, if they were asked for.
    #[serde(skip)]
    pub beyond: Vec<Appraisal>,
    /// Tables for want of which moves were not judged.
    #[serde(serialize_with = "json::names")]
    pub missing_tables: BTreeSet<Material>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    /// Which of the game's moves it is, from 0.
    #[serde(skip)]
    pub ply: usize,
    pub number: u32,
    #[serde(serialize_with = "color_name")]
    pub side: Color,
    pub san: String,
    #[serde(rename = "uci", serialize_with = "json::mv")]
    pub mv: Move,
    /// Like the clock, before the move.
    pub fen: String,
    pub clock: u32,
    /// The mover's.
    #[serde(serialize_with = "json::value")]
    pub before: Value,
    /// The mover's, counting this move.
    #[serde(serialize_with = "json::value")]
    pub after: Value,
    /// In SAN. It is the move played if none is better.
    pub best: String,
    #[serde(rename = "best_uci", serialize_with = "json::mv")]
    pub best_mv: Move,
    #[serde(flatten)]
    pub cost: Cost,
    /// Plies that the winning side had in hand before the move; negative if it is too late.
    pub spare: Option<i64>,
    /// The coach's, for a mistake with bishop and knight.
    pub advice: Option<String>,
}

/// The coach's search takes far longer than all the rest of a review.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Advice {
    Given,
    LeftOut,
}

pub(super) fn is_in_reach(tables: &Tablebase, position: &Chess) -> bool {
    position.board().occupied().count() <= tables.max_men().max(MOST_MEN_WORTH_ASKING_FOR)
}

/// `None` for what no installed table holds.
pub(super) fn or_note_missing<T>(
    answer: Result<T>,
    missing: &mut BTreeSet<Material>,
) -> Result<Option<T>> {
    match answer {
        Err(Error::Missing(material)) if material.men() <= MOST_MEN_WORTH_ASKING_FOR => {
            missing.insert(material);
            Ok(None)
        }
        Err(error) if error.is_out_of_reach() => Ok(None),
        other => other.map(Some),
    }
}

impl GameReview {
    /// Reviews what was read at this place in a file. A table's error is the game's fault too.
    /// Once it `is_abandoned`, the moves that are left go unjudged.
    pub fn of_read(
        tables: &Tablebase,
        number: u64,
        line: u64,
        game: std::result::Result<PgnGame, Fault>,
        advice: Advice,
        is_abandoned: &(dyn Fn() -> bool + Sync),
    ) -> std::result::Result<(PgnGame, GameReview), Fault> {
        let game = game?;
        let review = GameReview::new(tables, &game, number, line, advice, is_abandoned);
        Ok((game, review.map_err(|error| Fault { line, cause: error.into() })?))
    }

    fn new(
        tables: &Tablebase,
        game: &PgnGame,
        number: u64,
        line: u64,
        advice: Advice,
        is_abandoned: &(dyn Fn() -> bool + Sync),
    ) -> Result<GameReview> {
        let name = |tag| game.tag(tag).unwrap_or("?").to_owned();
        let mut review = GameReview {
            game: number,
            title: words::title(number, game),
            line,
            white: name("White"),
            black: name("Black"),
            result: game.result,
            moves: Vec::new(),
            beyond: Vec::new(),
            missing_tables: BTreeSet::new(),
        };
        let steps = game.main.steps.iter().enumerate();
        let in_reach: Vec<_> =
            steps.filter(|(_, step)| is_in_reach(tables, &step.before)).collect();
        let judge = if advice == Advice::Given { Judgement::with_advice } else { Judgement::new };
        let judged: Vec<_> = in_reach
            .into_par_iter()
            .filter(|_| !is_abandoned())
            .filter_map(|(ply, step)| Some(judge(tables, ply, &step.before, step.mv?)))
            .collect();
        for judgement in judged {
            review.moves.extend(or_note_missing(judgement, &mut review.missing_tables)?);
        }
        Ok(review)
    }

    /// The JSON of `review`, with all its moves in one list.
    pub fn as_json(&self) -> serde_json::Value {
        let in_tables = self.moves.iter().map(|mv| {
            (mv.ply, json::joined([serde_json::json!(mv), serde_json::json!({ "proved": true })]))
        });
        let mut moves: Vec<_> =
            self.beyond.iter().map(|mv| (mv.ply, mv.as_json())).chain(in_tables).collect();
        moves.sort_by_key(|&(ply, _)| ply);
        let mut object = serde_json::json!(self);
        object["moves"] = moves.into_iter().map(|(_, mv)| mv).collect();
        object
    }

    /// How one side played, in a sentence; `None` if none of its moves was judged.
    pub fn summary(&self, side: Color) -> Option<String> {
        let moves: Vec<&Judgement> = self.moves.iter().filter(|mv| mv.side == side).collect();
        if moves.is_empty() {
            return None;
        }
        let best = moves.iter().filter(|mv| mv.cost == Cost::Nothing).count();
        let lost: u32 = moves.iter().filter_map(|mv| mv.cost.moves_lost()).map(u32::from).sum();
        let mut parts =
            vec![format!("{best} of {} best", words::count(moves.len(), "move", "moves"))];
        if lost > 0 {
            parts.push(format!("{} lost", words::count(lost, "move", "moves")));
        }
        let blunders = moves.iter().filter(|mv| mv.cost.moves_lost().is_none());
        parts.extend(blunders.map(|mv| format!("{} {}", mv.written(), words::cost(mv.cost))));
        Some(format!("{}: {}.", words::side(side), parts.join(", ")))
    }
}

impl Judgement {
    pub fn new(tables: &Tablebase, ply: usize, position: &Chess, mv: Move) -> Result<Judgement> {
        let before = tables.probe(position)?;
        let after = match Clock::of(position) < Clock::FIFTY_MOVES {
            true => tables.probe(&position.after(mv))?.for_last_mover(),
            false => Value::Draw,
        };
        let best_mv = if after == before { mv } else { best_move(tables, position)?.unwrap_or(mv) };
        Ok(Judgement {
            ply,
            number: position.fullmoves().get(),
            side: position.turn(),
            san: pgn::san(position, mv),
            mv,
            fen: fen::write(position),
            clock: position.halfmoves(),
            before,
            after,
            best: pgn::san(position, best_mv),
            best_mv,
            cost: Cost::of(before, after),
            advice: None,
            spare: plies_to_spare(tables, position)?,
        })
    }

    /// Repetitions are left aside, as they are in the values.
    pub fn with_advice(
        tables: &Tablebase,
        ply: usize,
        position: &Chess,
        mv: Move,
    ) -> Result<Judgement> {
        let mut judgement = Judgement::new(tables, ply, position, mv)?;
        let coach = Coach { tables, method: Method::USUAL };
        if judgement.cost != Cost::Nothing
            && let Some(advice) = coach.advise(&Game::new(position.clone()))?
        {
            let Judgement { san, best, after, cost, .. } = &judgement;
            let merit = if *cost == Cost::ThrowsWin { "keeps the win" } else { "is faster" };
            let advised = tables.probe(&position.after(advice.mv))?.for_last_mover();
            judgement.advice =
                Some(if advice.reason.rule().is_some() && advice.serving.contains(&mv) {
                    format!("{} {san} serves that goal, but {best} {merit}.", advice.goal())
                } else if advised > *after {
                    advice.in_full(position)
                } else {
                    format!("{} Here, though, {best} {merit}.", advice.goal())
                });
        }
        Ok(judgement)
    }

    /// `107.Bc4`
    pub fn written(&self) -> String {
        format!("{}{}{}", self.number, self.side.fold_wb(".", "..."), self.san)
    }

    /// The value before the move, with the clock to spare.
    pub fn situation(&self) -> String {
        words::situation(self.before, self.side, self.clock, self.spare)
    }
}

fn color_name<S: Serializer>(color: &Color, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.serialize_str(color.fold_wb("white", "black"))
}
