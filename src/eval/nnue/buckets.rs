//! Which weights a position's material chooses. Those of the motifs and of the output are read
//! afresh for each position, so having many sets costs no more arithmetic than having one.

use shakmaty::{Color, Role};

use crate::{board::Position, eval::Phase};

/// The numbering of all three is part of a network's file.
pub const STAGES: usize = 6;
/// In pawns. Greater leads share its weights.
const GREATEST_LEAD: i32 = 3;
const LEADS: usize = 2 * GREATEST_LEAD as usize + 1;
pub const SIZES: usize = 8;
pub const OUTPUT_BUCKETS: usize = STAGES * LEADS * SIZES;

#[derive(Clone, Copy, Default)]
pub struct Buckets {
    /// Chooses the motifs' weights. It seldom changes within a search, so they stay in the cache.
    pub stage: usize,
    /// By the number of men. Chooses the output bias.
    pub size: usize,
    /// Chooses the output weights.
    pub output: usize,
}

impl Buckets {
    #[inline(always)]
    pub fn of(pos: &Position) -> Buckets {
        let (stage, size) =
            (stage(pos), (pos.occupied().count().saturating_sub(2) / 4).min(SIZES - 1));
        Buckets { stage, size, output: (stage * LEADS + lead(pos)) * SIZES + size }
    }
}

/// Neither rook nor queen; two stages with rooks; and three with queens.
#[inline(always)]
fn stage(pos: &Position) -> usize {
    let is_above = |phase| usize::from(Phase::of(pos).0 > phase);
    match pos.by_role(Role::Queen).any() {
        true => 3 + is_above(14) + is_above(20),
        false => usize::from(pos.by_role(Role::Rook).any()) * (1 + is_above(6)),
    }
}

/// The mover's lead in material, numbered from the greatest deficit.
#[inline(always)]
fn lead(pos: &Position) -> usize {
    let worth = |color: Color| {
        let count = |role| pos.men(color, role).count() as i32;
        let minors = count(Role::Knight) + count(Role::Bishop);
        count(Role::Pawn) + 3 * minors + 5 * count(Role::Rook) + 9 * count(Role::Queen)
    };
    ((worth(pos.turn) - worth(!pos.turn)).clamp(-GREATEST_LEAD, GREATEST_LEAD) + GREATEST_LEAD)
        as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_are_numbered_as_the_manual_says() {
        for (fen, stage, lead, size) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", 5, 0, 7),
            ("r2qk2r/pppppppp/8/8/8/8/PPPPPPP1/R1BQK2R b", 4, -2, 5),
            ("3qk3/8/8/8/8/8/8/R3K2R w", 3, 1, 0),
            ("r3k2r/8/8/8/8/8/PPPP4/R3K2R b", 2, -3, 2),
            ("r3k3/8/8/8/8/8/8/RN2K3 w", 1, 3, 0),
            ("2b1k3/pp6/8/8/8/8/PP6/1N2K3 w", 0, 0, 1),
        ] {
            let buckets = Buckets::of(&Position::of(&crate::fen::parse(fen).unwrap()));
            let output = 56 * stage + 8 * (lead + 3) as usize + size;
            assert_eq!(
                [buckets.stage, buckets.size, buckets.output],
                [stage, size, output],
                "{fen}"
            );
        }
    }
}
