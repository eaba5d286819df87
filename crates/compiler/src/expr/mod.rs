//! Expressions: each is checked and turned into the IR in one pass.

mod arithmetic;
mod assign;
mod call;
mod cast;
mod choice;
mod heap;
mod lambda;
mod member_pointer;
mod name;
mod operator;
mod traits;
mod value;

use std::rc::Rc;

use base::{Span, limits, message};
use ir::{Expr, Scalar, Stmt, Storage};
use syntax::tree::{self, BinaryOp, Builtin, ExprKind};

pub use self::lambda::Closure;
pub use self::value::{Category, Form, Operand, Overloads, Value};
use crate::code;
use crate::compiler::Compiler;
use crate::error::{Res, error, unsupported};
use crate::init::Style;
use crate::names::Pattern;
use crate::template::Argument;
use crate::types::{Kind, Length, Quals, Signature, Ty};

impl Compiler<'_> {
    pub fn expr(&mut self, written: &tree::Expr) -> Res<Value> {
        self.descend(written.span, |this| this.dispatch(written))
    }

    /// Each arm is a call that is never inlined. A browser gives a huge function a huge frame, and a worker's stack
    /// is small. The same goes for the other functions on this crate's recursive paths.
    fn dispatch(&mut self, written: &tree::Expr) -> Res<Value> {
        let span = written.span;
        match &written.kind {
            ExprKind::Integer(bits, ty) => Ok(self.literal(*bits, Ty::builtin(*ty), span)),
            ExprKind::Floating(value, Builtin::Float) => {
                Ok(self.literal((*value as f32).to_bits().into(), Ty::FLOAT, span))
            }
            ExprKind::Floating(value, ty) => Ok(self.literal(value.to_bits(), Ty::builtin(*ty), span)),
            ExprKind::String(bytes, element) => Ok(self.string_literal(bytes, *element, span)),
            ExprKind::Nullptr => Ok(self.literal(0, Kind::Nullptr.into(), span)),
            ExprKind::This => self.this_pointer(span),
            ExprKind::Name(name) => self.name_value(name),
            ExprKind::Unary(op, operand) => self.unary_expr(*op, operand, span),
            ExprKind::Binary(op, left, right) => self.binary_expr(*op, left, right, span),
            ExprKind::Assign(op, left, right) => self.assign_expr(*op, left, right, span),
            ExprKind::Conditional { condition, then, otherwise } => self.conditional(condition, then, otherwise, span),
            // A call takes several times the stack that an operator does, so it counts as more levels.
            ExprKind::Call { callee, arguments } => self.descend(span, |this| this.call_expr(callee, arguments, span)),
            ExprKind::Launch { kernel, configuration, arguments } => {
                self.launch(kernel, configuration, arguments, span)
            }
            ExprKind::Index(array, index) => self.index_expr(array, index, span),
            ExprKind::Member { object, arrow, member } => self.member_expr(object, *arrow, member, span),
            ExprKind::Cast(kind, ty, operand) => self.cast_expr(*kind, ty, operand, span),
            ExprKind::Construct(ty, init) => self.construct_expr(ty, init, span),
            ExprKind::List(items) => self.arguments(items).map(|items| Value::list(items, span)),
            ExprKind::Designated(designators, value) => self.designated(designators, value, span),
            ExprKind::SizeOf(operand) => self.size_of_expr(operand, span),
            ExprKind::AlignOf(operand) => self.align_of_expr(operand, span),
            ExprKind::TypeId(_) => unsupported(span, message!("feature-named", name = "typeid")),
            ExprKind::PackSize(name) => self.pack_size(name, span),
            // Nothing is ever thrown.
            ExprKind::Noexcept(operand) => {
                self.unevaluated(|this| this.expr(operand).map(|_| Value::truth(true, span)))
            }
            ExprKind::Intrinsic(name, operands) => self.intrinsic(name, operands, span),
            ExprKind::New(new) => self.new_expr(new, span),
            ExprKind::Delete { array, pointer } => self.delete_expr(*array, pointer, span),
            ExprKind::Throw(_) => Ok(Value::void(vec![self.unsupported_if_run("throw", span)], span)),
            ExprKind::Lambda(lambda) => self.lambda(lambda, span),
            ExprKind::Expansion(_) => error(span, message!("misplaced-expansion")),
            ExprKind::Fold { op, left, right } => self.fold(*op, left.as_deref(), right.as_deref(), span),
            ExprKind::Statements(block) => self.statement_expr(block, span),
        }
    }

    /// A list of expressions in which `pattern...` may stand.
    pub fn arguments(&mut self, written: &[tree::Expr]) -> Res<Vec<Value>> {
        let mut values = Vec::with_capacity(written.len());
        for written in written {
            match &written.kind {
                ExprKind::Expansion(pattern) => {
                    values.extend(self.expand(Pattern::Value(pattern), |this| this.expr(pattern))?)
                }
                _ => values.push(self.descend(written.span, |this| this.expr(written))?),
            }
        }
        Ok(values)
    }

    pub fn condition(&mut self, value: Value) -> Res<Expr> {
        self.convert_with(value, Ty::BOOL, Style::Direct)
    }

    pub fn literal(&self, bits: u64, ty: Ty, span: Span) -> Value {
        Value::scalar(ty, Expr::constant(bits, self.passed_as(ty), span))
    }

    pub fn string_literal(&mut self, bytes: &Rc<[u8]>, element: Builtin, span: Span) -> Value {
        let length = bytes.len() as u64 / self.passed_as(Ty::builtin(element)).size() + 1;
        let ty = self.types.array(Ty::builtin(element).with(Quals::CONST), Length::Known(length as u32));
        let key = (bytes.clone(), element);
        let global = self.strings.get(&key).copied().unwrap_or_else(|| {
            let global = self.add_global("", ty, Storage::Literal, span);
            self.globals[global].data.bytes = bytes.to_vec();
            self.strings.insert(key, global);
            global
        });
        Value::at(self.global_place(global, span), ty, Category::Lvalue)
    }

    #[inline(never)]
    fn designated(&mut self, designators: &[tree::Designator], value: &tree::Expr, span: Span) -> Res<Value> {
        let form = Form::Designated(designators.to_vec(), Box::new(self.expr(value)?));
        Ok(Value { ty: Ty::VOID, category: Category::Prvalue, span, form })
    }

    /// A call that the runtime does not know, so that only a program that gets here is told it is not supported.
    pub fn unsupported_if_run(&mut self, keyword: &str, span: Span) -> Stmt {
        let function = self.built_function(keyword, Signature::new(Ty::VOID, Vec::new()), None, span);
        Stmt::Eval(code::call(self.function_code(function, span), Vec::new(), None, span))
    }

    /// The type that `sizeof` and its kin are asked about.
    pub fn operand_type(&mut self, operand: &tree::TemplateArgument) -> Res<Ty> {
        let pattern = Pattern::of(operand);
        let names_a_type = match pattern.as_name() {
            Some(name) => self.lookup_name(name)?.is_some_and(|entity| self.is_type_entity(&entity)),
            None => false,
        };
        match (pattern, pattern.as_name()) {
            (Pattern::Type(ty), _) if !matches!(ty.kind, tree::TypeKind::Named(_)) => self.resolve_type(ty),
            _ if names_a_type => match self.template_argument(pattern)? {
                Argument::Type(ty) => Ok(ty),
                _ => error(pattern.span(), message!("template-needs-arguments", name = self.quote(pattern.span()))),
            },
            (_, Some(name)) => self.unevaluated(|this| Ok(this.name_value(name)?.ty)),
            (Pattern::Value(value), None) => self.unevaluated(|this| Ok(this.expr(value)?.ty)),
            (Pattern::Type(ty), None) => self.resolve_type(ty),
        }
    }

    #[inline(never)]
    fn size_of_expr(&mut self, operand: &tree::TemplateArgument, span: Span) -> Res<Value> {
        let ty = self.operand_type(operand)?;
        Ok(Value::scalar(Ty::SIZE, self.stride(self.types.referent(ty), span)?))
    }

    #[inline(never)]
    fn align_of_expr(&mut self, operand: &tree::TemplateArgument, span: Span) -> Res<Value> {
        let ty = self.operand_type(operand)?;
        let (_, align) = self.layout(self.types.innermost(self.types.referent(ty)), span)?;
        Ok(self.literal(align, Ty::SIZE, span))
    }

    #[inline(never)]
    fn pack_size(&mut self, name: &tree::Ident, span: Span) -> Res<Value> {
        match self.pack_named(&name.text) {
            Some(pack) => Ok(self.literal(pack.len() as u64, Ty::SIZE, span)),
            None => error(span, message!("misplaced-expansion")),
        }
    }

    #[inline(never)]
    fn fold(&mut self, op: BinaryOp, left: Option<&tree::Expr>, right: Option<&tree::Expr>, span: Span) -> Res<Value> {
        let is_pack = |this: &Self, side: &tree::Expr| !this.packs_in(Pattern::Value(side)).is_empty();
        let from_right = left.is_some_and(|left| is_pack(self, left));
        let side_values = |this: &mut Self, side: &tree::Expr| match is_pack(this, side) {
            true => this.expand(Pattern::Value(side), |this| this.expr(side)),
            false => this.expr(side).map(|value| vec![value]),
        };
        let sides = || left.into_iter().chain(right);
        let length = |side| self.packs_in(Pattern::Value(side)).first().map_or(1, |(_, pack)| pack.len());
        let (outer, count) = (self.frame.chained, sides().map(length).sum::<usize>());
        if outer + count > limits::NESTING_DEPTH {
            return self.give_up(span, message!("fold-length-limit", limit = limits::NESTING_DEPTH));
        }
        self.frame.chained += count;
        let values: Res<Vec<_>> = self.conditionally(|this| sides().map(|side| side_values(this, side)).collect());
        self.frame.chained = outer;
        let mut values: Vec<_> = values?.into_iter().flatten().collect();
        if from_right {
            values.reverse();
        }
        let mut values = values.into_iter();
        match (values.next(), op) {
            (Some(first), _) => values.try_fold(first, |result, next| match from_right {
                true => self.binary(op, next, result, span),
                false => self.binary(op, result, next, span),
            }),
            (None, BinaryOp::And | BinaryOp::Or) => Ok(Value::truth(op == BinaryOp::And, span)),
            (None, BinaryOp::Comma) => Ok(Value::void(Vec::new(), span)),
            (None, _) => error(span, message!("fold-of-nothing")),
        }
    }

    /// Compiles something only for its type.
    pub fn unevaluated<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (locals, preparations) = (self.frame.locals.len(), self.frame.preparations.len());
        let outer = std::mem::replace(&mut self.frame.is_unevaluated, true);
        let result = work(self);
        self.frame.is_unevaluated = outer;
        self.frame.locals.truncate(locals);
        self.frame.preparations.truncate(preparations);
        result
    }

    /// Compiles code that runs only sometimes, whose temporaries must therefore remember whether they exist.
    fn conditionally<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame.is_conditional, true);
        let result = work(self);
        self.frame.is_conditional = outer;
        result
    }

    fn null_pointer(span: Span) -> Expr {
        Expr::constant(0, Scalar::Pointer, span)
    }
}
