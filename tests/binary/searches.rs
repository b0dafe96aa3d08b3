//! Moves, scores and lines.

use std::collections::BTreeMap;

use serde::Deserialize;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, fen::Epd, fen::Fen, uci::UciMove};

use crate::client::{Answer, Client};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    position: String,
    go: Option<String>,
    best: Option<String>,
    #[serde(default)]
    avoid: String,
    score: Option<String>,
}

/// The positions of a game, from the words of a `position` command.
fn game(text: &str) -> Vec<Chess> {
    let (start, moves) = text.split_once(" moves").unwrap_or((text, ""));
    let start = start.strip_prefix("fen ").map(|fen| fen.parse::<Fen>().unwrap());
    let mut positions =
        vec![start.unwrap_or_default().into_position(CastlingMode::Standard).unwrap()];
    moves.split_whitespace().for_each(|word| play(&mut positions, word));
    positions
}

fn play(positions: &mut Vec<Chess>, word: &str) {
    let last = positions.last().unwrap().clone();
    let mv = word.parse::<UciMove>().unwrap().to_move(&last).unwrap();
    positions.push(last.play(mv).unwrap());
}

fn is_threefold(positions: &[Chess]) -> bool {
    positions.iter().filter(|&position| Some(position) == positions.last()).count() >= 3
}

fn assert_sound_line(mut positions: Vec<Chess>, answer: &Answer, rank: usize, name: &str) {
    let line = answer.field(rank, "pv");
    let mate =
        answer.score(rank).strip_prefix("mate ").map(|moves| moves.parse::<isize>().unwrap());
    for word in &line {
        assert!(
            mate.is_none()
                || positions.last().unwrap().halfmoves() < 100 && !is_threefold(&positions),
            "{name}"
        );
        play(&mut positions, word);
    }
    if let Some(moves) = mate {
        assert_eq!(line.len(), 2 * moves.unsigned_abs() - usize::from(moves > 0), "{name}");
        assert!(positions.last().unwrap().is_checkmate(), "{name}");
    }
}

/// One engine answers them all, so what is hashed at one clock must not leak to another.
#[test]
fn the_cases_in_the_data_file() {
    let cases: BTreeMap<String, Case> = toml::from_str(include_str!("searches.toml")).unwrap();
    let mut client = Client::new();
    for (name, case) in cases {
        let answer = client.ask(format!(
            "position {}\ngo {}",
            case.position,
            case.go.as_deref().unwrap_or("depth 6")
        ));
        let is_among = |moves: &str| moves.split(' ').any(|word| word == answer.best());
        assert!(
            case.best.is_none_or(|best| is_among(&best)) && !is_among(&case.avoid),
            "{name}: {:#?}",
            answer.lines
        );
        assert!(
            case.score.is_none_or(|score| score == answer.score(1)),
            "{name}: {:#?}",
            answer.lines
        );
        assert_eq!(answer.field(1, "pv").first().unwrap_or(&"0000"), &answer.best(), "{name}");
        assert_sound_line(game(&case.position), &answer, 1, &name);
    }
}

#[test]
fn every_variation_arrives_in_order() {
    let mut client = Client::new();
    client.send("setoption name MultiPV value 5");
    for position in
        ["startpos", "fen 8/8/8/8/8/k7/2PK4/8 w - - 96 120", "fen 8/8/4k3/8/8/4K3/4P3/8 b"]
    {
        let answer = client.ask(format!("position {position}\ngo depth 5"));
        let mut firsts: Vec<_> = (1..=5).map(|rank| answer.field(rank, "pv")[0]).collect();
        assert_eq!(firsts[0], answer.best());
        firsts.sort_unstable();
        firsts.dedup();
        assert_eq!(firsts.len(), 5, "{position}");
        for rank in 1..=5 {
            assert!(
                answer.lines[answer.lines.len() + rank - 7].contains(&format!(" multipv {rank} "))
            );
            assert_sound_line(game(position), &answer, rank, position);
        }
    }
}

