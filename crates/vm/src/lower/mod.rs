//! Lowers the IR to bytecode.
//!
//! Arithmetic on constants is folded and library functions are inlined, but every access and branch of the source
//! stays. An access carries its whole address computation, so that a warp can see the pattern of its lanes.

mod aggregate;
mod call;
mod emit;
mod expr;
mod invariants;
mod place;
mod roles;
mod stmt;
mod usage;
mod written;

use std::collections::HashMap;
use std::rc::Rc;

use base::Span;
use ir::{FunctionId, Label, LocalId, Module, Scalar, Side, TypeId};

use crate::Origin;
use crate::bytecode::{BEFORE_LEAVING, FunctionCode, Op, OpPlace, Reg, Slot, Unit};
use crate::host::Quick;
use emit::{Frame, Mark};
use place::Path;
use usage::Usage;
pub(crate) use written::Written;

#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub side: Side,
    pub traced: bool,
}

/// Lowers `roots` and all they call. `pointed_at` are added if anything is called through a pointer.
pub(crate) fn lower(module: &Module, target: Target, roots: &[FunctionId], pointed_at: &[FunctionId]) -> Unit {
    let mut lowerer = Lowerer {
        module,
        target,
        pointed_at,
        unit: Unit::default(),
        queue: Vec::new(),
        usages: HashMap::new(),
        frame: Frame::default(),
        scopes: Vec::new(),
        here: OpPlace { span: module.functions[roots[0]].span, is_silent: false },
        overwritten: None,
    };
    for &root in roots {
        lowerer.function_index(root);
    }
    while let Some(&function) = lowerer.queue.get(lowerer.unit.functions.len()) {
        let code = lowerer.function(function);
        lowerer.unit.functions.push(code);
    }
    let mut unit = lowerer.unit;
    match target.side {
        Side::Device => unit.written = written::written(module, roots[0]),
        Side::Host => unit.quick = Quick::all(&unit),
    }
    unit
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Value {
    Constant(u64),
    Register(Reg),
}

/// What a `void` expression yields.
const NOTHING: Value = Value::Constant(0);

/// Where a local lives.
#[derive(Clone, Copy)]
enum Binding {
    Variable(Reg),
    /// A parameter of an inlined function that never changes it.
    Argument(Value),
    /// The register holds its address.
    Memory(Reg),
}

impl Binding {
    /// Its register, and whether that holds an address.
    fn register(self) -> Option<(Reg, bool)> {
        match self {
            Self::Variable(register) => Some((register, false)),
            Self::Memory(register) => Some((register, true)),
            Self::Argument(_) => None,
        }
    }
}

/// The function being lowered, or one that is being inlined into it.
struct Scope {
    function: FunctionId,
    usage: Rc<Usage>,
    bindings: Vec<Option<Binding>>,
    labels: HashMap<Label, Mark>,
    /// The values that were computed ahead of the loops being lowered.
    hoisted: HashMap<*const ir::Expr, Value>,
    /// Where a `return` goes, and where it leaves its value.
    exit: Mark,
    result: Option<Reg>,
    /// For inlined code: the call in the function being lowered, which stands in for every span.
    call: Option<Span>,
}

struct Lowerer<'m> {
    module: &'m Module,
    target: Target,
    pointed_at: &'m [FunctionId],
    unit: Unit,
    /// The unit's functions in order; those past `unit.functions` are still to do.
    queue: Vec<FunctionId>,
    usages: HashMap<FunctionId, Rc<Usage>>,
    frame: Frame,
    scopes: Vec<Scope>,
    /// The place of the instructions that are being written.
    here: OpPlace,
    /// The left side of the assignment whose right side is being lowered.
    overwritten: Option<Span>,
}

impl<'m> Lowerer<'m> {
    fn on_device(&self) -> bool {
        self.target.side == Side::Device
    }

    fn scope(&self) -> &Scope {
        &self.scopes[self.scopes.len() - 1]
    }

    fn scope_mut(&mut self) -> &mut Scope {
        let last = self.scopes.len() - 1;
        &mut self.scopes[last]
    }

