//! Decides a launch: the user's settings where there are any, and defaults that follow from them elsewhere.

use base::limits::GENERATED_ELEMENTS;
use ir::{Scalar, Types};

use super::arrays;
use super::inputs::{Home, Input};
use super::numbers::{self, Role};
use super::settings::{Content, Fill, LaunchSettings};
use super::shape::{self, Extent, MARKER_BLOCK};
use super::trace::{Subject, Target};

/// An index array's values depend on its size, and other sizes on those values. A sparse matrix takes three rounds.
const SIZING_ROUNDS: usize = 3;

pub struct Decisions {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: Option<u32>,
    /// For each input; absent for a variable that this kernel never touches.
    pub contents: Vec<Option<Content>>,
}

pub fn decide(subject: Subject<'_>, settings: &LaunchSettings, written_block: Option<u32>) -> Decisions {
    let (inputs, types) = (subject.inputs, &subject.module.types);
    let every = || 0..inputs.len();
    let chosen = |input: usize| settings.argument(&inputs[input].name).cloned().unwrap_or_default();
    let with_markers = |roles: Option<&[Role]>| -> Vec<_> {
        let bounds = |input: usize| match roles.map(|roles| roles[input]) {
            _ if inputs[input].is_array => Fill::Digits.bounds(1),
            Some(Role::Fixed(value)) => (value, value),
            _ => (numbers::marker(input), numbers::marker(input)),
        };
        every().map(bounds).collect()
    };

    let probe = subject.trace([2; 3], MARKER_BLOCK, &with_markers(None));
    let roles = numbers::roles(subject, &probe);
    let markers = with_markers(Some(&roles));
    let default_block = shape::block(subject, &probe, &markers, numbers::has_rows(&probe, &roles), written_block);
    let small_grid = shape::small_grid(&probe);
    let steps_of = |block| shape::steps(subject, &subject.trace(small_grid, block, &markers));
    // The numbers suit the default block, so that they stay put while the user tries others.
    let defaults = numbers::values(subject, &probe, &roles, default_block, steps_of(default_block));
    let values: Vec<_> =
        every().map(|input| held_by(types, &inputs[input], chosen(input).value.unwrap_or(defaults[input]))).collect();
    let fills: Vec<_> =
        every().map(|input| chosen(input).fill.unwrap_or_else(|| arrays::fill(subject, &probe, input))).collect();
    let bounds = |sizes: &[u32]| -> Vec<_> {
        every()
            .map(|at| if inputs[at].is_array { fills[at].bounds(sizes[at]) } else { (values[at], values[at]) })
            .collect()
    };

    let block = settings.block.unwrap_or(default_block);
    let usable_block = block.map(|side| side.max(1));
    let steps = steps_of(usable_block);
    let mut sizes = vec![1; inputs.len()];
    let extents = shape::extents(&subject.trace(small_grid, usable_block, &bounds(&sizes)), &roles, &values, steps);
    let grid = settings.grid.unwrap_or(std::array::from_fn(|axis| match extents[axis] {
        Extent::Guarded { blocks } | Extent::Unguarded { blocks, .. } => blocks,
        Extent::Open => small_grid[axis],
    }));

    // Arrays hold the whole problem even where the user's grid covers too little of it, or too much.
    let sizing_grid = std::array::from_fn(|axis| match extents[axis] {
        Extent::Guarded { blocks } => blocks.max(grid[axis]),
        Extent::Unguarded { blocks, .. } => blocks,
        Extent::Open => grid[axis].max(1),
    });
    let assumed = arrays::missing_guards(extents, usable_block, steps);
    let has_indices =
        every().any(|input| inputs[input].is_array && probe.accesses.iter().any(|access| access.inputs.has(input)));
    let mut shared_bytes = None;
    for _ in 0..if has_indices { SIZING_ROUNDS } else { 1 } {
        let trace = subject.trace(sizing_grid, usable_block, &bounds(&sizes));
        sizes = arrays::sizes(subject, &trace, &assumed, &roles, &values);
        for input in every().filter(|&input| !matches!(inputs[input].home, Home::Symbol(_))) {
            sizes[input] = chosen(input).size.map_or(sizes[input], |size| size.clamp(1, GENERATED_ELEMENTS));
        }
        shared_bytes = arrays::dynamic_shared_bytes(subject, &trace);
    }

    let content = |input: usize| {
        let fixed = matches!(inputs[input].home, Home::Symbol(_));
        if fixed && !probe.accesses.iter().any(|access| access.target == Target::Input(input)) {
            return None;
        }
        let (value, written) = (values[input], arrays::is_written(subject, &probe, input));
        Some(match (inputs[input].is_array, inputs[input].is_integer(types)) {
            (true, _) => Content::Array { size: sizes[input], fill: fills[input], fixed, written },
            (false, true) => Content::Integer { value },
            (false, false) => Content::Real { value },
        })
    };
    let shared_bytes = shared_bytes.map(|bytes| settings.shared_bytes.unwrap_or(bytes));
    Decisions { grid, block, shared_bytes, contents: every().map(content).collect() }
}

/// The nearest value that the input's type can hold.
fn held_by(types: &Types, input: &Input, value: f64) -> f64 {
    /// Past this, a float no longer holds every whole number.
    const EXACT_BITS: u64 = 53;
    let value = if value.is_finite() { value } else { 0.0 };
    match types.scalar(input.ty) {
        Some(Scalar::Bool) => value.round().clamp(0.0, 1.0),
        Some(scalar) if input.is_integer(types) => {
            let signed = scalar.is_signed_integer();
            let most = ((1u64 << (8 * scalar.size() - u64::from(signed)).min(EXACT_BITS)) - 1) as f64;
            value.round().clamp(if signed { -most } else { 0.0 }, most)
        }
        Some(Scalar::F32) => value.clamp(f32::MIN.into(), f32::MAX.into()),
        _ => value,
    }
}
