//! `clockmate coach --measure`.

use std::io::{self, Write};

use anyhow::Result;
use indicatif::ProgressBar;
use serde_json::json;

use crate::{
    cli::print_json,
    coach::{Coach, Series},
};

pub fn print(coach: &Coach, series: &Series, json: bool) -> Result<()> {
    let bar = ProgressBar::new(series.games.into());
    let figures = json!(coach.measure(series, || bar.inc(1))?);
    bar.finish_and_clear();

    let out = &mut io::stdout().lock();
    if json {
        return print_json(out, &figures);
    }
    for (name, figure) in figures.as_object().into_iter().flatten() {
        writeln!(out, "{:<24}{figure}", name.replace('_', " "))?;
    }
    Ok(())
}
