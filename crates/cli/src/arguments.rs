//! The flags. Scripts rely on them: add freely, and change none.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use base::message;
use clap::{Args, Parser, ValueEnum};
use engine::limits::COMMAND_STEPS;

use crate::gpu::GpuArguments;
use crate::text::help;
use crate::usage::examples;

#[derive(Parser)]
#[command(name = "warpglass", version, about = help(&message!("cli-about")), after_help = examples(None))]
pub enum Command {
    #[command(about = help(&message!("cli-help-run")), after_help = examples(Some("run")))]
    Run(RunArguments),
    #[command(about = help(&message!("cli-help-profile")), after_help = examples(Some("profile")))]
    Profile(ProfileArguments),
    #[command(about = help(&message!("cli-help-link")), after_help = examples(Some("link")))]
    Link(LinkArguments),
    #[command(about = help(&message!("cli-help-grade")), after_help = examples(Some("grade")))]
    Grade(crate::grade::GradeArguments),
}

/// What to run, and on what.
#[derive(Args)]
pub struct ProgramArguments {
    #[arg(value_name = "FILE", required = true, help = help(&message!("cli-help-sources")))]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub gpu: GpuArguments,
    #[arg(long, value_name = "N", default_value_t = 0, help = help(&message!("cli-help-seed")))]
    pub seed: u64,
    #[arg(short = 'D', value_name = "NAME[=VALUE]", help = help(&message!("cli-help-define")))]
    pub defines: Vec<String>,
    #[arg(short = 'I', value_name = "DIR", help = help(&message!("cli-help-include")))]
    pub include_folders: Vec<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = COMMAND_STEPS, help = help(&message!("cli-help-steps")))]
    pub max_steps: u64,
    #[arg(last = true, help = help(&message!("cli-help-arguments")))]
    pub arguments: Vec<String>,
}

#[derive(Args)]
pub struct RunArguments {
    #[arg(long, help = help(&message!("cli-help-json")))]
    pub json: bool,
    #[arg(long, default_value = "check", help = help(&message!("cli-help-mode")))]
    pub mode: Mode,
    #[arg(long, default_value = "interpreter", help = help(&message!("cli-help-engine")))]
    pub engine: Engine,
    #[arg(long, help = help(&message!("cli-help-compare")))]
    pub compare: bool,
    #[command(flatten)]
    pub program: ProgramArguments,
}

#[derive(Args)]
pub struct ProfileArguments {
    #[arg(long, value_name = "N", help = help(&message!("cli-help-profile-launch")))]
    pub launch: Option<NonZeroUsize>,
    #[command(flatten)]
    pub program: ProgramArguments,
}

#[derive(Args)]
pub struct LinkArguments {
    #[arg(value_name = "FILE", required = true, help = help(&message!("cli-help-link-files")))]
    pub files: Vec<PathBuf>,
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/", help = help(&message!("cli-help-base")))]
    pub base: String,
    #[command(flatten)]
    pub gpu: GpuArguments,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Mode {
    #[value(help = help(&message!("cli-help-mode-check")))]
    Check,
    #[value(help = help(&message!("cli-help-mode-profile")))]
    Profile,
    #[value(help = help(&message!("cli-help-mode-fast")))]
    Fast,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Engine {
    Interpreter,
    Webgpu,
}
