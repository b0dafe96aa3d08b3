//! The positions that a student has missed, and when each comes back.

use serde::{Deserialize, Serialize};
use shakmaty::Chess;

use crate::fen;

/// So many other drills come first: after a miss, and after the first pass. A second pass ends it.
const WAITS: [u32; 2] = [2, 6];
/// Beyond this the oldest give way.
const MOST_CARDS: usize = 500;

#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Deck(Vec<Card>);

#[derive(Debug, Deserialize, Serialize)]
struct Card {
    fen: String,
    /// Drills still to come before it.
    wait: u32,
    passes: usize,
}

impl Deck {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn miss(&mut self, position: &Chess) {
        let fen = fen::write(position);
        self.0.retain(|card| card.fen != fen);
        self.0.push(Card { fen, wait: WAITS[0] + 1, passes: 0 });
        self.0.drain(..self.0.len().saturating_sub(MOST_CARDS));
    }

    /// It counts only once the position has come back, and so not after a take-back.
    pub fn pass(&mut self, position: &Chess) {
        let fen = fen::write(position);
        self.0.retain_mut(|card| {
            if card.fen == fen && card.wait == 0 {
                card.passes += 1;
                card.wait = WAITS.get(card.passes).map_or(0, |wait| wait + 1);
            }
            card.passes < WAITS.len()
        });
    }

    /// For a new drill: the position that is due, if any is that `can_play`.
    pub fn draw(&mut self, can_play: impl Fn(&Chess) -> bool) -> Option<Chess> {
        for card in &mut self.0 {
            // One that was dealt and left unfinished waits again, or it would come for ever.
            card.wait = card.wait.checked_sub(1).unwrap_or(WAITS[0]);
        }
        let mut due = self.0.iter_mut().filter(|card| card.wait == 0);
        let dealt = due.find_map(|card| fen::parse(&card.fen).ok().filter(&can_play));
        due.for_each(|card| card.wait = 1);
        dealt
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_comes_back_twice_and_later_the_second_time() {
        let (mut deck, missed) = (Deck::default(), fen::parse("8/8/8/8/8/k7/2PK4/8 w").unwrap());
        deck.miss(&missed);
        deck.pass(&missed);
        let dealt = (1..20).filter(|_| deck.draw(|_| true).inspect(|due| deck.pass(due)).is_some());
        assert_eq!(dealt.collect::<Vec<_>>(), [3, 10]);
        assert_eq!(deck.len(), 0);
    }
}
