//! Text to preprocessing tokens.
//!
//! Characters that pasting brings in (curly quotes, full-width punctuation, odd spaces) are read as what was meant and
//! noted as blemishes, so that the rest of the program is still checked.

mod splices;

use base::{FileId, Span};

use crate::pasted::{self, Blemish, Cause};
use crate::token::{Kind, Token, Word, Words};
use splices::Spliced;

#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    /// In order, each with the index of the token that it lies in or before.
    pub blemishes: Vec<(usize, Blemish)>,
    pub unclosed_comment: Option<Span>,
}

/// The last token is always [`Kind::End`].
pub fn lex(original: &str, file: FileId, built_in: bool, words: &mut Words) -> Lexed {
    let spliced = Spliced::new(original);
    let text = &*spliced.text;
    let at = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let mut lexer = Lexer { original, spliced: &spliced, text, file, words, at, out: Lexed::default() };
    loop {
        let mut token = lexer.token();
        token.built_in = built_in;
        token.is_mended = lexer.out.blemishes.last().is_some_and(|&(index, _)| index == lexer.out.tokens.len());
        lexer.out.tokens.push(token);
        if token.kind == Kind::End {
            return lexer.out;
        }
    }
}

struct Lexer<'a> {
    original: &'a str,
    spliced: &'a Spliced<'a>,
    text: &'a str,
    file: FileId,
    words: &'a mut Words,
    at: usize,
    out: Lexed,
}

impl<'a> Lexer<'a> {
    #[inline(always)]
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn rest_of_line(&self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len())]
    }

    fn span(&self, start: usize, end: usize) -> Span {
        let (start, end) = self.spliced.original(start, end);
        Span { file: self.file, start: start as u32, end: end as u32 }
    }

    /// Steps over `length` bytes that should have been `meant`.
    fn mend(&mut self, length: usize, cause: Cause, meant: &str) {
        let blemish = Blemish { cause, span: self.span(self.at, self.at + length), meant: meant.to_owned() };
        self.out.blemishes.push((self.out.tokens.len(), blemish));
        self.at += length;
    }

    fn token(&mut self) -> Token {
        let before = self.at;
        let starts_line = self.skip_blanks();
        let start = self.at;
        let token = match self.rest().chars().next() {
            Some(first) => {
                let (kind, word) = self.spelling(first);
                let word = word.unwrap_or_else(|| self.words.intern(&self.text[start..self.at]));
                Token { starts_line, ..Token::new(kind, word, self.span(start, self.at)) }
            }
            None => {
                let end = self.original.len() as u32;
                Token {
                    starts_line: true,
                    ..Token::new(Kind::End, Word::EMPTY, Span { file: self.file, start: end, end })
                }
            }
        };
        Token { follows_space: start > before, ..token }
    }

    /// Returns whether the next token is the first of its line.
    fn skip_blanks(&mut self) -> bool {
        let mut starts_line = self.out.tokens.is_empty();
        loop {
            match self.rest().as_bytes() {
                [b'\n' | b'\r', ..] => (starts_line, self.at) = (true, self.at + 1),
                [b' ' | b'\t' | 0x0b | 0x0c, ..] => self.at += 1,
                [b'/', b'/', ..] => self.at += self.rest_of_line().len(),
                [b'/', b'*', ..] => match self.rest()[2..].find("*/") {
                    Some(length) => self.at += length + 4,
                    None => {
                        self.out.unclosed_comment = Some(self.span(self.at, self.at + 2));
                        self.at = self.text.len();
                    }
                },
                [b'`', b'`', b'`', ..] | [b'%', b'%', ..] if starts_line => {
                    self.mend(self.rest_of_line().len(), Cause::Wrapper, "");
                }
                [0x80..=0xff, ..] => {
                    let Some((blank, (cause, meant))) =
                        self.rest().chars().next().and_then(|next| Some((next, pasted::blank(next)?)))
                    else {
                        return starts_line;
                    };
                    self.mend(blank.len_utf8(), cause, meant);
                }
                _ => return starts_line,
            }
        }
    }

    /// Reads one token. The word is given only where it differs from the text that was read.
    fn spelling(&mut self, first: char) -> (Kind, Option<Word>) {
        let start = self.at;
        match self.rest().as_bytes() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                self.number();
                (Kind::Number, None)
            }
            [b'<', ..] if self.follows_include() && self.rest_of_line().contains('>') => {
                self.at += self.rest().find('>').unwrap_or_default() + 1;
                (Kind::HeaderName, None)
            }
            _ if is_identifier_part(first) => {
                self.at += self.rest().find(|next| !is_identifier_part(next)).unwrap_or(self.rest().len());
                match (&self.text[start..self.at], self.rest().as_bytes().first()) {
                    ("L" | "u" | "U" | "u8", Some(&quote @ (b'"' | b'\''))) => self.quoted(start, quote.into()),
                    ("R" | "LR" | "uR" | "UR" | "u8R", Some(b'"')) => self.raw_string(start),
                    _ => (Kind::Identifier, None),
                }
            }
            _ if pasted::straight_quote(first).is_some() => self.quoted(start, first),
            [0x80..=0xff, ..] => self.foreign(first),
            ascii => {
                let length = punctuator_length(ascii);
                self.at += length.max(1);
                (if length == 0 { Kind::Stray } else { Kind::Punctuator }, None)
            }
        }
    }

    fn follows_include(&self) -> bool {
        matches!(self.out.tokens.as_slice(), [.., hash, name]
            if hash.is("#") && hash.starts_line && self.words.text(name.word).starts_with("include"))
    }

    fn number(&mut self) {
        loop {
            self.at += match self.rest().as_bytes() {
                [b'e' | b'E' | b'p' | b'P', b'+' | b'-', ..] => 2,
                [b'\'', next, ..] if next.is_ascii_alphanumeric() => 2,
                [next, ..] if next.is_ascii_alphanumeric() || matches!(next, b'.' | b'_') => 1,
                _ => return,
            };
        }
    }

    fn quoted(&mut self, start: usize, opening: char) -> (Kind, Option<Word>) {
        let quote = pasted::straight_quote(opening).unwrap_or(opening);
        let inside = self.at + opening.len_utf8();
        let like_quote = |next: char| pasted::straight_quote(next) == Some(quote);
        // Curly quotes are ordinary text inside a proper literal, so they end only one that has no other end.
        let proper_end =
            if opening == quote { closing_quote(&self.text[inside..], |next| next == quote) } else { None };
        let Some((length, closing)) = proper_end.or_else(|| closing_quote(&self.text[inside..], like_quote)) else {
            self.at += self.rest_of_line().len();
            return (Kind::Unclosed, None);
        };
        let kind = if quote == '"' { Kind::String } else { Kind::Character };
        if proper_end.is_some() {
            self.at = inside + length + 1;
            return (kind, None);
        }
        let meant = format!("{}{quote}{}{quote}", &self.text[start..self.at], &self.text[inside..inside + length]);
        for (at, written) in [(self.at, opening), (inside + length, closing)] {
            self.at = at;
            if written != quote {
                self.mend(written.len_utf8(), Cause::CurlyQuote, &quote.to_string());
            }
        }
        self.at = inside + length + closing.len_utf8();
        (kind, Some(self.words.intern(&meant)))
    }

    fn raw_string(&mut self, start: usize) -> (Kind, Option<Word>) {
        const LONGEST_DELIMITER: usize = 16;
        let rest = &self.rest()[1..];
        let Some(open) = rest.bytes().take(LONGEST_DELIMITER + 1).position(|byte| byte == b'(') else {
            self.at += self.rest_of_line().len();
            return (Kind::Unclosed, None);
        };
        let ending = format!("){}\"", &rest[..open]);
        let Some(length) = rest[open..].find(&ending) else {
            self.at = self.text.len();
            return (Kind::Unclosed, None);
        };
        self.at += 1 + open + length + ending.len();
        // A backslash at the end of a line stays in a raw string.
        let (start, end) = self.spliced.original(start, self.at);
        (Kind::String, Some(self.words.intern(&self.original[start..end].replace("\r\n", "\n"))))
    }

    /// A character beyond ASCII that is no letter, blank or quote.
    fn foreign(&mut self, first: char) -> (Kind, Option<Word>) {
        let (before, after) = (&self.text[..self.at], &self.rest()[first.len_utf8()..]);
        let Some((cause, meant)) = pasted::look_alike(before, first, after) else {
            self.at += first.len_utf8();
            return (Kind::Stray, None);
        };
        self.mend(first.len_utf8(), cause, &meant);
        let kind = if punctuator_length(meant.as_bytes()) > 0 { Kind::Punctuator } else { Kind::Identifier };
        (kind, Some(self.words.intern(&meant)))
    }
}

