//! A launch that has run, and the questions that can be asked of it.

use std::collections::BTreeMap;
use std::rc::Rc;

use base::{SourceMap, Span};
use gpus::Gpu;
use vm::{LaunchShape, Profile};

use crate::launch::Launch;
use crate::tally::Tallies;
use crate::time::{Time, time, warp_life};
use crate::{Code, Counter, Estimate, Line};

#[derive(Clone, Debug)]
pub struct Workload {
    pub gpu: Gpu,
    pub code: Rc<Code>,
    pub shape: LaunchShape,
    /// Per thread: the code's, unless the user chose a number.
    pub registers: u32,
    /// Per block, static and dynamic together.
    pub shared_bytes: u64,
    /// Of the textures that it read.
    pub texture_bytes: u64,
    pub profile: Rc<Profile>,
}

/// Something that a programmer could change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// The accesses inside this span take their ideal number of sectors or passes.
    IdealAccess(Span),
    /// The statements inside this span run with full warps.
    NoDivergence(Span),
    DoublesAsFloats,
    /// The same threads, in blocks of this many. Shared memory per thread stays the same.
    BlockSize(u32),
    /// The same work, spread evenly over this many blocks of the same size.
    Blocks(u64),
    /// An SM holds this many blocks, whatever registers and shared memory allow.
    ResidentBlocks(u32),
}

impl Workload {
    pub fn estimate(&self) -> Estimate {
        self.what_if(&[])
    }

    /// The estimate after all of these changes.
    pub fn what_if(&self, changes: &[Change]) -> Estimate {
        let launch = Launch::new(self, changes);
        let mut tallies = Tallies { all: Vec::new(), number: &mut |_| 0 };
        tallies.add(&launch);
        let mut tally = tallies.all.pop().unwrap_or_default();
        tally.counts[Counter::Warps] = launch.warps();
        let Time { split, demands } = time(&launch, &tally);
        Estimate {
            nanoseconds: split.iter().map(|part| part.1).sum(),
            split,
            demands,
            occupancy: launch.occupancy,
            waves: launch.waves(),
            warp: warp_life(&launch, &tally),
            operations: tally.operations(),
            traffic: tally.traffic,
            counts: tally.counts,
        }
    }

    /// The lines that ran, in source order.
    pub fn lines(&self, sources: &SourceMap) -> Vec<Line> {
        let mut found = BTreeMap::new();
        let number = &mut |span: Span| {
            let next = found.len();
            let (number, first) =
                found.entry((span.file, sources.file(span.file).line(span.start))).or_insert((next, span));
            *first = span.min(*first);
            *number
        };
        let mut tallies = Tallies { all: Vec::new(), number };
        tallies.add(&Launch::new(self, &[]));
        let (tallies, split) = (tallies.all, self.estimate().split);
        // Each cause's time goes to the lines by how much of it they ask for.
        let sums: Vec<f64> = split.iter().map(|&(cause, _)| tallies.iter().map(|tally| tally[cause]).sum()).collect();
        let caused = || split.iter().zip(&sums).filter(|(_, sum)| **sum > 0.0);
        let whole: f64 = caused().map(|(part, _)| part.1).sum();
        let line = |(number, span): (usize, Span)| {
            let tally = &tallies[number];
            let share = caused().map(|(&(cause, time), sum)| time / whole * tally[cause] / sum).sum();
            Line { span, share, operations: tally.operations(), traffic: tally.traffic, counts: tally.counts.clone() }
        };
        found.into_values().map(line).collect()
    }
}
