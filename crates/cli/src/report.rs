//! The JSON report. Scripts rely on it: add fields freely, and change none. The types are its own, so that no change
//! inside the engine alters it by accident.

use engine::{Ending, LaunchSummary, ProblemKind, Severity, SourceMap, Span};
use serde::Serialize;

use crate::run::Outcome;
use crate::text::{explain, word};

const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Report {
    version: u32,
    status: Status,
    exit_code: Option<i32>,
    stdout: String,
    stderr: String,
    problems: Vec<Problem>,
    launch_count: usize,
    launches: Vec<Launch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    adapter: Option<Adapter>,
}

#[derive(Clone, Serialize)]
pub struct Adapter {
    pub name: String,
    pub software: bool,
}

#[derive(Clone, Copy, Serialize)]
pub struct Measured {
    pub nanoseconds: u64,
    pub runs: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Status {
    Finished,
    CompileError,
    Unsupported,
    Stopped,
}

#[derive(Serialize)]
struct Problem {
    kind: ProblemKind,
    severity: Severity,
    message: String,
    locations: Vec<Location>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hits: Option<u64>,
}

#[derive(Serialize)]
struct Location {
    file: String,
    line: u32,
    column: u32,
}

#[derive(Serialize)]
struct Launch {
    kernel: String,
    grid: [u32; 3],
    block: [u32; 3],
    engine: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    measured: Option<Measured>,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimated_nanoseconds: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counters: Option<Counters>,
}

macro_rules! counters {
    ($($name:ident),*) => {
        #[derive(Serialize)]
        struct Counters {
            $($name: u64),*
        }

        impl From<engine::Counters> for Counters {
            fn from(counters: engine::Counters) -> Self {
                Self { $($name: counters.$name),* }
            }
        }
    };
}

counters!(
    warps,
    global_load_requests,
    global_load_sectors,
    global_store_requests,
    global_store_sectors,
    shared_load_wavefronts,
    shared_load_conflicts,
    shared_store_wavefronts,
    shared_store_conflicts,
    divergent_branches
);

impl Report {
    pub fn new(outcome: &Outcome, sources: &SourceMap, counted: bool, stdout: &[u8], stderr: &[u8]) -> Self {
        let launches = outcome.launches.iter().zip(outcome.measured.iter().copied().chain(std::iter::repeat(None)));
        Self {
            version: VERSION,
            status: Status::of(outcome),
            exit_code: outcome.exit_code(),
            stdout: String::from_utf8_lossy(stdout).into_owned(),
            stderr: String::from_utf8_lossy(stderr).into_owned(),
            problems: outcome.problems.iter().map(|problem| Problem::new(problem, sources)).collect(),
            launch_count: outcome.launch_count,
            launches: launches.map(|(launch, measured)| Launch::new(launch, counted, measured)).collect(),
            adapter: outcome.adapter.clone(),
        }
    }
}

impl Status {
    fn of(outcome: &Outcome) -> Self {
        // Later errors may only follow from the first.
        match (outcome.ending, outcome.first_error().map(|problem| problem.kind)) {
            (Some(Ending::Finished(_)), _) => Self::Finished,
            (Some(Ending::Unsupported), _) | (None, Some(ProblemKind::Unsupported)) => Self::Unsupported,
            (Some(Ending::Crashed(_) | Ending::Limit), _) | (None, Some(ProblemKind::Limit)) => Self::Stopped,
            (None, _) => Self::CompileError,
        }
    }
}

impl Problem {
    fn new(problem: &engine::Problem, sources: &SourceMap) -> Self {
        let locations = problem.spans.iter().map(|&span| Location::new(span, sources)).collect();
        let ((why, fix), hits) = (explain(&problem.message), Some(problem.hits).filter(|&hits| hits > 1));
        Self {
            kind: problem.kind,
            severity: problem.severity,
            message: word(&problem.message),
            locations,
            why,
            fix,
            hits,
        }
    }
}

impl Location {
    fn new(span: Span, sources: &SourceMap) -> Self {
        let file = sources.file(span.file);
        let position = file.position(span.start);
        Self { file: file.name.clone(), line: position.line, column: position.column }
    }
}

impl Launch {
    fn new(launch: &LaunchSummary, counted: bool, measured: Option<Measured>) -> Self {
        let counted = counted && measured.is_none();
        Self {
            kernel: launch.kernel.clone(),
            grid: launch.grid,
            block: launch.block,
            engine: if measured.is_some() { "webgpu" } else { "interpreter" },
            measured,
            estimated_nanoseconds: counted.then_some(launch.nanoseconds),
            counters: counted.then(|| launch.counters.into()),
        }
    }
}
