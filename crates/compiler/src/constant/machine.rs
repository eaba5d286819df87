//! A small interpreter of the IR, which gives up at anything that only the running program knows.

use base::{Span, limits};
use ir::{
    BinaryOp, Expr, ExprKind, Intrinsic, Label, LocalId, Place, PlaceKind, Scalar, Side, Stmt, StoredPointer, Symbol,
    arith,
};
use rustc_hash::FxHashMap;

use super::memory::{Object, Piece, Target, lasting};
use super::{Calls, Constant, Culprit};
use crate::compiler::Compiler;
use crate::declare::{FnId, GlobalId, Stage};
use crate::error::{Error, Res};

/// Steps here are much cheaper than the compiler's own.
const STEPS_PER_COMPILER_STEP: u64 = 8;
const BYTES_PER_STEP: u64 = 64;
/// The first bytes of a global stay in memory, so they cost more than those that are only moved.
const KEPT_BYTES_PER_STEP: u64 = 8;

pub enum Stop {
    Break(Label),
    Return(u64),
    NotConstant(Culprit),
    /// A function that it called has a mistake.
    Failed,
}

type Run<T> = Result<T, Stop>;

fn unknown(span: Span) -> Stop {
    Stop::NotConstant(Culprit::Unknown(span))
}

pub struct Machine<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    calls: Calls,
    side: Side,
    /// The locals of the function being compiled, as they are needed. Those on the stack are numbered after them.
    outer: FxHashMap<usize, Object>,
    stack: Vec<Object>,
    /// The number of the running function's first local.
    base: usize,
    globals: FxHashMap<GlobalId, Object>,
    steps: u64,
}

impl<'c, 'a> Machine<'c, 'a> {
    /// Only `initializing` may be written to, apart from temporaries.
    pub fn run<T>(
        compiler: &'c mut Compiler<'a>,
        initializing: Option<GlobalId>,
        calls: Calls,
        span: Span,
        work: impl FnOnce(&mut Self) -> Run<T>,
    ) -> Res<Result<T, Culprit>> {
        let on_device = calls == Calls::Any
            || compiler.frame.function.is_some_and(|id| compiler.functions[id].side() == Some(Side::Device));
        let side = if on_device { Side::Device } else { Side::Host };
        let (outer, stack, globals) = Default::default();
        let mut machine = Self { compiler, calls, side, outer, stack, base: 0, globals, steps: 0 };
        if let Some(global) = initializing {
            let object = machine.blank(machine.compiler.globals[global].data.ty);
            machine.globals.insert(global, object);
        }
        let result = work(&mut machine);
        machine.compiler.spend(machine.steps / STEPS_PER_COMPILER_STEP, span)?;
        let culprit = match result {
            Ok(value) => return Ok(Ok(value)),
            Err(Stop::Failed) => return Err(Error::Reported),
            Err(Stop::Break(_) | Stop::Return(_)) => Culprit::Unknown(span),
            Err(Stop::NotConstant(Culprit::TooLong(_))) => Culprit::TooLong(span),
            Err(Stop::NotConstant(culprit)) => culprit,
        };
        Ok(Err(culprit))
    }

    pub fn constant(&mut self, value: &Expr) -> Run<Constant> {
        let bits = self.expr(value)?;
        if value.ty == Some(Scalar::Pointer) {
            lasting(bits).ok_or(unknown(value.span))
        } else {
            Ok(Constant::Bits(bits))
        }
    }

