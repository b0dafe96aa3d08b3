//! Endings whose result is known from the men alone, for when no table answers.

use shakmaty::{Bitboard, Color, Rank, Role, Square};

use super::Centipawns;
use crate::board::{Position, beside, cannot_mate};

/// Against a bare king, with the men to mate it.
const KNOWN_WIN: Centipawns = 1_500;
/// By the role's number. A pawn gains as it advances.
const WORTH: [Centipawns; 7] = [0, 100, 400, 400, 700, 1_300, 0];
const PER_PAWN_RANK: Centipawns = 40;
/// For each step of the bare king towards the mate, and of the other king towards it.
const PER_STEP_OUT: Centipawns = 60;
const PER_STEP_NEARER: Centipawns = 30;
/// With the wrong bishop, a lead keeps one of so many parts for each doubt about the draw.
const CORNER_PARTS: Centipawns = 16;

/// `value` is for the side to move, and so is the answer.
#[inline(always)]
pub fn correct(pos: &Position, value: Centipawns) -> Centipawns {
    // With a rook or a queen on each side there is nothing to know.
    let is_heavy = |color| pos.straight_sliders().intersects(pos.by_color(color));
    if is_heavy(Color::White) && is_heavy(Color::Black) { value } else { look_up(pos, value) }
}

/// Whether a value may be one of this module's, which no statistics should bend.
#[inline(always)]
pub fn is_known(value: Centipawns) -> bool {
    value == 0 || value.abs() >= KNOWN_WIN
}

fn look_up(pos: &Position, value: Centipawns) -> Centipawns {
    if let Some(winner) = winner_against_bare_king(pos) {
        return mop_up(pos, winner) * if winner == pos.turn { 1 } else { -1 };
    }
    let leader = if value > 0 { pos.turn } else { !pos.turn };
    let pawns = pos.men(leader, Role::Pawn);
    if pawns.is_empty() {
        return if cannot_force_mate(pos, leader) { 0 } else { value };
    }
    let Some(corner) = wrong_corner(pos, leader) else { return value };
    // The lead shrinks as the king nears the corner, so that the search is led there.
    let steps = pos.king(!leader).distance(corner);
    let is_first = steps < pos.king(leader).distance(corner)
        && pawns.into_iter().all(|pawn| steps <= pawn.distance(corner));
    // Zugzwang may force an enemy pawn to where it is taken, which leaves the rook's file.
    let may_leave_file =
        pos.men(!leader, Role::Pawn).intersects(beside(Bitboard::from_file(corner.file())));
    match steps <= 1 || is_first {
        true => {
            value * (steps.saturating_sub(1) + u32::from(may_leave_file)) as Centipawns
                / CORNER_PARTS
        }
        false => value,
    }
}

fn is_bare(pos: &Position, color: Color) -> bool {
    !pos.by_color(color).more_than_one()
}

/// The side that has the pieces to mate a king that stands alone.
pub fn winner_against_bare_king(pos: &Position) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| is_bare(pos, !color) && !cannot_force_mate(pos, color))
}

/// With its pieces alone: bishops all of one colour, one knight, or two against a bare king.
fn cannot_force_mate(pos: &Position, color: Color) -> bool {
    let (pieces, knights) = (pos.pieces(color), pos.by_role(Role::Knight));
    cannot_mate(pieces, knights, pos.by_role(Role::Bishop))
        || pieces.is_subset(knights) && pieces.count() == 2 && is_bare(pos, !color)
}

/// The queening square, if all the pawns are on one rook's file and no piece can ever guard it.
fn wrong_corner(pos: &Position, color: Color) -> Option<Square> {
    let corners = Bitboard::CORNERS & Bitboard::from_rank(color.relative_rank(Rank::Eighth));
    corners.into_iter().find(|corner| {
        let other_colour =
            if corner.is_dark() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
        pos.men(color, Role::Pawn).is_subset(Bitboard::from_file(corner.file()))
            && pos.pieces(color).is_subset(pos.by_role(Role::Bishop) & other_colour)
    })
}

/// Leads the search to the mate: the bare king to a corner, and the other king after it.
fn mop_up(pos: &Position, winner: Color) -> Centipawns {
    let steps = |a: Square, b: Square| {
        (a.file().distance(b.file()) + a.rank().distance(b.rank())) as Centipawns
    };
    let (bare, pieces) = (pos.king(!winner), pos.pieces(winner));
    let nearest = |corners: Bitboard| {
        corners.into_iter().map(|corner| steps(bare, corner)).min().unwrap_or(0)
    };
    let bishop = (pieces & pos.by_role(Role::Bishop)).single_square();
    let drive = match bishop
        .filter(|_| pieces.count() == 2 && pieces.intersects(pos.by_role(Role::Knight)))
    {
        // Bishop and knight mate only in a corner of the bishop's colour.
        Some(bishop) if bishop.is_dark() => {
            2 * (7 - nearest(Bitboard::CORNERS & Bitboard::DARK_SQUARES))
        }
        Some(_) => 2 * (7 - nearest(Bitboard::CORNERS & Bitboard::LIGHT_SQUARES)),
        None => 6 - nearest(Bitboard::CORNERS),
    };
    let material =
        Role::ALL.map(|role| WORTH[role as usize] * pos.men(winner, role).count() as Centipawns);
    let ranks = pos
        .men(winner, Role::Pawn)
        .into_iter()
        .map(|pawn| winner.relative_rank(pawn.rank()) as Centipawns);
    KNOWN_WIN
        + material.into_iter().sum::<Centipawns>()
        + PER_PAWN_RANK * ranks.sum::<Centipawns>()
        + PER_STEP_OUT * drive
        + PER_STEP_NEARER * (14 - steps(bare, pos.king(winner)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fen;

    #[test]
    fn a_lead_that_cannot_win_counts_for_nothing() {
        for (text, left) in [
            ("k7/8/P7/P7/P7/8/3B4/K7 w", 0),
            ("8/6k1/8/7P/7P/8/2B1B3/K7 w", 0),
            ("7k/p7/8/7P/7P/8/2B5/K7 w", 0),
            ("7k/8/8/7P/7P/8/8/K7 w", 0),
            ("7k/6p1/8/7P/8/8/2B5/K7 w", 50),
            ("8/8/8/4k3/8/7P/2B4P/K7 w", 100),
            ("4k3/p7/8/8/8/8/B1B1B3/K7 w", 0),
            ("4k3/4b3/8/8/8/8/B1B5/K7 w", 0),
            ("4k3/8/8/8/8/8/N1N5/K7 w", 0),
            // The right bishop, a king far away, a second file, a knight, and a pawn to spare.
            ("k7/8/P7/P7/8/8/2B5/K7 w", 800),
            ("7k/8/P7/P7/8/8/3B4/K7 w", 800),
            ("k7/8/P7/1P6/8/8/3B4/K7 w", 800),
            ("k7/p7/8/P7/8/8/3BN3/K7 w", 800),
            ("4k3/p7/8/8/8/8/N1N5/K7 w", 800),
            ("4k3/p7/8/8/8/8/BB6/K7 w", 800),
        ] {
            let mut pos = Position::of(&fen::parse(text).unwrap());
            assert_eq!(correct(&pos, 800), left, "{text}");
            pos.pass();
            assert_eq!(correct(&pos, -800), -left, "{text}");
        }
    }
}
