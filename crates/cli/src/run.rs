//! `warpglass run`.

use std::io::{self, Write};

use base::{Message, message};
use engine::limits::COMMAND_MEMORY_BYTES;
use engine::{
    Compilation, CompileOptions, Ending, LaunchSummary, Problem, ProblemKind, RunOptions, Session, Severity, SourceMap,
    Span,
};

use crate::arguments::{Engine, Mode, ProgramArguments, RunArguments};
use crate::files::{Disk, is_source};
use crate::progress::RunProgress;
use crate::report::{Adapter, Measured, Report};
use crate::{Failure, diagnostics, text};

/// Instructions between two deliveries of output: some milliseconds' worth.
pub const SLICE: u64 = 1_000_000;

#[derive(Default)]
pub struct Outcome {
    /// Absent if the program never started.
    pub ending: Option<Ending>,
    pub problems: Vec<Problem>,
    pub launch_count: usize,
    pub launches: Vec<LaunchSummary>,
    pub adapter: Option<Adapter>,
    /// For each launch that WebGPU ran.
    pub measured: Vec<Option<Measured>>,
}

impl Outcome {
    /// A run that has not ended has used up its steps.
    pub fn of(session: &Session, max_steps: u64) -> Self {
        let overrun = session.ending().is_none().then(|| {
            let launch = session.machine().current_launch().map(|(call, _)| call.span);
            let statement = || Some(session.machine().host_thread()?.statements().last()?.0);
            let place = launch.or_else(statement).unwrap_or(first_place(&session.sources));
            Problem::error(ProblemKind::Limit, place, message!("cli-too-many-steps", limit = max_steps))
        });
        Self {
            ending: session.ending().or(Some(Ending::Limit)),
            problems: session.problems().iter().cloned().chain(overrun).collect(),
            launch_count: session.launch_count(),
            launches: session.launches().collect(),
            ..Self::default()
        }
    }

    /// The program's own, if it got as far as having one.
    pub fn exit_code(&self) -> Option<i32> {
        match self.ending? {
            Ending::Finished(code) | Ending::Crashed(code) => Some(code & 0xff),
            Ending::Limit | Ending::Unsupported => None,
        }
    }

    pub fn first_error(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.severity == Severity::Error)
    }
}

/// A program that has been compiled, and how to run it.
pub struct Job<'a> {
    pub compilation: Compilation,
    program: &'a ProgramArguments,
    mode: engine::Mode,
    on_gpu: Option<&'a RunArguments>,
}

/// Returns the command's exit code.
pub fn run(arguments: &RunArguments) -> Result<i32, Failure> {
    if arguments.compare && arguments.engine != Engine::Webgpu {
        return Err(message!("cli-compare-needs-webgpu").into());
    }
    let mode = match arguments.mode {
        Mode::Fast => engine::Mode::Fast,
        Mode::Profile => engine::Mode::Profile,
        Mode::Check => engine::Mode::Check,
    };
    let on_gpu = (arguments.engine == Engine::Webgpu).then_some(arguments);
    let job = Job { on_gpu, ..Job::new(&arguments.program, mode)? };
    Ok(if arguments.json { job.report().map(|()| 0)? } else { job.act_as_program()?.0 })
}

fn compile(arguments: &ProgramArguments) -> Result<Compilation, Message> {
    let gpu = arguments.gpu.document()?.model()?;
    let defines = arguments.defines.iter().map(|define| define.split_once('=').unwrap_or((define, "1")));
    let defines = defines.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    if let Some(stray) = arguments.files.iter().skip(1).find(|path| !path.exists() && !is_source(path)) {
        return Err(message!("cli-stray-argument", path = stray.display().to_string()));
    }
    let mut disk = Disk::new(&arguments.include_folders);
    let roots = disk.read_all(&arguments.files)?;
    let mut compilation = engine::compile(&roots, &CompileOptions { defines, gpu, ..Default::default() }, &mut disk);
    compilation.problems.extend(disk.encoding_problems(&compilation.sources));
    compilation.problems.extend(generated_main_warning(&compilation));
    disk.header_failure.map_or(Ok(compilation), Err)
}

fn generated_main_warning(compilation: &Compilation) -> Option<Problem> {
    let message = message!("cli-generated-main", kernel = compilation.plan.as_ref()?.kernel.as_str());
    Some(
        Problem::error(ProblemKind::Compile, first_place(&compilation.sources), message)
            .with_severity(Severity::Warning),
    )
}

fn first_place(sources: &SourceMap) -> Span {
    Span { file: sources.files().next().expect("a file is required").0, start: 0, end: 0 }
}

impl<'a> Job<'a> {
    pub fn new(program: &'a ProgramArguments, mode: engine::Mode) -> Result<Self, Message> {
        Ok(Self { compilation: compile(program)?, program, mode, on_gpu: None })
    }

    fn report(&self) -> io::Result<()> {
        let mut progress = RunProgress::before_a_report();
        let (mut outcome, session) = self.execute(move |session| {
            progress.follow(session);
            Ok(())
        })?;
        outcome.problems.splice(0..0, self.compilation.problems.iter().cloned());
        // Taken only now, so that the engine's limit on waiting output also bounds the report.
        let (stdout, stderr) = session.map(|mut run| (run.take_stdout(), run.take_stderr())).unwrap_or_default();
        let report = Report::new(&outcome, &self.compilation.sources, self.mode.counts(), &stdout, &stderr);
        io::stdout().write_all(text::json(&report)?.as_bytes())
    }

    /// Gives the exit code, and the run if it started.
    pub fn act_as_program(&self) -> io::Result<(i32, Option<Session>)> {
        let sources = &self.compilation.sources;
        let show = |problems: &[Problem]| problems.iter().try_for_each(|problem| diagnostics::show(problem, sources));
        show(&self.compilation.problems)?;
        let mut progress = RunProgress::beside_output();
        let (outcome, session) = self.execute(|session| {
            progress.pass_on(io::stdout(), &session.take_stdout())?;
            progress.pass_on(io::stderr(), &session.take_stderr())?;
            progress.follow(session);
            Ok(())
        })?;
        progress.end(!outcome.problems.is_empty())?;
        show(&outcome.problems)?;
        let code = match outcome.exit_code() {
            Some(0) => i32::from(outcome.first_error().is_some()),
            code => code.unwrap_or(1),
        };
        Ok((code, session))
    }

    /// The outcome's problems are only those of the run.
    fn execute(
        &self,
        mut after_slice: impl FnMut(&mut Session) -> io::Result<()>,
    ) -> io::Result<(Outcome, Option<Session>)> {
        let ProgramArguments { files, arguments, seed, max_steps, .. } = self.program;
        let arguments = [&[files[0].with_extension("").display().to_string()], &arguments[..]].concat();
        let options = RunOptions { arguments, seed: *seed, mode: self.mode, memory_limit: COMMAND_MEMORY_BYTES };
        let mut session = match self.compilation.start(options) {
            Some(Ok(session)) => session,
            Some(Err(problem)) => return Ok((Outcome { problems: vec![problem], ..Outcome::default() }, None)),
            None => return Ok((Outcome::default(), None)),
        };
        if let Some(arguments) = self.on_gpu {
            return crate::on_gpu::execute(session, arguments, after_slice).map(|(outcome, run)| (outcome, Some(run)));
        }
        let mut left = *max_steps;
        while session.ending().is_none() && left > 0 {
            let slice = SLICE.min(left);
            session.run(slice as i64);
            left -= slice;
            after_slice(&mut session)?;
        }
        Ok((Outcome::of(&session, *max_steps), Some(session)))
    }
}
