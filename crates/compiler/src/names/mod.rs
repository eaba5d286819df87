//! Scopes, and what names mean in them.

mod hints;
mod lookup;
mod mentions;

use std::fmt;
use std::rc::Rc;

use base::{Id, Span, message};
use rustc_hash::FxHashMap;
use syntax::tree::{BinaryOp, Operator, Segment, SegmentKind, Symbol};

pub use self::mentions::{AUTO, Mentions, Pattern, THIS};
use crate::class::{ClassId, Field};
use crate::compiler::Compiler;
use crate::constant::Constant;
use crate::declare::{FnId, VariableId};
use crate::error::{Res, mistake};
use crate::template::TemplateId;
use crate::types::Ty;

pub type ScopeId = Id<Scope>;

pub struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    names: FxHashMap<Key, Entity>,
    /// A namespace keeps the built-in headers' names apart. Their bodies are compiled late, and must not see what
    /// the user has declared by then.
    library_names: FxHashMap<Key, Entity>,
    /// The namespaces that `using namespace` brings in, each with the directive's place.
    pub directives: Vec<(ScopeId, Span)>,
    pub inline_namespaces: Vec<ScopeId>,
    /// What `auto` stands for, in a scope made just to resolve one type.
    pub auto: Option<Ty>,
}

pub enum ScopeKind {
    Namespace {
        name: Option<Symbol>,
        is_inline: bool,
    },
    Class(ClassId),
    /// Holds the parameters.
    Function(FnId),
    /// Also holds enumerators, or a template's arguments.
    Block,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Name(Symbol),
    /// A class, enumeration or namespace, which a function or variable of the same name may hide.
    Tag(Symbol),
    /// The whole pack, while the name stands for one element.
    Pack(Symbol),
    Operator(Operator),
    Literal(Symbol),
    Constructor,
    Destructor,
    Conversion,
}

#[derive(Clone, Debug)]
pub enum Entity {
    Namespace(ScopeId),
    Type(Ty),
    Variable(VariableId),
    /// A parameter as the rest of its declaration sees it.
    Parameter(Ty),
    Field(Rc<Field>),
    /// An enumerator or a template's argument.
    Constant(Ty, Constant),
    Functions(Rc<Vec<Callable>>),
    /// Of a class, an alias or a variable.
    Template(TemplateId),
    Pack(Rc<[Entity]>),
    /// Its declaration had a mistake, so its uses fail in silence.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Callable {
    Function(FnId),
    Template(TemplateId),
}

impl Key {
    pub fn of(segment: &Segment) -> Self {
        match &segment.kind {
            SegmentKind::Identifier(name) => Self::Name(name.clone()),
            SegmentKind::Constructor | SegmentKind::Decltype(_) => Self::Constructor,
            SegmentKind::Destructor(_) => Self::Destructor,
            SegmentKind::Operator(operator) => Self::Operator(*operator),
            SegmentKind::Conversion(_) => Self::Conversion,
            SegmentKind::LiteralOperator(suffix) => Self::Literal(suffix.clone()),
        }
    }

    pub fn named(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) | Self::Tag(name) | Self::Pack(name) => out.write_str(name),
            Self::Operator(operator) => write!(out, "operator{}", operator_sign(*operator)),
            Self::Literal(suffix) => write!(out, "operator\"\"{suffix}"),
            Self::Constructor | Self::Conversion => out.write_str("operator"),
            Self::Destructor => out.write_str("~"),
        }
    }
}

pub fn operator_sign(operator: Operator) -> String {
    let sign = match operator {
        Operator::Binary(op) => binary_sign(op),
        Operator::Assign(op) => return format!("{}=", op.map_or("", binary_sign)),
        Operator::Not => "!",
        Operator::Complement => "~",
        Operator::Increment => "++",
        Operator::Decrement => "--",
        Operator::Call => "()",
        Operator::Index => "[]",
        Operator::Arrow => "->",
        Operator::New => " new",
        Operator::NewArray => " new[]",
        Operator::Delete => " delete",
        Operator::DeleteArray => " delete[]",
    };
    sign.to_owned()
}

fn binary_sign(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "+",
        BinaryOp::Subtract => "-",
        BinaryOp::Multiply => "*",
        BinaryOp::Divide => "/",
        BinaryOp::Remainder => "%",
        BinaryOp::ShiftLeft => "<<",
        BinaryOp::ShiftRight => ">>",
        BinaryOp::BitAnd => "&",
        BinaryOp::BitOr => "|",
        BinaryOp::BitXor => "^",
        BinaryOp::Equal => "==",
        BinaryOp::NotEqual => "!=",
        BinaryOp::Less => "<",
        BinaryOp::LessEqual => "<=",
        BinaryOp::Greater => ">",
        BinaryOp::GreaterEqual => ">=",
        BinaryOp::And => "&&",
        BinaryOp::Or => "||",
        BinaryOp::Comma => ",",
        BinaryOp::DotStar => ".*",
        BinaryOp::ArrowStar => "->*",
    }
}

impl Entity {
    pub fn callables(entity: Option<Self>) -> Rc<Vec<Callable>> {
        if let Some(Self::Functions(callables)) = entity { callables } else { Rc::default() }
    }
}

