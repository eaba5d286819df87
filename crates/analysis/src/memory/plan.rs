//! The map of the array around a global request.

use std::collections::BTreeSet;

use base::{Message, message};
use gpus::lanes_of;

use super::shape::Shape;
use crate::focus::Focus;
use crate::model::{ElementRun, RequestMap};
use crate::observe::{Request, has};

/// An array without rows is drawn this many elements to a line.
const WRAP: u64 = 32;

/// The part drawn is at least this many elements each way, if the array is.
const WINDOW: u64 = 64;

/// `sectors` are the addresses of those that the request touches.
pub fn map(focus: &Focus<'_>, request: &Request, shape: &Shape, sectors: &[u64]) -> RequestMap {
    let row_length = shape.row_length().unwrap_or(WRAP.min(shape.length));
    let rows = shape.length.div_ceil(row_length);
    let used: BTreeSet<u64> = lanes_of(request.good()).map(|lane| shape.index(request.addresses[lane])).collect();
    let last_byte = focus.layout.gpu.sector_bytes - 1;
    let moved: BTreeSet<u64> = sectors
        .iter()
        .flat_map(|&start| shape.index(start)..=shape.index(start + last_byte).min(shape.length - 1))
        .collect();

    let bounds = |indices: &BTreeSet<u64>, of: &dyn Fn(u64) -> u64| {
        indices.iter().map(|&index| of(index)).fold([u64::MAX, 0], |[low, high], at| [low.min(at), high.max(at)])
    };
    let (column_of, row_of) = (|index| index % row_length, |index| index / row_length);
    let least = if shape.rows.is_some() { WINDOW } else { WRAP };
    let window = |[low, high]: [u64; 2], size: u64| {
        let first = if size <= 2 * least { 0 } else { (low / least * least).min(size - least) };
        let end = if size <= 2 * least { size } else { (high + 1).next_multiple_of(least).min(size) };
        [first as u32, (end - first) as u32]
    };
    let (across, down) = (window(bounds(&moved, &column_of), row_length), window(bounds(&moved, &row_of), rows));

    let array = shape.name.clone();
    let ([left, right], [top, bottom]) = (bounds(&used, &column_of), bounds(&used, &row_of));
    let range = |low: u64, high: u64| if low == high { low.to_string() } else { format!("{low}–{high}") };
    let (title, caption) = if shape.rows.is_none() {
        let [low, high] = bounds(&used, &|index| index);
        (
            message!("plan-elements", elements = used.len(), array = array),
            message!("plan-between", elements = used.len(), range = range(low, high)),
        )
    } else {
        let (row_count, column_count) = (bottom - top + 1, right - left + 1);
        let touched_rows = used.iter().map(|&index| row_of(index)).collect::<BTreeSet<_>>().len();
        let title = match (row_count, column_count) {
            (1, 1) => message!("plan-elements", elements = 1, array = array),
            (1, _) => message!("plan-row", array = array),
            (_, 1) => message!("plan-column", array = array),
            _ => message!("plan-rows", rows = touched_rows, array = array),
        };
        (
            title,
            message!(
                "plan-rectangle",
                rows = row_count,
                row_range = range(top, bottom),
                columns = column_count,
                column_range = range(left, right)
            ),
        )
    };
    let own = has(request.good(), focus.lane).then(|| shape.index(request.addresses[focus.lane]));
    RequestMap {
        array: shape.name.clone(),
        title,
        size: size(shape, rows, [across[1], down[1]] == [row_length as u32, rows as u32]),
        shape_note: shape.rows.as_ref().map_or(message!("shape-none"), |(_, note)| note.clone()),
        row_length: row_length as u32,
        has_rows: shape.rows.is_some(),
        length: shape.length as f64,
        first: [across[0], down[0]],
        count: [across[1], down[1]],
        used: runs(&used, row_length),
        moved: runs(&moved, row_length),
        selected: own.map(|index| [column_of(index) as u32, row_of(index) as u32]),
        caption,
    }
}

fn size(shape: &Shape, rows: u64, whole: bool) -> Message {
    let size = match shape.row_length() {
        Some(columns) => message!("plan-size-2d", rows = rows.to_string(), columns = columns.to_string()),
        None => message!("plan-size", length = shape.length),
    };
    if whole { size } else { message!("plan-part", size = size) }
}

fn runs(indices: &BTreeSet<u64>, row_length: u64) -> Vec<ElementRun> {
    let mut runs: Vec<ElementRun> = Vec::new();
    for index in indices {
        let (row, column) = ((index / row_length) as u32, (index % row_length) as u32);
        match runs.last_mut() {
            Some(run) if (run.row, run.column + run.length) == (row, column) => run.length += 1,
            _ => runs.push(ElementRun { row, column, length: 1 }),
        }
    }
    runs
}
