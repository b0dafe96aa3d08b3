//! The moves of the winner's king and pieces, from sheet to sheet.

use shakmaty::{Square, attacks};

use crate::index::{Layout, Men, Side, Symmetry, piece_attacks};

#[derive(Clone, Copy)]
pub(super) struct WinnerMove {
    pub from: Square,
    pub to: Square,
    /// The sheet it leads to.
    pub sheet: usize,
    /// How the board is turned to match that sheet.
    pub symmetry: Symmetry,
}

/// The loser's pieces are not in a sheet's `men`: they block and are captured row by row.
/// The losing king needs no thought: a ray that meets him starts from an illegal position.
#[inline(always)]
pub(super) fn for_each_winner_move(
    layout: &Layout,
    men: &Men,
    sheet: usize,
    mut visit: impl FnMut(WinnerMove),
) {
    let (occupied, open) = (men.occupied(), !men.side(Side::Winner));

    let mut moved = *men;
    for to in attacks::king_attacks(men.king) & open {
        moved.king = to;
        let (sheet, symmetry) = layout.sheet_of(&moved, Symmetry::IDENTITY);
        visit(WinnerMove { from: men.king, to, sheet, symmetry });
    }

    let twin = layout.has_twin(men.king).then(|| layout.sheet_under(men, Symmetry::TRANSPOSE));
    for group in layout.groups(Side::Winner) {
        let set = men[(Side::Winner, group.kind)];
        let base = sheet - group.part(set);
        let twin_base = twin.map(|twin| twin - group.part(set.flip_diagonal()));
        for from in set {
            let rest = set.without(from);
            for to in piece_attacks(group.kind, from, occupied) & open {
                let mut step = WinnerMove {
                    from,
                    to,
                    sheet: base + group.part(rest.with(to)),
                    symmetry: Symmetry::IDENTITY,
                };
                if let Some(base) = twin_base {
                    let twin = base + group.part(rest.with(to).flip_diagonal());
                    if twin < step.sheet {
                        (step.sheet, step.symmetry) = (twin, Symmetry::TRANSPOSE);
                    }
                }
                visit(step);
            }
        }
    }
}
