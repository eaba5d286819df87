//! Words the faults that both interpreters find, and judges whether the run can go on.

use base::{
    Action, Actor, Element, Evidence, Fate, Message, Problem, ProblemKind, Span, ThreadGroup, Witness, message,
};
use gpus::{Lanes, lanes_of};
use ir::{Scalar, Storage};

use crate::bytecode::{Access, Naming, Reg};
use crate::{AccessKind, Array, BadAccess, Origin, ProblemLog, Program, Region, Stage};

/// A GPU maps memory 2 MiB at a time, so an overrun shorter than this usually goes unnoticed there.
const NEAR_OVERRUN_BYTES: u64 = 2 << 20;

/// Who ran into a fault, and where in the user's code.
#[derive(Clone, Copy)]
pub(crate) struct Culprit<'a> {
    pub stage: Stage<'a>,
    pub witness: Witness,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trouble {
    Bad(BadAccess),
    Misaligned,
}

impl Trouble {
    pub fn kind(self) -> ProblemKind {
        match self {
            Self::Misaligned => ProblemKind::Misaligned,
            Self::Bad(BadAccess::Freed) => ProblemKind::UseAfterFree,
            Self::Bad(BadAccess::WrongSide | BadAccess::ReadOnly) => ProblemKind::WrongAddressSpace,
            Self::Bad(BadAccess::Null | BadAccess::Wild | BadAccess::OutOfBounds) => ProblemKind::OutOfBounds,
        }
    }

    /// Whether hardware would most likely let the access pass.
    pub fn goes_unnoticed(self, address: u64, array: Option<Array>) -> bool {
        let is_near = |array: Array| {
            address + NEAR_OVERRUN_BYTES > array.start && address < array.start + array.size + NEAR_OVERRUN_BYTES
        };
        matches!(self, Self::Bad(BadAccess::OutOfBounds | BadAccess::Freed)) && array.is_some_and(is_near)
    }
}

pub(crate) struct AccessFault<'a> {
    pub access: &'a Access,
    pub trouble: Trouble,
    pub address: u64,
    pub array: Option<Array>,
    pub region: Option<Region>,
    pub culprit: Culprit<'a>,
    /// The culprit's value of a register.
    pub value: &'a dyn Fn(Reg, Scalar) -> u64,
}

