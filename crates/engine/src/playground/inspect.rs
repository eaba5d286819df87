//! Answers questions about a launch by replaying it from a checkpoint under observers, and keeps what they saw.

use std::collections::VecDeque;
use std::rc::Rc;

use analysis::model::{Badge, Query, Scene, Selection, Tab, ViewOptions};
use analysis::{Recording, Run, Survey};
use base::limits::{RECORDED_BLOCKS, UNFINISHED_BLOCK_BUDGET};
use base::{Message, message};
use runtime::{Launch, Machine, Status};
use serde::Deserialize;
use vm::Observer;

use super::checkpoints::Checkpoints;
use super::report::LaunchProgress;
use crate::{Compilation, Session};

base::plain_data! {
    #[derive(Deserialize)]
    pub struct Question {
        /// If there is no such launch, the last is taken.
        pub launch: u32,
        /// If absent, a thread worth looking at is chosen.
        #[serde(default)]
        pub selection: Option<Selection>,
        pub tab: Tab,
        pub options: ViewOptions,
        /// The digests of the parts of an earlier scene that need not be sent again.
        #[serde(default)]
        pub known: Vec<String>,
    }

    #[serde(tag = "kind", content = "detail")]
    pub enum Inspection {
        NoLaunch,
        Working(LaunchProgress),
        Ready(Box<Answer>),
    }

    pub struct Answer {
        pub launch: u32,
        pub scene: Scene,
        pub badges: Vec<Badge>,
        /// How much of each of a lone kernel's outputs it wrote.
        pub coverage: Vec<Message>,
    }
}

/// One launch, and what has been learnt of it so far.
pub struct Inspector {
    number: usize,
    launch: Rc<Launch>,
    /// The run had not got to the end of this launch, so replays stop where it had got to.
    pub is_partial: bool,
    /// Runs on from a checkpoint, and stays just before the launch.
    start: Machine,
    at_start: bool,
    survey: Option<Replay<Survey>>,
    coverage: Option<Vec<Message>>,
    /// The most recently used first.
    recordings: VecDeque<Recording>,
    recording: Option<Replay<Recording>>,
}

struct Replay<O> {
    machine: Machine,
    observer: O,
    /// What is left for the block that a partial run had not finished, which may never end.
    last_block_budget: i64,
    is_over: bool,
}

impl<O: Observer> Replay<O> {
    fn new(start: &Machine, observer: O) -> Self {
        Self { machine: start.clone(), observer, last_block_budget: UNFINISHED_BLOCK_BUDGET, is_over: false }
    }

    fn blocks_done(&self) -> u64 {
        self.machine.progress().map_or(0, |progress| progress.blocks_done)
    }

    /// `horizon` is the number of blocks that a partial run had finished.
    fn advance(&mut self, budget: i64, horizon: Option<u64>) {
        let status = self.machine.run(&mut { budget }, Some(&mut self.observer));
        discard_output(&mut self.machine);
        self.is_over = matches!(status, Status::AfterLaunch(_) | Status::Ended(_));
        if let Some(horizon) = horizon.filter(|&horizon| self.blocks_done() >= horizon) {
            self.last_block_budget -= budget;
            self.is_over |= self.blocks_done() > horizon || self.last_block_budget <= 0;
        }
    }
}

fn discard_output(machine: &mut Machine) {
    machine.take_stdout();
    machine.take_stderr();
}

impl Inspector {
    pub fn new(session: &Session, checkpoints: &Checkpoints, number: usize) -> Option<Self> {
        let (start, at_start) = checkpoints.before(number);
        Some(Self {
            number,
            launch: session.machine.launch(number)?,
            is_partial: session.ending().is_none()
                && session.progress().is_some_and(|progress| progress.launch == number),
            start,
            at_start,
            survey: None,
            coverage: None,
            recordings: VecDeque::new(),
            recording: None,
        })
    }

    pub fn number(&self) -> usize {
        self.number
    }

    /// Takes one stage of the work a budget further.
    pub fn answer(
        &mut self,
        compilation: &Compilation,
        session: &Session,
        question: &Question,
        budget: i64,
    ) -> Inspection {
        let shape = self.launch.shape;
        let working = |blocks_done: u64| {
            let kernel = session.module.functions[self.launch.call.kernel].name.clone();
            Inspection::Working(LaunchProgress {
                kernel,
                blocks_done: blocks_done as f64,
                blocks: shape.blocks() as f64,
            })
        };
        let mut left = budget;
        while !self.at_start {
            let status = self.start.run(&mut left, None);
            discard_output(&mut self.start);
            match status {
                Status::BudgetSpent => return working(0),
                Status::Ended(_) => return Inspection::NoLaunch,
                _ => self.at_start = status == Status::BeforeLaunch(self.number),
            }
        }

        let gpu = self.start.gpu();
        let horizon = self.is_partial.then_some(self.launch.blocks_done);
        let survey = self.survey.get_or_insert_with(|| Replay::new(&self.start, Survey::new(gpu, shape)));
        if !survey.is_over {
            survey.advance(budget, horizon);
            return working(survey.blocks_done());
        }

        let selection = question.selection.clone().unwrap_or_else(|| survey.observer.default_selection());
        let Some(at) = self.recordings.iter().position(|recording| recording.covers(&selection)) else {
            let under_way = self.recording.take().filter(|replay| replay.observer.covers(&selection));
            let mut replay =
                under_way.unwrap_or_else(|| Replay::new(&self.start, Recording::new(gpu, shape, &selection)));
            replay.advance(budget, horizon);
            let blocks_done = replay.blocks_done();
            if replay.is_over || replay.observer.is_done() {
                self.recordings.push_front(replay.observer);
                self.recordings.truncate(RECORDED_BLOCKS);
            } else {
                self.recording = Some(replay);
            }
            return working(blocks_done);
        };
        self.recordings.make_contiguous()[..=at].rotate_right(1);

        let (module, sources, profile) = (&*session.module, &*session.sources, &self.launch.profile);
        let run = Run {
            module,
            sources,
            call: &self.launch.call,
            profile,
            survey: &survey.observer,
            recording: &self.recordings[0],
            memory: survey.machine.memory(),
            profiler: session.profiler(compilation),
            number: self.number,
        };
        let occupancy =
            run.profiler.occupancy_badge(self.number).filter(|it| it.costly || question.tab == Tab::Profile);
        let query =
            Query { selection, tab: question.tab, options: question.options.clone(), known: question.known.clone() };
        Inspection::Ready(Box::new(Answer {
            launch: self.number as u32,
            scene: analysis::scene(&run, &query),
            badges: occupancy.into_iter().chain(analysis::badges(sources, gpu, shape, profile)).collect(),
            coverage: self
                .coverage
                .get_or_insert_with(|| coverage(compilation, &self.launch, &survey.observer))
                .clone(),
        }))
    }
}

fn coverage(compilation: &Compilation, launch: &Launch, survey: &Survey) -> Vec<Message> {
    let sentence = |output: &crate::lone::Output| {
        let pointer = launch.call.arguments.get(output.parameter)?.get(output.offset..)?.first_chunk()?;
        let written = survey.coverage(u64::from_le_bytes(*pointer), output.element_bytes);
        let written = written.unwrap_or_else(|| message!("output-unwritten"));
        Some(if compilation.outputs.len() == 1 {
            written
        } else {
            message!("output-coverage", name = &*output.name, coverage = written)
        })
    };
    compilation.outputs.iter().filter_map(sentence).collect()
}
