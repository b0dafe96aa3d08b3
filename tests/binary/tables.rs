//! `clockmate tables`, and the use of what it builds.

use std::{fs, path::Path, process::Stdio, thread, time::Duration};

use serde_json::{Value, json};

use crate::{
    clockmate,
    runner::{Run, run},
};

fn run_in(folder: impl AsRef<Path>, words: &[&str]) -> Run {
    run(&[words, &["--tables", folder.as_ref().to_str().unwrap()]].concat())
}

#[test]
fn tables_are_built_listed_and_verified() {
    let folder = tempfile::tempdir().unwrap();
    let tables = |words: &[&str]| run_in(&folder, &[&["tables", "--json"], words].concat());
    assert_eq!(tables(&["build", "k-kp"]).objects().len(), 5);
    assert_eq!(tables(&["build", "--men", "3"]).objects().len(), 0);

    let listed = tables(&["list"]).objects();
    assert_eq!(
        (listed.len(), listed.iter().filter(|table| table["built_in"] == false).count()),
        (35, 5)
    );
    assert_eq!(
        tables(&["verify", "KPvK", "--full"]).objects(),
        [json!({ "material": "KPvK", "positions": 163_328 / 2 })]
    );

    let records = &tables(&["records", "KPvK"]).objects()[0];
    assert_eq!(
        (&records["white"]["longest_fresh"]["value"], &records["black"]),
        (&json!(28), &Value::Null)
    );

    let path = folder.path().join("KRvK.dtm50");
    fs::write(&path, &fs::read(&path).unwrap()[..300]).unwrap();
    for command in ["list", "verify"] {
        let run =
            tables(&[&[command][..], if command == "verify" { &["KRvK"] } else { &[] }].concat());
        assert!(
            run.status == 1 && run.errors.contains("KRvK.dtm50: the file is cut short"),
            "{}",
            run.errors
        );
    }
}

#[test]
fn a_killed_build_goes_on_from_its_checkpoint_to_the_same_bytes() {
    let [whole, killed] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let arguments = ["tables", "build", "KQvKR"];
    assert_eq!(run_in(&whole, &arguments).status, 0);

    let mut command = clockmate();
    command.args(arguments).args(["--checkpoint", "0", "--tables"]).arg(killed.path());
    let mut build = command.stderr(Stdio::null()).spawn().unwrap();
    let checkpoint = killed.path().join(".building/KQvKR.dtm50.checkpoint");
    while !checkpoint.exists() && build.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    build.kill().unwrap();
    build.wait().unwrap();

    assert_eq!(run_in(&killed, &["tables", "list"]).status, 0);
    let resumed = run_in(&killed, &arguments).errors;
    assert!(
        resumed.contains("Resuming KQvKR") && resumed.contains("Building 1 table"),
        "{resumed}"
    );
    let [whole, killed] =
        [whole, killed].map(|folder| fs::read(folder.path().join("KQvKR.dtm50")).unwrap());
    assert!(whole == killed);
}

#[test]
fn a_mate_that_is_known_to_be_too_long_is_refused_before_any_work() {
    for command in ["plan", "build"] {
        let refused = run(&["tables", command, "KRPvKNN", "--rule", "none"]);
        assert!(
            refused.errors.contains("KRNvKNN has a mate of more than 253"),
            "{}",
            refused.errors
        );
        assert_eq!(refused.out, "");
    }
    let plan = run(&["tables", "plan", "--men", "6", "--json", "--rule", "none"]).objects();
    let has = |name| plan.iter().any(|table| table["material"] == name);
    assert_eq!(["KRBvKNN", "KRNvKNN", "KPPvKPP"].map(has), [true, false, false]);
}

#[test]
fn a_plan_lists_each_table_after_all_it_needs() {
    let plan = run(&["tables", "plan", "--men", "6", "--json", "--rule", "75"]).objects();
    assert_eq!((plan.len(), &plan[0]["file"]), (510, &json!("KQvK.dtm75")));
    for (at, table) in plan.iter().enumerate() {
        for needed in table["needs"].as_array().unwrap() {
            assert!(plan[..at].iter().any(|earlier| earlier["material"] == *needed));
        }
        assert!(
            table["memory"].as_u64() >= table["least_memory"].as_u64()
                && table["seconds"].as_f64() > Some(0.0)
        );
    }
    let words = run(&["tables", "plan", "KQPvKQP-facing", "--nodes", "100"]).out;
    assert!(
        words.contains("  KQPvKQ KQPvKP\n") && words.contains("On 100 such machines"),
        "{words}"
    );
}

