//! A table's mutual zugzwangs, found 64 positions at a time from its outcomes.

use std::collections::BTreeSet;

use shakmaty::{Bitboard, Board, Color};

use super::{
    OnDemand, Watch,
    attempt::{Attempt, Claim, Reach},
    node::Source,
    plan::Planner,
};
use crate::{
    Error, Material, Result, Tablebase,
    index::{Half, Layout, Side, Slice, Symmetry},
    position::board_fen,
};

impl Tablebase {
    /// The positions in which, at clock 0, each side would get a better outcome if the other had to
    /// move. Each is given once up to symmetry, as a FEN with White to move, in the order of the
    /// FENs. It needs the tables that this one depends on, and up to 4 GiB of memory.
    pub fn zugzwangs(&self, material: Material) -> Result<Vec<String>> {
        const MEMORY: u64 = 4 << 30;
        for needed in material.with_dependencies() {
            self.open(needed)?;
        }
        let (mut solver, watch) = (OnDemand::new(MEMORY), &Watch::default());
        let mut found = BTreeSet::new();
        for half in Half::to_solve(material) {
            let winner = Color::from_white(half == Half::new(material, Color::White));
            let claim = Claim { winner, prover: Side::Winner, assumes: false };
            let (attempt, layout) = (Attempt { claim, reach: Reach::WHOLE }, Layout::new(half));
            for pawns in half.slices() {
                let planner = Planner {
                    tables: self,
                    memory: &solver.memory,
                    attempt,
                    most_work: u64::MAX,
                    watch,
                };
                let roots = Side::BOTH.map(|turn| (Slice { half, pawns }, Source::Read(turn)));
                let plan = planner.plan(&roots)?.ok_or(Error::TooLarge(material))?;
                let nodes = solver.carry_out(self, plan, watch)?;
                let rows =
                    |turn: Side| Some(nodes.get(turn as usize)?.outcomes[turn].as_ref()?.rows());
                let (not_won, not_lost) =
                    rows(Side::Winner).zip(rows(Side::Loser)).ok_or(Error::TooLarge(material))?;
                for (row, (&not_won, &not_lost)) in not_won.iter().zip(not_lost).enumerate() {
                    let lanes = not_won & !not_lost;
                    if lanes.is_empty() {
                        continue;
                    }
                    let legal = |turn| layout.legal_lanes(pawns, row..row + 1, turn)[0];
                    for king in lanes & legal(Side::Winner) & legal(Side::Loser) {
                        let (board, commoners) = layout.row_men(pawns, row).board(king, winner);
                        found.insert(first_image(material, &board, commoners));
                    }
                }
            }
        }
        Ok(found.into_iter().collect())
    }
}

/// Of all images, one with the pawns on the queen's side and White's king towards a1.
fn first_image(material: Material, board: &Board, commoners: Bitboard) -> String {
    let swapped = (board.clone().into_mirrored(), commoners.flip_vertical());
    let colourings =
        [(board.clone(), commoners)].into_iter().chain(material.is_symmetric().then_some(swapped));
    let symmetries = &Symmetry::ALL[..if material.pawns() == 0 { 8 } else { 2 }];
    let images = colourings.flat_map(|(board, commoners)| {
        symmetries.iter().map(move |symmetry| {
            let image: Board =
                board.iter().map(|(square, piece)| (symmetry.square(square), piece)).collect();
            let order = (image.pawns().0, image.king_of(Color::White));
            (order, board_fen(&image, symmetry.squares(commoners)))
        })
    });
    images.min().map(|(_, fen)| fen + " w - - 0 1").unwrap_or_default()
}
