//! Times `clockmate tables build` beside other generators, one after the other in one run.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    thread,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clockmate_tables::Material;

#[derive(Parser)]
struct Arguments {
    /// chesstb's binary: both solve and write the materials and all they depend on
    #[arg(long, value_name = "BINARY")]
    chesstb: Option<PathBuf>,
    /// Syzygy's rtbgen: both solve and write each pawnless material, its dependencies aside
    #[arg(long, value_name = "BINARY")]
    syzygy: Option<PathBuf>,
    /// A solver run as `BINARY WINNER LOSER`, which writes nothing: solving time alone
    #[arg(long, value_name = "BINARY")]
    row_solver: Option<PathBuf>,
    /// Another Clockmate: both solve and write the materials and all they depend on
    #[arg(long, value_name = "BINARY")]
    clockmate: Option<PathBuf>,
    /// With no materials, all tables of up to so many men
    #[arg(long, value_name = "N", default_value_t = 4)]
    men: usize,
    /// The tables
    materials: Vec<Material>,
    /// Cargo adds this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Arguments { chesstb, syzygy, row_solver, clockmate, men, mut materials, .. } =
        Arguments::parse();
    if materials.is_empty() {
        materials = Material::up_to(men);
    }
    let ours = build(Path::new(env!("CARGO_BIN_EXE_clockmate")), "clockmate", &materials)?;
    println!("{:<34}{:>12}{:>12}{:>8}", "", "peer", "clockmate", "ratio");
    let show = |what: String, peer: f64, ours: f64| {
        println!("{what:<34}{peer:>10.2} s{ours:>10.2} s{:>8.2}", peer / ours);
    };

    if let Some(binary) = clockmate {
        let peer = build(&fs::canonicalize(binary)?, "peer", &materials)?;
        show(format!("Clockmate, {} tables", peer.tables.len()), peer.seconds, ours.seconds);
    }
    if let Some(binary) = chesstb {
        let names: Vec<String> = materials.iter().map(|m| m.to_string().replace('v', "")).collect();
        let mut command = Command::new(fs::canonicalize(binary)?);
        command.args(["--builddtm50", "-r", &names.join(",")]).stdout(Stdio::null());
        let (seconds, _) = timed(&mut command, &empty_folder("chesstb")?)?;
        show(format!("chesstb, {} tables", ours.tables.len()), seconds, ours.seconds);
    }
    for &material in &materials {
        if let Some(binary) = &syzygy {
            let seconds = time_syzygy(binary, material)?;
            show(format!("Syzygy, {material}"), seconds, ours.figure(material, "seconds")?);
        }
        if let Some(binary) = &row_solver {
            let seconds = time_row_solver(binary, material)?;
            show(
                format!("row solver, {material}"),
                seconds,
                ours.figure(material, "solving_seconds")?,
            );
        }
    }
    Ok(())
}

struct Build {
    seconds: f64,
    /// The JSON line of each table.
    tables: Vec<serde_json::Value>,
}

impl Build {
    fn figure(&self, material: Material, name: &str) -> Result<f64> {
        let table = self.tables.iter().find(|table| table["material"] == *material.to_string());
        table.and_then(|table| table[name].as_f64()).context("a table is not in the report")
    }
}

fn build(binary: &Path, folder: &str, materials: &[Material]) -> Result<Build> {
    let mut command = Command::new(binary);
    command.args(["tables", "build", "--json", "--tables", "."]);
    command.args(materials.iter().map(Material::to_string));
    let folder = empty_folder(folder)?;
    let (seconds, output) = timed(&mut command, &folder)?;
    // It has each table's time, and the time that was thought to be left.
    fs::write(folder.with_extension("log"), &output.stderr)?;
    let tables = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    Ok(Build { seconds, tables: tables.collect::<Result<_, _>>()? })
}

/// The last table's time; those before it are what it depends on.
fn time_syzygy(binary: &Path, material: Material) -> Result<f64> {
    let folder = empty_folder("syzygy")?;
    let mut seconds = 0.0;
    for table in material.with_dependencies() {
        let mut command = Command::new(fs::canonicalize(binary)?);
        command.args([
            "--threads",
            &thread::available_parallelism()?.to_string(),
            &table.to_string(),
        ]);
        (seconds, _) = timed(command.env("RTBPATH", "."), &folder)?;
    }
    Ok(seconds)
}

/// The time it reports for the material itself, summed over the two winners.
fn time_row_solver(binary: &Path, material: Material) -> Result<f64> {
    let name = material.to_string();
    let (white, black) = name.split_once('v').context("a material has two sides")?;
    let mut total = 0.0;
    for sides in [[white, black], [black, white]] {
        let (_, output) = timed(Command::new(binary).args(sides), Path::new("."))?;
        // Each table has a line like `[men]: 1.23s, ...`, the one asked for last.
        let report = String::from_utf8(output.stderr)?;
        let figure = report.rsplit_once("]: ").and_then(|(_, rest)| rest.split_once('s'));
        total += figure.context("the solver reported no time")?.0.parse::<f64>()?;
    }
    Ok(total)
}

fn empty_folder(name: &str) -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generator").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn timed(command: &mut Command, folder: &Path) -> Result<(f64, Output)> {
    let started = Instant::now();
    let output = command.current_dir(folder).output().with_context(|| format!("{command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok((started.elapsed().as_secs_f64(), output))
}
