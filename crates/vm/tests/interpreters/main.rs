//! The two interpreters on real source, without the runtime.

mod generator;
mod harness;
mod random_programs;
mod reports;
