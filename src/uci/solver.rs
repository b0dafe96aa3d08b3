//! The `Solver` option: `go infinite` also solves the position, beside the search.

use std::{
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::Duration,
};

use clockmate_tables::Outcome;

use super::{job::Job, output::Output};
use crate::{
    analysis::verdict::{Analyst, Effort, News, Order, Verdict},
    search::{Bound, Library, Pv, Report, STACK_BYTES, Score},
};

/// It keeps what it has solved from one `go` to the next.
pub struct Solver(Arc<Mutex<Analyst>>);

/// One `go`'s work. The move never waits for it, and once this is dropped it says no more.
pub struct Solving(Arc<Mutex<Shared>>);

struct Shared {
    output: Option<Output>,
    proof: Option<Verdict>,
    /// The search's last.
    report: Report,
}

impl Solver {
    pub fn new(library: Arc<Library>, megabytes: usize) -> Solver {
        Solver(Arc::new(Mutex::new(Analyst::new(library, (megabytes as u64) << 20))))
    }

    /// `write` sends the report that a proof brings.
    pub fn start(
        &self,
        job: Arc<Job>,
        output: Output,
        write: impl Fn(&Job, &Output, &Report) + Send + Sync + 'static,
    ) -> Solving {
        let shared =
            Shared { output: Some(output.clone()), proof: None, report: Report::default() };
        let solving = Solving(Arc::new(Mutex::new(shared)));
        let (analyst, shared) = (self.0.clone(), solving.0.clone());
        let work = move || {
            let tell = |verdict: &Verdict| {
                let shared = &mut *locked(&shared);
                let Some(output) = &shared.output else { return };
                output.say(format!("Solver: {}. {}", verdict.headline(), verdict.explanation()));
                if verdict.basis.is_proved() && !verdict.line.is_empty() {
                    shared.proof = Some(verdict.clone());
                    write(&job, output, &corrected(shared.report.clone(), verdict));
                }
            };
            let listener = &|news: News| match news {
                News::Verdict(verdict) if verdict.outcome().is_some() => tell(verdict),
                _ => {}
            };
            let order = Order {
                time: Duration::MAX,
                signals: &job.signals,
                effort: Effort::Line,
                listener,
            };
            match locked(&analyst).analyse(job.game.position(), order) {
                Ok(verdict) if verdict.basis.is_proved() => tell(&verdict),
                answer => locked(&shared).output.iter().for_each(|output| match &answer {
                    Ok(_) => output.say("Solver: no proof within SolverMemory"),
                    Err(error) => output.say(format!("Solver: {error}")),
                }),
            }
        };
        if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            output.say(format!("Solver: cannot start a thread: {error}"));
        }
        solving
    }
}

impl Solving {
    /// The search's report, put right where a proof knows better.
    pub fn correct(&self, report: Report) -> Report {
        let shared = &mut *locked(&self.0);
        shared.report = report.clone();
        shared.proof.iter().fold(report, corrected)
    }
}

impl Drop for Solving {
    fn drop(&mut self) {
        locked(&self.0).output = None;
    }
}

fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The search's best line stays if it keeps the result, unless it is a win with no end in sight.
fn corrected(mut report: Report, proof: &Verdict) -> Report {
    let Some(outcome) = proof.outcome() else { return report };
    let own = report.variations.first().filter(|best| {
        proof.keeping_moves().any(|mv| best.moves.first() == Some(&mv))
            && (outcome != Outcome::Win || best.score.is_mate() && !best.score.is_lost())
    });
    let best = match own {
        Some(best) if best.score.is_mate() && outcome != Outcome::Draw => best.clone(),
        _ => Pv {
            score: Score::of_outcome(outcome),
            bound: Bound::Exact,
            moves: own.map_or(&proof.line, |best| &best.moves).clone(),
        },
    };
    let wanted = report.variations.len().max(1);
    report.variations.retain(|other| other.moves.first() != best.moves.first());
    report.variations.iter_mut().for_each(|other| other.score = other.score.min(best.score));
    report.variations.insert(0, best);
    report.variations.truncate(wanted);
    Report { is_draw_sure: outcome == Outcome::Draw, depth: report.depth.max(1), ..report }
}
