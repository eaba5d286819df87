//! Values, places and memory.

use ir::{
    BinaryOp, Call, CompareOp, Coordinates, Expr, ExprKind, Intrinsic, Place, PlaceKind, Scalar, Storage, TypeId,
    UnaryOp,
};

use super::{Access, Guard, Indexing, Set, Target, Tracer, Value};
use crate::lone::affine::{Affine, Atom, Origin};
use crate::lone::inputs::{Home, leaves};

impl Tracer<'_> {
    pub(super) fn evaluate(&mut self, expr: &Expr) -> Value {
        self.nested(|tracer| tracer.compute(expr))
    }

    fn compute(&mut self, expr: &Expr) -> Value {
        let value = match &expr.kind {
            ExprKind::Constant(bits) => {
                Value::of(Affine::constant(expr.ty.map_or(0, |scalar| scalar.extend(*bits)) as f64))
            }
            ExprKind::Load(place) => {
                let address = self.address(place);
                self.load(&address, place.ty)
            }
            ExprKind::Address(place) => self.address(place),
            ExprKind::Function(_) | ExprKind::Launch { .. } => Value::default(),
            ExprKind::Convert(operand) if operand.ty.is_some_and(Scalar::is_float) => {
                Value { inputs: self.evaluate(operand).inputs, ..Value::of(self.anything()) }
            }
            ExprKind::Convert(operand) => self.evaluate(operand),
            ExprKind::Unary(op, operand) => {
                let Value { sum, inputs, if_true, if_false, .. } = self.evaluate(operand);
                match op {
                    UnaryOp::Negate => Value { inputs, ..Value::of(sum.times(-1.0)) },
                    UnaryOp::Complement => Value { inputs, ..Value::of(sum.times(-1.0).shifted(-1.0)) },
                    UnaryOp::Not => Value { if_true: if_false, if_false: if_true, ..self.truth(inputs) },
                }
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.evaluate(left), self.evaluate(right));
                self.binary(*op, &left, &right, expr.ty)
            }
            ExprKind::Compare(op, left, right) => self.compare(*op, left, right),
            ExprKind::Offset { pointer, index, stride } => {
                let (pointer, index) = (self.evaluate(pointer), self.evaluate(index));
                advanced(pointer, &index, *stride as f64)
            }
            ExprKind::And(left, right) => self.short_circuit(left, right, true),
            ExprKind::Or(left, right) => self.short_circuit(left, right, false),
            ExprKind::Conditional { test, then, otherwise } => {
                self.branch(test, |tracer, taken| tracer.evaluate(if taken { then } else { otherwise }))
            }
            ExprKind::Store { place, value } => {
                let (value, address) = (self.evaluate(value), self.address(place));
                self.store(&address, place.ty, value.clone());
                value
            }
            ExprKind::Update { place, op, operand, yields_old } => {
                let (by, address) = (self.evaluate(operand), self.address(place));
                let old = self.load(&address, place.ty);
                let new = self.binary(*op, &old, &by, operand.ty);
                self.store(&address, place.ty, new.clone());
                if *yields_old { old } else { new }
            }
            ExprKind::Call(call) => self.invoke(call, expr.ty),
            ExprKind::Sequence { first, value } => {
                self.statements(first);
                value.as_ref().map(|value| self.evaluate(value)).unwrap_or_default()
            }
        };
        self.trace.uses.any |= value.inputs;
        value
    }

    /// The outcome of a test that is the same for any launch.
    pub(super) fn settled(&self, test: &Expr) -> Option<bool> {
        match &test.kind {
            ExprKind::Call(call) => matches!(self.intrinsic(call)?, Intrinsic::OnDevice).then_some(true),
            _ => test.as_constant().map(|bits| bits != 0),
        }
    }

    fn intrinsic(&self, call: &Call) -> Option<Intrinsic> {
        let ExprKind::Function(function) = call.callee.kind else { return None };
        let function = &self.subject.module.functions[function];
        Intrinsic::named(&function.name).filter(|_| function.body.is_none())
    }

    fn invoke(&mut self, call: &Call, result: Option<Scalar>) -> Value {
        let arguments: Vec<_> = call.arguments.iter().map(|argument| self.evaluate(argument)).collect();
        let inputs = arguments.iter().fold(Set::default(), |inputs, argument| inputs | argument.inputs);
        match (self.intrinsic(call), &call.callee.kind, arguments.first()) {
            (Some(Intrinsic::WarpWidth), ..) => return Value::of(Affine::constant(32.0)),
            (Some(Intrinsic::Atomic(_)), _, Some(address)) => {
                self.trace.uses.atomic_index |= address.inputs;
                self.access(address, result.map_or(1, Scalar::size), true);
            }
            (Some(Intrinsic::Pure(_)), ..) => self.trace.uses.grows_fast |= inputs,
            (None, &ExprKind::Function(function), _) => return self.call(function, arguments),
            _ => {}
        }
        Value { inputs, ..Value::of(self.anything()) }
    }

    fn truth(&mut self, inputs: Set) -> Value {
        Value { inputs, ..Value::of(self.between(0.0, 1.0)) }
    }

    /// `&&` goes on to its right side if the left is true, and `||` if it is false.
    fn short_circuit(&mut self, left: &Expr, right: &Expr, goes_on_if: bool) -> Value {
        let going_on = |value: &Value| if goes_on_if { value.if_true.clone() } else { value.if_false.clone() };
        let left = self.evaluate(left);
        let before = self.fork();
        self.assume(&going_on(&left));
        let right = self.evaluate(right);
        self.join(before);
        let (both, outcome) = ([going_on(&left), going_on(&right)].concat(), self.truth(left.inputs | right.inputs));
        if goes_on_if { Value { if_true: both, ..outcome } } else { Value { if_false: both, ..outcome } }
    }

    fn compare(&mut self, op: CompareOp, left: &Expr, right: &Expr) -> Value {
        let is_integer = left.ty.is_some_and(|scalar| !scalar.is_float());
        let (left, right) = (self.evaluate(left), self.evaluate(right));
        let outcome = self.truth(left.inputs | right.inputs);
        let (if_true, if_false) = match op {
            _ if !is_integer => return outcome,
            CompareOp::Equal | CompareOp::NotEqual => return outcome,
            CompareOp::Less => (self.below(&left, &right, true), self.below(&right, &left, false)),
            CompareOp::LessOrEqual => (self.below(&left, &right, false), self.below(&right, &left, true)),
            CompareOp::Greater => (self.below(&right, &left, true), self.below(&left, &right, false)),
            CompareOp::GreaterOrEqual => (self.below(&right, &left, false), self.below(&left, &right, true)),
        };
        Value { if_true, if_false, ..outcome }
    }

    fn below(&self, low: &Value, high: &Value, strictly: bool) -> Vec<Guard> {
        // `i <= n` on a thread's own index is the classic slip. An array of n + 1 elements would hide it.
        let is_count =
            |input: usize| high.inputs == Set::of(input) && high.sum.as_constant() == Some(self.bounds[input].0);
        let slips = (0..self.bounds.len()).any(is_count)
            && (0..3).any(|axis| low.sum.coefficient(Atom::Thread(axis)) == 1.0)
            && self.range(&low.sum, &self.guards()).0 == 0.0;
        let sum = low.sum.plus(-1.0, &high.sum).shifted(if strictly || slips { 1.0 } else { 0.0 });
        // `i / width < height` says that `i < height * width`.
        let undivided = match sum.terms[..] {
            [(atom, 1.0)] => match self.trace.space.origin(atom) {
                Some(Origin::Quotient(of, by)) => Some(of.shifted((sum.constant - 1.0) * by + 1.0)),
                _ => None,
            },
            _ => None,
        };
        let sums = [Some(sum), undivided].into_iter().flatten().filter(|sum| !sum.terms.is_empty());
        sums.map(|sum| Guard { sum: sum.tightened(), bound: high.grows_with }).collect()
    }

    fn binary(&mut self, op: BinaryOp, left: &Value, right: &Value, ty: Option<Scalar>) -> Value {
        let inputs = left.inputs | right.inputs;
        let constants = (left.sum.as_constant(), right.sum.as_constant());
        let uses = &mut self.trace.uses;
        match (op, constants) {
            (BinaryOp::Multiply, (None, None)) => uses.grows_fast |= inputs,
            _ if ty.is_some_and(Scalar::is_float) => {}
            (BinaryOp::Multiply, (Some(_), None)) => uses.factor |= left.grows_with,
            (BinaryOp::Multiply, (None, Some(_))) => uses.factor |= right.grows_with,
            _ => {}
        }
        if matches!(op, BinaryOp::Divide | BinaryOp::Remainder) {
            uses.divisor |= right.inputs;
        }
        let sum =
            if ty.is_some_and(Scalar::is_float) { self.anything() } else { self.integer(op, &left.sum, &right.sum) };
        let grows_with = match op {
            BinaryOp::Add | BinaryOp::Multiply => left.grows_with | right.grows_with,
            _ => left.grows_with,
        };
        Value { target: left.target, inputs, grows_with, ..Value::of(sum) }
    }

    fn integer(&mut self, op: BinaryOp, left: &Affine, right: &Affine) -> Affine {
        let power = |count: f64| (1u64 << (count as u32).min(62)) as f64;
        let bits = |combine: fn(i64, i64) -> i64, a: f64, b: f64| Affine::constant(combine(a as i64, b as i64) as f64);
        match (op, left.as_constant(), right.as_constant()) {
            (BinaryOp::Add, ..) => left.plus(1.0, right),
            (BinaryOp::Subtract, ..) => left.plus(-1.0, right),
            (BinaryOp::Multiply, Some(factor), _) => right.times(factor),
            (BinaryOp::Multiply, _, Some(factor)) => left.times(factor),
            (BinaryOp::ShiftLeft, _, Some(count)) => left.times(power(count)),
            (BinaryOp::ShiftRight, _, Some(count)) => self.quotient(left, power(count)),
            (BinaryOp::Divide, _, Some(by)) if by > 0.0 => self.quotient(left, by),
            (BinaryOp::Remainder, _, Some(by)) if by > 0.0 => self.remainder(left, by),
            (BinaryOp::And, Some(a), Some(b)) => bits(|a, b| a & b, a, b),
            (BinaryOp::Or, Some(a), Some(b)) => bits(|a, b| a | b, a, b),
            (BinaryOp::Xor, Some(a), Some(b)) => bits(|a, b| a ^ b, a, b),
            (BinaryOp::And, _, Some(mask)) if (mask as u64).wrapping_add(1).is_power_of_two() && mask > 0.0 => {
                self.remainder(left, mask + 1.0)
            }
            _ => {
                let guards = self.guards();
                let (left, right) = (self.range(left, &guards), self.range(right, &guards));
                let most = match op {
                    BinaryOp::And if right.0 >= 0.0 => right.1,
                    BinaryOp::Remainder if right.1.is_finite() => right.1 - 1.0,
                    _ if left.0 < 0.0 => return self.anything(),
                    BinaryOp::And | BinaryOp::Divide | BinaryOp::Remainder | BinaryOp::ShiftRight => left.1,
                    _ if right.0 < 0.0 || !(left.1 + right.1).is_finite() => return self.anything(),
                    BinaryOp::Multiply => left.1 * right.1,
                    BinaryOp::ShiftLeft => left.1 * power(right.1),
                    _ => power(f64::from(u64::BITS - (left.1.max(right.1) as u64).leading_zeros())) - 1.0,
                };
                self.between(0.0, most)
            }
        }
    }

    fn quotient(&mut self, of: &Affine, by: f64) -> Affine {
        if of.terms.iter().all(|term| term.1 % by == 0.0) {
            let terms = of.terms.iter().map(|&(atom, coefficient)| (atom, coefficient / by)).collect();
            return Affine { terms, constant: (of.constant / by).trunc() };
        }
        let (least, most) = self.range(of, &[]);
        self.trace.space.unknown((least / by).trunc(), (most / by).trunc(), Origin::Quotient(of.clone(), by))
    }

    fn remainder(&mut self, of: &Affine, by: f64) -> Affine {
        match of.as_constant() {
            Some(constant) => Affine::constant(constant % by),
            None => self.trace.space.unknown(0.0, by - 1.0, Origin::Remainder(of.clone(), by)),
        }
    }

    pub(super) fn address(&mut self, place: &Place) -> Value {
        match &place.kind {
            PlaceKind::Local(local) => Value::pointer(self.local(*local)),
            PlaceKind::Global(global) => {
                let input = self.subject.inputs.iter().position(|input| input.home == Home::Symbol(*global));
                Value::pointer(input.map_or(Target::Global(*global), Target::Input))
            }
            PlaceKind::Deref(pointer) => self.evaluate(pointer),
            PlaceKind::Field { base, offset } => {
                advanced(self.address(base), &Value::of(Affine::constant(*offset as f64)), 1.0)
            }
            PlaceKind::Index { base, index } => {
                let types = &self.subject.module.types;
                let (array, index) = (self.address(base), self.evaluate(index));
                if let (Some(&Some(length)), false) = (types.dimensions(base.ty).0.first(), self.rehearsing) {
                    let indexing = Indexing { index: index.sum.clone(), length: length as f64, guards: self.guards() };
                    self.trace.indexings.push(indexing);
                }
                advanced(array, &index, types.size(place.ty) as f64)
            }
        }
    }

    pub(super) fn record(&mut self, address: &Value, ty: TypeId, writes: bool) {
        self.access(address, self.subject.module.types.size(ty), writes);
    }

    fn access(&mut self, address: &Value, width: u64, writes: bool) {
        if let (Some(target @ (Target::Input(_) | Target::Global(_))), false) = (address.target, self.rehearsing) {
            let (offset, inputs, guards) = (address.sum.clone(), address.inputs, self.guards());
            self.trace.accesses.push(Access { target, offset, width: width as f64, writes, inputs, guards });
        }
    }

    fn load(&mut self, address: &Value, ty: TypeId) -> Value {
        let module = self.subject.module;
        let offset = address.sum.as_constant().map(|offset| offset as i64);
        match (address.target, offset) {
            (Some(local @ Target::Local(..)), Some(offset)) => {
                if let Some(value) = self.state.as_ref().and_then(|state| state.locals.get(&(local, offset))) {
                    return value.clone();
                }
            }
            (Some(Target::Global(global)), Some(offset @ 0..12)) => {
                if let Storage::Coordinates(coordinates) = module.globals[global].storage {
                    return Value::of(self.coordinate(coordinates, offset as usize / 4));
                }
            }
            _ => {}
        }
        self.record(address, ty, false);
        let mut inputs = address.target.and_then(|target| self.stored.get(&target).copied()).unwrap_or_default();
        let mut bounds = (f64::NEG_INFINITY, f64::INFINITY);
        if let Some(Target::Input(array)) = address.target {
            let within = address.sum.constant as u64 % self.subject.inputs[array].element_size(&module.types);
            let is_here = |home: &Home| matches!(*home, Home::Element { array: of, offset, .. } if (of, offset) == (array, within));
            if let Some(inner) = self.subject.inputs.iter().position(|input| is_here(&input.home)) {
                return Value::pointer(Target::Input(inner));
            }
            self.trace.uses.read |= Set::of(array);
            inputs |= Set::of(array);
            bounds = self.bounds[array];
        }
        if module.types.size(ty) == 1 {
            bounds = (bounds.0.max(-128.0), bounds.1.min(255.0));
        }
        Value { inputs, ..Value::of(self.between(bounds.0, bounds.1)) }
    }

    fn coordinate(&mut self, coordinates: Coordinates, axis: usize) -> Affine {
        match coordinates {
            Coordinates::ThreadIndex => {
                self.trace.thread_axes[axis] = true;
                Affine::atom(Atom::Thread(axis))
            }
            Coordinates::BlockIndex => {
                self.trace.block_axes[axis] = true;
                Affine::atom(Atom::Block(axis))
            }
            Coordinates::BlockSize => Affine::constant(self.trace.space.block[axis].into()),
            Coordinates::GridSize => Affine::constant(self.trace.space.grid[axis].into()),
        }
    }

    fn store(&mut self, address: &Value, ty: TypeId, value: Value) {
        self.record(address, ty, true);
        match (address.target, address.sum.as_constant()) {
            (Some(local @ Target::Local(..)), Some(offset)) => self.set(local, offset as i64, value),
            (Some(Target::Input(_)) | None, _) => {}
            (Some(array), _) => {
                *self.stored.entry(array).or_default() |= value.inputs;
                if let Some(state) = &mut self.state {
                    state.locals.retain(|(target, _), _| *target != array);
                }
            }
        }
    }

    pub(super) fn copy(&mut self, to: &Place, from: &Place) {
        let (source, destination) = (self.address(from), self.address(to));
        for leaf in leaves(&self.subject.module.types, to.ty) {
            let offset = Value::of(Affine::constant(leaf.offset as f64));
            let value = self.load(&advanced(source.clone(), &offset, 1.0), leaf.ty);
            self.store(&advanced(destination.clone(), &offset, 1.0), leaf.ty, value);
        }
    }
}

fn advanced(pointer: Value, index: &Value, stride: f64) -> Value {
    Value { sum: pointer.sum.plus(stride, &index.sum), inputs: pointer.inputs | index.inputs, ..pointer }
}
