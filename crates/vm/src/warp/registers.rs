//! A group's registers. Each knows whether its lanes agree, so that work on such values is done once.

use gpus::Lanes;
use ir::Scalar;
use wide::u32x4;

/// Takes a result that has yet to be merged into its register. Frames start after it.
pub(super) const SCRATCH: usize = 0;
pub(super) const FIRST_REGISTER: usize = 2;

/// The bits of a [`Form`].
const IS_UNIFORM: u8 = 1;
const HAS_ROW: u8 = 2;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(u8)]
enum Form {
    /// `value` has a bit per lane; the row is stale.
    Truths = 0,
    /// Every lane holds `value`; the row is stale.
    #[default]
    Uniform = IS_UNIFORM,
    /// Only the row counts. `value` is the number of a pattern that it is known to follow, or zero.
    Varying = HAS_ROW,
    /// Every lane holds `value`, and so does the row.
    Spread = IS_UNIFORM | HAS_ROW,
}

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    value: u64,
    /// The lanes that may still read this value.
    live: Lanes,
    /// With a pattern, the value that it starts from.
    first: u32,
    form: Form,
}

impl State {
    #[inline(always)]
    pub fn uniform(&self) -> Option<u64> {
        (self.form as u8 & IS_UNIFORM != 0).then_some(self.value)
    }

    #[inline(always)]
    pub fn both_uniform(&self, other: &Self) -> Option<(u64, u64)> {
        (self.form as u8 & other.form as u8 & IS_UNIFORM != 0).then_some((self.value, other.value))
    }

    #[inline(always)]
    pub fn both_have_rows(&self, other: &Self) -> bool {
        self.form as u8 & other.form as u8 & HAS_ROW != 0
    }

    #[inline(always)]
    pub fn start_of(&self, pattern: u64) -> Option<u32> {
        (self.value == pattern && self.form == Form::Varying).then_some(self.first)
    }
}

/// Registers are numbered across all frames here. A row holds 32 bits per lane; a wide register has two rows' room.
#[derive(Clone, Default)]
pub(super) struct Registers<const W: usize> {
    states: Vec<State>,
    quads: Vec<u32x4>,
}

/// All ones in the active lanes among four.
#[inline(always)]
pub(super) fn quad_mask(lanes: Lanes, quad: usize) -> u32x4 {
    static MASKS: [u32x4; 16] = {
        let (mut masks, mut bits) = ([u32x4::ZERO; 16], 0u32);
        while bits < 16 {
            let [a, b, c, d] = [bits & 1, bits >> 1 & 1, bits >> 2 & 1, bits >> 3];
            masks[bits as usize] =
                u32x4::from_array([a.wrapping_neg(), b.wrapping_neg(), c.wrapping_neg(), d.wrapping_neg()]);
            bits += 1;
        }
        masks
    };
    MASKS[(lanes >> (4 * quad)) as usize % 16]
}

pub(super) fn is_wide(scalar: Scalar) -> bool {
    scalar.size() == 8
}

impl<const W: usize> Registers<W> {
    pub const QUADS: usize = W / 4;

    pub fn reserve(&mut self, count: usize) {
        if self.states.len() < count {
            self.states.resize(count, State::default());
            // With a spare row, the last register can be handed on as if it were wide.
            self.quads.resize((count + 1) * Self::QUADS, u32x4::ZERO);
        }
    }

    #[inline(always)]
    pub fn state(&self, register: usize) -> &State {
        &self.states[register]
    }

    #[inline(always)]
    pub fn states_from(&self, base: usize) -> &[State] {
        &self.states[base..]
    }

    #[inline(always)]
    pub fn uniform(&self, register: usize) -> Option<u64> {
        self.states[register].uniform()
    }

    /// Holds until the register, which is varying, is next written.
    pub fn note_pattern(&mut self, register: usize, pattern: u64, first: u32) {
        (self.states[register].value, self.states[register].first) = (pattern, first);
    }

    #[inline(always)]
    fn set_state(&mut self, register: usize, form: Form, value: u64, lanes: Lanes) {
        let state = &mut self.states[register];
        (state.form, state.value, state.live) = (form, value, lanes);
    }

