//! Follows values that nothing wrote through a warp's registers.

use std::rc::Rc;

use gpus::{Lanes, lanes_of};
use ir::AtomicOp;
use ir::arith::Operation;

use super::compute::Operands;
use super::interpret::{Pause, Warp};
use crate::address::Window;
use crate::blanks::{ALL_BYTES, Blank, Source, blank_bytes};
use crate::bytecode::{Access, Op, Pc, Reg};
use crate::{Array, Purpose, UnwrittenUse};

impl<const W: usize> Warp<'_, '_, '_, W> {
    #[cold]
    #[inline(never)]
    pub fn step_with_blanks(&mut self) -> Result<(), Pause> {
        let (pc, op) = (self.group.pc, &self.unit.ops[self.group.pc as usize]);
        self.group.pc += 1;
        if self.follow_blanks(*op, pc)? { Ok(()) } else { self.execute(op, pc) }
    }

    /// Gives true if it has carried the instruction out.
    fn follow_blanks(&mut self, op: Op, pc: Pc) -> Result<bool, Pause> {
        let (lanes, base) = (self.group.lanes, self.group.base);
        let undecided = match op {
            Op::Logic { any: true, a, .. } => lanes & !self.group.registers.truths(self.at(a)),
            Op::Logic { any: false, a, .. } => lanes & self.group.registers.truths(self.at(a)),
            _ => lanes,
        };
        for (blank, purpose) in self.group.blanks.follow(self.unit, pc, base, lanes, undecided) {
            self.report_blank(&blank, purpose, pc);
        }
        let (value, access) = match op {
            Op::Store { value, access } => (value, access),
            Op::Load { merge, to, access } => {
                return Ok(self.load_in_bounds(self.at(to), merge, access as usize).is_some());
            }
            _ => return Ok(false),
        };
        let stored: Vec<_> = self.group.blanks.of(self.at(value), lanes).collect();
        if self.store_in_bounds(self.at(value), access as usize).is_none() {
            self.store_each_lane(value, access as usize)?;
        }
        if stored.is_empty() {
            return Ok(true);
        }
        let access = &self.unit.accesses[access as usize];
        let (addresses, size) = (self.addresses(&access.address), access.scalar.size());
        for Blank { lanes, bytes, source, .. } in stored {
            let is_whole = blank_bytes(bytes, size).count() as u64 == size;
            for (lane, address) in lanes_of(lanes).map(|lane| (lane, addresses[lane])) {
                let mut mark = |at: u64, size| {
                    self.world.memory.mark_unwritten(address.wrapping_add(at), size, Some(source.origin));
                    self.own().mark_unwritten(address.wrapping_add(at), size, 1 << lane);
                };
                if is_whole { mark(0, size) } else { blank_bytes(bytes, size).for_each(|at| mark(at, 1)) }
            }
        }
        Ok(true)
    }

    fn report_blank(&mut self, blank: &Blank, purpose: Purpose, pc: Pc) {
        let lane = blank.lanes.trailing_zeros() as usize;
        let (used, source) = (self.witness(lane, self.unit.place(pc)), blank.source.in_lane(lane));
        let found = UnwrittenUse { used, purpose, source, threads: blank.lanes.count_ones() };
        self.world.problems.uninitialized(self.launch.stage(), &found);
    }

    /// The running load or atomic has found these bytes unwritten, by lane.
    #[cold]
    pub fn fetch_blanks(&mut self, access: &Access, addresses: &[u64; W], gaps: &[u8; W]) {
        let pc = self.group.pc - 1;
        let (op, mut rest) =
            (self.unit.ops[pc as usize], (0..W).fold(0, |lanes, lane| lanes | Lanes::from(gaps[lane] != 0) << lane));
        while let Some(first) = lanes_of(rest).next() {
            let is_alike = |&lane: &usize| {
                gaps[lane] == gaps[first] && Window::of(addresses[lane]).0 == Window::of(addresses[first]).0
            };
            let lanes = lanes_of(rest).filter(is_alike).fold(0, |lanes, lane| lanes | 1 << lane);
            rest &= !lanes;
            let own = self.own().array(addresses[first]).map(|(_, array)| array);
            let array = own.or_else(|| self.world.memory.allocation(addresses[first]).map(|(it, _)| Array::from(it)));
            let (Some(array), Some(to)) = (array, self.unit.result(op)) else { continue };
            let origin = self.world.memory.unwritten_origin(array.start).unwrap_or(array.origin);
            let source = Rc::new(Source { origin, load: Some((access.site, array, addresses.to_vec())) });
            let blank = Blank { register: self.at(to), lanes, bytes: gaps[first], source };
            match op {
                Op::Load { .. } | Op::Atomic { op: AtomicOp::Exchange, .. } => self.group.blanks.add(blank),
                _ => self.report_blank(&blank, Purpose::Atomic, pc),
            }
        }
    }

    #[inline(never)]
    pub fn forget(&mut self, (copy, merge): (Operation, bool), to: Reg, zero: Reg, variable: u32) {
        let (register, zero, lanes) = (self.at(to), self.at(zero), self.group.lanes);
        self.group.registers.compute_any(copy, merge, Operands { to: register, a: zero, b: zero, lanes });
        if self.launch.check {
            let source = Source::of(self.unit.forgotten[variable as usize]);
            self.group.blanks.add(Blank { register, lanes, bytes: ALL_BYTES, source });
        }
    }

    #[inline(never)]
    pub fn forget_bytes(&mut self, address: Reg) {
        let lanes = self.group.lanes;
        let address = self.group.registers.lane(self.at(address), true, lanes.trailing_zeros() as usize);
        let mut own = self.own();
        own.mark_unwritten(address, own.array(address).map_or(0, |(_, array)| array.size), lanes);
    }
}
