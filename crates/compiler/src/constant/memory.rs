//! The objects that exist while a constant is computed.
//!
//! A pointer is a tag, the kind and number of its object, and an offset.

use std::collections::BTreeSet;

use ir::Scalar;

use super::Constant;
use crate::declare::{FnId, GlobalId};

const TAG: u64 = 0x7a << 56;
const KIND_SHIFT: u32 = 54;
const NUMBER_SHIFT: u32 = 32;
/// Offsets are biased, so that a pointer may step a little before its object and back.
const ZERO_OFFSET: u64 = 1 << 31;
/// Beyond this an initialiser is left to run with the program.
const MOST_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// A position on the machine's stack.
    Local(usize),
    Global(GlobalId),
    Function(FnId),
}

impl Target {
    pub fn address(self) -> u64 {
        let (kind, number) = match self {
            Self::Local(number) => (0, number),
            Self::Global(global) => (1, global.index()),
            Self::Function(function) => (2, function.index()),
        };
        TAG | kind << KIND_SHIFT | (number as u64) << NUMBER_SHIFT | ZERO_OFFSET
    }

    /// `None` for null, and for a number that was cast to a pointer.
    pub fn of(address: u64) -> Option<(Self, i64)> {
        let number = (address >> NUMBER_SHIFT) as usize & ((1 << (KIND_SHIFT - NUMBER_SHIFT)) - 1);
        let target = match (address ^ TAG) >> KIND_SHIFT {
            0 => Self::Local(number),
            1 => Self::Global(GlobalId::new(number)),
            2 => Self::Function(FnId::new(number)),
            _ => return None,
        };
        Some((target, i64::from(address as u32) - ZERO_OFFSET as i64))
    }
}

/// A pointer as something that outlives the computation; `None` if it points to a local.
pub fn lasting(address: u64) -> Option<Constant> {
    match Target::of(address) {
        None => Some(Constant::Bits(address)),
        Some((Target::Global(global), offset)) => Some(Constant::Address(global, offset)),
        Some((Target::Function(function), _)) => Some(Constant::Function(function)),
        Some((Target::Local(_), _)) => None,
    }
}

#[derive(Default)]
pub struct Object {
    pub size: usize,
    /// The first bytes; the rest are zero.
    pub bytes: Vec<u8>,
    /// The offsets at which pointers are stored.
    pub pointers: BTreeSet<usize>,
    pub is_readable: bool,
    pub is_writable: bool,
}

/// Bytes on their way from one object to another.
#[derive(Default)]
pub struct Piece {
    bytes: Vec<u8>,
    pointers: Vec<usize>,
}

impl Object {
    fn range(&self, offset: i64, size: u64) -> Option<std::ops::Range<usize>> {
        let start = usize::try_from(offset).ok()?;
        Some(start..start.checked_add(size.try_into().ok()?).filter(|&end| end <= self.size)?)
    }

    pub fn read(&self, offset: i64, size: u64) -> Option<Piece> {
        let range = self.range(offset, size).filter(|_| self.is_readable)?;
        let bytes = self.bytes[range.start.min(self.bytes.len())..range.end.min(self.bytes.len())].to_vec();
        Some(Piece { bytes, pointers: self.pointers.range(range.clone()).map(|at| at - range.start).collect() })
    }

    /// A piece shorter than `size` is padded with zeros.
    pub fn write(&mut self, offset: i64, size: u64, piece: &Piece) -> Option<()> {
        let range = self.range(offset, size).filter(|_| self.is_writable)?;
        let end = range.start + piece.bytes.len();
        if !piece.bytes.is_empty() && end > self.bytes.len() {
            self.bytes.resize(Some(end).filter(|&end| end <= MOST_BYTES)?, 0);
        }
        let held = self.bytes.len();
        let slice = &mut self.bytes[range.start.min(held)..range.end.min(held)];
        slice.fill(0);
        slice[..piece.bytes.len()].copy_from_slice(&piece.bytes);
        self.pointers.extract_if(range.clone(), |_| true).for_each(drop);
        self.pointers.extend(piece.pointers.iter().map(|at| at + range.start));
        Some(())
    }
}

impl Piece {
    pub fn of(bits: u64, ty: Scalar) -> Self {
        let bytes = bits.to_le_bytes()[..ty.size() as usize].to_vec();
        Self { bytes, pointers: (ty == Scalar::Pointer).then_some(0).into_iter().collect() }
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn value(&self, ty: Scalar) -> u64 {
        ty.normalize(self.bytes.iter().rev().fold(0, |raw, &byte| raw << 8 | u64::from(byte)))
    }
}
