//! The program's memory as the runtime reaches it: checked, with a bad pointer reported at the user's call.

use base::{Action, Actor, Message, Problem, ProblemKind, Span, Witness, message};
use ir::Side;
use vm::{BadAccess, Memory, Origin, ProblemLog, Program, Purpose, Region, Stage, Unwritten, UnwrittenUse};

use crate::call::{Call, Outcome, SEGMENTATION_FAULT, Stop};

const HOST: Option<Side> = Some(Side::Host);

/// Names the array or allocation that an address is in or near.
pub fn describe(program: &Program, memory: &Memory, address: u64) -> Message {
    let module = &program.module;
    let Some((allocation, _)) = memory.allocation(address) else {
        return message!("runtime-place-unknown");
    };
    let name = match allocation.origin {
        Origin::Global(global) => module.globals[global].name.as_str(),
        Origin::Local(function, local) => module.functions[function].locals[local].name.as_str(),
        Origin::Call(span) => {
            return message!("runtime-place-allocated", line = program.sources.line(span).to_string());
        }
        Origin::System => "",
    };
    match name {
        "" if allocation.region == Region::Literal => message!("runtime-place-literal"),
        "" => message!("runtime-place-unknown"),
        name => message!("runtime-place-named", name = name),
    }
}

/// Adds the place where `address` was allocated.
pub fn with_allocation_site(problem: Problem, memory: &Memory, address: u64) -> Problem {
    match memory.allocation(address).map(|(allocation, _)| allocation.origin) {
        Some(Origin::Call(span)) => problem.also_at(span),
        _ => problem,
    }
}

/// A range of bytes that one of the runtime's functions was asked to use.
pub struct Range<'a> {
    pub function: &'a str,
    pub span: Span,
    pub address: u64,
    pub size: u64,
    pub write: bool,
}

impl Range<'_> {
    pub fn problem(&self, bad: BadAccess, program: &Program, memory: &Memory) -> Problem {
        let (name, place) = (self.function, describe(program, memory, self.address));
        let allocation = memory.allocation(self.address);
        let (kind, message) = match bad {
            BadAccess::Null => (ProblemKind::OutOfBounds, message!("runtime-null-pointer", name = name)),
            BadAccess::Wild => (ProblemKind::OutOfBounds, message!("runtime-wild-pointer", name = name)),
            BadAccess::Freed => (ProblemKind::UseAfterFree, message!("runtime-freed", name = name, place = place)),
            BadAccess::ReadOnly => {
                (ProblemKind::OutOfBounds, message!("runtime-read-only", name = name, place = place))
            }
            BadAccess::WrongSide if allocation.is_some_and(|(allocation, _)| allocation.region == Region::Host) => {
                (ProblemKind::WrongAddressSpace, message!("runtime-host-pointer-on-device", name = name, place = place))
            }
            BadAccess::WrongSide => {
                (ProblemKind::WrongAddressSpace, message!("runtime-device-pointer-on-host", name = name, place = place))
            }
            BadAccess::OutOfBounds => {
                let (held, offset) = allocation.map_or((0, 0), |(allocation, offset)| (allocation.size, offset));
                let message = message!(
                    "runtime-out-of-bounds",
                    name = name,
                    action = if self.write { "write" } else { "read" },
                    size = self.size,
                    offset = offset,
                    held = held,
                    place = place,
                );
                (ProblemKind::OutOfBounds, message)
            }
        };
        with_allocation_site(Problem::error(kind, self.span, message), memory, self.address)
    }
}

/// Reports the first byte of a range that nothing has written.
pub fn rely_on(stage: Stage<'_>, memory: &Memory, problems: &mut ProblemLog, user: Witness, address: u64, size: u64) {
    if let Some(gap) = memory.unwritten(address, size.min(bytes_left(memory, address))).next() {
        let source = Unwritten { origin: memory.unwritten_origin(gap.start).unwrap_or(Origin::System), element: None };
        problems.uninitialized(stage, &UnwrittenUse { used: user, purpose: Purpose::Argument, source, threads: 1 });
    }
}

