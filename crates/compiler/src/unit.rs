//! Compiles one translation unit: its declarations, and then every function that the user's code can reach.

use base::{Problem, SourceMap, Span};
use ir::visit::{Node, walk};
use ir::{ExprKind, PlaceKind, Side, Symbol};
use rustc_hash::FxHashMap;
use syntax::tree;

use crate::compiler::{Compiler, find_attribute};
use crate::declare::{Code, FnId, GlobalId, Source};

use crate::link::{Item, Unit};

use crate::types::Ty;

/// `side` is the one side that this compilation serves, if the other has its own.
pub fn compile(
    sources: &SourceMap,
    decls: &[tree::Decl],
    types: &mut ir::Types,
    start: Span,
    side: Option<Side>,
) -> (Unit, Vec<Problem>) {
    let mut compiler = Compiler::new(sources, decls, types, start);
    compiler.declare_in_namespace(decls);
    let entry = compiler.main.map(|main| compiler.entry_function(main));
    let reached = compiler.compile_reachable(entry);
    compiler.check_sides(&reached.functions, side);
    let unit = compiler.export(reached, entry);
    (unit, compiler.problems)
}

/// Something that code refers to, and where.
fn referred(node: Node<'_>) -> Option<(Symbol, Span)> {
    match node {
        Node::Expr(ir::Expr { kind: ExprKind::Function(function), span, .. }) => {
            Some((Symbol::Function(*function), *span))
        }
        Node::Place(ir::Place { kind: PlaceKind::Global(global), span, .. }) => Some((Symbol::Global(*global), *span)),
        _ => None,
    }
}

fn function_symbol(id: FnId) -> Symbol {
    Symbol::Function(ir::FunctionId::new(id.index()))
}

#[derive(Default)]
struct Reached {
    functions: Vec<FnId>,
    globals: Vec<GlobalId>,
}

