//! `cargo xtask`: fetches the tools, and builds, serves, tests and measures Warpglass.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

mod bench;
mod cache;
mod checks;
mod chromium;
mod firefox;
mod packages;
mod process;
mod site;
mod toolchain;
mod tools;

use anyhow::Result;
use clap::{Args, Parser};

use crate::checks::Suite;

/// Builds and checks Warpglass. Each task first fetches the tools that it lacks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the page, serve it, and rebuild it on every change
    Serve {
        #[command(flatten)]
        build: Build,
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Write the static site to dist/, and pack it as target/warpglass-site.zip
    Dist(Build),
    /// Run every test, or one suite
    Test {
        suite: Option<Suite>,
        #[command(flatten)]
        build: Build,
        /// Passed on to the suite's runner, `cargo test` or `playwright test`
        #[arg(last = true, requires = "suite")]
        arguments: Vec<String>,
    },
    /// Install the command from its packaged crates and from the last commit, in a scratch folder, and run it
    TryInstall,
    /// Time the workloads in tests/bench against their C twins
    Bench(bench::Options),
    /// Run rustfmt, Clippy, Biome and tsc
    Lint {
        /// Check only the TypeScript
        #[arg(long)]
        web: bool,
        #[command(flatten)]
        build: Build,
    },
}

#[derive(Args, Clone, Copy)]
struct Build {
    /// Build the wasm incrementally and barely optimised: quick to build, slow to run
    #[arg(long)]
    quick: bool,
}

impl Build {
    /// The Cargo profile for wasm.
    fn profile(self) -> &'static str {
        if self.quick { "dev" } else { "page" }
    }
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Serve { build, port } => site::serve(build, port),
        Task::Dist(build) => site::dist(build),
        Task::Test { suite: Some(suite), build, arguments } => checks::test(suite, build, &arguments),
        Task::Test { suite: None, build, .. } => checks::test_all(build),
        Task::TryInstall => packages::try_installing(),
        Task::Bench(options) => bench::run(&options),
        Task::Lint { web: true, build } => checks::lint_web(build),
        Task::Lint { web: false, build } => checks::lint_rust().and_then(|()| checks::lint_web(build)),
    }
}
