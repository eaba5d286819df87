//! Joins lines that end with a backslash, and remembers where the text was.

use std::borrow::Cow;

pub struct Spliced<'a> {
    pub text: Cow<'a, str>,
    /// At each join: its offset in `text`, and the bytes removed up to there.
    joins: Vec<(usize, usize)>,
}

impl<'a> Spliced<'a> {
    pub fn new(original: &'a str) -> Self {
        let (mut text, mut joins, mut copied) = (String::new(), Vec::new(), 0);
        for (backslash, _) in original.match_indices('\\') {
            // GCC, which preprocesses for nvcc, forgives blanks after the backslash.
            let rest = original[backslash + 1..].trim_start_matches([' ', '\t']);
            if let Some(next_line) = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(['\n', '\r'])) {
                text.push_str(&original[copied..backslash]);
                copied = original.len() - next_line.len();
                joins.push((text.len(), copied - text.len()));
            }
        }
        if joins.is_empty() {
            return Self { text: Cow::Borrowed(original), joins };
        }
        text.push_str(&original[copied..]);
        Self { text: Cow::Owned(text), joins }
    }

    /// Where a non-empty range of `text` lay in the original.
    pub fn original(&self, start: usize, end: usize) -> (usize, usize) {
        let restore = |offset: usize| {
            let joins_before = self.joins.partition_point(|&(at, _)| at <= offset);
            offset + joins_before.checked_sub(1).map_or(0, |last| self.joins[last].1)
        };
        (restore(start), restore(end - 1) + 1)
    }
}
