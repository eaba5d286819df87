//! The syntax tree.
//!
//! It is more regular than the text: declarators are folded into [`Type`]s, a declaration of several names is several
//! [`Decl`]s, and a class or enumeration defined inside another declaration comes out as a [`Decl`] of its own, just
//! before. No tree is deeper than [`base::limits::NESTING_DEPTH`], so it is safe to recurse over one.

mod declarations;
mod expressions;
mod statements;
mod types;

pub use declarations::*;
pub use expressions::*;
pub use statements::*;
pub use types::*;

pub use crate::parser::Body;

/// An identifier's spelling. Equal spellings from one parse share their allocation.
pub type Symbol = std::rc::Rc<str>;

#[derive(Clone, Debug)]
pub struct Ident {
    pub text: Symbol,
    pub span: base::Span,
}
