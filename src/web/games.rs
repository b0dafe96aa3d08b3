//! Reviews of pasted games.

use std::{
    io::{Cursor, Read},
    path::PathBuf,
    time::Duration,
};

use axum::{
    Json,
    body::{self, Body},
    extract::{Query, State},
    http::StatusCode,
    response::IntoResponse,
};
use clockmate_tables::Tablebase;
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::Color;

use super::{
    Answer, Refusal, Tables,
    guard::{self, LONGEST_BODY},
    positions::as_pgn_file,
};
use crate::{
    analysis::{GameReview, annotate, how_to_build, words},
    files::{self, Texts, lines},
    pgn::{Fault, Found, Passage, PgnGame, Reader},
};

const MOST_GAMES: usize = 200;
/// A client that stalls must not keep its place in the lane.
const TIME_TO_SEND: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
pub struct Upload {
    /// The file's, which tells whether it is packed.
    #[serde(default)]
    name: PathBuf,
    encoding: Option<String>,
}

struct Reviewed {
    number: u64,
    outcome: Result<(PgnGame, GameReview), Fault>,
    text: Option<String>,
}

pub async fn review(
    tables: Tables,
    Query(upload): Query<Upload>,
    body: Body,
) -> Answer<Json<Vec<Value>>> {
    let describe = |tables: &Tablebase, Reviewed { number, outcome, .. }| match outcome {
        Ok((_, review)) => describe(tables, &review),
        Err(fault) => json!({ "title": format!("Game {number}"), "problem": fault.to_string() }),
    };
    Ok(Json(for_each_game(tables, upload, body, describe).await?))
}

/// A game that cannot be reviewed stays as it was written.
pub async fn annotated(
    tables: Tables,
    Query(upload): Query<Upload>,
    body: Body,
) -> Answer<impl IntoResponse> {
    let write = |_: &Tablebase, Reviewed { outcome, text, .. }| match outcome {
        Ok((mut game, review)) => {
            annotate(&mut game, &review);
            format!("{game}\n")
        }
        Err(_) => text.unwrap_or_default() + "\n",
    };
    Ok(as_pgn_file(for_each_game(tables, upload, body, write).await?.concat()))
}

async fn for_each_game<T: Send + 'static>(
    State(site): Tables,
    upload: Upload,
    body: Body,
    present: fn(&Tablebase, Reviewed) -> T,
) -> Answer<Vec<T>> {
    // The place comes first, so that only so many texts are in memory.
    let (ticket, shared) = (site.long.join()?, site.clone());
    let sent = tokio::time::timeout(TIME_TO_SEND, body::to_bytes(body, LONGEST_BODY)).await;
    let late =
        |_| Refusal(StatusCode::REQUEST_TIMEOUT, "the text did not arrive in time".to_owned());
    let bytes = sent.map_err(late)?.map_err(|_| guard::too_long())?;
    let work = ticket.run(move |client| {
        let review = |(number, Found { line, game, text })| {
            let outcome = GameReview::of_read(&shared.library.tables, number, line, game, &|| {
                client.has_left()
            });
            present(&shared.library.tables, Reviewed { number, outcome, text })
        };
        Ok((1..)
            .zip(upload.games(&bytes)?)
            .take_while(|_| !client.has_left())
            .map(review)
            .collect())
    });
    work.await
}

impl Upload {
    fn games(&self, bytes: &[u8]) -> Answer<Vec<Found>> {
        let encoding = self.encoding.as_deref().filter(|label| !label.is_empty());
        let encoding =
            encoding.map(lines::encoding_named).transpose().map_err(Refusal::bad_request)?;
        let (mut games, mut room) = (Vec::new(), LONGEST_BODY as u64 + 1);
        let read = files::unpack(&self.name, Cursor::new(bytes), Texts::Games, |_, text| {
            let mut text = text.take(room);
            for entry in Reader::new(lines::of_file(&mut text, encoding)) {
                if let Passage::Game(found) = entry.map_err(Refusal::bad_request)? {
                    games.push(*found);
                }
                if games.len() > MOST_GAMES {
                    let cause = format!(
                        "there are more than {MOST_GAMES} games; `clockmate review` takes any number"
                    );
                    return Err(Refusal(StatusCode::PAYLOAD_TOO_LARGE, cause));
                }
            }
            room = text.limit();
            if room == 0 { Err(guard::too_long()) } else { Ok(()) }
        });
        read.map_err(Refusal::bad_request)??;
        if games.is_empty() {
            Err(Refusal::bad_request("the text holds no game"))
        } else {
            Ok(games)
        }
    }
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
    json!({ "title": review.title(), "summary": summary, "moves": moves })
}
