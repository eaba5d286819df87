//! How a mistake travels: up to the nearest statement or declaration, which reports it and lets the next one go on.
//! Substitution into a template simply drops it.

use base::{Message, Problem, ProblemKind, Span, message};

#[derive(Debug)]
pub enum Error {
    Found(Box<Problem>),
    /// A consequence of a mistake that the user has been told of.
    Reported,
}

pub type Res<T> = Result<T, Error>;

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Found(Box::new(problem))
    }
}

pub fn mistake(span: Span, message: Message) -> Problem {
    Problem::error(ProblemKind::Compile, span, message)
}

pub fn error<T>(span: Span, message: Message) -> Res<T> {
    Err(mistake(span, message).into())
}

/// Valid C++ that we lack.
pub fn lacking(span: Span, what: Message) -> Problem {
    Problem::error(ProblemKind::Unsupported, span, message!("feature-not-supported", what = what))
}

pub fn unsupported<T>(span: Span, what: Message) -> Res<T> {
    Err(lacking(span, what).into())
}
