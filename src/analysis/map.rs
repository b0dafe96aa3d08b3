//! The result with one man on each square.

use clockmate_tables::{Result, Tablebase, Value};
use serde::{Serialize, Serializer};
use shakmaty::Square;

use super::{Ending, json};

/// The side to move's value, for each square on which the man makes a legal position.
/// Serialises as an object by square.
#[derive(Debug)]
pub struct Map(pub Vec<(Square, Value)>);

impl Map {
    /// `None` if there is no man on that square.
    pub fn of(tables: &Tablebase, position: &impl Ending, from: Square) -> Result<Option<Map>> {
        let (mut rest, commoners) = (position.placement().clone(), position.commoner_squares());
        let Some(man) = rest.remove_piece_at(from) else { return Ok(None) };
        let placed = (!rest.occupied()).into_iter().filter_map(|to| {
            let mut board = rest.clone();
            board.set_piece_at(to, man);
            let moved =
                if commoners.contains(from) { commoners.without(from).with(to) } else { commoners };
            let placed = position.rearranged(board, moved, position.mover())?;
            // Another square may lead out of a partial table.
            tables.holds(&placed).then(|| Ok((to, tables.probe(&placed)?)))
        });
        Ok(Some(Map(placed.collect::<Result<_>>()?)))
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(
            self.0.iter().map(|&(square, value)| (square.to_string(), json::Spelled(value))),
        )
    }
}
