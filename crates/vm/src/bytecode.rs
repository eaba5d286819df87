//! Register bytecode. The host and the device share its form, but a [`Unit`] is lowered for one of them.
//!
//! On the device, a warp always runs the lanes that are furthest behind, and the others wait at the label they
//! jumped to. Code is laid out in source order with each loop's test last, so lanes meet again after every branch and
//! take a loop turn by turn.

use std::cell::RefCell;
use std::collections::BTreeMap;

use base::{Action, Span};
use ir::arith::{Comparison, Operation};
use ir::{AtomicOp, Coordinates, FunctionId, GlobalId, Intrinsic, Scalar};
use rustc_hash::FxHashMap;

use crate::flow::Question;
use crate::host::Quick;
use crate::lower::Written;
use crate::races::Role;
use crate::{AccessKind, AccessSite, Origin, StepKind, ValueSite};

/// Counted from the frame's first register. On the device a 64-bit value takes two numbers.
pub type Reg = u32;
pub type Pc = u32;

/// In place of a counter's or a branch site's number.
pub const UNCOUNTED: u32 = u32::MAX;

/// In place of a step's number: the two kinds of place at which an observer can pause a warp.
pub const BEFORE_STATEMENT: u32 = u32::MAX;
pub const BEFORE_LEAVING: u32 = u32::MAX - 1;

