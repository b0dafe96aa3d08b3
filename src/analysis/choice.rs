//! Which of the best moves to show to a person, or to play against one.

use clockmate_tables::{Error, Result, TablePosition, Tablebase, Value};
use shakmaty::{Move, Position};

use crate::{
    board::Game,
    search::{best_win, most_testing},
};

/// Among draws, of those that the engine would choose among, the one that presses hardest.
pub fn best_move(tables: &Tablebase, position: &impl TablePosition) -> Result<Option<Move>> {
    match tables.line(position)?.next() {
        Some(mv) => mv.map(Some),
        None => pressing_move(tables, position, |_| false),
    }
}

/// The same with an eye on repetitions: it seeks one when it is lost, and else avoids them.
pub fn opponents_move(tables: &Tablebase, game: &Game) -> Result<Option<Move>> {
    let (position, moves) = (game.position(), game.position().legal_moves());
    let chosen = match tables.probe(position)? {
        Value::Win(_) => best_win(tables, game, &moves)?,
        Value::Draw => {
            pressing_move(tables, position, |child| game.history().any(|at| at == child))?
        }
        Value::Loss(_) => moves.into_iter().find(|&mv| game.would_draw(&position.after(mv))),
    };
    chosen.map_or_else(|| best_move(tables, position), |mv| Ok(Some(mv)))
}

/// It leaves the fewest safe replies, among the draws that keep the game going and leave a way to
/// go wrong.
fn pressing_move<P: TablePosition>(
    tables: &Tablebase,
    position: &P,
    is_repeated: impl Fn(&P) -> bool,
) -> Result<Option<Move>> {
    let ranked = tables.bounded_moves(position)?;
    if let Some(table) = ranked.first().and_then(|best| best.lacks) {
        return Err(Error::Missing(table));
    }
    let mut draws = Vec::new();
    let drawing =
        ranked.iter().take_while(|ranked| ranked.value == Value::Draw && ranked.lacks.is_none());
    for mv in most_testing(tables, position, drawing.map(|ranked| ranked.play))? {
        let child = position.after(mv);
        let answers = tables.bounded_moves(&child)?;
        let safe = answers.iter().filter(|answer| answer.value == Value::Draw);
        let ends_it = answers.is_empty() || safe.clone().any(|answer| answer.play.is_capture());
        let safe = safe.count();
        draws.push(((ends_it, is_repeated(&child), safe == answers.len(), safe), mv));
    }
    Ok(draws.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, mv)| mv))
}
