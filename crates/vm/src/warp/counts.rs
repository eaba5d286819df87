//! What a launch counts, by the site numbers of one unit.

use std::collections::BTreeMap;

use gpus::{Cost, Lanes};

use crate::bytecode::Unit;
use crate::{AccessTotals, BranchTotals, Profile, Space, StepTotals};

pub(super) const SPACES: [Space; 5] = [Space::Global, Space::Shared, Space::Constant, Space::Local, Space::Parameter];

#[derive(Clone, Copy, Default)]
struct Requests {
    count: u64,
    lanes: u64,
    units: u64,
    ideal: u64,
}

#[derive(Clone)]
pub(super) struct Counts {
    accesses: Vec<[Requests; SPACES.len()]>,
    /// Executions, and those that diverged.
    branches: Vec<(u64, u64)>,
    /// Executions, and their active lanes.
    counters: Vec<(u64, u64)>,
}

impl Counts {
    pub fn new(unit: &Unit) -> Self {
        Self {
            accesses: vec![Default::default(); unit.accesses.len()],
            branches: vec![(0, 0); unit.branches.len()],
            counters: vec![(0, 0); unit.counters],
        }
    }

    #[inline(always)]
    pub fn request(&mut self, access: usize, space: Space, active: u32, cost: Cost) {
        let requests = &mut self.accesses[access][space as usize];
        requests.count += 1;
        requests.lanes += u64::from(active);
        requests.units += u64::from(cost.units);
        requests.ideal += u64::from(cost.ideal);
    }

    // The next two ignore `UNCOUNTED`, which is past the end of any list.

    #[inline(always)]
    pub fn branch(&mut self, site: u32, diverged: bool) {
        if let Some((executions, divergent)) = self.branches.get_mut(site as usize) {
            *executions += 1;
            *divergent += u64::from(diverged);
        }
    }

    #[inline(always)]
    pub fn steps(&mut self, counter: u32, lanes: Lanes) {
        if let Some((executions, active)) = self.counters.get_mut(counter as usize) {
            *executions += 1;
            *active += u64::from(lanes.count_ones());
        }
    }
}

/// Adds up the sites that are one place in the source: copies of a loop's test, pieces of a struct, traced code.
pub(super) fn profile<'a>(warps: u64, parts: impl Iterator<Item = (&'a Unit, &'a Counts)>) -> Profile {
    let (mut accesses, mut branches, mut steps) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for (unit, counts) in parts {
        for (access, by_space) in unit.accesses.iter().zip(&counts.accesses) {
            for (space, requests) in SPACES.into_iter().zip(by_space).filter(|(_, requests)| requests.count > 0) {
                let site = access.site;
                let empty = AccessTotals { site, space, requests: 0, lanes: 0, units: 0, ideal: 0 };
                let totals = accesses.entry((site.span, site.kind, site.size, space)).or_insert(empty);
                totals.requests += requests.count;
                totals.lanes += requests.lanes;
                totals.units += requests.units;
                totals.ideal += requests.ideal;
            }
        }
        for (&span, &(executions, divergent)) in
            unit.branches.iter().zip(&counts.branches).filter(|(_, count)| count.0 > 0)
        {
            let totals = branches.entry(span).or_insert(BranchTotals { span, executions: 0, divergent: 0 });
            totals.executions += executions;
            totals.divergent += divergent;
        }
        for step in unit.steps.iter().filter(|step| counts.counters[step.counter as usize].0 > 0) {
            let ((span, kind), (executions, lanes)) = ((step.span, step.kind), counts.counters[step.counter as usize]);
            let totals = steps.entry((span, kind)).or_insert(StepTotals { span, kind, executions: 0, lanes: 0 });
            totals.executions += executions;
            totals.lanes += lanes;
        }
    }
    Profile {
        warps,
        accesses: accesses.into_values().collect(),
        branches: branches.into_values().collect(),
        steps: steps.into_values().collect(),
    }
}
