//! Files to one list of tokens: directives are obeyed and macros expanded.
//!
//! Tokens come from the stack `pending` while it holds any, else from the innermost open file. Expanding a macro pushes
//! its replacement on `pending`, above a marker; until the marker is popped, the macro's own name is painted so that it
//! never expands. Only tokens read from a file can begin a directive.

mod condition;
mod directives;
mod expansion;
mod macros;
mod pragmas;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

use base::{FileId, Problem, SourceMap, Span, limits, message};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lexer::{self, Lexed};
use crate::pasted::Blemish;
use crate::token::{Kind, Token, Word, Words};
use crate::{Headers, Input, error, limit};
use directives::Conditional;
use macros::Macro;
pub use pragmas::Packing;

/// A longer name or string counts as several tokens, since each use of it is read anew.
const BYTES_PER_TOKEN: usize = 32;

pub struct Preprocessed {
    /// Keywords are settled, each `>>` is two `>`, and the last token is [`Kind::End`].
    pub tokens: Vec<Token>,
    pub words: Words,
    pub packing: Packing,
    pub blemishes: Vec<Blemish>,
    pub problems: Vec<Problem>,
    pub tests_cuda_arch: bool,
}

pub fn preprocess(sources: &mut SourceMap, input: Input<'_>, headers: &mut dyn Headers) -> Preprocessed {
    let end = sources.file(input.root).text.len() as u32;
    let end = Token::new(Kind::End, Word::EMPTY, Span { file: input.root, start: end, end });
    let command_line = sources.add("<command line>", command_line(input), true);
    let mut preprocessor = Preprocessor {
        sources,
        headers,
        words: Words::new(),
        command_line,
        end: Token { starts_line: true, ..end },
        lexed: FxHashMap::default(),
        included_once: FxHashSet::default(),
        files: Vec::new(),
        macros: FxHashMap::default(),
        saved_macros: FxHashMap::default(),
        pending: Vec::new(),
        expanding: Vec::new(),
        argument_depth: 0,
        counter: 0,
        source_bytes: 0,
        work: 0,
        stopped: false,
        unroll: Vec::new(),
        packing: Packing::default(),
        output: Vec::new(),
        blemishes: BTreeMap::new(),
        problems: Vec::new(),
        tests_cuda_arch: false,
    };
    preprocessor.define_dynamic_macros();
    for file in [input.root, command_line] {
        preprocessor.open(file, Span { start: 0, end: 0, ..end.span });
    }
    preprocessor.run();
    let Preprocessor { output, words, packing, blemishes, problems, tests_cuda_arch, .. } = preprocessor;
    Preprocessed {
        tokens: output,
        words,
        packing,
        blemishes: blemishes.into_values().collect(),
        problems,
        tests_cuda_arch,
    }
}

/// The directives that stand for the caller's options.
fn command_line(input: Input<'_>) -> String {
    let mut text = String::from(
        "#define __cplusplus 201703L\n#define __STDC__ 1\n#define __STDC_HOSTED__ 1\n\
         #define __DATE__ \"Jan  1 2025\"\n#define __TIME__ \"00:00:00\"\n",
    );
    for (name, value) in input.defines {
        // The comment keeps a final backslash from joining the next line.
        _ = writeln!(text, "#define {} //", format!("{name} {value}").replace(['\n', '\r'], " "));
    }
    for header in input.prelude {
        _ = writeln!(text, "#include <{header}>");
    }
    text
}

struct OpenFile {
    id: FileId,
    lexed: Rc<Lexed>,
    at: usize,
    conditionals: Vec<Conditional>,
    /// What `#line` adds to `__LINE__`, and puts in place of `__FILE__`.
    line_shift: i64,
    renamed: Option<Word>,
}

struct Preprocessor<'a> {
    sources: &'a mut SourceMap,
    headers: &'a mut dyn Headers,
    words: Words,
    command_line: FileId,
    end: Token,
    lexed: FxHashMap<FileId, Rc<Lexed>>,
    included_once: FxHashSet<FileId>,
    files: Vec<OpenFile>,
    macros: FxHashMap<Word, Rc<Macro>>,
    /// What `#pragma push_macro` put aside.
    saved_macros: FxHashMap<Word, Vec<Option<Rc<Macro>>>>,
    /// Tokens to read again, the next one last.
    pending: Vec<Token>,
    /// One macro for each [`Kind::EndOfMacro`] in `pending`.
    expanding: Vec<Rc<Macro>>,
    argument_depth: usize,
    counter: u32,
    source_bytes: usize,
    work: usize,
    stopped: bool,
    /// A `#pragma unroll`, held until it is seen whether a loop follows.
    unroll: Vec<Token>,
    packing: Packing,
    output: Vec<Token>,
    blemishes: BTreeMap<Span, Blemish>,
    problems: Vec<Problem>,
    tests_cuda_arch: bool,
}

