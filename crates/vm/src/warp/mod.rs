//! The warp interpreter: one dispatch runs an instruction for all of a warp's active lanes.
//!
//! A [`Grid`] runs one block at a time, and starts more only when that one waits for them. A block gives its warps
//! turns. A warp is normally one [`group::Group`] of lanes; when some lanes must wait for others of the same warp, it
//! splits into groups that take turns too.
//!
//! Types here take the warp's width `W` as a constant, so that loops over lanes become straight SIMD code.

mod access;
mod atomic;
mod barriers;
mod block;
mod caches;
mod call;
mod checked;
mod checks;
mod collective;
mod compute;
mod counts;
mod grid;
mod group;
mod interpret;
mod launch;
mod operands;
mod own_memory;
mod paused;
mod plain;
mod registers;
mod route;
mod row;
mod sampler;
mod shape;
mod simd;
mod stuck;
mod unwritten;

pub use grid::{Grid, GridStop};
pub(crate) use own_memory::SharedLayout;
