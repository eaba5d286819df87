//! Turns what a launch did into view models: every number, verdict and sentence that the pictures show.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

pub mod model;
