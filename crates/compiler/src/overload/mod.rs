//! Overload resolution. Nothing here makes code: it only compares types.

mod conversion;
mod explain;
mod user;

use std::cmp::Ordering;

use base::Span;
use syntax::tree::RefQualifier;

pub use self::conversion::{Conversion, Rank};
pub use self::user::Allowed;
use crate::compiler::Compiler;
use crate::declare::FnId;
use crate::error::Res;
use crate::expr::{Category, Overloads, Value};
use crate::names::{Callable, Key};
use crate::template::Argument;
use crate::types::Ty;

/// What functions are measured against.
#[derive(Clone, Copy)]
pub struct Call<'v> {
    /// The template arguments that are written out.
    pub given: Option<&'v [Argument]>,
    pub object: Option<&'v Value>,
    pub arguments: &'v [Value],
    /// The conversions that arguments may undergo.
    pub allowed: Allowed,
    /// Whether `explicit` constructors take part.
    pub is_direct: bool,
    pub span: Span,
}

pub struct Viable {
    pub function: FnId,
    /// The object's first, if the call has one.
    pub conversions: Vec<Conversion>,
}

pub enum NoBest {
    NoneViable,
    Ambiguous(FnId, FnId),
}

impl<'v> Call<'v> {
    pub fn new(arguments: &'v [Value], span: Span) -> Self {
        Self { given: None, object: None, arguments, allowed: Allowed::Implicit, is_direct: true, span }
    }
}

