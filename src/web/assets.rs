//! The pages, scripts and pictures, which are part of the executable.

use axum::{
    http::{StatusCode, Uri, header},
    response::IntoResponse,
};

use super::{Answer, Refusal};

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("pages/", $name)))),*] };
}

const FRAME: &str = include_str!("pages/frame.html");

/// `NAME.html` is the inside of a page, and `NAME.js` its script.
const FILES: &[(&str, &str)] = files![
    "explorer.html",
    "explorer.js",
    "review.html",
    "review.js",
    "tables.html",
    "tables.js",
    "coach.html",
    "coach.js",
    "lessons.html",
    "lessons.js",
    "drill.html",
    "drill.js",
    "bout.js",
    "building.js",
    "collection.js",
    "game.js",
    "keeping.js",
    "promotion.js",
    "review-plots.js",
    "shading.js",
    "solving.js",
    "api.js",
    "board.js",
    "dom.js",
    "editor.js",
    "panels.js",
    "placement.js",
    "plot.js",
    "icon.svg",
    "pieces.svg",
    "style.css",
];

pub async fn file(uri: Uri) -> Answer<impl IntoResponse> {
    let find = |wanted: &str| FILES.iter().find(|(name, _)| *name == wanted).map(|&(_, text)| text);
    let name = match uri.path().trim_start_matches('/') {
        "" => "explorer",
        name if name.starts_with("tables/") => "tables",
        name => name,
    };
    let (kind, text) = match name.rsplit_once('.') {
        Some((_, "js")) => ("text/javascript", find(name).map(str::to_owned)),
        Some((_, "css")) => ("text/css", find(name).map(str::to_owned)),
        Some((_, "svg")) => ("image/svg+xml", find(name).map(str::to_owned)),
        _ => {
            let framed = |inside| FRAME.replace("{page}", name).replace("{inside}", inside);
            ("text/html", find(&format!("{name}.html")).map(framed))
        }
    };
    let text =
        text.ok_or_else(|| Refusal(StatusCode::NOT_FOUND, "there is no such page".to_owned()))?;
    Ok(([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text))
}
