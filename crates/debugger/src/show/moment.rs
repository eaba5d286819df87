//! Everything that the page shows of one step.

use std::ops::Range;

use analysis::model::{Activity, StepAddress, TextRange};
use analysis::{Begun, Layout, has, text};
use base::limits::WATCHES;
use base::{Message, SourceMap, message};
use gpus::Lanes;
use runtime::Machine;

use super::arrays::NamedArray;
use super::expressions::Expressions;
use super::map::Maps;
use super::picture::Cells;
use super::scope::{Names, Scope, Thread};
use super::variables::Table;
use super::warps;
use crate::model::{ArrayEntry, DebugQuestion, Moment, Spot, StackFrame, StepCount};
use crate::navigate::Cursor;
use crate::replay::{Step, Tally, WarpLog};

/// Of a deep recursion, the innermost.
const FRAMES_LISTED: usize = 200;

/// The outer frames, and those of the host during a launch, that are searched for arrays.
const FRAMES_SEARCHED: usize = 8;

/// Elements that a sentence names.
const ELEMENTS_NAMED: usize = 4;

#[derive(Clone)]
pub struct Touched {
    pub bytes: Range<u64>,
    pub is_write: bool,
    /// By the selected lane.
    pub is_own: bool,
}

/// The machine on both sides of a step.
pub struct Snapshot {
    pub cursor: Cursor,
    pub thread: Thread,
    pub before: Machine,
    /// Absent if the step ended the launch or the program.
    pub after: Option<Machine>,
    pub logs: Vec<WarpLog>,
    pub touched: Vec<Touched>,
    pub bad: Lanes,
    /// Whether the host's variables are the user's.
    pub shows_host: bool,
}

pub fn address(sources: &SourceMap, step: &Step) -> StepAddress {
    StepAddress { file: sources.file(step.span.file).name.clone(), line: step.line, visit: step.visit }
}

fn activities(warp: Option<(Layout, u32)>, active: Lanes, bad: Lanes) -> Vec<Activity> {
    let activity = |lane| match (has(bad, lane), has(active, lane)) {
        (true, _) => Activity::Faulted,
        (_, true) => Activity::Working,
        _ => Activity::Idle,
    };
    (0..warp.map_or(1, |(layout, warp)| layout.lanes(warp).count_ones() as usize)).map(activity).collect()
}

impl Snapshot {
    pub fn machine(&self) -> &Machine {
        self.after.as_ref().unwrap_or(&self.before)
    }

    /// The statement of each call, the innermost first.
    pub fn stack(&self) -> Vec<Begun> {
        let own = self.cursor.step.statement;
        let calls = &self.logs[self.cursor.warp as usize].calls;
        // Lanes that have split off may have left the caller's frame at another statement.
        let around = |call: Begun| {
            let statement =
                calls.statements().rev().find(|it| it.depth == call.depth).filter(|it| it.span.contains(call.span));
            statement.map_or(call, |statement| Begun { lanes: call.lanes, ..*statement })
        };
        std::iter::once(own)
            .chain(Scope::callers(self.machine(), self.thread, own).map(around))
            .take(FRAMES_LISTED)
            .collect()
    }

