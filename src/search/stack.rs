//! The search stack: what each ply of the present path knows.

use std::ops::{Index, IndexMut};

use shakmaty::Bitboard;

use super::{
    history::{Context, PieceTo, Quiet},
    params::{Depth, MAX_PLY},
    score::{Ply, Score},
};
use crate::board::{Move, Threats};

#[derive(Clone, Default)]
pub struct Frame {
    pub occupied: Bitboard,
    /// The move being searched.
    pub piece_to: PieceTo,
    /// The same, if it is quiet.
    pub quiet: Option<Quiet>,
    /// Its place among the moves, from 1.
    pub number: i32,
    /// By how many plies it was reduced.
    pub reduction: Depth,
    /// None are noted in quiescence.
    pub threats: Threats,
    /// Since the ply two above was entered.
    pub cutoffs: i32,
    /// `None` in check.
    pub static_eval: Option<Score>,
    pub killer: Move,
    pub pv: Vec<Move>,
}

/// A ring, so that no ply needs a check, and those before the root find frames that are never used.
pub struct Stack(Box<[Frame; FRAMES]>);

const FRAMES: usize = (MAX_PLY + 8).next_power_of_two();

impl Stack {
    pub fn new() -> Stack {
        Stack(Box::new(std::array::from_fn(|_| Frame::default())))
    }

    /// The lines keep their memory, which short searches would spend much of their time getting.
    pub fn clear(&mut self) {
        for frame in &mut self.0[..MAX_PLY + 2] {
            frame.pv.clear();
            *frame = Frame { pv: std::mem::take(&mut frame.pv), ..Frame::default() };
        }
    }

    #[inline(always)]
    fn before(&self, ply: Ply, plies: Ply) -> &Frame {
        &self[ply.wrapping_sub(plies)]
    }

    #[inline(always)]
    pub fn context(&self, ply: Ply) -> Context {
        let back = |plies| self.before(ply, plies).piece_to;
        let earlier = [back(1), back(2), back(4)];
        Context { earlier, attacked: self[ply].threats.all }
    }

    #[inline(always)]
    pub fn is_improving(&self, ply: Ply) -> bool {
        let earlier = |plies| self.before(ply, plies).static_eval;
        self[ply].static_eval > earlier(2).or_else(|| earlier(4))
    }

    /// `mv` is the new best at `ply`; the PV found after it follows.
    pub fn update_pv(&mut self, ply: Ply, mv: Move) {
        if let [here, next, ..] = &mut self.0[ply..] {
            here.pv.clear();
            here.pv.push(mv);
            here.pv.extend_from_slice(&next.pv);
        }
    }
}

impl Index<Ply> for Stack {
    type Output = Frame;

    #[inline(always)]
    fn index(&self, ply: Ply) -> &Frame {
        &self.0[ply % FRAMES]
    }
}

impl IndexMut<Ply> for Stack {
    #[inline(always)]
    fn index_mut(&mut self, ply: Ply) -> &mut Frame {
        &mut self.0[ply % FRAMES]
    }
}
