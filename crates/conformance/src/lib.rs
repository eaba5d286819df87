//! Holds the engine to the programs in tests/. Each public function checks one program of the folder of its name, and
//! panics if the engine falls short. docs/development.md says what each folder demands.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

pub mod page;
mod recording;
mod repairs;
mod run;
pub mod timing;

use engine::{Ending, ProblemKind, Severity};

use crate::recording::Recording;
pub use crate::run::Run;

/// Programs that need something we lack. They must be refused as `unsupported`, so one that starts to work fails
/// until it is taken off this list.
const NOT_SUPPORTED_YET: &[&str] = &[];

/// The seeds of a random test: `usual` of them, or those that `WARPGLASS_SEEDS=FIRST..END` asks for.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let Ok(asked) = std::env::var("WARPGLASS_SEEDS") else { return 0..usual };
    let (first, end) = asked.split_once("..").expect("WARPGLASS_SEEDS is a range, such as 0..1000");
    first.parse().unwrap()..end.parse().unwrap()
}

/// A file's name and text.
pub type Embedded = (&'static str, &'static str);

#[derive(Clone, Copy)]
pub struct Case {
    pub source: Embedded,
    /// Those in the same folder.
    pub headers: &'static [Embedded],
    /// The text of the recording, or of the `.out` file.
    pub expected: Option<&'static str>,
}

impl Case {
    /// It must raise not even a warning.
    fn is_flawless(self) -> bool {
        self.source.0.starts_with("ok_")
    }

    /// Each `expect: KIND` in the source, with its line.
    fn marks(self) -> Vec<(&'static str, u32)> {
        let kind = |rest: &'static str| rest.split(|it: char| !it.is_ascii_lowercase() && it != '-').next();
        let lines = self.source.1.lines().zip(1..);
        lines
            .flat_map(|(text, line)| text.split("expect: ").skip(1).filter_map(kind).map(move |it| (it, line)))
            .collect()
    }

    /// Absent if the program is rightly refused as not supported yet.
    fn run_as_recorded(self) -> Option<(Run, Recording)> {
        let (run, recording) = (Run::of(self), Recording::of(self));
        if NOT_SUPPORTED_YET.contains(&self.source.0) {
            let refused = run.ending == Some(Ending::Unsupported) || run.refusal() == Some(ProblemKind::Unsupported);
            assert!(refused, "it is listed in NOT_SUPPORTED_YET, but {run}");
            return None;
        }
        run.assert_finished(recording.exit_code, Some(&recording.stdout));
        Some((run, recording))
    }
}

pub fn programs(case: Case) {
    case.run_as_recorded();
}

pub fn counters(case: Case) {
    if let Some((run, recording)) = case.run_as_recorded() {
        recording.assert_counters(&run.launches);
    }
}

pub fn errors(case: Case) {
    let run = Run::of(case);
    assert!(run.refusal() == Some(ProblemKind::Compile), "it should not compile, but {run}");
    let marked = case.marks().into_iter().map(|(_, line)| line);
    let lines: Vec<u32> = marked.chain(Recording::of(case).compile_errors.first().map(|error| error.line)).collect();
    let found = run.errors().next().and_then(|error| run.lines(error).next());
    assert!(found.is_some_and(|line| lines.contains(&line)), "the first error should be on a line of {lines:?}: {run}");
}

pub fn bugs(case: Case) {
    if case.is_flawless() {
        return case.run_as_recorded().into_iter().for_each(|(run, _)| run.assert_no_warning());
    }
    // Any one of the lines that are marked with a kind will do.
    let (run, marks) = (Run::of(case), case.marks());
    for (kind, _) in &marks {
        let is_found = |&mark: &(&str, u32)| mark.0 == *kind && run.problems.iter().any(|it| run.is_at(it, mark));
        assert!(marks.iter().any(is_found), "expected {kind}, but {run}");
    }
    let is_expected = |error| marks.iter().any(|(kind, _)| run::kind(error) == *kind);
    assert!(run.errors().all(|error| is_expected(error) || run.follows_from_another(error)), "a false alarm: {run}");
    run.assert_explained();
    repairs::assert_they_mend(case, &run);
}

pub fn language(case: Case) {
    let (run, marks) = (Run::of(case), case.marks());
    if case.is_flawless() {
        run.assert_no_warning();
    }
    if marks.is_empty() {
        return run.assert_finished(0, case.expected);
    }
    for &mark in &marks {
        assert!(run.problems.iter().any(|problem| run.is_at(problem, mark)), "expected {mark:?}, but {run}");
    }
    let least = if case.source.0.starts_with("bug_") { Severity::Warning } else { Severity::Error };
    let mut serious = run.problems.iter().filter(|problem| problem.severity >= least);
    assert!(serious.all(|it| marks.iter().any(|&mark| run.is_at(it, mark))), "a problem is not marked: {run}");
    if let Some(expected) = case.expected {
        run.assert_stdout(expected);
    }
    if least == Severity::Warning {
        run.assert_explained();
        repairs::assert_they_mend(case, &run);
    }
}
