//! The root's moves by Syzygy tables, which know whether an ending wins but not how fast.

use clockmate_tables::{Clock, TablePosition};
use shakmaty::{Chess, Move, Position};
use shakmaty_syzygy::{Dtz, SyzygyError};

use crate::game::Game;

pub type Syzygy = shakmaty_syzygy::Tablebase<Chess>;

/// The best of `moves`, among which a search may choose, and whether they draw.
pub fn best_moves(
    tables: &Syzygy,
    game: &Game,
    moves: &[Move],
) -> Result<(Vec<Move>, bool), SyzygyError> {
    let clock = Clock::of(game.position()).plies() as i32;
    let has_repeated = game.history().any(|position| game.occurrences(position) > 1);
    let mut ranked = Vec::new();
    for &play in moves {
        ranked.push((rank(plies_to_zeroing(tables, game, play)?, clock, has_repeated), play));
    }
    let best = ranked.iter().map(|&(rank, _)| rank).max().unwrap_or(0);
    ranked.retain(|&(rank, _)| rank == best);
    Ok((ranked.into_iter().map(|(_, play)| play).collect(), best == 0))
}

/// To the next capture, pawn move or mate, counting this move: negative if it loses, 0 if it draws.
fn plies_to_zeroing(tables: &Syzygy, game: &Game, play: Move) -> Result<i32, SyzygyError> {
    let child = game.position().after(play);
    Ok(if child.is_checkmate() {
        1
    } else if play.is_zeroing() {
        Dtz::before_zeroing(-tables.probe_wdl_after_zeroing(&child)?).0
    } else if Clock::of(&child) >= Clock::FIFTY_MOVES || game.occurrences(&child) >= 2 {
        0
    } else {
        -tables.probe_dtz(&child)?.ignore_rounding().add_plies(1).0
    })
}

/// Wins with plies to spare are equal, until a repetition shows that the search is going round.
fn rank(plies: i32, clock: i32, has_repeated: bool) -> i32 {
    const SURE: i32 = 1 << 16;
    /// The tables may round by one ply.
    const SAFE_CLOCK: i32 = 98;
    match plies {
        1.. if clock + plies <= SAFE_CLOCK && !has_repeated => SURE,
        1.. => SURE - plies,
        0 => 0,
        _ => -SURE - plies,
    }
}

#[cfg(test)]
mod tests {
    use super::rank;

    #[test]
    fn the_winner_hurries_only_when_he_must_and_the_loser_never() {
        assert_eq!(rank(5, 0, false), rank(60, 0, false));
        assert!(rank(5, 0, true) > rank(7, 0, true));
        assert!(rank(37, 60, false) > rank(39, 60, false));
        assert!(rank(39, 60, false) > rank(41, 60, false));
        assert!(rank(140, 0, false) > rank(0, 0, false));
        assert!(rank(0, 0, false) > rank(-140, 0, false));
        assert!(rank(-140, 0, false) > rank(-2, 0, false));
    }
}