impl AccessFault<'_> {
    /// Overruns on one line are one entry, since they mostly share their index.
    pub fn report(&self, problems: &mut ProblemLog) {
        let Culprit { stage, witness } = self.culprit;
        let Some(known) = problems.again(self.trouble.kind(), witness.span) else {
            return problems.report_unless(self.problem(), |known| stage.is_same_line(known.spans[0], witness.span));
        };
        if let Some(Evidence::Overrun { access, reach, .. }) = known.evidence.as_deref_mut()
            && let Some((index, ..)) =
                self.array.filter(|_| access.span == witness.span).and_then(|it| self.overrun(it))
        {
            *reach = [reach[0].min(index), reach[1].max(index)];
        }
    }

    fn problem(&self) -> Problem {
        let (site, Culprit { stage, witness }) = (&self.access.site, self.culprit);
        let (who, line, place) =
            (self.culprit.who(), stage.line(witness.span), stage.program.sources.quote(witness.span));
        let what = match site.kind {
            AccessKind::Load => message!("access-reads", who = who, line = line, place = place),
            AccessKind::Store => message!("access-writes", who = who, line = line, place = place),
            AccessKind::Atomic => message!("access-updates", who = who, line = line, place = place),
        };
        let on_host = witness.actor == Actor::Host;
        let message = match (self.trouble, self.array) {
            (Trouble::Misaligned, _) => {
                message!("access-misaligned", what = what, size = site.size, excess = self.address % site.size)
            }
            (Trouble::Bad(BadAccess::Null), _) => message!("access-null", what = what),
            (Trouble::Bad(BadAccess::WrongSide), None) if on_host => {
                message!("access-kernel-memory-on-host", what = what)
            }
            (Trouble::Bad(BadAccess::Wild), _) | (_, None) => message!("access-wild", what = what),
            (Trouble::Bad(BadAccess::OutOfBounds), Some(array)) => self.out_of_bounds(what, array),
            (Trouble::Bad(bad), Some(array)) => {
                let name = self.describe(array);
                match (bad, array.origin) {
                    (BadAccess::Freed, Origin::Local(..)) => message!("access-after-return", what = what, array = name),
                    (BadAccess::Freed, _) => message!("access-after-free", what = what, array = name),
                    (BadAccess::WrongSide, _) if on_host => {
                        message!("access-device-memory-on-host", what = what, array = name)
                    }
                    (BadAccess::WrongSide, _) => message!("access-host-memory-on-device", what = what, array = name),
                    _ if self.region == Some(Region::Constant) => {
                        message!("access-writes-constant", what = what, array = name)
                    }
                    _ => message!("access-read-only", what = what),
                }
            }
        };
        let action = match site.kind {
            AccessKind::Load => Action::Read,
            AccessKind::Store => Action::Write,
            AccessKind::Atomic => Action::Atomic,
        };
        let access = witness.accessing(action, self.address);
        let evidence = match self.array.and_then(|array| self.element(array)) {
            Some(element) => Evidence::Overrun { access, reach: [element.index; 2], element },
            None => Evidence::Witness(access),
        };
        let problem = Problem::error(self.trouble.kind(), witness.span, message).with_evidence(evidence);
        self.array.and_then(|array| stage.declaration(array.origin).1).into_iter().fold(problem, Problem::also_at)
    }

    fn subscript(&self, &(register, scalar, _): &(Reg, Scalar, u64)) -> i64 {
        scalar.extend((self.value)(register, scalar))
    }

    /// The index that is out of range, the length that it exceeds, and how many subscripts come before it. Absent if
    /// the source counts from the middle of the array.
    fn overrun(&self, array: Array) -> Option<(i64, u64, usize)> {
        let (site, stage) = (&self.access.site, self.culprit.stage);
        match &self.access.naming {
            _ if self.trouble != Trouble::Bad(BadAccess::OutOfBounds) => None,
            Naming::Subscripts(subscripts) => {
                let indices = subscripts.iter().enumerate().map(|(depth, it)| (self.subscript(it), it.2, depth));
                indices.into_iter().find(|&(index, length, _)| index as u64 >= length)
            }
            Naming::FromPointer(register, offset)
                if (self.value)(*register, Scalar::Pointer).wrapping_add_signed(*offset) != array.start =>
            {
                None
            }
            _ => Some((stage.index(array, site, self.address), array.size / stage.element_size(site), 0))
                .filter(|&(index, length, _)| index as u64 >= length),
        }
    }

    fn element(&self, array: Array) -> Option<Element> {
        let (site, Culprit { stage, witness }) = (&self.access.site, self.culprit);
        let (index, length, depth) = self.overrun(array)?;
        let name = match &self.access.naming {
            Naming::InAllocation => stage.element(array, site, witness.span, self.address).array,
            Naming::FromPointer(..) => stage.program.sources.quote(site.array),
            Naming::Subscripts(subscripts) => {
                let outer = subscripts[..depth].iter().map(|it| format!("[{}]", self.subscript(it)));
                std::iter::once(stage.program.sources.quote(site.array)).chain(outer).collect()
            }
        };
        Some(Element { text: format!("{name}[{index}]"), array: name, index, length })
    }

    /// The likeliest cause of an overrun, for the advice.
    fn cause(&self, array: Array) -> &'static str {
        let Culprit { stage, witness } = self.culprit;
        match array.origin {
            _ if self.address < array.start => "before",
            Origin::Global(global) if stage.program.module.globals[global].storage == Storage::DynamicShared => {
                "dynamic"
            }
            _ if witness.actor == Actor::Host => "host",
            Origin::Call(_) => "grid",
            _ => "declared",
        }
    }

    fn out_of_bounds(&self, what: Message, array: Array) -> Message {
        let (site, stage, cause) = (&self.access.site, self.culprit.stage, self.cause(array));
        let element = stage.element_size(site) as i64;
        let index_from = |start: u64, address: u64| (address.wrapping_sub(start) as i64).div_euclid(element);
        let count = array.size / element as u64;
        match &self.access.naming {
            _ if count == 0 => {
                message!(
                    "out-of-bounds-too-small",
                    what = what,
                    cause = cause,
                    array = self.describe(array),
                    element = element,
                    bytes = array.size
                )
            }
            Naming::Subscripts(subscripts) => {
                let indices: String = subscripts.iter().map(|it| format!("[{}]", self.subscript(it))).collect();
                let lengths: String = subscripts.iter().map(|(.., length)| format!("[{length}]")).collect();
                message!(
                    "out-of-bounds-subscripts",
                    what = what,
                    cause = cause,
                    array = stage.program.sources.quote(site.array),
                    indices = indices,
                    lengths = lengths
                )
            }
            Naming::FromPointer(register, offset) => {
                let start = (self.value)(*register, Scalar::Pointer).wrapping_add_signed(*offset);
                let first = index_from(start, array.start + element as u64 - 1);
                let last = index_from(start, array.start + array.size) - 1;
                let (name, index) =
                    (stage.program.sources.quote(site.array), index_from(start, self.address).to_string());
                message!(
                    "out-of-bounds-index",
                    what = what,
                    cause = cause,
                    array = name,
                    index = index,
                    first = first.to_string(),
                    last = last.to_string()
                )
            }
            _ => {
                let (name, index) = (self.describe(array), index_from(array.start, self.address).to_string());
                message!(
                    "out-of-bounds-allocation",
                    what = what,
                    cause = cause,
                    array = name,
                    index = index,
                    count = count,
                    bytes = array.size
                )
            }
        }
    }

    fn describe(&self, array: Array) -> Message {
        let stage = self.culprit.stage;
        match (stage.declaration(array.origin), array.origin) {
            ((_, Some(span)), Origin::Call(_)) => message!("array-allocated", line = stage.line(span)),
            ((name, Some(span)), _) if name.is_empty() => message!("array-unnamed", line = stage.line(span)),
            ((name, Some(_)), _) => message!("array-named", name = name),
            _ => message!("array-unknown"),
        }
    }
}

