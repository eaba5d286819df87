//! Recognises a request's shape from the registers that its address is made of, which is quicker than working out
//! each lane's address.

use gpus::{Lanes, MAX_WARP_WIDTH, lanes_of};
use ir::Scalar;
use rustc_hash::FxHashMap;
use wide::u32x4;

use super::group::Group;
use super::registers::{Registers, State, is_wide, quad_mask};
use crate::bytecode::{Address, Reg, Term};

const PATTERNS_KEPT: usize = 256;

/// How the active lanes of a narrow index differ from the first. A register remembers the number of the pattern that
/// it was found to follow, so an index that serves several accesses or turns is looked through once.
#[derive(Clone)]
struct Pattern {
    number: u64,
    steps: Box<[u32x4; MAX_WARP_WIDTH / 4]>,
}

/// Gives equal patterns the same number, if it remembers them, and never two different ones.
#[derive(Clone, Default)]
pub(super) struct Patterns<const W: usize> {
    numbers: FxHashMap<(Lanes, [u32; W]), u64>,
    last: u64,
}

impl<const W: usize> Patterns<W> {
    fn of(&mut self, lanes: Lanes, differences: [u32; W]) -> Pattern {
        if self.numbers.len() == PATTERNS_KEPT {
            self.numbers.clear();
        }
        self.last += 1;
        let mut steps = Box::new([u32x4::ZERO; _]);
        bytemuck::cast_slice_mut(&mut steps[..W / 4]).copy_from_slice(&differences);
        Pattern { number: *self.numbers.entry((lanes, differences)).or_insert(self.last), steps }
    }
}

/// A pointer or an index that takes more than a glance at its registers.
#[derive(Clone)]
enum Rare<const W: usize> {
    UniformSum(Reg, Reg),
    NarrowSum(Reg, Reg, Pattern),
    /// With how each lane differs from the first active one.
    Wide(Reg, Box<[u64; W]>),
}

/// A pointer or an index. Mostly it is uniform, or narrow and varying, or the sum of one of each.
#[derive(Clone, Default)]
struct Operand<const W: usize> {
    uniform: Option<Reg>,
    narrow: Option<(Reg, Pattern)>,
    rare: Option<Rare<W>>,
    /// Zero if there is no such index.
    stride: i64,
    spare_bits: u32,
    /// The lowest narrow index of the first lane for which no other lane's wraps round, and how many more there are.
    exact_for: (u32, u32),
}

/// An address's pointer and its two indices.
#[derive(Clone)]
pub(super) struct Operands<const W: usize> {
    offset: i64,
    parts: [Operand<W>; 3],
    is_rare: bool,
}

impl<const W: usize> Registers<W> {
    /// `base` is the frame's first register.
    pub fn indices(&self, term: &Term, base: usize) -> [u64; W] {
        let mut indices = self.all_lanes(base + term.index as usize, is_wide(term.scalar));
        if let Some(addend) = term.addend {
            let addends = self.all_lanes(base + addend as usize, false);
            indices.iter_mut().zip(addends).for_each(|(index, addend)| *index = (*index + addend) % (1 << 32));
        }
        indices
    }

    #[inline(always)]
    pub fn uniform_index(&self, term: &Term, base: usize) -> Option<u64> {
        let index = self.uniform(base + term.index as usize)?;
        term.addend.map_or(Some(index), |addend| Some((index + self.uniform(base + addend as usize)?) % (1 << 32)))
    }
}

impl<const W: usize> Operands<W> {
    pub fn of(address: &Address, group: &Group<W>, patterns: &mut Patterns<W>) -> Self {
        let pointer = Term { index: address.base, addend: None, scalar: Scalar::Pointer, stride: 1 };
        let parts = [pointer, address.terms[0], address.terms[1]].map(|term| Operand::of(&term, group, patterns));
        Self { offset: address.offset, is_rare: parts.iter().any(|part| part.rare.is_some()), parts }
    }

    /// The first active lane's address, if the request's operands are like these. The lanes must be the same.
    #[inline(always)]
    pub fn recognise(&self, group: &mut Group<W>) -> Option<u64> {
        self.at_a_glance(group.registers.states_from(group.base)).or_else(|| self.look_through(group))
    }

    #[inline(always)]
    fn at_a_glance(&self, states: &[State]) -> Option<u64> {
        let [pointer, first, second] = &self.parts;
        let start = states.get(pointer.uniform.filter(|_| !self.is_rare)? as usize)?.uniform()?;
        let mut address = start.wrapping_add_signed(self.offset);
        for index in [first, second] {
            if index.stride == 0 {
                break;
            }
            let mut bits = index.uniform.map_or(Some(0), |register| states.get(register as usize)?.uniform())?;
            if let Some((register, pattern)) = &index.narrow {
                let start = states.get(*register as usize)?.start_of(pattern.number)?;
                bits = index.if_exact(start.wrapping_add(bits as u32))?;
            }
            address = address.wrapping_add_signed(index.bytes(bits));
        }
        Some(address)
    }

    #[inline(never)]
    pub fn look_through(&self, group: &mut Group<W>) -> Option<u64> {
        let [pointer, ..] = &self.parts;
        let start = pointer.uniform.and_then(|register| group.registers.uniform(group.base + register as usize));
        let mut address = start.unwrap_or(0).wrapping_add_signed(self.offset);
        for part in &self.parts[usize::from(start.is_some())..] {
            if part.stride == 0 {
                break;
            }
            let bits = part.look_through(&mut group.registers, group.base, group.lanes)?;
            address = address.wrapping_add_signed(part.bytes(bits));
        }
        Some(address)
    }
}

