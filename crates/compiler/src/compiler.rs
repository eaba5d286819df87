//! The state of one translation unit's compilation.

use std::mem::replace;
use std::rc::Rc;

use base::{Arena, Message, Problem, ProblemKind, Severity, SourceMap, Span, limits, message};
use rustc_hash::FxHashMap;
use syntax::tree::{self, Builtin, Symbol};

use crate::body::Frame;
use crate::class::{Class, ClassId};
use crate::declare::{Enum, FnId, Function, Global, GlobalId, Variable};
use crate::error::{Error, Res, mistake};
use crate::names::{Key, Scope, ScopeId, ScopeKind};
use crate::template::{LateDefinition, Template};
use crate::types::{Ty, Types};

pub struct Compiler<'a> {
    pub sources: &'a SourceMap,
    pub decls: &'a [tree::Decl],
    pub types: Types,
    pub ir_types: &'a mut ir::Types,
    pub lowered: FxHashMap<Ty, ir::TypeId>,
    pub lowered_classes: Vec<ClassId>,

    pub scopes: Arena<Scope>,
    pub classes: Arena<Class>,
    pub enums: Arena<Enum>,
    pub templates: Arena<Template>,
    pub functions: Arena<Function>,
    pub variables: Arena<Variable>,
    pub globals: Arena<Global>,
    pub strings: FxHashMap<(Rc<[u8]>, Builtin), GlobalId>,
    pub late_definitions: FxHashMap<Key, Vec<LateDefinition>>,

    /// The user's functions that are checked whether or not anything calls them.
    pub roots: Vec<FnId>,
    /// Member functions whose bodies wait for the end of their class.
    pub deferred: Vec<FnId>,
    pub main: Option<FnId>,
    pub kernel_templates: Vec<ir::KernelTemplate>,
    /// The globals that need code to initialise them, in order, which is also that of their functions.
    pub initializers: Vec<GlobalId>,
    pub problems: Vec<Problem>,

    pub scope: ScopeId,
    pub frame: Frame,
    /// The innermost place in the user's files that led to what is being compiled.
    pub blame: Span,
    /// Numbers frames and made-up types.
    serial: u32,
    depth: usize,
    /// How deep all constants that are being computed go together. One may call a function that needs another.
    pub constant_levels: usize,
    steps: u64,
    /// A limit was reached, and everything fails from here on.
    pub has_given_up: bool,
}

/// Levels of statements and expressions that a `constexpr` call may use on average.
const LEVELS_PER_CALL: usize = 6;

/// How many of those levels take as much stack as one of the compiler's own.
const LEVELS_PER_DEPTH: usize = 5;

pub const GLOBAL_SCOPE: ScopeId = ScopeId::new(0);

impl<'a> Compiler<'a> {
    /// `start` takes the blame for a mistake that no line of the user's led to.
    pub fn new(sources: &'a SourceMap, decls: &'a [tree::Decl], ir_types: &'a mut ir::Types, start: Span) -> Self {
        let mut scopes = Arena::default();
        scopes.push(Scope::new(ScopeKind::Namespace { name: None, is_inline: false }, None));
        Self {
            sources,
            decls,
            types: Types::default(),
            ir_types,
            lowered: FxHashMap::default(),
            lowered_classes: Vec::new(),
            scopes,
            classes: Arena::default(),
            enums: Arena::default(),
            templates: Arena::default(),
            functions: Arena::default(),
            variables: Arena::default(),
            globals: Arena::default(),
            strings: FxHashMap::default(),
            late_definitions: FxHashMap::default(),
            roots: Vec::new(),
            deferred: Vec::new(),
            main: None,
            kernel_templates: Vec::new(),
            initializers: Vec::new(),
            problems: Vec::new(),
            scope: GLOBAL_SCOPE,
            frame: Frame::default(),
            blame: start,
            serial: 0,
            depth: 0,
            constant_levels: 0,
            steps: 0,
            has_given_up: false,
        }
    }

    pub fn is_library(&self, span: Span) -> bool {
        self.sources.is_built_in(span)
    }

    pub fn next_serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    /// The source of an expression, to quote in a message.
    pub fn quote(&self, span: Span) -> String {
        self.sources.quote(span)
    }

    pub fn report(&mut self, error: Error) {
        let Error::Found(mut problem) = error else { return };
        if self.has_given_up {
            return;
        }
        self.move_out_of_library(&mut problem, self.blame);
        problem.spans.extend(self.frame.instantiated_at);
        problem.spans.retain(|&span| !self.sources.is_built_in(span));
        problem.spans.dedup();
        self.problems.push(*problem);
    }

