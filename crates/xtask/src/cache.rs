//! The folder of fetched tools, which all checkouts share.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use crate::process::{Run, installed, stage};

pub fn folder(name: &str) -> Result<PathBuf> {
    let chosen = env::var_os("WARPGLASS_CACHE").map(std::path::absolute).transpose()?;
    let cache = chosen.or_else(|| Some(dirs::cache_dir()?.join("warpglass")));
    Ok(cache.context("there is no home folder to keep tools in: set WARPGLASS_CACHE to one")?.join(name))
}

/// Returns what `find` finds in the cache's folder `name`, trying each of `sources` until it finds something.
pub fn fetch<S, T>(
    name: &str,
    find: impl Fn(&Path) -> Option<T>,
    sources: &[S],
    install: impl Fn(&S, &Path) -> Result<()>,
    advice: &str,
) -> Result<T> {
    let folder = folder(name)?;
    let _lock = lock(name)?;
    if let Some(found) = find(&folder) {
        return Ok(found);
    }
    stage(&format!("Fetch {name}"), || {
        let mut failures = String::new();
        for source in sources {
            if folder.exists() {
                fs::remove_dir_all(&folder)?;
            }
            match install(source, &folder).and_then(|()| find(&folder).context("what was installed does not work")) {
                Ok(found) => return Ok(found),
                Err(failure) => failures += &format!("  - {failure}\n"),
            }
        }
        Err(anyhow!("{name} could not be fetched:\n{failures}{advice}"))
    })
}

/// Keeps another checkout from using, or removing, a tool that is half installed.
fn lock(name: &str) -> Result<File> {
    let locks = folder("locks")?;
    fs::create_dir_all(&locks)
        .with_context(|| format!("cannot write to {}: set WARPGLASS_CACHE to another folder", locks.display()))?;
    let lock = File::create(locks.join(name))?;
    if lock.try_lock().is_err() {
        eprintln!("Waiting for another `cargo xtask` to finish with {name}");
        lock.lock()?;
    }
    Ok(lock)
}

pub fn install_from_conda_forge(packages: &[String], folder: &Path) -> Result<()> {
    let mut micromamba = installed("micromamba")?;
    micromamba.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(folder);
    micromamba.args(packages).run()
}

/// Works only for root.
pub fn install_with_apt(package: &str) -> Result<()> {
    installed("apt-get")?.args(["update", "-qq"]).run()?;
    let mut apt = installed("apt-get")?;
    apt.args(["install", "-qq", "--no-install-recommends", package]).env("DEBIAN_FRONTEND", "noninteractive").run()
}

/// Where conda, Cargo and npm put the programs of a package that they install in `folder`.
pub fn program_folders(folder: &Path) -> Vec<PathBuf> {
    ["bin", "Library/bin", "node_modules/.bin"].map(|part| folder.join(part)).into()
}
