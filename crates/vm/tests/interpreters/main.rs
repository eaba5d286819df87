//! The two interpreters on real source, without the runtime.

#[path = "../../../conformance/tests/random/generator/mod.rs"]
mod generator;
mod harness;
mod races;
mod random_programs;
mod reports;
