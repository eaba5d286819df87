//! The whole engine, natively and as wasm. It is one binary, since each takes long to link.

mod fuzz;
mod limits;
mod random;
mod timing;

include!(concat!(env!("OUT_DIR"), "/programs.rs"));
