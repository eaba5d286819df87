//! Templates. Each stays a tree, and an instance is that tree compiled in a scope that holds the arguments.

mod arguments;
mod declare;
mod deduce;
mod instantiate;
mod late;
mod order;
mod placeholder;

use std::rc::Rc;

use base::{Id, Span};
use rustc_hash::FxHashMap;
use syntax::tree::{self, Access, DeclKind};

pub use self::late::LateDefinition;
use crate::constant::Constant;
use crate::names::{Entity, Key, ScopeId};
use crate::types::Ty;

pub type TemplateId = Id<Template>;

pub struct Template {
    pub key: Key,
    /// The definition, once there is one.
    pub tree: Rc<tree::Template>,
    /// Other declarations, which may hold default arguments.
    pub redeclarations: Vec<Rc<tree::Template>>,
    /// Where its names are looked up.
    pub scope: ScopeId,
    /// What it is a member of, which for a friend is not where it is written.
    pub home: ScopeId,
    pub access: Access,
    pub partials: Vec<Partial>,
    pub instances: FxHashMap<Rc<[Argument]>, Entity>,
    pub span: Span,
}

/// A partial specialisation of a class or a variable.
#[derive(Clone)]
pub struct Partial {
    pub tree: Rc<tree::Template>,
    pub scope: ScopeId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    Type(Ty),
    Value(Ty, Constant),
    Template(TemplateId),
    Pack(Rc<[Argument]>),
}

/// What an instance was made from.
#[derive(Clone, Debug)]
pub struct Origin {
    pub template: TemplateId,
    /// One for each parameter.
    pub arguments: Rc<[Argument]>,
}

impl Template {
    pub fn new(key: Key, tree: Rc<tree::Template>, scope: ScopeId, home: ScopeId, span: Span) -> Self {
        let (redeclarations, partials, instances) = Default::default();
        Self { key, tree, redeclarations, scope, home, access: Access::Public, partials, instances, span }
    }

    pub fn function(&self) -> Option<&Rc<tree::Function>> {
        if let DeclKind::Function(function) = &self.tree.decl.kind { Some(function) } else { None }
    }

    pub fn is_class(&self) -> bool {
        matches!(self.tree.decl.kind, DeclKind::Class(_))
    }
}

impl Partial {
    /// The arguments after its name.
    fn patterns(&self) -> &[tree::TemplateArgument] {
        declared_name(&self.tree.decl).and_then(|name| name.last().arguments.as_deref()).unwrap_or_default()
    }
}

impl Argument {
    pub fn as_type(&self) -> Option<Ty> {
        if let Self::Type(ty) = self { Some(*ty) } else { None }
    }

    /// The arguments as they would be written, with packs spread out.
    pub fn flatten(arguments: &[Self]) -> Vec<Self> {
        arguments.iter().flat_map(Self::elements).cloned().collect()
    }

    fn elements(&self) -> &[Self] {
        if let Self::Pack(elements) = self { elements } else { std::slice::from_ref(self) }
    }

    fn entity(&self) -> Entity {
        match self {
            Self::Type(ty) => Entity::Type(*ty),
            Self::Value(ty, constant) => Entity::Constant(*ty, *constant),
            Self::Template(template) => Entity::Template(*template),
            Self::Pack(elements) => Entity::Pack(elements.iter().map(Self::entity).collect()),
        }
    }
}

fn declared_name(decl: &tree::Decl) -> Option<&tree::Name> {
    match &decl.kind {
        DeclKind::Function(function) => Some(&function.name),
        DeclKind::Class(class) => Some(&class.name),
        DeclKind::Variable(variable) => match &variable.binding {
            tree::Binding::Name(name) => Some(name),
            _ => None,
        },
        DeclKind::Template(inner) => declared_name(&inner.decl),
        _ => None,
    }
}
