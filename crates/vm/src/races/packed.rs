//! A plane of stamps, packed to half a byte a cell where the accesses follow a pattern.
//!
//! Whatever the pattern, be it coalesced, strided, transposed or interleaved, the steps from each stamp to the next
//! take only a few values. So a cell names its step among the latest new ones.

const STEPS: usize = 14;

// The other codes.
const NO_STAMP: u8 = 14;
const NEW_STEP: u8 = 15;

#[derive(Clone, Default)]
pub(super) struct Packed {
    cells: usize,
    codes: Vec<u8>,
    new_steps: Vec<u64>,
}

impl Packed {
    pub fn of(plane: &[u64]) -> Self {
        let (mut codes, mut new_steps) = (vec![0; plane.len().div_ceil(2)], Vec::new());
        let (mut steps, mut last) = ([0; STEPS], 0);
        for (cell, &stamp) in plane.iter().enumerate() {
            let mut code = NO_STAMP;
            if stamp != 0 {
                let step = stamp.wrapping_sub(std::mem::replace(&mut last, stamp));
                code = steps.iter().position(|&known| known == step).map_or(NEW_STEP, |at| at as u8);
                if code == NEW_STEP {
                    steps[new_steps.len() % STEPS] = step;
                    new_steps.push(step);
                }
            }
            codes[cell / 2] |= code << (cell % 2 * 4);
        }
        new_steps.shrink_to_fit();
        Self { cells: plane.len(), codes, new_steps }
    }

    pub fn unpack(&self) -> Vec<u64> {
        let (mut steps, mut last, mut taken) = ([0; STEPS], 0u64, 0);
        let stamp = |cell: usize| {
            let slot = match self.codes[cell / 2] >> (cell % 2 * 4) & 15 {
                NO_STAMP => return 0,
                NEW_STEP => {
                    steps[taken % STEPS] = self.new_steps[taken];
                    taken += 1;
                    (taken - 1) % STEPS
                }
                known => known.into(),
            };
            last = last.wrapping_add(steps[slot]);
            last
        };
        (0..self.cells).map(stamp).collect()
    }

    pub fn bytes(&self) -> usize {
        self.codes.len() + size_of_val(&self.new_steps[..])
    }
}

#[cfg(test)]
mod tests {
    use super::Packed;

    #[test]
    fn any_plane_comes_back_and_a_regular_one_is_small() {
        let mut random = fastrand::Rng::with_seed(1);
        let scattered: Vec<_> = (0..999).map(|_| random.u64(..) * random.u64(0..2)).collect();
        let interleaved: Vec<_> =
            (0..4096).map(|cell| [1 + cell / 3 * 64, 0, 9 + cell / 3 * 64][cell as usize % 3]).collect();
        for plane in [&scattered, &interleaved, &Vec::new()] {
            assert_eq!(&Packed::of(plane).unpack(), plane);
        }
        assert!(Packed::of(&interleaved).bytes() < 2100);
    }
}
