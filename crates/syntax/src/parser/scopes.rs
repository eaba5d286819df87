//! As much of name lookup as parsing needs: whether a name is a type, a template or neither.

use std::rc::Rc;

use base::limits;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Parser;
use crate::tree::{Name, Segment, Symbol, Type, TypeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);

impl ScopeId {
    pub const GLOBAL: Self = Self(0);
}

#[derive(Clone, PartialEq)]
pub enum ScopeKind {
    Namespace,
    /// With the name that its constructors have.
    Class(Symbol),
    /// Holds a template's parameters. What the template declares belongs to the scope outside.
    Template,
    Block,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Value,
    Kernel,
    Type,
    Namespace,
}

#[derive(Clone, Copy)]
pub struct Entity {
    pub meaning: Meaning,
    pub is_template: bool,
    /// Where to look for what follows `name::`.
    pub members: Option<ScopeId>,
}

impl Entity {
    pub fn new(meaning: Meaning) -> Self {
        Self { meaning, is_template: false, members: None }
    }

    pub fn is_value(self) -> bool {
        matches!(self.meaning, Meaning::Value | Meaning::Kernel)
    }
}

struct Scope {
    kind: ScopeKind,
    parent: Option<ScopeId>,
    /// Bases, specialisations, and namespaces that are inline or named by `using namespace`.
    imports: Vec<ScopeId>,
}

/// Symbols are interned, so the address stands for the spelling.
type Key = *const u8;

fn key(name: &Symbol) -> Key {
    Rc::as_ptr(name).cast()
}

pub struct Scopes {
    scopes: Vec<Scope>,
    /// Each with whether a built-in header declared it: their bodies, parsed late, must not see the user's names.
    entities: FxHashMap<(ScopeId, Key), (Entity, bool)>,
    /// The parser does not know an object's class, so `object.name<` may be a template if any class has such a member.
    member_templates: FxHashSet<Key>,
}

impl Scopes {
    pub fn new() -> Self {
        let global = Scope { kind: ScopeKind::Namespace, parent: None, imports: Vec::new() };
        Self { scopes: vec![global], entities: FxHashMap::default(), member_templates: FxHashSet::default() }
    }

    fn get(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0 as usize]
    }

    fn outwards(&self, from: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(from), |&id| self.get(id).parent)
    }

    fn member(&self, scope: ScopeId, name: &Symbol, accepts: impl Fn(Entity, bool) -> bool) -> Option<Entity> {
        let own = |scope| self.entities.get(&(scope, key(name))).filter(|found| accepts(found.0, found.1));
        // A function overloads with those that a directive brings in, of which one may be a template.
        let is_namespace = self.get(scope).kind == ScopeKind::Namespace;
        let is_settled = |entity: &Entity| !is_namespace || !entity.is_value() || entity.is_template;
        let mut found = own(scope).map(|found| found.0);
        if found.as_ref().is_some_and(is_settled) {
            return found;
        }
        let (mut queue, mut next) = (self.get(scope).imports.clone(), 0);
        // Imports can form a ring.
        while let Some(&import) = queue.get(next).filter(|_| next < limits::NESTING_DEPTH) {
            if let Some(&(imported, _)) = own(import) {
                let found = found.get_or_insert(imported);
                found.is_template |= imported.is_template && imported.is_value();
                if is_settled(found) {
                    break;
                }
            }
            for further in &self.get(import).imports {
                if !queue.contains(further) {
                    queue.push(*further);
                }
            }
            next += 1;
        }
        found
    }
}

