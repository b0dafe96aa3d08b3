//! Why the tables have no answer, and what to do about it.

use std::time::Duration;

use clockmate_tables::{Error, Material, Rule, Tablebase};

use super::{forecast, words};
use crate::system::{installed::Folders, machine};

pub fn explain(tables: &Tablebase, error: &Error) -> String {
    match error {
        Error::Missing(material) => format!("{error}; {}", how_to_build(tables, &[*material])),
        Error::TooManyMen(_) => format!("{error}; those installed go up to {}", tables.max_men()),
        _ => error.to_string(),
    }
}

/// The command, and what it takes together with the tables that these depend on.
pub fn how_to_build(tables: &Tablebase, materials: &[Material]) -> String {
    const MOST_NAMED: usize = 6;
    let most_men = materials.iter().map(|material| material.men()).max().unwrap_or(0);
    let (materials, arguments) = match materials.len() > MOST_NAMED {
        true => (Material::up_to(most_men), format!("--men {most_men}")),
        false => (
            materials.to_vec(),
            materials.iter().map(Material::to_string).collect::<Vec<_>>().join(" "),
        ),
    };
    let rule = if tables.rule() == Rule::Fifty {
        String::new()
    } else {
        format!(" --rule {}", tables.rule())
    };
    let usual = Folders::or_default(Vec::new());
    let folder = tables.folders().first().filter(|&folder| Some(folder) != usual.first());
    let folder =
        folder.map(|folder| format!(" --tables \"{}\"", folder.display())).unwrap_or_default();
    format!(
        "`clockmate tables build {arguments}{rule}{folder}` takes {}",
        cost_of_building(tables, &materials)
    )
}

/// With the tables that these depend on: `about 2.0 min, 1 GiB of disk and 2 GiB of memory`.
pub fn cost_of_building(tables: &Tablebase, materials: &[Material]) -> String {
    let installed = tables.tables();
    let is_built = |material| installed.iter().any(|table| table.material == material);
    let mut needed = forecast::of(materials, machine::cores(), is_built);
    needed.retain(|table| !table.is_built);
    let time: Duration = needed.iter().map(|table| table.time).sum();
    format!(
        "about {}, {} of disk and {} of memory",
        words::duration(time.max(Duration::from_secs(1))),
        words::size(needed.iter().map(|table| table.estimate.disk).sum()),
        words::size(needed.iter().map(|table| table.estimate.memory).max().unwrap_or(0)),
    )
}
