//! Static exchange evaluation: who comes out ahead when a square is fought over.

use shakmaty::{Board, Color, Move, Role};

use crate::eval::Centipawns;

pub fn worth(role: Role) -> Centipawns {
    match role {
        Role::Pawn => 100,
        Role::Knight | Role::Bishop => 325,
        Role::Rook => 500,
        Role::Queen => 975,
        Role::King => 10_000,
    }
}

/// Whether the mover loses material if both sides go on taking there while it pays. Pins are ignored.
pub fn loses_material(board: &Board, mover: Color, play: Move) -> bool {
    let Move::Normal { role, from, capture, to, .. } = play else {
        return false;
    };
    let mut occupied = board.occupied().without(from);
    let (mut balance, mut exposed, mut side) = (capture.map_or(0, worth), worth(role), !mover);
    loop {
        // Whoever is content with the balance stops taking.
        if (balance >= 0) == (side == mover) {
            return balance < 0;
        }
        let takers = board.attacks_to(to, side, occupied) & occupied;
        let cheapest = Role::ALL
            .into_iter()
            .find_map(|role| Some((role, (takers & board.by_role(role)).first()?)));
        let Some((role, square)) = cheapest else {
            return balance < 0;
        };
        balance += if side == mover { exposed } else { -exposed };
        (occupied, exposed, side) = (occupied.without(square), worth(role), !side);
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Position, uci::UciMove};

    #[test]
    fn exchanges_count_defenders_and_batteries() {
        for (fen, play, loses) in [
            ("4k3/8/8/4p3/8/8/4R3/6K1 w", "e2e5", false),
            ("4k3/8/3p4/4p3/8/8/4R3/6K1 w", "e2e5", true),
            ("4r1k1/8/8/4p3/8/8/4R3/6K1 w", "e2e5", true),
            ("4r1k1/8/8/4p3/8/8/4R3/4R1K1 w", "e2e5", false),
            ("6k1/8/3p4/4n3/8/5N2/8/6K1 w", "f3e5", false),
        ] {
            let position = crate::fen::parse(fen).unwrap();
            let play = play.parse::<UciMove>().unwrap().to_move(&position).unwrap();
            assert_eq!(
                super::loses_material(position.board(), position.turn(), play),
                loses,
                "{fen}"
            );
        }
    }
}
