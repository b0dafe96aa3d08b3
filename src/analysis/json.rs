//! How values and moves are spelled in JSON.

use std::collections::BTreeSet;

use clockmate_tables::{Material, Outcome, Value};
use serde::{Serialize, Serializer, ser::SerializeStruct};
use shakmaty::{CastlingMode, Move};

pub fn uci(mv: Move) -> String {
    mv.to_uci(CastlingMode::Standard).to_string()
}

pub fn moves<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(moves.iter().copied().map(uci))
}

pub fn mv<S: Serializer>(mv: &Move, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&uci(*mv))
}

pub fn names<S: Serializer>(
    materials: &BTreeSet<Material>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(materials.iter().map(Material::to_string))
}

pub fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "win",
        Outcome::Draw => "draw",
        Outcome::Loss => "loss",
    }
}

/// One object with the fields of all these.
pub fn joined(objects: impl IntoIterator<Item = serde_json::Value>) -> serde_json::Value {
    let fields = objects.into_iter().filter_map(|object| match object {
        serde_json::Value::Object(fields) => Some(fields),
        _ => None,
    });
    fields.flatten().collect()
}

pub fn value<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_struct("Value", 2)?;
    fields.serialize_field("outcome", outcome(value.outcome()))?;
    fields.serialize_field("mate_in", &value.mate_in())?;
    fields.end()
}

#[derive(Serialize)]
pub struct Spelled(#[serde(serialize_with = "value")] pub Value);

pub fn value_or_null<S: Serializer>(
    maybe: &Option<Value>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    maybe.map(Spelled).serialize(serializer)
}