    /// Reports a failure, so that the caller can go on.
    pub fn recover<T>(&mut self, result: Res<T>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    /// A note or a warning about the user's own code.
    pub fn remark(&mut self, severity: Severity, span: Span, message: Message) {
        if !self.is_library(span) {
            self.problems.push(mistake(span, message).with_severity(severity));
        }
    }

    /// Runs a trial whose mistakes are nobody's concern, and says whether there were none.
    pub fn silently<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.problems.len();
        let result = trial(self);
        let is_clean = !self.has_errors_since(before);
        if !self.has_given_up {
            self.problems.truncate(before);
        }
        (result, is_clean)
    }

    pub fn has_errors_since(&self, count: usize) -> bool {
        self.has_given_up || self.problems[count..].iter().any(|problem| problem.severity == Severity::Error)
    }

    fn move_out_of_library(&self, problem: &mut Problem, to: Span) {
        let span = problem.spans[0];
        if self.is_library(span) {
            let (header, line) = (self.sources.file(span.file).name.as_str(), self.sources.line(span).to_string());
            if problem.kind == ProblemKind::Compile {
                let reason = problem.message.clone();
                problem.message = message!("mistake-in-library", reason = reason, header = header, line = line);
            }
            problem.spans[0] = to;
            problem.repair.clear();
        }
    }

    /// Reports a limit and ends the compilation.
    pub fn give_up<T>(&mut self, span: Span, message: Message) -> Res<T> {
        self.report(Problem::error(ProblemKind::Limit, span, message).into());
        self.has_given_up = true;
        Err(Error::Reported)
    }

    pub fn spend(&mut self, steps: u64, span: Span) -> Res<()> {
        self.steps += steps;
        if self.has_given_up || self.steps > limits::COMPILER_STEPS {
            return self.give_up(span, message!("compiler-step-limit", limit = limits::COMPILER_STEPS));
        }
        Ok(())
    }

    /// Counts work that cannot fail by itself. The next step that can will meet the limit.
    pub fn owe(&mut self, steps: usize) {
        self.steps += steps as u64;
    }

    /// Counts a search among so many functions or namespaces, in which each may be compared with all the others.
    pub fn owe_search(&mut self, count: usize) {
        self.owe((count / 16).saturating_mul(2 + count / 16));
    }

    /// Every recursion of the compiler passes through here, which bounds its depth and its total work.
    pub fn descend<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Res<T>) -> Res<T> {
        let outer_blame = self.enter(span)?;
        let mut result = work(self);
        self.leave(span, outer_blame, result.as_mut().err());
        result
    }

    fn enter(&mut self, span: Span) -> Res<Span> {
        self.spend(1, span)?;
        if self.depth == limits::COMPILER_DEPTH || self.is_stack_full() {
            return self.give_up(span, message!("compiler-depth-limit", limit = limits::COMPILER_DEPTH));
        }
        self.depth += 1;
        let blame = if self.is_library(span) { self.blame } else { span };
        Ok(replace(&mut self.blame, blame))
    }

    /// Compiling and computing constants call each other, on one stack.
    pub fn is_stack_full(&self) -> bool {
        self.constant_levels + self.depth * LEVELS_PER_DEPTH >= limits::CONSTANT_CALL_DEPTH * LEVELS_PER_CALL
    }

    fn leave(&mut self, span: Span, outer_blame: Span, error: Option<&mut Error>) {
        if let Some(Error::Found(problem)) = error
            && !self.is_library(span)
        {
            self.move_out_of_library(problem, span);
        }
        self.blame = outer_blame;
        self.depth -= 1;
    }

    pub fn within<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = replace(&mut self.scope, scope);
        let result = work(self);
        self.scope = outer;
        result
    }

    pub fn within_new_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.new_scope(ScopeKind::Block, self.scope);
        self.within(scope, work)
    }

    /// Sets the current function aside to compile something that it needs.
    pub fn detached<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let frame = Frame { id: self.next_serial(), ..Frame::default() };
        let outer = Box::new(replace(&mut self.frame, frame));
        let result = self.within(scope, work);
        self.frame = *outer;
        result
    }

    /// A built-in header marks an old name with `deprecated("today's name")`.
    pub fn note_old_spelling(&mut self, name: &Symbol, attributes: &[tree::Attribute], used_at: Span) {
        if let Some(attribute) = find_attribute(attributes, "deprecated")
            && self.is_library(attribute.span)
            && let Some(tree::ExprKind::String(today, _)) = attribute.arguments.first().map(|argument| &argument.kind)
        {
            let today = String::from_utf8_lossy(today).into_owned();
            self.remark(Severity::Note, used_at, message!("old-name", name = &**name, today = today));
        }
    }
}

pub fn find_attribute<'t>(attributes: &'t [tree::Attribute], name: &str) -> Option<&'t tree::Attribute> {
    attributes.iter().find(|attribute| &*attribute.name == name)
}
