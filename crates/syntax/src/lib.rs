//! CUDA C++ text to a syntax tree: the lexer, the preprocessor and the parser.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

mod parser;
pub mod tree;

use base::{FileId, Problem, SourceMap, Span};

/// What to parse.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub root: FileId,
    /// Macros as `-D` takes them: `("N", "8")`, `("SQUARE(x)", "x * x")`. Only the standard's own (`__cplusplus`,
    /// `__LINE__` and so on) are defined without being listed here.
    pub defines: &'a [(String, String)],
    /// A header to read before the root, as if by `#include <prelude>`.
    pub prelude: Option<&'a str>,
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
