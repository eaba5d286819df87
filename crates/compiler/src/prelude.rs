//! Which parts of the prelude a program needs. nvcc includes them all unasked, but reading them takes longer than
//! compiling most programs, so a part is left out if nothing mentions a name of its.

use base::SourceMap;
use rustc_hash::FxHashSet;

use crate::headers::built_in_text;

/// What every program gets.
pub const CORE: &str = "cuda_runtime.h";

/// A line for each other part, after those that it needs: its header, a colon, and every name that it declares.
const PARTS: &str = include_str!("prelude_parts.txt");

fn parts() -> impl DoubleEndedIterator<Item = (&'static str, &'static str)> {
    PARTS.lines().filter_map(|line| line.split_once(':'))
}

pub fn whole() -> Vec<&'static str> {
    [CORE].into_iter().chain(parts().map(|(header, _)| header)).collect()
}

/// The headers to read first for the user's files in `sources`.
pub fn needed(sources: &SourceMap, defines: &[(String, String)]) -> Vec<&'static str> {
    let core = built_in_text(CORE).unwrap_or_default().lines();
    let headers = core.filter_map(|line| line.strip_prefix("#include <")?.strip_suffix('>')).chain([CORE]).collect();
    let mut mentions = Mentions { sources, words: FxHashSet::default(), headers };
    let files = sources.files().filter(|(_, file)| !file.built_in).map(|(_, file)| &*file.text);
    let mut texts = files.chain(defines.iter().flat_map(|(name, value)| [&**name, &**value]));
    // Pasting makes names that are written nowhere.
    if texts.any(|text| text.contains("##") || mentions.read(text).is_none()) {
        return whole();
    }
    let mut needed = Vec::new();
    for (header, names) in parts().rev() {
        if mentions.headers.contains(header) || names.split_whitespace().any(|name| mentions.words.contains(name)) {
            mentions.include(header);
            needed.push(header);
        }
    }
    needed.into_iter().chain([CORE]).rev().collect()
}

/// The words of some files, and of the built-in headers that they include.
struct Mentions<'a> {
    sources: &'a SourceMap,
    words: FxHashSet<&'a str>,
    headers: FxHashSet<&'a str>,
}

impl<'a> Mentions<'a> {
    /// Fails if the text includes a file that is not at hand.
    fn read(&mut self, text: &'a str) -> Option<()> {
        for line in text.split(['\n', '\r']) {
            // Beside a string or the end of a comment, `//` may start nothing.
            let is_plain = !line.contains('"') && !line.contains("*/");
            let code = line.split_once("//").filter(|_| is_plain).map_or(line, |(code, _)| code);
            let words = code.split(|next: char| !next.is_ascii_alphanumeric() && next != '_');
            self.words.extend(words.filter(|word| !word.is_empty()));
        }
        for (at, word) in text.match_indices("include") {
            match text[at + word.len()..].trim_start().split_at_checked(1) {
                Some(("<", rest)) => self.include(rest.split_once('>')?.0)?,
                Some(("\"", rest)) => self.include(rest.split_once('"')?.0)?,
                _ if text[..at].trim_end().ends_with('#') => return None,
                _ => {}
            }
        }
        Some(())
    }

    fn include(&mut self, name: &'a str) -> Option<()> {
        let is_read = !self.headers.insert(name) || self.sources.files().any(|(_, it)| !it.built_in && it.name == name);
        if is_read { Some(()) } else { self.read(built_in_text(name)?) }
    }
}

#[cfg(test)]
mod tests;
