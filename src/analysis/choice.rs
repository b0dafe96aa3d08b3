//! Which of the best moves to show to a person, or to play against one.

use std::cmp::Reverse;

use clockmate_tables::{Result, TablePosition, Tablebase, Value};
use shakmaty::Move;

use crate::search::most_testing;

/// Among draws, of those that the engine would choose among, one that leaves the most
/// ways to go wrong.
pub fn best_move(tables: &Tablebase, position: &impl TablePosition) -> Result<Option<Move>> {
    if let Some(mv) = tables.line(position)?.next() {
        return mv.map(Some);
    }
    let ranked = tables.ranked_moves(position)?;
    let mut draws = Vec::new();
    let drawing = ranked.iter().take_while(|ranked| ranked.value == Value::Draw);
    for mv in most_testing(tables, position, drawing.map(|ranked| ranked.play))? {
        let child = position.after(mv);
        let answers = tables.ranked_moves(&child)?;
        let losing = answers.iter().filter(|answer| answer.value < Value::Draw).count();
        let hangs_a_man =
            answers.iter().any(|answer| answer.play.is_capture() && answer.value == Value::Draw);
        let percent_losing = 100 * losing / answers.len().max(1);
        let rank = (answers.is_empty() || hangs_a_man, Reverse(percent_losing));
        draws.push((rank, mv));
    }
    Ok(draws.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, mv)| mv))
}
