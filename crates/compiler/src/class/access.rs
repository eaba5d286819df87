//! `private`, `protected` and `friend`, checked in the user's own code.

use base::{Span, message};
use syntax::tree::{self, Access};

use super::ClassId;
use crate::compiler::Compiler;
use crate::error::{Res, error};
use crate::names::{Entity, Key, ScopeKind};
use crate::types::Ty;

impl Compiler<'_> {
    /// Makes whatever has this name a friend of the class being defined.
    pub fn befriend(&mut self, key: Key) {
        if let Some(class) = self.scopes[self.scope].class() {
            self.classes[class].friends.push(key);
        }
    }

    pub fn declare_friend_class(&mut self, name: &tree::Name) {
        self.befriend(Key::of(name.last()));
        // The name may be a template's parameter or an alias.
        if let Ok(Some(Entity::Type(ty))) = self.lookup_name(name)
            && let Some(class) = ty.class()
        {
            self.befriend(Key::Name(self.classes[class].name.clone()));
        }
    }

    pub fn check_access(
        &mut self,
        owner: ClassId,
        access: Access,
        name: impl FnOnce(&Self) -> String,
        span: Span,
    ) -> Res<()> {
        if access == Access::Public || self.is_library(span) {
            return Ok(());
        }
        let derives = |class: ClassId| self.classes[class].ancestors.iter().any(|base| base.class == owner);
        // A friend of a derived class may use what that class inherits.
        let grants = |key: &Key| {
            self.classes[owner].friends.contains(key)
                || access == Access::Protected
                    && self.classes.iter().any(|(id, class)| class.friends.contains(key) && derives(id))
        };
        let is_allowed = self.scopes_around(self.scope).any(|scope| match self.scopes[scope].kind {
            ScopeKind::Class(class) => {
                class == owner
                    || access == Access::Protected && derives(class)
                    || grants(&Key::Name(self.classes[class].name.clone()))
            }
            ScopeKind::Function(function) => grants(&self.functions[function].key),
            _ => false,
        });
        let (name, class) = match is_allowed {
            true => return Ok(()),
            false => (name(self), self.type_name(Ty::of_class(owner))),
        };
        match access {
            Access::Private => error(span, message!("member-private", name = name, class = class)),
            _ => error(span, message!("member-protected", name = name, class = class)),
        }
    }
}
