//! The values of the current step, lane by lane.

use base::{Message, message};
use ir::Scalar;
use vm::{AccessKind, ValueRole};

use crate::expression::Node;
use crate::focus::Focus;
use crate::model::ValueRow;
use crate::observe::has;
use crate::text;

/// Rows for what a step reads; what it assigns is always shown.
const MOST_INPUTS: usize = 5;

pub fn title(focus: &Focus<'_>, now: usize) -> Message {
    let step = &focus.timeline.steps[now];
    let lane = focus.lane.to_string();
    if !has(step.lanes, focus.lane) {
        return message!("table-masked", lane = lane);
    } else if step.barrier {
        return message!("table-barrier", lane = lane);
    }
    let last = focus.statement(step.statements.end - 1);
    if let Some(taken) = last.taken.filter(|_| !focus.is_switch(last)) {
        return message!("table-test", lane = lane, outcome = has(taken, focus.lane).to_string());
    }
    let faulted = has(super::bad_lanes(focus.timeline.statements_of(now)), focus.lane);
    let assigned = nodes(focus, now).filter(|node| node.is_assignment() && !node.is_pointer()).last();
    match assigned.and_then(|node| Some((node.target(focus.lane), node.spelled(focus.lane)?))) {
        _ if faulted => message!("table-bad", lane = lane),
        Some((target, value)) => message!("table-assigns", lane = lane, target = target, value = value),
        None => message!("table-runs", lane = lane, code = text::code(focus.sources, step.span)),
    }
}

fn nodes<'a>(focus: &'a Focus<'a>, step: usize) -> impl Iterator<Item = Node<'a>> {
    focus.timeline.steps[step].statements.clone().flat_map(move |at| Node::all(focus, at))
}

pub fn values(focus: &Focus<'_>, now: usize) -> Vec<ValueRow> {
    let step = &focus.timeline.steps[now];
    let row = |label: Message, scalar: Scalar, bits: &dyn Fn(usize) -> Option<u64>| {
        // A column is too narrow for `true`.
        let scalar = if scalar == Scalar::Bool { Scalar::U8 } else { scalar };
        ValueRow {
            label,
            values: (0..focus.layout.width()).map(|lane| Some(text::value(scalar, bits(lane)?))).collect(),
        }
    };
    let row_of = |label, node: Node<'_>| row(label, node.value().site.scalar, &|lane| node.value().bits(lane));
    let assigned: Vec<Node<'_>> = nodes(focus, now).filter(|node| node.is_assignment() && !node.is_pointer()).collect();
    let label = |code: String| match assigned.iter().any(|node| node.code() == code) {
        true => message!("table-before", code = code),
        false => message!("view-code", code = code),
    };

    // The test around the step says why some lanes sit it out.
    let guard = focus.timeline.contexts[step.statements.start].guard.filter(|&at| focus.statement(at).diverges());
    let tests = guard.into_iter().chain(step.statements.clone().filter(|&at| focus.statement(at).taken.is_some()));
    let outcomes: Vec<Node<'_>> =
        tests.filter_map(|at| Node::all(focus, at).next_back()).filter(|node| !node.is_pointer()).collect();
    let tested = outcomes.iter().flat_map(|outcome| outcome.operands()).map(Node::unconverted);
    let read = nodes(focus, now)
        .filter(|node| matches!(node.value().site.role, ValueRole::Variable | ValueRole::Element | ValueRole::Call));
    let mut inputs: Vec<Node<'_>> =
        tested.chain(read).filter(|node| !node.is_pointer() && node.role() != ValueRole::Constant).collect();
    inputs.sort_by_key(|node| node.value().is_uniform() && node.role() != ValueRole::Element);

    let mut rows: Vec<ValueRow> = Vec::new();
    let mut add = |row: ValueRow, most: usize| {
        if rows.len() < most && !rows.iter().any(|other| other.label == row.label) {
            rows.push(row);
        }
    };
    inputs.into_iter().for_each(|node| add(row_of(label(node.code()), node), MOST_INPUTS));
    // `a[i] += x` reads its element without making a value of it.
    for request in focus.requests.iter().filter(|placed| placed.step == now).map(|placed| placed.request) {
        let code = text::code(focus.sources, request.site.span);
        if let (AccessKind::Load, Some(scalar)) = (request.site.kind, request.site.scalar)
            && assigned.iter().any(|node| node.span() == request.site.span)
        {
            add(row(label(code), scalar, &|lane| has(request.good(), lane).then(|| request.before[lane])), usize::MAX);
        }
    }
    for node in outcomes.into_iter().filter(|node| step.statements.contains(&node.statement) && !node.is_assignment()) {
        add(row_of(message!("view-code", code = node.code()), node), usize::MAX);
    }
    assigned
        .iter()
        .rev()
        .take(MOST_INPUTS)
        .rev()
        .for_each(|&node| add(row_of(message!("table-after", code = node.code()), node), usize::MAX));
    rows
}
