//! Runs a subcommand to its end.

use std::process::Command;

use serde_json::Value;

use crate::clockmate;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            errors: text(output.stderr),
        }
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn run(arguments: &[&str]) -> Run {
    Run::of(clockmate().args(arguments))
}
