//! The Threads picture.

mod element;
mod formulas;
mod grid;

pub use grid::Cells;

use base::{Message, message};
use vm::AccessKind;

use crate::focus::Focus;
use crate::model::{Activity, BlockPanel, ThreadsView, WarpPanel};
use crate::observe::{Survey, Written};
use crate::text;

pub fn view(focus: &Focus<'_>, known: &[String]) -> ThreadsView {
    let shape = focus.layout.shape;
    let thread = shape.thread_index(focus.selection.warp * focus.layout.gpu.warp_width + focus.selection.lane);
    let block_name = text::coordinates(focus.selection.block, shape.grid);
    let thread_name = text::coordinates(thread, shape.block);
    let store = element::own_store(focus);

    let mut formulas = store.map(|store| formulas::leading_to(focus, &store)).unwrap_or_default();
    let finds_element = !formulas.is_empty();
    if !finds_element {
        formulas = formulas::from_coordinates(focus, thread);
    }
    let grid = grid::map(focus, thread, &formulas, known);
    ThreadsView {
        verdict: verdict(focus),
        detail: if grid.by_thread {
            message!("threads-detail")
        } else {
            message!("threads-detail-blocks", threads = shape.threads_per_block())
        },
        grid,
        block: block_panel(focus, &block_name),
        formula_title: if finds_element {
            message!("threads-finds-element", thread = thread_name, block = block_name)
        } else {
            message!("threads-finds-place", thread = thread_name, block = block_name)
        },
        formulas,
        element_title: element::title(focus, store.as_ref()),
        element: store.and_then(|store| element::strip(focus, &store)),
    }
}

fn verdict(focus: &Focus<'_>) -> Message {
    let survey = focus.run.survey;
    let threads = focus.layout.threads();
    let faulted = survey.faulted_threads;
    if faulted > 0 && survey.watches_loads() && survey.finished_threads == threads {
        return message!("threads-faulted", faulted = faulted, threads = threads);
    } else if faulted > 0 {
        return message!("threads-faulted-at-least", faulted = faulted, threads = threads);
    } else if survey.finished_threads < threads {
        return message!("threads-unfinished", finished = survey.finished_threads, threads = threads);
    }
    match survey.arrays.values().rev().max_by_key(|written| written.stores) {
        Some(written) => output_verdict(focus, survey, written),
        None if survey.storing_threads > 0 => message!("threads-only-shared", threads = threads),
        None => message!("threads-no-stores", threads = threads),
    }
}

/// Compares the threads with the elements of the array that gets the most stores.
fn output_verdict(focus: &Focus<'_>, survey: &Survey, output: &Written) -> Message {
    let as_written = || (text::code(focus.sources, output.site.array), focus.element_size(&output.site));
    let (array, size) = focus.declaration(&output.site, output.array).unwrap_or_else(as_written);
    let (threads, writers) = (focus.layout.threads(), output.writers());
    let (length, written) = (output.array.size / size, output.elements(size));

    let who = if writers == threads {
        message!("threads-all", threads = threads)
    } else {
        message!("threads-some", writers = writers, threads = threads)
    };
    let what = if written == length {
        message!("threads-whole-array", length = length, array = array.clone())
    } else {
        message!("threads-part-of-array", written = written, length = length, array = array.clone())
    };
    let spare = threads - writers;
    if output.site.kind == AccessKind::Atomic {
        message!("threads-atomic", who = who, writers = writers, what = what)
    } else if written < length {
        message!("threads-miss", who = who, writers = writers, what = what, missed = length - written)
    } else if output.some_byte_twice {
        message!("threads-rewrite", who = who, writers = writers, what = what)
    } else if written != writers {
        let each = (10.0 * written as f64 / writers as f64).round() / 10.0;
        message!("threads-several-each", who = who, writers = writers, what = what, each = each)
    } else if spare == 0 {
        message!("threads-exact", threads = threads, what = what)
    } else if survey.storing_threads == writers {
        message!("threads-spare", threads = threads, what = what, spare = spare)
    } else {
        message!("threads-few-write", who = who, writers = writers, what = what)
    }
}

fn block_panel(focus: &Focus<'_>, name: &str) -> BlockPanel {
    let Focus { layout, run, .. } = focus;
    let block = layout.block_number(focus.selection.block);
    let warp = |warp: u32| {
        // The recording sees bad loads in any launch, but may have ended before the block did.
        let recorded = &run.recording.warps[warp as usize].outcome;
        let outcome = run.survey.outcome(block, warp).filter(|_| !recorded.finished).unwrap_or(recorded);
        let activity = |lane| outcome.activity(lane, run.survey.storing_threads > 0);
        let lanes: Vec<Activity> = gpus::lanes_of(layout.lanes(warp)).map(activity).collect();
        let count = |activity| lanes.iter().filter(|&&lane| lane == activity).count();
        let caption = match count(Activity::Faulted) {
            0 if !outcome.finished => message!("threads-warp-unfinished"),
            0 => message!("threads-warp-working", working = count(Activity::Working), width = layout.width()),
            faulted => message!("threads-warp-faulted", faulted = faulted),
        };
        WarpPanel { caption, lanes }
    };
    BlockPanel {
        title: message!("threads-block", block = name),
        warps: (0..layout.warps_per_block()).map(warp).collect(),
    }
}
