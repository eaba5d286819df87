//! Default values for a kernel's numbers, from what it does with each and, failing that, from its name.

use ir::{Scalar, Storage};

use super::affine::{Atom, Origin};
use super::trace::{Access, Guard, Subject, Target, Trace};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// A count or a width. Where `checked`, threads are tested against it, so it need not fill the last block.
    Size {
        checked: bool,
    },
    /// An integer that is never read: most likely the count of a guard that is missing.
    Unused,
    Fixed(f64),
    Array,
}

impl Role {
    pub fn is_size(self) -> bool {
        matches!(self, Self::Size { .. } | Self::Unused)
    }
}

/// Words in a name that say more than the code can, with the value that suits each.
const TELLING_WORDS: [(&[&str], f64); 6] = [
    (&["offset", "shift", "padding", "dilation", "start", "first"], 1.0),
    (&["radius", "halo"], 2.0),
    (&["mask", "filter", "kernel", "window", "ksize", "channels"], 3.0),
    (&["chunk", "perthread", "per_thread", "coarse"], 4.0),
    (&["bins", "buckets"], 16.0),
    (&["iter", "steps", "repeat"], 16.0),
];

/// A different large prime for each input. A coefficient that it divides was multiplied by that input.
pub fn marker(input: usize) -> f64 {
    let is_prime = |number: &u32| (2..75).all(|divisor| !number.is_multiple_of(divisor));
    (5000..).filter(is_prime).nth(input).map_or(0.0, f64::from)
}

/// `probe` followed the kernel with each number set to its [`marker`].
pub fn roles(subject: Subject<'_>, probe: &Trace) -> Vec<Role> {
    let role = |input: usize| {
        let name = subject.inputs[input].name.rsplit('.').next().unwrap_or_default().to_lowercase();
        match subject.module.types.scalar(subject.inputs[input].ty) {
            _ if subject.inputs[input].is_array => Role::Array,
            Some(Scalar::Bool) => Role::Fixed(1.0),
            Some(scalar) if !scalar.is_float() => match integer_role(probe, input, &name) {
                // A struct carries members that this kernel has no need of.
                Role::Unused if subject.inputs[input].name.contains('.') => Role::Size { checked: false },
                role => role,
            },
            _ if name.starts_with("eps") || name.starts_with("tol") => Role::Fixed(0.001),
            _ if ["dt", "lr"].contains(&name.as_str()) || name.ends_with("rate") => Role::Fixed(0.1),
            _ => Role::Fixed(2.0),
        }
    };
    (0..subject.inputs.len()).map(role).collect()
}

fn integer_role(probe: &Trace, input: usize, name: &str) -> Role {
    if let Some((_, value)) = TELLING_WORDS.iter().find(|(words, _)| words.iter().any(|word| name.contains(word))) {
        return Role::Fixed(*value);
    }
    let is_turn = |atom| probe.space.origin(atom) == Some(&Origin::Turn);
    // The atoms that this input bounds from above at some access, with that access.
    let bounded = || {
        let guards = probe.accesses.iter().flat_map(|access| access.guards.iter().map(move |guard| (access, guard)));
        guards.filter(|(_, guard)| guard.bound.has(input)).flat_map(|(access, guard)| {
            guard.sum.terms.iter().filter(|term| term.1 > 0.0).map(move |term| (access, term.0))
        })
    };
    let slides = |(access, atom): (&Access, Atom)| {
        let step = access.offset.coefficient(atom);
        is_turn(atom) && step != 0.0 && (0..3).any(|axis| access.offset.coefficient(Atom::Thread(axis)) == step)
    };
    let in_index = probe.accesses.iter().any(|access| access.inputs.has(input));
    let uses = probe.uses;
    if bounded().any(|(_, atom)| !is_turn(atom)) {
        Role::Size { checked: true }
    } else if bounded().any(slides) {
        // The width of a window that each thread slides over its neighbours.
        Role::Fixed(3.0)
    } else if is_pitch(probe, input) || bounded().any(|(access, atom)| access.offset.coefficient(atom) != 0.0) {
        Role::Size { checked: false }
    } else if !uses.any.has(input) {
        Role::Unused
    } else if in_index && uses.divisor.has(input) {
        Role::Size { checked: false }
    } else if uses.factor.has(input) {
        Role::Fixed(2.0)
    } else if uses.loop_test.has(input) {
        Role::Fixed(if in_index { 3.0 } else { 16.0 })
    } else if in_index && (name == "n" || ["size", "len", "count", "num"].iter().any(|word| name.contains(word))) {
        Role::Size { checked: false }
    } else if in_index {
        Role::Fixed(1.0)
    } else {
        Role::Fixed(2.0)
    }
}

