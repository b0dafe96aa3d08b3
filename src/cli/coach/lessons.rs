//! `clockmate coach --lessons`.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use super::example;
use crate::{
    analysis::diagram,
    cli::{paragraph, print_json},
    coach::{CHAPTERS, Coach, INTRODUCTION},
    pgn,
};

pub fn print(coach: &Coach, json: bool) -> Result<()> {
    let out = &mut io::stdout().lock();
    if !json {
        writeln!(out, "THE BISHOP AND KNIGHT MATE\n\n{}", paragraph(INTRODUCTION, ""))?;
    }
    for (number, phase) in (1..).zip(&CHAPTERS) {
        if !json {
            writeln!(
                out,
                "\n\nPHASE {number}: {}\n\n{}",
                phase.title.to_uppercase(),
                paragraph(phase.idea, "")
            )?;
        }
        for lesson in phase.lessons {
            let sample = lesson.sample(coach)?;
            if json {
                let sample = example::as_json(&sample);
                let (rule, title, idea) = (lesson.rule, lesson.title, lesson.idea);
                print_json(
                    out,
                    &json!({ "phase": number, "rule": rule, "title": title, "idea": idea, "sample": sample }),
                )?;
                continue;
            }
            writeln!(
                out,
                "\nRule {}: {}\n\n{}\n",
                lesson.rule,
                lesson.title,
                paragraph(lesson.idea, "")
            )?;
            writeln!(out, "{}\n", diagram::lines(&sample.start).join("\n"))?;
            writeln!(out, "  {}\n  {}", lesson.fen, pgn::in_a_row(&sample.as_game().main.steps))?;
        }
    }
    Ok(())
}
