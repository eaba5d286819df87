//! Each `NAME.cu` in `tests/preprocessor` must give the tokens of `NAME.gcc`, which was written by
//! `g++ -std=gnu++17 -E -P -x c++ NAME.cu` in that folder.

use std::path::PathBuf;

use base::{FileId, Problem, SourceMap};

use crate::{Headers, Include, Input};

struct Folder(PathBuf);

impl Folder {
    fn load(&self, sources: &mut SourceMap, name: &str) -> Option<FileId> {
        let known = sources.files().find(|(_, file)| file.name == name).map(|(id, _)| id);
        known.or_else(|| Some(sources.add(name, std::fs::read_to_string(self.0.join(name)).ok()?, false)))
    }

    fn spellings(&mut self, name: &str) -> Vec<String> {
        let mut sources = SourceMap::default();
        let root = self.load(&mut sources, name).unwrap();
        let output = super::preprocess(&mut sources, Input { root, defines: &[], prelude: &[] }, self);
        assert_eq!(output.problems, [], "{name}");
        output.tokens.iter().map(|token| output.words.text(token.word).to_string()).collect()
    }
}

impl Headers for Folder {
    fn find(&mut self, sources: &mut SourceMap, include: Include<'_>) -> Result<FileId, Problem> {
        self.load(sources, include.name).ok_or_else(|| *crate::unsupported(include.span, include.name))
    }
}

#[test]
fn output_agrees_with_gcc() {
    let mut folder = Folder(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/preprocessor"));
    for name in ["expansion", "variadic", "conditions", "files"] {
        let ours = folder.spellings(&format!("{name}.cu")).join(" ").replace(" ; ", "\n");
        let theirs = folder.spellings(&format!("{name}.gcc")).join(" ").replace(" ; ", "\n");
        ours.lines().zip(theirs.lines()).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "{name}"));
        assert_eq!(ours, theirs, "{name}");
    }
}
