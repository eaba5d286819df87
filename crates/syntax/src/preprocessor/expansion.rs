//! Macro expansion.
//!
//! A token from a macro's body takes the span of the whole use. That use may itself come from a body, so the span is
//! always the outermost one. A token from an argument keeps its own.

use std::rc::Rc;

use base::{Span, limits, message};

use super::Preprocessor;
use super::macros::{Dynamic, Macro};
use crate::token::{Kind, Token, Word};
use crate::{Result, error, too_deep};

struct Use<'a> {
    name: Token,
    span: Span,
    definition: &'a Macro,
    arguments: Vec<Vec<Token>>,
    /// Each argument with its own macros expanded, once that has been needed.
    expanded: Vec<Option<Vec<Token>>>,
    omits_variadic: bool,
}

impl Use<'_> {
    fn place(&self, token: Token) -> Token {
        Token { span: self.span, from_macro: Some(self.name.word), ..token }
    }
}

impl Preprocessor<'_> {
    pub(super) fn next_expanded(&mut self) -> Token {
        loop {
            let token = self.next_raw();
            let Some(definition) = self.macro_named(token).filter(|_| !token.is_painted).cloned() else { return token };
            match self.expand(token, definition) {
                Ok(Some(token)) => return token,
                Ok(None) => {}
                Err(problem) => self.report(*problem),
            }
        }
    }

    /// Runs `read` on `tokens` alone: after them it sees [`Kind::End`].
    pub(super) fn isolated<T>(&mut self, tokens: &[Token], read: impl FnOnce(&mut Self) -> T) -> T {
        let outside = self.pending.len();
        self.pending.push(self.end);
        self.pending.extend(tokens.iter().rev());
        let result = read(self);
        while self.pending.len() > outside && !self.stopped {
            self.next_raw();
        }
        result
    }

    pub(super) fn expand_all(&mut self, tokens: &[Token]) -> Vec<Token> {
        self.isolated(tokens, |this| {
            std::iter::from_fn(|| Some(this.next_expanded()).filter(|token| token.kind != Kind::End)).collect()
        })
    }

    /// Returns the token to hand on, or nothing if the replacement is now pending.
    fn expand(&mut self, name: Token, definition: Rc<Macro>) -> Result<Option<Token>> {
        if let Some(dynamic) = definition.dynamic {
            return self.expand_dynamic(name, dynamic);
        }
        let mut usage = Use {
            name,
            span: name.span,
            definition: &definition,
            arguments: Vec::new(),
            expanded: Vec::new(),
            omits_variadic: false,
        };
        if let Some(parameters) = &definition.parameters {
            let next = self.next_raw();
            if !next.is("(") {
                self.pending.push(next);
                return Ok(Some(name));
            }
            self.collect_arguments(&mut usage, parameters.len())?;
        }
        let mut replacement = self.substitute(&mut usage, &definition.body)?;
        replacement.retain(|token| token.kind != Kind::Placemarker);
        if let Some(first) = replacement.first_mut() {
            (first.starts_line, first.follows_space) = (name.starts_line, name.follows_space);
        }
        self.pending.push(Token::new(Kind::EndOfMacro, Word::EMPTY, name.span));
        self.pending.extend(replacement.into_iter().rev());
        definition.is_expanding.set(true);
        self.expanding.push(definition);
        Ok(None)
    }

    fn expand_dynamic(&mut self, name: Token, dynamic: Dynamic) -> Result<Option<Token>> {
        let (line_shift, renamed) = self.files.last().map_or((0, None), |file| (file.line_shift, file.renamed));
        let (kind, text) = match (dynamic, renamed) {
            (Dynamic::Line, _) => (Kind::Number, (i64::from(self.sources.line(name.span)) + line_shift).to_string()),
            (Dynamic::File, Some(renamed)) => (Kind::String, self.words.text(renamed).to_string()),
            (Dynamic::File, None) => {
                (Kind::String, format!("\"{}\"", escaped(&self.sources.file(name.span.file).name)))
            }
            (Dynamic::Counter, _) => {
                self.counter += 1;
                (Kind::Number, (self.counter - 1).to_string())
            }
            // In an argument it waits until it stands in its place, since `unroll` belongs to the token after it.
            (Dynamic::Pragma, _) if self.argument_depth == 0 => return self.pragma_operator(name).map(|()| None),
            (Dynamic::Pragma | Dynamic::Query, _) => return Ok(Some(name)),
        };
        let token = Token { kind, word: self.words.intern(&text), ..name };
        self.spend_on(&[token], name.span);
        Ok(Some(token))
    }

    fn collect_arguments(&mut self, usage: &mut Use<'_>, wanted: usize) -> Result<()> {
        let is_variadic = usage.definition.is_variadic;
        let (mut argument, mut depth) = (Vec::new(), 0);
        loop {
            let token = self.next_raw();
            self.spend(1, usage.span);
            match token.fixed() {
                _ if token.kind == Kind::End => {
                    self.pending.push(token);
                    let broken =
                        usage.arguments.iter().flatten().chain(&argument).find_map(|&it| self.words.broken(it));
                    let unclosed = || error(usage.span, message!("macro-use-unclosed", name = self.text(usage.name)));
                    return Err(broken.unwrap_or_else(unclosed));
                }
                ")" if depth == 0 => {
                    usage.span = usage.span.to(token.span);
                    break;
                }
                "," if depth == 0 && !(is_variadic && usage.arguments.len() + 1 == wanted) => {
                    usage.arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            argument.push(token);
        }
        let is_empty = usage.arguments.is_empty() && argument.is_empty();
        if !(is_empty && wanted == usize::from(is_variadic)) {
            usage.arguments.push(argument);
        }
        let given = usage.arguments.len();
        usage.omits_variadic = is_variadic && given + 1 == wanted;
        if given != wanted && !usage.omits_variadic {
            let (name, wanted) = (self.text(usage.name), wanted - usize::from(is_variadic));
            return Err(error(
                usage.span,
                message!("macro-argument-count", name = name, wanted = wanted, given = given),
            ));
        }
        usage.arguments.resize(wanted, Vec::new());
        usage.expanded.resize(wanted, None);
        Ok(())
    }

    fn expanded_argument(&mut self, usage: &mut Use<'_>, index: usize) -> Result<Vec<Token>> {
        if usage.expanded[index].is_none() {
            usage.expanded[index] = Some(self.deeper(usage.span, |this| Ok(this.expand_all(&usage.arguments[index])))?);
        }
        Ok(usage.expanded[index].clone().unwrap_or_default())
    }

    pub(super) fn deeper<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.argument_depth >= limits::NESTING_DEPTH {
            return Err(too_deep(span));
        }
        self.argument_depth += 1;
        let result = read(self);
        self.argument_depth -= 1;
        result
    }

    fn substitute(&mut self, usage: &mut Use<'_>, mut body: &[Token]) -> Result<Vec<Token>> {
        let mut out: Vec<Token> = Vec::with_capacity(body.len());
        while !body.is_empty() && !self.stopped {
            let mut pastes = body[0].is("##");
            body = &body[usize::from(pastes)..];
            let Some(&first) = body.first() else { break };
            let is_variadic_parameter = usage.definition.is_variadic
                && usage.definition.parameter(first).is_some_and(|index| index + 1 == usage.arguments.len());
            let start = out.len();
            self.substitute_one(usage, &mut body, pastes, &mut out)?;
            if out.len() == start {
                out.push(Token::new(Kind::Placemarker, Word::EMPTY, usage.span));
            }
            (out[start].starts_line, out[start].follows_space) = (false, first.follows_space);
            self.spend_on(&out[start..], usage.span);
            pastes &= start > 0;
            // GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if there are no such arguments.
            if pastes && is_variadic_parameter && out[start - 1].is(",") {
                if usage.omits_variadic {
                    out.remove(start - 1);
                }
            } else if pastes {
                let right = out.remove(start);
                out[start - 1] = self.paste(usage, out[start - 1], right)?;
            }
        }
        Ok(out)
    }

    /// Takes one token, parameter, `#parameter` or `__VA_OPT__(...)` off `body`, and appends what it stands for.
    fn substitute_one(
        &mut self,
        usage: &mut Use<'_>,
        body: &mut &[Token],
        raw: bool,
        out: &mut Vec<Token>,
    ) -> Result<()> {
        let token = body[0];
        *body = &body[1..];
        let definition = usage.definition;
        if let Some(index) = definition.parameter(token) {
            if raw || body.first().is_some_and(|next| next.is("##")) {
                out.extend(&usage.arguments[index]);
            } else {
                out.extend(self.expanded_argument(usage, index)?);
            }
        } else if token.is("#") && definition.parameters.is_some() {
            if !body.first().is_some_and(|&next| definition.parameter(next).is_some() || self.is_va_opt(usage, next)) {
                return Err(error(token.span, message!("macro-hash-without-parameter")));
            }
            let mut operand = Vec::new();
            self.substitute_one(usage, body, true, &mut operand)?;
            out.push(Token { kind: Kind::String, word: self.stringize(&operand), ..usage.place(token) });
        } else if self.is_va_opt(usage, token) {
            let close =
                closing_parenthesis(body).ok_or_else(|| error(token.span, message!("macro-va-opt-malformed")))?;
            let optional = &body[1..close];
            *body = &body[close + 1..];
            if !self.expanded_argument(usage, usage.arguments.len() - 1)?.is_empty() {
                out.extend(self.deeper(usage.span, |this| this.substitute(usage, optional))?);
            }
        } else {
            out.push(usage.place(token));
        }
        Ok(())
    }

    fn is_va_opt(&self, usage: &Use<'_>, token: Token) -> bool {
        usage.definition.is_variadic && self.text(token) == "__VA_OPT__"
    }

    fn stringize(&mut self, tokens: &[Token]) -> Word {
        let mut text = String::from('"');
        for &token in tokens.iter().filter(|token| token.kind != Kind::Placemarker) {
            if token.follows_space && text.len() > 1 {
                text.push(' ');
            }
            match token.kind {
                Kind::String | Kind::Character => text.push_str(&escaped(self.text(token))),
                _ => text.push_str(self.text(token)),
            }
        }
        text.push('"');
        self.spend(text.len(), tokens.first().unwrap_or(&self.end).span);
        self.words.intern(&text)
    }

    fn paste(&mut self, usage: &Use<'_>, left: Token, right: Token) -> Result<Token> {
        let pasted = match (left.kind, right.kind) {
            (_, Kind::Placemarker) => left,
            (Kind::Placemarker, _) => right,
            _ => {
                let text = format!("{}{}", self.text(left), self.text(right));
                self.spend(text.len(), usage.span);
                let origin = Token { built_in: left.built_in && right.built_in, ..usage.place(left) };
                let [only] = self.tokens_of(&text, origin)[..] else {
                    let (left, right) = (self.text(left), self.text(right));
                    return Err(error(usage.span, message!("macro-paste-invalid", left = left, right = right)));
                };
                only
            }
        };
        Ok(Token { follows_space: left.follows_space, ..pasted })
    }
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
}

/// The index of the `)` that closes the `(` with which `tokens` begin.
fn closing_parenthesis(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let closed = tokens.iter().position(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth <= 0
    });
    closed.filter(|&close| close > 0)
}
