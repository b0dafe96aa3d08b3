//! How freely the pieces move, and how well they are posted.

use shakmaty::{Bitboard, Color, Rank, Role, Square, attacks};

use super::{Feature, Tally, placement};
use crate::{
    board::{Position, ahead, forward},
    eval::reach::{self, Reach, king_zone},
};

#[inline(always)]
pub fn count(pos: &Position, color: Color, tally: &mut impl Tally) -> Reach {
    let mut reach = Reach::of_king_and_pawns(pos, color);
    count_role(pos, color, Role::Knight, Feature::KnightMobility, &mut reach, tally);
    count_role(pos, color, Role::Bishop, Feature::BishopMobility, &mut reach, tally);
    count_role(pos, color, Role::Rook, Feature::RookMobility, &mut reach, tally);
    count_role(pos, color, Role::Queen, Feature::QueenMobility, &mut reach, tally);
    tally.add_if(color, Feature::BishopPair, 0, pos.men(color, Role::Bishop).more_than_one());
    tally.add_if(color, Feature::CastlingRight, 0, pos.by_color(color).intersects(pos.castling));
    count_pins(pos, color, tally);
    reach
}

#[inline(always)]
fn count_role(
    pos: &Position,
    color: Color,
    role: Role,
    mobility: Feature,
    reach: &mut Reach,
    tally: &mut impl Tally,
) {
    let (pawns, piece) = (pos.men(color, Role::Pawn), role as usize - Role::Knight as usize);
    let stuck = pawns & forward(!color, pos.occupied()) | pos.men(color, Role::King);
    let open = !stuck & !pos.pawn_attacks(!color);
    let near_king = king_zone(pos.king(!color));

    for from in pos.men(color, role) {
        let attacked = reach::of_piece(pos, role.of(color), from);
        reach.add(role, attacked);
        placement::count(pos, color, role, from, tally);
        tally.add(color, mobility, (attacked & open).count());
        tally.add_times(color, Feature::PieceWithPawn, piece, pawns.count() as i32 - 4);
        tally.add_if(color, Feature::Attacker, piece, attacked.intersects(near_king));
        tally.add_each(color, Feature::AttackedNearKing, piece, attacked & near_king);
        match role {
            Role::Knight => count_minor(pos, color, piece, from, tally),
            Role::Bishop => {
                count_minor(pos, color, piece, from, tally);
                count_bishop(pos, color, from, attacked, tally);
            }
            Role::Rook => {
                let file = Bitboard::from_file(from.file());
                let is_open = file.is_disjoint(pos.by_role(Role::Pawn));
                tally.add_if(color, Feature::RookFile, is_open.into(), file.is_disjoint(pawns));
            }
            _ => {}
        }
    }
}

#[inline(always)]
fn count_minor(pos: &Position, color: Color, piece: usize, at: Square, tally: &mut impl Tally) {
    let forward_ranks = Bitboard(color.fold_wb(0xff_ffff << 24, 0xff_ffff << 16));
    let guarded = pos.pawn_attacks(!color);
    let is_outpost = (forward_ranks & !guarded & !ahead(!color, guarded)).contains(at);
    let is_backed = pos.pawn_attacks(color).contains(at);
    tally.add_if(color, Feature::Outpost, 2 * piece + usize::from(is_backed), is_outpost);

    let is_behind_pawn = forward(!color, pos.by_role(Role::Pawn)).contains(at);
    tally.add_if(color, Feature::MinorBehindPawn, piece, is_behind_pawn);
    let steps = pos.king(color).distance(at) as i32;
    tally.add_times(color, Feature::MinorStepFromKing, piece, steps - 3);
}

#[inline(always)]
fn count_bishop(
    pos: &Position,
    color: Color,
    at: Square,
    attacked: Bitboard,
    tally: &mut impl Tally,
) {
    let squares = if at.is_dark() { Bitboard::DARK_SQUARES } else { Bitboard::LIGHT_SQUARES };
    let pawns = pos.men(color, Role::Pawn) & squares;
    tally.add_each(color, Feature::BishopPawn, 0, pawns);
    tally.add_each(color, Feature::BishopPawn, 1, pawns & forward(!color, pos.occupied()));
    let sees_centre = (attacked & Bitboard::CENTER).more_than_one();
    tally.add_if(color, Feature::BishopSeesCentre, 0, sees_centre);
}

#[inline(always)]
fn count_pins(pos: &Position, color: Color, tally: &mut impl Tally) {
    let king = pos.king(color);
    for slider in pos.snipers(color) {
        let shields = attacks::between(king, slider) & pos.occupied();
        let is_pin = !shields.more_than_one() && shields.is_disjoint(pos.by_role(Role::Pawn));
        tally.add_if(color, Feature::Pin, shields.is_disjoint(pos.by_color(color)).into(), is_pin);
    }
}

#[inline(always)]
pub fn count_space(pos: &Position, color: Color, theirs: &Reach, tally: &mut impl Tally) {
    const CENTRAL_FILES: Bitboard = Bitboard(0x3c3c_3c3c_3c3c_3c3c);
    let pawns = pos.men(color, Role::Pawn);
    let home = ahead(!color, color.relative_rank(Rank::Fifth).into()) & !Bitboard::BACKRANKS;
    let safe = home & CENTRAL_FILES & !pawns & !theirs.by(Role::Pawn);
    let room = safe.count() + (safe & ahead(!color, pawns) & !theirs.all).count();
    tally.add_times(color, Feature::Space, 0, (room * pos.pieces(color).count() / 4) as i32);
}
