//! Declarations.

use std::rc::Rc;

use base::Span;

use super::{Attribute, Block, Body, Expr, Ident, Init, Name, Signature, Tag, TemplateArgument, Type};

/// Cheap to clone. The contents of `extern "C" { }` stand directly in the enclosing list.
#[derive(Clone, Debug)]
pub struct Decl {
    pub kind: DeclKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum DeclKind {
    /// Also a data member.
    Variable(Rc<Variable>),
    Function(Rc<Function>),
    Class(Rc<Class>),
    Enum(Rc<Enum>),
    /// `typedef` or `using Name = Type`.
    Alias(Rc<Alias>),
    Template(Rc<Template>),
    /// `template void f<int>(int);`, with or without `extern`.
    Instantiation(Rc<Decl>),
    /// `namespace a::b { }` is two, nested.
    Namespace(Rc<Namespace>),
    NamespaceAlias(Ident, Name),
    UsingNamespace(Name),
    /// `using std::swap;`, or `using Base::Base;` to inherit constructors.
    Using(Name),
    StaticAssert(Rc<Expr>, Option<Rc<str>>),
    /// `friend class X;`. A friend function is a [`Function`] with `is_friend`.
    FriendClass(Name),
}

#[derive(Clone, Debug, Default)]
pub struct Specifiers {
    pub is_static: bool,
    /// `extern "C" int x;` is `extern` too.
    pub is_extern: bool,
    pub is_extern_c: bool,
    pub is_thread_local: bool,
    pub is_mutable: bool,
    /// Also `__inline__` and `__forceinline__`.
    pub is_inline: bool,
    pub is_constexpr: bool,
    pub is_virtual: bool,
    pub is_explicit: bool,
    pub is_friend: bool,
    pub is_override: bool,
    pub is_final: bool,
    pub is_host: bool,
    pub is_device: bool,
    /// `__global__`
    pub is_kernel: bool,
    pub is_shared: bool,
    pub is_constant: bool,
    pub is_managed: bool,
    /// Those before the type and those after the declarator.
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub specifiers: Specifiers,
    pub ty: Type,
    pub binding: Binding,
    pub init: Option<Init>,
    pub bit_width: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Binding {
    /// Qualified when it defines a static member; with arguments when it specialises a variable template.
    Name(Name),
    /// `auto [a, b]`.
    Structured(Vec<Ident>),
    /// A bit-field that only pads.
    Unnamed,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub specifiers: Specifiers,
    /// Its last segment tells constructors, destructors, operators and conversions apart.
    pub name: Name,
    pub signature: Rc<Signature>,
    pub definition: Definition,
    /// Up to the body, without it.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Definition {
    None,
    Body(Rc<Body>),
    Default,
    Delete,
    /// `= 0`
    Pure,
}

/// What a [`Body`] holds.
#[derive(Clone, Debug)]
pub struct Code {
    /// A constructor's `: x(1), Base{2}`.
    pub initializers: Vec<MemberInit>,
    pub block: Block,
}

#[derive(Clone, Debug)]
pub struct MemberInit {
    /// A member, a base, or the class itself.
    pub name: Name,
    pub init: Init,
    pub is_expansion: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Class {
    pub tag: Tag,
    /// With arguments in a specialisation. `typedef struct { } T;` is a class named `T` and no alias; any other class
    /// without a name gets a unique one that no program can spell, by which its variables refer to it.
    pub name: Name,
    /// `union { int a; float b; };`, whose members belong to the enclosing scope.
    pub is_anonymous: bool,
    pub is_final: bool,
    pub attributes: Vec<Attribute>,
    /// The `#pragma pack` in force.
    pub pack: Option<u32>,
    pub bases: Vec<Base>,
    /// `None` for `struct S;`.
    pub members: Option<Vec<Member>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Base {
    pub ty: Type,
    pub access: Access,
    pub is_virtual: bool,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub access: Access,
    pub decl: Decl,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Public,
    Protected,
    Private,
}

#[derive(Clone, Debug)]
pub struct Enum {
    /// Made up where there is none, as for a [`Class`].
    pub name: Name,
    pub is_scoped: bool,
    pub underlying: Option<Type>,
    /// `None` for `enum class E : int;`.
    pub enumerators: Option<Vec<Enumerator>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Enumerator {
    pub name: Ident,
    pub value: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Alias {
    pub name: Ident,
    pub ty: Type,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug)]
pub struct Template {
    /// Empty for `template <>`.
    pub parameters: Vec<TemplateParameter>,
    /// A function, class, variable, alias or friend; or a second template, for a member template defined outside its
    /// class template.
    pub decl: Decl,
}

#[derive(Clone, Debug)]
pub struct TemplateParameter {
    pub kind: TemplateParameterKind,
    pub name: Option<Ident>,
    pub is_pack: bool,
    pub default: Option<TemplateArgument>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TemplateParameterKind {
    Type,
    Value(Type),
    Template(Vec<TemplateParameter>),
}

#[derive(Clone, Debug)]
pub struct Namespace {
    pub name: Option<Ident>,
    pub is_inline: bool,
    pub decls: Vec<Decl>,
}
