//! What building some tables will take, without opening any.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use clockmate_tables::{Estimate, Material};

pub struct Forecast {
    pub estimate: Estimate,
    /// Its file is there. A build checks it; this does not.
    pub is_built: bool,
    pub time: Duration,
}

/// For these and all that they depend on, each after what it needs.
pub fn of(
    materials: &[Material],
    threads: u32,
    is_built: impl Fn(Material) -> bool,
) -> Vec<Forecast> {
    let all: BTreeSet<Material> =
        materials.iter().flat_map(|material| material.with_dependencies()).collect();
    let forecast = |material| {
        let estimate = Estimate::of(material);
        Forecast { estimate, is_built: is_built(material), time: estimate.time() / threads }
    };
    all.into_iter().map(forecast).collect()
}

/// The least and the most time. Graham's bounds hold for any scheduler that leaves no machine idle
/// while a job is ready.
pub fn on_cluster(tables: &[Forecast], machines: u32) -> (Duration, Duration) {
    let (mut ends, mut total) = (BTreeMap::<Material, Duration>::new(), Duration::ZERO);
    for Forecast { estimate, time, .. } in tables.iter().filter(|table| !table.is_built) {
        let needed = estimate.material.dependencies();
        let start = needed.iter().filter_map(|needed| ends.get(needed).copied()).max();
        ends.insert(estimate.material, start.unwrap_or_default() + *time);
        total += *time;
    }
    let chain = ends.into_values().max().unwrap_or_default();
    (chain.max(total / machines), chain + (total - chain) / machines)
}
