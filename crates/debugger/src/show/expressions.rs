//! Parses watch expressions and conditions with the program's own parser, and under the program's macros.

use std::collections::BTreeMap;
use std::rc::Rc;

use base::limits::EXPRESSION_BYTES;
use base::{FileId, Message, Problem, ProblemKind, Severity, SourceMap, message};
use ir::Type;
use syntax::tree::{DeclKind, Expr, Init};
use vm::Program;

/// More texts than this are not worth remembering.
const MOST_KEPT: usize = 256;

/// The library's names for numbers, as far as a cast is likely to use them.
const LIBRARY_MACROS: &str = "#define size_t unsigned long\n#define uint8_t unsigned char\n#define int8_t signed char\n\
    #define uint16_t unsigned short\n#define int16_t short\n#define uint32_t unsigned\n#define int32_t int\n\
    #define uint64_t unsigned long\n#define int64_t long\n#define NULL nullptr\n";

pub type Expression = Result<Rc<Expr>, Message>;

pub struct Expressions {
    /// What goes before each expression.
    macros: String,
    structs: Vec<String>,
    parsed: BTreeMap<String, Expression>,
}

struct NoHeaders;

impl syntax::Headers for NoHeaders {
    fn find(&mut self, _: &mut SourceMap, include: syntax::Include<'_>) -> Result<FileId, Problem> {
        Err(Problem::error(ProblemKind::Compile, include.span, message!("debug-not-an-expression")))
    }
}

/// The `#define` lines of the user's files. A name that has two is left out, since either might be the one in force.
fn macros(sources: &SourceMap) -> String {
    let mut lines = BTreeMap::new();
    for (_, file) in sources.files().filter(|(_, file)| !file.built_in) {
        for line in file.text.replace('\r', "").replace("\\\n", " ").lines() {
            let directive = line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix('#');
            let Some(rest) = directive.and_then(|rest| rest.trim_start().strip_prefix("define")) else { continue };
            let rest = if rest.contains("*/") { rest } else { rest.split("/*").next().unwrap_or(rest) }.trim();
            let name = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or(rest);
            lines.entry(name.to_owned()).and_modify(String::clear).or_insert_with(|| format!("#define {rest}\n"));
        }
    }
    lines.into_values().collect()
}

impl Expressions {
    pub fn new(program: &Program) -> Self {
        let records = program.module.types.0.iter().filter_map(|(_, ty)| match ty {
            Type::Record(record) if analysis::text::is_name(&record.name) && !record.name.is_empty() => {
                Some(record.name.clone())
            }
            _ => None,
        });
        let macros = LIBRARY_MACROS.to_owned() + &macros(&program.sources);
        Self { macros, structs: records.collect(), parsed: BTreeMap::new() }
    }

    pub fn parse(&mut self, text: &str) -> Expression {
        if let Some(known) = self.parsed.get(text) {
            return known.clone();
        }
        if text.len() > EXPRESSION_BYTES {
            return Err(message!("debug-expression-too-long", limit = EXPRESSION_BYTES));
        }
        if self.parsed.len() >= MOST_KEPT {
            self.parsed.clear();
        }
        let parsed = self.parse_anew(text).ok_or(message!("debug-not-an-expression"));
        self.parsed.entry(text.to_owned()).or_insert(parsed).clone()
    }

    fn parse_anew(&self, text: &str) -> Option<Rc<Expr>> {
        // The parser tells a cast from a product by the names that are types.
        let structs = self.structs.iter().filter(|name| text.contains(*name));
        let structs: String = structs.map(|name| format!("struct {name};\n")).collect();
        let mut sources = SourceMap::default();
        let text = text.trim().trim_end_matches(';');
        let root = sources.add("", format!("{structs}{}int __watch = ({text}\n);\n", self.macros), false);
        let parsed = syntax::parse(&mut sources, syntax::Input { root, defines: &[], prelude: &[] }, &mut NoHeaders);
        let is_sound = parsed.problems.iter().all(|problem| problem.severity != Severity::Error);
        let DeclKind::Variable(watch) = &parsed.decls.last().filter(|_| is_sound)?.kind else { return None };
        if let Init::Copy(expr) = watch.init.as_ref()? { Some(Rc::new(expr.clone())) } else { None }
    }
}
