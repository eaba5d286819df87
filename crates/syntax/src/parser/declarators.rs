//! Declarators: the `*`, `[]` and `()` around a name, which are read inside out.

use std::rc::Rc;

use base::{Span, message};

use super::lookahead::Start;
use super::names::Place;
use super::scopes::{Entity, Meaning, ScopeId, ScopeKind};
use super::{Context, Parser};
use crate::tree::{
    Attribute, Builtin, Expr, ExprKind, Name, Parameter, RefQualifier, SegmentKind, Signature, Type, TypeKind,
};
use crate::{Result, error};

/// One step from a type to the next.
pub enum Derivation {
    /// Holds the pointer's qualifiers in a type whose kind is to be replaced.
    Pointer(Type, Option<Name>),
    Reference(Type, RefQualifier),
    Array(Option<Rc<Expr>>),
    /// The result is the trailing one if `has_result`.
    Function {
        signature: Signature,
        has_result: bool,
    },
}

#[derive(Default)]
pub struct Declarator {
    pub name: Option<Name>,
    pub is_pack: bool,
    pub attributes: Vec<Attribute>,
    /// If a function is declared, where its parameters are.
    pub parameter_scope: Option<ScopeId>,
    /// In the order in which they apply to the type before the declarator.
    derivations: Vec<Derivation>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    /// A declaration, where `(` may also begin an initialiser.
    Required,
    Optional,
    Absent,
}

impl Declarator {
    pub fn apply(&mut self, base: Type, end: Span) -> Type {
        let span = base.span.to(end);
        self.derivations.drain(..).fold(base, |inner, derivation| {
            let mut ty = Type::new(TypeKind::Auto, span);
            ty.kind = match derivation {
                Derivation::Pointer(qualifiers, class) => {
                    ty = Type { span, ..qualifiers };
                    match class {
                        Some(class) => TypeKind::MemberPointer { class, member: Rc::new(inner) },
                        None => TypeKind::Pointer(Rc::new(inner)),
                    }
                }
                Derivation::Reference(qualifiers, kind) => {
                    ty.is_restrict = qualifiers.is_restrict;
                    match kind {
                        RefQualifier::Lvalue => TypeKind::Reference(Rc::new(inner)),
                        RefQualifier::Rvalue => TypeKind::RvalueReference(Rc::new(inner)),
                    }
                }
                Derivation::Array(length) => TypeKind::Array { element: Rc::new(inner), length },
                Derivation::Function { signature, has_result: true } => TypeKind::Function(Rc::new(signature)),
                Derivation::Function { signature, .. } => {
                    TypeKind::Function(Rc::new(Signature { result: inner, ..signature }))
                }
            };
            ty
        })
    }
}

pub fn empty_signature(span: Span) -> Signature {
    Signature {
        result: Type::new(TypeKind::Auto, span),
        parameters: Vec::new(),
        is_variadic: false,
        is_const: false,
        is_volatile: false,
        reference: None,
        is_noexcept: false,
    }
}

pub fn expansion(pattern: Type) -> Type {
    let span = pattern.span;
    Type::new(TypeKind::Expansion(Rc::new(pattern)), span)
}

