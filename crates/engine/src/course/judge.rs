//! Holds a submission to an exercise: on every case and schedule it must have no problem and give the reference
//! solution's result, and it must meet the goals.

use base::limits::JUDGED_SCHEDULES;
use base::{Message, Problem, ProblemKind, message};
use runtime::{Ending, Machine};

use super::arrays::Array;
use super::measure::Reading;
use super::results::{DEFAULT_TOLERANCE, Results};
use super::trial::{self, Allowance, Trial};
use super::{Case, Exercise};
use crate::compile::GENERATED;
use crate::playground::project::Project;
use crate::playground::report::range;
use crate::{ArgumentSettings, Compilation, Content, Document, File, Fill, LaunchPlan, compile};

base::plain_data! {
    pub struct Verdict {
        pub grade: Grade,
        /// No problems; the right result; then each goal.
        pub checks: Vec<Check>,
        /// Why it did not pass.
        pub reason: Option<Message>,
        /// The run that went wrong.
        pub failing: Option<Document>,
    }

    pub struct Check {
        pub label: Message,
        pub is_met: bool,
        /// Only a goal has one.
        pub value: Option<f64>,
        pub figure: Option<Message>,
    }
}

/// The serialised names are part of the grader's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Passed,
    GoalMissed,
    WrongResult,
    Problem,
    Limit,
    Unsupported,
    CompileError,
    /// The reference solution itself fails.
    BadExercise,
}

/// Keeps what the reference solution produced, for the next submission.
pub struct Judge {
    exercise: Exercise,
    allowance: Allowance,
    references: Vec<Reference>,
}

struct Reference {
    compilation: Compilation,
    /// The reference solution as it ran.
    document: Document,
    results: Results,
}

struct Failure {
    grade: Grade,
    reason: Message,
    /// Numbers or lines that were right, and all of them.
    score: Option<(usize, usize)>,
}

/// How far a submission has got.
struct Record {
    values: Vec<Option<f64>>,
    runs: usize,
    is_right: bool,
    failing: Option<Document>,
}

impl Judge {
    pub fn new(mut exercise: Exercise, allowance: Allowance) -> Self {
        if exercise.cases.is_empty() {
            exercise.cases.push(Case::default());
        }
        Self { exercise, allowance, references: Vec::new() }
    }

    /// Stops at the first run that goes wrong.
    pub fn judge(&mut self, files: &[File]) -> Verdict {
        let mut record =
            Record { values: vec![None; self.exercise.goals.len()], runs: 0, is_right: false, failing: None };
        let failure = (0..self.exercise.cases.len()).try_for_each(|case| self.try_case(case, files, &mut record)).err();
        let runs = message!("judge-runs", count = record.runs);
        let grade = failure.as_ref().map(|failure| failure.grade);
        let is_clean = matches!(grade, None | Some(Grade::WrongResult));
        let score = failure.as_ref().and_then(|failure| failure.score);
        let score = score.map(|(right, total)| message!("judge-score", right = right, total = total));
        let check = |label, is_met, figure| Check { label, is_met, value: None, figure };
        let mut checks = vec![
            check(message!("judge-no-problems"), is_clean, is_clean.then(|| runs.clone())),
            check(message!("judge-right-result"), record.is_right, score.or(record.is_right.then_some(runs))),
        ];
        checks.extend(self.exercise.goals.iter().zip(record.values).map(|(goal, value)| goal.check(value)));
        if let Some(Failure { grade, reason, .. }) = failure {
            return Verdict { grade, checks, reason: Some(reason), failing: record.failing };
        }
        let reason = checks.iter().find(|check| !check.is_met).map(|Check { label, figure, .. }| match figure {
            Some(figure) => message!("judge-goal-missed", goal = label.clone(), figure = figure.clone()),
            None => message!("judge-goal-unmeasured", goal = label.clone()),
        });
        Verdict {
            grade: if reason.is_some() { Grade::GoalMissed } else { Grade::Passed },
            checks,
            reason,
            failing: None,
        }
    }

