//! Runs the files in `tests/cases`. A case is some source, then lines that begin with `=> `, then an empty line.
//! `UPDATE_CASES=1` rewrites those lines; it cannot make a valid case fail to parse, nor an invalid one pass.

mod support;

use base::{Problem, Severity, SourceMap};
use regex_lite::Regex;
use support::parse;

const DECLARED: &str = "struct T { typedef int type; static int value; template <int> int get(); }; \
    template <class...> struct V {}; template <class> int make(int); __global__ void k(int); int a, b, c;";

fn run(file: &str, outcome: impl Fn(&str) -> Vec<String>) {
    let path = format!("{}/tests/cases/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap();
    let mut updated = Vec::new();
    for case in text.trim_end().split("\n\n") {
        let source = case.lines().filter(|line| !line.starts_with("=> ")).collect::<Vec<_>>().join("\n");
        updated.push(outcome(&source).iter().fold(source.clone(), |case, line| format!("{case}\n=> {line}")));
        if std::env::var_os("UPDATE_CASES").is_none() {
            assert_eq!(updated[updated.len() - 1], case);
        }
    }
    if std::env::var_os("UPDATE_CASES").is_some() {
        std::fs::write(path, updated.join("\n\n") + "\n").unwrap();
    }
}

/// Turns a tree's debug text into prefix notation: its variants, values and true flags, without spans or wrappers.
struct Outline {
    noise: Regex,
    word: Regex,
}

impl Outline {
    fn new() -> Self {
        let wrappers = "None|Some|Identifier|Name|Segment|Decl|Decls|Stmt|Expr|Type|Builtin|Specifiers|Signature|Ident|\
                        Code|Body|Member|Public|Integer|TemplateParameter";
        let noise = format!(r"Span \{{[^}}]*\}}|\b(?:{wrappers})\b( \{{|\(|,| \}})|\(\w+ \{{|\w+: false");
        Self {
            noise: Regex::new(&noise).unwrap(),
            word: Regex::new(r#""([^"]*)"|(\w+): true|\b([A-Z0-9][\w.]*)"#).unwrap(),
        }
    }

    fn of(&self, source: &str) -> Vec<String> {
        let (_, parsed) = parse(&format!("{DECLARED}\n{source}"));
        assert_eq!(parsed.problems, [], "{source}");
        let outline = |decl| {
            let text = format!("{decl:?}").replace("Member { object", "Dot { object");
            let text = self.noise.replace_all(&text, " ");
            let words =
                self.word.captures_iter(&text).map(|found| found.iter().skip(1).flatten().next().unwrap().as_str());
            words.collect::<Vec<_>>().join(" ")
        };
        parsed.decls[parse(DECLARED).1.decls.len()..].iter().map(outline).collect()
    }
}

#[test]
fn declarations() {
    let outline = Outline::new();
    run("declarations.txt", |source| outline.of(source));
}

#[test]
fn statements() {
    let outline = Outline::new();
    run("statements.txt", |source| {
        let function = outline.of(&format!("void f() {{\n{source}\n}}")).remove(0);
        vec![function.strip_prefix("Function f Void Block ").unwrap().to_owned()]
    });
}

fn shown(sources: &SourceMap, problem: &Problem, catalogue: &messages::Catalogue) -> String {
    let span = problem.spans[0];
    let at = sources.file(span.file).position(span.start);
    let mark = if problem.repair.is_empty() { "" } else { " (repair)" };
    let words = catalogue.word(&problem.message);
    format!("{}:{} [{}] {:?}{mark}: {words}", at.line, at.column, sources.text(span), problem.kind)
}

fn errors(file: &str) {
    let catalogue = messages::Catalogue::english();
    run(file, |source| {
        let (sources, parsed) = parse(source);
        assert!(parsed.problems.iter().any(|problem| problem.severity == Severity::Error), "{source}");
        if parsed.problems.iter().all(|problem| !problem.repair.is_empty()) {
            let mut edits: Vec<_> = parsed.problems.iter().flat_map(|problem| &problem.repair).collect();
            edits.sort_by_key(|edit| edit.span);
            let mut mended = source.to_owned();
            for edit in edits.iter().rev() {
                mended.replace_range(edit.span.start as usize..edit.span.end as usize, &edit.text);
            }
            assert_eq!(parse(&mended).1.problems, [], "{mended}");
        }
        parsed.problems.iter().map(|problem| shown(&sources, problem, &catalogue)).collect()
    });
}

#[test]
fn mistakes() {
    errors("mistakes.txt");
}

#[test]
fn pasted_text() {
    errors("pasted.txt");
}

#[test]
fn directives() {
    errors("directives.txt");
}

#[test]
fn unsupported() {
    errors("unsupported.txt");
}
