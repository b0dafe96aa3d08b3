//! Reviews of pasted games.

use axum::{Json, body::Bytes, http::StatusCode, response::IntoResponse};
use clockmate_tables::Tablebase;
use serde_json::{Value, json};
use shakmaty::Color;

use super::{Answer, Refusal, Tables, positions::as_pgn_file, with_tables};
use crate::{
    analysis::{GameReview, annotate, how_to_build, words},
    lines,
    pgn::{Entry, Fault, Game, Reader},
};

const MOST_GAMES: usize = 200;

type Reviewed = Result<(Game, GameReview), Fault>;

pub async fn review(tables: Tables, text: Bytes) -> Answer<Json<Vec<Value>>> {
    with_tables(tables, move |tables| {
        let describe = |(number, reviewed): (u64, Reviewed)| match reviewed {
            Ok((_, review)) => describe(tables, &review),
            Err(fault) => {
                json!({ "title": format!("Game {number}"), "problem": fault.to_string() })
            }
        };
        Ok(Json((1..).zip(reviews(tables, &text)?).map(describe).collect()))
    })
    .await
}

pub async fn annotated(tables: Tables, text: Bytes) -> Answer<impl IntoResponse> {
    with_tables(tables, move |tables| {
        let write = |(mut game, review): (Game, GameReview)| {
            annotate(&mut game, &review);
            format!("{game}\n")
        };
        Ok(as_pgn_file(reviews(tables, &text)?.into_iter().flatten().map(write).collect()))
    })
    .await
}

fn reviews(tables: &Tablebase, text: &[u8]) -> Answer<Vec<Reviewed>> {
    let mut games = Vec::new();
    for entry in Reader::new(lines::of_file(text)) {
        if let Entry::Game { number, line, game } = entry.map_err(Refusal::bad_request)? {
            games.push((number, line, *game));
        }
        if games.len() > MOST_GAMES {
            let cause = format!(
                "there are more than {MOST_GAMES} games; `clockmate review` takes any number"
            );
            return Err(Refusal(StatusCode::PAYLOAD_TOO_LARGE, cause));
        }
    }
    if games.is_empty() {
        return Err(Refusal::bad_request("the text holds no game"));
    }
    Ok(games
        .into_iter()
        .map(|(number, line, game)| GameReview::of_read(tables, number, line, game))
        .collect())
}

fn describe(tables: &Tablebase, review: &GameReview) -> Value {
    let mut summary: Vec<String> =
        Color::ALL.into_iter().filter_map(|side| review.summary(side)).collect();
    if !review.missing_tables.is_empty() {
        let command = how_to_build(tables, &Vec::from_iter(review.missing_tables.iter().copied()));
        summary.push(format!("More tables would judge more moves: {command}."));
    }
    let mut moves = json!(review.moves);
    for (at, play) in review.moves.iter().enumerate() {
        moves[at]["written"] = play.written().into();
        moves[at]["situation"] = play.situation().into();
        moves[at]["cost"] = words::cost(play.cost).into();
    }
    json!({ "title": review.title(), "summary": summary, "moves": moves })
}
