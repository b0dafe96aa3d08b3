//! The static evaluation: what a position is worth without looking ahead.

mod king_safety;
mod pawns;
mod pieces;
mod placement;
mod rule_of_square;
mod tapered;

use shakmaty::{Board, Chess, Color, Position};

use self::tapered::{Phase, Tapered};

pub type Centipawns = i32;

const TEMPO: Tapered = Tapered::new(14, 6);

/// Each term's name and worth to White. They add up to the evaluation.
pub type Terms = [(&'static str, Centipawns); 11];

/// For the side to move.
pub fn evaluate(position: &Chess) -> Centipawns {
    let total: Centipawns = terms(position).iter().map(|(_, worth)| worth).sum();
    position.turn().fold_wb(total, -total)
}

#[inline]
pub fn terms(position: &Chess) -> Terms {
    let (board, turn) = (position.board(), position.turn());
    let phase = Phase::of(board);
    let balance = |term: fn(&Board, Color) -> Tapered| {
        (term(board, Color::White) - term(board, Color::Black)).at(phase)
    };
    let [white, black] = Color::ALL.map(|color| pieces::Activity::of(board, color));

    let mut terms = [
        ("material", balance(placement::material)),
        ("placement", balance(placement::squares)),
        ("mobility", (white.mobility - black.mobility).at(phase)),
        ("pieces", balance(pieces::posts)),
        ("pawn_structure", balance(pawns::structure)),
        ("passed_pawns", balance(pawns::passers)),
        ("rule_of_square", rule_of_square::worth(board, turn)),
        ("king_shelter", balance(king_safety::shelter)),
        ("king_attack", (king_safety::attack(&white) - king_safety::attack(&black)).at(phase)),
        ("tempo", turn.fold_wb(1, -1) * TEMPO.at(phase)),
        ("drawish", 0),
    ];
    let [others @ .., (_, drawish)] = &mut terms;
    *drawish = -discount(board, others.iter().map(|(_, worth)| worth).sum());
    terms
}

/// What comes off a lead that seldom wins: no pawns, and no more than a minor piece ahead.
fn discount(board: &Board, lead: Centipawns) -> Centipawns {
    let leader = Color::from_white(lead > 0);
    let pieces = |color| {
        let men = board.material_side(color);
        3 * i32::from(men.knight + men.bishop) + 5 * i32::from(men.rook) + 9 * i32::from(men.queen)
    };
    let is_drawish =
        board.by_piece(leader.pawn()).is_empty() && pieces(leader) - pieces(!leader) <= 3;
    if is_drawish { lead * 3 / 4 } else { 0 }
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, EnPassantMode};

    use super::*;

    #[test]
    fn swapping_the_colours_changes_nothing_for_the_side_to_move() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let mut position = Chess::new();
            while let Some(play) =
                random.choice(position.legal_moves()).filter(|_| position.halfmoves() < 100)
            {
                position.play_unchecked(play);
                let swapped = position.to_setup(EnPassantMode::Legal).into_mirrored();
                let swapped: Chess = swapped.position(CastlingMode::Standard).unwrap();
                assert_eq!(
                    evaluate(&position),
                    evaluate(&swapped),
                    "{}",
                    crate::fen::write(&position)
                );
            }
        }
    }
}
