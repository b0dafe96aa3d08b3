//! The loser's half of a layer: the greatest of the wins that a move reaches.

use fearless_simd::{prelude::*, u8x64};
use once_cell::sync::Lazy;
use prefetch_index::prefetch_index;
use shakmaty::{Bitboard, Square, attacks};

use super::{
    Exits, Frame,
    falls::Falls,
    journal::Journal,
    planes::{Ground, Planes},
    sweep::Sweep,
};
use crate::{
    index::{Group, Men, Side, piece_attacks},
    material::Kind,
    row::{Cells, Row},
};

/// For a move from one square to another, 0 in the lanes where the mover's own king is in
/// the way, and all ones in the rest.
static UNBLOCKED: Lazy<Vec<[Row; 64]>> = Lazy::new(|| {
    let unblocked =
        |path: Bitboard| Row(Square::ALL.map(|s| if path.contains(s) { 0 } else { !0 }));
    let from = |from: Square| Square::ALL.map(|to| unblocked(attacks::between(from, to)));
    Square::ALL.into_iter().map(from).collect()
});

/// A knight's moves from each square, some of them twice, so that there is no count to guess.
static LEAPS: Lazy<[[Square; 8]; 64]> = Lazy::new(|| {
    Square::ALL.map(|from| {
        let targets: Vec<Square> = attacks::knight_attacks(from).into_iter().collect();
        std::array::from_fn(|leap| targets[leap % targets.len()])
    })
});

pub(super) struct Defence<'a> {
    frame: Frame<'a>,
    exits: &'a Exits,
    unblocked: &'static [[Row; 64]],
    sweep: Option<Sweep>,
    /// If a knight is the loser's only piece.
    leaps: Option<&'static [[Square; 8]; 64]>,
}

/// The men of the row at hand. Rows come in order, so its sheet seldom changes.
struct Cursor {
    sheet: usize,
    men: Men,
    /// Whether enough of the 64 rows at hand are stirred for a sweep, and whether it was made.
    wants_sweep: bool,
    is_swept: bool,
    swept: [Row; 64],
}

