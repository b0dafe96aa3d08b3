//! The rule of the square: a king who is outside a passed pawn's square cannot catch it.
//! It holds only when the defender has nothing but king and pawns.

use shakmaty::{Color, Rank, Role, Square, attacks};

use super::{Feature, Tally, pawns};
use crate::board::State;

/// A pawn that the enemy king cannot catch.
#[derive(Clone, Copy, Debug)]
struct Runner {
    color: Color,
    from: Square,
    queening_square: Square,
    moves: u32,
}

#[inline(always)]
pub fn count(state: &State, tally: &mut impl Tally) {
    let may_apply = state.pieces(Color::White).is_empty() || state.pieces(Color::Black).is_empty();
    if may_apply && let Some(runner) = winner(state) {
        tally.add(runner.color, Feature::Unstoppable, 0);
        tally.add_times(runner.color, Feature::UnstoppableMoveToGo, 0, runner.moves as i32);
    }
}

fn winner(state: &State) -> Option<Runner> {
    match [state.turn, !state.turn].map(|color| fastest_runner(state, color)) {
        [Some(mover), Some(other)] if mover.moves <= other.moves => wins_race(state, mover, other),
        [Some(mover), Some(other)] => wins_race(state, other, mover),
        [mover, other] => mover.or(other),
    }
}

fn fastest_runner(state: &State, color: Color) -> Option<Runner> {
    if state.pieces(!color).any() {
        return None;
    }
    let passed = pawns::passed(state, color).into_iter();
    let runners = passed.filter_map(|pawn| runner(state, color, pawn));
    runners.min_by_key(|runner| (runner.moves, runner.from.file()))
}

fn runner(state: &State, color: Color, from: Square) -> Option<Runner> {
    let defender = state.king(!color);
    let queening_square = Square::from_coords(from.file(), color.relative_rank(Rank::Eighth));
    let in_the_way = pawns::ahead(color, from.into()) & state.occupied();
    if !in_the_way.is_subset(state.men(color, Role::King)) {
        return None;
    }
    // The double step makes the second rank as good as the third; the own king must step aside.
    let moves = from.distance(queening_square).min(5) + u32::from(in_the_way.any());
    let tempo = u32::from(state.turn != color);
    let is_outside = defender.distance(queening_square) > moves + tempo;
    // A king behind a pawn on its second rank is outside the square, and may still take it.
    let hangs = state.turn != color
        && defender.distance(from) == 1
        && state.attackers(from, state.occupied()).is_disjoint(state.by_color(color));
    (is_outside && !hangs).then_some(Runner { color, from, queening_square, moves })
}

/// The `first` to queen wins unless the other queens at once, which a check prevents and a
/// queen that guards the queening square punishes.
fn wins_race(state: &State, first: Runner, second: Runner) -> Option<Runner> {
    let moves_made = first.moves - u32::from(first.color == state.turn);
    let occupied = state.occupied().without(first.from).without(second.from);
    let targets = state.men(second.color, Role::King).with(second.queening_square);
    let interferes = attacks::queen_attacks(first.queening_square, occupied).intersects(targets);
    (second.moves > moves_made + 1 || interferes).then_some(first)
}

#[cfg(test)]
mod tests {
    use clockmate_tables::Outcome;
    use shakmaty::{Bitboard, CastlingMode, Chess, Position, PositionError, Setup};

    use super::*;
    use crate::{
        eval::{self, Centipawns},
        fen, installed,
    };

    fn term(text: &str) -> Centipawns {
        let terms = eval::terms(&State::of(&fen::parse(text).unwrap()));
        terms.into_iter().find(|&(name, _)| name == "rule_of_square").unwrap().1
    }

