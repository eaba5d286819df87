//! The command's peak memory against its promise, and how its time grows with the number of threads.

use std::fs;
use std::io::read_to_string;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::process::{command, root};

const ELEMENTS: u32 = 1 << 24;
const MEGABYTE: f64 = (1 << 20) as f64;

/// Each mode may take so many times the program's arrays, and this much more.
const MODES: [(&str, f64); 2] = [("profile", 1.3), ("check", 5.0)];
const SPARE_MEGABYTES: f64 = 64.0;

struct Usage {
    array_megabytes: f64,
    peak_megabytes: f64,
    seconds: f64,
    /// It said that it looked for races in only part of a launch.
    is_partly_checked: bool,
}

fn measure(binary: &Path, source: &Path, mode: &str, elements: u32) -> Result<Usage> {
    let mut run = command(binary);
    run.arg("run").arg(source).args(["--mode", mode, "--", &elements.to_string()]);
    let mut child = run.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let problems = read_to_string(child.stderr.take().context("stderr is piped")?)?;
    let printed = read_to_string(child.stdout.take().context("stdout is piped")?)?;
    let ended = child.wait4()?;
    ensure!(ended.status.success(), "{} failed in {mode} mode ({}):\n{problems}", source.display(), ended.status);
    Ok(Usage {
        array_megabytes: printed.trim().parse::<f64>().context("it must print the bytes of its arrays")? / MEGABYTE,
        peak_megabytes: ended.rusage.maxrss as f64 / MEGABYTE,
        seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        is_partly_checked: problems.contains("note[simulation]"),
    })
}

pub fn run(binary: &Path) -> Result<()> {
    let mut sources: Vec<_> =
        fs::read_dir(root().join("tests/bench/memory"))?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    sources.sort();
    println!("\nPeak resident memory with {ELEMENTS} elements, and the CPU time over that with a tenth of them.\n");
    println!("| program          | mode    | arrays |   peak |   limit | time ratio | remark |");
    println!("| ---------------- | ------- | -----: | -----: | ------: | ---------: | ------ |");
    for source in &sources {
        let name = source.file_stem().unwrap_or_default().to_string_lossy();
        for (mode, factor) in MODES {
            let (small, large) =
                (measure(binary, source, mode, ELEMENTS / 10)?, measure(binary, source, mode, ELEMENTS)?);
            let (arrays, peak, growth) = (large.array_megabytes, large.peak_megabytes, large.seconds / small.seconds);
            let limit = factor * arrays + SPARE_MEGABYTES;
            let remark = match large.is_partly_checked {
                _ if peak > limit => "over the limit",
                true => "races sought in part of the array",
                false => "",
            };
            println!(
                "| {name:<16} | {mode:<7} | {arrays:>3.0} MB | {peak:>3.0} MB | {limit:>4.0} MB | {growth:>10.1} | {remark} |"
            );
        }
    }
    Ok(())
}
