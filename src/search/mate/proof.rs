//! The attacker's and the defender's nodes.

use arrayvec::ArrayVec;
use clockmate_tables::Clock;
use shakmaty::Color;

use super::{
    Cost, Finding, HIGHEST_COST, LONGEST_MATE, Moves, NEVER, NO_MATE, Policy, Scene,
    defences::Defences, forcing, notes::Notes, params::*,
};
use crate::{
    board::{Game, MOST_MOVES, Move, Position},
    search::worker::{Aborted, Worker},
};

pub type Found = Result<Finding, Aborted>;

pub struct Prover<'a, 'w> {
    pub worker: &'a mut Worker<'w>,
    pub notes: Notes<'w>,
    pub policy: &'a Policy,
    defences: Defences,
    /// The last move that mated, by the moves that were left.
    killers: [Move; LONGEST_MATE as usize + 1],
}

/// One of the attacker's moves.
struct Attempt {
    mv: Move,
    glance: f32,
    /// Known once the policy has looked at the move.
    cost: Option<Cost>,
    need: Cost,
}

/// Of a chance that is given as its logarithm.
pub fn cost_of(chance: f32) -> Cost {
    ((0.5 - 8.0 * chance) as Cost - DISCOUNT).clamp(0, HIGHEST_COST)
}

impl<'a, 'w> Prover<'a, 'w> {
    pub fn new(
        worker: &'a mut Worker<'w>,
        game: &Game,
        attacker: Color,
        policy: &'a Policy,
    ) -> Self {
        let notes = Notes::new(worker.tt, game, attacker);
        Prover { worker, notes, policy, defences: Defences::new(), killers: [Move::NONE; _] }
    }

    /// With either side to move, and as large a budget as it takes. `None` if there is no mate.
    pub fn prove(&mut self, pos: &Position, moves: Moves) -> Result<Option<Moves>, Aborted> {
        let mut budget = 0;
        loop {
            let is_attack = pos.turn == self.notes.attacker;
            let search = if is_attack { Self::attack } else { Self::defend };
            match search(self, pos, moves, budget)? {
                Finding::Mate(moves) => return Ok(Some(moves)),
                NO_MATE => return Ok(None),
                Finding::Needs(need) => budget = (need + BUDGET_STEP).min(NEVER - 1),
            }
        }
    }

    /// Whether the side to move mates in so many moves, by lines that cost no more than the budget.
    fn attack(&mut self, pos: &Position, moves: Moves, budget: Cost) -> Found {
        self.worker.count_node()?;
        if self.is_hopeless(pos) {
            return Ok(NO_MATE);
        }
        if moves == 1 {
            return Ok(forcing::mate_in_one(pos).map_or(NO_MATE, |_| Finding::Mate(1)));
        }
        let (note, nodes) = (self.notes.read(pos, moves), self.worker.nodes);
        if let Some(finding) = note.settles(moves, budget) {
            return Ok(finding);
        }
        if note.failed == 0 && forcing::mate_in_one(pos).is_some() {
            return Ok(Finding::Mate(1));
        }
        let (finding, best) = match self.probe(pos, moves)? {
            Some(finding) => (finding, Move::NONE),
            None => self.try_attacks(pos, moves, note.need(moves), budget)?,
        };
        self.notes.write(note, moves, finding, best, self.worker.nodes - nodes);
        Ok(finding)
    }

