//! The headers' structs, reached by their fields' names so that their layout is written down only once.

use ir::{Scalar, Type, TypeId, Types};
use vm::Memory;

use crate::call::{Call, Outcome};

/// A struct in the program's memory.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub address: u64,
    ty: TypeId,
}

impl Record {
    /// A field's address and type.
    pub fn member(self, types: &Types, name: &str) -> Option<(u64, TypeId)> {
        let Type::Record(record) = types.get(self.ty) else { return None };
        let field = record.fields.iter().find(|field| field.name == name)?;
        Some((self.address.wrapping_add(field.offset), field.ty))
    }

    /// The address and type of a scalar field or, in an array, of the element at `index`.
    fn locate(self, types: &Types, name: &str, index: usize) -> Option<(u64, Scalar)> {
        let (address, ty) = self.member(types, name)?;
        let scalar = types.scalar(types.dimensions(ty).1)?;
        Some((address.wrapping_add(index as u64 * scalar.size()), scalar))
    }

    /// Zero for a field that the struct lacks.
    pub fn get(self, types: &Types, memory: &Memory, name: &str, index: usize) -> u64 {
        let mut bytes = [0; 8];
        if let Some((address, scalar)) = self.locate(types, name, index) {
            let _ = memory.read(address, &mut bytes[..scalar.size() as usize], None);
        }
        u64::from_le_bytes(bytes)
    }
}

impl Call<'_> {
    /// The struct that an argument points to.
    pub fn record(&mut self, argument: usize, write: bool) -> Outcome<Record> {
        let types = &self.module().types;
        let pointer = self.function.locals[self.function.parameters[argument]].ty;
        let ty = match types.get(pointer) {
            Type::Pointer { to, .. } => *to,
            _ => pointer,
        };
        let address = self.arguments[argument].bits;
        self.usable(address, types.size(ty), write)?;
        Ok(Record { address, ty })
    }

    pub fn field(&self, record: Record, name: &str) -> u64 {
        record.get(&self.module().types, self.memory, name, 0)
    }

    /// Sets a field, or the first elements of an array.
    pub fn set_field(&mut self, record: Record, name: &str, values: &[u64]) -> Outcome<()> {
        for (index, &value) in values.iter().enumerate() {
            if let Some((address, scalar)) = record.locate(&self.module().types, name, index) {
                self.store(address, scalar.size(), value)?;
            }
        }
        Ok(())
    }

    pub fn clear(&mut self, record: Record) -> Outcome<()> {
        self.write(record.address, &vec![0; self.module().types.size(record.ty) as usize])
    }
}
