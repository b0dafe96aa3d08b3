//! Files of each released format version open, whole.

use std::path::Path;

use clockmate_tables::{Coverage, Rule, Tablebase, Value};

use crate::{TABLES, material, position};

fn fixtures(folder: &str, rule: Rule) -> Tablebase {
    let mut tables = Tablebase::with_rule(rule);
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    tables.add_folder(fixtures.join(folder)).unwrap();
    tables
}

#[test]
fn every_file_of_version_1_passes_the_proof() {
    for (rule, count) in [(Rule::Fifty, 9), (Rule::SeventyFive, 1), (Rule::None, 1)] {
        let tables = fixtures("version-1", rule);
        assert_eq!(tables.tables().len(), count);
        for table in tables.tables() {
            let coverage = match table.material.men() {
                3 => Coverage::Full,
                _ => Coverage::Sample { positions: 50_000, seed: 1 },
            };
            assert!(tables.verify(table.material, coverage).unwrap() > 20_000);
        }
    }
}

#[test]
fn files_of_version_1_give_the_ladders_and_records_of_new_ones() {
    let (tables, pawn) = (fixtures("version-1", Rule::Fifty), position("8/8/8/8/8/k7/2PK4/8 w"));
    assert_eq!(tables.ladder(&pawn).unwrap(), TABLES.ladder(&pawn).unwrap());
    for name in ["KQvK", "KRvK", "KBvK", "KNvK", "KPvK", "KRvKB"] {
        let shares = |tables: &Tablebase| tables.records(material(name)).unwrap().shares;
        assert_eq!(shares(&tables), shares(&TABLES));
    }
    let late = position("8/8/8/8/8/2k5/1R6/K7 w - - 110 100");
    for rule in [Rule::SeventyFive, Rule::None] {
        assert_eq!(fixtures("version-1", rule).probe(&late).unwrap(), Value::Win(16));
    }
}

#[test]
fn a_file_of_promotions_of_version_1_stands_in_for_their_tables() {
    let mut tables = fixtures("promotions-1", Rule::Fifty);
    tables.add_built_in(material("KPvK"), include_bytes!("../fixtures/version-1/KPvK.dtm50"));
    assert_eq!(tables.verify(material("KPvK"), Coverage::Full).unwrap(), 163_328 / 2);
}
