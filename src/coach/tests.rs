//! `pictures.txt` draws positions, with the attacker to move, and says what holds in each.
//! Where it has an `x`, those mark all of the lone king's area.

use shakmaty::{Bitboard, Board, Color, Setup, Square};

use super::{
    attributes::*,
    choosing::choose,
    rules::{Goal, RULES},
    *,
};
use crate::{board::GameEnd, fen, pgn, system::installed};

struct Picture {
    title: &'static str,
    men: Men,
    marked: Bitboard,
    claims: Vec<(&'static str, &'static str)>,
}

fn pictures() -> impl Iterator<Item = Picture> {
    let lines: Vec<&str> = include_str!("pictures.txt").lines().collect();
    let blocks: Vec<Vec<&str>> = lines.split(|line| line.is_empty()).map(<[_]>::to_vec).collect();
    blocks.into_iter().map(|block| {
        let words: Vec<&str> = block[1..].iter().flat_map(|line| line.split(' ')).collect();
        let find = |sign| {
            Square::ALL
                .into_iter()
                .filter(|&at| words[at.flip_vertical() as usize] == sign)
                .collect::<Bitboard>()
        };
        let [king, bishop, knight, lone] =
            ["K", "B", "N", "k"].map(|man| find(man).first().unwrap());
        Picture {
            title: block[0],
            men: Men { king, bishop, knight, lone },
            marked: find("x"),
            claims: words[64..].iter().map(|claim| claim.split_once('=').unwrap()).collect(),
        }
    })
}

/// The eight ways to turn the board, which cover both bishops.
fn views(men: Men) -> Vec<Men> {
    let mut views = vec![men];
    for flip in [Square::flip_horizontal, Square::flip_vertical, Square::flip_diagonal] {
        for Men { king, bishop, knight, lone } in views.clone() {
            views.push(Men {
                king: flip(king),
                bishop: flip(bishop),
                knight: flip(knight),
                lone: flip(lone),
            });
        }
    }
    views
}

pub fn position_of(men: Men, turn: Color) -> Option<Chess> {
    let ours = [(men.king, turn.king()), (men.bishop, turn.bishop()), (men.knight, turn.knight())];
    let board = Board::from_iter(ours.into_iter().chain([(men.lone, (!turn).king())]));
    (board.occupied().count() == 4)
        .then(|| fen::position(Setup { board, turn, ..Setup::empty() }).ok())?
}

fn value_of(name: &str, men: Men) -> String {
    let rule = || choose(men, &[men], Method { level: 2, as_published: true }).unwrap().rule;
    match name {
        "checkmate" => (rule() == 1).to_string(),
        "min_area" => min_area(men).to_string(),
        "knight_prepare" => knight_prepare(men).to_string(),
        "king_area" => king_area(men).to_string(),
        "wrong_corner_way" => wrong_corner_way(men).to_string(),
        "kdist" => kdist(men).to_string(),
        "mkdist" => mkdist(men).to_string(),
        "edist" => edist(men).to_string(),
        "ndist" => ndist(men).to_string(),
        "rcdist" => rcdist(men).to_string(),
        "cpdist" => cpdist(men).to_string(),
        "piece_safety" => piece_safety(men).to_string(),
        "white_king_more_central" => white_king_more_central(men).to_string(),
        "knight_on_edge" => knight_on_edge(men).to_string(),
        "rule" => rule().to_string(),
        _ => panic!("{name} is unknown"),
    }
}

#[test]
fn what_a_picture_says_holds_however_the_board_is_turned() {
    for Picture { title, men, marked, claims } in pictures() {
        assert!(marked.is_empty() || area(men) == marked.with(men.lone), "{title}");
        for view in views(men) {
            for &(name, value) in &claims {
                assert_eq!(value_of(name, view), value, "{name} in {title}, as {view:?}");
            }
        }
    }
}

#[test]
fn every_rule_has_a_picture_and_a_lesson_in_which_it_is_the_advice() {
    let coach = Coach { tables: &installed::built_in(), method: Method::USUAL };
    for rule in &RULES {
        let number = rule.number.to_string();
        assert!(pictures().any(|picture| picture.claims.contains(&("rule", &number))), "{number}");
        let mut lessons = CHAPTERS.iter().flat_map(|phase| phase.lessons);
        let sample =
            lessons.find(|lesson| lesson.rule == rule.number).unwrap().sample(&coach).unwrap();
        assert_eq!(sample.moves[0].reason, Some(Reason::Rule(rule.number)));
    }
}

