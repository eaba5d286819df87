//! Source files, and places in them.

use std::borrow::Cow;

use crate::{Arena, Id};

const QUOTED_CHARACTERS: usize = 60;

pub type FileId = Id<SourceFile>;

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The smallest span that holds both; `self` alone if they lie in different files.
    pub fn to(self, other: Span) -> Span {
        if self.file != other.file {
            return self;
        }
        Span { file: self.file, start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}

/// Lines and columns start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    /// Counted in characters, as a reader would.
    pub column: u32,
    /// Counted in UTF-16 units, as a browser's editor does.
    pub utf16_column: u32,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: Cow<'static, str>,
    /// One of Warpglass's own headers, which messages and pictures never point into.
    pub built_in: bool,
    line_starts: Vec<u32>,
    /// With these a column is found without reading its line, which may be the whole file.
    wide: Vec<Wide>,
}

/// A character of several bytes.
#[derive(Clone, Debug)]
struct Wide {
    end: u32,
    /// How many more bytes than characters, and than UTF-16 units, the file has up to there.
    surplus: [u32; 2],
}

fn wide_characters(text: &str) -> Vec<Wide> {
    if text.is_ascii() {
        return Vec::new();
    }
    let mut surplus = [0; 2];
    let note = |(at, wide): (usize, char)| {
        // Editors do not show a byte-order mark.
        let units = if (at, wide) == (0, '\u{feff}') { [0, 0] } else { [1, wide.len_utf16()] };
        surplus = [0, 1].map(|kind| surplus[kind] + (wide.len_utf8() - units[kind]) as u32);
        Wide { end: (at + wide.len_utf8()) as u32, surplus }
    };
    text.char_indices().filter(|(_, letter)| !letter.is_ascii()).map(note).collect()
}

impl SourceFile {
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.line(offset);
        let [start, end] = [self.line_starts[line as usize - 1], offset].map(|offset| {
            let passed = self.wide.partition_point(|wide| wide.end <= offset);
            self.wide[..passed].last().map_or([0; 2], |wide| wide.surplus).map(|surplus| offset - surplus)
        });
        Position { line, column: end[0] - start[0] + 1, utf16_column: end[1] - start[1] + 1 }
    }

    /// A line's text without its ending; empty if there is no such line.
    pub fn line_text(&self, line: u32) -> &str {
        let start = (line as usize).checked_sub(1).and_then(|index| self.line_starts.get(index));
        start.and_then(|&start| self.text[start as usize..].split(['\n', '\r']).next()).unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: Arena<SourceFile>,
}

impl SourceMap {
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<Cow<'static, str>>, built_in: bool) -> FileId {
        let text = text.into();
        let bytes = text.as_bytes();
        let ends_line = |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let later_starts = (0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(later_starts).collect();
        self.files.push(SourceFile { name: name.into(), wide: wide_characters(&text), text, built_in, line_starts })
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id]
    }

    pub fn files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        self.files.iter()
    }

    pub fn text(&self, span: Span) -> &str {
        self.files[span.file].text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// A span's text, to quote in a message.
    pub fn quote(&self, span: Span) -> String {
        excerpt(self.text(span), QUOTED_CHARACTERS)
    }

    pub fn line(&self, span: Span) -> u32 {
        self.files[span.file].line(span.start)
    }

    pub fn is_built_in(&self, span: Span) -> bool {
        self.files[span.file].built_in
    }
}

/// Code on one line, with an ellipsis in place of what follows its first `longest` characters.
pub fn excerpt(code: &str, longest: usize) -> String {
    let line = code.split_whitespace().take(longest + 1).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_utf16_units() {
        let mut sources = SourceMap::default();
        let id = sources.add("a.cu", "\u{feff}a\r\n/*线😀*/ b\rc", false);
        let file = sources.file(id);
        let at = |letter: char| file.position(file.text.find(letter).unwrap() as u32);
        assert_eq!(at('a'), Position { line: 1, column: 1, utf16_column: 1 });
        assert_eq!(at('b'), Position { line: 2, column: 8, utf16_column: 9 });
        assert_eq!(at('c').line, 3);
        assert_eq!(file.line_text(2), "/*线😀*/ b");
        assert_eq!(file.line_text(9), "");
    }
}
