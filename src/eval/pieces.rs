//! How freely the pieces move, and how well they are posted.

use shakmaty::{Bitboard, Color, File, Rank, Role, Square, attacks};

use super::{Feature, Tally, king_attack, pawns::ahead, placement};
use crate::board::{State, forward};

/// The squares that one side attacks.
pub struct Reach {
    by_role: [Bitboard; 7],
    pub all: Bitboard,
    pub twice: Bitboard,
}

impl Reach {
    #[inline(always)]
    fn of_king_and_pawns(state: &State, color: Color) -> Reach {
        let (none, stepped) = (Bitboard::EMPTY, forward(color, state.men(color, Role::Pawn)));
        let mut reach = Reach { by_role: [none; _], all: none, twice: none };
        reach.add(Role::Pawn, (stepped & !Bitboard::from_file(File::A)).shift(-1));
        reach.add(Role::Pawn, (stepped & !Bitboard::from_file(File::H)).shift(1));
        reach.add(Role::King, attacks::king_attacks(state.king(color)));
        reach
    }

    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role as usize] |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }

    #[inline(always)]
    pub fn by(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }
}

#[inline(always)]
pub fn count(state: &State, color: Color, tally: &mut impl Tally) -> Reach {
    let mut reach = Reach::of_king_and_pawns(state, color);
    count_role(state, color, Role::Knight, Feature::KnightMobility, &mut reach, tally);
    count_role(state, color, Role::Bishop, Feature::BishopMobility, &mut reach, tally);
    count_role(state, color, Role::Rook, Feature::RookMobility, &mut reach, tally);
    count_role(state, color, Role::Queen, Feature::QueenMobility, &mut reach, tally);
    tally.add_if(color, Feature::BishopPair, 0, state.men(color, Role::Bishop).more_than_one());
    tally.add_if(
        color,
        Feature::CastlingRight,
        0,
        state.by_color(color).intersects(state.castling),
    );
    count_pins(state, color, tally);
    reach
}

#[inline(always)]
fn count_role(
    state: &State,
    color: Color,
    role: Role,
    mobility: Feature,
    reach: &mut Reach,
    tally: &mut impl Tally,
) {
    let (pawns, piece) = (state.men(color, Role::Pawn), role as usize - Role::Knight as usize);
    let stuck = pawns & forward(!color, state.occupied()) | state.men(color, Role::King);
    let open = !stuck & !state.pawn_attacks(!color);
    // A slider looks through the friends that it backs up.
    let backed = match role {
        Role::Bishop => state.men(color, Role::Queen),
        Role::Rook => state.by_color(color) & state.straight_sliders(),
        _ => Bitboard::EMPTY,
    };
    let near_king = king_attack::zone(state, !color);

    for from in state.men(color, role) {
        let attacked = attacks::attacks(from, role.of(color), state.occupied() ^ backed);
        reach.add(role, attacked);
        placement::count(state, color, role, from, tally);
        tally.add(color, mobility, (attacked & open).count());
        tally.add_times(color, Feature::PieceWithPawn, piece, pawns.count() as i32 - 4);
        tally.add_if(color, Feature::Attacker, piece, attacked.intersects(near_king));
        tally.add_each(color, Feature::AttackedNearKing, piece, attacked & near_king);
        match role {
            Role::Knight => count_minor(state, color, piece, from, tally),
            Role::Bishop => {
                count_minor(state, color, piece, from, tally);
                count_bishop(state, color, from, attacked, tally);
            }
            Role::Rook => {
                let file = Bitboard::from_file(from.file());
                let is_open = file.is_disjoint(state.by_role(Role::Pawn));
                tally.add_if(color, Feature::RookFile, is_open.into(), file.is_disjoint(pawns));
            }
            _ => {}
        }
    }
}

#[inline(always)]
fn count_minor(state: &State, color: Color, piece: usize, at: Square, tally: &mut impl Tally) {
    let forward_ranks = Bitboard(color.fold_wb(0xff_ffff << 24, 0xff_ffff << 16));
    let guarded = state.pawn_attacks(!color);
    let is_outpost = (forward_ranks & !guarded & !ahead(!color, guarded)).contains(at);
    let is_backed = state.pawn_attacks(color).contains(at);
    tally.add_if(color, Feature::Outpost, 2 * piece + usize::from(is_backed), is_outpost);

    let is_behind_pawn = forward(!color, state.by_role(Role::Pawn)).contains(at);
    tally.add_if(color, Feature::MinorBehindPawn, piece, is_behind_pawn);
    let steps = state.king(color).distance(at) as i32;
    tally.add_times(color, Feature::MinorStepFromKing, piece, steps - 3);
}

#[inline(always)]
fn count_bishop(
    state: &State,
    color: Color,
    at: Square,
    attacked: Bitboard,
    tally: &mut impl Tally,
) {
    let squares = if at.is_dark() { Bitboard::DARK_SQUARES } else { Bitboard::LIGHT_SQUARES };
    let pawns = state.men(color, Role::Pawn) & squares;
    tally.add_each(color, Feature::BishopPawn, 0, pawns);
    tally.add_each(color, Feature::BishopPawn, 1, pawns & forward(!color, state.occupied()));
    let sees_centre = (attacked & Bitboard::CENTER).more_than_one();
    tally.add_if(color, Feature::BishopSeesCentre, 0, sees_centre);
}

#[inline(always)]
fn count_pins(state: &State, color: Color, tally: &mut impl Tally) {
    let king = state.king(color);
    let sliders = attacks::bishop_attacks(king, Bitboard::EMPTY) & state.diagonal_sliders()
        | attacks::rook_attacks(king, Bitboard::EMPTY) & state.straight_sliders();
    for slider in sliders & state.by_color(!color) {
        let shields = attacks::between(king, slider) & state.occupied();
        let is_pin = !shields.more_than_one() && shields.is_disjoint(state.by_role(Role::Pawn));
        tally.add_if(
            color,
            Feature::Pin,
            shields.is_disjoint(state.by_color(color)).into(),
            is_pin,
        );
    }
}

#[inline(always)]
pub fn count_space(state: &State, color: Color, theirs: &Reach, tally: &mut impl Tally) {
    const CENTRAL_FILES: Bitboard = Bitboard(0x3c3c_3c3c_3c3c_3c3c);
    let pawns = state.men(color, Role::Pawn);
    let home = ahead(!color, color.relative_rank(Rank::Fifth).into()) & !Bitboard::BACKRANKS;
    let safe = home & CENTRAL_FILES & !pawns & !theirs.by(Role::Pawn);
    let room = safe.count() + (safe & ahead(!color, pawns) & !theirs.all).count();
    tally.add_times(color, Feature::Space, 0, (room * state.pieces(color).count() / 4) as i32);
}
