//! Random positions to drill.

use std::fmt;

use clockmate_tables::{Material, RankedMove, Tablebase, Value};
use serde::{Deserialize, Serialize};
use shakmaty::{Board, Chess, Color, Position, Setup, Square};

use super::{Deck, DrillError};
use crate::{coach::Difficulty, fen};

/// Difficulty is a third of so many positions, in order of hardness.
const SAMPLE: usize = 45;
const MOST_TRIES: usize = 6_000;
const USUAL_WINS: [&str; 8] = ["KPvK", "KPvK", "KRvK", "KQvKP", "KRvKP", "KPvKP", "KQvKR", "KBBvK"];
const USUAL_DRAWS: [&str; 6] = ["KPvK", "KPvK", "KRvKP", "KPvKP", "KRvKB", "KRvKN"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    #[default]
    Win,
    Draw,
}

impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if *self == Goal::Win { "win" } else { "draw" })
    }
}

#[derive(Clone, Copy)]
pub struct Wish {
    /// With none, one of the common endings of up to four men.
    pub material: Option<Material>,
    pub goal: Goal,
    pub difficulty: Difficulty,
}

impl Wish {
    /// A missed position that is due, or else a random one.
    pub fn next(self, tables: &Tablebase, deck: &mut Deck, seed: u64) -> Result<Chess, DrillError> {
        deck.draw(|missed| tables.holds(missed)).map_or_else(|| self.start(tables, seed), Ok)
    }

    /// The student is to move, at clock 0, with either colour.
    pub fn start(self, tables: &Tablebase, seed: u64) -> Result<Chess, DrillError> {
        let random = &mut fastrand::Rng::with_seed(seed);
        let usual = if self.goal == Goal::Win { &USUAL_WINS[..] } else { &USUAL_DRAWS };
        let material = self.material.or_else(|| random.choice(usual)?.parse().ok());
        let material = material.expect("the usual names are materials");
        if material.has_commoner() {
            return Err(DrillError::Commoner);
        }
        tables.records(material)?;
        let mut sample = Vec::new();
        for _ in 0..MOST_TRIES {
            if let Some(position) = random_placement(material, random).filter(|at| tables.holds(at))
                && let Some(hardness) = hardness(tables, &position, self.goal)?
            {
                sample.push((hardness, position));
            }
            if sample.len() == SAMPLE {
                break;
            }
        }
        sample.sort_by_key(|&(hardness, _)| hardness);
        let third = sample.len().div_ceil(3);
        let part = match self.difficulty {
            Difficulty::Easy => &sample[..third],
            Difficulty::Medium => &sample[(sample.len() - third) / 2..][..third],
            Difficulty::Hard => &sample[sample.len() - third..],
            Difficulty::Any => &sample,
        };
        random
            .choice(part)
            .map(|(_, start)| start.clone())
            .ok_or(DrillError::NoStart(material, self.goal))
    }
}

/// `None` if the squares make no legal position.
pub fn random_placement(material: Material, random: &mut fastrand::Rng) -> Option<Chess> {
    let board: Board = material.pieces().map(|man| (Square::new(random.u32(..64)), man)).collect();
    let board = if random.bool() { board.into_mirrored() } else { board };
    let is_whole = board.occupied().count() == material.men();
    let setup = Setup { board, turn: Color::from_white(random.bool()), ..Setup::empty() };
    fen::position(setup).ok().filter(|_| is_whole)
}

/// By the share of the moves that fail, and a win by its length too. `None` if it has another
/// result, or is no task: a man can be taken, the king is in check, or a draw cannot be lost.
fn hardness(tables: &Tablebase, position: &Chess, goal: Goal) -> Result<Option<usize>, DrillError> {
    let length = match (tables.probe(position)?, goal) {
        _ if position.is_check() => return Ok(None),
        (Value::Win(moves @ 3..), Goal::Win) => usize::from(moves),
        (Value::Draw, Goal::Draw) => 0,
        _ => return Ok(None),
    };
    let moves = tables.ranked_moves(position)?;
    let (sound, failing): (Vec<&RankedMove>, Vec<_>) =
        moves.iter().partition(|ranked| ranked.value.outcome() == moves[0].value.outcome());
    let is_task =
        !sound.iter().any(|ranked| ranked.play.is_capture()) && length + failing.len() > 0;
    Ok(is_task.then(|| length + 20 * failing.len() / moves.len()))
}
