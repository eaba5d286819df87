//! The dispatch loop.

use base::{Problem, Span};
use gpus::{Lanes, lanes_of};
use ir::arith::Comparison;

use super::block::BlockState;
use super::compute::Operands;
use super::counts::Counts;
use super::group::{Group, Status};
use super::launch::Launch;
use super::operands::Patterns;
use super::registers::is_wide;
use super::shape::Shape;
use crate::bytecode::{BEFORE_LEAVING, Edge, Op, Pc, Reg, SwitchTable, UNCOUNTED, Unit};
use crate::fault::Culprit;
use crate::races::Races;
use crate::{Detail, Event, KernelFault, Surroundings, WarpId, Work};

/// Loop turns and calls that a group gets before the next one runs.
pub(super) const TURNS_PER_SLICE: u32 = 1 << 12;

/// An access keeps a shape for each power of two of active lanes, since reductions go through them all.
pub(super) const SHAPES_PER_ACCESS: usize = 8;

/// Why a group stopped running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pause {
    Budget,
    Slice,
    Spin,
    /// Its status tells why.
    NotReady,
    Fault(KernelFault),
}

impl From<KernelFault> for Pause {
    fn from(fault: KernelFault) -> Self {
        Self::Fault(fault)
    }
}

/// What a launch keeps for one unit.
#[derive(Clone)]
pub(super) struct Tables<const W: usize> {
    pub counts: Counts,
    pub shapes: Vec<Option<Box<Shape<W>>>>,
    pub patterns: Patterns<W>,
    pub race_sites: Vec<u16>,
}

/// A group with everything that it can touch.
pub(super) struct Warp<'a, 's, 'o, const W: usize> {
    pub launch: &'a Launch<W>,
    pub unit: &'a Unit,
    pub tables: &'a mut Tables<W>,
    pub block: &'a mut BlockState,
    pub group: &'a mut Group<W>,
    pub work: &'a mut Work,
    pub races: Option<&'a mut Races>,
    pub world: &'a mut Surroundings<'s, 'o>,
    pub budget: &'a mut i64,
}

impl<'a, const W: usize> Warp<'a, '_, '_, W> {
    #[inline(always)]
    pub fn run(&mut self) -> Pause {
        loop {
            let outcome = if self.group.blanks.is_empty() { self.run_plainly() } else { self.step_with_blanks() };
            if let Err(pause) = outcome {
                return pause;
            }
        }
    }

    #[inline(always)]
    pub fn at(&self, register: Reg) -> usize {
        self.group.base + register as usize
    }

    /// Carries out any instruction. One that accesses memory goes lane by lane.
    #[inline(never)]
    pub fn execute(&mut self, op: &Op, pc: Pc) -> Result<(), Pause> {
        let lanes = self.group.lanes;
        match *op {
            Op::Compute { operation, merge, to, a, b } => {
                let operands = Operands { to: self.at(to), a: self.at(a), b: self.at(b), lanes };
                let failed = self.group.registers.compute_any(operation, merge, operands);
                if failed != 0 {
                    self.report_division(pc, failed);
                }
            }
            Op::Test { comparison, to, a, b } => self.test(comparison, to, [a, b]),
            Op::Logic { any, to, a, b } => self.logic(any, to, [a, b]),
            Op::Address { to, address } => self.compute_address(to, address),
            Op::Load { merge, to, access } => self.load_each_lane(to, merge, access as usize)?,
            Op::Store { value, access } => self.store_each_lane(value, access as usize)?,
            Op::Atomic { op, to, a, b, access } => self.atomic(op, to, [a, b], access as usize)?,
            Op::Forget { operation, merge, to, zero, variable } => self.forget((operation, merge), to, zero, variable),
            Op::ForgetBytes { address } if self.launch.check => self.forget_bytes(address),
            Op::ForgetBytes { .. } => {}
            Op::Jump(edge) => return self.branch(lanes, edge, UNCOUNTED),
            Op::Branch { comparison, when, a, b, edge, site } => {
                let holds = self.compare(comparison, [a, b]) & lanes;
                return self.branch(if when { holds } else { lanes ^ holds }, edge, site);
            }
            Op::BranchOn { when, value, edge, site } => {
                let holds = self.group.registers.truths(self.at(value)) & lanes;
                self.announce_branch(site, holds);
                return self.branch(if when { holds } else { lanes ^ holds }, edge, site);
            }
            Op::Switch { value, table } => self.switch(value, &self.unit.switches[table as usize]),
            Op::Join { counter } => self.join(pc, counter),
            Op::Call { site } => return self.call(&self.unit.calls[site as usize]),
            Op::Return { value } => self.leave(value),
            Op::Retire => return self.retire(),
            Op::Step { site: site @ BEFORE_LEAVING.. } => return self.offer_pause(site == BEFORE_LEAVING),
            Op::Step { site } => self.announce_step(site),
            Op::Observe { value, site } => self.announce_value(value, site),
            Op::Resize { slot, bytes } => self.resize(slot, bytes, pc)?,
            Op::CopyBytes { .. } | Op::ZeroBytes { .. } => unreachable!("{op:?} is not lowered for the device"),
        }
        Ok(())
    }

    #[inline(never)]
    fn compare(&mut self, comparison: Comparison, [a, b]: [Reg; 2]) -> Lanes {
        self.group.registers.compare(comparison, self.at(a), self.at(b))
    }

    #[inline(never)]
    pub fn test(&mut self, comparison: Comparison, to: Reg, operands: [Reg; 2]) {
        let truths = self.compare(comparison, operands);
        self.group.registers.set_truths(self.at(to), truths, self.group.lanes);
    }

