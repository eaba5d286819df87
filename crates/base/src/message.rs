//! A sentence as a code with arguments. The `messages` crate and the page put it into words.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Message {
    pub code: &'static str,
    pub arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Argument {
    /// A quantity: it selects plural forms, and the page groups its digits. Pass an index or a line as text.
    Number(f64),
    Text(String),
    Message(Message),
}

/// Builds a [`Message`]: `message!("undeclared-name", name = "idx")`.
#[macro_export]
macro_rules! message {
    ($code:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message { code: $code, arguments: vec![$((stringify!($name), $crate::Argument::from($value))),*] }
    };
}

macro_rules! numbers_are_arguments {
    ($($number:ty),*) => {$(
        impl From<$number> for Argument {
            fn from(number: $number) -> Self {
                Self::Number(number as f64)
            }
        }
    )*};
}
numbers_are_arguments!(i32, u32, i64, u64, usize, f64);

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}
