//! Function bodies, which are not always parsed where they stand.
//!
//! A member function's waits for the end of its class, whose later members it can use. One in a built-in header waits
//! until the compiler asks for it, which for most of them is never.

use std::cell::{Cell, OnceCell};
use std::fmt;
use std::rc::Rc;

use base::Problem;

use super::names::Place;
use super::scopes::ScopeId;
use super::{Angles, Context, Parser, Unit};
use crate::Result;
use crate::token::Kind;
use crate::tree::{Code, MemberInit};

pub struct Body {
    code: OnceCell<Result<Code>>,
    /// Where the body starts, until it is parsed.
    place: Cell<Option<(Rc<Unit>, usize, ScopeId)>>,
}

impl Body {
    pub(super) fn parsed(code: Code) -> Rc<Self> {
        Rc::new(Self { code: OnceCell::from(Ok(code)), place: Cell::new(None) })
    }

    /// Fails only for a mistake in a built-in header; those in the user's files are in [`crate::Parsed::problems`].
    pub fn code(&self) -> Result<&Code, &Problem> {
        let code = self.code.get_or_init(|| {
            let (unit, at, scope) = self.place.take().expect("a body has its code or its place");
            let mut parser = Parser::new(&unit, at, scope);
            let code = parser.code(scope);
            parser.problems.into_iter().next().map_or(code, |(_, problem)| Err(problem))
        });
        code.as_ref().map_err(|problem| &**problem)
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.code() {
            Ok(code) => code.fmt(out),
            Err(problem) => problem.fmt(out),
        }
    }
}

impl Parser<'_> {
    pub(super) fn body(&mut self, parameters: ScopeId) -> Result<Rc<Body>> {
        let is_built_in = self.token().built_in;
        if !is_built_in && !self.context.in_class {
            return self.code(parameters).map(Body::parsed);
        }
        let body =
            Rc::new(Body { code: OnceCell::new(), place: Cell::new(Some((self.unit.clone(), self.at, parameters))) });
        self.skip_body()?;
        if !is_built_in {
            self.waiting.push(body.clone());
        }
        Ok(body)
    }

    fn skip_body(&mut self) -> Result<()> {
        let start = self.at;
        loop {
            match self.fixed() {
                // After a name, a brace initialises a member.
                "{" if self.at == start || matches!(self.previous().fixed(), ")" | "}" | "...") => {
                    self.at = self.unit.braces[&self.at] + 1;
                    return Ok(());
                }
                "(" | "{" => self.at = self.after_brackets(self.at),
                ";" | "}" => return Err(self.missing("{")),
                _ if self.token().kind == Kind::End => return Err(self.missing("{")),
                _ => self.at += 1,
            }
        }
    }

    /// Parses the bodies that have been waiting since there were `first` of them.
    pub(super) fn parse_waiting_bodies(&mut self, first: usize) -> Result<()> {
        let resume = self.at;
        for body in self.waiting.split_off(first) {
            let Some((_, at, scope)) = body.place.take() else { continue };
            self.at = at;
            let code = self.code(scope);
            let failure = code.as_ref().err().cloned();
            body.code.get_or_init(|| code);
            failure.map_or(Ok(()), |failure| self.report(failure))?;
        }
        self.at = resume;
        Ok(())
    }

    /// code: (`:` member-init (`,` member-init)*)? block
    pub(super) fn code(&mut self, scope: ScopeId) -> Result<Code> {
        let inside = Context { scope, angles: Angles::Nothing, is_trial: false, is_extern_c: false, in_class: false };
        self.with(inside, |this| {
            let mut initializers = Vec::new();
            while this.eat(if initializers.is_empty() { ":" } else { "," }) {
                let start = this.at;
                let name = this.name(Place::Type)?;
                let init = this.direct_initializer()?.ok_or_else(|| this.missing("("))?;
                initializers.push(MemberInit {
                    name,
                    init,
                    is_expansion: this.eat("..."),
                    span: this.span_from(start),
                });
            }
            Ok(Code { initializers, block: this.block()? })
        })
    }
}
