//! The tables to four men, inside the program.
//!
//! A crate of their own keeps their 18 MiB out of every compilation of the engine.

use clockmate_tables::{Rule, Tablebase};

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// Adds them, unless `tables` are of another rule than the fifty-move one.
pub fn add_to(tables: &mut Tablebase) {
    for (name, file) in if tables.rule() == Rule::Fifty { FILES } else { &[] } {
        if let Ok(material) = name.parse() {
            tables.add_built_in(material, file);
        }
    }
}
