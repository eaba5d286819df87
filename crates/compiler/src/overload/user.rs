//! Conversions through constructors and conversion functions, and from braces.

use std::cmp::Ordering;

use base::Span;

use super::{Call, Conversion, NoBest};
use crate::class::ClassId;
use crate::compiler::Compiler;
use crate::declare::FnId;
use crate::expr::{Form, Value};
use crate::names::Callable;
use crate::types::{Length, Quals, Ty};

/// Which of the user's conversions may be called.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowed {
    None,
    Implicit,
    /// Conversion functions that are `explicit` too.
    Explicit,
}

impl Compiler<'_> {
    pub fn user_conversion(&mut self, value: &Value, to: Ty, allowed: Allowed) -> Option<Conversion> {
        if allowed == Allowed::None {
            return None;
        }
        let by_constructor = to.class().and_then(|class| {
            self.try_complete(class, value.span).ok().filter(|&is_complete| is_complete)?;
            let call =
                Call { allowed: Allowed::None, is_direct: false, ..Call::new(std::slice::from_ref(value), value.span) };
            let constructors = self.constructors(class);
            let viable = self.viable(&constructors, call);
            self.best(viable).ok()
        });
        match (by_constructor, self.conversion_by_function(value, to, allowed)) {
            (Some(constructor), Some((first, conversion))) if first.compare(&constructor.conversions[0]).is_gt() => {
                Some(conversion)
            }
            (Some(constructor), _) => Some(Conversion::EXACT.after_user(Some(constructor.function))),
            (None, by_function) => Some(by_function?.1),
        }
    }

    /// The best conversion function: how the value suits it, and the whole conversion.
    pub(super) fn conversion_by_function(
        &mut self,
        value: &Value,
        to: Ty,
        allowed: Allowed,
    ) -> Option<(Conversion, Conversion)> {
        let class = value.ty.class().filter(|_| allowed != Allowed::None)?;
        let mut best: Option<(FnId, Conversion, Conversion)> = None;
        for callable in self.conversion_functions(class) {
            let id = match callable {
                Callable::Function(id) => id,
                Callable::Template(template) => match self.instance_for_conversion(template, to, value.span) {
                    Ok(id) => id,
                    Err(_) => continue,
                },
            };
            let (Some(first), Ok(result)) = (self.object_conversion(value, id), self.result_type(id, value.span))
            else {
                continue;
            };
            if self.functions[id].specifiers.is_explicit
                && (allowed != Allowed::Explicit
                    || self.relation(self.types.referent(result), self.types.referent(to)).is_none())
            {
                continue;
            }
            let result = self.imagine(result, value.span);
            let Some(second) = self.conversion(&result, to, Allowed::None) else { continue };
            let is_plain = |id: FnId| self.functions[id].origin.is_none();
            let order = best.as_ref().map_or(Ordering::Greater, |(best, best_first, best_second)| {
                first.compare(best_first).then(second.compare(best_second)).then(is_plain(id).cmp(&is_plain(*best)))
            });
            if order.is_gt() {
                best = Some((id, first, second));
            }
        }
        best.map(|(id, first, second)| (first, second.after_user(Some(id))))
    }

    /// The conversion function by which a built-in operator takes an object.
    pub fn conversion_to_scalar(&mut self, value: &Value) -> Option<FnId> {
        let mut candidates = Vec::new();
        for callable in self.conversion_functions(value.ty.class()?) {
            if let Callable::Function(id) = callable
                && !self.functions[id].specifiers.is_explicit
                && self.object_conversion(value, id).is_some()
                && let Ok(result) = self.result_type(id, value.span).map(|result| self.types.referent(result))
                && result.is_scalar()
            {
                candidates.push((
                    !result.is_floating(),
                    result.is_bool(),
                    self.functions[id].signature.quals.count(),
                    id,
                ));
            }
        }
        candidates.into_iter().min().map(|candidate| candidate.3)
    }

    pub(super) fn list_conversion(&mut self, items: &[Value], to: Ty, span: Span) -> Option<Conversion> {
        self.descend(span, |this| Ok(this.measure_list(items, to, span))).ok()?
    }

    fn measure_list(&mut self, items: &[Value], to: Ty, span: Span) -> Option<Conversion> {
        let referent = self.types.referent(to);
        if let [only] = items
            && !matches!(only.form, Form::List(_) | Form::Designated(..))
            && (referent.is_scalar()
                || self.relation(only.ty, referent).is_some() && self.initializer_list_element(referent).is_none())
        {
            return self.conversion(only, to, Allowed::Implicit);
        }
        if to.is_reference() {
            let conversion = self.measure_list(items, referent.unqualified(), span)?;
            let is_rvalue = to.is_rvalue_reference();
            return (is_rvalue || referent.quals == Quals::CONST).then(|| conversion.bound_to(referent, is_rvalue));
        }
        if let Some(element) = self.initializer_list_element(to) {
            return Some(self.worst_conversion(items, element)?.making_initializer_list(true));
        }
        if let Some((element, Length::Known(length))) = self.types.element(to) {
            return self.worst_conversion(items, element).filter(|_| items.len() <= length as usize);
        }
        let Some(class) = to.class() else { return (to.is_scalar() && items.is_empty()).then_some(Conversion::EXACT) };
        self.try_complete(class, span).ok().filter(|&is_complete| is_complete)?;
        if self.classes[class].traits.is_aggregate {
            return self.fits_aggregate(items, to).then(|| Conversion::EXACT.after_user(None));
        }
        let constructor = match self.list_constructor(class, items, span) {
            Some(constructor) => constructor,
            None => self.constructor_for_items(class, items, span).ok()?,
        };
        (!self.functions[constructor].specifiers.is_explicit).then(|| Conversion::EXACT.after_user(Some(constructor)))
    }

    fn worst_conversion(&mut self, items: &[Value], element: Ty) -> Option<Conversion> {
        items.iter().try_fold(Conversion::EXACT, |worst, item| {
            let conversion = self.conversion(item, element, Allowed::Implicit)?;
            Some(if conversion.compare(&worst).is_lt() { conversion.making_initializer_list(false) } else { worst })
        })
    }

    /// The constructor that takes all the items as one `std::initializer_list`, which braces prefer.
    pub fn list_constructor(&mut self, class: ClassId, items: &[Value], span: Span) -> Option<FnId> {
        let mut constructors = self.constructors(class).to_vec();
        let has_default = |callable: &Callable| matches!(*callable, Callable::Function(id) if self.functions[id].required_arguments() == 0);
        if items.is_empty() && constructors.iter().any(has_default) {
            return None;
        }
        constructors.retain(|&callable| match callable {
            Callable::Function(id) => self.takes_initializer_list(id),
            Callable::Template(_) => true,
        });
        if constructors.is_empty() {
            return None;
        }
        let list = [Value::list(items.iter().map(|item| self.outline(item)).collect(), span)];
        let mut viable = self.viable(&constructors, Call::new(&list, span));
        viable.retain(|viable| self.takes_initializer_list(viable.function));
        self.best(viable).ok().map(|best| best.function)
    }

    fn takes_initializer_list(&self, id: FnId) -> bool {
        let first = self.functions[id].signature.parameters.first();
        first.is_some_and(|&first| self.initializer_list_element(self.types.referent(first)).is_some())
    }

    /// The constructor that takes the items of a list as its arguments.
    pub fn constructor_for_items(&mut self, class: ClassId, items: &[Value], span: Span) -> Result<FnId, NoBest> {
        let constructors = self.constructors(class);
        let mut viable = self.viable(&constructors, Call::new(items, span));
        // `X{{1, 2}}` does not make an `X` from the inner braces to copy it.
        if let [Value { form: Form::List(_), .. }] = items
            && viable.iter().any(|viable| self.functions[viable.function].special.is_none())
        {
            viable.retain(|viable| self.functions[viable.function].special.is_none());
        }
        self.best(viable).map(|best| best.function)
    }
}
