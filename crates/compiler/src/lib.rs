//! Checks a CUDA C++ program and turns it into the IR.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

use base::{FileId, Problem, SourceMap};

pub use syntax::Include;

/// What to compile.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The translation units, which are linked by symbol.
    pub roots: &'a [FileId],
    /// Macros as `-D` takes them.
    pub defines: &'a [(String, String)],
    /// The value of `__CUDA_ARCH__` in device code, such as 900.
    pub cuda_arch: u32,
}

/// Finds the user's own files. It is asked before the built-in headers, for every `#include` in a file of the user's.
pub trait UserFiles {
    /// Must give the same id each time it finds the same file, adding the file to `sources` the first time.
    fn find(&mut self, sources: &mut SourceMap, include: Include<'_>) -> Option<FileId>;
}

#[derive(Debug)]
pub struct Compiled {
    /// Absent if any problem is an error.
    pub module: Option<ir::Module>,
    pub problems: Vec<Problem>,
}

pub fn compile(_sources: &mut SourceMap, _request: Request<'_>, _files: &mut dyn UserFiles) -> Compiled {
    Compiled { module: None, problems: Vec::new() }
}
