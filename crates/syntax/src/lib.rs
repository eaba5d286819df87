//! CUDA C++ text to a syntax tree: the lexer, the preprocessor and the parser.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

mod braces;
mod lexer;
mod literals;
mod parser;
mod pasted;
mod preprocessor;
mod spelling;
mod token;
pub mod tree;

use base::{FileId, Message, Problem, ProblemKind, Severity, SourceMap, Span, limits, message};

use preprocessor::Preprocessed;

/// What to parse.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub root: FileId,
    /// Macros as `-D` takes them: `("N", "8")`, `("SQUARE(x)", "x * x")`. Only the standard's own (`__cplusplus`,
    /// `__LINE__` and so on) are defined without being listed here.
    pub defines: &'a [(String, String)],
    /// Headers to read before the root, as if by `#include <header>`.
    pub prelude: &'a [&'a str],
}

/// One `#include`.
#[derive(Clone, Copy, Debug)]
pub struct Include<'a> {
    /// Without its quotes or brackets.
    pub name: &'a str,
    pub angled: bool,
    /// The name as written, in the file that includes it.
    pub span: Span,
}

/// Finds the files that `#include` and `__has_include` name.
pub trait Headers {
    /// Must give the same id each time it finds the same file, adding the file to `sources` the first time.
    fn find(&mut self, sources: &mut SourceMap, include: Include<'_>) -> Result<FileId, Problem>;
}

#[derive(Debug)]
pub struct Parsed {
    /// If there are errors, this lacks whatever could not be parsed, and is not worth compiling.
    pub decls: Vec<tree::Decl>,
    pub problems: Vec<Problem>,
    /// The user's files mention `__CUDA_ARCH__`, so they may read differently with it defined.
    pub tests_cuda_arch: bool,
}

pub fn parse(sources: &mut SourceMap, input: Input<'_>, headers: &mut dyn Headers) -> Parsed {
    let Preprocessed { tokens, words, packing, blemishes, mut problems, tests_cuda_arch } =
        preprocessor::preprocess(sources, input, headers);
    let is_error = |problem: &Problem| problem.severity == Severity::Error;
    let mut decls = Vec::new();
    // After a missing header or a broken directive, the parser's complaints would be mere consequences.
    if !problems.iter().any(is_error) {
        match braces::pair(sources, &tokens) {
            Ok(braces) => decls = parser::parse(tokens, words, braces, packing, &mut problems),
            // A string that is never closed may have swallowed the brace.
            Err(problem) => problems.push(*tokens.iter().find_map(|&token| words.broken(token)).unwrap_or(problem)),
        }
    }

    let line = |span: Span| (span.file, sources.line(span));
    let blemished: rustc_hash::FxHashSet<_> = blemishes.iter().map(|blemish| line(blemish.span)).collect();
    let first_error = problems.iter().find(|problem| is_error(problem) && problem.kind == ProblemKind::Compile);
    if let Some(cause) = first_error.and_then(|first| pasted::explain(sources, *first.spans.first()?)) {
        problems = vec![cause];
    } else {
        problems.retain(|problem| !problem.spans.first().is_some_and(|&span| blemished.contains(&line(span))));
        problems.splice(..0, pasted::blemish_problems(sources, blemishes.into_iter()));
    }
    Parsed { decls, problems, tests_cuda_arch }
}

/// Boxed to keep the frames of recursive descent small.
type Failure = Box<Problem>;
type Result<T, E = Failure> = std::result::Result<T, E>;

fn error(span: Span, message: Message) -> Failure {
    Box::new(Problem::error(ProblemKind::Compile, span, message))
}

fn unsupported(span: Span, code: &str) -> Failure {
    Box::new(Problem::error(ProblemKind::Unsupported, span, message!("syntax-unsupported", code = code)))
}

fn limit(span: Span, message: Message) -> Failure {
    Box::new(Problem::error(ProblemKind::Limit, span, message))
}

fn too_deep(span: Span) -> Failure {
    limit(span, message!("limit-nesting", limit = limits::NESTING_DEPTH))
}
