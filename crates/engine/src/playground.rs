//! A document as the page runs it: compiled, run in slices, and inspected.

mod checkpoints;
pub mod compare;
pub(crate) mod constants;
pub mod inspect;
mod picker;
pub mod problems;
pub(crate) mod project;
pub mod report;

use base::limits::{PAGE_LAUNCHES_LISTED, PAGE_MEMORY_BYTES, PAGE_OUTPUT_BYTES};
use debugger::model::{DebugAnswer, DebugQuestion};
use debugger::{Debugger, History};
use runtime::Ending;

use self::checkpoints::Checkpoints;
use self::inspect::{Inspection, Inspector, Question};
use self::problems::ShownProblem;
use self::project::Project;
use self::report::{LaunchProgress, Printed, Report, RunState, ShownLaunch};
use crate::{Compilation, CompileOptions, Document, RunOptions, Session, compile};

pub struct Playground {
    compilation: Compilation,
    /// Absent if the program did not compile or load.
    run: Option<Run>,
    /// Runs of bytes, each with whether it went to stderr.
    output: Vec<(bool, Vec<u8>)>,
    printed: u64,
    main_file: String,
    left_out: Vec<String>,
    commands: String,
}

struct Run {
    session: Session,
    checkpoints: Checkpoints,
    inspector: Option<Inspector>,
    debugger: Option<Debugger>,
}

impl Playground {
    /// Compiles the document. Nothing runs until [`advance`](Self::advance).
    pub fn new(document: &Document) -> Self {
        Self::with_mode(document, vm::Mode::Check)
    }

    pub fn with_mode(document: &Document, mode: vm::Mode) -> Self {
        let mut project = Project::new(&document.files);
        let (compilation, session) = start(document, &mut project, mode);
        let run = session.map(|session| Run {
            checkpoints: Checkpoints::new(session.machine.clone()),
            session,
            inspector: None,
            debugger: None,
        });
        Self {
            compilation,
            run,
            output: Vec::new(),
            printed: 0,
            main_file: project.roots.first().map(|root| root.name.clone()).unwrap_or_default(),
            commands: project.commands(document),
            left_out: project.left_out,
        }
    }

    /// Runs for about `budget` instructions, and tells whether there is more to run.
    pub fn advance(&mut self, budget: i64) -> bool {
        let Some(Run { session, checkpoints, .. }) = &mut self.run else { return false };
        let ending = session.run_with(budget, |launch, machine| checkpoints.offer(launch, machine));
        if ending.is_some() {
            checkpoints.trim(&session.machine);
        }
        for (is_error, mut bytes) in [(false, session.take_stdout()), (true, session.take_stderr())] {
            let room = (PAGE_OUTPUT_BYTES as u64).saturating_sub(self.printed);
            self.printed += bytes.len() as u64;
            bytes.truncate(room as usize);
            match self.output.last_mut() {
                Some((was_error, earlier)) if *was_error == is_error => earlier.append(&mut bytes),
                _ if !bytes.is_empty() => self.output.push((is_error, bytes)),
                _ => {}
            }
        }
        ending.is_none()
    }

    /// Works towards the answer for about `budget` instructions; ask again until it is there. A launch that is still
    /// running is shown as far as it has got.
    pub fn inspect(&mut self, question: &Question, budget: i64) -> Inspection {
        let Some(Run { session, checkpoints, inspector, .. }) = &mut self.run else { return Inspection::NoLaunch };
        let listed = session.launch_count().min(PAGE_LAUNCHES_LISTED);
        let number = (question.launch as usize).min(listed.saturating_sub(1));
        let has_moved_on =
            session.ending().is_some() || session.progress().is_none_or(|progress| progress.launch != number);
        inspector.take_if(|inspector| inspector.number() != number || (inspector.is_partial && has_moved_on));
        if inspector.is_none() {
            *inspector = Inspector::new(session, checkpoints, number);
        }
        inspector
            .as_mut()
            .map_or(Inspection::NoLaunch, |inspector| inspector.answer(&self.compilation, session, question, budget))
    }

