//! What the tables say about a position, as data for the front ends.

use clockmate_tables::{Clock, Ladder, Outcome, Result, Tablebase, Value};
use serde::{Serialize, Serializer, ser::SerializeStruct};
use shakmaty::{CastlingMode, Chess, Move, san::SanPlus};

use crate::fen;

/// Serialises as the JSON of `probe`.
#[derive(Debug, Serialize)]
pub struct PositionReport {
    pub fen: String,
    #[serde(flatten, serialize_with = "outcome_and_length")]
    pub value: Value,
    pub ladder: Vec<Run>,
    /// Best first.
    pub moves: Vec<MoveReport>,
    /// To the mate; empty for a draw.
    #[serde(serialize_with = "uci_moves")]
    pub line: Vec<Move>,
}

#[derive(Debug, Serialize)]
pub struct Run {
    pub from: u32,
    pub to: u32,
    #[serde(flatten, serialize_with = "outcome_and_length")]
    pub value: Value,
}

#[derive(Debug, Serialize)]
pub struct MoveReport {
    pub uci: String,
    pub san: String,
    /// The mover's, counting this move.
    #[serde(flatten, serialize_with = "outcome_and_length")]
    pub value: Value,
    pub zeroing: bool,
}

impl PositionReport {
    pub fn new(tables: &Tablebase, position: &Chess) -> Result<PositionReport> {
        let ladder = tables.ladder(position)?;
        let moves = tables.ranked_moves(position)?.into_iter().map(|ranked| MoveReport {
            uci: uci(ranked.play),
            san: SanPlus::from_move(position.clone(), ranked.play).to_string(),
            value: ranked.value,
            zeroing: ranked.play.is_zeroing(),
        });
        Ok(PositionReport {
            fen: fen::write(position),
            value: ladder.at(Clock::of(position)),
            ladder: runs(&ladder),
            moves: moves.collect(),
            line: tables.line(position)?.collect::<Result<_>>()?,
        })
    }
}

fn runs(ladder: &Ladder) -> Vec<Run> {
    ladder
        .runs()
        .iter()
        .map(|run| Run { from: run.from.plies(), to: run.to.plies(), value: run.value })
        .collect()
}

/// The tables hold no castling, so the mode does not matter.
fn uci(play: Move) -> String {
    play.to_uci(CastlingMode::Standard).to_string()
}

fn uci_moves<S: Serializer>(moves: &[Move], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(moves.iter().copied().map(uci))
}

fn outcome_and_length<S: Serializer>(
    value: &Value,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    let outcome = match value.outcome() {
        Outcome::Win => "win",
        Outcome::Draw => "draw",
        Outcome::Loss => "loss",
    };
    let mut fields = serializer.serialize_struct("Value", 2)?;
    fields.serialize_field("outcome", outcome)?;
    fields.serialize_field("mate_in", &value.mate_in())?;
    fields.end()
}
