//! The values of the current step, lane by lane.

use base::{Message, message};
use gpus::lanes_of;
use ir::Scalar;
use vm::{AccessKind, ValueRole};

use crate::expression::Node;
use crate::focus::Focus;
use crate::model::ValueRow;
use crate::observe::has;
use crate::text;

/// Rows for what a step reads; what it assigns is always shown.
const MOST_INPUTS: usize = 5;
const FEW_INPUTS: usize = 3;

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
    let faulted = has(super::bad_lanes(focus.statements_of(now)), focus.lane);
    let assigned = nodes(focus, now).filter(|node| node.is_shown_assignment()).last();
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
    let assigned: Vec<Node<'_>> = nodes(focus, now).filter(|node| node.is_shown_assignment()).collect();
    let label = |code: String| match assigned.iter().any(|node| node.code() == code) {
        true => message!("table-before", code = code),
        false => message!("view-code", code = code),
    };

    let outcome = |at: usize| {
        Node::all(focus, at).next_back().filter(|node| focus.statement(at).taken.is_some() && !node.is_pointer())
    };
    let is_input = |node: &Node<'_>| !node.is_pointer() && node.role() != ValueRole::Constant;
    // The test around the step says why some lanes sit it out. Its values may have changed since.
    let guard = focus.timeline.contexts[step.statements.start].guard.filter(|&at| focus.statement(at).diverges());
    let guarding = guard.and_then(outcome).into_iter().flat_map(Node::operands).map(Node::unconverted);
    let guarding: Vec<Node<'_>> = guarding.filter(|node| is_input(node) && !node.value().is_uniform()).collect();
    let repeats_guard = |node: &Node<'_>| {
        let agrees =
            |old: &Node<'_>| lanes_of(node.value().lanes).all(|lane| old.value().bits(lane) == node.value().bits(lane));
        guarding.iter().any(|old| old.text() == node.text() && agrees(old))
    };

    let outcomes: Vec<Node<'_>> = step.statements.clone().filter_map(outcome).collect();
    let tested = outcomes.iter().flat_map(|outcome| outcome.operands()).map(Node::unconverted);
    let read = nodes(focus, now)
        .filter(|node| matches!(node.value().site.role, ValueRole::Variable | ValueRole::Element | ValueRole::Call));
    let mut inputs: Vec<Node<'_>> = read.chain(tested).filter(|node| is_input(node) && !repeats_guard(node)).collect();
    let is_assigned_by =
        |node: Node<'_>| assigned.iter().any(|other| other.text() == node.text() && other.precedes(node));
    inputs.retain(|&node| node.code() != text::code(focus.sources, step.span) && !is_assigned_by(node));
    // What is the same for every lane is shown only where little else is.
    let is_dull = |node: &Node<'_>| node.value().is_uniform() && node.role() != ValueRole::Element;
    inputs.sort_by_key(is_dull);

    let mut rows: Vec<ValueRow> = Vec::new();
    let mut add = |row: ValueRow, most: usize| {
        if rows.len() < most && !rows.iter().any(|other| other.label == row.label) {
            rows.push(row);
        }
    };
    for &node in &guarding {
        let line = text::line(focus.sources, node.span());
        add(row_of(message!("table-tested", code = node.code(), line = line), node), MOST_INPUTS);
    }
    inputs
        .into_iter()
        .for_each(|node| add(row_of(label(node.code()), node), if is_dull(&node) { FEW_INPUTS } else { MOST_INPUTS }));
    // `a[i] += x` reads its element without making a value of it.
    for request in focus.requests.iter().filter(|placed| placed.step == now).map(|placed| placed.request) {
        let code = text::code(focus.sources, request.site.span);
        if let (AccessKind::Load, Some(scalar)) = (request.site.kind, request.site.scalar)
            && assigned.iter().any(|node| node.span() == request.site.span)
        {
            add(row(label(code), scalar, &|lane| has(request.good(), lane).then(|| request.before[lane])), usize::MAX);
        }
    }
    for node in outcomes.into_iter().filter(|node| !node.is_assignment()) {
        add(row_of(message!("view-code", code = node.code()), node), usize::MAX);
    }
    let is_last = |node: &&Node<'_>| !assigned.iter().any(|other| other.text() == node.text() && node.precedes(*other));
    for &node in assigned.iter().filter(is_last) {
        add(row_of(message!("table-after", code = node.code()), node), usize::MAX);
    }
    rows
}
