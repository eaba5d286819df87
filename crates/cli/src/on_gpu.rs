//! `--engine webgpu`.

use std::io;
use std::sync::LazyLock;
use std::time::Instant;

use base::limits::MEASURED_LAUNCHES;
use engine::Session;
use webgpu::{Options, Runner, Work};

use crate::arguments::{Mode, RunArguments};
use crate::report::{Adapter, Measured};
use crate::run::{Outcome, SLICE};

pub fn execute(
    session: Session,
    arguments: &RunArguments,
    mut after_slice: impl FnMut(&mut Session) -> io::Result<()>,
) -> io::Result<(Outcome, Session)> {
    // Only the report shows a time.
    let measured = if arguments.json && arguments.mode != Mode::Fast { MEASURED_LAUNCHES } else { 0 };
    let work = if arguments.compare { Work::Check } else { Work::Run };
    let options = Options { clock, measures: Box::new(move |launch| launch < measured), work };
    let mut runner = pollster::block_on(Runner::new(session, options));
    let max_steps = arguments.program.max_steps;
    while runner.session().ending().is_none() && runner.steps() < max_steps {
        pollster::block_on(runner.advance(SLICE.min(max_steps - runner.steps()) as i64));
        runner.settled().map_or(Ok(()), &mut after_slice)?;
    }
    let mut outcome = Outcome::of(runner.session(), max_steps);
    outcome.problems.extend(runner.notes().iter().cloned());
    outcome.problems.extend(runner.differences());
    outcome.adapter = runner.adapter().map(|it| Adapter { name: it.name.clone(), software: it.is_software });
    let measured = runner.records().iter().map(|record| {
        let webgpu::OnGpu { timing, bytes } = record.result.as_ref().ok()?;
        let bytes = bytes.map(|bytes| bytes as u64);
        Some(Measured { nanoseconds: timing.nanoseconds.round() as u64, runs: timing.runs, bytes })
    });
    outcome.measured = measured.collect();
    let mut session = runner.into_session();
    // A run that was stopped may still hold output back.
    after_slice(&mut session)?;
    Ok((outcome, session))
}

fn clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64() * 1000.0
}
