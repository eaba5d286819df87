//! The benchmark: our time over that of the same work written as scalar C.

mod contestants;
mod memory;
mod table;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use self::contestants::{Baseline, Chromium, Engine, Native};
use self::table::{Column, Timings};
use crate::process::{Run, root, stage};
use crate::{Build, site};

#[derive(Args)]
pub struct Options {
    /// Workloads from tests/bench [default: all]
    workloads: Vec<String>,
    /// Where to run them
    #[arg(long = "on", value_delimiter = ',', default_value = "native,memory,chromium,steps,latency")]
    platforms: Vec<Platform>,
    /// The modes to run them in. The page itself always checks
    #[arg(long = "mode", value_delimiter = ',', default_value = "fast,profile,check")]
    #[arg(value_parser = ["fast", "profile", "check"])]
    modes: Vec<String>,
    /// How often to run each; the best time counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Platform {
    Native,
    /// The command's peak memory, and its time for ten times the threads
    Memory,
    Chromium,
    /// Single steps in the page
    Steps,
    /// How long the page takes to redraw and to stop
    Latency,
    /// The page's memory over an hour's worth of edits
    Editing,
}

impl Platform {
    /// A script in web/harness, which has programs and tables of its own.
    fn script(self) -> Option<&'static str> {
        match self {
            Self::Native | Self::Memory | Self::Chromium => None,
            Self::Steps => Some("bench-steps.mjs"),
            Self::Latency => Some("bench-latency.mjs"),
            Self::Editing => Some("bench-editing.mjs"),
        }
    }
}

/// One run of a program.
struct Outcome {
    stdout: String,
    time: Duration,
}

/// A workload's CUDA program. Its C twin has the extension `c`.
fn source(workload: &str) -> PathBuf {
    root().join("tests/bench").join(workload).with_extension("cu")
}

fn all_workloads() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(root().join("tests/bench"))? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".cu").map(str::to_owned));
    }
    names.sort();
    Ok(names)
}

pub fn run(options: &Options) -> Result<()> {
    if options.platforms.iter().any(|platform| !matches!(platform, Platform::Native | Platform::Memory)) {
        site::dist(Build { quick: false })?;
    }
    if options.platforms.iter().any(|platform| matches!(platform, Platform::Native | Platform::Chromium)) {
        run_workloads(options)?;
    }
    if options.workloads.is_empty() {
        if options.platforms.contains(&Platform::Memory) {
            memory::run(&Native::build()?)?;
        }
        for script in options.platforms.iter().filter_map(|platform| platform.script()) {
            contestants::harness(script)?.run()?;
        }
    }
    Ok(())
}

fn run_workloads(options: &Options) -> Result<()> {
    let known = all_workloads()?;
    for workload in &options.workloads {
        ensure!(known.contains(workload), "there is no workload `{workload}`; choose from {}", known.join(", "));
    }
    let workloads = if options.workloads.is_empty() { &known } else { &options.workloads };

    let baseline = Baseline::build(workloads)?;
    let mut engines: Vec<Box<dyn Engine>> = Vec::new();
    for platform in &options.platforms {
        match platform {
            Platform::Native => {
                let binary = Native::build()?;
                for mode in &options.modes {
                    engines.push(Box::new(Native { binary: binary.clone(), mode: mode.clone() }));
                }
            }
            Platform::Chromium => {
                for mode in &options.modes {
                    engines.push(Box::new(Chromium::start(mode)?));
                }
            }
            _ => {}
        }
    }

    let mut timings = Timings::default();
    // Whole rounds, rather than repeats in a row, so that a busy spell does not spoil every run of one workload.
    for round in 1..=options.rounds {
        stage(&format!("Round {round} of {}", options.rounds), || {
            for workload in workloads {
                for engine in &mut engines {
                    let column = Column::Engine(engine.name());
                    let expected = baseline.run(workload)?;
                    let ours = engine.run(&source(workload))?;
                    ensure!(
                        ours.stdout == expected.stdout,
                        "{workload}, {column}: printed {:?}, but its C twin printed {:?}",
                        ours.stdout,
                        expected.stdout
                    );
                    timings.add(workload, Column::Baseline, expected.time);
                    timings.add(workload, column, ours.time);
                }
            }
            Ok(())
        })?;
    }
    print!("{timings}");
    Ok(())
}