fn is_identifier_part(next: char) -> bool {
    if next.is_ascii() {
        return next.is_ascii_alphanumeric() || next == '_' || next == '$';
    }
    next.is_alphabetic() && pasted::narrow(next).is_none()
}

/// The offset of the first unescaped character on this line that `closes`, and that character.
fn closing_quote(text: &str, closes: impl Fn(char) -> bool) -> Option<(usize, char)> {
    let mut characters = text.char_indices().take_while(|(_, next)| !matches!(next, '\n' | '\r'));
    loop {
        match characters.next()? {
            (_, '\\') => _ = characters.next(),
            (at, next) if closes(next) => return Some((at, next)),
            _ => {}
        }
    }
}

/// Zero if no punctuator starts here. `<<<` is `<<` and `<`, which the parser takes for a launch.
fn punctuator_length(text: &[u8]) -> usize {
    match text {
        [b'.', b'.', b'.', ..] | [b'-', b'>', b'*', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [b'<', b':', b':', ..] => 1,
        [b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'&' | b'|' | b'=' | b'!' | b'<' | b'>', b'=', ..]
        | [b'-' | b'%' | b':', b'>', ..]
        | [b'<', b'%' | b':', ..]
        | [b'.', b'*', ..] => 2,
        [first @ (b':' | b'&' | b'|' | b'<' | b'>' | b'+' | b'-' | b'#'), second, ..] if first == second => 2,
        [b'@' | b'`' | b'\\' | b'"' | b'\'' | b'_' | b'$', ..] => 0,
        [first, ..] if first.is_ascii_punctuation() => 1,
        _ => 0,
    }
}
