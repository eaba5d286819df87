//! Calls and launches.

use std::rc::Rc;

use base::{Span, message};
use ir::{Expr, ExprKind, Scalar, Stmt};
use syntax::tree::{self, BinaryOp, Operator, SegmentKind};

use super::{Form, Overloads, Value};
use crate::class::Special;
use crate::code;
use crate::compiler::Compiler;
use crate::declare::{FnId, Stage};
use crate::error::{Error, Res, error, mistake};
use crate::init::{Init, Initializer};
use crate::names::{Callable, Entity, Key};
use crate::overload::Call;
use crate::template::Argument;
use crate::types::{Length, Signature, Ty};

/// A default argument is compiled for each call, and may hold calls with defaults of their own.
const STEPS_PER_DEFAULT: usize = 16;

/// The order in which C++ has a call's operands evaluated.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// The object first, and then the arguments as the compiler likes.
    Unspecified,
    LeftFirst,
    RightFirst,
}

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn call_expr(&mut self, callee: &tree::Expr, written: &[tree::Expr], span: Span) -> Res<Value> {
        let callee = match &callee.kind {
            tree::ExprKind::Name(name) => return self.call_named(name, callee.parenthesized, written, span),
            tree::ExprKind::Member { object, arrow, member } => {
                let object = self.member_object(object, *arrow)?;
                if matches!(member.last().kind, SegmentKind::Destructor(_)) {
                    return self
                        .destroy_dynamically(object, member.segments.len() == 1)
                        .map(|effects| Value::void(effects, span));
                }
                self.member_value(object, member, callee.span)?
            }
            tree::ExprKind::Binary(op @ (BinaryOp::DotStar | BinaryOp::ArrowStar), object, pointer) => {
                return self.call_pointed_member(*op, object, pointer, written, span);
            }
            _ => self.expr(callee)?,
        };
        let arguments = self.arguments(written)?;
        self.call_value(callee, arguments, span)
    }

    #[inline(never)]
    fn call_named(
        &mut self,
        name: &tree::Name,
        is_parenthesized: bool,
        written: &[tree::Expr],
        span: Span,
    ) -> Res<Value> {
        if name.as_identifier().is_some_and(|name| &**name == "__builtin_va_start") {
            return self.start_extra_arguments(written, span);
        }
        let found = self.lookup_name(name)?;
        if found.as_ref().is_some_and(|entity| self.is_type_entity(entity)) {
            let ty = tree::Type::new(tree::TypeKind::Named(name.clone()), name.span);
            let arguments = self.arguments(written)?;
            return self.construct_value(&ty, Initializer::Parentheses(arguments), span);
        }
        let is_member = |callable: &Callable| match *callable {
            Callable::Function(id) => self.functions[id].class.is_some(),
            Callable::Template(id) => self.scopes[self.templates[id].home].class().is_some(),
        };
        let looks_further = name.segments.len() == 1
            && !name.global
            && !is_parenthesized
            && found.as_ref().is_none_or(
                |entity| matches!(entity, Entity::Functions(callables) if !callables.iter().any(is_member)),
            );
        let (entity, arguments) = if looks_further {
            let mut callables = Entity::callables(found);
            let arguments = self.arguments(written)?;
            self.add_associated(&mut callables, &Key::of(name.last()), &arguments)?;
            (if callables.is_empty() { self.require_name(name)? } else { Entity::Functions(callables) }, arguments)
        } else {
            let entity = self.require_name(name)?;
            (self.apply_arguments(entity, name.last())?, self.arguments(written)?)
        };
        let callee = self.unsettled_value(entity, name)?;
        self.call_value(callee, arguments, span)
    }

    /// Calls `object.name()` if the object has such a member, and otherwise `name(object)`.
    pub fn call_by_name(&mut self, name: &str, given: Option<&[Argument]>, object: Value) -> Res<Value> {
        let (key, span) = (Key::named(name), object.span);
        let mut callables = self.member_operators(&object, &key)?;
        let (mut object, mut arguments) = (Some(object), Vec::new());
        if callables.is_empty() {
            arguments.extend(object.take());
            self.add_associated(&mut callables, &key, &arguments)?;
        }
        let call = Call { given, object: object.as_ref(), ..Call::new(&arguments, span) };
        let function = self.select(&callables, call, |_| name.to_owned())?;
        self.call_function(function, object, arguments, span)
    }

    #[inline(never)]
    pub fn call_value(&mut self, callee: Value, arguments: Vec<Value>, span: Span) -> Res<Value> {
        if let Form::Functions(overloads) = callee.form {
            let function = self.select_among(&overloads, &arguments, span)?;
            return self.call_in_order(
                function,
                overloads.object,
                arguments,
                Order::Unspecified,
                !overloads.is_qualified,
                span,
            );
        }
        let operators = self.member_operators(&callee, &Key::Operator(Operator::Call))?;
        if !operators.is_empty() {
            let call = Call { object: Some(&callee), ..Call::new(&arguments, span) };
            let function = self.select(&operators, call, |this| this.quote(callee.span))?;
            return self.call_function(function, Some(callee), arguments, span);
        }
        let (pointer, signature) = self.function_pointer(callee)?;
        let arguments = self.pass_arguments(&signature, arguments, pointer.span, span)?;
        self.call_result(ir::Call { callee: pointer, arguments, in_order: false }, signature.result, span)
    }

    fn select_among(&mut self, overloads: &Overloads, arguments: &[Value], span: Span) -> Res<FnId> {
        let call =
            Call { given: overloads.given.as_deref(), object: overloads.object.as_ref(), ..Call::new(arguments, span) };
        self.select(&overloads.callables, call, |this| this.quote(overloads.name_span))
    }

    fn function_pointer(&mut self, callee: Value) -> Res<(Expr, Rc<Signature>)> {
        let failure = message!("not-a-function", value = self.quote(callee.span), from = self.value_type_name(&callee));
        let span = callee.span;
        let pointer = if self.is_readable(&callee) { Some(self.scalar_operand(callee)?) } else { None };
        let called =
            pointer.and_then(|pointer| Some((pointer.code, self.types.signature(self.types.pointee(pointer.ty)?)?)));
        called.map_or_else(|| error(span, failure), Ok)
    }

    pub fn call_function(&mut self, id: FnId, object: Option<Value>, arguments: Vec<Value>, span: Span) -> Res<Value> {
        self.call_in_order(id, object, arguments, Order::Unspecified, true, span)
    }

    pub(super) fn call_in_order(
        &mut self,
        id: FnId,
        object: Option<Value>,
        mut arguments: Vec<Value>,
        order: Order,
        may_dispatch: bool,
        span: Span,
    ) -> Res<Value> {
        self.check_callable(id, span)?;
        if self.functions[id].specifiers.is_kernel {
            return error(span, message!("kernel-called", name = self.function_name(id)));
        }
        let result = self.result_type(id, span)?;
        let (mut first, mut this, mut callee) = (Vec::new(), None, self.function_code(id, span));
        let function = &self.functions[id];
        match (object, function.class.filter(|_| function.is_method)) {
            (Some(object), Some(class)) => {
                if matches!(function.special, Some(Special::CopyAssign | Special::MoveAssign))
                    && self.is_trivial(id)
                    && arguments.len() == 1
                {
                    return self.copy_assign(object, arguments.remove(0), Ty::of_class(class), span);
                }
                let is_virtual = may_dispatch && function.specifiers.is_virtual;
                let pointer = self.types.pointer(Ty::of_class(class));
                let mut address = code::address(self.place_as(object, Ty::of_class(class))?);
                if !code::is_plain(&address) && (is_virtual || order == Order::Unspecified && arguments.len() > 1) {
                    address = self.keep(address, pointer, &mut first);
                }
                if is_virtual {
                    callee = self.virtual_callee(id, address.clone()).unwrap_or(callee);
                }
                this = Some(address);
            }
            (None, Some(class)) => return self.needs_object(class, &function.key.to_string(), span),
            (Some(object), None) => self.discard(object, &mut first)?,
            (None, None) => {}
        }
        let mut arguments = self.pass_arguments_to(id, arguments, span)?;
        let in_order =
            order == Order::LeftFirst || order == Order::Unspecified && this.is_some() && arguments.len() == 1;
        arguments.splice(0..0, this);
        Ok(self.call_result(ir::Call { callee, arguments, in_order }, result, span)?.after(first))
    }

    /// Checks what does not depend on the arguments.
    pub fn check_callable(&mut self, id: FnId, span: Span) -> Res<()> {
        let function = &self.functions[id];
        if function.is_deleted() {
            return match (function.special, function.class) {
                (Some(Special::Copy | Special::CopyAssign), Some(class)) => {
                    error(span, message!("cannot-be-copied", name = self.type_name(Ty::of_class(class))))
                }
                _ => error(span, message!("function-deleted", name = self.function_outline(id))),
            };
        }
        if !function.specifiers.attributes.is_empty() {
            let (name, attributes) = (function.key.to_string().into(), function.specifiers.attributes.clone());
            self.note_old_spelling(&name, &attributes, span);
        }
        match self.functions[id].class {
            Some(class) => self.check_access(class, self.functions[id].access, |this| this.function_name(id), span),
            None => Ok(()),
        }
    }

    /// Compiles the function if its body decides its result.
    pub fn result_type(&mut self, id: FnId, span: Span) -> Res<Ty> {
        if self.types.has_auto(self.functions[id].signature.result) {
            self.define_for(id, span)?;
        }
        match (self.functions[id].signature.result, self.functions[id].stage) {
            (result, _) if !self.types.has_auto(result) => Ok(result),
            (_, Stage::Failed) => Err(Error::Reported),
            _ => error(span, message!("result-not-deduced", name = self.function_name(id))),
        }
    }

    pub(super) fn call_result(&mut self, call: ir::Call, result: Ty, span: Span) -> Res<Value> {
        if result.is_class() {
            if !self.frame.is_unevaluated {
                self.layout(result, span)?;
            }
            return Ok(self.value_from(Init::Call(Box::new(call), span), result, span));
        }
        let code = Expr { kind: ExprKind::Call(Box::new(call)), ty: self.scalar(result), span };
        Ok(self.value_from(Init::Scalar(code), result, span))
    }

    /// Adds default arguments, and converts them all.
    pub fn pass_arguments_to(&mut self, id: FnId, mut arguments: Vec<Value>, span: Span) -> Res<Vec<Expr>> {
        let signature = self.functions[id].signature.clone();
        let defaults: Vec<_> = self.functions[id].defaults.iter().skip(arguments.len()).flatten().cloned().collect();
        for (default, scope) in defaults {
            self.owe(STEPS_PER_DEFAULT);
            let mut value = self.within(scope, |this| this.expr(&default))?;
            if let Form::Scalar(code) = &mut value.form
                && self.is_library(value.span)
            {
                code::respan_expr(code, span);
            }
            arguments.push(value);
        }
        let mut arguments = self.pass_arguments(&signature, arguments, span, span)?;
        if self.packs_extra_arguments(id) {
            let extras = arguments.split_off(signature.parameters.len());
            arguments.push(self.pack_extra_arguments(extras, span));
        }
        Ok(arguments)
    }

    pub(super) fn pass_arguments(
        &mut self,
        signature: &Signature,
        arguments: Vec<Value>,
        callee: Span,
        span: Span,
    ) -> Res<Vec<Expr>> {
        let (wanted, given) = (signature.parameters.len(), arguments.len());
        if given < wanted {
            return error(
                span,
                message!("too-few-arguments", name = self.quote(callee), wanted = wanted, given = given),
            );
        }
        if given > wanted && !signature.is_variadic {
            return error(
                span,
                message!("too-many-arguments", name = self.quote(callee), wanted = wanted, given = given),
            );
        }
        let pass = |(index, argument): (usize, Value)| match signature.parameters.get(index) {
            Some(&ty) => self.convert(argument, ty),
            None => self.promote_extra_argument(argument),
        };
        arguments.into_iter().enumerate().map(pass).collect()
    }

    fn promote_extra_argument(&mut self, argument: Value) -> Res<Expr> {
        if argument.ty.is_class() {
            if self.frame.is_unevaluated {
                return Ok(Self::null_pointer(argument.span));
            }
            let general = message!(
                "object-as-extra-argument",
                value = self.quote(argument.span),
                from = self.value_type_name(&argument)
            );
            return error(argument.span, self.pick_a_member(&argument).unwrap_or(general));
        }
        let operand = self.read(argument)?;
        let ty = if operand.ty == Ty::FLOAT { Ty::DOUBLE } else { self.promoted(operand.ty) };
        Ok(self.convert_operand(operand, ty))
    }

    /// The type of the eight bytes that hold one extra argument.
    pub(super) fn slot_type(&mut self, scalar: Scalar) -> Ty {
        match scalar {
            Scalar::F32 | Scalar::F64 => Ty::DOUBLE,
            Scalar::Pointer => self.types.pointer(Ty::VOID),
            _ => Ty::LONG,
        }
    }

    /// An array with a slot for each argument, which is what a `va_list` points into.
    fn pack_extra_arguments(&mut self, extras: Vec<Expr>, span: Span) -> Expr {
        let ty = self.types.array(Ty::SIZE, Length::Known(extras.len().max(1) as u32));
        let array = self.new_local("", ty, span);
        let mut first = Vec::new();
        for (offset, extra) in (0..).step_by(8).zip(extras) {
            let ty = self.slot_type(code::scalar_of(&extra));
            let slot = code::field(self.local_place(array, span), offset, self.lower(ty), span);
            first.push(code::store(slot, code::convert(extra, self.passed_as(ty))));
        }
        code::after(first, code::address(self.local_place(array, span)))
    }

    #[inline(never)]
    fn start_extra_arguments(&mut self, written: &[tree::Expr], span: Span) -> Res<Value> {
        let list = written.first().map(|list| self.expr(list)).transpose()?;
        let (Some(list), Some(extras)) = (list.filter(|list| list.ty.is_pointer()), self.frame.extra_arguments) else {
            return error(span, message!("va-list-misused"));
        };
        let start = Value::scalar(list.ty, self.load_local(extras, Scalar::Pointer, span));
        self.assign(None, list, start, span)
    }

    fn library_function(&mut self, name: &str, span: Span) -> Res<FnId> {
        match Entity::callables(self.library_entity(&[name]))[..] {
            [Callable::Function(id), ..] => Ok(id),
            _ => error(span, message!("undeclared-name", name = name)),
        }
    }

    /// Calls a function of the library's that the language itself needs.
    pub fn call_library(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Res<Expr> {
        let id = self.library_function(name, span)?;
        Ok(code::call(self.function_code(id, span), arguments, self.scalar(self.functions[id].signature.result), span))
    }

    /// Ends an object's life, through its virtual destructor if `may_dispatch`.
    pub(super) fn destroy_dynamically(&mut self, object: Value, may_dispatch: bool) -> Res<Vec<Stmt>> {
        let (ty, span) = (object.ty.unqualified(), object.span);
        let destructor = match ty.class() {
            Some(class) if self.try_complete(class, span)? && self.needs_destruction(ty) => self.destructor(class),
            _ => None,
        };
        let done = match destructor {
            Some(destructor) => {
                self.call_in_order(destructor, Some(object), Vec::new(), Order::Unspecified, may_dispatch, span)?
            }
            None => Value { ty, ..object },
        };
        self.effects_of(done)
    }

    #[inline(never)]
    pub(super) fn launch(
        &mut self,
        kernel: &tree::Expr,
        configuration: &[tree::Expr],
        written: &[tree::Expr],
        span: Span,
    ) -> Res<Value> {
        const CONFIGURE: &str = "__cudaPushCallConfiguration";
        let kernel = match &kernel.kind {
            tree::ExprKind::Name(name) => {
                let entity = self.require_name(name)?;
                let entity = self.apply_arguments(entity, name.last())?;
                self.unsettled_value(entity, name)?
            }
            _ => self.expr(kernel)?,
        };
        let (configure, configuration) = (self.library_function(CONFIGURE, span)?, self.arguments(configuration)?);
        let configuration = self.pass_arguments_to(configure, configuration, span)?;
        let configure = self.call_library(CONFIGURE, configuration, span)?;
        let arguments = self.arguments(written)?;
        let (kernel, arguments) = if let Form::Functions(overloads) = &kernel.form {
            let id = self.select_among(overloads, &arguments, span)?;
            if !self.functions[id].specifiers.is_kernel {
                let message = message!("launch-of-function", name = self.function_name(id));
                return Err(mistake(kernel.span, message).also_at(self.functions[id].span).into());
            }
            (self.function_code(id, kernel.span), self.pass_arguments_to(id, arguments, span)?)
        } else {
            let (pointer, signature) = self.function_pointer(kernel)?;
            let arguments = self.pass_arguments(&signature, arguments, pointer.span, span)?;
            (pointer, arguments)
        };
        let launch = Expr { kind: ExprKind::Launch { kernel: Box::new(kernel), arguments }, ty: None, span };
        Ok(Value::void(vec![Stmt::Eval(configure), Stmt::Eval(launch)], span))
    }
}
