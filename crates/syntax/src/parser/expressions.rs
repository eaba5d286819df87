//! Operators, from the loosest to the tightest.

use std::rc::Rc;

use base::message;

use super::names::Place;
use super::{Angles, Parser};
use crate::token::{assignment_operator, binary_operator};
use crate::tree::{BinaryOp, CastKind, Designator, Expr, ExprKind, Init, New, TemplateArgument, UnaryOp};
use crate::{Result, error, unsupported};

impl Parser<'_> {
    pub(super) fn node(&self, kind: ExprKind, start: usize) -> Expr {
        Expr::new(kind, self.span_from(start))
    }

    /// expression: assignment (`,` assignment)*
    pub(super) fn expression(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut left = self.assignment()?;
        while self.is(",") && !self.ahead(1).is("...") {
            self.sink()?;
            self.bump();
            let right = self.assignment()?;
            left = self.node(ExprKind::Binary(BinaryOp::Comma, Box::new(left), Box::new(right)), start);
        }
        Ok(left)
    }

    /// assignment: `throw` assignment? | conditional (operator initializer-clause)?
    pub(super) fn assignment(&mut self) -> Result<Expr> {
        self.nested(|this| {
            let start = this.at;
            if this.eat("throw") {
                let value = (!matches!(this.fixed(), ";" | ")" | ":" | ",")).then(|| this.assignment()).transpose()?;
                return Ok(this.node(ExprKind::Throw(value.map(Box::new)), start));
            }
            let left = this.conditional()?;
            let Some(op) = assignment_operator(this.fixed()) else { return Ok(left) };
            if this.ahead(1).is("...") {
                return Err(unsupported(this.token().span, &format!("(a {} ...)", this.fixed())));
            }
            this.sink()?;
            this.bump();
            let right = this.initializer_clause()?;
            Ok(this.node(ExprKind::Assign(op, Box::new(left), Box::new(right)), start))
        })
    }

    pub(super) fn initializer_clause(&mut self) -> Result<Expr> {
        if self.is("{") { self.braced_list() } else { self.assignment() }
    }

    /// conditional: binary (`?` expression `:` assignment)?
    pub(super) fn conditional(&mut self) -> Result<Expr> {
        let start = self.at;
        let condition = self.binary(1)?;
        if !self.is("?") {
            return Ok(condition);
        }
        if self.ahead(1).is(":") {
            return Err(unsupported(self.token().span, "a ?: b"));
        }
        self.sink()?;
        let then = Box::new(self.between("?", ":", Self::expression)?);
        let otherwise = Box::new(self.assignment()?);
        Ok(self.node(ExprKind::Conditional { condition: Box::new(condition), then, otherwise }, start))
    }

    pub(super) fn at_shift_right(&self) -> bool {
        self.is(">") && self.ahead(1).is(">") && !self.ahead(1).follows_space
    }

    /// The binary operator here, its precedence, and its length in tokens.
    pub(super) fn binary_operator(&self) -> Option<(BinaryOp, u8, usize)> {
        let closes = self.is(">")
            && match self.context.angles {
                Angles::Nothing => false,
                Angles::Template => true,
                Angles::Launch => self.ahead(1).is(">") && self.ahead(2).is(">"),
            };
        let (fixed, length) = if self.at_shift_right() { (">>", 2) } else { (self.fixed(), 1) };
        binary_operator(fixed).filter(|_| !closes).map(|(op, precedence)| (op, precedence, length))
    }

    fn binary(&mut self, loosest: u8) -> Result<Expr> {
        let start = self.at;
        let mut left = self.unary()?;
        while let Some((op, precedence, length)) = self.binary_operator()
            && precedence >= loosest
            && !self.ahead(length).is("...")
        {
            self.sink()?;
            self.at += length;
            let right = self.nested(|this| this.binary(precedence + 1))?;
            left = self.node(ExprKind::Binary(op, Box::new(left), Box::new(right)), start);
        }
        Ok(left)
    }

    pub(super) fn operand(&mut self) -> Result<Box<Expr>> {
        self.nested(Self::unary).map(Box::new)
    }

    /// unary: operator unary | `(` type `)` unary | sizeof | new | delete | postfix
    fn unary(&mut self) -> Result<Expr> {
        let start = self.at;
        if let Some(kind) = self.prefixed()? {
            return Ok(self.node(kind, start));
        }
        let primary = self.primary()?;
        self.postfix(primary, start)
    }

    fn prefixed(&mut self) -> Result<Option<ExprKind>> {
        let op = match self.ahead(usize::from(self.is("::"))).fixed() {
            "+" => UnaryOp::Plus,
            "-" => UnaryOp::Minus,
            "!" => UnaryOp::Not,
            "~" => UnaryOp::Complement,
            "*" => UnaryOp::Dereference,
            "&" => UnaryOp::AddressOf,
            "++" => UnaryOp::PreIncrement,
            "--" => UnaryOp::PreDecrement,
            "(" => return self.cast(),
            "sizeof" | "alignof" => return self.size_or_alignment().map(Some),
            "new" => return self.nested(Self::new_expression).map(Some),
            "delete" => return self.delete_expression().map(Some),
            _ => return Ok(None),
        };
        self.bump();
        Ok(Some(ExprKind::Unary(op, self.operand()?)))
    }

    /// `None` if the parentheses here hold no type.
    fn cast(&mut self) -> Result<Option<ExprKind>> {
        let start = self.at;
        let Some(ty) = self.parenthesized_type()?.map(Rc::new) else { return Ok(None) };
        if !self.is("{") {
            return Ok(Some(ExprKind::Cast(CastKind::C, ty, self.operand()?)));
        }
        let literal = ExprKind::Construct(ty, Box::new(Init::Braces(self.braced_list()?)));
        self.postfix(self.node(literal, start), start).map(|whole| Some(whole.kind))
    }

    fn size_or_alignment(&mut self) -> Result<ExprKind> {
        let is_size = self.bump().is("sizeof");
        if is_size && self.eat("...") {
            return self.between("(", ")", Self::identifier).map(ExprKind::PackSize);
        }
        if super::specifiers::is_type_keyword(self.fixed()) && !self.ahead(1).is("(") {
            return Err(error(self.token().span, message!("sizeof-needs-parentheses", name = self.fixed())));
        }
        let operand = Box::new(match if self.is("(") { self.parenthesized_type()? } else { None } {
            Some(ty) => TemplateArgument::Type(ty),
            None => TemplateArgument::Value(*self.operand()?),
        });
        Ok(if is_size { ExprKind::SizeOf(operand) } else { ExprKind::AlignOf(operand) })
    }

    /// `::`? `new` arguments? (`(` type `)` | type) initializer?
    fn new_expression(&mut self) -> Result<ExprKind> {
        self.eat("::");
        self.bump();
        let is_placement = self.ahead(2).is(")") && self.begins_operand_only(self.at + 3);
        let mut ty = if self.is("(") && !is_placement { self.parenthesized_type()? } else { None };
        let placement = if ty.is_none() && self.is("(") { self.arguments()? } else { Vec::new() };
        if ty.is_none() && self.is("(") {
            ty = Some(self.between("(", ")", Self::type_id)?);
        }
        let ty = ty.map_or_else(|| self.type_without_parentheses(true), Ok)?;
        Ok(ExprKind::New(Box::new(New { placement, ty, init: self.direct_initializer()? })))
    }

    /// `::`? `delete` (`[` `]`)? unary
    fn delete_expression(&mut self) -> Result<ExprKind> {
        self.eat("::");
        self.bump();
        let array = self.eat("[");
        if array {
            self.expect("]")?;
        }
        Ok(ExprKind::Delete { array, pointer: self.operand()? })
    }

    /// postfix: primary (arguments | launch | `[` expression `]` | (`.` | `->`) name | `++` | `--`)*
    fn postfix(&mut self, mut left: Expr, start: usize) -> Result<Expr> {
        loop {
            let kind = match self.fixed() {
                "(" => ExprKind::Call { arguments: self.arguments()?, callee: Box::new(left) },
                "[" if !self.at_attribute() => {
                    let index = self.between("[", "]", Self::expression_or_list)?;
                    ExprKind::Index(Box::new(left), Box::new(index))
                }
                "." | "->" => {
                    let arrow = self.bump().is("->");
                    ExprKind::Member { member: self.name(Place::Member)?, arrow, object: Box::new(left) }
                }
                "++" | "--" => {
                    let op = if self.bump().is("++") { UnaryOp::PostIncrement } else { UnaryOp::PostDecrement };
                    ExprKind::Unary(op, Box::new(left))
                }
                "<<" | "<" if self.at_launch(&left) => self.launch(left)?,
                _ => return Ok(left),
            };
            self.sink()?;
            left = self.node(kind, start);
        }
    }

    pub(super) fn expression_or_list(&mut self) -> Result<Expr> {
        if self.is("{") { self.braced_list() } else { self.expression() }
    }

    pub(super) fn type_or_expression(&mut self) -> Result<TemplateArgument> {
        match self.type_before(&[")", ","], false)? {
            Some(ty) if self.eat("...") => Ok(TemplateArgument::Type(super::declarators::expansion(ty))),
            Some(ty) => Ok(TemplateArgument::Type(ty)),
            None => self.expression().map(TemplateArgument::Value),
        }
    }

    pub(super) fn arguments(&mut self) -> Result<Vec<Expr>> {
        self.list("(", ")", Self::argument)
    }

    pub(super) fn argument(&mut self) -> Result<Expr> {
        let start = self.at;
        let value = self.initializer_clause()?;
        Ok(self.maybe_expanded(value, start))
    }

    pub(super) fn maybe_expanded(&mut self, pattern: Expr, start: usize) -> Expr {
        if self.eat("...") { self.node(ExprKind::Expansion(Box::new(pattern)), start) } else { pattern }
    }

    pub(super) fn braced_list(&mut self) -> Result<Expr> {
        let start = self.at;
        let items = self.nested(|this| this.list("{", "}", Self::list_item))?;
        Ok(self.node(ExprKind::List(items), start))
    }

    /// (`.` name | `[` value `]`)* `=`? argument
    fn list_item(&mut self) -> Result<Expr> {
        let start = self.at;
        let mut designators = Vec::new();
        loop {
            // `[` may also begin a lambda.
            let after_index = self.is("[").then(|| self.after_brackets(self.at));
            if self.eat(".") {
                designators.push(Designator::Field(self.identifier()?));
            } else if after_index.is_some_and(|after| matches!(self.token_at(after).fixed(), "=" | "." | "[")) {
                designators.push(Designator::Index(self.between("[", "]", Self::assignment)?));
            } else if designators.is_empty() {
                return self.argument();
            } else {
                self.eat("=");
                let value = self.initializer_clause()?;
                return Ok(self.node(ExprKind::Designated(designators, Box::new(value)), start));
            }
        }
    }
}
