//! Counts the tree of legal moves, the usual test of a move generator.

use super::State;

/// The lines of so many plies, or `None` once `is_stopped`.
pub fn perft(state: &State, depth: u32, is_stopped: &impl Fn() -> bool) -> Option<u64> {
    let below = |&play| {
        let mut child = state.clone();
        child.make(play);
        perft(&child, depth - 1, is_stopped)
    };
    match depth {
        0 => Some(1),
        1 => Some(state.legal_moves().len() as u64),
        _ if is_stopped() => None,
        _ => state.legal_moves().iter().map(below).sum(),
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Board, CastlingMode, Chess, Position, Setup};

    use super::*;
    use crate::{board::Play, fen};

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
            let count = perft(&State::of(&position), 4, &|| false);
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
            let mut state = State::of(&position);
            for ply in 0..300 {
                let moves = position.legal_moves();
                let sorted = |mut plays: Vec<Play>| {
                    plays.sort_by_key(|play| play.0);
                    plays
                };
                let expected = sorted(moves.iter().map(|&play| Play::of(play)).collect());
                assert_eq!(sorted(state.legal_moves().to_vec()), expected);
                if ply % 16 == 0 {
                    let legal = (0..=u16::MAX).map(Play).filter(|&play| state.is_legal(play));
                    assert_eq!(legal.collect::<Vec<_>>(), expected, "{}", fen::write(&position));
                }
                assert_eq!(state, State::of(&position), "{}", fen::write(&position));
                assert_eq!(state.to_chess().as_ref(), Some(&position));
                assert_eq!(state.is_dead(), position.is_insufficient_material());

                let Some(play) = random.choice(moves) else { break };
                position.play_unchecked(play);
                state.make(Play::of(play));
            }
        }
    }
}
