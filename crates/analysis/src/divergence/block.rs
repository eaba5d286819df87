//! Every warp of the block where the selected one is: the same statement, in the same calls and loop turns.

use base::{Message, message};

use super::bad_lanes;
use crate::focus::{Focus, address_in};
use crate::model::{Activity, LaneRow, RowKind};

/// The verdict, and a row for each warp.
pub fn stack(focus: &Focus<'_>, now: usize) -> (Message, Vec<LaneRow>) {
    let step = &focus.timeline.steps[now];
    let context = &focus.timeline.contexts[step.statements.end - 1];
    let (mut whole, mut partial, mut skipping, mut unknown) = (0, 0, 0, 0);
    let mut rows = Vec::new();
    for (record, warp) in focus.run.recording.warps.iter().zip(0..) {
        let timeline = focus.run.recording.timeline(warp, focus.run.module, focus.sources);
        let found = timeline.contexts.iter().position(|other| other.position == context.position);
        let statements = found.map_or(&[][..], |at| &record.statements[at..=at]);
        let lanes = statements.first().map_or(0, |statement| statement.lanes);
        let mut row = LaneRow {
            kind: RowKind::Step,
            warp,
            step: found.map(|at| address_in(timeline, focus.sources, timeline.contexts[at].step)),
            label: message!("view-warp", warp = warp.to_string()),
            indent: 0,
            lanes: focus.activities(warp, lanes, bad_lanes(statements)),
            active: lanes.count_ones(),
            partial: lanes != focus.layout.lanes(warp),
            current: warp == focus.selection.warp,
            to_come: false,
        };
        if found.is_some() {
            *(if row.partial { &mut partial } else { &mut whole }) += 1;
        } else if record.outcome.finished && !record.cut {
            skipping += 1;
            row.label = message!("divergence-warp-skips", warp = warp.to_string());
        } else {
            unknown += 1;
            row.label = message!("divergence-warp-unknown", warp = warp.to_string());
            row.lanes.fill(Activity::Absent);
        }
        rows.push(row);
    }
    let (line, warps) = (step.line.to_string(), rows.len());
    let place = match context.turn {
        Some(turn) => message!("divergence-line-in-turn", line = line, turn = turn),
        None => message!("divergence-line", line = line),
    };
    let verdict = match (partial, skipping, unknown) {
        (_, _, 1..) => message!("divergence-block-unknown", place = place, warps = warps, known = whole + partial),
        (0, 0, _) => message!("divergence-block-whole", place = place, warps = warps),
        (0, ..) => message!("divergence-block-clean", place = place, whole = whole, skipping = skipping),
        _ => message!("divergence-block-partial", place = place, warps = warps, partial = partial),
    };
    (verdict, rows)
}
