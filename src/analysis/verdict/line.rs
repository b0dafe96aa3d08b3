//! A line on which each side keeps the verdict's outcome, and the winner gets on.

use std::time::Instant;

use clockmate_tables::{Error, Finding, Outcome, Result, TablePosition, Watch};
use shakmaty::{Chess, Move};

use super::{Basis, Verdict, lookahead::Lookahead, oracle::Oracle};
use crate::{
    analysis::best_move,
    board::Game,
    search::{Limits, Request, Searcher, Signals, Style},
};

const DRAWN_PLIES: usize = 12;
const MOST_PLIES: usize = 300;
/// For the engine's choice among moves that are all sound.
const NODES: u64 = 4_000;

pub struct LineMaker<'a, 'b> {
    pub oracle: &'a mut Oracle<'b>,
    pub searcher: &'a mut Searcher,
    /// After it, only the first move is looked for.
    pub deadline: Instant,
}

impl LineMaker<'_, '_> {
    /// `plies` is how far the proof looked ahead. The line ends where its grounds do.
    pub fn make(&mut self, verdict: &Verdict, mut plies: u8) -> Result<Vec<Move>> {
        let (mut game, mut line) = (Game::new(verdict.position.clone()), Vec::new());
        let (mut moves, Some(mut outcome)) = (verdict.moves.clone(), verdict.outcome()) else {
            return Ok(line);
        };
        let longest = if outcome == Outcome::Draw { DRAWN_PLIES } else { MOST_PLIES };
        let deadline = self.deadline;
        let is_stopped = &move || Instant::now() >= deadline;
        loop {
            let position = &game.position().clone();
            let sound = self.sound_moves(position, &moves, outcome, verdict.basis);
            let Some(mv) = self.choose(&game, &sound)? else { break };
            line.push(mv);
            game.play(mv);
            if game.end().is_some() || line.len() >= longest || is_stopped() {
                break;
            }
            let watch = Watch { deadline: Some(deadline), is_stopped, ..Watch::default() };
            match self.oracle.solver.look_closer(game.position(), &watch) {
                Err(Error::Cancelled) => break,
                other => other?,
            }
            // An underpromotion that is taken at once is in no slice.
            plies = plies.saturating_sub(1).max(u8::from(outcome == Outcome::Win));
            outcome = outcome.for_opponent();
            moves = Lookahead { oracle: self.oracle, is_stopped }.moves(game.position(), plies)?;
        }
        Ok(line)
    }

    fn sound_moves(
        &self,
        position: &Chess,
        moves: &[(Move, Finding)],
        outcome: Outcome,
        basis: Basis,
    ) -> Vec<Move> {
        let distance = |position: &Chess| self.oracle.solver.plies_to_reset(position);
        let now = distance(position).filter(|_| outcome == Outcome::Win);
        let gets_on = |mv: Move| {
            mv.is_zeroing()
                || now.is_none()
                || distance(&position.after(mv)).is_some_and(|then| Some(then) < now)
        };
        let sound = moves.iter().filter(|(_, worth)| basis.bounds(*worth).at_least >= outcome);
        let (ahead, idle): (Vec<Move>, _) = sound.map(|&(mv, _)| mv).partition(|&mv| gets_on(mv));
        if ahead.is_empty() { idle } else { ahead }
    }

    fn choose(&mut self, game: &Game, moves: &[Move]) -> Result<Option<Move>> {
        let (tables, position) = (&self.oracle.prober.library.tables, game.position());
        match tables.holds(position).then(|| best_move(tables, position)) {
            Some(Ok(best)) => return Ok(best),
            Some(Err(error)) if !error.is_out_of_reach() => return Err(error),
            _ if moves.len() < 2 => return Ok(moves.first().copied()),
            _ => {}
        }
        let (limits, signals) =
            (&Limits { nodes: Some(NODES), ..Limits::default() }, &Signals::new());
        let request =
            Request { game, moves, variations: 1, limits, signals, style: Style::default() };
        let report = self.searcher.search(&request, &mut |_| {});
        Ok(report.variations.first().and_then(|best| best.moves.first()).copied())
    }
}
