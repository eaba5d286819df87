//! Prints a module as text, for tests and for people who work on the compiler.

use std::fmt::{self, Display, Formatter};

use crate::{Expr, ExprKind, Function, LocalId, Module, Place, PlaceKind, Stmt, Type, TypeId};

/// The user's own variables and functions; the library is left out.
impl Display for Module {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (_, global) in self.globals.iter().filter(|(_, global)| !global.name.is_empty()) {
            writeln!(out, "{:?} @{}: {}", global.storage, global.name, self.type_name(global.ty))?;
        }
        for (_, function) in self.functions.iter().filter(|(_, function)| !function.is_library) {
            let printer = Printer { module: self, function };
            let parameters = list(&function.parameters, |&local| printer.declaration(local));
            let kind = if function.is_kernel { "kernel" } else { "function" };
            let body = printer.block(function.body.as_deref().unwrap_or_default());
            writeln!(out, "{kind} {}({parameters}) {body}", function.name)?;
        }
        Ok(())
    }
}

impl Module {
    fn type_name(&self, ty: TypeId) -> String {
        match self.types.get(ty) {
            Type::Opaque => "opaque".to_owned(),
            Type::Scalar(scalar) => format!("{scalar:?}"),
            Type::Pointer { to, .. } => format!("*{}", self.type_name(*to)),
            Type::Array { element, length: Some(length) } => format!("[{length}]{}", self.type_name(*element)),
            Type::Array { element, length: None } => format!("[]{}", self.type_name(*element)),
            Type::Record(record) => record.name.clone(),
        }
    }
}

fn list<T>(items: &[T], print: impl Fn(&T) -> String) -> String {
    items.iter().map(print).collect::<Vec<_>>().join(", ")
}

struct Printer<'a> {
    module: &'a Module,
    function: &'a Function,
}

impl Printer<'_> {
    fn local(&self, local: LocalId) -> String {
        format!("{}{local:?}", self.function.locals[local].name)
    }

    fn declaration(&self, local: LocalId) -> String {
        format!("{}: {}", self.local(local), self.module.type_name(self.function.locals[local].ty))
    }

    fn block(&self, body: &[Stmt]) -> String {
        let lines: String = body.iter().map(|stmt| format!("\n{}", self.stmt(stmt)).replace('\n', "\n  ")).collect();
        format!("{{{lines}\n}}")
    }

    fn stmt(&self, stmt: &Stmt) -> String {
        match stmt {
            Stmt::Step(_) => "step".to_owned(),
            Stmt::Declare { local, value } => {
                format!("let {} = {}", self.declaration(*local), self.maybe(value.as_ref()))
            }
            Stmt::DeclareSized { local, bytes } => format!("let {} of {}", self.declaration(*local), self.expr(bytes)),
            Stmt::Eval(expr) => self.expr(expr),
            Stmt::Copy { to, from } => format!("copy {} <- {}", self.place(to), self.place(from)),
            Stmt::Zero(place) => format!("zero {}", self.place(place)),
            Stmt::If { test, then, otherwise, .. } => {
                format!("if {} {} else {}", self.expr(test), self.block(then), self.block(otherwise))
            }
            Stmt::Loop(repeat) => {
                let keyword = if repeat.test_first { "while" } else { "do-while" };
                let (body, advance) = (self.block(&repeat.body), self.block(&repeat.advance));
                format!("{keyword} {} {body} advance {advance}", self.maybe(repeat.test.as_ref()))
            }
            Stmt::Switch { value, cases, .. } => {
                let cases = list(cases, |case| {
                    let default = if case.is_default { " default" } else { "" };
                    format!("{:?}{default} {}", case.values, self.block(&case.body))
                });
                format!("switch {} {cases}", self.expr(value))
            }
            Stmt::Block { label, body } => format!("'{} {}", label.0, self.block(body)),
            Stmt::Break(label) => format!("break '{}", label.0),
            Stmt::Return(value) => format!("return {}", self.maybe(value.as_ref())),
        }
    }

    fn maybe(&self, expr: Option<&Expr>) -> String {
        expr.map_or("_".to_owned(), |expr| self.expr(expr))
    }

    fn expr(&self, expr: &Expr) -> String {
        let ty = expr.ty.map_or("void".to_owned(), |ty| format!("{ty:?}"));
        let apply =
            |name: &str, operands: &[&Expr]| format!("{name}({})", list(operands, |operand| self.expr(operand)));
        match &expr.kind {
            ExprKind::Constant(bits) => format!("{bits}:{ty}"),
            ExprKind::Load(place) => self.place(place),
            ExprKind::Address(place) => format!("&{}", self.place(place)),
            ExprKind::Function(function) => self.module.functions[*function].name.clone(),
            ExprKind::Convert(operand) => apply(&ty, &[operand]),
            ExprKind::Unary(op, operand) => apply(&format!("{op:?}"), &[operand]),
            ExprKind::Binary(op, left, right) => apply(&format!("{op:?}"), &[left, right]),
            ExprKind::Compare(op, left, right) => apply(&format!("{op:?}"), &[left, right]),
            ExprKind::Offset { pointer, index, stride } => apply(&format!("Offset<{stride}>"), &[pointer, index]),
            ExprKind::And(left, right) => apply("&&", &[left, right]),
            ExprKind::Or(left, right) => apply("||", &[left, right]),
            ExprKind::Conditional { test, then, otherwise } => apply("?", &[test, then, otherwise]),
            ExprKind::Store { place, value } => format!("({} = {})", self.place(place), self.expr(value)),
            ExprKind::Update { place, op, operand, yields_old } => {
                format!(
                    "({} {op:?}= {}{})",
                    self.place(place),
                    self.expr(operand),
                    if *yields_old { " old" } else { "" }
                )
            }
            ExprKind::Call(call) => apply(&self.expr(&call.callee), &call.arguments.iter().collect::<Vec<_>>()),
            ExprKind::Launch { kernel, arguments } => {
                apply(&format!("launch {}", self.expr(kernel)), &arguments.iter().collect::<Vec<_>>())
            }
            ExprKind::Sequence { first, value } => {
                format!("{} then {}", self.block(first), self.maybe(value.as_deref()))
            }
        }
    }

    fn place(&self, place: &Place) -> String {
        match &place.kind {
            PlaceKind::Local(local) => self.local(*local),
            PlaceKind::Global(global) => format!("@{}{global:?}", self.module.globals[*global].name),
            PlaceKind::Deref(pointer) => format!("(*{})", self.expr(pointer)),
            PlaceKind::Field { base, offset } => format!("{}.{offset}", self.place(base)),
            PlaceKind::Index { base, index } => format!("{}[{}]", self.place(base), self.expr(index)),
        }
    }
}