impl Preprocessor<'_> {
    fn run(&mut self) {
        loop {
            let token = self.next_expanded();
            if !self.unroll.is_empty() {
                let unroll = std::mem::take(&mut self.unroll);
                if matches!(token.fixed(), "for" | "while" | "do") {
                    unroll.into_iter().for_each(|part| self.emit(part));
                }
            }
            self.emit(token);
            if token.kind == Kind::End {
                return;
            }
        }
    }

    fn emit(&mut self, token: Token) {
        let token = Token { built_in: self.sources.is_built_in(token.span), ..self.words.settle(token) };
        match token.fixed() {
            "__extension__" => {}
            // Each half may close a template's arguments.
            ">>" => {
                let half = Token { word: self.words.intern(">"), ..token };
                let (mut first, mut second) = (half, Token { starts_line: false, follows_space: false, ..half });
                if token.from_macro.is_none() {
                    first.span.end = token.span.start + 1;
                    second.span.start = token.span.end - 1;
                }
                self.output.extend([first, second]);
            }
            _ => self.output.push(token),
        }
    }

    fn report(&mut self, problem: Problem) {
        if self.stopped {
            return;
        }
        self.stopped = problem.kind == base::ProblemKind::Limit || self.problems.len() + 1 >= limits::SYNTAX_PROBLEMS;
        self.problems.push(problem);
    }

    /// Counts tokens against the limit, so that macros and includes which multiply themselves end quickly.
    fn spend(&mut self, tokens: usize, span: Span) {
        self.work += tokens;
        if self.work > limits::PREPROCESSED_TOKENS {
            self.report(*limit(span, message!("limit-preprocessed-tokens", limit = limits::PREPROCESSED_TOKENS)));
        }
    }

    fn spend_on(&mut self, tokens: &[Token], span: Span) {
        self.spend(tokens.iter().map(|&token| 1 + self.text(token).len() / BYTES_PER_TOKEN).sum(), span);
    }

    fn open(&mut self, id: FileId, included_at: Span) {
        if self.included_once.contains(&id) {
            return;
        }
        if self.files.len() >= limits::INCLUDE_DEPTH {
            return self.report(*limit(included_at, message!("limit-include-depth", limit = limits::INCLUDE_DEPTH)));
        }
        let Some(lexed) = self.lexed.get(&id).cloned().or_else(|| self.lex(id, included_at)) else { return };
        self.spend(lexed.tokens.len().max(self.sources.file(id).text.len() / BYTES_PER_TOKEN), included_at);
        self.files.push(OpenFile { id, lexed, at: 0, conditionals: Vec::new(), line_shift: 0, renamed: None });
    }

    fn lex(&mut self, id: FileId, included_at: Span) -> Option<Rc<Lexed>> {
        let file = self.sources.file(id);
        self.source_bytes += if file.built_in { 0 } else { file.text.len() };
        if self.source_bytes > limits::SOURCE_BYTES {
            self.report(*limit(included_at, message!("limit-source-size", limit = limits::SOURCE_BYTES >> 20)));
            return None;
        }
        let lexed = Rc::new(lexer::lex(&file.text, id, file.built_in && id != self.command_line, &mut self.words));
        if !file.built_in {
            let arch = self.words.intern("__CUDA_ARCH__");
            self.tests_cuda_arch |= lexed.tokens.iter().any(|token| token.word == arch);
        }
        if let Some(span) = lexed.unclosed_comment {
            self.report(*error(span, message!("comment-unclosed")));
        }
        self.lexed.insert(id, lexed.clone());
        Some(lexed)
    }

    /// The next token of the innermost file, whose last one repeats for ever.
    fn take_from_file(&mut self) -> Token {
        let Some(file) = self.files.last_mut() else { return self.end };
        let token = file.lexed.tokens[file.at];
        if token.is_mended {
            let blemishes = &file.lexed.blemishes;
            let first = blemishes.partition_point(|&(index, _)| index < file.at);
            let own = blemishes[first..].iter().take_while(|&&(index, _)| index == file.at);
            self.blemishes.extend(own.map(|(_, blemish)| (blemish.span, blemish.clone())));
        }
        file.at += usize::from(token.kind != Kind::End);
        token
    }

    /// The next token outside directives, not expanded.
    fn next_raw(&mut self) -> Token {
        while !self.stopped {
            if let Some(mut token) = self.pending.pop() {
                if token.kind == Kind::EndOfMacro {
                    self.expanding.pop().inspect(|finished| finished.is_expanding.set(false));
                    continue;
                }
                token.is_painted |= self.macro_named(token).is_some_and(|found| found.is_expanding.get());
                return token;
            }
            let token = self.take_from_file();
            if token.kind == Kind::End {
                let Some(file) = self.files.pop() else { break };
                if let Some(open) = file.conditionals.last() {
                    self.report(*error(open.span, message!("conditional-unclosed")));
                }
            } else if token.starts_line && token.is("#") {
                self.directive(token).unwrap_or_else(|problem| self.report(*problem));
            } else if token.starts_line && self.lacks_hash(token) {
                self.directive_without_hash(token);
            } else {
                return token;
            }
        }
        self.end
    }

    fn text(&self, token: Token) -> &str {
        self.words.text(token.word)
    }

    /// The tokens as they would be written, with one space wherever there was any.
    fn spell(&self, tokens: &[Token]) -> String {
        let mut text = String::new();
        for &token in tokens {
            if token.follows_space && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(self.text(token));
        }
        text
    }

    /// Tokens made from `text`, all placed at `origin`.
    fn tokens_of(&mut self, text: &str, origin: Token) -> Vec<Token> {
        let mut tokens = lexer::lex(text, origin.span.file, origin.built_in, &mut self.words).tokens;
        tokens.pop();
        for token in &mut tokens {
            (token.span, token.from_macro, token.starts_line) = (origin.span, origin.from_macro, false);
        }
        tokens
    }
}
