//! The Universal Chess Interface.
//!
//! Three threads share the work. The caller's reads commands, and answers at once those that
//! cannot wait. The engine's does the rest in order, searches included. A third writes.

mod book;
mod coaching;
mod command;
mod engine;
mod go;
mod job;
mod options;
mod output;
mod pace;
mod perft;
mod prompt;
mod solver;
mod sources;
mod transcript;
mod watchdog;

use std::{
    io::{self, BufRead, Write},
    path::PathBuf,
    sync::{Arc, Weak},
    thread::{self, Thread},
    time::Duration,
};

use crossbeam_channel::Sender;

use self::{
    command::UciCommand,
    engine::{Engine, Task, Thought},
    options::Setting,
    output::Output,
};
use crate::{files::lines::Lines, search};

/// How long searches may go on after the input has ended, so that a piped `go depth 8` gets
/// its answer and a dead client leaves no engine behind.
const GRACE: Duration = Duration::from_millis(500);

/// Speaks UCI until `quit` or the end of the input. `folders` stand in for an empty `TablePath`.
pub fn run(
    input: impl BufRead,
    writer: impl Write + Send,
    folders: Vec<PathBuf>,
) -> io::Result<()> {
    thread::scope(|scope| {
        let (output, lines) = Output::new();
        scope.spawn(move || transcript::write_all(&lines, writer));

        let (tasks, queue) = crossbeam_channel::unbounded();
        let (running, ended) = crossbeam_channel::bounded::<()>(0);
        let engine_output = output.clone();
        let engine = thread::Builder::new().stack_size(search::STACK_BYTES).spawn_scoped(
            scope,
            move || {
                let _running = running;
                let mut engine = Engine::new(engine_output, folders);
                queue.into_iter().for_each(|task| engine.perform(task));
            },
        )?;

        let mut desk =
            Desk { output, tasks, engine: engine.thread().clone(), thoughts: Vec::new() };
        let asked_to_quit = Lines::new(input).map_while(Result::ok).any(|line| {
            desk.output.note_heard(&line.text);
            let command = UciCommand::parse(&line);
            let quits = matches!(command, Some(UciCommand::Quit));
            command.into_iter().for_each(|command| desk.handle(command));
            quits
        });
        desk.stop(Thought::is_open_ended);
        drop(std::mem::replace(&mut desk.tasks, crossbeam_channel::unbounded().0));
        if !asked_to_quit {
            let _ = ended.recv_timeout(GRACE);
        }
        desk.stop(|_| true);
        Ok(())
    })
}

/// Passes commands to the engine, and reaches into its searches.
struct Desk {
    output: Output,
    tasks: Sender<Task>,
    engine: Thread,
    /// Each `go` has signals of its own, so a `stop` can neither overtake it nor hit a later one.
    /// They lapse with their `bestmove`.
    thoughts: Vec<Weak<Thought>>,
}

impl Desk {
    fn handle(&mut self, command: UciCommand) {
        self.thoughts.retain(|thought| thought.strong_count() > 0);
        let task = match command {
            UciCommand::Uci => return self.output.identify(&options::declarations()),
            UciCommand::IsReady if self.thoughts().any(|thought| !thought.signals.is_stopped()) => {
                return self.output.ready();
            }
            UciCommand::Stop | UciCommand::Quit => return self.stop(|_| true),
            UciCommand::PonderHit => {
                self.thoughts().for_each(|thought| thought.signals.ponder_hit());
                return self.engine.unpark();
            }
            UciCommand::Complaint(message) => return self.output.say(message),
            UciCommand::IsReady => Task::Ready,
            UciCommand::NewGame => Task::NewGame,
            UciCommand::SetOption { name, value } => match options::parse(&name, &value) {
                // The log must not miss the lines that come while the engine is busy.
                Ok(Setting::LogFile(file)) => return self.output.log_to(file),
                setting => Task::Set(setting),
            },
            UciCommand::ShowPosition => Task::ShowPosition,
            UciCommand::ShowEvaluation => Task::ShowEvaluation,
            UciCommand::Position(text) => Task::Position(text),
            UciCommand::Go(go) => {
                // The new search would wait for ever behind one that has no end.
                self.stop(Thought::is_open_ended);
                let thought = Arc::new(Thought::new(go));
                self.thoughts.push(Arc::downgrade(&thought));
                Task::Go(thought)
            }
        };
        // The engine hangs up only by panicking, which the scope reports.
        let _ = self.tasks.send(task);
    }

    fn thoughts(&self) -> impl Iterator<Item = Arc<Thought>> {
        self.thoughts.iter().filter_map(Weak::upgrade)
    }

    fn stop(&self, which: fn(&Thought) -> bool) {
        self.thoughts().filter(|thought| which(thought)).for_each(|thought| thought.signals.stop());
        self.engine.unpark();
    }
}
