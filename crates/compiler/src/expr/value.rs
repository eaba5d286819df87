//! A compiled expression, and the ways to use one: read it, take its place, or throw it away.

use std::rc::Rc;

use base::{Span, message};
use ir::{Expr, ExprKind, Place, PlaceKind, Scalar, Stmt};
use syntax::tree::Designator;

use crate::class::{BitField, ClassId, Field};
use crate::code;
use crate::compiler::Compiler;
use crate::declare::GlobalId;
use crate::error::{Res, error};
use crate::init::Init;
use crate::names::Callable;
use crate::template::Argument;
use crate::types::{Kind, Quals, Ty};

#[derive(Clone, Debug)]
pub struct Value {
    /// Never a reference; `void` for braces and for overloaded functions.
    pub ty: Ty,
    pub category: Category,
    pub span: Span,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Lvalue,
    Xvalue,
    Prvalue,
}

/// Several forms are lvalues that are nearly always just read. They put off taking an address, since a variable
/// whose address is taken cannot live in a register.
#[derive(Clone, Debug)]
pub enum Form {
    /// Also a `void` expression.
    Scalar(Expr),
    /// A prvalue of class or array type.
    Object(Init),
    Place(Place),
    /// A named constant.
    Known(Place, u64),
    Bits(Place, BitField),
    /// The result of an assignment: a store, an update or a copy.
    Assigned(Box<Stmt>),
    /// `test ? a : b` on two lvalues.
    Choice(Expr, Box<[Value; 2]>),
    /// `a, b` where `b` is an lvalue.
    After(Vec<Stmt>, Box<Value>),
    Functions(Box<Overloads>),
    List(Vec<Value>),
    Designated(Vec<Designator>, Box<Value>),
}

/// A function's name, which waits for arguments or a type to say which function it means.
#[derive(Clone, Debug)]
pub struct Overloads {
    pub callables: Rc<Vec<Callable>>,
    pub given: Option<Vec<Argument>>,
    pub object: Option<Value>,
    /// `Base::f()` is never a virtual call.
    pub is_qualified: bool,
    pub name_span: Span,
}

/// A scalar that has been read.
pub struct Operand {
    pub ty: Ty,
    pub code: Expr,
}

impl Value {
    pub fn scalar(ty: Ty, code: Expr) -> Self {
        Self { ty: ty.unqualified(), category: Category::Prvalue, span: code.span, form: Form::Scalar(code) }
    }

    pub fn void(effects: Vec<Stmt>, span: Span) -> Self {
        Self::scalar(Ty::VOID, code::effects(effects, span))
    }

    pub fn truth(is_true: bool, span: Span) -> Self {
        Self::scalar(Ty::BOOL, Expr::constant(is_true.into(), Scalar::Bool, span))
    }

    pub fn at(place: Place, ty: Ty, category: Category) -> Self {
        Self { ty, category, span: place.span, form: Form::Place(place) }
    }

    pub fn list(items: Vec<Value>, span: Span) -> Self {
        Self { ty: Ty::VOID, category: Category::Prvalue, span, form: Form::List(items) }
    }

    pub fn functions(overloads: Overloads, span: Span) -> Self {
        Self { ty: Ty::VOID, category: Category::Lvalue, span, form: Form::Functions(Box::new(overloads)) }
    }

    pub fn is_null_constant(&self) -> bool {
        let is_zero = matches!(&self.form, Form::Scalar(code) if code.as_constant() == Some(0));
        self.ty.kind == Kind::Nullptr || is_zero && self.ty.is_integer() && !self.ty.is_bool()
    }

    /// `std::move(value)`.
    pub fn moved(self) -> Self {
        Self { category: Category::Xvalue, ..self }
    }

    /// The same value, once `first` has run.
    pub fn after(self, first: Vec<Stmt>) -> Self {
        let Self { ty, category, span, .. } = self;
        let form = match self.form {
            form if first.is_empty() => form,
            Form::Scalar(code) => Form::Scalar(code::after(first, code)),
            Form::Object(init) => Form::Object(Init::Sequence(vec![Init::Run(first), init])),
            _ => Form::After(first, Box::new(self)),
        };
        Self { ty, category, span, form }
    }
}

