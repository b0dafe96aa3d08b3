//! The search's parameters as options: `cargo test --features spsa spsa`.

use std::{fs, process::Stdio, thread, time::Duration};

use crate::{client::Client, clockmate, runner::run};

#[test]
fn each_line_of_the_input_is_an_option_and_any_values_still_find_a_mate() {
    let (input, mut client) = (run(&["spsa"]).out, Client::new());
    assert!(input.contains("\nrfp_margin, int, 35, 25, 150, 6, 0.002\n"), "{input}");
    client.send("uci");
    let declared = client.until("uciok");
    let lines: Vec<Vec<&str>> = input.lines().map(|line| line.split(", ").collect()).collect();
    for line in &lines {
        let [name, "int", default, min, max, _, _] = line[..] else { panic!("{line:?}") };
        assert!(declared.contains(&format!(
            "option name {name} type spin default {default} min {min} max {max}"
        )));
    }

    let mut random = fastrand::Rng::with_seed(1);
    let mut counts = Vec::new();
    // The defaults, every least value, every greatest, mixtures of those, and the defaults again.
    for column in [Some(2), Some(3), Some(4)].into_iter().chain([None; 20]).chain([Some(2)]) {
        for line in &lines {
            let value = line[column.unwrap_or_else(|| random.usize(3..5))];
            client.send(format!("setoption name {} value {value}", line[0]));
        }
        let answer = client.ask("ucinewgame\nposition startpos moves e2e4 c7c5\ngo depth 10");
        assert_eq!(answer.messages(), [""; 0]);
        counts.push(answer.field(1, "nodes")[0].to_owned());
        let mate = client.ask("position fen r6k/6pp/8/6N1/2Q5/8/8/1K6 w\ngo mate 4");
        assert_eq!(mate.score(1), "mate 4");
        assert_ne!(client.ask("position startpos\ngo wtime 100 winc 10").best(), "0000");
    }
    assert!(counts.first() == counts.last() && counts[0] != counts[1], "{counts:?}");
    let refused = client.ask("setoption name rfp_margin value 151\ngo depth 1");
    assert!(refused.messages()[0].contains("from 25 to 150"));
}

#[test]
fn a_run_that_is_killed_goes_on_to_the_same_values() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, cut] = ["whole", "cut"].map(|name| folder.path().join(name).display().to_string());
    let line = |file, pairs| {
        [
            "spsa",
            file,
            "--pairs",
            pairs,
            "--nodes=100",
            "--threads=1",
            "--only=rfp_margin",
            "--json",
        ]
    };
    let margin = run(&line(&whole, "40")).objects().remove(0);
    let moved = |margin: &serde_json::Value| {
        margin["value"].as_f64().unwrap() - margin["default"].as_f64().unwrap()
    };
    assert!(margin["name"] == "rfp_margin" && moved(&margin).abs() > 1e-3, "{margin}");

    let mut stopped = clockmate().args(line(&cut, "40")).stderr(Stdio::null()).spawn().unwrap();
    while fs::read_to_string(&cut).ok().is_none_or(|saved| saved.contains("\"played\":0,")) {
        thread::sleep(Duration::from_millis(1));
    }
    stopped.kill().and_then(|()| stopped.wait()).unwrap();
    let resumed = run(&line(&cut, "40"));
    assert!(!resumed.errors.contains("(0 are played"), "{}", resumed.errors);
    assert!((moved(&resumed.objects()[0]) - moved(&margin)).abs() < 1e-9);

    assert!(run(&line(&cut, "41")).errors.contains("other settings"));
    fs::write(&cut, "notes").unwrap();
    assert!(
        run(&line(&cut, "40"))
            .errors
            .contains("not a file that `clockmate spsa` or `contrast` wrote")
    );
    assert_eq!(fs::read_to_string(&cut).unwrap(), "notes");
}

#[test]
fn a_contrast_finds_the_harmful_change_and_can_be_made_longer() {
    let folder = tempfile::tempdir().unwrap();
    let file = &folder.path().join("run").display().to_string();
    let contrast = |pairs, changes: &[&str]| {
        run(&[&["contrast", file, "--pairs", pairs, "--nodes=300", "--json"], changes].concat())
    };
    // The first tries hardly any moves.
    let changes = ["lmp_base=1,lmp_depth_percent=40,lmp_worsening_percent=25", "vote_base=2:80"];
    assert_eq!(contrast("10", &changes).status, 0);
    let longer = contrast("60", &changes);
    assert!(longer.errors.contains("(10 are played"), "{}", longer.errors);
    let effects = longer.objects();
    let [elo, error] = ["elo", "error"].map(|key| effects[0][key].as_f64().unwrap());
    assert!(elo < -error && effects[1]["change"] == changes[1], "{effects:?}");

    for (changes, cause) in [
        (&["rfp_margin=40"][..], "other settings"),
        (&["rfp_margin=1"], "from 25 to 150"),
        (&["margin=40"], "no number \"margin\""),
        (&["rfp_margin=40", "rfp_margin=50"], "changed twice"),
        (&["time_moves_to_go=30"], "do not use"),
    ] {
        let refused = contrast("60", changes);
        assert!(refused.status != 0 && refused.errors.contains(cause), "{}", refused.errors);
    }
}
