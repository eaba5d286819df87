//! Initialisation, which is also how every implicit conversion happens.
//!
//! An [`Init`] is code that has yet to be told which object to fill. That is what lets a function's result or a
//! constructor's work land in its final place without a copy.

mod emit;
mod list;

use base::{Span, message};
use ir::{Expr, Place, Stmt};
use syntax::tree;

use crate::class::{BitField, ClassId, Special};
use crate::code;
use crate::compiler::Compiler;
use crate::declare::FnId;
use crate::error::{Res, error};
use crate::expr::{Category, Form, Value};
use crate::names::{Callable, Key};
use crate::overload::{Allowed, Call};
use crate::types::{Length, Ty};

#[derive(Clone, Debug)]
pub enum Init {
    Nothing,
    Zero,
    Scalar(Expr),
    Copy(Place),
    /// The object's address becomes the first argument.
    Call(Box<ir::Call>, Span),
    Parts(Vec<Part>),
    /// The elements of an array from this index on; the local counts them.
    Each(u64, ir::LocalId, Box<Init>),
    Sequence(Vec<Init>),
    Run(Vec<Stmt>),
    /// Puts the object's address in a local, which default member initialisers use as `this`.
    Address(ir::LocalId),
    Choice(Expr, Box<[Init; 2]>),
}

#[derive(Clone, Debug)]
pub struct Part {
    pub at: Position,
    pub ty: Ty,
    pub init: Init,
}

#[derive(Clone, Copy, Debug)]
pub enum Position {
    Offset(u64, Option<BitField>),
    Index(u32),
}

/// What stands after a variable's name.
pub enum Initializer {
    None,
    /// `= value` or `= {…}`.
    Copy(Value),
    Braces(Value),
    Parentheses(Vec<Value>),
}

/// Only direct initialisation may use what is `explicit`.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Copy,
    Direct,
}

impl Style {
    fn allowed(self) -> Allowed {
        if self == Self::Direct { Allowed::Explicit } else { Allowed::Implicit }
    }
}

impl Initializer {
    /// What is between the brackets, or else the one value.
    pub fn values(&self) -> &[Value] {
        match self {
            Self::None => &[],
            Self::Copy(Value { form: Form::List(values), .. })
            | Self::Braces(Value { form: Form::List(values), .. })
            | Self::Parentheses(values) => values,
            Self::Copy(value) | Self::Braces(value) => std::slice::from_ref(value),
        }
    }

    pub fn braces(&self) -> Option<&Value> {
        match self {
            Self::Copy(list @ Value { form: Form::List(_), .. }) | Self::Braces(list) => Some(list),
            _ => None,
        }
    }
}

