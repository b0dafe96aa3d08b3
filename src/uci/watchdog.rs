//! Gets a move out in time even when the search is waiting for a disk.
//!
//! A read of a mapped file cannot be given up. So with tables on disk the search has a thread of
//! its own, and this one answers for it when it is late: with its last report, or from a spare
//! search that touches no file.

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use super::job::Job;
use crate::{
    search::{self, CurrentMove, Event, Limits, Pv, Report, Request, Searcher, Signals, Timer},
    system::installed,
};

const POLL: Duration = Duration::from_millis(2);
/// How long a search may take to end, after its time is up and after a `stop`.
const GRACE_ON_CLOCK: Duration = Duration::from_millis(4);
const GRACE_AFTER_STOP: Duration = Duration::from_millis(100);
/// A search with fewer nodes, half-way through its time, may be stuck.
const NODES_OF_A_SOUND_SEARCH: u64 = 20_000;
const LONGEST_SPARE_SEARCH: Duration = Duration::from_millis(200);
const SHORTEST_SPARE_SEARCH: Duration = Duration::from_millis(1);

const SLOW_DISK: &str = "the tables are too slow to read in the time for this move";

enum Message {
    Progress(Report),
    CurrentMove(CurrentMove),
    TableMove(Pv),
    TableTrouble(String),
    Done(Box<Searcher>, Report),
}

enum Whereabouts {
    Here(Box<Searcher>),
    /// Still in a search that was given up. It may have to be cleared when it is back.
    Away(Receiver<Message>, bool),
}

pub struct Watchdog {
    searcher: Whereabouts,
    /// `None` unless there are tables on disk.
    spare: Option<Searcher>,
}

impl Watchdog {
    pub fn new(searcher: Searcher) -> Watchdog {
        Watchdog { searcher: Whereabouts::Here(Box::new(searcher)), spare: None }
    }

    /// Waits for the searcher if it is away.
    pub fn searcher(&mut self) -> &mut Searcher {
        while !self.recall(POLL) {}
        match &mut self.searcher {
            Whereabouts::Here(searcher) => searcher,
            Whereabouts::Away(..) => unreachable!("it has just been recalled"),
        }
    }

    /// Forgets earlier searches, without waiting.
    pub fn clear(&mut self) {
        self.spare.iter_mut().for_each(Searcher::clear);
        match &mut self.searcher {
            Whereabouts::Here(searcher) => searcher.clear(),
            Whereabouts::Away(_, must_clear) => *must_clear = true,
        }
    }

    /// After the searcher's library has changed.
    pub fn prepare_spare(&mut self, uses_own_tables: bool) {
        let tables = if uses_own_tables { installed::built_in() } else { Default::default() };
        let has_files = self.searcher().library().has_files();
        self.spare = has_files.then(|| Searcher::with_hash(Arc::new(tables.into()), 1));
    }

    /// Whether the searcher is here, after at most `patience`.
    fn recall(&mut self, patience: Duration) -> bool {
        let Whereabouts::Away(messages, must_clear) = &mut self.searcher else { return true };
        let deadline = Instant::now() + patience;
        while let Some(message) = receive(messages, deadline) {
            if let Message::Done(mut searcher, _) = message {
                if *must_clear {
                    searcher.clear();
                }
                self.searcher = Whereabouts::Here(searcher);
                return true;
            }
        }
        false
    }

    /// Returns the last report that it gave `listener`.
    pub fn search(&mut self, job: &Arc<Job>, listener: &mut dyn FnMut(Event)) -> Report {
        let Some(mut spare) = self.spare.take() else {
            return self.searcher().search(&job.request(), listener);
        };
        // A search with no clock can wait for the tables.
        let timer = Timer::new(&job.limits, &job.signals);
        while !self.recall(POLL) && !timer.is_timed() && !timer.must_stop() {}
        let report = match self.send_away(job) {
            true => self.watch(job, &mut spare, listener),
            false => {
                listener(Event::TableTrouble(SLOW_DISK));
                spare.search(&job.request(), listener)
            }
        };
        self.spare = Some(spare);
        report
    }

