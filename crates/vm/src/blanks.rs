//! The registers that hold what nothing wrote.
//!
//! There are none nearly all the time, and then the interpreters do not look here. While there are some, each
//! instruction is first shown to [`Blanks::follow`].

use std::rc::Rc;

use gpus::Lanes;
use ir::arith::Operation;

use crate::bytecode::{CallSite, FunctionCode, Op, Pc, Unit};
use crate::flow::Use;
use crate::{AccessSite, Array, Origin, Purpose, Unwritten};

/// One bit for each byte of a value.
pub(crate) const ALL_BYTES: u8 = u8::MAX;

pub(crate) struct Source {
    /// Where the lack of a value began.
    pub origin: Origin,
    /// The load that fetched it, with each lane's address.
    pub load: Option<(AccessSite, Array, Vec<u64>)>,
}

impl Source {
    pub fn of(origin: Origin) -> Rc<Self> {
        Rc::new(Self { origin, load: None })
    }

    pub fn in_lane(&self, lane: usize) -> Unwritten {
        let element = |(site, array, addresses): &(_, _, Vec<_>)| (*array, *site, addresses[lane]);
        Unwritten { origin: self.origin, element: self.load.as_ref().map(element) }
    }
}

/// The host counts as a warp of one lane.
#[derive(Clone)]
pub(crate) struct Blank {
    /// Numbered across frames.
    pub register: usize,
    pub lanes: Lanes,
    pub bytes: u8,
    pub source: Rc<Source>,
}

#[derive(Clone, Default)]
pub(crate) struct Blanks(Vec<Blank>);

impl Blanks {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the frame that starts at `base` has any.
    #[inline(always)]
    pub fn reach(&self, base: usize) -> bool {
        self.0.iter().any(|blank| blank.register >= base)
    }

    pub fn of(&self, register: usize, lanes: Lanes) -> impl Iterator<Item = Blank> {
        let found = self.0.iter().filter(move |blank| blank.register == register && blank.lanes & lanes != 0);
        found.map(move |blank| Blank { lanes: blank.lanes & lanes, ..blank.clone() })
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, blank: Blank) {
        self.0.extend(Some(blank).filter(|blank| blank.lanes != 0));
    }

    /// Takes some lanes out of those that `is_meant`.
    pub fn remove(&mut self, lanes: Lanes, is_meant: impl Fn(usize) -> bool) {
        self.0.retain_mut(|blank| {
            blank.lanes &= if is_meant(blank.register) { !lanes } else { Lanes::MAX };
            blank.lanes != 0
        });
    }

    /// Takes over some lanes from another group of the warp.
    pub fn adopt(&mut self, other: &Self, lanes: Lanes) {
        self.remove(lanes, |_| true);
        other.0.iter().for_each(|blank| self.add(Blank { lanes: blank.lanes & lanes, ..blank.clone() }));
    }

    fn copy(&mut self, to: usize, from: usize, lanes: Lanes) {
        let copies: Vec<_> = self.of(from, lanes).map(|blank| Blank { register: to, ..blank }).collect();
        self.0.extend(copies);
    }

    /// `bases` are those of the caller's frame and of the callee's.
    pub fn enter(&mut self, call: &CallSite, callee: &FunctionCode, [outer, inner]: [usize; 2], lanes: Lanes) {
        for (&(parameter, _), &(argument, _)) in callee.parameters.iter().zip(&call.arguments) {
            self.copy(inner + parameter as usize, outer + argument as usize, lanes);
        }
    }

    pub fn leave(&mut self, call: Option<&CallSite>, value: usize, [outer, inner]: [usize; 2], lanes: Lanes) {
        if let Some((to, _)) = call.and_then(|call| call.result) {
            self.copy(outer + to as usize, value, lanes);
        }
        self.remove(lanes, |register| register >= inner);
    }

    /// To be called before the instruction at `pc` runs. Gives the blanks that it uses, which then count as written,
    /// so that one mistake is reported once. The second operand of a `Logic` counts only in the `undecided` lanes.
    pub fn follow(
        &mut self,
        unit: &Unit,
        pc: Pc,
        base: usize,
        lanes: Lanes,
        undecided: Lanes,
    ) -> Vec<(Blank, Purpose)> {
        let (op, is_silent) = (unit.ops[pc as usize], unit.places[pc as usize].is_silent);
        if op.edge().is_some() {
            self.remove(lanes, |register| register >= base && !unit.is_read_from(pc, (register - base) as u32));
        }
        let (mut used, mut copied) = (Vec::new(), Vec::new());
        unit.reads(op, &mut |register, how| {
            let is_second = matches!(op, Op::Logic { a, .. } if a != register);
            let found = self.of(base + register as usize, if is_second { undecided } else { lanes });
            match how {
                Use::HandedOn => {}
                Use::Copied => copied.extend(found),
                Use::For(_) if is_silent && op.access().is_none() => copied.extend(found),
                Use::For(purpose) => used.extend(found.map(|blank| (blank, purpose))),
            }
        });
        used.dedup_by_key(|(blank, _)| (blank.register, blank.lanes));
        used.iter().for_each(|(blank, _)| self.remove(blank.lanes, |register| register == blank.register));
        if let Some(to) = unit.result(op).map(|to| base + to as usize) {
            self.remove(lanes, |register| register == to);
            let is_copy = matches!(op, Op::Compute { operation: Operation::Copy32 | Operation::Copy64, .. });
            for blank in copied {
                self.remove(blank.lanes, |register| register == to);
                self.add(Blank { register: to, bytes: if is_copy { blank.bytes } else { ALL_BYTES }, ..blank });
            }
        }
        used
    }
}

/// The offsets of a value's blank bytes.
pub(crate) fn blank_bytes(bytes: u8, size: u64) -> impl Iterator<Item = u64> {
    (0..size).filter(move |at| bytes >> at & 1 == 1)
}
