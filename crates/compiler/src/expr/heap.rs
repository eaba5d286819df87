//! `new` and `delete`.
//!
//! An array whose elements have destructors keeps its length just before its first element.

use base::{Span, message};
use ir::{BinaryOp, Expr, Scalar, Stmt};
use syntax::tree::{self, Operator};

use super::{Category, Value};
use crate::code;
use crate::compiler::{Compiler, GLOBAL_SCOPE};
use crate::error::{Res, error};
use crate::names::{Entity, Key};
use crate::overload::Call;
use crate::types::Ty;

const LENGTH_BYTES: u64 = Scalar::U64.size();

impl Compiler<'_> {
    /// Calls the class's own `operator new` or `operator delete`, or else the global one.
    fn call_allocator(&mut self, op: Operator, object: Ty, mut arguments: Vec<Value>, span: Span) -> Res<Value> {
        let key = Key::Operator(op);
        let own = self.types.innermost(object).class().and_then(|class| self.find_member(class, &key));
        let mut callables = Entity::callables(own);
        let fits = !self.viable(&callables, Call::new(&arguments, span)).is_empty();
        if !fits && !callables.is_empty() && matches!(op, Operator::Delete | Operator::DeleteArray) {
            arguments.push(Value::scalar(Ty::SIZE, self.size_code(object, span)?));
        } else if !fits {
            callables = Entity::callables(self.lookup_in(GLOBAL_SCOPE, &key, span));
        }
        let function = self.select(&callables, Call::new(&arguments, span), |_| key.to_string())?;
        self.call_function(function, None, arguments, span)
    }

    fn header_bytes(&mut self, element: Ty, span: Span) -> Res<u64> {
        let (_, align) = self.layout(element, span)?;
        Ok(if self.needs_destruction(element) { align.max(LENGTH_BYTES) } else { 0 })
    }

    fn length_slot(&mut self, first_element: Expr) -> ir::Place {
        let span = first_element.span;
        self.dereference(code::offset_by(first_element, -(LENGTH_BYTES as i64)), Ty::SIZE, span)
    }

    #[inline(never)]
    pub(super) fn new_expr(&mut self, new: &tree::New, span: Span) -> Res<Value> {
        let (placement, initializer) = (self.arguments(&new.placement)?, self.initializer(new.init.as_ref())?);
        let mut first = Vec::new();
        let ty = match &new.ty.kind {
            // The length is computed here, not before the whole expression as an array variable's is.
            tree::TypeKind::Array { element, length: Some(length) } => {
                let (element, length) = (self.resolve_type(element)?, self.expr(length)?);
                let length = self.integer_operand(length)?;
                let length = self.hold_length(length.code, &mut first);
                self.types.array(element, length)
            }
            _ => self.deduce_declared(&new.ty, &initializer, span)?,
        };
        let (ty, init) = self.initialize_variable(ty, initializer, span)?;
        let array = self.types.element(ty);
        let header = match array {
            Some((element, _)) if placement.is_empty() => self.header_bytes(element, span)?,
            _ => 0,
        };
        let size = self.size_code(ty, span)?;
        let size =
            Value::scalar(Ty::SIZE, if header == 0 { size } else { code::binary_with(BinaryOp::Add, size, header) });
        let op = if array.is_some() { Operator::NewArray } else { Operator::New };
        let memory = self.call_allocator(op, ty, std::iter::once(size).chain(placement).collect(), span)?;
        let memory = code::offset_by(self.read(memory)?.code, header as i64);

        let pointer_type = self.types.pointer(array.map_or(ty, |(element, _)| element));
        let pointer = self.keep(memory, pointer_type, &mut first);
        if let Some((_, length)) = array.filter(|_| header > 0) {
            first.push(code::store(self.length_slot(pointer.clone()), self.length_code(length, span)?));
        }
        let object = self.dereference(pointer.clone(), ty, span);
        self.emit(init, object, ty, &mut first)?;
        Ok(Value::scalar(pointer_type, code::after(first, pointer)))
    }

    #[inline(never)]
    pub(super) fn delete_expr(&mut self, is_array: bool, written: &tree::Expr, span: Span) -> Res<Value> {
        let value = self.expr(written)?;
        let pointer = self.scalar_operand(value)?;
        let Some(ty) = self.types.pointee(pointer.ty).map(Ty::unqualified) else {
            return error(
                span,
                message!("not-a-pointer", value = self.quote(written.span), from = self.type_name(pointer.ty)),
            );
        };
        let is_complete = self.types.innermost(ty).class().map_or(Ok(true), |class| self.try_complete(class, span))?;
        let (op, raw) = (if is_array { Operator::DeleteArray } else { Operator::Delete }, self.types.pointer(Ty::VOID));
        if !is_complete || !self.needs_destruction(ty) {
            return self.call_allocator(op, ty, vec![Value::scalar(raw, pointer.code)], span);
        }
        let (mut first, mut body) = (Vec::new(), Vec::new());
        let pointer = self.keep(pointer.code, pointer.ty, &mut first);
        let is_there = code::convert(pointer.clone(), Scalar::Bool);
        let memory = if is_array {
            self.destroy_elements(pointer, ty, &mut body)?
        } else {
            self.destroy_pointee(pointer, ty, &mut body)?
        };
        let freed = self.call_allocator(op, ty, vec![Value::scalar(raw, memory)], span)?;
        self.discard(freed, &mut body)?;
        first.push(code::branch(is_there, body, Vec::new()));
        Ok(Value::void(first, span))
    }

    /// Returns the address that was allocated.
    fn destroy_elements(&mut self, pointer: Expr, element: Ty, out: &mut Vec<Stmt>) -> Res<Expr> {
        let span = pointer.span;
        let length = code::load(self.length_slot(pointer.clone()), Scalar::U64);
        let length = self.hold_length(length, out);
        let ty = self.types.array(element, length);
        let array = self.dereference(pointer.clone(), ty, span);
        out.extend(self.destroy(array, ty)?);
        Ok(code::offset_by(pointer, -(self.header_bytes(element, span)? as i64)))
    }

    /// Returns the address that was allocated.
    fn destroy_pointee(&mut self, pointer: Expr, ty: Ty, out: &mut Vec<Stmt>) -> Res<Expr> {
        let (mut memory, span) = (pointer.clone(), pointer.span);
        if ty.class().is_some_and(|class| self.classes[class].is_polymorphic()) {
            let (whole, raw) = (self.whole_object(memory), self.types.pointer(Ty::VOID));
            memory = self.keep(whole, raw, out);
        }
        let object = Value::at(self.dereference(pointer, ty, span), ty, Category::Lvalue);
        out.extend(self.destroy_dynamically(object, true)?);
        Ok(memory)
    }
}
