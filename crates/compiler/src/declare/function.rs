//! Declares functions. Their bodies are compiled in [`crate::body`].

use std::rc::Rc;

use base::{Id, Severity, Span, message};
use ir::Side;
use syntax::tree::{self, Access, Definition, Operator, Specifiers, TypeKind};

use crate::class::{ClassId, Special};
use crate::compiler::{Compiler, GLOBAL_SCOPE};
use crate::error::{Res, error, mistake};
use crate::names::{Callable, Entity, Key, Pattern, ScopeId};
use crate::template::Origin;
use crate::types::{Signature, Ty};

pub type FnId = Id<Function>;

pub struct Function {
    pub key: Key,
    /// Its name, where it is defined if it is.
    pub span: Span,
    pub home: ScopeId,
    pub class: Option<ClassId>,
    /// It has a `this`.
    pub is_method: bool,
    /// `= 0`, which it stays even if it is defined later.
    pub is_pure: bool,
    pub special: Option<Special>,
    pub access: Access,
    pub signature: Rc<Signature>,
    /// By parameter, each with the scope that it is written in. Empty if there are none.
    pub defaults: Vec<Option<(Rc<tree::Expr>, ScopeId)>>,
    /// Those of all its declarations together.
    pub specifiers: Specifiers,
    pub origin: Option<Origin>,
    pub is_specialized: bool,
    pub source: Source,
    pub stage: Stage,
    pub code: Option<Rc<Code>>,
    /// The user's line that first needed it.
    pub needed_at: Option<Span>,
    /// The user declared this function of the library's again, so a definition of theirs may follow.
    is_redeclared_by_user: bool,
    pub replaced_by: Option<FnId>,
}

pub enum Source {
    /// A declaration or a definition, and the scope that it is compiled in.
    Written(Rc<tree::Function>, ScopeId),
    /// A special member that the language supplies.
    Implicit,
    /// A special member that the language forbids.
    Deleted,
    /// A base's constructor, by `using Base::Base`.
    Inherited(FnId),
    /// Turns a lambda without captures into a pointer to a function.
    LambdaPointer(FnId),
    /// Made by the compiler, with its code or without any.
    Built,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Waiting,
    Compiling,
    Done,
    Failed,
}

#[derive(Clone, Default)]
pub struct Code {
    pub parameters: Vec<ir::LocalId>,
    pub locals: Vec<ir::Local>,
    pub names: Vec<ir::Name>,
    pub body: Vec<ir::Stmt>,
    pub max_threads: Option<u32>,
    pub min_blocks: Option<u32>,
    pub restricted: Vec<ir::LocalId>,
}

impl Function {
    pub fn new(key: Key, home: ScopeId, signature: Rc<Signature>, source: Source, span: Span) -> Self {
        Self {
            key,
            span,
            home,
            class: None,
            is_method: false,
            is_pure: false,
            special: None,
            access: Access::Public,
            signature,
            defaults: Vec::new(),
            specifiers: Specifiers::default(),
            origin: None,
            is_specialized: false,
            source,
            stage: Stage::Waiting,
            code: None,
            needed_at: None,
            is_redeclared_by_user: false,
            replaced_by: None,
        }
    }

    pub fn tree(&self) -> Option<&Rc<tree::Function>> {
        if let Source::Written(tree, _) = &self.source { Some(tree) } else { None }
    }

    fn definition(&self) -> Option<&Definition> {
        self.tree().map(|tree| &tree.definition)
    }

    pub fn is_only_declared(&self) -> bool {
        matches!(self.definition(), Some(Definition::None | Definition::Pure))
    }

    pub fn is_defaulted(&self) -> bool {
        matches!(self.source, Source::Implicit) || matches!(self.definition(), Some(Definition::Default))
    }

    pub fn is_deleted(&self) -> bool {
        matches!(self.source, Source::Deleted) || matches!(self.definition(), Some(Definition::Delete))
    }

    pub fn has_written_body(&self) -> bool {
        matches!(self.definition(), Some(Definition::Body(_)))
    }

    pub fn has_begun(&self) -> bool {
        self.stage != Stage::Waiting
    }

    /// How many arguments a call must give.
    pub fn required_arguments(&self) -> usize {
        self.signature.parameters.len() - self.defaults.iter().rev().take_while(|default| default.is_some()).count()
    }

