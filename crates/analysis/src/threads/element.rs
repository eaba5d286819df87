//! The element that the selected thread writes.

use base::{Message, message};
use vm::{AccessKind, Space, StepKind};

use crate::focus::{Focus, Placed};
use crate::model::{ElementCell, ElementStrip};
use crate::observe::has;
use crate::text;

/// The characters that the strip has room for, and the most cells that it shows.
const STRIP_WIDTH: usize = 112;
const MOST_CELLS: usize = 16;

/// The thread's store nearest to the current step, to global memory if it makes one.
pub fn own_store<'a>(focus: &Focus<'a>) -> Option<Placed<'a>> {
    let to =
        |space| focus.nearest(focus.requests.iter().copied().filter(|placed| placed.writes(space, 1 << focus.lane)));
    to(Space::Global).or_else(|| to(Space::Shared))
}

pub fn title(focus: &Focus<'_>, store: Option<&Placed<'_>>) -> Message {
    let lane = focus.lane;
    let Some(store) = store else { return no_store(focus) };
    let request = store.request;
    let element = focus.element(store, lane);
    let spell = |bits: &[u64]| request.site.scalar.map(|scalar| text::value(scalar, bits[lane]));
    match (spell(&request.before), spell(&request.after)) {
        _ if has(request.bad, lane) => message!("element-bad", element = element),
        (Some(before), Some(after)) if request.site.kind == AccessKind::Atomic => {
            message!("element-atomic", element = element, before = before, after = after)
        }
        (_, Some(value)) if request.space == Space::Shared => {
            message!("element-shared", element = element, value = value)
        }
        (_, Some(value)) => message!("element-written", element = element, value = value),
        (_, None) => message!("element-struct", element = element),
    }
}

fn no_store(focus: &Focus<'_>) -> Message {
    let Focus { record, lane, sources, .. } = *focus;
    if !record.outcome.finished || has(record.outcome.stored, lane) {
        return message!("element-unrecorded");
    }
    let mut tests = record.statements.iter().rev().filter(|test| has(test.lanes, lane) && !focus.is_switch(test));
    let last = tests
        .find_map(|test| Some((test, test.taken?)))
        .filter(|_| !record.cut && focus.run.survey.storing_threads > 0);
    match last {
        Some((test, taken)) => {
            let (code, line) = (text::code(sources, test.span), text::line(sources, test.span));
            if test.kind == StepKind::Branch {
                message!("element-none-after-test", code = code, line = line, outcome = has(taken, lane).to_string())
            } else {
                message!("element-none-after-loop", line = line)
            }
        }
        None => message!("element-none"),
    }
}

pub fn strip(focus: &Focus<'_>, store: &Placed<'_>) -> Option<ElementStrip> {
    let (request, lane) = (store.request, focus.lane);
    let array = request.array(lane).filter(|_| request.space == Space::Global)?;
    let size = focus.element_size(&request.site) as i64;
    let offset = request.addresses[lane].wrapping_sub(array.start) as i64;
    let (own, member, length) = (offset.div_euclid(size), offset.rem_euclid(size), array.size as i64 / size);
    if has(request.bad, lane) && (0..length).contains(&own) {
        // The fault is not one of bounds, so the neighbours explain nothing.
        return None;
    }

    let cell = |index: i64| {
        let at = (index * size + member) as u64;
        let value = (0..length).contains(&index).then(|| {
            let mut bytes = [0; 8];
            let read = |scalar: ir::Scalar| {
                focus.run.memory.read(array.start + at, &mut bytes[..scalar.size() as usize], None).ok()?;
                Some(text::value(scalar, scalar.normalize(u64::from_le_bytes(bytes))))
            };
            request.site.scalar.and_then(read).unwrap_or_else(|| "{…}".into())
        });
        let output = focus.run.survey.arrays.get(&array.start).filter(|_| value.is_some());
        let written = output.is_some_and(|output| output.touches(at..at + request.site.size));
        ElementCell { index: format!("[{index}]"), value, written, selected: index == own }
    };
    // Near an end of the array, a few cells beyond it show where it is.
    let window = |count: i64| {
        let centred = own - count / 2;
        let start = centred.min((length + 3).max(own + 2) - count).max(own.min(0)).max(own + 1 - count);
        (start..(start + count).min((length + 3).max(own + 2))).map(cell).collect::<Vec<_>>()
    };
    let characters =
        |cell: &ElementCell| cell.value.as_ref().map_or(0, |value| value.chars().count()).max(cell.index.len() - 1);
    let widest = window(MOST_CELLS as i64).iter().map(characters).max()?;
    let cells = window((STRIP_WIDTH / (widest + 2)).clamp(3, MOST_CELLS) as i64);

    let here = focus.requests.iter().filter(|placed| placed.request.site == request.site);
    let stores = here.filter(|placed| placed.writes(Space::Global, 1 << lane)).count();
    let name = focus.array_name(&request.site, array);
    let note = if focus.base_pointer(store, lane).is_some_and(|pointer| pointer != array.start) {
        message!("element-note-offset", pointer = text::code(focus.sources, request.site.array))
    } else if focus.run.survey.finished_threads < focus.layout.threads() {
        message!("element-note-unfinished", array = name)
    } else if stores > 1 && request.site.scalar.is_some() && focus.is_complete() {
        message!("element-note-one-of", stores = stores, array = name)
    } else {
        message!("element-note", array = name)
    };
    Some(ElementStrip { cells, note: Some(note) })
}
