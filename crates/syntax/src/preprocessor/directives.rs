//! Lines that begin with `#`.

use base::{Edit, Problem, Severity, Span, limits, message};

use super::Preprocessor;
use crate::token::{Kind, Token};
use crate::{Include, Result, error, spelling, unsupported};

/// An `#if` whose `#endif` is yet to come.
pub struct Conditional {
    pub span: Span,
    was_taken: bool,
    has_else: bool,
}

const DIRECTIVES: &[&str] =
    &["include", "define", "undef", "ifdef", "ifndef", "elif", "else", "endif", "pragma", "error"];

impl Preprocessor<'_> {
    pub(super) fn warn(&mut self, warning: Problem) {
        // Half the room is kept for errors.
        if self.problems.len() < limits::SYNTAX_PROBLEMS / 2 {
            self.problems.push(warning);
        }
    }

    fn line_continues(&self) -> bool {
        self.files.last().is_some_and(|file| !file.lexed.tokens[file.at].starts_line)
    }

    fn rest_of_line(&mut self) -> Vec<Token> {
        std::iter::from_fn(|| self.line_continues().then(|| self.take_from_file())).collect()
    }

    /// The rest of a line that may hold prose, whose punctuation is no blemish.
    fn rest_of_prose(&mut self) -> Vec<Token> {
        let blemishes = std::mem::take(&mut self.blemishes);
        let line = self.rest_of_line();
        self.blemishes = blemishes;
        line
    }

    pub(super) fn directive(&mut self, hash: Token) -> Result<()> {
        if !self.line_continues() {
            return Ok(());
        }
        let name = self.take_from_file();
        let span = hash.span.to(name.span);
        let text = self.words.text(name.word).clone();
        let is_prose = matches!(&*text, "error" | "warning" | "pragma");
        let line = if is_prose { self.rest_of_prose() } else { self.rest_of_line() };
        match &*text {
            "define" => self.define(macro_name(&text, span, &line)?, &line[1..])?,
            "undef" => _ = self.macros.remove(&macro_name(&text, span, &line)?.word),
            "include" | "include_next" => self.include(span, &line)?,
            "if" | "ifdef" | "ifndef" => {
                let was_taken = self.branch_holds(&text, span, &line);
                self.enter_branch(Conditional { span, was_taken, has_else: false }, was_taken);
            }
            "elif" | "elifdef" | "elifndef" | "else" | "endif" => self.next_branch(&text, span, &line)?,
            "pragma" => self.pragma(Token { span, ..hash }, &line),
            "line" => self.renumber(span, &line)?,
            _ if name.kind == Kind::Number => self.renumber(span, &[&[name], &line[..]].concat())?,
            "error" => return Err(error(span, message!("directive-error", text = self.spell(&line)))),
            "warning" => {
                let warning = error(span, message!("directive-warning", text = self.spell(&line)));
                self.warn(warning.with_severity(Severity::Warning));
            }
            "ident" => {}
            "embed" | "import" | "assert" => return Err(unsupported(span, &format!("#{text}"))),
            _ => {
                return Err(match spelling::nearest(&text, DIRECTIVES) {
                    Some(meant) => error(span, message!("directive-misspelled", name = &*text, meant = meant)),
                    None => error(span, message!("directive-unknown", name = &*text)),
                });
            }
        }
        Ok(())
    }

    /// Whether the line that begins with `name` is `include <a.h>` or `define N 8`, whose `#` Markdown took.
    pub(super) fn lacks_hash(&self, name: Token) -> bool {
        let Some(file) = self.files.last().filter(|_| matches!(self.text(name), "include" | "define")) else {
            return false;
        };
        let mut line = file.lexed.tokens[file.at..].iter().take_while(|token| !token.starts_line);
        match (self.text(name), line.next(), line.last()) {
            ("include", Some(first), None) => first.kind == Kind::String,
            ("include", Some(first), Some(last)) => first.is("<") && last.is(">"),
            (_, Some(first), Some(last)) => first.is_identifier() && !last.is(";"),
            _ => false,
        }
    }

    pub(super) fn directive_without_hash(&mut self, name: Token) {
        self.rest_of_line();
        let hash = Edit { span: Span { end: name.span.start, ..name.span }, text: "#".to_owned() };
        self.report(
            error(name.span, message!("directive-without-hash", name = self.text(name))).with_repair(vec![hash]),
        );
    }

    fn branch_holds(&mut self, directive: &str, span: Span, line: &[Token]) -> bool {
        let holds = match directive {
            "else" => Ok(true),
            "if" | "elif" => self.condition(span, line),
            _ => macro_name(directive, span, line).map(|name| self.is_defined(name) != directive.ends_with("ndef")),
        };
        holds.unwrap_or_else(|problem| {
            self.report(*problem);
            false
        })
    }

    fn next_branch(&mut self, directive: &str, span: Span, line: &[Token]) -> Result<()> {
        let Some(open) = self.files.last_mut().and_then(|file| file.conditionals.pop()) else {
            return Err(error(span, message!("conditional-unopened", name = directive)));
        };
        if directive == "endif" {
            return Ok(());
        }
        if open.has_else {
            self.report(*error(span, message!("conditional-after-else", name = directive)));
        }
        let is_taken = !open.was_taken && self.branch_holds(directive, span, line);
        let has_else = directive == "else";
        self.enter_branch(Conditional { was_taken: open.was_taken || is_taken, has_else, ..open }, is_taken);
        Ok(())
    }

    /// If the branch is not taken, moves on to the directive that ends it.
    fn enter_branch(&mut self, conditional: Conditional, is_taken: bool) {
        let Some(file) = self.files.last_mut() else { return };
        file.conditionals.push(conditional);
        let mut depth = 0;
        while !is_taken && let [token, name, ..] = file.lexed.tokens[file.at..] {
            if token.starts_line && token.is("#") && !name.starts_line {
                match &**self.words.text(name.word) {
                    "if" | "ifdef" | "ifndef" => depth += 1,
                    "elif" | "elifdef" | "elifndef" | "else" | "endif" if depth == 0 => return,
                    "endif" => depth -= 1,
                    _ => {}
                }
            }
            file.at += 1;
        }
    }

    fn include(&mut self, directive: Span, line: &[Token]) -> Result<()> {
        let line = self.expand_all(line);
        let (name, angled, span) = self.header_name(directive, &line)?;
        let file = self.headers.find(self.sources, Include { name: &name, angled, span })?;
        self.open(file, span);
        Ok(())
    }

    /// The name, whether it stood in angle brackets, and its span.
    pub(super) fn header_name(&self, directive: Span, tokens: &[Token]) -> Result<(String, bool, Span)> {
        let written = match tokens {
            [] => return Err(error(directive, message!("include-without-name"))),
            [first, ..] if matches!(first.kind, Kind::String | Kind::HeaderName) => &tokens[..1],
            _ => tokens,
        };
        let (text, span) = (self.spell(written), written[0].span.to(written[written.len() - 1].span));
        let between = |open, close| text.strip_prefix(open)?.strip_suffix(close).map(str::trim);
        match between('<', '>').or_else(|| between('"', '"')) {
            Some("") => Err(error(directive.to(span), message!("include-without-name"))),
            Some(name) => Ok((name.to_owned(), text.starts_with('<'), span)),
            None => Err(error(span, message!("include-malformed"))),
        }
    }

    fn renumber(&mut self, span: Span, line: &[Token]) -> Result<()> {
        let line = self.expand_all(line);
        let number = line.first().and_then(|&number| self.text(number).parse::<u32>().ok());
        let number = number.ok_or_else(|| error(span, message!("line-malformed")))?;
        if let Some(file) = self.files.last_mut() {
            file.line_shift = i64::from(number) - i64::from(self.sources.line(span)) - 1;
            file.renamed = line.get(1).filter(|name| name.kind == Kind::String).map(|name| name.word).or(file.renamed);
        }
        Ok(())
    }
}

fn macro_name(directive: &str, span: Span, line: &[Token]) -> Result<Token> {
    let name = line.first().copied().filter(Token::is_identifier);
    name.ok_or_else(|| error(span, message!("directive-needs-name", name = directive)))
}
