//! Any text gives a result: no panic, no overflow of the stack, no run without end.

mod support;

use base::{ProblemKind, limits};
use support::{parse, parse_with};

const CASES: [&str; 5] = [
    include_str!("cases/declarations.txt"),
    include_str!("cases/statements.txt"),
    include_str!("cases/mistakes.txt"),
    include_str!("cases/pasted.txt"),
    include_str!("cases/directives.txt"),
];

fn sources() -> impl Iterator<Item = String> {
    let cases = CASES.iter().flat_map(|file| file.split("\n\n")).map(|case| case.split("\n=> ").next().unwrap());
    let macros = [include_str!("preprocessor/expansion.cu"), include_str!("preprocessor/variadic.cu")];
    cases.chain(macros).map(str::to_owned)
}

fn check_spans(text: &str) {
    for text in [text.to_owned(), format!("struct T; template <class> struct V; void f() {{\n{text}\n}}")] {
        let (sources, parsed) = parse(&text);
        for problem in parsed.problems {
            for span in problem.spans.iter().chain(problem.repair.iter().map(|edit| &edit.span)) {
                assert!(sources.file(span.file).text.get(span.start as usize..span.end as usize).is_some(), "{text}");
            }
        }
    }
}

#[test]
fn every_other_prefix_gives_a_result() {
    for source in sources() {
        source.char_indices().step_by(2).for_each(|(end, _)| check_spans(&source[..end]));
    }
}

#[test]
fn shuffled_words_give_a_result() {
    let mut state = 1u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    for source in sources() {
        for _ in 0..12 {
            let mut pieces: Vec<&str> =
                source.split_inclusive(|next: char| !next.is_alphanumeric() && next != '_').collect();
            let (from, to) = (below(pieces.len()), below(pieces.len()));
            pieces[to] = [pieces[from], ""][below(2)];
            check_spans(&pieces.concat());
        }
    }
}

fn limit_reached(text: &str, headers: &[(&str, &str)]) -> Option<&'static str> {
    // The stack of a main thread on Linux, which is also what the wasm build has.
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    let parse = || parse_with(text, headers).1.problems;
    let problems = std::thread::scope(|scope| thread.spawn_scoped(scope, parse).unwrap().join().unwrap());
    problems.iter().find(|problem| problem.kind == ProblemKind::Limit).map(|problem| problem.message.code)
}

#[test]
fn deep_nesting_is_refused_and_modest_nesting_is_not() {
    for (before, open, middle, close, after) in [
        ("int a = ", "(", "1", ")", ";"),
        ("int a = ", "", "1", " + 1", ";"),
        ("int a = ", "", "f", "(1)[2].x", ";"),
        ("int a = (", "", "1", ", 1", ");"),
        ("int a = ", "- ", "1", "", ";"),
        ("int a = ", "(int)", "1", "", ";"),
        ("int a = ", "b ? c : ", "1", "", ";"),
        ("int a = ", "b = ", "1", "", ";"),
        ("int a = ", "{", "1", "}", ";"),
        ("int a = ", "f(", "1", ")", ";"),
        ("int a = ", "[] { return ", "1", "; }", ";"),
        ("int a = ", "sizeof(int[", "1", "])", ";"),
        ("int a = ", "int((", "1", "))", ";"),
        ("int a = ", "decltype(", "1", ")::b", ";"),
        ("int a = ", "new (", "p", ") int", ";"),
        ("int a = ", "b::", "c", "", ";"),
        ("int a = ", "b < ", "c", "", ";"),
        ("int ", "*", "a", "", ";"),
        ("int ", "(", "a", ")", ";"),
        ("int a", "", "", "[1]", ";"),
        ("", "void f(", "", ")", ";"),
        ("", "V<", "int", ">", " a;"),
        ("", "template <", "class", "> class", ";"),
        ("", "struct S { ", "", "};", ""),
        ("", "struct S { void f() { ", "", "} };", ""),
        ("", "namespace n { ", "", "}", ""),
        ("namespace ", "n::", "n", "", " {}"),
        ("", "extern \"C\" ", "int a;", "", ""),
        ("void f() ", "{", "", "}", ""),
        ("void f() { ", "if (a) ; else ", ";", "", " }"),
        ("#define F(x) x\nint a = ", "F(", "1", ")", ";"),
        ("#if ", "(", "1", ")", "\n#endif"),
    ] {
        let nested = |depth| format!("{before}{}{middle}{}{after}", open.repeat(depth), close.repeat(depth));
        assert_eq!(limit_reached(&nested(40), &[]), None, "{}", nested(2));
        assert_eq!(limit_reached(&nested(2 * limits::NESTING_DEPTH), &[]), Some("limit-nesting"), "{}", nested(2));
    }
}

#[test]
fn chains_inside_chains_add_up() {
    let chain = " + 1".repeat(limits::NESTING_DEPTH / 2);
    assert_eq!(limit_reached(&format!("int a = f(1{chain}, 1{chain}, 1{chain});"), &[]), None);
    assert_eq!(limit_reached(&format!("int a = ((1{chain}){chain}){chain};"), &[]), Some("limit-nesting"));
}

#[test]
fn text_that_multiplies_is_refused() {
    let doubling: String = (1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    assert_eq!(limit_reached(&format!("{doubling}M39"), &[]), Some("limit-preprocessed-tokens"));
    assert_eq!(limit_reached("#include \"a.h\"", &[("a.h", "#include \"a.h\"")]), Some("limit-include-depth"));
    assert_eq!(limit_reached(&" ".repeat(limits::SOURCE_BYTES + 1), &[]), Some("limit-source-size"));
    assert_eq!(limit_reached(&"int = ;\n".repeat(100), &[]), Some("limit-problems"));
}

#[test]
fn ambiguity_inside_ambiguity_ends() {
    // Each level is first read as a declaration, and only its last token shows it to be an expression.
    let nested = |depth| format!("void f() {{ {}{} }}", "int(a[0 + [] { ".repeat(depth), "}()]) + 1;".repeat(depth));
    assert_eq!(parse(&nested(5)).1.problems, []);
    assert_eq!(limit_reached(&nested(30), &[]), Some("limit-backtracking"));
}
