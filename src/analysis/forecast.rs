//! What building some tables will take, without opening any.

use std::{collections::BTreeMap, time::Duration};

use clockmate_tables::{Estimate, Material};

pub struct Forecast {
    pub estimate: Estimate,
    /// Those of the forecast that its captures and promotions lead to.
    pub needs: Vec<Material>,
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
    let all = Material::needed_for(materials, &is_built);
    let forecast = |&material: &Material| {
        let estimate = Estimate::of(material);
        let serving = |needed: Material| needed.or_wider(|wider| all.contains(&wider));
        let needs = material.dependencies().into_iter().map(serving).collect();
        Forecast { estimate, needs, is_built: is_built(material), time: estimate.time() / threads }
    };
    all.iter().map(forecast).collect()
}

/// The least and the most time. Graham's bounds hold for any scheduler that leaves no machine idle
/// while a job is ready.
pub fn on_cluster(tables: &[Forecast], machines: u32) -> (Duration, Duration) {
    let (mut ends, mut total) = (BTreeMap::<Material, Duration>::new(), Duration::ZERO);
    for Forecast { estimate, needs, time, .. } in tables.iter().filter(|table| !table.is_built) {
        let start = needs.iter().filter_map(|needed| ends.get(needed).copied()).max();
        ends.insert(estimate.material, start.unwrap_or_default() + *time);
        total += *time;
    }
    let chain = ends.into_values().max().unwrap_or_default();
    (chain.max(total / machines), chain + (total - chain) / machines)
}

/// The estimate for what is left, corrected by how far off it has been for what is `done`. The first
/// small tables say little, so the estimate itself counts as a twentieth of the build.
pub fn time_left(elapsed: Duration, done: Duration, all: Duration) -> Duration {
    let prior = (all / 20).max(Duration::from_millis(1));
    all.saturating_sub(done).mul_f64((elapsed + prior).div_duration_f64(done + prior))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_begins_as_the_estimate_and_follows_the_pace() {
        let left = |seconds: [u64; 3]| {
            let [elapsed, done, all] = seconds.map(Duration::from_secs);
            time_left(elapsed, done, all).as_secs()
        };
        assert_eq!([left([0, 0, 1000]), left([3, 1000, 1000]), left([0, 0, 0])], [1000, 0, 0]);
        assert!((1400..=1500).contains(&left([1500, 500, 1000])));
    }
}