impl Compiler<'_> {
    pub fn initializer(&mut self, written: Option<&tree::Init>) -> Res<Initializer> {
        Ok(match written {
            None => Initializer::None,
            Some(tree::Init::Copy(value)) => Initializer::Copy(self.expr(value)?),
            Some(tree::Init::Braces(list)) => Initializer::Braces(self.expr(list)?),
            Some(tree::Init::Parentheses(values)) => Initializer::Parentheses(self.arguments(values)?),
        })
    }

    /// Initialises a whole object. The type that comes back has its length, if the initialiser decides that.
    pub fn initialize_variable(&mut self, ty: Ty, initializer: Initializer, span: Span) -> Res<(Ty, Init)> {
        if let Some((element, Length::Unknown)) = self.types.element(ty) {
            let (Initializer::Copy(value) | Initializer::Braces(value)) = initializer else {
                return error(span, message!("array-length-unknown"));
            };
            return self.initialize_unsized(element, value);
        }
        if !self.types.is_variable_length(ty) {
            self.layout(ty, span)?;
        }
        if let Some(class) = self.types.innermost(ty).class()
            && let Some(function) = self.missing_override(class)
        {
            let (name, function) = (self.type_name(Ty::of_class(class)), self.function_name(function));
            return error(span, message!("abstract-class", name = name, function = function));
        }
        Ok((ty, self.initialize_with(ty, initializer, span)?))
    }

    pub fn initialize_with(&mut self, ty: Ty, initializer: Initializer, span: Span) -> Res<Init> {
        match initializer {
            Initializer::None => self.default_init(ty, span),
            Initializer::Copy(value) => self.initialize(value, ty, Style::Copy),
            Initializer::Braces(list) => self.initialize(list, ty, Style::Direct),
            Initializer::Parentheses(mut values) => match (values.len(), ty.class()) {
                (0, _) => self.value_init(ty, span),
                (1, _) if !ty.is_class() || !matches!(values[0].form, Form::List(_)) => {
                    self.initialize(values.remove(0), ty, Style::Direct)
                }
                (_, Some(class)) => self.construct(class, values, Style::Direct, span),
                (_, None) => error(span, message!("too-many-initializers", name = self.type_name(ty))),
            },
        }
    }

    /// The value that a parameter of type `ty` receives: a scalar, or the address of an object.
    pub fn convert(&mut self, value: Value, ty: Ty) -> Res<Expr> {
        self.convert_with(value, ty, Style::Copy)
    }

    pub fn convert_with(&mut self, value: Value, ty: Ty, style: Style) -> Res<Expr> {
        let span = value.span;
        match self.initialize(value, ty, style)? {
            Init::Scalar(code) => Ok(code),
            init => Ok(code::address(self.materialize(init, ty, span)?)),
        }
    }

    /// The result is [`Init::Scalar`] exactly when `ty` is a scalar or a reference.
    pub fn initialize(&mut self, value: Value, ty: Ty, style: Style) -> Res<Init> {
        let span = value.span;
        match value.form {
            Form::List(items) => self.descend(span, |this| this.initialize_from_list(ty, items, style, span)),
            Form::Designated(..) => error(span, message!("designator-misplaced")),
            _ if ty.is_reference() => Ok(Init::Scalar(self.bind_reference(value, ty, style)?)),
            Form::Object(init) if value.ty.kind == ty.kind => Ok(init),
            _ if ty.is_array() => self.initialize_array(value, ty),
            _ => match ty.class() {
                Some(class) => self.descend(span, |this| this.initialize_object(value, class, style)),
                None => Ok(Init::Scalar(self.convert_scalar(value, ty, style)?)),
            },
        }
    }

    fn convert_scalar(&mut self, mut value: Value, ty: Ty, style: Style) -> Res<Expr> {
        let is_null_test = style == Style::Direct && ty.is_bool() && value.ty.is_nullable();
        match self.conversion(&value, ty, style.allowed()) {
            Some(conversion) => {
                if let Some(function) = conversion.user {
                    value = self.call_conversion(function, value)?;
                }
            }
            None if is_null_test => {}
            None => return Err(self.cannot_convert(&value, ty)),
        }
        if let Form::Functions(overloads) = &value.form {
            return self.overloaded_address(overloads, ty, value.span);
        }
        let operand = self.read(value)?;
        Ok(self.convert_operand(operand, ty))
    }

    fn call_conversion(&mut self, function: FnId, value: Value) -> Res<Value> {
        let span = value.span;
        self.call_function(function, Some(value), Vec::new(), span)
    }

    fn bind_reference(&mut self, value: Value, ty: Ty, style: Style) -> Res<Expr> {
        let (referent, span) = (self.types.referent(ty), value.span);
        let Some(conversion) = self.conversion(&value, ty, style.allowed()) else {
            return Err(self.cannot_convert(&value, ty));
        };
        let value = match conversion.user.filter(|&function| self.functions[function].key == Key::Conversion) {
            Some(function) => self.call_conversion(function, value)?,
            None => value,
        };
        if let Form::Functions(overloads) = &value.form
            && referent.is_function()
        {
            let pointer = self.types.pointer(referent);
            return self.overloaded_address(overloads, pointer, span);
        }
        if self.relation(value.ty, referent).is_some() {
            return Ok(code::address(self.place_as(value, referent)?));
        }
        let init = self.initialize(value, referent.unqualified(), Style::Copy)?;
        Ok(code::address(self.materialize(init, referent, span)?))
    }

    fn initialize_object(&mut self, value: Value, class: ClassId, style: Style) -> Res<Init> {
        let (ty, span) = (Ty::of_class(class), value.span);
        self.layout(ty, span)?;
        if self.relation(value.ty, ty).is_some() {
            // A template could be a better match than the copy constructor.
            let is_template = |callable: &Callable| matches!(callable, Callable::Template(_));
            if self.classes[class].traits.trivial_copy
                && value.ty.kind == ty.kind
                && !self.constructors(class).iter().any(is_template)
            {
                return Ok(Init::Copy(self.place_as(value, ty)?));
            }
            return self.construct(class, vec![value], style, span);
        }
        if style == Style::Direct {
            let constructors = self.constructors(class);
            let viable = self.viable(&constructors, Call::new(std::slice::from_ref(&value), span));
            if let Ok(best) = self.best(viable)
                && !matches!(self.functions[best.function].special, Some(Special::Copy | Special::Move))
            {
                return self.call_constructor(class, best.function, vec![value], span);
            }
        }
        match self.user_conversion(&value, ty, style.allowed()).and_then(|conversion| conversion.user) {
            Some(function) if self.functions[function].key == Key::Constructor => {
                self.call_constructor(class, function, vec![value], span)
            }
            Some(function) => {
                let converted = self.call_conversion(function, value)?;
                self.initialize(converted, ty, Style::Direct)
            }
            None if style == Style::Direct => self.construct(class, vec![value], style, span),
            None => Err(self.cannot_convert(&value, ty)),
        }
    }

    pub fn construct(&mut self, class: ClassId, arguments: Vec<Value>, style: Style, span: Span) -> Res<Init> {
        let constructor = self.choose_constructor(class, &arguments, style, span)?;
        self.call_constructor(class, constructor, arguments, span)
    }

    fn choose_constructor(&mut self, class: ClassId, arguments: &[Value], style: Style, span: Span) -> Res<FnId> {
        self.layout(Ty::of_class(class), span)?;
        let constructors = self.constructors(class);
        let call = Call { is_direct: style == Style::Direct, ..Call::new(arguments, span) };
        self.select(&constructors, call, |this| this.type_name(Ty::of_class(class)))
    }

    fn call_constructor(&mut self, class: ClassId, chosen: FnId, mut arguments: Vec<Value>, span: Span) -> Res<Init> {
        self.check_callable(chosen, span)?;
        let constructor = self.own_constructor(class, chosen);
        if self.is_trivial(constructor) {
            let Some(source) = arguments.pop() else { return Ok(Init::Nothing) };
            let address = self.convert(source, self.functions[constructor].signature.parameters[0])?;
            return Ok(Init::Copy(self.dereference(address, Ty::of_class(class), span)));
        }
        let arguments = self.pass_arguments_to(constructor, arguments, span)?;
        Ok(Init::Call(
            Box::new(ir::Call { callee: self.function_code(constructor, span), arguments, in_order: false }),
            span,
        ))
    }

    /// What a variable without an initialiser gets.
    pub fn default_init(&mut self, ty: Ty, span: Span) -> Res<Init> {
        if ty.is_reference() {
            return error(span, message!("reference-needs-initializer"));
        }
        if let Some(class) = self.types.innermost(ty).class() {
            self.layout(Ty::of_class(class), span)?;
        }
        match (ty.class(), self.types.element(ty)) {
            _ if self.has_trait(ty, |traits| traits.trivial_default) => Ok(Init::Nothing),
            (_, Some((element, _))) => {
                let init = self.default_init(element, span)?;
                Ok(self.each_element(0, init, span))
            }
            (class, None) => {
                class.map_or(Ok(Init::Nothing), |class| self.construct(class, Vec::new(), Style::Direct, span))
            }
        }
    }

    /// What `T()` gives: zeros, unless a constructor of the user's decides.
    pub fn value_init(&mut self, ty: Ty, span: Span) -> Res<Init> {
        if ty.is_reference() {
            return error(span, message!("reference-needs-initializer"));
        }
        if let Some(scalar) = self.scalar(ty) {
            return Ok(Init::Scalar(Expr::constant(0, scalar, span)));
        }
        if let Some((element, _)) = self.types.element(ty) {
            let init = self.value_init(element, span)?;
            return Ok(if is_zero(&init) { Init::Zero } else { self.each_element(0, init, span) });
        }
        self.layout(ty, span)?;
        let Some(class) = ty.class().filter(|&class| !self.classes[class].traits.trivial_default) else {
            return Ok(Init::Zero);
        };
        let constructor = self.choose_constructor(class, &[], Style::Direct, span)?;
        let call = self.call_constructor(class, constructor, Vec::new(), span)?;
        Ok(if self.functions[constructor].is_defaulted() { Init::Sequence(vec![Init::Zero, call]) } else { call })
    }

    fn each_element(&mut self, from: u64, init: Init, span: Span) -> Init {
        Init::Each(from, self.new_local("", Ty::SIZE, span), Box::new(init))
    }

    /// Copies or moves a member or a capture, which unlike a variable may be an array.
    pub fn copy_whole(&mut self, value: Value, ty: Ty) -> Res<Init> {
        let Some((element, _)) = self.types.element(value.ty).filter(|_| ty.is_array()) else {
            return self.initialize(value, ty, Style::Direct);
        };
        let (category, span) = (value.category, value.span);
        let source = self.place(value)?;
        if self.has_trait(ty, |traits| traits.trivial_copy) {
            return Ok(Init::Copy(source));
        }
        let counter = self.new_local("", Ty::SIZE, span);
        let index = code::load(self.local_place(counter, span), ir::Scalar::U64);
        let source = self.element_place(source, index, element, span)?;
        let init = self.copy_whole(Value::at(source, element, category), element.unqualified())?;
        Ok(Init::Each(0, counter, Box::new(init)))
    }

    /// The expression that an initialisation makes when it has no variable.
    pub fn value_from(&mut self, init: Init, ty: Ty, span: Span) -> Value {
        match init {
            Init::Scalar(address) if ty.is_reference() => self.referent_value(address, ty, span),
            Init::Scalar(code) => Value { span, ..Value::scalar(ty, code) },
            init => Value { ty, category: Category::Prvalue, span, form: Form::Object(init) },
        }
    }
}

fn is_zero(init: &Init) -> bool {
    match init {
        Init::Zero => true,
        Init::Scalar(value) => value.as_constant() == Some(0),
        _ => false,
    }
}
