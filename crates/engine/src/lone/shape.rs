//! The default block and grid.

use super::affine::{Affine, Atom, Origin};
use super::numbers::{Role, marker};
use super::trace::{Access, Guard, Indexing, Subject, Target, Trace, sums};

/// Primes larger than any block, which mark the coefficients that come from `blockDim`.
pub const MARKER_BLOCK: [u32; 3] = [2003, 2011, 2017];

const MOST_THREADS: u32 = 1024;

/// The default grid's longest side, by the number of axes, so that a kernel written for a huge constant size still
/// answers at once.
const MOST_BLOCKS_FOR_CONSTANTS: [u16; 4] = [1, 1024, 16, 8];

/// A block that fits the kernel's tiles. `written` is a size that a template argument gives it.
pub fn block(
    subject: Subject<'_>,
    probe: &Trace,
    bounds: &[(f64, f64)],
    has_rows: bool,
    written: Option<u32>,
) -> [u32; 3] {
    let axes = probe.thread_axes.iter().filter(|&&used| used).count();
    let usual = match axes {
        3 => [8, 4, 4],
        2 => [16; 3],
        _ if has_rows || !probe.block_axes.contains(&true) => [64; 3],
        _ => [128; 3],
    };
    let tiles: Vec<_> = probe.indexings.iter().filter(|indexing| is_tile_index(probe, indexing)).collect();
    // The first choice on each axis is the one to take if nothing speaks for another.
    let choices: [Vec<u32>; 3] = std::array::from_fn(|axis| {
        if !probe.thread_axes[axis] {
            return vec![1];
        }
        if let Some(side) = written.filter(|_| axes == 1).or_else(|| assumed_side(subject, probe, axis)) {
            // Smaller sides count only if this one overruns a tile.
            let smaller = (0..10).map(|power| 1 << power).filter(|&smaller| smaller < side && axes > 1 && axis > 0);
            return [side].into_iter().chain(smaller).collect();
        }
        let is_plain =
            |tile: &&&Indexing| tile.index == Affine::atom(Atom::Thread(axis)) && !limits_thread(&tile.guards, axis);
        // One more than a power of two is padding against bank conflicts.
        let lengths = tiles
            .iter()
            .filter(is_plain)
            .map(|tile| tile.length as u32)
            .filter(|length| !length.wrapping_sub(1).is_power_of_two());
        let powers = (1..=[10, 10, 5, 3][axes]).map(|power| 1 << power).filter(|_| !tiles.is_empty());
        [usual[axis]].into_iter().chain(lengths.min()).chain(powers).collect()
    });

    let most_threads =
        subject.module.functions[subject.kernel].max_threads.unwrap_or(MOST_THREADS).clamp(1, MOST_THREADS);
    let mut best = (f64::NEG_INFINITY, choices.each_ref().map(|sides| sides[0]));
    for block in combinations(&choices).filter(|&block| !tiles.is_empty() && threads(block) <= most_threads.into()) {
        let trace = subject.trace([1; 3], block, bounds);
        let reach = |tile: &Indexing| {
            Some(trace.space.most(&tile.index, &sums(&tile.guards))).filter(|&most| most < tile.length)
        };
        let used: Option<f64> = trace.indexings.iter().filter(|tile| is_tile_index(&trace, tile)).map(reach).sum();
        if let Some(used) = used.filter(|&used| used > best.0) {
            best = (used, block);
        }
    }
    let mut block = best.1;
    for axis in [2, 1, 0] {
        while threads(block) > most_threads.into() && block[axis] > 1 {
            block[axis] /= 2;
        }
    }
    block
}

pub fn threads(shape: [u32; 3]) -> f64 {
    shape.into_iter().map(f64::from).product()
}

fn combinations([xs, ys, zs]: &[Vec<u32>; 3]) -> impl Iterator<Item = [u32; 3]> {
    xs.iter().flat_map(move |&x| ys.iter().flat_map(move |&y| zs.iter().map(move |&z| [x, y, z])))
}

fn is_tile_index(trace: &Trace, indexing: &Indexing) -> bool {
    let by_block = (0..3).any(|axis| indexing.index.coefficient(Atom::Block(axis)) != 0.0);
    !indexing.index.terms.is_empty() && !by_block && trace.space.is_positional(&indexing.index)
}

fn limits_thread(guards: &[Guard], axis: usize) -> bool {
    guards.iter().any(|guard| guard.bound.is_empty() && guard.sum.terms == [(Atom::Thread(axis), 1.0)])
}

/// How many values an atom can take before it runs into the next larger term: 32 for the `x` of `32 * y + x`.
fn room(trace: &Trace, offset: &Affine, atom: Atom) -> Option<f64> {
    let own = offset.coefficient(atom);
    let is_larger = |&&(other, coefficient): &&(Atom, f64)| match (atom, other) {
        // A row that is exactly one block wide.
        (Atom::Block(axis), Atom::Thread(other)) if other != axis => coefficient >= own,
        _ => coefficient > own && trace.space.origin(other) != Some(&Origin::Other),
    };
    let larger = offset.terms.iter().filter(is_larger);
    larger.map(|term| term.1 / own).reduce(f64::min).filter(|_| own > 0.0)
}

