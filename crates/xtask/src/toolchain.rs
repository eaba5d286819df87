//! A Rust toolchain that can build for wasm.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cache;
use crate::process::{Run, command_with, installed};

pub const WASM: &str = "wasm32-unknown-unknown";

/// conda-forge's standard library works only with its own compiler, so the whole toolchain comes from there.
const CONDA_RUST: &str = "1.96.0";

#[derive(Clone, Copy)]
enum Source {
    Rustup,
    CondaForge,
}

/// The folders to put before PATH so that `cargo` can build for wasm.
pub fn fetch() -> Result<Vec<PathBuf>> {
    cache::fetch(
        &format!("rust-wasm-{CONDA_RUST}"),
        |folder| [Vec::new(), cache::program_folders(folder)].into_iter().find(|folders| has_wasm(folders)),
        &[Source::Rustup, Source::CondaForge],
        |source, folder| match source {
            Source::Rustup => installed("rustup")?.args(["target", "add", WASM]).run(),
            Source::CondaForge => cache::install_from_conda_forge(
                &[format!("rust={CONDA_RUST}"), format!("rust-std-{WASM}={CONDA_RUST}")],
                folder,
            ),
        },
        &format!("Install Rust with rustup and run `rustup target add {WASM}`, or install micromamba and try again."),
    )
}

fn has_wasm(folders: &[PathBuf]) -> bool {
    let libraries = command_with(folders, "rustc")
        .and_then(|mut rustc| rustc.args(["--print", "target-libdir", "--target", WASM]).read());
    // `rustup target remove` can leave the empty folder behind.
    libraries.is_ok_and(|folder| Path::new(folder.trim()).read_dir().is_ok_and(|mut files| files.next().is_some()))
}
