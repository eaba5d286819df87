//! What a real GPU did with a program, as tests/hardware/record.py writes it.

use std::collections::BTreeMap;

use engine::{Counters, LaunchSummary};
use serde::Deserialize;

use crate::Case;

/// Where the builds differ we count as the optimised one does, except for these kernels and counters. In
/// `matmul_tiled` the optimiser merges four neighbouring loads into one, and we count the accesses of the source.
const AS_DEBUG_BUILD: &[(&str, &str)] = &[("matmul_tiled", "shared_load_wavefronts")];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Recording {
    pub exit_code: i32,
    pub stdout: String,
    pub compile_errors: Vec<CompileError>,
    launches: Vec<Launch>,
}

#[derive(Deserialize)]
pub struct CompileError {
    pub line: u32,
}

#[derive(Deserialize)]
struct Launch {
    kernel: String,
    grid: [u32; 3],
    block: [u32; 3],
    counters: BTreeMap<String, u64>,
    differs: BTreeMap<String, Builds>,
}

#[derive(Deserialize)]
struct Builds {
    optimized: u64,
    debug: u64,
}

impl Recording {
    pub fn of(case: Case) -> Self {
        serde_json::from_str(case.expected.expect("a recorded program needs its .json file")).unwrap()
    }

    pub fn assert_counters(&self, launches: &[LaunchSummary]) {
        assert_eq!(launches.len(), self.launches.len(), "the number of launches");
        let mut wrong = Vec::new();
        for (number, (ours, theirs)) in launches.iter().zip(&self.launches).enumerate() {
            let launch = format!("launch {number} ({})", theirs.kernel);
            assert_eq!((ours.grid, ours.block), (theirs.grid, theirs.block), "the shape of {launch}");
            for (name, expected) in theirs.expected() {
                if let Some(counted) = counter(&ours.counters, name).filter(|&counted| counted != expected) {
                    wrong.push(format!("{launch}: {name} is {counted}, the GPU counted {expected}"));
                }
            }
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}

impl Launch {
    fn expected(&self) -> impl Iterator<Item = (&str, u64)> {
        let by_build = self.differs.iter().map(|(name, builds)| {
            (
                name.as_str(),
                if AS_DEBUG_BUILD.contains(&(&self.kernel, name)) { builds.debug } else { builds.optimized },
            )
        });
        self.counters.iter().map(|(name, &value)| (name.as_str(), value)).chain(by_build)
    }
}

/// Absent for a counter that cannot be compared.
fn counter(counters: &Counters, name: &str) -> Option<u64> {
    Some(match name {
        "warps" => counters.warps,
        "global_load_requests" => counters.global_load_requests,
        "global_load_sectors" => counters.global_load_sectors,
        "global_store_requests" => counters.global_store_requests,
        "global_store_sectors" => counters.global_store_sectors,
        "shared_load_wavefronts" => counters.shared_load_wavefronts,
        "shared_load_conflicts" => counters.shared_load_conflicts,
        "shared_store_wavefronts" => counters.shared_store_wavefronts,
        "shared_store_conflicts" => counters.shared_store_conflicts,
        // What the hardware counts as a branch depends on the code that nvcc made.
        "divergent_branches" => return None,
        _ => panic!("the recording has an unknown counter, {name}"),
    })
}
