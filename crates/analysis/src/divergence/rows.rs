//! The selected warp's steps as rows, with long loops folded, and the splits between them.

use base::{Message, message};
use vm::StepKind;

use super::bad_lanes;
use crate::focus::Focus;
use crate::model::{LaneRow, RowKind, Split};
use crate::timeline::Timeline;
use crate::{editor, text};

/// A loop with more turns than this is folded.
const MOST_TURNS: usize = 6;

/// Of a folded loop, at most this many turns are kept because their lanes differ from the turn before.
const MOST_CHANGES: usize = 10;

/// The most rows on either side of the current one.
const REACH: usize = 100;

pub fn timeline(focus: &Focus<'_>, now: usize) -> (Vec<LaneRow>, Vec<Split>) {
    let shown = shown_steps(focus.timeline, now);
    let fold = |step: usize, label| LaneRow {
        kind: RowKind::Fold,
        label,
        lanes: Vec::new(),
        current: false,
        partial: false,
        ..row(focus, step, now)
    };
    let mut rows = Vec::new();
    let mut row_of_step = Vec::new();
    for run in shown.chunk_by(|a, b| !a && !b) {
        let step = row_of_step.len();
        if focus.statement(focus.timeline.steps[step].statements.start).after_gap {
            rows.push(fold(step, message!("divergence-gap")));
        }
        row_of_step.resize(step + run.len(), rows.len() as u32);
        rows.push(if run[0] {
            row(focus, step, now)
        } else {
            fold(step, message!("divergence-fold", steps = run.len()))
        });
    }
    (rows, splits(focus, &shown, &row_of_step))
}

fn shown_steps(timeline: &Timeline, now: usize) -> Vec<bool> {
    let mut shown = vec![true; timeline.steps.len()];
    for run in timeline.loops.iter().filter(|run| run.turns.len() > MOST_TURNS + 1) {
        let turns: Vec<_> = run.turns.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let lanes = |turn: usize| timeline.steps[turns[turn].clone()].iter().map(|step| step.lanes);
        let current = turns.iter().position(|turn| turn.contains(&now));
        let mut changes = 0;
        for turn in 2..turns.len() - 1 {
            let changed = changes < MOST_CHANGES && !lanes(turn).eq(lanes(turn - 1));
            changes += usize::from(changed);
            if !changed && current.is_none_or(|current| current.abs_diff(turn) > 1) {
                shown[turns[turn].clone()].fill(false);
            }
        }
    }
    let (before, after) = shown.split_at_mut(now);
    before.iter_mut().rev().filter(|shown| **shown).skip(REACH).for_each(|shown| *shown = false);
    after.iter_mut().filter(|shown| **shown).skip(REACH).for_each(|shown| *shown = false);
    shown
}

fn row(focus: &Focus<'_>, index: usize, now: usize) -> LaneRow {
    let step = &focus.timeline.steps[index];
    let warp = focus.selection.warp;
    let (turn, partial) = (turn_label(focus, index), step.lanes != focus.layout.lanes(warp));
    LaneRow {
        kind: match turn {
            _ if step.barrier => RowKind::Barrier,
            Some(_) if !partial => RowKind::Turn,
            _ => RowKind::Step,
        },
        warp,
        step: Some(focus.address(index)),
        label: turn
            .unwrap_or_else(|| message!("view-code", code = without_type(&text::code(focus.sources, step.span)))),
        indent: focus.timeline.contexts[step.statements.start].indent,
        lanes: focus.activities(warp, step.lanes, bad_lanes(focus.statements_of(index))),
        active: step.lanes.count_ones(),
        partial,
        current: index == now,
        to_come: index > now,
    }
}

/// `const int i = 0` as `i = 0`, to leave room for what matters.
fn without_type(code: &str) -> &str {
    let declared = code.split_once(" = ").map(|(left, _)| left);
    let is_words = |left: &&str| left.chars().all(|letter| letter.is_alphanumeric() || " _".contains(letter));
    declared.filter(is_words).and_then(|left| left.rfind(' ')).map_or(code, |space| &code[space + 1..])
}

/// For a step that is only a loop's header, on which the lanes agree.
fn turn_label(focus: &Focus<'_>, index: usize) -> Option<Message> {
    let at = focus.timeline.steps[index].statements.end - 1;
    let test = Some(focus.statement(at)).filter(|test| test.kind == StepKind::LoopTest && !test.diverges())?;
    let turn = focus.timeline.contexts[at].turn?;
    let values = editor::results(focus, index);
    Some(match test.taken? {
        0 => message!("divergence-loop-ends"),
        _ if values.is_empty() => message!("divergence-turn", turn = turn),
        _ => message!("divergence-turn-with", turn = turn, values = text::tidy(&values.join(", "))),
    })
}

fn splits(focus: &Focus<'_>, shown: &[bool], row_of_step: &[u32]) -> Vec<Split> {
    let Focus { timeline, record, .. } = focus;
    let mut splits: Vec<Split> = Vec::new();
    let mut tests = Vec::new();
    for (at, test) in record.statements.iter().enumerate().filter(|(_, statement)| statement.diverges()) {
        let context = &timeline.contexts[at];
        let from = row_of_step[context.step];
        // Lanes that leave one loop at different turns make one split.
        let continues = splits.iter().zip(&tests).any(|(split, span)| *span == test.span && split.to > from);
        if !shown[context.step] || continues {
            continue;
        }
        let meeting = timeline.steps[context.step + 1..].iter().position(|step| step.lanes & test.lanes == test.lanes);
        let last_inside = timeline.contexts[context.governs_until - 1].step;
        let to = row_of_step[meeting.map_or(last_inside, |later| context.step + 1 + later)];
        let depth = splits.iter().filter(|outer| outer.to > from).count() as u32;
        splits.push(Split { from, to, rejoins: meeting.is_some(), depth });
        tests.push(test.span);
    }
    splits
}
