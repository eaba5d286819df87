//! Checks a CUDA C++ program and turns it into the IR.
//!
//! There is one pass over the tree, which checks each piece and emits its IR at once. A template stays a tree, and is
//! compiled anew for each set of arguments. The library is ordinary CUDA C++ in `include/`, and of that only what
//! the program can reach is compiled.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

mod body;
mod class;
mod code;
mod compiler;
mod constant;
mod declare;
mod error;
mod expr;
mod headers;
mod init;
mod link;
mod names;
mod overload;
mod prelude;
mod rewrite;
mod sides;
pub mod target;
mod template;
mod types;
mod unit;

use base::{FileId, Problem, ProblemKind, Severity, SourceMap, Span, limits};
use ir::Side;
pub use syntax::Include;

use crate::headers::Headers;
use crate::link::Pass;
pub use crate::types::builtin_scalar;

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

pub fn compile(sources: &mut SourceMap, request: Request<'_>, files: &mut dyn UserFiles) -> Compiled {
    let mut headers = Headers::new(files);
    let user_files = |sources: &SourceMap| sources.files().filter(|(_, file)| !file.built_in).count();
    let (files_read, needed, whole) =
        (user_files(sources), prelude::needed(sources, request.defines), prelude::whole());
    let compiled = compile_after(&needed, sources, request, &mut headers);
    // What is said of a mistake may name something from any part of the prelude.
    let is_mistake = |problem: &Problem| problem.severity == Severity::Error && problem.kind != ProblemKind::Limit;
    if needed != whole && (user_files(sources) > files_read || compiled.problems.iter().any(is_mistake)) {
        return compile_after(&whole, sources, request, &mut headers);
    }
    compiled
}

fn compile_after(
    prelude: &[&str],
    sources: &mut SourceMap,
    request: Request<'_>,
    headers: &mut Headers<'_>,
) -> Compiled {
    let mut parse_all = |sources: &mut SourceMap, defines: &[(String, String)]| -> Vec<_> {
        let parse = |&root| syntax::parse(sources, syntax::Input { root, defines, prelude }, headers);
        request.roots.iter().map(parse).collect()
    };
    let mut sides = vec![(None, parse_all(sources, request.defines))];
    if sides[0].1.iter().any(|parsed| parsed.tests_cuda_arch) {
        let arch = ("__CUDA_ARCH__".to_owned(), request.cuda_arch.to_string());
        sides[0].0 = Some(Side::Host);
        sides.push((Some(Side::Device), parse_all(sources, &[request.defines, &[arch]].concat())));
    }

    let (mut passes, mut problems, mut types) = (Vec::new(), Vec::new(), ir::Types::default());
    for (side, files) in sides {
        for (file, parsed) in files.into_iter().enumerate() {
            if !has_error(&parsed.problems) {
                let start = Span { file: request.roots[file], start: 0, end: 0 };
                let (unit, mut found) = unit::compile(sources, &parsed.decls, &mut types, start, side);
                found.sort_by_key(|problem| problem.spans.first().map(|span| (span.file == start.file, *span)));
                problems.extend(found);
                passes.push(Pass { unit, file, side });
            }
            problems.extend(parsed.problems);
        }
    }
    let module = (!has_error(&problems)).then(|| {
        let (module, found) = link::link(passes, types);
        problems.extend(found);
        module
    });
    Compiled { module: module.filter(|_| !has_error(&problems)), problems: without_repeats(sources, problems) }
}

fn has_error(problems: &[Problem]) -> bool {
    problems.iter().any(|problem| problem.severity == Severity::Error)
}

/// A template's instances and the two sides repeat problems, and a missing name is worth saying only once.
fn without_repeats(sources: &SourceMap, problems: Vec<Problem>) -> Vec<Problem> {
    let mut kept: Vec<Problem> = Vec::new();
    for mut problem in problems {
        problem.spans.retain(|&span| !sources.is_built_in(span));
        let is_about_a_name =
            ["undeclared", "needs-header"].iter().any(|start| problem.message.code.starts_with(start));
        let repeats = |earlier: &Problem| match earlier.message == problem.message {
            true => is_about_a_name || earlier.spans.first() == problem.spans.first(),
            false => earlier.message.code == problem.message.code && earlier.spans.first() == problem.spans.first(),
        };
        let is_alike = |earlier: &&Problem| earlier.severity == problem.severity;
        if !kept.iter().any(repeats) && kept.iter().filter(is_alike).count() < limits::COMPILE_PROBLEMS {
            kept.push(problem);
        }
    }
    kept
}
