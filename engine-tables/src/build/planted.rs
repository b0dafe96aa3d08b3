//! Plants one wrong ladder in a table whose checksums are right, for the verifier to find.

use std::{io::Cursor, path::Path};

use fearless_simd::Level;
use shakmaty::Color;

use super::{census::Census, store::Store};
use crate::{
    Coverage, Error, Material, Result, Tablebase,
    format::{PackedRows, TableWriter},
    index::{Half, Layout, Pawns, Side, Slice},
    row::NO_MATE,
    solve::{self, Exits, Frame},
    steps::{NEVER_MATES, Step},
};

/// Verifies KRvK with the ladder of one mate in `moves` replaced by these steps, bottom first.
fn verify_with(moves: u8, plant: impl FnOnce(Step) -> Vec<Step>) -> Result<u64> {
    let material: Material = "KRvK".parse().unwrap();
    let (half, pawns, level) = (Half::new(material, Color::White), Pawns::default(), Level::new());
    let layout = &Layout::new(half);
    let mut store = Store::new(Path::new("bare kings need no file"), level);
    let exits = Side::BOTH.map(|mover| {
        Exits::new(Slice { half, pawns }, mover, &mut |slice, turn| store.get(slice, turn)).unwrap()
    });
    let solution = solve::solve(Frame { level, layout, pawns }, &exits)?;
    let ([mut rows, _], [mut logs, _]) = (solution.rows, solution.logs);

    let mut ladders = logs.remove(0).into_ladders(rows.len());
    let cells = ladders.rows.as_flattened();
    let cell = cells.iter().rposition(|&ladder| ladders.tree.top(ladder).moves == moves).unwrap();
    let steps = plant(ladders.tree.top(cells[cell]));
    rows[cell / 64].0[cell % 64] = steps.last().map_or(NO_MATE, |top| top.moves);
    ladders.rows[cell / 64][cell % 64] =
        steps.into_iter().fold(NEVER_MATES, |below, step| ladders.tree.extend(below, step));

    let legal = layout.legal_lanes(pawns, 0..rows.len(), Side::Winner);
    let mut file = Vec::new();
    let mut writer = TableWriter::new(Cursor::new(&mut file), material, Color::White).unwrap();
    writer
        .add_slice(Side::Winner, pawns, &[PackedRows::new(level, &rows, &legal, &ladders).unwrap()])
        .unwrap();
    writer.finish(&Census::new(material).into_records()).unwrap();

    let mut tables = Tablebase::new();
    tables.add_built_in(material, file.leak());
    tables.check_checksums(material).unwrap();
    tables.verify(material, Coverage::Full)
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
