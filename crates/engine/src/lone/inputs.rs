//! Everything that a kernel must be given, as a flat list of numbers and arrays.

use base::limits::GENERATED_INPUTS;
use ir::{Function, GlobalId, Module, Scalar, Storage, Type, TypeId, Types};

/// Members and elements that are searched for inputs. Structs of empty structs can have any number, and no input.
const MOST_PARTS: usize = 1024;

#[derive(Clone, Debug)]
pub struct Input {
    /// As C++ would reach it: `n`, `A.width`, `rows[]`.
    pub name: String,
    pub home: Home,
    /// The number's type, or that of the array's innermost elements.
    pub ty: TypeId,
    pub is_array: bool,
    /// Reached through a pointer to `const`.
    pub read_only: bool,
}

/// Where the number, or the pointer to the array, is kept.
#[derive(Clone, Debug, PartialEq)]
pub enum Home {
    /// In a parameter; `path` leads to a member, such as `.width`.
    Parameter { index: usize, path: String, offset: u64 },
    /// In each element of another array.
    Element { array: usize, path: String, offset: u64 },
    /// It is itself a `__device__` or `__constant__` variable.
    Symbol(GlobalId),
}

/// A number or a pointer inside a value.
#[derive(Clone, Debug)]
pub struct Leaf {
    pub path: String,
    pub offset: u64,
    pub ty: TypeId,
}

pub fn is_half(types: &Types, ty: TypeId) -> bool {
    matches!(types.get(ty), Type::Record(record) if record.name == "__half")
}

pub fn leaves(types: &Types, ty: TypeId) -> Vec<Leaf> {
    let mut found = Vec::new();
    let mut pending = vec![Leaf { path: String::new(), offset: 0, ty }];
    for _ in 0..MOST_PARTS {
        let Some(leaf) = pending.pop().filter(|_| found.len() < GENERATED_INPUTS) else { break };
        let part =
            |step: String, offset: u64, ty| Leaf { path: leaf.path.clone() + &step, offset: leaf.offset + offset, ty };
        match types.get(leaf.ty) {
            Type::Record(record) if !is_half(types, leaf.ty) => {
                // Names that start with two underscores are the compiler's and the library's own.
                let fields = record.fields.iter().filter(|field| !field.name.starts_with("__"));
                let step = |name: &str| if name.is_empty() { String::new() } else { format!(".{name}") };
                pending.extend(fields.rev().map(|field| part(step(&field.name), field.offset, field.ty)));
            }
            &Type::Array { element, length } => {
                let indices = 0..length.unwrap_or(0).min(GENERATED_INPUTS as u64);
                pending.extend(indices.rev().map(|at| part(format!("[{at}]"), at * types.size(element), element)));
            }
            Type::Opaque => {}
            _ => found.push(leaf),
        }
    }
    found
}

pub fn parameter_name(kernel: &Function, index: usize) -> String {
    let name = &kernel.locals[kernel.parameters[index]].name;
    if name.is_empty() { format!("argument{}", index + 1) } else { name.clone() }
}

pub fn of_kernel(module: &Module, kernel: &Function, is_users: impl Fn(GlobalId) -> bool) -> Vec<Input> {
    let types = &module.types;
    let mut inputs = Vec::new();
    for (index, &local) in kernel.parameters.iter().enumerate() {
        for Leaf { path, offset, ty } in leaves(types, kernel.locals[local].ty) {
            let name = parameter_name(kernel, index) + &path;
            add(types, &mut inputs, name, Home::Parameter { index, path, offset }, ty);
        }
    }
    for (id, global) in module.globals.iter() {
        let on_device = matches!(global.storage, Storage::Device | Storage::Constant | Storage::Managed);
        if on_device && is_users(id) && global.bytes.is_empty() && global.pointers.is_empty() {
            let ty = types.dimensions(global.ty).1;
            let read_only = global.storage == Storage::Constant;
            inputs.push(Input { name: global.name.clone(), home: Home::Symbol(id), ty, is_array: true, read_only });
        }
    }
    inputs.truncate(GENERATED_INPUTS);
    inputs
}

fn add(types: &Types, inputs: &mut Vec<Input>, name: String, home: Home, ty: TypeId) {
    let &Type::Pointer { to, to_const } = types.get(ty) else {
        return inputs.push(Input { name, home, ty, is_array: false, read_only: true });
    };
    let (array, element) = (inputs.len(), types.dimensions(to).1);
    // Pointers in an array are given arrays, as `float**` needs. Deeper ones, and the links of a list, stay null.
    let is_outermost = !matches!(home, Home::Element { .. });
    inputs.push(Input { name: name.clone(), home, ty: element, is_array: true, read_only: to_const });
    if is_outermost {
        for Leaf { path, offset, ty } in leaves(types, element) {
            if matches!(types.get(ty), &Type::Pointer { to, .. } if to != element) {
                add(types, inputs, format!("{name}[]{path}"), Home::Element { array, path, offset }, ty);
            }
        }
    }
}

impl Input {
    /// A `void*` is given bytes.
    pub fn element_size(&self, types: &Types) -> u64 {
        types.size(self.ty).max(1)
    }

    pub fn is_integer(&self, types: &Types) -> bool {
        types.scalar(self.ty).is_some_and(|scalar| !scalar.is_float() && scalar != Scalar::Pointer)
    }
}
