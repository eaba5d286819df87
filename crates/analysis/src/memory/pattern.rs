//! Names the way in which a request's addresses lie, which is the cause of its cost.

use std::collections::BTreeMap;

use gpus::{Lanes, lanes_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// No lane has a good address.
    Empty,
    OneLane,
    /// Several lanes, one address.
    Broadcast,
    /// The elements leave no gap, in whatever order. `start` is the first one's address.
    Contiguous {
        start: u64,
    },
    /// Each lane has the element next to its neighbour's, but masked lanes leave holes.
    Holes,
    /// Most lanes, or all, lie this many bytes from their neighbour.
    Strided {
        bytes: u64,
        all: bool,
    },
    /// Most lanes have the element next to their neighbour's, in this many separate runs.
    Runs {
        runs: usize,
    },
    /// Most lanes share their address with a neighbour.
    Groups {
        addresses: usize,
    },
    Scattered,
}

/// The different addresses of some lanes, in order.
pub fn different(addresses: &[u64], lanes: Lanes) -> Vec<u64> {
    let mut sorted: Vec<u64> = lanes_of(lanes).map(|lane| addresses[lane]).collect();
    sorted.sort_unstable();
    sorted.dedup();
    sorted
}

impl Pattern {
    pub fn of(addresses: &[u64], lanes: Lanes, size: u64) -> Self {
        let sorted = different(addresses, lanes);
        let runs = 1 + sorted.windows(2).filter(|pair| pair[1] - pair[0] != size).count();
        match (lanes.count_ones(), sorted.len()) {
            (0, _) => return Self::Empty,
            (1, _) => return Self::OneLane,
            (_, 1) => return Self::Broadcast,
            _ if runs == 1 => return Self::Contiguous { start: sorted[0] },
            _ => {}
        }
        let active: Vec<usize> = lanes_of(lanes).collect();
        let jump = |pair: &[usize]| addresses[pair[1]].wrapping_sub(addresses[pair[0]]) as i64;
        let follows_lanes = |step: i64| active.windows(2).all(|pair| jump(pair) == step * (pair[1] - pair[0]) as i64);
        if follows_lanes(size as i64) || follows_lanes(-(size as i64)) {
            return Self::Holes;
        }
        let mut jumps: BTreeMap<i64, usize> = BTreeMap::new();
        active.windows(2).for_each(|pair| *jumps.entry(jump(pair)).or_default() += 1);
        let pairs = active.len() - 1;
        match jumps.into_iter().find(|&(_, count)| 2 * count > pairs).map(|(jump, count)| (jump.unsigned_abs(), count))
        {
            Some((0, _)) => Self::Groups { addresses: sorted.len() },
            Some((bytes, _)) if bytes == size => Self::Runs { runs },
            Some((bytes, count)) => Self::Strided { bytes, all: count == pairs },
            None => Self::Scattered,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Pattern;

    fn of(lanes: u32, element: impl Fn(u64) -> u64) -> Pattern {
        Pattern::of(&(0..32).map(|lane| 4 * element(lane)).collect::<Vec<_>>(), lanes.into(), 4)
    }

    #[test]
    fn each_pattern_is_told_from_the_others() {
        let all = u32::MAX;
        assert_eq!(of(all, |lane| 32 - lane), Pattern::Contiguous { start: 4 });
        assert_eq!(of(all, |lane| lane / 2), Pattern::Contiguous { start: 0 });
        assert_eq!(of(all, |_| 9), Pattern::Broadcast);
        assert_eq!(of(0x5555_5555, |lane| lane), Pattern::Holes);
        assert_eq!(of(all, |lane| lane * 3), Pattern::Strided { bytes: 12, all: true });
        assert_eq!(of(all, |lane| lane % 16 * 64 + lane / 16), Pattern::Strided { bytes: 256, all: false });
        assert_eq!(of(all, |lane| lane / 8 * 29 + lane % 8), Pattern::Runs { runs: 4 });
        assert_eq!(of(all, |lane| lane / 16 * 64), Pattern::Groups { addresses: 2 });
        assert_eq!(of(all, |lane| lane * lane * 7 % 1009), Pattern::Scattered);
        assert_eq!([of(0, |lane| lane), of(8, |lane| lane)], [Pattern::Empty, Pattern::OneLane]);
    }
}
