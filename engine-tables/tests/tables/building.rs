//! Builds that are repeated, interrupted and run side by side.

use std::{fs, num::NonZeroUsize, path::Path, thread};

use clockmate_tables::{Builder, Error, Estimate, Material, Progress};

use crate::{FOLDER, copy_of, file, material};

/// The tables that it wrote.
fn build(builder: &Builder, name: &str) -> Vec<Material> {
    let mut written = Vec::new();
    let note = |progress| {
        if let Progress::Finished { material, .. } = progress {
            written.push(material);
        }
    };
    builder.build(&[material(name)], note).unwrap();
    written
}

fn assert_same_files(folder: &Path, name: &str) {
    for material in material(name).with_dependencies() {
        assert!(
            fs::read(file(folder, material)).unwrap() == fs::read(file(&FOLDER, material)).unwrap(),
            "{material}"
        );
    }
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_instructions() {
    for (name, threads) in [("KBBvK", 1), ("KRvKP", 5)] {
        let folder = tempfile::tempdir().unwrap();
        build(&Builder::new(&folder).portable().threads(NonZeroUsize::new(threads).unwrap()), name);
        assert_same_files(folder.path(), name);
    }
}

#[test]
fn the_bytes_are_the_same_however_much_goes_to_disk() {
    const THREADS: NonZeroUsize = NonZeroUsize::new(2).unwrap();
    for (name, spare_mebibytes) in
        [("KBBvK", 0), ("KQvKR", 0), ("KQvKR", 7), ("KPvKP", 0), ("KRvKP", 12)]
    {
        let folder = copy_of(name);
        fs::remove_file(file(folder.path(), name)).unwrap();
        let least = Estimate::of(material(name)).least_memory(THREADS.get());
        let builder = Builder::new(&folder).threads(THREADS);
        let refused = builder.clone().memory(least - 1).build(&[material(name)], |_| {});
        assert!(matches!(refused, Err(Error::TooLittleMemory { .. })));
        build(&builder.memory(least + (spare_mebibytes << 20)), name);
        assert_same_files(folder.path(), name);
    }
}

#[test]
fn a_table_built_alone_names_the_one_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let builder = Builder::new(&folder);
    let built = builder.carry_out(&builder.plan_alone(&[material("KQQvK")]).unwrap(), |_| {});
    assert!(matches!(built, Err(Error::Missing(missing)) if missing == material("KQvK")));
}

#[test]
fn a_build_makes_only_what_is_missing_or_damaged() {
    let folder = copy_of("KPvK");
    let builder = Builder::new(&folder);
    assert_eq!(build(&builder, "KPvK"), []);

    fs::remove_file(file(folder.path(), "KPvK")).unwrap();
    let mut bytes = fs::read(file(folder.path(), "KRvK")).unwrap();
    bytes[500] ^= 1;
    fs::write(file(folder.path(), "KRvK"), bytes).unwrap();
    // An engine that is running has the damaged file mapped.
    let engine = crate::open(folder.path());
    engine.file_bytes(material("KRvK")).unwrap();
    assert_eq!(build(&builder, "KPvK"), ["KRvK", "KPvK"].map(material));
    assert_same_files(folder.path(), "KPvK");
}

#[test]
fn a_file_that_is_not_ours_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(file(folder.path(), "KQvK"), "my notes").unwrap();
    let built = Builder::new(&folder).build(&[material("KQvK")], |_| {});
    assert!(matches!(built, Err(Error::Damaged { .. })));
    assert_eq!(fs::read(file(folder.path(), "KQvK")).unwrap(), b"my notes");
}

#[test]
fn builds_in_one_folder_share_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let builder = Builder::new(&folder);
    let mut written = thread::scope(|scope| {
        let builds = [(); 3].map(|()| scope.spawn(|| build(&builder, "KPPvK")));
        builds.map(|build| build.join().unwrap()).concat()
    });
    written.sort();
    assert_eq!(written, material("KPPvK").with_dependencies());
    assert_same_files(folder.path(), "KPPvK");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_no_table_and_the_next_build_carries_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join(".building")).unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join(".building/KRvK.dtm50.partial"))
        .unwrap();
    let builder = Builder::new(&folder);
    let error = builder.build(&[material("KPvK")], |_| {}).unwrap_err();
    assert!(
        matches!(&error, Error::Io { cause, .. } if cause.kind() == std::io::ErrorKind::StorageFull),
        "{error}"
    );
    assert!(!file(folder.path(), "KRvK").exists());

    assert_eq!(build(&builder, "KPvK"), ["KRvK", "KBvK", "KNvK", "KPvK"].map(material));
    assert_same_files(folder.path(), "KPvK");
}
