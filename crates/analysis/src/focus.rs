//! The selection, resolved against the recording: one warp's timeline, one lane, one step.

use base::SourceMap;
use gpus::Lanes;
use vm::{AccessKind, Space};

use crate::model::{AccessAddress, Activity, Query, Selection, StepAddress, Tab};
use crate::observe::{Layout, Request, Statement, WarpRecord, has};
use crate::timeline::{Step, Timeline};
use crate::{Run, text};

/// A request, and where in the timeline it was made.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub request: &'a Request,
    pub statement: usize,
    pub step: usize,
    /// Among the requests of its step.
    pub number: u32,
}

impl Placed<'_> {
    pub fn is_drawn(&self) -> bool {
        matches!(self.request.space, Space::Global | Space::Shared | Space::Constant)
    }

    /// How many times its ideal the request costs, in hundredths; a bad address outranks any cost.
    pub fn excess(&self) -> u32 {
        let Request { cost, bad, .. } = self.request;
        if *bad != 0 { u32::MAX } else { 100 * cost.units / cost.ideal.max(1) }
    }

    pub fn writes(&self, space: Space, lanes: Lanes) -> bool {
        let request = self.request;
        request.space == space && request.site.kind != AccessKind::Load && request.lanes & lanes != 0
    }
}

pub struct Focus<'a> {
    pub run: Run<'a>,
    pub sources: &'a SourceMap,
    pub layout: Layout,
    pub selection: Selection,
    pub record: &'a WarpRecord,
    pub timeline: &'a Timeline,
    pub requests: Vec<Placed<'a>>,
    pub lane: usize,
    /// Absent if the warp took no step.
    pub step: Option<usize>,
}

impl<'a> Focus<'a> {
    pub fn new(run: Run<'a>, query: &Query) -> Self {
        let Run { sources, survey, recording, .. } = run;
        let selection = survey.layout.clamp(&query.selection);
        let record = &recording.warps[selection.warp as usize];
        let timeline = recording.timeline(selection.warp, run.module, sources);
        let mut requests = Vec::new();
        for (step, range) in timeline.steps.iter().map(|step| step.statements.clone()).enumerate() {
            let made = range.flat_map(|at| record.statements[at].requests.iter().map(move |request| (at, request)));
            requests.extend(made.zip(0..).map(|((statement, request), number)| Placed {
                request,
                statement,
                step,
                number,
            }));
        }
        let (layout, lane) = (survey.layout, selection.lane as usize);
        let mut focus = Self { run, sources, layout, selection, record, timeline, requests, lane, step: None };
        focus.step = query.selection.step.as_ref().and_then(|address| focus.find(address));
        if focus.step.is_none() {
            focus.step = focus.default_step(query.tab);
            focus.selection.access = None;
        }
        focus.selection.step = focus.step.map(|step| focus.address(step));
        focus
    }

    /// The visit asked for, or the line's last. A line in the middle of a statement names that statement.
    fn find(&self, address: &StepAddress) -> Option<usize> {
        let steps = || self.timeline.steps.iter().enumerate();
        let is_in_file = |step: &Step| self.sources.file(step.span.file).name == address.file;
        let last_line = |span: base::Span| self.sources.file(span.file).line(span.end);
        let visits = steps().filter(|(_, step)| step.line == address.line && is_in_file(step));
        let around =
            || steps().find(|(_, step)| is_in_file(step) && (step.line..=last_line(step.span)).contains(&address.line));
        visits.take(address.visit.max(1) as usize).last().or_else(around).map(|(index, _)| index)
    }

    /// The step that has most to show in a tab.
    fn default_step(&self, tab: Tab) -> Option<usize> {
        let steps = &self.timeline.steps;
        let whole = self.layout.lanes(self.selection.warp);
        let drawn = || self.requests.iter().filter(|placed| placed.is_drawn());
        let costliest = || drawn().rev().max_by_key(|placed| placed.excess());
        let costly = |least| costliest().filter(|placed| placed.excess() > least).map(|placed| placed.step);
        let store = |lanes| drawn().find(|placed| placed.writes(Space::Global, lanes)).map(|placed| placed.step);
        let partial = || steps.iter().position(|step| step.lanes != whole && !text::is_jump(self.sources, step.span));
        let first_choice = match tab {
            Tab::Threads => costly(150),
            Tab::Memory | Tab::Profile => costly(100),
            Tab::Divergence => partial(),
        };
        first_choice
            .or_else(|| store(1 << self.lane))
            .or_else(|| store(whole))
            .or_else(|| if self.record.cut { Some(0) } else { steps.len().checked_sub(1) })
    }

    pub fn address(&self, step: usize) -> StepAddress {
        address_in(self.timeline, self.sources, step)
    }

    pub fn access_address(&self, placed: &Placed<'_>) -> AccessAddress {
        AccessAddress { step: self.address(placed.step), access: placed.number }
    }

    /// Of some requests in the order made, the current step's first; else the last before it; else the next.
    pub fn nearest(&self, requests: impl Iterator<Item = Placed<'a>>) -> Option<Placed<'a>> {
        let now = self.step?;
        requests.min_by_key(|placed| (placed.step > now, placed.step.abs_diff(now)))
    }

    pub fn activities(&self, warp: u32, active: Lanes, bad: Lanes) -> Vec<Activity> {
        let existing = self.layout.lanes(warp);
        let activity = |lane| match (has(existing, lane), has(bad, lane), has(active, lane)) {
            (false, ..) => Activity::Absent,
            (_, true, _) => Activity::Faulted,
            (_, _, true) => Activity::Working,
            _ => Activity::Idle,
        };
        (0..self.layout.width()).map(activity).collect()
    }

    pub fn statement(&self, index: usize) -> &'a Statement {
        &self.record.statements[index]
    }

    pub fn statements_of(&self, step: usize) -> &'a [Statement] {
        &self.record.statements[self.timeline.steps[step].statements.clone()]
    }

    pub fn is_switch(&self, statement: &Statement) -> bool {
        self.sources.text(statement.span).starts_with("switch")
    }

    /// Whether every statement that the warp ran, to its end, is in the timeline.
    pub fn is_complete(&self) -> bool {
        self.record.outcome.finished && !self.record.cut
    }
}

pub fn address_in(timeline: &Timeline, sources: &SourceMap, step: usize) -> StepAddress {
    let step = &timeline.steps[step];
    StepAddress { file: sources.file(step.span.file).name.clone(), line: step.line, visit: step.visit }
}
