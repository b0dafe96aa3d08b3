//! The coach and its lessons.

use axum::{Json, extract::Query, http::StatusCode};
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::{Chess, Position};

use super::{Answer, Refusal, Tables, bouts, positions::step, with_tables};
use crate::{
    analysis::{Practice, Tutor, words},
    coach::{self, CHAPTERS, Coach, CoachError, Difficulty, INTRODUCTION, Lesson, Men, Method},
    fen,
};

#[derive(Deserialize)]
pub struct GameQuery {
    /// With none, a random start.
    fen: Option<String>,
    #[serde(default)]
    difficulty: Difficulty,
    level: Option<u8>,
    /// The student's only, parted by commas.
    #[serde(default)]
    moves: String,
}

impl From<CoachError> for Refusal {
    fn from(error: CoachError) -> Refusal {
        match error {
            CoachError::Table(_) => Refusal(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
            _ => Refusal::bad_request(error),
        }
    }
}

pub async fn view(tables: Tables, Query(query): Query<GameQuery>) -> Answer<Json<Value>> {
    let level = query.level.unwrap_or(Method::USUAL.level);
    if !Method::LEVELS.contains(&level) {
        return Err(Refusal::bad_request(format!(
            "the level must be from 1 to {}",
            Method::LEVELS.end()
        )));
    }
    with_tables(tables, move |tables| {
        let coach = Coach { tables, method: Method { level, ..Method::USUAL } };
        let start = match &query.fen {
            Some(text) => fen::parse(text).map_err(Refusal::bad_request)?,
            None => coach.random_start(query.difficulty, fastrand::u64(..))?,
        };
        let mut practice = Practice::new(coach, start.clone())?;
        let mut view = bouts::replay(&mut practice, &query.moves, |practice, mv, _| {
            practice.bout_mut().play(mv)
        })?;
        view["start"] = fen::write(&start).into();
        view["task"] = format!("You have {}.", words::side(practice.bout().student)).into();
        view["diagram"] = diagram(practice.bout().position());
        Ok(Json(view))
    })
    .await
}

/// A position, with the lone king's area and the right corner.
fn diagram(position: &Chess) -> Value {
    let men = Men::of(position).map(|(men, _)| men);
    let area = men.into_iter().flat_map(coach::area).map(|square| square.to_string());
    json!({
        "fen": fen::write(position),
        "area": area.collect::<Vec<_>>(),
        "corner": men.map(|men| men.right_corner().to_string()),
    })
}

pub async fn lessons(tables: Tables) -> Answer<Json<Value>> {
    with_tables(tables, |tables| {
        let coach = Coach { tables, method: Method::USUAL };
        let mut phases = Vec::new();
        for phase in &CHAPTERS {
            let lessons = phase.lessons.iter().map(|lesson| describe(&coach, lesson));
            let lessons: Vec<Value> = lessons.collect::<Answer<_>>()?;
            phases.push(json!({ "title": phase.title, "idea": phase.idea, "lessons": lessons }));
        }
        Ok(Json(json!({ "introduction": INTRODUCTION, "phases": phases })))
    })
    .await
}

fn describe(coach: &Coach, lesson: &Lesson) -> Answer<Value> {
    let sample = lesson.sample(coach)?;
    let mut position = sample.start.clone();
    let line = sample.moves.iter().map(|told| {
        let mut step = step(&position, told.mv);
        position.play_unchecked(told.mv);
        step["diagram"] = diagram(&position);
        step
    });
    Ok(json!({
        "rule": lesson.rule,
        "title": lesson.title,
        "idea": lesson.idea,
        "diagram": diagram(&sample.start),
        "line": line.collect::<Vec<_>>(),
    }))
}