impl<'a> Culprit<'a> {
    pub fn host(program: &'a Program, span: Span) -> Self {
        Self { stage: Stage { program, launch: None }, witness: Witness::new(Actor::Host, span) }
    }

    fn who(self) -> Message {
        self.stage.who(self.witness.actor)
    }

    fn problem(self, kind: ProblemKind, message: Message) -> Problem {
        Problem::error(kind, self.witness.span, message).with_evidence(Evidence::Witness(self.witness))
    }

    pub fn divided_by_zero(self) -> Problem {
        let message = message!("division-by-zero", who = self.who(), line = self.stage.line(self.witness.span));
        self.problem(ProblemKind::DivisionByZero, message)
    }

    pub fn called_bad_pointer(self) -> Problem {
        self.problem(ProblemKind::OutOfBounds, message!("call-bad-pointer", who = self.who()))
    }

    /// `callers` make a warp-wide call, and the culprit's `mask` leaves it out.
    pub fn is_outside_its_mask(self, lane: usize, mask: Lanes, callers: Lanes) -> Problem {
        let text = format!("{mask:#010x}");
        let message = message!("sync-mask-omits-caller", who = self.who(), lane = lane.to_string(), mask = text);
        self.bad_mask(message, [(Fate::Waits, callers & mask), (Fate::Unnamed, callers & !mask)])
    }

    pub fn waits_in_vain(self, callers: Lanes, missing: Lanes) -> Problem {
        let message = message!("sync-mask-never-arrives", who = self.who(), missing = format!("{missing:#010x}"));
        self.bad_mask(message, [(Fate::Waits, callers), (Fate::Skipped, missing)])
    }

    fn bad_mask(self, message: Message, groups: [(Fate, Lanes); 2]) -> Problem {
        let (problem, witness) = (self.problem(ProblemKind::BadSyncMask, message), self.witness);
        let (Actor::Thread { thread, .. }, Some((shape, width))) = (witness.actor, self.stage.launch) else {
            return problem;
        };
        let group = |(fate, lanes)| {
            let threads = lanes_of(lanes).map(|lane| thread - thread % width + lane as u32).collect();
            ThreadGroup { fate, span: witness.span, threads }
        };
        let groups = groups.into_iter().filter(|&(_, lanes)| lanes != 0).map(group).collect();
        problem.with_evidence(Evidence::Waiting { witness, threads: shape.threads_per_block(), groups })
    }
}

/// A call for which there is no room, under a side's limits on calls and on their registers.
pub(crate) fn too_deep(span: Span, depth: usize, [calls, registers]: [usize; 2]) -> Problem {
    let message = if depth >= calls {
        message!("call-depth-limit", depth = calls)
    } else {
        message!("variables-limit", limit = registers)
    };
    Problem::error(ProblemKind::Limit, span, message)
}