impl Compiler<'_> {
    /// The function that a call means. `name` is for the message if there is none.
    pub fn select(&mut self, callables: &[Callable], call: Call<'_>, name: impl FnOnce(&Self) -> String) -> Res<FnId> {
        let viable = self.viable(callables, call);
        match self.best(viable) {
            Ok(best) => Ok(best.function),
            Err(failure) => Err(self.explain_call(failure, callables, call, name(self))),
        }
    }

    pub fn viable(&mut self, callables: &[Callable], call: Call<'_>) -> Vec<Viable> {
        self.owe_search(callables.len());
        let mut viable = Vec::new();
        for &callable in callables {
            let function = match callable {
                Callable::Function(function) => Some(function).filter(|_| call.given.is_none()),
                Callable::Template(template) => {
                    let tree = self.templates[template].function().expect("only function templates are callable");
                    let count = call.arguments.len();
                    ((tree.signature.is_variadic || self.accepts_count(&tree.signature.parameters, count))
                        && (call.is_direct || !tree.specifiers.is_explicit))
                        .then(|| {
                            self.instance_for_call(template, call.given.unwrap_or_default(), call.arguments, call.span)
                                .ok()
                        })
                        .flatten()
                }
            };
            viable.extend(function.and_then(|function| self.measure(function, call)));
        }
        viable
    }

    fn measure(&mut self, id: FnId, call: Call<'_>) -> Option<Viable> {
        let function = &self.functions[id];
        let (signature, count) = (function.signature.clone(), call.arguments.len());
        let copies_by_value = function.key == Key::Constructor
            && signature.parameters.first().map(|ty| ty.class()) == Some(function.class);
        if count < function.required_arguments()
            || count > signature.parameters.len() && !signature.is_variadic
            || function.specifiers.is_explicit && !call.is_direct
            || copies_by_value && count == 1
        {
            return None;
        }
        let mut conversions = Vec::with_capacity(count + 1);
        if let Some(object) = call.object {
            conversions.push(self.object_conversion(object, id)?);
        }
        for (index, argument) in call.arguments.iter().enumerate() {
            conversions.push(match signature.parameters.get(index) {
                Some(&parameter) => self.conversion(argument, parameter, call.allowed)?,
                None => Conversion::ELLIPSIS,
            });
        }
        Some(Viable { function: id, conversions })
    }

    fn object_conversion(&self, object: &Value, id: FnId) -> Option<Conversion> {
        let function = &self.functions[id];
        let (quals, is_lvalue) = (function.signature.quals, object.category == Category::Lvalue);
        if !function.is_method {
            return Some(Conversion::EXACT);
        }
        let is_rvalue = match function.signature.reference {
            Some(RefQualifier::Lvalue) if !is_lvalue && !quals.is_const => return None,
            Some(RefQualifier::Rvalue) if is_lvalue => return None,
            reference => reference == Some(RefQualifier::Rvalue),
        };
        // CUDA programs read and write whole structs through `volatile` pointers, and nvcc lets them.
        let fits = quals.contains(object.ty.quals) || function.is_defaulted() && !object.ty.quals.is_const;
        fits.then(|| Conversion::EXACT.bound_to(object.ty.unqualified().with(quals), is_rvalue))
    }

    /// Against functions that are not members, an inherited member pays for the object's conversion to its class.
    /// All pay the same, since those that `using` brings in count as members of the nearer class.
    pub fn rank_inherited(&mut self, members: &mut [Viable], object: &Value) {
        let distance = |member: &Viable| self.relation(object.ty, Ty::of_class(self.functions[member.function].class?));
        let distance = members.iter().filter_map(distance).min().unwrap_or(0);
        members.iter_mut().for_each(|member| member.conversions[0] = member.conversions[0].through_bases(distance));
    }

    pub fn best(&mut self, mut viable: Vec<Viable>) -> Result<Viable, NoBest> {
        if viable.is_empty() {
            return Err(NoBest::NoneViable);
        }
        let best = (1..viable.len())
            .fold(0, |best, index| if self.is_better(&viable[index], &viable[best]) { index } else { best });
        let best = viable.swap_remove(best);
        match viable.iter().find(|other| other.function != best.function && !self.is_better(&best, other)) {
            Some(other) => Err(NoBest::Ambiguous(best.function, other.function)),
            None => Ok(best),
        }
    }

    fn is_better(&mut self, a: &Viable, b: &Viable) -> bool {
        let orders = || a.conversions.iter().zip(&b.conversions).map(|(a, b)| a.compare(b));
        !orders().any(Ordering::is_lt) && (orders().any(Ordering::is_gt) || self.break_tie(a, b).is_gt())
    }

    /// `Greater` if `a` is preferred, when the arguments suit both alike.
    fn break_tie(&mut self, a: &Viable, b: &Viable) -> Ordering {
        let (first, second) = (&self.functions[a.function], &self.functions[b.function]);
        let templates = [first, second].map(|function| function.origin.as_ref().map(|origin| origin.template));
        let depth = |class: Option<_>| class.map_or(0, |class| self.classes[class].ancestors.len());
        let is_method = [first, second].map(|function| function.is_method && function.key != Key::Constructor);
        let mut otherwise = (!self.is_library(first.span)).cmp(&!self.is_library(second.span));
        if first.signature.takes_the_same(&second.signature) {
            otherwise = otherwise.then(depth(first.class).cmp(&depth(second.class)));
        }
        let [Some(first_template), Some(second_template)] = templates else {
            return templates[0].is_none().cmp(&templates[1].is_none()).then(otherwise);
        };
        let is_declared_twice = first.home == second.home
            && first.signature == second.signature
            && [first_template, second_template].iter().any(|&template| {
                self.templates[template]
                    .function()
                    .is_some_and(|tree| matches!(tree.definition, syntax::tree::Definition::None))
            });
        if is_declared_twice {
            otherwise = otherwise.then(second_template.cmp(&first_template));
        }
        // Between an operator that is a member and one that is not, the first operand is left out.
        let skipped = [usize::from(is_method[1] && !is_method[0]), usize::from(is_method[0] && !is_method[1])];
        let count = a.conversions.len() - usize::from(is_method[0] || is_method[1]).min(a.conversions.len());
        self.order_functions(first_template, second_template, skipped, count).then(otherwise)
    }

    /// The one of several functions that has the type `wanted`.
    pub fn select_by_type(&mut self, overloads: &Overloads, wanted: Ty, span: Span) -> Option<FnId> {
        let signature = self.types.signature(wanted)?;
        let mut viable = Vec::new();
        for &callable in overloads.callables.iter() {
            let function = match callable {
                Callable::Function(function) => Some(function).filter(|_| overloads.given.is_none()),
                Callable::Template(template) => self.instance_with_signature(
                    template,
                    overloads.given.as_deref().unwrap_or_default(),
                    &signature,
                    span,
                ),
            };
            if let Some(function) =
                function.filter(|&function| self.functions[function].signature.takes_the_same(&signature))
                && self.result_type(function, span).is_ok_and(|result| result == signature.result)
            {
                viable.push(Viable { function, conversions: vec![Conversion::EXACT; signature.parameters.len()] });
            }
        }
        self.best(viable).ok().map(|best| best.function)
    }
}
