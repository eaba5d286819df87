//! Words a mistake by its likely cause, and finds where to go on after it.

use base::{Edit, Message, ProblemKind, Span, limits, message};

use super::Parser;
use super::scopes::{Meaning, ScopeKind};
use super::specifiers::{Head, is_specifier, is_type_keyword};
use crate::token::{Kind, Token};
use crate::tree::{Ident, Name, Type, TypeKind};
use crate::{Failure, Result, error, limit, spelling, unsupported};

/// Keywords of later standards and of extensions, which C++17 reads as plain names.
const FOREIGN_KEYWORDS: &[&str] =
    &["concept", "requires", "consteval", "constinit", "co_await", "co_yield", "co_return", "__label__"];

const CUDA_QUALIFIERS: &[&str] =
    &["__global__", "__device__", "__host__", "__shared__", "__constant__", "__managed__", "__forceinline__"];

const OFTEN_MISSPELLED: &[&str] = &[
    "return", "while", "else", "for", "switch", "case", "const", "unsigned", "static", "extern", "struct", "typedef",
    "using",
];

fn replacing(token: &Token, text: &str, message: Message) -> Failure {
    let repair = token.from_macro.is_none().then(|| Edit { span: token.span, text: text.to_owned() });
    error(token.span, message).with_repair(repair.into_iter().collect()).into()
}

