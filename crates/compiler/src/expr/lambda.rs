//! Lambdas. Each is a class with a field for every capture, and its body is that class's `operator()`.
//!
//! What `[=]` and `[&]` capture is found from the names in the body before the body is compiled, because a generic
//! lambda is compiled only when it is called.

use std::rc::Rc;

use base::{Span, message};
use ir::Side;
use syntax::tree::{self, CaptureMode, DeclKind, Operator, Symbol, TypeKind};

use super::{Category, Value};
use crate::body::This;
use crate::class::{Class, ClassId, Field, Layout};
use crate::code;
use crate::compiler::Compiler;
use crate::declare::{Home, Source};
use crate::error::{Res, error};
use crate::init::{Init, Part, Position};
use crate::names::{Callable, Entity, Key, Mentions, THIS};
use crate::template::Template;
use crate::types::{Length, Quals, Signature, Ty};

pub struct Closure {
    captures: Vec<Captured<Rc<Field>>>,
}

struct Captured<T> {
    name: Symbol,
    /// One, unless it is a pack.
    parts: Vec<T>,
    is_pack: bool,
}

/// A capture on its way into the closure: each field's type and initialiser.
type Capturing = Captured<(Ty, Init)>;

const CALL: Key = Key::Operator(Operator::Call);

/// Puts `name` in the place of `auto`; `None` if the type has none.
fn name_auto(ty: &tree::Type, name: &tree::Ident) -> Option<tree::Type> {
    let kind = match &ty.kind {
        TypeKind::Auto => TypeKind::Named(tree::Name::simple(name.clone())),
        TypeKind::Pointer(inner) => TypeKind::Pointer(name_auto(inner, name)?.into()),
        TypeKind::Reference(inner) => TypeKind::Reference(name_auto(inner, name)?.into()),
        TypeKind::RvalueReference(inner) => TypeKind::RvalueReference(name_auto(inner, name)?.into()),
        TypeKind::Expansion(inner) => TypeKind::Expansion(name_auto(inner, name)?.into()),
        _ => return None,
    };
    Some(tree::Type { kind, ..ty.clone() })
}

