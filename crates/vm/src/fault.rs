//! Words the faults that both interpreters find, and judges whether the run can go on.

use base::{Message, Problem, ProblemKind, Span, message};
use ir::Scalar;

use crate::bytecode::{Access, Naming, Reg};
use crate::{AccessKind, Array, BadAccess, Origin, Program, Region};

/// A GPU maps memory 2 MiB at a time, so an overrun shorter than this usually goes unnoticed there.
const NEAR_OVERRUN_BYTES: u64 = 2 << 20;

/// Who ran into a fault.
#[derive(Clone, Copy)]
pub(crate) enum Culprit {
    Host,
    Thread { thread: [u32; 3], block: [u32; 3] },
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
    pub program: &'a Program,
    pub access: &'a Access,
    pub trouble: Trouble,
    pub address: u64,
    pub array: Option<Array>,
    pub region: Option<Region>,
    pub culprit: Culprit,
    /// The user's place, which differs from the access's own in library code.
    pub span: Span,
    /// The culprit's value of a register.
    pub value: &'a dyn Fn(Reg, Scalar) -> u64,
}

impl AccessFault<'_> {
    pub fn problem(&self) -> Problem {
        let site = &self.access.site;
        let (who, line, place) = (self.culprit.message(), self.line(self.span), self.program.sources.quote(self.span));
        let what = match site.kind {
            AccessKind::Load => message!("access-reads", who = who, line = line, place = place),
            AccessKind::Store => message!("access-writes", who = who, line = line, place = place),
            AccessKind::Atomic => message!("access-updates", who = who, line = line, place = place),
        };
        let on_host = matches!(self.culprit, Culprit::Host);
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
        let problem = Problem::error(self.trouble.kind(), self.span, message);
        self.array.and_then(|array| self.declared_at(array)).into_iter().fold(problem, Problem::also_at)
    }

    fn out_of_bounds(&self, what: Message, array: Array) -> Message {
        let site = &self.access.site;
        let element = self.program.module.types.size(site.element).max(1) as i64;
        let index_from = |start: u64, address: u64| (address.wrapping_sub(start) as i64).div_euclid(element);
        let count = array.size / element as u64;
        match &self.access.naming {
            _ if count == 0 => {
                message!(
                    "out-of-bounds-too-small",
                    what = what,
                    array = self.describe(array),
                    element = element,
                    bytes = array.size
                )
            }
            Naming::Subscripts(subscripts) => {
                let index = |&(register, scalar, _): &(Reg, Scalar, u64)| {
                    format!("[{}]", scalar.extend((self.value)(register, scalar)))
                };
                let indices: String = subscripts.iter().map(index).collect();
                let lengths: String = subscripts.iter().map(|(.., length)| format!("[{length}]")).collect();
                message!(
                    "out-of-bounds-subscripts",
                    what = what,
                    array = self.program.sources.quote(site.array),
                    indices = indices,
                    lengths = lengths
                )
            }
            Naming::FromPointer(register, offset) => {
                let start = (self.value)(*register, Scalar::Pointer).wrapping_add_signed(*offset);
                let first = index_from(start, array.start + element as u64 - 1);
                let last = index_from(start, array.start + array.size) - 1;
                let (name, index) =
                    (self.program.sources.quote(site.array), index_from(start, self.address).to_string());
                message!(
                    "out-of-bounds-index",
                    what = what,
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
                    array = name,
                    index = index,
                    count = count,
                    bytes = array.size
                )
            }
        }
    }

    fn variable(&self, array: Array) -> Option<(&str, Span)> {
        let module = &self.program.module;
        match array.origin {
            Origin::Global(global) => Some((&module.globals[global].name, module.globals[global].span)),
            Origin::Local(function, local) => {
                let local = &module.functions[function].locals[local];
                Some((&local.name, local.span))
            }
            Origin::Call(span) => Some(("", span)),
            Origin::System => None,
        }
    }

    fn declared_at(&self, array: Array) -> Option<Span> {
        self.variable(array).map(|(_, span)| span).filter(|&span| !self.program.sources.is_built_in(span))
    }

    fn describe(&self, array: Array) -> Message {
        match (self.variable(array), self.declared_at(array), array.origin) {
            (_, Some(span), Origin::Call(_)) => message!("array-allocated", line = self.line(span)),
            (Some(("", _)), Some(span), _) => message!("array-unnamed", line = self.line(span)),
            (Some((name, _)), Some(_), _) => message!("array-named", name = name),
            _ => message!("array-unknown"),
        }
    }

    fn line(&self, span: Span) -> String {
        self.program.sources.line(span).to_string()
    }
}

impl Culprit {
    pub fn message(self) -> Message {
        let spell = |[x, y, z]: [u32; 3]| format!("({x}, {y}, {z})");
        match self {
            Self::Host => message!("culprit-host"),
            Self::Thread { thread, block } => message!("culprit-thread", thread = spell(thread), block = spell(block)),
        }
    }

    pub fn divided_by_zero(self, program: &Program, span: Span) -> Problem {
        let line = program.sources.line(span).to_string();
        Problem::error(
            ProblemKind::DivisionByZero,
            span,
            message!("division-by-zero", who = self.message(), line = line),
        )
    }

    pub fn called_bad_pointer(self, span: Span) -> Problem {
        Problem::error(ProblemKind::OutOfBounds, span, message!("call-bad-pointer", who = self.message()))
    }
}

pub(crate) fn too_deep(span: Span, depth: usize) -> Problem {
    Problem::error(ProblemKind::Limit, span, message!("call-depth-limit", depth = depth))
}
