//! An array as a table, a heat map or an image.

use std::ops::Range;

use base::limits::ARRAY_MAP_CELLS;
use base::message;
use ir::Scalar;

use super::arrays::NamedArray;
use super::map::{Channel, Subject};
use super::moment::Touched;
use super::scope::Scope;
use super::value::{Ty, Value};
use crate::model::{ArrayChoice, ArrayContent, ArrayLook, ArrayMap, ArrayTable, ArrayView, ChosenCell};

/// The part of an array that a table shows.
const TABLE_ROWS: u64 = 16;
const TABLE_COLUMNS: u64 = 32;

/// A longer array is first shown as a heat map.
const LONGEST_TABLE: u64 = 1024;

/// The numbers in one element that a heat map can choose from.
const MOST_MEMBERS: usize = 64;

/// How an array is cut into cells and rows.
#[derive(Clone)]
pub struct Cells {
    pub array: NamedArray,
    look: ArrayLook,
    members: Vec<String>,
    /// Those that the picture shows.
    channels: Vec<Channel>,
    /// Bytes from one cell to the next, and the elements in them.
    stride: u64,
    elements: u64,
    count: u64,
    row_length: u64,
    /// The cell that a table is around when there is no better one.
    pub centre: u64,
}

fn add_channels(scope: &Scope<'_>, ty: &Ty, name: &str, offset: u64, channels: &mut Vec<Channel>) {
    let (types, is_half) = (&scope.module.types, scope.is_half(ty));
    if let Some(scalar) = is_half.then_some(Scalar::U16).or(ty.scalar()) {
        let channel = Channel { name: name.trim_start_matches('.').into(), offset: offset as usize, scalar, is_half };
        channels.extend((scalar != Scalar::Pointer).then_some(channel));
    } else if let &Ty::Array(element, Some(length)) = ty {
        for index in 0..length.min(MOST_MEMBERS as u64) {
            if channels.len() < MOST_MEMBERS {
                let offset = offset + index * types.size(element);
                add_channels(scope, &scope.ty(element), &format!("{name}[{index}]"), offset, channels);
            }
        }
    }
    for field in ty.record(types).filter(|_| !is_half).into_iter().flat_map(|record| &record.fields) {
        if channels.len() < MOST_MEMBERS {
            add_channels(
                scope,
                &scope.ty(field.ty),
                &format!("{name}.{}", field.name),
                offset + field.offset,
                channels,
            );
        }
    }
}

/// In order, with those that meet as one, and each as its first cell and its length.
fn joined(mut runs: Vec<Range<u64>>) -> Vec<(f64, f64)> {
    runs.sort_unstable_by_key(|run| run.start);
    runs.dedup_by(|next, run| {
        let meets = next.start <= run.end;
        run.end = if meets { run.end.max(next.end) } else { run.end };
        meets
    });
    runs.into_iter().map(|run| (run.start as f64, (run.end - run.start) as f64)).collect()
}

impl Cells {
    /// `likely` suggests a row length for a number of cells.
    pub fn new(
        scope: &Scope<'_>,
        array: NamedArray,
        choice: Option<&ArrayChoice>,
        likely: &dyn Fn(u64) -> Option<u64>,
    ) -> Self {
        let (size, mut all) = (array.element.size(&scope.module.types), Vec::new());
        add_channels(scope, &array.element, "", 0, &mut all);
        let is_bytes = all.iter().all(|channel| channel.scalar == Scalar::U8);
        let look = match choice.and_then(|choice| choice.look) {
            _ if all.is_empty() => ArrayLook::Table,
            Some(look) => look,
            None if array.length <= LONGEST_TABLE => ArrayLook::Table,
            None if is_bytes && matches!(all.len(), 3 | 4) => ArrayLook::Rgb,
            None => ArrayLook::Heat,
        };
        let (look, colours) = match look {
            // The array may be too short for a single pixel.
            ArrayLook::Rgb | ArrayLook::Rgba if array.length * (all.len() as u64) < 3 => (ArrayLook::Grey, 1),
            ArrayLook::Rgba if array.length * all.len() as u64 > 3 => (look, 4),
            ArrayLook::Rgb | ArrayLook::Rgba => (ArrayLook::Rgb, 3),
            _ => (look, 1),
        };
        let members =
            if colours == 1 && all.len() > 1 { all.iter().map(|it| it.name.clone()).collect() } else { Vec::new() };
        let mut elements = 1;
        let channels = match (&*all, colours) {
            ([], _) => Vec::new(),
            (_, 1) => vec![
                all.iter()
                    .find(|it| Some(&it.name) == choice.and_then(|it| it.member.as_ref()))
                    .unwrap_or(&all[0])
                    .clone(),
            ],
            // One word holds a whole pixel, with red in its low byte.
            ([Channel { scalar: Scalar::U32 | Scalar::I32, .. }], 4) => {
                (0..4).map(|offset| Channel { offset, scalar: Scalar::U8, ..all[0].clone() }).collect()
            }
            ([only], _) => {
                elements = colours as u64;
                (0..colours).map(|at| Channel { offset: only.offset + at * size as usize, ..only.clone() }).collect()
            }
            _ => all.iter().take(colours).cloned().collect(),
        };
        let count = array.length / elements;
        let typed = array.inner.iter().rev().find(|&&length| elements == 1 || length != elements).copied();
        let square = Some(count.isqrt()).filter(|side| side * side == count && count > LONGEST_TABLE);
        let plain =
            if look == ArrayLook::Table { TABLE_COLUMNS / 2 } else { count.isqrt().next_power_of_two().max(32) };
        let chosen = choice.and_then(|choice| choice.row_length).map(u64::from);
        let row_length = chosen.or(typed).or_else(|| likely(count)).or(square).unwrap_or(plain).clamp(1, count.max(1));
        Self {
            array,
            look,
            members,
            channels,
            stride: size * elements,
            elements,
            count,
            row_length: row_length.min(ARRAY_MAP_CELLS),
            centre: 0,
        }
    }