/// Turns each `auto` parameter into a template parameter.
fn invent_parameters(function: &mut tree::Function) -> Vec<tree::TemplateParameter> {
    let mut invented = Vec::new();
    for (index, parameter) in Rc::make_mut(&mut function.signature).parameters.iter_mut().enumerate() {
        let name = tree::Ident { text: format!("auto:{index}").into(), span: parameter.ty.span };
        if let Some(ty) = name_auto(&parameter.ty, &name) {
            let (kind, is_pack) = (tree::TemplateParameterKind::Type, matches!(ty.kind, TypeKind::Expansion(_)));
            invented.push(tree::TemplateParameter { kind, span: name.span, name: Some(name), is_pack, default: None });
            parameter.ty = ty;
        }
    }
    invented
}

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn lambda(&mut self, lambda: &tree::Lambda, span: Span) -> Res<Value> {
        let (home, capturing) = (self.scope, self.captures(lambda)?);
        let class = self.add_class(|scope| Class::new("lambda".into(), tree::Tag::Struct, home, scope, span), home);
        let mut layout = Layout::new(false, None);
        let (mut captures, mut parts) = (Vec::new(), Vec::new());
        for Captured { name, parts: values, is_pack } in capturing {
            let mut fields = Vec::new();
            for (ty, init) in values {
                let (size, align) = self.layout(ty, span)?;
                let offset = layout.place(size, align, 1);
                fields.push(Rc::new(Field::new(name.clone(), ty, class, offset)));
                parts.push(Part { at: Position::Offset(offset, None), ty, init });
            }
            self.classes[class].fields.extend(fields.iter().cloned());
            captures.push(Captured { name, parts: fields, is_pack });
        }
        self.classes[class].closure = Some(Rc::new(Closure { captures }));
        self.finish_class(class, &layout, true)?;
        self.declare_call_operator(class, lambda)?;
        Ok(self.value_from(Init::Parts(parts), Ty::of_class(class), span))
    }

    #[inline(never)]
    fn declare_call_operator(&mut self, class: ClassId, lambda: &tree::Lambda) -> Res<()> {
        let mut function = tree::Function::clone(&lambda.function);
        let specifiers = &mut function.specifiers;
        if !specifiers.is_host && !specifiers.is_device {
            let side = self.frame.function.map_or(Some(Side::Host), |outer| self.functions[outer].side());
            (specifiers.is_host, specifiers.is_device) = (side != Some(Side::Device), side != Some(Side::Host));
        }
        specifiers.is_constexpr = true;
        let (parameters, home, span) =
            (invent_parameters(&mut function), self.classes[class].scope, self.classes[class].span);
        let function = Rc::new(function);
        if !parameters.is_empty() {
            let tree =
                Rc::new(tree::Template { parameters, decl: tree::Decl { kind: DeclKind::Function(function), span } });
            let template = self.templates.push(Template::new(CALL, tree, self.scope, home, span));
            self.expose_method(class, Callable::Template(template), CALL);
            return Ok(());
        }
        let function = self.describe_function(&function, home)?;
        let id = self.functions.push(function);
        self.expose_method(class, Callable::Function(id), CALL);
        self.define(id);
        if lambda.default.is_none() && lambda.captures.is_empty() {
            let result = self.result_type(id, span)?;
            let plain = Signature { result, quals: Quals::NONE, ..Signature::clone(&self.functions[id].signature) };
            let plain = self.types.function(Rc::new(plain));
            let conversion = Signature { quals: Quals::CONST, ..Signature::new(self.types.pointer(plain), Vec::new()) };
            let conversion = self.add_method(class, Key::Conversion, Rc::new(conversion), Source::LambdaPointer(id));
            self.expose_method(class, Callable::Function(conversion), Key::Conversion);
        }
        Ok(())
    }

    fn captures(&mut self, lambda: &tree::Lambda) -> Res<Vec<Capturing>> {
        let mut captures = Vec::new();
        for tree::Capture { name, mode, init } in &lambda.captures {
            captures.push(match init {
                Some(init) => self.capture_with_initializer(name, *mode, init)?,
                None => self.capture(&name.text, *mode, name.span)?,
            });
        }
        let Some(default) = lambda.default else { return Ok(captures) };
        for (name, span) in Mentions::in_function(&lambda.function) {
            let entity = self.lookup(&Key::Name(name.clone()), span);
            let is_member = |callable: &Callable| self.method_class(*callable).is_some();
            let (name, mode) = match entity {
                Some(entity) if self.needs_capture(&entity) => (name, default),
                _ if self.frame.this.is_none() => continue,
                Some(Entity::Field(_)) => (THIS.into(), CaptureMode::Reference),
                Some(Entity::Functions(callables)) if callables.iter().any(is_member) => {
                    (THIS.into(), CaptureMode::Reference)
                }
                None if &*name == THIS => (name, CaptureMode::Reference),
                _ => continue,
            };
            if !captures.iter().any(|capture| capture.name == name) {
                captures.push(self.capture(&name, mode, span)?);
            }
        }
        Ok(captures)
    }

    /// One with `auto` parameters and no captures.
    pub fn is_generic_lambda(&mut self, ty: Ty) -> bool {
        let class =
            ty.class().filter(|&class| self.classes[class].closure.is_some() && self.classes[class].fields.is_empty());
        matches!(Entity::callables(class.and_then(|class| self.find_member(class, &CALL)))[..], [Callable::Template(_)])
    }

    fn needs_capture(&self, entity: &Entity) -> bool {
        match entity {
            Entity::Variable(id) => {
                let variable = &self.variables[*id];
                matches!(variable.home, Home::Automatic { frame, .. } if frame == self.frame.id)
                    && variable.constant.is_none()
            }
            Entity::Pack(elements) => elements.iter().any(|element| self.needs_capture(element)),
            _ => false,
        }
    }

    fn capture(&mut self, name: &Symbol, mode: CaptureMode, span: Span) -> Res<Capturing> {
        let (values, is_pack) = if &**name == THIS {
            (vec![self.this_object(span).map_or_else(|| error(span, message!("this-outside-method")), Ok)?], false)
        } else {
            let written = tree::Name::simple(tree::Ident { text: name.clone(), span });
            let (entities, is_pack) = match self.require_name(&written)? {
                Entity::Pack(elements) => (elements.to_vec(), true),
                entity @ Entity::Variable(_) => (vec![entity], false),
                _ => return error(span, message!("capture-not-a-variable", name = &**name)),
            };
            (entities.into_iter().map(|entity| self.entity_value(entity, &written)).collect::<Res<_>>()?, is_pack)
        };
        let parts = values.into_iter().map(|value| self.capture_value(value, mode)).collect::<Res<_>>()?;
        Ok(Captured { name: name.clone(), parts, is_pack })
    }

    fn capture_value(&mut self, value: Value, mode: CaptureMode) -> Res<(Ty, Init)> {
        let ty = value.ty;
        if (mode == CaptureMode::Copy || value.category == Category::Prvalue) && !ty.is_function() {
            return Ok((ty, self.copy_whole(value, ty.unqualified())?));
        }
        // The length of a variable-length array stays behind in its own function.
        let referent = match self.types.element(ty) {
            Some((element, Length::Variable(_))) => self.types.array(element, Length::Unknown),
            _ => ty,
        };
        Ok((self.types.reference(referent), Init::Scalar(code::address(self.place(value)?))))
    }

    fn capture_with_initializer(&mut self, name: &tree::Ident, mode: CaptureMode, init: &tree::Init) -> Res<Capturing> {
        let mut written = tree::Type::new(TypeKind::Auto, name.span);
        if mode == CaptureMode::Reference {
            written = tree::Type::new(TypeKind::Reference(written.into()), name.span);
        }
        let initializer = self.initializer(Some(init))?;
        let ty = self.deduce_declared(&written, &initializer, name.span)?;
        Ok(Captured {
            name: name.text.clone(),
            parts: vec![self.initialize_variable(ty, initializer, name.span)?],
            is_pack: false,
        })
    }

    /// Makes the captures variables of a lambda's body, and `this` the one that was captured.
    pub fn declare_captures(&mut self, closure: &Closure, span: Span) -> Res<()> {
        let Some(object) = self.this_object(span) else { return Ok(()) };
        self.frame.this = None;
        for Captured { name, parts, is_pack } in &closure.captures {
            let mut variables = Vec::new();
            for field in parts {
                let value = self.field_value(object.clone(), field, span)?;
                let (ty, place) = (value.ty, self.place(value)?);
                if &**name == THIS {
                    self.frame.this = Some(This { ty, pointer: code::address(place), is_used: false });
                } else {
                    variables.push(Entity::Variable(self.automatic_variable(name, ty, place)));
                }
            }
            self.bind_each(self.scope, name, variables, *is_pack);
        }
        Ok(())
    }
}
