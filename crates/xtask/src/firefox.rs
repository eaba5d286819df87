//! A Firefox for the smoke test.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cache;

const NAMES: [&str; 4] = [
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
];

enum Source {
    Apt,
    CondaForge,
}

pub fn fetch() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("FIREFOX") {
        return Ok(chosen.into());
    }
    let fetched =
        |folder: &Path| cache::program_folders(folder).iter().find_map(|it| which::which(it.join("firefox")).ok());
    cache::fetch(
        "firefox",
        |folder| NAMES.iter().find_map(|name| which::which(name).ok()).or_else(|| fetched(folder)),
        &[Source::Apt, Source::CondaForge],
        |source, folder| match source {
            Source::Apt => cache::install_with_apt("firefox-esr"),
            Source::CondaForge => cache::install_from_conda_forge(&["firefox".into()], folder),
        },
        "Install Firefox with your package manager, or set FIREFOX to the path of one.",
    )
}