    #[inline(never)]
    pub fn logic(&mut self, any: bool, to: Reg, [a, b]: [Reg; 2]) {
        let [a, b] = [self.group.registers.truths(self.at(a)), self.group.registers.truths(self.at(b))];
        self.group.registers.set_truths(self.at(to), if any { a | b } else { a & b }, self.group.lanes);
    }

    #[inline(always)]
    pub fn join(&mut self, pc: Pc, counter: u32) {
        self.group.join(pc);
        self.tables.counts.steps(counter, self.group.active_count());
    }

    /// Sends some, all or none of the active lanes along an edge. Those that end up further behind go on.
    #[inline(never)]
    pub fn branch(&mut self, taken: Lanes, edge: Edge, site: u32) -> Result<(), Pause> {
        self.tables.counts.branch(site, taken != 0 && taken != self.group.lanes);
        if taken == 0 {
            return Ok(());
        }
        let (next, staying) = (self.group.pc, self.group.lanes ^ taken);
        if edge.target >= next {
            match staying {
                0 => self.group.pc = self.group.jump(edge.target),
                _ => self.group.park(edge.target, taken),
            }
            return Ok(());
        }
        if staying != 0 {
            self.group.park(next, staying);
        }
        self.group.pc = edge.target;
        let is_spinning = self.group.is_spinning(edge.target, next, edge.counts_up);
        let charged = self.charge_turn(next - edge.target);
        if is_spinning { Err(Pause::Spin) } else { charged }
    }

    /// Pays for a turn of a loop or a call. Slices count turns, not instructions, so that tracing moves none.
    #[inline(always)]
    pub fn charge_turn(&mut self, instructions: u32) -> Result<(), Pause> {
        self.work.turns += 1;
        *self.budget -= i64::from(instructions);
        self.group.turns_left -= 1;
        if self.group.turns_left == 0 {
            self.group.turns_left = TURNS_PER_SLICE;
            return Err(Pause::Slice);
        }
        if *self.budget <= 0 { Err(Pause::Budget) } else { Ok(()) }
    }

    fn switch(&mut self, value: Reg, table: &SwitchTable) {
        let (lanes, values) = (self.group.lanes, self.group.registers.all_lanes(self.at(value), is_wide(table.scalar)));
        let first = table.target(values[lanes.trailing_zeros() as usize]);
        let with_first =
            lanes_of(lanes).filter(|&lane| table.target(values[lane]) == first).fold(0, |set, lane| set | 1 << lane);
        self.tables.counts.branch(table.site, with_first != lanes);
        self.announce_branch(table.site, with_first);
        lanes_of(lanes ^ with_first).for_each(|lane| self.group.park(table.target(values[lane]), 1 << lane));
        self.group.pc = self.group.jump(first);
    }

    #[inline(never)]
    pub fn retire(&mut self) -> Result<(), Pause> {
        let warp = &mut self.block.warps[self.group.warp];
        warp.alive &= !self.group.lanes;
        if self.launch.check {
            self.block.exits.push((self.group.pc - 1, self.group.warp, self.group.lanes));
            self.group.blanks.remove(self.group.lanes, |_| true);
        }
        if let Some(pc) = self.group.wake() {
            self.group.pc = pc;
            return Ok(());
        }
        if warp.alive == 0 && self.world.observer.is_some() {
            let (stored_global, stored_shared) = (warp.stored_global, warp.stored_shared);
            self.announce(Event::Finished {
                lanes: self.launch.lanes_of_warp(self.group.warp),
                stored_global,
                stored_shared,
            });
        }
        self.group.status = Status::Done;
        Err(Pause::NotReady)
    }

    pub fn id(&self) -> WarpId {
        WarpId { block: self.block.number, warp: self.group.warp as u32 }
    }

    pub fn announce(&mut self, event: Event<'_>) {
        let id = self.id();
        if let Some(observer) = &mut self.world.observer {
            observer.event(id, event);
        }
    }

    #[inline(always)]
    fn announce_branch(&mut self, site: u32, taken: Lanes) {
        if self.block.detail == Detail::Steps && site != UNCOUNTED {
            self.announce(Event::Branch { span: self.unit.branches[site as usize], lanes: self.group.lanes, taken });
        }
    }

    #[cold]
    fn announce_step(&mut self, site: u32) {
        let (step, depth) = (self.unit.steps[site as usize], self.group.callers.len() as u32);
        self.announce(Event::Step { span: step.span, kind: step.kind, lanes: self.group.lanes, depth });
    }

    #[cold]
    fn announce_value(&mut self, value: Reg, site: u32) {
        let site = &self.unit.values[site as usize];
        let values = &self.group.registers.all_lanes(self.at(value), is_wide(site.scalar));
        self.announce(Event::Value { site, lanes: self.group.lanes, values });
    }

    #[cold]
    fn report_division(&mut self, pc: Pc, failed: Lanes) {
        for lane in gpus::lanes_of(failed) {
            self.world.problems.report(self.culprit(lane, self.unit.place(pc)).divided_by_zero());
        }
    }

    pub fn fail(&mut self, problem: Problem, fault: KernelFault) -> KernelFault {
        self.world.problems.report(problem);
        fault
    }

    pub fn thread_index(&self, lane: usize) -> [u32; 3] {
        self.launch.shape.thread_index((self.group.warp * W + lane) as u32)
    }

    pub fn culprit(&self, lane: usize, span: Span) -> Culprit<'a> {
        Culprit { stage: self.launch.stage(), witness: self.witness(lane, span) }
    }

    pub fn users_span(&self, span: Span) -> Span {
        self.group.users_span(self.launch, self.unit, span)
    }
}
