//! An honest verdict on any position: the best that the time allows, and what it rests on.

mod analyst;
mod line;
mod lookahead;
mod oracle;
mod wording;

use clockmate_tables::{Bounds, Finding, Outcome};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use shakmaty::{Chess, Move};

pub use self::{
    analyst::{Analyst, Effort, News, Order},
    oracle::both,
    wording::finding_in_words,
};
use super::json;
use crate::{
    board::Position,
    eval::{Centipawns, Evaluation, Phase},
    fen, pgn,
    search::Score,
};

/// What a verdict rests on, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    Table,
    Syzygy,
    Proof,
    Assumption,
    Search,
}

/// Serialises as the JSON of `analyse`.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub position: Chess,
    pub basis: Basis,
    /// From a table, its limit on the mate is the exact length.
    pub finding: Finding,
    /// The search's estimate, where there is no outcome.
    pub score: Option<Score>,
    /// Every legal one with its worth to the mover, best first.
    pub moves: Vec<(Move, Finding)>,
    pub line: Vec<Move>,
}

impl Basis {
    /// Of a finding that no table gave.
    pub fn of(finding: Finding) -> Basis {
        match (finding.proved.outcome(), finding.assumed.outcome()) {
            (Some(_), _) => Basis::Proof,
            (None, Some(_)) => Basis::Assumption,
            (None, None) => Basis::Search,
        }
    }

    pub fn is_proved(self) -> bool {
        self < Basis::Assumption
    }

    /// Those of a finding's bounds that a verdict on this basis goes by.
    fn bounds(self, finding: Finding) -> Bounds {
        if self.is_proved() { finding.proved } else { finding.assumed }
    }
}

impl Verdict {
    /// Proved or assumed.
    pub fn outcome(&self) -> Option<Outcome> {
        self.finding.assumed.outcome()
    }

    /// Whether a move of this worth keeps the outcome, on the verdict's basis; `None` if not known.
    pub fn is_kept_by(&self, worth: Finding) -> Option<bool> {
        let (outcome, bounds) = (self.outcome()?, self.basis.bounds(worth));
        match bounds.at_least >= outcome {
            true => Some(true),
            false => (bounds.at_most < outcome).then_some(false),
        }
    }

    pub fn keeping_moves(&self) -> impl Iterator<Item = Move> {
        let keeping = self.moves.iter().filter(|(_, worth)| self.is_kept_by(*worth) == Some(true));
        keeping.map(|&(mv, _)| mv)
    }

    /// The score as users see it. A mate that is not proved is only a large one.
    fn centipawns(&self) -> Option<Centipawns> {
        const LARGEST: Centipawns = 10_000;
        let phase = Phase::of(&Position::of(&self.position));
        let shown = Evaluation::default().normalise(self.score?.to_centipawns(), phase);
        Some(shown.clamp(-LARGEST, LARGEST))
    }
}

fn exact_mate(finding: Finding, basis: Basis) -> Option<u16> {
    finding.mate_within.filter(|&moves| basis == Basis::Table || moves <= 1)
}

/// The fields that a position's worth and a move's have in common.
pub fn finding_as_json(finding: Finding, basis: Basis) -> Value {
    json!({
        "basis": basis,
        "outcome": finding.assumed.outcome().map(json::outcome),
        "at_least": json::outcome(finding.proved.at_least),
        "at_most": json::outcome(finding.proved.at_most),
        "mate_in": exact_mate(finding, basis),
        "mate_within": finding.mate_within,
    })
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.moves.iter().map(|&(mv, worth)| {
            let basis = match Basis::of(worth) {
                Basis::Proof => self.basis.min(Basis::Proof),
                basis => basis,
            };
            json::joined([
                json!({ "uci": json::uci(mv), "san": pgn::san(&self.position, mv) }),
                finding_as_json(worth, basis),
                json!({ "keeps": self.is_kept_by(worth) }),
            ])
        });
        let rest = json!({
            "score": self.centipawns(),
            "assumes": (self.basis == Basis::Assumption).then_some(Finding::ASSUMPTION),
            "moves": moves.collect::<Value>(),
            "line": self.line.iter().copied().map(json::uci).collect::<Value>(),
        });
        let fen = json!({ "fen": fen::write(&self.position) });
        json::joined([fen, finding_as_json(self.finding, self.basis), rest]).serialize(serializer)
    }
}
