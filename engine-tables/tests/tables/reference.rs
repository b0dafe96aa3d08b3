//! A plain, slow DTM50 solver: a graph of shakmaty's moves, and minimax once for each ply of
//! the rule. It shares nothing with the generator but the type of its answers.

use std::sync::{Arc, Mutex, OnceLock};

use clockmate_tables::Value;
use rustc_hash::FxHashMap;
use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, Piece, Position, PositionError, Role, Setup,
    Square,
};

/// 0 is a draw; a mate is `MATE` less its plies, negative for the side that is mated.
type Score = i16;
const MATE: Score = 1000;

/// A position and its value at clocks 0 to 99.
pub type Sample = (Chess, Vec<Value>);

/// The positions that quiet moves connect: the same men, and the pawns where they are.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Family {
    pawns: [Bitboard; 2],
    /// The white king last.
    pieces: arrayvec::ArrayVec<Piece, 4>,
}

struct Solved {
    /// By position, at clocks 0 and 1.
    scores: [Vec<Score>; 2],
}

pub struct Reference<F> {
    families: Mutex<FxHashMap<Family, Arc<OnceLock<Solved>>>>,
    /// Of four-man positions, one in so many is a sample. All three-man ones are.
    sparseness: u32,
    on_sample: F,
}

impl<F: Fn(Sample) + Sync> Reference<F> {
    pub fn new(sparseness: u32, on_sample: F) -> Reference<F> {
        Reference { families: Mutex::default(), sparseness, on_sample }
    }

    /// The value at clock 0. It solves what it needs, and hands the samples of that to `on_sample`.
    pub fn fresh_value(&self, position: &Chess) -> Value {
        value(self.score(position, 0))
    }

    fn score(&self, position: &Chess, clock: usize) -> Score {
        if position.legal_ep_square().is_some() {
            let moves = position.legal_moves().into_iter();
            let after = moves.map(|m| {
                self.score(&position.clone().play(m).unwrap(), usize::from(!m.is_zeroing()))
            });
            return after.map(a_ply_earlier).max().unwrap();
        }
        let (family, board, turn) = classify(position);
        let cell = self.families.lock().unwrap().entry(family.clone()).or_default().clone();
        cell.get_or_init(|| self.solve(&family)).scores[clock][family.number(board, turn)]
    }

    fn solve(&self, family: &Family) -> Solved {
        let size = family.size();
        let mut random = fastrand::Rng::with_seed(family.pawns[0].0 ^ family.pawns[1].0);
        let mut samples: Vec<(usize, Chess, Vec<Value>)> = Vec::new();
        // With no plies left; the best that a capture or pawn move gives; and the quiet moves.
        let (mut scores, mut floors) = (vec![0; size], vec![0; size]);
        let mut children = Lists { starts: vec![0], items: Vec::new() };

        for number in 0..size {
            if let Some(position) = family.position(number) {
                let moves = position.legal_moves();
                if !moves.is_empty() {
                    floors[number] = -MATE;
                } else if position.is_check() {
                    (scores[number], floors[number]) = (-MATE, -MATE);
                }
                for mv in moves {
                    let mut child = position.clone();
                    child.play_unchecked(mv);
                    if mv.is_zeroing() {
                        floors[number] = floors[number].max(a_ply_earlier(self.score(&child, 0)));
                    } else {
                        children
                            .items
                            .push(family.number(child.board().clone(), child.turn()) as u32);
                    }
                }
                if position.board().occupied().count() == 3 || random.u32(..self.sparseness) == 0 {
                    samples.push((number, position, Vec::new()));
                }
            }
            children.starts.push(children.items.len() as u32);
        }

        let parents = children.reversed();
        let mut stale = vec![true; size];
        let mut at_clock_one = Vec::new();
        for clock in (0..100).rev() {
            let mut changes = Vec::new();
            for number in (0..size).filter(|&number| stale[number]) {
                let quiet = children.of(number).map(|child| a_ply_earlier(scores[child]));
                let best = quiet.fold(floors[number], Score::max);
                if best != scores[number] {
                    changes.push((number, best));
                }
            }
            stale.fill(false);
            for (number, score) in changes {
                scores[number] = score;
                parents.of(number).for_each(|parent| stale[parent] = true);
            }
            for (number, _, values) in &mut samples {
                values.push(value(scores[*number]));
            }
            if clock == 1 {
                at_clock_one.clone_from(&scores);
            }
        }
        for (_, position, mut values) in samples {
            values.reverse();
            (self.on_sample)((position, values));
        }
        Solved { scores: [scores, at_clock_one] }
    }
}

