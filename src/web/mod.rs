//! The local explorer: its pages, the JSON behind them, and the Lichess tablebase API.

mod assets;
mod coach;
mod games;
mod guard;
mod lichess;
mod positions;
mod tables;

use std::{io, net::TcpListener, sync::Arc};

use axum::{
    Extension, Json, Router,
    extract::{DefaultBodyLimit, State},
    http::StatusCode,
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use clockmate_tables::{Error, Tablebase};
use serde::Deserialize;
use serde_json::json;
use shakmaty::Chess;

use crate::{
    analysis::{explain, is_out_of_reach},
    fen,
};

/// Requests that are worked on at once; the others wait.
const WORKERS: usize = 8;

type Tables = State<Arc<Tablebase>>;
/// Those without a rule.
type PlainTables = Extension<Arc<Tablebase>>;

/// Runs until the process ends.
pub fn serve(listener: TcpListener, tables: Tablebase, plain: Tablebase) -> io::Result<()> {
    let routes = Router::new()
        .route("/api/position", get(positions::view).layer(Extension(Arc::new(plain))))
        .route("/api/reply", get(positions::reply))
        .route("/api/line.pgn", get(positions::line))
        .route("/api/review", post(games::review))
        .route("/api/review.pgn", post(games::annotated))
        .route("/api/coach", get(coach::view))
        .route("/api/lessons", get(coach::lessons))
        .route("/api/tables", get(tables::list))
        .route("/api/tables/{material}", get(tables::records))
        .route("/standard", get(lichess::standard))
        .fallback(get(assets::file))
        .layer(DefaultBodyLimit::max(guard::LONGEST_BODY))
        .layer(middleware::from_fn_with_state(listener.local_addr()?.ip(), guard::check))
        .with_state(Arc::new(tables));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(WORKERS)
        .enable_all()
        .build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

/// A request that gets no answer, and why.
struct Refusal(StatusCode, String);

type Answer<T> = Result<T, Refusal>;

impl Refusal {
    fn bad_request(cause: impl ToString) -> Refusal {
        Refusal(StatusCode::BAD_REQUEST, cause.to_string())
    }

    fn of_table(tables: &Tablebase, error: &Error) -> Refusal {
        let status = if is_out_of_reach(error) {
            StatusCode::NOT_FOUND
        } else {
            StatusCode::INTERNAL_SERVER_ERROR
        };
        Refusal(status, explain(tables, error))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

/// Probes can wait for the disk, so they stay off the thread that serves connections.
async fn with_tables<T: Send + 'static>(
    State(tables): Tables,
    work: impl FnOnce(&Tablebase) -> Answer<T> + Send + 'static,
) -> Answer<T> {
    let done = tokio::task::spawn_blocking(move || work(&tables)).await;
    done.map_err(|error| Refusal(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
}

#[derive(Deserialize)]
struct FenQuery {
    #[serde(default)]
    fen: String,
}

impl FenQuery {
    fn position(&self) -> Answer<Chess> {
        fen::parse(&self.fen).map_err(Refusal::bad_request)
    }
}
