//! What one game adds to a digest. It probes each position once.

use std::{cmp::Reverse, collections::BTreeSet};

use clockmate_tables::{Material, Outcome, Result, Tablebase, Value};
use shakmaty::{ByColor, Chess, Color, Position};

use super::Kind;
use crate::{
    analysis::{Judgement, insight, review},
    board::{Game, GameEnd},
    files::lines::excerpt,
    pgn::PgnGame,
};

#[derive(Default)]
pub struct Scan {
    /// The first table that the game was in.
    pub entry: Option<Material>,
    /// The table in which each side first had a win.
    pub first_wins: ByColor<Option<Material>>,
    pub mistakes: Vec<Mistake>,
    pub disagreement: Option<Disagreement>,
    pub missing_tables: BTreeSet<Material>,
}

#[derive(Clone)]
pub struct Mistake {
    pub game: u64,
    pub side: Color,
    pub player: String,
    pub material: Material,
    pub kind: Kind,
    pub judgement: Judgement,
}

/// A result that the last position does not bear out, at its clock.
pub struct Disagreement {
    pub game: u64,
    pub players: [String; 2],
    pub result: &'static str,
    pub termination: String,
    pub material: Material,
    pub position: Chess,
    pub value: Value,
}

pub type Gravity = (u8, Reverse<Option<u16>>);

impl Mistake {
    /// A win turned into a loss is worst. Then comes the nearest mate that was missed or walked into.
    pub fn gravity(&self) -> Gravity {
        let Judgement { before, after, .. } = self.judgement;
        (
            before.outcome() as u8 - after.outcome() as u8,
            Reverse(before.mate_in().or(after.mate_in())),
        )
    }
}

impl Scan {
    pub fn of(tables: &Tablebase, number: u64, game: &PgnGame) -> Result<Scan> {
        let (mut scan, steps) = (Scan::default(), &game.main.steps);
        // The outcome before the last ply, if it was in a table.
        let mut earlier: Option<(Outcome, Material)> = None;
        for (ply, position) in
            game.positions().enumerate().filter(|(_, at)| review::is_in_reach(tables, at))
        {
            let position = &*position;
            let value = review::or_note_missing(tables.probe(position), &mut scan.missing_tables)?;
            let found = value.zip(Material::of(position.board()));
            let before = std::mem::replace(
                &mut earlier,
                found.map(|(value, material)| (value.outcome(), material)),
            );
            let Some((value, material)) = found else { continue };
            scan.entry.get_or_insert(material);
            if value != Value::Draw {
                scan.first_wins[position.turn() ^ (value < Value::Draw)].get_or_insert(material);
            }
            if let Some((before, material)) =
                before.filter(|&(before, _)| value.outcome().for_opponent() < before)
                && let step = &steps[ply - 1]
                && let Some(mv) = step.mv
                && let Some(judgement) = review::or_note_missing(
                    Judgement::new(tables, ply - 1, &step.before, mv),
                    &mut scan.missing_tables,
                )?
                && judgement.cost.moves_lost().is_none()
            {
                let kind = match before {
                    Outcome::Win if insight::is_saved_by_the_clock(tables, position)? => {
                        Kind::Clock
                    }
                    Outcome::Win => Kind::ThrownWin,
                    _ => Kind::ThrownDraw,
                };
                let (side, player) = (step.before.turn(), String::new());
                scan.mistakes.push(Mistake {
                    game: number,
                    side,
                    player,
                    material,
                    kind,
                    judgement,
                });
            }
            if ply == steps.len() && disagrees(game, position, value) {
                scan.disagreement = Some(Disagreement {
                    game: number,
                    players: Default::default(),
                    result: game.result,
                    termination: excerpt(game.tag("Termination").unwrap_or_default()),
                    material,
                    position: position.clone(),
                    value,
                });
            }
        }
        Ok(scan)
    }
}

/// A third repetition is a draw whatever the tables say.
fn disagrees(game: &PgnGame, last: &Chess, value: Value) -> bool {
    let is_repetition = || {
        let quiet = game
            .main
            .steps
            .iter()
            .rev()
            .take_while(|step| step.mv.is_some_and(|mv| !mv.is_zeroing()));
        let steps: Vec<_> = quiet.collect();
        let mut replay = Game::new(steps.last().map_or(last, |step| &step.before).clone());
        steps.iter().rev().filter_map(|step| step.mv).for_each(|mv| replay.play(mv));
        replay.end() == Some(GameEnd::Repetition)
    };
    let expected = match value.outcome() {
        Outcome::Draw => "1/2-1/2",
        _ if is_repetition() => "1/2-1/2",
        outcome => (last.turn() ^ (outcome == Outcome::Loss)).fold_wb("1-0", "0-1"),
    };
    game.result != "*" && game.result != expected
}