impl From<Operand> for Value {
    fn from(operand: Operand) -> Self {
        Self::scalar(operand.ty, operand.code)
    }
}

impl Compiler<'_> {
    /// A value of this type for code that is never run.
    pub fn imagine(&mut self, ty: Ty, span: Span) -> Value {
        // No constant, since zero would convert to any pointer and might be taken for the real value.
        let nowhere = code::place(PlaceKind::Deref(Self::null_pointer(span)), self.lower(Ty::VOID), span);
        match self.scalar(ty) {
            Some(scalar) if ty.is_reference() => self.referent_value(code::load(nowhere, scalar), ty, span),
            Some(scalar) => Value::scalar(ty, code::load(nowhere, scalar)),
            None if ty.is_void() => Value::void(Vec::new(), span),
            None => self.value_from(Init::Nothing, ty, span),
        }
    }

    /// All that overload resolution needs of a value, without the cost of copying its code.
    pub fn outline(&mut self, value: &Value) -> Value {
        match &value.form {
            Form::List(items) => Value::list(items.iter().map(|item| self.outline(item)).collect(), value.span),
            Form::Functions(_) | Form::Designated(..) => value.clone(),
            _ if value.is_null_constant() || self.is_string_literal(value) => value.clone(),
            _ => {
                let ty = self.type_with_category(value);
                self.imagine(ty, value.span)
            }
        }
    }

    pub fn is_string_literal(&self, value: &Value) -> bool {
        let Form::Place(Place { kind: PlaceKind::Global(global), .. }) = &value.form else { return false };
        value.ty.is_array() && self.globals[GlobalId::new(global.index())].data.name.is_empty()
    }

    pub fn dereference(&mut self, address: Expr, ty: Ty, span: Span) -> Place {
        Place { kind: PlaceKind::Deref(address), ty: self.lower(ty), volatile: ty.quals.is_volatile, span }
    }

    /// What a reference of type `ty` refers to.
    pub fn referent_value(&mut self, address: Expr, ty: Ty, span: Span) -> Value {
        let referent = self.types.referent(ty);
        let category =
            if ty.is_rvalue_reference() && !referent.is_function() { Category::Xvalue } else { Category::Lvalue };
        Value::at(self.dereference(address, referent, span), referent, category)
    }

    /// What is stored at a place, or what the reference stored there refers to.
    pub fn stored_value(&mut self, mut place: Place, ty: Ty, category: Category) -> Value {
        if ty.is_reference() {
            let span = place.span;
            return Value {
                category: Category::Lvalue,
                ..self.referent_value(code::load(place, Scalar::Pointer), ty, span)
            };
        }
        place.volatile |= ty.quals.is_volatile;
        Value::at(place, ty, category)
    }

    pub fn element_place(&mut self, array: Place, index: Expr, element: Ty, span: Span) -> Res<Place> {
        if !self.types.is_variable_length(element) {
            return Ok(code::index(array, index, self.lower(element), span));
        }
        let address = self.advance_pointer(code::address(array), element, index, 1, span)?;
        Ok(self.dereference(address, element, span))
    }

    /// Arrays and functions decay to pointers.
    pub fn read(&mut self, value: Value) -> Res<Operand> {
        let Value { ty, span, .. } = value;
        let decayed = self.types.decay(ty);
        let Some(scalar) = self.scalar(decayed) else {
            return Err(self.cannot_convert(&value, Ty::INT));
        };
        let code = match value.form {
            Form::Scalar(code) => code,
            Form::Known(_, bits) => Expr::constant(bits, scalar, span),
            Form::Bits(place, bits) => self.load_bits(place, bits, ty),
            Form::Choice(test, arms) => {
                let [then, otherwise] = *arms;
                code::conditional(test, self.read(then)?.code, self.read(otherwise)?.code, span)
            }
            Form::After(first, value) => code::after(first, self.read(*value)?.code),
            Form::Assigned(store) if ty.is_scalar() => match *store {
                Stmt::Eval(code) => code,
                _ => unreachable!("only objects are copied"),
            },
            _ if ty.is_scalar() => code::load(self.place(value)?, scalar),
            _ => code::address(self.place(value)?),
        };
        Ok(Operand { ty: decayed, code })
    }

    /// A prvalue gets a temporary.
    pub fn place(&mut self, value: Value) -> Res<Place> {
        let Value { ty, span, .. } = value;
        let address = match value.form {
            Form::Place(place) | Form::Known(place, _) => return Ok(place),
            Form::Object(init) => return self.materialize(init, ty, span),
            Form::Assigned(mut store) => {
                let mut first = Vec::new();
                let target = match &mut *store {
                    Stmt::Copy { to, .. } => to,
                    Stmt::Eval(Expr {
                        kind: ExprKind::Store { place, .. } | ExprKind::Update { place, .. }, ..
                    }) => &mut **place,
                    _ => unreachable!("an assignment is a copy, a store or an update"),
                };
                *target = self.stabilize(target.clone(), ty, &mut first);
                let address = code::address(target.clone());
                first.push(*store);
                code::after(first, address)
            }
            Form::Choice(test, arms) => {
                let [then, otherwise] = *arms;
                code::conditional(test, code::address(self.place(then)?), code::address(self.place(otherwise)?), span)
            }
            Form::After(first, value) => code::after(first, code::address(self.place(*value)?)),
            Form::Scalar(_) | Form::Bits(..) | Form::Functions(_) | Form::List(_) | Form::Designated(..) => {
                let operand = self.read(value)?;
                return self.materialize(Init::Scalar(operand.code), ty, span);
            }
        };
        Ok(self.dereference(address, ty, span))
    }

    /// The place of a value as a `ty`, which is its own type or a base of it.
    pub fn place_as(&mut self, value: Value, ty: Ty) -> Res<Place> {
        let (offset, span) = (self.base_offset(value.ty, ty).filter(|_| value.ty.kind != ty.kind), value.span);
        let place = self.place(value)?;
        Ok(match offset {
            Some(offset) => code::field(place, offset, self.lower(ty), span),
            None => place,
        })
    }

    pub fn base_offset(&mut self, derived: Ty, base: Ty) -> Option<u64> {
        Some(self.find_ancestor(derived.class()?, base.class()?)?.offset)
    }

    pub fn field_value(&mut self, object: Value, field: &Field, span: Span) -> Res<Value> {
        let category = if object.category == Category::Lvalue { Category::Lvalue } else { Category::Xvalue };
        let quals = Quals { is_const: object.ty.quals.is_const && !field.is_mutable, ..object.ty.quals };
        let Some(start) = self.base_offset(object.ty, Ty::of_class(field.owner)) else {
            return self.needs_object(field.owner, &field.name, span);
        };
        let place = code::field(self.place(object)?, start + field.offset, self.lower(field.ty), span);
        let ty = field.ty.with(quals);
        Ok(match field.bits {
            Some(bits) => Value { ty, category, span, form: Form::Bits(place, bits) },
            None => self.stored_value(place, ty, category),
        })
    }

    pub fn needs_object<T>(&self, class: ClassId, name: &str, span: Span) -> Res<T> {
        error(span, message!("member-needs-object", name = name, class = self.type_name(Ty::of_class(class))))
    }

    pub fn discard(&mut self, value: Value, out: &mut Vec<Stmt>) -> Res<()> {
        match value.form {
            Form::Scalar(code) => code::discard(code, out),
            Form::Assigned(store) => out.push(*store),
            Form::After(first, value) => {
                out.extend(first);
                self.discard(*value, out)?;
            }
            Form::Choice(test, arms) => {
                let [then, otherwise] = *arms;
                out.push(code::branch(test, self.effects_of(then)?, self.effects_of(otherwise)?));
            }
            Form::Bits(place, _) => code::discard_place(place, out),
            Form::Functions(overloads) if overloads.object.is_none() => {}
            Form::Functions(_) | Form::List(_) | Form::Designated(..) => {
                return Err(self.cannot_convert(&value, Ty::VOID));
            }
            _ if value.ty.quals.is_volatile && value.ty.is_scalar() => out.push(Stmt::Eval(self.read(value)?.code)),
            _ => code::discard_place(self.place(value)?, out),
        }
        Ok(())
    }

    pub fn effects_of(&mut self, value: Value) -> Res<Vec<Stmt>> {
        let mut effects = Vec::new();
        self.discard(value, &mut effects)?;
        Ok(effects)
    }
}