    pub fn initialize(&mut self, global: GlobalId, code: &[Stmt]) -> Run<()> {
        self.block(code)?;
        let Object { mut bytes, pointers: offsets, .. } = self.globals.remove(&global).unwrap_or_default();
        let data = &mut self.compiler.globals[global].data;
        let mut pointers = Vec::new();
        for at in offsets {
            let Some(slot) = bytes.get_mut(at..).and_then(|rest| rest.first_chunk_mut()) else { continue };
            let (to, addend) = match lasting(u64::from_le_bytes(*slot)).ok_or(unknown(data.span))? {
                Constant::Bits(_) => continue,
                Constant::Function(function) => (Symbol::Function(ir::FunctionId::new(function.index())), 0),
                Constant::Address(global, offset) => (Symbol::Global(ir::GlobalId::new(global.index())), offset),
            };
            *slot = [0; 8];
            pointers.push(StoredPointer { at: at as u64, to, addend });
        }
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        self.steps += bytes.len() as u64 / KEPT_BYTES_PER_STEP;
        (data.bytes, data.pointers) = (bytes, pointers);
        Ok(())
    }

    fn blank(&self, ty: ir::TypeId) -> Object {
        let size = self.compiler.ir_types.size(ty).try_into().unwrap_or(usize::MAX);
        Object { size, is_readable: true, is_writable: true, ..Object::default() }
    }

    /// Of the function being compiled, only temporaries and named constants have values.
    fn outer_local(&self, index: usize) -> Option<Object> {
        let frame = &self.compiler.frame;
        let local = frame.locals.get(index)?;
        let mut object = self.blank(local.ty);
        match (frame.constants.get(&LocalId::new(index)), self.compiler.ir_types.scalar(local.ty)) {
            (Some(&bits), Some(scalar)) => object.write(0, scalar.size(), &Piece::of(bits, scalar))?,
            _ => object.is_readable = false,
        }
        object.is_writable = local.name.is_empty();
        Some(object)
    }

    fn load_global(&mut self, id: GlobalId) -> Option<Object> {
        let global = Some(&self.compiler.globals[id]).filter(|global| global.is_constant)?;
        self.steps += global.data.bytes.len() as u64 / BYTES_PER_STEP;
        let mut object = Object { bytes: global.data.bytes.clone(), ..self.blank(global.data.ty) };
        for pointer in &global.data.pointers {
            let target = match pointer.to {
                Symbol::Global(global) => Target::Global(GlobalId::new(global.index())),
                Symbol::Function(function) => Target::Function(FnId::new(function.index())),
            };
            let address = target.address().wrapping_add_signed(pointer.addend);
            object.write(pointer.at as i64, Scalar::Pointer.size(), &Piece::of(address, Scalar::Pointer))?;
        }
        Some(Object { is_writable: false, ..object })
    }

    fn object(&mut self, address: u64) -> Option<(&mut Object, i64)> {
        let (target, offset) = Target::of(address)?;
        let outer_count = self.compiler.frame.locals.len();
        let object = match target {
            Target::Local(index) if index >= outer_count => self.stack.get_mut(index - outer_count)?,
            Target::Local(index) => {
                if !self.outer.contains_key(&index) {
                    self.outer.insert(index, self.outer_local(index)?);
                }
                self.outer.get_mut(&index)?
            }
            Target::Global(global) => {
                if !self.globals.contains_key(&global) {
                    let object = self.load_global(global)?;
                    self.globals.insert(global, object);
                }
                self.globals.get_mut(&global)?
            }
            Target::Function(_) => return None,
        };
        Some((object, offset))
    }

    fn read(&mut self, address: u64, size: u64, span: Span) -> Run<Piece> {
        let piece = self.object(address).and_then(|(object, offset)| object.read(offset, size)).ok_or(unknown(span))?;
        self.steps += piece.len() as u64 / BYTES_PER_STEP;
        Ok(piece)
    }

    fn write(&mut self, address: u64, size: u64, piece: &Piece, span: Span) -> Run<()> {
        let (object, offset) = self.object(address).ok_or(unknown(span))?;
        let held = object.bytes.len();
        object.write(offset, size, piece).ok_or(unknown(span))?;
        // A temporary that this computation has not written belongs to an earlier statement.
        object.is_readable = true;
        self.steps += (object.bytes.len() - held + (size as usize).min(held)) as u64 / BYTES_PER_STEP;
        Ok(())
    }

