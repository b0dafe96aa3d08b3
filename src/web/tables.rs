//! The installed tables and their records.

use axum::{Json, extract::Path};
use clockmate_tables::Material;
use serde_json::{Value, json};

use super::{Answer, Refusal, Tables, with_tables};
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
    let material: Material = name.parse().map_err(Refusal::bad_request)?;
    if material.has_commoner() {
        return Err(Refusal::bad_request("the board has no commoner; use `tables records`"));
    }
    with_tables(tables, move |tables| {
        let found = tables.records(material).map_err(|error| Refusal::of_table(tables, &error))?;
        Ok(Json(records::as_json(material, found)))
    })
    .await
}
