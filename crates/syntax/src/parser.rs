//! Tokens to tree.

use std::cell::OnceCell;

use base::Problem;

use crate::tree::Code;

/// A function's body. One in a built-in header stays as tokens until it is first asked for.
#[derive(Debug)]
pub struct Body(OnceCell<Result<Code, Problem>>);

impl Body {
    /// Fails only for a mistake in a built-in header; those in the user's files are in [`crate::Parsed::problems`].
    pub fn code(&self) -> Result<&Code, &Problem> {
        self.0.get().expect("filled when the function was parsed").as_ref()
    }
}
