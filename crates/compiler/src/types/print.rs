//! Spells types and names as C++ does, for messages and for the linker.

use syntax::tree::{Builtin, RefQualifier};

use super::{Kind, Length, Quals, Signature, Ty};
use crate::class::ClassId;
use crate::compiler::Compiler;
use crate::constant::Constant;
use crate::declare::FnId;
use crate::names::{Key, ScopeId, ScopeKind};
use crate::template::Argument;

/// Types that one name may spell out. Templates can double a name's length at every level.
const PARTS_IN_A_NAME: u32 = 200;

struct Printer<'c, 'a> {
    compiler: &'c Compiler<'a>,
    budget: u32,
    /// Spells out what a reader need not see, so that different things have different names.
    is_exact: bool,
    /// The name passes through an unnamed namespace.
    is_internal: bool,
}

/// A name by which the linker joins translation units.
pub struct LinkName {
    pub text: String,
    /// Belongs to one source file alone.
    pub is_internal: bool,
}

impl<'a> Compiler<'a> {
    fn printer(&self, is_exact: bool) -> Printer<'_, 'a> {
        Printer { compiler: self, budget: PARTS_IN_A_NAME, is_exact, is_internal: false }
    }

    pub fn type_name(&self, ty: Ty) -> String {
        self.printer(false).declarator(ty, String::new())
    }

    pub fn type_names(&self, types: impl IntoIterator<Item = Ty>) -> String {
        types.into_iter().map(|ty| self.type_name(ty)).collect::<Vec<_>>().join(", ")
    }

    pub fn function_name(&self, function: FnId) -> String {
        self.printer(false).function(function)
    }

    /// The name with the parameters' types.
    pub fn function_outline(&self, function: FnId) -> String {
        let mut printer = self.printer(false);
        printer.function(function) + &printer.parameters(&self.functions[function].signature)
    }

    pub fn qualified_name(&self, scope: ScopeId, name: &str) -> String {
        self.printer(false).prefix(scope) + name
    }

    pub fn function_link_name(&self, id: FnId) -> LinkName {
        let (mut printer, function) = (self.printer(true), &self.functions[id]);
        let text = printer.function(id) + &printer.parameters(&function.signature);
        let is_static = function.specifiers.is_static && function.class.is_none();
        LinkName { text, is_internal: printer.is_internal || is_static }
    }

    pub fn variable_link_name(&self, scope: ScopeId, name: &str, arguments: Option<&[Argument]>) -> LinkName {
        let mut printer = self.printer(true);
        let text = printer.prefix(scope) + name + &arguments.map(|list| printer.arguments(list)).unwrap_or_default();
        LinkName { text, is_internal: printer.is_internal }
    }
}

impl Printer<'_, '_> {
    /// `inner` is what stands where a variable's name would.
    fn declarator(&mut self, ty: Ty, inner: String) -> String {
        if self.budget == 0 {
            return "…".to_owned();
        }
        self.budget -= 1;
        let (compiler, types) = (self.compiler, &self.compiler.types);
        let base = match ty.kind {
            Kind::Pointer(to) => return self.indirect(types[to], "*", ty.quals, &inner),
            Kind::Reference(to) => return self.indirect(types[to], "&", ty.quals, &inner),
            Kind::RvalueReference(to) => return self.indirect(types[to], "&&", ty.quals, &inner),
            Kind::MemberPointer(class, to) => {
                let sign = format!(" {}::*", self.class(class));
                return self.indirect(types[to], &sign, ty.quals, &inner);
            }
            Kind::Array(element, length) => {
                let length = if let Length::Known(length) = length { length.to_string() } else { String::new() };
                return self.declarator(types[element].with(ty.quals), format!("{inner}[{length}]"));
            }
            Kind::Function(id) => {
                let inner = inner + &self.parameters(&types.signatures[id]);
                return self.declarator(types.signatures[id].result, inner);
            }
            Kind::Builtin(builtin) => builtin_name(builtin).to_owned(),
            Kind::Nullptr => "nullptr_t".to_owned(),
            Kind::Class(class) => self.class(class),
            Kind::Enum(id) => self.prefix(compiler.enums[id].home) + &compiler.enums[id].name,
            Kind::Auto | Kind::Unique(_) => "auto".to_owned(),
        };
        qualifiers(ty.quals).map(|word| format!("{word} ")).collect::<String>() + &base + &inner
    }

    fn indirect(&mut self, to: Ty, sign: &str, quals: Quals, inner: &str) -> String {
        let inner = sign.to_owned() + &trailing_qualifiers(quals) + inner;
        self.declarator(to, if to.is_array() || to.is_function() { format!(" ({inner})") } else { inner })
    }

