//! Constructors, assignment and destructors that the language declares by itself.

use std::rc::Rc;

use syntax::tree::{Access, Operator};

use super::{ClassId, Traits};
use crate::compiler::Compiler;
use crate::declare::{FnId, Function, Source};
use crate::names::{Callable, Entity, Key};
use crate::types::{Quals, Signature, Ty};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Special {
    Default,
    Copy,
    Move,
    CopyAssign,
    MoveAssign,
    Destroy,
}

const ASSIGN: Key = Key::Operator(Operator::Assign(None));

impl Special {
    fn key(self) -> Key {
        match self {
            Self::Default | Self::Copy | Self::Move => Key::Constructor,
            Self::CopyAssign | Self::MoveAssign => ASSIGN,
            Self::Destroy => Key::Destructor,
        }
    }
}

impl Compiler<'_> {
    pub fn special_kind(&self, function: &Function) -> Option<Special> {
        let class = function.class?;
        let first = function.signature.parameters.first().filter(|_| function.required_arguments() <= 1);
        let own = first.filter(|&&ty| self.types.referent(ty).class() == Some(class));
        match (&function.key, own.map(|ty| ty.is_rvalue_reference())) {
            (Key::Destructor, _) => Some(Special::Destroy),
            (Key::Constructor, Some(false)) => Some(Special::Copy),
            (Key::Constructor, Some(true)) => Some(Special::Move),
            (Key::Constructor, None) => (function.required_arguments() == 0).then_some(Special::Default),
            (&ASSIGN, Some(false)) => Some(Special::CopyAssign),
            (&ASSIGN, Some(true)) => Some(Special::MoveAssign),
            _ => None,
        }
    }

    fn own_callables(&self, class: ClassId, key: &Key) -> Rc<Vec<Callable>> {
        Entity::callables(self.scopes[self.classes[class].scope].get(key).cloned())
    }

    fn declared_specials(&self, class: ClassId, special: Special) -> Vec<&Function> {
        let function =
            |callable: &Callable| if let Callable::Function(id) = callable { Some(&self.functions[*id]) } else { None };
        let is_it = |function: &&Function| function.special == Some(special) && function.class == Some(class);
        self.own_callables(class, &special.key()).iter().filter_map(function).filter(is_it).collect()
    }

    pub(super) fn find_traits(&self, id: ClassId, is_empty: bool, has_public_bases: bool) -> Traits {
        let class = &self.classes[id];
        let parts: Vec<_> = self.parts(id).iter().map(|part| part.ty).collect();
        let in_all_parts = |test: fn(Traits) -> bool| parts.iter().all(|&ty| self.has_trait(ty, test));
        let declared = |special| self.declared_specials(id, special);
        let is_plain = |special| {
            declared(special).iter().all(|function| function.is_defaulted() && function.access == Access::Public)
        };
        let declares_move = !declared(Special::Move).is_empty() || !declared(Special::MoveAssign).is_empty();
        let exists = |special| !declares_move || !declared(special).is_empty();
        let constructors = self.own_callables(id, &Key::Constructor);
        let is_provided = |callable: &Callable| match *callable {
            Callable::Function(id) => !self.functions[id].is_defaulted() && !self.functions[id].is_deleted(),
            Callable::Template(_) => true,
        };
        let is_static = !class.is_polymorphic();
        Traits {
            trivial_default: is_static
                && (constructors.is_empty() || !declared(Special::Default).is_empty())
                && is_plain(Special::Default)
                && class.fields.iter().all(|field| field.default().is_none())
                && in_all_parts(|traits| traits.trivial_default),
            trivial_copy: is_static
                && exists(Special::Copy)
                && is_plain(Special::Copy)
                && is_plain(Special::Move)
                && in_all_parts(|traits| traits.trivial_copy),
            trivial_assign: is_static
                && exists(Special::CopyAssign)
                && is_plain(Special::CopyAssign)
                && is_plain(Special::MoveAssign)
                && parts.iter().all(|ty| !ty.is_reference() && !ty.quals.is_const)
                && in_all_parts(|traits| traits.trivial_assign),
            trivial_destroy: declared(Special::Destroy)
                .iter()
                .all(|function| function.is_defaulted() && !function.specifiers.is_virtual)
                && in_all_parts(|traits| traits.trivial_destroy),
            is_aggregate: is_static
                && has_public_bases
                && class.closure.is_none()
                && class.inherits_constructors_of.is_empty()
                && !constructors.iter().any(is_provided)
                && class.fields.iter().all(|field| field.access == Access::Public),
            is_empty,
        }
    }

    /// Does nothing the second time, or before the class is complete.
    pub fn declare_special_members(&mut self, id: ClassId) {
        if self.classes[id].has_special_members || !self.classes[id].is_complete() {
            return;
        }
        self.classes[id].has_special_members = true;
        let [copy, moves, assign, move_assign, destroy] =
            [Special::Copy, Special::Move, Special::CopyAssign, Special::MoveAssign, Special::Destroy]
                .map(|special| !self.declared_specials(id, special).is_empty());
        let copying = || if moves || move_assign { Source::Deleted } else { Source::Implicit };
        let may_move = !(copy || moves || assign || move_assign || destroy);
        let inherits = !self.classes[id].inherits_constructors_of.is_empty();
        let has_default = !self.declared_specials(id, Special::Default).is_empty();
        let lacks_constructors = self.own_callables(id, &Key::Constructor).is_empty();
        let implicit = [
            (Special::Default, (lacks_constructors || inherits && !has_default).then_some(Source::Implicit)),
            (Special::Copy, (!copy).then(copying)),
            (Special::Move, may_move.then_some(Source::Implicit)),
            (Special::CopyAssign, (!assign).then(copying)),
            (Special::MoveAssign, may_move.then_some(Source::Implicit)),
            (Special::Destroy, (!destroy).then_some(Source::Implicit)),
        ];
        for (special, source) in implicit {
            source.into_iter().for_each(|source| self.add_special(id, special, source));
        }
    }

    fn add_special(&mut self, class: ClassId, special: Special, source: Source) {
        let ty = Ty::of_class(class);
        let parameters = match special {
            Special::Default | Special::Destroy => Vec::new(),
            Special::Copy | Special::CopyAssign => vec![self.types.reference(ty.with(Quals::CONST))],
            Special::Move | Special::MoveAssign => vec![self.types.rvalue_reference(ty)],
        };
        let result = if special.key() == ASSIGN { self.types.reference(ty) } else { Ty::VOID };
        let id = self.add_method(class, special.key(), Rc::new(Signature::new(result, parameters)), source);
        self.functions[id].special = Some(special);
        self.expose_method(class, Callable::Function(id), special.key());
    }

    pub fn add_method(&mut self, class: ClassId, key: Key, signature: Rc<Signature>, source: Source) -> FnId {
        let mut function = Function::new(key, self.classes[class].scope, signature, source, self.classes[class].span);
        (function.class, function.is_method) = (Some(class), true);
        self.functions.push(function)
    }

    /// Lets lookup find a member that the compiler made.
    pub fn expose_method(&mut self, class: ClassId, callable: Callable, key: Key) {
        let mut callables = self.own_callables(class, &key);
        Rc::make_mut(&mut callables).push(callable);
        self.scopes[self.classes[class].scope].insert(key, Entity::Functions(callables));
    }

    /// Those of its own, and those that it inherits.
    pub fn constructors(&mut self, class: ClassId) -> Rc<Vec<Callable>> {
        let mut all = Entity::callables(self.find_member(class, &Key::Constructor));
        for base in self.classes[class].inherits_constructors_of.clone() {
            if base != class && self.classes[class].ancestors.iter().any(|ancestor| ancestor.class == base) {
                let inherited = self.constructors(base);
                let is_inherited = |callable: &&Callable| match **callable {
                    Callable::Function(id) => {
                        let function = &self.functions[id];
                        !matches!(function.special, Some(Special::Copy | Special::Move))
                            && !function.signature.parameters.is_empty()
                    }
                    Callable::Template(_) => true,
                };
                Rc::make_mut(&mut all).extend(inherited.iter().filter(is_inherited));
            }
        }
        all
    }

    /// The constructor that builds a whole `class`, given one of [`Self::constructors`].
    pub fn own_constructor(&mut self, class: ClassId, chosen: FnId) -> FnId {
        let known = self.classes[class].inherited_constructors.iter().find(|(inherited, _)| *inherited == chosen);
        match known {
            _ if self.functions[chosen].class == Some(class) => chosen,
            Some(&(_, own)) => own,
            None => {
                let own = self.add_method(
                    class,
                    Key::Constructor,
                    self.functions[chosen].signature.clone(),
                    Source::Inherited(chosen),
                );
                self.functions[own].defaults = self.functions[chosen].defaults.clone();
                self.classes[class].inherited_constructors.push((chosen, own));
                own
            }
        }
    }

    pub fn destructor(&mut self, class: ClassId) -> Option<FnId> {
        match Entity::callables(self.find_member(class, &Key::Destructor))[..] {
            [Callable::Function(id), ..] => Some(id),
            _ => None,
        }
    }

    /// Whether a special member just copies bytes or does nothing.
    pub fn is_trivial(&self, id: FnId) -> bool {
        let function = &self.functions[id];
        let (Some(class), Some(special), true) = (function.class, function.special, function.is_defaulted()) else {
            return false;
        };
        let traits = self.classes[class].traits;
        match special {
            Special::Default => traits.trivial_default,
            Special::Copy | Special::Move => traits.trivial_copy,
            Special::CopyAssign | Special::MoveAssign => traits.trivial_assign,
            Special::Destroy => traits.trivial_destroy,
        }
    }

    /// Its conversion functions, and those of its bases.
    pub fn conversion_functions(&mut self, class: ClassId) -> Vec<Callable> {
        self.try_complete(class, self.blame).ok();
        let classes = std::iter::once(class).chain(self.classes[class].ancestors.iter().map(|base| base.class));
        classes.flat_map(|class| self.own_callables(class, &Key::Conversion).to_vec()).collect()
    }
}
