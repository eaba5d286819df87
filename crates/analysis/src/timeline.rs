//! Gives a warp's statements their structure: steps of one line each, the branches around them, and loop turns.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use base::{FileId, SourceMap, Span};
use gpus::Lanes;
use ir::visit::{Node, walk};
use ir::{Module, Stmt};
use vm::StepKind;

use crate::observe::{Begun, Statement, StepSoFar};

/// For the header of each `if`, `switch` and loop, the source that it governs.
pub struct Outline(BTreeMap<Span, Control>);

#[derive(Clone, Copy)]
struct Control {
    extent: Span,
    /// A `do ... while` has had one turn by its first test.
    turns_before_test: u32,
}

impl Outline {
    pub fn new(module: &Module) -> Self {
        let mut controls = BTreeMap::new();
        for (_, function) in module.functions.iter().filter(|(_, function)| !function.is_library) {
            walk(function.body.as_deref().unwrap_or_default(), &mut |node| {
                let Some(header) = header_of(node) else { return };
                let extent = extent_of(node, header);
                let tests_last = matches!(node, Node::Stmt(Stmt::Loop(repeat)) if !repeat.test_first);
                let control =
                    controls.entry(header).or_insert(Control { extent, turns_before_test: tests_last.into() });
                // Instances of a template share their headers, but may leave out different statements.
                control.extent = control.extent.to(extent);
            });
        }
        Self(controls)
    }
}

/// From a branch's header to the end of its last statement.
pub fn extent_of(branch: Node<'_>, mut extent: Span) -> Span {
    branch.walk(&mut |node| match node {
        Node::Stmt(Stmt::Step(span)) => extent = extent.to(*span),
        _ => extent = header_of(node).map_or(extent, |span| extent.to(span)),
    });
    extent
}

pub fn header_of(node: Node<'_>) -> Option<Span> {
    match node {
        Node::Stmt(Stmt::If { header, .. } | Stmt::Switch { header, .. }) => *header,
        Node::Stmt(Stmt::Loop(repeat)) => repeat.header,
        _ => None,
    }
}

/// Consecutive statements on one line that the same lanes run.
pub struct Step {
    pub statements: Range<usize>,
    pub span: Span,
    pub line: u32,
    /// From 1, among the warp's steps on this line.
    pub visit: u32,
    pub lanes: Lanes,
    pub barrier: bool,
}

/// Where a statement stands among the branches, loops and calls under way.
pub struct Context {
    pub step: usize,
    pub indent: u32,
    /// The statement that made the innermost test around it.
    pub guard: Option<usize>,
    /// The turn, from 1, of the innermost loop around it or begun by it.
    pub turn: Option<u32>,
    /// Equal in two warps where they run the same statement in the same calls and turns.
    pub position: u64,
    /// For a test, the first statement after what it governs.
    pub governs_until: usize,
}

/// One run of a loop, by the steps at which its turns begin. The last is the test that ended it, if one did.
pub struct LoopRun {
    pub turns: Vec<usize>,
}

pub struct Timeline {
    /// One for each statement.
    pub contexts: Vec<Context>,
    pub steps: Vec<Step>,
    pub loops: Vec<LoopRun>,
    /// Of the steps' addresses and barriers.
    pub digest: String,
}

/// A branch or loop that the warp is inside.
struct Open {
    header: Span,
    extent: Span,
    depth: u32,
    tests: Vec<usize>,
    /// For a loop, its place in [`Timeline::loops`] and its turn.
    repeat: Option<(usize, u32)>,
}

impl Timeline {
    pub fn new(statements: &[Statement], sources: &SourceMap, outline: &Outline) -> Self {
        let mut timeline = Self { contexts: Vec::new(), steps: Vec::new(), loops: Vec::new(), digest: String::new() };
        let mut visits = BTreeMap::new();
        let (mut open, mut so_far) = (Vec::new(), StepSoFar::default());
        let mut calls = Vec::new();
        for statement in statements {
            timeline.add_to_steps(statement, sources.line(statement.span), &mut so_far, &mut visits);
            calls.resize(statement.depth as usize, statement.span);
            calls.push(statement.span);
            timeline.add_context(statement, statements.len(), &mut open, &calls, outline);
        }
        let mut digest = DefaultHasher::new();
        for step in &timeline.steps {
            (&sources.file(step.span.file).name, step.line, step.visit, step.barrier).hash(&mut digest);
        }
        timeline.digest = digest.finish().to_string();
        timeline
    }

    fn add_to_steps(
        &mut self,
        statement: &Statement,
        line: u32,
        so_far: &mut StepSoFar,
        visits: &mut BTreeMap<(FileId, u32), u32>,
    ) {
        let (index, &Statement { span, kind, lanes, depth, barrier, after_gap, .. }) = (self.contexts.len(), statement);
        let stands_apart = barrier || after_gap || self.steps.last().is_some_and(|step| step.barrier);
        if !so_far.add(Begun { span, kind, lanes, depth }, line, stands_apart)
            && let Some(step) = self.steps.last_mut()
        {
            step.statements.end = index + 1;
            step.span = step.span.to(span);
            return;
        }
        let visit = visits.entry((span.file, line)).or_default();
        *visit += 1;
        self.steps.push(Step { statements: index..index + 1, span, line, visit: *visit, lanes, barrier });
    }

    /// A test governs all `count` statements of the warp until one turns out to lie outside it.
    fn add_context(
        &mut self,
        statement: &Statement,
        count: usize,
        open: &mut Vec<Open>,
        calls: &[Span],
        outline: &Outline,
    ) {
        let &Statement { span, kind, depth, taken, resumed, .. } = statement;
        let (index, step) = (self.contexts.len(), self.steps.len() - 1);
        let is_left = |control: &mut Open| {
            let begins_again = control.repeat.is_none() && control.header == span && kind == StepKind::Branch;
            control.depth > depth || (control.depth == depth && (begins_again || !control.extent.contains(span)))
        };
        while let Some(control) = open.pop_if(is_left) {
            control.tests.iter().for_each(|&test| self.contexts[test].governs_until = index);
        }
        let in_own_header = open.last().is_some_and(|control| (control.header, control.depth) == (span, depth));
        let around = &open[..open.len() - usize::from(in_own_header)];
        let indent = around.len() as u32 + depth;
        let guard = around.last().and_then(|control| control.tests.last().copied());

        if taken.is_some() {
            let is_loop = kind == StepKind::LoopTest;
            if !(in_own_header && is_loop && open.last().is_some_and(|control| control.repeat.is_some())) {
                let control = outline.0.get(&span).copied().unwrap_or(Control { extent: span, turns_before_test: 0 });
                let repeat = is_loop.then(|| {
                    self.loops.push(LoopRun { turns: Vec::new() });
                    (self.loops.len() - 1, control.turns_before_test)
                });
                open.push(Open { header: span, extent: control.extent, depth, tests: Vec::new(), repeat });
            }
            let control = open.last_mut().expect("the test's own control");
            control.tests.push(index);
            if let Some((run, turn)) = &mut control.repeat {
                *turn += 1;
                self.loops[*run].turns.push(step);
            }
        }

        let turns = || open.iter().filter_map(|control| control.repeat.map(|(_, turn)| turn));
        let mut position = DefaultHasher::new();
        (calls, kind as u8, resumed).hash(&mut position);
        turns().for_each(|turn| turn.hash(&mut position));
        let (turn, position) = (turns().next_back(), position.finish());
        self.contexts.push(Context { step, indent, guard, turn, position, governs_until: count });
    }
}
