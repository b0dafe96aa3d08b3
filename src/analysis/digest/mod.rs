//! A collection of games at a glance. It keeps sums and the worst cases, and no game.

mod scan;
mod sheets;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use clockmate_tables::{Material, Result, Tablebase};
use serde::{Deserialize, Serialize};
use shakmaty::Color;

use self::scan::{Disagreement, Gravity, Mistake, Scan};
pub use self::sheets::{Sheet, Topic};
use crate::{files::lines::excerpt, pgn::PgnGame};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A win that is gone at any clock
    ThrownWin,
    /// A win that the fifty-move rule takes
    Clock,
    /// A draw that is lost
    ThrownDraw,
}

#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// A part of the name, in either case.
    pub player: Option<String>,
    pub material: Option<Material>,
    /// Narrows the list of moves alone.
    pub kind: Option<Kind>,
}

/// Games, counted for each side that played in a table.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    games: u64,
    /// Those in which it had a win. The next three, and the wins left unplayed, add up to these.
    wins: u64,
    converted: u64,
    thrown: u64,
    lost_to_clock: u64,
    draws_thrown: u64,
}

pub struct Digest {
    filter: Filter,
    /// The length of each list.
    top: usize,
    pub games: u64,
    pub in_tables: u64,
    pub missing_tables: BTreeSet<Material>,
    players: BTreeMap<String, Tally>,
    endings: BTreeMap<Material, Tally>,
    /// How many there are, and those that are listed.
    mistakes: (u64, BTreeMap<(Reverse<Gravity>, u64), Mistake>),
    disagreements: (u64, Vec<Disagreement>),
}

impl Filter {
    fn admits_player(&self, name: &str) -> bool {
        self.player
            .as_ref()
            .is_none_or(|part| name.to_lowercase().contains(&part.trim().to_lowercase()))
    }

    fn admits_material(&self, material: Material) -> bool {
        self.material.is_none_or(|wanted| wanted == material)
    }
}

impl Digest {
    pub fn new(filter: Filter, top: usize) -> Digest {
        Digest {
            filter,
            top,
            games: 0,
            in_tables: 0,
            missing_tables: BTreeSet::new(),
            players: BTreeMap::new(),
            endings: BTreeMap::new(),
            mistakes: (0, BTreeMap::new()),
            disagreements: (0, Vec::new()),
        }
    }

    /// Returns whether the game reached a table, be it one that is missing.
    pub fn add(&mut self, tables: &Tablebase, number: u64, game: &PgnGame) -> Result<bool> {
        let scan = Scan::of(tables, number, game)?;
        self.games += 1;
        self.missing_tables.extend(&scan.missing_tables);
        let Some(entry) = scan.entry else { return Ok(!scan.missing_tables.is_empty()) };
        self.in_tables += 1;

        let name = |side: Color| excerpt(game.tag(side.fold_wb("White", "Black")).unwrap_or("?"));
        let filter = &self.filter;
        for side in Color::ALL.into_iter().filter(|&side| filter.admits_player(&name(side))) {
            let own = || scan.mistakes.iter().filter(move |mistake| mistake.side == side);
            let ending = scan.first_wins[side].unwrap_or(entry);
            if filter.admits_material(ending) {
                let has_won = game.result == side.fold_wb("1-0", "0-1");
                let fate =
                    own().map(|mistake| mistake.kind).rfind(|&kind| kind != Kind::ThrownDraw);
                let (fate, had_win) = (fate.filter(|_| !has_won), scan.first_wins[side].is_some());
                for tally in [
                    self.players.entry(name(side)).or_default(),
                    self.endings.entry(ending).or_default(),
                ] {
                    tally.wins += u64::from(had_win);
                    tally.converted += u64::from(had_win && has_won);
                    tally.thrown += u64::from(fate == Some(Kind::ThrownWin));
                    tally.lost_to_clock += u64::from(fate == Some(Kind::Clock));
                    tally.draws_thrown +=
                        u64::from(own().any(|mistake| mistake.kind == Kind::ThrownDraw));
                }
                self.players.entry(name(side)).or_default().games += 1;
            }
            for mistake in own().filter(|mistake| {
                filter.admits_material(mistake.material)
                    && filter.kind.is_none_or(|kind| kind == mistake.kind)
            }) {
                let (count, worst) = &mut self.mistakes;
                *count += 1;
                worst.insert(
                    (Reverse(mistake.gravity()), *count),
                    Mistake { player: name(side), ..mistake.clone() },
                );
                if worst.len() > self.top {
                    worst.pop_last();
                }
            }
        }

        let sides = || Color::ALL.into_iter().filter(|&side| filter.admits_player(&name(side)));
        let endings: BTreeSet<Material> =
            sides().map(|side| scan.first_wins[side].unwrap_or(entry)).collect();
        for ending in endings.into_iter().filter(|&ending| filter.admits_material(ending)) {
            self.endings.entry(ending).or_default().games += 1;
        }
        let is_wanted = |found: &Disagreement| {
            sides().next().is_some() && filter.admits_material(found.material)
        };
        if let Some(found) = scan.disagreement.filter(is_wanted) {
            let (count, first) = &mut self.disagreements;
            *count += 1;
            if first.len() < self.top {
                first.push(Disagreement { players: Color::ALL.map(name), ..found });
            }
        }
        Ok(true)
    }
}
