//! Lanes of one warp that share a call stack, and how they part and meet again.

use base::Span;
use gpus::Lanes;

use super::launch::Launch;
use super::own_memory::Stack;
use super::registers::{FIRST_REGISTER, Registers, is_wide};
use crate::blanks::Blanks;
use crate::bytecode::{CallSite, Pc, Reg, Unit};

/// Times that a loop must read the same from memory before it counts as waiting for another thread.
const REPEATS_OF_A_WAIT: u32 = 3;
const REPEATS_OF_A_COUNTING_WAIT: u32 = 1000;

/// A caller, and what to restore when its callee returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Caller {
    pub function: usize,
    pub base: usize,
    pub return_pc: Pc,
    waiting_from: usize,
    stack_slots: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Status {
    Ready,
    /// At the call before the program counter.
    AtBarrier,
    AtGridBarrier,
    AtCollective,
    #[default]
    Done,
}

/// What the latest atomics and volatile loads saw.
#[derive(Clone, Default)]
struct Polls {
    /// A digest and how often it has repeated, in a small table by access.
    seen: [(u64, u32); 4],
    repeats: u32,
    /// Where the latest one was, or the call that led to it.
    pc: Pc,
    depth: usize,
}

#[derive(Clone, Default)]
pub(super) struct Group<const W: usize> {
    pub warp: usize,
    pub status: Status,
    pub pc: Pc,
    pub lanes: Lanes,
    pub function: usize,
    pub base: usize,
    pub callers: Vec<Caller>,
    pub registers: Registers<W>,
    pub blanks: Blanks,
    pub stack: Stack<W>,
    /// Loop turns until the other groups get to run.
    pub turns_left: u32,
    /// Lanes that jumped ahead, by frame, with the nearest last. The current frame's start at `waiting_from`.
    waiting: Vec<(Pc, Lanes)>,
    waiting_from: usize,
    polls: Polls,
}

impl<const W: usize> Group<W> {
    /// Begins a kernel anew. Registers keep their values.
    #[inline(always)]
    pub fn restart(&mut self, entry: Pc, lanes: Lanes) {
        (self.status, self.pc, self.lanes) = (Status::Ready, entry, lanes);
        (self.function, self.base, self.waiting_from) = (0, FIRST_REGISTER, 0);
        self.callers.clear();
        self.waiting.clear();
        self.stack.truncate(0);
        self.blanks.clear();
        if self.polls.pc != 0 {
            self.polls = Polls::default();
        }
    }

    #[inline(always)]
    pub fn nearest_waiting(&self) -> Option<Pc> {
        self.waiting.last().filter(|_| self.waiting.len() > self.waiting_from).map(|waiting| waiting.0)
    }

    /// Leaves some of the active lanes waiting at `pc`.
    pub fn park(&mut self, pc: Pc, lanes: Lanes) {
        self.lanes &= !lanes;
        let further = self.waiting[self.waiting_from..].iter().rposition(|waiting| waiting.0 >= pc);
        match further.map(|at| at + self.waiting_from) {
            Some(at) if self.waiting[at].0 == pc => self.waiting[at].1 |= lanes,
            Some(at) => self.waiting.insert(at + 1, (pc, lanes)),
            None => self.waiting.insert(self.waiting_from, (pc, lanes)),
        }
    }

    /// Makes the nearest waiting lanes of this frame the active ones.
    pub fn wake(&mut self) -> Option<Pc> {
        self.nearest_waiting()?;
        let (pc, lanes) = self.waiting.pop()?;
        self.lanes = lanes;
        Some(pc)
    }

    /// Where to go on after the active lanes jump forward: lanes that are further behind run first.
    #[inline(always)]
    pub fn jump(&mut self, target: Pc) -> Pc {
        if self.nearest_waiting().is_none_or(|nearest| nearest >= target) {
            return target;
        }
        self.park(target, self.lanes);
        self.wake().unwrap_or(target)
    }

    #[inline(always)]
    pub fn join(&mut self, pc: Pc) {
        if self.nearest_waiting() == Some(pc) {
            self.lanes |= self.waiting.pop().map_or(0, |waiting| waiting.1);
        }
    }

    pub fn push_frame(&mut self, function: usize, base: usize) {
        let Self { pc: return_pc, waiting_from, .. } = *self;
        let stack_slots = self.stack.slots.len();
        self.callers.push(Caller { function: self.function, base: self.base, return_pc, waiting_from, stack_slots });
        (self.function, self.base, self.waiting_from) = (function, base, self.waiting.len());
    }

    pub fn pop_frame(&mut self) -> Option<Pc> {
        let caller = self.callers.pop()?;
        (self.function, self.base, self.waiting_from) = (caller.function, caller.base, caller.waiting_from);
        self.stack.truncate(caller.stack_slots);
        if self.polls.depth > self.callers.len() {
            (self.polls.pc, self.polls.depth) = (caller.return_pc, self.callers.len());
        }
        Some(caller.return_pc)
    }

