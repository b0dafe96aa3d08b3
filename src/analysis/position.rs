//! All that the tables say about one position.

use std::collections::BTreeSet;

use clockmate_tables::{Clock, Error, Material, Result, Rule, Tablebase, Value};
use serde::Serialize;
use shakmaty::Move;

use super::{
    Cost, Ending, best_move,
    insight::{ClockEffect, is_zugzwang},
    json, words,
};

/// Serialises as the JSON of `probe`.
#[derive(Debug, Serialize)]
pub struct PositionReport {
    pub fen: String,
    #[serde(flatten, serialize_with = "json::value")]
    pub value: Value,
    #[serde(skip)]
    pub rule: Rule,
    /// Known only where a plain table holds the position.
    #[serde(serialize_with = "json::value_or_null")]
    pub without_rule: Option<Value>,
    /// The last at which the win holds, whoever's it is.
    pub last_clock: Option<u32>,
    pub ladder: Vec<Run>,
    /// Best first.
    pub moves: Vec<MoveReport>,
    /// The promotions that `moves` leaves out, for want of their tables.
    #[serde(serialize_with = "json::moves")]
    pub unvalued_moves: Vec<Move>,
    /// With those, the value of the best promotion that takes nothing.
    #[serde(serialize_with = "json::value_or_null")]
    pub best_promotion: Option<Value>,
    /// What those promotions and the rest of the line need.
    #[serde(serialize_with = "json::names")]
    pub missing_tables: BTreeSet<Material>,
    /// To the mate, or as far as the tables go; empty for a draw.
    #[serde(serialize_with = "json::moves")]
    pub line: Vec<Move>,
    /// The places in the line, from 0, of the moves that reset the clock.
    pub resets: Vec<usize>,
    /// Those of the moves that leave the other side in zugzwang.
    pub zugzwangs: Vec<usize>,
    /// Whether the side to move is in one now.
    pub zugzwang: bool,
    pub clock_effect: Option<ClockEffect>,
}

#[derive(Debug, Serialize)]
pub struct Run {
    pub from: u32,
    pub to: u32,
    #[serde(flatten, serialize_with = "json::value")]
    pub value: Value,
    /// In SAN: a move that is best at every clock of the run.
    pub best: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct MoveReport {
    #[serde(rename = "uci", serialize_with = "json::mv")]
    pub mv: Move,
    pub san: String,
    /// The mover's, counting this move.
    #[serde(flatten, serialize_with = "json::value")]
    pub value: Value,
    pub zeroing: bool,
    #[serde(flatten)]
    pub cost: Cost,
    /// Whether it alone keeps the result, and there are others.
    pub only: bool,
    /// Whether it leaves the other side in zugzwang.
    pub zugzwang: bool,
}

impl PositionReport {
    pub fn new(tables: &Tablebase, position: &impl Ending) -> Result<PositionReport> {
        let value = tables.probe(position)?;
        let ranked = tables.bounded_moves(position)?;
        let mut missing_tables: BTreeSet<_> =
            ranked.iter().filter_map(|ranked| ranked.lacks).collect();
        let unvalued = || ranked.iter().filter(|ranked| ranked.lacks.is_some());
        let keeps =
            |at: usize| ranked.get(at).map(|ranked| ranked.value.outcome() == value.outcome());
        let valued = ranked.iter().enumerate().filter(|(_, ranked)| ranked.lacks.is_none());
        let moves = valued.map(|(at, ranked)| {
            Ok(MoveReport {
                mv: ranked.play,
                san: position.san(ranked.play),
                value: ranked.value,
                zeroing: ranked.play.is_zeroing(),
                cost: Cost::of(value, ranked.value),
                only: at == 0 && keeps(1) == Some(false),
                zugzwang: keeps(at) == Some(true)
                    && is_zugzwang(tables, &position.after(ranked.play))?,
            })
        });
        let mut line = Vec::new();
        for mv in tables.line(position)? {
            match mv {
                Err(Error::Missing(table)) => missing_tables.extend([table]),
                mv => line.push(mv?),
            }
        }
        let (mut at, mut zugzwangs) = (position.clone(), Vec::new());
        for (ply, &mv) in line.iter().enumerate() {
            at = at.after(mv);
            zugzwangs.extend(is_zugzwang(tables, &at)?.then_some(ply));
        }

        Ok(PositionReport {
            fen: position.fen(),
            value,
            rule: tables.rule(),
            without_rule: None,
            last_clock: tables.last_decisive_clock(position)?.map(Clock::plies),
            ladder: Run::all(tables, position)?,
            moves: moves.collect::<Result<_>>()?,
            unvalued_moves: unvalued().map(|ranked| ranked.play).collect(),
            best_promotion: unvalued().next().map(|ranked| ranked.value),
            missing_tables,
            resets: (0..line.len()).filter(|&ply| line[ply].is_zeroing()).collect(),
            zugzwangs,
            line,
            zugzwang: is_zugzwang(tables, position)?,
            clock_effect: unless_missing(ClockEffect::of(tables, position))?,
        })
    }

