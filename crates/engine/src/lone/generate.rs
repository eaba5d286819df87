//! Writes the `main()` that launches a lone kernel: plain CUDA, as a textbook would have it.

use std::collections::BTreeSet;

use ir::{Scalar, Type, TypeId, Types};

use super::inputs::{Home, is_half, leaves, parameter_name};
use super::plan::Decisions;
use super::settings::{Content, Fill};
use super::trace::Subject;

/// The members of a struct that are printed.
const PRINTED_MEMBERS: usize = 4;

/// The names of the variables that hold one array.
#[derive(Clone, Default)]
struct Names {
    size: String,
    host: String,
    device: String,
}

struct Writer<'a> {
    subject: Subject<'a>,
    types: &'a Types,
    decisions: &'a Decisions,
    parameters: Vec<String>,
    arrays: Vec<Names>,
    text: String,
    depth: usize,
}

/// `kernel` is the name as a launch spells it, with any template arguments.
pub fn main(subject: Subject<'_>, kernel: &str, decisions: &Decisions) -> String {
    let function = &subject.module.functions[subject.kernel];
    let symbols = subject.inputs.iter().filter(|input| matches!(input.home, Home::Symbol(_)));
    let own_name = kernel.split('<').next().unwrap_or(kernel);
    let mut taken: BTreeSet<_> =
        symbols.map(|input| input.name.as_str()).chain([own_name, "i", "j"]).map(String::from).collect();
    let mut fresh = |mut name: String| {
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        name
    };
    let parameters = (0..function.parameters.len()).map(|index| fresh(parameter_name(function, index))).collect();
    let mut names = |name: &str| {
        let stem = name.trim_start_matches("d_").replace("[]", "_each").replace(']', "").replace(['.', '['], "_");
        Names {
            size: fresh(format!("{stem}_size")),
            host: fresh(format!("h_{stem}")),
            device: fresh(format!("d_{stem}")),
        }
    };
    let arrays =
        subject.inputs.iter().map(|input| if input.is_array { names(&input.name) } else { Names::default() }).collect();
    let (grid, block) = (fresh("grid".into()), fresh("block".into()));

    let types = &subject.module.types;
    let mut writer = Writer { subject, types, decisions, parameters, arrays, text: String::new(), depth: 0 };
    writer.line("#include <stdio.h>\n#include <stdlib.h>\n\nint main() {");
    // The IR names a variable without its namespace, which is most likely the kernel's.
    if let Some((namespace, _)) = own_name.rsplit_once("::") {
        writer.line(format!("using namespace {namespace};"));
    }
    let arguments: Vec<_> = (0..function.parameters.len()).map(|index| writer.parameter(index)).collect();
    writer.each_array(|writer, array| writer.declare(array));
    writer.each_array(|writer, array| writer.upload(array));
    writer.blank();
    for (name, [x, y, z]) in [(&grid, decisions.grid), (&block, decisions.block)] {
        writer.line(format!("dim3 {name}({x}, {y}, {z});"));
    }
    let shared = decisions.shared_bytes.map(|bytes| format!(", {bytes}")).unwrap_or_default();
    writer.line(format!("{kernel}<<<{grid}, {block}{shared}>>>({});", arguments.join(", ")));
    writer.line("cudaDeviceSynchronize();");
    writer.each_array(|writer, array| writer.print(array));
    writer.blank();
    writer.each_array(|writer, array| writer.free_on_device(array));
    writer.each_array(|writer, array| writer.line(format!("free({});", writer.arrays[array.input].host)));
    writer.line("return 0;");
    writer.line("}");
    writer.text
}

#[derive(Clone, Copy)]
struct Array {
    input: usize,
    size: u32,
    fill: Fill,
    written: bool,
}