/// The side that the code takes for granted where it writes `blockIdx.x * 32 + threadIdx.x`.
fn assumed_side(subject: Subject<'_>, probe: &Trace, axis: usize) -> Option<u32> {
    let thread = Atom::Thread(axis);
    let side = |access: &Access| {
        let per_block = access.offset.coefficient(Atom::Block(axis));
        if limits_thread(&access.guards, axis) || (per_block != 0.0 && per_block % f64::from(MARKER_BLOCK[axis]) == 0.0)
        {
            return None;
        }
        let sides = access.offset.terms.iter().filter_map(|&(atom, _)| match probe.space.origin(atom) {
            None if atom == thread => room(probe, &access.offset, atom),
            Some(Origin::Quotient(of, by)) if *of == Affine::atom(thread) => {
                Some(by * room(probe, &access.offset, atom)?)
            }
            _ => None,
        });
        sides
            .filter(|side| side.fract() == 0.0 && (4.0..=MOST_THREADS.into()).contains(side))
            .map(|side| side as u32)
            .min()
    };
    let is_argument =
        |access: &&Access| matches!(access.target, Target::Input(input) if subject.inputs[input].is_array);
    probe.accesses.iter().filter(is_argument).filter(|access| access.writes).filter_map(side).min()
}

/// The elements that one block covers along each axis, in a trace whose sizes are markers.
pub fn steps(subject: Subject<'_>, trace: &Trace) -> [u32; 3] {
    std::array::from_fn(|axis| {
        let step = |access: &Access| {
            let Target::Input(input) = access.target else { return None };
            let per_thread = access.offset.coefficient(Atom::Thread(axis));
            let unit = if per_thread > 0.0 {
                per_thread
            } else {
                subject.inputs[input].element_size(&subject.module.types) as f64
            };
            let step = access.offset.coefficient(Atom::Block(axis)) / unit;
            let is_tile = step.fract() == 0.0 && (1.0..=4096.0).contains(&step);
            let in_rows = (0..subject.inputs.len()).map(|input| step / marker(input)).find(|rows| rows.fract() == 0.0);
            if is_tile { Some(step) } else { in_rows.filter(|rows| (1.0..=4096.0).contains(rows)) }
        };
        trace.accesses.iter().filter_map(step).map(|step| step as u32).max().unwrap_or(1)
    })
}

/// A small grid, for a kernel that says nothing of how much work there is.
pub fn small_grid(probe: &Trace) -> [u32; 3] {
    let side = [1, 8, 4, 2][probe.block_axes.iter().filter(|&&used| used).count()];
    probe.block_axes.map(|used| if used { side } else { 1 })
}

/// What the grid must cover along one axis.
#[derive(Clone, Copy, Debug)]
pub enum Extent {
    /// The kernel's own guard turns away any block past these.
    Guarded { blocks: u32 },
    /// The kernel's numbers say how many elements there are, but nothing holds the threads to that.
    Unguarded { blocks: u32, elements: f64 },
    /// The arrays are as large as the launch.
    Open,
}

/// `trace` followed the kernel with its real block and numbers.
pub fn extents(trace: &Trace, roles: &[Role], values: &[f64], steps: [u32; 3]) -> [Extent; 3] {
    let with_role = |wanted: fn(&Role) -> bool| {
        roles.iter().zip(values).filter(move |(role, _)| wanted(role)).map(|(_, &value)| value)
    };
    let mut unused = with_role(|role| *role == Role::Unused);
    let axes = trace.block_axes.iter().filter(|&&used| used).count();
    let most = if roles.iter().any(|role| role.is_size()) { u16::MAX } else { MOST_BLOCKS_FOR_CONSTANTS[axes] };
    let blocks = |wanted: f64| wanted.ceil().clamp(1.0, most.into()) as u32;
    std::array::from_fn(|axis| {
        let (atom, step) = (Atom::Block(axis), f64::from(steps[axis]));
        if let Some(wanted) = guarded_blocks(trace, atom) {
            return Extent::Guarded { blocks: blocks(wanted) };
        }
        let indexed = || trace.accesses.iter().filter(|access| access.offset.coefficient(atom) > 0.0);
        if indexed().next().is_none() {
            return Extent::Open;
        }
        let in_a_row = indexed().filter_map(|access| room(trace, &access.offset, atom)).reduce(f64::min);
        let elements = in_a_row.map(|blocks| (blocks * step).round());
        match elements.or_else(|| unused.next()).or_else(|| with_role(|role| role.is_size()).next()) {
            Some(elements) => Extent::Unguarded { blocks: blocks(elements / step), elements },
            None => Extent::Open,
        }
    })
}

/// The blocks along an axis in which some thread gets past the guards: those around the stores, if they have any.
fn guarded_blocks(trace: &Trace, atom: Atom) -> Option<f64> {
    let passing = |access: &Access| {
        let blocks = access.guards.iter().filter(|guard| guard.sum.coefficient(atom) > 0.0).map(|guard| {
            let per_block = guard.sum.coefficient(atom);
            let rest = guard.sum.plus(-per_block, &Affine::atom(atom));
            (-trace.space.least(&rest, &[]) / per_block).floor() + 1.0
        });
        blocks.filter(|blocks| blocks.is_finite()).reduce(f64::min)
    };
    let of = |writes: bool| {
        let accesses = trace.accesses.iter().filter(|access| matches!(access.target, Target::Input(_)));
        accesses.filter(|access| access.writes == writes).filter_map(passing).reduce(f64::max)
    };
    of(true).or_else(|| of(false))
}
