use base::{FileId, Problem, ProblemKind, SourceMap, message};
use warpglass_syntax::{Headers, Include, Input, Parsed};

/// Headers by name. Those that end in `.h` are the user's, and any other `<header>` is built in and empty.
pub struct Files<'a>(pub &'a [(&'a str, &'a str)]);

impl Headers for Files<'_> {
    fn find(&mut self, sources: &mut SourceMap, include: Include<'_>) -> Result<FileId, Problem> {
        if let Some((id, _)) = sources.files().find(|(_, file)| file.name == include.name) {
            return Ok(id);
        }
        match self.0.iter().find(|(name, _)| *name == include.name) {
            Some((name, text)) => Ok(sources.add(*name, text.to_string(), !name.ends_with(".h"))),
            None if include.angled => Ok(sources.add(include.name, "", true)),
            None => Err(Problem::error(
                ProblemKind::Unsupported,
                include.span,
                message!("syntax-unsupported", code = include.name),
            )),
        }
    }
}

pub fn parse_with(text: &str, headers: &[(&str, &str)]) -> (SourceMap, Parsed) {
    let mut sources = SourceMap::default();
    let root = sources.add("main.cu", text.to_owned(), false);
    let input = Input { root, defines: &[("GIVEN(x)".to_owned(), "x + 1".to_owned())], prelude: &["prelude"] };
    let parsed = warpglass_syntax::parse(&mut sources, input, &mut Files(headers));
    (sources, parsed)
}

pub fn parse(text: &str) -> (SourceMap, Parsed) {
    parse_with(text, &[])
}