    fn king_and_pawn_endings(color: Color) -> impl Iterator<Item = Chess> {
        (0..1 << 19).filter_map(move |number: usize| {
            let mut setup = Setup { turn: Color::from_white(number >> 18 == 0), ..Setup::empty() };
            for (man, piece) in
                [color.king(), (!color).king(), color.pawn()].into_iter().enumerate()
            {
                setup.board.set_piece_at(Square::ALL[(number >> (6 * man)) % 64], piece);
            }
            let position: Chess = setup
                .position(CastlingMode::Standard)
                .or_else(PositionError::ignore_impossible_check)
                .ok()?;
            position.board().pawns().any().then_some(position)
        })
    }

    /// Draws the square as a player would, and asks whether the king is in it after his move.
    fn king_reaches_square(position: &Chess, color: Color) -> bool {
        let board = position.board();
        let (pawn, king) = (board.pawns().first().unwrap(), board.king_of(!color).unwrap());
        let rank = |square: Square| color.relative_rank(square.rank()) as u32;
        let base = rank(pawn).max(2);
        let is_inside = |square: Square| {
            rank(square) >= base && square.file().distance(pawn.file()) <= 7 - base
        };
        let can_take = position.legal_moves().iter().any(|play| play.is_capture());
        let steps =
            if position.turn() == color { Bitboard::EMPTY } else { attacks::king_attacks(king) };
        can_take || steps.with(king).into_iter().any(is_inside)
    }

    #[test]
    fn it_is_sound_and_complete_on_every_king_and_pawn_ending() {
        let tables = installed::built_in();
        let (mut fired, mut fired_behind_own_king) = (0, 0);
        for color in Color::ALL {
            for position in king_and_pawn_endings(color) {
                let board = position.board();
                let fires = winner(&State::of(&position)).is_some();
                let is_clear = pawns::ahead(color, board.pawns()).is_disjoint(board.kings());
                if fires {
                    let wins = if position.turn() == color { Outcome::Win } else { Outcome::Loss };
                    assert_eq!(
                        tables.probe(&position).unwrap().outcome(),
                        wins,
                        "{}",
                        fen::write(&position)
                    );
                    fired += 1;
                    fired_behind_own_king += u32::from(!is_clear);
                } else if is_clear && !position.is_stalemate() {
                    assert!(king_reaches_square(&position, color), "{}", fen::write(&position));
                }
            }
        }
        assert!(
            fired > 100_000 && fired_behind_own_king > 1_000,
            "{fired}, {fired_behind_own_king}"
        );
    }

    #[test]
    fn the_tempo_the_double_step_and_the_own_king_each_decide() {
        assert!(term("8/8/8/5k2/P7/8/8/7K w") > 0);
        assert_eq!(term("8/8/8/5k2/P7/8/8/7K b"), 0);
        assert!(term("8/8/8/6k1/8/8/P7/7K w") > 0);
        assert_eq!(term("8/K7/8/5k2/P7/8/8/8 w"), 0);
        assert!(term("8/K7/8/6k1/P7/8/8/8 w") > 0);
    }

    #[test]
    fn a_defending_piece_suspends_it() {
        assert_eq!(term("7n/8/8/5k2/P7/8/8/7K w"), 0);
    }

    #[test]
    fn races_go_to_the_side_that_stops_the_other_queen() {
        // Both queen; White is two moves ahead; Black is; a8 guards h1; b8 is check.
        assert_eq!(term("8/8/7k/1P6/6p1/K7/8/8 w"), 0);
        assert!(term("8/8/1P5k/8/6p1/K7/8/8 w") > 0);
        assert!(term("8/8/7k/1P6/8/K5p1/8/8 b") < 0);
        assert!(term("8/8/7k/P7/7p/K7/8/8 w") > 0);
        assert!(term("7k/8/8/1P6/6p1/K7/8/8 w") > 0);
    }

    #[test]
    fn cray_blitz_is_winning_a_pawn_ending_two_pawns_down() {
        let position = fen::parse("4k3/p7/3P2K1/5p1p/8/4P1P1/5P1P/8 b - - 0 47").unwrap();
        assert!(eval::Evaluator::default().evaluate(&State::of(&position)) > 100);
    }
}
