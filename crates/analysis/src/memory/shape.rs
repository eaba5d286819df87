//! Finds the rows of an array: from the user's setting, from its type, or from an index like `row * width + column`.

use base::{Message, message};
use gpus::lanes_of;
use vm::{Array, Origin, ValueRole};

use crate::expression::Node;
use crate::focus::{Focus, Placed};
use crate::model::ViewOptions;

/// A smaller factor picks a member of a pair or a triple rather than a row.
const SHORTEST_ROW: i64 = 4;

/// How many definitions an index is followed through.
const DEEPEST: usize = 4;

/// The one array that a request's lanes access, as elements.
pub struct Shape {
    pub array: Array,
    pub name: String,
    pub element_size: u64,
    pub length: u64,
    /// The elements in a row, and a note of where that comes from.
    pub rows: Option<(u64, Message)>,
}

impl Shape {
    pub fn of(focus: &Focus<'_>, options: &ViewOptions, placed: &Placed<'_>) -> Option<Self> {
        let request = placed.request;
        let lane = lanes_of(request.good()).next()?;
        let array = request.array(lane)?;
        if lanes_of(request.good()).any(|other| request.array(other) != Some(array)) {
            return None;
        }
        let name = focus.array_name(&request.site, array);
        let element_size = focus.element_size(&request.site);
        let mut shape = Self { array, name, element_size, length: array.size.div_ceil(element_size), rows: None };
        let set = options.row_lengths.iter().find(|(array, length)| *array == shape.name && *length > 0);
        shape.rows = set
            .map(|&(_, length)| (shape.length.min(length.into()), message!("shape-set")))
            .or_else(|| Some((shape.declared_row(focus, placed)?, message!("shape-type"))))
            .or_else(|| {
                let (length, code) = indexed_row(focus, placed).filter(|&(length, _)| length < shape.length)?;
                Some((length, message!("shape-index", code = code)))
            });
        Some(shape)
    }

    pub fn row_length(&self) -> Option<u64> {
        self.rows.as_ref().map(|&(length, _)| length)
    }

    pub fn index(&self, address: u64) -> u64 {
        (address - self.array.start) / self.element_size
    }

    fn declared_row(&self, focus: &Focus<'_>, placed: &Placed<'_>) -> Option<u64> {
        let module = focus.run.module;
        if let Origin::Global(global) = self.array.origin {
            let (lengths, element) = module.types.dimensions(module.globals[global].ty);
            if lengths.len() > 1 && module.types.size(element) == self.element_size {
                return lengths[lengths.len() - 1].filter(|&length| length > 0);
            }
        }
        // Through a pointer to arrays, `a[row][column]` gives the length away wherever the row is not the first.
        let [row, column] = focus.indices(placed)[..] else { return None };
        lanes_of(placed.request.good()).filter(|_| row.operator(row, column) == "][").find_map(|lane| {
            let (row, column) = (row.value().integer(lane)?, column.value().integer(lane)?);
            let before = (self.index(placed.request.addresses[lane]) as i64).checked_sub(column)?;
            (row > 0 && before > 0 && before % row == 0).then(|| (before / row) as u64)
        })
    }
}

/// The factor of an index that steps from row to row, with its source.
fn indexed_row(focus: &Focus<'_>, placed: &Placed<'_>) -> Option<(u64, String)> {
    let index = *focus.indices(placed).first()?;
    let lanes = placed.request.good();
    let lane = lanes_of(lanes).next()?;
    let mut terms = Vec::new();
    add_terms(index, lane, 0, &mut terms);
    let is_row_step = |(count, length): (Node<'_>, Node<'_>)| {
        let size = length.value().integer(lane).filter(|&size| size >= SHORTEST_ROW && length.value().is_uniform())?;
        // `blockIdx.x * blockDim.x + threadIdx.x` has the same form, and numbers the threads of a line.
        let numbers_threads =
            origin(count, lane).starts_with("blockIdx") || origin(length, lane).starts_with("blockDim.");
        if numbers_threads || is_fixed(length, lane, 0) == Some(false) || is_fixed(count, lane, 0) == Some(true) {
            return None;
        }
        let has_factor = |term: &Node<'_>| factors(*term).iter().any(|(_, factor)| factor.text() == length.text());
        let (rows, rest): (Vec<Node<'_>>, Vec<_>) = terms.iter().copied().partition(has_factor);
        let column = |lane| {
            rows.iter().try_fold(index.value().integer(lane)?, |rest, row| rest.checked_sub(row.value().integer(lane)?))
        };
        let has_column = rest.iter().any(|term| is_fixed(*term, lane, 0) != Some(true))
            && lanes_of(lanes).filter_map(column).any(|column| (0..size).contains(&column));
        has_column.then(|| (size as u64, length.code()))
    };
    terms.iter().flat_map(|term| factors(*term)).filter_map(is_row_step).max_by_key(|&(size, _)| size)
}

/// The two factors of a product, in both orders.
fn factors(term: Node<'_>) -> Vec<(Node<'_>, Node<'_>)> {
    match term.operands()[..] {
        [left, right] if term.operator(left, right) == "*" => vec![(left, right), (right, left)],
        _ => Vec::new(),
    }
}

/// What a variable was plainly assigned, if that is known.
fn source(node: Node<'_>, lane: usize) -> Option<Node<'_>> {
    node.definition(lane).filter(|definition| definition.operator.is_none())?.source
}

/// The text of a value, or of what it is another name for.
fn origin(node: Node<'_>, lane: usize) -> &str {
    source(node, lane).filter(|source| source.operands().is_empty()).unwrap_or(node).text()
}

/// The terms that are added or subtracted in an expression, looking through variables.
fn add_terms<'a>(node: Node<'a>, lane: usize, depth: usize, terms: &mut Vec<Node<'a>>) {
    match (source(node, lane).filter(|_| depth < DEEPEST), &node.operands()[..]) {
        (Some(source), _) if source.role() == ValueRole::Operator => add_terms(source, lane, depth + 1, terms),
        (_, &[left, right]) if matches!(node.operator(left, right), "+" | "-") => {
            add_terms(left, lane, depth, terms);
            add_terms(right, lane, depth, terms);
        }
        _ => terms.push(node),
    }
}

/// Whether a value is the same for every thread and turn; `None` if that cannot be told.
fn is_fixed(node: Node<'_>, lane: usize, depth: usize) -> Option<bool> {
    let leaf = |leaf: Node<'_>| match leaf.role() {
        _ if !leaf.value().is_uniform()
            || leaf.text().starts_with("threadIdx")
            || leaf.text().starts_with("blockIdx") =>
        {
            Some(false)
        }
        ValueRole::Constant => Some(true),
        ValueRole::Variable if leaf.is_reassigned() => Some(false),
        ValueRole::Variable => match source(leaf, lane) {
            Some(source) if depth < DEEPEST => is_fixed(source, lane, depth + 1),
            // A kernel's parameter is the same for all; a device function's need not be.
            None if leaf.is_in_kernel() => Some(true),
            _ => None,
        },
        _ => None,
    };
    let verdicts: Vec<_> = node.leaves().into_iter().map(leaf).collect();
    if verdicts.contains(&Some(false)) {
        Some(false)
    } else {
        verdicts.into_iter().all(|verdict| verdict.is_some()).then_some(true)
    }
}
