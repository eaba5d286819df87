//! Follows a kernel once for all threads, to learn how it uses its inputs.
//!
//! Each integer is an [`Affine`] sum over the thread's coordinates and the turns of loops, and each pointer is such
//! an offset into a known array. Both arms of every branch are followed, with the test kept as a guard, and calls
//! are followed into. What cannot be kept as a sum becomes an unknown with bounds.

mod expressions;
mod statements;

use std::collections::BTreeMap;
use std::ops::{BitOr, BitOrAssign};

use base::limits::NESTING_DEPTH;
use ir::{FunctionId, GlobalId, Module};

use super::affine::{Affine, Origin, Space};
use super::inputs::{Home, Input};

/// Statements and expressions followed before giving up on the rest, which keeps a huge kernel from slowing down
/// typing. A path's copy of the variables counts too.
const FUEL: usize = 100_000;

/// Guards kept for one path. Bounding a sum tries their combinations.
const MOST_GUARDS: usize = 24;

/// Some of the inputs, by index.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Set(u64);

impl Set {
    fn of(input: usize) -> Self {
        Self(1 << input)
    }

    pub fn has(self, input: usize) -> bool {
        self.0 >> input & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOr for Set {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Set {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A local variable, by the number of its call and its index there.
    Local(u32, usize),
    Input(usize),
    Global(GlobalId),
}

/// `sum <= 0` holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Guard {
    pub sum: Affine,
    /// The inputs that the bound is made of.
    pub bound: Set,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Value {
    /// For a pointer, the bytes into its target.
    sum: Affine,
    target: Option<Target>,
    /// The numbers and arrays that it was computed from.
    inputs: Set,
    /// Those that it grows with: not the `r` of `n - r` or `n / r`.
    grows_with: Set,
    if_true: Vec<Guard>,
    if_false: Vec<Guard>,
}

#[derive(Clone, Debug, Default)]
struct State {
    locals: BTreeMap<(Target, i64), Value>,
    guards: Vec<Guard>,
}

#[derive(Clone, Debug)]
pub struct Access {
    pub target: Target,
    /// In bytes.
    pub offset: Affine,
    pub width: f64,
    pub writes: bool,
    /// The inputs that the offset was computed from.
    pub inputs: Set,
    pub guards: Vec<Guard>,
}

/// An index into an array whose type gives its length.
#[derive(Clone, Debug)]
pub struct Indexing {
    pub index: Affine,
    pub length: f64,
    pub guards: Vec<Guard>,
}

/// The inputs that are put to each use. For an array, it is the use of its elements.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    pub any: Set,
    pub read: Set,
    pub branch: Set,
    pub loop_test: Set,
    /// Multiplies something that differs between threads or turns.
    pub factor: Set,
    pub divisor: Set,
    /// Multiplied by another array's element, or passed to a mathematical function.
    pub grows_fast: Set,
    pub atomic_index: Set,
}

#[derive(Clone, Debug)]
pub struct Trace {
    pub space: Space,
    pub accesses: Vec<Access>,
    pub indexings: Vec<Indexing>,
    pub uses: Uses,
    pub thread_axes: [bool; 3],
    pub block_axes: [bool; 3],
    /// False if part of the kernel was not followed, so that it may make other accesses.
    pub complete: bool,
}

/// A kernel and its inputs.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub module: &'a Module,
    pub kernel: FunctionId,
    pub inputs: &'a [Input],
}

struct Tracer<'a> {
    subject: Subject<'a>,
    /// For each input, the bounds of its value or of its elements.
    bounds: &'a [(f64, f64)],
    trace: Trace,
    /// Absent where control cannot reach.
    state: Option<State>,
    frames: Vec<statements::Frame>,
    calls: u32,
    /// The inputs that were stored in each shared or local array.
    stored: BTreeMap<Target, Set>,
    /// While a loop is tried out to see what it changes, nothing is recorded.
    rehearsing: bool,
    fuel: usize,
    depth: usize,
}

