//! `clockmate tables zugzwangs`.

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use clockmate_tables::{Material, Rule};
use serde_json::json;

use crate::{
    analysis::{explain, words},
    cli::{Shared, print_json, tell},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A table, such as KRvKB; the stronger side is called White
    material: Material,
}

pub fn run(&Arguments { material }: &Arguments, rule: Rule, shared: &Shared) -> Result<()> {
    let (tables, out) = (shared.open_tables(rule)?, &mut io::stdout().lock());
    let fens = tables.zugzwangs(material).map_err(|error| anyhow!(explain(&tables, &error)))?;
    for fen in &fens {
        if shared.json { print_json(out, &json!({ "fen": fen }))? } else { writeln!(out, "{fen}")? }
    }
    tell(format_args!(
        "{material} has {}",
        words::count(fens.len(), "mutual zugzwang", "mutual zugzwangs")
    ));
    Ok(())
}
