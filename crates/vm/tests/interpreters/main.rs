//! The two interpreters on real source, without the runtime.

#[path = "../../../conformance/tests/engine/random/generator/mod.rs"]
mod generator;
mod harness;
mod races;
mod random_programs;
mod reports;
