//! The root's moves by Syzygy tables: by DTZ where those files are, and else by WDL alone.

use std::cmp::Reverse;

use clockmate_tables::{Clock, Outcome, TablePosition};
use shakmaty::{Chess, Move, Position};
use shakmaty_syzygy::{Dtz, MaybeRounded, Wdl};

use super::verdict::Shortlist;
use crate::{
    board::Game,
    search::{Bound, Pv, Request, Score, params::wdl_pressing_clock, probing::Prober},
};

/// `None` where a file is missing or fails. Both are for the side to move, at clock 0.
trait Oracle {
    fn wdl(&mut self, position: &Chess) -> Option<Wdl>;
    fn dtz(&mut self, position: &Chess) -> Option<MaybeRounded<Dtz>>;
}

#[derive(Clone, Copy, Debug)]
struct Ranked {
    mv: Move,
    /// For the mover at the game's clock, if that is certain.
    outcome: Option<Outcome>,
    /// What it would be at clock 0.
    wdl: Wdl,
    /// To the next capture, pawn move or mate, counting this move.
    plies: Option<u32>,
}

struct Ranking {
    /// The search chooses among these.
    best: Vec<Move>,
    /// The root's, if that is certain.
    outcome: Option<Outcome>,
    /// Whether the best moves are sure to make progress, with no help from probes in the search.
    is_guided: bool,
    /// Best first.
    others: Vec<Ranked>,
}

impl Oracle for Prober<'_> {
    fn wdl(&mut self, position: &Chess) -> Option<Wdl> {
        self.probe_wdl(position)
    }

    fn dtz(&mut self, position: &Chess) -> Option<MaybeRounded<Dtz>> {
        self.probe_dtz(position)
    }
}

pub fn shortlist(prober: &mut Prober, request: &Request, moves: &[Move]) -> Option<Shortlist> {
    if !prober.library.syzygy_may_cover(request.game.position()) {
        return None;
    }
    let ranking = rank_moves(prober, request.game, moves)?;
    // Probes would make those moves all look the same. Without DTZ, they alone find the way on.
    prober.is_syzygy_resting = ranking.is_guided && ranking.outcome.is_some();
    let others = ranking.others.iter().map(|other| {
        // Where the clock may yet save the game, all that is known is who cannot lose.
        let (score, bound) = match other.outcome {
            Some(outcome) => (Score::of_outcome(outcome), Bound::Exact),
            None if other.wdl > Wdl::Draw => (Score::DRAW, Bound::Lower),
            None => (Score::DRAW, Bound::Upper),
        };
        Pv { score, bound, moves: vec![other.mv] }
    });
    Some(Shortlist { others: others.collect(), moves: ranking.best, outcome: ranking.outcome })
}

/// `None` if the tables say nothing of these moves.
fn rank_moves(oracle: &mut impl Oracle, game: &Game, moves: &[Move]) -> Option<Ranking> {
    let (mut ranked, mut unknown) = (Vec::new(), Vec::new());
    for &mv in moves {
        match judge(oracle, game, mv) {
            Some(judged) => ranked.push(judged),
            None => unknown.push(mv),
        }
    }
    let clock = Clock::of(game.position()).plies();
    let has_repeated = !game.repeated().is_empty();
    let top = ranked.iter().map(|ranked| ranked.wdl).max()?;
    let is_guided = ranked.iter().all(|ranked| ranked.wdl < top || ranked.plies.is_some());
    let rank = |ranked: &Ranked| (ranked.wdl, ranked.preference(clock, has_repeated, is_guided));
    ranked.sort_by_key(|ranked| Reverse(rank(ranked)));
    let others = ranked.split_off(ranked.partition_point(|other| rank(other) == rank(&ranked[0])));

    let mut best: Vec<Move> = ranked.iter().map(|ranked| ranked.mv).collect();
    let mut outcome =
        ranked[0].outcome.filter(|&first| ranked.iter().all(|other| other.outcome == Some(first)));
    // A move into a missing table matters only if it may be better than those that are known.
    if !unknown.is_empty()
        && top < Wdl::Win
        && oracle.wdl(game.position()).is_none_or(|root| root > top)
    {
        best.extend(unknown);
        outcome = None;
    }
    Some(Ranking { best, outcome, is_guided, others })
}

