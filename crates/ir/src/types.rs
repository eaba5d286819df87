//! Types, laid out as on 64-bit Linux.

use base::{Arena, Id};

/// The type of a value.
///
/// A value travels as 64 bits. One of 32 bits or fewer is first extended to 32 by its own signedness, then padded
/// with zeros: `(signed char)-1` is `0x0000_0000_ffff_ffff`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
    Pointer,
}

impl Scalar {
    #[inline]
    pub const fn size(self) -> u64 {
        match self {
            Self::Bool | Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 | Self::Pointer => 8,
        }
    }

    #[inline]
    pub const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    #[inline]
    pub const fn is_signed_integer(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    /// The value whose low bytes are those of `raw`.
    #[inline]
    pub const fn normalize(self, raw: u64) -> u64 {
        match self {
            Self::Bool | Self::U8 => raw as u8 as u64,
            Self::I8 => raw as i8 as u32 as u64,
            Self::U16 => raw as u16 as u64,
            Self::I16 => raw as i16 as u32 as u64,
            Self::I32 | Self::U32 | Self::F32 => raw as u32 as u64,
            Self::I64 | Self::U64 | Self::F64 | Self::Pointer => raw,
        }
    }

    /// An integer value extended to 64 bits by its signedness.
    #[inline]
    pub const fn extend(self, bits: u64) -> i64 {
        if matches!(self, Self::I8 | Self::I16 | Self::I32) { bits as i32 as i64 } else { bits as i64 }
    }
}

pub type TypeId = Id<Type>;

/// The type of a place. Enums are their underlying scalar, and references are pointers.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// `void`, a function or an incomplete class: it can only be pointed at.
    Opaque,
    Scalar(Scalar),
    Pointer {
        to: TypeId,
        to_const: bool,
    },
    /// The length is absent for `extern __shared__` and variable-length arrays.
    Array {
        element: TypeId,
        length: Option<u64>,
    },
    Record(Record),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub name: String,
    pub size: u64,
    pub align: u64,
    /// Data members, those of base classes included. Bit-fields are left out.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub offset: u64,
    pub ty: TypeId,
}

#[derive(Clone, Debug, Default)]
pub struct Types(pub Arena<Type>);

impl Types {
    pub fn get(&self, ty: TypeId) -> &Type {
        &self.0[ty]
    }

    /// Zero where the size is not known at compile time.
    pub fn size(&self, ty: TypeId) -> u64 {
        match self.get(ty) {
            Type::Opaque => 0,
            Type::Scalar(scalar) => scalar.size(),
            Type::Pointer { .. } => Scalar::Pointer.size(),
            Type::Array { element, length } => self.size(*element).saturating_mul(length.unwrap_or(0)),
            Type::Record(record) => record.size,
        }
    }

    pub fn align(&self, ty: TypeId) -> u64 {
        match self.get(ty) {
            Type::Array { element, .. } => self.align(*element),
            Type::Record(record) => record.align,
            _ => self.size(ty).max(1),
        }
    }

    pub fn scalar(&self, ty: TypeId) -> Option<Scalar> {
        match self.get(ty) {
            Type::Scalar(scalar) => Some(*scalar),
            Type::Pointer { .. } => Some(Scalar::Pointer),
            _ => None,
        }
    }

    /// An array's lengths, outermost first, and its innermost element. Any other type has no lengths.
    pub fn dimensions(&self, mut ty: TypeId) -> (Vec<Option<u64>>, TypeId) {
        let mut lengths = Vec::new();
        while let Type::Array { element, length } = self.get(ty) {
            lengths.push(*length);
            ty = *element;
        }
        (lengths, ty)
    }
}
