//! Which of the best moves to show to a person, or to play against one.

use std::cmp::Reverse;

use clockmate_tables::{Clock, Result, TablePosition, Tablebase, Value};
use shakmaty::Move;

/// Among draws, one that would be best with a fresh clock, and then one that leaves
/// the most ways to go wrong.
pub fn best_move(tables: &Tablebase, position: &impl TablePosition) -> Result<Option<Move>> {
    if let Some(play) = tables.line(position)?.next() {
        return play.map(Some);
    }
    let ranked = tables.ranked_moves(position)?;
    let mut draws = Vec::new();
    for draw in ranked.iter().take_while(|ranked| ranked.value == Value::Draw) {
        let child = position.after(draw.play);
        let answers = tables.ranked_moves(&child)?;
        let losing = answers.iter().filter(|answer| answer.value < Value::Draw).count();
        let hangs_a_man =
            answers.iter().any(|answer| answer.play.is_capture() && answer.value == Value::Draw);
        let percent_losing = 100 * losing / answers.len().max(1);
        let merit = (
            tables.probe_at(&child, Clock::ZERO)?,
            answers.is_empty() || hangs_a_man,
            Reverse(percent_losing),
        );
        draws.push((merit, draw.play));
    }
    Ok(draws.into_iter().min_by_key(|&(merit, _)| merit).map(|(_, play)| play))
}
