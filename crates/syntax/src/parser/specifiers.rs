//! The words before a declarator: `static const unsigned int`.

use std::rc::Rc;

use base::{Span, message};

use super::Parser;
use super::classes::Defined;
use super::names::Place;
use super::scopes::{Meaning, ScopeKind};
use crate::tree::{Builtin, Name, SegmentKind, Specifiers, TemplateArgument, Type, TypeKind};
use crate::{Result, error, unsupported};

#[derive(Default)]
pub struct Head {
    pub specifiers: Specifiers,
    pub is_typedef: bool,
    /// `None` before a constructor, a destructor or a conversion function, and where the type was forgotten.
    pub ty: Option<Type>,
    pub defined: Option<Defined>,
}

pub fn is_type_keyword(fixed: &str) -> bool {
    matches!(
        fixed,
        "void"
            | "bool"
            | "char"
            | "wchar_t"
            | "char16_t"
            | "char32_t"
            | "short"
            | "int"
            | "long"
            | "signed"
            | "unsigned"
            | "float"
            | "double"
            | "auto"
            | "__int128"
            | "_Complex"
    )
}

/// Whether the keyword can be part of a [`Head`].
pub fn is_specifier(fixed: &str) -> bool {
    is_type_keyword(fixed)
        || flag(&mut Head::default(), fixed).is_some()
        || matches!(
            fixed,
            "const" | "volatile" | "register" | "struct" | "class" | "union" | "enum" | "typename" | "decltype"
        )
}

fn flag<'h>(head: &'h mut Head, fixed: &str) -> Option<&'h mut bool> {
    let specifiers = &mut head.specifiers;
    Some(match fixed {
        "typedef" => &mut head.is_typedef,
        "static" => &mut specifiers.is_static,
        "extern" => &mut specifiers.is_extern,
        "thread_local" => &mut specifiers.is_thread_local,
        "mutable" => &mut specifiers.is_mutable,
        "inline" | "__forceinline__" => &mut specifiers.is_inline,
        "constexpr" => &mut specifiers.is_constexpr,
        "virtual" => &mut specifiers.is_virtual,
        "explicit" => &mut specifiers.is_explicit,
        "friend" => &mut specifiers.is_friend,
        "__host__" => &mut specifiers.is_host,
        "__device__" => &mut specifiers.is_device,
        "__global__" => &mut specifiers.is_kernel,
        "__shared__" => &mut specifiers.is_shared,
        "__constant__" => &mut specifiers.is_constant,
        "__managed__" => &mut specifiers.is_managed,
        _ => return None,
    })
}

/// The type that keywords name, in whatever order they come.
fn keyword_type(keywords: &[&str]) -> Option<TypeKind> {
    let count = |wanted: &str| keywords.iter().filter(|keyword| **keyword == wanted).count();
    let (signed, unsigned, short, long) = (count("signed"), count("unsigned"), count("short"), count("long"));
    let mut others = keywords.iter().filter(|keyword| !matches!(**keyword, "signed" | "unsigned" | "short" | "long"));
    let base = others.next().copied().unwrap_or("int");
    if others.next().is_some() || signed + unsigned > 1 {
        return None;
    }
    let by_sign = |signed, if_unsigned| if unsigned > 0 { if_unsigned } else { signed };
    Some(TypeKind::Builtin(match (base, signed + unsigned, short, long) {
        ("int", _, 0, 0) => by_sign(Builtin::Int, Builtin::UnsignedInt),
        ("int", _, 1, 0) => by_sign(Builtin::Short, Builtin::UnsignedShort),
        ("int", _, 0, 1) => by_sign(Builtin::Long, Builtin::UnsignedLong),
        ("int", _, 0, 2) => by_sign(Builtin::LongLong, Builtin::UnsignedLongLong),
        ("char", 1, 0, 0) => by_sign(Builtin::SignedChar, Builtin::UnsignedChar),
        ("char", 0, 0, 0) => Builtin::Char,
        ("void", 0, 0, 0) => Builtin::Void,
        ("bool", 0, 0, 0) => Builtin::Bool,
        ("wchar_t", 0, 0, 0) => Builtin::WideChar,
        ("char16_t", 0, 0, 0) => Builtin::Char16,
        ("char32_t", 0, 0, 0) => Builtin::Char32,
        ("float", 0, 0, 0) => Builtin::Float,
        ("double", 0, 0, 0) => Builtin::Double,
        ("double", 0, 0, 1) => Builtin::LongDouble,
        ("auto", 0, 0, 0) => return Some(TypeKind::Auto),
        _ => return None,
    }))
}

