//! Proves stored ladders from their children's, with shakmaty's moves and none of the solver's.
//!
//! If every stored ladder follows from its children's, and the tables that captures and
//! promotions lead to are right, then the table is right: by induction on the pawns'
//! advancement and on the plies left.

mod positions;

use rayon::prelude::*;
use shakmaty::{Chess, Move, Position};

use crate::{
    Clock, Error, Material, Result, Tablebase, Value,
    format::LEAST_BUDGET,
    probe::{Stored, Window},
    value::RULE_PLIES,
};

/// From this budget up, the ladders two plies on are stored. Below it they are searched for.
const FROM_LADDERS: usize = LEAST_BUDGET as usize + 2;

/// Which positions of a table to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coverage {
    /// So many different random ones, or all if there are fewer; the same seed gives the same positions.
    Sample {
        /// How many.
        positions: usize,
        /// Where the random numbers start.
        seed: u64,
    },
    /// Every one that the table stores.
    Full,
}

impl Tablebase {
    /// Checks a table's checksums, and then its ladders against their children's, on all cores.
    /// Returns how many positions it checked. A cache that holds the whole table makes it fast.
    pub fn verify(&self, material: Material, coverage: Coverage) -> Result<u64> {
        self.check_checksums(material)?;
        let turn = self.stored_turn(material)?;
        let check = |position: Chess| self.check(&position);
        match coverage {
            Coverage::Sample { positions, seed } => {
                positions::sample(material, turn, positions, seed).map(check).sum()
            }
            Coverage::Full => positions::all(material, turn).map(check).sum(),
        }
    }

    /// No move may be worth more than the ladder claims, and at each clock one must be worth that.
    /// Returns 1 if the table stores the position, as it does all that it is asked about.
    fn check(&self, position: &Chess) -> Result<u64> {
        let Some(stored) = self.stored(position)? else {
            return Ok(0);
        };
        let claim = Worth::stored(&stored, position)?;
        let moves = position.legal_moves();
        let mut best = Worth::before_any_move(position, moves.is_empty());
        let mut refutation = None;
        for play in moves {
            let beside = Beside { claim: &claim, best: &best, refutation: &mut refutation };
            let worth = self.move_worth(position, play, Some(beside))?;
            best.raise(&worth);
        }
        let wrong_at = |budget: usize| {
            let clock = Clock::new(u32::from(RULE_PLIES) - budget as u32);
            Error::inconsistent(position, clock, Worth::value(claim.0[budget]))
        };
        if let Some(budget) = (FROM_LADDERS..best.0.len()).rfind(|&b| best.0[b] != claim.0[b]) {
            return Err(wrong_at(budget));
        }

        let claimed = |budget: usize| Worth::value(claim.0[budget]);
        for budget in (usize::from(LEAST_BUDGET)..FROM_LADDERS).rev() {
            // With one ply less, a draw stays a draw, and a mate that still fits stays as it is.
            let proven = claimed(budget + 1);
            let found = match proven.plies() {
                Some(plies) if plies as usize > budget => {
                    let window = Window::between(claimed(budget), proven.max(Value::Draw));
                    self.value_by_moves(position, budget as u8, window)?
                }
                _ => proven,
            };
            if found != claimed(budget) {
                return Err(wrong_at(budget));
            }
        }
        Ok(1)
    }

