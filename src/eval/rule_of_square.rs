//! The rule of the square: a king who is outside a passed pawn's square cannot catch it.
//! It holds only when the defender has nothing but king and pawns.

use shakmaty::{Color, Rank, Role, Square, attacks};

use super::Centipawns;
use crate::board::{Position, ahead, passed};

/// A pawn that the enemy king cannot catch.
#[derive(Clone, Copy, Debug)]
pub struct Runner {
    pub color: Color,
    from: Square,
    queening_square: Square,
    pub moves: u32,
}

/// Beside the network, a pawn that cannot be caught adds this.
const BONUS: Centipawns = 30;
/// If no enemy pawn can answer it, the lead is at least this, less so much for each move to go.
/// That stays under a queen's worth, so that promoting gains.
const CERTAIN_LEAD: Centipawns = 700;
const LEAD_PER_MOVE: Centipawns = 40;

/// The network's value for the side to move, with what the rule knows.
#[inline(always)]
pub fn beside_network(pos: &Position, value: Centipawns) -> Centipawns {
    let Some(runner) = winner(pos) else { return value };
    let sign = if runner.color == pos.turn { 1 } else { -1 };
    let mut lead = sign * value + BONUS;
    if is_unanswerable(pos, runner) {
        lead = lead.max(CERTAIN_LEAD - LEAD_PER_MOVE * runner.moves as Centipawns);
    }
    sign * lead
}

/// No check delays it, and when it queens no enemy pawn can have come within three moves of doing so,
/// whatever stood in its way.
fn is_unanswerable(pos: &Position, runner: Runner) -> bool {
    let replies = runner.moves - u32::from(runner.color == pos.turn);
    let moves_to_go = |pawn: Square| (runner.color.relative_rank(pawn.rank()) as u32).min(5);
    let is_slow = |pawn| moves_to_go(pawn) > replies + 3;
    !(pos.is_check() && pos.turn == runner.color)
        && pos.men(!runner.color, Role::Pawn).into_iter().all(is_slow)
}

/// The pawn that queens in time, if there is one.
#[inline(always)]
pub fn winner(pos: &Position) -> Option<Runner> {
    let may_apply = pos.pieces(Color::White).is_empty() || pos.pieces(Color::Black).is_empty();
    if may_apply { race(pos) } else { None }
}

fn race(pos: &Position) -> Option<Runner> {
    match [pos.turn, !pos.turn].map(|color| fastest_runner(pos, color)) {
        [Some(mover), Some(other)] if mover.moves <= other.moves => wins_race(pos, mover, other),
        [Some(mover), Some(other)] => wins_race(pos, other, mover),
        [mover, other] => mover.or(other),
    }
}

fn fastest_runner(pos: &Position, color: Color) -> Option<Runner> {
    if pos.pieces(!color).any() {
        return None;
    }
    let passed = passed(pos, color).into_iter();
    let runners = passed.filter_map(|pawn| runner(pos, color, pawn));
    runners.min_by_key(|runner| (runner.moves, runner.from.file()))
}

fn runner(pos: &Position, color: Color, from: Square) -> Option<Runner> {
    let defender = pos.king(!color);
    let queening_square = Square::from_coords(from.file(), color.relative_rank(Rank::Eighth));
    let in_the_way = ahead(color, from.into()) & pos.occupied();
    if !in_the_way.is_subset(pos.men(color, Role::King)) {
        return None;
    }
    // The double step makes the second rank as good as the third; the own king must step aside.
    let moves = from.distance(queening_square).min(5) + u32::from(in_the_way.any());
    let tempo = u32::from(pos.turn != color);
    let is_outside = defender.distance(queening_square) > moves + tempo;
    // A king behind a pawn on its second rank is outside the square, and may still take it.
    let hangs = pos.turn != color
        && defender.distance(from) == 1
        && pos.attackers(from, pos.occupied()).is_disjoint(pos.by_color(color));
    (is_outside && !hangs).then_some(Runner { color, from, queening_square, moves })
}

/// The `first` to queen wins unless the other queens at once, which a check prevents and a
/// queen that guards the queening square punishes.
fn wins_race(pos: &Position, first: Runner, second: Runner) -> Option<Runner> {
    let moves_made = first.moves - u32::from(first.color == pos.turn);
    let occupied = pos.occupied().without(first.from).without(second.from);
    let targets = pos.men(second.color, Role::King).with(second.queening_square);
    let interferes = attacks::queen_attacks(first.queening_square, occupied).intersects(targets);
    (second.moves > moves_made + 1 || interferes).then_some(first)
}

#[cfg(test)]
mod tests {
    use clockmate_tables::Outcome;
    use shakmaty::{Bitboard, CastlingMode, Chess, Position as _, PositionError, Setup};

    use super::*;
    use crate::{eval::Evaluation, fen, system::installed};

    /// Its sign, which is the same under both evaluations.
    fn term(text: &str) -> Centipawns {
        let signs = [Evaluation::default(), Evaluation::HandWritten].map(|evaluation| {
            let terms = evaluation.terms(&Position::of(&fen::parse(text).unwrap()));
            terms.into_iter().find(|&(name, _)| name == "rule_of_square").unwrap().1.signum()
        });
        assert_eq!(signs[0], signs[1], "{text}");
        signs[0]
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
        let can_take = position.legal_moves().iter().any(|mv| mv.is_capture());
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
                let fires = winner(&Position::of(&position)).is_some();
                let is_clear = ahead(color, board.pawns()).is_disjoint(board.kings());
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
    fn what_it_calls_certain_the_tables_call_won() {
        let (tables, mut random, mut certain) =
            (installed::built_in(), fastrand::Rng::with_seed(1), 0);
        let mut wrong = Vec::new();
        for _ in 0..100_000 {
            let mut setup = Setup { turn: Color::from_white(random.bool()), ..Setup::empty() };
            let fourth = Color::from_white(random.bool()).pawn();
            for piece in [Color::White.king(), Color::Black.king(), Color::White.pawn(), fourth] {
                setup.board.set_piece_at(Square::new(random.u32(..64)), piece);
            }
            let Ok(position) = setup.position::<Chess>(CastlingMode::Standard) else { continue };
            let pos = &Position::of(&position);
            if let Some(runner) = winner(pos).filter(|&runner| is_unanswerable(pos, runner))
                && !position.is_stalemate()
            {
                let wins = if pos.turn == runner.color { Outcome::Win } else { Outcome::Loss };
                if tables.probe(&position).unwrap().outcome() != wins {
                    wrong.push(fen::write(&position));
                }
                assert!(beside_network(pos, 0).abs() >= 400);
                certain += 1;
            }
        }
        assert!(certain > 10_000 && wrong.is_empty(), "{certain}, {wrong:#?}");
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
        for evaluation in [Evaluation::default(), Evaluation::HandWritten] {
            let terms = evaluation.terms(&Position::of(&position));
            assert!(terms.iter().any(|&(name, worth)| name == "rule_of_square" && worth < 0));
        }
        let terms = Evaluation::HandWritten.terms(&Position::of(&position));
        assert!(terms.iter().map(|(_, worth)| worth).sum::<Centipawns>() < -100);
    }
}