    /// Adds what the `plain` tables say, if they have all that is needed.
    pub fn beside(self, plain: &Tablebase, position: &impl Ending) -> Result<PositionReport> {
        let is_wanted = self.rule != Rule::None && plain.holds(position);
        let without_rule = unless_missing(is_wanted.then(|| plain.probe(position)).transpose())?;
        Ok(PositionReport { without_rule, ..self })
    }
}

fn unless_missing<T>(answer: Result<Option<T>>) -> Result<Option<T>> {
    if let Err(Error::Missing(_)) = answer { Ok(None) } else { answer }
}

impl MoveReport {
    /// Its cost, or else what is special about it.
    pub fn remark(&self) -> String {
        let cost = words::cost(self.cost);
        let marks =
            [(self.only, "only move"), (self.zugzwang, "zugzwang"), (!cost.is_empty(), &cost)];
        marks.into_iter().filter_map(|(is, mark)| is.then_some(mark)).collect::<Vec<_>>().join(", ")
    }
}

impl Run {
    pub fn all(tables: &Tablebase, position: &impl Ending) -> Result<Vec<Run>> {
        tables.ladder(position)?.runs().iter().map(|run| Run::new(tables, position, run)).collect()
    }

    fn new(tables: &Tablebase, position: &impl Ending, run: &clockmate_tables::Run) -> Result<Run> {
        // A move that is best where the mover is hardest pressed is best all along the run.
        let clock = if run.value > Value::Draw { run.to } else { run.from };
        let best = unless_missing(best_move(tables, &position.at_clock(clock.plies())))?;
        Ok(Run {
            from: run.from.plies(),
            to: run.to.plies(),
            value: run.value,
            best: best.map(|mv| position.san(mv)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{fen, pgn, system::installed};

    #[test]
    fn a_runs_best_move_is_best_at_all_its_clocks() {
        let tables = installed::built_in();
        for text in [
            "8/8/8/8/8/k7/2PK4/8 w",
            "8/8/8/8/8/k1K5/2P5/8 b",
            "8/8/8/3k4/8/2r5/8/KQ6 w",
            "8/8/8/3k4/8/2r5/8/KQ6 b",
            "8/2p5/8/k7/8/8/5P2/6K1 w",
        ] {
            let position = fen::parse(text).unwrap();
            for run in PositionReport::new(&tables, &position).unwrap().ladder {
                for clock in run.from..=run.to {
                    let moves = tables.ranked_moves(&fen::with_clock(&position, clock)).unwrap();
                    let best = moves.iter().find(|m| Some(pgn::san(&position, m.play)) == run.best);
                    assert_eq!(best.unwrap().value, run.value, "{text} at {clock}");
                }
            }
        }
    }
}
