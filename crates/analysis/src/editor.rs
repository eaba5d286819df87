//! What the transport bar and the editor show of the selected warp.

use std::collections::BTreeMap;

use base::{Span, message};
use vm::StepKind;

use crate::expression::Node;
use crate::focus::Focus;
use crate::model::{EditorMarks, LineValue, TextRange, Trace, TraceStep};
use crate::observe::has;
use crate::timeline::Timeline;

pub fn trace(focus: &Focus<'_>, known: &[String]) -> Trace {
    let Timeline { steps, digest, .. } = focus.timeline;
    let step = |index: usize| TraceStep { address: focus.address(index), barrier: steps[index].barrier };
    Trace {
        digest: digest.clone(),
        steps: if known.contains(digest) { Vec::new() } else { (0..steps.len()).map(step).collect() },
        current: focus.step.map(|step| step as u32),
        cut: cut(focus),
    }
}

/// Says what the timeline lacks.
pub fn cut(focus: &Focus<'_>) -> Option<base::Message> {
    let Focus { record, timeline, .. } = focus;
    let first_gap = record.statements.iter().position(|statement| statement.after_gap);
    let steps = first_gap.map_or(timeline.steps.len(), |at| timeline.contexts[at].step);
    match (record.cut, record.outcome.finished) {
        (false, true) => None,
        (true, true) => Some(message!("trace-cut", steps = steps)),
        (true, false) => Some(message!("trace-cut-unfinished", steps = steps)),
        (false, false) if focus.run.recording.gave_up() => Some(message!("trace-block-too-long")),
        (false, false) => Some(message!("trace-unfinished")),
    }
}

pub fn marks(focus: &Focus<'_>, access: Option<Span>) -> EditorMarks {
    let range = |span| TextRange::new(focus.sources, span);
    let mut latest = BTreeMap::new();
    for step in focus.step.into_iter().flat_map(|now| 0..=now).rev() {
        let place = &focus.timeline.steps[step];
        if has(place.lanes, focus.lane) {
            latest.entry((place.span.file, place.line)).or_insert(step);
        }
        // What came before a gap in the recording may have changed in it.
        if focus.statement(place.statements.start).after_gap {
            break;
        }
    }
    let values = latest.into_iter().filter_map(|((file, line), step)| {
        let text = results(focus, step).join(", ");
        (!text.is_empty()).then(|| LineValue { file: focus.sources.file(file).name.clone(), line, text })
    });
    EditorMarks {
        step: focus.step.map(|step| range(focus.timeline.steps[step].span)),
        access: access.map(range),
        values: values.collect(),
    }
}

/// What the selected lane assigned in a step, as `col = 25`, and how its `if` came out.
pub fn results(focus: &Focus<'_>, step: usize) -> Vec<String> {
    let mut results = Vec::new();
    for at in focus.timeline.steps[step].statements.clone() {
        let assignments = Node::all(focus, at).filter(|node| node.is_shown_assignment());
        results.extend(
            assignments.filter_map(|node| Some(format!("{} = {}", node.target(focus.lane), node.spelled(focus.lane)?))),
        );
        let statement = focus.statement(at);
        if statement.kind == StepKind::Branch && !focus.is_switch(statement) {
            results.extend(statement.taken.map(|taken| has(taken, focus.lane).to_string()));
        }
    }
    results
}
