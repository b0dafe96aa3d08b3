//! What the solved nodes say of a position.

use shakmaty::{Chess, Move, Position, Role};

use super::{
    Bounds, Finding, OnDemand,
    node::{Node, Source, Spot, Trust},
};
use crate::{Clock, Error, Outcome, Result, Rule, TablePosition, Value, index::Side};

impl OnDemand {
    /// What the slices solved so far say of a position at its own clock. It solves nothing.
    pub fn finding(&self, position: &Chess) -> Result<Finding> {
        let budget = Rule::Fifty.budget(Clock::of(position));
        if position.castles().any() {
            return Ok(Finding::NONE);
        }
        let captures = position.en_passant_moves();
        let without_en_passant = || self.gather(position, |node, spot| node.mates(spot, budget));
        if captures.is_empty() {
            return without_en_passant();
        }
        if budget == 0 {
            return Ok(Value::Draw.into());
        }
        // Slices know no en passant. Where it is forced, they see a mate or a stalemate.
        let mut best = match captures.len() == position.legal_moves().len() {
            true => Value::CHECKMATED.into(),
            false => without_en_passant()?,
        };
        for capture in captures {
            best = best.or(self.finding(&position.after(capture))?.for_last_mover());
        }
        Ok(best)
    }

    /// The same for a legal move: what it is worth to the mover, counting that move.
    pub fn finding_of_move(&self, position: &Chess, mv: Move) -> Result<Finding> {
        if Rule::Fifty.budget(Clock::of(position)) == 0 {
            return Ok(Value::Draw.into());
        }
        let plain = self.finding(&position.after(mv))?.for_last_mover();
        let (Some(from), Some(Role::Queen), false) =
            (mv.from(), mv.promotion(), position.castles().any())
        else {
            return Ok(plain);
        };
        let as_exit = self.gather(position, |node, spot| {
            (node.source == Source::Solved)
                .then(|| node.mates_after_queening(spot, from, mv.to()))?
        })?;
        plain.and(as_exit).ok_or_else(|| Error::Contradiction(position.epd()))
    }

    /// For a win or a loss, proved or else assumed: the plies in which the winner can force a
    /// capture, a pawn move or the mate, and keep the win. Along a line it falls with each move.
    /// `None` until [`OnDemand::look_closer`] has seen the position's slice.
    pub fn plies_to_reset(&self, position: &Chess) -> Option<u8> {
        self.distance(position).map(|(_, plies)| plies)
    }

    /// The least of those that are trusted most, among the mates that come in time.
    pub(super) fn distance(&self, position: &Chess) -> Option<(Trust, u8)> {
        let budget = Rule::Fifty.budget(Clock::of(position));
        let distances = Spot::both(position).flat_map(|spot| {
            let nodes = self.memory.of_slice(spot.slice);
            nodes.filter_map(move |node| Some((node.trust[Side::Winner], node.distance(&spot)?)))
        });
        distances.filter(|&(trust, plies)| trust < Trust::None && plies <= budget).min()
    }

    /// Asks each node of the position's slices whether its winner `mates`.
    fn gather(
        &self,
        position: &Chess,
        mates: impl Fn(&Node, &Spot) -> Option<bool>,
    ) -> Result<Finding> {
        let (mut found, mut assumed) = (Finding::NONE, Some(Bounds::NONE));
        let mut prove = |bounds, mate_within| {
            let finding = Finding { mate_within, ..Finding::proving(bounds) };
            found = found.and(finding).ok_or_else(|| Error::Contradiction(position.epd()))?;
            Ok(())
        };
        for spot in Spot::both(position) {
            let for_mover = |at_least, at_most| match spot.turn {
                Side::Winner => Bounds { at_least, at_most },
                Side::Loser => Bounds { at_least, at_most }.for_opponent(),
            };
            let (mated, escaped) =
                (for_mover(Outcome::Win, Outcome::Win), for_mover(Outcome::Loss, Outcome::Draw));
            if spot.slice.half.is_hopeless() {
                prove(escaped, None)?;
            }
            for node in self.memory.of_slice(spot.slice) {
                let Some(mates) = mates(&node, &spot) else { continue };
                let (bounds, side) =
                    if mates { (mated, Side::Winner) } else { (escaped, Side::Loser) };
                let longest = (mates && node.source == Source::Solved).then_some(node.longest);
                match node.trust[side] {
                    Trust::Proved => prove(bounds, longest)?,
                    Trust::Assumed => assumed = assumed.and_then(|so_far| so_far.and(bounds)),
                    Trust::None => {}
                }
            }
        }
        let assumed = assumed.and_then(|assumed| assumed.and(found.proved));
        Ok(Finding { assumed: assumed.unwrap_or(found.proved), ..found })
    }
}