    /// What a move is worth to the mover. Given the claim and the best move so far, it stops as
    /// soon as the replies seen show that the move can neither break the claim nor help to prove it.
    fn move_worth(
        &self,
        position: &Chess,
        play: Move,
        mut beside: Option<Beside>,
    ) -> Result<Worth> {
        let mut child = position.clone();
        child.play_unchecked(play);
        let for_mover = |reply: &Worth| reply.for_last_mover(play.is_zeroing());
        if let Some(stored) = self.stored(&child)? {
            return Ok(match play.is_zeroing() {
                true => for_mover(&Worth::constant(stored.fresh)),
                false => for_mover(&Worth::stored(&stored, &child)?),
            });
        }
        let mut replies = child.legal_moves();
        let refutation = beside.as_ref().and_then(|beside| *beside.refutation);
        if let Some(at) = replies.iter().position(|&reply| Some(reply) == refutation) {
            replies.swap(0, at);
        }
        let mut best_reply = Worth::before_any_move(&child, replies.is_empty());
        for reply in replies {
            best_reply.raise(&self.move_worth(&child, reply, None)?);
            if let Some(beside) = &mut beside
                && for_mover(&best_reply).is_idle(beside.claim, beside.best)
            {
                *beside.refutation = Some(reply);
                return Ok(Worth::constant(Value::CHECKMATED));
            }
        }
        Ok(for_mover(&best_reply))
    }
}

/// What is known of a position while its moves are gone through.
struct Beside<'a> {
    claim: &'a Worth,
    best: &'a Worth,
    /// The reply that last showed a move to be idle. It often does for the next.
    refutation: &'a mut Option<Move>,
}

/// A value at each budget, as a number that grows with the side to move's prospects:
/// 0 for a draw, and `MATE` less the plies to mate, or its negative.
#[derive(Clone)]
struct Worth([i16; RULE_PLIES as usize + 1]);

const MATE: i16 = 10_000;

impl Worth {
    fn number(value: Value) -> i16 {
        match value {
            Value::Win(moves) => MATE - (2 * moves as i16 - 1),
            Value::Draw => 0,
            Value::Loss(moves) => 2 * moves as i16 - MATE,
        }
    }

    fn value(number: i16) -> Value {
        match number {
            1.. => Value::Win((MATE - number + 1) as u16 / 2),
            0 => Value::Draw,
            _ => Value::Loss((MATE + number) as u16 / 2),
        }
    }

    fn constant(value: Value) -> Worth {
        Worth([Worth::number(value); _])
    }

    /// Reads the ladder, and holds it against the shortcut that probes take past it.
    fn stored(stored: &Stored, position: &Chess) -> Result<Worth> {
        let mut worth = Worth::constant(Value::Draw);
        stored.read_ladder(|turn, steps| {
            let mut end = worth.0.len();
            for step in steps {
                let start = end.min(step.budget.into());
                worth.0[start..end].fill(Worth::number(turn.value(step.moves)));
                end = start;
            }
        })?;
        match worth.0.get(usize::from(stored.settled.max(LEAST_BUDGET))) {
            Some(&number) if number == Worth::number(stored.fresh) => Ok(worth),
            _ => Err(Error::inconsistent(position, Clock::ZERO, stored.fresh)),
        }
    }

    /// The worst there is, unless it is stalemate.
    fn before_any_move(position: &Chess, has_no_move: bool) -> Worth {
        Worth::constant(if has_no_move && !position.is_check() {
            Value::Draw
        } else {
            Value::CHECKMATED
        })
    }

    fn raise(&mut self, other: &Worth) {
        for (mine, &theirs) in self.0.iter_mut().zip(&other.0) {
            *mine = theirs.max(*mine);
        }
    }

    fn for_last_mover(&self, zeroing: bool) -> Worth {
        let earlier = |number: i16| number.signum() - number;
        let mut worth = Worth([earlier(self.0[usize::from(RULE_PLIES)]); _]);
        if !zeroing {
            for (mine, &theirs) in worth.0[1..].iter_mut().zip(&self.0) {
                *mine = earlier(theirs);
            }
        }
        worth
    }

    /// Whether a move worth at most this is below the claim, or no better than `best`, everywhere.
    fn is_idle(&self, claim: &Worth, best: &Worth) -> bool {
        let numbers = self.0[FROM_LADDERS..]
            .iter()
            .zip(&claim.0[FROM_LADDERS..])
            .zip(&best.0[FROM_LADDERS..]);
        numbers.fold(true, |idle, ((most, claim), best)| idle & ((most < claim) | (most <= best)))
    }
}
