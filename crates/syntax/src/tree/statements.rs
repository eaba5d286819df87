//! Statements.

use std::rc::Rc;

use base::Span;

use super::{Decl, Expr, Ident, Parameter, Variable};

#[derive(Clone, Debug)]
pub struct Block {
    pub statements: Vec<Stmt>,
    /// From `{` to `}`.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Empty,
    Expr(Expr),
    Decls(Vec<Decl>),
    Block(Block),
    If(Box<If>),
    Switch(Box<Switch>),
    Loop(Box<Loop>),
    /// A label is a statement of its own, before the one that it marks. So are `case` and `default`.
    Label(Ident),
    Case(Expr),
    Default,
    Goto(Ident),
    Break,
    Continue,
    Return(Option<Expr>),
    Try(Block, Vec<Handler>),
    Asm(Box<Asm>),
}

#[derive(Clone, Debug)]
pub enum Condition {
    Expr(Expr),
    /// `if (int n = count())`.
    Variable(Rc<Variable>),
}

#[derive(Clone, Debug)]
pub struct If {
    pub is_constexpr: bool,
    pub init: Option<Stmt>,
    pub condition: Condition,
    pub then: Stmt,
    pub otherwise: Option<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub init: Option<Stmt>,
    pub condition: Condition,
    pub body: Stmt,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub kind: LoopKind,
    pub body: Stmt,
    pub unroll: Option<Unroll>,
}

#[derive(Clone, Debug)]
pub enum LoopKind {
    /// Also `while`, which has only a condition.
    For {
        init: Option<Box<Stmt>>,
        condition: Option<Condition>,
        step: Option<Expr>,
    },
    DoWhile(Expr),
    /// The variable has no initialiser.
    Range {
        variable: Rc<Variable>,
        range: Expr,
    },
}

/// `#pragma unroll`.
#[derive(Clone, Debug)]
pub struct Unroll {
    pub count: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Handler {
    /// `None` for `catch (...)`.
    pub parameter: Option<Parameter>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Asm {
    pub text: String,
    pub outputs: Vec<AsmOperand>,
    pub inputs: Vec<AsmOperand>,
}

#[derive(Clone, Debug)]
pub struct AsmOperand {
    pub constraint: String,
    pub value: Expr,
}