    #[inline(always)]
    pub fn set_uniform(&mut self, register: usize, value: u64, lanes: Lanes) {
        self.set_state(register, Form::Uniform, value, lanes);
    }

    /// Sets a `Bool` from the active lanes for which it is true.
    #[inline(always)]
    pub fn set_truths(&mut self, register: usize, truths: Lanes, lanes: Lanes) {
        match truths & lanes {
            0 => self.set_uniform(register, 0, lanes),
            all if all == lanes => self.set_uniform(register, 1, lanes),
            some => self.set_state(register, Form::Truths, some, lanes),
        }
    }

    /// The lanes, idle ones among them, in which a narrow register is not zero.
    #[inline(always)]
    pub fn truths(&self, register: usize) -> Lanes {
        let state = &self.states[register];
        match state.form {
            Form::Truths => state.value,
            Form::Uniform | Form::Spread => Lanes::from(state.value != 0).wrapping_neg(),
            Form::Varying => self.truths_of_row(register),
        }
    }

    #[inline(never)]
    fn truths_of_row(&self, register: usize) -> Lanes {
        let zeros = self.quads(register).iter().map(|quad| quad.simd_eq(u32x4::ZERO).to_bitmask());
        !zeros.enumerate().fold(0, |lanes, (quad, bits)| lanes | Lanes::from(bits) << (4 * quad))
    }

    /// Makes a register's row valid.
    #[inline(always)]
    pub fn spread(&mut self, register: usize, is_wide: bool) {
        let state = &mut self.states[register];
        if state.form == Form::Uniform && !is_wide {
            state.form = Form::Spread;
            let value = u32x4::splat(state.value as u32);
            self.quads_mut(register).fill(value);
        } else if state.form as u8 & HAS_ROW == 0 {
            self.fill_row(register);
        }
    }

    #[inline(never)]
    fn fill_row(&mut self, register: usize) {
        let State { value, live, form, .. } = self.states[register];
        if form == Form::Truths {
            self.set_varying(register, live);
            let row = self.quads_mut(register);
            row.iter_mut().enumerate().for_each(|(quad, lanes)| *lanes = quad_mask(value, quad) & u32x4::ONE);
        } else {
            self.states[register].form = Form::Spread;
            self.wide_row_mut(register).fill(value);
        }
    }

    #[inline(always)]
    pub fn quads(&self, register: usize) -> &[u32x4] {
        &self.quads[register * Self::QUADS..register * Self::QUADS + Self::QUADS]
    }

    #[inline(always)]
    pub fn varying_quads(&self, register: usize) -> Option<&[u32x4]> {
        (self.states[register].form == Form::Varying).then(|| self.quads(register))
    }

    #[inline(always)]
    pub fn quads_mut(&mut self, register: usize) -> &mut [u32x4] {
        &mut self.quads[register * Self::QUADS..register * Self::QUADS + Self::QUADS]
    }

    /// Every row, for an instruction whose operands and result may be the same register.
    #[inline(always)]
    pub fn all_quads(&mut self) -> &mut [u32x4] {
        &mut self.quads
    }

    #[inline(always)]
    pub fn row(&self, register: usize) -> &[u32] {
        bytemuck::cast_slice(self.quads(register))
    }

    #[inline(always)]
    pub fn row_mut(&mut self, register: usize) -> &mut [u32] {
        bytemuck::cast_slice_mut(self.quads_mut(register))
    }

    #[inline(always)]
    pub fn wide_row(&self, register: usize) -> &[u64] {
        bytemuck::cast_slice(&self.quads[register * Self::QUADS..][..2 * Self::QUADS])
    }

