//! The installed tables and their records.

use axum::{Json, extract::Path};
use clockmate_tables::{Material, TableInfo};
use serde_json::{Value, json};

use super::{Answer, Refusal, Tables, with_tables};
use crate::analysis::records;

pub async fn list(tables: Tables) -> Answer<Json<Vec<Value>>> {
    with_tables(tables, |tables| {
        let describe = |TableInfo { material, .. }| {
            let winners = tables.records(material).into_iter().flat_map(|records| records.winners.iter().flatten());
            let longest = winners.map(|wins| wins.longest.value).max();
            json!({ "material": material.to_string(), "men": material.men(), "longest": longest, "sound": tables.records(material).is_ok() })
        };
        Ok(Json(tables.tables().into_iter().map(describe).collect()))
    })
    .await
}

pub async fn records(tables: Tables, Path(name): Path<String>) -> Answer<Json<Value>> {
    let material: Material = name.parse().map_err(Refusal::bad_request)?;
    with_tables(tables, move |tables| {
        let found = tables.records(material).map_err(|error| Refusal::of_table(tables, &error))?;
        Ok(Json(records::as_json(material, found)))
    })
    .await
}
