//! Counts a warp's steps as a replay goes by.
//!
//! Time is in ticks: the places at which the run could have paused so far. An event has the tick of the last of them.

use std::collections::BTreeMap;

use analysis::{Begun, Calls, StepSoFar};
use base::{FileId, SourceMap, Span};
use gpus::Lanes;
use vm::{AccessKind, Event, HostEvent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// From 0, among the warp's.
    pub index: u64,
    pub span: Span,
    pub line: u32,
    /// From 1, among the warp's steps on this line.
    pub visit: u32,
    /// The last of its statements.
    pub statement: Begun,
    /// That statement went on after a call.
    pub is_resumed: bool,
    pub is_barrier: bool,
    /// A run that is paused at `start` has done none of it, and at `end` all.
    pub start: u64,
    pub end: u64,
}

/// One request, or one range that the host or the runtime used.
#[derive(Clone, Copy)]
pub struct Touch<'a> {
    pub span: Option<Span>,
    pub kind: AccessKind,
    pub lanes: Lanes,
    pub bad: Lanes,
    pub addresses: &'a [u64],
    pub size: u64,
    /// For a copy or a fill that the device carried out by itself, the call that queued it.
    pub queued_by: Option<Span>,
    /// Absent on the host.
    pub request: Option<&'a vm::Access<'a>>,
}

impl<'a> Touch<'a> {
    pub fn of(request: &'a vm::Access<'a>) -> Self {
        let &vm::Access { site, lanes, bad, addresses, .. } = request;
        Self {
            span: Some(site.span),
            kind: site.kind,
            lanes,
            bad,
            addresses,
            size: site.size,
            queued_by: None,
            request: Some(request),
        }
    }

    /// The lanes whose bytes overlap a range.
    pub fn lanes_on(&self, address: u64, size: u64) -> Lanes {
        let overlaps = |&lane: &usize| {
            self.addresses[lane].wrapping_sub(address) < size || address.wrapping_sub(self.addresses[lane]) < self.size
        };
        gpus::lanes_of(self.lanes).filter(overlaps).fold(0, |lanes, lane| lanes | 1 << lane)
    }
}

#[derive(Clone, Copy)]
pub enum Sign<'a> {
    /// A statement began, or went on after a call.
    Began,
    Barrier,
    Touch(&'a Touch<'a>),
    /// Nothing more will be added to this step.
    Closed(&'a Step),
    Finished,
}

/// Is told of each sign, after the log has taken it in.
pub struct Listener<'a> {
    pub sources: &'a SourceMap,
    pub tick: u64,
    pub hear: &'a mut dyn FnMut(&WarpLog, Sign<'_>),
}

#[derive(Clone, Default)]
pub struct WarpLog {
    pub calls: Calls,
    /// The latest. Unless the warp has finished, it may yet grow.
    pub step: Option<Step>,
    /// That step without its last statement, and that statement's tick, in case the statement turns out a barrier.
    shorter: Option<(Step, u64)>,
    so_far: StepSoFar,
    visits: BTreeMap<(FileId, u32), u32>,
    /// The step's function has returned, so later ticks are none of the step's.
    pub has_left: bool,
    pub barriers_passed: u32,
    /// The lanes that have reached a barrier, and done nothing since.
    pub arrived: Lanes,
    pub is_finished: bool,
}

impl WarpLog {
    pub fn visits(&self, file: FileId, line: u32) -> u32 {
        self.visits.get(&(file, line)).copied().unwrap_or(0)
    }

    pub fn rest(&mut self, leaves: Option<u32>) {
        if let Some(depth) = leaves {
            self.has_left |= self.step.is_some_and(|step| step.statement.depth == depth);
            self.calls.leave(depth);
        }
    }

