//! Reviews of games, move by move.

use axum::{
    Json,
    body::Body,
    extract::{Query, State},
    response::IntoResponse,
};
use clockmate_tables::Tablebase;
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::Color;

use super::{
    Answer, FenQuery, Refusal, Tables,
    positions::as_pgn_file,
    uploads::{Limit, Upload},
    with_tables,
};
use crate::{
    analysis::{Advice, GameReview, Judgement, annotate, how_to_build, words},
    pgn::{self, Found},
};

/// The coach's advice is left to [`advice`], for the one move that is shown.
pub async fn review(
    State(site): Tables,
    Query(upload): Query<Upload>,
    body: Body,
) -> Answer<Json<Vec<Value>>> {
    let (ticket, library) = (site.long.join()?, site.library());
    let bytes = Limit::FEW.receive(body).await?;
    let work = ticket.run(move |client| {
        // All are read first, so that too many are refused before any work.
        let mut games = Vec::new();
        upload.read(&bytes, Limit::FEW, |number, found| {
            games.push((number, found));
            true
        })?;
        let (tables, has_left) = (&library.tables, &|| client.has_left());
        let review = |(number, Found { line, game, .. })| match GameReview::of_read(
            tables,
            number,
            line,
            game,
            Advice::LeftOut,
            has_left,
        ) {
            Ok((_, review)) => describe(tables, &review),
            Err(fault) => {
                json!({ "title": format!("Game {number}"), "problem": fault.to_string() })
            }
        };
        Ok(Json(games.into_iter().take_while(|_| !has_left()).map(review).collect()))
    });
    work.await
}

/// A game that cannot be reviewed stays as it was written.
pub async fn annotated(
    State(site): Tables,
    Query(upload): Query<Upload>,
    body: Body,
) -> Answer<impl IntoResponse> {
    let (ticket, library) = (site.collections.join()?, site.library());
    let bytes = Limit::COLLECTION.receive(body).await?;
    let work = ticket.run(move |client| {
        let (mut written, has_left) = (String::new(), &|| client.has_left());
        upload.read(&bytes, Limit::COLLECTION, |number, Found { line, game, text }| {
            written += &match GameReview::of_read(
                &library.tables,
                number,
                line,
                game,
                Advice::Given,
                has_left,
            ) {
                Ok((mut game, review)) => {
                    annotate(&mut game, &review);
                    format!("{game}\n")
                }
                Err(_) => text.unwrap_or_default() + "\n",
            };
            !has_left()
        })?;
        Ok(as_pgn_file(written))
    });
    work.await
}

#[derive(Deserialize)]
pub struct Played {
    uci: String,
}

pub async fn advice(
    tables: Tables,
    Query(query): Query<FenQuery>,
    Query(played): Query<Played>,
) -> Answer<Json<Option<String>>> {
    let position = query.position()?;
    let mv = pgn::typed_move(&position, &played.uci).map_err(Refusal::bad_request)?;
    let mv = mv.ok_or_else(|| Refusal::bad_request("the move is empty"))?;
    with_tables(tables, move |tables| {
        let judgement = Judgement::with_advice(tables, 0, &position, mv);
        Ok(Json(judgement.map_err(|error| Refusal::of_table(tables, &error))?.advice))
    })
    .await
}

fn describe(tables: &Tablebase, review: &GameReview) -> Value {
    let mut summary: Vec<String> =
        Color::ALL.into_iter().filter_map(|side| review.summary(side)).collect();
    if !review.missing_tables.is_empty() {
        let command = how_to_build(tables, &Vec::from_iter(review.missing_tables.iter().copied()));
        summary.push(format!("More tables would judge more moves: {command}."));
    }
    let mut moves = json!(review.moves);
    for (at, mv) in review.moves.iter().enumerate() {
        moves[at]["written"] = mv.written().into();
        moves[at]["situation"] = mv.situation().into();
        moves[at]["cost"] = words::cost(mv.cost).into();
    }
    json!({ "title": review.title, "summary": summary, "moves": moves })
}
