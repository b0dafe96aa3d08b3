//! What the board shows. The browser knows no chess, so every move comes with where it leads.

use std::time::Duration;

use axum::{
    Extension, Json,
    extract::Query,
    http::{StatusCode, header},
    response::IntoResponse,
};
use clockmate_tables::{Error, TablePosition, Tablebase};
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::{Chess, Move, Position, Square, fen::Fen};

use super::{Answer, FenQuery, PlainTables, Refusal, Tables, verdicts, with_tables};
use crate::{
    analysis::{self, Map, PositionReport, explain, line_as_game, words},
    board::Game,
    fen,
    pgn::{self, PgnGame},
};

/// A position that is impossible, or in no table, can still be shown: it gets a `problem`.
pub async fn view(
    tables: Tables,
    Extension(plain): PlainTables,
    Query(query): Query<FenQuery>,
) -> Answer<Json<Value>> {
    let setup = fen::parse_setup(&query.fen).map_err(Refusal::bad_request)?;
    match fen::position(setup.clone()) {
        Ok(position) => {
            with_tables(tables, move |tables| Ok(Json(describe(tables, &plain, &position)))).await
        }
        Err(error) => {
            let written = Fen::try_from_setup(setup).map_err(|_| Refusal::bad_request(&error))?;
            Ok(Json(
                json!({ "fen": written.to_string(), "legal": [], "problem": error.to_string() }),
            ))
        }
    }
}

fn describe(tables: &Tablebase, plain: &Tablebase, position: &Chess) -> Value {
    let legal: Vec<Value> =
        position.legal_moves().into_iter().map(|mv| step(position, mv)).collect();
    let mut view =
        json!({ "fen": fen::write(position), "legal": legal, "check": position.is_check() });
    view["ending"] = json!(Game::new(position.clone()).end().map(words::game_end));
    match PositionReport::new(tables, position).and_then(|report| report.beside(plain, position)) {
        Ok(report) => {
            let (verdict, explanation) = words::summary(position, &report);
            view["line"] = steps(position, &report.line);
            view["fresh_line"] = json!(
                report.clock_effect.as_ref().map(|effect| steps(position, &effect.fresh_line))
            );
            view["verdict"] = verdict.into();
            view["explanation"] = explanation.into();
            view["costs"] = report.moves.iter().map(|mv| words::cost(mv.cost)).collect();
            view["remarks"] = report.moves.iter().map(|mv| mv.remark()).collect();
            view["report"] = json!(report);
        }
        Err(error) => {
            view["problem"] = explain(tables, &error).into();
            view["can_analyse"] = error.is_out_of_reach().into();
            if let Error::Missing(material) = error {
                view["missing"] = material.to_string().into();
            }
        }
    }
    view
}

pub fn step(position: &Chess, mv: Move) -> Value {
    let child = position.after(mv);
    json!({
        "uci": analysis::uci(mv),
        "number": pgn::move_number(position),
        "san": pgn::san(position, mv),
        "fen": fen::write(&child),
    })
}

pub fn steps(position: &Chess, line: &[Move]) -> Value {
    let steps = PgnGame::of_moves(position, line).main.steps;
    steps.iter().filter_map(|at| Some(step(&at.before, at.mv?))).collect()
}

/// Beyond the tables too. That takes time, so other sites may not ask for it.
pub async fn reply_anywhere(tables: Tables, query: Query<FenQuery>) -> Answer<Json<Option<Value>>> {
    const TIME: Duration = Duration::from_secs(2);
    let position = query.position()?;
    match reply(tables.clone(), query).await {
        Err(Refusal(StatusCode::NOT_FOUND, _)) => {
            let verdict = verdicts::analyse(tables.0, position, TIME, |_| {}).await?;
            Ok(Json(verdict.line.first().map(|&mv| step(&verdict.position, mv))))
        }
        answer => answer,
    }
}

pub async fn reply(tables: Tables, Query(query): Query<FenQuery>) -> Answer<Json<Option<Value>>> {
    let position = query.position()?;
    with_tables(tables, move |tables| {
        let mv = analysis::best_move(tables, &position)
            .map_err(|error| Refusal::of_table(tables, &error))?;
        Ok(Json(mv.map(|mv| step(&position, mv))))
    })
    .await
}

pub async fn line(tables: Tables, Query(query): Query<FenQuery>) -> Answer<impl IntoResponse> {
    let position = query.position()?;
    with_tables(tables, move |tables| {
        let report = PositionReport::new(tables, &position)
            .map_err(|error| Refusal::of_table(tables, &error))?;
        Ok(as_pgn_file(line_as_game(&position, &report).to_string()))
    })
    .await
}

#[derive(Deserialize)]
pub struct Chosen {
    square: String,
}

pub async fn map(
    tables: Tables,
    Query(query): Query<FenQuery>,
    Query(chosen): Query<Chosen>,
) -> Answer<Json<Option<Map>>> {
    let (position, square) =
        (query.position()?, chosen.square.parse::<Square>().map_err(Refusal::bad_request)?);
    with_tables(tables, move |tables| {
        Map::of(tables, &position, square)
            .map(Json)
            .map_err(|error| Refusal::of_table(tables, &error))
    })
    .await
}

/// The body holds the moves from that position, parted by commas.
pub async fn game(Query(query): Query<FenQuery>, moves: String) -> Answer<impl IntoResponse> {
    const MOST_PLIES: usize = 2_000;
    let (start, mut played) = (query.position()?, Vec::new());
    let mut game = Game::new(start.clone());
    for word in moves.split_terminator(',') {
        if played.len() == MOST_PLIES {
            return Err(Refusal::bad_request(format!(
                "the game is longer than {MOST_PLIES} plies"
            )));
        }
        let mv = pgn::typed_move(game.position(), word).map_err(Refusal::bad_request)?;
        played.push(mv.ok_or_else(|| Refusal::bad_request("a move is empty"))?);
        game.play(played[played.len() - 1]);
    }
    let mut written = PgnGame::of_moves(&start, &played);
    if game.end().is_some() && written.result == "*" {
        written.result = "1/2-1/2";
    }
    Ok(as_pgn_file(written.to_string()))
}

pub fn as_pgn_file(text: String) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8")], text)
}
