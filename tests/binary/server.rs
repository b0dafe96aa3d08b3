//! `serve`, over HTTP. Its pages are tested in `tests/browser/`.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
};

use serde_json::{Value, json};

use crate::{clockmate, runner::run};

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start() -> Server {
        Server::with(&[])
    }

    fn with(arguments: &[&str]) -> Server {
        let mut process = clockmate()
            .args(["serve", "--port", "0", "--json"])
            .args(arguments)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let started: Value = serde_json::from_str(&line).unwrap();
        let address = started["url"].as_str().unwrap().split('/').nth(2).unwrap().to_owned();
        Server { process, address }
    }

    /// The status and the body.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .write_all(
                format!("{request} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n\r\n{body}")
                    .as_bytes(),
            )
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn get(&self, target: &str) -> (u16, String) {
        self.send(&format!("GET {target}"), &format!("Host: {}", self.address), "")
    }

    fn standard(&self, fen: &str) -> Value {
        serde_json::from_str(&self.get(&format!("/standard?fen={fen}")).1).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn metrics(answer: &Value) -> Value {
    json!([answer["category"], answer["dtm"], answer["dtz"]])
}

#[test]
fn standard_answers_as_lichess_does() {
    let server = Server::start();
    let answer = server.standard("4k3/6KP/8/8/8/8/7p/8_w_-_-_0_1");
    assert_eq!(metrics(&answer), json!(["win", 17, 1]));
    assert_eq!(
        answer["moves"][0],
        json!({
            "uci": "h7h8q", "san": "h8=Q+", "zeroing": true, "conversion": true, "checkmate": false,
            "stalemate": false, "variant_win": false, "variant_loss": false, "insufficient_material": false,
            "dtz": -2, "precise_dtz": -2, "dtm": -16, "dtw": null, "dtc": null, "category": "loss",
        })
    );
    for (fen, expected, first_move) in [
        ("k7/8/1K6/8/8/8/8/7R_w_-_-_99_1", json!(["win", 1, 1]), json!(["loss", null, -1])),
        (
            "k7/8/1K6/8/8/8/8/7R_w_-_-_100_1",
            json!(["cursed-win", 0, 1]),
            json!(["blessed-loss", null, -1]),
        ),
        ("k7/8/1K6/8/8/8/8/7R_b_-_-_98_1", json!(["loss", -2, -2]), json!(["win", 1, 1])),
        (
            "k7/8/1K6/8/8/8/8/7R_b_-_-_99_1",
            json!(["blessed-loss", 0, -2]),
            json!(["cursed-win", 0, 1]),
        ),
        ("k7/8/1K6/8/8/8/8/7N_w", json!(["draw", 0, 0]), json!(["draw", 0, 0])),
        ("4k3/8/8/8/8/8/8/4K2R_w_K", json!(["unknown", null, null]), Value::Null),
    ] {
        let answer = server.standard(fen);
        assert_eq!(metrics(&answer), expected, "{fen}");
        assert!(first_move.is_null() || metrics(&answer["moves"][0]) == first_move, "{answer}");
    }
    assert_eq!(server.standard("8/8/8/8/8/k7/2PK4/8")["ladder"][3]["mate_in"], 22);
    assert_eq!(
        server.get("/standard?fen=8/8/8/8/8/8/8/K7"),
        (400, "impossible position: a king is missing".to_owned())
    );
}

#[test]
fn equal_moves_come_in_lichesss_order_and_the_mainline_counts_down() {
    let server = Server::start();
    let first = |fen| server.standard(fen)["moves"][0]["san"].clone();
    // All draw: a stalemate, a dead position, and a pawn's move.
    assert_eq!(first("k7/P7/8/1K6/8/8/8/8_w"), "Ka6");
    assert_eq!(first("k7/8/8/8/8/8/1n6/1K5N_w"), "Kxb2");
    assert_eq!(first("k7/8/8/8/8/P7/8/K7_w"), "a4");

    let mainline = |fen: &str| {
        let (status, body) = server.get(&format!("/standard/mainline?fen={fen}"));
        serde_json::from_str(&body).unwrap_or(json!(status))
    };
    let won = mainline("4k3/6KP/8/8/8/8/7p/8_w");
    let steps = won["mainline"].as_array().unwrap();
    assert_eq!(json!([won["dtz"], won["winner"]]), json!([1, "w"]));
    assert_eq!(steps[0], json!({ "uci": "h7h8q", "san": "h8=Q+", "dtz": -2, "precise_dtz": -2 }));
    let distances: Vec<i64> = steps[2..].iter().map(|step| step["dtz"].as_i64().unwrap()).collect();
    assert!(distances.ends_with(&[-6, 5, -4, 3, -2, 1, -1]), "{distances:?}");

    let late = mainline("8/8/8/4k3/8/8/8/RK6_w_-_-_96_1");
    assert!(late["winner"].is_null() && late["mainline"].as_array().unwrap().len() == 4);
    assert_eq!(
        mainline("k7/8/1K6/8/8/8/8/7N_w"),
        json!({ "mainline": [], "winner": null, "dtz": 0, "precise_dtz": 0 })
    );
    assert_eq!(mainline("k7/8/1K6/8/8/8/8/2QQQ3_w"), 404);
}

#[test]
fn the_download_keeps_a_game_that_cannot_be_read() {
    let text = "[White \"A\"]\n1. e5 {oops} *\n[White \"B\"]\n1. e4 *";
    let headers = format!("Host: localhost\r\nContent-Length: {}", text.len());
    let (_, written) = Server::start().send("POST /api/review.pgn", &headers, text);
    assert!(
        written.starts_with("[White \"A\"]\n1. e5 {oops} *\n\n[Event")
            && written.contains("1. e4 *")
    );
}

#[test]
fn reviews_that_pile_up_are_refused_and_positions_are_still_answered() {
    let server = Server::start();
    let stall = |_| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        let head = "POST /api/review HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n";
        stream.write_all(head.as_bytes()).unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        (status.ends_with(b"100"), stream)
    };
    let stalled: Vec<_> = (0..20).map(stall).collect();
    assert_eq!(stalled.iter().filter(|(is_admitted, _)| *is_admitted).count(), 16);
    let review =
        || server.send("POST /api/review", "Host: localhost\r\nContent-Length: 5", "1. e4").0;
    assert_eq!(review(), 503);
    assert_eq!(server.standard("8/8/8/8/8/k7/2PK4/8")["category"], "win");
    drop(stalled);
    assert!((0..10_000).any(|_| review() == 200));
}

