//! The Divergence picture.

mod block;
mod rows;
mod table;

use base::{Message, message};
use gpus::Lanes;
use vm::StepKind;

use crate::focus::Focus;
use crate::model::{DivergenceView, ViewOptions};
use crate::observe::Statement;
use crate::{editor, text};

pub fn view(focus: &Focus<'_>, options: &ViewOptions) -> DivergenceView {
    let mut view = DivergenceView {
        verdict: message!("divergence-no-steps"),
        detail: editor::cut(focus).unwrap_or(message!("divergence-lesson")),
        warp_width: focus.layout.gpu.warp_width,
        rows: Vec::new(),
        splits: Vec::new(),
        note: editor::cut(focus),
        table_title: message!("divergence-no-steps"),
        table: Vec::new(),
        lanes: Vec::new(),
    };
    let Some(step) = focus.step else { return view };
    if options.whole_block {
        (view.verdict, view.rows) = block::stack(focus, step);
        view.detail = message!("divergence-block-lesson");
    } else {
        (view.rows, view.splits) = rows::timeline(focus, step);
        (view.verdict, view.detail) = (verdict(focus, step), detail(focus, step));
    }
    (view.table_title, view.table) = (table::title(focus, step), table::values(focus, step));
    view.lanes = focus.activities(focus.selection.warp, focus.timeline.steps[step].lanes, 0);
    view
}

fn bad_lanes(statements: &[Statement]) -> Lanes {
    statements.iter().flat_map(|statement| &statement.requests).fold(0, |bad, request| bad | request.bad)
}

fn verdict(focus: &Focus<'_>, now: usize) -> Message {
    let steps = &focus.timeline.steps;
    let step = &steps[now];
    let (line, active) = (step.line.to_string(), step.lanes.count_ones());
    let lanes = focus.layout.lanes(focus.selection.warp).count_ones();
    if let Some(test) = focus.statements_of(now).iter().find(|statement| statement.diverges()) {
        let taken = test.taken.unwrap_or(0).count_ones();
        return match test.kind {
            StepKind::LoopTest => {
                message!("divergence-loop-splits", line = line, taken = taken, others = active - taken)
            }
            _ if focus.is_switch(test) => message!("divergence-switch-splits", line = line, lanes = active),
            _ => message!("divergence-if-splits", line = line, taken = taken, others = active - taken),
        };
    }
    if step.barrier && active == lanes {
        return message!("divergence-barrier-whole", line = line);
    } else if step.barrier {
        return message!("divergence-barrier", line = line, active = active, lanes = lanes);
    }
    if active < lanes {
        let later = steps[now + 1..].iter().take_while(|later| !focus.statement(later.statements.start).after_gap);
        let next = later.into_iter().find(|later| later.span == step.span).map(|next| next.lanes.count_ones());
        return match next.filter(|&next| next != active) {
            Some(next) => message!("divergence-partial-then", line = line, active = active, lanes = lanes, next = next),
            None => message!("divergence-partial", line = line, active = active, lanes = lanes),
        };
    }
    match focus.record.statements.iter().filter(|statement| statement.diverges()).count() {
        _ if !focus.is_complete() => message!("divergence-together", line = line, lanes = lanes),
        0 => message!("divergence-never", lanes = lanes),
        splits => message!("divergence-elsewhere", line = line, lanes = lanes, splits = splits),
    }
}

fn detail(focus: &Focus<'_>, now: usize) -> Message {
    let profile = focus.run.profile;
    let lesson = message!("divergence-lesson");
    let last = focus.statements_of(now).last();
    let totals = profile
        .steps
        .iter()
        .filter(|totals| last.is_some_and(|last| (last.span, last.kind) == (totals.span, totals.kind)));
    let (lanes, executions) =
        totals.fold((0, 0), |(lanes, executions), totals| (lanes + totals.lanes, executions + totals.executions));
    let percent = text::percent(lanes, executions * focus.layout.width() as u64);
    if executions > 0 && percent < 100 {
        message!(
            "divergence-detail-line",
            lesson = lesson,
            line = focus.timeline.steps[now].line.to_string(),
            percent = percent
        )
    } else {
        message!("divergence-detail-launch", lesson = lesson, splits = profile.counters().divergent_branches)
    }
}