impl Parser<'_> {
    /// A class or enumeration may be defined only in a declaration, not in a cast or among parameters.
    pub(super) fn head(&mut self, may_define: bool) -> Result<Head> {
        let start = self.at;
        let mut head = Head::default();
        let mut qualifiers = Type::new(TypeKind::Auto, self.token().span);
        let mut keywords = Vec::new();
        loop {
            let fixed = self.fixed();
            let has_type = head.ty.is_some() || !keywords.is_empty();
            if head.defined.is_some() && self.token().starts_line && self.begins_declaration() {
                break;
            }
            if self.eat_qualifier(&mut qualifiers) || self.eat("register") {
                continue;
            }
            if let Some(flag) = flag(&mut head, fixed) {
                *flag = true;
                self.bump();
            } else if self.at_attribute() {
                self.attributes(&mut head.specifiers.attributes)?;
            } else if matches!(fixed, "__int128" | "_Complex") {
                return Err(unsupported(self.token().span, fixed));
            } else if is_type_keyword(fixed) {
                if let Some(earlier) = &head.ty {
                    return Err(self.two_types(earlier));
                }
                keywords.push(self.bump().fixed());
            } else if has_type {
                break;
            } else if matches!(fixed, "struct" | "class" | "union" | "enum") {
                self.tagged_type(&mut head, may_define)?;
            } else {
                head.ty = self.named_type(may_define)?;
                if head.ty.is_none() {
                    break;
                }
            }
        }
        if !keywords.is_empty() {
            head.ty = Some(self.keywords_as_type(&keywords, self.span_from(start))?);
        }
        head.ty = head.ty.map(|ty| Type { kind: ty.kind, span: ty.span, ..qualifiers });
        Ok(head)
    }

    pub(super) fn keywords_as_type(&self, keywords: &[&str], span: Span) -> Result<Type> {
        let kind =
            keyword_type(keywords).ok_or_else(|| error(span, message!("type-invalid", words = keywords.join(" "))));
        Ok(Type::new(kind?, span))
    }

    /// After a class's `}`, whether this is the next declaration rather than a variable of the class.
    pub(super) fn begins_declaration(&self) -> bool {
        let is_named_type = self.token().is_identifier()
            && (self.ahead(1).is_identifier() || matches!(self.ahead(1).fixed(), "*" | "&" | "<" | "::"));
        is_named_type || is_specifier(self.fixed()) || matches!(self.fixed(), "template" | "namespace" | "using")
    }

    pub(super) fn eat_qualifier(&mut self, ty: &mut Type) -> bool {
        match self.fixed() {
            "const" => ty.is_const = true,
            "volatile" => ty.is_volatile = true,
            "__restrict__" => ty.is_restrict = true,
            _ => return false,
        }
        self.bump();
        true
    }

    /// `None` if no name comes next, or only that of the function being declared.
    pub(super) fn named_type(&mut self, in_declaration: bool) -> Result<Option<Type>> {
        let start = self.at;
        let after_decltype = self.is("decltype").then(|| self.after_brackets(start + 1));
        let kind = if after_decltype.is_some_and(|after| !self.token_at(after).is("::")) {
            self.decltype()?
        } else if self.eat("typename") || after_decltype.is_some() {
            TypeKind::Named(self.name(Place::Type)?)
        } else if self.at_name() {
            let name = self.name(Place::Type)?;
            if name.last().identifier().is_none() || (in_declaration && self.names_constructor(&name)) {
                self.rewind(start);
                return Ok(None);
            }
            if self.context.is_trial {
                // Only `typename` would make a dependent name a type.
                let is_type = self.resolve(&name).map(|entity| entity.meaning == Meaning::Type);
                self.require(is_type.unwrap_or(name.qualifiers().is_empty()))?;
            }
            TypeKind::Named(name)
        } else {
            return Ok(None);
        };
        Ok(Some(Type::new(kind, self.span_from(start))))
    }

    fn decltype(&mut self) -> Result<TypeKind> {
        self.bump();
        if self.is("(") && self.ahead(1).is("auto") {
            return self.between("(", ")", |this| this.expect("auto").map(|()| TypeKind::DecltypeAuto));
        }
        // GNU's `typeof` also takes a type.
        Ok(match self.between("(", ")", Self::type_or_expression)? {
            TemplateArgument::Type(ty) => ty.kind,
            TemplateArgument::Value(value) => TypeKind::Decltype(Rc::new(value)),
        })
    }

    /// Just after `name`.
    pub(super) fn names_constructor(&self, name: &Name) -> bool {
        let SegmentKind::Identifier(last) = &name.last().kind else { return false };
        let is_class_name = || match name.qualifiers() {
            [] => matches!(self.home_kind(), ScopeKind::Class(class) if class == *last),
            [.., class] => class.identifier() == Some(last),
        };
        self.is("(") && !matches!(self.ahead(1).fixed(), "*" | "&") && is_class_name()
    }

    /// The type that a [`Head`] must have where nothing is declared.
    pub(super) fn base_type(&mut self) -> Result<Type> {
        self.head(false)?.ty.ok_or_else(|| self.expected(message!("expected-type")))
    }
}
