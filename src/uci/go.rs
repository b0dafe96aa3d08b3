//! The arguments of `go`.

use std::time::Duration;

use shakmaty::{ByColor, Color, uci::UciMove};

use crate::{
    files::lines::excerpt,
    search::{GameClock, Limits},
};

/// In milliseconds, for a search whose limit cannot be read.
const TIME_IN_DOUBT: u64 = 100;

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
        let (mut go, mut lacks_limit) = (Go::default(), false);
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            match word {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    while let Some(mv) =
                        words.next_if(|word| word.to_ascii_lowercase().parse::<UciMove>().is_ok())
                    {
                        go.search_moves.push(mv.to_owned());
                    }
                }
                _ => match (go.number_named(word), words.peek().and_then(|next| number(next))) {
                    (Some(field), Some(number)) => {
                        *field = Some(number);
                        words.next();
                    }
                    (Some(_), None) => {
                        lacks_limit |= !matches!(word, "winc" | "binc" | "movestogo");
                        go.complaints.push(format!("go {word} needs a number"))
                    }
                    (None, _) => go.complaints.push(format!("go: skipped {}", excerpt(word))),
                },
            }
        }
        // A client that meant to give a limit will send no `stop`.
        if lacks_limit || !go.complaints.is_empty() && !go.has_limit() {
            go.move_time = Some(go.move_time.map_or(TIME_IN_DOUBT, |time| time.min(TIME_IN_DOUBT)));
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

    /// Whether a move is wanted for a game, as against an analysis.
    pub fn is_for_play(&self) -> bool {
        !self.infinite && self.mate.is_none() && self.has_limit()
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

/// Decimals are dropped. A clock that has run out is negative, and counts as 0.
fn number(word: &str) -> Option<u64> {
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    word.parse::<f64>()
        .ok()
        .filter(|_| has_digit)
        .map(|number| (number as i64).max(0).unsigned_abs())
}
