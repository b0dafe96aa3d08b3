//! The solver on demand, against whole tables that it is not shown.

use std::{
    env,
    path::Path,
    time::{Duration, Instant},
};

use clockmate_tables::{
    Error, Finding, Inquiry, Material, OnDemand, Outcome, TablePosition, Tablebase, Watch,
};
use shakmaty::{Chess, EnPassantMode, Position, Setup, Square};

use crate::{FOLDER, TABLES, material, open, position, random_position, reference};

#[derive(Debug, Default)]
struct Tally {
    /// Findings that were held to the truth, and those of them whose bounds met.
    checked: u64,
    proved: u64,
    /// Of the positions that were asked about.
    assumed: u64,
    wrongly_assumed: u64,
    en_passant: u64,
    underpromotions: u64,
    stalemates: u64,
    saved_by_the_clock: u64,
}

struct Trial<'a> {
    truth: &'a Tablebase,
    random: fastrand::Rng,
    tally: Tally,
}

fn changed(position: &Chess, change: impl FnOnce(&mut Setup)) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    change(&mut setup);
    reference::legal(setup)
}

impl Trial<'_> {
    /// After each attempt, whatever the solver says of positions near this one must be true.
    fn run(
        &mut self,
        start: &Chess,
        shown: &Tablebase,
        memory: u64,
        time: Option<Duration>,
    ) -> Finding {
        let expected = self.random.choice([Outcome::Loss, Outcome::Draw, Outcome::Win]).unwrap();
        let (mut solver, mut inquiry) =
            (OnDemand::new(memory), Inquiry::new(start.clone(), expected));
        let watch = Watch { deadline: time.map(|time| Instant::now() + time), ..Watch::default() };
        let mut was_assumed = false;
        while solver.widen(shown, &mut inquiry, &watch).unwrap() {
            let Finding { proved, assumed, .. } = solver.finding(start).unwrap();
            if let (None, Some(outcome), false) = (proved.outcome(), assumed.outcome(), was_assumed)
            {
                was_assumed = true;
                self.tally.assumed += 1;
                self.tally.wrongly_assumed +=
                    u64::from(outcome != self.truth.probe(start).unwrap().outcome());
            }
            for clock in 0..=100 {
                self.check(&solver, &changed(start, |setup| setup.halfmoves = clock).unwrap());
            }
            for _ in 0..20 {
                self.wander(&solver, start);
            }
        }
        solver.finding(start).unwrap()
    }

    /// From the same pawns and other squares of the pieces, by moves that are mostly the pawns'.
    fn wander(&mut self, solver: &OnDemand, start: &Chess) {
        let scattered = changed(start, |setup| {
            for from in setup.board.occupied() & !setup.board.pawns() {
                let to = Square::ALL[self.random.usize(..64)];
                if !setup.board.occupied().contains(to) {
                    let piece = setup.board.remove_piece_at(from).unwrap();
                    setup.board.set_piece_at(to, piece);
                }
            }
            (setup.ep_square, setup.halfmoves) = (None, self.random.u32(..100));
        });
        let mut position = scattered.unwrap_or(start.clone());
        for _ in 0..12 {
            self.check(solver, &position);
            let mut moves = position.legal_moves();
            if self.random.bool() && moves.iter().any(|mv| mv.is_zeroing()) {
                moves.retain(|mv| mv.is_zeroing());
            }
            let Some(mv) = self.random.choice(moves).filter(|_| position.halfmoves() < 100) else {
                return;
            };
            let before = position.clone();
            position.play_unchecked(mv);
            let worth = solver.finding_of_move(&before, mv).unwrap();
            if worth != Finding::NONE && self.truth.holds(&position) {
                hold(worth, self.truth.probe(&position).unwrap().for_last_mover(), &position);
                self.tally.underpromotions +=
                    u64::from(mv.promotion().is_some_and(|role| role != shakmaty::Role::Queen));
            }
        }
    }

    fn check(&mut self, solver: &OnDemand, position: &Chess) {
        let finding = solver.finding(position).unwrap();
        if finding == Finding::NONE || !self.truth.holds(position) {
            return;
        }
        let truth = self.truth.probe(position).unwrap();
        hold(finding, truth, position);
        let tally = &mut self.tally;
        tally.checked += 1;
        if finding.proved.outcome().is_some() {
            let fresh = self.truth.probe_at(position, clockmate_tables::Clock::ZERO).unwrap();
            tally.proved += 1;
            tally.en_passant += u64::from(position.can_take_en_passant());
            tally.stalemates += u64::from(position.is_stalemate());
            tally.saved_by_the_clock +=
                u64::from(position.halfmoves() < 100 && fresh.outcome() != truth.outcome());
        }
    }
}

fn hold(finding: Finding, truth: clockmate_tables::Value, position: &Chess) {
    let is_within = (finding.proved.at_least..=finding.proved.at_most).contains(&truth.outcome());
    let is_in_time =
        finding.mate_within.is_none_or(|limit| truth.mate_in().is_some_and(|moves| moves <= limit));
    assert!(
        is_within && is_in_time,
        "{} at {}: {finding:?}, not {truth}",
        position.epd(),
        position.clock()
    );
}

