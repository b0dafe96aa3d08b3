//! The installed tables and their records.

use axum::{
    Json,
    extract::{Path, State},
};
use clockmate_tables::Material;
use serde_json::{Value, json};

use super::{Answer, Refusal, Tables, parse_material, with_tables};
use crate::analysis::records;

/// The board has no commoner, so those tables are left out.
pub async fn list(tables: Tables) -> Answer<Json<Vec<Value>>> {
    with_tables(tables, |tables| {
        let describe = |material: Material| {
            let records = tables.records(material).ok();
            let winners = records.iter().flat_map(|records| records.winners.iter().flatten());
            json!({
                "material": material.to_string(),
                "men": material.men(),
                "longest": winners.map(|wins| wins.longest.value).max(),
                "sound": records.is_some(),
            })
        };
        let materials = tables.tables().into_iter().map(|table| table.material);
        Ok(Json(materials.filter(|material| !material.has_commoner()).map(describe).collect()))
    })
    .await
}

pub async fn records(tables: Tables, Path(name): Path<String>) -> Answer<Json<Value>> {
    let material = parse_material(&name)?;
    with_tables(tables, move |tables| {
        let found = tables.records(material).map_err(|error| Refusal::of_table(tables, &error))?;
        Ok(Json(records::as_json(material, found)))
    })
    .await
}

pub async fn zugzwangs(State(site): Tables, Path(name): Path<String>) -> Answer<Json<Vec<String>>> {
    let (material, library) = (parse_material(&name)?, site.library());
    let list = move |_: &_| {
        let fens = library.tables.zugzwangs(material);
        fens.map(Json).map_err(|error| Refusal::of_table(&library.tables, &error))
    };
    site.collections.join()?.run(list).await
}
