//! What the engine says to the client.

use std::{fmt::Display, path::PathBuf};

use crossbeam_channel::{Receiver, Sender};
use shakmaty::{CastlingMode, Move, Square, uci::UciMove};
use vampirc_uci::{UciInfoAttribute as Info, UciMessage, UciOptionConfig, UciSquare};

use super::transcript::Traffic;
use crate::{
    eval::{Evaluation, Phase},
    search::{Bound, CurrentMove, Pv, Report, Score},
};

/// How one search's reports are written.
pub struct Notation<'a> {
    pub mode: CastlingMode,
    pub evaluation: Evaluation<'a>,
    /// The root's.
    pub phase: Phase,
    pub shows_chances: bool,
}

/// Never blocks, so a client that is slow to read costs the search no time.
#[derive(Clone)]
pub struct Output(Sender<Traffic>);

impl Output {
    pub fn new() -> (Output, Receiver<Traffic>) {
        let (sender, lines) = crossbeam_channel::unbounded();
        (Output(sender), lines)
    }

    pub fn send(&self, message: impl Display) {
        let _ = self.0.send(Traffic::Said(message.to_string()));
    }

    pub fn note_heard(&self, line: &str) {
        let _ = self.0.send(Traffic::Heard(line.to_owned()));
    }

    pub fn log_to(&self, file: Option<PathBuf>) {
        let _ = self.0.send(Traffic::LogTo(file));
    }

    pub fn identify(&self, options: &[UciOptionConfig]) {
        self.send(UciMessage::id_name(concat!("Clockmate ", env!("CARGO_PKG_VERSION"))));
        self.send(UciMessage::id_author("the Clockmate developers"));
        options.iter().for_each(|option| self.send(option));
        self.send(UciMessage::UciOk);
    }

    pub fn ready(&self) {
        self.send(UciMessage::ReadyOk);
    }

    pub fn say(&self, message: impl Display) {
        self.send(UciMessage::info_string(message.to_string().replace(char::is_control, " ")));
    }

    pub fn report(&self, report: &Report, notation: &Notation) {
        let any = |name: &str, value: &dyn Display| Info::Any(name.to_owned(), value.to_string());
        let nodes_a_second =
            u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1);
        for (rank, variation) in (1..).zip(&report.variations) {
            // `Any` stands where vampirc-uci's own fields are too narrow: a mate, for one, is an `i8`.
            let mut fields = vec![
                any("depth", &report.depth),
                any("seldepth", &report.selective_depth),
                Info::MultiPv(rank),
                any("score", &score(variation, notation)),
            ];
            fields.extend(
                notation
                    .shows_chances
                    .then(|| any("wdl", &chances(variation, report.is_draw_sure, notation))),
            );
            fields.extend([
                Info::Nodes(report.nodes),
                any("nps", &nodes_a_second),
                Info::HashFull(report.hash_permille),
                Info::TbHits(report.table_hits),
                any("time", &report.elapsed.as_millis()),
            ]);
            if !variation.moves.is_empty() {
                fields.push(Info::Pv(
                    variation.moves.iter().filter_map(|&mv| written(mv, notation.mode)).collect(),
                ));
            }
            self.send(UciMessage::Info(fields));
        }
    }

    pub fn current_move(&self, CurrentMove { depth, mv, number }: CurrentMove, mode: CastlingMode) {
        let mv = mv.to_uci(mode);
        self.send(format_args!("info depth {depth} currmove {mv} currmovenumber {number}"));
    }

    /// The first move of the line, and the second to ponder on.
    pub fn best_move(&self, line: &[Move], mode: CastlingMode) {
        let mut moves = line.iter().filter_map(|&mv| written(mv, mode));
        match moves.next() {
            Some(best_move) => self.send(UciMessage::BestMove { best_move, ponder: moves.next() }),
            // vampirc-uci has no null move.
            None => self.send("bestmove 0000"),
        }
    }
}

fn score(variation: &Pv, notation: &Notation) -> String {
    let bound = match variation.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    let centipawns = variation.score.to_centipawns();
    match variation.score.moves_to_mate() {
        Some(moves) => format!("mate {moves}{bound}"),
        None if variation.score.is_decided() => format!("cp {centipawns}{bound}"),
        None => {
            let shown =
                Score::centipawns(notation.evaluation.normalise(centipawns, notation.phase));
            format!("cp {}{bound}", shown.to_centipawns())
        }
    }
}

/// Of a win, a draw and a loss, in thousandths.
fn chances(variation: &Pv, is_draw_sure: bool, notation: &Notation) -> String {
    let [win, _, loss] = match variation.score {
        Score::DRAW if is_draw_sure => [0.0, 1.0, 0.0],
        score => notation.evaluation.outcomes().chances(score.to_centipawns(), notation.phase),
    };
    let [win, loss] = [win, loss].map(|chance| (chance * 1000.0).round() as u32);
    let loss = loss.min(1000 - win);
    format!("{win} {} {loss}", 1000 - win - loss)
}

fn written(mv: Move, mode: CastlingMode) -> Option<vampirc_uci::UciMove> {
    let mv = UciMove::from_move(mv, mode);
    let square = |square: Square| UciSquare::from(square.file().char(), square.rank() as u8 + 1);
    Some(vampirc_uci::UciMove {
        from: square(mv.from()?),
        to: square(mv.to()?),
        promotion: mv.promotion().and_then(|role| role.char().to_string().parse().ok()),
    })
}