/// The tables of fewer men than this.
fn below(men: usize, folder: &Path) -> (Tablebase, tempfile::TempDir) {
    let links = tempfile::tempdir_in(folder.parent().unwrap()).unwrap();
    for table in open(folder).tables().into_iter().filter(|table| table.material.men() < men) {
        let path = table.path.unwrap();
        std::fs::hard_link(&path, links.path().join(path.file_name().unwrap())).unwrap();
    }
    (open(links.path()), links)
}

fn trial(truth: &Tablebase) -> Trial<'_> {
    Trial { truth, random: fastrand::Rng::with_seed(1), tally: Tally::default() }
}

#[test]
fn no_proof_is_false_however_little_is_solved() {
    let (mut trial, (three_men, _links)) = (trial(&TABLES), below(4, &FOLDER));
    let names = ["KPvKP", "KPvKP", "KPPvK", "KRvKP", "KQvKP", "KNvKP", "KBPvK", "KPvK"];
    for (round, name) in names.into_iter().cycle().take(48).enumerate() {
        let start = random_position(material(name), &mut trial.random);
        // With little memory, the slices of two pieces stay open, or even those of one.
        let memory = [1 << 20, 8 << 20, 8 << 20][round % 3];
        let shown = if trial.random.bool() { &three_men } else { &Tablebase::new() };
        trial.run(&start, shown, memory, None);
    }
    let tally = trial.tally;
    assert!(tally.proved > 5_000 && tally.checked > tally.proved + 5_000, "{tally:?}");
    assert!(tally.assumed > 3 && tally.wrongly_assumed == 0, "{tally:?}");
    assert!(tally.saved_by_the_clock > 100 && tally.underpromotions > 10, "{tally:?}");
}

#[test]
fn the_odd_rules_are_proved_with_no_table() {
    let mut trial = trial(&TABLES);
    for (fen, outcome) in [
        // Only a rook wins, and then only a knight draws.
        ("8/k1P5/8/K7/8/8/8/8 w - - 0 1", Outcome::Win),
        ("8/8/8/8/8/3K4/R3p3/3k4 b - - 0 1", Outcome::Draw),
        // Saavedra's study.
        ("8/8/1KP5/3r4/8/8/8/k7 w - - 0 1", Outcome::Win),
        // Réti's.
        ("7K/8/k1P5/7p/8/8/8/8 w - - 0 1", Outcome::Draw),
        // Only en passant draws.
        ("8/8/8/8/K1pP4/8/7k/8 b - d3 0 1", Outcome::Draw),
        ("8/8/8/8/K1pP4/8/7k/8 b - - 0 1", Outcome::Loss),
        ("k7/P7/1K6/8/8/8/8/8 b - - 0 1", Outcome::Draw),
    ] {
        let finding = trial.run(&position(fen), &Tablebase::new(), 1 << 30, None);
        assert_eq!(finding.proved.outcome(), Some(outcome), "{fen}");
    }
    assert!(trial.tally.en_passant > 0 && trial.tally.stalemates > 0, "{:?}", trial.tally);
}

#[test]
fn what_is_solved_serves_the_line_and_a_stop_loses_nothing() {
    let (mut solver, none) = (OnDemand::new(1 << 30), Tablebase::new());
    let mut at = position("8/8/8/8/8/k7/2PK4/8 w - - 0 1");
    let stopped = Watch { is_stopped: &|| true, ..Watch::default() };
    let inquiry = &mut Inquiry::new(at.clone(), Outcome::Win);
    assert!(matches!(solver.widen(&none, inquiry, &stopped), Err(Error::Cancelled)));
    while solver.widen(&none, inquiry, &Watch::default()).unwrap() {}

    // With no further attempt, the winner's shortest way to each reset ends in mate.
    let limit = solver.finding(&at).unwrap().mate_within.unwrap();
    while !at.is_checkmate() {
        solver.look_closer(&at, &Watch::default()).unwrap();
        let sign = at.turn().fold_wb(-1, 1);
        let rank = |mv: &shakmaty::Move| {
            let worth = solver.finding_of_move(&at, *mv).unwrap().proved.at_least;
            let plies = solver.plies_to_reset(&at.after(*mv)).filter(|_| !mv.is_zeroing());
            (worth, sign * i32::from(plies.unwrap_or(0)))
        };
        at = at.after(at.legal_moves().into_iter().max_by_key(rank).unwrap());
    }
    assert!(at.turn().is_black() && at.fullmoves().get() <= limit.into(), "{limit}");
}

/// `CLOCKMATE_TABLES` names a folder, and `MATERIALS` tables in it. Those of fewer men are shown.
#[test]
#[ignore = "needs tables of five men or more"]
fn no_proof_is_false_in_large_tables() {
    let folder = &std::path::PathBuf::from(env::var_os("CLOCKMATE_TABLES").unwrap());
    let truth = open(folder);
    let mut trial = trial(&truth);
    for name in env::var("MATERIALS").unwrap().split(' ') {
        let table: Material = material(name);
        let (shown, _links) = below(table.men(), folder);
        let start = std::iter::repeat_with(|| random_position(table, &mut trial.random))
            .find(|start| truth.holds(start))
            .unwrap();
        trial.run(&start, &shown, 8 << 30, Some(Duration::from_secs(5)));
    }
    println!("{:?}", trial.tally);
    assert!(trial.tally.proved > 0);
}
