//! What the tables say about the root.

use clockmate_tables::{Outcome, Result, Value};
use shakmaty::{Chess, Move};

use super::{
    Bound, Request, Score, Variation,
    limits::Timer,
    probing::Prober,
    repetitions::{Judged, Referee},
};
use crate::fen;

pub enum Verdict {
    /// The best variations; there is nothing to search for.
    Decided(Vec<Variation>),
    Open(Choice),
}

/// What is left to the search.
pub struct Choice {
    pub moves: Vec<Move>,
    /// Whether the tables know that they all draw.
    pub is_drawn: bool,
    /// The moves that the tables rule out, best first, as far as they are to be reported.
    pub others: Vec<Variation>,
}

pub fn consult(prober: &mut Prober, request: &Request, moves: Vec<Move>, timer: &Timer) -> Verdict {
    let position = request.game.position();
    if prober.may_cover(position) {
        let verdict = judge(prober, request, &moves, timer);
        if let Some(verdict) = prober.or_rest(position, verdict) {
            return verdict;
        }
    }
    let (moves, is_drawn) = prober.best_by_syzygy(request.game, &moves).unwrap_or((moves, false));
    Verdict::Open(Choice { moves, is_drawn, others: Vec::new() })
}

fn judge(prober: &mut Prober, request: &Request, moves: &[Move], timer: &Timer) -> Result<Verdict> {
    let position = request.game.position();
    let mut referee = Referee::new(&prober.library.tables, request.game, *timer)?;
    let wanted = request.variations.max(1);
    let ranked = referee.rank(moves, wanted)?;
    let is_drawn = ranked.first().is_some_and(|best| best.value == Value::Draw);
    let open = if is_drawn { most_testing(prober, position, &ranked)? } else { Vec::new() };

    let settled = ranked.iter().filter(|judged| !open.contains(&judged.play));
    let mut variations = Vec::new();
    for judged in settled.take(wanted.saturating_sub(open.len())) {
        // Ways round a repetition that were not seen to their end can only make the mate slower.
        let bound = match judged.value.outcome() {
            _ if judged.is_exact => Bound::Exact,
            Outcome::Win => Bound::Upper,
            _ => Bound::Lower,
        };
        let (moves, leads_to_table) = referee.line(judged);
        variations.push((
            Variation { score: Score::of_value(judged.value, 0), bound, moves },
            leads_to_table,
        ));
    }
    prober.hits += referee.probes;

    let variations = variations.into_iter().map(|(mut variation, leads_to_table)| {
        if leads_to_table {
            prober.play_out(position, &mut variation.moves, timer);
        }
        variation.claiming_no_more_than_its_line()
    });
    let variations = variations.collect();
    if !is_drawn {
        return Ok(Verdict::Decided(variations));
    }
    // Probes would make every drawing move look the same.
    prober.rest(position);
    Ok(Verdict::Open(Choice { moves: open, is_drawn, others: variations }))
}

/// Of the drawing moves, those that would be best with a fresh clock: they keep up the
/// pressure, and lose nothing if the draw is never claimed.
fn most_testing(prober: &Prober, position: &Chess, ranked: &[Judged]) -> Result<Vec<Move>> {
    let mut fresh = prober.library.tables.ranked_moves(&fen::with_clock(position, 0))?;
    fresh.retain(|fresh| {
        ranked.iter().any(|judged| judged.play == fresh.play && judged.value == Value::Draw)
    });
    let best = fresh.first().map(|best| best.value);
    Ok(fresh.iter().take_while(|fresh| Some(fresh.value) == best).map(|fresh| fresh.play).collect())
}
