//! Pairs `{` with `}`, so that the parser can step over a body.
//!
//! Counting shows only that some brace lacks its partner. Indentation shows which.

use base::{SourceMap, message};
use rustc_hash::FxHashMap;

use crate::token::Token;
use crate::{Failure, error};

/// For the index of each `{`, that of its `}`.
pub type Braces = FxHashMap<usize, usize>;

pub fn pair(sources: &SourceMap, tokens: &[Token]) -> Result<Braces, Failure> {
    let (mut pairs, mut open) = (Braces::default(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        if token.is("{") {
            open.push(index);
        } else if token.is("}") {
            let Some(opening) = open.pop() else {
                let suspect = misaligned(sources, &tokens[..index], |opened, closed| closed > opened);
                return Err(error(suspect.map_or(*token, |(_, close)| close).span, message!("brace-unopened")));
            };
            pairs.insert(opening, index);
        }
    }
    let Some(&last) = open.last() else { return Ok(pairs) };
    let line_start = tokens[..=last].iter().rposition(|token| token.starts_line).unwrap_or(last);
    let suspect = misaligned(sources, &tokens[line_start..], |opened, closed| closed < opened);
    Err(error(suspect.map_or(tokens[last], |(open, _)| open).span, message!("brace-unclosed")))
}

/// The first pair whose `}` begins a line and is indented oddly, compared with the statement that opened it.
fn misaligned(sources: &SourceMap, tokens: &[Token], is_odd: fn(usize, usize) -> bool) -> Option<(Token, Token)> {
    let (mut open, mut line, mut statement, mut parentheses) = (Vec::new(), 0, None, 0usize);
    for &token in tokens.iter().filter(|token| !token.built_in) {
        if token.starts_line {
            line = indentation(sources, token);
        }
        let opened = *statement.get_or_insert(line);
        match token.fixed() {
            "(" => parentheses += 1,
            ")" => parentheses = parentheses.saturating_sub(1),
            ";" if parentheses == 0 => statement = None,
            // Labels and pragmas are often indented less than their statements.
            ":" if parentheses == 0 && !token.starts_line => statement = None,
            "for" | "while" | "do" => statement = Some(line),
            "{" => {
                open.push((token, opened.min(line)));
                (statement, parentheses) = (None, 0);
            }
            "}" => {
                let (opening, opened) = open.pop()?;
                if token.starts_line && token.from_macro.is_none() && is_odd(opened, line) {
                    return Some((opening, token));
                }
                statement = None;
            }
            _ => {}
        }
    }
    None
}

fn indentation(sources: &SourceMap, token: Token) -> usize {
    const TAB: usize = 4;
    let before = sources.file(token.span.file).text.get(..token.span.start as usize).unwrap_or_default();
    let blanks = before.bytes().rev().take_while(|byte| matches!(byte, b' ' | b'\t'));
    blanks.map(|byte| if byte == b'\t' { TAB } else { 1 }).sum()
}
