//! Operands: literals, names, casts, and what stands in parentheses.

use std::rc::Rc;

use base::{Span, message};

use super::Parser;
use super::names::Place;
use super::scopes::Meaning;
use super::specifiers::is_type_keyword;
use crate::literals::{self, Number};
use crate::token::Kind;
use crate::tree::{
    BinaryOp, Builtin, CastKind, Expr, ExprKind, Name, Segment, SegmentKind, Symbol, TemplateArgument, Type, TypeKind,
};
use crate::{Result, error, unsupported};

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Result<Expr> {
        let start = self.at;
        if self.is("(") && !self.ahead(1).is("{") {
            return self.between("(", ")", Self::parenthesized);
        }
        let kind = self.primary_kind()?;
        Ok(self.node(kind, start))
    }

    fn primary_kind(&mut self) -> Result<ExprKind> {
        let token = self.token();
        match (token.kind, token.fixed()) {
            (Kind::Number, _) => self.number(),
            (Kind::Character, _) => self.character(),
            (Kind::String, _) => self.string(),
            (_, "true" | "false") => Ok(ExprKind::Integer(self.bump().is("true").into(), Builtin::Bool)),
            (_, "nullptr") => self.expect("nullptr").map(|()| ExprKind::Nullptr),
            (_, "this") => self.expect("this").map(|()| ExprKind::This),
            (_, "(") => self.between("(", ")", |this| this.block().map(|block| ExprKind::Statements(Box::new(block)))),
            (_, "[") => self.lambda(),
            (_, "static_cast") => self.named_cast(CastKind::Static),
            (_, "reinterpret_cast") => self.named_cast(CastKind::Reinterpret),
            (_, "const_cast") => self.named_cast(CastKind::Const),
            (_, "dynamic_cast") => self.named_cast(CastKind::Dynamic),
            (_, "noexcept" | "typeid") => self.unevaluated(),
            (_, "&&") if matches!(self.ahead(2).fixed(), ";" | "," | "}") => Err(unsupported(token.span, "&&label")),
            (_, fixed) if is_type_keyword(fixed) => self.keyword_construction(),
            (_, "typename" | "decltype") => self.named_construction(),
            _ if self.at_name() => self.name_or_construction(),
            _ => Err(self.expected(message!("expected-value"))),
        }
    }

    /// What stands between `(` and `)`: an expression or a fold.
    fn parenthesized(&mut self) -> Result<Expr> {
        let start = self.at;
        let left = if self.is("...") { None } else { Some(self.expression()?) };
        let op = self.fold_operator();
        let left = match left {
            Some(value) if op.is_none() => return Ok(Expr { parenthesized: true, ..value }),
            left => left.map(Box::new),
        };
        self.expect("...")?;
        let second = self.fold_operator();
        let right = second.map(|_| self.operand()).transpose()?;
        let op = op.or(second).ok_or_else(|| self.expected(message!("expected-operator")))?;
        Ok(self.node(ExprKind::Fold { op, left, right }, start))
    }

    fn fold_operator(&mut self) -> Option<BinaryOp> {
        let (op, _, length) = if self.is(",") { (BinaryOp::Comma, 0, 1) } else { self.binary_operator()? };
        self.at += length;
        Some(op)
    }

    fn named_cast(&mut self, kind: CastKind) -> Result<ExprKind> {
        self.bump();
        let ty = self.between("<", ">", Self::type_id)?;
        Ok(ExprKind::Cast(kind, Rc::new(ty), Box::new(self.between("(", ")", Self::expression)?)))
    }

    fn unevaluated(&mut self) -> Result<ExprKind> {
        Ok(if self.bump().is("typeid") {
            ExprKind::TypeId(Box::new(self.between("(", ")", Self::type_or_expression)?))
        } else {
            ExprKind::Noexcept(Box::new(self.between("(", ")", Self::expression)?))
        })
    }

    /// `float(x)`.
    fn keyword_construction(&mut self) -> Result<ExprKind> {
        let start = self.at;
        let keywords: Vec<_> =
            std::iter::from_fn(|| is_type_keyword(self.fixed()).then(|| self.bump().fixed())).collect();
        if !matches!(self.fixed(), "(" | "{") {
            self.at = start;
            return Err(self.type_as_value());
        }
        self.construction(self.keywords_as_type(&keywords, self.span_from(start))?)
    }

    /// `typename T::type(x)`, `decltype(a)(x)`, or the value `decltype(a)::member`.
    fn named_construction(&mut self) -> Result<ExprKind> {
        let may_be_value = self.is("decltype");
        match self.named_type(false)?.ok_or_else(|| self.missing_name())? {
            Type { kind: TypeKind::Named(name), .. } if may_be_value && !self.is("{") => Ok(ExprKind::Name(name)),
            ty => self.construction(ty),
        }
    }

    fn construction(&mut self, ty: Type) -> Result<ExprKind> {
        let init = self.direct_initializer()?.ok_or_else(|| self.missing("("))?;
        Ok(ExprKind::Construct(Rc::new(ty), Box::new(init)))
    }

    fn name_or_construction(&mut self) -> Result<ExprKind> {
        let start = self.at;
        let name = self.name(Place::Anywhere)?;
        if !matches!(self.fixed(), "(" | "{") {
            return Ok(ExprKind::Name(name));
        }
        match self.resolve(&name) {
            Some(entity) if entity.meaning != Meaning::Type => Ok(ExprKind::Name(name)),
            None if self.is("(") && name.as_identifier().is_some_and(|text| takes_types(text)) => {
                self.at = start;
                Ok(ExprKind::Intrinsic(self.identifier()?, self.list("(", ")", Self::intrinsic_argument)?))
            }
            None if self.is("(") => Ok(ExprKind::Name(name)),
            _ => self.construction(Type::new(TypeKind::Named(name), self.span_from(start))),
        }
    }

    fn intrinsic_argument(&mut self) -> Result<TemplateArgument> {
        match self.type_before(&[")", ",", "..."], true)? {
            Some(ty) if self.eat("...") => Ok(TemplateArgument::Type(super::declarators::expansion(ty))),
            Some(ty) => Ok(TemplateArgument::Type(ty)),
            None => self.argument().map(TemplateArgument::Value),
        }
    }

    fn number(&mut self) -> Result<ExprKind> {
        let token = self.token();
        let (number, suffix) = literals::number(self.text(token)).map_err(|message| error(token.span, message))?;
        self.bump();
        let kind = match number {
            Number::Integer(value, ty) => ExprKind::Integer(value, ty),
            Number::Floating(value, ty) => ExprKind::Floating(value, ty),
        };
        Ok(match suffix {
            Some(suffix) => literal_call(suffix.into(), [kind], token.span),
            None => kind,
        })
    }

    fn character(&mut self) -> Result<ExprKind> {
        let token = self.token();
        let (value, ty) = literals::character(self.text(token)).map_err(|message| error(token.span, message))?;
        self.bump();
        Ok(match self.literal_suffix() {
            Some(suffix) => literal_call(suffix, [ExprKind::Integer(value, ty)], token.span),
            None => ExprKind::Integer(value, ty),
        })
    }

    fn string(&mut self) -> Result<ExprKind> {
        let start = self.at;
        let (bytes, element) = self.adjacent_strings()?;
        let length = ExprKind::Integer((bytes.len() / literals::element_size(element)) as u64, Builtin::UnsignedLong);
        let string = ExprKind::String(bytes.into(), element);
        Ok(match self.literal_suffix() {
            Some(suffix) => literal_call(suffix, [string, length], self.span_from(start)),
            None => string,
        })
    }

    fn literal_suffix(&mut self) -> Option<Symbol> {
        let text = self.text(self.token());
        let is_suffix = !self.token().follows_space && (text.starts_with('_') || matches!(&**text, "s" | "sv"));
        is_suffix.then(|| self.eat_identifier()).flatten().map(|suffix| suffix.text)
    }

    fn adjacent_strings(&mut self) -> Result<(Vec<u8>, Builtin)> {
        let count = self.tokens[self.at..].iter().take_while(|token| token.kind == Kind::String).count();
        let pieces = &self.tokens[self.at..self.at + count];
        let wide = pieces.iter().map(|piece| literals::element_type(self.text(piece))).find(|&ty| ty != Builtin::Char);
        let element = wide.unwrap_or(Builtin::Char);
        let mut bytes = Vec::new();
        for piece in pieces {
            let elements =
                literals::elements(self.text(piece), element).map_err(|message| error(piece.span, message))?;
            bytes.extend(
                elements.iter().flat_map(|value| value.to_le_bytes().into_iter().take(literals::element_size(element))),
            );
        }
        self.at += count;
        Ok((bytes, element))
    }

    /// A string that is for the compiler to read, not the program.
    pub(super) fn plain_string(&mut self) -> Result<String> {
        if self.token().kind != Kind::String {
            return Err(self.expected(message!("expected-string")));
        }
        Ok(String::from_utf8_lossy(&self.adjacent_strings()?.0).into_owned())
    }
}

fn takes_types(name: &str) -> bool {
    name.starts_with("__is_") || name.starts_with("__has_") || matches!(name, "__builtin_va_arg" | "__builtin_offsetof")
}

fn literal_call<const N: usize>(suffix: Symbol, arguments: [ExprKind; N], span: Span) -> ExprKind {
    let segment = Segment { kind: SegmentKind::LiteralOperator(suffix), arguments: None, span };
    let callee = Expr::new(ExprKind::Name(Name { global: false, segments: vec![segment], span }), span);
    ExprKind::Call {
        callee: Box::new(callee),
        arguments: arguments.into_iter().map(|kind| Expr::new(kind, span)).collect(),
    }
}