    fn parameters(&mut self, signature: &Signature) -> String {
        let mut names: Vec<_> = signature.parameters.iter().map(|&ty| self.declarator(ty, String::new())).collect();
        names.extend(signature.is_variadic.then(|| "...".to_owned()));
        let reference = match signature.reference {
            Some(RefQualifier::Lvalue) => " &",
            Some(RefQualifier::Rvalue) => " &&",
            None => "",
        };
        format!("({}){}{reference}", names.join(", "), trailing_qualifiers(signature.quals))
    }

    fn class(&mut self, id: ClassId) -> String {
        let class = &self.compiler.classes[id];
        let name = self.prefix(class.home) + &class.name;
        match &class.origin {
            Some(origin) if self.is_exact => name + &self.arguments(&origin.arguments),
            Some(origin) => name + &self.arguments(&Argument::flatten(&origin.arguments)[..class.written_arguments]),
            None if self.is_exact && class.closure.is_some() => format!("{name}@{}", class.span.start),
            None => name,
        }
    }

    fn function(&mut self, id: FnId) -> String {
        let function = &self.compiler.functions[id];
        let class_name = || function.class.map_or("", |class| &self.compiler.classes[class].name);
        let name = match &function.key {
            Key::Constructor => class_name().to_owned(),
            Key::Destructor => format!("~{}", class_name()),
            Key::Conversion => format!("operator {}", self.declarator(function.signature.result, String::new())),
            key => key.to_string(),
        };
        let arguments = function.origin.as_ref().map(|origin| self.arguments(&origin.arguments));
        self.prefix(function.home) + &name + &arguments.unwrap_or_default()
    }

    fn prefix(&mut self, id: ScopeId) -> String {
        let scope = &self.compiler.scopes[id];
        let Some(parent) = scope.parent else { return String::new() };
        match &scope.kind {
            ScopeKind::Class(class) => self.declarator(Ty::of_class(*class), String::new()) + "::",
            ScopeKind::Namespace { name: Some(name), is_inline: false } => self.prefix(parent) + name + "::",
            ScopeKind::Function(function) if self.is_exact => self.function(*function) + "::",
            ScopeKind::Function(_) => String::new(),
            kind => {
                self.is_internal |= matches!(kind, ScopeKind::Namespace { name: None, .. });
                self.prefix(parent)
            }
        }
    }

    fn arguments(&mut self, arguments: &[Argument]) -> String {
        let names: Vec<_> = Argument::flatten(arguments).iter().map(|argument| self.argument(argument)).collect();
        format!("<{}>", names.join(", "))
    }

    fn argument(&mut self, argument: &Argument) -> String {
        let compiler = self.compiler;
        match argument {
            Argument::Type(ty) => self.declarator(*ty, String::new()),
            Argument::Value(ty, Constant::Bits(bits)) if ty.is_bool() => (*bits != 0).to_string(),
            Argument::Value(ty, Constant::Bits(bits)) => compiler.integer_value(*ty, *bits).to_string(),
            Argument::Value(_, Constant::Function(function)) => self.function(*function),
            Argument::Value(_, Constant::Address(global, _)) => format!("&{}", compiler.globals[*global].data.name),
            Argument::Template(template) => compiler.templates[*template].key.to_string(),
            Argument::Pack(arguments) => self.arguments(arguments),
        }
    }
}

fn qualifiers(quals: Quals) -> impl Iterator<Item = &'static str> {
    quals.is_const.then_some("const").into_iter().chain(quals.is_volatile.then_some("volatile"))
}

fn trailing_qualifiers(quals: Quals) -> String {
    qualifiers(quals).map(|word| format!(" {word}")).collect()
}

fn builtin_name(builtin: Builtin) -> &'static str {
    match builtin {
        Builtin::Void => "void",
        Builtin::Bool => "bool",
        Builtin::Char => "char",
        Builtin::SignedChar => "signed char",
        Builtin::UnsignedChar => "unsigned char",
        Builtin::WideChar => "wchar_t",
        Builtin::Char16 => "char16_t",
        Builtin::Char32 => "char32_t",
        Builtin::Short => "short",
        Builtin::UnsignedShort => "unsigned short",
        Builtin::Int => "int",
        Builtin::UnsignedInt => "unsigned int",
        Builtin::Long => "long",
        Builtin::UnsignedLong => "unsigned long",
        Builtin::LongLong => "long long",
        Builtin::UnsignedLongLong => "unsigned long long",
        Builtin::Float => "float",
        Builtin::Double => "double",
        Builtin::LongDouble => "long double",
    }
}
