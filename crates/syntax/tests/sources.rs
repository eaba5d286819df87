//! Spans, built-in headers, and files as people save them.

mod support;

use base::SourceMap;
use support::{parse, parse_with};
use warpglass_syntax::Parsed;
use warpglass_syntax::tree::{Body, DeclKind, Definition, Expr, ExprKind, StmtKind};

fn body(parsed: &Parsed, index: usize) -> &Body {
    let DeclKind::Function(function) = &parsed.decls[index].kind else { panic!("not a function") };
    let Definition::Body(body) = &function.definition else { panic!("no body") };
    body
}

fn first_expression(parsed: &Parsed) -> &Expr {
    let StmtKind::Expr(value) = &body(parsed, 0).code().unwrap().block.statements[0].kind else { panic!("no value") };
    value
}

fn argument_texts<'a>(sources: &'a SourceMap, call: &Expr) -> Vec<&'a str> {
    let ExprKind::Call { arguments, .. } = &call.kind else { panic!("not a call") };
    arguments.iter().map(|argument| sources.text(argument.span)).collect()
}

#[test]
fn arguments_keep_their_place_and_bodies_take_that_of_the_outermost_use() {
    let macros = "#define N 4\n#define INNER(x) check(x, __LINE__)\n#define CHECK(x) INNER(x)\n";
    let (sources, parsed) = parse(&format!("{macros}void f() {{ CHECK(alloc(&p, (N + 1) * N)); }}"));
    let check = first_expression(&parsed);
    assert_eq!(sources.text(check.span), "CHECK(alloc(&p, (N + 1) * N))");
    assert_eq!(argument_texts(&sources, check), ["alloc(&p, (N + 1) * N)", "CHECK(alloc(&p, (N + 1) * N))"]);
    let ExprKind::Call { arguments, .. } = &check.kind else { panic!("not a call") };
    assert_eq!(argument_texts(&sources, &arguments[0]), ["&p", "(N + 1) * N"]);
}

#[test]
fn line_ends_marks_and_comments_change_nothing() {
    let clean = "#define TWICE(x) \\\n\t(x) * 2 // 两倍，“好”\n\
                 void f() {\n\tg(R\"(a\nb)\", /* 线程 */ 变量 \\\n+ TWICE(1), __LINE__);\n}\n";
    for text in [clean.to_owned(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))] {
        let (sources, parsed) = parse(&text);
        assert_eq!(parsed.problems, []);
        let call = first_expression(&parsed);
        assert_eq!(argument_texts(&sources, call)[1].replace('\r', ""), "变量 \\\n+ TWICE(1)");
        let ExprKind::Call { arguments, .. } = &call.kind else { panic!("not a call") };
        assert!(matches!(&arguments[0].kind, ExprKind::String(bytes, _) if **bytes == *b"a\nb"));
        assert!(matches!(arguments[2].kind, ExprKind::Integer(6, _)));
    }
}

#[test]
fn a_built_in_body_is_parsed_on_first_use_without_the_users_names() {
    let (_, parsed) = parse_with("typedef int a;", &[("prelude", "void good() { g((a) - 1); } void bad() { 1 +; }")]);
    assert_eq!(parsed.problems, []);
    let ExprKind::Call { arguments, .. } = &first_expression(&parsed).kind else { panic!("not a call") };
    assert!(matches!(arguments[0].kind, ExprKind::Binary(..)));
    assert_eq!(body(&parsed, 1).code().unwrap_err().message.code, "expected-before");
}

#[test]
fn built_in_headers_expand_only_the_macros_that_they_ask_about() {
    let header = "template <int N> struct array {};\n#ifndef END\n#define END\n#endif\nint a END";
    assert_eq!(parse_with("#define N 8\n#define END ;\n#include <array>", &[("array", header)]).1.problems, []);
}

#[test]
fn only_the_users_mention_of_the_architecture_counts() {
    let test = "#ifdef __CUDA_ARCH__\n#endif";
    assert!(parse_with("#include \"mine.h\"", &[("mine.h", test)]).1.tests_cuda_arch);
    assert!(!parse_with("// __CUDA_ARCH__", &[("prelude", test)]).1.tests_cuda_arch);
}

#[test]
fn a_missing_header_hides_the_errors_that_follow_from_it() {
    let (sources, parsed) = parse("#include \"mine.h\"\nMY_API void f();");
    assert_eq!(
        parsed.problems.iter().map(|problem| sources.text(problem.spans[0])).collect::<Vec<_>>(),
        ["\"mine.h\""]
    );
}
