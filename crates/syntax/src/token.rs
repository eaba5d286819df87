//! Tokens, and the table of their spellings.

use base::{Span, message};
use rustc_hash::FxHashMap;

use crate::tree::{BinaryOp, Symbol};
use crate::{Failure, error, pasted};

/// Punctuators and keywords. They are the first words of every [`Words`], in this order.
#[rustfmt::skip]
const FIXED: &[&str] = &[
    "", "(", ")", "[", "]", "{", "}", ";", ",", ":", "::", "?", ".", "...", ".*", "->", "->*", "~", "!", "+", "-", "*",
    "/", "%", "^", "&", "|", "=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>=", "==", "!=", "<", ">",
    "<=", ">=", "&&", "||", "<<", ">>", "++", "--", "#", "##", "#pragma unroll",
    "alignas", "alignof", "asm", "auto", "bool", "break", "case", "catch", "char", "char16_t", "char32_t", "class",
    "const", "const_cast", "constexpr", "continue", "decltype", "default", "delete", "do", "double", "dynamic_cast",
    "else", "enum", "explicit", "extern", "false", "float", "for", "friend", "goto", "if", "inline", "int", "long",
    "mutable", "namespace", "new", "noexcept", "nullptr", "operator", "private", "protected", "public", "register",
    "reinterpret_cast", "return", "short", "signed", "sizeof", "static", "static_assert", "static_cast", "struct",
    "switch", "template", "this", "thread_local", "throw", "true", "try", "typedef", "typeid", "typename", "union",
    "unsigned", "using", "virtual", "void", "volatile", "wchar_t", "while",
    "__attribute__", "__declspec", "__extension__", "__restrict__", "__int128", "_Complex",
    "__global__", "__device__", "__host__", "__shared__", "__constant__", "__managed__", "__forceinline__",
    "__noinline__", "__launch_bounds__", "__align__", "__grid_constant__", "__cluster_dims__", "__maxnreg__",
];

/// Other spellings of fixed words. They follow [`FIXED`] in every [`Words`].
#[rustfmt::skip]
const SYNONYMS: &[(&str, &str)] = &[
    ("and", "&&"), ("or", "||"), ("not", "!"), ("not_eq", "!="), ("bitand", "&"), ("bitor", "|"), ("xor", "^"),
    ("compl", "~"), ("and_eq", "&="), ("or_eq", "|="), ("xor_eq", "^="),
    ("<%", "{"), ("%>", "}"), ("<:", "["), (":>", "]"),
    ("__asm", "asm"), ("__asm__", "asm"), ("__inline", "inline"), ("__inline__", "inline"), ("__const", "const"),
    ("__volatile", "volatile"), ("__volatile__", "volatile"), ("__signed__", "signed"), ("__restrict", "__restrict__"),
    ("typeof", "decltype"), ("__typeof", "decltype"), ("__typeof__", "decltype"), ("__decltype", "decltype"),
    ("__alignof", "alignof"), ("__alignof__", "alignof"), ("__attribute", "__attribute__"),
    ("__thread", "thread_local"), ("__builtin_align__", "__align__"), ("__complex__", "_Complex"),
    ("__int128_t", "__int128"), ("__uint128_t", "__int128"),
];

/// A spelling's number in its [`Words`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(u32);

impl Word {
    pub const EMPTY: Self = Self(0);
}

pub struct Words {
    spellings: Vec<Symbol>,
    numbers: FxHashMap<Symbol, Word>,
}

impl Words {
    pub fn new() -> Self {
        let mut words = Self { spellings: Vec::new(), numbers: FxHashMap::default() };
        for text in FIXED.iter().chain(SYNONYMS.iter().map(|(synonym, _)| synonym)) {
            words.intern(text);
        }
        words
    }

    pub fn intern(&mut self, text: &str) -> Word {
        if let Some(&word) = self.numbers.get(text) {
            return word;
        }
        let word = Word(self.spellings.len() as u32);
        let text = Symbol::from(text);
        self.spellings.push(text.clone());
        self.numbers.insert(text, word);
        word
    }

    pub fn text(&self, word: Word) -> &Symbol {
        &self.spellings[word.0 as usize]
    }