    #[inline(always)]
    pub fn wide_row_mut(&mut self, register: usize) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.quads[register * Self::QUADS..][..2 * Self::QUADS])
    }

    pub fn count(&self) -> usize {
        self.states.len()
    }

    /// The lanes in which a register holds a value.
    pub fn live(&self, register: usize) -> Lanes {
        self.states[register].live
    }

    pub fn lane(&self, register: usize, is_wide: bool, lane: usize) -> u64 {
        let state = &self.states[register];
        match state.form {
            Form::Truths => state.value >> lane & 1,
            Form::Uniform | Form::Spread => state.value,
            Form::Varying if is_wide => self.wide_row(register)[lane],
            Form::Varying => self.row(register)[lane].into(),
        }
    }

    #[inline(never)]
    pub fn all_lanes(&self, register: usize, is_wide: bool) -> [u64; W] {
        let state = &self.states[register];
        match state.form {
            Form::Truths => std::array::from_fn(|lane| state.value >> lane & 1),
            Form::Uniform | Form::Spread => [state.value; W],
            Form::Varying if is_wide => {
                let row = self.wide_row(register);
                std::array::from_fn(|lane| row[lane])
            }
            Form::Varying => {
                let row = self.row(register);
                std::array::from_fn(|lane| row[lane].into())
            }
        }
    }

    #[inline(never)]
    pub fn set_all_lanes(&mut self, register: usize, is_wide: bool, values: &[u64; W], lanes: Lanes) {
        if is_wide {
            self.wide_row_mut(register).copy_from_slice(values);
        } else {
            self.row_mut(register).iter_mut().zip(values).for_each(|(lane, &value)| *lane = value as u32);
        }
        self.set_varying(register, lanes);
    }

    /// Declares that the register's row was written.
    #[inline(always)]
    pub fn set_varying(&mut self, register: usize, lanes: Lanes) {
        self.set_state(register, Form::Varying, 0, lanes);
    }

    pub fn copy(&mut self, to: usize, from: usize, is_wide: bool, lanes: Lanes) {
        let state = self.states[from];
        if state.form == Form::Varying {
            let start = from * Self::QUADS;
            self.quads.copy_within(start..start + (Self::QUADS << u8::from(is_wide)), to * Self::QUADS);
        }
        let form = if state.form == Form::Spread { Form::Uniform } else { state.form };
        self.states[to] = State { live: lanes, form, ..state };
    }

    /// Where to write a result, every lane of it. Follow with [`Self::commit`].
    #[inline(always)]
    pub fn target(&self, to: usize, merge: bool, lanes: Lanes) -> usize {
        if self.must_merge(to, merge, lanes) { SCRATCH } else { to }
    }

    #[inline(always)]
    pub fn must_merge(&self, to: usize, merge: bool, lanes: Lanes) -> bool {
        merge && self.states[to].live & !lanes != 0
    }

    #[inline(always)]
    pub fn commit(&mut self, to: usize, target: usize, is_wide: bool, lanes: Lanes) {
        if target == SCRATCH {
            self.merge_scratch(to, is_wide, lanes);
        }
    }

    #[inline(never)]
    pub fn merge_scratch(&mut self, to: usize, is_wide: bool, lanes: Lanes) {
        let live = self.states[to].live | lanes;
        if self.uniform(to).is_some_and(|value| self.uniform(SCRATCH) == Some(value)) {
            self.states[to].live = live;
            return;
        }
        self.spread(SCRATCH, is_wide);
        self.spread(to, is_wide);
        let (scratch, rest) = self.quads.split_at_mut(to * Self::QUADS);
        if is_wide {
            let (new, old): (&[u64], &mut [u64]) = (bytemuck::cast_slice(scratch), bytemuck::cast_slice_mut(rest));
            gpus::lanes_of(lanes).for_each(|lane| old[lane] = new[lane]);
        } else {
            for (quad, (old, new)) in rest[..Self::QUADS].iter_mut().zip(&scratch[..Self::QUADS]).enumerate() {
                *old ^= (*old ^ *new) & quad_mask(lanes, quad);
            }
        }
        self.set_varying(to, live);
    }

    /// Takes a register's values in `lanes` from another group of the same warp.
    pub fn adopt(&mut self, other: &Self, register: usize, is_wide: bool, lanes: Lanes) {
        match other.uniform(register) {
            Some(value) => self.set_uniform(SCRATCH, value, lanes),
            None => self.set_all_lanes(SCRATCH, is_wide, &other.all_lanes(register, is_wide), lanes),
        }
        self.merge_scratch(register, is_wide, lanes);
    }
}
