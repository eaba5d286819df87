//! Global and constant memory.

use crate::{Cost, Gpu, MAX_WARP_WIDTH, Request, lanes_of};

impl Gpu {
    /// The different aligned sectors that the active lanes touch. Caches and earlier requests play no part.
    pub fn sectors(&self, request: Request<'_>) -> Cost {
        let mut buffer = [0; MAX_WARP_WIDTH];
        let addresses = sorted_addresses(request, &mut buffer);
        let useful_bytes = u64::from(count_different(addresses, 1)) * request.size;
        Cost {
            units: count_different(addresses, self.sector_bytes),
            ideal: useful_bytes.div_ceil(self.sector_bytes) as u32,
        }
    }

    /// Constant memory serves one address per pass.
    pub fn constant_passes(&self, request: Request<'_>) -> Cost {
        let units = count_different(sorted_addresses(request, &mut [0; MAX_WARP_WIDTH]), 1);
        Cost { units, ideal: units.min(1) }
    }
}

fn sorted_addresses<'a>(request: Request<'_>, buffer: &'a mut [u64; MAX_WARP_WIDTH]) -> &'a [u64] {
    let addresses = &mut buffer[..request.lanes.count_ones() as usize];
    for (address, lane) in addresses.iter_mut().zip(lanes_of(request.lanes)) {
        *address = request.addresses[lane];
    }
    addresses.sort_unstable();
    addresses
}

/// `unit` is a power of two.
fn count_different(sorted: &[u64], unit: u64) -> u32 {
    let changes = sorted.windows(2).filter(|pair| pair[0] ^ pair[1] >= unit).count();
    changes as u32 + u32::from(!sorted.is_empty())
}

#[cfg(test)]
mod tests {
    use crate::{Cost, H100, Lanes, Request};

    fn sectors(size: u64, lanes: Lanes, element: impl Fn(u64) -> u64) -> Cost {
        let addresses: Vec<u64> = (0..32).map(|lane| 512 + element(lane) * size).collect();
        H100.sectors(Request { addresses: &addresses, lanes, size, is_load: true })
    }

    #[test]
    fn sectors_follow_the_pattern_not_the_order() {
        let all = u32::MAX.into();
        assert_eq!(sectors(4, all, |lane| 31 - lane), Cost { units: 4, ideal: 4 });
        assert_eq!(sectors(4, all, |lane| lane + 1), Cost { units: 5, ideal: 4 });
        assert_eq!(sectors(4, all, |lane| lane * 8), Cost { units: 32, ideal: 4 });
        assert_eq!(sectors(4, all, |_| 7), Cost { units: 1, ideal: 1 });
        assert_eq!(sectors(16, all, |lane| lane), Cost { units: 16, ideal: 16 });
        assert_eq!(sectors(4, 0x0101, |lane| lane), Cost { units: 2, ideal: 1 });
        assert_eq!(sectors(4, 0, |lane| lane), Cost::default());
    }
}