    /// The start and the size of what a cell shows.
    pub fn bytes_of(&self, cell: u64) -> Option<(u64, u64)> {
        let start = self.array.start + Some(cell).filter(|&cell| cell < self.count)? * self.stride;
        Some(match &*self.channels {
            [only] if self.look != ArrayLook::Table => (start + only.offset as u64, only.scalar.size()),
            _ => (start, self.stride),
        })
    }

    pub fn name_of(&self, cell: u64) -> String {
        let name = self.array.element_name((cell * self.elements) as i64);
        match &*self.channels {
            [only] if self.look != ArrayLook::Table && !only.name.is_empty() => format!("{name}.{}", only.name),
            _ => name,
        }
    }

    /// The cells that some bytes lie in.
    fn cells_of(&self, bytes: Range<u64>) -> Range<u64> {
        let offset = |address: u64| address.saturating_sub(self.array.start);
        (offset(bytes.start) / self.stride).min(self.count)..offset(bytes.end).div_ceil(self.stride).min(self.count)
    }

    fn runs<'a>(&'a self, touched: impl Iterator<Item = &'a Touched>) -> impl Iterator<Item = Range<u64>> {
        touched.map(|touch| self.cells_of(touch.bytes.clone())).filter(|cells| !cells.is_empty())
    }

    fn text(&self, scope: &Scope<'_>, lane: usize, cell: u64, arrays: &[NamedArray]) -> Option<String> {
        let size = self.stride / self.elements;
        let element = |at| {
            let value = Value::At(self.array.element.clone(), self.array.start + cell * self.stride + at * size);
            scope.spell(lane, &value, arrays).ok()
        };
        let texts = (0..self.elements).map(element).collect::<Option<Vec<_>>>()?;
        let is_blank = |text: &String| text.chars().all(|letter| "{?,…} ".contains(letter));
        (!texts.iter().all(is_blank)).then(|| texts.join(", "))
    }

    pub fn view(
        &self,
        scope: &Scope<'_>,
        lane: usize,
        touched: &[Touched],
        chosen: Option<u64>,
        arrays: &[NamedArray],
        draw: &mut dyn FnMut(Subject) -> ArrayMap,
    ) -> ArrayView {
        let chosen = chosen.filter(|&cell| cell < self.count);
        let lit = |writes: bool| joined(self.runs(touched.iter().filter(|touch| touch.is_write == writes)).collect());
        let (own, others) = (touched.iter().rev().filter(|touch| touch.is_own), touched.iter());
        let used = || self.runs(own.chain(others)).next().map(|cells| cells.start);
        let centre = chosen.or_else(used).or(Some(self.centre).filter(|&cell| cell < self.count)).unwrap_or(0);
        let shown = if self.look == ArrayLook::Table { self.count } else { self.count.min(ARRAY_MAP_CELLS) };
        let content = match self.look {
            ArrayLook::Table => ArrayContent::Table(self.table(scope, lane, centre, arrays)),
            look => {
                let (start, stride, channels) = (self.array.start, self.stride, self.channels.clone());
                ArrayContent::Map(draw(Subject { start, stride, count: shown, channels, look }))
            }
        };
        let NamedArray { name, start, element, length, .. } = &self.array;
        let size = element.size(&scope.module.types);
        let whole_elements =
            |run: Range<u64>| ((run.end - start) / size).saturating_sub((run.start - start).div_ceil(size));
        let unwritten: u64 = scope.unwritten(lane, *start, length * size).into_iter().map(whole_elements).sum();
        let (element, space) = (element.name(&scope.module.types), scope.space(*start));
        ArrayView {
            name: name.clone(),
            summary: message!(
                "debug-array-summary",
                length = *length,
                element = element,
                space = space,
                unwritten = unwritten
            ),
            look: self.look,
            cells: shown as f64,
            row_length: self.row_length as u32,
            is_flat: self.array.inner != [self.row_length],
            member: self.channels.first().filter(|_| !self.members.is_empty()).map(|channel| channel.name.clone()),
            members: self.members.clone(),
            content,
            reads: lit(false),
            writes: lit(true),
            chosen: chosen.map(|cell| ChosenCell {
                index: cell as f64,
                name: self.name_of(cell),
                value: self.text(scope, lane, cell, arrays),
            }),
            is_global: scope.region(*start).is_some_and(|region| region.allows(ir::Side::Device, true)),
            note: (shown < self.count).then(|| message!("debug-array-cut", shown = shown)),
        }
    }

    fn table(&self, scope: &Scope<'_>, lane: usize, centre: u64, arrays: &[NamedArray]) -> ArrayTable {
        let (row, column) = (centre / self.row_length, centre % self.row_length);
        let (first_row, first_column) = (row - row % TABLE_ROWS, column - column % TABLE_COLUMNS);
        let cells_in = |row: u64| {
            let columns = first_column..self.row_length.min(first_column + TABLE_COLUMNS);
            let cells = columns.map(|column| row * self.row_length + column).take_while(|&cell| cell < self.count);
            cells.map(|cell| self.text(scope, lane, cell, arrays)).collect()
        };
        let rows =
            (first_row..self.count.div_ceil(self.row_length).min(first_row + TABLE_ROWS)).map(cells_in).collect();
        ArrayTable { first_row: first_row as f64, first_column: first_column as u32, centre: centre as f64, rows }
    }
}