    /// The one side that it runs on; `None` if it runs on both.
    pub fn side(&self) -> Option<Side> {
        let Specifiers { is_host, is_device, is_kernel, is_constexpr, .. } = self.specifiers;
        match (is_host, is_device || is_kernel) {
            _ if self.is_defaulted() => None,
            (true, true) => None,
            (false, true) => Some(Side::Device),
            (false, false) if is_constexpr || self.tree().is_none() => None,
            _ => Some(Side::Host),
        }
    }
}

impl Compiler<'_> {
    /// A function as one declaration describes it, with names looked up in the current scope.
    pub fn describe_function(&mut self, tree: &Rc<tree::Function>, home: ScopeId) -> Res<Function> {
        let (key, signature) = (Key::of(tree.name.last()), self.resolve_signature(&tree.signature)?);
        let is_allocator =
            matches!(key, Key::Operator(Operator::New | Operator::NewArray | Operator::Delete | Operator::DeleteArray));
        let source = Source::Written(tree.clone(), self.scope);
        let mut function = Function::new(key, home, signature, source, tree.name.span);
        function.class = self.scopes[home].class();
        function.is_method = function.class.is_some() && !tree.specifiers.is_static && !is_allocator;
        function.is_pure = matches!(tree.definition, Definition::Pure);
        function.specifiers = tree.specifiers.clone();
        function.defaults = self.written_defaults(&tree.signature);
        Ok(function)
    }

    fn written_defaults(&self, written: &tree::Signature) -> Vec<Option<(Rc<tree::Expr>, ScopeId)>> {
        if written.parameters.iter().all(|parameter| parameter.default.is_none()) {
            return Vec::new();
        }
        let each = |parameter: &tree::Parameter| {
            let count = match &parameter.ty.kind {
                TypeKind::Expansion(pattern) => {
                    self.packs_in(Pattern::Type(pattern)).first().map_or(0, |(_, pack)| pack.len())
                }
                _ => 1,
            };
            vec![parameter.default.clone().map(|default| (default, self.scope)); count]
        };
        written.parameters.iter().flat_map(each).collect()
    }

    #[inline(never)]
    pub(super) fn declare_function(&mut self, tree: &Rc<tree::Function>, access: Access) -> Res<()> {
        let (name, key) = (&tree.name, Key::of(tree.name.last()));
        if tree.specifiers.is_friend {
            self.befriend(key.clone());
            if name.segments.len() > 1 || name.last().arguments.is_some() {
                return Ok(());
            }
        }
        let named = self.qualifier_scope(name)?;
        let is_member = self.scopes[self.scope].class().is_some() && !tree.specifiers.is_friend;
        let home = named.unwrap_or(if is_member { self.scope } else { self.namespace_around(self.scope) });
        let scope = named.unwrap_or(self.scope);
        let mut function = self.within(scope, |this| this.describe_function(tree, home))?;
        function.access = access;
        function.special = self.special_kind(&function);

        let earlier = self.declared_in(home, &key, name.span);
        self.owe(Entity::callables(earlier.clone()).len() / 16);
        let id = match self.find_same_function(earlier, &function) {
            Some(id) => {
                if self.functions[id].signature.result != function.signature.result
                    && self.functions[id].is_only_declared()
                {
                    let problem = mistake(name.span, message!("result-differs", name = self.function_name(id)));
                    return Err(problem.also_at(self.functions[id].span).into());
                }
                self.redeclare_function(id, tree, scope)?;
                id
            }
            None if function.class.is_some() && home != self.scope => {
                let class = function.class.map(|class| self.type_name(Ty::of_class(class))).unwrap_or_default();
                return error(
                    name.span,
                    message!("member-not-declared", name = self.quote(name.last().span), class = class),
                );
            }
            None => self.add_function(function, tree)?,
        };
        if !self.scopes[self.scope].is_namespace() && self.scopes[self.scope].class().is_none() {
            self.add_callable(self.scope, &key, Callable::Function(id), name.span)?;
        }
        Ok(())
    }

    fn find_same_function(&self, among: Option<Entity>, function: &Function) -> Option<FnId> {
        let Some(Entity::Functions(callables)) = among else { return None };
        callables.iter().find_map(|&callable| {
            let Callable::Function(id) = callable else { return None };
            let other = &self.functions[id];
            let has_same_result = other.signature.result == function.signature.result;
            (other.home == function.home
                && other.signature.takes_the_same(&function.signature)
                && (other.key != Key::Conversion || has_same_result))
                .then_some(id)
        })
    }

    fn add_function(&mut self, function: Function, tree: &tree::Function) -> Res<FnId> {
        let (key, home, span) = (function.key.clone(), function.home, function.span);
        let in_library = self.scopes[home].get_from_library(&key).filter(|_| !self.is_library(span)).cloned();
        let twin = self.find_same_function(in_library, &function);
        if let Some(twin) = twin.filter(|_| function.is_only_declared()) {
            self.functions[twin].is_redeclared_by_user = true;
            return Ok(twin);
        }
        let id = self.functions.push(function);
        self.add_callable(home, &key, Callable::Function(id), span)?;
        if let Some(twin) = twin.filter(|&twin| self.functions[twin].is_redeclared_by_user) {
            self.functions[twin].replaced_by = Some(id);
        }
        self.after_declaration(id, tree);
        Ok(id)
    }

    /// Adds what another declaration of a function says. A specialisation replaces its template's body.
    pub fn redeclare_function(&mut self, id: FnId, tree: &Rc<tree::Function>, scope: ScopeId) -> Res<()> {
        let defaults = self.within(scope, |this| this.written_defaults(&tree.signature));
        let is_of_instance = self.is_in_instance(self.functions[id].home);
        let function = &mut self.functions[id];
        let (earlier, new) = (&mut function.specifiers, &tree.specifiers);
        if earlier.is_kernel != new.is_kernel && !function.is_specialized {
            let problem =
                mistake(tree.name.span, message!("global-on-one-declaration", name = function.key.to_string()));
            return Err(problem.also_at(function.span).into());
        }
        earlier.is_host |= new.is_host;
        earlier.is_device |= new.is_device;
        earlier.is_inline |= new.is_inline;
        earlier.is_constexpr |= new.is_constexpr;
        earlier.attributes.extend(new.attributes.iter().cloned());
        function.defaults.resize(function.defaults.len().max(defaults.len()), None);
        for (earlier, new) in function.defaults.iter_mut().zip(defaults) {
            *earlier = earlier.take().or(new);
        }
        let is_replaceable =
            function.is_only_declared() || (function.is_specialized || is_of_instance) && !function.has_begun();
        if matches!(tree.definition, Definition::None) && !(function.is_specialized && is_replaceable) {
            return Ok(());
        }
        if !is_replaceable {
            let problem = mistake(tree.name.span, message!("defined-twice", name = function.key.to_string()));
            return Err(problem.also_at(function.span).into());
        }
        (function.source, function.span) = (Source::Written(tree.clone(), scope), tree.name.span);
        self.after_declaration(id, tree);
        Ok(())
    }

    /// The user's bodies are checked as they come, the library's and a template's when they are needed.
    fn after_declaration(&mut self, id: FnId, tree: &tree::Function) {
        let function = &self.functions[id];
        let is_instance = self.is_in_instance(self.scope) && self.scopes[self.scope].class().is_some();
        if !function.has_written_body() || self.is_library(function.span) || is_instance {
            return;
        }
        if function.home == GLOBAL_SCOPE && function.key == Key::named("main") {
            if function.signature.result.is_void() {
                self.remark(Severity::Note, tree.signature.result.span, message!("void-main"));
            }
            self.main = Some(id);
        }
        self.roots.push(id);
        self.deferred.push(id);
    }

    pub fn is_in_instance(&self, scope: ScopeId) -> bool {
        self.classes_around(scope).any(|class| self.classes[class].origin.is_some())
    }

    pub fn define_deferred(&mut self) {
        for id in std::mem::take(&mut self.deferred) {
            self.define(id);
        }
    }

    /// Adds a function that the compiler makes up. Without code, the runtime will know it by its name.
    pub fn built_function(&mut self, name: &str, signature: Signature, code: Option<Code>, span: Span) -> FnId {
        let mut function = Function::new(Key::named(name), GLOBAL_SCOPE, Rc::new(signature), Source::Built, span);
        (function.code, function.stage) = (code.map(Rc::new), Stage::Done);
        self.functions.push(function)
    }

    /// Whether a variadic function gets its extra arguments in an array, which only the runtime's do not.
    pub fn packs_extra_arguments(&self, id: FnId) -> bool {
        let function = &self.functions[id];
        function.signature.is_variadic && (function.has_written_body() || !self.is_library(function.span))
    }

    pub fn function_code(&self, id: FnId, span: Span) -> ir::Expr {
        crate::code::expr(ir::ExprKind::Function(ir::FunctionId::new(id.index())), ir::Scalar::Pointer, span)
    }
}
