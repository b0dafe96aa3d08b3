//! Verdicts on positions that no table holds, sent as they improve.

use std::{
    convert::Infallible,
    sync::{Arc, PoisonError},
    time::Duration,
};

use axum::{
    body::Body,
    extract::{Query, State},
    http::header,
    response::IntoResponse,
};
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::Chess;
use tokio::sync::mpsc;

use super::{Answer, FenQuery, Refusal, Site, Tables, positions::steps};
use crate::{
    analysis::verdict::{Effort, News, Order, Verdict, finding_in_words},
    search::Signals,
};

const MOST_SECONDS: u64 = 3_600;

#[derive(Deserialize)]
pub struct Patience {
    seconds: u64,
}

/// A line of JSON for each piece of news. The last is a verdict that `is_final`, or an `error`.
pub async fn stream(
    State(site): Tables,
    Query(query): Query<FenQuery>,
    Query(Patience { seconds }): Query<Patience>,
) -> Answer<impl IntoResponse> {
    let position = query.position()?;
    if seconds > MOST_SECONDS {
        return Err(Refusal::bad_request(format!("the limit is {MOST_SECONDS} seconds")));
    }
    let (sender, mut receiver) = mpsc::unbounded_channel();
    let news = sender.clone();
    let listener = move |heard: News| {
        let _ = news.send(match heard {
            News::Verdict(verdict) => describe(verdict, false),
            News::Slices(solved, slices) => json!({ "solved": solved, "slices": slices }),
            News::Trouble(_) => return,
        });
    };
    let work = tokio::spawn(async move {
        let answer = analyse(site, position, Duration::from_secs(seconds), listener).await;
        let _ = sender.send(match answer {
            Ok(verdict) => describe(&verdict, true),
            Err(Refusal(_, cause)) => json!({ "error": cause }),
        });
    });
    // The server drops the body when its connection closes.
    let work = OnDrop(move || work.abort());
    let lines = futures_util::stream::poll_fn(move |context| {
        let _keeps = &work;
        receiver
            .poll_recv(context)
            .map(|news| news.map(|news| Ok::<_, Infallible>(format!("{news}\n"))))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)))
}

/// One at a time, since each takes every core. It stops when its future is dropped.
pub async fn analyse(
    site: Arc<Site>,
    position: Chess,
    time: Duration,
    listener: impl Fn(News) + Send + Sync + 'static,
) -> Answer<Verdict> {
    let (signals, shared) = (Arc::new(Signals::new()), site.clone());
    let stopper = signals.clone();
    let _stops = OnDrop(move || stopper.stop());
    let work = site.solving.join()?.run(move |_| {
        let order =
            Order { time, signals: &signals, effort: Effort::Estimate, listener: &listener };
        let mut analyst = shared.analyst.lock().unwrap_or_else(PoisonError::into_inner);
        analyst.analyse(&position, order).map_err(Refusal::internal)
    });
    work.await
}

struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

fn describe(verdict: &Verdict, is_final: bool) -> Value {
    json!({
        "verdict": verdict.headline(),
        "explanation": verdict.explanation(),
        "report": verdict,
        "worths": verdict.moves.iter().map(|&(_, worth)| finding_in_words(worth)).collect::<Value>(),
        "line": steps(&verdict.position, &verdict.line),
        "is_final": is_final,
    })
}
