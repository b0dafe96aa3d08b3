//! Solves the three- and four-man tables, and lists them for `src/lib.rs` to embed.
//!
//! Cargo runs this again only when it or the generator changes.

use std::{env, error::Error, fmt::Write, fs, num::NonZeroUsize, path::PathBuf};

use clockmate_tables::{Builder, Material, Rule};

const BUILT_IN_MEN: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let folder = out.join("tables");
    // Whatever is there came from another generator.
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let jobs = env::var("NUM_JOBS")?.parse().unwrap_or(NonZeroUsize::MIN);
    // Clippy makes no program, so it need not wait for tables.
    let materials = if cfg!(clippy) { Vec::new() } else { Material::up_to(BUILT_IN_MEN) };
    Builder::new(&folder).threads(jobs).build(&materials, |_| {})?;

    let mut list = String::from("&[\n");
    for material in materials {
        let name = Rule::Fifty.file_name(material);
        let file = format!(r#"concat!(env!("OUT_DIR"), "/tables/{name}")"#);
        writeln!(list, r#"    ("{material}", include_bytes!({file})),"#)?;
    }
    fs::write(out.join("built_in.rs"), list + "]\n")?;
    Ok(())
}
