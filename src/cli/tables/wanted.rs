//! Which tables `plan` and `build` are asked for.

use std::{collections::BTreeSet, path::PathBuf};

use anyhow::{Result, ensure};
use clockmate_tables::{Material, Rule};
use encoding_rs::Encoding;
use shakmaty::Position;

use crate::{
    analysis::words,
    cli::{games::Games, tell},
    files::lines,
};

/// The five-man endings with pawns and at most one piece a side that games mostly reach, and a rook
/// and a minor piece against a rook.
const COMMON: &str = "KRBvKR KRNvKR KQPvKQ KRPvKR KRPvKN KBPvKB KBPvKN KNPvKB KNPvKN KRvKBP KRvKNP \
    KQPPvK KRPPvK KBPPvK KNPPvK KQPvKP KRPvKP KBPvKP KNPvKP KQvKPP KRvKPP KBvKPP KNvKPP KPPPvK KPPvKP";

/// A set always has all tables of so many men, which are small.
const ALWAYS_UP_TO: usize = 4;
const USUAL_MEN_FOR_GAMES: u8 = 5;

/// What is to be built, and on what.
#[derive(clap::Args)]
pub struct Wanted {
    /// Tables, such as KRBvKR, KRvKM, KBBvKNN-opposite or KQPvKQP-facing
    #[arg(value_name = "MATERIAL", required_unless_present_any = ["men", "common", "games"])]
    materials: Vec<Material>,
    /// Every table of up to this many men; with --for, only those of the games [default: 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(3..=Material::MAX_MEN as i64))]
    men: Option<u8>,
    /// The five-man tables that games mostly reach, without those that they only depend on
    #[arg(long)]
    common: bool,
    /// The tables that these games reach, without those that they only depend on; may be repeated
    #[arg(long = "for", value_name = "PGN")]
    games: Vec<PathBuf>,
    /// The games' encoding, such as windows-1251 [default: UTF-8, or else Windows-1252]
    #[arg(long, value_name = "NAME", value_parser = lines::encoding_named, requires = "games")]
    encoding: Option<&'static Encoding>,
    /// Threads to build on [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Wanted {
    /// Whether only these tables are to stay.
    pub fn is_a_set(&self) -> bool {
        self.common || !self.games.is_empty()
    }

    /// A table that cannot be built is an error if it is named, and else left out.
    pub fn materials(&self, rule: Rule) -> Result<Vec<Material>> {
        self.materials.iter().try_for_each(|&named| rule.check_mate_lengths(named))?;
        let mut unnamed = BTreeSet::new();
        if self.games.is_empty() {
            unnamed.extend(self.men.into_iter().flat_map(|men| Material::up_to(men.into())));
        } else {
            let men = self.men.unwrap_or(USUAL_MEN_FOR_GAMES).into();
            unnamed.extend(reached(&Games::new(self.games.clone(), self.encoding), men)?);
            unnamed.extend(Material::up_to(men.min(ALWAYS_UP_TO)));
        }
        if self.common {
            unnamed.extend(
                COMMON.split_whitespace().map(str::parse).collect::<Result<Vec<Material>, _>>()?,
            );
            unnamed.extend(Material::up_to(ALWAYS_UP_TO));
        }
        let (mut all, mut refusals) = (self.materials.clone(), Vec::new());
        for material in unnamed {
            match rule.check_mate_lengths(material) {
                Ok(()) => all.push(material),
                Err(refusal) => refusals.push(refusal),
            }
        }
        if let [refusal, others @ ..] = &refusals[..] {
            tell(format_args!("{refusal}; it and {} that lead to it are left out", others.len()));
        }
        Ok(all)
    }
}

/// The materials of up to so many men in the games' main lines. One bad game does not hold up a build.
fn reached(games: &Games, men: usize) -> Result<BTreeSet<Material>> {
    let (mut found, mut read) = (BTreeSet::new(), 0u64);
    games.read(|place, entry| {
        match entry.game {
            Err(fault) => {
                tell(format_args!("{}game {} is skipped: {fault}", place.prefix, place.number))
            }
            Ok(game) => {
                read += 1;
                let materials =
                    game.positions().filter_map(|position| Material::of(position.board()));
                found.extend(materials.filter(|material| (3..=men).contains(&material.men())));
            }
        }
        Ok(())
    })??;
    ensure!(read > 0, "none of the games could be read");
    tell(format_args!(
        "In {}: {} of up to {men} men",
        words::count(read, "game", "games"),
        words::count(found.len(), "ending", "endings")
    ));
    Ok(found)
}
