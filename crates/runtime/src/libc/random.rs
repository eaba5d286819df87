//! glibc's random numbers, so that a program prints what it prints on Linux.

use crate::bindings::CFunction;

#[derive(Clone, Debug)]
pub struct Generators {
    /// `rand`: each word is the sum of those 31 and 3 places before it.
    words: [u32; 31],
    oldest: usize,
    /// `drand48`: a congruential generator of 48 bits.
    state48: u64,
}

impl Default for Generators {
    fn default() -> Self {
        let mut generators = Self { words: [0; 31], oldest: 0, state48: 0 };
        generators.seed(1);
        generators
    }
}

impl Generators {
    fn seed(&mut self, seed: u32) {
        let mut word = i64::from(seed.max(1) as i32);
        for slot in &mut self.words {
            *slot = word as u32;
            word = (word * 16_807).rem_euclid(i32::MAX.into());
        }
        self.oldest = 3;
        for _ in 0..10 * self.words.len() {
            self.next();
        }
    }

    fn next(&mut self) -> u64 {
        let length = self.words.len();
        let word = self.words[self.oldest].wrapping_add(self.words[(self.oldest + length - 3) % length]);
        self.words[self.oldest] = word;
        self.oldest = (self.oldest + 1) % length;
        (word >> 1).into()
    }

    fn next48(&mut self) -> u64 {
        self.state48 = self.state48.wrapping_mul(0x5_deec_e66d).wrapping_add(11) % (1 << 48);
        self.state48
    }
}

pub fn function(name: &str) -> Option<CFunction> {
    Some(match name {
        "rand" | "random" => |call| Ok(call.libc.random.next()),
        "srand" | "srandom" => |call| {
            call.libc.random.seed(call.bits::<1>()[0] as u32);
            Ok(0)
        },
        "rand_r" => |call| {
            let [address] = call.bits();
            let mut state = call.load(address, 4)? as u32;
            let result = [11, 10, 10].into_iter().fold(0, |result, bits| {
                state = state.wrapping_mul(1_103_515_245).wrapping_add(12_345);
                (result << bits) | ((state >> 16) % (1 << bits))
            });
            call.store(address, 4, state.into()).and(Ok(result.into()))
        },
        "drand48" => |call| Ok((call.libc.random.next48() as f64 / (1u64 << 48) as f64).to_bits()),
        "lrand48" => |call| Ok(call.libc.random.next48() >> 17),
        "srand48" => |call| {
            call.libc.random.state48 = u64::from(call.bits::<1>()[0] as u32) << 16 | 0x330e;
            Ok(0)
        },
        _ => return None,
    })
}
