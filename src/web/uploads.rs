//! The games that a page sends: one text or file, within limits.

use std::{
    io::{Cursor, Read},
    path::PathBuf,
    time::Duration,
};

use axum::{
    body::{self, Body, Bytes},
    http::StatusCode,
};
use serde::Deserialize;

use super::{Answer, Refusal};
use crate::{
    files::{self, Texts, lines},
    pgn::{Found, Passage, Reader},
};

/// A client that stalls must not keep its place in a lane.
const TIME_TO_SEND: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub struct Limit {
    /// As it is sent, and once it is unpacked.
    mebibytes: usize,
    games: u64,
}

#[derive(Deserialize)]
pub struct Upload {
    /// The file's, which tells whether it is packed.
    #[serde(default)]
    name: PathBuf,
    encoding: Option<String>,
}

impl Limit {
    /// For what is reviewed move by move in one answer.
    pub const FEW: Limit = Limit { mebibytes: 1, games: 200 };
    pub const COLLECTION: Limit = Limit { mebibytes: 64, games: 50_000 };

    pub fn of_route(path: &str) -> Limit {
        if matches!(path, "/api/digest" | "/api/digest.csv" | "/api/review.pgn") {
            Limit::COLLECTION
        } else {
            Limit::FEW
        }
    }

    pub fn bytes(self) -> usize {
        self.mebibytes << 20
    }

    pub fn too_long(self) -> Refusal {
        past_the_limit(format!("the text is longer than {} MiB", self.mebibytes))
    }

    /// Take a place in a lane first, so that only so many texts are in memory.
    pub async fn receive(self, body: Body) -> Answer<Bytes> {
        let sent = tokio::time::timeout(TIME_TO_SEND, body::to_bytes(body, self.bytes())).await;
        let late =
            |_| Refusal(StatusCode::REQUEST_TIMEOUT, "the text did not arrive in time".to_owned());
        sent.map_err(late)?.map_err(|_| self.too_long())
    }
}

fn past_the_limit(cause: String) -> Refusal {
    let advice = "`clockmate review` and `clockmate digest` take any amount";
    Refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("{cause}; {advice}"))
}

impl Upload {
    /// Passes on each game with its number, from 1, for as long as `visit` says to go on.
    pub fn read(
        &self,
        bytes: &[u8],
        limit: Limit,
        mut visit: impl FnMut(u64, Found) -> bool,
    ) -> Answer<()> {
        let encoding = self.encoding.as_deref().filter(|label| !label.is_empty());
        let encoding =
            encoding.map(lines::encoding_named).transpose().map_err(Refusal::bad_request)?;
        let (mut games, mut room) = (0, limit.bytes() as u64 + 1);
        let read = files::unpack(&self.name, Cursor::new(bytes), Texts::Games, |_, text| {
            let mut text = text.take(room);
            for entry in Reader::new(lines::of_file(&mut text, encoding)) {
                let Passage::Game(found) = entry.map_err(Refusal::bad_request)? else { continue };
                games += 1;
                if games > limit.games {
                    return Err(past_the_limit(format!(
                        "there are more than {} games",
                        limit.games
                    )));
                }
                if !visit(games, *found) {
                    return Err(Refusal::bad_request("the client has left"));
                }
            }
            room = text.limit();
            if room == 0 { Err(limit.too_long()) } else { Ok(()) }
        });
        read.map_err(Refusal::bad_request)??;
        if games == 0 { Err(Refusal::bad_request("the text holds no game")) } else { Ok(()) }
    }
}
