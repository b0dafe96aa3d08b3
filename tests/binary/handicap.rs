//! `UCI_Elo`.

use shakmaty::{CastlingMode, Chess, Position, fen::Fen, uci::UciMove};

use crate::client::Client;

/// Against the tables' defence.
fn mates(elo: u32, fen: &str) -> bool {
    let mut players = [(); 2].map(|()| Client::new());
    players[0].send(format!(
        "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value {elo}"
    ));
    let mut position: Chess =
        fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
    let mut game = format!("position fen {fen} moves");
    for ply in 0..100 {
        let answer = players[ply % 2].ask(format!("{game}\ngo depth {}", [99, 1][ply % 2]));
        game = format!("{game} {}", answer.best());
        position
            .play_unchecked(answer.best().parse::<UciMove>().unwrap().to_move(&position).unwrap());
        if position.is_game_over() {
            break;
        }
    }
    position.is_checkmate()
}

#[test]
fn each_rating_gives_the_mates_that_its_players_know() {
    for (elo, men) in
        [(1000, "Q6K"), (1000, "RR5K"), (1200, "R6K"), (1500, "Q6K"), (1500, "R6K"), (1800, "BB5K")]
    {
        assert!(mates(elo, &format!("8/8/4k3/8/8/8/8/{men} w")), "{elo}: {men}");
    }
}
