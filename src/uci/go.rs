//! The arguments of `go`.

use std::{num::IntErrorKind, time::Duration};

use shakmaty::{ByColor, Color, uci::UciMove};

use crate::{
    lines::excerpt,
    search::{GameClock, Limits},
};

#[derive(Debug, Default)]
pub struct Go {
    pub infinite: bool,
    pub ponder: bool,
    pub perft: Option<u64>,
    pub search_moves: Vec<String>,
    /// What could not be read. The search goes ahead with the rest.
    pub complaints: Vec<String>,
    depth: Option<u64>,
    nodes: Option<u64>,
    mate: Option<u64>,
    move_time: Option<u64>,
    moves_to_go: Option<u64>,
    time: ByColor<Option<u64>>,
    increment: ByColor<Option<u64>>,
}

impl Go {
    pub fn parse(text: &str) -> Go {
        let mut go = Go::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            match word {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    while let Some(play) =
                        words.next_if(|word| word.to_ascii_lowercase().parse::<UciMove>().is_ok())
                    {
                        go.search_moves.push(play.to_owned());
                    }
                }
                _ => match (go.number_named(word), words.peek().and_then(|next| number(next))) {
                    (Some(field), Some(number)) => {
                        *field = Some(number);
                        words.next();
                    }
                    (Some(_), None) => {
                        go.complaints.push(format!("go {word} needs a whole number"))
                    }
                    (None, _) => go.complaints.push(format!("go: skipped {}", excerpt(word))),
                },
            }
        }
        go
    }

    fn number_named(&mut self, name: &str) -> Option<&mut Option<u64>> {
        Some(match name {
            "depth" => &mut self.depth,
            "perft" => &mut self.perft,
            "nodes" => &mut self.nodes,
            "mate" => &mut self.mate,
            "movetime" => &mut self.move_time,
            "movestogo" => &mut self.moves_to_go,
            "wtime" => &mut self.time.white,
            "btime" => &mut self.time.black,
            "winc" => &mut self.increment.white,
            "binc" => &mut self.increment.black,
            _ => return None,
        })
    }

    pub fn has_limit(&self) -> bool {
        let limits =
            [self.depth, self.nodes, self.mate, self.move_time, self.time.white, self.time.black];
        self.perft.is_some() || limits.iter().any(Option::is_some)
    }

    pub fn limits(&self, mover: Color, overhead: Duration) -> Limits {
        let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        // Given only the opponent's clock, that is the best guess at ours.
        let remaining = self.time[mover].or(self.time[!mover]).filter(|_| !self.infinite);
        Limits {
            depth: self.depth.map(small),
            nodes: self.nodes,
            soft_nodes: None,
            mate: self.mate.map(|moves| small(moves).max(1)),
            move_time: self.move_time.filter(|_| !self.infinite).map(Duration::from_millis),
            clock: remaining.map(|remaining| GameClock {
                remaining: Duration::from_millis(remaining),
                increment: Duration::from_millis(self.increment[mover].unwrap_or(0)),
                moves_to_go: self.moves_to_go.filter(|&moves| moves > 0).map(small),
            }),
            overhead,
            ponder: self.ponder,
        }
    }
}

/// A clock that has run out is negative, and counts as 0.
fn number(word: &str) -> Option<u64> {
    match word.parse::<i64>() {
        Ok(number) => Some(number.max(0).unsigned_abs()),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX.unsigned_abs()),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(0),
        Err(_) => None,
    }
}
