//! GPU models, and the rules by which they serve a warp's memory request. Everything here is a pure function.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

mod banks;
mod model;
mod request;
mod sectors;

pub use banks::BankSchedule;
pub use model::{Gpu, H100, MODELS};
pub use request::{Cost, Lanes, MAX_WARP_WIDTH, Request, first_lanes, lanes_of};