    /// Tells keywords from identifiers, and gives each its one spelling. Macros are expanded before this.
    pub fn settle(&self, mut token: Token) -> Token {
        if let Some((_, meaning)) = (token.word.0 as usize).checked_sub(FIXED.len()).and_then(|at| SYNONYMS.get(at)) {
            token.word = self.numbers[*meaning];
        }
        if token.kind == Kind::Identifier && !token.fixed().is_empty() {
            let is_word = token.fixed().starts_with(|first: char| first == '_' || first.is_ascii_alphabetic());
            token.kind = if is_word { Kind::Keyword } else { Kind::Punctuator };
        }
        token
    }

    /// What is wrong with a token that can be no part of any program.
    pub fn broken(&self, token: Token) -> Option<Failure> {
        let text = &**self.text(token.word);
        let message = match token.kind {
            Kind::Unclosed if text.chars().find_map(pasted::straight_quote) == Some('"') => message!("string-unclosed"),
            Kind::Unclosed => message!("character-unclosed"),
            Kind::Stray if text == "\\" => message!("stray-backslash"),
            Kind::Stray if text == "\u{fffd}" || text == "\0" => message!("stray-encoding"),
            Kind::Stray => message!("stray-character", found = text, code = pasted::code_point(text)),
            _ if token.is("#") || token.is("##") => message!("stray-hash"),
            _ => return None,
        };
        Some(error(token.span, message))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Identifier,
    Keyword,
    Punctuator,
    Number,
    Character,
    String,
    /// `<stdio.h>` after `#include`.
    HeaderName,
    /// A quote with no partner, and the rest of its line. Like a stray, it is no error in text that `#if` skips.
    Unclosed,
    Stray,
    /// Follows a macro's replacement while that is read again.
    EndOfMacro,
    /// An empty macro argument beside `##`.
    Placemarker,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub word: Word,
    pub span: Span,
    /// The macro in whose body this was written.
    pub from_macro: Option<Word>,
    pub starts_line: bool,
    pub follows_space: bool,
    pub built_in: bool,
    /// Named a macro inside that macro's own expansion, so is never expanded.
    pub is_painted: bool,
    /// The lexer mended pasted text in or before this token.
    pub is_mended: bool,
}

impl Token {
    pub fn new(kind: Kind, word: Word, span: Span) -> Self {
        Self {
            kind,
            word,
            span,
            from_macro: None,
            starts_line: false,
            follows_space: false,
            built_in: false,
            is_painted: false,
            is_mended: false,
        }
    }

    /// The spelling of a punctuator or keyword; empty for any other token.
    #[inline(always)]
    pub fn fixed(&self) -> &'static str {
        FIXED.get(self.word.0 as usize).copied().unwrap_or_default()
    }

    pub fn is(&self, fixed: &str) -> bool {
        self.fixed() == fixed
    }

    pub fn is_identifier(&self) -> bool {
        self.kind == Kind::Identifier
    }
}

/// An operator between `?:` and the unary ones, and how tightly it binds.
pub fn binary_operator(fixed: &str) -> Option<(BinaryOp, u8)> {
    Some(match fixed {
        "||" => (BinaryOp::Or, 1),
        "&&" => (BinaryOp::And, 2),
        "|" => (BinaryOp::BitOr, 3),
        "^" => (BinaryOp::BitXor, 4),
        "&" => (BinaryOp::BitAnd, 5),
        "==" => (BinaryOp::Equal, 6),
        "!=" => (BinaryOp::NotEqual, 6),
        "<" => (BinaryOp::Less, 7),
        "<=" => (BinaryOp::LessEqual, 7),
        ">" => (BinaryOp::Greater, 7),
        ">=" => (BinaryOp::GreaterEqual, 7),
        "<<" => (BinaryOp::ShiftLeft, 8),
        ">>" => (BinaryOp::ShiftRight, 8),
        "+" => (BinaryOp::Add, 9),
        "-" => (BinaryOp::Subtract, 9),
        "*" => (BinaryOp::Multiply, 10),
        "/" => (BinaryOp::Divide, 10),
        "%" => (BinaryOp::Remainder, 10),
        ".*" => (BinaryOp::DotStar, 11),
        "->*" => (BinaryOp::ArrowStar, 11),
        _ => return None,
    })
}

/// `Some(None)` for `=`, and the operation for a compound assignment.
pub fn assignment_operator(fixed: &str) -> Option<Option<BinaryOp>> {
    match fixed {
        "=" => Some(None),
        "+=" | "-=" | "*=" | "/=" | "%=" | "^=" | "&=" | "|=" | "<<=" | ">>=" => {
            binary_operator(&fixed[..fixed.len() - 1]).map(|(op, _)| Some(op))
        }
        _ => None,
    }
}