impl Scope {
    #[cfg(test)]
    pub fn library_identifiers(&self) -> impl Iterator<Item = (&str, &Entity)> {
        self.library_names.iter().filter_map(|(key, entity)| match key {
            Key::Name(name) | Key::Tag(name) => Some((&**name, entity)),
            _ => None,
        })
    }

    pub fn new(kind: ScopeKind, parent: Option<ScopeId>) -> Self {
        Self {
            kind,
            parent,
            names: FxHashMap::default(),
            library_names: FxHashMap::default(),
            directives: Vec::new(),
            inline_namespaces: Vec::new(),
            auto: None,
        }
    }

    pub fn is_namespace(&self) -> bool {
        matches!(self.kind, ScopeKind::Namespace { .. })
    }

    pub fn class(&self) -> Option<ClassId> {
        if let ScopeKind::Class(class) = self.kind { Some(class) } else { None }
    }

    /// Leaves out the library's names in a namespace.
    pub fn get(&self, key: &Key) -> Option<&Entity> {
        self.names.get(key)
    }

    pub fn get_from_library(&self, key: &Key) -> Option<&Entity> {
        self.library_names.get(key)
    }

    /// The functions of a class, in the order of their declarations.
    pub fn callables(&self) -> Vec<Callable> {
        let mut all: Vec<_> =
            self.names.values().flat_map(|entity| Entity::callables(Some(entity.clone())).to_vec()).collect();
        all.sort();
        all
    }

    pub fn insert(&mut self, key: Key, entity: Entity) {
        self.names.insert(key, entity);
    }
}

impl Compiler<'_> {
    pub fn new_scope(&mut self, kind: ScopeKind, parent: ScopeId) -> ScopeId {
        self.scopes.push(Scope::new(kind, Some(parent)))
    }

    /// A scope and those around it, innermost first.
    pub fn scopes_around(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    pub fn namespace_around(&self, scope: ScopeId) -> ScopeId {
        self.scopes_around(scope).find(|&scope| self.scopes[scope].is_namespace()).unwrap_or(scope)
    }

    pub fn classes_around(&self, scope: ScopeId) -> impl Iterator<Item = ClassId> {
        self.scopes_around(scope).filter_map(|scope| self.scopes[scope].class())
    }

    /// The names that a declaration at `span` goes among.
    fn table(&mut self, scope: ScopeId, span: Span) -> &mut FxHashMap<Key, Entity> {
        let is_library = self.is_library(span);
        let scope = &mut self.scopes[scope];
        if is_library && scope.is_namespace() { &mut scope.library_names } else { &mut scope.names }
    }

    /// What a declaration at `span` would redeclare.
    pub fn declared_in(&mut self, scope: ScopeId, key: &Key, span: Span) -> Option<Entity> {
        self.table(scope, span).get(key).cloned()
    }

    pub fn bind(&mut self, scope: ScopeId, key: Key, entity: Entity, span: Span) {
        self.table(scope, span).insert(key, entity);
    }

    /// Declares a name that must be new in its scope. It may hide a class.
    pub fn bind_new(&mut self, scope: ScopeId, name: &Symbol, entity: Entity, span: Span) -> Res<()> {
        let key = Key::Name(name.clone());
        self.require_new(scope, &key, span)?;
        self.bind(scope, key, entity, span);
        Ok(())
    }

    fn require_new(&mut self, scope: ScopeId, key: &Key, span: Span) -> Res<()> {
        let earlier = match self.declared_in(scope, key, span) {
            None | Some(Entity::Broken | Entity::Parameter(_)) => return Ok(()),
            Some(Entity::Type(ty)) if ty.is_class() || ty.is_enum() => return Ok(()),
            Some(Entity::Variable(variable)) => self.variables[variable].span,
            Some(_) => span,
        };
        Err(mistake(span, message!("declared-twice", name = key.to_string())).also_at(earlier).into())
    }

    /// Declares a class, an enumeration or a namespace.
    pub fn bind_tag(&mut self, scope: ScopeId, name: &Symbol, entity: Entity, span: Span) {
        let table = self.table(scope, span);
        table.entry(Key::Name(name.clone())).or_insert_with(|| entity.clone());
        table.insert(Key::Tag(name.clone()), entity);
    }

    /// Declares a parameter, of a function or a template: one entity, or a pack of them.
    pub fn bind_each(&mut self, scope: ScopeId, name: &Symbol, mut entities: Vec<Entity>, is_pack: bool) {
        let scope = &mut self.scopes[scope];
        if is_pack {
            let pack = Entity::Pack(entities.into());
            scope.insert(Key::Pack(name.clone()), pack.clone());
            scope.insert(Key::Name(name.clone()), pack);
        } else if let Some(entity) = entities.pop() {
            scope.insert(Key::Name(name.clone()), entity);
        }
    }

    pub fn add_callable(&mut self, scope: ScopeId, key: &Key, callable: Callable, span: Span) -> Res<()> {
        if let Some(Entity::Functions(callables)) = self.table(scope, span).get_mut(key) {
            if !callables.contains(&callable) {
                Rc::make_mut(callables).push(callable);
            }
            return Ok(());
        }
        self.require_new(scope, key, span)?;
        self.bind(scope, key.clone(), Entity::Functions(Rc::new(vec![callable])), span);
        Ok(())
    }
}
