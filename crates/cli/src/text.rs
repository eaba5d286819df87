//! Messages as words, and users' text in a form that a terminal only shows.

use base::Message;
use messages::Catalogue;
use serde::Serialize;

thread_local!(static CATALOGUE: Catalogue = Catalogue::english());

pub fn word(message: &Message) -> String {
    CATALOGUE.with(|catalogue| catalogue.word(message))
}

/// clap words its help on every start, and a run with nothing to say needs no more of the catalogue.
pub fn help(message: &Message) -> String {
    thread_local!(static TOOLING: Catalogue = Catalogue::tooling());
    TOOLING.with(|catalogue| catalogue.word(message))
}

/// Why a problem is one, and how to fix it.
pub fn explain(message: &Message) -> (Option<String>, Option<String>) {
    CATALOGUE.with(|catalogue| (catalogue.why(message), catalogue.fix(message)))
}

/// A file's name or a link could hold the codes that move a terminal's cursor or set its title.
pub fn printable(text: &str) -> String {
    escape(text, char::is_control, |letter| letter.escape_default().to_string())
}

/// Indented, and with a line's end. JSON itself lets the control characters from U+007F up stand as they are.
pub fn json(value: &impl Serialize) -> serde_json::Result<String> {
    let is_raw = |letter: char| letter.is_control() && letter != '\n';
    Ok(escape(&serde_json::to_string_pretty(value)?, is_raw, |letter| format!("\\u{:04x}", u32::from(letter))) + "\n")
}

fn escape(text: &str, needs_it: impl Fn(char) -> bool, escaped: impl Fn(char) -> String) -> String {
    let mut result = String::with_capacity(text.len());
    for letter in text.chars() {
        if needs_it(letter) { result += &escaped(letter) } else { result.push(letter) }
    }
    result
}

/// A variant's name in JSON.
pub fn spelling(variant: &impl Serialize) -> String {
    serde_json::to_string(variant).unwrap_or_default().replace('"', "")
}
