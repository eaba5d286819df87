//! Decides whether a type or a value comes next.

use super::Parser;
use super::names::Place;
use super::scopes::Meaning;
use super::specifiers::{is_specifier, is_type_keyword};
use crate::Result;
use crate::tree::{SegmentKind, Type, TypeKind};

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Value,
    Type,
    /// A type and `(`, which begin a cast such as `int(x)` as well as a declarator such as `int (*f)()`.
    TypeOrCast,
    /// A name that nothing declares, ending before the given position.
    Unknown(usize),
}

impl Parser<'_> {
    pub(super) fn start(&mut self) -> Result<Start> {
        let start = self.at;
        let is_type = if is_type_keyword(self.fixed()) {
            self.at += 1;
            true
        } else if self.is("decltype") {
            self.at = self.after_brackets(start + 1);
            !self.eat("::") || self.name(Place::Anywhere).map(|_| false)?
        } else if self.eat("typename") {
            self.name(Place::Type).map(|_| true)?
        } else if self.at_name() {
            let name = self.name(Place::Anywhere)?;
            let meaning = self.resolve(&name).map(|entity| entity.meaning);
            let is_identifier = matches!(name.last().kind, SegmentKind::Identifier(_));
            if !is_identifier || meaning.is_some_and(|meaning| meaning != Meaning::Type) {
                self.rewind(start);
                return Ok(Start::Value);
            }
            meaning.is_some()
        } else {
            return Ok(if is_specifier(self.fixed()) || self.at_attribute() { Start::Type } else { Start::Value });
        };
        let found = match self.fixed() {
            "{" => Start::Value,
            "(" if is_type => Start::TypeOrCast,
            _ if is_type || self.only_follows_types() => Start::Type,
            _ => Start::Unknown(self.at),
        };
        self.rewind(start);
        Ok(found)
    }

    fn after_pointers(&self, mut at: usize) -> usize {
        while matches!(self.token_at(at).fixed(), "*" | "&" | "&&" | "const" | "volatile" | "__restrict__") {
            at += 1;
        }
        at
    }

    /// Whether what comes next, such as `x` or `*)`, could not follow a value.
    fn only_follows_types(&self) -> bool {
        let token = self.token();
        let is_word = token.is_identifier() || is_specifier(token.fixed());
        let first = self.at + usize::from(self.is("("));
        let end = self.after_pointers(first);
        is_word || (end > first && matches!(self.token_at(end).fixed(), ")" | "," | ">"))
    }

    /// Whether the unknown name before `at` is followed by pointers, a name and one of `followers`, as in `T *p;`.
    pub(super) fn declares_pointer(&self, at: usize, followers: &[&str]) -> bool {
        let name = self.after_pointers(at);
        name > at && self.token_at(name).is_identifier() && followers.contains(&self.token_at(name + 1).fixed())
    }

    /// A type, if that is what stands here before a token that `ends` it. `T()` counts as a value unless
    /// `allows_function`.
    pub(super) fn type_before(&mut self, ends: &[&str], allows_function: bool) -> Result<Option<Type>> {
        match self.start()? {
            Start::Type => self.type_id().map(Some),
            Start::TypeOrCast => self.attempt(|this| {
                let ty = this.type_id()?;
                this.require(
                    ends.contains(&this.fixed()) && (allows_function || !matches!(ty.kind, TypeKind::Function(_))),
                )?;
                Ok(ty)
            }),
            Start::Value | Start::Unknown(_) => Ok(None),
        }
    }

    /// At `(`: the type in the parentheses, if there is one.
    pub(super) fn parenthesized_type(&mut self) -> Result<Option<Type>> {
        let open = self.bump();
        let inside = super::Context { angles: super::Angles::Nothing, ..self.context };
        let ty = self.with(inside, |this| match this.start()? {
            Start::Unknown(end) if this.token_at(end).is(")") && this.begins_operand_only(end + 1) => {
                this.type_id().map(Some)
            }
            _ => this.type_before(&[")"], false),
        })?;
        match ty {
            None => self.at -= 1,
            Some(_) if self.eat(")") => {}
            Some(_) => return Err(self.unclosed(open, ")")),
        }
        Ok(ty)
    }

    /// Whether the token can begin an operand, and cannot follow one.
    pub(super) fn begins_operand_only(&self, at: usize) -> bool {
        use crate::token::Kind::{Character, Identifier, Number, String};
        let token = self.token_at(at);
        matches!(token.kind, Identifier | Number | Character | String)
            || matches!(token.fixed(), "!" | "~" | "sizeof" | "this" | "true" | "false" | "nullptr" | "new")
    }
}
