//! Tokens to tree, by recursive descent.
//!
//! C++ cannot be parsed without knowing which names are types and templates, so the parser keeps that much in
//! [`scopes`]. Where the names do not settle a choice it tries one reading and backs up. The tokens wasted that way are
//! counted against a limit, as is the height of the tree.

mod attributes;
mod bodies;
mod classes;
mod declarations;
mod declarators;
mod errors;
mod expressions;
mod lambdas;
mod launches;
mod lookahead;
mod names;
mod primaries;
mod scopes;
mod specifiers;
mod statements;
mod templates;

use std::cell::RefCell;
use std::rc::Rc;

use base::{Problem, ProblemKind, Span, limits, message};
use rustc_hash::FxHashMap;

use crate::braces::Braces;
use crate::preprocessor::Packing;
use crate::token::{Kind, Token, Words};
use crate::tree::{Decl, Ident, Symbol};
use crate::{Result, limit, too_deep};
pub use bodies::Body;
use scopes::{ScopeId, Scopes};

pub fn parse(
    tokens: Vec<Token>,
    words: Words,
    braces: Braces,
    packing: Packing,
    problems: &mut Vec<Problem>,
) -> Vec<Decl> {
    let unit = Rc::new(Unit { tokens, words, braces, packing, scopes: RefCell::new(Scopes::new()) });
    let mut parser = Parser::new(&unit, 0, ScopeId::GLOBAL);
    let mut decls = Vec::new();
    let fatal = parser.declarations(&mut decls).err();
    // Member functions are parsed after the rest of their class.
    parser.problems.sort_by_key(|&(at, _)| at);
    problems.extend(parser.problems.into_iter().map(|(_, problem)| problem).chain(fatal).map(|problem| *problem));
    decls
}

/// What is needed to parse any part of the program, now or later.
struct Unit {
    tokens: Vec<Token>,
    words: Words,
    braces: Braces,
    packing: Packing,
    scopes: RefCell<Scopes>,
}

/// What a `>` would close, outside any brackets.
#[derive(Clone, Copy, PartialEq)]
enum Angles {
    Nothing,
    Template,
    Launch,
}

/// The part of the parser's state that backing up and recovering restore.
#[derive(Clone, Copy)]
struct Context {
    scope: ScopeId,
    angles: Angles,
    /// Inside [`Parser::attempt`], where a mistake only means that the other reading is right.
    is_trial: bool,
    is_extern_c: bool,
    in_class: bool,
}

struct Parser<'a> {
    unit: &'a Rc<Unit>,
    tokens: &'a [Token],
    at: usize,
    context: Context,
    /// How deep in the tree the current node lies, and the deepest that anything within it does.
    depth: usize,
    deepest: usize,
    wasted: usize,
    /// Lists of template arguments by the position of their `<`, so that backing up never parses one twice.
    argument_lists: FxHashMap<usize, templates::ArgumentList>,
    /// Bodies of member functions, to parse when their class is complete.
    waiting: Vec<Rc<Body>>,
    /// Each with the position at which it was found.
    problems: Vec<(usize, crate::Failure)>,
}

impl<'a> Parser<'a> {
    fn new(unit: &'a Rc<Unit>, at: usize, scope: ScopeId) -> Self {
        Self {
            unit,
            tokens: &unit.tokens,
            at,
            context: Context { scope, angles: Angles::Nothing, is_trial: false, is_extern_c: false, in_class: false },
            depth: 0,
            deepest: 0,
            wasted: 0,
            argument_lists: FxHashMap::default(),
            waiting: Vec::new(),
            problems: Vec::new(),
        }
    }