fn judge(oracle: &mut impl Oracle, game: &Game, mv: Move) -> Option<Ranked> {
    let (child, clock) = (game.position().after(mv), Clock::of(game.position()).plies());
    let settled = |wdl, outcome| Some(Ranked { mv, outcome: Some(outcome), wdl, plies: Some(1) });
    if child.is_checkmate() {
        return settled(Wdl::Win, Outcome::Win);
    }
    if game.would_draw(&child) {
        return settled(Wdl::Draw, Outcome::Draw);
    }
    let wdl = -oracle.wdl(&child)?;
    let decisive = match wdl {
        Wdl::Win => Outcome::Win,
        Wdl::Loss => Outcome::Loss,
        _ => Outcome::Draw,
    };
    if mv.is_zeroing() || wdl == Wdl::Draw {
        return settled(wdl, decisive);
    }
    let Some(dtz) = oracle.dtz(&child) else {
        // From clock 0, the root's own value says whether the ply that this move takes is to spare.
        let is_exact =
            decisive == Outcome::Draw || clock == 0 && oracle.wdl(game.position()) == Some(wdl);
        let is_too_late = Clock::of(&child) >= Clock::FIFTY_MOVES;
        let outcome = if is_too_late { Some(Outcome::Draw) } else { is_exact.then_some(decisive) };
        return Some(Ranked { mv, outcome, wdl, plies: None });
    };
    let plies = dtz.ignore_rounding().0.unsigned_abs() + 1;
    let rounding = u32::from(dtz.precise().is_none());
    let outcome = match Clock::FIFTY_MOVES.plies().checked_sub(clock + plies) {
        None => Some(Outcome::Draw),
        Some(spare) => (spare >= rounding).then_some(decisive),
    };
    Some(Ranked { mv, outcome, wdl, plies: Some(plies) })
}

impl Ranked {
    /// Among moves of one WDL. Wins with plies to spare are equal, until a repetition shows that
    /// the search is going round. The loser holds out longest.
    fn preference(&self, clock: u32, has_repeated: bool, is_guided: bool) -> i64 {
        /// The tables may round by one ply.
        const SAFE_CLOCK: u32 = 98;
        let plies = self.plies.unwrap_or(Clock::FIFTY_MOVES.plies());
        let may_wait = if is_guided {
            clock + plies <= SAFE_CLOCK
        } else {
            clock < wdl_pressing_clock() as u32
        };
        match self.wdl {
            Wdl::Win if may_wait && !has_repeated => 0,
            Wdl::Win | Wdl::CursedWin => -i64::from(plies),
            Wdl::Draw => 0,
            Wdl::BlessedLoss | Wdl::Loss => plies.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use clockmate_tables::Tablebase;
    use shakmaty::{Color, Role, Setup, Square};

    use super::*;
    use crate::{fen, system::installed};

    /// Our own tables, answering as Syzygy's do.
    struct Standin {
        tables: Tablebase,
        has_dtz: bool,
    }

    impl Oracle for Standin {
        fn wdl(&mut self, position: &Chess) -> Option<Wdl> {
            Some(match self.tables.probe_at(position, Clock::ZERO).ok()?.outcome() {
                Outcome::Win => Wdl::Win,
                Outcome::Draw => Wdl::Draw,
                Outcome::Loss => Wdl::Loss,
            })
        }

        fn dtz(&mut self, position: &Chess) -> Option<MaybeRounded<Dtz>> {
            let last =
                self.tables.last_decisive_clock(position).ok().filter(|_| self.has_dtz)??;
            Some(MaybeRounded::Precise(Dtz(
                (100 - last.plies() as i32) * self.wdl(position)?.signum()
            )))
        }
    }

    #[test]
    fn at_any_clock_the_best_moves_keep_the_result_and_no_outcome_is_false() {
        let (mut random, tables) = (fastrand::Rng::with_seed(1), installed::built_in());
        let (mut oracle, mut saved) = (Standin { tables: installed::built_in(), has_dtz: true }, 0);
        for round in 0..1_200 {
            let halfmoves = if round % 3 == 0 { 0 } else { random.u32(60..100) };
            let mut setup =
                Setup { turn: Color::from_white(random.bool()), halfmoves, ..Setup::empty() };
            let [white, black] = random
                .choice([
                    [Role::Queen, Role::Rook],
                    [Role::Rook, Role::Pawn],
                    [Role::Rook, Role::Knight],
                ])
                .unwrap();
            for piece in [
                Color::White.king(),
                Color::Black.king(),
                white.of(Color::White),
                black.of(Color::Black),
            ] {
                setup.board.set_piece_at(Square::new(random.u32(..64)), piece);
            }
            let Some(position) =
                fen::position(setup).ok().filter(|position| !position.is_game_over())
            else {
                continue;
            };
            oracle.has_dtz = round % 2 == 0;
            let ranking =
                rank_moves(&mut oracle, &Game::new(position.clone()), &position.legal_moves())
                    .unwrap();

            let (name, truth) = (fen::write(&position), tables.probe(&position).unwrap().outcome());
            let after = |mv| tables.probe(&position.after(mv)).unwrap().for_last_mover().outcome();
            if oracle.has_dtz || halfmoves == 0 {
                assert_eq!(ranking.outcome, Some(truth), "{name}");
                assert!(ranking.best.iter().all(|&mv| after(mv) == truth), "{name}");
            }
            assert!(ranking.outcome.is_none_or(|outcome| outcome == truth), "{name}");
            for other in &ranking.others {
                assert!(other.outcome.is_none_or(|outcome| outcome == after(other.mv)), "{name}");
            }
            assert_eq!(ranking.best.len() + ranking.others.len(), position.legal_moves().len());
            saved += u32::from(
                ranking.outcome == Some(Outcome::Draw) && oracle.wdl(&position) == Some(Wdl::Loss),
            );
        }
        assert!(saved > 10, "{saved}");
    }
}
