//! Counts the tree of legal moves, the usual test of a move generator.

use super::Position;

/// The lines of so many plies, or `None` once `is_stopped`.
pub fn perft(pos: &Position, depth: u32, is_stopped: &impl Fn() -> bool) -> Option<u64> {
    let below = |&mv| {
        let mut child = pos.clone();
        child.make(mv);
        perft(&child, depth - 1, is_stopped)
    };
    match depth {
        0 => Some(1),
        1 => Some(pos.legal_moves().len() as u64),
        _ if is_stopped() => None,
        _ => pos.legal_moves().iter().map(below).sum(),
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Board, CastlingMode, Chess, Position as _, Setup};

    use super::*;
    use crate::{board::Move, fen};

    const AWKWARD: [&str; 6] = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w",
        "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b",
        "4k3/8/8/8/8/8/8/rR1K2R1 w GB",
        "1r2k1r1/8/8/8/8/8/8/5RKR w HFgb",
        "8/8/8/2k5/2pPp3/8/8/4K3 b - d3",
    ];

    #[test]
    fn counts_equal_shakmatys() {
        for text in AWKWARD {
            let position = fen::parse(text).unwrap();
            let count = perft(&Position::of(&position), 4, &|| false);
            assert_eq!(count, Some(shakmaty::perft(&position, 4)), "{text}");
        }
    }

    #[test]
    fn random_games_agree_with_shakmaty_at_every_move() {
        let mut random = fastrand::Rng::with_seed(1);
        let shuffled = (0..960).step_by(16).map(|number| {
            let board = Board::chess960(number);
            let setup = Setup { castling_rights: board.rooks(), board, ..Setup::initial() };
            setup.position::<Chess>(CastlingMode::Chess960).unwrap()
        });
        for mut position in shuffled.chain(AWKWARD.map(|text| fen::parse(text).unwrap())) {
            let mut pos = Position::of(&position);
            for ply in 0..300 {
                let moves = position.legal_moves();
                let sorted = |mut moves: Vec<Move>| {
                    moves.sort_by_key(|mv| mv.0);
                    moves
                };
                let expected = sorted(moves.iter().map(|&mv| Move::of(mv)).collect());
                assert_eq!(sorted(pos.legal_moves().to_vec()), expected);
                if ply % 16 == 0 {
                    let legal = (0..=u16::MAX).map(Move).filter(|&mv| pos.is_legal(mv));
                    assert_eq!(legal.collect::<Vec<_>>(), expected, "{}", fen::write(&position));
                }
                assert_eq!(pos, Position::of(&position), "{}", fen::write(&position));
                assert_eq!(pos.to_chess().as_ref(), Some(&position));
                assert_eq!(pos.is_dead(), position.is_insufficient_material());

                let Some(mv) = random.choice(moves) else { break };
                let before = pos.clone();
                position.play_unchecked(mv);
                pos.make(Move::of(mv));
                if !mv.is_zeroing() && pos.castling == before.castling {
                    let is_reached = |from: &Position| from.can_reach(pos.occupied(), pos.key);
                    assert!(is_reached(&before) || before.en_passant.is_some());
                    assert!(!is_reached(&pos));
                }
            }
        }
    }
}
