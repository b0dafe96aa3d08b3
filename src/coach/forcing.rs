//! What the attacker can force within a few moves, against every defence.

use rustc_hash::FxHashMap;

use super::men::Men;

/// Lower is better for the attacker.
pub type Cost = i32;

/// Less the moves that are left, so that a faster mate is better.
pub const MATE: Cost = -1_000_000;
/// The goal is missed, or there is a stalemate, a lost piece or a repetition on the way.
pub const FAILURE: Cost = 1_000_000;

pub struct Forcing<'a, Judge> {
    /// The cost of stopping in a position, with the attacker to move.
    judge: Judge,
    /// Those that the attacker has faced in this game.
    earlier: &'a [Men],
    /// By position and moves left, the least and the most that it can cost.
    known: FxHashMap<(u32, u8), (Cost, Cost)>,
}

impl<'a, Judge: Fn(Men) -> Cost> Forcing<'a, Judge> {
    pub fn new(earlier: &'a [Men], judge: Judge) -> Self {
        Forcing { judge, earlier, known: FxHashMap::default() }
    }

    /// The least cost within so many moves, of which the first led to `after`.
    pub fn cost(&mut self, after: Men, moves: u8) -> Cost {
        self.lower(after, moves, FAILURE)
    }

    /// Of the positions after some of the attacker's moves, all that force the least cost.
    pub fn best(&mut self, choices: &[Men], moves: u8) -> Vec<Men> {
        let least = choices.iter().fold(FAILURE, |least, &after| self.lower(after, moves, least));
        let is_best =
            |&after: &Men| least < FAILURE && self.defend(after, moves - 1, least) <= least;
        choices.iter().copied().filter(is_best).collect()
    }

    fn lower(&mut self, after: Men, moves: u8, mut least: Cost) -> Cost {
        while let cost = self.defend(after, moves - 1, least - 1)
            && cost < least
        {
            least = cost;
        }
        least
    }

    /// Whether the cost is `most` or less: if so, a bound on it from above, and else from below.
    fn defend(&mut self, men: Men, moves: u8, most: Cost) -> Cost {
        let flights = men.flights();
        if flights.is_empty() {
            return if men.is_check() { MATE - Cost::from(moves) } else { FAILURE };
        }
        if flights.intersects(men.pieces()) {
            return FAILURE;
        }
        let mut worst = Cost::MIN;
        for lone in flights {
            worst = worst.max(self.attack(Men { lone, ..men }, moves, most));
            if worst > most {
                break;
            }
        }
        worst
    }

    fn attack(&mut self, men: Men, moves: u8, most: Cost) -> Cost {
        let mut best = (self.judge)(men);
        if (best <= most || moves > 0) && self.earlier.contains(&men) {
            return FAILURE;
        }
        if moves == 0 || best <= most {
            return best;
        }
        let key = (men.index(), moves);
        let (low, high) = self.known.get(&key).copied().unwrap_or((Cost::MIN, FAILURE));
        if low > most || high <= most {
            return if low > most { low } else { high };
        }
        for after in men.after_each_move() {
            best = best.min(self.defend(after, moves - 1, most));
            if best <= most {
                break;
            }
        }
        self.known.insert(key, if best <= most { (low, best) } else { (best, high) });
        best
    }
}

/// Whether, after the attacker's move, he can play so many more and keep both pieces.
pub fn survives(men: Men, moves: u8) -> bool {
    let flights = men.flights();
    let has_answer =
        |lone| Men { lone, ..men }.after_each_move().any(|men| survives(men, moves - 1));
    if flights.is_empty() {
        return men.is_check();
    }
    flights.is_disjoint(men.pieces()) && (moves == 0 || flights.into_iter().all(has_answer))
}
