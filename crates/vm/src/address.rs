//! The one 64-bit address space.
//!
//! Each array, variable and allocation has a window of 2^40 bytes to itself and starts in the middle of it, so an
//! index that is far off still names the array it was meant for. The bits above the window say which window it is.

const WINDOW_BITS: u32 = 40;
const START_IN_WINDOW: u64 = 1 << (WINDOW_BITS - 1);

/// How many windows there are of each kind.
pub(crate) const WINDOWS: usize = 1 << (u64::BITS - WINDOW_BITS - 2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Window {
    /// An entry of [`Memory`](crate::Memory). The first holds the null pointer.
    Allocation(usize),
    /// A `__shared__` global, by its id; each block sees its own.
    Shared(usize),
    /// A slot on a GPU thread's stack; each thread sees its own.
    Local(usize),
    Function(usize),
}

impl Window {
    pub fn start(self) -> u64 {
        let number = match self {
            Self::Allocation(index) => index * 4,
            Self::Shared(index) => index * 4 + 1,
            Self::Local(index) => index * 4 + 2,
            Self::Function(index) => index * 4 + 3,
        };
        (number as u64) << WINDOW_BITS | START_IN_WINDOW
    }

    /// As [`Self::of`], where only an allocation will do: other windows give a number that none has.
    #[inline(always)]
    pub fn allocation_of(address: u64) -> (usize, i64) {
        (((address >> WINDOW_BITS) as u32).rotate_right(2) as usize, Self::of(address).1)
    }

    /// The window of an address, and its distance from the window's start.
    #[inline(always)]
    pub fn of(address: u64) -> (Self, i64) {
        let number = (address >> WINDOW_BITS) as usize;
        let window = match number % 4 {
            0 => Self::Allocation(number / 4),
            1 => Self::Shared(number / 4),
            2 => Self::Local(number / 4),
            _ => Self::Function(number / 4),
        };
        (window, (address % (1 << WINDOW_BITS)) as i64 - START_IN_WINDOW as i64)
    }
}

/// Whether each GPU thread has its own memory at an address.
pub fn is_local(address: u64) -> bool {
    matches!(Window::of(address).0, Window::Local(_))
}

pub fn address_of_function(function: ir::FunctionId) -> u64 {
    Window::Function(function.index()).start()
}

/// The function that a pointer names, if it is one of the module's.
pub fn function_at(module: &ir::Module, address: u64) -> Option<ir::FunctionId> {
    match Window::of(address) {
        (Window::Function(index), 0) if index < module.functions.len() => Some(ir::FunctionId::new(index)),
        _ => None,
    }
}

pub fn address_of_global(module: &ir::Module, global: ir::GlobalId) -> u64 {
    match module.globals[global].storage {
        ir::Storage::Shared | ir::Storage::DynamicShared => Window::Shared(global.index()).start(),
        _ => Window::Allocation(global.index() + 1).start(),
    }
}
