use std::collections::BTreeSet;

use base::{FileId, Span};
use expect_test::expect_file;
use syntax::Include;

use super::*;
use crate::UserFiles;
use crate::compiler::Compiler;
use crate::headers::Headers;

struct NoFiles;

impl UserFiles for NoFiles {
    fn find(&mut self, _: &mut SourceMap, _: Include<'_>) -> Option<FileId> {
        None
    }
}

/// Each macro and each name in a namespace, with what it means, so that a further overload is a difference too.
fn declared(prelude: &[&str]) -> BTreeSet<(String, String)> {
    let mut sources = SourceMap::default();
    let root = sources.add("empty.cu", "", false);
    let parsed =
        syntax::parse(&mut sources, syntax::Input { root, defines: &[], prelude }, &mut Headers::new(&mut NoFiles));
    let mut types = ir::Types::default();
    let mut compiler = Compiler::new(&sources, &parsed.decls, &mut types, Span { file: root, start: 0, end: 0 });
    compiler.declare_in_namespace(&parsed.decls);
    assert!(parsed.problems.is_empty() && compiler.problems.is_empty(), "{prelude:?} cannot stand alone");
    let names = compiler.scopes.iter().flat_map(|(id, scope)| {
        scope.library_identifiers().map(move |(name, entity)| (name.to_owned(), format!("{id:?} {entity:?}")))
    });
    let lines = sources.files().flat_map(|(_, file)| file.text.lines());
    let macros = lines.filter_map(|line| line.strip_prefix("#define ")?.split([' ', '(']).next());
    names.chain(macros.map(|name| (name.to_owned(), String::new()))).collect()
}

/// `UPDATE_EXPECT=1` rewrites the list.
#[test]
fn each_part_lists_its_names() {
    let whole = whole();
    let so_far: Vec<_> = (1..=whole.len()).map(|count| declared(&whole[..count])).collect();
    let line = |(header, pair): (&&str, &[BTreeSet<(String, String)>])| {
        let names: BTreeSet<_> = pair[1].difference(&pair[0]).map(|(name, _)| &**name).collect();
        format!("{header}: {}\n", Vec::from_iter(names).join(" "))
    };
    expect_file!["../prelude_parts.txt"]
        .assert_eq(&whole[1..].iter().zip(so_far.windows(2)).map(line).collect::<String>());
}

fn needed_by(text: &str) -> Vec<&'static str> {
    let mut sources = SourceMap::default();
    sources.add("program.cu", text.to_owned(), false);
    needed(&sources, &[])
}

#[test]
fn each_part_brings_those_that_it_needs() {
    for (header, names) in parts() {
        let needed = needed_by(names.split_whitespace().next().unwrap());
        assert!(needed.contains(&header));
        declared(&needed);
    }
}

#[test]
fn a_part_is_read_only_if_it_may_matter() {
    assert_eq!(
        needed_by(
            "#include <cstdio>\n#include <stdlib.h>\n#include <cuda_runtime.h>\n__global__ void k() { __syncthreads(); } // copy"
        ),
        [CORE]
    );
    for text in
        ["#ifndef M_PI", "float min(float, float);", "#include <math.h>", "# include<random>", "puts(\"//\"); sin(1);"]
    {
        assert!(needed_by(text).contains(&"math.h"), "{text}");
    }
    for text in ["#define VECTOR(n) float##n", "#include \"mine.h\"", "#include HEADER", "#include <unclosed"] {
        assert_eq!(needed_by(text), whole(), "{text}");
    }
}
