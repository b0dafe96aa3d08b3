//! Motifs: inputs that say what the men attack and lack, which squares alone would take far more
//! games to teach. Their numbers are part of a network's file, so a change needs a new version.

mod contact;
mod kind;
mod king_attack;
mod list;
mod material;
mod passers;
mod pieces;
mod rays;
mod sets;
mod skeleton;
mod structure;
mod survey;

use fearless_simd::prelude::*;

pub use self::list::MotifList;
use self::{
    sets::{Pair, Team, by_role, for_all_roles, take_firsts},
    skeleton::Skeleton,
    survey::{Squads, Survey},
};
use crate::board::Position;

/// The mover's motifs come first, and then as many for the other side.
pub const EACH_SIDE: usize = passers::END;
/// Those of pawns and kings alone come last, and are the same for both.
pub const MOTIFS: usize = skeleton::END;
/// In a list of those, this is added to White's.
pub const OF_WHITE: u16 = 1 << 15;

const _: () = assert!(MOTIFS <= OF_WHITE as usize);

/// Those of pawns and kings alone. `announce` hears each as soon as it is found.
#[inline(always)]
pub fn find_structure<S: Simd>(
    simd: S,
    pos: &Position,
    list: &mut MotifList,
    announce: impl Fn(usize),
) {
    let skeleton = &Skeleton::of(simd, pos);
    let mut list = list.writer([0, OF_WHITE.into()].simd_into(simd), announce);
    let mut rest = by_quarters(skeleton.pawns);
    while let Some(at) = take_firsts(&mut rest) {
        list.add_men(at, structure::of(skeleton, at));
    }
    list.add_sides(skeleton.motifs());
}

/// Likewise for the others.
#[inline(always)]
pub fn find_the_rest<S: Simd>(
    simd: S,
    pos: &Position,
    list: &mut MotifList,
    announce: impl Fn(usize),
) {
    let squads = &mut Squads::new();
    let survey = &Survey::of(simd, pos, squads);
    let blacks = (pos.turn as usize * EACH_SIDE) as u64;
    let mut list = list.writer([blacks, EACH_SIDE as u64 - blacks].simd_into(simd), announce);
    for squad in squads {
        list.add_men(squad.at, pieces::of(survey, squad));
    }
    list.add_sides(king_attack::of(survey, pos.castling));
    list.add_sides(contact::of(survey));
    list.add_sides(material::of(survey));
    let mut rest = by_quarters(survey.ours.passers);
    while let Some(at) = take_firsts(&mut rest) {
        list.add_men(at, passers::of(survey, at));
    }
}

/// Pawns take the lanes of the roles: two files to each, so that few rounds serve them all.
#[inline(always)]
fn by_quarters<S: Simd>(pawns: Pair<S>) -> Team<S> {
    const FIRST: u64 = 0x1111_1111_1111_1111;
    for_all_roles(pawns) & by_role(pawns.token(), [FIRST, FIRST << 1, FIRST << 2, FIRST << 3])
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Position as _, Role, Square};

    use super::*;
    use crate::{board::Man, fen};

    /// The mover's and the other side's, in order and numbered alike.
    fn of(pos: &Position) -> [Vec<usize>; 2] {
        let (mut sides, list) = ([Vec::new(), Vec::new()], &mut MotifList::default());
        dispatch!(Level::new(), simd => find_structure(simd, pos, list, |_| {}));
        for &number in list.numbers() {
            let side = usize::from((number >= OF_WHITE) != pos.turn.is_white());
            sides[side].push(usize::from(number % OF_WHITE));
        }
        dispatch!(Level::new(), simd => find_the_rest(simd, pos, list, |_| {}));
        for number in list.numbers().iter().copied().map(usize::from) {
            sides[number / EACH_SIDE].push(number % EACH_SIDE);
        }
        sides.iter_mut().for_each(|motifs| motifs.sort_unstable());
        sides
    }

    /// White is to move.
    pub fn assert_white_has(fen: &str, motifs: &[usize]) {
        let [white, _] = of(&Position::of(&fen::parse(fen).unwrap()));
        for (at, motif) in motifs.iter().enumerate() {
            assert!(white.contains(motif), "{fen} lacks motif {at}");
        }
    }

    #[test]
    fn neither_the_colours_nor_the_wings_matter() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let mut position = Chess::new();
            for _ in 0..200 {
                let Some(mv) = random.choice(position.legal_moves()) else { break };
                position.play_unchecked(mv);
                let mut turned = position.to_setup(EnPassantMode::Legal).into_mirrored();
                turned.board.flip_horizontal();
                turned.castling_rights = turned.castling_rights.flip_horizontal();
                turned.ep_square = None;
                let turned = Position::of(&turned.position(CastlingMode::Chess960).unwrap());
                assert_eq!(of(&Position::of(&position)), of(&turned), "{}", fen::write(&position));
            }
        }
    }

    #[test]
    fn a_board_full_of_knights_fits_the_list() {
        let man = |at: Square| match at {
            Square::A1 => Man::new(Color::White, Role::King, at),
            Square::H8 => Man::new(Color::Black, Role::King, at),
            _ => Man::new(Color::White, Role::Knight, at),
        };
        let [white, black] = of(&Position::of_men(Square::ALL.into_iter().map(man), Color::White));
        assert_eq!(white.len() - black.len(), 62 * 6);
    }
}
