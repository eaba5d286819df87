//! Words what the checks inside the interpreters find: races, uninitialised values, and threads that wait wrongly.
//!
//! A check reports every hit, and the [`ProblemLog`](crate::ProblemLog) makes one entry of those that are one bug.

mod race;
mod uninitialized;
mod waiting;

use base::{Actor, Element, Message, Span, message};
use ir::{Field, Type, TypeId, Types};
pub use race::Race;
pub(crate) use race::RacingPair;
pub use uninitialized::{Purpose, Unwritten, UnwrittenUse};
pub use waiting::DivergentBarrier;

use crate::{AccessSite, Array, LaunchShape, Origin, Outline, Program, allocation_name};

/// What it takes to name threads and arrays.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub program: &'a Program,
    /// The launch's shape and the width of its warps. Absent on the host.
    pub launch: Option<(LaunchShape, u32)>,
}

impl Stage<'_> {
    pub(crate) fn line(self, span: Span) -> String {
        self.program.sources.line(span).to_string()
    }

    pub(crate) fn is_same_line(self, one: Span, other: Span) -> bool {
        one.file == other.file && self.program.sources.line(one) == self.program.sources.line(other)
    }

    pub(crate) fn who(self, actor: Actor) -> Message {
        self.name(actor, "inside")
    }

    /// For the start of a sentence.
    fn subject(self, actor: Actor) -> Message {
        self.name(actor, "first")
    }

    /// With as many coordinates as the launch uses, and no block if there is only one.
    fn name(self, actor: Actor, position: &str) -> Message {
        let (Actor::Thread { block, thread }, Some((shape, _))) = (actor, self.launch) else {
            return message!("actor-host", position = position);
        };
        let thread = spell(shape.thread_index(thread), shape.block);
        match shape.blocks() {
            1 => message!("actor-thread", position = position, thread = thread),
            _ => message!("actor-thread-of-block", position = position, thread = thread, block = self.block(block)),
        }
    }

    /// A thread of a block that was just named.
    fn fellow(self, actor: Actor) -> Message {
        match (actor, self.launch) {
            (Actor::Thread { thread, .. }, Some((shape, _))) if shape.blocks() > 1 => {
                message!("actor-thread-of-same-block", thread = spell(shape.thread_index(thread), shape.block))
            }
            _ => self.who(actor),
        }
    }

    fn block(self, block: u64) -> String {
        self.launch.map(|(shape, _)| spell(shape.block_index(block), shape.grid)).unwrap_or_default()
    }

    /// The name of a variable, which is empty for an allocation, and its place if that is in the user's code.
    pub(crate) fn declaration(self, origin: Origin) -> (String, Option<Span>) {
        let module = &self.program.module;
        let (name, span) = match origin {
            Origin::Global(global) => (module.globals[global].name.clone(), module.globals[global].span),
            Origin::Local(function, local) => {
                let local = &module.functions[function].locals[local];
                (local.name.clone(), local.span)
            }
            Origin::Call(span) => (String::new(), span),
            Origin::System => return (String::new(), None),
        };
        if self.program.sources.is_built_in(span) { (String::new(), None) } else { (name, Some(span)) }
    }

    pub(crate) fn index(self, array: Array, site: &AccessSite, address: u64) -> i64 {
        (address.wrapping_sub(array.start) as i64).div_euclid(self.element_size(site) as i64)
    }

    pub(crate) fn element_size(self, site: &AccessSite) -> u64 {
        self.program.module.types.size(site.element).max(1)
    }

    /// `place` is the user's, which differs from the site's own in library code.
    pub(crate) fn element(self, array: Array, site: &AccessSite, place: Span, address: u64) -> Element {
        let (index, length) = (self.index(array, site, address), array.size / self.element_size(site));
        let (module, offset) = (&self.program.module, address.wrapping_sub(array.start));
        let declared = match array.origin {
            Origin::Global(global) => Some(module.globals[global].ty),
            Origin::Local(function, local) => Some(module.functions[function].locals[local].ty),
            Origin::Call(_) | Origin::System => None,
        };
        let name = self.array_name(array, site, place);
        let path = match declared.filter(|_| name == self.declaration(array.origin).0 && (index as u64) < length) {
            Some(ty) => path_to(&module.types, ty, offset, site),
            // A library function such as `memcpy` goes by bytes, whatever the pointer's own type is.
            None if site.array == site.span && self.element_size(site) == 1 => {
                return Element { text: format!("((char*){name})[{index}]"), array: name, index, length };
            }
            None => {
                format!("[{index}]{}", path_to(&module.types, site.element, offset % self.element_size(site), site))
            }
        };
        Element { text: format!("{name}{path}"), array: name, index, length }
    }

    /// A name from which elements count from the array's start, which a pointer into its middle is not.
    fn array_name(self, array: Array, site: &AccessSite, users: Span) -> String {
        let (declared, place) = self.declaration(array.origin);
        let written = Some(site.array).filter(|&span| !self.program.sources.is_built_in(span));
        let written = written.map(|span| self.program.sources.quote(span));
        let is_parameter =
            |name: &String| Outline::around(self.program, site.array).is_some_and(|it| it.has_kernel_parameter(name));
        let allocated = || place.and_then(|span| allocation_name(self.program, span));
        match array.origin {
            Origin::Call(_) => written.clone().filter(is_parameter).or_else(allocated).or(written),
            _ if declared.is_empty() => written,
            _ => Some(declared),
        }
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| self.program.sources.quote(users).split_once('[').map_or("…", |(name, _)| name).into())
    }
}

/// The subscripts and members that lead from an object to what an access at an offset in it moves.
fn path_to(types: &Types, mut ty: TypeId, mut offset: u64, site: &AccessSite) -> String {
    let mut path = String::new();
    loop {
        match types.get(ty) {
            Type::Array { element, .. } => {
                let size = types.size(*element).max(1);
                path += &format!("[{}]", offset / size);
                (ty, offset) = (*element, offset % size);
            }
            Type::Record(record) if site.scalar.is_some() => {
                let holds = |field: &&Field| (field.offset..field.offset + types.size(field.ty)).contains(&offset);
                let Some(field) = record.fields.iter().find(holds).filter(|it| !it.name.starts_with("__")) else {
                    return path;
                };
                path += &format!("{}{}", if field.name.is_empty() { "" } else { "." }, field.name);
                (ty, offset) = (field.ty, offset - field.offset);
            }
            _ => return path,
        }
    }
}

/// With as many coordinates as `size` uses.
pub fn spell(index: [u32; 3], size: [u32; 3]) -> String {
    match (index, size) {
        ([x, ..], [_, 1, 1]) => x.to_string(),
        ([x, y, _], [_, _, 1]) => format!("({x}, {y})"),
        ([x, y, z], _) => format!("({x}, {y}, {z})"),
    }
}