/// By shakmaty's rules, with nothing remembered or cut off.
fn forces(position: &Chess, mv: Move, goal: &Goal, start: &Chess, moves: u8) -> bool {
    let child = position.after(mv);
    let holds = |reply: &Move| {
        let next = child.after(*reply);
        let goes_on =
            || next.legal_moves().iter().any(|&mv| forces(&next, mv, goal, start, moves - 1));
        let men = Men::of(&next).filter(|_| next.board() != start.board());
        men.is_some_and(|(men, _)| goal.cost(men).is_some() || moves > 1 && goes_on())
    };
    !child.is_stalemate() && child.legal_moves().iter().all(holds)
}

#[test]
fn the_advice_is_the_first_rule_that_a_plain_search_can_force() {
    let coach =
        Coach { tables: &installed::built_in(), method: Method { level: 2, as_published: false } };
    for seed in 0..300 {
        let difficulty = [Difficulty::Easy, Difficulty::Any][seed as usize % 2];
        let (men, _) = Men::of(&coach.random_start(difficulty, seed).unwrap()).unwrap();
        let position = &position_of(men, Color::from_white(seed % 3 == 0)).unwrap();
        let wins = coach.tables.ranked_moves(position).unwrap();
        let serving = |rule| {
            let goal = Goal::new(rule, men);
            wins.iter()
                .filter(|ranked| ranked.value > Value::Draw)
                .map(|ranked| ranked.play)
                .filter(|&mv| forces(position, mv, &goal, position, 2))
                .collect::<Vec<_>>()
        };
        let mut applying = RULES.iter().filter(|rule| (rule.condition)(men));
        let first = applying.find(|rule| !serving(rule).is_empty());

        let advice = coach.advise(&Game::new(position.clone())).unwrap().unwrap();
        let name = fen::write(position);
        if coach.tables.probe(position).unwrap() >= Value::Win(3) {
            assert_eq!(advice.reason, Reason::Rule(1), "{name}");
        } else if let Some(rule) = first {
            assert_eq!(advice.reason, Reason::Rule(rule.number), "{name}");
            let names = |moves: &[Move]| {
                moves
                    .iter()
                    .map(|&mv| pgn::san(position, mv))
                    .collect::<std::collections::BTreeSet<_>>()
            };
            assert_eq!(names(&advice.serving), names(&serving(rule)), "{name}");
            assert!(advice.serving.contains(&advice.mv), "{name}");
        } else {
            assert_eq!(advice.reason, Reason::NoRule, "{name}");
        }
    }
}

#[test]
fn the_net_mates_from_the_last_clock_and_credits_no_rule_with_its_moves() {
    let coach =
        Coach { tables: &installed::built_in(), method: Method { level: 1, as_published: true } };
    let mut by_clock = 0;
    for seed in 0..200 {
        let fresh = coach.random_start(Difficulty::Any, seed).unwrap();
        let last = 100 - coach.tables.probe(&fresh).unwrap().plies().unwrap();
        let start = fen::with_clock(&fresh, last.saturating_sub([0, 1, 9, 99][seed as usize % 4]));
        let (mut game, mut faced) = (Game::new(start.clone()), Vec::new());
        for told in coach.example(&start).unwrap().moves {
            if let Some(reason) = told.reason {
                let (men, _) = Men::of(game.position()).unwrap();
                faced.push(men);
                let chosen = choose(men, &faced, coach.method)
                    .and_then(|choice| men.move_to(choice.chosen, game.position()));
                assert_eq!(reason.rule().is_some(), chosen == Some(told.mv));
                by_clock += usize::from(matches!(reason, Reason::Clock(_)));
            }
            game.play(told.mv);
            assert!(game.end() != Some(GameEnd::Repetition));
        }
        assert!(game.position().is_checkmate() && game.position().halfmoves() <= 100, "{seed}");
    }
    assert!(by_clock > 200);
}

#[test]
fn advice_avoids_a_third_repetition_and_still_mates() {
    let coach = Coach { tables: &installed::built_in(), method: Method::USUAL };
    let mut game = Game::new(fen::parse("7k/8/6KB/5N2/8/8/8/8 b").unwrap());
    // After Ne7+ Kh8, Bg7 would mate; the student goes round instead, twice.
    for san in ["Kg8", "Ne7+", "Kh8", "Nf5", "Kg8", "Ne7+", "Kh8", "Nc6", "Kg8"] {
        game.play(pgn::typed_move(game.position(), san).unwrap().unwrap());
    }
    let first = coach.advise(&game).unwrap().unwrap();
    assert_ne!(pgn::san(game.position(), first.mv), "Ne7+");
    while game.end().is_none() {
        let advised = coach.advise(&game).unwrap().map(|advice| advice.mv);
        let legal = game.position().legal_moves();
        let claim = legal.iter().copied().find(|&mv| game.would_draw(&game.position().after(mv)));
        game.play(advised.or(claim).unwrap_or(legal[0]));
    }
    assert_eq!(game.end(), Some(GameEnd::Checkmate));
}
