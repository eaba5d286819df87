//! `#pragma` and `_Pragma`. As in other compilers, one that is unknown or malformed is ignored.

use base::message;

use super::Preprocessor;
use crate::token::{Kind, Token};
use crate::{Result, error};

/// What `#pragma pack` says along the output.
#[derive(Default)]
pub struct Packing {
    /// From each token index on, the largest alignment of a member.
    changes: Vec<(usize, Option<u32>)>,
    pushed: Vec<Option<u32>>,
}

impl Packing {
    pub fn at(&self, token: usize) -> Option<u32> {
        self.changes[..self.changes.partition_point(|&(from, _)| from <= token)].last()?.1
    }
}

impl Preprocessor<'_> {
    pub(super) fn pragma_operator(&mut self, name: Token) -> Result<()> {
        let mut expect = |fits: fn(&Token) -> bool| {
            let token = self.deeper(name.span, |this| Ok(this.next_expanded()))?;
            if !fits(&token) {
                self.pending.push(token);
                return Err(error(name.span, message!("pragma-operator-malformed")));
            }
            Ok(token)
        };
        expect(|open| open.is("("))?;
        let string = expect(|string| string.kind == Kind::String)?;
        expect(|close| close.is(")"))?;
        let quoted = self.text(string).split_once('"').and_then(|(_, rest)| rest.strip_suffix('"'));
        let text = quoted.unwrap_or_default().replace("\\\"", "\"").replace("\\\\", "\\");
        let line = self.tokens_of(&text, name);
        self.pragma(name, &line);
        Ok(())
    }

    pub(super) fn pragma(&mut self, start: Token, line: &[Token]) {
        let Some((&name, arguments)) = line.split_first() else { return };
        match self.text(name) {
            "once" => self.included_once.extend(self.files.last().map(|file| file.id)),
            "unroll" => self.hold_unroll(Token { span: start.span.to(line[line.len() - 1].span), ..start }, arguments),
            "pack" => self.pack(arguments),
            "push_macro" => self.save_macro(arguments, true),
            "pop_macro" => self.save_macro(arguments, false),
            _ => {}
        }
    }

    /// The parser gets the token `#pragma unroll`, then the count, if any, between parentheses.
    fn hold_unroll(&mut self, start: Token, count: &[Token]) {
        let count = self.deeper(start.span, |this| Ok(this.expand_all(count))).unwrap_or_default();
        let [pragma, open, close] = ["#pragma unroll", "(", ")"].map(|text| Token {
            kind: Kind::Punctuator,
            word: self.words.intern(text),
            ..start
        });
        self.unroll = [pragma, open].into_iter().chain(count.into_iter().filter(|token| !token.is(";"))).collect();
        self.unroll.push(close);
    }

    fn pack(&mut self, arguments: &[Token]) {
        let has = |wanted: &str| arguments.iter().any(|&token| self.text(token) == wanted);
        let size = arguments.iter().find_map(|&token| self.text(token).parse::<u32>().ok());
        let size = size.filter(|size| size.is_power_of_two());
        let current = self.packing.at(self.output.len());
        let new = if has("pop") {
            self.packing.pushed.pop().flatten()
        } else if has("push") {
            self.packing.pushed.push(current);
            size.or(current)
        } else {
            size
        };
        self.packing.changes.push((self.output.len(), new));
    }

    fn save_macro(&mut self, arguments: &[Token], pushes: bool) {
        let Some(name) = arguments.get(1).map(|name| self.words.text(name.word).clone()) else { return };
        let name = self.words.intern(name.trim_matches('"'));
        let saved = self.saved_macros.entry(name).or_default();
        if pushes {
            saved.push(self.macros.get(&name).cloned());
        } else if let Some(last) = saved.pop() {
            match last {
                Some(definition) => self.macros.insert(name, definition),
                None => self.macros.remove(&name),
            };
        }
    }
}
