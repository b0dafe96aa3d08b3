//! What a move gives up, and how much clock a win has in hand.

use clockmate_tables::{Result, TablePosition, Tablebase, Value};
use serde::{Serialize, Serializer, ser::SerializeStruct};

/// A move beside the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    Nothing,
    /// The winner mates so many moves later.
    Delays(u16),
    /// The loser is mated so many moves sooner.
    Hastens(u16),
    ThrowsWin,
    ThrowsDraw,
}

impl Cost {
    /// Both values are the mover's, and count the move.
    pub fn of(best: Value, played: Value) -> Cost {
        match (best, played) {
            _ if played >= best => Cost::Nothing,
            (Value::Win(best), Value::Win(played)) => Cost::Delays(played - best),
            (Value::Loss(best), Value::Loss(played)) => Cost::Hastens(best - played),
            (Value::Win(_), _) => Cost::ThrowsWin,
            _ => Cost::ThrowsDraw,
        }
    }

    /// `None` if it changes the result.
    pub fn moves_lost(self) -> Option<u16> {
        match self {
            Cost::Nothing => Some(0),
            Cost::Delays(moves) | Cost::Hastens(moves) => Some(moves),
            Cost::ThrowsWin | Cost::ThrowsDraw => None,
        }
    }
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let judgement = match self {
            Cost::Nothing => "best",
            Cost::Delays(_) => "delays_mate",
            Cost::Hastens(_) => "hastens_mate",
            Cost::ThrowsWin => "throws_win",
            Cost::ThrowsDraw => "throws_draw",
        };
        let mut fields = serializer.serialize_struct("Cost", 2)?;
        fields.serialize_field("judgement", judgement)?;
        fields.serialize_field("moves_lost", &self.moves_lost())?;
        fields.end()
    }
}

/// How much further the clock could run without costing the win; negative if it is too late.
pub fn plies_to_spare(tables: &Tablebase, position: &impl TablePosition) -> Result<Option<i64>> {
    let last = tables.last_decisive_clock(position)?;
    Ok(last.map(|last| i64::from(last.plies()) - i64::from(position.clock().plies())))
}
