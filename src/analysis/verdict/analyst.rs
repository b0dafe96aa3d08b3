//! Shares a position's time between the tables, a short proof, the solver on demand and the search.

use std::{
    cmp::Reverse,
    sync::Arc,
    time::{Duration, Instant},
};

use clockmate_tables::{
    Bounds, Error, Finding, Inquiry, OnDemand, Outcome, Result, TablePosition, Watch,
};
use shakmaty::{Chess, Move};

use super::{
    Basis, Verdict,
    line::LineMaker,
    lookahead::Lookahead,
    oracle::{Oracle, both},
};
use crate::{
    board::Game,
    search::{Library, Limits, Prober, Pv, Request, Searcher, Signals, Style},
};

/// For each of the first search and the first lookahead, which come before the solver.
const GLANCE: Duration = Duration::from_millis(100);
/// For the moves that a proof has left open.
const SETTLING: Duration = Duration::from_secs(1);
/// For the line.
const FINISH: Duration = Duration::from_millis(1_500);
/// More than is worth asking for, and little enough to add to an instant.
const LONGEST: Duration = Duration::from_secs(365 * 86_400);
/// From this score on, the solver first tries to prove a win.
const LIKELY_WIN: i32 = 100;

/// Keeps what it has solved for the positions that follow.
pub struct Analyst {
    library: Arc<Library>,
    solver: OnDemand,
    searcher: Searcher,
}

#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub time: Duration,
    /// Once stopped, it gives what it has.
    pub signals: &'a Signals,
    pub effort: Effort,
    pub listener: &'a (dyn Fn(News) + Sync),
}

/// What is wanted. Each holds the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// The verdict, and one move that keeps it.
    Outcome,
    Line,
    /// With no verdict, the rest of the time goes into the search.
    Estimate,
}

pub enum News<'a> {
    /// Better than the last one, but not the final one.
    Verdict(&'a Verdict),
    /// So many of an attempt's slices are solved, of so many.
    Slices(usize, usize),
    /// A Syzygy file failed, and the work goes on without it.
    Trouble(&'a str),
}

/// The work on one position.
struct Case<'a> {
    position: &'a Chess,
    order: Order<'a>,
    deadline: Instant,
    oracle: Oracle<'a>,
    searcher: &'a mut Searcher,
    /// What the lookahead has proved of each move, and how many plies it took.
    ahead: (Vec<(Move, Finding)>, u8),
    estimate: Option<Pv>,
}

impl Analyst {
    /// The solver keeps within so many bytes.
    pub fn new(library: Arc<Library>, memory: u64) -> Analyst {
        Analyst { searcher: Searcher::new(library.clone()), solver: OnDemand::new(memory), library }
    }

    /// What has been solved stays true.
    pub fn use_library(&mut self, library: Arc<Library>) {
        if !Arc::ptr_eq(&library, &self.library) {
            self.searcher.set_library(library.clone());
            self.library = library;
        }
    }

    /// The calling thread needs a search's stack.
    pub fn analyse(&mut self, position: &Chess, order: Order) -> Result<Verdict> {
        let mut case = Case {
            position,
            order,
            deadline: Instant::now() + order.time.min(LONGEST),
            oracle: Oracle { prober: Prober::new(&self.library), solver: &mut self.solver },
            searcher: &mut self.searcher,
            ahead: (Vec::new(), 0),
            estimate: None,
        };
        case.investigate()?;
        let verdict = case.verdict(order.effort >= Effort::Line && !order.signals.is_stopped());
        case.oracle
            .prober
            .troubles
            .iter()
            .for_each(|trouble| (order.listener)(News::Trouble(trouble)));
        verdict
    }
}