impl Parser<'_> {
    /// The deeper cause of an error at the current token, if there is one, else `plain`.
    pub(super) fn unexpected(&self, plain: Failure) -> Failure {
        let (token, previous) = (self.token(), self.previous());
        if self.context.is_trial {
            return plain;
        }
        if let Some(broken) = self.unit.words.broken(*token) {
            return broken;
        }
        if let Some(word) = [previous, token].into_iter().find(|word| FOREIGN_KEYWORDS.contains(&&**self.text(word))) {
            return unsupported(word.span, self.text(word));
        }
        match (previous.fixed(), token.fixed(), token.from_macro) {
            ("<=", ">", _) => unsupported(previous.span.to(token.span), "<=>"),
            (_, found @ (";" | "="), Some(name)) if self.is_at_edge_of_macro() => error(
                token.span,
                message!("macro-holds-punctuation", name = &**self.unit.words.text(name), found = found),
            ),
            (before, _, Some(name)) if token.kind == Kind::Number && is_type_keyword(before) => {
                error(token.span, message!("macro-as-name", name = &**self.unit.words.text(name)))
            }
            _ => plain,
        }
    }

    /// As in `#define N 8;` and `#define N = 8`.
    fn is_at_edge_of_macro(&self) -> bool {
        let neighbour = if self.is(";") { self.ahead(1) } else { self.previous() };
        neighbour.from_macro != self.token().from_macro
    }

    pub(super) fn expected(&self, what: Message) -> Failure {
        let (token, previous) = (self.token(), self.previous());
        let shown = |token: &Token| self.text(token).chars().take(40).collect::<String>();
        let ends_line_early = token.starts_line && !previous.built_in && !matches!(previous.fixed(), ";" | "{" | "}");
        self.unexpected(if (ends_line_early && self.at > 0) || token.kind == Kind::End {
            error(previous.span, message!("expected-after", what = what, previous = shown(previous)))
        } else {
            error(token.span, message!("expected-before", what = what, found = shown(token)))
        })
    }

    pub(super) fn missing(&self, fixed: &str) -> Failure {
        self.expected(message!("expected-token", token = fixed))
    }

    pub(super) fn missing_name(&self) -> Failure {
        let token = self.token();
        match (token.kind, token.from_macro) {
            (Kind::Keyword, _) if !token.starts_line && !self.ahead(1).is_identifier() => {
                error(token.span, message!("keyword-as-name", word = token.fixed()))
            }
            (Kind::Number | Kind::String, Some(name)) => {
                error(token.span, message!("macro-as-name", name = &**self.unit.words.text(name)))
            }
            _ => self.expected(message!("expected-name")),
        }
    }

    pub(super) fn unclosed(&self, opening: &Token, close: &str) -> Failure {
        let ends_statement = matches!(self.fixed(), ";" | "{" | "}") || self.token().starts_line;
        if !ends_statement || close == ":" {
            return self.missing(close);
        }
        let problem = error(self.previous().span, message!("bracket-unclosed", open = opening.fixed(), close = close));
        self.unexpected(problem.also_at(opening.span).into())
    }

    /// After an item of a list that neither goes on nor ends.
    pub(super) fn may_lack_comma(&self) -> bool {
        self.begins_operand_only(self.at) || is_specifier(self.fixed())
    }

    pub(super) fn type_as_value(&self) -> Failure {
        let token = self.token();
        if token.starts_line && !matches!(self.previous().fixed(), "(" | ",") {
            return self.expected(message!("expected-value"));
        }
        error(token.span, message!("type-as-value", name = token.fixed()))
    }

    /// At a type keyword that follows another type.
    pub(super) fn two_types(&self, earlier: &Type) -> Failure {
        let TypeKind::Named(name) = &earlier.kind else { return self.missing_name() };
        let Some(word) = name.as_identifier().filter(|_| self.resolve(name).is_none()) else {
            return self.missing_name();
        };
        let token = Token { span: name.span, ..*self.previous() };
        let bare = word.trim_matches('_');
        let qualifier =
            CUDA_QUALIFIERS.iter().copied().find(|it| spelling::nearest(bare, &[it.trim_matches('_')]).is_some());
        match qualifier.or_else(|| spelling::nearest(word, OFTEN_MISSPELLED)) {
            _ if FOREIGN_KEYWORDS.contains(&&**word) => unsupported(name.span, word),
            Some(meant) => replacing(&token, meant, message!("keyword-misspelled", found = &**word, meant = meant)),
            None => error(name.span, message!("unknown-word-before-type", found = &**word)),
        }
    }

    /// `retrun 0;`, `If (a) {`, `esle {`: an undeclared word near a keyword, in text that no other reading fits.
    pub(super) fn refuse_misspelled_keyword(&mut self) -> Result<()> {
        let (token, next) = (self.token(), self.ahead(1));
        if !token.is_identifier() {
            return Ok(());
        }
        let word = self.text(token);
        if self.resolve(&Name::simple(Ident { text: word.clone(), span: token.span })).is_some() {
            return Ok(());
        }
        let candidates: &[&str] = match next.kind {
            Kind::Number | Kind::String | Kind::Character => &["return", "case"],
            _ if next.is("{") || next.is("if") => &["else", "do"],
            _ if next.is("(") => {
                let after = self.after_brackets(self.at + 1);
                let holds_semicolon = self.token_at(after).is(";") && !self.token_at(after - 1).is(")");
                if self.token_at(after).is("{") || holds_semicolon { &["if", "for", "while", "switch"] } else { &[] }
            }
            _ => &[],
        };
        match spelling::nearest(word, candidates) {
            Some(meant) => Err(replacing(token, meant, message!("keyword-misspelled", found = &**word, meant = meant))),
            None => Ok(()),
        }
    }

    /// Outside functions, refuses what can only be a statement.
    pub(super) fn refuse_misplaced_statement(&mut self) -> Result<()> {
        let token = self.token();
        if token.is("{") && self.previous().is(";") && self.token_at(self.at.saturating_sub(2)).is(")") {
            return Err(replacing(self.previous(), "", message!("semicolon-before-body")));
        }
        let is_statement = matches!(token.fixed(), "if" | "else" | "for" | "while" | "do" | "switch" | "return" | "{")
            || (token.is_identifier() && matches!(self.ahead(1).fixed(), "=" | "<<" | "." | "->" | "[" | "++" | "+="))
                && !self.ahead(2).is("[");
        if is_statement {
            Err(self.unexpected(error(token.span, message!("statement-outside-function"))))
        } else {
            Ok(())
        }
    }

    /// Deals with a head whose "type" is really the declared name or a called function, and with an empty one.
    pub(super) fn refuse_unfinished_head(&mut self, head: &mut Head, start: usize) -> Result<()> {
        let name = match &head.ty {
            None if self.at == start && !self.at_name() && !self.is("~") => {
                return Err(self.expected(message!("expected-declaration")));
            }
            Some(Type { kind: TypeKind::Named(name), .. }) if !self.context.is_trial => name,
            _ => return Ok(()),
        };
        if self.resolve(name).is_some_and(|entity| entity.meaning == Meaning::Type) {
            return self.refuse_deduction_guide();
        }
        if let Some(word) = name.as_identifier().filter(|word| FOREIGN_KEYWORDS.contains(&&***word)) {
            return Err(unsupported(name.span, word));
        }
        if matches!(self.fixed(), "=" | ";" | "," | "[") && self.at > start + 1 && name.as_identifier().is_some() {
            return Err(error(name.span, message!("declaration-without-type")));
        }
        if !self.is("(")
            || (matches!(self.ahead(1).fixed(), "*" | "&") && self.ahead(3).is(")") && !self.ahead(4).is(";"))
        {
            return Ok(());
        }
        let after = self.after_brackets(self.at);
        if self.at == start + 1 && !self.token_at(after).is("{") && self.home_kind() == ScopeKind::Namespace {
            return Err(error(name.span, message!("call-outside-function")));
        }
        if name.as_identifier().is_some() {
            self.at -= 1;
            head.ty = None;
        }
        Ok(())
    }

    /// The `;` that ends a statement. If it is missing at the end of a line, parsing goes on as if it were there.
    pub(super) fn semicolon(&mut self) -> Result<()> {
        if self.eat(";") {
            return Ok(());
        }
        let (token, previous) = (self.token(), self.previous());
        if matches!(token.fixed(), ")" | "]") {
            return Err(error(token.span, message!("bracket-unopened", close = token.fixed())));
        }
        let ends_line = token.starts_line || token.is("}");
        if !ends_line || self.context.is_trial {
            return Err(self.missing(";"));
        }
        let is_written_last = previous.span.file != token.span.file || previous.span.end <= token.span.start;
        let insertion = Edit { span: Span { start: previous.span.end, ..previous.span }, text: ";".to_owned() };
        let message =
            if previous.is("}") { message!("semicolon-missing-after-brace") } else { message!("semicolon-missing") };
        let missing = error(previous.span, message.clone())
            .with_repair(is_written_last.then_some(insertion).into_iter().collect());
        let problem = self.unexpected(missing.into());
        if problem.message == message { self.report(problem) } else { Err(problem) }
    }

    /// Records a problem. Fails if parsing should stop here.
    pub(super) fn report(&mut self, problem: Failure) -> Result<()> {
        if problem.kind == ProblemKind::Limit {
            return Err(problem);
        }
        if self.problems.len() >= limits::SYNTAX_PROBLEMS {
            return Err(limit(self.token().span, message!("limit-problems", limit = limits::SYNTAX_PROBLEMS)));
        }
        let problem = self.blank_before().unwrap_or(problem);
        // One mistake shows again at each use of its macro, or when a lambda is read a second time.
        let is_repeat = |(at, earlier): &(usize, Failure)| {
            let in_same_macro = self.token().from_macro.is_some_and(|name| self.token_at(*at).from_macro == Some(name));
            earlier.spans.first() == problem.spans.first()
                || (in_same_macro && earlier.message == problem.message && problem.repair.is_empty())
        };
        if !self.problems.iter().any(is_repeat) {
            self.problems.push((self.at, problem));
        }
        Ok(())
    }

    /// An exercise's blank in the statement just read, which explains any error there.
    fn blank_before(&self) -> Option<Failure> {
        let mut statement =
            self.tokens[..self.at].iter().rev().take_while(|token| !matches!(token.fixed(), ";" | "{" | "}"));
        let blank = statement.find(|token| matches!(&**self.text(token), "FIXME" | "TODO"))?;
        Some(error(blank.span, message!("blank-left", name = &**self.text(blank))))
    }

    /// Parses one statement or declaration. If that fails, records why and moves past it.
    pub(super) fn recovering(&mut self, parse: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let start = self.at;
        if let Err(problem) = parse(self) {
            self.report(problem)?;
            let failed_at = std::mem::replace(&mut self.at, start);
            // What is left of a line after an error is seldom worth another.
            while !self.at_closing_brace()
                && (self.at <= failed_at || !self.token().starts_line || matches!(self.fixed(), "else" | "catch"))
            {
                self.skip_piece();
            }
        }
        Ok(())
    }

    /// Moves past the next `;` or block that ends a statement.
    fn skip_piece(&mut self) {
        let mut semicolons_in_head = 0;
        let mut parentheses = 0usize;
        while !self.at_closing_brace() {
            let token = self.bump();
            match token.fixed() {
                _ if token.is("for")
                    || (token.is_identifier() && spelling::nearest(self.text(token), &["for"]).is_some()) =>
                {
                    (semicolons_in_head, parentheses) = (if self.is("(") { 2 } else { 0 }, 0);
                }
                "(" => parentheses += 1,
                ")" => parentheses = parentheses.saturating_sub(1),
                ";" if semicolons_in_head > 0 && parentheses > 0 => semicolons_in_head -= 1,
                ";" => return,
                "{" => {
                    self.at = self.unit.braces[&(self.at - 1)] + 1;
                    let is_statement_next =
                        self.token().starts_line || is_type_keyword(self.fixed()) || self.is("else");
                    if is_statement_next && !matches!(self.fixed(), ";" | "," | ")") {
                        return;
                    }
                }
                // It holds the rest of its line, with the `;`.
                _ if token.kind == Kind::Unclosed && self.text(token).trim_end().ends_with(';') => return,
                _ => {}
            }
        }
    }
}
