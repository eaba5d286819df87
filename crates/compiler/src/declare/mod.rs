//! Declarations in namespaces, classes and blocks.

mod enumeration;
mod function;
mod variable;

use base::message;
use syntax::tree::{self, Access, Binding, Decl, DeclKind, SegmentKind};

pub use self::enumeration::{Enum, EnumId};
pub use self::function::{Code, FnId, Function, Source, Stage};
pub use self::variable::{Global, GlobalId, Home, Variable, VariableId};
use crate::class::Field;
use crate::compiler::Compiler;
use crate::error::{Res, error};
use crate::names::{Callable, Entity, Key, ScopeKind};

impl Compiler<'_> {
    pub fn declare_in_namespace(&mut self, decls: &[Decl]) {
        for decl in decls {
            self.declare_or_report(decl, |this| this.declare(decl, Access::Public));
            self.define_deferred();
        }
    }

    /// Runs `declare`. If that fails, the name's uses will not be reported as well.
    pub fn declare_or_report(&mut self, decl: &Decl, declare: impl FnOnce(&mut Self) -> Res<()>) {
        let result = self.descend(decl.span, declare);
        if self.recover(result).is_none() {
            self.mark_broken(&decl.kind, decl.span);
        }
    }

    pub fn mark_broken(&mut self, decl: &DeclKind, span: base::Span) {
        let identifier = |name: &tree::Name| name.as_identifier().cloned().into_iter().collect();
        let names: Vec<_> = match decl {
            DeclKind::Variable(variable) => match &variable.binding {
                Binding::Name(name) => identifier(name),
                Binding::Structured(names) => names.iter().map(|name| name.text.clone()).collect(),
                Binding::Unnamed => Vec::new(),
            },
            DeclKind::Function(function) => identifier(&function.name),
            DeclKind::Alias(alias) => vec![alias.name.text.clone()],
            DeclKind::NamespaceAlias(name, _) => vec![name.text.clone()],
            DeclKind::Using(name) => name.last().identifier().cloned().into_iter().collect(),
            _ => Vec::new(),
        };
        for key in names.into_iter().map(Key::Name) {
            if self.declared_in(self.scope, &key, span).is_none() {
                self.bind(self.scope, key, Entity::Broken, span);
            }
        }
    }

    /// Anything but a data member or a local variable.
    pub fn declare(&mut self, decl: &Decl, access: Access) -> Res<()> {
        match &decl.kind {
            DeclKind::Variable(variable) => self.declare_static(variable).map(drop),
            DeclKind::Function(function) => self.declare_function(function, access),
            DeclKind::Class(class) => self.declare_class(class).map(drop),
            DeclKind::Enum(enumeration) => self.declare_enum(enumeration),
            DeclKind::Alias(alias) => self.declare_alias(alias),
            DeclKind::Template(template) => self.declare_template(template, access),
            DeclKind::Instantiation(decl) => self.instantiate_explicitly(decl),
            DeclKind::Namespace(namespace) => self.declare_namespace(namespace, decl),
            DeclKind::NamespaceAlias(alias, name) => {
                let namespace = self.named_namespace(name)?;
                self.bind_tag(self.scope, &alias.text, Entity::Namespace(namespace), alias.span);
                Ok(())
            }
            DeclKind::UsingNamespace(name) => {
                let namespace = self.named_namespace(name)?;
                self.scopes[self.scope].directives.push((namespace, name.span));
                Ok(())
            }
            DeclKind::Using(name) => self.declare_using(name, access),
            DeclKind::StaticAssert(test, text) => match (self.constant_condition(test)?, text) {
                (true, _) => Ok(()),
                (false, Some(text)) => error(decl.span, message!("static-assertion", text = &**text)),
                (false, None) => error(decl.span, message!("static-assertion", text = self.quote(test.span))),
            },
            DeclKind::FriendClass(name) => {
                self.declare_friend_class(name);
                Ok(())
            }
        }
    }

    fn named_namespace(&mut self, name: &tree::Name) -> Res<crate::names::ScopeId> {
        match self.type_like_name(name)? {
            Entity::Namespace(namespace) => Ok(namespace),
            _ => error(name.span, message!("not-a-namespace", name = self.quote(name.span))),
        }
    }

    fn declare_alias(&mut self, alias: &tree::Alias) -> Res<()> {
        let ty = self.resolve_type(&alias.ty)?;
        let (name, span) = (&alias.name.text, alias.name.span);
        match self.declared_in(self.scope, &Key::Name(name.clone()), span) {
            Some(Entity::Type(earlier)) if earlier == ty => Ok(()),
            _ => self.bind_new(self.scope, name, Entity::Type(ty), span),
        }
    }

    fn declare_namespace(&mut self, tree: &tree::Namespace, decl: &Decl) -> Res<()> {
        let outer = self.scope;
        let name = tree.name.as_ref().map(|name| name.text.clone());
        let is_inline = tree.is_inline || name.is_none();
        // No program can spell the key of an unnamed namespace.
        let spelling = name.clone().unwrap_or_default();
        let key = Key::Tag(spelling.clone());
        let earlier = self.scopes[outer].get(&key).or(self.scopes[outer].get_from_library(&key));
        let scope = if let Some(&Entity::Namespace(scope)) = earlier {
            scope
        } else {
            let scope = self.new_scope(ScopeKind::Namespace { name, is_inline }, outer);
            self.scopes[outer].inline_namespaces.extend(is_inline.then_some(scope));
            scope
        };
        self.bind_tag(outer, &spelling, Entity::Namespace(scope), decl.span);
        self.within(scope, |this| this.declare_in_namespace(&tree.decls));
        Ok(())
    }

    #[inline(never)]
    fn declare_using(&mut self, name: &tree::Name, access: Access) -> Res<()> {
        let last = name.last();
        if let Some(class) = self.scopes[self.scope].class()
            && let Some(base) = self.qualifier_scope(name)?.and_then(|scope| self.scopes[scope].class())
            && (matches!(last.kind, SegmentKind::Constructor)
                || last.identifier() == Some(&self.classes[base].name)
                || last.identifier() == name.qualifiers().last().and_then(tree::Segment::identifier))
        {
            let bases = &mut self.classes[class].inherits_constructors_of;
            bases.extend((!bases.contains(&base)).then_some(base));
            return Ok(());
        }
        let key = Key::of(last);
        match self.require_name(name)? {
            Entity::Functions(callables) => callables.iter().try_for_each(|&callable| {
                // Access belongs to the function, so this opens it in its own class too.
                match callable {
                    Callable::Function(id) if access == Access::Public => self.functions[id].access = access,
                    Callable::Template(id) if access == Access::Public => self.templates[id].access = access,
                    _ => {}
                }
                self.add_callable(self.scope, &key, callable, name.span)
            }),
            Entity::Field(field) if access == Access::Public => {
                self.bind(self.scope, key, Entity::Field(Field { access, ..Field::clone(&field) }.into()), name.span);
                Ok(())
            }
            entity => {
                self.bind(self.scope, key, entity, name.span);
                Ok(())
            }
        }
    }
}