impl<const W: usize> Operand<W> {
    #[inline(never)]
    fn of(term: &Term, group: &Group<W>, patterns: &mut Patterns<W>) -> Self {
        if term.stride == 0 {
            return Self::default();
        }
        let (registers, base, lanes) = (&group.registers, group.base, group.lanes);
        let (values, first) = (registers.indices(term, base), lanes.trailing_zeros() as usize);
        let differences = values.map(|value| value.wrapping_sub(values[first]));
        let mut pattern = || patterns.of(lanes, differences.map(|difference| difference as u32));
        let is_uniform = |register: Reg| registers.uniform(base + register as usize).is_some();
        let mut it = Self { stride: term.stride, spare_bits: term.spare_bits(), ..Self::default() };
        match (term.index, term.addend) {
            (only, None) if is_uniform(only) => it.uniform = Some(only),
            (only, None) if is_wide(term.scalar) => it.rare = Some(Rare::Wide(only, Box::new(differences))),
            (a, Some(b)) if is_uniform(a) && is_uniform(b) => it.rare = Some(Rare::UniformSum(a, b)),
            (a, Some(b)) if is_uniform(a) => (it.uniform, it.narrow) = (Some(a), Some((b, pattern()))),
            (a, Some(b)) if !is_uniform(b) => it.rare = Some(Rare::NarrowSum(a, b, pattern())),
            (a, b) => (it.uniform, it.narrow) = (b, Some((a, pattern()))),
        }
        let step = |lane: usize| term.scalar.extend(values[lane]).wrapping_sub(term.scalar.extend(values[first]));
        let (low, high) = lanes_of(lanes).map(step).fold((0, 0), |(low, high), step| (step.min(low), step.max(high)));
        let least = term.scalar.extend(1 << 31).min(0);
        Self { exact_for: (least.wrapping_sub(low) as u32, !(high.wrapping_sub(low) as u32)), ..it }
    }

    #[inline(always)]
    fn bytes(&self, bits: u64) -> i64 {
        ((bits << self.spare_bits) as i64 >> self.spare_bits).wrapping_mul(self.stride)
    }

    #[inline(always)]
    fn if_exact(&self, index: u32) -> Option<u64> {
        (index.wrapping_sub(self.exact_for.0) <= self.exact_for.1).then_some(index.into())
    }

    /// Its value in the first active lane.
    #[inline(always)]
    fn look_through(&self, registers: &mut Registers<W>, base: usize, lanes: Lanes) -> Option<u64> {
        let at = |register: &Reg| base + *register as usize;
        let uniform = self.uniform.map_or(Some(0), |register| registers.uniform(at(&register)))?;
        if let Some((register, pattern)) = &self.narrow {
            let look = || first_in_step::<W>(registers.varying_quads(at(register))?, &pattern.steps[..], lanes);
            let first = registers.state(at(register)).start_of(pattern.number).or_else(look)?;
            registers.note_pattern(at(register), pattern.number, first);
            return self.if_exact(first.wrapping_add(uniform as u32));
        }
        match &self.rare {
            None => Some(uniform),
            Some(Rare::UniformSum(a, b)) => Some((registers.uniform(at(a))? + registers.uniform(at(b))?) % (1 << 32)),
            Some(Rare::NarrowSum(a, b, pattern)) => {
                let (a, b) = (registers.varying_quads(at(a))?, registers.varying_quads(at(b))?);
                let mut sum = [u32x4::ZERO; MAX_WARP_WIDTH / 4];
                (0..W / 4).for_each(|quad| sum[quad] = a[quad] + b[quad]);
                self.if_exact(first_in_step::<W>(&sum[..W / 4], &pattern.steps[..], lanes)?)
            }
            Some(Rare::Wide(register, steps)) => {
                let row = registers.varying_quads(at(register)).map(|_| registers.wide_row(at(register)))?;
                let first = row[lanes.trailing_zeros() as usize % W];
                let error = |lane: usize| row[lane].wrapping_sub(first) ^ steps[lane];
                let is_exact = (0..W).fold(0, |errors, lane| errors | error(lane)) == 0;
                (is_exact || lanes_of(lanes).all(|lane| error(lane) == 0)).then_some(first)
            }
        }
    }
}

/// The first active lane's value, if the others differ from it by these steps.
#[inline(always)]
fn first_in_step<const W: usize>(row: &[u32x4], steps: &[u32x4], lanes: Lanes) -> Option<u32> {
    let first = bytemuck::cast_slice::<_, u32>(row)[lanes.trailing_zeros() as usize % W];
    let error = |quad: usize| (row[quad] - u32x4::splat(first)) ^ steps[quad];
    // Idle lanes mostly keep in step too, and then need no masking.
    let errors = (0..W / 4).fold(u32x4::ZERO, |errors, quad| errors | error(quad));
    (errors == u32x4::ZERO || is_in_step_where_active::<W>(row, first, steps, lanes)).then_some(first)
}

#[inline(never)]
fn is_in_step_where_active<const W: usize>(row: &[u32x4], first: u32, steps: &[u32x4], lanes: Lanes) -> bool {
    let error = |quad: usize| ((row[quad] - u32x4::splat(first)) ^ steps[quad]) & quad_mask(lanes, quad);
    (0..W / 4).fold(u32x4::ZERO, |errors, quad| errors | error(quad)) == u32x4::ZERO
}
