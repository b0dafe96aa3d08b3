//! Table values corrected for the game's history, which the tables do not know.
//!
//! A position that has stood twice is a draw when it comes again. The fastest mate never repeats
//! a position of its own, so these *traps* are all that history adds. They can only slow a mate
//! or spoil it, and a search bounded by the tables finds out by how much.

use std::cmp::Reverse;

use clockmate_tables::{Clock, Outcome, RankedMove, Result, Tablebase, Value};
use rustc_hash::FxHashMap;
use shakmaty::{Chess, Color, Move, Position};

use crate::{
    board::{Game, Key, key_of},
    search::{Limits, Signals, Timer, params::REPETITION_SEARCH_POSITIONS},
};

/// A move and its value to the mover. If not exact, the value flatters the winner.
#[derive(Clone, Copy, Debug)]
pub struct Judged {
    pub mv: Move,
    pub value: Value,
    pub is_exact: bool,
    /// A promotion with no table. Its value is that of the best promotion, which may be another.
    pub lacks_table: bool,
}

/// The fastest of `moves` that is sure to win in this game, whatever has been repeated in it.
pub fn best_win(tables: &Tablebase, game: &Game, moves: &[Move]) -> Result<Option<Move>> {
    let signals = Signals::new();
    let ranked =
        Referee::new(tables, game, Timer::new(&Limits::default(), &signals))?.rank(moves, 1)?;
    Ok(ranked
        .iter()
        .find(|judged| judged.is_exact && !judged.lacks_table && judged.value > Value::Draw)
        .map(|judged| judged.mv))
}

struct Trap {
    position: Chess,
    key: Key,
    /// At the root's clock. At any later one the mate is no faster.
    value: Value,
}

pub struct Referee<'a> {
    tables: &'a Tablebase,
    root: &'a Chess,
    timer: Timer<'a>,
    traps: Vec<Trap>,
    /// The best move of a position at a clock, and the horizon it was found within.
    known: FxHashMap<(Key, Clock), (Judged, u32)>,
    pub probes: u64,
}

