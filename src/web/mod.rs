//! The local explorer: its pages, the JSON behind them, and the Lichess tablebase API.

mod assets;
mod bouts;
mod builds;
mod coach;
mod digests;
mod drills;
mod games;
mod guard;
mod lanes;
mod lichess;
mod positions;
mod refusal;
mod streaming;
mod tables;
mod uploads;
mod verdicts;

use std::{
    io,
    net::{SocketAddr, TcpListener},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError, RwLock},
};

use axum::{
    Extension, Router,
    extract::State,
    middleware,
    routing::{delete, get, post},
};
use clockmate_tables::{Material, Tablebase};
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

/// Reads the folders of tables again.
pub type Reopen = dyn Fn() -> Result<Arc<Library>, String> + Send + Sync;

/// What a server works with.
pub struct Stock {
    pub library: Arc<Library>,
    /// The tables without a rule.
    pub plain: Tablebase,
    /// For the solver on demand, in bytes.
    pub memory: u64,
    /// Where tables are built.
    pub folder: Option<PathBuf>,
    pub reopen: Box<Reopen>,
}

/// What all requests share.
struct Site {
    library: RwLock<Arc<Library>>,
    folder: Option<PathBuf>,
    reopen: Box<Reopen>,
    build: Mutex<Option<builds::Build>>,
    analyst: Mutex<Analyst>,
    quick: Lane,
    /// For reviews and whole lines.
    long: Lane,
    /// For what takes much memory.
    collections: Lane,
    solving: Lane,
}

impl Site {
    fn library(&self) -> Arc<Library> {
        self.library.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn reopen_tables(&self) -> Result<(), String> {
        let library = (self.reopen)()?;
        *self.library.write().unwrap_or_else(PoisonError::into_inner) = library;
        Ok(())
    }
}

type Tables = State<Arc<Site>>;
/// Those without a rule.
type PlainTables = Extension<Arc<Tablebase>>;

/// Runs until the process ends.
pub fn serve(listener: TcpListener, stock: Stock) -> io::Result<()> {
    let Stock { library, plain, memory, folder, reopen } = stock;
    let site = Site {
        analyst: Mutex::new(Analyst::new(library.clone(), memory)),
        library: RwLock::new(library),
        folder,
        reopen,
        build: Mutex::default(),
        quick: Lane::new(8, 256),
        long: Lane::new(2, 14),
        collections: Lane::new(2, 2),
        solving: Lane::new(1, 15),
    };
    let routes = Router::new()
        .route("/api/position", get(positions::view).layer(Extension(Arc::new(plain))))
        .route("/api/reply", get(positions::reply).post(positions::reply_anywhere))
        .route("/api/analyse", post(verdicts::stream))
        .route("/api/line.pgn", get(positions::line))
        .route("/api/game.pgn", post(positions::game))
        .route("/api/map", get(positions::map))
        .route("/api/digest", post(digests::stream))
        .route("/api/digest.csv", post(digests::csv))
        .route("/api/advice", get(games::advice))
        .route("/api/drill", post(drills::view))
        .route("/api/topics", get(drills::lessons))
        .route("/api/build", delete(builds::cancel))
        .route("/api/build/{material}", get(builds::status).post(builds::start))
        .route("/api/zugzwangs/{material}", post(tables::zugzwangs))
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
        .with_state(Arc::new(site))
        .into_make_service_with_connect_info::<SocketAddr>();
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
    site.quick.join()?.run(move |_| work(&shared.library().tables)).await
}

fn parse_material(name: &str) -> Answer<Material> {
    let material: Material = name.parse().map_err(Refusal::bad_request)?;
    match material.has_commoner() {
        true => Err(Refusal::bad_request("the board has no commoner; use the command line")),
        false => Ok(material),
    }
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
