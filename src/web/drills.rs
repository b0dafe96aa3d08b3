//! Drills and lessons. The browser keeps the deck of missed positions.

use axum::Json;
use clockmate_tables::{TablePosition, Tablebase};
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::Chess;

use super::{Answer, Refusal, Tables, bouts, parse_material, positions::step, with_tables};
use crate::{
    analysis::{
        Tutor,
        drill::{Deck, Drill, DrillError, Goal, Wish},
        lessons::{Example, TOPICS},
    },
    coach::Difficulty,
    fen,
};

#[derive(Deserialize)]
pub struct Request {
    /// With none, the next drill.
    fen: Option<String>,
    #[serde(default)]
    moves: String,
    #[serde(default)]
    material: String,
    #[serde(default)]
    goal: Goal,
    #[serde(default)]
    difficulty: Difficulty,
    #[serde(default)]
    deck: Deck,
    /// Whether the last move has just been played, and so is not yet in the deck.
    #[serde(default)]
    is_new: bool,
}

pub async fn view(tables: Tables, Json(request): Json<Request>) -> Answer<Json<Value>> {
    let Request { fen, moves, material, goal, difficulty, mut deck, is_new } = request;
    let material =
        Some(material.trim()).filter(|name| !name.is_empty()).map(parse_material).transpose()?;
    let given = fen.map(|text| fen::parse(&text)).transpose().map_err(Refusal::bad_request)?;
    with_tables(tables, move |tables| {
        let wish = Wish { material, goal, difficulty };
        let start = given.map_or_else(|| wish.next(tables, &mut deck, fastrand::u64(..)), Ok);
        let drill = start.and_then(|start| Drill::new(tables, start));
        let mut drill = drill.map_err(|error| refusal(tables, error))?;
        let mut view =
            bouts::replay(&mut drill, &moves, |drill, mv, is_last| match is_last && is_new {
                true => drill.play(mv, &mut deck),
                false => drill.bout_mut().play(mv),
            })?;
        view["start"] = fen::write(&drill.start).into();
        view["task"] = drill.task().into();
        view["deck"] = json!(deck);
        Ok(Json(view))
    })
    .await
}

fn refusal(tables: &Tablebase, error: DrillError) -> Refusal {
    match error {
        DrillError::Table(error) => Refusal::of_table(tables, &error),
        other => Refusal::bad_request(other),
    }
}

pub async fn lessons() -> Json<Value> {
    let topics = TOPICS.iter().map(|topic| {
        let examples: Value = topic.examples.iter().map(describe).collect();
        json!({ "name": topic.name, "title": topic.title, "idea": topic.idea, "examples": examples })
    });
    Json(topics.collect())
}

fn describe(example: &Example) -> Value {
    let diagram = |position: &Chess| {
        let area: Value =
            example.shaded(position).into_iter().map(|square| square.to_string()).collect();
        json!({ "fen": fen::write(position), "area": area, "corner": null })
    };
    let line =
        example.moves().into_iter().zip(example.only_moves()).map(|((before, mv), is_only)| {
            let mut step = step(&before, mv);
            step["diagram"] = diagram(&before.after(mv));
            step["only"] = is_only.into();
            step
        });
    json!({
        "title": example.title,
        "idea": format!("{}. {}", example.claim(), example.text),
        "diagram": diagram(&example.start()),
        "drill": fen::write(&example.drill_start()),
        "line": line.collect::<Value>(),
    })
}
