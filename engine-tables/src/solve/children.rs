//! The finished slices that captures and pawn moves lead to.

use std::sync::Arc;

use fearless_simd::{Simd, u8x64};
use shakmaty::Square;

use crate::{
    Result,
    index::{Half, Layout, Men, Side, Slice, Symmetry},
    row::Row,
    space::Slab,
};

/// One side's values at clock 0 in a finished slice.
pub(crate) struct Finished {
    pub layout: Arc<Layout>,
    pub rows: Slab,
}

/// Finds a finished slice, given with its pawns folded, and the side to move in it.
pub(crate) type Supply<'a> = dyn FnMut(Slice, Side) -> Result<Arc<Finished>> + 'a;

/// The slice that a move leads to.
pub(super) struct Child {
    finished: Arc<Finished>,
    mirror: Symmetry,
}

/// Finds the slices that the moves of one half lead to.
pub(super) struct Children<'a, 'b> {
    pub parent: Half,
    pub supply: &'a mut Supply<'b>,
}

impl Children<'_, '_> {
    pub fn find(&mut self, slice: Slice, turn: Side) -> Result<Child> {
        let (slice, mirror) = slice.as_child_of(self.parent);
        Ok(Child { finished: (self.supply)(slice, turn)?, mirror })
    }
}

impl Child {
    /// The row of these pieces. The pawns are the child's own, whatever `men` says.
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, men: &Men) -> u8x64<S> {
        let (row, symmetry) = self.finished.layout.row_of(men, self.mirror);
        symmetry.unfold(self.finished.rows.row(row).load(simd))
    }

    /// Fills one lane of a parent's sheet from the child's sheet of `men`, in the rows that
    /// have `legal` lanes. The loser has the same pieces in both.
    #[inline(always)]
    pub fn copy_lane(
        &self,
        parent: &Layout,
        mut men: Men,
        lane: Square,
        legal: &[u64],
        sheet: &mut [Row],
    ) {
        let Finished { layout, rows } = &*self.finished;
        let (source, symmetry) = layout.sheet_of(&men, self.mirror);
        let source = source * layout.sheet_stride;
        let source_lane = symmetry.square(lane) as usize;
        for (offset, (row, &legal)) in sheet.iter_mut().zip(legal).enumerate() {
            if legal != 0 {
                parent.place(&mut men, Side::Loser, offset);
                let turned = layout.placement_of(&men, Side::Loser, symmetry);
                row.0[lane as usize] = rows.row(source + turned).0[source_lane];
            }
        }
    }
}