    fn current(&self) -> &'m ir::Function {
        &self.module.functions[self.scope().function]
    }

    /// Whether steps and branches here are counted.
    fn is_visible(&self) -> bool {
        self.on_device() && (self.current().is_kernel || !self.current().is_library)
    }

    fn is_traced(&self) -> bool {
        self.target.traced && self.is_visible()
    }

    fn span(&self, span: Span) -> Span {
        self.scope().call.unwrap_or(span)
    }

    fn at<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.here;
        self.here.span = self.span(span);
        let result = lower(self);
        self.here = outer;
        result
    }

    fn silently<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let was_silent = std::mem::replace(&mut self.here.is_silent, true);
        let result = lower(self);
        self.here.is_silent = was_silent;
        result
    }

    fn function_index(&mut self, function: FunctionId) -> usize {
        *self.unit.function_index.entry(function).or_insert_with(|| {
            self.queue.push(function);
            self.queue.len() - 1
        })
    }

    fn usage(&mut self, function: FunctionId) -> Rc<Usage> {
        let module = self.module;
        Rc::clone(
            self.usages.entry(function).or_insert_with(|| Rc::new(Usage::of(module, &module.functions[function]))),
        )
    }

    fn enter(&mut self, function: FunctionId, call: Option<Span>) {
        let bindings = vec![None; self.module.functions[function].locals.len()];
        let (usage, exit) = (self.usage(function), self.mark());
        self.scopes.push(Scope {
            function,
            usage,
            bindings,
            labels: HashMap::new(),
            hoisted: HashMap::new(),
            exit,
            result: None,
            call,
        });
    }

    fn function(&mut self, id: FunctionId) -> FunctionCode {
        let function = &self.module.functions[id];
        self.begin_frame();
        self.here.span = function.span;
        self.enter(id, None);
        let scalars = self.module.parameter_scalars(id);
        let parameters: Vec<_> = scalars.into_iter().map(|scalar| (self.variable(scalar), scalar)).collect();
        let result = match &function.body {
            Some(body) => {
                for (&local, &(register, _)) in function.parameters.iter().zip(&parameters) {
                    self.receive(local, register);
                }
                self.body(body)
            }
            // Only a pointer can lead here.
            None => {
                let arguments = parameters.iter().map(|&(register, scalar)| (Value::Register(register), scalar));
                self.call_without_body(id, arguments.collect(), function.result, function.span)
            }
        };
        self.leave(result);
        let locals = self.scope().bindings.iter().map(|binding| binding.and_then(Binding::register)).collect();
        let usage = Rc::clone(&self.scope().usage);
        self.scopes.pop();
        let changes_parameters = function.parameters.iter().any(|local| usage.locals[local.index()].may_change);
        FunctionCode {
            source: Some(id),
            locals,
            parameters,
            changes_parameters,
            result: function.result,
            ..self.end_frame()
        }
    }

    fn leave(&mut self, result: Value) {
        if self.is_traced() {
            self.emit(Op::Step { site: BEFORE_LEAVING });
        }
        if self.current().is_kernel {
            return self.emit(Op::Retire);
        }
        let value = self.register(result, self.current().result.unwrap_or(Scalar::I32));
        self.emit(Op::Return { value });
    }

    /// Binds a parameter to the register in which it arrives.
    fn receive(&mut self, local: LocalId, register: Reg) {
        let ir::Local { ty, span, .. } = self.current().locals[local];
        let usage = self.scope().usage.locals[local.index()];
        match self.module.types.scalar(ty) {
            Some(_) if !usage.in_memory => self.bind_local(local, Binding::Variable(register)),
            Some(_) => self.initialize(local, Value::Register(register)),
            // All threads can read the launch's one copy of a struct, but each must change its own.
            None if usage.may_change => {
                let own = self.local_path(local, span);
                self.copy(own, Path::at(Value::Register(register), ty, span), ty);
            }
            None => self.bind_local(local, Binding::Memory(register)),
        }
    }

    fn bind_local(&mut self, local: LocalId, binding: Binding) {
        self.scope_mut().bindings[local.index()] = Some(binding);
    }

    fn binding(&mut self, local: LocalId) -> Binding {
        if let Some(binding) = self.scope().bindings[local.index()] {
            return binding;
        }
        let ty = self.current().locals[local].ty;
        let binding = match self.module.types.scalar(ty) {
            Some(scalar) if !self.scope().usage.locals[local.index()].in_memory => {
                Binding::Variable(self.variable(scalar))
            }
            _ => Binding::Memory(self.slot(ty, Origin::Local(self.scope().function, local))),
        };
        self.bind_local(local, binding);
        binding
    }

    fn slot(&mut self, ty: TypeId, origin: Origin) -> Reg {
        let register = self.variable(Scalar::Pointer);
        self.unit.slots.push(Slot { register, size: self.module.types.size(ty), origin });
        register
    }
}
