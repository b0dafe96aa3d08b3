//! The root's moves by DTM50 tables.

use clockmate_tables::{Outcome, Result, Value};
use shakmaty::{Chess, Move, Position};

use super::{
    drawing::most_testing,
    pitfalls::trickiest,
    repetitions::{Judged, Referee},
    verdict::{Shortlist, Verdict},
};
use crate::search::{Bound, Pv, Request, Score, Timer, probing::Prober};

pub fn verdict(
    prober: &mut Prober,
    request: &Request,
    moves: &[Move],
    timer: &Timer,
    listener: &mut dyn FnMut(Pv),
) -> Result<Verdict> {
    let position = request.game.position();
    let mut referee = Referee::new(&prober.library.tables, request.game, *timer)?;
    let wanted = request.variations.max(1);
    let mut ranked = referee.rank(moves, wanted)?;
    if let Some(best) = ranked.first().filter(|best| best.lacks_table) {
        return Ok(Verdict::Open(promotions(position, moves, best.value)));
    }
    ranked.retain(|judged| !judged.lacks_table);
    if let Some(best) = ranked.first() {
        listener(variation_of(best, vec![best.mv]).claiming_no_more_than_its_line());
    }
    let is_drawn = ranked.first().is_some_and(|best| best.value == Value::Draw);
    let draws = ranked.iter().filter(|judged| is_drawn && judged.value == Value::Draw);
    let open = most_testing(&prober.library.tables, position, draws.map(|judged| judged.mv))?;
    let open = trickiest(&prober.library.tables, request.game, open, timer);

    let settled = ranked.iter().filter(|judged| !open.contains(&judged.mv));
    let mut variations = Vec::new();
    for judged in settled.take(wanted.saturating_sub(open.len())) {
        let (moves, leads_to_table) = referee.line(judged);
        variations.push((variation_of(judged, moves), leads_to_table));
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
    Ok(Verdict::Open(Shortlist { moves: open, outcome: Some(Outcome::Draw), others: variations }))
}

/// The tables know that a promotion is best, and what it is worth. The search finds out which.
fn promotions(position: &Chess, allowed: &[Move], best: Value) -> Shortlist {
    let is_quiet_promotion = |mv: &Move| mv.is_promotion() && !mv.is_capture();
    let moves: Vec<Move> = allowed.iter().copied().filter(is_quiet_promotion).collect();
    let are_all =
        moves.len() == position.legal_moves().into_iter().filter(is_quiet_promotion).count();
    Shortlist { moves, outcome: are_all.then(|| best.outcome()), others: Vec::new() }
}

fn variation_of(judged: &Judged, moves: Vec<Move>) -> Pv {
    // Ways round a repetition that were not seen to their end can only make the mate slower.
    let bound = match judged.value.outcome() {
        _ if judged.is_exact => Bound::Exact,
        Outcome::Win => Bound::Upper,
        _ => Bound::Lower,
    };
    Pv { score: Score::of_value(judged.value, 0), bound, moves }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use clockmate_tables::{Builder, Tablebase};

    use crate::{
        board::Game,
        fen,
        search::{Limits, Request, Searcher, Signals, Style},
    };

    #[test]
    fn without_the_tables_of_promotions_the_search_chooses_the_piece() {
        let (folder, mut tables) = (tempfile::tempdir().unwrap(), Tablebase::new());
        let builder = Builder::new(&folder);
        builder
            .carry_out(&builder.plan_pruned(&["KPvK".parse().unwrap()]).unwrap(), |_| {})
            .unwrap();
        tables.add_folder(&folder).unwrap();
        let mut searcher = Searcher::new(Arc::new(tables.into()));
        let (limits, signals) = (&Limits { depth: Some(8), ..Limits::default() }, &Signals::new());
        // A queen would stalemate in the first. In the second the line ends before the promotion.
        for (text, best, plies) in [
            ("8/k1P5/2K5/8/8/8/8/8 w", "c7-c8=R", 3),
            ("8/8/8/8/8/k7/2PK4/8 w - - 96 120", "c2-c3", 43),
        ] {
            for variations in [1, 3] {
                let game = &Game::new(fen::parse(text).unwrap());
                let request = Request {
                    game,
                    moves: &[],
                    variations,
                    limits,
                    signals,
                    style: Style::default(),
                };
                let first = &searcher.search(&request, &mut |_| {}).variations[0];
                assert_eq!(
                    (&*first.moves[0].to_string(), first.score.plies_to_mate()),
                    (best, Some(plies))
                );
            }
        }
    }
}
