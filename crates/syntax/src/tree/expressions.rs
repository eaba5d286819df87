//! Expressions and initialisers.

use std::rc::Rc;

use base::Span;

use super::{Block, Builtin, Function, Ident, Name, TemplateArgument, Type};

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Written between parentheses, which `span` leaves out.
    pub parenthesized: bool,
    pub span: Span,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind, parenthesized: false, span }
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// An integer, character or `bool` literal with the type C++ gives it on 64-bit Linux. A negative character is
    /// sign-extended. A literal with a user-defined suffix becomes a call of its `operator""`.
    Integer(u64, Builtin),
    /// A `float` literal is already rounded to `float`.
    Floating(f64, Builtin),
    /// Adjacent literals joined, as little-endian elements of the given type, without the terminating zero.
    String(Rc<[u8]>, Builtin),
    Nullptr,
    This,
    /// Also `__func__`, `__FUNCTION__` and `__PRETTY_FUNCTION__`.
    Name(Name),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `=`, or a compound assignment.
    Assign(Option<BinaryOp>, Box<Expr>, Box<Expr>),
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
    },
    /// `kernel<<<configuration>>>(arguments)`. The configuration has two to four values.
    Launch {
        kernel: Box<Expr>,
        configuration: Vec<Expr>,
        arguments: Vec<Expr>,
    },
    Index(Box<Expr>, Box<Expr>),
    Member {
        object: Box<Expr>,
        arrow: bool,
        member: Name,
    },
    Cast(CastKind, Rc<Type>, Box<Expr>),
    /// `T(a, b)`, `T{a, b}` or `(T){a, b}`; never [`Init::Copy`].
    Construct(Rc<Type>, Box<Init>),
    /// `{a, b}`.
    List(Vec<Expr>),
    /// `.x = 1` or `[2] = 1`, only in a [`ExprKind::List`].
    Designated(Vec<Designator>, Box<Expr>),
    SizeOf(Box<TemplateArgument>),
    AlignOf(Box<TemplateArgument>),
    TypeId(Box<TemplateArgument>),
    /// `sizeof...(pack)`.
    PackSize(Ident),
    Noexcept(Box<Expr>),
    /// A built-in that takes types: any undeclared `__is_*` or `__has_*`, `__builtin_va_arg(list, T)`, and
    /// `__builtin_offsetof(T, member)`, whose member is a value.
    Intrinsic(Ident, Vec<TemplateArgument>),
    New(Box<New>),
    Delete {
        array: bool,
        pointer: Box<Expr>,
    },
    Throw(Option<Box<Expr>>),
    Lambda(Rc<Lambda>),
    /// `pattern...` in a list of arguments or initialisers.
    Expansion(Box<Expr>),
    /// `(left op ... op right)`; the side that holds the pack decides the direction.
    Fold {
        op: BinaryOp,
        left: Option<Box<Expr>>,
        right: Option<Box<Expr>>,
    },
    /// GNU's `({ ...; value; })`.
    Statements(Box<Block>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
    Dereference,
    AddressOf,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    And,
    Or,
    Comma,
    /// `.*`
    DotStar,
    /// `->*`
    ArrowStar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastKind {
    /// `(T)x`
    C,
    Static,
    Reinterpret,
    Const,
    Dynamic,
}

#[derive(Clone, Debug)]
pub enum Init {
    /// `= x` or `= {a, b}`.
    Copy(Expr),
    /// `(a, b)`.
    Parentheses(Vec<Expr>),
    /// `{a, b}`, always an [`ExprKind::List`].
    Braces(Expr),
}

#[derive(Clone, Debug)]
pub enum Designator {
    Field(Ident),
    Index(Expr),
}

#[derive(Clone, Debug)]
pub struct New {
    pub placement: Vec<Expr>,
    /// For `new T[n]`, an array whose outermost length need not be constant.
    pub ty: Type,
    pub init: Option<Init>,
}

#[derive(Clone, Debug)]
pub struct Lambda {
    /// `[=]` or `[&]`.
    pub default: Option<CaptureMode>,
    pub captures: Vec<Capture>,
    /// Its `operator()`, which is `const` unless the lambda is `mutable`. Parameters may be `auto`.
    pub function: Rc<Function>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureMode {
    Copy,
    Reference,
}

/// `this` is a reference capture named `this`, and `*this` a copy. A captured pack is just its name.
#[derive(Clone, Debug)]
pub struct Capture {
    pub name: Ident,
    pub mode: CaptureMode,
    pub init: Option<Init>,
}
