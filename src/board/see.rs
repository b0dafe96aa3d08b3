//! Static exchange evaluation: who comes out ahead when a square is fought over.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::{Move, Position, bishop_attacks, rook_attacks};

/// In centipawns, on about the evaluation's scale: futility pruning adds the two.
fn worth(role: Role) -> i32 {
    [0, 100, 400, 400, 625, 1200, 0][role as usize]
}

impl Position {
    /// What the move takes, and what a pawn gains by promotion.
    #[inline(always)]
    pub fn gain(&self, mv: Move) -> i32 {
        let promoted = mv.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn));
        self.victim(mv).map_or(0, worth) + promoted
    }

    /// Whether the mover wins so much if both sides go on taking while it pays.
    #[inline(always)]
    pub fn see_at_least(&self, mv: Move, threshold: i32) -> bool {
        if mv.is_castling() {
            return threshold <= 0;
        }
        // What the side that took last has beyond its needs, if the taking stops here.
        let surplus = self.gain(mv) - threshold;
        let exposed = worth(mv.promotion().unwrap_or(self.mover(mv)));
        surplus >= 0 && (surplus >= exposed || self.keeps(mv, surplus, exposed))
    }

    /// Whether the exchange leaves any of the `surplus`, when a man worth `exposed` has moved.
    fn keeps(&self, mv: Move, mut surplus: i32, mut exposed: i32) -> bool {
        let (to, mut last) = (mv.to(), self.turn);
        let mut occupied = self.occupied().without(mv.from());
        let mut attackers = self.attackers(to, occupied);
        let defenders = attackers & self.by_color(!last);
        if defenders.is_empty() {
            return true;
        }
        let pinned = self.pinned_defenders(to, occupied);
        loop {
            let takers = attackers & self.by_color(!last) & !pinned;
            let cheapest = Role::ALL.into_iter().find(|&r| takers.intersects(self.by_role(r)));
            let Some(role) = cheapest else { break };
            if role == Role::King && attackers.intersects(self.by_color(last)) {
                break;
            }
            (surplus, exposed, last) = (exposed - surplus - 1, worth(role), !last);
            if surplus >= exposed {
                break;
            }
            occupied ^= (takers & self.by_role(role)).isolate_first();
            attackers |= bishop_attacks(to, occupied) & self.diagonal_sliders()
                | rook_attacks(to, occupied) & self.straight_sliders();
            attackers &= occupied;
        }
        last == self.turn
    }

    /// Those who may not take on `to`, because the mover pins them along another line.
    fn pinned_defenders(&self, to: Square, occupied: Bitboard) -> Bitboard {
        let king = self.king(!self.turn);
        let mut pinned = Bitboard::EMPTY;
        for slider in self.snipers(!self.turn) & occupied {
            let shields = attacks::between(king, slider) & occupied;
            if !shields.more_than_one() && !attacks::aligned(king, slider, to) {
                pinned |= shields;
            }
        }
        pinned & self.by_color(!self.turn)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::uci::UciMove;

    use super::*;

    #[test]
    fn exchanges_count_defenders_batteries_and_pins() {
        for (fen, mv, gain) in [
            ("4k3/8/8/4p3/8/8/4R3/6K1 w", "e2e5", 100),
            ("4k3/8/3p4/4p3/8/8/4R3/6K1 w", "e2e5", -525),
            ("4r1k1/8/8/4p3/8/8/4R3/6K1 w", "e2e5", -525),
            ("4r1k1/8/8/4p3/8/8/4R3/4R1K1 w", "e2e5", 100),
            ("6k1/8/3p4/4n3/8/5N2/8/6K1 w", "f3e5", 0),
            ("8/8/4k3/4p3/8/8/4R3/4R1K1 w", "e2e5", 100),
            ("8/8/4k3/4p3/8/8/4R3/6K1 w", "e2e5", -525),
            ("3r2k1/P7/8/8/8/8/8/6K1 w", "a7a8q", -100),
            ("4k3/3n4/8/1B2p3/8/5N2/8/6K1 w", "f3e5", 100),
            ("4k3/3n4/8/4p3/8/5N2/8/6K1 w", "f3e5", -300),
            ("4k3/3b4/2p5/1B6/B7/8/8/6K1 w", "b5c6", 100),
        ] {
            let position = crate::fen::parse(fen).unwrap();
            let mv = Move::of(mv.parse::<UciMove>().unwrap().to_move(&position).unwrap());
            let gains = |threshold| Position::of(&position).see_at_least(mv, threshold);
            assert!(gains(gain) && !gains(gain + 1), "{fen}");
        }
    }
}
