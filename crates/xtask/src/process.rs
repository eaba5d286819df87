//! Running other programs.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in crates/")
}

/// A command that runs in the repository's root.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    command
}

/// A command that finds programs, its own included, in `folders` before PATH.
pub fn command_with(folders: &[PathBuf], program: &str) -> Result<Command> {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(folders.iter().cloned().chain(env::split_paths(&inherited)))?;
    let found = which::which_in(program, Some(&path), root()).with_context(|| format!("`{program}` is not on PATH"))?;
    let mut command = command(found);
    // `CARGO` names the Cargo that started us, which `folders` may override.
    command.env("PATH", path).env_remove("CARGO");
    Ok(command)
}

pub fn installed(program: &str) -> Result<Command> {
    command_with(&[], program)
}

pub trait Run {
    /// Runs to the end, with the output going to ours.
    fn run(&mut self) -> Result<()>;
    /// Runs to the end, and returns what was printed to stdout.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| format!("cannot start `{}`", describe(self)))?;
        ensure!(status.success(), "`{}` failed ({status})", describe(self));
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output =
            self.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start `{}`", describe(self)))?;
        ensure!(output.status.success(), "`{}` failed ({})", describe(self), output.status);
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = std::iter::once(program).chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    words.join(" ")
}

/// Announces a step, and says how long it took.
pub fn stage<T>(name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    eprintln!("==> {name}");
    let start = Instant::now();
    let result = work()?;
    eprintln!("==> {name}: {:.0?}", start.elapsed());
    Ok(result)
}
