//! Names, types and attributes.

use std::rc::Rc;

use base::Span;

use super::{BinaryOp, Expr, Ident, Symbol};

/// `x`, `::std::vector<int>::size`, `operator+`, `~Buffer`.
#[derive(Clone, Debug)]
pub struct Name {
    /// Begins with `::`.
    pub global: bool,
    /// Never empty.
    pub segments: Vec<Segment>,
    pub span: Span,
}

impl Name {
    pub fn simple(ident: Ident) -> Self {
        let segment = Segment { kind: SegmentKind::Identifier(ident.text), arguments: None, span: ident.span };
        Self { global: false, segments: vec![segment], span: ident.span }
    }

    pub fn last(&self) -> &Segment {
        &self.segments[self.segments.len() - 1]
    }

    pub fn qualifiers(&self) -> &[Segment] {
        &self.segments[..self.segments.len() - 1]
    }

    /// The spelling, if this is one identifier with no qualifier and no template arguments.
    pub fn as_identifier(&self) -> Option<&Symbol> {
        match self.segments.as_slice() {
            [only] if !self.global && only.arguments.is_none() => only.identifier(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Segment {
    pub kind: SegmentKind,
    /// `Some` and empty for `<>`.
    pub arguments: Option<Vec<TemplateArgument>>,
    pub span: Span,
}

impl Segment {
    pub fn identifier(&self) -> Option<&Symbol> {
        match &self.kind {
            SegmentKind::Identifier(text) => Some(text),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum SegmentKind {
    Identifier(Symbol),
    /// Only as the last segment of a constructor's declaration.
    Constructor,
    /// `~T`.
    Destructor(Symbol),
    Operator(Operator),
    /// `operator float`.
    Conversion(Rc<Type>),
    /// `operator""ms`, by its suffix.
    LiteralOperator(Symbol),
    /// `decltype(x)::`, only as the first segment.
    Decltype(Rc<Expr>),
}

/// What follows `operator`. Unary `+ - * &` are their [`Operator::Binary`] twins, told apart by their parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Binary(BinaryOp),
    /// `=`, or a compound assignment.
    Assign(Option<BinaryOp>),
    Not,
    Complement,
    Increment,
    Decrement,
    Call,
    Index,
    Arrow,
    New,
    NewArray,
    Delete,
    DeleteArray,
}

/// A template passed to a template is a [`TypeKind::Named`] without arguments. An undeclared name can be either.
#[derive(Clone, Debug)]
pub enum TemplateArgument {
    Type(Type),
    Value(Expr),
}

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_restrict: bool,
    pub span: Span,
}

impl Type {
    pub fn new(kind: TypeKind, span: Span) -> Self {
        Self { kind, is_const: false, is_volatile: false, is_restrict: false, span }
    }
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Builtin(Builtin),
    /// `typename` is dropped.
    Named(Name),
    /// `struct Node`, which declares `Node` if it is new.
    Tagged(Tag, Name),
    Auto,
    DecltypeAuto,
    /// Also `typeof` and `__typeof__`.
    Decltype(Rc<Expr>),
    Pointer(Rc<Type>),
    Reference(Rc<Type>),
    RvalueReference(Rc<Type>),
    /// `T Class::*`.
    MemberPointer {
        class: Name,
        member: Rc<Type>,
    },
    Array {
        element: Rc<Type>,
        length: Option<Rc<Expr>>,
    },
    Function(Rc<Signature>),
    /// `T...`, in template arguments, in base classes and as a parameter's whole type (`Args&&... args`).
    Expansion(Rc<Type>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Void,
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    WideChar,
    Char16,
    Char32,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Float,
    Double,
    LongDouble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Struct,
    Class,
    Union,
    Enum,
}

#[derive(Clone, Debug)]
pub struct Signature {
    /// A trailing return type stands here in place of its `auto`. It is `void` for constructors and destructors, the
    /// target for conversion functions, and `auto` for a lambda that names none.
    pub result: Type,
    /// Empty for `(void)`.
    pub parameters: Vec<Parameter>,
    /// Ends with C's `...`.
    pub is_variadic: bool,
    pub is_const: bool,
    pub is_volatile: bool,
    pub reference: Option<RefQualifier>,
    pub is_noexcept: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RefQualifier {
    Lvalue,
    Rvalue,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Option<Ident>,
    /// As written: arrays and functions have not decayed.
    pub ty: Type,
    pub default: Option<Rc<Expr>>,
    pub span: Span,
}

/// One of `__attribute__((a, b(1)))`, `[[a]]`, `__declspec(a)`, or a CUDA attribute such as `__launch_bounds__(256)`.
///
/// The name has no namespace and no surrounding underscores (`packed`, `launch_bounds`). `alignas`, `__align__` and
/// `aligned` are all `aligned`, and `alignas(T)` has the argument `alignof(T)`.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Symbol,
    pub arguments: Vec<Expr>,
    pub span: Span,
}
