//! Statements.

use std::rc::Rc;

use base::message;

use super::declarations::Ending;
use super::lookahead::Start;
use super::scopes::ScopeKind;
use super::{Angles, Context, Parser};
use crate::token::Kind;
use crate::tree::{
    Asm, AsmOperand, Block, Condition, DeclKind, Handler, If, Loop, LoopKind, Stmt, StmtKind, Switch, Unroll, Variable,
};
use crate::{Result, error, unsupported};

impl Parser<'_> {
    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let scope = self.new_scope(ScopeKind::Block);
        self.with(Context { scope, angles: Angles::Nothing, is_trial: false, in_class: false, ..self.context }, parse)
    }

    /// block: `{` statement* `}`
    pub(super) fn block(&mut self) -> Result<Block> {
        let start = self.at;
        let mut statements = Vec::new();
        self.expect("{")?;
        self.scoped(|this| {
            while !this.at_closing_brace() {
                this.recovering(|this| this.statement().map(|statement| statements.push(statement)))?;
            }
            Ok(())
        })?;
        self.bump();
        Ok(Block { statements, span: self.span_from(start) })
    }

    /// The body of an `if`, a loop or a `switch`. Labels before it make it a block.
    fn substatement(&mut self) -> Result<Stmt> {
        let start = self.at;
        let mut statement = self.scoped(Self::statement)?;
        let mut statements = Vec::new();
        while matches!(statement.kind, StmtKind::Label(_) | StmtKind::Case(_) | StmtKind::Default) {
            statements.push(std::mem::replace(&mut statement, self.scoped(Self::statement)?));
        }
        if statements.is_empty() {
            return Ok(statement);
        }
        statements.push(statement);
        let span = self.span_from(start);
        Ok(Stmt { kind: StmtKind::Block(Block { statements, span }), span })
    }

    fn statement(&mut self) -> Result<Stmt> {
        if self.is("[") || (self.is("__attribute__") && self.token_is_after_attribute(";")) {
            self.skip_attributes()?;
        }
        let unroll = self.is("#pragma unroll").then(|| self.unroll()).transpose()?;
        let start = self.at;
        let kind = self.nested(|this| match this.fixed() {
            "{" => this.block().map(StmtKind::Block),
            "if" => this.scoped(Self::if_statement),
            "switch" => this.scoped(Self::switch_statement),
            "for" | "while" | "do" => this.scoped(|this| this.loop_statement(unroll)),
            "try" => this.try_statement(),
            "case" | "default" => this.label(),
            _ if this.token().is_identifier() && this.ahead(1).is(":") => this.label(),
            "namespace" | "using" | "static_assert" | "template" => this.keyword_declaration(),
            "extern" if this.ahead(1).kind == Kind::String => this.keyword_declaration(),
            _ => this.terminated_statement(),
        })?;
        Ok(Stmt { kind, span: self.span_from(start) })
    }

    fn token_is_after_attribute(&mut self, fixed: &str) -> bool {
        let after = self.after_brackets(self.at + 1);
        self.token_at(after).is(fixed)
    }

    fn unroll(&mut self) -> Result<Unroll> {
        let span = self.bump().span;
        let count = self.between("(", ")", |this| (!this.is(")")).then(|| this.expression()).transpose())?;
        Ok(Unroll { count, span })
    }

    fn keyword_declaration(&mut self) -> Result<StmtKind> {
        if self.is("template") || (self.is("namespace") && !self.ahead(2).is("=")) {
            return Err(error(self.token().span, message!("not-inside-function", word = self.fixed())));
        }
        let mut decls = Vec::new();
        self.declaration(&mut decls)?;
        Ok(StmtKind::Decls(decls))
    }

    fn label(&mut self) -> Result<StmtKind> {
        let kind = if self.eat("default") {
            StmtKind::Default
        } else if self.eat("case") {
            StmtKind::Case(self.conditional()?)
        } else {
            StmtKind::Label(self.identifier()?)
        };
        if self.is("...") {
            return Err(unsupported(self.token().span, "case a ... b"));
        }
        self.expect(":").map(|()| kind)
    }

    /// Any statement that ends with `;`.
    fn terminated_statement(&mut self) -> Result<StmtKind> {
        let kind = match self.fixed() {
            "else" => return Err(error(self.token().span, message!("else-without-if"))),
            "goto" if self.ahead(1).is("*") => return Err(unsupported(self.token().span, "goto *pointer")),
            "asm" => self.asm()?,
            _ if self.eat("break") => StmtKind::Break,
            _ if self.eat("continue") => StmtKind::Continue,
            _ if self.eat("goto") => StmtKind::Goto(self.identifier()?),
            _ if self.eat("return") => {
                StmtKind::Return((!matches!(self.fixed(), ";" | "}")).then(|| self.expression_or_list()).transpose()?)
            }
            _ => {
                self.refuse_misspelled_keyword()?;
                self.simple_statement(&[";", "=", ",", "[", "("])?.kind
            }
        };
        self.semicolon().map(|()| kind)
    }

    /// A declaration, an expression or nothing, without the `;`. An unknown `T *name` is a declaration if it comes
    /// before one of `followers`.
    fn simple_statement(&mut self, followers: &[&str]) -> Result<Stmt> {
        let start = self.at;
        let declarations = |this: &mut Self| {
            let mut decls = Vec::new();
            let ending = this.simple_declaration(&mut decls)?;
            this.require(ending == Ending::Semicolon).map(|()| decls)
        };
        let decls = match self.start()? {
            Start::Type => Some(declarations(self)?),
            Start::Unknown(end) if self.declares_pointer(end, followers) => Some(declarations(self)?),
            Start::TypeOrCast => self.attempt(|this| {
                let decls = declarations(this)?;
                this.require(matches!(this.fixed(), ";" | ":")).map(|()| decls)
            })?,
            Start::Value | Start::Unknown(_) => None,
        };
        let kind = match decls {
            Some(decls) => StmtKind::Decls(decls),
            None if self.is(";") => StmtKind::Empty,
            None => StmtKind::Expr(self.expression()?),
        };
        Ok(Stmt { kind, span: self.span_from(start) })
    }

    fn as_condition(&self, statement: Stmt) -> Result<Condition> {
        match statement.kind {
            StmtKind::Expr(value) => Ok(Condition::Expr(value)),
            _ => match only_variable(&statement).filter(|variable| variable.init.is_some()) {
                Some(variable) => Ok(Condition::Variable(variable)),
                None => Err(error(statement.span, message!("condition-not-a-value"))),
            },
        }
    }

    fn condition(&mut self) -> Result<Condition> {
        let statement = self.simple_statement(&["="])?;
        self.as_condition(statement)
    }

    fn after_keyword<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if !self.is("(") {
            return Err(error(
                self.previous().span,
                message!("keyword-needs-parentheses", word = self.previous().fixed()),
            ));
        }
        self.between("(", ")", parse)
    }

    /// `(` (statement `;`)? condition `)`
    fn selection_head(&mut self) -> Result<(Option<Stmt>, Condition)> {
        self.after_keyword(|this| {
            let first = this.simple_statement(&["="])?;
            if this.is(";") && this.closes_before_next_statement() {
                this.bump();
                return Ok((Some(first), this.condition()?));
            }
            Ok((None, this.as_condition(first)?))
        })
    }

    /// At `;`: whether a `)` still comes, so that the `;` is not just where one was forgotten.
    fn closes_before_next_statement(&mut self) -> bool {
        let mut at = self.at + 1;
        while !matches!(self.token_at(at).fixed(), ")" | ";" | "}") && self.token_at(at).kind != Kind::End {
            at = if matches!(self.token_at(at).fixed(), "(" | "{") { self.after_brackets(at) } else { at + 1 };
        }
        self.token_at(at).is(")")
    }

    fn if_statement(&mut self) -> Result<StmtKind> {
        self.bump();
        let is_constexpr = self.eat("constexpr");
        let (init, condition) = self.selection_head()?;
        let then = self.substatement()?;
        let otherwise = self.eat("else").then(|| self.substatement()).transpose()?;
        Ok(StmtKind::If(Box::new(If { is_constexpr, init, condition, then, otherwise })))
    }

    fn switch_statement(&mut self) -> Result<StmtKind> {
        self.bump();
        let (init, condition) = self.selection_head()?;
        Ok(StmtKind::Switch(Box::new(Switch { init, condition, body: self.substatement()? })))
    }

    fn loop_statement(&mut self, unroll: Option<Unroll>) -> Result<StmtKind> {
        let head = match self.bump().fixed() {
            "for" => Some(self.after_keyword(Self::for_head)?),
            "while" => {
                Some(LoopKind::For { init: None, condition: Some(self.after_keyword(Self::condition)?), step: None })
            }
            _ => None,
        };
        let body = self.substatement()?;
        let kind = head.map_or_else(|| self.do_tail(), Ok)?;
        Ok(StmtKind::Loop(Box::new(Loop { kind, body, unroll })))
    }

    fn do_tail(&mut self) -> Result<LoopKind> {
        self.expect("while")?;
        let condition = self.after_keyword(Self::expression)?;
        self.semicolon().map(|()| LoopKind::DoWhile(condition))
    }

    /// statement `;` condition? `;` expression?, or declaration `:` range
    fn for_head(&mut self) -> Result<LoopKind> {
        let first = self.simple_statement(&[";", "=", ",", ":"])?;
        if let Some(variable) = only_variable(&first).filter(|variable| variable.init.is_none() && self.is(":")) {
            self.bump();
            return Ok(LoopKind::Range { variable, range: self.expression_or_list()? });
        }
        self.for_semicolon()?;
        let second = (!self.is(";")).then(|| self.simple_statement(&["=", ":"])).transpose()?;
        if self.is(":") && second.as_ref().and_then(only_variable).is_some() {
            return Err(unsupported(self.token().span, "for (init; x : range)"));
        }
        let condition = second.map(|second| self.as_condition(second)).transpose()?;
        self.for_semicolon()?;
        let step = (!self.is(")")).then(|| self.expression()).transpose()?;
        let init = (!matches!(first.kind, StmtKind::Empty)).then(|| Box::new(first));
        Ok(LoopKind::For { init, condition, step })
    }

    fn for_semicolon(&mut self) -> Result<()> {
        if self.eat(";") {
            Ok(())
        } else {
            Err(self.unexpected(error(self.token().span, message!("for-needs-semicolons"))))
        }
    }

    /// `try` block (`catch` `(` (parameter | `...`) `)` block)+
    fn try_statement(&mut self) -> Result<StmtKind> {
        self.bump();
        let block = self.block()?;
        let mut handlers = Vec::new();
        while handlers.is_empty() || self.is("catch") {
            self.expect("catch")?;
            handlers.push(self.scoped(|this| {
                let parameter = this.after_keyword(|this| (!this.eat("...")).then(|| this.parameter()).transpose())?;
                Ok(Handler { parameter, body: this.block()? })
            })?);
        }
        Ok(StmtKind::Try(block, handlers))
    }

    /// `asm` `volatile`? `(` string (`:` outputs (`:` inputs (`:` clobbers)?)?)? `)`
    fn asm(&mut self) -> Result<StmtKind> {
        self.bump();
        while self.eat("volatile") || self.eat("inline") {}
        if self.is("goto") {
            return Err(unsupported(self.token().span, "asm goto"));
        }
        self.between("(", ")", |this| {
            let mut asm = Asm { text: this.plain_string()?, outputs: Vec::new(), inputs: Vec::new() };
            let mut colons = 0;
            while matches!(this.fixed(), ":" | "::") || (colons > 0 && this.is(",")) {
                colons += this.bump().fixed().matches(':').count();
                if this.is("[") {
                    return Err(unsupported(this.token().span, "asm(\"%[name]\")"));
                }
                if this.token().kind != Kind::String {
                    continue;
                }
                let constraint = this.plain_string()?;
                if colons <= 2 {
                    let operand = AsmOperand { constraint, value: this.between("(", ")", Self::expression)? };
                    if colons == 1 { &mut asm.outputs } else { &mut asm.inputs }.push(operand);
                }
            }
            Ok(StmtKind::Asm(Box::new(asm)))
        })
    }
}

fn only_variable(statement: &Stmt) -> Option<Rc<Variable>> {
    match &statement.kind {
        StmtKind::Decls(decls)
            if let [only] = &decls[..]
                && let DeclKind::Variable(variable) = &only.kind =>
        {
            Some(variable.clone())
        }
        _ => None,
    }
}
