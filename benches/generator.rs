//! Times chesstb and `clockmate tables build` on the same tables, one after the other.
//!
//! `cargo bench --bench generator -- CHESSTB [MATERIAL...]`; all 35 materials by default.

use std::{
    env,
    error::Error,
    fs,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: cargo bench --bench generator -- CHESSTB [MATERIAL...]";

fn main() -> Result<()> {
    // Cargo adds `--bench` to the arguments.
    let mut arguments = env::args().skip(1).filter(|word| word != "--bench");
    let chesstb = fs::canonicalize(arguments.next().ok_or(USAGE)?)?;
    let mut materials: Vec<String> = arguments.map(|name| name.replace('v', "")).collect();
    if materials.is_empty() {
        let listing = Command::new(&chesstb).args(["--enumerate", "4"]).output()?;
        let listing = String::from_utf8(listing.stdout)?;
        materials.extend(listing.split_whitespace().map(String::from));
    }

    let mut peer = Command::new(&chesstb);
    peer.args(["--builddtm50", "-r", &materials.join(",")]);
    let mut ours = Command::new(env!("CARGO_BIN_EXE_clockmate"));
    ours.args(["tables", "build", "--tables", "."]).args(&materials);

    let peer_seconds = seconds_in_empty_folder("chesstb", peer)?;
    let our_seconds = seconds_in_empty_folder("clockmate", ours)?;
    println!("{} materials, solved and written", materials.len());
    println!("chesstb    {peer_seconds:8.2} s");
    println!("clockmate  {our_seconds:8.2} s");
    println!("ratio      {:8.0}", peer_seconds / our_seconds);
    Ok(())
}

fn seconds_in_empty_folder(name: &str, mut command: Command) -> Result<f64> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    eprintln!("running {name} in {}", folder.display());
    let started = Instant::now();
    let status = command.current_dir(&folder).stdout(Stdio::null()).status()?;
    let seconds = started.elapsed().as_secs_f64();
    if !status.success() {
        return Err(format!("{name} failed: {status}").into());
    }
    Ok(seconds)
}
