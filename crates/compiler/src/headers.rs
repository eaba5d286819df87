//! The built-in headers, and what to say of a header or a name that is not there.

use base::{FileId, Problem, ProblemKind, SourceMap, message};
use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;
use syntax::Include;

use crate::error::mistake;
use crate::{UserFiles, prelude};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/include");

const NAMES: &str = "names.txt";

/// How the headers of well-known libraries begin. In quotes, any other missing header is taken for the user's own.
const LIBRARY_PREFIXES: [&str; 14] = [
    "thrust/",
    "cub/",
    "cutlass/",
    "cuda/",
    "cuda_",
    "cublas",
    "cudnn",
    "curand",
    "cusparse",
    "cusolver",
    "nvtx",
    "nvToolsExt",
    "opencv",
    "GL/",
];

pub fn built_in_text(name: &str) -> Option<&'static str> {
    BUILT_IN.get_file(name)?.contents_utf8()
}

pub fn is_built_in(name: &str) -> bool {
    name != NAMES && BUILT_IN.get_file(name).is_some()
}

/// Each well-known header with the names that it declares.
fn listed() -> impl Iterator<Item = (&'static str, &'static str)> {
    built_in_text(NAMES)
        .unwrap_or_default()
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(':'))
}

/// The header that declares a standard name, whether or not Warpglass has it.
pub fn header_of(name: &str) -> Option<&'static str> {
    listed().find(|(_, names)| names.split_whitespace().any(|listed| listed == name)).map(|(header, _)| header)
}

pub struct Headers<'f> {
    files: &'f mut dyn UserFiles,
    added: FxHashMap<String, FileId>,
}

impl<'f> Headers<'f> {
    pub fn new(files: &'f mut dyn UserFiles) -> Self {
        Self { files, added: FxHashMap::default() }
    }

    fn built_in(&mut self, sources: &mut SourceMap, name: &str) -> Option<FileId> {
        let text = built_in_text(name).filter(|_| is_built_in(name))?;
        Some(*self.added.entry(name.to_owned()).or_insert_with(|| sources.add(name, text, true)))
    }
}

impl syntax::Headers for Headers<'_> {
    fn find(&mut self, sources: &mut SourceMap, include: Include<'_>) -> Result<FileId, Problem> {
        let Include { name, angled, span } = include;
        let is_for_library = sources.is_built_in(span) || name == prelude::CORE;
        // Our own "book.h" serves for "../common/book.h", and Windows takes <Windows.h> for <windows.h>.
        let last_part = name.rsplit(['/', '\\']).next().filter(|_| !angled || name.starts_with('.')).unwrap_or(name);
        let found = if is_for_library { None } else { self.files.find(sources, include) };
        let found = found.or_else(|| {
            [name, last_part, &name.to_lowercase()].into_iter().find_map(|name| self.built_in(sources, name))
        });
        found.ok_or_else(|| {
            let is_known = listed().any(|(header, _)| header == name)
                || LIBRARY_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
            let ours = BUILT_IN.files().filter_map(|file| file.path().to_str());
            match ours.filter(|ours| name.len() > 5 && strsim::osa_distance(ours, name) == 1).min() {
                Some(near) if angled && !is_known => {
                    mistake(span, message!("header-misspelled", name = name, near = near))
                }
                _ if angled || is_known => {
                    Problem::error(ProblemKind::Unsupported, span, message!("header-not-supported", name = name))
                }
                _ => mistake(span, message!("header-not-found", name = name)),
            }
        })
    }
}