    fn token_at(&self, index: usize) -> &'a Token {
        &self.tokens[index.min(self.tokens.len() - 1)]
    }

    #[inline(always)]
    fn token(&self) -> &'a Token {
        self.token_at(self.at)
    }

    fn ahead(&self, count: usize) -> &'a Token {
        self.token_at(self.at + count)
    }

    fn previous(&self) -> &'a Token {
        self.token_at(self.at.saturating_sub(1))
    }

    fn fixed(&self) -> &'static str {
        self.token().fixed()
    }

    /// Inlined also where size comes first, since the comparison is then with a constant.
    #[inline(always)]
    fn is(&self, fixed: &str) -> bool {
        self.fixed() == fixed
    }

    fn text(&self, token: &Token) -> &'a Symbol {
        self.unit.words.text(token.word)
    }

    /// For words such as `final`, which are keywords only in some places.
    fn is_word(&self, word: &str) -> bool {
        **self.text(self.token()) == *word
    }

    fn at_closing_brace(&self) -> bool {
        self.is("}") || self.token().kind == Kind::End
    }

    fn bump(&mut self) -> &'a Token {
        let token = self.token();
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    fn eat(&mut self, fixed: &str) -> bool {
        let found = self.is(fixed);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, fixed: &str) -> Result<()> {
        if self.eat(fixed) { Ok(()) } else { Err(self.missing(fixed)) }
    }

    fn eat_identifier(&mut self) -> Option<Ident> {
        let token = self.token().is_identifier().then(|| self.bump())?;
        Some(Ident { text: self.text(token).clone(), span: token.span })
    }

    fn identifier(&mut self) -> Result<Ident> {
        self.eat_identifier().ok_or_else(|| self.missing_name())
    }

    /// From the token at `start` to the last one read.
    fn span_from(&self, start: usize) -> Span {
        let first = self.token_at(start).span;
        if self.at > start { first.to(self.previous().span) } else { first }
    }

    /// The position after the bracket that closes the one at `open`, or that of whatever shows it to be unclosed.
    fn after_brackets(&mut self, open: usize) -> usize {
        let (mut at, mut depth) = (open, 0);
        loop {
            match self.token_at(at).fixed() {
                "(" | "[" => depth += 1,
                ")" | "]" => depth -= 1,
                "{" => at = self.unit.braces[&at],
                ";" | "}" => return at,
                _ if self.token_at(at).kind == Kind::End => return at,
                _ => {}
            }
            at += 1;
            self.wasted += 1;
            if depth <= 0 {
                return at;
            }
        }
    }

    fn with<T>(&mut self, context: Context, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.context, context);
        let result = parse(self);
        self.context = outer;
        result
    }

    fn within<T>(&mut self, scope: ScopeId, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.with(Context { scope, ..self.context }, parse)
    }

    /// `open`, what `parse` reads, and `close`.
    fn between<T>(&mut self, open: &str, close: &str, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let opening = self.token();
        self.expect(open)?;
        let inside = self.with(Context { angles: Angles::Nothing, ..self.context }, parse)?;
        if self.eat(close) { Ok(inside) } else { Err(self.unclosed(opening, close)) }
    }

    /// Items between brackets, separated by commas. Only braces allow a comma after the last.
    fn list<T>(&mut self, open: &str, close: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.between(open, close, |this| {
            let mut items = Vec::new();
            let mut continues = !this.is(close);
            while continues {
                items.push(item(this)?);
                continues = this.eat(",") && !(close == "}" && this.is(close));
            }
            if !this.is(close) && this.may_lack_comma() {
                return Err(this.expected(message!("expected-comma-or", close = close)));
            }
            Ok(items)
        })
    }

    /// Parses a node one level down in the tree.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.wasted > limits::PARSER_BACKTRACKING {
            return Err(limit(self.token().span, message!("limit-backtracking")));
        }
        self.depth += 1;
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let result = if self.depth > limits::NESTING_DEPTH { Err(too_deep(self.token().span)) } else { parse(self) };
        self.depth -= 1;
        self.deepest = self.deepest.max(outer);
        result
    }

    /// Notes that all of the current node so far becomes the child of a new one, as `a + b` does in `a + b + c`.
    fn sink(&mut self) -> Result<()> {
        self.deepest += 1;
        if self.deepest > limits::NESTING_DEPTH { Err(too_deep(self.token().span)) } else { Ok(()) }
    }

    fn rewind(&mut self, start: usize) {
        self.wasted += self.at - start;
        self.at = start;
    }

    /// Tries one reading of the text. If that is a syntax error, gives `None` and leaves the position as it was.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let (start, deepest) = (self.at, self.deepest);
        match self.with(Context { is_trial: true, ..self.context }, parse) {
            Ok(parsed) => Ok(Some(parsed)),
            Err(problem) if problem.kind == ProblemKind::Compile => {
                self.rewind(start);
                self.deepest = deepest;
                Ok(None)
            }
            Err(problem) => Err(problem),
        }
    }

    /// Fails an attempt unless its reading `fits`.
    fn require(&self, fits: bool) -> Result<()> {
        if fits { Ok(()) } else { Err(self.expected(message!("expected-value"))) }
    }
}
