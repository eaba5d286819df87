//! The `warpglass` command. Its flags and its JSON report are public: see docs/cli.md.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

mod arguments;
mod diagnostics;
mod files;
mod gpu;
mod grade;
mod link;
mod on_gpu;
mod profile;
mod progress;
mod report;
mod run;
mod text;
mod usage;

use std::io::{self, ErrorKind};
use std::process;

use base::{Message, message};
use engine::Severity;

use crate::arguments::Command;

/// The command itself could not do its job. clap uses the same code for a wrong flag.
const FAILED: i32 = 2;

/// What a shell reports for a program that wrote to a closed pipe.
const PIPE_CLOSED: i32 = 141;

enum Failure {
    Said(Message),
    Output(io::Error),
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Said(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

fn main() {
    let outcome = match usage::command() {
        Command::Run(arguments) => run::run(&arguments),
        Command::Grade(arguments) => grade::grade(&arguments).map(|()| 0),
        Command::Profile(arguments) => profile::profile(&arguments),
        Command::Link(arguments) => link::link(&arguments).map(|()| 0),
    };
    let message = match outcome {
        Ok(code) => process::exit(code),
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => process::exit(PIPE_CLOSED),
        Err(Failure::Output(error)) => message!("cli-cannot-write", reason = error.to_string()),
        Err(Failure::Said(message)) => message,
    };
    // There is nowhere left to report that stderr has failed too.
    diagnostics::say(Severity::Error, &message).ok();
    process::exit(FAILED)
}