    fn load(&mut self, address: u64, ty: Scalar, span: Span) -> Run<u64> {
        Ok(self.read(address, ty.size(), span)?.value(ty))
    }

    fn store(&mut self, address: u64, bits: u64, ty: Scalar, span: Span) -> Run<u64> {
        self.write(address, ty.size(), &Piece::of(bits, ty), span).map(|()| bits)
    }

    fn local(&self, local: LocalId) -> u64 {
        Target::Local(self.base + local.index()).address()
    }

    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        self.steps += 1;
        if self.steps > limits::CONSTANT_STEPS || self.compiler.is_stack_full() {
            return Err(Stop::NotConstant(Culprit::TooLong(self.compiler.blame)));
        }
        self.compiler.constant_levels += 1;
        let result = work(self);
        self.compiler.constant_levels -= 1;
        result
    }

    fn block(&mut self, body: &[Stmt]) -> Run<()> {
        self.nested(|this| body.iter().try_for_each(|statement| this.statement(statement)))
    }

    fn statement(&mut self, statement: &Stmt) -> Run<()> {
        match statement {
            Stmt::Step(_) | Stmt::Declare { value: None, .. } => Ok(()),
            Stmt::Declare { local, value: Some(value) } => {
                let bits = self.expr(value)?;
                self.store(self.local(*local), bits, scalar(value), value.span).map(drop)
            }
            Stmt::DeclareSized { bytes, .. } => Err(unknown(bytes.span)),
            Stmt::Eval(value) => self.expr(value).map(drop),
            Stmt::Copy { to, from } => self.copy(to, Some(from)),
            Stmt::Zero(to) => self.copy(to, None),
            Stmt::If { test, then, otherwise, .. } => {
                let chosen = if self.expr(test)? != 0 { then } else { otherwise };
                self.block(chosen)
            }
            Stmt::Loop(repeat) => self.repeat(repeat),
            Stmt::Switch { value, cases, .. } => {
                let value = self.expr(value)?;
                let first = cases
                    .iter()
                    .position(|case| case.values.contains(&value))
                    .or(cases.iter().position(|case| case.is_default));
                cases[first.unwrap_or(cases.len())..].iter().try_for_each(|case| self.block(&case.body))
            }
            Stmt::Block { label, body } => match self.block(body) {
                Err(Stop::Break(left)) if left == *label => Ok(()),
                other => other,
            },
            Stmt::Break(label) => Err(Stop::Break(*label)),
            Stmt::Return(value) => Err(Stop::Return(value.as_ref().map_or(Ok(0), |value| self.expr(value))?)),
        }
    }

    fn copy(&mut self, to: &Place, from: Option<&Place>) -> Run<()> {
        let size = self.compiler.ir_types.size(to.ty);
        let piece = match from {
            Some(from) => self.address(from).and_then(|address| self.read(address, size, from.span))?,
            None => Piece::default(),
        };
        let address = self.address(to)?;
        self.write(address, size, &piece, to.span)
    }

    fn repeat(&mut self, repeat: &ir::Loop) -> Run<()> {
        let mut is_tested = repeat.test_first;
        while !is_tested || repeat.test.as_ref().map_or(Ok(1), |test| self.expr(test))? != 0 {
            self.block(&repeat.body)?;
            self.block(&repeat.advance)?;
            is_tested = true;
        }
        Ok(())
    }

    fn address(&mut self, place: &Place) -> Run<u64> {
        Ok(match &place.kind {
            PlaceKind::Local(local) => self.local(*local),
            PlaceKind::Global(global) => Target::Global(GlobalId::new(global.index())).address(),
            PlaceKind::Deref(pointer) => self.expr(pointer)?,
            PlaceKind::Field { base, offset } => step(self.address(base)?, *offset as i64, place.span)?,
            PlaceKind::Index { base, index } => {
                let start = self.address(base)?;
                let stride = self.compiler.ir_types.size(place.ty) as i64;
                step(start, scalar(index).extend(self.expr(index)?).saturating_mul(stride), place.span)?
            }
        })
    }

    fn expr(&mut self, value: &Expr) -> Run<u64> {
        self.nested(|this| this.compute(value))
    }

    fn compute(&mut self, value: &Expr) -> Run<u64> {
        let (span, ty) = (value.span, scalar(value));
        Ok(match &value.kind {
            ExprKind::Constant(bits) => *bits,
            ExprKind::Load(place) => self.address(place).and_then(|address| self.load(address, ty, span))?,
            ExprKind::Address(place) => match self.address(place)? {
                // Each block has its own, so its address is not known before the launch.
                address if self.is_shared(address) => return Err(unknown(span)),
                address => address,
            },
            ExprKind::Function(function) => Target::Function(FnId::new(function.index())).address(),
            ExprKind::Convert(operand) => match self.expr(operand)? {
                address
                    if scalar(operand) == Scalar::Pointer && ty != Scalar::Bool && Target::of(address).is_some() =>
                {
                    return Err(unknown(span));
                }
                bits => arith::convert(scalar(operand), ty, bits, self.side),
            },
            ExprKind::Unary(op, operand) => arith::unary(*op, ty, self.expr(operand)?, self.side),
            ExprKind::Binary(op, left, right) => {
                let (left, right) = self.operands(*op, left, right)?;
                self.binary(*op, ty, left, right, span)?
            }
            ExprKind::Compare(op, left, right) => {
                arith::compare(*op, scalar(left), self.expr(left)?, self.expr(right)?).into()
            }
            ExprKind::Offset { pointer, index, stride } => {
                step(self.expr(pointer)?, scalar(index).extend(self.expr(index)?).saturating_mul(*stride), span)?
            }
            ExprKind::And(left, right) => (self.expr(left)? != 0 && self.expr(right)? != 0).into(),
            ExprKind::Or(left, right) => (self.expr(left)? != 0 || self.expr(right)? != 0).into(),
            ExprKind::Conditional { test, then, otherwise } => {
                let chosen = if self.expr(test)? != 0 { then } else { otherwise };
                self.expr(chosen)?
            }
            ExprKind::Store { place, value } => {
                let (bits, address) = (self.expr(value)?, self.address(place)?);
                self.store(address, bits, ty, span)?
            }
            ExprKind::Update { place, op, operand, yields_old } => self.update(place, *op, operand, *yields_old, ty)?,
            ExprKind::Call(call) => self.call(call, ty, span)?,
            ExprKind::Launch { .. } => return Err(unknown(span)),
            ExprKind::Sequence { first, value } => {
                self.block(first)?;
                value.as_ref().map_or(Ok(0), |value| self.expr(value))?
            }
        })
    }

    fn is_shared(&self, address: u64) -> bool {
        let Some((Target::Global(global), _)) = Target::of(address) else { return false };
        matches!(self.compiler.globals[global].data.storage, ir::Storage::Shared | ir::Storage::DynamicShared)
    }

    /// Two pointers may be subtracted, although neither is a number by itself.
    fn operands(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Run<(u64, u64)> {
        match (op, &left.kind, &right.kind) {
            (BinaryOp::Subtract, ExprKind::Convert(left), ExprKind::Convert(right))
                if left.ty == Some(Scalar::Pointer) && right.ty == left.ty =>
            {
                let (a, b) = (self.expr(left)?, self.expr(right)?);
                let object = |address| Target::of(address).map(|(target, _)| target);
                if object(a) == object(b) { Ok((a, b)) } else { Err(unknown(left.span)) }
            }
            _ => Ok((self.expr(left)?, self.expr(right)?)),
        }
    }

    fn binary(&self, op: BinaryOp, ty: Scalar, left: u64, right: u64, span: Span) -> Run<u64> {
        arith::binary(op, ty, left, right, self.side).ok_or(Stop::NotConstant(Culprit::DivisionByZero(span)))
    }

    fn update(&mut self, place: &Place, op: BinaryOp, operand: &Expr, yields_old: bool, ty: Scalar) -> Run<u64> {
        let (working, span) = (scalar(operand), place.span);
        let (operand, address) = (self.expr(operand)?, self.address(place)?);
        let old = self.load(address, ty, span)?;
        let new = self.binary(op, working, arith::convert(ty, working, old, self.side), operand, span)?;
        let new = self.store(address, arith::convert(working, ty, new, self.side), ty, span)?;
        Ok(if yields_old { old } else { new })
    }

    fn call(&mut self, call: &ir::Call, result: Scalar, span: Span) -> Run<u64> {
        let Some((Target::Function(id), 0)) = Target::of(self.expr(&call.callee)?) else { return Err(unknown(span)) };
        let function = &self.compiler.functions[id];
        let is_library = self.compiler.is_library(function.span);
        if !(self.calls == Calls::Any
            || is_library
            || function.specifiers.is_constexpr
            || function.is_defaulted()
            || function.tree().is_none())
        {
            return Err(unknown(span));
        }
        let arguments = call.arguments.iter().map(|argument| self.expr(argument)).collect::<Run<Vec<_>>>()?;
        let defined = self.compiler.define_for(id, span);
        let function = &self.compiler.functions[id];
        let result = match (function.code.clone(), function.stage, defined) {
            (_, Stage::Failed, _) | (.., Err(_)) => Err(Stop::Failed),
            (Some(code), ..) => self.enter(&code, call, arguments),
            (None, Stage::Waiting, _) if is_library => self.intrinsic(id, &arguments, result).ok_or(unknown(span)),
            _ => Err(unknown(span)),
        };
        // The call is what the user can change, and may be all that they can see.
        result.map_err(|stop| {
            if is_library && matches!(stop, Stop::NotConstant(Culprit::Unknown(_))) { unknown(span) } else { stop }
        })
    }

    #[inline(never)]
    fn intrinsic(&self, id: FnId, arguments: &[u64], result: Scalar) -> Option<u64> {
        let arguments = std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(0));
        match Intrinsic::named(&self.compiler.bound_name(id))? {
            Intrinsic::Pure(function) => Some(result.normalize(function(arguments))),
            Intrinsic::Unary(operation) => operation.evaluate(arguments[0], 0, self.side),
            _ => None,
        }
    }

    fn enter(&mut self, code: &crate::declare::Code, call: &ir::Call, arguments: Vec<u64>) -> Run<u64> {
        let start = self.stack.len();
        let outer = std::mem::replace(&mut self.base, self.compiler.frame.locals.len() + start);
        for local in &code.locals {
            self.stack.push(self.blank(local.ty));
        }
        self.steps += code.locals.len() as u64;
        for ((&local, bits), argument) in code.parameters.iter().zip(arguments).zip(&call.arguments) {
            self.store(self.local(local), bits, scalar(argument), argument.span)?;
        }
        let result = self.block(&code.body);
        self.base = outer;
        self.stack.truncate(start);
        match result {
            Ok(()) => Ok(0),
            Err(Stop::Return(bits)) => Ok(bits),
            Err(stop) => Err(stop),
        }
    }
}

fn scalar(value: &Expr) -> Scalar {
    value.ty.unwrap_or(Scalar::U64)
}

/// Moves a pointer, which must stay with its object.
fn step(address: u64, bytes: i64, span: Span) -> Run<u64> {
    let moved = address.wrapping_add_signed(bytes);
    let object = |address| Target::of(address).map(|(target, _)| target);
    if object(moved) == object(address) { Ok(moved) } else { Err(unknown(span)) }
}
