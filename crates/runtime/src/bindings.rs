//! Which of the runtime's functions each of a program's bodiless functions is.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use base::{Problem, ProblemKind, Span, message};
use ir::visit::{Node, walk};
use ir::{ExprKind, Function, FunctionId, Module, Stmt};

use crate::call::{Call, Outcome};
use crate::{cuda, libc};

/// A function of the C library, which returns its result's bits.
pub type CFunction = fn(&mut Call<'_>) -> Outcome<u64>;

/// A function that returns a `cudaError_t`.
pub type CudaFunction = fn(&mut Call<'_>) -> Outcome<()>;

#[derive(Clone, Copy)]
pub enum Binding {
    C(CFunction),
    /// It only asks about the device, so it works even after a kernel has faulted.
    CudaQuery(CudaFunction),
    Cuda(CudaFunction),
}

pub struct Bindings {
    functions: Vec<Option<Binding>>,
    discarded_calls: OnceCell<BTreeSet<Span>>,
}

impl Bindings {
    pub fn new(module: &Module) -> Self {
        let bind = |function: &Function| {
            let name = function.body.is_none().then_some(plain_name(function))?;
            libc::function(name).map(Binding::C).or_else(|| cuda::binding(name))
        };
        let functions = module.functions.iter().map(|(_, function)| bind(function)).collect();
        Self { functions, discarded_calls: OnceCell::new() }
    }

    pub fn get(&self, function: FunctionId) -> Option<Binding> {
        self.functions[function.index()]
    }

    /// Whether the user's call at `span` is a statement of its own, so that nothing looks at its result.
    pub fn is_discarded(&self, module: &Module, span: Span) -> bool {
        self.discarded_calls.get_or_init(|| discarded_calls(module)).contains(&span)
    }
}

fn discarded_calls(module: &Module) -> BTreeSet<Span> {
    let mut spans = BTreeSet::new();
    let written_by_user = module.functions.iter().filter(|(_, function)| !function.is_library);
    for body in written_by_user.filter_map(|(_, function)| function.body.as_ref()) {
        walk(body, &mut |node| {
            if let Node::Stmt(Stmt::Eval(expr)) = node
                && matches!(expr.kind, ExprKind::Call(_) | ExprKind::Sequence { .. })
            {
                spans.insert(expr.span);
            }
        });
    }
    spans
}

/// Without a template's arguments.
pub fn plain_name(function: &Function) -> &str {
    function.name.split('<').next().unwrap_or_default()
}

/// What to say when a function that nothing is bound to gets called.
pub fn missing_function(function: &Function, span: Span) -> Problem {
    let name = plain_name(function);
    let message = match name {
        "scanf" | "std::cin" => message!("runtime-no-keyboard", name = name),
        "fopen" | "freopen" | "fread" | "fscanf" | "fgets" | "std::fstream" => {
            message!("runtime-no-files", name = name)
        }
        "pthread_create" => message!("runtime-no-threads"),
        "__wg_odd_transform" => message!("runtime-fft-size"),
        "__wg_real_transform" => message!("runtime-fft-real"),
        _ => message!("runtime-unsupported-function", name = name),
    };
    Problem::error(ProblemKind::Unsupported, span, message)
}
