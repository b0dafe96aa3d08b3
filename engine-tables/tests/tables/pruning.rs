//! Builds that keep only some tables, and how those answer without the rest.

use std::{
    fs,
    path::Path,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use clockmate_tables::{
    Builder, Clock, Coverage, Damage, Error, Material, Progress, TablePosition, Tablebase, Value,
};
use shakmaty::{Bitboard, Position};

use crate::{FOLDER, TABLES, file, material, open, position, random_position};

const WANTED: [&str; 3] = ["KPvKP", "KRvKP", "KPPvK"];

static PRUNED: LazyLock<Tablebase> = LazyLock::new(|| {
    let folder = FOLDER.join("pruned");
    build(&folder, &WANTED);
    open(&folder)
});

fn build(folder: &Path, names: &[&str]) {
    let (builder, wanted) =
        (Builder::new(folder), Vec::from_iter(names.iter().copied().map(material)));
    builder.carry_out(&builder.plan_pruned(&wanted).unwrap(), |_| {}).unwrap();
}

fn names(folder: &Path) -> String {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| name != ".building");
    names.sort();
    names.join(" ").replace(".dtm50", "")
}

#[test]
fn values_are_exact_and_moves_exact_or_bounded_without_the_tables_of_promotions() {
    let (mut random, mut bounded, mut cut_lines) = (fastrand::Rng::with_seed(19), 0, 0);
    for name in WANTED.repeat(1_500) {
        let position = random_position(material(name), &mut random);
        if position.board().pawns().is_disjoint(Bitboard(0x00ff_0000_0000_ff00)) {
            continue;
        }
        assert_eq!(PRUNED.ladder(&position).unwrap(), TABLES.ladder(&position).unwrap());

        let (moves, truth) =
            (PRUNED.bounded_moves(&position).unwrap(), TABLES.ranked_moves(&position).unwrap());
        let promotions = truth.iter().filter(|mv| mv.play.is_promotion() && !mv.play.is_capture());
        let best_promotion = promotions.map(|mv| mv.value).max();
        assert_eq!(moves.len(), truth.len());
        for mv in &moves {
            match mv.lacks {
                Some(_) => assert_eq!(Some(mv.value), best_promotion),
                None => assert!(truth.contains(mv)),
            }
        }
        let is_bounded = moves.iter().any(|mv| mv.lacks.is_some());
        assert_eq!(PRUNED.ranked_moves(&position).is_err(), is_bounded);
        bounded += u32::from(is_bounded);

        let (mut at, mut value) = (position.clone(), TABLES.probe(&position).unwrap());
        for mv in PRUNED.line(&position).unwrap() {
            let Ok(mv) = mv else {
                assert!(matches!(mv, Err(Error::Missing(_))), "{mv:?}");
                cut_lines += 1;
                break;
            };
            (at, value) = (at.after(mv), value.after_best_move());
            assert_eq!(TABLES.probe(&at).unwrap(), value);
        }
    }
    assert!(bounded > 300 && cut_lines > 300, "{bounded}, {cut_lines}");
}

#[test]
fn a_pruned_table_passes_the_proof_and_keeps_its_bytes() {
    for name in WANTED {
        let sample = Coverage::Sample { positions: 20_000, seed: 1 };
        assert_eq!(PRUNED.verify(material(name), sample).unwrap(), 20_000);
        let [pruned, whole] =
            [&FOLDER.join("pruned"), &*FOLDER].map(|folder| fs::read(file(folder, name)).unwrap());
        assert!(pruned == whole);
    }
}

#[test]
fn only_what_the_build_made_is_removed_even_if_it_is_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, cancel) = (folder.path(), Arc::<AtomicBool>::default());
    let copy = |name| fs::copy(file(&FOLDER, name), file(folder, name)).unwrap();
    copy("KRvK");
    let builder = Builder::new(folder).cancelled_by(cancel.clone());
    let stopped = builder.carry_out(&builder.plan_pruned(&[material("KPvK")]).unwrap(), |news| {
        cancel.fetch_or(
            matches!(news, Progress::Started(table) if table == material("KPvK")),
            Relaxed,
        );
    });
    assert!(matches!(stopped, Err(Error::Cancelled)));
    assert_eq!(names(folder), "KBvK KNvK KQvK KRvK");

    // One is now asked for in its own right, and another replaced by the user's copy.
    Builder::new(folder).build(&[material("KBvK")], |_| {}).unwrap();
    let replaced = fs::File::options().append(true).open(file(folder, "KNvK")).unwrap();
    replaced.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
    build(folder, &["KPvK"]);
    assert_eq!(names(folder), "KBvK KNvK KPvK KPvKw KRvK");

    let again = Builder::new(folder).plan_pruned(&[material("KPvK")]).unwrap();
    assert!(again.to_build.is_empty() && again.promotions.is_empty() && again.to_remove.is_empty());
}

#[test]
fn a_table_goes_as_soon_as_nothing_needs_it() {
    let (folder, mut news) = (tempfile::tempdir().unwrap(), Vec::new());
    let builder = Builder::new(&folder);
    let plan = builder.plan_pruned(&["KNPvK", "KNvKP"].map(material)).unwrap();
    assert!(plan.disk() < plan.to_build.iter().map(|table| table.disk).sum());
    let report = |progress| match progress {
        Progress::Started(table) => news.push(format!("+{table}")),
        Progress::Removed(table) => news.push(format!("-{table}")),
        _ => {}
    };
    builder.carry_out(&plan, report).unwrap();
    let place = |event: &str| news.iter().position(|other| other == event).unwrap();
    assert!(["+KNPvK", "-KQNvK", "+KNvKP", "-KQvKN"].map(place).is_sorted());
}

#[test]
fn a_damaged_or_misnamed_file_of_promotions_is_an_error_and_is_built_again() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, promoting) = (folder.path(), position("8/2P5/8/8/8/8/8/K1k5 w - - 99 80"));
    build(folder, &["KPvK"]);
    let (table, promotions) = (file(folder, "KPvK"), folder.join("KPvK.dtm50w"));
    let sound = fs::read(&promotions).unwrap();
    let damage = || match open(folder).probe(&promoting) {
        Err(Error::Damaged { damage, .. }) => damage,
        other => panic!("{other:?}"),
    };

    fs::copy(&table, &promotions).unwrap();
    assert_eq!(damage(), Damage::Misnamed("KPvK.dtm50".to_owned()));
    fs::write(&promotions, &sound[..sound.len() / 2]).unwrap();
    assert_eq!(damage(), Damage::Truncated);
    build(folder, &["KPvK"]);
    assert!(fs::read(&promotions).unwrap() == sound);
    assert_eq!(names(folder), "KPvK KPvKw");
    assert_eq!(open(folder).probe(&promoting).unwrap(), TABLES.probe(&promoting).unwrap());

    fs::write(&table, sound).unwrap();
    assert_eq!(damage(), Damage::Misnamed("KPvK.dtm50w".to_owned()));
}

#[test]
fn without_its_file_a_promotion_is_missing_and_no_guess() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(file(&FOLDER, "KPvK"), file(folder.path(), "KPvK")).unwrap();
    let (tables, promoting) = (open(folder.path()), position("8/2P5/8/8/8/8/8/K1k5 w"));
    assert!(matches!(tables.probe(&promoting), Ok(Value::Win(_))));
    let late = tables.probe_at(&promoting, Clock::new(99));
    assert!(matches!(late, Err(Error::Missing(table)) if Material::up_to(3).contains(&table)));
}
