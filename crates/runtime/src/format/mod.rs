//! Numbers as text and back, exactly as glibc and libstdc++ do it. Nothing here knows of the program's memory.

mod arguments;
mod field;
mod printf;
mod real;
pub mod scan;
pub mod stream;

pub use arguments::{DeviceArguments, HostArguments, Wanted};
pub use printf::{Source, printf};
