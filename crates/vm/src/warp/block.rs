//! A resident block: gives its groups turns, and releases those that wait.

use base::{Actor, Span, Witness};
use gpus::{Lanes, lanes_of};
use ir::{BarrierKind, Intrinsic};

use super::collective::Exchange;
use super::group::{Group, Status};
use super::interpret::{Pause, Tables, Warp};
use super::launch::Launch;
use super::own_memory::SharedGaps;
use super::stuck::Watch;
use crate::bytecode::{Callee, Pc, Unit};
use crate::races::{BlockRaces, Races};
use crate::{Detail, KernelFault, Surroundings, Work};

#[derive(Clone, Copy, Default)]
pub(super) struct WarpState {
    /// The lanes that have not returned.
    pub alive: Lanes,
    pub stored_global: Lanes,
    pub stored_shared: Lanes,
}

/// What a block's groups have in common.
#[derive(Clone)]
pub(super) struct BlockState {
    pub number: u64,
    pub index: [u32; 3],
    pub detail: Detail,
    pub shared: Vec<u8>,
    pub shared_gaps: SharedGaps,
    pub warps: Vec<WarpState>,
    /// How many barriers it has passed.
    pub barriers: u32,
    /// Whether any barrier that it has come to gives a result.
    pub votes: bool,
    /// Where threads have left the kernel, with their warp and lanes.
    pub exits: Vec<(Pc, usize, Lanes)>,
    pub races: Option<BlockRaces>,
    /// Whether it has done anything, in this turn, that another block could notice.
    pub has_changed_memory: bool,
}

impl BlockState {
    pub fn witness(&self, thread: u32, span: Span) -> Witness {
        Witness::new(Actor::Thread { block: self.number, thread }, span).after_barriers(self.barriers)
    }

    pub fn pass_barrier(&mut self, races: Option<&mut Races>) {
        self.barriers = self.barriers.saturating_add(1);
        races.zip(self.races.as_mut()).into_iter().for_each(|(races, block)| races.pass_barrier(block));
    }
}

/// Everything outside a block that it needs to run.
pub(super) struct Context<'a, 's, 'o, const W: usize> {
    pub launch: &'a Launch<W>,
    pub unit: &'a Unit,
    pub tables: &'a mut Tables<W>,
    pub work: &'a mut Work,
    pub races: Option<&'a mut Races>,
    pub world: &'a mut Surroundings<'s, 'o>,
    pub budget: &'a mut i64,
}

impl<'s, 'o, const W: usize> Context<'_, 's, 'o, W> {
    #[inline(always)]
    fn warp<'a>(&'a mut self, block: &'a mut BlockState, group: &'a mut Group<W>) -> Warp<'a, 's, 'o, W> {
        let Self { launch, unit, tables, work, races, world, budget } = self;
        Warp { launch, unit, tables, block, group, work, races: races.as_deref_mut(), world, budget }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlockStop {
    OutOfBudget,
    /// It is getting on, but other resident blocks should have a turn.
    Sliced,
    /// It waits for memory that only another block can change.
    Stalled,
    AtGridBarrier,
    Finished,
}

#[derive(Clone)]
pub(super) struct Block<const W: usize> {
    pub state: BlockState,
    /// One per warp, then those that split off.
    pub groups: Vec<Group<W>>,
    /// The group whose turn it is, and whether any in this round did more than spin.
    turn: usize,
    progressed: bool,
    pub watch: Watch,
}

impl<const W: usize> Block<W> {
    pub fn new(launch: &Launch<W>, detail: Detail, races: Option<&Races>) -> Self {
        let (shared, warps) = (vec![0; launch.layout.bytes], vec![WarpState::default(); launch.warps_per_block()]);
        let state = BlockState {
            number: 0,
            index: [0; 3],
            detail,
            shared,
            shared_gaps: SharedGaps::default(),
            barriers: 0,
            votes: false,
            exits: Vec::new(),
            races: races.map(|races| races.new_block(warps.len())),
            warps,
            has_changed_memory: false,
        };
        Self { state, groups: Vec::new(), turn: 0, progressed: false, watch: Watch::default() }
    }

    pub fn detail(&self) -> Detail {
        self.state.detail
    }

