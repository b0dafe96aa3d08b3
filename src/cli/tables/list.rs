//! `clockmate tables list`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clockmate_tables::{Rule, TableInfo};
use indicatif::HumanBytes;
use serde_json::json;

use crate::cli::{Shared, print_json, tell};

pub fn run(rule: Rule, shared: &Shared) -> Result<()> {
    let out = &mut io::stdout().lock();
    let tables = shared.open_files_first(rule)?;
    let (mut sound, mut damaged, mut total) = (0, 0, 0);
    let width = super::name_width(tables.tables().iter().map(|table| table.material));
    for TableInfo { material, path, promotions, .. } in tables.tables() {
        let (name, path) = (material.to_string(), path.map(|path| path.display().to_string()));
        match tables.file_bytes(material) {
            Ok(bytes) => {
                (sound, total) = (sound + 1, total + bytes);
                if shared.json {
                    let line = json!({
                        "material": name,
                        "men": material.men(),
                        "bytes": bytes,
                        "built_in": path.is_none(),
                        "path": path,
                        "promotions": promotions.iter().map(|path| path.display().to_string()).collect::<Vec<_>>(),
                    });
                    print_json(out, &line)?;
                } else {
                    writeln!(
                        out,
                        "{name:<width$}{:>12}  {}{}",
                        HumanBytes(bytes).to_string(),
                        path.as_deref().unwrap_or("built in"),
                        if promotions.is_empty() { "" } else { ", with its promotions" }
                    )?;
                }
            }
            Err(error) => {
                damaged += 1;
                tell(&error);
                if shared.json {
                    print_json(
                        out,
                        &json!({ "material": name, "path": path, "error": error.to_string() }),
                    )?;
                }
            }
        }
    }
    if !shared.json {
        writeln!(out, "{sound} tables, {}", HumanBytes(total))?;
    }
    ensure!(damaged == 0, "{damaged} of the files cannot be used");
    Ok(())
}
