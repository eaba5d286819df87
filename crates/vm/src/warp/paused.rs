//! A warp as a debugger sees it.

use base::Span;
use ir::{FunctionId, LocalId, Scalar};

use super::block::Block;
use super::group::{Group, Status};
use super::interpret::{Pause, Warp};
use super::launch::Launch;
use super::own_memory::own_array;
use super::registers::is_wide;
use crate::address::Window;
use crate::bytecode::{FunctionCode, Reg, Unit};
use crate::{Array, Held, Paused};

impl<const W: usize> Warp<'_, '_, '_, W> {
    #[cold]
    pub fn offer_pause(&mut self, leaves: bool) -> Result<(), Pause> {
        let (id, leaves) = (self.id(), leaves.then_some(self.group.callers.len() as u32));
        if self.world.observer.as_mut().is_some_and(|observer| observer.pauses(id, leaves)) {
            *self.budget = 0;
            return Err(Pause::Budget);
        }
        Ok(())
    }
}

pub(super) struct PausedWarp<'a, const W: usize> {
    pub launch: &'a Launch<W>,
    pub unit: &'a Unit,
    pub block: &'a Block<W>,
    pub warp: usize,
}

impl<const W: usize> PausedWarp<'_, W> {
    fn group(&self, lane: usize) -> Option<&Group<W>> {
        let mut groups = self.block.groups.iter().filter(|group| group.warp == self.warp);
        groups.find(|group| group.status != Status::Done && group.members() >> lane & 1 == 1)
    }

    /// A frame's code, and its first register.
    fn frame(&self, group: &Group<W>, depth: u32) -> Option<(&FunctionCode, usize)> {
        let (function, base) = match group.callers.get(depth as usize) {
            Some(caller) => (caller.function, caller.base),
            None => (depth as usize == group.callers.len()).then_some((group.function, group.base))?,
        };
        Some((&self.unit.functions[function], base))
    }
}

impl<const W: usize> Paused for PausedWarp<'_, W> {
    fn function(&self, lane: usize, depth: u32) -> Option<FunctionId> {
        self.frame(self.group(lane)?, depth)?.0.source
    }

    fn call(&self, lane: usize, depth: u32) -> Option<Span> {
        Some(self.unit.call_before(self.group(lane)?.callers.get(depth as usize)?.return_pc)?.span)
    }

    fn local(&self, lane: usize, depth: u32, local: LocalId) -> Option<Held> {
        let (group, module) = (self.group(lane)?, &self.launch.program.module);
        let (code, base) = self.frame(group, depth)?;
        let (register, is_address) = (*code.locals.get(local.index())?)?;
        let at = base + register as usize;
        let scalar = module.types.scalar(module.functions[code.source?].locals[local].ty);
        let bits = group.registers.lane(at, is_address || scalar.is_some_and(is_wide), lane);
        let is_unassigned = |&flag: &Reg| group.registers.lane(base + flag as usize, false, lane) == 0;
        let is_blank =
            group.blanks.of(at, 1 << lane).next().is_some() || code.assigned.get(&register).is_some_and(is_unassigned);
        (group.registers.live(at) >> lane & 1 == 1).then(|| Held::new(bits, is_address, is_blank))
    }

    fn is_own_gap(&self, lane: usize, address: u64) -> bool {
        match Window::of(address) {
            (Window::Shared(id), at) => self
                .launch
                .layout
                .bytes_of(id, at, 1)
                .is_some_and(|byte| self.block.state.shared_gaps.of_scalar(byte) != 0),
            (Window::Local(slot), at) => self.group(lane).is_some_and(|group| group.stack.gaps(slot, at, 1, lane) != 0),
            _ => false,
        }
    }

    fn own_array(&self, lane: usize, address: u64) -> Option<Array> {
        own_array(&self.launch.layout, self.group(lane).map(|group| &group.stack), address).map(|(_, array)| array)
    }

    fn read_own(&self, lane: usize, address: u64, out: &mut [u8]) -> Option<()> {
        match Window::of(address) {
            (Window::Shared(id), at) => {
                let array = &self.block.state.shared[self.launch.layout.range(id)?];
                out.copy_from_slice(array.get(usize::try_from(at).ok()?..)?.get(..out.len())?);
            }
            (Window::Local(slot), at) => {
                let stack = &self.group(lane)?.stack;
                for (byte, at) in out.iter_mut().zip(at..) {
                    *byte = stack.read(slot, at, Scalar::U8, lane)? as u8;
                }
            }
            _ => return None,
        }
        Some(())
    }
}
