//! The side to move that a file leaves out, found by one ply from the side that it stores.

use fearless_simd::dispatch;
use rayon::prelude::*;
use shakmaty::Bitboard;

use super::{
    Exits, Frame,
    attack::{Attack, Scratch, Target, clear_wins},
    defence::Defence,
    falls::Falls,
    journal::Journal,
    layer::{Awake, Layer},
    planes::Shape,
};
use crate::{
    Result,
    index::Side,
    row::Row,
    space::{Shelf, Slab, Spill},
};

/// Fills the rows from a given one on with the stored side's values at clock 1.
pub(crate) type ReadOther<'a> = dyn Fn(usize, &mut [Row]) -> Result<()> + Sync + 'a;

/// The values at clock 0 with `turn` to move.
pub(crate) fn derive(
    frame: Frame,
    turn: Side,
    exits: &Exits,
    other: &ReadOther,
    shelf: &Shelf,
) -> Result<Slab> {
    match turn {
        Side::Winner => derive_wins(frame, &Attack::new(frame, exits), other, shelf),
        Side::Loser => derive_losses(frame, exits, other, shelf),
    }
}

fn derive_wins(
    frame: Frame,
    attack: &Attack,
    read_losses: &ReadOther,
    shelf: &Shelf,
) -> Result<Slab> {
    let spill = Spill::new(shelf.room());
    let falls = (0..frame.chunks()).into_par_iter().map_init(Vec::new, |loss, chunk| {
        loss.resize(frame.chunk_sheets(chunk).len() * frame.layout.sheet_stride, Row::ZERO);
        read_losses(chunk * frame.chunk_rows(), loss)?;
        let mut falls = dispatch!(frame.level, simd => {
            attack.add_captures(simd, chunk, loss);
            Falls::of_every_mate(simd, frame.layout, loss)
        });
        falls.keep(&spill);
        Ok(falls)
    });
    let falls: Vec<Falls> = falls.collect::<Result<_>>()?;
    let previous = Layer::new(frame, &falls, &spill);

    let mut wins = shelf.slab(frame.layout.rows(), frame.chunk_rows())?;
    wins.pieces().into_par_iter().enumerate().for_each_init(
        || Scratch::new(frame.layout),
        |scratch, (chunk, mut piece)| {
            piece.fill(|win| {
                let fallen = &mut vec![Bitboard::EMPTY; win.len().div_ceil(64)];
                let mut target = Target { chunk, win, fallen, journal: &mut Journal::default() };
                dispatch!(frame.level, simd => {
                    clear_wins(simd, frame, chunk * frame.chunk_rows(), target.win);
                    attack.step(simd, &previous, &Awake::All, true, scratch, &mut target);
                });
            });
        },
    );
    Ok(wins)
}

fn derive_losses(
    frame: Frame,
    exits: &Exits,
    read_wins: &ReadOther,
    shelf: &Shelf,
) -> Result<Slab> {
    let (defence, shape) = (Defence::new(frame, exits), Shape::new(frame, exits));
    let mut losses = shelf.slab(frame.layout.rows(), frame.chunk_rows())?;
    losses.pieces().into_par_iter().enumerate().try_for_each(|(chunk, mut piece)| {
        let mut buffer = vec![Row::ZERO; shape.piece_rows()];
        let (planes, journal) = (&mut shape.cut(chunk, &mut buffer), &mut Journal::default());
        read_wins(chunk * frame.chunk_rows(), planes.win)?;
        dispatch!(frame.level, simd => {
            defence.prepare(simd, planes);
            defence.find_checkmates(simd, planes, journal);
            defence.step(simd, planes, None, journal, &mut Falls::default());
        });
        piece.fill(|rows| rows.copy_from_slice(planes.loss));
        Ok(())
    })?;
    Ok(losses)
}