impl<'a> Defence<'a> {
    pub fn new(frame: Frame<'a>, exits: &'a Exits) -> Defence<'a> {
        let is_knight =
            matches!(frame.layout.groups(Side::Loser), [Group { kind: Kind::Knight, men: 1, .. }]);
        let leaps = is_knight.then_some(&*LEAPS);
        Defence { frame, exits, unblocked: &UNBLOCKED, sweep: Sweep::of(frame.layout), leaps }
    }

    /// Cells where a loser's man shares a square with a winner's hold no position, so they get
    /// the win after that capture: whole rows for the pieces, single lanes for the king.
    #[inline(always)]
    pub fn prepare<S: Simd>(&self, simd: S, planes: &mut Planes) {
        let Frame { layout, pawns, .. } = self.frame;
        let Planes { win, ground, .. } = planes;
        ground.legal.fill(0);
        for (within, sheet) in ground.sheets.clone().enumerate() {
            let mut men = layout.sheet_men(pawns, sheet);
            let attackers = men.side(Side::Winner);
            if !layout.is_sheet_used(&men, sheet) || attackers.intersects(pawns.of(Side::Loser)) {
                continue;
            }
            let victims = attackers.without(men.king);
            let first_row = within * layout.sheet_stride;
            let rows = &mut win[first_row..][..layout.sheet_rows()];
            for (offset, row) in rows.iter_mut().enumerate() {
                let pieces = layout.place(&mut men, Side::Loser, offset);
                if layout.is_position(attackers | pawns.all() | pieces) {
                    ground.legal[first_row + offset] = men.legal_lanes(Side::Loser).0;
                    if let Some(after) = ground.after_pawn_moves.get_mut(first_row + offset) {
                        *after = Row::of(self.exits.best_pawn_move(simd, &men));
                    }
                } else if let Some(square) = (attackers & pieces).single_square()
                    && layout.stand_apart(&men, Side::Loser)
                    && let Some(child) = self.exits.capture(&men, square)
                {
                    *row = Row::of(child.row(simd, &men.without(Side::Winner, square)));
                }
            }
            for square in victims & !attacks::king_attacks(men.king) {
                if let Some(child) = self.exits.capture(&men, square) {
                    let legal = &ground.legal[first_row..];
                    child.copy_lane(layout, men.without(Side::Winner, square), square, legal, rows);
                }
            }
        }
    }

    #[inline(always)]
    pub fn find_checkmates<S: Simd>(&self, simd: S, planes: &mut Planes, journal: &mut Journal) {
        let Planes { win, loss, ground } = planes;
        let mut cursor = self.cursor(ground);
        for (row, loss) in loss.iter_mut().enumerate() {
            *loss = Row::NO_MATE;
            // Legal for the loser to move in but not for the winner: the loser is in check.
            let checks = Bitboard(ground.legal[row]) & win[row].load(simd).lanes_holding(0);
            if checks.is_empty() {
                continue;
            }
            let ceiling = u8x64::marking(simd, checks) & 1;
            if let Some((mates, _)) = self.undercut(ground, win, row, ceiling, &mut cursor) {
                let cells = u8x64::marking(simd, !mates);
                *loss = Row::of(cells);
                journal.record(row, mates, cells);
            }
        }
    }

    /// Looks again at the rows with a move to one of the `fallen` wins; at all, given `None`.
    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        planes: &mut Planes,
        fallen: Option<&[Bitboard]>,
        journal: &mut Journal,
        falls: &mut Falls,
    ) {
        let Planes { win, loss, ground } = planes;
        let stirred = fallen.and_then(|fallen| self.rows_with_a_move_to(fallen));
        let stirred = stirred.unwrap_or_else(|| vec![Bitboard::FULL; win.len().div_ceil(64)]);
        let mut cursor = self.cursor(ground);
        for (word, &rows) in stirred.iter().enumerate() {
            (cursor.wants_sweep, cursor.is_swept) = (rows.count() >= Sweep::LEAST_ROWS, false);
            for row in stirred.get(word + 1).into_iter().flat_map(|&next| next) {
                prefetch_index(&**win, (word + 1) * 64 + row as usize);
                prefetch_index(&**loss, (word + 1) * 64 + row as usize);
            }
            for bit in rows {
                let row = word * 64 + bit as usize;
                let Some(&legal @ 1..) = ground.legal.get(row) else {
                    continue;
                };
                let old = loss[row].load(simd);
                let ceiling = old & u8x64::marking(simd, Bitboard(legal));
                let Some((lanes, greatest)) = self.undercut(ground, win, row, ceiling, &mut cursor)
                else {
                    continue;
                };
                // No legal move, and no checkmate either: a stalemate.
                let lanes = lanes & !greatest.lanes_holding(0);
                if lanes.any() {
                    let new = old.replacing(lanes, greatest);
                    loss[row] = Row::of(new);
                    journal.record(row, lanes, new);
                    falls.push(self.frame.layout, row, Row::of(new));
                }
            }
        }
    }

    /// A bit for each row, or `None` for all. It ignores blockers, so it may have too many.
    #[inline(always)]
    fn rows_with_a_move_to(&self, fallen: &[Bitboard]) -> Option<Vec<Bitboard>> {
        let layout = self.frame.layout;
        let groups = layout.groups(Side::Loser);
        let is_one_word = matches!(groups, [] | [Group { men: 1, .. }]);
        if !is_one_word && fallen.iter().map(|rows| rows.count()).sum::<usize>() > fallen.len() * 8
        {
            return None;
        }
        let mut stirred = fallen.to_vec();
        let mut men = Men::new(Square::A1, self.frame.pawns);
        let words = fallen.iter().enumerate().filter(|_| !groups.is_empty());
        for row in
            words.flat_map(|(word, rows)| rows.into_iter().map(move |bit| word * 64 + bit as usize))
        {
            layout.place(&mut men, Side::Loser, layout.split_row(row).1);
            for group in groups {
                let set = men[(Side::Loser, group.kind)];
                let base = row - group.part(set);
                for from in set {
                    let targets = piece_attacks(group.kind, from, Bitboard::EMPTY) & !set;
                    if group.men == 1 && group.stride == 1 {
                        stirred[row / 64] |= targets;
                        continue;
                    }
                    for to in targets {
                        let other = base + group.part(set.without(from).with(to));
                        stirred[other / 64].0 |= 1 << (other % 64);
                    }
                }
            }
        }
        Some(stirred)
    }

    #[inline(always)]
    fn cursor(&self, ground: &Ground) -> Cursor {
        let men = self.frame.layout.sheet_men(self.frame.pawns, ground.sheets.start);
        Cursor { sheet: 0, men, wants_sweep: false, is_swept: false, swept: [Row::ZERO; 64] }
    }

    /// The lanes in which every move leads to a win below `ceiling`, and the greatest such win:
    /// 0 with no legal move. It gives up as soon as no lane can.
    #[inline(always)]
    fn undercut<S: Simd>(
        &self,
        ground: &Ground,
        win: &[Row],
        row: usize,
        ceiling: u8x64<S>,
        cursor: &mut Cursor,
    ) -> Option<(Bitboard, u8x64<S>)> {
        let (simd, layout) = (ceiling.simd, self.frame.layout);
        let mut greatest = win[row].load(simd).greatest_neighbour();
        if let Some(after) = ground.after_pawn_moves.get(row) {
            greatest = greatest.max(after.load(simd));
        }
        if let Some((leaps, sheet)) = self.leaps.zip(win[row & !63..].first_chunk::<64>()) {
            // Where it cannot go, the win is 0.
            for to in leaps[row % 64] {
                greatest = greatest.max(sheet[to as usize].load(simd));
            }
        }
        let mut lanes = greatest.max(ceiling).lanes_unlike(greatest);
        if lanes.is_empty() {
            return None;
        }
        if layout.sheet_rows() == 1 || self.leaps.is_some() {
            return Some((lanes, greatest));
        }

        let (sheet, offset) = layout.split_row(row);
        if sheet != cursor.sheet {
            cursor.men = layout.sheet_men(self.frame.pawns, ground.sheets.start + sheet);
        }
        cursor.sheet = sheet;
        let men = &mut cursor.men;
        let own = layout.place(men, Side::Loser, offset) | self.frame.pawns.of(Side::Loser);
        let (occupied, open) = (own | men.side(Side::Winner), !own.with(men.king));

        for group in layout.groups(Side::Loser).iter().rev() {
            let set = men[(Side::Loser, group.kind)];
            let base = row - group.part(set);
            let sweep =
                self.sweep.as_ref().filter(|sweep| cursor.wants_sweep && sweep.kind == group.kind);
            for from in set {
                if let Some((sweep, win)) = sweep.zip(win[base..].first_chunk()) {
                    if !std::mem::replace(&mut cursor.is_swept, true) {
                        sweep.run(simd, win, occupied.without(from), &mut cursor.swept);
                    }
                    greatest = greatest.max(cursor.swept[from as usize].load(simd));
                } else {
                    let (rest, unblocked) = (set.without(from), &self.unblocked[from as usize]);
                    let targets = piece_attacks(group.kind, from, occupied) & open;
                    if group.men == 1 && group.kind == Kind::Knight {
                        for to in targets {
                            greatest =
                                greatest.max(win[base + to as usize * group.stride].load(simd));
                        }
                    } else {
                        for to in targets {
                            let after = win[base + group.part(rest.with(to))].load(simd);
                            greatest = greatest.max(after & unblocked[to as usize].load(simd));
                        }
                    }
                }
                lanes = greatest.max(ceiling).lanes_unlike(greatest);
                if lanes.is_empty() {
                    return None;
                }
            }
        }
        Some((lanes, greatest))
    }
}
