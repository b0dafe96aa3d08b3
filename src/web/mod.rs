//! The local explorer: its pages, the JSON behind them, and the Lichess tablebase API.

mod assets;
mod coach;
mod games;
mod guard;
mod lanes;
mod lichess;
mod positions;
mod refusal;
mod tables;
mod verdicts;

use std::{
    io,
    net::TcpListener,
    sync::{Arc, Mutex},
};

use axum::{
    Extension, Router,
    extract::State,
    middleware,
    routing::{get, post},
};
use clockmate_tables::Tablebase;
use serde::Deserialize;
use shakmaty::Chess;

use self::{
    lanes::Lane,
    refusal::{Answer, Refusal},
};
use crate::{
    analysis::verdict::Analyst,
    fen,
    search::{Library, STACK_BYTES},
};

/// What all requests share.
struct Site {
    library: Arc<Library>,
    analyst: Mutex<Analyst>,
    quick: Lane,
    /// For reviews and whole lines.
    long: Lane,
    solving: Lane,
}

type Tables = State<Arc<Site>>;
/// Those without a rule.
type PlainTables = Extension<Arc<Tablebase>>;

/// Runs until the process ends. The solver on demand keeps within `memory` bytes.
pub fn serve(
    listener: TcpListener,
    library: Arc<Library>,
    plain: Tablebase,
    memory: u64,
) -> io::Result<()> {
    let site = Site {
        analyst: Mutex::new(Analyst::new(library.clone(), memory)),
        library,
        quick: Lane::new(8, 256),
        long: Lane::new(2, 14),
        solving: Lane::new(1, 15),
    };
    let routes = Router::new()
        .route("/api/position", get(positions::view).layer(Extension(Arc::new(plain))))
        .route("/api/reply", get(positions::reply).post(positions::reply_anywhere))
        .route("/api/analyse", post(verdicts::stream))
        .route("/api/line.pgn", get(positions::line))
        .route("/api/review", post(games::review))
        .route("/api/review.pgn", post(games::annotated))
        .route("/api/coach", get(coach::view))
        .route("/api/lessons", get(coach::lessons))
        .route("/api/tables", get(tables::list))
        .route("/api/tables/{material}", get(tables::records))
        .route("/standard", get(lichess::standard))
        .route("/standard/mainline", get(lichess::mainline))
        .fallback(get(assets::file))
        .layer(middleware::from_fn_with_state(listener.local_addr()?.ip(), guard::check))
        .with_state(Arc::new(site));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

/// For work that is soon done.
async fn with_tables<T: Send + 'static>(
    State(site): Tables,
    work: impl FnOnce(&Tablebase) -> Answer<T> + Send + 'static,
) -> Answer<T> {
    let shared = site.clone();
    site.quick.join()?.run(move |_| work(&shared.library.tables)).await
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
