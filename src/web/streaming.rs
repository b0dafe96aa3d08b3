//! Answers that come bit by bit, a line of JSON at a time.

use std::convert::Infallible;

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{Answer, Refusal};

/// Sends a line ahead of the last one.
pub struct Teller(mpsc::UnboundedSender<Value>);

impl Teller {
    pub fn tell(&self, news: Value) {
        // If the client has left, the work hears of that in its own way.
        let _ = self.0.send(news);
    }
}

/// The last line is the work's answer, or an `error`. The work is dropped when the client leaves.
pub fn stream<Work>(start: impl FnOnce(Teller) -> Work) -> Response
where
    Work: Future<Output = Answer<Value>> + Send + 'static,
{
    let (sender, mut receiver) = mpsc::unbounded_channel();
    let work = start(Teller(sender.clone()));
    let task = tokio::spawn(async move {
        Teller(sender)
            .tell(work.await.unwrap_or_else(|Refusal(_, cause)| json!({ "error": cause })));
    });
    let task = OnDrop(move || task.abort());
    let lines = futures_util::stream::poll_fn(move |context| {
        let _lives_as_long = &task;
        receiver
            .poll_recv(context)
            .map(|news| news.map(|news| Ok::<_, Infallible>(format!("{news}\n"))))
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}

/// The server drops a request's future, and its answer's body, when the connection closes.
pub struct OnDrop<F: Fn()>(pub F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
