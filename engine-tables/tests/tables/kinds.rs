//! Partial tables, other rules, and the commoner.

use std::{collections::HashMap, fs, path::Path};

use clockmate_tables::{Builder, Clock, Coverage, Damage, Error, Rule, Tablebase, Value};
use shakmaty::{Bitboard, CastlingMode, Chess, Color, Position, PositionError, Setup, Square};

use crate::{TABLES, material, position, random_position};

const SAMPLE: Coverage = Coverage::Sample { positions: 5000, seed: 1 };

fn built(folder: &Path, rule: Rule, name: &str) -> Tablebase {
    Builder::new(folder).rule(rule).build(&[material(name)], |_| {}).unwrap();
    let mut tables = Tablebase::with_rule(rule);
    tables.add_folder(folder).unwrap();
    assert_eq!(tables.verify(material(name), SAMPLE).unwrap(), 5000);
    tables
}

fn positions(name: &str) -> impl Iterator<Item = Chess> {
    let (material, mut random) = (material(name), fastrand::Rng::with_seed(1));
    std::iter::repeat_with(move || random_position(material, &mut random))
}

fn longest(tables: &Tablebase, name: &str) -> [u16; 2] {
    let wins = tables.records(material(name)).unwrap().winners.white.as_ref().unwrap();
    [wins.longest_fresh.value, wins.longest.value]
}

#[test]
fn a_partial_table_answers_as_the_whole_one_where_it_applies_and_nowhere_else() {
    let opposite =
        |position: &Chess| (position.board().bishops() & Bitboard::DARK_SQUARES).count() == 1;
    let facing = |position: &Chess| {
        let [white, black] =
            Color::ALL.map(|color| position.board().by_piece(color.pawn()).first().unwrap());
        white.file() == black.file() && white.rank() < black.rank()
    };
    for (whole, ending, applies) in
        [("KBBvK", "opposite", opposite as fn(&Chess) -> bool), ("KPvKP", "facing", facing)]
    {
        let folder = tempfile::tempdir().unwrap();
        let tables = built(folder.path(), Rule::Fifty, &format!("{whole}-{ending}"));
        let mut answered = 0;
        for position in positions(whole).take(3000) {
            assert_eq!(tables.holds(&position), applies(&position));
            match tables.ladder(&position) {
                Ok(ladder) if applies(&position) => {
                    assert_eq!(ladder, TABLES.ladder(&position).unwrap());
                    answered += 1;
                }
                Err(Error::Missing(missing)) if !applies(&position) => {
                    assert_eq!(missing, material(whole))
                }
                other => panic!("{}: {other:?}", position.board()),
            }
        }
        assert!(answered > 100);
    }
}

#[test]
fn where_no_mate_is_long_the_other_rules_only_move_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let [longer, plain] =
        [Rule::SeventyFive, Rule::None].map(|rule| built(folder.path(), rule, "KRvKP"));
    for (position, clock) in positions("KRvKP").zip((0..=100).cycle()).take(1000) {
        let at = |tables: &Tablebase, clock| tables.probe_at(&position, Clock::new(clock)).unwrap();
        assert_eq!(at(&longer, clock + 50), at(&TABLES, clock), "{}", position.board());
        assert_eq!(at(&plain, clock * 9), at(&TABLES, 0), "{}", position.board());
    }
    let late = position("8/8/8/4k3/8/8/8/RK6 w - - 149 200");
    assert_eq!(longer.probe(&late).unwrap(), Value::Draw);
    assert_eq!(
        Some(plain.line(&late).unwrap().count() as u32),
        plain.probe(&late).unwrap().plies()
    );
}

#[test]
fn a_table_of_one_rule_is_never_taken_for_another() {
    let (folder, rook) = (tempfile::tempdir().unwrap(), position("8/8/8/4k3/8/8/8/RK6 w"));
    built(folder.path(), Rule::None, "KRvK");
    assert!(matches!(crate::open(folder.path()).probe(&rook), Err(Error::Missing(_))));

    fs::rename(folder.path().join("KRvK.dtm"), folder.path().join("KRvK.dtm50")).unwrap();
    let error = crate::open(folder.path()).probe(&rook).unwrap_err();
    assert!(
        matches!(error, Error::Damaged { damage: Damage::Misnamed(name), .. } if name == "KRvK.dtm")
    );
}

#[test]
fn the_commoner_has_its_published_records() {
    let folder = tempfile::tempdir().unwrap();
    let tables = built(folder.path(), Rule::Fifty, "KRvKM");
    assert!(tables.verify(material("KMvK"), Coverage::Full).unwrap() > 20_000);
    assert_eq!(longest(&tables, "KMvK")[1], 18);
    assert_eq!(longest(&tables, "KRvKM"), [63, 63]);
    // The essay has 69; `docs/records.md` gives the proof.
    assert_eq!(longest(&built(folder.path(), Rule::None, "KRvKM"), "KRvKM"), [67, 67]);
}

#[test]
fn the_listed_ladders_are_those_that_probing_every_position_finds() {
    let listed = &TABLES.records(material("KQvK")).unwrap().ladders;
    for turn in Color::ALL {
        let mut found = HashMap::new();
        for squares in 0..1 << 18 {
            let men = [Color::White.king(), Color::White.queen(), Color::Black.king()];
            let places = [0, 6, 12].map(|shift| Square::new(squares >> shift & 63));
            let setup =
                Setup { board: places.into_iter().zip(men).collect(), turn, ..Setup::empty() };
            if setup.board.occupied().count() == men.len()
                && let Ok(position) = setup
                    .position::<Chess>(CastlingMode::Standard)
                    .or_else(PositionError::ignore_impossible_check)
            {
                *found.entry(TABLES.ladder(&position).unwrap()).or_default() += 1;
            }
        }
        let listed =
            listed[turn].iter().flatten().map(|listed| (listed.ladder.clone(), listed.positions));
        assert_eq!(listed.collect::<HashMap<_, u64>>(), found);
    }
    assert_eq!(TABLES.records(material("KQvKP")).unwrap().ladders.white, None);
}
