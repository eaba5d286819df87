//! Declarations of variables, functions, aliases and namespaces.

use std::rc::Rc;

use base::{Edit, message};

use super::declarators::{Declarator, Naming};
use super::names::Place;
use super::scopes::{Entity, Meaning, ScopeKind};
use super::specifiers::Head;
use super::{Context, Parser};
use crate::token::Kind;
use crate::tree::{
    Alias, Binding, Builtin, Decl, DeclKind, Definition, Function, Ident, Init, Name, Namespace, SegmentKind,
    Specifiers, Type, TypeKind, Variable,
};
use crate::{Result, error, unsupported};

/// How a declaration ends.
#[derive(PartialEq)]
pub enum Ending {
    Semicolon,
    Body,
}

impl Parser<'_> {
    /// Up to a `}` or the end of the program.
    pub(super) fn declarations(&mut self, out: &mut Vec<Decl>) -> Result<()> {
        while !self.at_closing_brace() {
            self.recovering(|this| this.declaration(out))?;
            self.argument_lists.clear();
        }
        Ok(())
    }

    pub(super) fn declaration(&mut self, out: &mut Vec<Decl>) -> Result<()> {
        self.nested(|this| {
            let start = this.at;
            let kind = match this.fixed() {
                ";" => return this.expect(";"),
                "namespace" => this.namespace()?,
                "inline" if this.ahead(1).is("namespace") => this.namespace()?,
                "extern" if this.ahead(1).kind == Kind::String => return this.linkage(out),
                "extern" if this.ahead(1).is("template") => return this.template(out),
                "template" => return this.template(out),
                "using" => return this.using(out),
                "static_assert" => this.static_assert()?,
                "asm" => return Err(unsupported(this.token().span, "asm")),
                _ => {
                    this.refuse_misplaced_statement()?;
                    let ending = this.simple_declaration(out)?;
                    return if ending == Ending::Semicolon { this.semicolon() } else { Ok(()) };
                }
            };
            out.push(Decl { kind, span: this.span_from(start) });
            Ok(())
        })
    }

    /// `namespace` name `=` name `;`, or `inline`? `namespace` (name (`::` name)*)? `{` declarations `}`
    fn namespace(&mut self) -> Result<DeclKind> {
        let is_inline = self.eat("inline");
        self.bump();
        self.skip_attributes()?;
        if !self.ahead(1).is("=") {
            return self.namespace_definition(is_inline);
        }
        let alias = self.identifier()?;
        self.bump();
        let target = self.name(Place::Type)?;
        self.declare(
            self.home(),
            &alias.text,
            Entity { members: self.members_of(&target), ..Entity::new(Meaning::Namespace) },
        );
        self.semicolon()?;
        Ok(DeclKind::NamespaceAlias(alias, target))
    }

    fn namespace_definition(&mut self, is_inline: bool) -> Result<DeclKind> {
        let (name, outer) = (self.eat_identifier(), self.home());
        let reopened = name.as_ref().and_then(|name| self.declared_in(outer, &name.text)?.members);
        let scope = reopened.unwrap_or_else(|| self.new_scope(ScopeKind::Namespace));
        if let Some(name) = &name {
            self.declare(outer, &name.text, Entity { members: Some(scope), ..Entity::new(Meaning::Namespace) });
        }
        if is_inline || name.is_none() {
            self.import(outer, Some(scope));
        }
        let mut decls = Vec::new();
        self.within(scope, |this| {
            if !this.eat("::") {
                this.skip_attributes()?;
                return this.between("{", "}", |this| this.declarations(&mut decls));
            }
            let start = this.at;
            let kind = this.nested(|this| this.namespace_definition(false))?;
            decls.push(Decl { kind, span: this.span_from(start) });
            Ok(())
        })?;
        Ok(DeclKind::Namespace(Rc::new(Namespace { name, is_inline, decls })))
    }

    /// `extern` string (`{` declarations `}` | declaration)
    fn linkage(&mut self, out: &mut Vec<Decl>) -> Result<()> {
        let is_extern_c = &**self.text(self.ahead(1)) == "\"C\"";
        self.at += 2;
        self.with(Context { is_extern_c, ..self.context }, |this| {
            if this.is("{") {
                return this.between("{", "}", |this| this.declarations(out));
            }
            let first = out.len();
            this.declaration(out)?;
            for decl in &mut out[first..] {
                if let DeclKind::Variable(variable) = &mut decl.kind {
                    Rc::make_mut(variable).specifiers.is_extern = true;
                }
            }
            Ok(())
        })
    }

    /// `using` (`namespace` name | name `=` type | name (`,` name)*) `;`
    fn using(&mut self, out: &mut Vec<Decl>) -> Result<()> {
        let start = self.at;
        self.bump();
        if self.is("enum") {
            return Err(unsupported(self.span_from(start), "using enum"));
        }
        loop {
            let is_directive = self.eat("namespace");
            self.eat("typename");
            let name = self.name(Place::Type)?;
            let mut attributes = Vec::new();
            self.attributes(&mut attributes)?;
            let kind = if is_directive {
                self.import(self.home(), self.members_of(&name));
                DeclKind::UsingNamespace(name)
            } else if self.eat("=") {
                let (name, ty) = (self.plain_name(name)?, self.type_id()?);
                self.alias(Alias { name, ty, attributes })
            } else {
                let inherits_constructors =
                    matches!(&name.segments[..], [.., base, last] if base.identifier() == last.identifier());
                if let (Some(entity), Some(last), false) =
                    (self.resolve(&name), name.last().identifier(), inherits_constructors)
                {
                    self.declare(self.home(), last, entity);
                } else if let (true, Some(last)) = (self.token_at(start + 1).is("typename"), name.last().identifier()) {
                    self.declare(self.home(), last, Entity::new(Meaning::Type));
                }
                DeclKind::Using(name)
            };
            if self.is("...") {
                return Err(unsupported(self.span_from(start), "using ..."));
            }
            out.push(Decl { kind, span: self.span_from(start) });
            if !self.eat(",") {
                return self.semicolon();
            }
        }
    }

    fn alias(&self, alias: Alias) -> DeclKind {
        let entity = Entity {
            meaning: Meaning::Type,
            is_template: self.in_template_head(),
            members: self.members_of_type(&alias.ty),
        };
        self.declare(self.home(), &alias.name.text, entity);
        DeclKind::Alias(Rc::new(alias))
    }

    /// `static_assert` `(` value (`,` string)? `)` `;`
    fn static_assert(&mut self) -> Result<DeclKind> {
        self.bump();
        let kind = self.between("(", ")", |this| {
            let condition = Rc::new(this.assignment()?);
            Ok(DeclKind::StaticAssert(condition, this.eat(",").then(|| this.plain_string().map(Rc::from)).transpose()?))
        })?;
        self.semicolon()?;
        Ok(kind)
    }

    /// head (declarator initializer? (`,` declarator initializer?)* | declarator body)?, without the final `;`
    pub(super) fn simple_declaration(&mut self, out: &mut Vec<Decl>) -> Result<Ending> {
        let start = self.at;
        let mut head = self.head(true)?;
        head.specifiers.is_extern_c = self.context.is_extern_c;
        if !self.finish_tagged(&mut head, start, out)? {
            return Ok(Ending::Semicolon);
        }
        self.refuse_unfinished_head(&mut head, start)?;
        loop {
            let kind = self.init_declarator(&head, start)?;
            let has_body =
                matches!(&kind, DeclKind::Function(function) if matches!(function.definition, Definition::Body(_)));
            out.push(Decl { kind, span: self.span_from(start) });
            if has_body {
                return Ok(Ending::Body);
            }
            if !self.eat(",") {
                return Ok(Ending::Semicolon);
            }
        }
    }

    fn init_declarator(&mut self, head: &Head, start: usize) -> Result<DeclKind> {
        let mut specifiers = head.specifiers.clone();
        if let Some(base) = &head.ty
            && let Some((ty, binding)) = self.nameless_binding(base)?
        {
            return self.variable(specifiers, ty, binding, start);
        }
        let mut declarator = self.declarator(Naming::Required)?;
        let name = declarator.name.take().ok_or_else(|| self.missing_name())?;
        let base = head.ty.clone().map_or_else(|| self.implied_type(head, &name), Ok)?;
        let ty = declarator.apply(base, self.previous().span);
        if self.eat("asm") {
            self.between("(", ")", Self::plain_string)?;
            self.attributes(&mut declarator.attributes)?;
        }
        specifiers.attributes.append(&mut declarator.attributes);
        if head.is_typedef {
            return Ok(self.alias(Alias { name: self.plain_name(name)?, ty, attributes: specifiers.attributes }));
        }
        self.declare_value(&specifiers, &name);
        match ty.kind {
            TypeKind::Function(signature) => {
                let function =
                    Function { specifiers, name, signature, definition: Definition::None, span: self.span_from(start) };
                self.function(function, &declarator)
            }
            _ => self.within(self.scope_after(&name), |this| this.variable(specifiers, ty, Binding::Name(name), start)),
        }
    }

    fn declare_value(&self, specifiers: &Specifiers, name: &Name) {
        if let Some(text) = name.as_identifier() {
            let meaning = if specifiers.is_kernel { Meaning::Kernel } else { Meaning::Value };
            let scope = if specifiers.is_friend { self.home_outside_classes() } else { self.home() };
            self.declare(scope, text, Entity { is_template: self.in_template_head(), ..Entity::new(meaning) });
        }
    }

    /// `: 3` in a class, or `&[a, b]` after `auto`.
    fn nameless_binding(&mut self, base: &Type) -> Result<Option<(Type, Binding)>> {
        if self.is(":") && matches!(self.home_kind(), ScopeKind::Class(_)) {
            return Ok(Some((base.clone(), Binding::Unnamed)));
        }
        let is_reference = matches!(self.fixed(), "&" | "&&");
        if !matches!(base.kind, TypeKind::Auto) || !self.ahead(usize::from(is_reference)).is("[") {
            return Ok(None);
        }
        let ty = match is_reference.then(|| self.bump().fixed()) {
            None => base.clone(),
            Some("&") => Type::new(TypeKind::Reference(Rc::new(base.clone())), base.span),
            Some(_) => Type::new(TypeKind::RvalueReference(Rc::new(base.clone())), base.span),
        };
        let names: Vec<Ident> = self.list("[", "]", Self::identifier)?;
        names.iter().for_each(|name| self.declare(self.home(), &name.text, Entity::new(Meaning::Value)));
        Ok(Some((ty, Binding::Structured(names))))
    }

    /// The type of a declaration that names none.
    fn implied_type(&self, head: &Head, name: &Name) -> Result<Type> {
        let builtin = match &name.last().kind {
            SegmentKind::Conversion(target) => return Ok((**target).clone()),
            SegmentKind::Constructor | SegmentKind::Destructor(_) => Builtin::Void,
            SegmentKind::Identifier(text) if &**text == "main" => Builtin::Int,
            _ if head.specifiers.is_kernel => {
                let void = Edit { span: base::Span { end: name.span.start, ..name.span }, text: "void ".to_owned() };
                return Err(error(name.span, message!("kernel-without-void")).with_repair(vec![void]).into());
            }
            _ => return Err(error(name.span, message!("declaration-without-type"))),
        };
        Ok(Type::new(TypeKind::Builtin(builtin), name.span))
    }

    /// What follows a variable's declarator: (`:` width)? initializer?
    fn variable(&mut self, mut specifiers: Specifiers, ty: Type, binding: Binding, start: usize) -> Result<DeclKind> {
        let is_bit_field = matches!(self.home_kind(), ScopeKind::Class(_)) && self.eat(":");
        let bit_width = is_bit_field.then(|| self.nested(Self::conditional)).transpose()?;
        self.attributes(&mut specifiers.attributes)?;
        let init = self.initializer()?;
        Ok(DeclKind::Variable(Rc::new(Variable {
            specifiers,
            ty,
            binding,
            init,
            bit_width,
            span: self.span_from(start),
        })))
    }

    pub(super) fn initializer(&mut self) -> Result<Option<Init>> {
        if self.eat("=") {
            self.initializer_clause().map(|value| Some(Init::Copy(value)))
        } else {
            self.direct_initializer()
        }
    }

    pub(super) fn direct_initializer(&mut self) -> Result<Option<Init>> {
        Ok(match self.fixed() {
            "(" => Some(Init::Parentheses(self.arguments()?)),
            "{" => Some(Init::Braces(self.braced_list()?)),
            _ => None,
        })
    }

    /// What follows a function's declarator: (`override` | `final`)* (`=` (`0` | `default` | `delete`) | body)?
    fn function(&mut self, mut function: Function, declarator: &Declarator) -> Result<DeclKind> {
        while self.is_word("override") || self.is_word("final") {
            function.specifiers.is_final |= self.is_word("final");
            function.specifiers.is_override |= self.is_word("override");
            self.bump();
            self.attributes(&mut function.specifiers.attributes)?;
        }
        if self.eat("=") {
            function.definition = match &**self.text(self.token()) {
                "0" => Definition::Pure,
                "default" => Definition::Default,
                "delete" => Definition::Delete,
                _ => return Err(self.missing("default")),
            };
            self.bump();
        } else if self.is("try") {
            return Err(unsupported(self.token().span, "f() try { }"));
        } else if self.is("{") || (self.is(":") && matches!(function.name.last().kind, SegmentKind::Constructor)) {
            if self.home_kind() == ScopeKind::Block {
                return Err(error(function.name.span, message!("function-inside-function")));
            }
            function.definition =
                Definition::Body(self.body(declarator.parameter_scope.unwrap_or(self.context.scope))?);
        }
        Ok(DeclKind::Function(Rc::new(function)))
    }
}