    fn try_case(&mut self, number: usize, files: &[File], record: &mut Record) -> Result<(), Failure> {
        record.is_right = false;
        record.failing = None;
        if self.references.len() == number {
            let case = &self.exercise.cases[number];
            let blame = |reason| {
                Failure::new(Grade::BadExercise, message!("judge-reference", reason = during(case, 0, reason)))
            };
            self.references.push(self.reference(case).map_err(blame)?);
        }
        let (case, reference) = (&self.exercise.cases[number], &self.references[number]);
        let mut document =
            Document { launch: reference.document.launch.clone(), ..self.exercise.document(files, case) };
        let compilation = match &reference.compilation.plan {
            Some(plan) => build_under(plan, &document),
            None => {
                case.set_constants(&mut document.files).map_err(|reason| Failure::new(Grade::CompileError, reason))?;
                self.build_whole(&document)
            }
        };
        let mut seen: Vec<Results> = Vec::new();
        for seed in 0..JUDGED_SCHEDULES {
            let (trial, results) = self.run(&compilation, &reference.compilation, seed);
            let difference =
                results.differ_from(&reference.results, self.exercise.tolerance.unwrap_or(DEFAULT_TOLERANCE));
            if seen.iter().all(|earlier| results.differ_from(earlier, 0.0).is_some()) {
                seen.push(results);
            }
            let reading = Reading { trial: &trial, document: &document, gpu: compilation.gpu, results: seen.len() };
            for (goal, value) in self.exercise.goals.iter().zip(&mut record.values) {
                // The first figure stands until a later one misses the goal.
                if record.runs == 0 || ((number == 0 || goal.every_case) && goal.admits(*value)) {
                    let now = goal.read(&reading);
                    *value = if record.runs == 0 || !goal.admits(now) { now } else { *value };
                }
            }
            record.runs += 1;
            record.is_right = difference.is_none() && trial.ending == Some(Ending::Finished(0));
            let score = difference.as_ref().filter(|_| trial.ending.is_some()).map(|it| (it.right, it.total));
            let failure = fault(&trial).or(difference.map(|it| Failure::new(Grade::WrongResult, it.first)));
            if let Some(Failure { grade, reason, .. }) = failure {
                let has_run = trial.session.is_some();
                record.failing = has_run.then_some(Document { seed, ..document });
                return Err(Failure {
                    grade,
                    reason: if has_run { during(case, seed, reason) } else { reason },
                    score,
                });
            }
        }
        Ok(())
    }

    fn reference(&self, case: &Case) -> Result<Reference, Message> {
        self.exercise.check()?;
        let mut document = self.exercise.document(&self.exercise.solution, case);
        let is_whole = match self.references.first() {
            Some(first) => first.compilation.plan.is_none(),
            None => self.build_whole(&document).plan.is_none(),
        };
        let compilation = if is_whole {
            case.set_constants(&mut document.files)?;
            self.build_whole(&document)
        } else {
            build_lone(&mut document, case)?
        };
        let (trial, results) = self.run(&compilation, &compilation, 0);
        let found = |name: &&String| matches!(&results, Results::Arrays(all) if all.iter().any(|it| it.name == **name));
        if let Some(failure) = fault(&trial) {
            Err(failure.reason)
        } else if let Some(name) = self.exercise.results.iter().find(|name| !found(name)) {
            Err(message!("judge-no-variable", name = name.as_str()))
        } else if results.is_empty() {
            Err(message!("judge-no-result"))
        } else {
            Ok(Reference { compilation, document, results })
        }
    }

    /// The fixed files go first, so that theirs is the `main()` that runs.
    fn build_whole(&self, document: &Document) -> Compilation {
        let mut document = document.clone();
        document.files.rotate_right(self.exercise.fixed.len());
        trial::build(&document)
    }

    fn run(&self, compilation: &Compilation, reference: &Compilation, seed: u32) -> (Trial, Results) {
        let mut arrays = Vec::new();
        let mut read_outputs = |launch, machine: &Machine| {
            let (0, Some(launch), Some(module)) = (launch, machine.launch(0), &compilation.module) else { return };
            arrays.extend(reference.outputs.iter().filter_map(|output| {
                Array::of_argument(machine, module, &launch.call, &output.name, (output.parameter, output.offset))
            }));
        };
        let trial = Trial::run(compilation, seed, self.allowance, None, &mut read_outputs);
        if let Some(session) = &trial.session {
            let main_file = trial.sources.files().next().map(|(file, _)| file);
            let variable = |name: &String| Array::of_variable(&session.machine, &session.module, name, main_file);
            arrays.extend(self.exercise.results.iter().filter_map(variable));
        }
        let has_arrays = !reference.outputs.is_empty() || !self.exercise.results.is_empty();
        let results = if has_arrays { Results::Arrays(arrays) } else { Results::Printed(trial.stdout.clone()) };
        (trial, results)
    }
}

impl Failure {
    fn new(grade: Grade, reason: Message) -> Self {
        Self { grade, reason, score: None }
    }
}

