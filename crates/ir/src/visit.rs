//! Walks over a function's code.

use crate::{Expr, ExprKind, Place, PlaceKind, Stmt};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
    Place(&'a Place),
}

/// Calls `visit` on every node of `body`, parents first.
pub fn walk<'a>(body: &'a [Stmt], visit: &mut dyn FnMut(Node<'a>)) {
    body.iter().for_each(|stmt| Node::Stmt(stmt).walk(visit));
}

impl<'a> Node<'a> {
    pub fn walk(self, visit: &mut dyn FnMut(Node<'a>)) {
        visit(self);
        self.children(&mut |child| child.walk(visit));
    }

    pub fn children(self, visit: &mut dyn FnMut(Node<'a>)) {
        match self {
            Node::Stmt(stmt) => stmt_children(stmt, visit),
            Node::Expr(expr) => expr_children(expr, visit),
            Node::Place(place) => match &place.kind {
                PlaceKind::Local(_) | PlaceKind::Global(_) => {}
                PlaceKind::Deref(pointer) => visit(Node::Expr(pointer)),
                PlaceKind::Field { base, .. } => visit(Node::Place(base)),
                PlaceKind::Index { base, index } => [Node::Place(base), Node::Expr(index)].into_iter().for_each(visit),
            },
        }
    }
}

fn stmt_children<'a>(stmt: &'a Stmt, visit: &mut dyn FnMut(Node<'a>)) {
    match stmt {
        Stmt::Step(_) | Stmt::Break(_) => {}
        Stmt::Declare { value, .. } | Stmt::Return(value) => value.iter().map(Node::Expr).for_each(visit),
        Stmt::DeclareSized { bytes: expr, .. } | Stmt::Eval(expr) => visit(Node::Expr(expr)),
        Stmt::Copy { to, from } => [from, to].into_iter().map(Node::Place).for_each(visit),
        Stmt::Zero(place) => visit(Node::Place(place)),
        Stmt::If { test, then, otherwise, .. } => {
            visit(Node::Expr(test));
            then.iter().chain(otherwise).map(Node::Stmt).for_each(visit);
        }
        Stmt::Loop(repeat) => {
            let statements = repeat.body.iter().chain(&repeat.advance).map(Node::Stmt);
            repeat.test.iter().map(Node::Expr).chain(statements).for_each(visit);
        }
        Stmt::Switch { value, cases, .. } => {
            visit(Node::Expr(value));
            cases.iter().flat_map(|case| &case.body).map(Node::Stmt).for_each(visit);
        }
        Stmt::Block { body, .. } => body.iter().map(Node::Stmt).for_each(visit),
    }
}

fn expr_children<'a>(expr: &'a Expr, visit: &mut dyn FnMut(Node<'a>)) {
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Function(_) => {}
        ExprKind::Load(place) | ExprKind::Address(place) => visit(Node::Place(place)),
        ExprKind::Convert(operand) | ExprKind::Unary(_, operand) => visit(Node::Expr(operand)),
        ExprKind::Binary(_, left, right)
        | ExprKind::Compare(_, left, right)
        | ExprKind::And(left, right)
        | ExprKind::Or(left, right)
        | ExprKind::Offset { pointer: left, index: right, .. } => {
            [Node::Expr(left), Node::Expr(right)].into_iter().for_each(visit);
        }
        ExprKind::Conditional { test, then, otherwise } => {
            [Node::Expr(test), Node::Expr(then), Node::Expr(otherwise)].into_iter().for_each(visit);
        }
        ExprKind::Store { place, value } | ExprKind::Update { place, operand: value, .. } => {
            [Node::Expr(value), Node::Place(place)].into_iter().for_each(visit);
        }
        ExprKind::Call(call) => std::iter::once(&call.callee).chain(&call.arguments).map(Node::Expr).for_each(visit),
        ExprKind::Launch { kernel, arguments } => {
            std::iter::once(&**kernel).chain(arguments).map(Node::Expr).for_each(visit);
        }
        ExprKind::Sequence { first, value } => {
            first.iter().map(Node::Stmt).chain(value.as_deref().map(Node::Expr)).for_each(visit);
        }
    }
}