/// Whether it is the length of a row: the `w` of `y * w + x`, or of `i / w`.
fn is_pitch(probe: &Trace, input: usize) -> bool {
    let marker = marker(input);
    let mixes = |access: &Access| {
        let scaled = access.offset.terms.iter().filter(|term| term.1 % marker == 0.0).count();
        0 < scaled && scaled < access.offset.terms.len()
    };
    probe.accesses.iter().any(mixes)
        || probe
            .space
            .unknowns
            .iter()
            .any(|unknown| matches!(unknown.origin, Origin::Quotient(_, by) if by % marker == 0.0))
}

/// Whether the sizes are the sides of a matrix rather than the length of a vector.
pub fn has_rows(probe: &Trace, roles: &[Role]) -> bool {
    let axes = (0..3).filter(|&axis| probe.thread_axes[axis] || probe.block_axes[axis]).count();
    axes > 1 || (0..roles.len()).any(|input| roles[input].is_size() && is_pitch(probe, input))
}

pub fn is_guarded(probe: &Trace, axis: usize) -> bool {
    let limits = |guard: &Guard| guard.sum.coefficient(Atom::Block(axis)) > 0.0;
    probe.accesses.iter().flat_map(|access| &access.guards).any(limits)
}

/// A value for each input; zero for an array. `steps` are the elements that one block covers along each axis.
pub fn values(subject: Subject<'_>, probe: &Trace, roles: &[Role], block: [u32; 3], steps: [u32; 3]) -> Vec<f64> {
    let sizes = roles.iter().filter(|role| role.is_size()).count();
    let unit = steps
        .into_iter()
        .fold(1, |unit, step| (1..=step).map(|n| n * unit).find(|n| n % step == 0).unwrap_or(unit).min(4096));
    let visits_all = |guard: &Guard| {
        let is_size = (0..roles.len()).any(|input| roles[input].is_size() && guard.bound.has(input));
        is_size && guard.sum.terms.iter().all(|term| probe.space.origin(term.0) == Some(&Origin::Turn))
    };
    // The size that fills whole blocks, and ones that leave the last block partly idle.
    let (whole, ragged): (u32, &[u32]) = if !probe.block_axes.contains(&true) {
        (block.into_iter().filter(|&side| side > 1).min().unwrap_or(16), &[])
    } else if (0..roles.len()).filter(|&input| roles[input].is_size() && probe.uses.any.has(input)).count() > 4 {
        (8_u32.next_multiple_of(unit), &[])
    } else if probe.thread_axes[2] {
        (16_u32.next_multiple_of(unit), &[14, 12, 10])
    } else if has_rows(probe, roles) {
        (64_u32.next_multiple_of(unit), &[60, 44, 36])
    } else if unit == 1 {
        (16, &[])
    } else if probe.accesses.iter().flat_map(|access| &access.guards).any(visits_all) {
        (256_u32.next_multiple_of(unit), &[250])
    } else {
        (1024_u32.max(4 * unit).next_multiple_of(unit), &[1000])
    };

    // A kernel that works on tiles is often written for whole tiles only, and so is one without a guard.
    let is_shared = |global| matches!(subject.module.globals[global].storage, Storage::Shared | Storage::DynamicShared);
    let has_tiles = probe.accesses.iter().any(|access| matches!(access.target, Target::Global(id) if is_shared(id)));
    let all_guarded = (0..3).all(|axis| !probe.block_axes[axis] || is_guarded(probe, axis));
    let lacks_guard =
        roles.contains(&Role::Unused) && (0..3).all(|axis| !probe.block_axes[axis] || steps[axis] == block[axis]);
    let mut ragged = ragged.iter().cycle().take(if !has_tiles && (all_guarded || lacks_guard) { sizes } else { 0 });
    let value = |role: &Role| match *role {
        Role::Size { checked: true } | Role::Unused => ragged.next().copied().unwrap_or(whole).into(),
        Role::Size { checked: false } => whole.into(),
        Role::Fixed(value) => value,
        Role::Array => 0.0,
    };
    roles.iter().map(value).collect()
}