    /// The budget is raised by steps, so that a cheap mate is not kept waiting by a costly failure.
    fn try_attacks(
        &mut self,
        pos: &Position,
        moves: Moves,
        known_need: Cost,
        budget: Cost,
    ) -> Result<(Finding, Move), Aborted> {
        let (scene, legal) = (Scene::new(pos, moves), pos.legal_moves());
        let killer = self.killers[moves as usize];
        let price = |mv: Move, chance: f32| {
            cost_of(chance) * if mv == killer { KILLER_PERCENT } else { 100 } / 100
        };
        let mut attempts = ArrayVec::<Attempt, MOST_MOVES>::new();
        for (&mv, &glance) in legal.iter().zip(&self.policy.glance(&scene, &legal)) {
            attempts.push(Attempt { mv, glance, cost: None, need: price(mv, glance) });
        }
        let mut step = BUDGET_STEP;
        loop {
            let need = attempts.iter().map(|attempt| attempt.need).min().unwrap_or(NEVER);
            if need > budget {
                return Ok((Finding::Needs(need), Move::NONE));
            }
            let limit = budget.min(need.max(known_need) + step);
            step += step / 2;
            while let Some(attempt) = attempts.iter_mut().min_by_key(|attempt| attempt.need)
                && attempt.need <= limit
            {
                let mv = attempt.mv;
                let Some(cost) = attempt.cost else {
                    self.worker.count_node()?;
                    self.notes.prefetch(pos.likely_key_after(mv));
                    attempt.need = price(mv, self.policy.look(&scene, mv, attempt.glance));
                    attempt.cost = Some(attempt.need);
                    continue;
                };
                match self.defend(&pos.after(mv), moves - 1, limit - cost)? {
                    Finding::Mate(rest) => {
                        self.killers[moves as usize] = mv;
                        return Ok((Finding::Mate(rest + 1), mv));
                    }
                    Finding::Needs(need) => attempt.need = (cost + need).min(NEVER),
                }
            }
        }
    }

    /// Whether the side to move is mated in so many moves, whatever it plays.
    pub fn defend(&mut self, pos: &Position, moves: Moves, budget: Cost) -> Found {
        self.worker.count_node()?;
        if moves == 0 || self.is_hopeless(pos) {
            return Ok(if pos.is_checkmate() { Finding::Mate(0) } else { NO_MATE });
        }
        let (note, nodes) = (self.notes.read(pos, moves), self.worker.nodes);
        if let Some(finding) = note.settles(moves, budget) {
            return Ok(finding);
        }
        let (finding, best) = match self.probe(pos, moves)? {
            Some(finding) => (finding, Move::NONE),
            None => self.try_defences(pos, moves, note.best, budget)?,
        };
        self.notes.write(note, moves, finding, best, self.worker.nodes - nodes);
        Ok(finding)
    }

    fn try_defences(
        &mut self,
        pos: &Position,
        moves: Moves,
        first: Move,
        budget: Cost,
    ) -> Result<(Finding, Move), Aborted> {
        let mut replies = self.defences.rate(pos);
        if replies.is_empty() && !pos.is_check() {
            return Ok((NO_MATE, Move::NONE));
        }
        let mut longest = 0;
        while let Some(at) =
            (0..replies.len()).max_by_key(|&at| (replies[at].1 == first, replies[at].0))
        {
            let (_, mv) = replies.swap_remove(at);
            let extra = if longest > 0 { MOMENTUM.min(NEVER - 1 - budget) } else { 0 };
            let finding = self.attack(&pos.after(mv), moves, budget + extra)?;
            self.defences.learn(pos, mv, matches!(finding, Finding::Needs(_)));
            match finding {
                Finding::Mate(length) => longest = longest.max(length),
                NO_MATE => return Ok((NO_MATE, mv)),
                Finding::Needs(need) => return Ok((Finding::Needs(need - extra), mv)),
            }
        }
        Ok((Finding::Mate(longest), Move::NONE))
    }

    /// Unless it is mate already.
    fn is_hopeless(&self, pos: &Position) -> bool {
        pos.clock >= Clock::FIFTY_MOVES.plies()
            || !pos.by_color(self.notes.attacker).more_than_one()
            || pos.is_dead()
            || self.notes.is_repetition(pos)
    }

    /// A table knows nothing of the game's repetitions, which could spoil its mate.
    pub fn probe(&mut self, pos: &Position, moves: Moves) -> Result<Option<Finding>, Aborted> {
        if !self.worker.prober.is_in_reach(pos) {
            return Ok(None);
        }
        Ok(self.worker.probe_in_time(pos, 0, true)?.and_then(|score| {
            let score = if pos.turn == self.notes.attacker { score } else { -score };
            match score.moves_to_mate() {
                _ if !score.is_won() => Some(NO_MATE),
                Some(length) if length > moves => Some(NO_MATE),
                length => length.filter(|_| !self.notes.may_repeat(pos)).map(Finding::Mate),
            }
        }))
    }
}
