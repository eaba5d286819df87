//! One run of one program.
#![allow(unused)]

use std::rc::Rc;

use base::{Problem, SourceMap};
use ir::Module;
use vm::{Memory, MemoryLimit, Observer};

use crate::{Ending, Launch, Progress, Settings, Status};

/// A clone is a checkpoint: it shares its memory until either side writes.
#[derive(Clone)]
pub struct Machine {
    memory: Memory,
}

impl Machine {
    pub fn new(module: Rc<Module>, sources: Rc<SourceMap>, settings: Settings) -> Result<Self, Problem> {
        unreachable!("lands with the interpreter")
    }

    /// Runs until the budget is spent, a launch starts or ends, or the program ends. Where it pauses changes nothing
    /// in the run.
    pub fn run(&mut self, budget: &mut i64, observer: Option<&mut dyn Observer>) -> Status {
        Status::Ended(Ending::Unsupported)
    }

    /// The launch that is running.
    pub fn progress(&self) -> Option<Progress> {
        None
    }

    /// What was printed since the last call.
    pub fn take_stdout(&mut self) -> Vec<u8> {
        Vec::new()
    }

    pub fn take_stderr(&mut self) -> Vec<u8> {
        Vec::new()
    }

    pub fn problems(&self) -> &[Problem] {
        &[]
    }

    /// How many launches have started.
    pub fn launch_count(&self) -> usize {
        0
    }

    /// `None` for a launch past [`base::limits::LAUNCHES_KEPT`], unless it is the latest.
    pub fn launch(&self, number: usize) -> Option<Rc<Launch>> {
        None
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }
}
