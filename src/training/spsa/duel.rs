//! A pair of games between two sets of the search's numbers, on the calling thread.

use std::{sync::Arc, time::Duration};

use clockmate_tables::Outcome;
use shakmaty::{ByColor, Chess, Color, Position};

use crate::{
    board::{Game, GameEnd},
    search::{GameClock, Library, Limits, Request, Searcher, Signals, Style, Tunable},
    training::self_play::{agreed_result, for_white},
};

#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// No iteration begins after so many.
    Nodes(u64),
    Clock {
        start: Duration,
        increment: Duration,
    },
}

pub struct Duel<'a> {
    library: &'a Library,
    tunables: &'a [&'a Tunable],
    pace: Pace,
    searchers: ByColor<Searcher>,
}

impl<'a> Duel<'a> {
    pub fn new(library: &'a Arc<Library>, tunables: &'a [&Tunable], pace: Pace) -> Duel<'a> {
        let searchers = ByColor::new_with(|_| Searcher::new(library.clone()));
        Duel { library, tunables, pace, searchers }
    }

    /// How many more games the first side wins than it loses, with each colour once.
    pub fn lead(&mut self, start: &Chess, [first, second]: &[Vec<i32>; 2]) -> i32 {
        let mut points = |white, black| {
            self.winner(start, ByColor { white, black }).map_or(0, |color| color.fold_wb(1, -1))
        };
        points(first, second) - points(second, first)
    }

    fn winner(&mut self, start: &Chess, sides: ByColor<&Vec<i32>>) -> Option<Color> {
        self.searchers.iter_mut().for_each(Searcher::clear);
        let (mut game, mut moves) = (Game::new(start.clone()), Vec::new());
        let mut limits = ByColor::new_with(|_| self.pace.limits());
        loop {
            let (position, turn) = (game.position(), game.position().turn());
            if let Some(end) = game.end() {
                return (end == GameEnd::Checkmate).then_some(!turn);
            }
            match self.library.tables.probe(position).map(|value| value.outcome()) {
                Ok(Outcome::Win) => return Some(turn),
                Ok(Outcome::Draw) => return None,
                Ok(Outcome::Loss) => return Some(!turn),
                Err(_) => {}
            }
            if let Some(winner) = agreed_result(&moves, true) {
                return winner;
            }
            for (tunable, &value) in self.tunables.iter().zip(sides[turn]) {
                tunable.set_for_this_thread(value);
            }
            let (limits, signals, style) = (&mut limits[turn], &Signals::new(), Style::default());
            let request =
                Request { game: &game, moves: &[], variations: 1, limits, signals, style };
            let (mv, score) = self.searchers[turn].best_move(&request)?;
            if let Some(clock) = &mut limits.clock {
                let Some(left) = clock.remaining.checked_sub(signals.elapsed()) else {
                    return Some(!turn);
                };
                clock.remaining = left + clock.increment;
            }
            moves.push((mv, for_white(position, score.to_centipawns())));
            game.play(mv);
        }
    }
}

impl Pace {
    fn limits(self) -> Limits {
        match self {
            Pace::Nodes(nodes) => Limits::about(nodes),
            Pace::Clock { start, increment } => Limits {
                clock: Some(GameClock { remaining: start, increment, moves_to_go: None }),
                overhead: Duration::from_millis(1),
                ..Limits::default()
            },
        }
    }
}
