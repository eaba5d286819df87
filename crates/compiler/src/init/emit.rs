//! The beginning and the end of an object's life, and the temporaries of a full expression.

use base::{Span, message};
use ir::{BinaryOp, CompareOp, Expr, Place, Scalar, Stmt, Storage};

use super::{Init, Position};
use crate::body::Temporary;
use crate::code;
use crate::compiler::Compiler;
use crate::error::{Res, error};
use crate::types::{Length, Ty};

impl Compiler<'_> {
    /// Aims an initialisation at an object. Its place may be evaluated many times.
    pub fn emit(&mut self, init: Init, to: Place, ty: Ty, out: &mut Vec<Stmt>) -> Res<()> {
        let span = to.span;
        // An empty base shares its one byte with something else.
        let is_empty = ty.class().is_some_and(|class| self.classes[class].traits.is_empty);
        match init {
            Init::Nothing => {}
            Init::Zero if is_empty => {}
            Init::Zero if self.types.is_variable_length(ty) => {
                let arguments =
                    vec![code::address(to), Expr::constant(0, Scalar::I32, span), self.size_code(ty, span)?];
                out.push(Stmt::Eval(self.call_library("memset", arguments, span)?));
            }
            Init::Zero => out.push(Stmt::Zero(to)),
            Init::Scalar(value) => out.push(code::store(to, value)),
            Init::Copy(from) if is_empty => code::discard_place(from, out),
            Init::Copy(from) => out.push(Stmt::Copy { to, from }),
            Init::Call(mut call, span) => {
                call.arguments.insert(0, code::address(to));
                out.push(Stmt::Eval(Expr { kind: ir::ExprKind::Call(call), ty: None, span }));
            }
            Init::Parts(parts) => {
                for part in parts {
                    let place = match part.at {
                        Position::Offset(offset, _) => code::field(to.clone(), offset, self.lower(part.ty), span),
                        Position::Index(index) => self.element_place(
                            to.clone(),
                            Expr::constant(index.into(), Scalar::U32, span),
                            part.ty,
                            span,
                        )?,
                    };
                    match (part.at, part.init) {
                        (Position::Offset(_, Some(bits)), Init::Scalar(value)) => {
                            let stored = self.store_bits(place, bits, part.ty, value);
                            code::discard(stored, out);
                        }
                        (_, init) => self.emit(init, place, part.ty, out)?,
                    }
                }
            }
            Init::Each(from, counter, init) => {
                let Some((element, length)) = self.types.element(ty) else { return Ok(()) };
                let mut body = Vec::new();
                let place =
                    self.element_place(to, code::load(self.local_place(counter, span), Scalar::U64), element, span)?;
                self.emit(*init, place, element, &mut body)?;
                out.extend(self.count_up(counter, from, length, body, span)?);
            }
            Init::Sequence(steps) => steps.into_iter().try_for_each(|step| self.emit(step, to.clone(), ty, out))?,
            Init::Run(statements) => out.extend(statements),
            Init::Address(local) => out.push(code::declare(local, code::address(to))),
            Init::Choice(test, arms) => {
                let ([then, otherwise], mut bodies) = (*arms, [Vec::new(), Vec::new()]);
                self.emit(then, to.clone(), ty, &mut bodies[0])?;
                self.emit(otherwise, to, ty, &mut bodies[1])?;
                let [then, otherwise] = bodies;
                out.push(code::branch(test, then, otherwise));
            }
        }
        Ok(())
    }

    /// `for (counter = from; counter < length; counter++) body`.
    pub fn count_up(
        &mut self,
        counter: ir::LocalId,
        from: u64,
        length: Length,
        body: Vec<Stmt>,
        span: Span,
    ) -> Res<[Stmt; 2]> {
        let place = self.local_place(counter, span);
        let test = code::compare(
            CompareOp::Less,
            code::load(place.clone(), Scalar::U64),
            self.length_code(length, span)?,
            span,
        );
        let advance = code::update(place, BinaryOp::Add, code::size(1, span));
        Ok([code::declare(counter, code::size(from, span)), code::repeat(Some(test), body, vec![advance])])
    }

    pub fn needs_destruction(&self, ty: Ty) -> bool {
        !self.has_trait(ty, |traits| traits.trivial_destroy)
    }

    /// Ends the life of an object whose exact type is `ty`. Its place may be evaluated many times.
    pub fn destroy(&mut self, object: Place, ty: Ty) -> Res<Vec<Stmt>> {
        let span = object.span;
        if !self.needs_destruction(ty) {
            return Ok(Vec::new());
        }
        if let Some((element, length)) = self.types.element(ty) {
            let counter = self.new_local("", Ty::SIZE, span);
            let place = self.local_place(counter, span);
            let index = code::load(place.clone(), Scalar::U64);
            let last = self.element_place(object, index.clone(), element, span)?;
            let mut body = vec![code::update(place, BinaryOp::Subtract, code::size(1, span))];
            body.extend(self.destroy(last, element)?);
            let repeat = code::repeat(Some(code::convert(index, Scalar::Bool)), body, Vec::new());
            return Ok(vec![code::declare(counter, self.length_code(length, span)?), repeat]);
        }
        let Some(destructor) = ty.class().and_then(|class| self.destructor(class)) else {
            return error(span, message!("incomplete-type", name = self.type_name(ty)));
        };
        self.check_callable(destructor, span)?;
        Ok(vec![Stmt::Eval(code::call(self.function_code(destructor, span), vec![code::address(object)], None, span))])
    }

    /// Gives a value a place, until the end of the full expression.
    pub fn materialize(&mut self, init: Init, ty: Ty, span: Span) -> Res<Place> {
        self.layout(ty, span)?;
        let mut first = Vec::new();
        let place = if self.frame.has_static_temporaries {
            let global = self.add_global("", ty, Storage::Host, span);
            self.emit(init, self.global_place(global, span), ty, &mut first)?;
            self.register_destructor(global, ty, span, &mut first)?;
            self.global_place(global, span)
        } else {
            let local = self.new_local("", ty, span);
            self.emit(init, self.local_place(local, span), ty, &mut first)?;
            self.destroy_later(local, ty, &mut first)?;
            self.local_place(local, span)
        };
        Ok(self.dereference(code::after(first, code::address(place)), ty, span))
    }

    fn destroy_later(&mut self, local: ir::LocalId, ty: Ty, out: &mut Vec<Stmt>) -> Res<()> {
        let span = self.frame.locals[local.index()].span;
        if self.frame.is_unevaluated || !self.needs_destruction(ty) {
            return Ok(());
        }
        let mut destroy = self.destroy(self.local_place(local, span), ty)?;
        if self.frame.is_conditional {
            let flag = self.new_local("", Ty::BOOL, span);
            let place = self.local_place(flag, span);
            self.frame.preparations.push(code::declare(flag, Expr::constant(0, Scalar::Bool, span)));
            out.push(code::store(place.clone(), Expr::constant(1, Scalar::Bool, span)));
            destroy = vec![code::branch(code::load(place, Scalar::Bool), destroy, Vec::new())];
        }
        self.frame.temporaries.push(Temporary { local, destroy });
        Ok(())
    }

    /// Compiles a full expression. Returns what must run before it, its result, and what must run after it.
    pub fn full<T>(&mut self, work: impl FnOnce(&mut Self) -> Res<T>) -> Res<(Vec<Stmt>, T, Vec<Stmt>)> {
        let outer = (std::mem::take(&mut self.frame.preparations), std::mem::take(&mut self.frame.temporaries));
        let result = work(self);
        let before = std::mem::replace(&mut self.frame.preparations, outer.0);
        let temporaries = std::mem::replace(&mut self.frame.temporaries, outer.1);
        Ok((before, result?, temporaries.into_iter().rev().flat_map(|temporary| temporary.destroy).collect()))
    }

    pub fn full_statements(&mut self, work: impl FnOnce(&mut Self, &mut Vec<Stmt>) -> Res<()>) -> Res<Vec<Stmt>> {
        let mut statements = Vec::new();
        self.full_into(&mut statements, work)?;
        Ok(statements)
    }

    pub fn full_into<T>(
        &mut self,
        out: &mut Vec<Stmt>,
        work: impl FnOnce(&mut Self, &mut Vec<Stmt>) -> Res<T>,
    ) -> Res<T> {
        let mut statements = Vec::new();
        let (before, result, after) = self.full(|this| work(this, &mut statements))?;
        out.extend(before.into_iter().chain(statements).chain(after));
        Ok(result)
    }

    pub fn full_value(&mut self, ty: Ty, work: impl FnOnce(&mut Self) -> Res<Expr>) -> Res<Expr> {
        let (mut first, value, after) = self.full(work)?;
        let value = if after.is_empty() { value } else { self.keep(value, ty, &mut first) };
        first.extend(after);
        Ok(code::after(first, value))
    }

    /// Computes a value now, and returns an expression that repeats it.
    pub fn keep(&mut self, value: Expr, ty: Ty, out: &mut Vec<Stmt>) -> Expr {
        if value.as_constant().is_some() {
            return value;
        }
        let (scalar, span) = (code::scalar_of(&value), value.span);
        let local = self.new_local("", ty, span);
        out.push(code::declare(local, value));
        code::load(self.local_place(local, span), scalar)
    }

    /// Computes a place now if need be, so that it can be named again.
    pub fn stabilize(&mut self, place: Place, ty: Ty, out: &mut Vec<Stmt>) -> Place {
        if code::is_stable(&place) {
            return place;
        }
        let (pointer, span) = (self.types.pointer(ty), place.span);
        let address = self.keep(code::address(place), pointer, out);
        self.dereference(address, ty, span)
    }
}
