//! `X.cu` beside `X.txt`, which holds its problems. `UPDATE_EXPECT=1` rewrites those files.

use expect_test::expect_file;

use crate::{compile, programs};

#[test]
fn programs_under_ok_compile_with_these_remarks() {
    for (path, text) in programs("tests/compile/ok") {
        let outcome = compile(&[&text]);
        outcome.module();
        expect_file![path.with_extension("txt")].assert_eq(&outcome.worded());
    }
}

#[test]
fn programs_under_err_fail_on_the_marked_lines_and_no_others() {
    for (path, text) in programs("tests/compile/err") {
        let outcome = compile(&[&text]);
        let marked: Vec<_> =
            (1..).zip(text.lines()).filter(|(_, line)| line.ends_with("//!")).map(|(number, _)| number).collect();
        let found: Vec<_> = outcome.problems.iter().map(|problem| outcome.sources.line(problem.spans[0])).collect();
        assert!(outcome.module.is_none());
        assert_eq!(found, marked, "{}\n{}", path.display(), outcome.worded());
        expect_file![path.with_extension("txt")].assert_eq(&outcome.worded());
    }
}

#[test]
fn each_repair_mends_its_program() {
    let programs = [
        "int main() { std::vector<int> v; }",
        "#include <iostream>\nint main() { cout << 1; }",
        "__global__ void k(int* p) { *p = blockId.x; }",
        "int main() { int* p = malloc(4); }",
        "struct P { int x; };\nint get(P* p) { return p.x; }",
    ];
    for program in programs {
        let mut text = program.to_owned();
        let [edit] = &compile(&[program]).problems[0].repair.clone()[..] else { panic!("no repair for {program}") };
        text.replace_range(edit.span.start as usize..edit.span.end as usize, &edit.text);
        assert_eq!(compile(&[&text]).worded(), "");
    }
}

#[test]
fn with_its_header_a_listed_name_is_declared_or_else_not_supported() {
    let table = include_str!("../../include/names.txt");
    for (header, names) in table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':')) {
        let namespace = if header.contains('.') { "" } else { "std" };
        let uses = names
            .split_whitespace()
            .map(|name| format!("#ifndef {name}\nnamespace alias {{ using {namespace}::{name}; }}\n#endif\n"));
        let outcome = compile(&[&format!("#include <{header}>\n{}", uses.collect::<String>())]);
        let is_unsupported = |problem: &base::Problem| problem.kind == base::ProblemKind::Unsupported;
        assert!(outcome.problems.iter().all(is_unsupported), "<{header}>\n{}", outcome.worded());
    }
}