/// How many bytes there are from an address to the end of its allocation.
pub fn bytes_left(memory: &Memory, address: u64) -> u64 {
    let live = memory.allocation(address).filter(|(allocation, offset)| allocation.is_live() && *offset >= 0);
    live.map_or(0, |(allocation, offset)| allocation.size.saturating_sub(offset as u64))
}

impl Call<'_> {
    pub fn report_access(&mut self, bad: BadAccess, address: u64, size: u64, write: bool) {
        let range = Range { function: self.name(), span: self.span, address, size, write };
        self.problems.report(range.problem(bad, self.program, self.memory));
    }

    /// How much of a range the host can use. An overrun is reported and cut short; a pointer that would crash a real
    /// program crashes this one.
    pub fn usable(&mut self, address: u64, size: u64, write: bool) -> Outcome<u64> {
        let usable = match self.memory.check(address, size, HOST, write) {
            Err(bad) if size > 0 => {
                self.report_access(bad, address, size, write);
                if !matches!(bad, BadAccess::OutOfBounds | BadAccess::Freed) {
                    return Err(Stop::End(SEGMENTATION_FAULT));
                }
                bytes_left(self.memory, address)
            }
            _ => size,
        };
        self.bytes_moved += usable;
        if let Some((allocation, _)) = self.memory.allocation(address).filter(|_| usable > 0)
            && let Some(footprint) = self.problems.footprint_for(allocation.region)
        {
            footprint.record(self.span, if write { Action::Write } else { Action::Read }, address, usable);
        }
        Ok(usable)
    }

    /// The call's result depends on these bytes, so something must have written them.
    pub fn rely_on(&mut self, address: u64, size: u64) {
        let stage = Stage { program: self.program, launch: None };
        rely_on(stage, self.memory, self.problems, Witness::new(Actor::Host, self.span), address, size);
    }

    pub fn read(&mut self, address: u64, size: u64) -> Outcome<Vec<u8>> {
        let mut bytes = vec![0; self.usable(address, size, false)? as usize];
        let _ = self.memory.read(address, &mut bytes, HOST);
        Ok(bytes)
    }

    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Outcome<()> {
        let usable = self.usable(address, bytes.len() as u64, true)?;
        let _ = self.memory.write(address, &bytes[..usable as usize], HOST);
        Ok(())
    }

    /// Reads a little-endian number of at most 8 bytes.
    pub fn load(&mut self, address: u64, size: u64) -> Outcome<u64> {
        Ok(self.read(address, size)?.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    pub fn store(&mut self, address: u64, size: u64, bits: u64) -> Outcome<()> {
        self.write(address, &bits.to_le_bytes()[..size as usize])
    }

    /// A C string without its terminator.
    pub fn text(&mut self, address: u64) -> Outcome<Vec<u8>> {
        self.text_up_to(address, u64::MAX)
    }

    pub fn text_up_to(&mut self, address: u64, most: u64) -> Outcome<Vec<u8>> {
        if self.usable(address, most.min(1), false)? == 0 {
            return Ok(Vec::new());
        }
        let readable = bytes_left(self.memory, address).min(most);
        let mut text = Vec::new();
        let mut has_ended = false;
        while (text.len() as u64) < readable && !has_ended {
            let done = text.len() as u64;
            let mut piece = vec![0; (readable - done).min(done.max(64)) as usize];
            let _ = self.memory.read(address + done, &mut piece, HOST);
            let end = piece.iter().position(|&byte| byte == 0);
            text.extend_from_slice(&piece[..end.unwrap_or(piece.len())]);
            has_ended = end.is_some();
        }
        let used = self.usable(address, text.len() as u64 + u64::from(has_ended), false)?;
        self.rely_on(address, used);
        if !has_ended && readable < most {
            let place = describe(self.program, self.memory, address);
            let message = message!("runtime-unterminated-text", name = self.name(), place = place);
            self.problems.report(Problem::error(ProblemKind::OutOfBounds, self.span, message));
        }
        Ok(text)
    }

    /// Writes a C string with its terminator.
    pub fn write_text(&mut self, address: u64, text: &[u8]) -> Outcome<()> {
        self.write(address, &[text, &[0]].concat())
    }
}
