//! The compiler alone. Programs that must also run are in the project's `tests/language`.

mod hostile;
mod linking;
mod output;
mod wording;

use base::{FileId, Problem, SourceMap};
use messages::Catalogue;
use warpglass_compiler::{Compiled, Include, Request, UserFiles};

struct NoFiles;

impl UserFiles for NoFiles {
    fn find(&mut self, _: &mut SourceMap, _: Include<'_>) -> Option<FileId> {
        None
    }
}

struct Outcome {
    sources: SourceMap,
    module: Option<ir::Module>,
    problems: Vec<Problem>,
}

/// Each text is a translation unit.
fn compile(texts: &[&str]) -> Outcome {
    let mut sources = SourceMap::default();
    let roots: Vec<_> = texts
        .iter()
        .enumerate()
        .map(|(index, &text)| sources.add(format!("{index}.cu"), text.to_owned(), false))
        .collect();
    let request = Request { roots: &roots, defines: &[], cuda_arch: 900 };
    let Compiled { module, problems } = warpglass_compiler::compile(&mut sources, request, &mut NoFiles);
    Outcome { sources, module, problems }
}

impl Outcome {
    fn codes(&self) -> Vec<&str> {
        self.problems.iter().map(|problem| problem.message.code).collect()
    }

    fn module(&self) -> &ir::Module {
        self.module.as_ref().unwrap_or_else(|| panic!("{}", self.worded()))
    }

    /// The problems as a reader gets them: the line, what is underlined, and the sentence.
    fn worded(&self) -> String {
        let catalogue = Catalogue::english();
        let word = |problem: &Problem| {
            let (span, sentence) = (problem.spans[0], catalogue.word(&problem.message));
            let (line, text) = (self.sources.line(span), self.sources.text(span));
            format!("{line}: {:?} {:?} at «{text}»\n    {sentence}\n", problem.kind, problem.severity)
        };
        self.problems.iter().map(word).collect()
    }
}

/// The name and text of each program in a folder.
fn programs(folder: &str) -> Vec<(std::path::PathBuf, String)> {
    let entries = std::fs::read_dir(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "cu"))
        .collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths.into_iter().map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}
