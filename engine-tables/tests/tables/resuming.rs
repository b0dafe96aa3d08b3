//! Builds that are stopped within a table, and go on from a checkpoint.

use std::{fs, num::NonZeroUsize, panic, path::Path, time::Duration};

use clockmate_tables::{Builder, Error, Progress};

use crate::{FOLDER, copy_of, file, material};

struct Attempt {
    was_resumed: bool,
    is_finished: bool,
}

/// Stops after so many reports of progress. Unwinding tidies no file away, as with a kill.
fn attempt(folder: &Path, name: &str, threads: usize, mut reports: usize) -> Attempt {
    let threads = NonZeroUsize::new(threads).unwrap();
    let builder = Builder::new(folder).threads(threads).checkpoint_every(Duration::ZERO);
    let mut was_resumed = false;
    let report = |progress| match progress {
        Progress::Resumed(_) => was_resumed = true,
        Progress::Advanced(_) if reports == 0 => panic::resume_unwind(Box::new(())),
        Progress::Advanced(_) => reports -= 1,
        _ => {}
    };
    let ended =
        panic::catch_unwind(panic::AssertUnwindSafe(|| builder.build(&[material(name)], report)));
    Attempt { was_resumed, is_finished: ended.map(Result::unwrap).is_ok() }
}

fn without(name: &str) -> tempfile::TempDir {
    let folder = copy_of(name);
    fs::remove_file(file(folder.path(), name)).unwrap();
    folder
}

fn assert_same_and_tidy(folder: &Path, name: &str) {
    assert!(
        fs::read(file(folder, name)).unwrap() == fs::read(file(&FOLDER, name)).unwrap(),
        "{name}"
    );
    let left = fs::read_dir(folder.join(".building")).unwrap().map(|entry| entry.unwrap().path());
    assert!(left.into_iter().all(|path| path.extension().unwrap() == "lock"));
}

#[test]
fn a_build_stopped_again_and_again_gives_the_same_bytes() {
    for name in ["KQvKR", "KRvKP", "KPvKP"] {
        let folder = without(name);
        let mut attempts = 0;
        loop {
            let outcome = attempt(folder.path(), name, 1 + attempts % 3, 7);
            assert_eq!(outcome.was_resumed, attempts > 0, "{name}");
            attempts += 1;
            if outcome.is_finished {
                break;
            }
        }
        assert!(attempts > 3, "{name}");
        assert_same_and_tidy(folder.path(), name);
    }
}

#[test]
fn damaged_work_is_done_again() {
    let damages: [fn(&mut Vec<u8>); 2] = [|bytes| bytes[50] ^= 1, |bytes| bytes.truncate(50)];
    for (ending, is_resumed) in [("checkpoint", false), ("partial", false), ("logs", true)] {
        for damage in damages {
            let folder = without("KRvKN");
            assert!(!attempt(folder.path(), "KRvKN", 2, 5).is_finished);
            let path = folder.path().join(format!(".building/KRvKN.dtm50.{ending}"));
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(&path, bytes).unwrap();

            let mut was_resumed = false;
            let report = |progress| was_resumed |= matches!(progress, Progress::Resumed(_));
            Builder::new(&folder).build(&[material("KRvKN")], report).unwrap();
            assert_eq!(was_resumed, is_resumed, "{ending}");
            assert_same_and_tidy(folder.path(), "KRvKN");
        }
    }
}

#[test]
fn a_missing_dependency_costs_no_work() {
    let (folder, alone) = (without("KRvKN"), [material("KRvKN")]);
    assert!(!attempt(folder.path(), "KRvKN", 2, 5).is_finished);
    fs::remove_file(file(folder.path(), "KRvK")).unwrap();
    let builder = Builder::new(&folder);
    let built = builder.carry_out(&builder.plan_alone(&alone).unwrap(), |_| {});
    assert!(matches!(built, Err(Error::Missing(_))));

    assert!(attempt(folder.path(), "KRvKN", 2, usize::MAX).was_resumed);
    assert_same_and_tidy(folder.path(), "KRvKN");
}
