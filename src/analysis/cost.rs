//! What a move gives up, and how much clock a win has in hand.

use clockmate_tables::{Clock, Result, TablePosition, Tablebase, Value};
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

/// The last clock at which a side still mates; `None` if it is a draw at clock 0, or there is no rule.
pub fn last_decisive_clock(
    tables: &Tablebase,
    position: &impl TablePosition,
) -> Result<Option<u32>> {
    let is_decisive = |clock| Ok(tables.probe_at(position, Clock::new(clock))? != Value::Draw);
    let (Some(limit), true) = (tables.rule().limit(), is_decisive(0)?) else {
        return Ok(None);
    };
    let (mut last, mut beyond) = (0, limit.plies());
    while last + 1 < beyond {
        let middle = last.midpoint(beyond);
        if is_decisive(middle)? {
            last = middle;
        } else {
            beyond = middle;
        }
    }
    Ok(Some(last))
}

/// How much further the clock could run without costing the win; negative if it is too late.
pub fn plies_to_spare(tables: &Tablebase, position: &impl TablePosition) -> Result<Option<i64>> {
    let last = last_decisive_clock(tables, position)?;
    Ok(last.map(|last| i64::from(last) - i64::from(position.clock().plies())))
}
