//! One launch: starts its blocks and gives the resident ones turns.

use std::rc::Rc;

use base::{Problem, ProblemKind, message};
use gpus::Gpu;

use super::block::{Block, BlockStop, Context};
use super::checks::UNNAMED;
use super::counts::{self, Counts};
use super::group::Status;
use super::interpret::{SHAPES_PER_ACCESS, Tables};
use super::launch::Launch;
use super::sampler::Sampler;
use crate::bytecode::Unit;
use crate::races::Races;
use crate::{Detail, KernelCall, KernelFault, LaunchShape, Mode, Origin, Profile, Program, Region, Surroundings, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridStop {
    OutOfBudget,
    Finished,
    Faulted(KernelFault),
}

#[derive(Clone)]
pub struct Grid(Width);

#[derive(Clone)]
enum Width {
    Narrow(Box<Scheduler<32>>),
    Wide(Box<Scheduler<64>>),
}

macro_rules! either_width {
    ($width:expr, $scheduler:ident => $result:expr) => {
        match $width {
            Width::Narrow($scheduler) => $result,
            Width::Wide($scheduler) => $result,
        }
    };
}

impl Grid {
    /// The seed picks the order of blocks and of warps. In fast mode, the profile stays empty.
    pub fn new(program: &Rc<Program>, gpu: Gpu, call: KernelCall, shape: LaunchShape, seed: u64, mode: Mode) -> Self {
        Self(match gpu.warp_width {
            64 => Width::Wide(Scheduler::new(Launch::new(program, gpu, call, shape, seed, mode))),
            _ => Width::Narrow(Scheduler::new(Launch::new(program, gpu, call, shape, seed, mode))),
        })
    }

    pub fn run(&mut self, world: &mut Surroundings<'_, '_>, budget: &mut i64) -> GridStop {
        either_width!(&mut self.0, scheduler => scheduler.run(world, budget))
    }

    pub fn blocks_done(&self) -> u64 {
        either_width!(&self.0, scheduler => scheduler.done)
    }

    pub fn work(&self) -> Work {
        either_width!(&self.0, scheduler => scheduler.work)
    }

    /// Leaves the profile's sample empty, which saves time where an earlier launch's will do.
    pub fn follow_no_addresses(&mut self) {
        either_width!(&mut self.0, scheduler => scheduler.sampler.iter_mut().for_each(|it| it.follow_no_addresses()))
    }

    pub fn profile(&self) -> Profile {
        either_width!(&self.0, scheduler => {
            let variants = scheduler.variants.iter().flatten().filter(|_| scheduler.launch.count);
            let parts = variants.map(|variant| (&*variant.unit, &variant.tables.counts));
            counts::profile(scheduler.work.warps, scheduler.sampler.as_deref(), parts)
        })
    }
}

mod inspection;

/// The kernel's plain or traced code.
#[derive(Clone)]
struct Variant<const W: usize> {
    unit: Rc<Unit>,
    tables: Tables<W>,
}

#[derive(Clone)]
#[expect(clippy::vec_box, reason = "blocks are large, and move from list to list")]
struct Scheduler<const W: usize> {
    launch: Rc<Launch<W>>,
    variants: [Option<Variant<W>>; 2],
    /// The parameters' values; for a struct, the address of the launch's copy. Absent before the first run.
    arguments: Option<Vec<u64>>,
    copies: Vec<u64>,
    resident: Vec<Box<Block<W>>>,
    /// Blocks that wait for all the others.
    at_barrier: Vec<Box<Block<W>>>,
    /// A finished block, whose memory the next one takes over.
    spare: Option<Box<Block<W>>>,
    turn: usize,
    started: u64,
    done: u64,
    work: Work,
    sampler: Option<Box<Sampler>>,
    races: Option<Races>,
    /// Counts the blocks' turns in which global memory changed or a block ended.
    changes: u64,
    /// How many blocks in a row were stuck in their turn.
    stuck: usize,
    /// The work's loop turns when the last block's turn ended.
    turns_seen: u64,
    ended: Option<GridStop>,
}

impl<const W: usize> Scheduler<W> {
    fn new(launch: Launch<W>) -> Box<Self> {
        Box::new(Self {
            sampler: launch.count.then(|| Sampler::new(launch.gpu, launch.shape, launch.layout.bytes as u64)),
            launch: Rc::new(launch),
            variants: [None, None],
            arguments: None,
            copies: Vec::new(),
            resident: Vec::new(),
            at_barrier: Vec::new(),
            spare: None,
            turn: 0,
            started: 0,
            done: 0,
            work: Work::default(),
            races: None,
            changes: 0,
            stuck: 0,
            turns_seen: 0,
            ended: None,
        })
    }

    fn run(&mut self, world: &mut Surroundings<'_, '_>, budget: &mut i64) -> GridStop {
        let stop = self.ended.unwrap_or_else(|| self.run_blocks(world, budget).unwrap_or_else(GridStop::Faulted));
        if stop != GridStop::OutOfBudget {
            self.copies.drain(..).for_each(|copy| world.memory.free(copy));
            (self.ended, self.spare, self.races) = (Some(stop), None, None);
        }
        stop
    }

    fn run_blocks(&mut self, world: &mut Surroundings<'_, '_>, budget: &mut i64) -> Result<GridStop, KernelFault> {
        if self.arguments.is_none() {
            self.arguments = Some(self.place_arguments(world)?);
            let Launch { gpu, shape, call, check, .. } = &*self.launch;
            self.races = check.then(|| Races::new(*gpu, shape.blocks(), call.span, world.memory));
        }
        while self.done < self.launch.shape.blocks() {
            if *budget <= 0 {
                return Ok(GridStop::OutOfBudget);
            }
            if self.resident.is_empty() && !self.admit(world, budget)? {
                self.release_grid_barrier(world)?;
            }
            self.turn = if self.turn < self.resident.len() { self.turn } else { 0 };
            let block = &mut self.resident[self.turn];
            let Variant { unit, tables } = variant(&mut self.variants, &self.launch, block.detail());
            let races = self.races.as_mut();
            tables.counts.borrow_sampler(self.sampler.take(), block.state.number);
            let stop = block.run(&mut Context {
                launch: &self.launch,
                unit,
                tables,
                work: &mut self.work,
                races,
                world,
                budget,
            });
            self.sampler = tables.counts.sampler.take();
            let stop = stop?;
            if stop == BlockStop::OutOfBudget {
                continue;
            }
            let goes_on = matches!(stop, BlockStop::Stalled | BlockStop::Sliced);
            self.changes += u64::from(std::mem::take(&mut block.state.has_changed_memory) || !goes_on);
            let turns = self.work.turns - std::mem::replace(&mut self.turns_seen, self.work.turns);
            let is_stuck = goes_on && block.is_stuck(&self.launch, unit, self.changes, turns);
            self.stuck = if is_stuck { self.stuck + 1 } else { 0 };
            match stop {
                _ if (is_stuck || stop == BlockStop::Stalled) && self.admit(world, budget)? => self.stuck = 0,
                _ if self.stuck >= self.resident.len() => return Err(self.report_deadlock(world)),
                BlockStop::OutOfBudget | BlockStop::Stalled | BlockStop::Sliced => self.turn += 1,
                BlockStop::AtGridBarrier => self.at_barrier.push(self.resident.swap_remove(self.turn)),
                BlockStop::Finished => {
                    self.spare = Some(self.resident.swap_remove(self.turn));
                    self.done += 1;
                }
            }
        }
        Ok(GridStop::Finished)
    }

    fn report_deadlock(&mut self, world: &mut Surroundings<'_, '_>) -> KernelFault {
        let (block, unstarted) = (&self.resident[0], self.launch.shape.blocks() - self.started);
        let unit = &variant(&mut self.variants, &self.launch, block.detail()).unit;
        block.deadlock(&self.launch, unit, unstarted).into_iter().for_each(|problem| world.problems.report(problem));
        KernelFault::Stop
    }

    fn place_arguments(&mut self, world: &mut Surroundings<'_, '_>) -> Result<Vec<u64>, KernelFault> {
        let (module, call) = (&self.launch.program.module, &self.launch.call);
        let kernel = &module.functions[call.kernel];
        let place = |(&parameter, bytes): (_, &Vec<u8>)| {
            if let Some(scalar) = module.types.scalar(kernel.locals[parameter].ty) {
                return Ok(crate::memory::read_scalar(bytes, 0, scalar).unwrap_or(0));
            }
            let copy =
                world.memory.allocate(bytes.len() as u64, Region::Parameter, Origin::Local(call.kernel, parameter), 0);
            let copy = copy.map_err(|limit| {
                world.problems.report(Problem::error(ProblemKind::Limit, call.span, limit.message()));
                KernelFault::Stop
            })?;
            let _ = world.memory.write(copy, bytes, None);
            self.copies.push(copy);
            Ok(copy)
        };
        let values: Vec<_> = kernel.parameters.iter().zip(&call.arguments).map(place).collect::<Result<_, _>>()?;
        for gap in call.unwritten.iter().filter(|gap| self.copies.contains(&values[gap.position])) {
            world.memory.mark_unwritten(
                values[gap.position] + gap.bytes.start,
                gap.bytes.end - gap.bytes.start,
                Some(gap.origin),
            );
        }
        Ok(values)
    }

    /// Starts another block and gives it the turn, if there is one and the GPU has room.
    fn admit(&mut self, world: &mut Surroundings<'_, '_>, budget: &mut i64) -> Result<bool, KernelFault> {
        if self.started == self.launch.shape.blocks() || self.started - self.done >= self.launch.capacity.into() {
            return Ok(false);
        }
        let number = self.launch.block_order.nth(self.started);
        self.started += 1;
        let detail = world.observer.as_mut().map_or(Detail::Totals, |observer| observer.detail(number));
        let mut block = self
            .spare
            .take()
            .filter(|spare| spare.detail() == detail)
            .unwrap_or_else(|| Box::new(Block::new(&self.launch, detail, self.races.as_ref())));
        let Variant { unit, tables } = variant(&mut self.variants, &self.launch, detail);
        let context = &mut Context {
            launch: &self.launch,
            unit,
            tables,
            work: &mut self.work,
            races: self.races.as_mut(),
            world,
            budget,
        };
        block.start(number, self.arguments.as_deref().unwrap_or_default(), context)?;
        self.turn = self.resident.len();
        self.resident.push(block);
        Ok(true)
    }

    fn release_grid_barrier(&mut self, world: &mut Surroundings<'_, '_>) -> Result<(), KernelFault> {
        if self.started < self.launch.shape.blocks() {
            let message =
                message!("grid-barrier-deadlock", blocks = self.launch.shape.blocks(), resident = self.launch.capacity);
            world.problems.report(Problem::error(ProblemKind::Deadlock, self.launch.call.span, message));
            return Err(KernelFault::Stop);
        }
        std::mem::swap(&mut self.resident, &mut self.at_barrier);
        self.races.iter_mut().for_each(Races::pass_grid_barrier);
        for block in &mut self.resident {
            block.state.pass_barrier(self.races.as_mut());
            block.release(Status::AtGridBarrier, &variant(&mut self.variants, &self.launch, block.detail()).unit);
        }
        self.turn = 0;
        Ok(())
    }
}

fn variant<'a, const W: usize>(
    variants: &'a mut [Option<Variant<W>>; 2],
    launch: &Launch<W>,
    detail: Detail,
) -> &'a mut Variant<W> {
    let traced = detail == Detail::Steps;
    variants[usize::from(traced)].get_or_insert_with(|| {
        let unit = launch.program.kernel(launch.call.kernel, traced);
        let tables = Tables {
            counts: Counts::new(&unit),
            shapes: vec![None; unit.accesses.len() * SHAPES_PER_ACCESS],
            patterns: Default::default(),
            race_sites: vec![UNNAMED; unit.accesses.len()],
        };
        Variant { unit, tables }
    })
}
