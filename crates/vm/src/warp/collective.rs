//! Shuffles, votes and the other things that the lanes of a warp do together.

use gpus::{Lanes, lanes_of};
use ir::{Collective, Intrinsic, Scalar};

use super::atomic::combine;
use super::group::Group;
use crate::bytecode::{CallSite, Callee};

/// What the lanes that have arrived bring along. They may come from several groups and different calls.
pub(super) struct Exchange<const W: usize> {
    lanes: Lanes,
    masks: [u64; W],
    values: [u64; W],
}

impl<const W: usize> Exchange<W> {
    pub fn of(group: &Group<W>, call: &CallSite) -> Self {
        Self { lanes: group.lanes, masks: group.argument(call, 0), values: group.argument(call, 1) }
    }

    pub fn with(mut self, other: Self) -> Self {
        for lane in lanes_of(other.lanes) {
            (self.masks[lane], self.values[lane]) = (other.masks[lane], other.values[lane]);
        }
        self.lanes |= other.lanes;
        self
    }

    pub fn mask(&self, lane: usize) -> Lanes {
        self.masks[lane]
    }

    pub fn lane_outside_its_mask(&self) -> Option<usize> {
        lanes_of(self.lanes).find(|&lane| self.masks[lane] >> lane & 1 == 0)
    }

    /// The living lanes that some mask names and that have not arrived.
    pub fn missing(&self, alive: Lanes) -> Lanes {
        lanes_of(self.lanes).fold(0, |named, lane| named | self.masks[lane]) & alive & !self.lanes
    }

    /// Gives one of the groups its results.
    pub fn finish(&self, group: &mut Group<W>, call: &CallSite) {
        let (Callee::Intrinsic(Intrinsic::Collective(kind)), Some((_, scalar))) = (call.callee, call.result) else {
            return;
        };
        let (mut results, widths) = (group.argument(call, 2), group.argument(call, 3));
        for lane in lanes_of(group.lanes) {
            results[lane] = self.result(kind, scalar, lane, results[lane] as usize % W, widths[lane]);
        }
        group.set_result(call, results);
    }

    fn result(&self, kind: Collective, scalar: Scalar, lane: usize, distance: usize, width: u64) -> u64 {
        let members = self.masks[lane] & self.lanes;
        let those = |test: &dyn Fn(u64) -> bool| {
            lanes_of(members).filter(|&other| test(self.values[other])).fold(0, |set, other| set | 1 << other)
        };
        // A shuffle stays within its segment of the warp, or else keeps its own value.
        let width = if (1..=W as u64).contains(&width) { (width as usize).next_power_of_two() } else { W };
        let (first, end) = (lane / width * width, (lane / width + 1) * width);
        let source = match kind {
            Collective::Sync => return 0,
            Collective::All => return (those(&|value| value == 0) == 0).into(),
            Collective::Any => return (those(&|value| value != 0) != 0).into(),
            Collective::Ballot => return those(&|value| value != 0),
            Collective::MatchAny => return those(&|value| value == self.values[lane]),
            Collective::Reduce(op) => {
                return lanes_of(members)
                    .map(|other| self.values[other])
                    .reduce(|sum, value| combine(op, scalar, sum, value))
                    .unwrap_or(0);
            }
            Collective::Shuffle => Some(first + distance % width),
            Collective::ShuffleUp => lane.checked_sub(distance).filter(|&source| source >= first),
            Collective::ShuffleDown => Some(lane + distance).filter(|&source| source < end),
            Collective::ShuffleXor => Some(lane ^ distance).filter(|&source| source < end),
        }
        .unwrap_or(lane);
        // CUDA leaves an absent lane's value undefined.
        if self.lanes >> source & 1 == 1 { self.values[source] } else { 0 }
    }
}
