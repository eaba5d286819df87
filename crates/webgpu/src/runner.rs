//! Drives a run, offering each launch to the GPU.
//!
//! While any array's newest bytes are only on the GPU, the runner keeps a checkpoint from before that was so, and the
//! program's output is held back. Whatever then goes wrong, it can go back and let the interpreter do the work.

use std::collections::BTreeMap;
use std::rc::Rc;

use base::limits::LAUNCHES_KEPT;
use base::{Message, Problem, ProblemKind, Severity, Span, message};
use engine::Session;
use ir::Side;
use runtime::{Machine, Status};
use vm::{KernelCall, LaunchShape, ProblemLog};
use wgsl::{Dispatch, Refusal, Shader, Translator};

use crate::backend::{Backend, OnGpu, Setback, written};
use crate::compare::{Comparison, Output};
use crate::device::{AdapterInfo, Failure};
use crate::resident::Residents;
use crate::timing::Clock;
use crate::translation::{Away, translate};

/// Everything is brought back this often, which releases the output and bounds the work that a failure undoes...
const SETTLING_MILLISECONDS: f64 = 1000.0;
/// ...unless that would take more than this share of the time.
const SETTLING_SHARE: f64 = 0.1;

pub struct Options {
    pub clock: Clock,
    /// Whether to repeat the launch of this number until its time is known.
    pub measures: Box<dyn Fn(usize) -> bool>,
    pub work: Work,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Run,
    /// Has the interpreter run every launch too, compares the two, and goes on with the interpreter's results.
    Check,
    /// Makes the shaders, for what every adapter allows, and leaves the GPU alone.
    Translate,
}

/// What became of a launch.
#[derive(Clone, Debug)]
pub struct LaunchRecord {
    pub shader: Option<Rc<Shader>>,
    /// The error is why only the interpreter ran it.
    pub result: Result<OnGpu, Refusal>,
}

struct Checkpoint {
    /// Just before a launch.
    machine: Machine,
    taken_at: f64,
}

pub struct Runner {
    session: Session,
    options: Options,
    /// The error is why there is no GPU, or none any more.
    backend: Result<Backend, Message>,
    adapter: Option<AdapterInfo>,
    translator: Translator,
    checkpoint: Option<Checkpoint>,
    settling_interval: f64,
    is_before_launch: bool,
    /// Launches that went wrong on the GPU, by number, until the run has come back to them.
    spoiled: BTreeMap<usize, Refusal>,
    records: Vec<LaunchRecord>,
    /// What the GPU made of the launch that the interpreter is running.
    unchecked: Vec<Output>,
    comparisons: Vec<(usize, Comparison)>,
    notes: ProblemLog,
    has_noted_absence: bool,
    steps: u64,
}

