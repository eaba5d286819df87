//! Building and serving the page, through Trunk.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::process::{Run, command_with, installed, stage};
use crate::tools::{TRUNK, WASM_BINDGEN, WASM_OPT, npm_packages};
use crate::{Build, toolchain};

const WITHOUT_SPLITTER: &str = "wasm-split is missing, so the page will fetch its whole engine before the first picture. \
    It comes with Binaryen 121 or later, though not with its npm package.";

pub fn dist(build: Build) -> Result<()> {
    self::build(build)?;
    stage("Pack the site", || installed("node")?.arg("web/pack.mjs").run())
}

pub fn build(build: Build) -> Result<()> {
    let mut trunk = trunk("build", build)?;
    stage("Build the page", || trunk.run())
}

pub fn serve(build: Build, port: u16) -> Result<()> {
    trunk("serve", build)?.env("WARPGLASS_SERVING", "1").args(["--port", &port.to_string()]).run()
}

fn trunk(task: &str, build: Build) -> Result<Command> {
    npm_packages()?;
    let folders = [toolchain::fetch()?, TRUNK.fetch()?, WASM_BINDGEN.fetch()?, WASM_OPT.fetch()?].concat();
    let mut trunk = command_with(&folders, "trunk")?;
    trunk.args([task, "--skip-version-check", "--cargo-profile", build.profile()]);
    trunk.args((!build.quick).then_some("--release"));
    if task == "build" && !build.quick {
        // One from elsewhere on PATH may be too old for what this wasm-opt writes.
        let optimiser = PathBuf::from(command_with(&folders, "wasm-opt")?.get_program());
        match which::which(optimiser.with_file_name("wasm-split")) {
            Ok(splitter) => _ = trunk.env("WASM_SPLIT", splitter),
            Err(_) => eprintln!("note: {WITHOUT_SPLITTER}"),
        }
    }
    // Trunk reads NO_COLOR as `true` or `false`, and stops at the usual `1`.
    if std::env::var_os("NO_COLOR").is_some() {
        trunk.env("NO_COLOR", "true");
    }
    Ok(trunk)
}
