//! The default size and contents of each array.

use base::limits::GENERATED_ELEMENTS;
use ir::Storage;

use super::affine::{Affine, Atom};
use super::inputs::Home;
use super::numbers::Role;
use super::settings::Fill;
use super::shape::{Extent, threads};
use super::trace::{Access, Subject, Target, Trace, sums};

pub fn is_written(subject: Subject<'_>, trace: &Trace, input: usize) -> bool {
    let unseen = !trace.complete && matches!(subject.inputs[input].home, Home::Parameter { .. });
    !subject.inputs[input].read_only && (unseen || accesses(trace, Target::Input(input)).any(|access| access.writes))
}

fn accesses(trace: &Trace, target: Target) -> impl Iterator<Item = &Access> {
    trace.accesses.iter().filter(move |access| access.target == target)
}

pub fn fill(subject: Subject<'_>, probe: &Trace, input: usize) -> Fill {
    let uses = probe.uses;
    let name = subject.inputs[input].name.to_lowercase();
    let name = name.trim_start_matches("d_").trim_start_matches("g_");
    let has_other_data = (0..subject.inputs.len()).any(|other| other != input && uses.read.has(other));
    let is_result =
        name == "c" || ["out", "res", "sum", "count", "hist", "total"].iter().any(|word| name.starts_with(word));
    let indexed = || probe.accesses.iter().filter(|access| access.inputs.has(input));
    if !uses.read.has(input) && (probe.complete || !subject.inputs[input].read_only) {
        Fill::Zeros
    } else if is_written(subject, probe, input) && is_result && has_other_data {
        // It is read only to be added to.
        Fill::Zeros
    } else if subject.inputs[input].is_integer(&subject.module.types) && indexed().next().is_some() {
        let picks_a_bin =
            uses.atomic_index.has(input) || indexed().any(|access| matches!(access.target, Target::Global(_)));
        match (uses.loop_test.has(input), picks_a_bin) {
            // Where each row of a sparse matrix starts.
            (true, _) => Fill::Ramp,
            (false, true) => Fill::Digits,
            (false, false) => Fill::Shuffled,
        }
    } else if uses.divisor.has(input) && subject.inputs[input].is_integer(&subject.module.types) {
        Fill::Ones
    } else if uses.grows_fast.has(input) || uses.loop_test.has(input) {
        Fill::Digits
    } else if uses.branch.has(input) {
        Fill::Random
    } else {
        Fill::Ramp
    }
}

/// The guards that the kernel would have if it held its threads to its sizes. With them an array has room for the
/// threads that ought to work, and none for those that a missing guard lets through.
pub fn missing_guards(extents: [Extent; 3], block: [u32; 3], steps: [u32; 3]) -> Vec<Affine> {
    let guard = |axis: usize| match extents[axis] {
        Extent::Unguarded { elements, .. } if steps[axis] == block[axis] => {
            let position = Affine::atom(Atom::Thread(axis)).plus(block[axis].into(), &Affine::atom(Atom::Block(axis)));
            Some(position.shifted(1.0 - elements))
        }
        _ => None,
    };
    (0..3).filter_map(guard).collect()
}

/// The bytes up to the end of the furthest access; absent if there is none or it has no bound.
fn reach(trace: &Trace, target: Target, assumed: &[Affine]) -> Option<f64> {
    let end =
        |access: &Access| trace.space.most(&access.offset, &[assumed, &sums(&access.guards)].concat()) + access.width;
    accesses(trace, target).map(end).reduce(f64::max).filter(|bytes| bytes.is_finite())
}

/// The elements of each input that is an array.
pub fn sizes(subject: Subject<'_>, trace: &Trace, assumed: &[Affine], roles: &[Role], values: &[f64]) -> Vec<u32> {
    let types = &subject.module.types;
    let needed = |input: usize| {
        let bytes = reach(trace, Target::Input(input), assumed)?;
        Some(rounded((bytes / subject.inputs[input].element_size(types) as f64).ceil(), roles, values))
    };
    let needed: Vec<_> = (0..subject.inputs.len()).map(needed).collect();
    let ample = needed.iter().flatten().fold(threads(trace.space.grid) * threads(trace.space.block), |a, &b| a.max(b));
    let size = |(input, needed): (usize, &Option<f64>)| match subject.inputs[input].home {
        Home::Symbol(global) => {
            (types.size(subject.module.globals[global].ty) / subject.inputs[input].element_size(types)) as u32
        }
        _ => needed.filter(|_| trace.complete).unwrap_or(ample).clamp(1.0, GENERATED_ELEMENTS.into()) as u32,
    };
    needed.iter().enumerate().map(size).collect()
}

/// An array whose last few elements are never touched, as at a stencil's edge, is still `width * height` long.
fn rounded(elements: f64, roles: &[Role], values: &[f64]) -> f64 {
    let factors: Vec<_> =
        values.iter().copied().filter(|value| value.fract() == 0.0 && *value > 1.0).take(8).chain([1.0]).collect();
    let sizes = roles.iter().zip(values).filter(|(role, _)| role.is_size()).map(|(_, &size)| size);
    let times_factors = |product: f64| factors.iter().map(move |factor| product * factor);
    let products = sizes.flat_map(times_factors).flat_map(times_factors);
    products.filter(|product| (elements..=elements * 1.125).contains(product)).reduce(f64::min).unwrap_or(elements)
}

/// The bytes that `extern __shared__` arrays need; absent if the kernel uses none.
pub fn dynamic_shared_bytes(subject: Subject<'_>, trace: &Trace) -> Option<u32> {
    /// What a launch may ask for without opting in to more.
    const MOST_BYTES: f64 = 49_152.0;
    let globals = subject.module.globals.iter().filter(|(_, global)| global.storage == Storage::DynamicShared);
    let used = globals.map(|(id, _)| Target::Global(id)).filter(|&target| accesses(trace, target).next().is_some());
    let bytes = used.map(|target| reach(trace, target, &[]).unwrap_or(16.0 * threads(trace.space.block)));
    bytes.reduce(f64::max).map(|bytes| bytes.clamp(0.0, MOST_BYTES) as u32)
}