impl Compiler<'_> {
    fn compile_reachable(&mut self, entry: Option<FnId>) -> Reached {
        let mut reached = Reached::default();
        let named = self.globals.iter().filter(|(_, global)| !global.is_on_demand && global.is_defined);
        let named = named.map(|(id, global)| (Symbol::Global(ir::GlobalId::new(id.index())), global.data.span));
        let mut waiting: Vec<_> =
            entry.map(|entry| (function_symbol(entry), self.blame)).into_iter().chain(named).collect();
        let mut roots_taken = 0;
        loop {
            waiting.extend(
                self.roots[roots_taken..].iter().rev().map(|&id| (function_symbol(id), self.functions[id].span)),
            );
            roots_taken = self.roots.len();
            let Some((symbol, blame)) = waiting.pop() else { return reached };
            if self.has_given_up {
                return Reached::default();
            }
            match symbol {
                Symbol::Function(id) => {
                    let id = FnId::new(id.index());
                    if self.functions[id].needed_at.is_none() {
                        self.reach_function(id, blame, &mut waiting);
                        reached.functions.push(id);
                    }
                }
                Symbol::Global(id) => {
                    let (id, global) = (GlobalId::new(id.index()), &mut self.globals[GlobalId::new(id.index())]);
                    if global.needed_at.is_none() {
                        global.needed_at = Some(blame);
                        waiting.extend(global.data.pointers.iter().map(|pointer| (pointer.to, blame)));
                        waiting.extend(global.initializer.map(|function| (function_symbol(function), blame)));
                        reached.globals.push(id);
                    }
                }
            }
        }
    }

    fn reach_function(&mut self, id: FnId, blame: Span, waiting: &mut Vec<(Symbol, Span)>) {
        self.functions[id].needed_at = Some(blame);
        if !self.is_library(blame) {
            self.blame = blame;
        }
        self.define(id);
        self.deferred.clear();
        waiting.extend(self.functions[id].replaced_by.map(|own| (function_symbol(own), blame)));
        let Some(code) = self.functions[id].code.clone() else { return };
        let start = waiting.len();
        walk(&code.body, &mut |node| {
            waiting.extend(
                referred(node).map(|(symbol, span)| (symbol, if self.is_library(span) { blame } else { span })),
            );
        });
        // The first use in the source takes the blame for what goes wrong in a template.
        waiting[start..].reverse();
    }

    /// The name by which a back end knows a function without a body.
    pub fn bound_name(&self, id: FnId) -> String {
        let function = &self.functions[id];
        let symbol =
            find_attribute(&function.specifiers.attributes, "symbol").and_then(|attribute| attribute.arguments.first());
        match symbol.map(|symbol| &symbol.kind) {
            Some(tree::ExprKind::String(name, _)) => String::from_utf8_lossy(name).into_owned(),
            _ => function.key.to_string(),
        }
    }

    fn export(&mut self, reached: Reached, entry: Option<FnId>) -> Unit {
        let functions: FxHashMap<_, _> =
            reached.functions.iter().map(|&id| (id.index(), self.export_function(id))).collect();
        let globals = reached.globals.iter().map(|&id| (id.index(), self.export_global(id))).collect();
        self.describe_records();
        let is_lone_kernel = |id: &&FnId| self.functions[**id].specifiers.is_kernel && self.functions[**id].has_begun();
        Unit {
            functions,
            globals,
            kernels: self.roots.iter().filter(is_lone_kernel).map(|id| id.index()).collect(),
            entry: entry.map(FnId::index),
            initializers: self
                .initializers
                .iter()
                .filter(|&&id| self.globals[id].needed_at.is_some())
                .filter_map(|&id| {
                    Some((id.index(), self.globals[id].initializer?.index(), self.globals[id].is_on_demand))
                })
                .collect(),
            replacements: reached
                .functions
                .iter()
                .filter_map(|&id| Some((id.index(), self.functions[id].replaced_by?.index())))
                .collect(),
            kernel_templates: std::mem::take(&mut self.kernel_templates),
        }
    }

    fn export_function(&mut self, id: FnId) -> Item<ir::Function> {
        let function = &self.functions[id];
        let (span, signature) = (function.span, function.signature.clone());
        let (is_built, is_kernel) = (matches!(function.source, Source::Built), function.specifiers.is_kernel);
        let is_external = function.code.is_none() && (is_built || self.is_library(span));
        // The initialiser of a user's global is made up, but its expressions are theirs.
        let is_initializer =
            self.initializers.binary_search_by_key(&Some(id), |&global| self.globals[global].initializer).is_ok();
        let is_library = self.is_library(span) || !function.has_written_body() && !is_initializer;
        let is_unique = function.has_written_body()
            && !is_library
            && !(function.specifiers.is_inline
                || function.specifiers.is_constexpr
                || function.origin.is_some()
                || function.class.is_some());
        let (needed_at, link_name) =
            (function.needed_at.unwrap_or(span), (!is_built && !is_external).then(|| self.function_link_name(id)));
        let name = if is_external { self.bound_name(id) } else { self.function_name(id) };
        let parameter_types = signature.parameters.iter().filter(|_| is_kernel).map(|&ty| self.type_name(ty)).collect();
        let written = self.functions[id].code.take().map(std::rc::Rc::unwrap_or_clone);
        let has_body = written.is_some();
        let code = written.unwrap_or_else(|| self.outline_of(id));
        let mut locals = base::Arena::default();
        code.locals.into_iter().for_each(|local| _ = locals.push(local));
        let data = ir::Function {
            name,
            is_kernel,
            is_library,
            parameters: code.parameters,
            parameter_types,
            result: self.scalar(signature.result),
            locals,
            names: if is_library { Vec::new() } else { code.names },
            body: has_body.then_some(code.body),
            max_threads: code.max_threads,
            min_blocks: code.min_blocks,
            restricted: code.restricted,
            span,
        };
        Item { data, link_name, is_defined: has_body || is_external, is_unique, needed_at }
    }

    /// The parameters of a function without a body.
    fn outline_of(&mut self, id: FnId) -> Code {
        let function = &self.functions[id];
        let (span, signature) = (function.span, function.signature.clone());
        let hidden = [
            Some(signature.result).filter(|ty| ty.is_class()),
            function.class.filter(|_| function.is_method).map(Ty::of_class),
        ];
        // The runtime finds the fields of a struct through these types.
        for class in signature
            .parameters
            .iter()
            .filter_map(|&ty| self.types.pointee(ty).unwrap_or(ty).class())
            .collect::<Vec<_>>()
        {
            self.try_complete(class, span).ok();
        }
        self.detached(self.scope, |this| {
            let types = hidden.into_iter().flatten().chain(signature.parameters.iter().copied());
            let parameters = types.map(|ty| this.parameter_local("", ty, false, span).0).collect();
            this.finish_frame(parameters, Vec::new())
        })
    }

    fn export_global(&mut self, id: GlobalId) -> Item<ir::Global> {
        let global = &mut self.globals[id];
        let data = ir::Global { bytes: std::mem::take(&mut global.data.bytes), ..global.data.clone() };
        let needed_at = global.needed_at.unwrap_or(data.span);
        Item { data, link_name: global.link_name.take(), is_defined: global.is_defined, is_unique: false, needed_at }
    }
}