fn a_ply_earlier(score: Score) -> Score {
    score.signum() - score
}

fn value(score: Score) -> Value {
    let plies = (MATE - score.abs()) as u16;
    match score {
        1.. => Value::Win(plies.div_ceil(2)),
        0 => Value::Draw,
        _ => Value::Loss(plies / 2),
    }
}

/// Swaps the colours and mirrors the board, if that gives a family that sorts higher.
fn classify(position: &Chess) -> (Family, Board, Color) {
    let (mut board, mut turn) = (position.board().clone(), position.turn());
    let men = |color| Role::ALL.map(|role| position.board().by_piece(role.of(color)).count());
    if men(Color::White) < men(Color::Black) {
        board.mirror();
        turn = !turn;
    }
    if board.pawns().flip_horizontal() > board.pawns() {
        board.flip_horizontal();
    }
    let others = board.iter().map(|(_, piece)| piece).filter(|piece| piece.role != Role::Pawn);
    let mut pieces: arrayvec::ArrayVec<Piece, 4> = others.collect();
    pieces.sort_by_key(|piece| (piece.role, piece.color == Color::White));
    (Family { pawns: Color::ALL.map(|color| board.by_piece(color.pawn())), pieces }, board, turn)
}

impl Family {
    fn is_pawnless(&self) -> bool {
        self.pawns == [Bitboard::EMPTY; 2]
    }

    /// Without pawns the white king is kept within a1-d1-d4, so below square 28.
    fn size(&self) -> usize {
        (if self.is_pawnless() { 28 } else { 64 }) << (6 * self.pieces.len() - 5)
    }

    /// A bit for the turn, and six for each piece.
    fn number(&self, mut board: Board, turn: Color) -> usize {
        if self.is_pawnless() {
            let king = |board: &Board| board.king_of(Color::White).unwrap() as u8;
            if king(&board) % 8 > 3 {
                board.flip_horizontal();
            }
            if king(&board) / 8 > 3 {
                board.flip_vertical();
            }
            if king(&board) / 8 > king(&board) % 8 {
                board.flip_diagonal();
            }
        }
        let (mut number, mut left) = (turn as usize, board.occupied());
        for (at, &piece) in self.pieces.iter().enumerate() {
            let square = (board.by_piece(piece) & left).first().unwrap();
            left.discard(square);
            number |= (square as usize) << (1 + 6 * at);
        }
        number
    }

    fn position(&self, number: usize) -> Option<Chess> {
        let mut setup = Setup {
            turn: Color::from_white(number % 2 == Color::White as usize),
            ..Setup::empty()
        };
        for (color, pawns) in Color::ALL.into_iter().zip(self.pawns) {
            pawns.into_iter().for_each(|square| setup.board.set_piece_at(square, color.pawn()));
        }
        for (at, &piece) in self.pieces.iter().enumerate() {
            let square = Square::ALL[(number >> (1 + 6 * at)) % 64];
            if setup.board.occupied().contains(square) {
                return None;
            }
            setup.board.set_piece_at(square, piece);
        }
        let is_canonical = self.number(setup.board.clone(), setup.turn) == number;
        is_canonical.then(|| legal(setup))?
    }
}

pub fn legal(setup: Setup) -> Option<Chess> {
    setup.position(CastlingMode::Standard).or_else(PositionError::ignore_impossible_check).ok()
}

/// A list of numbers for each position, end to end.
struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    fn of(&self, number: usize) -> impl Iterator<Item = usize> {
        self.items[self.starts[number] as usize..self.starts[number + 1] as usize]
            .iter()
            .map(|&item| item as usize)
    }

    fn reversed(&self) -> Lists {
        let mut starts = vec![0; self.starts.len()];
        self.items.iter().for_each(|&item| starts[item as usize] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut items = vec![0; self.items.len()];
        for number in 0..starts.len() - 1 {
            for item in self.of(number) {
                starts[item] -= 1;
                items[starts[item] as usize] = number as u32;
            }
        }
        Lists { starts, items }
    }
}