#[test]
fn probe_plays_the_commoner_and_shows_what_the_rule_costs() {
    let folder = tempfile::tempdir().unwrap();
    for rule in ["50", "none"] {
        assert_eq!(run_in(&folder, &["tables", "build", "KRvKM", "--rule", rule]).status, 0);
    }
    let records =
        run_in(&folder, &["tables", "records", "KRvKM", "--rule", "none", "--json"]).objects();
    let longest = records[0]["white"]["longest"]["fen"].as_str().unwrap();
    let report = &run_in(&folder, &["probe", "--json", longest]).objects()[0];
    assert_eq!((&report["fen"], &report["outcome"]), (&json!(longest), &json!("draw")));
    assert_eq!(report["without_rule"]["mate_in"], 67);
    let words = run_in(&folder, &["probe", longest]).out.replace('\n', " ");
    assert!(words.contains("White mates in 67 without the rule."), "{words}");

    let mate = run_in(&folder, &["probe", "k7/8/1KM5/8/8/8/8/8 w - - 3 9"]).out;
    assert!(
        mate.contains("White mates in 1") && mate.contains(" K M ") && mate.contains("9.Mb7#"),
        "{mate}"
    );
}

#[test]
fn a_pruned_table_is_listed_and_probed_without_its_promotions_tables() {
    let folder = tempfile::tempdir().unwrap();
    let built = run_in(&folder, &["tables", "build", "KPvK", "--prune", "--rule", "75"]);
    assert!(built.errors.contains("4 tables are needed only on the way"), "{}", built.errors);
    let listed = run_in(&folder, &["tables", "list", "--rule", "75"]).out;
    assert!(listed.contains("KPvK.dtm75, with its promotions\n1 tables"), "{listed}");

    let words = ["probe", "--rule", "75", "8/k1P5/8/2K5/8/8/8/8 w - - 149 99"];
    let report = &run_in(&folder, &[&words[..], &["--json"]].concat()).objects()[0];
    assert_eq!((&report["outcome"], &report["line"]), (&json!("win"), &json!([])));
    assert_eq!(report["best_promotion"]["mate_in"], report["mate_in"]);
    assert_eq!(report["unvalued_moves"].as_array().unwrap().len(), 4);
    assert!(report["moves"].as_array().unwrap().iter().all(|mv| mv["outcome"] == "draw"));
    let text = run_in(&folder, &words).out.replace('\n', " ");
    assert!(text.contains("whole line takes KQvK, KRvK, KBvK, KNvK."), "{text}");
}

#[test]
fn a_set_holds_the_endings_of_the_games_or_the_common_ones() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games.pgn");
    let text =
        "[FEN \"7k/8/8/3n4/3r4/8/1P6/KB1R4 w - - 0 1\"]\n\n1. Rxd4 Nc3 2. bxc3 *\n\n1. e5 *\n";
    fs::write(&games, text).unwrap();
    let largest = |words: &[&str]| {
        let plan = run_in(&folder, &[&["tables", "plan", "--json"], words].concat());
        (plan.objects().last().unwrap()["material"].clone(), plan.errors)
    };
    let (table, errors) = largest(&["--for", games.to_str().unwrap()]);
    assert_eq!(table, "KRBPvK");
    assert!(
        errors.contains("game 2 is skipped") && errors.contains("In 1 game: 1 ending"),
        "{errors}"
    );
    assert_eq!(largest(&["--for", games.to_str().unwrap(), "--men", "6"]).0, "KRBPvKN");
    assert_eq!(largest(&["--common"]).0, "KPPvKP");

    fs::write(&games, "1. e5 *").unwrap();
    let refused = run_in(&folder, &["tables", "build", "--for", games.to_str().unwrap()]);
    assert!(refused.status == 1 && refused.errors.contains("none of the games could be read"));
}