impl Parser<'_> {
    /// A type without a name, as in a cast.
    pub(super) fn type_id(&mut self) -> Result<Type> {
        self.nested(|this| {
            let base = this.base_type()?;
            Ok(this.declarator(Naming::Absent)?.apply(base, this.previous().span))
        })
    }

    /// The type of a conversion function, where `(` would be its parameters.
    pub(super) fn type_with_pointers(&mut self) -> Result<Type> {
        self.type_without_parentheses(false)
    }

    /// The type after `new`, where `(` would be its initialiser.
    pub(super) fn type_without_parentheses(&mut self, has_arrays: bool) -> Result<Type> {
        let base = self.base_type()?;
        let mut declarator = Declarator::default();
        self.pointers(&mut declarator)?;
        let pointers = declarator.derivations.len();
        while has_arrays && self.is("[") {
            let array = self.array()?;
            declarator.derivations.insert(pointers, array);
        }
        Ok(declarator.apply(base, self.previous().span))
    }

    /// declarator: pointers (`...`? name | `(` declarator `)`)? (array | signature)*
    pub(super) fn declarator(&mut self, naming: Naming) -> Result<Declarator> {
        self.nested(|this| {
            let mut declarator = Declarator::default();
            this.pointers(&mut declarator)?;
            let pointers = declarator.derivations.len();
            declarator.is_pack = naming == Naming::Optional && this.eat("...");
            if this.is("(") && this.parenthesis_groups(naming)? {
                let inner = this.between("(", ")", |this| this.declarator(naming))?;
                declarator.derivations.extend(inner.derivations);
                declarator = Declarator { derivations: declarator.derivations, ..inner };
            } else if naming != Naming::Absent && (this.at_name() || this.is("~")) {
                declarator.name = Some(this.declared_name()?);
            } else if naming == Naming::Required {
                return Err(this.missing_name());
            }
            let scope = declarator.name.as_ref().map_or(this.context.scope, |name| this.scope_after(name));
            loop {
                this.attributes(&mut declarator.attributes)?;
                let is_outermost = declarator.derivations.len() == pointers;
                let may_initialize = naming == Naming::Required && is_outermost;
                let derivation = if this.is("[") {
                    this.within(scope, Self::array)?
                } else if this.is("(")
                    && let Some((function, parameters)) =
                        this.within(scope, |this| this.function_suffix(may_initialize))?
                {
                    declarator.parameter_scope = declarator.parameter_scope.or(is_outermost.then_some(parameters));
                    function
                } else {
                    return Ok(declarator);
                };
                declarator.derivations.insert(pointers, derivation);
            }
        })
    }

    fn declared_name(&mut self) -> Result<Name> {
        let mut name = self.name(Place::Anywhere)?;
        if self.names_constructor(&name) {
            let last = name.segments.len() - 1;
            (name.segments[last].kind, name.segments[last].arguments) = (SegmentKind::Constructor, None);
        }
        Ok(name)
    }

    fn pointers(&mut self, declarator: &mut Declarator) -> Result<()> {
        loop {
            let class = self.member_pointer_class()?;
            let operator = self.fixed();
            if !matches!(operator, "*" | "&" | "&&") {
                return Ok(());
            }
            self.sink()?;
            let mut qualifiers = Type::new(TypeKind::Auto, self.bump().span);
            while self.eat_qualifier(&mut qualifiers) || self.at_attribute() {
                self.attributes(&mut declarator.attributes)?;
            }
            declarator.derivations.push(match operator {
                "*" => Derivation::Pointer(qualifiers, class),
                "&" => Derivation::Reference(qualifiers, RefQualifier::Lvalue),
                _ => Derivation::Reference(qualifiers, RefQualifier::Rvalue),
            });
        }
    }

    /// The `Class::` of `Class::*`.
    fn member_pointer_class(&mut self) -> Result<Option<Name>> {
        if !self.token().is_identifier() || !matches!(self.ahead(1).fixed(), "::" | "<") {
            return Ok(None);
        }
        self.attempt(|this| {
            let class = this.name(Place::Anywhere)?;
            this.require(this.is("::") && this.ahead(1).is("*"))?;
            this.bump();
            Ok(class)
        })
    }

    /// Whether the `(` here groups a declarator, rather than opening parameters.
    fn parenthesis_groups(&mut self, naming: Naming) -> Result<bool> {
        if naming == Naming::Required || matches!(self.ahead(1).fixed(), "*" | "&" | "&&" | "(" | "__attribute__") {
            return Ok(true);
        }
        let open = self.at;
        self.bump();
        let groups = self.member_pointer_class()?.is_some()
            || (naming == Naming::Optional
                && self.at_name()
                && matches!(self.start()?, Start::Value | Start::Unknown(_)));
        self.rewind(open);
        Ok(groups)
    }

    fn array(&mut self) -> Result<Derivation> {
        self.sink()?;
        let length = self.between("[", "]", |this| (!this.is("]")).then(|| this.assignment()).transpose())?;
        Ok(Derivation::Array(length.map(Rc::new)))
    }

    /// At `(`: the function and its parameters' scope, or `None` if this is a variable's initialiser.
    fn function_suffix(&mut self, may_initialize: bool) -> Result<Option<(Derivation, ScopeId)>> {
        let function = |this: &mut Self| {
            this.sink()?;
            let scope = this.new_scope(ScopeKind::Block);
            this.within(scope, |this| {
                let mut signature = this.parameters()?;
                this.function_qualifiers(&mut signature)?;
                let has_result = this.trailing_result(&mut signature)?;
                Ok((Derivation::Function { signature, has_result }, scope))
            })
        };
        let home = self.home_kind();
        if !may_initialize || matches!(home, ScopeKind::Class(_)) || matches!(self.ahead(1).fixed(), ")" | "...") {
            return function(self).map(Some);
        }
        let open = self.at;
        self.bump();
        let start = self.start()?;
        self.rewind(open);
        let after = self.after_brackets(open);
        let has_body = home == ScopeKind::Namespace && !matches!(self.token_at(after).fixed(), ";" | ",");
        match start {
            Start::Type => function(self).map(Some),
            _ if has_body && self.token_at(after).is("{") => function(self).map(Some),
            Start::TypeOrCast => self.attempt(function),
            Start::Unknown(end)
                if home == ScopeKind::Namespace && (has_body || self.declares_pointer(end, &[",", ")"])) =>
            {
                function(self).map(Some)
            }
            Start::Value | Start::Unknown(_) => Ok(None),
        }
    }

    /// Declares the parameters in the current scope.
    pub(super) fn parameters(&mut self) -> Result<Signature> {
        let mut signature = empty_signature(self.token().span);
        let parameters = self.list("(", ")", |this| {
            let parameter = (!this.is("...")).then(|| this.parameter()).transpose()?;
            signature.is_variadic |= this.eat("...");
            Ok(parameter)
        })?;
        signature.parameters = parameters.into_iter().flatten().collect();
        if let [Parameter { name: None, ty: Type { kind: TypeKind::Builtin(Builtin::Void), .. }, .. }] =
            signature.parameters[..]
        {
            signature.parameters.clear();
        }
        Ok(signature)
    }

    /// parameter: head declarator (`=` value)?
    pub(super) fn parameter(&mut self) -> Result<Parameter> {
        let start = self.at;
        let base = self.nested(Self::base_type)?;
        let mut declarator = self.declarator(Naming::Optional)?;
        let ty = declarator.apply(base, self.previous().span);
        let name = declarator.name.map(|name| self.plain_name(name)).transpose()?;
        if let Some(name) = &name {
            self.declare(self.context.scope, &name.text, Entity::new(Meaning::Value));
        } else if !matches!(self.fixed(), "," | ")" | "=" | ">") && self.token().kind == crate::token::Kind::Keyword {
            return Err(self.missing_name());
        }
        let default = self.eat("=").then(|| self.initializer_clause().map(Rc::new)).transpose()?;
        let ty = if declarator.is_pack { expansion(ty) } else { ty };
        Ok(Parameter { name, ty, default, span: self.span_from(start) })
    }

    pub(super) fn plain_name(&self, name: Name) -> Result<crate::tree::Ident> {
        let text = name.as_identifier().ok_or_else(|| error(name.span, message!("name-not-plain")))?;
        Ok(crate::tree::Ident { text: text.clone(), span: name.span })
    }

    pub(super) fn function_qualifiers(&mut self, signature: &mut Signature) -> Result<()> {
        loop {
            match self.fixed() {
                "const" => signature.is_const = true,
                "volatile" => signature.is_volatile = true,
                "&" => signature.reference = Some(RefQualifier::Lvalue),
                "&&" => signature.reference = Some(RefQualifier::Rvalue),
                "__restrict__" => {}
                "noexcept" | "throw" => {
                    self.bump();
                    let condition = self.is("(").then(|| self.list("(", ")", Self::type_or_expression)).transpose()?;
                    signature.is_noexcept = match condition.as_deref() {
                        None | Some([]) => true,
                        Some([crate::tree::TemplateArgument::Value(value)]) => {
                            !matches!(value.kind, ExprKind::Integer(0, _))
                        }
                        Some(_) => false,
                    };
                    continue;
                }
                _ => return Ok(()),
            }
            self.bump();
        }
    }

    pub(super) fn trailing_result(&mut self, signature: &mut Signature) -> Result<bool> {
        let has_result = self.eat("->");
        if has_result {
            signature.result = self.with(Context { is_trial: false, ..self.context }, Self::type_id)?;
        }
        Ok(has_result)
    }
}
