//! A UCI client that sends bytes exactly as given.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

/// Only so that a hang fails the test; nothing is timed.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    process: Child,
    lines: Receiver<String>,
}

/// What one `go` printed.
pub struct Answer {
    pub lines: Vec<String>,
}

impl Client {
    pub fn new() -> Client {
        Client::of(crate::clockmate())
    }

    pub fn of(mut command: Command) -> Client {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Client { process, lines }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.process.stdin.as_mut().unwrap().write_all(&[bytes.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The lines up to and including the first that starts with `word`.
    pub fn until(&mut self, word: &str) -> Vec<String> {
        let mut seen: Vec<String> = Vec::new();
        while !seen.last().is_some_and(|line| line.starts_with(word)) {
            seen.push(
                self.lines
                    .recv_timeout(PATIENCE)
                    .unwrap_or_else(|_| panic!("no {word} after {seen:#?}")),
            );
        }
        seen
    }

    pub fn ask(&mut self, bytes: impl AsRef<[u8]>) -> Answer {
        self.send(bytes);
        Answer { lines: self.until("bestmove") }
    }

    /// The lines up to the `readyok` that an `isready` brings.
    pub fn ping(&mut self) -> Vec<String> {
        self.send("isready");
        self.until("readyok")
    }

    /// Closes the input, and returns the rest of the output.
    pub fn hang_up(mut self) -> (Vec<String>, ExitStatus) {
        drop(self.process.stdin.take());
        let rest = std::iter::from_fn(|| match self.lines.recv_timeout(PATIENCE) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("the engine did not exit"),
            line => line.ok(),
        });
        (rest.collect(), self.process.wait().unwrap())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Answer {
    pub fn best(&self) -> &str {
        self.lines.last().unwrap().split(' ').nth(1).unwrap()
    }

    /// The words that follow `field` in the last report of this variation.
    pub fn field(&self, rank: usize, field: &str) -> Vec<&str> {
        let line =
            self.lines.iter().rfind(|line| line.contains(&format!(" multipv {rank} "))).unwrap();
        line.split(' ').skip_while(|word| *word != field).skip(1).collect()
    }

    pub fn score(&self, rank: usize) -> String {
        let words: Vec<_> =
            self.field(rank, "score").into_iter().take_while(|word| *word != "nodes").collect();
        words.join(" ")
    }

    pub fn messages(&self) -> Vec<&str> {
        self.lines.iter().filter_map(|line| line.strip_prefix("info string ")).collect()
    }
}
