//! The C library on the host, and what `iostream` needs of it.

mod allocation;
mod numbers;
mod output;
mod process;
mod random;
mod strings;

pub use output::Output;
pub use process::ExitHandler;
use vm::{Memory, MemoryLimit, Origin, Region};

use crate::bindings::CFunction;

#[derive(Clone, Debug, Default)]
pub struct Libc {
    pub output: Output,
    pub exit_handlers: Vec<ExitHandler>,
    random: random::Generators,
    /// Where `strtok` goes on.
    next_token: u64,
    /// What `setenv` has set: a name, and the address of its value. It starts empty.
    environment: Vec<(Vec<u8>, u64)>,
    errno_address: Option<u64>,
    constant_texts: Vec<(&'static str, u64)>,
}

impl Libc {
    /// The address of a C string that both sides can read.
    pub fn constant_text(&mut self, memory: &mut Memory, text: &'static str) -> Result<u64, MemoryLimit> {
        if let Some(&(_, address)) = self.constant_texts.iter().find(|(known, _)| *known == text) {
            return Ok(address);
        }
        let address = place_text(memory, text.as_bytes(), Region::Literal)?;
        self.constant_texts.push((text, address));
        Ok(address)
    }
}

/// Puts a C string into memory that the program cannot free.
pub fn place_text(memory: &mut Memory, text: &[u8], region: Region) -> Result<u64, MemoryLimit> {
    let address = memory.allocate(text.len() as u64 + 1, region, Origin::System, 0)?;
    let _ = memory.write(address, text, None);
    Ok(address)
}

pub fn function(name: &str) -> Option<CFunction> {
    let tables = [
        allocation::function,
        numbers::function,
        output::function,
        process::function,
        random::function,
        strings::function,
    ];
    tables.into_iter().find_map(|table| table(name))
}