    /// Whether the searcher has taken up the job.
    fn send_away(&mut self, job: &Arc<Job>) -> bool {
        if matches!(self.searcher, Whereabouts::Away(..)) {
            return false;
        }
        let ((sender, messages), (hand_over, handed)) =
            (crossbeam_channel::unbounded(), crossbeam_channel::bounded(1));
        let job = job.clone();
        let work = move || handed.recv().map(|searcher| work(searcher, &job, &sender));
        let is_started = thread::Builder::new().stack_size(search::STACK_BYTES).spawn(work).is_ok();
        if is_started
            && let Whereabouts::Here(searcher) =
                std::mem::replace(&mut self.searcher, Whereabouts::Away(messages, false))
        {
            let _ = hand_over.send(searcher);
        }
        is_started
    }

    fn watch(
        &mut self,
        job: &Job,
        spare: &mut Searcher,
        listener: &mut dyn FnMut(Event),
    ) -> Report {
        let timer = Timer::new(&job.limits, &job.signals);
        let (mut latest, mut table_move, mut stand_in, mut due) =
            (Report::default(), None, None, None);
        while let Whereabouts::Away(messages, _) = &self.searcher {
            match receive(messages, Instant::now() + POLL) {
                Some(Message::Done(searcher, report)) => {
                    self.searcher = Whereabouts::Here(searcher);
                    latest = report;
                }
                Some(Message::Progress(report)) => {
                    listener(Event::Progress(&report));
                    latest = report;
                }
                Some(Message::CurrentMove(current)) => listener(Event::CurrentMove(current)),
                Some(Message::TableMove(best)) => table_move = Some(best),
                Some(Message::TableTrouble(trouble)) => listener(Event::TableTrouble(&trouble)),
                None => {
                    let time = timer.time_left().zip(timer.hard_limit());
                    let is_stuck = table_move.is_none() && latest.nodes < NODES_OF_A_SOUND_SEARCH;
                    if let Some((left, _)) = time.filter(|&(left, all)| is_stuck && 2 * left < all)
                    {
                        stand_in.get_or_insert_with(|| search_for(left / 2, spare, job));
                    }
                    let grace = if job.signals.is_stopped() && !timer.is_on_game_clock() {
                        GRACE_AFTER_STOP
                    } else {
                        GRACE_ON_CLOCK
                    };
                    if timer.must_stop()
                        && Instant::now() >= *due.get_or_insert(Instant::now() + grace)
                    {
                        break;
                    }
                }
            }
        }
        let is_late = matches!(self.searcher, Whereabouts::Away(..));
        let substitute = match table_move {
            Some(best) => (latest.variations.is_empty()).then(|| Report {
                depth: 1,
                selective_depth: 1,
                variations: vec![best],
                ..Report::default()
            }),
            None if latest.variations.is_empty() => {
                Some(stand_in.unwrap_or_else(|| search_for(SHORTEST_SPARE_SEARCH, spare, job)))
            }
            // A search that the disk held up has seen less than the spare.
            None => stand_in.filter(|spare| {
                spare.depth > latest.depth
                    && latest.nodes < NODES_OF_A_SOUND_SEARCH
                    && !latest.is_settled()
            }),
        };
        if is_late && latest.nodes < NODES_OF_A_SOUND_SEARCH {
            listener(Event::TableTrouble(SLOW_DISK));
        }
        let Some(substitute) = substitute else { return latest };
        let report = Report { elapsed: timer.elapsed(), ..substitute };
        listener(Event::Progress(&report));
        report
    }
}

fn receive(messages: &Receiver<Message>, deadline: Instant) -> Option<Message> {
    match messages.recv_deadline(deadline) {
        Err(RecvTimeoutError::Disconnected) => panic!("the search's thread has panicked"),
        received => received.ok(),
    }
}

/// If nobody listens any more, the engine has quit.
fn work(mut searcher: Box<Searcher>, job: &Job, sender: &Sender<Message>) {
    let report = searcher.search(&job.request(), &mut |event| {
        let _ = sender.send(match event {
            Event::Progress(report) => Message::Progress(report.clone()),
            Event::CurrentMove(current) => Message::CurrentMove(current),
            Event::TableMove(best) => Message::TableMove(best),
            Event::TableTrouble(trouble) => Message::TableTrouble(trouble.to_owned()),
        });
    });
    let _ = sender.send(Message::Done(searcher, report));
}

fn search_for(time: Duration, spare: &mut Searcher, job: &Job) -> Report {
    let move_time = Some(time.clamp(SHORTEST_SPARE_SEARCH, LONGEST_SPARE_SEARCH));
    let limits = &Limits { move_time, depth: job.limits.depth, ..Limits::default() };
    spare.search(&Request { limits, signals: &Signals::new(), ..job.request() }, &mut |_| {})
}
