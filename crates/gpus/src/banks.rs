//! Shared memory.
//!
//! A request is split into groups of consecutive lanes that together fill the banks once. Within a group, a bank
//! hands out one word per pass, to every lane that wants that word.

use crate::{Cost, Gpu, Lanes, MAX_WARP_WIDTH, Request, first_lanes, lanes_of};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BankSchedule {
    /// `units` are the passes, or wavefronts, and `units - ideal` the conflicts.
    pub cost: Cost,
    pub lanes_per_group: usize,
    /// The pass, from 0, in which each active lane is served. The hardware promises no order; this is lane order.
    pub pass_of_lane: [u8; MAX_WARP_WIDTH],
}

impl Gpu {
    /// The bank of an address's first byte.
    pub fn bank(&self, address: u64) -> u64 {
        (address >> self.bank_bytes.trailing_zeros()) & (self.banks - 1)
    }

    pub fn bank_schedule(&self, request: Request<'_>) -> BankSchedule {
        let lanes_per_group = self.lanes_per_group(request);
        let mut schedule = BankSchedule { cost: Cost::default(), lanes_per_group, pass_of_lane: [0; MAX_WARP_WIDTH] };
        for first in (0..request.addresses.len()).step_by(lanes_per_group) {
            let group = request.lanes & (first_lanes(lanes_per_group) << first);
            // Wide elements are aligned, so two of them share all of their banks or none: the first word tells.
            let mut served_by_bank: [Lanes; MAX_WARP_WIDTH] = [0; MAX_WARP_WIDTH];
            let mut degree = 0;
            for lane in lanes_of(group) {
                let address = request.addresses[lane];
                let served = &mut served_by_bank[self.bank(address) as usize];
                let same_word =
                    lanes_of(*served).position(|other| request.addresses[other] ^ address < self.bank_bytes);
                let pass = same_word.map_or(served.count_ones(), |pass| pass as u32);
                *served |= Lanes::from(same_word.is_none()) << lane;
                schedule.pass_of_lane[lane] = (schedule.cost.units + pass) as u8;
                degree = degree.max(pass + 1);
            }
            schedule.cost.units += degree;
            schedule.cost.ideal += degree.min(1);
        }
        schedule
    }

    fn lanes_per_group(&self, request: Request<'_>) -> usize {
        let lanes = (self.banks * self.bank_bytes / request.size.max(self.bank_bytes)) as usize;
        let shares_with_partner = |distance: usize| {
            lanes_of(request.lanes).all(|lane| {
                let partner = lane ^ distance;
                request.lanes >> partner & 1 == 0 || request.addresses[lane] == request.addresses[partner]
            })
        };
        // A wide load in which neighbouring lanes read the same element is served in groups twice as large.
        let paired = request.is_load && request.size > self.bank_bytes && [1, 2].into_iter().any(shares_with_partner);
        if paired { lanes * 2 } else { lanes }
    }
}

#[cfg(test)]
mod tests {
    use crate::{BankSchedule, Cost, H100, Request};

    fn schedule(size: u64, is_load: bool, element: impl Fn(u64) -> u64) -> BankSchedule {
        let addresses: Vec<u64> = (0..32).map(|lane| element(lane) * size).collect();
        H100.bank_schedule(Request { addresses: &addresses, lanes: u32::MAX.into(), size, is_load })
    }

    #[test]
    fn a_word_stride_costs_its_common_divisor_with_the_banks() {
        for (stride, passes) in [(0, 1), (1, 1), (2, 2), (3, 1), (12, 4), (32, 32), (33, 1)] {
            assert_eq!(schedule(4, true, |lane| lane * stride).cost, Cost { units: passes, ideal: 1 }, "{stride}");
        }
        assert_eq!(schedule(4, true, |lane| lane * 32).pass_of_lane[5], 5);
        assert_eq!(schedule(1, false, |lane| lane).cost.units, 1);
    }

    #[test]
    fn wide_loads_pair_up_and_stores_do_not() {
        assert_eq!(schedule(8, true, |lane| lane).cost, Cost { units: 2, ideal: 2 });
        assert_eq!(schedule(8, true, |lane| lane / 2).cost, Cost { units: 1, ideal: 1 });
        assert_eq!(schedule(8, false, |lane| lane / 2).cost, Cost { units: 2, ideal: 2 });
        assert_eq!(schedule(8, true, |lane| lane & 27).cost, Cost { units: 2, ideal: 2 });
        assert_eq!(schedule(16, true, |_| 0).cost, Cost { units: 2, ideal: 2 });
    }
}
