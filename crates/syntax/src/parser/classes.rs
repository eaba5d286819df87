//! Classes, unions and enumerations.

use super::declarators::expansion;
use super::names::Place;
use super::scopes::{Entity, Meaning, ScopeId, ScopeKind};
use super::specifiers::Head;
use super::{Context, Parser};
use crate::Result;
use crate::tree::{
    Access, Attribute, Base, Class, Decl, DeclKind, Enum, Enumerator, Ident, Member, Name, Symbol, Tag, Type, TypeKind,
};

/// What a [`Head`] defines, and whether the program gave it a name.
pub struct Defined {
    kind: Definition,
    is_named: bool,
    members: Option<ScopeId>,
}

enum Definition {
    Class(Box<Class>),
    Enum(Box<Enum>),
}

impl Parser<'_> {
    /// At `struct`, `class`, `union` or `enum`.
    pub(super) fn tagged_type(&mut self, head: &mut Head, may_define: bool) -> Result<()> {
        let start = self.at;
        let keyword = self.bump();
        let tag = match keyword.fixed() {
            "struct" => Tag::Struct,
            "class" => Tag::Class,
            "union" => Tag::Union,
            _ => Tag::Enum,
        };
        let is_scoped = tag == Tag::Enum && (self.eat("class") || self.eat("struct"));
        let mut attributes = Vec::new();
        self.attributes(&mut attributes)?;
        let written = self.at_name().then(|| self.name(Place::Type)).transpose()?;
        let is_final = self.is_word("final") && matches!(self.ahead(1).fixed(), "{" | ":");
        self.at += usize::from(is_final);
        let stands_alone = self.is(";") && written.is_some() && !head.specifiers.is_friend && !head.is_typedef;
        if !may_define || !(stands_alone || matches!(self.fixed(), "{" | ":")) {
            let name = written.ok_or_else(|| self.missing_name())?;
            if let (Some(text), None) = (name.as_identifier(), self.resolve(&name)) {
                let is_template = head.specifiers.is_friend && self.in_template_head();
                self.declare(self.home_outside_classes(), text, Entity { is_template, ..Entity::new(Meaning::Type) });
            }
            head.ty = Some(Type::new(TypeKind::Tagged(tag, name), self.span_from(start)));
            return Ok(());
        }
        let is_named = written.is_some();
        let name = written.unwrap_or_else(|| {
            Name::simple(Ident {
                text: Symbol::from(format!("(unnamed {} {start})", keyword.fixed())),
                span: keyword.span,
            })
        });
        head.ty = Some(Type::new(TypeKind::Named(name.clone()), name.span));
        let members = self.declare_tagged(&name, is_named)?;
        let kind = if tag == Tag::Enum {
            Definition::Enum(Box::new(self.enumeration(name, is_scoped, members, start)?))
        } else {
            let (pack, span) = (self.unit.packing.at(start), keyword.span);
            let class = Class {
                tag,
                name,
                is_anonymous: false,
                is_final,
                attributes,
                pack,
                bases: Vec::new(),
                members: None,
                span,
            };
            Definition::Class(self.class(Box::new(class), members)?)
        };
        head.defined = Some(Defined { kind, is_named, members: Some(members) });
        Ok(())
    }

    /// Makes the scope of a class or enumeration, and declares its name.
    fn declare_tagged(&mut self, name: &Name, is_named: bool) -> Result<ScopeId> {
        let own_name = name.last().identifier().cloned().unwrap_or_default();
        let members =
            self.within(self.scope_after(name), |this| Ok(this.new_scope(ScopeKind::Class(own_name.clone()))))?;
        let earlier = if name.as_identifier().is_some() {
            self.declared_in(self.home(), &own_name).and_then(|earlier| earlier.members)
        } else {
            self.members_of(name)
        };
        // Through the scope of its first declaration, a name reaches the members of its definition and specialisations.
        match earlier {
            Some(earlier) => self.import(earlier, Some(members)),
            None if is_named && name.as_identifier().is_some() => {
                let entity =
                    Entity { meaning: Meaning::Type, is_template: self.in_template_head(), members: Some(members) };
                self.declare(self.home(), &own_name, entity);
            }
            None => {}
        }
        Ok(members)
    }

    /// (`:` base (`,` base)*)? `{` member* `}`, or nothing before `;`
    fn class(&mut self, mut class: Box<Class>, scope: ScopeId) -> Result<Box<Class>> {
        let default = if class.tag == Tag::Class { Access::Private } else { Access::Public };
        while self.eat(if class.bases.is_empty() { ":" } else { "," }) {
            let base = self.base(default)?;
            self.import(scope, self.members_of_type(&base.ty));
            class.bases.push(base);
        }
        if !self.is(";") {
            let waiting = self.waiting.len();
            let inside = Context { scope, in_class: true, is_trial: false, is_extern_c: false, ..self.context };
            class.members = Some(self.with(inside, |this| this.between("{", "}", |this| this.members(default)))?);
            if !self.context.in_class {
                self.parse_waiting_bodies(waiting)?;
            }
        }
        class.span = class.span.to(self.previous().span);
        self.attributes(&mut class.attributes)?;
        Ok(class)
    }

    fn base(&mut self, default: Access) -> Result<Base> {
        let is_virtual = self.eat("virtual");
        let access = self.access().unwrap_or(default);
        let is_virtual = is_virtual || self.eat("virtual");
        let ty = self.named_type(false)?.ok_or_else(|| self.missing_name())?;
        Ok(Base { ty: if self.eat("...") { expansion(ty) } else { ty }, access, is_virtual })
    }

    fn access(&mut self) -> Option<Access> {
        let access = match self.fixed() {
            "public" => Access::Public,
            "protected" => Access::Protected,
            "private" => Access::Private,
            _ => return None,
        };
        self.bump();
        Some(access)
    }

    fn members(&mut self, mut access: Access) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        while !self.at_closing_brace() {
            let mut decls = Vec::new();
            self.recovering(|this| match this.access() {
                Some(new) => this.expect(":").map(|()| access = new),
                None => this.declaration(&mut decls),
            })?;
            members.extend(decls.into_iter().map(|decl| Member { access, decl }));
        }
        Ok(members)
    }

    /// (`:` type)? (`{` (name (`=` value)? `,`)* `}`)?
    fn enumeration(&mut self, name: Name, is_scoped: bool, scope: ScopeId, start: usize) -> Result<Enum> {
        let underlying = self.eat(":").then(|| self.nested(Self::base_type)).transpose()?;
        let outer = self.home();
        let enumerator = |this: &mut Self| {
            let name = this.identifier()?;
            this.skip_attributes()?;
            let value = this.eat("=").then(|| this.assignment()).transpose()?;
            for scope in [scope, outer].into_iter().take(if is_scoped { 1 } else { 2 }) {
                this.declare(scope, &name.text, Entity::new(Meaning::Value));
            }
            Ok(Enumerator { name, value })
        };
        let enumerators =
            (!self.is(";")).then(|| self.within(scope, |this| this.list("{", "}", enumerator))).transpose()?;
        Ok(Enum { name, is_scoped, underlying, enumerators, span: self.span_from(start) })
    }

    /// Emits the class or enumeration that `head` defines or befriends. Returns whether declarators follow.
    pub(super) fn finish_tagged(&mut self, head: &mut Head, start: usize, out: &mut Vec<Decl>) -> Result<bool> {
        let span = self.span_from(start);
        let Some(mut defined) = head.defined.take() else {
            if let Some(Type { kind: TypeKind::Tagged(_, name) | TypeKind::Named(name), .. }) = &head.ty
                && head.specifiers.is_friend
                && self.is(";")
            {
                out.push(Decl { kind: DeclKind::FriendClass(name.clone()), span });
                return Ok(false);
            }
            return Ok(true);
        };
        let mut continues = !(self.is(";") || self.at_closing_brace() || self.begins_declaration());
        let mut attributes = Vec::new();
        if head.is_typedef && self.adopt_typedef_name(head, &mut defined, &mut attributes)? {
            continues = self.eat(",");
        }
        let kind = match defined.kind {
            Definition::Enum(enumeration) => DeclKind::Enum(enumeration.into()),
            Definition::Class(mut class) => {
                class.attributes.append(&mut attributes);
                class.is_anonymous = !defined.is_named && !continues;
                if class.is_anonymous {
                    self.import(self.home(), defined.members);
                }
                DeclKind::Class(class.into())
            }
        };
        out.push(Decl { kind, span });
        Ok(continues)
    }

    /// In `typedef struct { } T`, and where `T` repeats the tag, makes `T` the type's own name instead of an alias.
    fn adopt_typedef_name(
        &mut self,
        head: &mut Head,
        defined: &mut Defined,
        attributes: &mut Vec<Attribute>,
    ) -> Result<bool> {
        let name = match &mut defined.kind {
            Definition::Class(class) => &mut class.name,
            Definition::Enum(enumeration) => &mut enumeration.name,
        };
        let is_plain = matches!(self.ahead(1).fixed(), ";" | "," | "__attribute__" | "__align__");
        let fits = !defined.is_named || name.as_identifier() == Some(self.text(self.token()));
        let Some(ty) = head.ty.as_mut().filter(|ty| is_plain && fits && !ty.is_const && !ty.is_volatile) else {
            return Ok(false);
        };
        let Some(ident) = self.eat_identifier() else { return Ok(false) };
        self.declare(self.home(), &ident.text, Entity { members: defined.members, ..Entity::new(Meaning::Type) });
        *name = Name::simple(ident);
        ty.kind = TypeKind::Named(name.clone());
        defined.is_named = true;
        self.attributes(attributes)?;
        Ok(true)
    }
}