/// Builds a lone kernel with a case's numbers. Two arrays that both counted up could be mixed up unnoticed, so those
/// that the teacher left alone are shuffled.
fn build_lone(document: &mut Document, case: &Case) -> Result<Compilation, Message> {
    case.set_arguments(&mut document.launch);
    let compilation = trial::build(document);
    let Some(plan) = compilation.plan.as_ref().filter(|_| compilation.module.is_some()) else { return Ok(compilation) };
    if let Some(value) = case.values.iter().find(|value| plan.arguments.iter().all(|it| it.name != value.name)) {
        return Err(message!("judge-no-parameter", kernel = plan.kernel.as_str(), name = value.name.as_str()));
    }
    let chosen = &mut document.launch.arguments;
    for argument in plan.arguments.iter().filter(|it| matches!(it.content, Content::Array { fill: Fill::Ramp, .. })) {
        match chosen.iter_mut().find(|chosen| chosen.name == argument.name) {
            Some(chosen) => chosen.fill = chosen.fill.or(Some(Fill::Shuffled)),
            None => chosen.push(ArgumentSettings {
                name: argument.name.clone(),
                fill: Some(Fill::Shuffled),
                ..Default::default()
            }),
        }
    }
    Ok(trial::build(document))
}

/// Builds a submission with the reference solution's generated `main()`, and sets aside any of its own.
fn build_under(plan: &LaunchPlan, document: &Document) -> Compilation {
    const KERNELS: &str = "submitted kernels";
    let name = plan.kernel.rsplit("::").next().unwrap_or_default();
    let unlikeliness = |file: &File| (!file.text.contains(name), !file.text.contains("__global__"));
    // Of several programs, a project takes the first.
    let mut by_likelihood = document.files.clone();
    by_likelihood.sort_by_key(unlikeliness);
    let mut roots = Project::new(&by_likelihood).roots;
    let Some(root) = roots.iter_mut().min_by_key(|root| unlikeliness(root)) else { return trial::build(document) };
    // A file's own name may hold a quote.
    let text = format!("#include \"{KERNELS}\"\n#undef main\n{}", plan.main);
    let own = std::mem::replace(root, File { name: GENERATED.into(), text });
    let files: Vec<_> = document.files.iter().filter(|file| file.name != KERNELS).cloned().collect();
    let mut options = trial::options(document);
    options.defines.push(("main".into(), "submitted_main".into()));
    compile(&roots, &options, &mut Renamed { alias: KERNELS, file: own, project: Project::new(&files) })
}

struct Renamed<'a> {
    alias: &'static str,
    file: File,
    project: Project<'a>,
}

impl crate::Includes for Renamed<'_> {
    fn find(&mut self, name: &str, angled: bool, from: &str) -> Option<File> {
        if name == self.alias { Some(self.file.clone()) } else { self.project.find(name, angled, from) }
    }
}

/// What went wrong in a run, apart from its result.
fn fault(trial: &Trial) -> Option<Failure> {
    let of_problem = |problem: &Problem| {
        let grade = match problem.kind {
            ProblemKind::Compile => Grade::CompileError,
            ProblemKind::Unsupported => Grade::Unsupported,
            ProblemKind::Limit => Grade::Limit,
            _ => Grade::Problem,
        };
        let reason = problem.message.clone();
        let reason = match problem.spans.first().and_then(|&span| range(&trial.sources, span)) {
            Some(place) => message!("judge-at", place = format!("{}:{}", place.file, place.line), reason = reason),
            None if grade == Grade::CompileError => message!("judge-does-not-fit", reason = reason),
            None => reason,
        };
        Failure::new(grade, reason)
    };
    let overrun = || trial.overrun.clone().map(|reason| Failure::new(Grade::Limit, reason));
    trial.faults().next().map(of_problem).or_else(overrun).or(match trial.ending {
        Some(Ending::Finished(0)) => None,
        Some(Ending::Finished(code) | Ending::Crashed(code)) => {
            Some(Failure::new(Grade::WrongResult, message!("judge-exit-code", code = code.to_string())))
        }
        _ => Some(Failure::new(Grade::CompileError, message!("nothing-to-run"))),
    })
}

/// Says which run a reason is about.
fn during(case: &Case, seed: u32, reason: Message) -> Message {
    let reason = if seed == 0 { reason } else { message!("judge-in-other-order", reason = reason) };
    match case.spelled() {
        spelled if spelled.is_empty() => reason,
        spelled => message!("judge-in-case", case = spelled, reason = reason),
    }
}
