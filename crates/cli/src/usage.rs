//! Help with the command itself: examples, and what to write in place of a common slip.

use std::env;
use std::path::Path;
use std::process;

use base::{Message, message};
use clap::Parser;
use clap::builder::Styles;
use clap::error::{ContextKind, ErrorKind};
use engine::Severity;

use crate::arguments::Command;
use crate::files::is_source;
use crate::text::{help, printable};
use crate::{FAILED, diagnostics};

/// How those start that a course's build line usually has.
const NVCC_OPTIONS: [&str; 12] =
    ["-O", "-o", "-arch", "-gencode", "-std", "--std", "-lcu", "-lm", "-lineinfo", "-G", "-rdc", "-Xcompiler"];

/// Those of one subcommand, or the first of each.
pub fn examples(subcommand: Option<&str>) -> String {
    let mut all = vec![
        ("run", "sum.cu", message!("cli-example-run")),
        ("run", "sum.cu -D N=256 --gpu t4 -- 10", message!("cli-example-run-options")),
        ("run", "sum.cu --json", message!("cli-example-run-json")),
        ("profile", "sum.cu", message!("cli-example-profile")),
        ("profile", "sum.cu --launch 1 --gpu a100", message!("cli-example-profile-launch")),
        ("link", "sum.cu sum.h", message!("cli-example-link")),
        ("link", "sum.cu --base https://example.edu/warpglass/", message!("cli-example-link-base")),
        ("grade", "exercise.json submissions --output grades.csv", message!("cli-example-grade")),
        ("grade", "exercise.json submissions/li.cu", message!("cli-example-grade-one")),
    ];
    match subcommand {
        Some(wanted) => all.retain(|(name, ..)| *name == wanted),
        None => all.dedup_by_key(|(name, ..)| *name),
    }
    let shown = all.iter().map(|(name, rest, purpose)| format!("  # {}\n  warpglass {name} {rest}", help(purpose)));
    let heading = *Styles::default().get_header();
    format!("{heading}{}{heading:#}\n{}", help(&message!("cli-examples")), shown.collect::<Vec<_>>().join("\n\n"))
}

/// Ends the process if the arguments are wrong, or ask for help.
pub fn command() -> Command {
    Command::try_parse().unwrap_or_else(|error| {
        // clap quotes an argument as it is, and a wildcard may have put anybody's file name there.
        let words: Vec<_> = env::args_os().map(|word| printable(&word.to_string_lossy())).collect();
        let error = Command::try_parse_from(&words).err().unwrap_or(error);
        let Some(advice) = advice(&error, &words) else { error.exit() };
        diagnostics::say(Severity::Error, &advice).ok();
        process::exit(FAILED)
    })
}

fn advice(error: &clap::Error, words: &[String]) -> Option<Message> {
    let first = words.get(1)?.as_str();
    if error.kind() == ErrorKind::InvalidSubcommand {
        return is_source(Path::new(first)).then(|| message!("cli-say-run", path = first));
    }
    let unknown =
        error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument)?.to_string();
    // clap names only the first letter of `-arch`.
    let option = words.iter().find(|word| word.starts_with(&unknown))?;
    match first {
        "profile" if option == "--json" => Some(message!("cli-profile-json")),
        "run" | "profile" if NVCC_OPTIONS.iter().any(|start| option.starts_with(start)) => {
            Some(message!("cli-nvcc-option", option = option.as_str()))
        }
        _ => None,
    }
}
