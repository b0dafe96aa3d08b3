//! Choosing a move at a root that is in the tables.
//!
//! They decide it, or leave the search a shortlist of moves that keep the result.

mod drawing;
mod dtm50;
mod pitfalls;
mod repetitions;
mod syzygy;
mod verdict;

use shakmaty::Move;

pub use self::{
    drawing::most_testing,
    repetitions::best_win,
    verdict::{Shortlist, Verdict},
};
use super::{Bound, Pv, Request, Score, Timer, probing::Prober};

/// `listener` hears of a best move as soon as there is one: its line may take much longer.
pub fn consult(
    prober: &mut Prober,
    request: &Request,
    moves: Vec<Move>,
    timer: &Timer,
    listener: &mut dyn FnMut(Pv),
) -> Verdict {
    let position = request.game.position();
    if prober.may_cover(position) {
        let verdict = dtm50::verdict(prober, request, &moves, timer, listener);
        if let Some(verdict) = prober.or_rest(position, verdict) {
            return verdict;
        }
    }
    let shortlist = syzygy::shortlist(prober, request, &moves);
    if let Some(Shortlist { moves, outcome: Some(outcome), .. }) = &shortlist {
        listener(Pv {
            score: Score::of_outcome(*outcome),
            bound: Bound::Exact,
            moves: vec![moves[0]],
        });
    }
    Verdict::Open(shortlist.unwrap_or(Shortlist { moves, outcome: None, others: Vec::new() }))
}
