//! Finds what a name means.

use std::rc::Rc;

use base::{Span, message};
use syntax::tree::{Name, Operator, Segment, SegmentKind, Symbol, Tag};

use super::{Callable, Entity, Key, ScopeId, ScopeKind};
use crate::class::ClassId;
use crate::compiler::{Compiler, GLOBAL_SCOPE};
use crate::error::{Error, Res, error};
use crate::expr::Value;
use crate::template::Argument;
use crate::types::{Kind, Ty};

/// Functions overload one another; otherwise the first meaning stays.
fn merge(found: &mut Option<Entity>, more: Option<&Entity>) {
    match (&mut *found, more) {
        (None, _) => *found = more.cloned(),
        (Some(Entity::Functions(callables)), Some(Entity::Functions(more))) => {
            let new: Vec<_> = more.iter().filter(|callable| !callables.contains(callable)).copied().collect();
            if !new.is_empty() {
                Rc::make_mut(callables).extend(new);
            }
        }
        _ => {}
    }
}

impl Compiler<'_> {
    fn find_in_namespace(&self, namespace: ScopeId, key: &Key, sees_user: bool, found: &mut Option<Entity>) {
        let scope = &self.scopes[namespace];
        merge(found, scope.get(key).filter(|_| sees_user));
        merge(found, scope.get_from_library(key));
        for &inner in &scope.inline_namespaces {
            self.find_in_namespace(inner, key, sees_user, found);
        }
    }

    /// Adds the namespaces that a scope's directives bring in, and those that theirs do.
    fn follow_directives(&mut self, scope: ScopeId, sees_user: bool, namespaces: &mut Vec<ScopeId>) {
        let (mut scope, mut next) = (scope, namespaces.len());
        loop {
            let inline = self.scopes[scope].inline_namespaces.iter().map(|&inner| &self.scopes[inner]);
            for &(namespace, span) in inline.chain([&self.scopes[scope]]).flat_map(|scope| &scope.directives) {
                if (sees_user || self.is_library(span)) && !namespaces.contains(&namespace) {
                    namespaces.push(namespace);
                }
            }
            let Some(&namespace) = namespaces.get(next) else { return self.owe_search(namespaces.len()) };
            (scope, next) = (namespace, next + 1);
        }
    }

    /// Looks in a class and its bases.
    pub fn find_member(&mut self, class: ClassId, key: &Key) -> Option<Entity> {
        let is_special = matches!(key, Key::Constructor | Key::Destructor | Key::Operator(Operator::Assign(None)));
        if is_special {
            self.declare_special_members(class);
        }
        let class = &self.classes[class];
        let inherited = class.ancestors.iter().filter(|_| !is_special).map(|base| self.classes[base.class].scope);
        std::iter::once(class.scope).chain(inherited).find_map(|scope| self.scopes[scope].get(key)).cloned()
    }

    /// Looks up an unqualified name that is written at `span`.
    pub fn lookup(&mut self, key: &Key, span: Span) -> Option<Entity> {
        self.lookup_from(self.scope, key, span, true)
    }

    /// Operators that are not members are looked up past the classes around.
    pub fn lookup_outside_classes(&mut self, key: &Key, span: Span) -> Option<Entity> {
        self.lookup_from(self.scope, key, span, false)
    }

    pub fn lookup_from(&mut self, start: ScopeId, key: &Key, span: Span, sees_members: bool) -> Option<Entity> {
        let sees_user = !self.is_library(span);
        let mut nominated = Vec::new();
        let mut next = Some(start);
        while let Some(scope) = next {
            self.follow_directives(scope, sees_user, &mut nominated);
            let mut found = None;
            match self.scopes[scope].kind {
                ScopeKind::Class(class) if sees_members => found = self.find_member(class, key),
                ScopeKind::Class(_) => {}
                ScopeKind::Namespace { .. } => {
                    self.find_in_namespace(scope, key, sees_user, &mut found);
                    // A directive's names appear in the nearest namespace around both it and them.
                    for &namespace in &nominated {
                        if self.scopes_around(namespace).any(|outer| outer == scope) {
                            self.find_in_namespace(namespace, key, sees_user, &mut found);
                        }
                    }
                }
                _ => found = self.scopes[scope].get(key).cloned(),
            }
            if found.is_some() {
                return found;
            }
            next = self.scopes[scope].parent;
        }
        None
    }

    /// Looks up `scope::key`.
    pub fn lookup_in(&mut self, scope: ScopeId, key: &Key, span: Span) -> Option<Entity> {
        if let Some(class) = self.scopes[scope].class() {
            return self.find_member(class, key);
        }
        let sees_user = !self.is_library(span) || !self.scopes[scope].is_namespace();
        let mut found = None;
        self.find_in_namespace(scope, key, sees_user, &mut found);
        if found.is_none() {
            let mut nominated = Vec::new();
            self.follow_directives(scope, sees_user, &mut nominated);
            nominated.iter().for_each(|&namespace| self.find_in_namespace(namespace, key, sees_user, &mut found));
        }
        found
    }

    fn lookup_maybe_in(&mut self, scope: Option<ScopeId>, key: &Key, span: Span) -> Option<Entity> {
        match scope {
            Some(scope) => self.lookup_in(scope, key, span),
            None => self.lookup(key, span),
        }
    }

    /// A name of the library's that the language itself needs.
    pub fn library_entity(&mut self, path: &[&str]) -> Option<Entity> {
        path.iter().try_fold(Entity::Namespace(GLOBAL_SCOPE), |outer, name| {
            let Entity::Namespace(namespace) = outer else { return None };
            let mut found = None;
            self.find_in_namespace(namespace, &Key::named(name), false, &mut found);
            found
        })
    }

    /// What a name's last segment means, before any template arguments on it.
    pub fn lookup_name(&mut self, name: &Name) -> Res<Option<Entity>> {
        let scope = self.qualifier_scope(name)?;
        Ok(self.lookup_maybe_in(scope, &Key::of(name.last()), name.span))
    }

    /// Like [`Self::lookup_name`], but the name must exist.
    pub fn require_name(&mut self, name: &Name) -> Res<Entity> {
        let scope = self.qualifier_scope(name)?;
        let key = Key::of(name.last());
        match self.lookup_maybe_in(scope, &key, name.span) {
            Some(Entity::Broken) => Err(Error::Reported),
            Some(entity) => Ok(entity),
            None => Err(self.undeclared(scope, &key, name.last().span).into()),
        }
    }

    /// The scope that `a::b::` names, if the name is qualified.
    pub fn qualifier_scope(&mut self, name: &Name) -> Res<Option<ScopeId>> {
        let mut scope = name.global.then_some(GLOBAL_SCOPE);
        for segment in name.qualifiers() {
            let entity = self.type_like(scope, segment)?;
            scope = Some(self.scope_of(entity, segment.span)?);
        }
        Ok(scope)
    }

    pub fn scope_of(&mut self, entity: Entity, span: Span) -> Res<ScopeId> {
        match entity {
            Entity::Namespace(namespace) => Ok(namespace),
            Entity::Type(Ty { kind: Kind::Enum(id), .. }) => Ok(self.enums[id].scope),
            Entity::Type(Ty { kind: Kind::Class(class), .. }) => {
                self.require_members(class, span)?;
                Ok(self.classes[class].scope)
            }
            Entity::Type(ty) => error(span, message!("not-a-scope", name = self.type_name(ty))),
            _ => error(span, message!("not-a-scope", name = self.quote(span))),
        }
    }

    /// What a segment means where a type, a template or a namespace is wanted, with its template arguments applied.
    fn type_like(&mut self, scope: Option<ScopeId>, segment: &Segment) -> Res<Entity> {
        if let SegmentKind::Decltype(operand) = &segment.kind {
            return Ok(Entity::Type(self.decltype(operand)?));
        }
        let entity = self.type_like_alone(scope, segment)?;
        self.apply_arguments(entity, segment)
    }

    fn type_like_alone(&mut self, scope: Option<ScopeId>, segment: &Segment) -> Res<Entity> {
        let key = Key::of(segment);
        let mut found = self.lookup_maybe_in(scope, &key, segment.span);
        if let (
            Some(Entity::Variable(_) | Entity::Parameter(_) | Entity::Field(_) | Entity::Functions(_)),
            Some(name),
        ) = (&found, segment.identifier())
        {
            found = self.lookup_maybe_in(scope, &Key::Tag(name.clone()), segment.span).or(found);
        }
        match found {
            Some(Entity::Broken) => Err(Error::Reported),
            Some(entity) => Ok(entity),
            None => Err(self.undeclared(scope, &key, segment.span).into()),
        }
    }

    pub fn type_like_name(&mut self, name: &Name) -> Res<Entity> {
        let scope = self.qualifier_scope(name)?;
        self.type_like(scope, name.last())
    }

    /// Like [`Self::type_like_name`], but leaves a template without its arguments.
    pub fn template_name(&mut self, name: &Name) -> Res<Entity> {
        let scope = self.qualifier_scope(name)?;
        let entity = self.type_like_alone(scope, name.last())?;
        Ok(self.template_behind(&entity).map_or(entity, Entity::Template))
    }

    pub fn named_type(&mut self, name: &Name) -> Res<Ty> {
        match self.type_like_name(name)? {
            Entity::Type(ty) => Ok(ty),
            Entity::Template(_) => error(name.span, message!("template-needs-arguments", name = self.quote(name.span))),
            Entity::Pack(_) => error(name.span, message!("pack-not-expanded", name = self.quote(name.span))),
            _ => error(name.span, message!("not-a-type", name = self.quote(name.span))),
        }
    }

    /// `struct Node`, which declares the class if it is new.
    pub fn tagged_type(&mut self, tag: Tag, name: &Name) -> Res<Ty> {
        let Some(identifier) = name.as_identifier() else { return self.named_type(name) };
        let tagged = self.lookup(&Key::Tag(identifier.clone()), name.span);
        match tagged.or_else(|| self.lookup(&Key::Name(identifier.clone()), name.span)) {
            Some(Entity::Type(ty)) => Ok(ty),
            _ if tag == Tag::Enum => self.named_type(name),
            _ => {
                let namespace = self.namespace_around(self.scope);
                Ok(Ty::of_class(self.declare_class_name(namespace, identifier, tag, name.span)))
            }
        }
    }

    /// The whole pack, if the name is a pack or an element of one that is being expanded.
    pub fn pack_named(&self, name: &Symbol) -> Option<Rc<[Entity]>> {
        let key = Key::Name(name.clone());
        let scope = self.scopes_around(self.scope).find(|&scope| self.scopes[scope].get(&key).is_some())?;
        match self.scopes[scope].get(&Key::Pack(name.clone()))? {
            Entity::Pack(pack) => Some(pack.clone()),
            _ => None,
        }
    }

    /// Adds the functions that live in the namespaces of the arguments' types.
    pub fn add_associated(&mut self, callables: &mut Rc<Vec<Callable>>, key: &Key, arguments: &[Value]) -> Res<()> {
        let mut namespaces = Vec::new();
        let mut seen = Vec::new();
        let mut waiting: Vec<_> = arguments.iter().map(|argument| (argument.ty, Some(argument.span))).collect();
        while let Some((ty, span)) = waiting.pop() {
            let ty = self.types.innermost(self.types.referent(ty)).unqualified();
            match ty.kind {
                Kind::Pointer(to) => waiting.push((self.types[to], span)),
                Kind::Enum(id) => namespaces.push(self.namespace_around(self.enums[id].home)),
                Kind::Class(class) if !seen.contains(&class) => {
                    seen.push(class);
                    // Completing a class declares its friends.
                    span.map(|span| self.try_complete(class, span)).transpose()?;
                    let class = &self.classes[class];
                    namespaces.push(self.namespace_around(class.home));
                    waiting.extend(class.bases().map(|base| (Ty::of_class(base.class), None)));
                    let arguments = class.origin.iter().flat_map(|origin| Argument::flatten(&origin.arguments));
                    waiting.extend(arguments.filter_map(|argument| Some((argument.as_type()?, None))));
                }
                _ => {}
            }
        }
        namespaces.dedup();
        for mut namespace in namespaces {
            while let (ScopeKind::Namespace { is_inline: true, .. }, Some(parent)) =
                (&self.scopes[namespace].kind, self.scopes[namespace].parent)
            {
                namespace = parent;
            }
            let mut found = Some(Entity::Functions(callables.clone()));
            self.find_in_namespace(namespace, key, true, &mut found);
            *callables = Entity::callables(found);
        }
        Ok(())
    }
}
