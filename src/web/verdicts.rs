//! Verdicts on positions that no table holds, sent as they improve.

use std::{
    sync::{Arc, PoisonError},
    time::Duration,
};

use axum::{
    extract::{Query, State},
    response::Response,
};
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::Chess;

use super::{
    Answer, FenQuery, Refusal, Site, Tables,
    positions::steps,
    streaming::{self, OnDrop},
};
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
) -> Answer<Response> {
    let position = query.position()?;
    if seconds > MOST_SECONDS {
        return Err(Refusal::bad_request(format!("the limit is {MOST_SECONDS} seconds")));
    }
    Ok(streaming::stream(|teller| async move {
        let listener = move |news: News| match news {
            News::Verdict(verdict) => teller.tell(describe(verdict, false)),
            News::Slices(solved, slices) => {
                teller.tell(json!({ "solved": solved, "slices": slices }))
            }
            News::Trouble(_) => {}
        };
        Ok(describe(&analyse(site, position, Duration::from_secs(seconds), listener).await?, true))
    }))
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
        analyst.use_library(shared.library());
        analyst.analyse(&position, order).map_err(Refusal::internal)
    });
    work.await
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