    pub fn scope(&self, names: &Names, statement: &Begun) -> Scope<'_> {
        let is_done = self.after.is_some() && !Scope::is_in_call(self.machine(), self.thread, statement);
        Scope::new(self.machine(), names, self.thread, statement, is_done)
    }

    /// The scopes in which arrays are looked for, each with a lane: a kernel's parameters name them best.
    fn scopes(&self, names: &Names) -> Vec<(Scope<'_>, usize)> {
        let own = self.stack().into_iter().take(FRAMES_SEARCHED).rev();
        let mut scopes: Vec<_> =
            own.map(|statement| (self.scope(names, &statement), self.cursor.lane as usize)).collect();
        let host = self.machine().host_thread().filter(|_| self.thread.is_some() && self.shows_host);
        for (span, kind, depth) in
            host.map(|host| host.statements()).unwrap_or_default().into_iter().take(FRAMES_SEARCHED)
        {
            scopes.push((Scope::new(self.machine(), names, None, &Begun { span, kind, lanes: 1, depth }, false), 0));
        }
        scopes
    }

    /// All the arrays, and the one to show.
    pub fn arrays(
        &self,
        names: &Names,
        expressions: &mut Expressions,
        question: &DebugQuestion,
    ) -> (Vec<NamedArray>, Option<Cells>) {
        let (scopes, mut arrays) = (self.scopes(names), Vec::new());
        scopes.iter().for_each(|(scope, lane)| scope.list_arrays(*lane, &mut arrays));
        let (stack, lane) = (self.stack(), self.cursor.lane as usize);
        let scope = self.scope(names, &stack[(question.frame as usize).min(stack.len() - 1)]);
        let listed = |name: &str| arrays.iter().find(|array| array.name == name).cloned();
        // Any expression for an array will do, and so will another name for one that is listed.
        let computed = |expressions: &mut Expressions, name: &str| {
            let expression = expressions.parse(name).ok()?;
            let mut scopes = std::iter::once((&scope, lane)).chain(scopes.iter().map(|(scope, lane)| (scope, *lane)));
            scopes.find_map(|(scope, lane)| scope.as_array(lane, name, &scope.evaluate(lane, &expression).ok()?))
        };
        let choice = question.view.array.as_ref();
        let chosen = choice.and_then(|choice| listed(&choice.name).or_else(|| computed(expressions, &choice.name)));
        let choice = choice.filter(|_| chosen.is_some());
        let used = |writes| arrays.iter().find(|array| self.uses(&scope, array, writes)).cloned();
        let array = chosen
            .or_else(|| used(true))
            .or_else(|| used(false))
            .or_else(|| listed(question.shown_array.as_ref()?))
            .or_else(|| arrays.first().cloned());
        let likely = |cells| scopes.iter().find_map(|(scope, lane)| scope.likely_row_length(*lane, cells));
        let mut cells = array.map(|array| Cells::new(&scope, array, choice, &likely));
        if let Some(cells) = cells.as_mut().filter(|cells| Some(&cells.array.name) == question.shown_array.as_ref()) {
            cells.centre = question.shown_centre.unwrap_or(0.0) as u64;
        }
        (arrays, cells)
    }

    fn uses(&self, scope: &Scope<'_>, array: &NamedArray, writes: bool) -> bool {
        let end = array.start + array.length * array.element.size(&scope.module.types);
        self.touched.iter().any(|it| it.is_write == writes && it.bytes.start < end && array.start < it.bytes.end)
    }

    pub fn moment(
        &self,
        spot: Spot,
        tallies: &[Tally],
        names: &Names,
        expressions: &mut Expressions,
        maps: &mut Maps,
        question: &DebugQuestion,
    ) -> Moment {
        let (Cursor { warp, step, .. }, lane) = (self.cursor, self.cursor.lane as usize);
        let (sources, stack) = (&*self.before.program().sources, self.stack());
        let frame = (question.frame as usize).min(stack.len() - 1);
        let now = &self.scope(names, &stack[frame]);
        let beginning = Begun { span: if frame == 0 { step.span } else { stack[frame].span }, ..stack[frame] };
        let before = &Scope::new(&self.before, names, self.thread, &beginning, false);
        let (arrays, cells) = self.arrays(names, expressions, question);
        let lanes = self.thread.map_or(1, |(layout, _)| layout.lanes(warp));
        let table = Table { now, before, lanes, lane, arrays: &arrays, opened: &question.opened };
        let watches = question.view.watches.iter().take(WATCHES);
        let function = |statement: &Begun| {
            let function = Scope::function_of(self.machine(), self.thread, statement);
            function.map(|id| now.module.functions[id].name.clone()).unwrap_or_default()
        };
        let entry = |array: &NamedArray| ArrayEntry {
            name: array.name.clone(),
            space: now.space(array.start),
            is_read: self.uses(now, array, false),
            is_written: self.uses(now, array, true),
        };
        let draw = &mut |subject| maps.draw(subject, now, lane, &question.known_maps);
        let tally = &tallies[warp as usize];
        Moment {
            spot,
            verdict: self.verdict(&function(&stack[0])),
            detail: self.detail(now, &arrays),
            note: self.after.is_none().then(|| message!("debug-step-ends-run")),
            has_stayed: false,
            range: TextRange::new(sources, beginning.span),
            steps: StepCount {
                index: step.index as f64,
                count: tally.steps as f64,
                is_whole: tally.is_whole,
                barriers: tally.barriers.iter().map(|&index| index as f64).collect(),
            },
            lanes: activities(self.thread.map(|(layout, _)| (layout, warp)), step.statement.lanes, self.bad),
            stack: stack.iter().map(|it| StackFrame { function: function(it), line: sources.line(it.span) }).collect(),
            frame: frame as u32,
            variables: table.variables(),
            watches: watches.flat_map(|text| table.watch(text, &expressions.parse(text))).collect(),
            breakpoints: Vec::new(),
            warps: self.thread.map(|(layout, _)| warps::view(sources, layout, &self.logs, tallies)),
            array: cells.map(|cells| {
                cells.view(now, lane, &self.touched, question.cell.map(|cell| cell as u64), &arrays, draw)
            }),
            arrays: arrays.iter().map(entry).collect(),
        }
    }

    fn verdict(&self, function: &str) -> Message {
        let Cursor { warp, step, .. } = self.cursor;
        let (line, active) = (step.line.to_string(), step.statement.lanes.count_ones());
        let is_in_call = Scope::is_in_call(self.machine(), self.thread, &step.statement);
        let Some((layout, _)) = self.thread else {
            return match self.after.as_ref().and_then(Machine::progress) {
                Some(next) => message!("debug-host-launch-begins", line = line, launch = next.launch + 1),
                None if is_in_call => message!("debug-host-calls", line = line, function = function),
                None => message!("debug-host-ran", line = line, function = function),
            };
        };
        let (lanes, warp) = (layout.lanes(warp).count_ones(), warp.to_string());
        match (step.is_barrier, is_in_call) {
            (true, _) => message!("debug-warp-at-barrier", warp = warp, line = line, active = active, lanes = lanes),
            (_, true) => message!("debug-warp-calls", warp = warp, line = line, active = active, lanes = lanes),
            _ if active == lanes => message!("debug-warp-ran-whole", warp = warp, line = line, lanes = lanes),
            _ => message!("debug-warp-ran", warp = warp, line = line, active = active, lanes = lanes),
        }
    }

    /// What the selected thread read and wrote.
    fn detail(&self, scope: &Scope<'_>, arrays: &[NamedArray]) -> Message {
        let who =
            self.thread.map_or(message!("debug-the-host"), |(layout, id)| thread_name(layout, id, self.cursor.lane));
        if !has(self.cursor.step.statement.lanes, self.cursor.lane as usize) {
            return message!("debug-thread-sits-out", who = who);
        }
        let element = |touch: &Touched| {
            let size = |array: &NamedArray| array.element.size(&scope.module.types);
            let array = arrays.iter().find(|it| touch.bytes.start.wrapping_sub(it.start) < it.length * size(it))?;
            let index = |address: u64| ((address - array.start) / size(array)).min(array.length - 1) as i64;
            let (first, last) = (index(touch.bytes.start), index(touch.bytes.end - 1));
            Some(if first == last {
                array.element_name(first)
            } else {
                format!("{} … {}", array.element_name(first), array.element_name(last))
            })
        };
        let [reads, writes] = [false, true].map(|writes| {
            let own = self.touched.iter().filter(|touch| touch.is_own && touch.is_write == writes);
            let mut named: Vec<_> = own.filter_map(element).take(ELEMENTS_NAMED + 1).collect();
            named.dedup();
            named.get_mut(ELEMENTS_NAMED).into_iter().for_each(|more| *more = "…".into());
            named.join(", ").replace('`', "'")
        });
        match (reads.is_empty(), writes.is_empty()) {
            _ if has(self.bad, self.cursor.lane as usize) => message!("debug-thread-faulted", who = who),
            (true, true) => message!("debug-thread-touches-nothing", who = who),
            (false, true) => message!("debug-thread-read", who = who, reads = reads),
            (true, false) => message!("debug-thread-wrote", who = who, writes = writes),
            (false, false) => message!("debug-thread-read-and-wrote", who = who, reads = reads, writes = writes),
        }
    }
}

pub fn thread_name(layout: Layout, id: vm::WarpId, lane: u32) -> Message {
    let shape = layout.shape;
    let thread = text::coordinates(shape.thread_index(id.warp * layout.gpu.warp_width + lane), shape.block);
    message!("debug-thread", thread = thread, block = text::coordinates(shape.block_index(id.block), shape.grid))
}