    /// The active lanes have found these values at these addresses.
    pub fn note_poll(&mut self, access: usize, addresses: &[u64; W], values: &[u64; W]) {
        let mix = |digest: u64, lane: usize| {
            (digest ^ addresses[lane] ^ values[lane].rotate_left(29)).wrapping_mul(0x0100_0000_01b3)
        };
        let digest = gpus::lanes_of(self.lanes).fold(self.lanes, mix);
        let seen = &mut self.polls.seen[access % 4];
        *seen = (digest, if seen.0 == digest { seen.1.saturating_add(1) } else { 0 });
        (self.polls.repeats, self.polls.pc, self.polls.depth) = (seen.1, self.pc, self.callers.len());
    }

    #[inline(always)]
    pub fn may_be_spinning(&self) -> bool {
        self.polls.repeats >= REPEATS_OF_A_WAIT
    }

    #[inline(always)]
    pub fn active_count(&self) -> u32 {
        // Out of line, or a processor without an instruction for it would count a whole warp's lanes too.
        #[inline(never)]
        fn count(lanes: Lanes) -> u32 {
            lanes.count_ones()
        }
        if self.lanes == gpus::first_lanes(W) { W as u32 } else { count(self.lanes) }
    }

    /// Whether the loop from `top` to `bottom` keeps reading the same values, and so waits for another thread.
    #[inline(always)]
    pub fn is_spinning(&mut self, top: Pc, bottom: Pc, counts_up: bool) -> bool {
        let enough = if counts_up { REPEATS_OF_A_COUNTING_WAIT } else { REPEATS_OF_A_WAIT };
        let spins = self.polls.repeats >= enough && (top..=bottom).contains(&self.polls.pc);
        if spins {
            self.polls.repeats = 0;
        }
        spins
    }

    /// The active lanes and those that wait for them.
    pub fn members(&self) -> Lanes {
        self.waiting.iter().fold(self.lanes, |lanes, waiting| lanes | waiting.1)
    }

    pub fn users_span(&self, launch: &Launch<W>, unit: &Unit, span: Span) -> Span {
        launch.program.users_span(unit, span, self.callers.iter().rev().map(|caller| caller.return_pc))
    }

    pub fn has_waiting_lanes(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Gives the waiting lanes a group of their own, so that they can go on while the active ones cannot.
    #[cold]
    pub fn split(&mut self) -> Option<Self> {
        let mut rest = Self { status: Status::Ready, polls: Polls::default(), ..self.clone() };
        while rest.nearest_waiting().is_none() {
            rest.pop_frame()?;
        }
        rest.pc = rest.wake()?;
        rest.blanks.remove(!rest.members(), |_| true);
        self.blanks.remove(!self.lanes, |_| true);
        self.waiting.clear();
        self.waiting_from = 0;
        self.callers.iter_mut().for_each(|caller| caller.waiting_from = 0);
        Some(rest)
    }

    pub fn can_rejoin(&self, other: &Self) -> bool {
        let is_whole = |group: &Self| group.status == Status::Ready && group.waiting.is_empty();
        (self.warp, self.pc) == (other.warp, other.pc)
            && is_whole(self)
            && is_whole(other)
            && self.callers == other.callers
            && self.stack.slots == other.stack.slots
    }

    pub fn rejoin(&mut self, other: &mut Self, unit: &Unit) {
        let frames = self.callers.iter().map(|caller| (caller.function, caller.base));
        for (function, base) in frames.chain([(self.function, self.base)]) {
            for &(register, is_wide) in &unit.functions[function].registers {
                self.registers.adopt(&other.registers, base + register as usize, is_wide, other.lanes);
            }
        }
        self.stack.adopt(&other.stack, other.lanes);
        self.blanks.adopt(&other.blanks, other.lanes);
        self.lanes |= other.lanes;
        other.status = Status::Done;
    }
}

/// A call's arguments and result.
impl<const W: usize> Group<W> {
    /// The call at which the group waits.
    pub fn pending_call<'u>(&self, unit: &'u Unit) -> &'u CallSite {
        unit.call_before(self.pc).expect("a group waits just after a call")
    }

    /// Zeros if there is no such argument.
    pub fn argument(&self, call: &CallSite, position: usize) -> [u64; W] {
        let read =
            |&(register, scalar): &(Reg, _)| self.registers.all_lanes(self.base + register as usize, is_wide(scalar));
        call.arguments.get(position).map_or([0; W], read)
    }

    pub fn set_result(&mut self, call: &CallSite, values: [u64; W]) {
        if let Some((register, scalar)) = call.result {
            let values = if scalar.size() < 4 { values.map(|value| scalar.normalize(value)) } else { values };
            self.registers.set_all_lanes(self.base + register as usize, is_wide(scalar), &values, self.lanes);
        }
    }

    pub fn set_uniform_result(&mut self, call: &CallSite, value: u64) {
        if let Some((register, scalar)) = call.result {
            self.registers.set_uniform(self.base + register as usize, scalar.normalize(value), self.lanes);
        }
    }
}
