//! A collection of games at a glance.

use axum::{
    body::Body,
    extract::{Query, State},
    http::header,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Answer, Refusal, Tables, parse_material, streaming,
    uploads::{Limit, Upload},
};
use crate::{
    analysis::{
        digest::{Digest, Filter, Kind, Topic},
        words,
    },
    pgn::{Fault, Found},
};

const LISTED: usize = 50;
const GAMES_BETWEEN_NEWS: u64 = 200;

#[derive(Deserialize)]
pub struct FilterQuery {
    player: Option<String>,
    material: Option<String>,
    kind: Option<Kind>,
}

#[derive(Deserialize)]
pub struct Chosen {
    topic: Topic,
}

impl FilterQuery {
    fn digest(self, top: usize) -> Answer<Digest> {
        let material = self.material.as_deref().map(parse_material).transpose()?;
        Ok(Digest::new(Filter { player: self.player, material, kind: self.kind }, top))
    }
}

/// Tells how many games are `read`, and ends with the sheets and the games. Each game with an
/// ending comes with its text, for the page to ask for its review.
pub async fn stream(
    State(site): Tables,
    Query(upload): Query<Upload>,
    Query(filter): Query<FilterQuery>,
    body: Body,
) -> Answer<Response> {
    let (mut digest, ticket, library) =
        (filter.digest(LISTED)?, site.collections.join()?, site.library());
    let bytes = Limit::COLLECTION.receive(body).await?;
    Ok(streaming::stream(|teller| {
        ticket.run(move |client| {
            let mut games = Vec::new();
            upload.read(&bytes, Limit::COLLECTION, |number, Found { line, game, text }| {
                let entry = game.and_then(|game| {
                    let has_ending = digest.add(&library.tables, number, &game);
                    let has_ending = has_ending.map_err(|error| Fault { line, cause: error.into() })?;
                    Ok(json!({ "title": words::title(number, &game), "text": text.filter(|_| has_ending) }))
                });
                games.push(entry.unwrap_or_else(|fault| {
                    json!({ "title": format!("Game {number}"), "problem": fault.to_string() })
                }));
                if number.is_multiple_of(GAMES_BETWEEN_NEWS) {
                    teller.tell(json!({ "read": number }));
                }
                !client.has_left()
            })?;
            let sheets: Value = Topic::ALL.into_iter().map(|topic| json!(digest.sheet(topic))).collect();
            let missing: Value = digest.missing_tables.iter().map(ToString::to_string).collect();
            Ok(json!({ "in_tables": digest.in_tables, "missing": missing, "sheets": sheets, "games": games }))
        })
    }))
}

pub async fn csv(
    State(site): Tables,
    Query(upload): Query<Upload>,
    Query(filter): Query<FilterQuery>,
    Query(Chosen { topic }): Query<Chosen>,
    body: Body,
) -> Answer<impl IntoResponse> {
    let (mut digest, ticket, library) =
        (filter.digest(usize::MAX)?, site.collections.join()?, site.library());
    let bytes = Limit::COLLECTION.receive(body).await?;
    let work = ticket.run(move |client| {
        upload.read(&bytes, Limit::COLLECTION, |number, found| {
            // The page has already named each game that fails.
            let _ = found.game.map(|game| digest.add(&library.tables, number, &game));
            !client.has_left()
        })?;
        // Without the mark, Excel does not take it for UTF-8.
        let mut text = Vec::from("\u{feff}");
        digest.sheet(topic).write_csv(&mut text).map_err(Refusal::internal)?;
        Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], text))
    });
    work.await
}
