//! What is known of the function being compiled.

use base::{Span, message};
use ir::{Label, LocalId, Place, PlaceKind, Scalar, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::tree::Symbol;

use super::jumps::{LabelScope, Target};
use crate::code;
use crate::compiler::Compiler;
use crate::declare::{Code, FnId, Home, Variable, VariableId};
use crate::error::{Res, error};
use crate::types::{Length, Ty};

/// Outside any function there is still a frame, for the temporaries of constants and initialisers.
#[derive(Default)]
pub struct Frame {
    pub id: u32,
    pub function: Option<FnId>,
    /// The user's line that called for this instance of a template.
    pub instantiated_at: Option<Span>,
    /// Its statements are the user's, so they are steps and their branches count.
    pub is_shown: bool,
    pub locals: Vec<ir::Local>,
    pub names: Vec<ir::Name>,
    pub restricted: Vec<LocalId>,
    /// What `#pragma unroll` says of the loop that is about to be compiled.
    pub unroll: Option<u32>,
    /// The values of the locals that are named constants.
    pub constants: FxHashMap<LocalId, u64>,
    pub this: Option<This>,
    /// Where an object that is returned goes.
    pub result_pointer: Option<LocalId>,
    /// The name that every `return` gives, whose variable is built in the result's place.
    pub result_name: Option<Symbol>,
    pub result_variable: Option<VariableId>,
    pub extra_arguments: Option<LocalId>,
    /// A `return` had a mistake, so an `auto` result may be unknown.
    pub has_failed_return: bool,

    /// Runs before the current full expression.
    pub preparations: Vec<Stmt>,
    pub temporaries: Vec<Temporary>,
    pub is_unevaluated: bool,
    pub is_conditional: bool,
    /// A static reference is being bound, so its temporary must last as long.
    pub has_static_temporaries: bool,

    /// The code that destroys each variable in scope, oldest first.
    pub cleanups: Vec<Vec<Stmt>>,
    pub breaks: Vec<Target>,
    pub continues: Vec<Target>,
    pub label_scopes: Vec<LabelScope>,
    pub used_labels: FxHashSet<Label>,
    pub label_count: u32,
    pub switch_depth: u32,
    /// Levels that the folds and labels around this place add to the IR, though not to the tree.
    pub chained: usize,
}

pub struct This {
    /// The class, with the method's qualifiers.
    pub ty: Ty,
    pub pointer: ir::Expr,
    pub is_used: bool,
}

pub struct Temporary {
    pub local: LocalId,
    pub destroy: Vec<Stmt>,
}

impl Compiler<'_> {
    /// The name is empty for a temporary.
    pub fn new_local(&mut self, name: &str, ty: Ty, span: Span) -> LocalId {
        let ty = self.lower(ty);
        self.frame.locals.push(ir::Local { name: name.to_owned(), ty, span });
        LocalId::new(self.frame.locals.len() - 1)
    }

    pub fn local_place(&self, local: LocalId, span: Span) -> Place {
        code::place(PlaceKind::Local(local), self.frame.locals[local.index()].ty, span)
    }

    pub fn load_local(&self, local: LocalId, scalar: Scalar, span: Span) -> ir::Expr {
        code::load(self.local_place(local, span), scalar)
    }

    /// A variable of the current function. For a reference, `place` is what it refers to.
    pub fn automatic_variable(&mut self, name: &Symbol, ty: Ty, place: Place) -> VariableId {
        self.note_name(name, place.span, || ir::Meaning::Place(place.clone()));
        let (span, home) = (place.span, Home::Automatic { frame: self.frame.id, place });
        self.variables.push(Variable::new(name.clone(), ty, self.scope, home, span))
    }

    /// The object that a local holds, or that it points to if `is_indirect`.
    pub fn held_place(&mut self, local: LocalId, ty: Ty, is_indirect: bool, span: Span) -> Place {
        match is_indirect {
            true => self.dereference(self.load_local(local, Scalar::Pointer, span), self.types.referent(ty), span),
            false => Place { volatile: ty.quals.is_volatile, ..self.local_place(local, span) },
        }
    }

    /// Computes an array's length into a hidden variable.
    pub fn hold_length(&mut self, length: ir::Expr, out: &mut Vec<Stmt>) -> Length {
        let span = length.span;
        let local = self.new_local("", Ty::SIZE, span);
        out.push(code::declare(local, code::convert(length, Scalar::U64)));
        Length::Variable(self.automatic_variable(&Symbol::default(), Ty::SIZE, self.local_place(local, span)))
    }

    /// The length of an array type that is not a constant, which only a function's body may have.
    pub fn variable_length(&mut self, length: ir::Expr) -> Res<Length> {
        if self.frame.function.is_none() || self.frame.is_unevaluated {
            return error(length.span, message!("array-length-not-constant", value = self.quote(length.span)));
        }
        let mut first = Vec::new();
        let length = self.hold_length(length, &mut first);
        self.frame.preparations.extend(first);
        Ok(length)
    }

    pub fn finish_frame(&mut self, parameters: Vec<LocalId>, body: Vec<Stmt>) -> Code {
        let (locals, names) = (std::mem::take(&mut self.frame.locals), std::mem::take(&mut self.frame.names));
        Code {
            parameters,
            locals,
            names,
            body,
            restricted: std::mem::take(&mut self.frame.restricted),
            ..Code::default()
        }
    }

    pub fn step(&self, span: Span, out: &mut Vec<Stmt>) {
        out.extend(self.frame.is_shown.then_some(Stmt::Step(span)));
    }
}
