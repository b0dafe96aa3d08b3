//! Which drawing moves are best, for the engine and for what is shown to a person.

use clockmate_tables::{Clock, Result, TablePosition, Tablebase};
use shakmaty::Move;

/// Those of the `draws` that would be best with a fresh clock: they keep up the pressure, and lose
/// nothing if the draw is never claimed.
pub fn most_testing(
    tables: &Tablebase,
    position: &impl TablePosition,
    draws: impl Iterator<Item = Move>,
) -> Result<Vec<Move>> {
    let fresh = |mv: Move| {
        let clock = Clock::new((!mv.is_zeroing()).into());
        Ok((mv, tables.probe_at(&position.after(mv), clock)?.for_last_mover()))
    };
    let valued = draws.map(fresh).collect::<Result<Vec<_>>>()?;
    let best = valued.iter().map(|&(_, value)| value).max();
    Ok(valued.into_iter().filter(|&(_, value)| Some(value) == best).map(|(mv, _)| mv).collect())
}