    /// Makes this the block with that number, at its start.
    pub fn start(
        &mut self,
        number: u64,
        arguments: &[u64],
        context: &mut Context<'_, '_, '_, W>,
    ) -> Result<(), KernelFault> {
        let (launch, is_reused) = (context.launch, !self.groups.is_empty());
        (self.state.number, self.state.index) = (number, launch.shape.block_index(number));
        (self.turn, self.progressed, self.watch, self.state.barriers) = (0, false, Watch::default(), 0);
        self.state.exits.clear();
        self.state.races.iter_mut().for_each(|races| races.restart(number));
        if launch.check {
            self.state.shared_gaps.open(launch.layout.bytes);
        }
        self.state.shared.fill(0);
        self.groups.resize_with(launch.warps_per_block(), Group::default);
        let mut groups = self.groups.iter_mut();
        let Some(first) = groups.next() else { return Ok(()) };
        let mut warp = context.warp(&mut self.state, first);
        for turn in 0.. {
            // A group that is used again has the same warp as before.
            if !is_reused {
                warp.group.warp = launch.warp_order.nth(turn) as usize;
            }
            warp.start(arguments, is_reused)?;
            let Some(next) = groups.next() else { break };
            warp.group = next;
        }
        Ok(())
    }

    #[inline(always)]
    fn warp<'a, 's, 'o>(&'a mut self, group: usize, context: &'a mut Context<'_, 's, 'o, W>) -> Warp<'a, 's, 'o, W> {
        context.warp(&mut self.state, &mut self.groups[group])
    }

    #[inline(never)]
    pub fn run(&mut self, context: &mut Context<'_, '_, '_, W>) -> Result<BlockStop, KernelFault> {
        loop {
            while let Some(pause) = self.take_turns(context) {
                if !self.end_turn(pause, context)? {
                    return Ok(BlockStop::OutOfBudget);
                }
                self.turn += 1;
            }
            self.turn = 0;
            context.tables.counts.end_round();
            if let Some(stop) = self.end_round(context) {
                return Ok(stop);
            }
        }
    }

    /// Goes on with the round until it ends, or a turn ends otherwise than with the whole warp waiting or done.
    #[inline(never)]
    fn take_turns(&mut self, context: &mut Context<'_, '_, '_, W>) -> Option<Pause> {
        let mut groups = self.groups.get_mut(self.turn..)?.iter_mut();
        let mut warp = context.warp(&mut self.state, groups.next()?);
        loop {
            if warp.group.status == Status::Ready {
                let pause = if *warp.budget > 0 { warp.run() } else { Pause::Budget };
                if !matches!(pause, Pause::NotReady) || warp.group.has_waiting_lanes() {
                    return Some(pause);
                }
                warp.tables.counts.end_turn(warp.work);
                self.progressed = true;
            }
            self.turn += 1;
            warp.group = groups.next()?;
        }
    }

    /// False if it only ran out of budget.
    fn end_turn(&mut self, pause: Pause, context: &mut Context<'_, '_, '_, W>) -> Result<bool, KernelFault> {
        let lets_siblings_go = match pause {
            Pause::Budget => return Ok(false),
            Pause::Fault(fault) => return Err(fault),
            Pause::Slice => false,
            Pause::Spin => context.launch.gpu.independent_thread_scheduling,
            Pause::NotReady => true,
        };
        context.tables.counts.end_turn(context.work);
        if lets_siblings_go && self.groups[self.turn].has_waiting_lanes() {
            let siblings = self.groups[self.turn].split();
            self.groups.extend(siblings);
        }
        self.progressed |= pause != Pause::Spin;
        Ok(true)
    }

    /// Releases whoever can go on, or says why the block cannot.
    fn end_round(&mut self, context: &mut Context<'_, '_, '_, W>) -> Option<BlockStop> {
        let progressed = std::mem::take(&mut self.progressed);
        let statuses = self.groups.iter().fold(0u32, |statuses, group| statuses | 1 << group.status as u8);
        let has = |status: Status| statuses >> status as u8 & 1 == 1;
        let (is_running, at_collective) = (has(Status::Ready), has(Status::AtCollective));
        if at_collective && self.release_collectives(false, context) {
            return None;
        }
        if is_running {
            self.drop_finished_splits();
            return Some(if progressed { BlockStop::Sliced } else { BlockStop::Stalled });
        } else if at_collective {
            self.release_collectives(true, context);
        } else if has(Status::AtBarrier) {
            if context.launch.check {
                self.check_barrier(context);
            }
            self.state.pass_barrier(context.races.as_deref_mut());
            self.release(Status::AtBarrier, context.unit);
        } else {
            return Some(if has(Status::AtGridBarrier) { BlockStop::AtGridBarrier } else { BlockStop::Finished });
        }
        None
    }

    /// Lets all who wait at a kind of barrier go on.
    pub fn release(&mut self, status: Status, unit: &Unit) {
        if self.state.votes && status == Status::AtBarrier {
            self.give_results(unit);
        }
        self.groups.iter_mut().filter(|group| group.status == status).for_each(|group| group.status = Status::Ready);
        if self.groups.len() > self.state.warps.len() {
            self.rejoin(unit);
        }
    }

    #[inline(never)]
    fn give_results(&mut self, unit: &Unit) {
        let (ayes, voters) = self.count_votes(unit);
        for group in self.groups.iter_mut().filter(|group| group.status == Status::AtBarrier) {
            let call = group.pending_call(unit);
            let result = match call.callee {
                Callee::Intrinsic(Intrinsic::Barrier(BarrierKind::All)) => (ayes == voters).into(),
                Callee::Intrinsic(Intrinsic::Barrier(BarrierKind::Any)) => (ayes > 0).into(),
                _ => ayes,
            };
            group.set_uniform_result(call, result);
        }
    }

    fn count_votes(&self, unit: &Unit) -> (u64, u64) {
        self.groups.iter().filter(|group| group.status == Status::AtBarrier).fold((0, 0), |(ayes, voters), group| {
            let predicates = group.argument(group.pending_call(unit), 0);
            let holds = lanes_of(group.lanes).filter(|&lane| predicates[lane] != 0).count();
            (ayes + holds as u64, voters + u64::from(group.lanes.count_ones()))
        })
    }

    /// Finishes the collectives of each warp whose named lanes have all arrived; with `is_stuck`, those of every warp.
    #[inline(never)]
    fn release_collectives(&mut self, is_stuck: bool, context: &mut Context<'_, '_, '_, W>) -> bool {
        let (unit, mut released) = (context.unit, false);
        for warp in 0..self.state.warps.len() {
            let is_waiting = |group: &Group<W>| group.warp == warp && group.status == Status::AtCollective;
            let arrivals = self.groups.iter().filter(|group| is_waiting(group));
            let exchange = arrivals.map(|group| Exchange::of(group, group.pending_call(unit))).reduce(Exchange::with);
            let (Some(exchange), Some(first)) = (exchange, self.groups.iter().position(is_waiting)) else { continue };
            match exchange.missing(self.state.warps[warp].alive) {
                0 => {}
                missing if is_stuck => report_missing_lanes(self.warp(first, context), missing),
                _ => continue,
            }
            self.warp(first, context).sync_lanes(&exchange);
            for group in self.groups.iter_mut().filter(|group| is_waiting(group)) {
                exchange.finish(group, group.pending_call(unit));
                group.status = Status::Ready;
            }
            released = true;
        }
        self.rejoin(unit);
        released
    }

    /// Makes one group of those of a warp that stand at the same place.
    #[inline(never)]
    fn rejoin(&mut self, unit: &Unit) {
        for index in self.state.warps.len()..self.groups.len() {
            let (earlier, [group, ..]) = self.groups.split_at_mut(index) else { continue };
            if let Some(partner) = earlier.iter_mut().find(|partner| partner.can_rejoin(group)) {
                partner.rejoin(group, unit);
            }
        }
        self.drop_finished_splits();
    }

    fn drop_finished_splits(&mut self) {
        self.groups.extract_if(self.state.warps.len().., |group| group.status == Status::Done).for_each(drop);
    }
}

fn report_missing_lanes<const W: usize>(warp: Warp<'_, '_, '_, W>, missing: Lanes) {
    let culprit = warp.culprit(warp.group.lanes.trailing_zeros() as usize, warp.group.pending_call(warp.unit).span);
    warp.world.problems.report(culprit.waits_in_vain(warp.group.lanes, missing));
}
