//! Static exchange evaluation: who comes out ahead when a square is fought over.

use shakmaty::{Role, attacks};

use super::{Play, State};

/// In centipawns, on about the evaluation's scale: futility pruning adds the two.
fn worth(role: Role) -> i32 {
    [0, 100, 400, 400, 625, 1200, 0][role as usize]
}

impl State {
    /// What the move takes, and what a pawn gains by promotion.
    #[inline(always)]
    pub fn gain(&self, play: Play) -> i32 {
        let promoted = play.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn));
        self.victim(play).map_or(0, worth) + promoted
    }

    /// Whether the mover wins so much if both sides go on taking while it pays. Pins are ignored.
    #[inline(always)]
    pub fn gains_at_least(&self, play: Play, threshold: i32) -> bool {
        if play.is_castling() {
            return threshold <= 0;
        }
        // What the side that took last has beyond its needs, if the taking stops here.
        let surplus = self.gain(play) - threshold;
        let exposed = worth(play.promotion().unwrap_or(self.mover(play)));
        surplus >= 0 && (surplus >= exposed || self.keeps(play, surplus, exposed))
    }

    /// Whether the exchange leaves any of the `surplus`, when a man worth `exposed` has moved.
    fn keeps(&self, play: Play, mut surplus: i32, mut exposed: i32) -> bool {
        let (to, mut last) = (play.to(), self.turn);
        let mut occupied = self.occupied().without(play.from());
        let mut attackers = self.attackers(to, occupied);
        loop {
            let takers = attackers & self.by_color(!last);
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
            attackers |= attacks::bishop_attacks(to, occupied) & self.diagonal_sliders()
                | attacks::rook_attacks(to, occupied) & self.straight_sliders();
            attackers &= occupied;
        }
        last == self.turn
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::uci::UciMove;

    use super::*;

    #[test]
    fn exchanges_count_defenders_and_batteries() {
        for (fen, play, gain) in [
            ("4k3/8/8/4p3/8/8/4R3/6K1 w", "e2e5", 100),
            ("4k3/8/3p4/4p3/8/8/4R3/6K1 w", "e2e5", -525),
            ("4r1k1/8/8/4p3/8/8/4R3/6K1 w", "e2e5", -525),
            ("4r1k1/8/8/4p3/8/8/4R3/4R1K1 w", "e2e5", 100),
            ("6k1/8/3p4/4n3/8/5N2/8/6K1 w", "f3e5", 0),
            ("8/8/4k3/4p3/8/8/4R3/4R1K1 w", "e2e5", 100),
            ("8/8/4k3/4p3/8/8/4R3/6K1 w", "e2e5", -525),
            ("3r2k1/P7/8/8/8/8/8/6K1 w", "a7a8q", -100),
        ] {
            let position = crate::fen::parse(fen).unwrap();
            let play = Play::of(play.parse::<UciMove>().unwrap().to_move(&position).unwrap());
            let gains = |threshold| State::of(&position).gains_at_least(play, threshold);
            assert!(gains(gain) && !gains(gain + 1), "{fen}");
        }
    }
}
