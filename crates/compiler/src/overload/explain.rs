//! Says why a call or a conversion does not work.

use base::{Edit, Message, Span, message};

use super::{Allowed, Call, NoBest, Rank};
use crate::compiler::Compiler;
use crate::declare::FnId;
use crate::error::{Error, lacking, mistake};
use crate::expr::{Category, Form, Value};
use crate::names::Callable;
use crate::types::Ty;

impl Compiler<'_> {
    pub fn explain_call(&mut self, failure: NoBest, callables: &[Callable], call: Call<'_>, name: String) -> Error {
        let types =
            || call.arguments.iter().map(|argument| self.value_type_name(argument)).collect::<Vec<_>>().join(", ");
        if let NoBest::Ambiguous(a, b) = failure {
            let (first, second) = (self.function_outline(a), self.function_outline(b));
            return mistake(call.span, message!("call-ambiguous", types = types(), first = first, second = second))
                .into();
        }
        let general = mistake(call.span, message!("call-matches-nothing", name = name.as_str(), types = types()));
        let count = call.arguments.len();
        // The constructors that the language supplies are rarely the ones meant.
        let is_written =
            |callable: &Callable| !matches!(*callable, Callable::Function(id) if self.functions[id].tree().is_none());
        let written: Vec<_> = callables.iter().copied().filter(is_written).collect();
        let takes_count = |callable: &Callable| {
            let (least, most) = self.argument_range(*callable);
            (least..=most).contains(&count)
        };
        match written.iter().copied().filter(takes_count).collect::<Vec<_>>()[..] {
            [] => self.explain_count(&written, call, &name).unwrap_or(general.into()),
            [Callable::Function(id)] => self.explain_arguments(id, call, &name).unwrap_or(general.into()),
            [Callable::Template(template)] => {
                match self.instance_for_call(template, call.given.unwrap_or_default(), call.arguments, call.span) {
                    Ok(id) => self.explain_arguments(id, call, &name).unwrap_or(general.into()),
                    Err(Error::Found(problem)) if self.is_library(problem.spans[0]) => general.into(),
                    Err(error) => error,
                }
            }
            ref several => self.explain_nearest(several, call, &name).unwrap_or(general.into()),
        }
    }

    /// Of several functions, explains the one that fits best, provided that only one argument is wrong for it.
    fn explain_nearest(&mut self, callables: &[Callable], call: Call<'_>, name: &str) -> Option<Error> {
        let mut ranked = Vec::new();
        for &callable in callables {
            let Callable::Function(id) = callable else { continue };
            let parameters = self.functions[id].signature.parameters.clone();
            let fits = call.arguments.iter().zip(parameters).map(|(argument, ty)| {
                let rank = self.conversion(argument, ty, Allowed::Implicit).map(|conversion| conversion.rank);
                (rank, self.fits_by_address(argument, ty))
            });
            let fits: Vec<_> = fits.collect();
            if let [(_, by_address)] = fits.iter().filter(|(rank, _)| rank.is_none()).collect::<Vec<_>>()[..] {
                ranked.push(((!by_address, fits.iter().filter(|(rank, _)| *rank != Some(Rank::Exact)).count()), id));
            }
        }
        ranked.sort();
        match ranked[..] {
            [(best, _), (second, _), ..] if best == second => None,
            [(_, id), ..] => self.explain_arguments(id, call, name),
            [] => None,
        }
    }

    /// Whether `&value` was probably meant. `void**` is how C spells the address of any pointer.
    fn fits_by_address(&mut self, value: &Value, to: Ty) -> bool {
        let Some(pointee) = self.types.pointee(to).filter(|_| value.category == Category::Lvalue) else { return false };
        let is_data_pointer = self.types.pointee(value.ty).is_some_and(|data| !data.is_pointer());
        self.relation(value.ty, pointee).is_some() || is_data_pointer && self.types.pointee(pointee) == Some(Ty::VOID)
    }

    fn argument_range(&self, callable: Callable) -> (usize, usize) {
        match callable {
            Callable::Function(id) => {
                let signature = &self.functions[id].signature;
                (
                    self.functions[id].required_arguments(),
                    if signature.is_variadic { usize::MAX } else { signature.parameters.len() },
                )
            }
            Callable::Template(template) => {
                let parameters = self.templates[template].function().map_or(&[][..], |tree| &tree.signature.parameters);
                let least = (0..parameters.len())
                    .find(|&count| self.accepts_count(parameters, count))
                    .unwrap_or(parameters.len());
                (least, if self.accepts_count(parameters, usize::MAX) { usize::MAX } else { parameters.len() })
            }
        }
    }

    fn explain_count(&self, callables: &[Callable], call: Call<'_>, name: &str) -> Option<Error> {
        let given = call.arguments.len();
        let nearest = |&callable: &Callable| {
            let (least, most) = self.argument_range(callable);
            (given.clamp(least, most), callable)
        };
        let (wanted, callable) = callables.iter().map(nearest).min_by_key(|(wanted, _)| wanted.abs_diff(given))?;
        let message = match callable {
            _ if given > wanted => message!("too-many-arguments", name = name, wanted = wanted, given = given),
            Callable::Function(id) => {
                let missing = self.type_names(self.functions[id].signature.parameters[given..wanted].iter().copied());
                message!("too-few-arguments-of-types", name = name, wanted = wanted, given = given, missing = missing)
            }
            Callable::Template(_) => message!("too-few-arguments", name = name, wanted = wanted, given = given),
        };
        Some(mistake(call.span, message).into())
    }

    fn explain_arguments(&mut self, id: FnId, call: Call<'_>, name: &str) -> Option<Error> {
        if let Some(object) = call.object.filter(|object| self.object_conversion(object, id).is_none()) {
            let message = message!("method-needs-mutable-object", name = name, object = self.quote(object.span));
            return object.ty.quals.is_const.then(|| mistake(call.span, message).into());
        }
        let parameters = self.functions[id].signature.parameters.clone();
        let (index, (argument, ty)) = call
            .arguments
            .iter()
            .zip(parameters)
            .enumerate()
            .find(|(_, (argument, ty))| self.conversion(argument, *ty, Allowed::Implicit).is_none())?;
        let Error::Found(mut problem) = self.cannot_convert(argument, ty) else { return None };
        problem.message = message!(
            "argument-does-not-fit",
            position = (index + 1).to_string(),
            name = name,
            reason = problem.message
        );
        Some(Error::Found(problem))
    }

    pub fn value_type_name(&self, value: &Value) -> String {
        match &value.form {
            Form::List(_) => "{…}".to_owned(),
            Form::Functions(_) => self.quote(value.span),
            _ if value.ty.is_array() => self.type_name(value.ty),
            _ => self.type_name(value.ty.unqualified()),
        }
    }

    pub fn cannot_convert(&mut self, value: &Value, to: Ty) -> Error {
        let span = value.span;
        let (text, from, wanted) = (self.quote(span), self.value_type_name(value), self.type_name(to.unqualified()));
        let (referent, decayed) = (self.types.referent(to), self.types.decay(value.ty));
        let pointees = (self.types.pointee(decayed), self.types.pointee(to));
        if pointees.1.is_some_and(Ty::is_function) && self.is_generic_lambda(value.ty) {
            return lacking(span, message!("feature-generic-lambda-pointer")).into();
        }
        let message = match pointees {
            _ if matches!(value.form, Form::Functions(_)) => message!("function-not-called", value = text),
            _ if value.ty.is_void() && !matches!(value.form, Form::List(_)) => message!("void-value", value = text),
            (Some(from), Some(_)) if from == Ty::VOID && !self.fits_by_address(value, to) => {
                let cast = Edit { span: Span { end: span.start, ..span }, text: format!("({wanted})") };
                let is_one_operand = matches!(&value.form, Form::Scalar(ir::Expr { kind: ir::ExprKind::Call(_), .. }));
                let problem = mistake(span, message!("void-pointer-needs-cast", value = text, to = wanted));
                return problem.with_repair(is_one_operand.then_some(cast).into_iter().collect()).into();
            }
            (Some(from_pointee), Some(to)) if self.pointer_conversion(from_pointee.unqualified(), to).is_some() => {
                message!("conversion-drops-const", value = text, from = from, to = wanted)
            }
            _ if self.fits_by_address(value, to) => {
                message!("conversion-needs-address", value = text, from = from, to = wanted)
            }
            _ if to.is_reference() && self.conversion(value, referent.unqualified(), Allowed::Implicit).is_some() => {
                message!("reference-needs-variable", value = text, to = wanted)
            }
            _ => match self.pick_a_member(value).filter(|_| referent.is_arithmetic()) {
                Some(message) => message,
                None => message!("conversion-impossible", value = text, from = from, to = wanted),
            },
        };
        mistake(span, message).into()
    }

    /// For a struct that is used as if it were one number.
    pub fn pick_a_member(&self, value: &Value) -> Option<Message> {
        let fields = &self.classes[value.ty.class()?].fields;
        let first = fields.first().filter(|_| {
            fields.iter().all(|field| field.ty.is_arithmetic() && field.access == syntax::tree::Access::Public)
        })?;
        Some(message!(
            "struct-used-as-number",
            value = self.quote(value.span),
            from = self.type_name(value.ty.unqualified()),
            member = &*first.name
        ))
    }
}
