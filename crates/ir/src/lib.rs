//! The typed, structured form of a program: what the compiler writes and the back ends read.
//!
//! Nothing of C++ is left in it. Values are scalars; structs and arrays live in places and are copied between
//! them. Every conversion is a node, every function is monomorphic, and the only jumps leave labelled blocks.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

pub mod arith;
mod code;
mod intrinsic;
mod math;
mod module;

mod types;
pub mod visit;

pub use code::*;
pub use intrinsic::*;
pub use module::*;
pub use types::*;
