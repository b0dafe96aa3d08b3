//! Building a missing table from a page. One build runs at a time, and outlives the page.

use std::{
    net::SocketAddr,
    sync::{
        Arc, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use axum::{
    Json,
    extract::{ConnectInfo, Path, State},
    http::{HeaderMap, StatusCode},
};
use clockmate_tables::{Builder, Error, Material, Progress};
use serde_json::{Value, json};

use super::{Answer, Refusal, Site, Tables, guard, parse_material};
use crate::{analysis::cost_of_building, system::machine};

/// The last one that was begun.
pub struct Build {
    material: Material,
    cancel: Arc<AtomicBool>,
    /// The table at hand, which may be one that it depends on.
    table: Material,
    share_done: f64,
    end: Option<Result<(), String>>,
}

fn last_build(site: &Site) -> MutexGuard<'_, Option<Build>> {
    site.build.lock().unwrap_or_else(PoisonError::into_inner)
}

pub async fn status(
    State(site): Tables,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Path(name): Path<String>,
    headers: HeaderMap,
) -> Answer<Json<Value>> {
    let material = parse_material(&name)?;
    // The build first: once it has ended, the library has its table.
    let build = last_build(&site).as_ref().map(|build| {
        let error = build.end.clone().and_then(Result::err).filter(|_| build.material == material);
        let running = build.end.is_none().then(|| {
            json!({ "material": build.material.to_string(), "table": build.table.to_string(), "share": build.share_done })
        });
        (running, error)
    });
    let ((running, error), tables) = (build.unwrap_or_default(), &site.library().tables);
    Ok(Json(json!({
        "material": material.to_string(),
        "is_built": tables.tables().iter().any(|table| table.material == material),
        "cost": cost_of_building(tables, &[material]),
        "may_build": guard::is_local_user(peer, &headers),
        "running": running,
        "failure": error,
    })))
}

pub async fn start(
    State(site): Tables,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Path(name): Path<String>,
    headers: HeaderMap,
) -> Answer<Json<()>> {
    admit(peer, &headers)?;
    let (material, cancel) = (parse_material(&name)?, Arc::<AtomicBool>::default());
    let mut last = last_build(&site);
    if let Some(other) = last.as_ref().filter(|build| build.end.is_none()) {
        return Err(Refusal(StatusCode::CONFLICT, format!("{} is being built", other.material)));
    }
    let (shared, flag) = (site.clone(), cancel.clone());
    let work = move || {
        let end = build(&shared, material, flag);
        // Even one that failed may have finished some tables.
        let end = end.and(shared.reopen_tables());
        last_build(&shared).iter_mut().for_each(|build| build.end = Some(end.clone()));
    };
    thread::Builder::new().spawn(work).map_err(Refusal::internal)?;
    *last = Some(Build { material, cancel, table: material, share_done: 0.0, end: None });
    Ok(Json(()))
}

pub async fn cancel(
    State(site): Tables,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
) -> Answer<Json<()>> {
    admit(peer, &headers)?;
    last_build(&site).iter().for_each(|build| build.cancel.store(true, Relaxed));
    Ok(Json(()))
}

fn admit(peer: SocketAddr, headers: &HeaderMap) -> Answer<()> {
    let cause = "only the user of this computer, at a localhost address, may build tables";
    guard::is_local_user(peer, headers)
        .then_some(())
        .ok_or(Refusal(StatusCode::FORBIDDEN, cause.to_owned()))
}

fn build(site: &Site, material: Material, cancel: Arc<AtomicBool>) -> Result<(), String> {
    let folder =
        site.folder.as_ref().ok_or("there is no data folder; name one with --tables DIR")?;
    let builder = Builder::new(folder).memory(machine::memory_for_builds()).cancelled_by(cancel);
    let plan = builder.plan(&[material]).map_err(|error| error.to_string())?;
    machine::check_disk(plan.disk(), folder).map_err(|error| error.to_string())?;
    let built = builder.carry_out(&plan, |progress| {
        if let Some(build) = last_build(site).as_mut() {
            match progress {
                Progress::Started(table) | Progress::Waiting(table) => build.table = table,
                Progress::Advanced(work) => build.share_done += work as f64 / plan.work() as f64,
                _ => {}
            }
        }
    });
    match built {
        Ok(()) | Err(Error::Cancelled) => Ok(()),
        Err(error) => Err(error.to_string()),
    }
}
