//! Writes to the client, and keeps the `Debug Log File`.

use std::{
    fs::File,
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use crossbeam_channel::Receiver;

pub enum Traffic {
    Heard(String),
    Said(String),
    LogTo(Option<PathBuf>),
}

struct Log {
    path: PathBuf,
    file: File,
    opened: Instant,
}

/// Once the client has gone there is nobody to tell, so a failure to reach it just ends this.
pub fn write_all(traffic: &Receiver<Traffic>, mut client: impl Write) {
    let mut say =
        |line: &str| client.write_all(format!("{line}\n").as_bytes()).and_then(|()| client.flush());
    let mut log = None;
    let _ = traffic.iter().try_for_each(|traffic| {
        // The client comes first: its clock is running.
        let logged = match traffic {
            Traffic::Said(line) => say(&line).map(|()| note(&mut log, "<<", &line))?,
            Traffic::Heard(line) => note(&mut log, ">>", &line),
            Traffic::LogTo(path) => path.map(open).transpose().map(|opened| log = opened),
        };
        logged.or_else(|(path, cause)| {
            log = None;
            say(&format!("info string cannot write the log {}: {cause}", path.display()))
        })
    });
}

fn open(path: PathBuf) -> Result<Log, (PathBuf, io::Error)> {
    match File::options().create(true).append(true).open(&path) {
        Ok(file) => Ok(Log { path, file, opened: Instant::now() }),
        Err(cause) => Err((path, cause)),
    }
}

/// In one write, so that two engines can share a file.
fn note(log: &mut Option<Log>, arrow: &str, line: &str) -> Result<(), (PathBuf, io::Error)> {
    let Some(Log { path, file, opened }) = log else { return Ok(()) };
    let text = format!("{:9.3} {arrow} {line}\n", opened.elapsed().as_secs_f64());
    file.write_all(text.as_bytes()).map_err(|cause| (path.clone(), cause))
}
