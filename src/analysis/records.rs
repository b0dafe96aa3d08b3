//! A table's records, as the front ends name them.

use clockmate_tables::{LadderCount, Material, Record, Records, WinnerRecords};
use serde_json::{Map, Value, json};
use shakmaty::Color;

use super::position::Run;

/// Each with its key in JSON and its label.
pub fn named(records: &WinnerRecords) -> [(&'static str, &'static str, &Record); 4] {
    [
        ("longest_fresh", "Longest mate at clock 0", &records.longest_fresh),
        ("longest", "Longest at any clock", &records.longest),
        ("most_outcomes", "Most outcomes", &records.most_outcomes),
        ("highest_cost", "Highest cost of the clock", &records.highest_cost),
    ]
}

pub fn as_json(material: Material, records: &Records) -> Value {
    let [white, black] = Color::ALL.map(|color| {
        let all = records.winners[color].as_ref().map(named)?;
        let entries = all.map(|(key, _, record)| {
            (key.to_owned(), json!({ "value": record.value, "fen": record.fen }))
        });
        Some(Map::from_iter(entries))
    });
    let [white_to_move, black_to_move] = Color::ALL.map(|color| {
        let shares = records.shares[color];
        let listed = records.ladders[color].as_ref();
        json!({
            "wins": shares.wins,
            "draws": shares.draws,
            "losses": shares.losses,
            "distinct_ladders": shares.distinct_ladders,
            "ladders": listed.map(|all| all.iter().map(ladder_as_json).collect::<Vec<_>>()),
        })
    });
    json!({
        "material": material.to_string(),
        "white": white,
        "black": black,
        "white_to_move": white_to_move,
        "black_to_move": black_to_move,
    })
}

fn ladder_as_json(listed: &LadderCount) -> Value {
    let runs = listed.ladder.runs().iter();
    let runs = runs.map(|run| Run {
        from: run.from.plies(),
        to: run.to.plies(),
        value: run.value,
        best: None,
    });
    json!({ "positions": listed.positions, "ladder": runs.collect::<Vec<_>>() })
}
