//! Why a value is what it is: zugzwangs, and what the clock rules out.

use clockmate_tables::{Clock, Result, Tablebase, Value};
use serde::Serialize;
use shakmaty::Move;

use super::{Ending, best_move, json, words};

/// What the winner would do at clock 0, and why that no longer fits.
#[derive(Debug, Serialize)]
pub struct ClockEffect {
    pub says: String,
    /// The way at clock 0, against the defence that makes it too slow now.
    #[serde(serialize_with = "json::moves")]
    pub fresh_line: Vec<Move>,
    /// Up to and with its first capture, pawn move or mate.
    pub plies_needed: u32,
    pub plies_left: u32,
}

/// Whether the side to move would get a better outcome by passing. Then so would the other.
pub fn is_zugzwang(tables: &Tablebase, position: &impl Ending) -> Result<bool> {
    let (board, commoners) = (position.placement().clone(), position.commoner_squares());
    let Some(passed) = position.rearranged(board, commoners, !position.mover()) else {
        return Ok(false);
    };
    let fresh = tables.probe_at(position, Clock::ZERO)?.outcome();
    match tables.probe_at(&passed, Clock::ZERO) {
        Err(error) if error.is_out_of_reach() => Ok(false),
        passed => {
            Ok(passed?.outcome().for_opponent() > fresh
                && tables.probe(position)?.outcome() == fresh)
        }
    }
}

/// Whether it is a draw only because of its clock.
pub fn is_saved_by_the_clock(tables: &Tablebase, position: &impl Ending) -> Result<bool> {
    Ok(tables.probe(position)? == Value::Draw
        && tables.probe_at(position, Clock::ZERO)? != Value::Draw)
}

impl ClockEffect {
    /// `None` if the clock changes neither the value nor the best move.
    pub fn of(tables: &Tablebase, position: &impl Ending) -> Result<Option<ClockEffect>> {
        let (clock, fresh) = (position.clock().plies(), position.at_clock(0));
        let Some(plies_left) =
            tables.rule().limit().and_then(|limit| limit.plies().checked_sub(clock))
        else {
            return Ok(None);
        };
        let value = tables.probe(&fresh)?;
        let Some(first) = tables.line(&fresh)?.next().transpose()?.filter(|_| plies_left > 0)
        else {
            return Ok(None);
        };
        let as_it_goes = match value {
            Value::Win(_) => tables.probe(&position.after(first))?.for_last_mover(),
            _ => tables.probe(position)?,
        };
        if as_it_goes == value {
            return Ok(None);
        }

        let winner = position.mover() ^ (value < Value::Draw);
        let (mut late, mut early, mut line) = (position.clone(), fresh, Vec::new());
        let mut written = Vec::new();
        while !line.last().is_some_and(|mv: &Move| mv.is_zeroing()) {
            let mv = match late.mover() == winner {
                true => best_move(tables, &early)?,
                false => longest_of_the_best(tables, &late, &early)?,
            };
            let Some(mv) = mv else { break };
            written.push(late.numbering() + &late.san(mv));
            line.push(mv);
            (late, early) = (late.after(mv), early.after(mv));
        }
        let plies_needed = line.len() as u32;
        let end = match line.last().is_some_and(|mv| mv.is_zeroing()) {
            true => "resets the clock",
            false => "mates",
        };
        let says = format!(
            "At clock 0, {}{}. That way no longer fits: it takes {} until {} {end}, and there {} left.",
            words::verdict(value, position.mover()),
            if value > Value::Draw { format!(" with {}", written[0]) } else { String::new() },
            words::count(plies_needed, "ply", "plies"),
            written[written.len() - 1],
            if plies_left == 1 { "is only 1".to_owned() } else { format!("are only {plies_left}") },
        );
        for mv in tables.line(&early)? {
            line.push(mv?);
        }
        Ok(Some(ClockEffect { says, fresh_line: line, plies_needed, plies_left }))
    }
}

/// Of the defences that are best at the `late` clock, the one that is best at the `early` one.
fn longest_of_the_best<P: Ending>(tables: &Tablebase, late: &P, early: &P) -> Result<Option<Move>> {
    let now = tables.ranked_moves(late)?;
    let is_best = |mv| now.iter().any(|ranked| ranked.play == mv && ranked.value == now[0].value);
    Ok(tables.ranked_moves(early)?.into_iter().map(|ranked| ranked.play).find(|&mv| is_best(mv)))
}

#[cfg(test)]
mod tests {
    use clockmate_tables::TablePosition;

    use super::*;
    use crate::{analysis::drill, fen, system::installed};

    #[test]
    fn the_way_that_no_longer_fits_is_always_too_long() {
        let (tables, mut random) = (installed::built_in(), fastrand::Rng::with_seed(1));
        let mut told = 0;
        for name in ["KPvK", "KQvKR", "KBNvK", "KPvKP", "KRvKP"].repeat(60) {
            let Some(start) = drill::random_placement(name.parse().unwrap(), &mut random) else {
                continue;
            };
            let position = fen::with_clock(&start, random.u32(70..100));
            let is_changed = tables.probe(&position).unwrap() != tables.probe(&start).unwrap();
            match ClockEffect::of(&tables, &position).unwrap() {
                None => assert!(!is_changed, "{}", position.fen()),
                Some(effect) => {
                    assert!(
                        effect.plies_needed > effect.plies_left,
                        "{}: {}",
                        position.fen(),
                        effect.says
                    );
                    let end = effect.fresh_line.iter().fold(start, |at, &mv| at.after(mv));
                    assert_eq!(tables.probe(&end).unwrap(), Value::CHECKMATED);
                    told += 1;
                }
            }
        }
        assert!(told > 30, "{told}");
    }
}
