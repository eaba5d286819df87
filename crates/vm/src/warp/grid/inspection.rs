//! What a debugger asks of a launch.

use super::{Grid, Scheduler, Width};
use crate::warp::block::Block;
use crate::warp::paused::PausedWarp;
use crate::{Detail, Paused, WarpId};

impl Grid {
    /// Absent unless the warp's block is resident.
    pub fn warp(&self, id: WarpId) -> Option<Box<dyn Paused + '_>> {
        either_width!(&self.0, scheduler => scheduler.warp(id))
    }

    pub fn blocks_started(&self) -> u64 {
        either_width!(&self.0, scheduler => scheduler.started)
    }

    /// The block that starts after `turn` others.
    pub fn block_at(&self, turn: u64) -> u64 {
        either_width!(&self.0, scheduler => scheduler.launch.block_order.nth(turn))
    }

    /// Roughly what a copy of the resident blocks takes.
    pub fn resident_bytes(&self) -> u64 {
        either_width!(&self.0, scheduler => scheduler.resident_bytes())
    }
}

impl<const W: usize> Scheduler<W> {
    fn blocks(&self) -> impl Iterator<Item = &Block<W>> {
        self.resident.iter().chain(&self.at_barrier).map(Box::as_ref)
    }

    fn warp(&self, id: WarpId) -> Option<Box<dyn Paused + '_>> {
        let block = self.blocks().find(|block| block.state.number == id.block)?;
        let unit = &self.variants[usize::from(block.detail() == Detail::Steps)].as_ref()?.unit;
        Some(Box::new(PausedWarp { launch: &self.launch, unit, block, warp: id.warp as usize }))
    }

    fn resident_bytes(&self) -> u64 {
        let bytes = |block: &Block<W>| {
            let rows = block.groups.iter().map(|group| group.registers.count() + group.stack.words.len());
            (block.state.shared.len() + 4 * W * rows.sum::<usize>()) as u64
        };
        self.blocks().chain(self.spare.as_deref()).map(bytes).sum()
    }
}
