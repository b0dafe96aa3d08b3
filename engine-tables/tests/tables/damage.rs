//! A damaged file gives an error that names it, and never a wrong value.

use std::fs;

use clockmate_tables::{Damage, Error, Tablebase};

use crate::{FOLDER, TABLES, file, material, open, position};

const POSITIONS: [&str; 3] =
    ["8/8/8/4k3/8/8/8/RK6 w", "7k/8/6K1/8/8/8/8/R7 w", "8/1R6/8/3K4/8/8/2k5/8 b"];

fn sound_file() -> Vec<u8> {
    fs::read(file(&FOLDER, "KRvK")).unwrap()
}

/// What is found wrong with a KRvK file of these bytes. Any answers it gives must be right.
fn damage_in(bytes: &[u8]) -> Damage {
    let folder = tempfile::tempdir().unwrap();
    let path = file(folder.path(), "KRvK");
    fs::write(&path, bytes).unwrap();
    let tables: Tablebase = open(folder.path());
    for position in POSITIONS.map(position) {
        if let Ok(ladder) = tables.ladder(&position) {
            assert_eq!(ladder, TABLES.ladder(&position).unwrap());
        }
    }
    let error = tables.check_checksums(material("KRvK")).unwrap_err();
    assert!(error.to_string().starts_with(&path.display().to_string()), "{error}");
    let Error::Damaged { damage, .. } = error else { panic!("{error}") };
    damage
}

#[test]
fn a_change_to_any_byte_is_found() {
    let (sound, mut random) = (sound_file(), fastrand::Rng::with_seed(1));
    // Every byte of the header, the sections and the entries, and a share of the blocks'.
    for at in (0..sound.len()).filter(|at| *at < 150 || *at > sound.len() - 350 || at % 7 == 0) {
        let mut bytes = sound.clone();
        bytes[at] ^= random.u8(1..);
        damage_in(&bytes);
    }
}

#[test]
fn a_file_cut_anywhere_is_truncated() {
    let sound = sound_file();
    for length in (0..130).chain((130..sound.len()).step_by(97)).chain([sound.len() - 1]) {
        assert_eq!(damage_in(&sound[..length]), Damage::Truncated, "{length}");
    }
}

#[test]
fn foreign_misnamed_and_newer_files_say_so() {
    assert_eq!(damage_in(b"<html>404</html>"), Damage::Foreign);
    assert_eq!(
        damage_in(&fs::read(file(&FOLDER, "KQvK")).unwrap()),
        Damage::Misnamed("KQvK".to_owned())
    );
    let mut newer = sound_file();
    newer[8] = 2;
    assert_eq!(damage_in(&newer), Damage::Newer("format version 2".to_owned()));
}
