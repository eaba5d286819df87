//! Initialisation from braces and from string literals.

use std::collections::VecDeque;
use std::rc::Rc;

use base::{Severity, Span, message};
use ir::Scalar;
use syntax::tree::{Builtin, Designator};

use super::{Init, Part, Position, Style, is_zero};
use crate::body::This;
use crate::class::{ClassId, Field};
use crate::code;
use crate::compiler::Compiler;
use crate::error::{Res, error, unsupported};
use crate::expr::{Form, Value};
use crate::names::{Entity, Key};
use crate::overload::Allowed;
use crate::template::Argument;
use crate::types::{Kind, Length, Quals, Ty};

type Items = VecDeque<Value>;

/// Whether the braces around an aggregate's items are written, or left out as C allows.
#[derive(Clone, Copy, PartialEq)]
enum Braces {
    Written,
    Elided,
}

impl Compiler<'_> {
    pub fn initializer_list_element(&self, ty: Ty) -> Option<Ty> {
        let class = &self.classes[ty.class()?];
        let origin =
            class.origin.as_ref().filter(|_| &*class.name == "initializer_list" && self.is_library(class.span))?;
        origin.arguments.first()?.as_type()
    }

    pub fn initializer_list_of(&mut self, element: Ty, span: Span) -> Res<Ty> {
        let Some(Entity::Template(template)) = self.library_entity(&["std", "initializer_list"]) else {
            return error(span, message!("needs-header", name = "std::initializer_list", header = "initializer_list"));
        };
        match self.instantiate(template, &[Argument::Type(element)], span)? {
            Entity::Type(ty) => Ok(ty),
            _ => error(span, message!("not-a-type", name = "std::initializer_list")),
        }
    }

    fn is_aggregate(&self, ty: Ty) -> bool {
        ty.is_array() || ty.class().is_some_and(|class| self.classes[class].traits.is_aggregate)
    }

    pub(super) fn initialize_from_list(
        &mut self,
        ty: Ty,
        mut items: Vec<Value>,
        style: Style,
        span: Span,
    ) -> Res<Init> {
        let referent = self.types.referent(ty);
        if referent.is_class() {
            self.layout(referent, span)?;
        }
        if let [only] = &items[..]
            && !matches!(only.form, Form::Designated(..))
            && (referent.is_scalar()
                || self.is_string_for(only, referent)
                || self.relation(only.ty, referent).is_some()
                    && (ty.is_reference() || self.is_aggregate(ty) && ty.is_class()))
        {
            // `Mode{1}` is a cast.
            if ty.is_enum() && style == Style::Direct && only.ty.is_integer() {
                let operand = self.read(items.remove(0))?;
                return Ok(Init::Scalar(self.convert_operand(operand, ty)));
            }
            return self.initialize_item(items.remove(0), ty, style);
        }
        if ty.is_reference() {
            let list = Value::list(items, span);
            if !ty.is_rvalue_reference() && referent.quals != Quals::CONST {
                return Err(self.cannot_convert(&list, ty));
            }
            let init = self.initialize(list, referent, style)?;
            return Ok(Init::Scalar(code::address(self.materialize(init, referent, span)?)));
        }
        if let Some(element) = self.initializer_list_element(ty) {
            return self.initializer_list(ty, element, items, span);
        }
        if self.is_aggregate(ty) {
            return Ok(self.aggregate(ty, &mut items.into(), Braces::Written, span)?.0);
        }
        match ty.class() {
            Some(class) => self.construct_from_list(class, items, span),
            None if items.is_empty() => self.value_init(ty, span),
            None => error(span, message!("too-many-initializers", name = self.type_name(ty))),
        }
    }

    /// Compilers refuse or warn of any loss between braces. Only the loss of a fraction is worth a warning here.
    fn initialize_item(&mut self, item: Value, ty: Ty, style: Style) -> Res<Init> {
        if item.ty.is_floating() && ty.is_integer() {
            let message = message!("narrowing", value = self.quote(item.span), to = self.type_name(ty.unqualified()));
            self.remark(Severity::Warning, item.span, message);
        }
        self.initialize(item, ty, style)
    }

    fn construct_from_list(&mut self, class: ClassId, mut items: Vec<Value>, span: Span) -> Res<Init> {
        let mut init = if let Some(constructor) = self.list_constructor(class, &items, span) {
            self.call_constructor(class, constructor, vec![Value::list(items, span)], span)?
        } else if items.is_empty() {
            self.value_init(Ty::of_class(class), span)?
        } else if items.len() == 1 && items[0].ty.class() == Some(class) {
            self.initialize(items.remove(0), Ty::of_class(class), Style::Direct)?
        } else {
            match self.constructor_for_items(class, &items, span) {
                Ok(constructor) => self.call_constructor(class, constructor, items, span)?,
                Err(_) => self.construct(class, items, Style::Direct, span)?,
            }
        };
        if let Init::Call(call, _) = &mut init {
            call.in_order = true;
        }
        Ok(init)
    }

    fn initializer_list(&mut self, ty: Ty, element: Ty, items: Vec<Value>, span: Span) -> Res<Init> {
        let count = items.len() as u32;
        let mut parts = Vec::with_capacity(items.len());
        for (index, item) in (0..).zip(items) {
            parts.push(Part {
                at: Position::Index(index),
                ty: element,
                init: self.initialize_item(item, element, Style::Copy)?,
            });
        }
        let array = self.types.array(element, Length::Known(count));
        let first = match count {
            0 => ir::Expr::constant(0, Scalar::Pointer, span),
            _ => code::address(self.materialize(Init::Parts(parts), array, span)?),
        };
        let fields = ty.class().iter().flat_map(|&class| &self.classes[class].fields).cloned().collect::<Vec<_>>();
        let part = |(field, value): (Rc<Field>, _)| Part {
            at: Position::Offset(field.offset, None),
            ty: field.ty,
            init: Init::Scalar(value),
        };
        Ok(Init::Parts(fields.into_iter().zip([first, code::size(count.into(), span)]).map(part).collect()))
    }

    fn is_string_for(&self, value: &Value, ty: Ty) -> bool {
        let (Some((from, _)), Some((to, _))) = (self.types.element(value.ty), self.types.element(ty)) else {
            return false;
        };
        let is_byte = matches!(to.kind, Kind::Builtin(Builtin::SignedChar | Builtin::UnsignedChar));
        self.is_string_literal(value) && (from.kind == to.kind || from.kind == Ty::CHAR.kind && is_byte)
    }

    pub(super) fn initialize_array(&mut self, value: Value, ty: Ty) -> Res<Init> {
        let lengths = (self.types.element(value.ty), self.types.element(ty));
        let (Some((_, Length::Known(needed))), Some((_, room)), true) =
            (lengths.0, lengths.1, self.is_string_for(&value, ty))
        else {
            return error(value.span, message!("array-needs-braces", value = self.quote(value.span)));
        };
        if matches!(room, Length::Known(room) if room < needed) {
            return error(value.span, message!("string-too-long", needed = needed));
        }
        let text = Part { at: Position::Offset(0, None), ty: value.ty, init: Init::Copy(self.place(value)?) };
        Ok(Init::Sequence(vec![
            if room == Length::Known(needed) { Init::Nothing } else { Init::Zero },
            Init::Parts(vec![text]),
        ]))
    }

    /// `T name[] = …`.
    pub(super) fn initialize_unsized(&mut self, element: Ty, mut value: Value) -> Res<(Ty, Init)> {
        let (open, span) = (self.types.array(element, Length::Unknown), value.span);
        self.layout(element, span)?;
        if let Form::List(items) = &mut value.form {
            if !matches!(&items[..], [only] if self.is_string_for(only, open)) {
                let (init, length) = self.aggregate(open, &mut std::mem::take(items).into(), Braces::Written, span)?;
                return Ok((self.types.array(element, Length::Known(length)), init));
            }
            value = items.remove(0);
        }
        let ty = self.types.array(element, self.types.element(value.ty).map_or(Length::Unknown, |(_, length)| length));
        Ok((ty, self.initialize(value, ty, Style::Copy)?))
    }

    /// Takes as many items as the aggregate needs. Also returns how far into an array they reached.
    fn aggregate(&mut self, ty: Ty, items: &mut Items, braces: Braces, span: Span) -> Res<(Init, u32)> {
        let made = self.descend(span, |this| match (ty.class(), this.types.element(ty)) {
            (_, Some((element, length))) => this.array_items(element, length, items, braces, span),
            (class, None) => {
                Ok((class.map_or(Ok(Init::Nothing), |class| this.class_items(class, items, braces, span))?, 0))
            }
        })?;
        match items.front().filter(|_| braces == Braces::Written) {
            Some(extra) => error(extra.span, message!("too-many-initializers", name = self.type_name(ty))),
            None => Ok(made),
        }
    }

    /// Whether an item goes to the first member of `ty` rather than to all of it.
    fn begins_elided(&mut self, item: &Value, ty: Ty) -> bool {
        self.is_aggregate(ty)
            && !matches!(item.form, Form::List(_))
            && !self.is_string_for(item, ty)
            && (ty.is_array() || self.conversion(item, ty, Allowed::Implicit).is_none())
    }

    fn take_item(&mut self, ty: Ty, items: &mut Items) -> Res<Init> {
        let Some(item) = items.pop_front() else { return Ok(Init::Nothing) };
        if !self.begins_elided(&item, ty) {
            return self.initialize_item(item, ty, Style::Copy);
        }
        let (span, count) = (item.span, items.len());
        items.push_front(item);
        let (init, _) = self.aggregate(ty, items, Braces::Elided, span)?;
        if items.len() > count {
            error(span, message!("too-many-initializers", name = self.type_name(ty)))
        } else {
            Ok(init)
        }
    }

    /// Strips the first designator off the next item, if it has one.
    fn take_designator(items: &mut Items) -> Option<Designator> {
        let item = items.front_mut()?;
        let Form::Designated(designators, value) = &mut item.form else { return None };
        let first = designators.remove(0);
        *item = if designators.is_empty() { Value::clone(value) } else { Value::list(vec![item.clone()], item.span) };
        Some(first)
    }

    fn ends_here(items: &Items, braces: Braces) -> bool {
        items.front().is_none_or(|item| braces == Braces::Elided && matches!(item.form, Form::Designated(..)))
    }

    fn array_items(
        &mut self,
        element: Ty,
        length: Length,
        items: &mut Items,
        braces: Braces,
        span: Span,
    ) -> Res<(Init, u32)> {
        let room = if let Length::Known(length) = length { length } else { u32::MAX };
        let (mut parts, mut next, mut reach) = (Vec::with_capacity(items.len().min(room as usize)), 0, 0);
        while !Self::ends_here(items, braces) {
            match Self::take_designator(items) {
                Some(Designator::Index(index)) => next = self.constant_integer(&index)?.try_into().unwrap_or(u32::MAX),
                Some(Designator::Field(name)) => return error(name.span, message!("designator-misplaced")),
                None => {}
            }
            if next >= room {
                break;
            }
            parts.push(Part { at: Position::Index(next), ty: element, init: self.take_item(element, items)? });
            next += 1;
            reach = reach.max(next);
        }
        let has_gaps = parts.len() < reach as usize;
        if !has_gaps && (reach == room || length == Length::Unknown) {
            return Ok((Init::Parts(parts), reach));
        }
        let rest = self.initialize(Value::list(Vec::new(), span), element, Style::Copy)?;
        let steps = match is_zero(&rest) {
            true => vec![Init::Zero, Init::Parts(parts)],
            false if has_gaps => return unsupported(span, message!("feature-sparse-objects")),
            false => vec![Init::Parts(parts), self.each_element(reach.into(), rest, span)],
        };
        Ok((if reach == 0 && matches!(steps[0], Init::Zero) { Init::Zero } else { Init::Sequence(steps) }, reach))
    }

    fn class_items(&mut self, class: ClassId, items: &mut Items, braces: Braces, span: Span) -> Res<Init> {
        let (members, is_union) = (self.parts(class), self.classes[class].is_union());
        if items.is_empty() && self.classes[class].traits.trivial_default {
            return Ok(Init::Zero);
        }
        let mut given = vec![None; members.len()];
        let mut next = 0;
        while !Self::ends_here(items, braces) {
            match Self::take_designator(items) {
                Some(Designator::Field(name)) => next = self.designated_member(class, &members, name, items)?,
                Some(Designator::Index(index)) => return error(index.span, message!("designator-misplaced")),
                None => {}
            }
            let Some(member) = members.get(next) else { break };
            given[next] = Some(self.take_item(member.ty, items)?);
            next = if is_union { members.len() } else { next + 1 };
        }

        let is_chosen = is_union && given.iter().any(Option::is_some);
        let mut steps = vec![if is_union || members.iter().any(|member| member.bits.is_some()) {
            Init::Zero
        } else {
            Init::Nothing
        }];
        let mut this = None;
        let mut parts = Vec::with_capacity(members.len());
        for (member, given) in members.iter().zip(given) {
            let init = match given {
                Some(init) => init,
                None if is_chosen || is_union && member.default().is_none() => continue,
                None if member.default().is_none() => {
                    self.initialize(Value::list(Vec::new(), span), member.ty, Style::Copy)?
                }
                None => self.default_member_apart(member, &mut this, span)?,
            };
            parts.push(Part { at: Position::Offset(member.offset, member.bits), ty: member.ty, init });
        }
        steps.extend(this.map(Init::Address));
        steps.push(Init::Parts(parts));
        Ok(Init::Sequence(steps))
    }

    /// The position of the member that `.name` means. One inside an anonymous member gets its designator back.
    fn designated_member(
        &mut self,
        class: ClassId,
        members: &[Rc<Field>],
        name: syntax::tree::Ident,
        items: &mut Items,
    ) -> Res<usize> {
        if let Some(position) = members.iter().position(|member| member.name == name.text) {
            return Ok(position);
        }
        let holds_it = |inner| self.anonymous_members(inner, 0).iter().any(|field| field.name == name.text);
        let Some(position) = members.iter().position(|member| member.anonymous_class().is_some_and(holds_it)) else {
            return Err(self.undeclared(Some(self.classes[class].scope), &Key::Name(name.text), name.span).into());
        };
        if let Some(item) = items.front_mut() {
            let form = Form::Designated(vec![Designator::Field(name)], Box::new(item.clone()));
            *item = Value::list(vec![Value { form, ..item.clone() }], item.span);
        }
        Ok(position)
    }

    /// A default member initialiser outside a constructor. If it uses `this`, `pointer` gets the local to hold that.
    fn default_member_apart(&mut self, field: &Field, pointer: &mut Option<ir::LocalId>, span: Span) -> Res<Init> {
        let ty = Ty::of_class(field.owner);
        let pointer_type = self.types.pointer(ty);
        let local = pointer.unwrap_or_else(|| self.new_local("", pointer_type, span));
        let this = This { ty, pointer: code::load(self.local_place(local, span), Scalar::Pointer), is_used: false };
        let outer = self.frame.this.replace(this);
        let init = self.default_member(field, span);
        if std::mem::replace(&mut self.frame.this, outer).is_some_and(|this| this.is_used) {
            *pointer = Some(local);
        }
        init
    }

    /// What a member gets when nothing names it.
    pub fn default_member(&mut self, field: &Field, span: Span) -> Res<Init> {
        let initializer = self.within(self.classes[field.owner].scope, |this| this.initializer(field.default()))?;
        self.initialize_with(field.ty, initializer, span)
    }

    /// Whether a list could initialise an aggregate.
    pub fn fits_aggregate(&mut self, mut items: &[Value], ty: Ty) -> bool {
        items.iter().any(|item| matches!(item.form, Form::Designated(..)))
            || self.fit_members(&mut items, ty) && items.is_empty()
    }

    fn fit_members(&mut self, items: &mut &[Value], ty: Ty) -> bool {
        let members: Vec<_> = match (ty.class(), self.types.element(ty)) {
            (Some(class), _) => self.parts(class).iter().map(|member| member.ty).collect(),
            (_, Some((element, Length::Known(length)))) => vec![element; items.len().min(length as usize)],
            _ => Vec::new(),
        };
        members.into_iter().all(|member| match items.first() {
            None => true,
            Some(item) if self.begins_elided(item, member) => {
                self.descend(item.span, |this| Ok(this.fit_members(items, member))).unwrap_or(false)
            }
            Some(item) => {
                *items = &items[1..];
                self.is_string_for(item, member) || self.conversion(item, member, Allowed::Implicit).is_some()
            }
        })
    }
}