impl Runner {
    /// Without a GPU, every launch is left to the interpreter, and a note says so.
    pub async fn new(session: Session, options: Options) -> Self {
        let backend = match options.work {
            Work::Translate => Err(message!("webgpu-reason-not-asked")),
            Work::Run | Work::Check => Backend::open(options.clock).await,
        };
        Self {
            session,
            options,
            adapter: backend.as_ref().ok().map(|backend| backend.device.info.clone()),
            translator: Translator::new(backend.as_ref().map(|backend| backend.device.limits()).unwrap_or_default()),
            backend,
            checkpoint: None,
            settling_interval: SETTLING_MILLISECONDS,
            is_before_launch: false,
            spoiled: BTreeMap::new(),
            records: Vec::new(),
            unchecked: Vec::new(),
            comparisons: Vec::new(),
            notes: ProblemLog::default(),
            has_noted_absence: false,
            steps: 0,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The session, unless what it has printed may yet be undone. It is there once the program has ended.
    pub fn settled(&mut self) -> Option<&mut Session> {
        self.checkpoint.is_none().then_some(&mut self.session)
    }

    pub fn into_session(self) -> Session {
        self.session
    }

    /// Instructions that the interpreter has run.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn adapter(&self) -> Option<&AdapterInfo> {
        self.adapter.as_ref()
    }

    /// From the first launch, as many as the runtime keeps.
    pub fn records(&self) -> &[LaunchRecord] {
        &self.records
    }

    /// Each with the number of its launch.
    pub fn comparisons(&self) -> &[(usize, Comparison)] {
        &self.comparisons
    }

    /// A warning for each place that launched a kernel whose results differ.
    pub fn differences(&self) -> Vec<Problem> {
        let mut warnings = ProblemLog::default();
        for (number, comparison) in &self.comparisons {
            if let (Some(message), Some(launch)) = (comparison.complaint(), self.session.machine().launch(*number)) {
                let problem = Problem::error(ProblemKind::Simulation, launch.call.span, message);
                warnings.report(problem.with_severity(Severity::Warning));
            }
        }
        warnings.all().to_vec()
    }

    /// Why launches were left to the interpreter.
    pub fn notes(&self) -> &[Problem] {
        self.notes.all()
    }

    /// Runs for about `budget` instructions, or one launch on the GPU, and tells whether there is more to run.
    pub async fn advance(&mut self, budget: i64) -> bool {
        if let Err(failure) = self.step(budget).await {
            self.backend = Err(failure.reason());
            self.go_back();
        }
        if self.session.ending().is_some() || (self.session.machine().away().is_empty() && !self.is_before_launch) {
            self.checkpoint = None;
        }
        self.session.ending().is_none()
    }

    /// After an error the GPU is of no more use.
    async fn step(&mut self, budget: i64) -> Result<(), Failure> {
        if self.is_before_launch {
            return self.offer_launch().await;
        }
        let now = (self.options.clock)();
        if self.checkpoint.as_ref().is_some_and(|checkpoint| now - checkpoint.taken_at > self.settling_interval) {
            self.bring_back(|_, _| true).await?;
            self.settling_interval = SETTLING_MILLISECONDS.max(((self.options.clock)() - now) / SETTLING_SHARE);
            return Ok(());
        }
        let mut left = budget;
        let status = self.session.machine_mut().run(&mut left, None);
        self.steps += budget.abs_diff(left);
        match status {
            Status::BeforeLaunch(_) => self.is_before_launch = true,
            Status::AfterLaunch(number) => {
                let memory = self.session.machine().memory();
                self.comparisons.extend(self.unchecked.drain(..).map(|output| (number, output.compare(memory))));
            }
            // This only lets the session see the ending.
            Status::Ended(_) => drop(self.session.run(0)),
            Status::BudgetSpent => self.bring_back(|machine, start| machine.wanted() == Some(start)).await?,
        }
        Ok(())
    }

    async fn bring_back(&mut self, is_wanted: impl Fn(&Machine, u64) -> bool) -> Result<(), Failure> {
        let machine = self.session.machine_mut();
        while let Some(&start) = machine.away().iter().find(|&&start| is_wanted(machine, start))
            && let Ok(backend) = &mut self.backend
        {
            backend.bring_back(machine, start).await?;
        }
        Ok(())
    }

    fn go_back(&mut self) {
        if let Some(checkpoint) = &self.checkpoint {
            *self.session.machine_mut() = checkpoint.machine.clone();
            self.is_before_launch = true;
            self.records.truncate(self.session.launch_count() - 1);
        }
        if let Ok(backend) = &mut self.backend {
            backend.residents = Residents::default();
        }
    }

    async fn offer_launch(&mut self) -> Result<(), Failure> {
        let machine = self.session.machine();
        let (call, shape) = machine.current_launch().map(|(call, shape)| (call.clone(), shape)).expect("one has begun");
        let number = machine.launch_count() - 1;
        if machine.away().is_empty() && self.backend.is_ok() {
            self.checkpoint = Some(Checkpoint { machine: machine.clone(), taken_at: (self.options.clock)() });
        }
        let translated = loop {
            match translate(&mut self.translator, &self.session, &call, shape, false) {
                Ok(translated) => break translated,
                Err(Away(wanted)) => self.bring_back(|_, start| start == wanted).await?,
            }
        };
        let shader = translated.as_ref().ok().map(|dispatch| Rc::clone(&dispatch.shader));
        match self.try_gpu(number, &call, shape, translated).await {
            Ok(on_gpu) => self.record(LaunchRecord { shader, result: Ok(on_gpu) }),
            Err(Setback::Declined(refusal)) => {
                self.bring_back(|_, _| true).await?;
                self.note(&call, &refusal);
                self.record(LaunchRecord { shader, result: Err(refusal) });
            }
            Err(Setback::Spoiled(refusal)) => self.spoil(number, refusal),
            Err(Setback::Failed(failure @ Failure::Lost(_))) => return Err(failure),
            Err(Setback::Failed(failure)) => self.spoil(number, Refusal { span: call.span, reason: failure.reason() }),
        }
        Ok(())
    }

    fn record(&mut self, record: LaunchRecord) {
        if self.records.len() < LAUNCHES_KEPT {
            self.records.push(record);
        }
        self.is_before_launch = false;
    }

    fn spoil(&mut self, number: usize, refusal: Refusal) {
        self.spoiled.insert(number, refusal);
        self.go_back();
    }

    async fn try_gpu(
        &mut self,
        number: usize,
        call: &KernelCall,
        shape: LaunchShape,
        translated: Result<Dispatch, Refusal>,
    ) -> Result<OnGpu, Setback> {
        if let (Work::Translate, Err(refusal)) = (self.options.work, &translated) {
            return Err(Setback::Declined(refusal.clone()));
        }
        let absent = |reason: &mut Message| Setback::Declined(Refusal { span: call.span, reason: reason.clone() });
        let backend = self.backend.as_mut().map_err(absent)?;
        if let Some(refusal) = self.spoiled.remove(&number) {
            return Err(Setback::Declined(refusal));
        }
        let dispatch = translated.map_err(Setback::Declined)?;
        let count = || translate(&mut self.translator, &self.session, call, shape, true).ok()?.ok();
        let counting = (self.options.measures)(number).then(count).flatten();
        let (on_gpu, buffers) = backend.run(self.session.machine(), call, &dispatch, counting.as_ref()).await?;
        if self.options.work == Work::Check {
            self.unchecked = backend.outputs(&self.session, call, &dispatch, &buffers).await?;
            return Ok(on_gpu);
        }
        let machine = self.session.machine_mut();
        written(&dispatch).for_each(|(_, allocation)| machine.mark_away(allocation.start));
        machine.complete_launch((on_gpu.timing.nanoseconds as u64).max(1));
        // Host code reaches managed and pinned memory without asking.
        self.bring_back(|machine, start| {
            machine.memory().allocation(start).is_some_and(|(found, _)| found.region.allows(Side::Host, false))
        })
        .await?;
        Ok(on_gpu)
    }

    fn note(&mut self, call: &KernelCall, Refusal { span, reason }: &Refusal) {
        let note =
            |span: Span, message| Problem::error(ProblemKind::Simulation, span, message).with_severity(Severity::Note);
        if self.backend.is_ok() {
            let kernel = self.session.module().functions[call.kernel].name.as_str();
            self.notes.report(note(*span, message!("webgpu-interpreted", kernel = kernel, reason = reason.clone())));
        } else if self.options.work != Work::Translate && !std::mem::replace(&mut self.has_noted_absence, true) {
            self.notes.report(note(*span, message!("webgpu-all-interpreted", reason = reason.clone())));
        }
    }
}

#[cfg(test)]
mod tests;