    pub fn note(&mut self, event: Event<'_>, listener: &mut Listener<'_>) {
        if let Some((statement, is_resumed)) = self.calls.follow(event) {
            self.begin(statement, is_resumed, listener);
        }
        self.extend(listener.tick);
        match event {
            Event::Barrier { lanes, .. } => self.arrive(lanes, listener),
            Event::Access(access) => (listener.hear)(self, Sign::Touch(&Touch::of(access))),
            Event::Finished { .. } => self.finish(listener),
            _ => {}
        }
    }

    pub fn note_host(&mut self, event: HostEvent, queued_by: Option<Span>, listener: &mut Listener<'_>) {
        let resumed = match event {
            HostEvent::Rest { leaves } => return self.rest(leaves),
            HostEvent::Step { span, kind, depth } => {
                let statement = Begun { span, kind, lanes: 1, depth };
                self.calls.begin(statement);
                return self.begin(statement, false, listener);
            }
            HostEvent::Result(span) => self.calls.resume(span),
            HostEvent::Touch { span, .. } => {
                span.filter(|_| queued_by.is_none()).and_then(|span| self.calls.resume(span))
            }
        };
        resumed.into_iter().for_each(|statement| self.begin(statement, true, listener));
        self.extend(listener.tick);
        if let HostEvent::Touch { span, address, size, write } = event {
            let kind = if write { AccessKind::Store } else { AccessKind::Load };
            let touch = Touch { span, kind, lanes: 1, bad: 0, addresses: &[address], size, queued_by, request: None };
            (listener.hear)(self, Sign::Touch(&touch));
        }
    }

    pub fn begin(&mut self, statement: Begun, is_resumed: bool, listener: &mut Listener<'_>) {
        if statement.lanes & self.arrived != 0 {
            (self.barriers_passed, self.arrived) = (self.barriers_passed + 1, 0);
        }
        let (line, tick) = (listener.sources.line(statement.span), listener.tick);
        let is_new = self.so_far.add(statement, line, self.step.is_some_and(|step| step.is_barrier));
        match &mut self.step {
            Some(step) if !is_new => {
                self.shorter = Some((*step, tick));
                *step = Step { span: step.span.to(statement.span), statement, is_resumed, end: tick + 1, ..*step };
            }
            _ => self.open(statement, is_resumed, line, tick, listener),
        }
        self.has_left = false;
        (listener.hear)(self, Sign::Began);
    }

    fn open(&mut self, statement: Begun, is_resumed: bool, line: u32, start: u64, listener: &mut Listener<'_>) {
        self.step.inspect(|step| (listener.hear)(self, Sign::Closed(step)));
        let visits = self.visits.entry((statement.span.file, line)).or_default();
        *visits = visits.saturating_add(1);
        let (index, span, visit, end) =
            (self.step.map_or(0, |step| step.index + 1), statement.span, *visits, listener.tick + 1);
        self.step = Some(Step { index, span, line, visit, statement, is_resumed, is_barrier: false, start, end });
        self.shorter = None;
    }

    fn extend(&mut self, tick: u64) {
        if let Some(step) = self.step.as_mut().filter(|_| !self.has_left) {
            step.end = tick + 1;
        }
    }

    /// A statement with a barrier in it is a step of its own.
    fn arrive(&mut self, lanes: Lanes, listener: &mut Listener<'_>) {
        if let (Some((shorter, start)), Some(step)) = (self.shorter, self.step) {
            self.step = Some(shorter);
            self.open(step.statement, step.is_resumed, step.line, start, listener);
        }
        self.step.iter_mut().for_each(|step| step.is_barrier = true);
        self.arrived |= lanes;
        (listener.hear)(self, Sign::Barrier);
    }

    /// The warp has returned, or the stage is over.
    pub fn finish(&mut self, listener: &mut Listener<'_>) {
        if !std::mem::replace(&mut self.is_finished, true) {
            self.step.inspect(|step| (listener.hear)(self, Sign::Closed(step)));
            (listener.hear)(self, Sign::Finished);
        }
    }
}
