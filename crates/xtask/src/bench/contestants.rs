//! What runs a workload: its C twin, the `warpglass` command, or the wasm engine in Chromium.

use std::env::consts::EXE_EXTENSION;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{Outcome, source};
use crate::chromium;
use crate::process::{Run, command, installed, root, stage};

fn timed(command: &mut Command) -> Result<Outcome> {
    let start = Instant::now();
    let stdout = command.read()?;
    Ok(Outcome { stdout, time: start.elapsed() })
}

/// Cargo's output folder, which holds this program too.
fn target_folder() -> Result<PathBuf> {
    Ok(env::current_exe()?.ancestors().nth(2).context("xtask must be run by Cargo")?.to_owned())
}

pub struct Baseline {
    folder: PathBuf,
}

impl Baseline {
    pub fn build(workloads: &[String]) -> Result<Self> {
        let folder = target_folder()?.join("baselines");
        fs::create_dir_all(&folder)?;
        for workload in workloads {
            let mut gcc = installed("gcc").context("the baselines need gcc: install it with your package manager")?;
            gcc.args(["-O2", "-fno-tree-vectorize"]).arg(source(workload).with_extension("c"));
            gcc.args(["-lm", "-o"]).arg(folder.join(workload)).run()?;
        }
        Ok(Self { folder })
    }

    pub fn run(&self, workload: &str) -> Result<Outcome> {
        timed(&mut command(self.folder.join(workload)))
    }
}

pub trait Engine {
    fn name(&self) -> String;
    fn run(&mut self, source: &Path) -> Result<Outcome>;
}

pub struct Native {
    pub binary: PathBuf,
    pub mode: String,
}

impl Native {
    /// Returns the binary.
    pub fn build() -> Result<PathBuf> {
        stage("Build the command", || installed("cargo")?.args(["build", "--release", "--bin", "warpglass"]).run())?;
        Ok(target_folder()?.join("release/warpglass").with_extension(EXE_EXTENSION))
    }
}

impl Engine for Native {
    fn name(&self) -> String {
        format!("native {}", self.mode)
    }

    fn run(&mut self, source: &Path) -> Result<Outcome> {
        timed(command(&self.binary).arg("run").arg(source).args(["--mode", &self.mode]))
    }
}

/// A script of web/harness, which drives dist/ in Chromium.
pub fn harness(script: &str) -> Result<Command> {
    let mut node = installed("node")?;
    node.arg(root().join("web/harness").join(script)).env("CHROMIUM", chromium::fetch()?);
    Ok(node)
}

/// Talks to web/harness/bench.mjs, one line of JSON each way for a run.
pub struct Chromium {
    mode: String,
    driver: Child,
    replies: BufReader<ChildStdout>,
}

impl Chromium {
    pub fn start(mode: &str) -> Result<Self> {
        let mut driver = harness("bench.mjs")?.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(driver.stdout.take().expect("stdout is piped"));
        let mut chromium = Self { mode: mode.to_owned(), driver, replies };
        eprintln!("Chromium {}", chromium.reply()?["version"].as_str().unwrap_or_default());
        Ok(chromium)
    }

    fn reply(&mut self) -> Result<Value> {
        let mut line = String::new();
        ensure!(self.replies.read_line(&mut line)? > 0, "the browser's driver has stopped");
        Ok(serde_json::from_str(&line)?)
    }
}

impl Engine for Chromium {
    fn name(&self) -> String {
        format!("Chromium {}", self.mode)
    }

    fn run(&mut self, source: &Path) -> Result<Outcome> {
        let request = json!({ "text": fs::read_to_string(source)?, "mode": self.mode });
        writeln!(self.driver.stdin.as_mut().expect("stdin is piped"), "{request}")?;
        let reply = self.reply()?;
        let (stdout, seconds) = reply["stdout"].as_str().zip(reply["seconds"].as_f64()).context("a malformed reply")?;
        Ok(Outcome { stdout: stdout.to_owned(), time: Duration::from_secs_f64(seconds) })
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Waiting closes the driver's input, at which it closes the browser.
        self.driver.wait().ok();
    }
}
