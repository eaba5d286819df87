//! Shuffles, votes and the other things that the lanes of a warp do together.

use gpus::{Lanes, lanes_of};
use ir::{Collective, Intrinsic, Scalar};

use super::atomic::combine;
use super::group::Group;
use crate::blanks::{Blank, Source};
use crate::bytecode::{CallSite, Callee};

/// What the lanes that have arrived bring along. They may come from several groups and different calls.
pub(super) struct Exchange<const W: usize> {
    lanes: Lanes,
    masks: [u64; W],
    values: [u64; W],
    /// Those of the values that nothing wrote.
    blanks: Vec<Blank>,
}

impl<const W: usize> Exchange<W> {
    pub fn of(group: &Group<W>, call: &CallSite) -> Self {
        let value = call.arguments.get(1).filter(|_| !group.blanks.is_empty());
        let blanks = value.map(|value| group.blanks.of(group.base + value.0 as usize, group.lanes).collect());
        Self {
            lanes: group.lanes,
            masks: group.argument(call, 0),
            values: group.argument(call, 1),
            blanks: blanks.unwrap_or_default(),
        }
    }

    pub fn with(mut self, other: Self) -> Self {
        for lane in lanes_of(other.lanes) {
            (self.masks[lane], self.values[lane]) = (other.masks[lane], other.values[lane]);
        }
        self.lanes |= other.lanes;
        self.blanks.extend(other.blanks);
        self
    }

    pub fn mask(&self, lane: usize) -> Lanes {
        self.masks[lane]
    }

    /// The lanes that have arrived, in sets that name each other.
    pub fn teams(&self) -> impl Iterator<Item = Lanes> {
        let mut rest = self.lanes;
        std::iter::from_fn(move || {
            let team = lanes_of(rest).next().map(|first| self.masks[first] & rest | 1 << first)?;
            rest &= !team;
            Some(team)
        })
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
        let (Callee::Intrinsic(Intrinsic::Collective(kind)), Some((to, scalar))) = (call.callee, call.result) else {
            return;
        };
        let (mut results, widths) = (group.argument(call, 2), group.argument(call, 3));
        for blank in &self.blanks {
            let is_fed = |&lane: &usize| {
                blank.lanes >> source::<W>(kind, lane, results[lane] as usize % W, widths[lane]) & 1 == 1
            };
            let lanes = lanes_of(group.lanes).filter(is_fed).fold(0, |lanes, lane| lanes | 1 << lane);
            let (register, source) = (group.base + to as usize, Source::of(blank.source.origin));
            group.blanks.add(Blank { register, lanes, bytes: blank.bytes, source });
        }
        // The lanes of a team mostly get one result, which is then worked out once.
        let mut last = None;
        for lane in lanes_of(group.lanes) {
            results[lane] = match kind {
                Collective::Shuffle | Collective::ShuffleUp | Collective::ShuffleDown | Collective::ShuffleXor => {
                    let source = source::<W>(kind, lane, results[lane] as usize % W, widths[lane]);
                    // CUDA leaves an absent lane's value undefined.
                    if self.lanes >> source & 1 == 1 { self.values[source % W] } else { 0 }
                }
                Collective::MatchAny => self.those(self.masks[lane], |value| value == self.values[lane]),
                _ => {
                    let (mask, known) = (self.masks[lane], last.filter(|&(mask, _)| mask == self.masks[lane]));
                    last.insert(known.unwrap_or_else(|| (mask, self.verdict(kind, scalar, mask)))).1
                }
            };
        }
        group.set_result(call, results);
    }

    fn those(&self, mask: Lanes, test: impl Fn(u64) -> bool) -> Lanes {
        lanes_of(mask & self.lanes).fold(0, |set, lane| set | Lanes::from(test(self.values[lane])) << lane)
    }

    /// The result of a vote or a reduction among the lanes of a mask.
    fn verdict(&self, kind: Collective, scalar: Scalar, mask: Lanes) -> u64 {
        let ayes = self.those(mask, |value| value != 0);
        match kind {
            Collective::All => (ayes == mask & self.lanes).into(),
            Collective::Any => (ayes != 0).into(),
            Collective::Ballot => ayes,
            Collective::Reduce(op) => {
                let values = lanes_of(mask & self.lanes).map(|other| self.values[other]);
                values.reduce(|sum, value| combine(op, scalar, sum, value)).unwrap_or(0)
            }
            _ => 0,
        }
    }
}

/// The lane that a shuffle reads. It stays within its segment of the warp, or else keeps its own value.
#[inline(always)]
fn source<const W: usize>(kind: Collective, lane: usize, distance: usize, width: u64) -> usize {
    let width = if (1..W as u64).contains(&width) { (width as usize).next_power_of_two() } else { W };
    let first = lane & !(width - 1);
    let end = first + width;
    let source = match kind {
        Collective::Shuffle => Some(first + (distance & (width - 1))),
        Collective::ShuffleUp => lane.checked_sub(distance).filter(|&source| source >= first),
        Collective::ShuffleDown => Some(lane + distance).filter(|&source| source < end),
        Collective::ShuffleXor => Some(lane ^ distance).filter(|&source| source < end),
        _ => None,
    };
    source.unwrap_or(lane)
}
