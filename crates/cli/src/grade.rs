//! `warpglass grade`.

mod sheet;
mod submissions;

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use base::{Message, message};
use clap::Args;
use engine::course::{Allowance, Exercise, Grade, Judge};
use engine::limits::{JUDGED_MEMORY_BYTES, JUDGED_STEPS};

use self::sheet::{Reached, Row, Sheet, Status};
use crate::Failure;
use crate::files::{is_source, read_text};
use crate::progress::Line;
use crate::text::{self, help, word};

/// The checks that come before an exercise's own goals.
const COMMON_CHECKS: usize = 2;

#[derive(Args)]
pub struct GradeArguments {
    #[arg(help = help(&message!("cli-help-exercise")))]
    exercise: PathBuf,
    #[arg(help = help(&message!("cli-help-submissions")))]
    folder: PathBuf,
    #[arg(long, help = help(&message!("cli-help-grade-json")))]
    json: bool,
    #[arg(long, value_name = "FILE", help = help(&message!("cli-help-grade-output")))]
    output: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = JUDGED_STEPS, help = help(&message!("cli-help-steps")))]
    max_steps: u64,
    #[arg(long, value_name = "MIB", default_value_t = (JUDGED_MEMORY_BYTES >> 20) as u32)]
    #[arg(help = help(&message!("cli-help-memory")))]
    max_memory: u32,
}

pub fn grade(arguments: &GradeArguments) -> Result<(), Failure> {
    let exercise = read_exercise(&arguments.exercise)?;
    arguments.output.iter().try_for_each(|output| check_output(output, &arguments.exercise))?;
    let ours = [Some(arguments.exercise.as_path()), arguments.output.as_deref()];
    let paths = submissions::list(&arguments.folder, &ours.into_iter().flatten().collect::<Vec<_>>())?;

    let allowance = Allowance { steps: arguments.max_steps, memory_bytes: u64::from(arguments.max_memory) << 20 };
    let sheet = judge_all(exercise, allowance, &paths)?;
    let text = if arguments.json { text::json(&sheet).map_err(io::Error::from)? } else { sheet.csv()? };
    match &arguments.output {
        Some(path) => {
            // Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark.
            let text = if arguments.json { text } else { format!("\u{feff}{text}") };
            fs::write(path, text).map_err(|error| cannot_write(path, &error))?;
        }
        None => io::stdout().write_all(text.as_bytes())?,
    }
    if io::stderr().is_terminal() {
        writeln!(io::stderr(), "{}", word(&summary(&sheet.submissions)))?;
    }
    Ok(())
}

fn read_exercise(path: &Path) -> Result<Exercise, Message> {
    let named = path.to_string_lossy();
    if path.is_dir() {
        Err(message!("cli-exercise-is-folder", path = &*named))
    } else if named.contains("#v") && !path.exists() {
        Exercise::read(&named)
    } else {
        Exercise::read(&read_text(path)?)
    }
}

/// Before the work, which may take minutes. Earlier grades in the file stay until there are new ones.
fn check_output(path: &Path, exercise: &Path) -> Result<(), Message> {
    let is_exercise = path.canonicalize().is_ok_and(|real| exercise.canonicalize().is_ok_and(|it| it == real));
    if is_exercise || (path.exists() && is_source(path)) {
        return Err(message!("cli-output-is-input", path = path.display().to_string()));
    }
    let tried = if path.is_file() || path.is_dir() {
        fs::File::options().append(true).open(path).map(drop)
    } else if path.symlink_metadata().is_err() {
        fs::File::create_new(path).map(drop).and_then(|()| fs::remove_file(path))
    } else {
        // Opening a pipe twice would end what reads it.
        Ok(())
    };
    tried.map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &io::Error) -> Message {
    message!("cli-cannot-write-file", path = path.display().to_string(), reason = error.to_string())
}

fn judge_all(exercise: Exercise, allowance: Allowance, paths: &[PathBuf]) -> Result<Sheet, Message> {
    let progress = Line::new(Instant::now());
    let mut judge = Judge::new(exercise.clone(), allowance);
    let reference = judge.judge(&exercise.solution);
    if let Some(reason) = reference.reason {
        let is_said = reference.grade == Grade::BadExercise;
        return Err(if is_said { reason } else { message!("judge-reference", reason = reason) });
    }
    let goals: Vec<_> = reference.checks[COMMON_CHECKS..].iter().map(|check| word(&check.label)).collect();
    let row = |(index, path): (usize, &PathBuf)| {
        let name = submissions::name(path);
        progress.say(&message!("cli-progress-grade", number = index + 1, count = paths.len(), name = name.as_str()));
        let (status, reason, goals) = match submissions::read(path, &exercise) {
            Ok(files) => {
                let verdict = judge.judge(&files);
                let reached =
                    verdict.checks[COMMON_CHECKS..].iter().map(|it| Reached { met: it.is_met, value: it.value });
                (Status::Judged(verdict.grade), verdict.reason, reached.collect())
            }
            Err(reason) => (Status::Unreadable, Some(reason), vec![Reached::default(); goals.len()]),
        };
        Row { name, passed: reason.is_none(), status, reason: reason.as_ref().map(word).unwrap_or_default(), goals }
    };
    let submissions = paths.iter().enumerate().map(row).collect();
    Ok(Sheet { version: 1, title: exercise.title, goals, submissions })
}

fn summary(rows: &[Row]) -> Message {
    let (passed, count) = (rows.iter().filter(|row| row.passed).count(), rows.len());
    match rows
        .iter()
        .filter(|row| matches!(row.status, Status::Unreadable | Status::Judged(Grade::Unsupported)))
        .count()
    {
        0 => message!("cli-graded", passed = passed, count = count),
        unjudged => message!("cli-graded-by-hand", passed = passed, count = count, unjudged = unjudged),
    }
}
