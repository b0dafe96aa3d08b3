//! Answers in the shape of the Lichess tablebase API.

use std::cmp::Reverse;

use axum::{
    Json,
    extract::{Query, State},
    http::header,
    response::IntoResponse,
};
use clockmate_tables::{Clock, RankedMove, Result, TablePosition, Tablebase, Value};
use serde::Serialize;
use shakmaty::{Chess, Color, Move, Position};

use super::{FenQuery, Refusal, Tables, lanes::Client, with_tables};
use crate::{
    analysis::{self, Run},
    board, fen, pgn,
};

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    position: Info,
    moves: Vec<MoveInfo>,
    ladder: Option<Vec<Run>>,
}

#[derive(Serialize)]
struct MoveInfo {
    #[serde(skip)]
    mv: Move,
    uci: String,
    san: String,
    zeroing: bool,
    conversion: bool,
    /// The opponent's.
    #[serde(flatten)]
    position: Info,
}

#[derive(Serialize)]
struct Mainline {
    mainline: Vec<MainlineMove>,
    winner: Option<char>,
    dtz: Option<i64>,
    precise_dtz: Option<i64>,
}

/// The distances are the opponent's.
#[derive(Serialize)]
struct MainlineMove {
    uci: String,
    san: String,
    dtz: Option<i64>,
    precise_dtz: Option<i64>,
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

pub async fn standard(tables: Tables, Query(query): Query<FenQuery>) -> impl IntoResponse {
    let answer = with_tables(tables, move |tables| {
        answer(tables, &query.position()?).map_err(|error| Refusal::of_table(tables, &error))
    });
    respond(answer.await)
}

pub async fn mainline(State(site): Tables, Query(query): Query<FenQuery>) -> impl IntoResponse {
    let shared = site.clone();
    let work = move |client: &Client| {
        dtz_line(&shared.library().tables, query.position()?, client)
            .map_err(|error| Refusal::of_table(&shared.library().tables, &error))
    };
    respond(async { site.long.join()?.run(work).await }.await)
}

/// As there, an error is plain text, and any page may ask.
fn respond<T: Serialize>(answer: super::Answer<T>) -> impl IntoResponse + use<T> {
    let answer = answer.map(Json).map_err(|Refusal(status, cause)| (status, cause));
    ([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], answer)
}

/// The winner hurries to each capture, pawn move or mate, and the loser puts it off, until the
/// game ends or a draw can be claimed.
fn dtz_line(tables: &Tablebase, mut position: Chess, client: &Client) -> Result<Mainline> {
    // Where `Info` would say "unknown", this names the table.
    if !position.is_game_over() {
        tables.probe(&position)?;
    }
    let (Info { dtz, .. }, mut mainline) = (Info::new(tables, &position, false)?, Vec::new());
    while dtz != Some(0) && Clock::of(&position) < Clock::FIFTY_MOVES && !client.has_left() {
        let fresh = fen::with_clock(&position, 0);
        let ranked = tables.ranked_moves(&fresh)?;
        let is_best = |mv: &&RankedMove| mv.value.outcome() == ranked[0].value.outcome();
        let moves =
            ranked.iter().take_while(is_best).map(|best| MoveInfo::new(tables, &fresh, best.play));
        let haste = |mv: &MoveInfo| {
            let Info { checkmate, dtz, .. } = mv.position;
            (!checkmate, mv.zeroing == (dtz > Some(0)), Reverse(dtz))
        };
        let Some(best) = moves.collect::<Result<Vec<_>>>()?.into_iter().min_by_key(haste) else {
            break;
        };
        position.play_unchecked(best.mv);
        let MoveInfo { uci, san, position: Info { dtz, precise_dtz, .. }, .. } = best;
        mainline.push(MainlineMove { uci, san, dtz, precise_dtz });
    }
    let winner = position.outcome().winner().map(Color::char);
    Ok(Mainline { mainline, winner, dtz, precise_dtz: dtz })
}

fn answer(tables: &Tablebase, position: &Chess) -> Result<Answer> {
    let moves = position.legal_moves().into_iter().map(|mv| MoveInfo::new(tables, position, mv));
    let mut moves: Vec<MoveInfo> = moves.collect::<Result<_>>()?;
    moves.sort_by_key(MoveInfo::rank);
    Ok(Answer {
        position: Info::new(tables, position, false)?,
        moves,
        ladder: if_in_reach(Run::all(tables, position))?,
    })
}

impl MoveInfo {
    /// lila-tablebase's order. A side that is not losing seeks conversions and a fresh clock.
    fn rank(&self) -> impl Ord + use<> {
        let Info { category, checkmate, stalemate, insufficient_material, dtm, dtz, .. } =
            self.position;
        let is_losing = category > Category::Draw;
        (
            (category, !checkmate, !stalemate, !insufficient_material),
            Reverse(dtm),
            (self.conversion == is_losing, self.zeroing == is_losing, Reverse(dtz)),
            Reverse((self.mv.capture(), self.mv.promotion())),
        )
    }

    fn new(tables: &Tablebase, position: &Chess, mv: Move) -> Result<MoveInfo> {
        let child = position.after(mv);
        Ok(MoveInfo {
            mv,
            uci: analysis::uci(mv),
            san: pgn::san(position, mv),
            zeroing: mv.is_zeroing(),
            conversion: mv.is_conversion(),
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
            insufficient_material: board::is_dead(position),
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

        info.dtz = Some(last_clock.map_or(0, |last| signed(Clock::FIFTY_MOVES.plies() - last)));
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
        tables.last_decisive_clock(position)?.map(Clock::plies),
    ))
}

fn if_in_reach<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Err(error) if error.is_out_of_reach() => Ok(None),
        other => other.map(Some),
    }
}
