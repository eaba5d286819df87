//! Names the damage that blogs, slides, PDFs and input methods do to code, and how to undo it.

use std::collections::BTreeMap;

use base::{Edit, FileId, Message, Problem, ProblemKind, SourceMap, Span, message};

/// Places that one problem points at. Its repair mends them all.
const MOST_MARKED: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    CurlyQuote,
    FullWidth,
    OddSpace,
    Invisible,
    Typographic,
    /// A Markdown fence or a notebook's `%%` line.
    Wrapper,
}

/// Text that stands in place of other text.
#[derive(Clone, Debug)]
pub struct Blemish {
    pub cause: Cause,
    pub span: Span,
    pub meant: String,
}

pub fn blank(character: char) -> Option<(Cause, &'static str)> {
    match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => {
            Some((Cause::Invisible, ""))
        }
        _ if character.is_whitespace() => Some((Cause::OddSpace, " ")),
        _ => None,
    }
}

pub fn straight_quote(character: char) -> Option<char> {
    match character {
        '"' | '“' | '”' | '„' | '″' | '＂' => Some('"'),
        '\'' | '‘' | '’' | '′' | '＇' => Some('\''),
        _ => None,
    }
}

/// The ASCII character that an East Asian input method widened.
pub fn narrow(character: char) -> Option<char> {
    match character {
        '！'..='～' => char::from_u32(character as u32 - '！' as u32 + '!' as u32),
        '。' => Some('.'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        '《' | '〈' => Some('<'),
        '》' | '〉' => Some('>'),
        _ => None,
    }
}

pub fn look_alike(before: &str, character: char, after: &str) -> Option<(Cause, String)> {
    if let Some(ascii) = narrow(character) {
        return Some((Cause::FullWidth, ascii.to_string()));
    }
    let meant = match character {
        // Blog software turns both `--` and ` - ` into a dash, and the `x` of `0x1` into a times sign.
        '–' | '—' if after.starts_with([')', ';', ']', ',']) => "--",
        '–' | '—' | '−' | '‐' | '‑' => "-",
        '×' if before.strip_suffix('0').is_some_and(|rest| !rest.ends_with(char::is_alphanumeric)) => "x",
        '×' | '∗' => "*",
        '÷' => "/",
        '…' => "...",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '∼' | '˜' => "~",
        _ => return None,
    };
    Some((Cause::Typographic, meant.to_owned()))
}

pub fn code_point(text: &str) -> String {
    format!("U+{:04X}", text.chars().next().map_or(0, u32::from))
}

/// One problem for each cause in each file, whose repair mends every place.
pub fn blemish_problems(sources: &SourceMap, blemishes: impl Iterator<Item = Blemish>) -> Vec<Problem> {
    let mut groups: BTreeMap<(FileId, Cause), Vec<Edit>> = BTreeMap::new();
    for Blemish { cause, span, meant } in blemishes {
        groups.entry((span.file, cause)).or_default().push(Edit { span, text: meant });
    }
    let problem = |((_, cause), edits): ((FileId, Cause), Vec<Edit>)| {
        let (found, meant, count) = (sources.text(edits[0].span), edits[0].text.as_str(), edits.len());
        let message = match cause {
            Cause::CurlyQuote => message!("pasted-curly-quote", found = found, meant = meant),
            Cause::FullWidth => message!("pasted-full-width", found = found, meant = meant, count = count),
            Cause::OddSpace => message!("pasted-odd-space", code = code_point(found), count = count),
            Cause::Invisible => message!("pasted-invisible", code = code_point(found), count = count),
            Cause::Typographic => message!("pasted-typographic", found = found, meant = meant),
            Cause::Wrapper => message!("pasted-wrapper"),
        };
        let spans = edits.iter().take(MOST_MARKED).map(|edit| edit.span).collect();
        Problem { spans, ..repaired(message, edits) }
    };
    groups.into_iter().map(problem).collect()
}

/// Damage to a whole file that would explain its first error. Such text can be valid C++ (`p = &amp;`), so it is
/// looked for only once there is an error.
pub fn explain(sources: &SourceMap, error: Span) -> Option<Problem> {
    let file = sources.file(error.file);
    let reaches_error = |edits: &Vec<Edit>| edits.iter().any(|edit| file.line(edit.span.start) == sources.line(error));
    if let Some(edits) = line_numbers(error.file, &file.text).into_iter().find(reaches_error) {
        return Some(repaired(message!("pasted-line-numbers"), edits));
    }
    let edits = Some(entities(error.file, &file.text)).filter(reaches_error)?;
    let message = message!("pasted-entities", found = sources.text(edits[0].span), meant = edits[0].text.as_str());
    Some(repaired(message, edits))
}

fn repaired(message: Message, edits: Vec<Edit>) -> Problem {
    Problem::error(ProblemKind::Compile, edits[0].span, message).with_repair(edits)
}

fn edit(file: FileId, start: usize, length: usize, text: &str) -> Edit {
    Edit { span: Span { file, start: start as u32, end: (start + length) as u32 }, text: text.to_owned() }
}

/// The edits that remove each run of three or more rising numbers, before the code or on lines of their own.
fn line_numbers(file: FileId, text: &str) -> Vec<Vec<Edit>> {
    let mut runs: Vec<Vec<Edit>> = Vec::new();
    let (mut previous, mut offset) = (None, 0);
    for line in text.split_inclusive('\n') {
        let start = offset;
        offset += line.len();
        let number = line.trim_start_matches(|next: char| next.is_whitespace() || next == '\u{feff}');
        let after = number.trim_start_matches(|next: char| next.is_ascii_digit());
        let Ok(value) = number[..number.len() - after.len()].parse::<u32>() else { continue };
        if after.starts_with(',') {
            continue;
        }
        let code = after.strip_prefix(['.', ':', '|', ')']).or_else(|| after.strip_prefix(" |")).unwrap_or(after);
        let code = code.strip_prefix([' ', '\t', '\u{a0}']).unwrap_or(code);
        let removal = edit(file, start, line.len() - code.len(), "");
        match runs.last_mut() {
            Some(run) if previous == value.checked_sub(1) => run.push(removal),
            _ => runs.push(vec![removal]),
        }
        previous = Some(value);
    }
    runs.retain(|run| run.len() >= 3);
    runs
}

fn entities(file: FileId, text: &str) -> Vec<Edit> {
    const ENTITIES: [(&str, &str); 10] = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&amp;", "&"),
        ("&quot;", "\""),
        ("&#34;", "\""),
        ("&apos;", "'"),
        ("&#39;", "'"),
        ("&#039;", "'"),
        ("&#x27;", "'"),
        ("&nbsp;", " "),
    ];
    let at_ampersand = |(at, _)| {
        let (entity, meant) = ENTITIES.iter().find(|(entity, _)| text[at..].starts_with(entity))?;
        Some(edit(file, at, entity.len(), meant))
    };
    text.match_indices('&').filter_map(at_ampersand).collect()
}
