//! A Chromium for the browser tests and the benchmark.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cache;
use crate::process::{Run, installed, root};
use crate::tools::{npm_packages, npm_program};

const NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

enum Source {
    /// It comes first because it also brings the libraries that the browser needs.
    Apt,
    Playwright,
}

pub fn fetch() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("CHROMIUM") {
        return Ok(chosen.into());
    }
    npm_packages()?;
    cache::fetch(
        "chromium",
        |folder| NAMES.iter().find_map(|name| which::which(name).ok()).or_else(|| downloaded(folder)),
        &[Source::Apt, Source::Playwright],
        |source, folder| match source {
            Source::Apt => cache::install_with_apt("chromium"),
            Source::Playwright => {
                let mut playwright = npm_program("playwright")?;
                playwright.args(["install", "--no-shell", "chromium"]).env("PLAYWRIGHT_BROWSERS_PATH", folder).run()
            }
        },
        "Install Chromium or Chrome with your package manager, or set CHROMIUM to the path of one.",
    )
}

fn downloaded(folder: &Path) -> Option<PathBuf> {
    let mut node = installed("node").ok()?;
    node.args(["--print", "require('@playwright/test').chromium.executablePath()"]);
    let path = node.env("PLAYWRIGHT_BROWSERS_PATH", folder).current_dir(root().join("web")).read().ok()?;
    Some(PathBuf::from(path.trim())).filter(|path| path.is_file())
}
