//! What the engine did with a program.

use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

use engine::limits::PAGE_MEMORY_BYTES;
use engine::{
    CompileOptions, Ending, File, Includes, LaunchSummary, Mode, Problem, ProblemKind, RunOptions, Severity, SourceMap,
};
use messages::Catalogue;

use crate::{Case, Embedded};

/// Small and odd, so that every program is also paused and resumed at arbitrary places.
const SLICE: i64 = 9_973;

/// A program that needs more is taken to be stuck.
const MOST_INSTRUCTIONS: i64 = 500_000_000;

/// A correct program may provoke these, and handle them.
const RETURNED_ERRORS: [ProblemKind; 2] = [ProblemKind::ApiError, ProblemKind::InvalidLaunch];

pub struct Run {
    sources: Rc<SourceMap>,
    pub stdout: String,
    /// Absent if the program never started.
    pub ending: Option<Ending>,
    pub problems: Vec<Problem>,
    pub launches: Vec<LaunchSummary>,
}

fn file(&(name, text): &Embedded) -> File {
    File { name: name.to_owned(), text: text.to_owned() }
}

impl Includes for Case {
    fn find(&mut self, name: &str, angled: bool, _from: &str) -> Option<File> {
        self.headers.iter().find(|header| !angled && header.0 == name).map(file)
    }
}

/// As the JSON report spells it.
pub fn kind(problem: &Problem) -> String {
    serde_json::to_value(problem.kind).unwrap().as_str().unwrap().to_owned()
}

impl Run {
    pub fn of(case: Case) -> Self {
        Self::of_text(case, case.source.1)
    }

    /// With another text in the program's file.
    pub fn of_text(case: Case, text: &str) -> Self {
        Self::in_mode(case, text, Mode::Check, MOST_INSTRUCTIONS)
    }

    /// A program of one file.
    pub fn alone(text: &str, mode: Mode) -> Self {
        Self::in_mode(Case { source: ("test.cu", ""), headers: &[], expected: None }, text, mode, MOST_INSTRUCTIONS)
    }

    pub fn in_mode(mut case: Case, text: &str, mode: Mode, most_instructions: i64) -> Self {
        let root = File { name: case.source.0.to_owned(), text: text.to_owned() };
        let compilation = engine::compile(&[root], &CompileOptions::default(), &mut case);
        let arguments = vec![case.source.0.to_owned()];
        let started = compilation.start(RunOptions { arguments, seed: 0, mode, memory_limit: PAGE_MEMORY_BYTES });
        let (sources, problems) = (compilation.sources, compilation.problems);
        let mut run = Self { sources, stdout: String::new(), ending: None, problems, launches: Vec::new() };
        match started {
            None => {}
            Some(Err(problem)) => run.problems.push(problem),
            Some(Ok(mut session)) => {
                run.ending = (0..most_instructions / SLICE).find_map(|_| session.run(SLICE));
                run.stdout = String::from_utf8_lossy(&session.take_stdout()).into_owned();
                assert!(run.ending.is_some(), "it does not end, and has printed:\n{}", run.stdout);
                run.problems.extend_from_slice(session.problems());
                run.launches = session.launches().collect();
            }
        }
        run
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.severity == Severity::Error)
    }

    /// Why the program never started.
    pub fn refusal(&self) -> Option<ProblemKind> {
        self.errors().next().filter(|_| self.ending.is_none()).map(|error| error.kind)
    }

    pub fn lines(&self, problem: &Problem) -> impl Iterator<Item = u32> {
        problem.spans.iter().map(|&span| self.sources.line(span))
    }

    pub fn is_at(&self, problem: &Problem, (marked, line): (&str, u32)) -> bool {
        kind(problem) == marked && self.lines(problem).any(|it| it == line)
    }

    /// When a launch or a copy fails, its results are missing.
    pub fn follows_from_another(&self, problem: &Problem) -> bool {
        problem.kind == ProblemKind::Uninitialized && self.problems[0].kind != problem.kind
    }

    pub fn assert_no_warning(&self) {
        assert!(self.problems.iter().all(|problem| problem.severity == Severity::Note), "a false alarm: {self}");
    }

    /// Each error and warning says why and how to fix it, with no argument missing.
    pub fn assert_explained(&self) {
        let catalogue = Catalogue::english();
        for Problem { message, .. } in self.problems.iter().filter(|problem| problem.severity > Severity::Note) {
            let parts = [Some(catalogue.word(message)), catalogue.why(message), catalogue.fix(message)];
            assert!(parts.iter().all(|part| part.as_ref().is_some_and(|it| !it.contains("{$"))), "{parts:?}");
        }
    }

    pub fn assert_finished(&self, exit_code: i32, stdout: Option<&str>) {
        assert!(self.ending == Some(Ending::Finished(exit_code)), "it should exit with {exit_code}, but {self}");
        if let Some(expected) = stdout {
            self.assert_stdout(expected);
        }
        assert!(self.errors().all(|error| RETURNED_ERRORS.contains(&error.kind)), "a false alarm: {self}");
    }

    pub fn assert_stdout(&self, expected: &str) {
        for ((ours, expected), line) in self.stdout.split('\n').zip(expected.split('\n')).zip(1..) {
            assert_eq!(ours, expected, "line {line} of the output");
        }
        assert_eq!(self.stdout, expected, "the length of the output");
    }
}

impl Display for Run {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.ending {
            Some(ending) => writeln!(out, "it ended as {ending:?}")?,
            None => writeln!(out, "it never started")?,
        }
        for problem in &self.problems {
            let lines: Vec<u32> = self.lines(problem).collect();
            let message = serde_json::to_string(&problem.message).map_err(|_| fmt::Error)?;
            writeln!(out, "{:?}, {}, lines {lines:?}: {message}", problem.severity, kind(problem))?;
        }
        write!(out, "Its output:\n{}", self.stdout)
    }
}
