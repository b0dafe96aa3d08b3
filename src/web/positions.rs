//! What the board shows. The browser knows no chess, so every move comes with where it leads.

use axum::{Extension, Json, extract::Query, http::header, response::IntoResponse};
use clockmate_tables::{TablePosition, Tablebase};
use serde_json::{Value, json};
use shakmaty::{Chess, Move, Position, fen::Fen};

use super::{Answer, FenQuery, PlainTables, Refusal, Tables, with_tables};
use crate::{
    analysis::{self, PositionReport, explain, line_as_game, words},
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
    match PositionReport::new(tables, position).and_then(|report| report.beside(plain, position)) {
        Ok(report) => {
            let (verdict, explanation) = words::summary(position, &report);
            let line = PgnGame::of_moves(position, &report.line).main.steps;
            view["line"] = line.iter().filter_map(|at| Some(step(&at.before, at.mv?))).collect();
            view["verdict"] = verdict.into();
            view["explanation"] = explanation.into();
            view["costs"] = report.moves.iter().map(|mv| words::cost(mv.cost)).collect();
            view["report"] = json!(report);
        }
        Err(error) => view["problem"] = explain(tables, &error).into(),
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

pub fn as_pgn_file(text: String) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8")], text)
}
