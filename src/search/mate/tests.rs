//! The mate search against plain minimax, the tables and the rules.

use std::{collections::BTreeSet, sync::Arc};

use clockmate_tables::Tablebase;
use shakmaty::{CastlingMode, Chess, Move, Position, uci::UciMove};

use crate::{
    board::Game,
    fen,
    search::{Bound, Library, Limits, Report, Request, Searcher, Signals, Style},
    system::installed,
};

fn without_tables() -> Searcher {
    Searcher::with_hash(Arc::new(Library::from(Tablebase::new())), 1)
}

fn search(searcher: &mut Searcher, game: &Game, mate: u32, variations: usize) -> Report {
    let limits = &Limits { mate: Some(mate), ..Limits::default() };
    let (signals, style) = (&Signals::new(), Style::default());
    searcher.search(&Request { game, moves: &[], variations, limits, signals, style }, &mut |_| {})
}

/// Every first move that mates in time. Each line must be as long as its score, and end in mate.
fn solutions(searcher: &mut Searcher, game: &Game, mate: u32) -> BTreeSet<String> {
    let report = search(searcher, game, mate, 256);
    assert!(report.lists_every_mate);
    let in_time = |moves: i32| (1..=mate as i32).contains(&moves);
    let mating =
        report.variations.iter().filter(|pv| pv.score.moves_to_mate().is_some_and(in_time));
    mating
        .map(|pv| {
            let end = pv.moves.iter().fold(game.position().clone(), |it, &mv| it.play(mv).unwrap());
            assert!(end.is_checkmate() && pv.bound == Bound::Exact);
            assert_eq!(pv.score.plies_to_mate(), Some(pv.moves.len()));
            name(pv.moves[0])
        })
        .collect()
}

fn name(mv: Move) -> String {
    mv.to_uci(CastlingMode::Standard).to_string()
}

fn mates(position: &Chess, mv: Move, moves: u32) -> bool {
    let child = position.clone().play(mv).unwrap();
    let is_lost = |&reply: &Move| {
        let next = child.clone().play(reply).unwrap();
        next.legal_moves().into_iter().any(|mv| mates(&next, mv, moves - 1))
    };
    let may_go_on = moves > 1 && child.halfmoves() < 100 && !child.is_stalemate();
    position.halfmoves() < 100
        && (child.is_checkmate() || may_go_on && child.legal_moves().iter().all(is_lost))
}

#[test]
fn it_lists_just_the_moves_that_minimax_does_at_any_clock() {
    let (mut random, mut searcher, mut solved) = (fastrand::Rng::with_seed(1), without_tables(), 0);
    for start in [
        "7k/5p1p/5K2/6P1/8/8/2R5/1B6 w",
        "k7/p1P5/1pK5/8/1P1N4/8/8/7R w",
        "8/8/8/8/1q6/5k2/4p1P1/6K1 b",
        "4k3/8/4K3/2N5/8/8/7p/R7 w",
    ] {
        for _ in 0..12 {
            let mut position = fen::parse(start).unwrap();
            for _ in 0..2 * random.usize(..3) {
                random.choice(position.legal_moves()).inspect(|&mv| position.play_unchecked(mv));
            }
            let (clock, mate) = (random.choice([0, 0, 95, 96, 97, 98]).unwrap(), random.u32(2..=3));
            let position = fen::with_clock(&position, clock);
            let legal = position.legal_moves().into_iter();
            let expected: BTreeSet<_> =
                legal.filter(|&mv| mates(&position, mv, mate)).map(name).collect();
            let found = solutions(&mut searcher, &Game::new(position.clone()), mate);
            assert_eq!(found, expected, "mate in {mate}: {}", fen::write(&position));
            solved += usize::from(!found.is_empty());
        }
    }
    assert!((10..40).contains(&solved), "{solved}");
}

#[test]
fn without_tables_it_finds_their_mates_and_no_shorter_ones() {
    let (tables, mut searcher) = (installed::built_in(), without_tables());
    for start in ["8/8/8/8/3K4/8/7R/1k6 w", "8/8/8/8/8/2K5/7R/1k6 w", "8/4P3/8/8/8/2K5/8/k7 w"] {
        let game = &Game::new(fen::parse(start).unwrap());
        let moves = tables.probe(game.position()).unwrap().plies().unwrap().div_ceil(2);
        let best = search(&mut searcher, game, moves, 1).variations.remove(0);
        assert_eq!(best.score.moves_to_mate(), Some(moves as i32), "{start}");
        assert!(search(&mut searcher, game, moves - 1, 1).lists_every_mate, "{start}");
    }
}

#[test]
fn a_check_that_only_a_special_move_gives_can_mate() {
    for (start, key) in [
        ("8/8/8/8/8/8/7R/k3K2R w K", "e1g1"),
        ("6nb/5Ppk/7p/8/8/8/8/K5R1 w", "f7f8n"),
        ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6", "d5e6"),
    ] {
        let pos = crate::board::Position::of(&fen::parse(start).unwrap());
        let found = super::forcing::mate_in_one(&pos).into_iter().collect::<Vec<_>>();
        let spelt = crate::board::Move::spell_out(&fen::parse(start).unwrap(), &found);
        assert_eq!(spelt.into_iter().map(name).collect::<Vec<_>>(), [key]);
    }
}

#[test]
fn no_mate_in_one_is_passed_over() {
    let (mut random, mut mates) = (fastrand::Rng::with_seed(1), 0);
    for start in [
        "r3k2r/1P4P1/2N1B3/3pP2N/Q2R3B/8/1p4p1/R3K2R w KQkq d6",
        "1B2R3/q4P1n/5b2/1pPk2pR/Q1N1p3/1n3P1N/B2P2r1/4K2b w - b6",
    ] {
        for _ in 0..400 {
            let mut position = fen::parse(start).unwrap();
            while let Some(next) = random.choice(position.legal_moves())
                && position.fullmoves().get() < 20
            {
                let is_mate = |mv| position.clone().play(mv).unwrap().is_checkmate();
                let expected = position.legal_moves().into_iter().any(is_mate);
                let found = super::forcing::mate_in_one(&crate::board::Position::of(&position));
                assert_eq!(found.is_some(), expected, "{}", fen::write(&position));
                mates += usize::from(expected);
                position.play_unchecked(next);
            }
        }
    }
    assert!(mates > 1_000, "{mates}");
}

#[test]
fn a_mate_may_not_pass_through_a_third_repetition() {
    let mut searcher = without_tables();
    let mut game = Game::new(fen::parse("7k/8/6K1/8/8/8/8/5R2 b").unwrap());
    for (played, mate) in [("h8g8 g6f6 g8h8", true), ("f6g6 h8g8 g6f6 g8h8", false)] {
        for word in played.split(' ') {
            game.play(word.parse::<UciMove>().unwrap().to_move(game.position()).unwrap());
        }
        assert_eq!(solutions(&mut searcher, &game, 3).contains("f6g6"), mate);
    }
}
