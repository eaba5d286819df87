//! The programs that build the page: taken from PATH if the version there suits, else fetched.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache;
use crate::process::{Run, command, command_with, installed, root, stage};

pub struct Tool {
    program: &'static str,
    version: &'static str,
    newer_suits: bool,
    /// The quickest first.
    sources: &'static [Source],
}

enum Source {
    CondaForge(&'static str),
    Crate(&'static str),
    Npm(&'static str),
}

pub const TRUNK: Tool = Tool {
    program: "trunk",
    version: "0.21.14",
    newer_suits: false,
    sources: &[Source::CondaForge("trunk"), Source::Crate("trunk")],
};

/// The version must be that of the `wasm-bindgen` crate.
pub const WASM_BINDGEN: Tool = Tool {
    program: "wasm-bindgen",
    version: "0.2.130",
    newer_suits: false,
    sources: &[Source::Crate("wasm-bindgen-cli")],
};

pub const WASM_OPT: Tool = Tool {
    program: "wasm-opt",
    version: "121",
    newer_suits: true,
    sources: &[Source::CondaForge("binaryen"), Source::Npm("binaryen")],
};

impl Tool {
    /// The folders to put before PATH so that this tool is found.
    pub fn fetch(&self) -> Result<Vec<PathBuf>> {
        let suits = |folders: &[PathBuf]| {
            let printed = command_with(folders, self.program).and_then(|mut tool| tool.arg("--version").read());
            printed.is_ok_and(|printed| self.accepts(&printed))
        };
        if suits(&[]) {
            return Ok(Vec::new());
        }
        let by_hand = self.sources.last().expect("a tool has a source").by_hand(self.version);
        cache::fetch(
            &format!("{}-{}", self.program, self.version),
            |folder| Some(cache::program_folders(folder)).filter(|folders| suits(folders)),
            self.sources,
            |source, folder| source.install(self.version, folder),
            &format!("Put {} {} on PATH, for example with `{by_hand}`.", self.program, self.version),
        )
    }

    fn accepts(&self, printed: &str) -> bool {
        let numbers = |word: &str| word.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>();
        let (found, wanted) = (printed.split_whitespace().find_map(numbers), numbers(self.version));
        found == wanted || (self.newer_suits && found > wanted)
    }
}

impl Source {
    fn install(&self, version: &str, folder: &Path) -> Result<()> {
        match self {
            Self::CondaForge(name) => cache::install_from_conda_forge(&[format!("{name}={version}")], folder),
            Self::Npm(name) => npm()?.args(["install", &format!("{name}@{version}"), "--prefix"]).arg(folder).run(),
            Self::Crate(name) => {
                // Unoptimised, these tools build in less than half the time and are still quick enough.
                let install = |flags: &[&str]| {
                    let mut cargo = installed("cargo")?;
                    cargo.args(["install", name, "--version", version, "--debug", "--root"]).arg(folder);
                    cargo.args(flags).env("CARGO_PROFILE_DEV_DEBUG", "0").run()
                };
                // A mirror of the registry may lack a version that the tool's lock file names.
                install(&["--locked"]).or_else(|_| install(&[]))
            }
        }
    }

    fn by_hand(&self, version: &str) -> String {
        match self {
            Self::CondaForge(name) => format!("micromamba install --channel conda-forge {name}={version}"),
            Self::Crate(name) => format!("cargo install {name} --version {version}"),
            Self::Npm(name) => format!("npm install --global {name}@{version}"),
        }
    }
}

fn npm() -> Result<Command> {
    installed("npm").context("npm is missing: install Node.js 20 or later, which brings it")
}

/// Brings web/node_modules into step with the lock file.
pub fn npm_packages() -> Result<()> {
    let web = root().join("web");
    let wanted = fs::read(web.join("package-lock.json"))?;
    let stamp = web.join("node_modules/.installed-lock.json");
    if fs::read(&stamp).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    stage("Fetch the npm packages", || {
        let outcome = npm()?.args(["ci", "--no-audit", "--no-fund", "--ignore-scripts"]).current_dir(&web).run();
        outcome.context("the npm packages could not be fetched: run `npm ci` in web/ to see why")?;
        Ok(fs::write(stamp, wanted)?)
    })
}

/// A program from one of the page's npm packages.
pub fn npm_program(name: &str) -> Result<Command> {
    npm_packages()?;
    Ok(command(which::which_in(name, Some(root().join("web/node_modules/.bin")), root())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_as_numbers() {
        assert!(WASM_OPT.accepts("wasm-opt version 121 (version_121)\n"));
        assert!(WASM_OPT.accepts("wasm-opt version 1000\n"));
        assert!(!WASM_OPT.accepts("wasm-opt version 99\n"));
        assert!(WASM_BINDGEN.accepts("wasm-bindgen 0.2.130\n"));
        assert!(!WASM_BINDGEN.accepts("wasm-bindgen 0.2.131\n"));
        assert!(!TRUNK.accepts("a program of the same name\n"));
    }

    #[test]
    fn wasm_bindgen_matches_its_crate() {
        let lock = fs::read_to_string(root().join("Cargo.lock")).unwrap();
        let version = lock.lines().skip_while(|line| *line != r#"name = "wasm-bindgen""#).nth(1);
        assert_eq!(version.unwrap(), format!(r#"version = "{}""#, WASM_BINDGEN.version));
    }
}
