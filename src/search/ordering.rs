//! Which moves to try first.

use arrayvec::ArrayVec;
use shakmaty::{Chess, Color, Move, MoveList, Position, Role};

use super::{
    exchange,
    hash::MoveCode,
    params::{Depth, MAX_PLY},
    score::Ply,
};

/// As many as a [`MoveList`] holds.
const MOST_MOVES: usize = 270;

const HASH_MOVE: i32 = 4 << 20;
const SOUND_CAPTURE: i32 = 3 << 20;
const KILLER: i32 = 2 << 20;
const LOSING_CAPTURE: i32 = -(1 << 20);
const HISTORY_LIMIT: i32 = 1 << 14;

pub fn is_quiet(play: Move) -> bool {
    !play.is_capture() && play.promotion() != Some(Role::Queen)
}

/// How quiet moves have fared.
pub struct History {
    /// By colour, origin and target.
    merit: [[i16; 64 * 64]; 2],
    /// The last quiet move that refuted something at each ply.
    killers: [MoveCode; MAX_PLY],
}

impl Default for History {
    fn default() -> History {
        History { merit: [[0; _]; _], killers: [MoveCode::default(); _] }
    }
}

impl History {
    /// `best` caused a cutoff, after the `failures` did not.
    pub fn reward(&mut self, mover: Color, best: Move, failures: &[Move], depth: Depth, ply: Ply) {
        self.killers[ply] = MoveCode::of(best);
        let bonus = (32 * depth * depth).min(HISTORY_LIMIT / 8);
        for (play, change) in failures.iter().map(|&play| (play, -bonus)).chain([(best, bonus)]) {
            let merit = &mut self.merit[mover as usize][squares(play)];
            // The nearer the limit, the smaller the step, so old results fade.
            *merit += (change - i32::from(*merit) * bonus / HISTORY_LIMIT) as i16;
        }
    }
}

fn squares(play: Move) -> usize {
    play.from().map_or(0, |from| from as usize) * 64 + play.to() as usize
}

/// Hands out moves best first. Most nodes need only the first few, so it does not sort.
pub struct Picker {
    moves: MoveList,
    priorities: ArrayVec<i32, MOST_MOVES>,
}

impl Picker {
    pub fn new(
        position: &Chess,
        moves: MoveList,
        hashed: MoveCode,
        history: &History,
        ply: Ply,
    ) -> Picker {
        let priority = |&play: &Move| {
            let code = MoveCode::of(play);
            if code == hashed {
                HASH_MOVE
            } else if !is_quiet(play) {
                let gain: i32 =
                    play.capture().into_iter().chain(play.promotion()).map(exchange::worth).sum();
                let loses = exchange::loses_material(position.board(), position.turn(), play);
                8 * gain - play.role() as i32 + if loses { LOSING_CAPTURE } else { SOUND_CAPTURE }
            } else if code == history.killers[ply] {
                KILLER
            } else {
                history.merit[position.turn() as usize][squares(play)].into()
            }
        };
        Picker { priorities: moves.iter().map(priority).collect(), moves }
    }
}

pub struct Picked {
    pub play: Move,
    pub is_losing_capture: bool,
}

impl Iterator for Picker {
    type Item = Picked;

    fn next(&mut self) -> Option<Picked> {
        let best = self.priorities.iter().max()?;
        let at = self.priorities.iter().position(|priority| priority == best)?;
        let is_losing_capture = self.priorities.swap_remove(at) < -2 * HISTORY_LIMIT;
        Some(Picked { play: self.moves.swap_remove(at), is_losing_capture })
    }
}
