//! Macro definitions.

use std::cell::Cell;
use std::rc::Rc;

use base::{Severity, Span, message};

use super::Preprocessor;
use crate::token::{Token, Word};
use crate::{Result, error};

pub struct Macro {
    pub span: Span,
    /// `None` for a macro without parentheses.
    pub parameters: Option<Vec<Word>>,
    /// The last parameter takes all remaining arguments.
    pub is_variadic: bool,
    pub body: Vec<Token>,
    pub dynamic: Option<Dynamic>,
    pub is_expanding: Cell<bool>,
    /// Real headers use reserved names so that `#define N 8` cannot break them. Ours use plain names, and instead see
    /// a user's macro only if its name is reserved, or is one that they define or test themselves.
    pub reaches_built_ins: Cell<bool>,
}

/// A macro that the preprocessor computes.
#[derive(Clone, Copy)]
pub enum Dynamic {
    Line,
    File,
    Counter,
    Pragma,
    /// `__has_include` and its kin, which mean something only in `#if`.
    Query,
}

impl Macro {
    fn new(span: Span) -> Self {
        Self {
            span,
            parameters: None,
            is_variadic: false,
            body: Vec::new(),
            dynamic: None,
            is_expanding: Cell::new(false),
            reaches_built_ins: Cell::new(true),
        }
    }

    pub fn parameter(&self, token: Token) -> Option<usize> {
        self.parameters.as_ref().filter(|_| token.is_identifier())?.iter().position(|&word| word == token.word)
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.parameters == other.parameters
            && self.body.iter().map(|token| token.word).eq(other.body.iter().map(|token| token.word))
    }
}

impl Preprocessor<'_> {
    pub(super) fn define_dynamic_macros(&mut self) {
        let span = Span { file: self.command_line, start: 0, end: 0 };
        for (name, dynamic) in [
            ("__LINE__", Dynamic::Line),
            ("__FILE__", Dynamic::File),
            ("__COUNTER__", Dynamic::Counter),
            ("_Pragma", Dynamic::Pragma),
            ("__has_include", Dynamic::Query),
            ("__has_attribute", Dynamic::Query),
            ("__has_cpp_attribute", Dynamic::Query),
            ("__has_builtin", Dynamic::Query),
        ] {
            self.macros.insert(self.words.intern(name), Rc::new(Macro { dynamic: Some(dynamic), ..Macro::new(span) }));
        }
    }

    pub(super) fn macro_named(&self, token: Token) -> Option<&Rc<Macro>> {
        if !token.is_identifier() {
            return None;
        }
        self.macros.get(&token.word).filter(|found| !token.built_in || found.reaches_built_ins.get())
    }

    pub(super) fn is_defined(&self, name: Token) -> bool {
        let found = self.macros.get(&name.word);
        found.inspect(|found| found.reaches_built_ins.update(|reaches| reaches || name.built_in)).is_some()
    }

    pub(super) fn define(&mut self, name: Token, mut rest: &[Token]) -> Result<()> {
        let mut new = Macro::new(name.span);
        if rest.first().is_some_and(|next| next.is("(") && !next.follows_space) {
            rest = self.macro_parameters(name, &rest[1..], &mut new)?;
        }
        if let Some(paste) = [rest.first(), rest.last()].into_iter().flatten().find(|token| token.is("##")) {
            return Err(error(paste.span, message!("macro-paste-at-edge")));
        }
        new.body = rest.to_vec();
        let old = self.macros.get(&name.word).cloned();
        let replaces_shared = old.as_ref().is_some_and(|old| old.reaches_built_ins.get());
        new.reaches_built_ins.set(name.built_in || replaces_shared || self.text(name).starts_with("__"));
        let by_user = |span| !self.sources.is_built_in(span);
        if let Some(old) = old.filter(|old| by_user(old.span) && by_user(name.span) && !old.is_same_as(&new)) {
            let problem = error(name.span, message!("macro-redefined", name = self.text(name)));
            self.warn(problem.with_severity(Severity::Warning).also_at(old.span));
        }
        self.macros.insert(name.word, Rc::new(new));
        Ok(())
    }

    /// Reads up to the closing parenthesis, and returns what follows it.
    fn macro_parameters<'t>(&mut self, name: Token, mut rest: &'t [Token], new: &mut Macro) -> Result<&'t [Token]> {
        let parameters = new.parameters.insert(Vec::new());
        loop {
            match rest {
                [close, body @ ..] if close.is(")") && parameters.is_empty() => return Ok(body),
                [dots, ..] if dots.is("...") => parameters.push(self.words.intern("__VA_ARGS__")),
                [parameter, after @ ..] if parameter.is_identifier() => {
                    parameters.push(parameter.word);
                    rest = after;
                }
                _ => break,
            }
            new.is_variadic = rest.first().is_some_and(|dots| dots.is("..."));
            match &rest[usize::from(new.is_variadic)..] {
                [close, body @ ..] if close.is(")") => return Ok(body),
                [comma, after @ ..] if comma.is(",") && !new.is_variadic => rest = after,
                _ => break,
            }
        }
        Err(error(rest.first().unwrap_or(&name).span, message!("macro-parameters-malformed", name = self.text(name))))
    }
}