impl Writer<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        let line = line.as_ref();
        self.depth -= usize::from(line == "}");
        self.text += &format!("{}{line}\n", "  ".repeat(self.depth));
        self.depth += usize::from(line.ends_with('{'));
    }

    fn blank(&mut self) {
        if !self.text.ends_with("{\n") && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    fn each_array(&mut self, mut write: impl FnMut(&mut Self, Array)) {
        for (input, content) in self.decisions.contents.iter().enumerate() {
            if let &Some(Content::Array { size, fill, written, .. }) = content {
                write(self, Array { input, size, fill, written });
            }
        }
    }

    fn element(&self, array: Array) -> String {
        spell(self.types, self.subject.inputs[array.input].ty)
    }

    fn bytes(&self, array: Array) -> String {
        format!("{} * sizeof({})", self.arrays[array.input].size, self.element(array))
    }

    /// Declares a parameter's numbers, and gives the argument to pass.
    fn parameter(&mut self, index: usize) -> String {
        let function = &self.subject.module.functions[self.subject.kernel];
        let (ty, name) = (function.locals[function.parameters[index]].ty, self.parameters[index].clone());
        let declared = &function.parameter_types[index];
        let is_here = |home: &Home| matches!(*home, Home::Parameter { index: of, .. } if of == index);
        let mut inputs = self.subject.inputs.iter().enumerate().filter(|(_, input)| is_here(&input.home));
        let converted = |value: String, from: String| {
            let bare = declared.replace("const", "").replace("__restrict__", "").replace(' ', "");
            let needs_cast = bare != from.replace(' ', "") || (declared.contains("const") && from.ends_with("**"));
            if needs_cast { format!("({declared}){value}") } else { value }
        };
        match self.types.get(ty) {
            Type::Pointer { .. } => {
                let Some((at, input)) = inputs.next() else { return "nullptr".into() };
                converted(self.arrays[at].device.clone(), spell(self.types, input.ty) + "*")
            }
            Type::Record(record) if !is_half(self.types, ty) => {
                self.line(format!("{} {name} = {{}};", record.name));
                for (at, input) in inputs {
                    if let (Home::Parameter { path, .. }, Some(value)) = (&input.home, self.number(at)) {
                        self.line(format!("{name}{path} = {value};"));
                    }
                }
                name
            }
            _ => {
                let value = inputs.next().and_then(|(at, _)| self.number(at)).unwrap_or("0".into());
                self.line(format!("const {} {name} = {value};", spell(self.types, ty)));
                converted(name, spell(self.types, ty))
            }
        }
    }

    fn number(&self, input: usize) -> Option<String> {
        let ty = self.subject.inputs[input].ty;
        Some(match (self.decisions.contents[input]?, self.types.scalar(ty)) {
            (Content::Integer { value }, Some(Scalar::Bool)) => (value != 0.0).to_string(),
            (Content::Integer { value }, _) => (value as i64).to_string(),
            (Content::Real { value }, Some(Scalar::F64)) => format!("{value:?}"),
            (Content::Real { value }, _) => stored(self.types, ty, format!("{:?}f", value as f32)),
            (Content::Array { .. }, _) => return None,
        })
    }

    fn declare(&mut self, array: Array) {
        let (Names { size, host, .. }, element) = (self.arrays[array.input].clone(), self.element(array));
        self.blank();
        self.line(format!("const int {size} = {};", array.size));
        self.line(format!("{element}* {host} = ({element}*)calloc({size}, sizeof({element}));"));
        let ty = self.subject.inputs[array.input].ty;
        let mut members = leaves(self.types, ty);
        members.retain(|member| !matches!(self.types.get(member.ty), Type::Pointer { .. }));
        let assignments = members.iter().map(|member| (member.path.as_str(), member.ty));
        let assignments: Vec<_> = if self.types.size(ty) == 0 { vec![("", ty)] } else { assignments.collect() };
        if array.fill == Fill::Zeros || assignments.is_empty() {
            return;
        }
        self.line(format!("for (int i = 0; i < {size}; i++) {{"));
        let mut at = "i";
        if array.fill == Fill::Shuffled {
            self.line("int j = rand() % (i + 1);");
            self.line(format!("{host}[i] = {host}[j];"));
            at = "j";
        }
        for (path, ty) in assignments {
            let has_sign = self.types.scalar(ty).is_none_or(|scalar| scalar.is_float() || scalar.is_signed_integer());
            let value = match array.fill {
                Fill::Zeros | Fill::Ones => "1",
                Fill::Ramp | Fill::Shuffled => "i",
                Fill::Random if has_sign => "rand() % 19 - 9",
                Fill::Random | Fill::Digits => "rand() % 10",
            };
            self.line(format!("{host}[{at}]{path} = {};", stored(self.types, ty, value.into())));
        }
        self.line("}");
    }

    /// Copies an array to the device, after any arrays that its elements point at.
    fn upload(&mut self, outer: Array) {
        let input = &self.subject.inputs[outer.input];
        if matches!(input.home, Home::Element { .. }) {
            return;
        }
        let Names { size, host, .. } = self.arrays[outer.input].clone();
        self.blank();
        self.each_array(|writer, inner| {
            if let Some(pointer) = writer.pointer_in(outer, inner, "i") {
                writer.line(format!("for (int i = 0; i < {size}; i++) {{"));
                writer.allocate(inner);
                writer.assign_pointer(&pointer, inner);
                writer.line("}");
            }
        });
        match &input.home {
            Home::Parameter { index, path, .. } => {
                self.allocate(outer);
                if !path.is_empty() {
                    self.assign_pointer(&format!("{}{path}", self.parameters[*index]), outer);
                }
            }
            _ => self.line(format!("cudaMemcpyToSymbol({}, {host}, {});", input.name, self.bytes(outer))),
        }
    }

    /// Where the host's copy of `outer` keeps its pointer to `inner`, if it keeps one.
    fn pointer_in(&self, outer: Array, inner: Array, at: &str) -> Option<String> {
        match &self.subject.inputs[inner.input].home {
            Home::Element { array, path, .. } if *array == outer.input => {
                Some(format!("{}[{at}]{path}", self.arrays[outer.input].host))
            }
            _ => None,
        }
    }

    fn allocate(&mut self, array: Array) {
        let (Names { host, device, .. }, bytes) = (self.arrays[array.input].clone(), self.bytes(array));
        self.line(format!("{}* {device};", self.element(array)));
        self.line(format!("cudaMalloc(&{device}, {bytes});"));
        self.line(format!("cudaMemcpy({device}, {host}, {bytes}, cudaMemcpyHostToDevice);"));
    }

    fn assign_pointer(&mut self, place: &str, array: Array) {
        // The IR does not tell `long` from `long long`, or `char` from `signed char`.
        let is_certain = matches!(self.element(array).as_str(), "float" | "double" | "int");
        let cast = if is_certain { String::new() } else { format!("(decltype(+{place}))") };
        self.line(format!("{place} = {cast}{};", self.arrays[array.input].device));
    }

    fn print(&mut self, array: Array) {
        let input = &self.subject.inputs[array.input];
        let members = leaves(self.types, input.ty).into_iter().filter_map(|member| {
            let value = format!("{}[i]{}", self.arrays[array.input].host, member.path);
            printed(self.types, member.ty, value)
        });
        let (formats, values): (Vec<_>, Vec<_>) = members.take(PRINTED_MEMBERS).unzip();
        if !array.written || formats.is_empty() {
            return;
        }
        let (Names { size, host, device }, bytes) = (self.arrays[array.input].clone(), self.bytes(array));
        self.blank();
        self.line(match &input.home {
            Home::Symbol(_) => format!("cudaMemcpyFromSymbol({host}, {}, {bytes});", input.name),
            Home::Parameter { .. } => format!("cudaMemcpy({host}, {device}, {bytes}, cudaMemcpyDeviceToHost);"),
            Home::Element { array, path, .. } => {
                format!("cudaMemcpy({host}, {}[0]{path}, {bytes}, cudaMemcpyDeviceToHost);", self.arrays[*array].host)
            }
        });
        let (format, first, last) = match formats.len() {
            1 => (formats.concat(), 5, 2),
            _ => (format!("{{{}}}", formats.join(", ")), 2, 1),
        };
        let print = format!("printf(\"%s{format}\", i > 0 ? \", \" : \"\", {});", values.join(", "));
        self.line(format!("printf(\"{} = [\");", input.name.replace("[]", "[0]")));
        self.line(format!("for (int i = 0; i < {size}; i++) {{"));
        if array.size <= first + last + 1 {
            self.line(print);
        } else {
            self.line(format!("if (i == {first}) {{"));
            self.line("printf(\", ...\");");
            self.line(format!("i = {size} - {last};"));
            self.line("}");
            self.line(print);
        }
        self.line("}");
        self.line("printf(\"]\\n\");");
    }

    fn free_on_device(&mut self, outer: Array) {
        let Names { size, device, .. } = self.arrays[outer.input].clone();
        self.each_array(|writer, inner| {
            if let Some(pointer) = writer.pointer_in(outer, inner, "i") {
                writer.line(format!("for (int i = 0; i < {size}; i++) cudaFree((void*){pointer});"));
            }
        });
        if matches!(self.subject.inputs[outer.input].home, Home::Parameter { .. }) {
            self.line(format!("cudaFree({device});"));
        }
    }
}

