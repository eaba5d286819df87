//! How `printf` finds its arguments on each side, which decides what it prints when they do not fit the format.

use base::{Message, message};
use ir::Scalar;
use vm::Argument;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Int,
    /// An integer of 64 bits, or a pointer that is only printed.
    Long,
    Real,
    Text,
}

/// The first conversion that did not fit its argument.
#[derive(Clone, Debug, Default)]
pub struct Mismatch(pub Option<Message>);

impl Mismatch {
    /// `tolerates_width` says whether an integer of the other width still prints rightly.
    fn check(&mut self, wanted: Wanted, conversion: &[u8], given: Option<&Argument>, tolerates_width: bool) {
        let conversion = || String::from_utf8_lossy(conversion).into_owned();
        let Some(given) = given else {
            self.0.get_or_insert_with(|| message!("runtime-printf-missing", conversion = conversion()));
            return;
        };
        let scalar = given.scalar;
        let fits = match wanted {
            Wanted::Real => scalar.is_float(),
            Wanted::Text => scalar == Scalar::Pointer,
            Wanted::Int | Wanted::Long => {
                !scalar.is_float() && (tolerates_width || (scalar.size() == 8) == (wanted == Wanted::Long))
            }
        };
        let (kind, right) = match scalar {
            _ if fits => return,
            Scalar::F32 | Scalar::F64 => ("real", "%f"),
            Scalar::Pointer => ("pointer", "%p"),
            Scalar::I64 => ("long", "%lld"),
            Scalar::U64 => ("long", "%llu"),
            Scalar::U32 => ("int", "%u"),
            _ => ("int", "%d"),
        };
        self.0.get_or_insert_with(|| {
            message!("runtime-printf-mismatch", conversion = conversion(), given = kind, right = right)
        });
    }
}

/// x86-64 passes integers and reals in separate registers, so each conversion gets the next of its own kind.
pub struct HostArguments<'a> {
    all: &'a [Argument],
    taken: usize,
    /// Where the search for the next integer and the next real goes on.
    next: [usize; 2],
    pub mismatch: Mismatch,
}

impl<'a> HostArguments<'a> {
    pub fn new(all: &'a [Argument]) -> Self {
        Self { all, taken: 0, next: [0; 2], mismatch: Mismatch::default() }
    }

    pub fn take(&mut self, wanted: Wanted, conversion: &[u8]) -> u64 {
        let meant = self.all.get(self.taken);
        self.taken += 1;
        let is_small = |argument: &Argument| match argument.scalar.size() {
            8 => i32::try_from(argument.bits as i64).is_ok() || u32::try_from(argument.bits).is_ok(),
            _ => argument.scalar.extend(argument.bits) >= 0,
        };
        self.mismatch.check(wanted, conversion, meant, meant.is_some_and(is_small));
        let is_real = wanted == Wanted::Real;
        let next = &mut self.next[usize::from(is_real)];
        let found = self.all.iter().enumerate().skip(*next).find(|(_, argument)| argument.scalar.is_float() == is_real);
        *next = found.map_or(self.all.len(), |(index, _)| index + 1);
        found.map_or(0, |(_, argument)| argument.bits)
    }
}

/// A kernel packs the arguments into one buffer, so a conversion of the wrong size shifts all that follow it.
pub struct DeviceArguments<'a> {
    all: &'a [Argument],
    taken: usize,
    /// In words of 32 bits.
    packed: Vec<u32>,
    next: usize,
    pub mismatch: Mismatch,
}

impl<'a> DeviceArguments<'a> {
    pub fn new(all: &'a [Argument]) -> Self {
        let mut packed = Vec::new();
        for argument in all {
            if argument.scalar.size() == 8 {
                packed.resize(packed.len().next_multiple_of(2), 0);
                packed.extend([argument.bits as u32, (argument.bits >> 32) as u32]);
            } else {
                packed.push(argument.bits as u32);
            }
        }
        Self { all, taken: 0, packed, next: 0, mismatch: Mismatch::default() }
    }

    pub fn take(&mut self, wanted: Wanted, conversion: &[u8]) -> u64 {
        self.mismatch.check(wanted, conversion, self.all.get(self.taken), false);
        self.taken += 1;
        let is_unknown = conversion.iter().any(|byte| b"zjt".contains(byte))
            || conversion.windows(2).any(|pair| pair == b"hh" || pair == b".*");
        if is_unknown && self.taken < self.all.len() {
            let conversion = String::from_utf8_lossy(conversion).into_owned();
            self.mismatch.0.get_or_insert_with(|| message!("runtime-printf-host-only", conversion = conversion));
        }
        let words = if wanted == Wanted::Int { 1 } else { 2 };
        let start = self.next.next_multiple_of(words);
        self.next = start + words;
        (start..self.next).rev().fold(0, |bits, at| bits << 32 | u64::from(self.packed.get(at).copied().unwrap_or(0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arguments(values: &[(Scalar, u64)]) -> Vec<Argument> {
        values.iter().map(|&(scalar, bits)| Argument { scalar, bits }).collect()
    }

    #[test]
    fn the_host_takes_integers_and_reals_from_separate_registers() {
        let all = arguments(&[(Scalar::F64, 1.5f64.to_bits()), (Scalar::I32, 3)]);
        let mut host = HostArguments::new(&all);
        assert_eq!([host.take(Wanted::Int, b"%d"), host.take(Wanted::Real, b"%f")], [3, 1.5f64.to_bits()]);
        assert_eq!(host.mismatch.0.unwrap().code, "runtime-printf-mismatch");
    }

    #[test]
    fn a_small_size_t_fits_an_int_conversion_only_on_the_host() {
        let all = arguments(&[(Scalar::U64, 5), (Scalar::I32, 6)]);
        let (mut host, mut device) = (HostArguments::new(&all), DeviceArguments::new(&all));
        assert_eq!([0; 2].map(|_| host.take(Wanted::Int, b"%d")), [5, 6]);
        // As an H100 printed it.
        assert_eq!([0; 2].map(|_| device.take(Wanted::Int, b"%d")), [5, 0]);
        assert_eq!((host.mismatch.0.is_some(), device.mismatch.0.is_some()), (false, true));
    }
}