impl Case<'_> {
    fn investigate(&mut self) -> Result<()> {
        let glance = GLANCE.min(self.order.time / 10);
        let position = self.position;
        self.watching(self.deadline, |solver, watch| solver.look_closer(position, watch))?;
        self.look_ahead(Duration::ZERO)?;
        if !self.standing()?.1.is_proved() {
            self.search(glance);
            self.look_ahead(glance)?;
            self.solve()?;
        }
        if self.standing()?.1 == Basis::Proof && self.order.effort >= Effort::Line {
            self.settle_moves()?;
        }
        if self.standing()?.1 == Basis::Search && self.order.effort == Effort::Estimate {
            let sees_the_end = self.estimate.as_ref().is_some_and(|best| best.score.is_decided());
            self.look_ahead(self.time_left() / if sees_the_end { 2 } else { 10 })?;
            if self.standing()?.1 == Basis::Search {
                self.search(self.time_left());
            }
        }
        Ok(())
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// All that is known so far.
    fn standing(&mut self) -> Result<(Finding, Basis)> {
        let (direct, basis) = self.oracle.ask(self.position)?;
        match self.ahead.0.iter().map(|&(_, worth)| worth).reduce(Finding::or) {
            Some(by_moves) if basis > Basis::Syzygy => {
                let finding = both(self.position, direct, by_moves)?;
                Ok((finding, Basis::of(finding)))
            }
            _ => Ok((direct, basis)),
        }
    }

    fn search(&mut self, time: Duration) {
        let signals = self.order.signals;
        let limits = &Limits { move_time: Some(signals.elapsed() + time), ..Limits::default() };
        let (game, style) = (&Game::new(self.position.clone()), Style::default());
        let request = Request { game, moves: &[], variations: 1, limits, signals, style };
        let report = self.searcher.search(&request, &mut |_| {});
        self.estimate = report.variations.into_iter().next();
    }

    /// Goes a ply deeper at a time, and asks the oracle of each move however short the `time`.
    fn look_ahead(&mut self, time: Duration) -> Result<()> {
        let (end, signals) = (Instant::now() + time, self.order.signals);
        let is_stopped = &|| signals.is_stopped() || Instant::now() >= end;
        for plies in 0..u8::MAX {
            let mut moves =
                Lookahead { oracle: &mut self.oracle, is_stopped }.moves(self.position, plies)?;
            for ((_, worth), &(_, earlier)) in moves.iter_mut().zip(&self.ahead.0) {
                *worth = both(self.position, *worth, earlier)?;
            }
            let (was_proved, earlier_plies) = (self.standing()?.1.is_proved(), self.ahead.1);
            self.ahead.0 = moves;
            let is_proved = self.standing()?.1.is_proved();
            self.ahead.1 = if is_proved && !was_proved { plies } else { earlier_plies };
            if is_stopped() || is_proved && plies > 0 {
                break;
            }
        }
        Ok(())
    }

    fn solve(&mut self) -> Result<()> {
        let expected = match self.estimate.as_ref().map_or(0, |best| best.score.to_centipawns()) {
            LIKELY_WIN.. => Outcome::Win,
            score if score <= -LIKELY_WIN => Outcome::Loss,
            _ => Outcome::Draw,
        };
        let mut inquiry = Inquiry::new(self.position.clone(), expected);
        let mut told = None;
        loop {
            let (finding, basis) = self.standing()?;
            if basis.is_proved() {
                return Ok(());
            }
            if told.replace(finding) != Some(finding) {
                (self.order.listener)(News::Verdict(&self.verdict(false)?));
            }
            if !self.widen(&mut inquiry, self.deadline)? {
                return Ok(());
            }
        }
    }

    /// A proof needs only one good move. A little more work often tells which others are as good.
    fn settle_moves(&mut self) -> Result<()> {
        let (verdict, end) = (self.verdict(false)?, Instant::now() + SETTLING);
        let open = verdict.moves.iter().filter(|(_, worth)| verdict.is_kept_by(*worth).is_none());
        for (number, &(mv, _)) in open.enumerate() {
            if number == 0 {
                (self.order.listener)(News::Verdict(&verdict));
            }
            let mut inquiry = Inquiry::new(self.position.after(mv), Outcome::Draw);
            while verdict.is_kept_by(self.oracle.ask_of_move(self.position, mv)?).is_none()
                && self.widen(&mut inquiry, end.min(self.deadline))?
            {}
        }
        Ok(())
    }

    /// Returns whether an attempt was made to its end.
    fn widen(&mut self, inquiry: &mut Inquiry, end: Instant) -> Result<bool> {
        let tables = &self.oracle.prober.library.tables;
        self.watching(end, |solver, watch| solver.widen(tables, inquiry, watch))
    }

    /// The solver's work ends in time to finish the verdict.
    fn watching<T: Default>(
        &mut self,
        end: Instant,
        work: impl FnOnce(&mut OnDemand, &Watch) -> Result<T>,
    ) -> Result<T> {
        let Order { signals, listener, time, .. } = self.order;
        let end = end.min(self.deadline - FINISH.min(time / 20));
        let watch = Watch {
            deadline: Some(end),
            is_stopped: &|| signals.is_stopped() || Instant::now() >= end,
            progress: &|solved, slices| listener(News::Slices(solved, slices)),
        };
        match work(self.oracle.solver, &watch) {
            Err(Error::Cancelled) => Ok(T::default()),
            other => other,
        }
    }

    fn verdict(&mut self, has_whole_line: bool) -> Result<Verdict> {
        self.look_ahead(Duration::ZERO)?;
        let (finding, basis) = self.standing()?;
        let ceiling = |bounds: Bounds| Bounds { at_least: Outcome::Loss, ..bounds };
        let mut best = Finding::proving(ceiling(finding.proved));
        best.assumed = ceiling(finding.assumed);
        best.mate_within = finding.mate_within.filter(|_| finding.proved.at_most == Outcome::Loss);
        let moves =
            self.ahead.0.iter().map(|&(mv, worth)| Ok((mv, both(self.position, worth, best)?)));

        let estimate = self.estimate.as_ref().filter(|_| basis == Basis::Search);
        let mut verdict = Verdict {
            position: self.position.clone(),
            basis,
            finding,
            score: estimate.map(|best| best.score),
            moves: moves.collect::<Result<_>>()?,
            line: Vec::new(),
        };
        let time =
            if has_whole_line { FINISH.min(self.time_left() + GLANCE) } else { Duration::ZERO };
        let (oracle, searcher, deadline) =
            (&mut self.oracle, &mut *self.searcher, Instant::now() + time);
        verdict.line = LineMaker { oracle, searcher, deadline }.make(&verdict, self.ahead.1)?;
        if verdict.line.is_empty() && !verdict.moves.is_empty() {
            verdict.line = self.estimated_line(&verdict);
        }
        let first = verdict.line.first().copied();
        verdict.moves.sort_by_key(|&(mv, worth)| {
            let Finding { proved, assumed, mate_within, .. } = worth;
            let length = mate_within.map_or(i32::MAX, i32::from);
            let haste = if proved.at_least == Outcome::Win { -length } else { length };
            Reverse((Some(mv) == first, assumed.at_least, proved.at_least, assumed.at_most, haste))
        });
        Ok(verdict)
    }

    /// The search's, unless another move is sure of more than its first can give.
    fn estimated_line(&mut self, verdict: &Verdict) -> Vec<Move> {
        if self.estimate.is_none() {
            self.search(GLANCE.min(self.order.time / 10));
        }
        let line = self.estimate.as_ref().map_or(&[][..], |best| &best.moves);
        let floor = verdict.finding.proved.at_least;
        let worth = |mv: Move| verdict.moves.iter().find(|(other, _)| *other == mv);
        match line.first().and_then(|&mv| worth(mv)) {
            Some((_, worth)) if worth.proved.at_most >= floor => line.to_vec(),
            _ => Vec::from_iter(
                verdict
                    .moves
                    .iter()
                    .max_by_key(|(_, worth)| worth.proved.at_least)
                    .map(|&(mv, _)| mv),
            ),
        }
    }
}
