//! Plants wrong ladders in tables whose checksums are right.

use std::{fs, io::Cursor, path::Path};

use fearless_simd::Level;
use shakmaty::Color;

use super::{counts, store::Store};
use crate::{
    Builder, Coverage, Error, Material, Records, Result, Rule, Tablebase,
    format::{Info, PackedRows, TableWriter},
    index::{Half, Layout, Pawns, Side, Slice},
    row::Row,
    solve::{Exits, Frame, Logbook, Solution, Solver},
    space::{Room, Spill},
    steps::{Ladders, NEVER_MATES, Step},
};

/// The file of a king and a piece against a king, with its ladders changed.
fn planted(material: Material, change: impl FnOnce(&mut Ladders)) -> Vec<u8> {
    planted_with(material, &counts::records(material, Rule::Fifty, std::iter::empty()), change)
}

fn planted_with(
    material: Material,
    records: &Records,
    change: impl FnOnce(&mut Ladders),
) -> Vec<u8> {
    let (half, pawns, level) = (Half::new(material, Color::White), Pawns::default(), Level::new());
    let (layout, rule, nowhere) = (&Layout::new(half), Rule::Fifty, Path::new("no file is needed"));
    let room = Room::new(1 << 30, nowhere);
    let cancel = &Default::default();
    let (spill, mut store) = (&Spill::new(&room), Store::new(nowhere, rule, level, room, cancel));
    let exits = Side::BOTH.map(|mover| {
        Exits::new(Slice { half, pawns }, mover, &mut |slice, turn| store.get(slice, turn)).unwrap()
    });
    let (frame, logbook) =
        (Frame { level, layout, pawns }, Logbook { spill, bytes_each: usize::MAX, is_kept: true });
    let mut solver = Solver::new(frame, rule, &exits, logbook, Solution::blank(layout)).unwrap();
    while solver.step().unwrap() {}

    let log = solver.solution.logs[Side::Winner].remove(0);
    let mut ladders = log.into_ladders(rule, spill, &mut vec![Row::ZERO; layout.rows()]);
    change(&mut ladders);
    let row = |cells: &[u32; 64]| Row(cells.map(|ladder| ladders.tree.top(ladder).moves));
    let rows: Vec<Row> = ladders.rows.iter().map(row).collect();
    let legal = layout.legal_lanes(pawns, 0..rows.len(), Side::Winner);
    let packed = PackedRows::new(level, rule, &rows, &legal, &ladders).unwrap();

    let mut file = Vec::new();
    let mut writer = TableWriter::new(
        Cursor::new(&mut file),
        Info { material, rule, stored: Color::White, is_promotions: false },
    )
    .unwrap();
    writer.add(Side::Winner, pawns, 0, &[packed]).unwrap();
    writer.finish(records).unwrap();
    file
}

/// Verifies KRvK with the ladder of one mate in `moves` replaced by these steps, bottom first.
fn verify_with(moves: u8, plant: impl FnOnce(Step) -> Vec<Step>) -> Result<u64> {
    let material: Material = "KRvK".parse().unwrap();
    let file = planted(material, |Ladders { tree, rows }| {
        let cell = rows
            .as_flattened_mut()
            .iter_mut()
            .rfind(|ladder| tree.top(**ladder).moves == moves)
            .unwrap();
        *cell = plant(tree.top(*cell))
            .into_iter()
            .fold(NEVER_MATES, |below, step| tree.extend(below, step));
    });
    let mut tables = Tablebase::new();
    tables.add_built_in(material, file.leak());
    tables.check_checksums(material).unwrap();
    tables.verify(material, Coverage::Full)
}

#[test]
fn a_mate_too_long_for_a_cell_leaves_out_its_table_and_no_other() {
    let [child, parent, later]: [Material; 3] =
        ["KQvK", "KQvKN", "KBvKB"].map(|name| name.parse().unwrap());
    let build_with_longest = |longest: u8| {
        let folder = tempfile::tempdir().unwrap();
        let file = planted(child, |Ladders { tree, rows }| {
            for cell in rows.as_flattened_mut().iter_mut().filter(|cell| **cell != NEVER_MATES) {
                let top = tree.top(*cell);
                *cell = tree.extend(NEVER_MATES, Step { moves: longest - 10 + top.moves, ..top });
            }
        });
        fs::write(folder.path().join(Rule::Fifty.file_name(child)), file).unwrap();
        let built = Builder::new(&folder).build(&[parent, later], |_| {});
        assert!(parent < later && folder.path().join(Rule::Fifty.file_name(later)).exists());
        assert_eq!(folder.path().join(Rule::Fifty.file_name(parent)).exists(), built.is_ok());
        built
    };
    assert!(build_with_longest(200).is_ok());
    assert!(
        matches!(build_with_longest(253), Err(Error::MateTooLong(material)) if material == parent)
    );
}

#[test]
fn the_verifier_finds_every_kind_of_wrong_ladder() {
    let plants: [fn(Step) -> Vec<Step>; 5] = [
        |_| vec![],
        |step| vec![Step { moves: step.moves + 1, ..step }],
        |step| vec![Step { moves: step.moves - 1, ..step }],
        |step| vec![Step { budget: step.budget + 1, ..step }],
        |step| vec![Step { budget: step.budget - 1, moves: 30 }, step],
    ];
    for moves in [3, 9, 16] {
        assert!(verify_with(moves, |step| vec![step]).is_ok());
        for (number, plant) in plants.into_iter().enumerate() {
            let verdict = verify_with(moves, plant);
            assert!(
                matches!(verdict, Err(Error::Inconsistent { .. })),
                "{moves}, {number}: {verdict:?}"
            );
        }
    }
}

#[test]
fn the_verifier_finds_a_wrong_record_and_a_wrong_ladder_on_its_line() {
    let (material, mut sound) = ("KRvK".parse().unwrap(), Tablebase::new());
    sound.add_built_in(material, include_bytes!("../../tests/fixtures/version-1/KRvK.dtm50"));
    let verify = |excess: u16, slowed: u8| {
        let mut records = sound.records(material).unwrap().clone();
        records.winners.white.as_mut().unwrap().longest.value += excess;
        let file = planted_with(material, &records, |Ladders { tree, rows }| {
            for cell in rows.as_flattened_mut() {
                if let top = tree.top(*cell)
                    && top.moves == slowed
                {
                    *cell = tree.extend(NEVER_MATES, Step { budget: top.budget + 1, ..top });
                }
            }
        });
        let mut tables = Tablebase::new();
        tables.add_built_in(material, file.leak());
        tables.verify(material, Coverage::Records)
    };
    assert!(verify(0, 0).unwrap() > 60);
    for (excess, slowed) in [(1, 0), (0, 5)] {
        assert!(matches!(verify(excess, slowed), Err(Error::Inconsistent { .. })));
    }
}
