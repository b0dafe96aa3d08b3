//! A digest as four tables, which text, JSON, CSV and the page all show.

use std::{cmp::Reverse, io};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use shakmaty::Position;

use super::{Digest, Tally};
use crate::{analysis::words, fen};

#[derive(Clone, Copy, Debug, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Players,
    Endings,
    /// The worst moves
    Moves,
    /// The results that the tables disagree with
    Results,
}

#[derive(Serialize)]
pub struct Sheet {
    /// Its key in JSON.
    pub name: &'static str,
    pub title: &'static str,
    pub columns: Vec<&'static str>,
    /// Numbers and texts.
    pub rows: Vec<Vec<Value>>,
    /// With those that are not listed.
    pub count: u64,
}

impl Topic {
    pub const ALL: [Topic; 4] = [Topic::Players, Topic::Endings, Topic::Moves, Topic::Results];
}

impl Digest {
    pub fn sheet(&self, topic: Topic) -> Sheet {
        match topic {
            Topic::Players => {
                let rows = self.players.iter().map(|(name, tally)| (name.clone(), *tally));
                tallies("players", "By player", "player", rows.collect(), self.top)
            }
            Topic::Endings => {
                let rows =
                    self.endings.iter().map(|(material, tally)| (material.to_string(), *tally));
                tallies("endings", "By ending", "ending", rows.collect(), self.top)
            }
            Topic::Moves => Sheet {
                name: "moves",
                title: "The worst moves",
                columns: vec![
                    "game", "player", "ending", "move", "kind", "before", "after", "best", "fen",
                ],
                rows: Vec::from_iter(self.mistakes.1.values().map(|mistake| {
                    let mv = &mistake.judgement;
                    vec![
                        json!(mistake.game),
                        json!(mistake.player),
                        json!(mistake.material.to_string()),
                        json!(mv.written()),
                        json!(mistake.kind),
                        json!(mv.before.to_string()),
                        json!(mv.after.to_string()),
                        json!(mv.best),
                        json!(mv.fen),
                    ]
                })),
                count: self.mistakes.0,
            },
            Topic::Results => Sheet {
                name: "results",
                title: "Results that the tables disagree with",
                columns: vec![
                    "game",
                    "white",
                    "black",
                    "result",
                    "termination",
                    "clock",
                    "tables",
                    "fen",
                ],
                rows: Vec::from_iter(self.disagreements.1.iter().map(|found| {
                    vec![
                        json!(found.game),
                        json!(found.players[0]),
                        json!(found.players[1]),
                        json!(found.result),
                        json!(found.termination),
                        json!(found.position.halfmoves()),
                        json!(words::verdict(found.value, found.position.turn())),
                        json!(fen::write(&found.position)),
                    ]
                })),
                count: self.disagreements.0,
            },
        }
    }

    pub fn as_json(&self) -> Value {
        let missing: Value = self.missing_tables.iter().map(ToString::to_string).collect();
        let mut object =
            json!({ "games": self.games, "in_tables": self.in_tables, "missing_tables": missing });
        for Sheet { name, columns, rows, count, .. } in Topic::ALL.map(|topic| self.sheet(topic)) {
            let named = |row| {
                Map::from_iter(columns.iter().map(|&name| name.to_owned()).zip::<Vec<_>>(row))
            };
            object[name] =
                json!({ "count": count, "rows": rows.into_iter().map(named).collect::<Value>() });
        }
        object
    }
}

/// Those with the most wins let slip come first.
fn tallies(
    name: &'static str,
    title: &'static str,
    first: &'static str,
    mut rows: Vec<(String, Tally)>,
    top: usize,
) -> Sheet {
    rows.sort_by_key(|(_, tally)| {
        Reverse((tally.thrown + tally.lost_to_clock, tally.draws_thrown, tally.games))
    });
    let count = rows.len() as u64;
    let row = |(name, tally): (String, Tally)| {
        let Tally { games, wins, converted, thrown, lost_to_clock, draws_thrown } = tally;
        let counts = [games, wins, converted, thrown, lost_to_clock, draws_thrown].map(Value::from);
        [json!(name)].into_iter().chain(counts).collect()
    };
    let columns =
        vec![first, "games", "wins", "converted", "thrown", "lost_to_clock", "draws_thrown"];
    Sheet { name, title, columns, rows: rows.into_iter().take(top).map(row).collect(), count }
}

impl Sheet {
    /// A spreadsheet would run a text that begins like a formula, so such a one gets an apostrophe.
    pub fn write_csv(&self, out: impl io::Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(&self.columns)?;
        for row in &self.rows {
            writer.write_record(row.iter().map(|cell| match cell.as_str() {
                Some(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                    format!("'{text}")
                }
                Some(text) => text.to_owned(),
                None => cell.to_string(),
            }))?;
        }
        writer.flush()
    }
}