impl Parser<'_> {
    pub(super) fn new_scope(&self, kind: ScopeKind) -> ScopeId {
        let scopes = &mut self.unit.scopes.borrow_mut().scopes;
        scopes.push(Scope { kind, parent: Some(self.context.scope), imports: Vec::new() });
        ScopeId(scopes.len() as u32 - 1)
    }

    pub(super) fn import(&self, into: ScopeId, imported: Option<ScopeId>) {
        let imports = &mut self.unit.scopes.borrow_mut().scopes[into.0 as usize].imports;
        if imports.len() < limits::NESTING_DEPTH {
            imports.extend(imported.filter(|imported| !imports.contains(imported)));
        }
    }

    fn innermost(&self, fits: impl Fn(&ScopeKind) -> bool) -> ScopeId {
        let scopes = self.unit.scopes.borrow();
        scopes.outwards(self.context.scope).find(|&id| fits(&scopes.get(id).kind)).unwrap_or(ScopeId::GLOBAL)
    }

    /// The scope to which a declaration here belongs.
    pub(super) fn home(&self) -> ScopeId {
        self.innermost(|kind| *kind != ScopeKind::Template)
    }

    /// Where a friend, or a class that is first named inside another declaration, belongs.
    pub(super) fn home_outside_classes(&self) -> ScopeId {
        self.innermost(|kind| *kind == ScopeKind::Namespace)
    }

    pub(super) fn home_kind(&self) -> ScopeKind {
        self.unit.scopes.borrow().get(self.home()).kind.clone()
    }

    pub(super) fn in_template_head(&self) -> bool {
        self.home() != self.context.scope
    }

    pub(super) fn declare(&self, scope: ScopeId, name: &Symbol, mut entity: Entity) {
        let scopes = &mut *self.unit.scopes.borrow_mut();
        if entity.is_template && matches!(scopes.get(scope).kind, ScopeKind::Class(_)) {
            scopes.member_templates.insert(key(name));
        }
        let mut built_in = self.previous().built_in;
        if let Some(&(old, was_built_in)) = scopes.entities.get(&(scope, key(name))) {
            // A function hides a class of its name whichever comes first, and overloads share one entry.
            let is_overloaded = old.is_value() && old.meaning != entity.meaning;
            entity.meaning = if is_overloaded { Meaning::Value } else { entity.meaning };
            entity.is_template |= old.is_template;
            entity.members = entity.members.or(old.members);
            built_in |= was_built_in;
        }
        scopes.entities.insert((scope, key(name)), (entity, built_in));
    }

    pub(super) fn declared_in(&self, scope: ScopeId, name: &Symbol) -> Option<Entity> {
        self.unit.scopes.borrow().entities.get(&(scope, key(name))).map(|found| found.0)
    }

    pub(super) fn may_be_member_template(&self, name: &Symbol) -> bool {
        self.unit.scopes.borrow().member_templates.contains(&key(name))
    }

    /// `None` for a name that is undeclared, or that depends on a template's arguments.
    pub(super) fn resolve(&self, name: &Name) -> Option<Entity> {
        self.resolve_path(name.global, &name.segments, false)
    }

    /// With `is_qualifier`, the path stands before `::`, where variables and functions hide nothing.
    pub(super) fn resolve_path(&self, global: bool, path: &[Segment], is_qualifier: bool) -> Option<Entity> {
        let scopes = self.unit.scopes.borrow();
        let sees_user_names = !self.previous().built_in;
        let mut found = global.then_some(Entity { members: Some(ScopeId::GLOBAL), ..Entity::new(Meaning::Namespace) });
        for (index, segment) in path.iter().enumerate() {
            let name = segment.identifier()?;
            let wants_scope = is_qualifier || index + 1 < path.len();
            let accepts = |entity: Entity, built_in: bool| {
                (built_in || sees_user_names) && !(wants_scope && entity.is_value() && entity.members.is_none())
            };
            found = Some(match found {
                Some(outer) => scopes.member(outer.members?, name, accepts)?,
                None => scopes.outwards(self.context.scope).find_map(|scope| scopes.member(scope, name, accepts))?,
            });
        }
        found
    }

    pub(super) fn members_of(&self, name: &Name) -> Option<ScopeId> {
        self.resolve_path(name.global, &name.segments, true)?.members
    }

    pub(super) fn members_of_type(&self, ty: &Type) -> Option<ScopeId> {
        match &ty.kind {
            TypeKind::Named(name) | TypeKind::Tagged(_, name) => self.members_of(name),
            _ => None,
        }
    }

    /// The scope for what follows a declared name: after `a::B::f`, the members of `a` and `B` are visible.
    pub(super) fn scope_after(&self, name: &Name) -> ScopeId {
        if name.qualifiers().is_empty() {
            return self.context.scope;
        }
        let scope = self.new_scope(ScopeKind::Template);
        for length in (1..name.segments.len()).rev() {
            let qualifier = self.resolve_path(name.global, &name.segments[..length], true);
            self.import(scope, qualifier.and_then(|qualifier| qualifier.members));
        }
        scope
    }
}
