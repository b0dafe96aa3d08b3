//! Answers in the shape of the Lichess tablebase API.

use std::cmp::Reverse;

use axum::{Json, extract::Query, http::header, response::IntoResponse};
use clockmate_tables::{Clock, Result, TablePosition, Tablebase, Value};
use serde::Serialize;
use shakmaty::{Chess, Move, Position};

use super::{FenQuery, Refusal, Tables, with_tables};
use crate::{
    analysis::{self, Run, is_out_of_reach, last_decisive_clock},
    pgn,
};

/// Up to here no ending is won without the fifty-move rule but drawn with it at clock 0.
const MOST_MEN_WITHOUT_CURSED_WINS: usize = 4;

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    position: Info,
    moves: Vec<MoveInfo>,
    ladder: Option<Vec<Run>>,
}

#[derive(Serialize)]
struct MoveInfo {
    uci: String,
    san: String,
    zeroing: bool,
    conversion: bool,
    /// The opponent's.
    #[serde(flatten)]
    position: Info,
}

/// Distances are in plies, and negative for the loser.
#[derive(Default, Serialize)]
struct Info {
    checkmate: bool,
    stalemate: bool,
    variant_win: bool,
    variant_loss: bool,
    insufficient_material: bool,
    dtz: Option<i64>,
    precise_dtz: Option<i64>,
    dtm: Option<i64>,
    dtw: (),
    dtc: (),
    category: Category,
}

/// In the order of the moves that lead to them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Category {
    Loss,
    #[default]
    Unknown,
    BlessedLoss,
    Draw,
    CursedWin,
    Win,
}

/// As there, an error is plain text, and any page may ask.
pub async fn standard(tables: Tables, Query(query): Query<FenQuery>) -> impl IntoResponse {
    let answer = with_tables(tables, move |tables| {
        answer(tables, &query.position()?).map_err(|error| Refusal::of_table(tables, &error))
    });
    let answer = answer.await.map(Json).map_err(|Refusal(status, cause)| (status, cause));
    ([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], answer)
}

fn answer(tables: &Tablebase, position: &Chess) -> Result<Answer> {
    let moves =
        position.legal_moves().into_iter().map(|play| MoveInfo::new(tables, position, play));
    let mut moves: Vec<MoveInfo> = moves.collect::<Result<_>>()?;
    moves.sort_by_key(|play| {
        let Info { category, checkmate, dtm, dtz, .. } = play.position;
        (
            category,
            !checkmate,
            Reverse(dtm),
            play.zeroing == (category >= Category::Draw),
            Reverse(dtz),
        )
    });
    Ok(Answer {
        position: Info::new(tables, position, false)?,
        moves,
        ladder: if_in_reach(Run::all(tables, position))?,
    })
}

impl MoveInfo {
    fn new(tables: &Tablebase, position: &Chess, play: Move) -> Result<MoveInfo> {
        let child = position.after(play);
        Ok(MoveInfo {
            uci: analysis::uci(play),
            san: pgn::san(position, play),
            zeroing: play.is_zeroing(),
            conversion: play.is_conversion(),
            position: Info::new(tables, &child, Clock::of(position) >= Clock::FIFTY_MOVES)?,
        })
    }
}

impl Info {
    /// `was_drawn` is whether the clock had run out before the last move.
    fn new(tables: &Tablebase, position: &Chess, was_drawn: bool) -> Result<Info> {
        let mut info = Info {
            checkmate: position.is_checkmate(),
            stalemate: position.is_stalemate(),
            insufficient_material: position.is_insufficient_material(),
            ..Info::default()
        };
        let is_dead = info.stalemate || info.insufficient_material;
        let known = match () {
            () if info.checkmate => {
                Some((Value::CHECKMATED, Value::CHECKMATED, Some(Clock::FIFTY_MOVES.plies() - 1)))
            }
            () if is_dead => Some((Value::Draw, Value::Draw, None)),
            () => if_in_reach(values(tables, position))?,
        };
        let Some((fresh, now, last_clock)) = known else { return Ok(info) };
        let now = if was_drawn { Value::Draw } else { now };
        let signed = |plies: u32| i64::from(plies) * if fresh < Value::Draw { -1 } else { 1 };
        let is_sure_draw =
            is_dead || position.board().occupied().count() <= MOST_MEN_WITHOUT_CURSED_WINS;

        info.dtz = last_clock
            .map(|last| signed(Clock::FIFTY_MOVES.plies() - last))
            .or(is_sure_draw.then_some(0));
        info.precise_dtz = info.dtz;
        // There, 0 is a draw and a mate on the board has no distance.
        info.dtm = (!info.checkmate).then(|| now.plies().map_or(0, signed));
        info.category = match (now, fresh) {
            (Value::Win(_), _) => Category::Win,
            (Value::Loss(_), _) => Category::Loss,
            (_, Value::Win(_)) => Category::CursedWin,
            (_, Value::Loss(_)) => Category::BlessedLoss,
            _ => Category::Draw,
        };
        Ok(info)
    }
}

/// The value at clock 0, the value now, and the last clock that is not a draw.
fn values(tables: &Tablebase, position: &Chess) -> Result<(Value, Value, Option<u32>)> {
    Ok((
        tables.probe_at(position, Clock::ZERO)?,
        tables.probe(position)?,
        last_decisive_clock(tables, position)?,
    ))
}

fn if_in_reach<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Err(error) if is_out_of_reach(&error) => Ok(None),
        other => other.map(Some),
    }
}
