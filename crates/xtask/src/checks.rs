//! The tests and the linters.

use anyhow::Result;
use clap::ValueEnum;

use crate::process::{Run, command_with, installed, root, stage};
use crate::toolchain::WASM;
use crate::tools::{WASM_BINDGEN, npm_program};
use crate::{Build, chromium, firefox, packages, site, toolchain};

/// The crates whose tests also run as wasm. A plain `#[test]` is silently skipped there.
const WASM_PACKAGES: [&str; 4] = ["--package", "warpglass-conformance", "--package", "warpglass-wasm"];

#[derive(Clone, Copy, ValueEnum)]
pub enum Suite {
    /// Every crate's tests, natively
    Native,
    /// The CUDA programs and the wasm interface, in Node
    Wasm,
    /// The page in Chromium, and its archive also in Firefox
    Browser,
    /// That each crate's package holds all that it needs
    Packages,
}

pub fn test_all(build: Build) -> Result<()> {
    Suite::value_variants().iter().try_for_each(|&suite| test(suite, build, &[]))
}

pub fn test(suite: Suite, build: Build, arguments: &[String]) -> Result<()> {
    match suite {
        Suite::Native => stage("Test natively", || {
            installed("cargo")?.args(["test", "--workspace", "--no-fail-fast"]).args(arguments).run()
        }),
        Suite::Wasm => {
            let mut cargo = command_with(&[toolchain::fetch()?, WASM_BINDGEN.fetch()?].concat(), "cargo")?;
            // The page's own profile: it tests the code that ships, and reuses the build.
            cargo.args(["test", "--tests", "--no-fail-fast", "--target", WASM, "--profile", build.profile()]);
            stage("Test as wasm", || cargo.args(WASM_PACKAGES).args(arguments).run())
        }
        Suite::Browser => {
            site::dist(build)?;
            let mut playwright = npm_program("playwright")?;
            playwright.env("CHROMIUM", chromium::fetch()?).env("FIREFOX", firefox::fetch()?);
            stage("Test in browsers", || playwright.current_dir(root().join("web")).arg("test").args(arguments).run())
        }
        Suite::Packages => packages::check(),
    }
}

pub fn lint_rust() -> Result<()> {
    const DENY: [&str; 3] = ["--", "--deny", "warnings"];
    stage("rustfmt", || installed("cargo")?.args(["fmt", "--all", "--check"]).run())?;
    stage("Clippy", || installed("cargo")?.args(["clippy", "--workspace", "--all-targets"]).args(DENY).run())?;
    let mut cargo = command_with(&toolchain::fetch()?, "cargo")?;
    cargo.args(["clippy", "--all-targets", "--target", WASM]).args(WASM_PACKAGES);
    cargo.args(["--package", "warpglass-wasm-gpu"]).args(DENY);
    stage("Clippy for wasm", || cargo.run())
}

pub fn lint_web(build: Build) -> Result<()> {
    stage("Biome", || npm_program("biome")?.args(["ci", "--error-on-warnings"]).run())?;
    // The page's types come from the Rust ones, by way of the build.
    site::build(build)?;
    stage("tsc", || npm_program("tsc")?.args(["--project", "web"]).run())
}