fn spell(types: &Types, ty: TypeId) -> String {
    match types.get(ty) {
        Type::Record(record) => record.name.clone(),
        Type::Pointer { to, .. } => spell(types, types.dimensions(*to).1) + "*",
        Type::Scalar(Scalar::Bool) => "bool".into(),
        Type::Scalar(Scalar::I8) => "char".into(),
        Type::Scalar(Scalar::I16) => "short".into(),
        Type::Scalar(Scalar::U16) => "unsigned short".into(),
        Type::Scalar(Scalar::I32) => "int".into(),
        Type::Scalar(Scalar::U32) => "unsigned int".into(),
        Type::Scalar(Scalar::I64) => "long long".into(),
        Type::Scalar(Scalar::U64) => "unsigned long long".into(),
        Type::Scalar(Scalar::F32) => "float".into(),
        Type::Scalar(Scalar::F64) => "double".into(),
        _ => "unsigned char".into(),
    }
}

fn stored(types: &Types, ty: TypeId, value: String) -> String {
    if is_half(types, ty) { format!("__float2half({value})") } else { value }
}

/// The conversion and the argument that print a number.
fn printed(types: &Types, ty: TypeId, value: String) -> Option<(&'static str, String)> {
    if is_half(types, ty) {
        return Some(("%g", format!("__half2float({value})")));
    }
    let format = match types.scalar(ty)? {
        Scalar::Pointer => return None,
        Scalar::F32 | Scalar::F64 => "%.7g",
        Scalar::I64 => "%lld",
        Scalar::U64 => "%llu",
        Scalar::U32 => "%u",
        _ => "%d",
    };
    Some((format, value))
}