#[test]
fn foreign_and_oversized_requests_are_refused() {
    let server = Server::start();
    assert!(server.address.starts_with("127.0.0.1:"));
    for (host, status) in [
        ("localhost:1", 200),
        ("[::1]", 200),
        ("example.test", 403),
        ("127.0.0.1.example.test", 403),
        ("", 403),
    ] {
        assert_eq!(server.send("GET /", &format!("Host: {host}"), "").0, status, "{host}");
    }
    let post = |headers: &str, body| {
        server.send("POST /api/review", &format!("Host: localhost\r\n{headers}"), body).0
    };
    assert_eq!(post("Origin: http://localhost\r\nContent-Length: 5", "1. e4"), 200);
    assert_eq!(post("Origin: http://example.test\r\nContent-Length: 0", ""), 403);
    assert_eq!(post("Content-Length: 2000000", ""), 413);
    let many = "1. e4 * ".repeat(201);
    assert_eq!(post(&format!("Content-Length: {}", many.len()), &many), 413);
    assert_eq!(server.get(&format!("/standard?fen={}", "8".repeat(5000))).0, 414);
    assert_eq!(server.get("/../Cargo.toml").0, 404);

    let taken = run(&["serve", "--port", server.address.split(':').nth(1).unwrap()]);
    assert!(taken.status == 1 && taken.errors.contains("cannot listen on"), "{}", taken.errors);
}

#[test]
fn in_a_draw_the_tables_give_nothing_away() {
    // Any move of the attacked rook draws, even one that lets it be taken.
    let (_, reply) = Server::start().get("/api/reply?fen=8/8/8/4k3/3R4/8/8/K6n_w");
    let reply: Value = serde_json::from_str(&reply).unwrap();
    let (from, to) = reply["uci"].as_str().unwrap().split_at(2);
    assert!(from == "d4" && !["d5", "d6", "e4", "f4"].contains(&to), "{reply}");
}

#[test]
fn only_the_local_user_starts_a_build() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::with(&["--host", "0.0.0.0", "--tables", folder.path().to_str().unwrap()]);
    let ask = |request: &str, headers: &str| {
        server.send(request, &format!("{headers}\r\nContent-Length: 0"), "")
    };
    for headers in [
        "Host: localhost\r\nOrigin: http://example.test",
        "Host: example.test\r\nOrigin: http://example.test",
        "Host: localhost\r\nX-Forwarded-For: 192.0.2.1",
    ] {
        assert_eq!(ask("POST /api/build/KQQQvK", headers).0, 403, "{headers}");
        assert_eq!(ask("DELETE /api/build", headers).0, 403, "{headers}");
    }
    let status =
        |headers| serde_json::from_str::<Value>(&ask("GET /api/build/KRBvKR", headers).1).unwrap();
    assert_eq!(status("Host: example.test")["may_build"], false);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);

    assert_eq!(ask("POST /api/build/KRBvKR", "Host: localhost").0, 200);
    assert_eq!(ask("DELETE /api/build", "Host: localhost").0, 200);
    let ended = std::iter::repeat_with(|| status("Host: localhost"))
        .find(|status| status["running"].is_null())
        .unwrap();
    assert_eq!(
        json!([ended["is_built"], ended["failure"], ended["may_build"]]),
        json!([false, null, true])
    );
}