    /// Works towards the debugger's answer for about `budget` instructions; ask again until it is there.
    pub fn debug(&mut self, question: &DebugQuestion, budget: i64) -> DebugAnswer {
        let Some(Run { session, checkpoints, debugger, .. }) = &mut self.run else { return DebugAnswer::Nothing };
        let history = || History {
            gpu: self.compilation.gpu,
            start: checkpoints.start.clone(),
            checkpoints: checkpoints.kept.clone(),
            launches: (0..).map_while(|number| session.machine.launch(number)).collect(),
            shows_host: self.compilation.plan.is_none(),
        };
        debugger.get_or_insert_with(|| Debugger::new(history())).ask(question, budget, history)
    }

    /// Roughly what the debugger's own checkpoints hold.
    pub fn debugger_bytes(&mut self) -> u64 {
        self.run.as_mut().and_then(|run| run.debugger.as_mut()).map_or(0, Debugger::checkpoint_bytes)
    }

    /// A launch that is still running is shown as it was when first inspected, until this brings it up to date.
    pub fn catch_up(&mut self) {
        if let Some(run) = &mut self.run {
            run.inspector.take_if(|inspector| inspector.is_partial);
        }
    }

    pub fn report(&self) -> Report {
        let Compilation { sources, problems, plan, gpu, .. } = &self.compilation;
        let session = self.run.as_ref().map(|run| &run.session);
        let constants = constants::find(sources);
        let smaller = report::smaller(&constants).filter(|_| plan.is_none());
        let problems = problems.iter().chain(session.into_iter().flat_map(Session::problems));
        let launches = session.into_iter().flat_map(Session::launches).take(PAGE_LAUNCHES_LISTED).map(|launch| {
            let range = report::range(sources, launch.span);
            ShownLaunch { kernel: launch.kernel, grid: launch.grid, block: launch.block, range }
        });
        let printed = |(is_error, bytes): &(bool, Vec<u8>)| Printed {
            text: String::from_utf8_lossy(bytes).into(),
            is_error: *is_error,
        };
        Report {
            state: session.map_or(RunState::NotCompiled, state),
            problems: problems.map(|problem| ShownProblem::new(sources, session, problem, smaller.as_ref())).collect(),
            output: self.output.iter().map(printed).collect(),
            output_dropped: self.printed.saturating_sub(PAGE_OUTPUT_BYTES as u64) as f64,
            launches: launches.collect(),
            launch_count: session.map_or(0, Session::launch_count) as f64,
            profile: session
                .filter(|session| session.ending().is_some() && session.launch_count() == 0)
                .map(|session| session.profiler(&self.compilation).view(None))
                .filter(|profile| profile.timeline.tracks.len() > 1),
            warp_width: gpu.warp_width,
            gpus: picker::choices(),
            plan: plan.clone(),
            constants,
            smaller,
            main_file: self.main_file.clone(),
            left_out: self.left_out.clone(),
            commands: self.commands.clone(),
        }
    }
}

/// The session is absent if the program did not compile or load.
fn start(document: &Document, project: &mut Project, mode: vm::Mode) -> (Compilation, Option<Session>) {
    let gpu = document.model().unwrap_or_default();
    let options = CompileOptions { gpu, launch: document.launch.clone(), ..CompileOptions::default() };
    let mut compilation = compile(&project.roots.clone(), &options, project);
    let arguments = [vec![format!("./{}", project.program_name())], document.arguments.clone()].concat();
    let options = RunOptions { arguments, seed: document.seed.into(), mode, memory_limit: PAGE_MEMORY_BYTES };
    let session = compilation
        .start(options)
        .and_then(|started| started.map_err(|problem| compilation.problems.push(problem)).ok());
    (compilation, session)
}

impl Document {
    /// Compiles and loads the program as the page does.
    pub fn start(&self, mode: vm::Mode) -> (Compilation, Option<Session>) {
        start(self, &mut Project::new(&self.files), mode)
    }
}

impl Session {
    pub fn state(&self) -> RunState {
        state(self)
    }
}

fn state(session: &Session) -> RunState {
    match session.ending() {
        Some(Ending::Finished(code)) => RunState::Finished { code },
        Some(Ending::Crashed(_)) => RunState::Crashed,
        Some(Ending::Limit | Ending::Unsupported) => RunState::CutShort,
        None => RunState::Running {
            launch: session.progress().and_then(|progress| {
                let kernel =
                    session.module.functions[session.machine.launch(progress.launch)?.call.kernel].name.clone();
                Some(LaunchProgress {
                    kernel,
                    blocks_done: progress.blocks_done as f64,
                    blocks: progress.blocks as f64,
                })
            }),
        },
    }
}
