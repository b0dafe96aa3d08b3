//! Times probes of random positions in a folder of tables.

use std::{hint::black_box, path::PathBuf, time::Instant};

use anyhow::{Result, ensure};
use clap::Parser;
use clockmate_tables::{Material, Tablebase};
use shakmaty::{CastlingMode, Chess, Color, Piece, Position, Setup, Square};

/// Few enough that their blocks all fit in the default cache.
const POSITIONS: usize = 500;
const WARM_ROUNDS: usize = 200;

#[derive(Parser)]
struct Arguments {
    folder: PathBuf,
    #[arg(required = true)]
    materials: Vec<Material>,
    /// Cargo adds this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Arguments { folder, materials, .. } = Arguments::parse();
    let mut tables = Tablebase::new();
    tables.add_folder(folder)?;
    let mut random = fastrand::Rng::with_seed(1);
    println!("{:<9}{:>12}{:>12}{:>20}{:>12}", "", "cached", "unpacked", "best move, mean", "worst");
    for material in materials {
        ensure!(
            !material.is_partial() && !material.has_commoner(),
            "{material} is no whole table of chess"
        );
        // Brings the files into memory: the disk's speed is not ours to measure.
        material
            .with_dependencies()
            .into_iter()
            .try_for_each(|table| tables.check_checksums(table))?;
        let mut stored = Vec::new();
        while stored.len() < POSITIONS {
            let position = random_position(material, 0, &mut random);
            stored.extend(tables.probe_quickly(&position)?.map(|_| position));
        }
        let probe_all = |tables: &Tablebase| {
            stored.iter().try_for_each(|p| tables.probe_quickly(p).map(black_box).map(drop))
        };
        let cached =
            seconds(|| (0..WARM_ROUNDS).try_for_each(|_| probe_all(&tables)))? / WARM_ROUNDS as f64;
        tables.set_cache_bytes(0);
        let unpacked = seconds(|| probe_all(&tables))?;

        let mut roots = Vec::new();
        for _ in 0..POSITIONS {
            let position = random_position(material, random.u32(..100), &mut random);
            tables.set_cache_bytes(Tablebase::DEFAULT_CACHE_BYTES);
            roots.push(seconds(|| best_move(&tables, &position))?);
        }
        println!(
            "{material:<9}{:>9.0} ns{:>9.1} µs{:>17.2} ms{:>9.2} ms",
            cached * 1e9 / POSITIONS as f64,
            unpacked * 1e6 / POSITIONS as f64,
            roots.iter().sum::<f64>() * 1e3 / POSITIONS as f64,
            roots.into_iter().fold(0.0, f64::max) * 1e3,
        );
    }
    Ok(())
}

/// As the engine does: the first move of the mate, or for a draw the value of every move.
fn best_move(tables: &Tablebase, position: &Chess) -> clockmate_tables::Result<()> {
    match tables.line(position)?.next() {
        Some(mv) => mv.map(black_box).map(drop),
        None => tables.ranked_moves(position).map(black_box).map(drop),
    }
}

fn seconds(work: impl FnOnce() -> clockmate_tables::Result<()>) -> Result<f64> {
    let started = Instant::now();
    work()?;
    Ok(started.elapsed().as_secs_f64())
}

fn random_position(material: Material, halfmoves: u32, random: &mut fastrand::Rng) -> Chess {
    loop {
        let mut setup =
            Setup { turn: Color::from_white(random.bool()), halfmoves, ..Setup::empty() };
        material.pieces().for_each(|piece: Piece| {
            setup.board.set_piece_at(Square::ALL[random.usize(..64)], piece)
        });
        if let Ok(position) = setup.position::<Chess>(CastlingMode::Standard)
            && position.board().occupied().count() == material.men()
        {
            return position;
        }
    }
}