/// `merge` means that idle lanes must keep what `to` holds. Without it, they are done with that register.
#[derive(Clone, Copy, Debug)]
// A tag of its own is quicker to dispatch on than one hidden in a field.
#[repr(u8)]
pub enum Op {
    Compute {
        operation: Operation,
        merge: bool,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Test {
        comparison: Comparison,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    /// `||` or `&&` without a short circuit.
    Logic {
        any: bool,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Address {
        to: Reg,
        address: u32,
    },
    Load {
        merge: bool,
        to: Reg,
        access: u32,
    },
    Store {
        value: Reg,
        access: u32,
    },
    Atomic {
        op: AtomicOp,
        to: Reg,
        a: Reg,
        b: Reg,
        access: u32,
    },
    /// Host only. Both operands are accesses.
    CopyBytes {
        to: u32,
        from: u32,
    },
    /// Host only.
    ZeroBytes {
        access: u32,
    },
    /// Gives a variable-length array its size.
    Resize {
        slot: u32,
        bytes: Reg,
    },
    /// Declares a variable that may be read before it is written. It computes as a copy of `zero` does.
    Forget {
        operation: Operation,
        merge: bool,
        to: Reg,
        zero: Reg,
        variable: u32,
    },
    /// Declares a local that lives in memory.
    ForgetBytes {
        address: Reg,
    },
    Jump(Edge),
    Branch {
        comparison: Comparison,
        when: bool,
        a: Reg,
        b: Reg,
        edge: Edge,
        site: u32,
    },
    BranchOn {
        when: bool,
        value: Reg,
        edge: Edge,
        site: u32,
    },
    Switch {
        value: Reg,
        table: u32,
    },
    /// Device only: lanes that wait here join in, and the steps that follow are counted.
    Join {
        counter: u32,
    },
    Call {
        site: u32,
    },
    Return {
        value: Reg,
    },
    /// The active lanes leave the kernel.
    Retire,
    /// Only in traced code. The site can also be [`BEFORE_STATEMENT`] or [`BEFORE_LEAVING`].
    Step {
        site: u32,
    },
    /// Only in traced code.
    Observe {
        value: Reg,
        site: u32,
    },
}

impl Op {
    pub fn edge(self) -> Option<Edge> {
        match self {
            Self::Jump(edge) | Self::Branch { edge, .. } | Self::BranchOn { edge, .. } => Some(edge),
            _ => None,
        }
    }

    pub fn access(self) -> Option<usize> {
        match self {
            Self::Load { access, .. }
            | Self::Store { access, .. }
            | Self::Atomic { access, .. }
            | Self::ZeroBytes { access } => Some(access as usize),
            _ => None,
        }
    }
}

/// Where an instruction comes from.
#[derive(Clone, Copy, Debug)]
pub struct OpPlace {
    pub span: Span,
    /// It passes an unwritten value on instead of using it: it converts, or runs for lanes that do not need it.
    pub is_silent: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub target: Pc,
    /// Closes a `for` loop that advances, which is unlikely to be waiting for another thread.
    pub counts_up: bool,
}

/// `base + offset + index * stride + index * stride`
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub base: Reg,
    pub offset: i64,
    /// Unused terms come last and have a stride of zero.
    pub terms: [Term; 2],
}

impl Address {
    #[inline(always)]
    pub fn used_terms(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().take_while(|term| term.stride != 0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub index: Reg,
    /// Device only: the index is the sum of the two, in 32 bits.
    pub addend: Option<Reg>,
    pub scalar: Scalar,
    pub stride: i64,
}

impl Term {
    /// The bits that a signed index is short of 64.
    pub fn spare_bits(&self) -> u32 {
        if self.scalar.extend(u32::MAX.into()) < 0 { 32 } else { 0 }
    }

    #[inline(always)]
    pub fn bytes(&self, index: u64) -> i64 {
        self.scalar.extend(index).wrapping_mul(self.stride)
    }
}

#[derive(Clone, Debug)]
pub struct Access {
    pub address: Address,
    /// What is moved. On the device, 16 bytes move as two accesses of 8, of which only the first is counted.
    pub scalar: Scalar,
    pub counted: bool,
    pub volatile: bool,
    pub site: AccessSite,
    pub naming: Naming,
    pub role: Role,
    /// Whether the thread may learn from it that another has finished something.
    pub acquires: bool,
    /// It only fetches a bit-field's neighbours to put them back, so they need hold no value.
    pub keeps_gaps: bool,
}

impl Access {
    /// As other streams see it. They may signal through volatile accesses.
    pub fn action(&self) -> Action {
        match self.site.kind {
            AccessKind::Load if !self.volatile => Action::Read,
            AccessKind::Store if !self.volatile => Action::Write,
            _ => Action::Atomic,
        }
    }
}

/// How a message about a bad access can name the element.
#[derive(Clone, Debug)]
pub enum Naming {
    /// Counting from the start of its allocation.
    InAllocation,
    /// Counting from the subscripted pointer, which is a register's value plus an offset.
    FromPointer(Reg, i64),
    /// By its subscripts, each with the length of its dimension.
    Subscripts(Vec<(Reg, Scalar, u64)>),
}

#[derive(Clone, Debug)]
pub struct CallSite {
    pub callee: Callee,
    pub arguments: Vec<(Reg, Scalar)>,
    pub result: Option<(Reg, Scalar)>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    /// An index into [`Unit::functions`].
    Function(usize),
    Pointer(Reg),
    Intrinsic(Intrinsic),
    External(FunctionId),
    /// The register points at the kernel.
    Launch(Reg),
}

#[derive(Clone, Debug)]
pub struct SwitchTable {
    /// Sorted by value.
    pub cases: Vec<(u64, Pc)>,
    pub default: Pc,
    pub scalar: Scalar,
    pub site: u32,
}

impl SwitchTable {
    pub fn target(&self, value: u64) -> Pc {
        self.cases.binary_search_by_key(&value, |case| case.0).map_or(self.default, |index| self.cases[index].1)
    }
}

/// A value that the hardware supplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Coordinate(Coordinates, usize),
    WarpWidth,
}

/// A local that lives in memory.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// Holds its address.
    pub register: Reg,
    pub size: u64,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default)]
pub struct FunctionCode {
    pub source: Option<FunctionId>,
    /// By local: its register, and whether that holds its address.
    pub locals: Vec<Option<(Reg, bool)>>,
    /// In traced code: for a variable that is declared without a value, the register that says if it has one yet.
    pub assigned: BTreeMap<Reg, Reg>,
    pub entry: Pc,
    pub length: u32,
    pub register_count: u32,
    /// Every register, and whether it has 64 bits.
    pub registers: Vec<(Reg, bool)>,
    /// Those of them that can change what a kernel does next.
    pub steering: Vec<(Reg, bool)>,
    pub parameters: Vec<(Reg, Scalar)>,
    pub changes_parameters: bool,
    pub result: Option<Scalar>,
    pub constants: Vec<(Reg, u64)>,
    pub specials: Vec<(Reg, Special)>,
    /// A range of [`Unit::slots`].
    pub slots: std::ops::Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct StepSite {
    pub span: Span,
    pub kind: StepKind,
    pub counter: u32,
}

/// All the code that the host, or one kernel, can reach. A kernel is the first function of its unit.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub ops: Vec<Op>,
    pub functions: Vec<FunctionCode>,
    pub function_index: BTreeMap<FunctionId, usize>,
    pub slots: Vec<Slot>,
    pub addresses: Vec<Address>,
    pub accesses: Vec<Access>,
    pub calls: Vec<CallSite>,
    pub switches: Vec<SwitchTable>,
    pub branches: Vec<Span>,
    pub steps: Vec<StepSite>,
    /// The declarations without a value that no [`Op::Forget`] follows.
    pub unfollowed: Vec<Pc>,
    /// Where each of the user's statements begins in the host's code, in order.
    pub host_steps: Vec<(Pc, Span, StepKind)>,
    pub values: Vec<ValueSite>,
    pub counters: usize,
    /// For the host, each instruction as its hot loop runs it.
    pub quick: Vec<Quick>,
    /// One for each instruction.
    pub places: Vec<OpPlace>,
    /// The variables of [`Op::Forget`].
    pub forgotten: Vec<Origin>,
    /// For a kernel, the pointers through which it may write. Absent if that cannot be told.
    pub written: Option<Vec<Written>>,
    pub answers: RefCell<FxHashMap<Question, bool>>,
    pub shared: Vec<GlobalId>,
}

impl Unit {
    pub fn place(&self, pc: Pc) -> Span {
        self.places[pc as usize].span
    }

    /// The call that a frame returns to.
    pub fn call_before(&self, return_pc: Pc) -> Option<&CallSite> {
        match self.ops.get(return_pc.checked_sub(1)? as usize)? {
            Op::Call { site } => Some(&self.calls[*site as usize]),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_instruction_stays_small() {
        assert!(size_of::<super::Op>() <= 24);
    }
}
