//! The conditional operator.

use base::{Span, message};
use ir::Expr;
use syntax::tree::{self, ExprKind};

use super::{Category, Form, Value};
use crate::code;
use crate::compiler::Compiler;
use crate::error::{Res, error};
use crate::init::{Init, Style};
use crate::overload::Allowed;
use crate::types::Ty;

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn conditional(
        &mut self,
        test: &tree::Expr,
        then: &tree::Expr,
        otherwise: &tree::Expr,
        span: Span,
    ) -> Res<Value> {
        let test = self.expr(test)?;
        let test = self.condition(test)?;
        self.conditionally(|this| {
            let mut arms = [this.expr(then)?, this.expr(otherwise)?];
            for (index, written) in [then, otherwise].into_iter().enumerate() {
                // A `throw` takes the type of the other arm.
                if matches!(written.kind, ExprKind::Throw(_)) {
                    arms[index] =
                        this.outline(&arms[1 - index]).after(vec![this.unsupported_if_run("throw", written.span)]);
                }
            }
            this.choose(test, arms, span)
        })
    }

    #[inline(never)]
    fn choose(&mut self, test: Expr, arms: [Value; 2], span: Span) -> Res<Value> {
        let [a, b] = arms.each_ref().map(|arm| arm.ty);
        let category = arms[0].category;
        if a.is_void() && b.is_void() && arms.iter().all(|arm| matches!(arm.form, Form::Scalar(_))) {
            let [then, otherwise] = arms.map(|arm| self.effects_of(arm));
            return Ok(Value::void(vec![code::branch(test, then?, otherwise?)], span));
        }
        if category != Category::Prvalue && category == arms[1].category && !a.is_void() {
            if a.kind == b.kind {
                return Ok(Value { ty: a.with(b.quals), category, span, form: Form::Choice(test, Box::new(arms)) });
            }
            if let Some((_, base)) =
                [(a, b), (b, a)].into_iter().find(|&(from, to)| self.base_offset(from, to).is_some())
            {
                let ty = base.with(a.quals).with(b.quals);
                let [then, otherwise] =
                    arms.map(|arm| self.place_as(arm, base).map(|place| Value::at(place, ty, category)));
                return Ok(Value { ty, category, span, form: Form::Choice(test, Box::new([then?, otherwise?])) });
            }
        }
        let mismatch =
            message!("arms-differ", first = self.value_type_name(&arms[0]), second = self.value_type_name(&arms[1]));
        if let Some(ty) = self.common_class(&arms) {
            let [then, otherwise] = arms.map(|arm| self.initialize(arm, ty, Style::Copy));
            return Ok(self.value_from(Init::Choice(test, Box::new([then?, otherwise?])), ty, span));
        }
        if !arms.iter().all(|arm| self.is_readable(arm)) {
            return error(span, mismatch);
        }
        let [then, otherwise] = arms.map(|arm| self.scalar_operand(arm));
        let (then, otherwise) = (then?, otherwise?);
        let Some(ty) = self.common_scalar_type(&then, &otherwise) else { return error(span, mismatch) };
        let (then, otherwise) = (self.convert_operand(then, ty), self.convert_operand(otherwise, ty));
        Ok(Value::scalar(ty, code::conditional(test, then, otherwise, span)))
    }

    /// The class of one arm, if the other converts to it.
    fn common_class(&mut self, arms: &[Value; 2]) -> Option<Ty> {
        [(0, 1), (1, 0)].into_iter().find_map(|(to, from)| {
            let ty = arms[to].ty.unqualified();
            (ty.is_class() && self.conversion(&arms[from], ty, Allowed::Implicit).is_some()).then_some(ty)
        })
    }
}
