//! Classes: their members, their layout, and what the language supplies for them.

mod access;
mod define;
mod layout;
mod special;
mod virtuals;

use std::rc::Rc;

use base::{Id, Span};
use syntax::tree::{self, Access, Symbol, Tag};

pub use self::layout::Layout;
pub use self::special::Special;
use self::virtuals::Table;
use crate::compiler::Compiler;
use crate::declare::{FnId, GlobalId};
use crate::expr::Closure;
use crate::names::{Key, ScopeId, ScopeKind};
use crate::template::Origin;
use crate::types::Ty;

pub type ClassId = Id<Class>;

pub struct Class {
    pub name: Symbol,
    pub tag: Tag,
    pub span: Span,
    /// What it is a member of.
    pub home: ScopeId,
    pub scope: ScopeId,
    pub origin: Option<Origin>,
    /// How many template arguments it was first named with; the rest are defaults.
    pub written_arguments: usize,
    pub progress: Progress,
    pub attributes: Vec<tree::Attribute>,
    /// Every base, direct or not, each before its own bases.
    pub ancestors: Vec<Ancestor>,
    pub fields: Vec<Rc<Field>>,
    pub size: u64,
    pub align: u64,
    /// Where a derived class's members may begin.
    data_size: u64,
    /// How many levels of members and elements lie inside it.
    pub depth: usize,
    pub traits: Traits,
    has_special_members: bool,
    pub inherits_constructors_of: Vec<ClassId>,
    /// A base's constructor, and the one of this class that forwards to it.
    inherited_constructors: Vec<(FnId, FnId)>,
    /// By name alone, which lets in a few more than C++ would.
    friends: Vec<Key>,
    /// One for each pointer to a virtual table in the object; the first is at its start.
    tables: Vec<Table>,
    /// The global that lists its bases for `dynamic_cast`, and whose address identifies it.
    lineage: Option<GlobalId>,
    pub closure: Option<Rc<Closure>>,
}

pub enum Progress {
    Declared,
    /// Defined on first need, in this scope.
    Pending(Rc<tree::Class>, ScopeId),
    Defining,
    Complete,
}

#[derive(Clone, Copy)]
pub struct Ancestor {
    pub class: ClassId,
    pub offset: u64,
    /// One for a direct base.
    pub distance: u32,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Empty for an anonymous union or struct.
    pub name: Symbol,
    pub ty: Ty,
    pub owner: ClassId,
    pub offset: u64,
    pub bits: Option<BitField>,
    pub is_mutable: bool,
    pub access: Access,
    /// Holds the default initialiser and the attributes.
    pub tree: Option<Rc<tree::Variable>>,
}

/// Part of an integer of the field's own type.
#[derive(Clone, Copy, Debug)]
pub struct BitField {
    pub shift: u32,
    pub width: u32,
}

/// A trivial operation needs no function: it copies bytes or does nothing.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub trivial_default: bool,
    pub trivial_copy: bool,
    pub trivial_assign: bool,
    pub trivial_destroy: bool,
    pub is_aggregate: bool,
    pub is_empty: bool,
}

impl Class {
    pub fn new(name: Symbol, tag: Tag, home: ScopeId, scope: ScopeId, span: Span) -> Self {
        Self {
            name,
            tag,
            span,
            home,
            scope,
            origin: None,
            written_arguments: 0,
            progress: Progress::Declared,
            attributes: Vec::new(),
            ancestors: Vec::new(),
            fields: Vec::new(),
            size: 1,
            align: 1,
            data_size: 0,
            depth: 0,
            traits: Traits::default(),
            has_special_members: false,
            inherits_constructors_of: Vec::new(),
            inherited_constructors: Vec::new(),
            friends: Vec::new(),
            tables: Vec::new(),
            lineage: None,
            closure: None,
        }
    }

    pub fn is_complete(&self) -> bool {
        matches!(self.progress, Progress::Complete)
    }

    pub fn is_union(&self) -> bool {
        self.tag == Tag::Union
    }

    pub fn is_polymorphic(&self) -> bool {
        !self.tables.is_empty()
    }

    /// The direct ones.
    pub fn bases(&self) -> impl DoubleEndedIterator<Item = Ancestor> {
        self.ancestors.iter().copied().filter(|base| base.distance == 1)
    }
}

impl Field {
    pub fn new(name: Symbol, ty: Ty, owner: ClassId, offset: u64) -> Self {
        Self { name, ty, owner, offset, bits: None, is_mutable: false, access: Access::Public, tree: None }
    }

    pub fn anonymous_class(&self) -> Option<ClassId> {
        self.ty.class().filter(|_| self.name.is_empty())
    }

    pub fn default(&self) -> Option<&tree::Init> {
        self.tree.as_ref()?.init.as_ref()
    }
}

impl Compiler<'_> {
    pub fn add_class(&mut self, make: impl FnOnce(ScopeId) -> Class, outer: ScopeId) -> ClassId {
        let scope = self.new_scope(ScopeKind::Class(ClassId::new(self.classes.len())), outer);
        self.classes.push(make(scope))
    }

    /// Where `base` lies in `derived`, which may be the same class.
    pub fn find_ancestor(&mut self, derived: ClassId, base: ClassId) -> Option<Ancestor> {
        if derived == base {
            return Some(Ancestor { class: base, offset: 0, distance: 0 });
        }
        self.try_complete(derived, self.blame).ok()?;
        self.classes[derived].ancestors.iter().copied().find(|ancestor| ancestor.class == base)
    }

    /// The direct bases, as if they were fields.
    pub fn base_fields(&self, class: ClassId) -> Vec<Rc<Field>> {
        let field = |base: Ancestor| {
            Field::new(self.classes[base.class].name.clone(), Ty::of_class(base.class), class, base.offset)
        };
        self.classes[class].bases().map(|base| Rc::new(field(base))).collect()
    }

    /// The bases and then the fields, in the order of their initialisation.
    pub fn parts(&self, class: ClassId) -> Vec<Rc<Field>> {
        self.base_fields(class).into_iter().chain(self.classes[class].fields.iter().cloned()).collect()
    }

    /// The traits of a class or an array of them; everything else is trivial.
    pub fn has_trait(&self, ty: Ty, test: impl Fn(Traits) -> bool) -> bool {
        self.types.innermost(ty).class().is_none_or(|class| test(self.classes[class].traits))
    }
}