impl<'a> Referee<'a> {
    pub fn new(tables: &'a Tablebase, game: &'a Game, timer: Timer<'a>) -> Result<Referee<'a>> {
        let root = game.position();
        let mut traps = Vec::new();
        for position in game.repeated().into_iter().filter(|position| position.castles().is_empty())
        {
            let value = tables.probe_at(position, Clock::of(root))?;
            traps.push(Trap { position: position.clone(), key: key_of(position), value });
        }
        Ok(Referee { tables, root, timer, traps, known: FxHashMap::default(), probes: 1 })
    }

    /// The root's `moves`, best first. The first `wanted` are exact unless time ran out;
    /// the others may be left out unless the best draws.
    pub fn rank(&mut self, moves: &[Move], wanted: usize) -> Result<Vec<Judged>> {
        // One best move takes far fewer probes than the value of each.
        if wanted == 1
            && let Some(Ok(mv)) = self.tables.line(self.root)?.next()
            && moves.contains(&mv)
            && let plain = self.tables.probe(self.root)?
            && self.is_clear_of_traps(self.root, plain)
        {
            return Ok(vec![Judged { mv, value: plain, is_exact: true, lacks_table: false }]);
        }

        let mut ranked = self.tables.bounded_moves(self.root)?;
        self.probes += ranked.len() as u64;
        ranked.retain(|ranked| moves.contains(&ranked.play));
        let mut judged = self.judge_moves(self.root, &ranked, wanted, 0)?;
        for horizon in 1.. {
            if judged.iter().take(wanted).all(|judged| judged.is_exact) || self.is_spent() {
                break;
            }
            let deeper = self.judge_moves(self.root, &ranked, wanted, horizon)?;
            // A pass that was cut short has seen less far than the one before it.
            if !self.is_spent() {
                judged = deeper;
            }
        }
        Ok(judged)
    }

    /// The line that begins with a ranked move, as far as traps bear on it, and whether the
    /// tables' own line carries it on to the mate.
    pub fn line(&self, first: &Judged) -> (Vec<Move>, bool) {
        let (mut position, mut judged, mut moves) = (self.root.clone(), *first, Vec::new());
        loop {
            moves.push(judged.mv);
            position.play_unchecked(judged.mv);
            if !judged.is_exact || judged.value == Value::Draw {
                return (moves, false);
            }
            match self.known.get(&(key_of(&position), Clock::of(&position))) {
                Some((next, _)) if next.lacks_table => return (moves, false),
                Some(&(next, _)) => judged = next,
                None => return (moves, true),
            }
        }
    }

    /// Best first. It leaves out moves that cannot be among the best `wanted`.
    fn judge_moves(
        &mut self,
        position: &Chess,
        ranked: &[RankedMove],
        wanted: usize,
        horizon: u32,
    ) -> Result<Vec<Judged>> {
        let mut judged: Vec<Judged> = Vec::new();
        for &RankedMove { play: mv, value: plain, lacks, .. } in ranked {
            let at_best = plain.max(Value::Draw);
            if plain != Value::Draw
                && judged.get(wanted - 1).is_some_and(|rival| rival.value >= at_best)
            {
                break;
            }
            judged.push(Judged {
                lacks_table: lacks.is_some(),
                ..self.judge(position, mv, plain, horizon)?
            });
            judged.sort_by_key(|judged| Reverse(judged.value));
        }
        Ok(judged)
    }

    fn judge(&mut self, position: &Chess, mv: Move, plain: Value, horizon: u32) -> Result<Judged> {
        let judged = |value, is_exact| Ok(Judged { mv, value, is_exact, lacks_table: false });
        let mut child = position.clone();
        child.play_unchecked(mv);
        let place = (key_of(&child), Clock::of(&child));
        if plain == Value::Draw || self.traps.iter().any(|trap| trap.key == place.0) {
            return judged(Value::Draw, true);
        }
        if mv.is_zeroing() || self.is_clear_of_traps(&child, plain.after_best_move()) {
            return judged(plain, true);
        }
        let reply = match self.known.get(&place) {
            Some(&(reply, seen)) if reply.is_exact || seen >= horizon => reply,
            _ if horizon == 0 || self.is_spent() => return judged(plain, false),
            _ => {
                let Some(reply) = self.best_move(&child, horizon - 1)? else {
                    return judged(plain, true);
                };
                self.known.insert(place, (reply, horizon));
                reply
            }
        };
        judged(reply.value.for_last_mover(), reply.is_exact)
    }

    fn best_move(&mut self, position: &Chess, horizon: u32) -> Result<Option<Judged>> {
        let ranked = self.tables.bounded_moves(position)?;
        self.probes += ranked.len() as u64;
        let judged = self.judge_moves(position, &ranked, 1, horizon)?;
        Ok(judged.first().map(|&best| {
            // A loser's other moves might yet turn out better; a winner's only worse.
            let may_improve =
                best.value.outcome() == Outcome::Loss && judged.iter().any(|other| !other.is_exact);
            Judged { is_exact: best.is_exact && !may_improve, ..best }
        }))
    }

    /// Along the tables' own mate, each position is nearer to it than the last. So a trap that
    /// is too far from the mate, for the plies it takes to get there, is never met.
    fn is_clear_of_traps(&self, position: &Chess, value: Value) -> bool {
        let winner =
            |position: &Chess, value: Value| position.turn() ^ (value.outcome() == Outcome::Loss);
        self.traps.iter().all(|trap| match (trap.value.plies(), value.plies()) {
            (Some(from_trap), Some(from_here))
                if winner(&trap.position, trap.value) == winner(position, value) =>
            {
                from_trap + fewest_plies(position, &trap.position) > from_here
            }
            _ => true,
        })
    }

    fn is_spent(&self) -> bool {
        let is_endless =
            !self.timer.is_timed() && self.known.len() as u64 >= REPETITION_SEARCH_POSITIONS;
        is_endless || self.timer.should_stop()
    }
}

/// A lower bound on the plies from one position to another with the same men.
fn fewest_plies(from: &Chess, to: &Chess) -> u32 {
    let moves = |color: Color| {
        let pieces =
            |position: &Chess| position.board().by_color(color) & !position.board().kings();
        let kings = from.board().king_of(color).zip(to.board().king_of(color));
        (pieces(from) & !pieces(to)).count() as u32
            + kings.map_or(0, |(from, to)| from.distance(to))
    };
    (2 * moves(from.turn())).saturating_sub(1).max(2 * moves(!from.turn())).max(1)
}