impl Subject<'_> {
    pub fn trace(self, grid: [u32; 3], block: [u32; 3], bounds: &[(f64, f64)]) -> Trace {
        let trace = Trace {
            space: Space { grid, block, unknowns: Vec::new() },
            accesses: Vec::new(),
            indexings: Vec::new(),
            uses: Uses::default(),
            thread_axes: [false; 3],
            block_axes: [false; 3],
            complete: true,
        };
        let mut state = State::default();
        for (input, Input { home, is_array, .. }) in self.inputs.iter().enumerate() {
            if let &Home::Parameter { index, offset, .. } = home {
                let value = if *is_array {
                    Value::pointer(Target::Input(input))
                } else {
                    let inputs = Set::of(input);
                    Value { inputs, grows_with: inputs, ..Value::of(Affine::constant(bounds[input].0)) }
                };
                let local = self.module.functions[self.kernel].parameters[index];
                state.locals.insert((Target::Local(0, local.index()), offset as i64), value);
            }
        }
        let mut tracer = Tracer {
            subject: self,
            bounds,
            trace,
            state: Some(state),
            frames: Vec::new(),
            calls: 0,
            stored: BTreeMap::new(),
            rehearsing: false,
            fuel: FUEL,
            depth: 0,
        };
        tracer.call(self.kernel, Vec::new());
        tracer.trace
    }
}

impl Value {
    fn of(sum: Affine) -> Self {
        Self { sum, ..Self::default() }
    }

    fn pointer(target: Target) -> Self {
        Self { target: Some(target), ..Self::default() }
    }
}

pub fn sums(guards: &[Guard]) -> Vec<Affine> {
    guards.iter().map(|guard| guard.sum.clone()).collect()
}

impl Tracer<'_> {
    /// Follows one statement or expression, unless the fuel or the stack is spent.
    fn nested<T: Default>(&mut self, follow: impl FnOnce(&mut Self) -> T) -> T {
        if self.fuel == 0 || self.depth == NESTING_DEPTH {
            self.trace.complete = false;
            return T::default();
        }
        (self.fuel, self.depth) = (self.fuel - 1, self.depth + 1);
        let result = follow(self);
        self.depth -= 1;
        result
    }

    /// The state for another path.
    fn fork(&mut self) -> Option<State> {
        let state = self.state.as_ref()?;
        self.fuel = self.fuel.saturating_sub(state.locals.len() / 4);
        Some(state.clone())
    }

    fn guards(&self) -> Vec<Guard> {
        self.state.as_ref().map_or_else(Vec::new, |state| state.guards.clone())
    }

    fn range(&self, sum: &Affine, guards: &[Guard]) -> (f64, f64) {
        let guards = if self.rehearsing { Vec::new() } else { sums(guards) };
        (self.trace.space.least(sum, &guards), self.trace.space.most(sum, &guards))
    }

    fn between(&mut self, least: f64, most: f64) -> Affine {
        self.trace.space.unknown(least, most, Origin::Other)
    }

    fn anything(&mut self) -> Affine {
        self.between(f64::NEG_INFINITY, f64::INFINITY)
    }

    /// What is known of a value that is one or the other, each under its own guards.
    fn either(&mut self, one: (&Value, &[Guard]), other: (&Value, &[Guard])) -> Value {
        if one.0 == other.0 {
            return one.0.clone();
        }
        let sum = if one.0.sum == other.0.sum {
            one.0.sum.clone()
        } else {
            let ranges = [one, other].map(|(value, guards)| self.range(&value.sum, guards));
            self.between(ranges[0].0.min(ranges[1].0), ranges[0].1.max(ranges[1].1))
        };
        let targets = (one.0.target, other.0.target);
        self.trace.complete &= targets.0 == targets.1 || targets.0.is_none() || targets.1.is_none();
        Value {
            target: targets.0.or(targets.1),
            inputs: one.0.inputs | other.0.inputs,
            grows_with: one.0.grows_with | other.0.grows_with,
            ..Value::of(sum)
        }
    }

    /// Control also arrives here from another path.
    fn join(&mut self, other: Option<State>) {
        let Some(other) = other else { return };
        let Some(mut state) = self.state.take() else { return self.state = Some(other) };
        for (place, theirs) in &other.locals {
            let joined = match state.locals.get(place) {
                Some(ours) if ours == theirs => continue,
                Some(ours) => self.either((ours, &state.guards), (theirs, &other.guards)),
                None => theirs.clone(),
            };
            state.locals.insert(*place, joined);
        }
        state.guards.retain(|guard| other.guards.contains(guard));
        self.state = Some(state);
    }

    fn assume(&mut self, guards: &[Guard]) {
        if let Some(state) = &mut self.state {
            state.guards.extend_from_slice(guards);
            state.guards.truncate(MOST_GUARDS);
        }
    }
}
