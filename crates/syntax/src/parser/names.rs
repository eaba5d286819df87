//! Names, with their qualifiers and template arguments.

use std::rc::Rc;

use base::{limits, message};

use super::Parser;
use crate::token::{Kind, assignment_operator, binary_operator};
use crate::tree::{BinaryOp, ExprKind, Name, Operator, Segment, SegmentKind, TemplateArgument};
use crate::{Result, too_deep};

/// Where a name stands, which decides whether a `<` after it opens template arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// It may be a value, so `<` may compare.
    Anywhere,
    /// After `.` or `->`.
    Member,
    /// Where no comparison can follow.
    Type,
}

impl Parser<'_> {
    pub(super) fn at_name(&self) -> bool {
        let first = self.ahead(usize::from(self.is("::")));
        first.is_identifier() || first.is("operator")
    }

    /// name: `::`? (segment `::` `template`?)* segment
    pub(super) fn name(&mut self, place: Place) -> Result<Name> {
        let start = self.at;
        let mut name = Name { global: self.eat("::"), segments: Vec::with_capacity(1), span: self.token().span };
        loop {
            let is_template = self.eat("template");
            let segment_start = self.at;
            let kind = self.segment_kind()?;
            name.segments.push(Segment { kind, arguments: None, span: self.span_from(segment_start) });
            if self.is("<") {
                let arguments = self.arguments_after(&name, if is_template { Place::Type } else { place })?;
                let index = name.segments.len() - 1;
                name.segments[index].arguments = arguments;
                name.segments[index].span = self.span_from(segment_start);
            }
            let next = self.ahead(1);
            if !self.is("::") || !(next.is_identifier() || matches!(next.fixed(), "template" | "~" | "operator")) {
                name.span = self.span_from(start);
                return Ok(name);
            }
            if name.segments.len() >= limits::NESTING_DEPTH {
                return Err(too_deep(self.token().span));
            }
            self.bump();
        }
    }

    fn segment_kind(&mut self) -> Result<SegmentKind> {
        if self.eat("~") {
            Ok(SegmentKind::Destructor(self.identifier()?.text))
        } else if self.eat("operator") {
            self.operator_name()
        } else if self.eat("decltype") {
            Ok(SegmentKind::Decltype(Rc::new(self.between("(", ")", Self::expression)?)))
        } else {
            Ok(SegmentKind::Identifier(self.identifier()?.text))
        }
    }

    /// At the `<` after `name`: its template arguments, or `None` if the `<` compares.
    fn arguments_after(&mut self, name: &Name, place: Place) -> Result<Option<Vec<TemplateArgument>>> {
        let Some(last) = name.last().identifier().filter(|_| place != Place::Type) else {
            return self.template_arguments().map(Some);
        };
        if place == Place::Member && name.segments.len() == 1 {
            let is_base = self.resolve(name).is_some_and(|entity| entity.is_template && !entity.is_value());
            let may_be_template = is_base || self.may_be_member_template(last);
            return if may_be_template { self.guess_arguments(&["(", "::"]) } else { Ok(None) };
        }
        match self.resolve(name) {
            Some(entity) if !entity.is_template => Ok(None),
            Some(entity) if !entity.is_value() => self.template_arguments().map(Some),
            Some(_) => self.attempt(Self::template_arguments),
            None => {
                self.guess_arguments(&["", "(", "::", "{", "<<", ">", ",", ")", ";", "*", "&", "&&", "const", "..."])
            }
        }
    }

    /// Template arguments of a name that is not known to have any, if they are followed by one of `followers`.
    fn guess_arguments(&mut self, followers: &[&str]) -> Result<Option<Vec<TemplateArgument>>> {
        self.attempt(|this| {
            let arguments = this.template_arguments()?;
            let joins_comparisons = arguments.iter().any(|argument| {
                matches!(argument, TemplateArgument::Value(value)
                    if !value.parenthesized && matches!(value.kind, ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..)))
            });
            let next = this.token();
            let is_literal = next.fixed().is_empty() && !next.is_identifier();
            let is_shift = this.is(">") && this.context.angles == super::Angles::Nothing;
            this.require(!joins_comparisons && !is_literal && !is_shift && followers.contains(&next.fixed()))?;
            Ok(arguments)
        })
    }

    /// What follows `operator`.
    fn operator_name(&mut self) -> Result<SegmentKind> {
        if self.token().kind == Kind::String && matches!(self.ahead(1).kind, Kind::Identifier | Kind::Keyword) {
            self.at += 2;
            return Ok(SegmentKind::LiteralOperator(self.text(self.previous()).clone()));
        }
        if self.token().kind != Kind::Punctuator && !matches!(self.fixed(), "new" | "delete") || self.is("::") {
            return Ok(SegmentKind::Conversion(Rc::new(self.nested(Self::type_with_pointers)?)));
        }
        let has_brackets = self.ahead(1).is("[") && self.ahead(2).is("]");
        let (operator, length) = match self.fixed() {
            "new" if has_brackets => (Operator::NewArray, 3),
            "delete" if has_brackets => (Operator::DeleteArray, 3),
            "new" => (Operator::New, 1),
            "delete" => (Operator::Delete, 1),
            "(" if self.ahead(1).is(")") => (Operator::Call, 2),
            "[" if self.ahead(1).is("]") => (Operator::Index, 2),
            ">" if self.at_shift_right() => (Operator::Binary(BinaryOp::ShiftRight), 2),
            "<=" if self.ahead(1).is(">") => return Err(crate::unsupported(self.token().span, "<=>")),
            "," => (Operator::Binary(BinaryOp::Comma), 1),
            "!" => (Operator::Not, 1),
            "~" => (Operator::Complement, 1),
            "++" => (Operator::Increment, 1),
            "--" => (Operator::Decrement, 1),
            "->" => (Operator::Arrow, 1),
            other if let Some(op) = assignment_operator(other) => (Operator::Assign(op), 1),
            other if let Some((op, _)) = binary_operator(other) => (Operator::Binary(op), 1),
            _ => return Err(self.expected(message!("expected-operator"))),
        };
        self.at += length;
        Ok(SegmentKind::Operator(operator))
    }
}