#[test]
fn a_search_that_is_cut_short_claims_no_faster_loss_than_there_is() {
    let mut client = Client::new();
    client.send("setoption name Hash value 1");
    for (fen, truth) in [
        ("b5n1/2Np2rr/6p1/1RRp1P2/P2k1B2/2pP1K1p/ppPpP3/3N2b1 b", -3),
        ("1r3n2/2pB1pq1/1b4p1/N1RNR2b/KP1kpp1r/1p2p3/1PP2Q1n/8 b", -4),
    ] {
        let mut bounds = 0;
        for nodes in (50..2000).step_by(50) {
            let score =
                client.ask(format!("ucinewgame\nposition fen {fen}\ngo nodes {nodes}")).score(1);
            let Some(mate) = score.strip_prefix("mate ") else { continue };
            match mate.parse::<i32>() {
                Ok(moves) => assert!(moves <= truth, "{fen}: {score} in {nodes} nodes"),
                Err(_) => bounds += usize::from(mate.ends_with(" lowerbound")),
            }
        }
        assert!(bounds > 0, "{fen}");
    }
}

/// Minimax with the whole rule of repetition: whether White mates within so many plies.
fn white_mates(positions: &mut Vec<Chess>, plies: usize) -> bool {
    let position = positions.last().unwrap().clone();
    if position.is_game_over() || is_threefold(positions) || plies == 0 {
        return position.is_checkmate();
    }
    let mut outcomes = position.legal_moves().into_iter().map(|mv| {
        positions.push(position.clone().play(mv).unwrap());
        let mates = white_mates(positions, plies - 1);
        positions.pop();
        mates
    });
    if position.turn().is_white() {
        outcomes.any(|mates| mates)
    } else {
        outcomes.all(|mates| mates)
    }
}

#[test]
fn mates_round_repetitions_are_as_fast_as_minimax_finds() {
    const HORIZON: usize = 7;
    let (mut client, mut random) = (Client::new(), fastrand::Rng::with_seed(1));
    let (mut compared, mut slowed) = (0, 0);
    while slowed < 10 {
        // Walk away from a mate, twice through each position.
        let mut text = "fen 7k/8/6K1/8/8/8/8/5R2 b - - 0 1 moves".to_owned();
        for _ in 0..[1, 3][random.usize(..2)] {
            let mut positions = game(&text);
            let mut pick = |positions: &mut Vec<Chess>| {
                let word = random
                    .choice(positions.last()?.legal_moves())?
                    .to_uci(CastlingMode::Standard)
                    .to_string();
                play(positions, &word);
                Some(word)
            };
            let Some([one, two]) =
                pick(&mut positions).zip(pick(&mut positions)).map(<[_; 2]>::from)
            else {
                break;
            };
            let back = |word: &str| format!("{}{}", &word[2..], &word[..2]);
            let cycle = format!(" {one} {two} {0} {1} {one} {two} {0}", back(&one), back(&two));
            if client.ask(format!("position {text}{cycle}\ngo depth 1")).messages().is_empty() {
                text += &cycle;
            }
        }
        let mut positions = game(&text);
        let is_over = (1..=positions.len()).any(|end| is_threefold(&positions[..end]));
        if is_over || positions.last().unwrap().turn().is_black() {
            continue;
        }
        let answer = client.ask(format!("position {text}\ngo depth 3"));
        let plies = answer.field(1, "pv").len();
        if answer.score(1).starts_with("mate") && plies <= HORIZON {
            assert_sound_line(positions.clone(), &answer, 1, &text);
            assert!(
                white_mates(&mut positions, plies)
                    && (plies < 2 || !white_mates(&mut positions, plies - 2)),
                "{text}"
            );
            let alone = Epd::from_position(positions.last().unwrap(), EnPassantMode::Legal);
            slowed += usize::from(
                client.ask(format!("position fen {alone}\ngo depth 3")).score(1) != answer.score(1),
            );
        }
        compared += 1;
        assert!(compared < 20_000, "only {slowed} histories made a difference");
    }
}
