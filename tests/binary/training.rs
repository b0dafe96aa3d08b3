//! Self-play and tuning.

use std::fs;

use crate::runner::run;

#[test]
fn self_play_carries_on_as_if_never_stopped_and_tuning_learns_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed, weights] =
        ["whole", "resumed", "weights"].map(|name| folder.path().join(name).display().to_string());
    let play = |file: &str, games: &str| {
        let options = [
            "--games",
            games,
            "--nodes",
            "200",
            "--takebacks",
            "2",
            "--taper",
            "--threads",
            "1",
            "--json",
        ];
        run(&[&["selfplay", file], &options[..]].concat()).objects()[0]["games"].as_u64().unwrap()
    };
    assert_eq!([play(&whole, "12"), play(&resumed, "5"), play(&resumed, "12")], [12, 5, 7]);
    let games = fs::read(&whole).unwrap();
    assert!(games == fs::read(&resumed).unwrap());

    let epochs = run(&["tune", &whole, "--output", &weights, "--epochs", "8", "--json"]).objects();
    assert!(epochs[8]["error"].as_f64() < epochs[0]["error"].as_f64());
    assert!(fs::read_to_string(&weights).unwrap().starts_with("Material\n"));

    for (arguments, cause) in [
        (&["tune", &whole, "--output", &whole][..], "would overwrite"),
        (&["tune", &weights, "--output", &weights], "not a file of games"),
        (&["selfplay", &weights], "not a file of games"),
        (&["selfplay", &whole, "--book", &weights], "line 1: not a FEN"),
    ] {
        let refused = run(arguments);
        assert!(refused.status == 1 && refused.errors.contains(cause), "{}", refused.errors);
    }
    assert!(games == fs::read(&whole).unwrap());
}
