use clockmate_tables::{Inquiry, OnDemand, Outcome, TablePosition, Tablebase, Value, Watch};
use shakmaty::{Board, Chess, Color, File, Position, Setup, Square, attacks};

use super::{Example, TOPICS, squares};
use crate::{fen, pgn, system::installed};

fn examples() -> impl Iterator<Item = &'static Example> {
    TOPICS.iter().flat_map(|topic| topic.examples)
}

#[test]
fn every_line_keeps_its_outcome_and_only_moves_are_the_only_ones() {
    let (tables, mut solver) = (installed::built_in(), OnDemand::new(2 << 30));
    // Rook and pawn against rook is not built in, so it is proved here.
    let mut outcome_of = |position: &Chess, expected| {
        if tables.holds(position) || position.board().occupied().count() == 2 {
            return tables.probe(position).unwrap().outcome();
        }
        let inquiry = &mut Inquiry::new(position.clone(), expected);
        solver.look_closer(position, &Watch::default()).unwrap();
        while solver.widen(&tables, inquiry, &Watch::default()).unwrap() {}
        solver.finding(position).unwrap().proved.outcome().unwrap()
    };
    let mut faults = Vec::new();
    for example in examples() {
        let mut outcome = example.outcome;
        assert_eq!(outcome_of(&example.start(), outcome), outcome, "{}", example.title);
        for ((before, mv), is_only) in example.moves().into_iter().zip(example.only_moves()) {
            outcome = outcome.for_opponent();
            let mut keeps = |mv| outcome_of(&before.after(mv), outcome) == outcome;
            if !keeps(mv)
                || is_only && before.legal_moves().into_iter().filter(|&mv| keeps(mv)).count() > 1
            {
                faults.push(format!("{}: {}", example.title, pgn::san(&before, mv)));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_lengths_that_are_named_are_the_tables() {
    let tables = installed::built_in();
    let text = |name| TOPICS.iter().find(|topic| topic.name == name).unwrap().idea;
    for (topic, material, phrase) in [
        ("mates", "KQvK", "a queen needs at most"),
        ("mates", "KRvK", "a rook"),
        ("mates", "KBBvK", "two bishops"),
        ("mates", "KBNvK", "bishop and knight"),
        ("queen-rook", "KQvKR", "in at most"),
    ] {
        let records = tables.records(material.parse().unwrap()).unwrap();
        let longest = records.winners.white.as_ref().unwrap().longest_fresh.value;
        assert!(text(topic).contains(&format!("{phrase} {longest}")), "{material}: {longest}");
    }
    let knights = tables.records("KNNvK".parse().unwrap()).unwrap();
    assert_eq!(knights.winners.white.as_ref().unwrap().longest_fresh.value, 1);

    for example in examples().filter(|example| example.text.contains("White mates in")) {
        let start = example.start();
        let at = if example.outcome == Outcome::Draw { fen::with_clock(&start, 0) } else { start };
        let Value::Win(moves) = tables.probe(&at).unwrap() else { panic!("{}", example.title) };
        assert!(example.text.contains(&format!("mates in {moves}")), "{}", example.title);
    }
}

/// Each legal position of these white men and a black king, with whether White wins.
fn all(
    tables: &Tablebase,
    men: impl Iterator<Item = Board>,
) -> impl Iterator<Item = (Chess, bool)> {
    let setups = men.flat_map(|board| {
        Color::ALL.map(|turn| Setup { board: board.clone(), turn, ..Setup::empty() })
    });
    setups.filter_map(|setup| fen::position(setup).ok()).map(|position| {
        let is_won = tables.probe(&position).unwrap() != Value::Draw;
        (position, is_won)
    })
}

fn placed(men: [(Square, char); 3]) -> Option<Board> {
    let board: Board =
        men.into_iter().map(|(at, man)| (at, shakmaty::Piece::from_char(man).unwrap())).collect();
    (board.occupied().count() == men.len()).then_some(board)
}

fn triples() -> impl Iterator<Item = [Square; 3]> {
    (0..1 << 18).map(|number| [12, 6, 0].map(|shift| Square::new(number >> shift & 63)))
}

#[test]
fn the_square_and_the_key_squares_hold_in_every_position() {
    let (tables, mut exceptions) = (installed::built_in(), Vec::new());
    let on_one_wing = triples().filter(|[pawn, ..]| pawn.file() <= File::D);
    let boards = on_one_wing
        .filter_map(|[pawn, white, black]| placed([(pawn, 'P'), (white, 'K'), (black, 'k')]));
    let (mut runners, mut catchers, mut keys) = (0, 0, 0);
    for (position, is_won) in all(&tables, boards) {
        let board = position.board();
        let [white, black] = Color::ALL.map(|color| board.king_of(color).unwrap());
        let (pawn, is_blacks_turn) = (board.pawns().first().unwrap(), position.turn().is_black());
        let can_take = is_blacks_turn && position.legal_moves().iter().any(|mv| mv.is_capture());

        let square = squares::square_of_the_pawn(&position);
        let reach =
            if is_blacks_turn { attacks::king_attacks(black).with(black) } else { black.into() };
        let is_blocked = white.file() == pawn.file() && white > pawn;
        if reach.is_disjoint(square) && !can_take && !is_blocked {
            assert!(is_won, "{}", position.epd());
            runners += 1;
        } else if is_blacks_turn
            && reach.intersects(square)
            && white == Square::H1
            && pawn.rank() >= shakmaty::Rank::Fifth
        {
            // The white king is too far off to help.
            assert!(
                !is_won || !position.legal_moves().iter().any(|mv| square.contains(mv.to())),
                "{}",
                position.epd()
            );
            catchers += 1;
        }
        if squares::key_squares(&position).contains(white)
            && !can_take
            && !is_out_of_reach(pawn, white, black, is_blacks_turn)
        {
            keys += 1;
            exceptions.extend((!is_won).then(|| position.epd()));
        }
    }
    assert!(runners > 10_000 && catchers > 100 && keys > 5_000, "{runners} {catchers} {keys}");
    assert_eq!(exceptions, ["k7/2K5/1P6/8/8/8/8/8 b - -", "k1K5/8/1P6/8/8/8/8/8 b - -"]);
}

/// A rook's pawn may be far behind its key squares, and be run down.
fn is_out_of_reach(pawn: Square, white: Square, black: Square, is_blacks_turn: bool) -> bool {
    pawn.file() == File::A
        && black.distance(pawn) < white.distance(pawn) + u32::from(is_blacks_turn)
}

#[test]
fn a_king_in_the_corner_always_holds_against_the_wrong_bishop() {
    let tables = installed::built_in();
    let men = triples().filter(|[pawn, bishop, _]| pawn.file() == File::H && bishop.is_light());
    let boards = men.filter_map(|[pawn, bishop, king]| {
        let mut board =
            placed([(pawn, 'P'), (bishop, 'B'), (king, 'K')]).filter(|_| king != Square::H8)?;
        board.set_piece_at(Square::H8, Color::Black.king());
        Some(board)
    });
    let results: Vec<bool> = all(&tables, boards).map(|(_, is_won)| is_won).collect();
    assert!(results.len() > 10_000 && !results.contains(&true));
}
