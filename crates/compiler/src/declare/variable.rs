//! Variables, and the globals behind those with static storage.

use std::rc::Rc;

use base::{Id, Span, message};
use ir::{Coordinates, PlaceKind, Scalar, Side, Stmt, Storage};
use syntax::tree::{self, Binding, Specifiers, Symbol};

use crate::code;
use crate::compiler::{Compiler, find_attribute};
use crate::constant::Calls;
use crate::error::{Error, Res, error, mistake, unsupported};
use crate::init::Initializer;
use crate::names::{Entity, Key, ScopeId};
use crate::template::Argument;
use crate::types::{Length, LinkName, Quals, Signature, Ty};

pub type VariableId = Id<Variable>;
pub type GlobalId = Id<Global>;

pub struct Variable {
    pub name: Symbol,
    pub span: Span,
    /// As declared, so perhaps a reference.
    pub ty: Ty,
    /// The scope that it is declared in.
    pub owner: ScopeId,
    pub home: Home,
    /// The value of a named constant.
    pub constant: Option<u64>,
    /// Those of a variable template's instance.
    pub arguments: Option<Rc<[Argument]>>,
    pub attributes: Vec<tree::Attribute>,
}

pub enum Home {
    /// Compiled on first use, in this scope.
    Pending(Rc<tree::Variable>, ScopeId),
    Broken,
    /// In one function's frame. A reference's place is what it refers to.
    Automatic {
        frame: u32,
        place: ir::Place,
    },
    Static(GlobalId),
}

pub struct Global {
    pub data: ir::Global,
    /// Absent for what belongs to one function or one expression.
    pub link_name: Option<LinkName>,
    pub is_defined: bool,
    /// Its first bytes are its value for ever, so constant expressions may read it.
    pub is_constant: bool,
    /// Initialised only if the program uses it.
    pub is_on_demand: bool,
    /// A host variable that device code may name all the same.
    pub is_on_both_sides: bool,
    /// The function that gives it its value, if that is not a constant.
    pub initializer: Option<super::FnId>,
    /// The user's line that first needed it.
    pub needed_at: Option<Span>,
}

const COORDINATES: [(&str, Coordinates); 4] = [
    ("wg_thread_index", Coordinates::ThreadIndex),
    ("wg_block_index", Coordinates::BlockIndex),
    ("wg_block_size", Coordinates::BlockSize),
    ("wg_grid_size", Coordinates::GridSize),
];

impl Variable {
    pub fn new(name: Symbol, ty: Ty, owner: ScopeId, home: Home, span: Span) -> Self {
        Self { name, span, ty, owner, home, constant: None, arguments: None, attributes: Vec::new() }
    }
}

impl Compiler<'_> {
    pub fn add_global(&mut self, name: &str, ty: Ty, storage: Storage, span: Span) -> GlobalId {
        let (bytes, pointers) = Default::default();
        let data = ir::Global { name: name.to_owned(), ty: self.lower(ty), storage, bytes, pointers, span };
        self.globals.push(Global {
            data,
            link_name: None,
            is_defined: true,
            is_constant: storage == Storage::Literal,
            is_on_demand: true,
            is_on_both_sides: false,
            initializer: None,
            needed_at: None,
        })
    }

    pub fn global_place(&self, id: GlobalId, span: Span) -> ir::Place {
        code::place(PlaceKind::Global(ir::GlobalId::new(id.index())), self.globals[id].data.ty, span)
    }

    pub fn pending_variable(&mut self, tree: Rc<tree::Variable>, scope: ScopeId, owner: ScopeId) -> VariableId {
        let (name, span) = match &tree.binding {
            Binding::Name(name) => (name.last().identifier().cloned().unwrap_or_default(), name.last().span),
            _ => (Symbol::default(), tree.span),
        };
        self.variables.push(Variable::new(name, Ty::INT, owner, Home::Pending(tree, scope), span))
    }

    /// A variable of a namespace, or a static member.
    pub fn declare_static(&mut self, tree: &Rc<tree::Variable>) -> Res<VariableId> {
        let Binding::Name(name) = &tree.binding else {
            return unsupported(tree.span, message!("feature-static-structured-binding"));
        };
        let named = self.qualifier_scope(name)?;
        let (owner, key) = (named.unwrap_or(self.scope), Key::of(name.last()));
        let earlier = match named {
            Some(_) => Some(self.require_name(name)?),
            None => self.declared_in(owner, &key, name.span),
        };
        if let Some(Entity::Variable(id)) = earlier {
            self.define_pending(id)?;
            return self.detached(owner, |this| this.define_static(id, tree, named.is_some(), None)).map(|()| id);
        }
        let id = self.pending_variable(tree.clone(), owner, owner);
        self.bind_new(owner, &self.variables[id].name.clone(), Entity::Variable(id), name.span)?;
        if !self.is_library(name.span) && !self.is_in_instance(owner) {
            self.force(id)?;
        }
        Ok(id)
    }

    fn define_pending(&mut self, id: VariableId) -> Res<()> {
        let variable = &mut self.variables[id];
        let span = variable.span;
        match variable.home {
            Home::Pending(ref tree, scope) => {
                let tree = tree.clone();
                variable.home = Home::Broken;
                let defined =
                    self.descend(span, |this| this.detached(scope, |this| this.define_static(id, &tree, false, None)));
                self.recover(defined).ok_or(Error::Reported)
            }
            Home::Broken => Err(Error::Reported),
            _ => Ok(()),
        }
    }

    /// Compiles a variable that was waiting for its first use, with its definition if that stands apart.
    pub fn force(&mut self, id: VariableId) -> Res<()> {
        self.define_pending(id)?;
        let Variable { owner, span, .. } = self.variables[id];
        if let Home::Static(global) = self.variables[id].home
            && !self.globals[global].is_defined
            && let Some((tree::DeclKind::Variable(tree), scope)) =
                self.find_late_member(&self.variables[id].name.clone(), owner)
        {
            self.globals[global].is_defined = true;
            self.descend(span, |this| {
                this.detached(scope, |this| this.initialize_static(id, global, &tree, None, None))
            })?;
        }
        Ok(())
    }

    /// Compiles one declaration of a variable with static storage. For a static local, `in_function` takes the code
    /// that initialises it.
    pub fn define_static(
        &mut self,
        id: VariableId,
        tree: &tree::Variable,
        is_qualified: bool,
        in_function: Option<&mut Vec<Stmt>>,
    ) -> Res<()> {
        let specifiers = &tree.specifiers;
        let (mut ty, initializer) = self.variable_type(tree)?;
        let Variable { span, owner, .. } = self.variables[id];
        if self.types.is_variable_length(ty) {
            let name = &*self.variables[id].name;
            return match specifiers.is_shared {
                true => error(span, message!("shared-length-not-constant", name = name)),
                false => error(span, message!("static-length-not-constant", name = name)),
            };
        }
        let is_member = self.scopes[owner].class().is_some();
        let is_definition = tree.init.is_some()
            || specifiers.is_shared
            || if is_member { is_qualified || specifiers.is_inline } else { !specifiers.is_extern };
        let global = match self.variables[id].home {
            Home::Static(global) => {
                ty = self.merge_declared_types(id, ty)?;
                if !is_definition || is_member && tree.init.is_none() && self.globals[global].is_defined {
                    return Ok(());
                }
                if self.globals[global].is_defined && self.globals[global].data.storage != Storage::DynamicShared {
                    let problem = mistake(tree.span, message!("defined-twice", name = &*self.variables[id].name));
                    return Err(problem.also_at(span).into());
                }
                global
            }
            _ => self.global_for(id, ty, specifiers, in_function.is_some())?,
        };
        self.globals[global].data.ty = self.lower(ty);
        self.globals[global].is_defined =
            is_definition || matches!(self.globals[global].data.storage, Storage::Coordinates(_));
        let variable = &mut self.variables[id];
        (variable.ty, variable.home, variable.attributes) = (ty, Home::Static(global), specifiers.attributes.clone());
        match (specifiers.is_shared, &tree.init) {
            (true, Some(_)) => error(span, message!("shared-initializer", name = &*variable.name)),
            (true, None) if specifiers.is_extern => Ok(()),
            (true, None) if matches!(self.types.element(ty), Some((_, Length::Unknown))) => {
                error(span, message!("shared-length-missing", name = &*self.variables[id].name))
            }
            (true, None) => self.layout(ty, span).map(drop),
            _ if is_definition => self.initialize_static(id, global, tree, initializer, in_function),
            _ => Ok(()),
        }
    }

    /// A variable's type, and its initialiser if that had to be compiled to find the type.
    pub fn variable_type(&mut self, tree: &tree::Variable) -> Res<(Ty, Option<Initializer>)> {
        let initializer = match self.is_placeholder(&tree.ty) {
            true => Some(self.initializer(tree.init.as_ref())?),
            false => None,
        };
        let declared = match (&tree.ty.kind, &tree.init, &initializer) {
            (tree::TypeKind::DecltypeAuto, Some(tree::Init::Copy(written)), Some(Initializer::Copy(value))) => {
                self.declared_type(written, value)?
            }
            _ => None,
        };
        let ty = match &initializer {
            Some(initializer) => declared.map_or_else(|| self.deduce_declared(&tree.ty, initializer, tree.span), Ok)?,
            None => self.resolve_type(&tree.ty)?,
        };
        if ty.is_void() {
            return error(tree.span, message!("void-variable"));
        }
        Ok((if tree.specifiers.is_constexpr { ty.with(Quals::CONST) } else { ty }, initializer))
    }

    fn merge_declared_types(&self, id: VariableId, new: Ty) -> Res<Ty> {
        let Variable { ty: earlier, span, ref name, .. } = self.variables[id];
        match (self.types.element(earlier), self.types.element(new)) {
            _ if earlier == new => Ok(new),
            (Some((a, Length::Unknown)), Some((b, _))) if a == b => Ok(new),
            (Some((a, _)), Some((b, Length::Unknown))) if a == b => Ok(earlier),
            _ => Err(mistake(self.blame, message!("declared-twice", name = &**name)).also_at(span).into()),
        }
    }

    #[inline(never)]
    fn global_for(&mut self, id: VariableId, ty: Ty, specifiers: &Specifiers, is_local: bool) -> Res<GlobalId> {
        let Variable { ref name, span, owner, ref arguments, .. } = self.variables[id];
        let (name, arguments) = (name.clone(), arguments.clone());
        let coordinates = COORDINATES.iter().find(|(name, _)| find_attribute(&specifiers.attributes, name).is_some());
        let side = self.frame.function.and_then(|function| self.functions[function].side());
        let storage = match coordinates {
            Some(&(_, coordinates)) => Storage::Coordinates(coordinates),
            None if specifiers.is_shared && side == Some(Side::Host) && !self.is_library(span) => {
                return error(span, message!("shared-on-host", name = &*name));
            }
            None if specifiers.is_shared && specifiers.is_extern => Storage::DynamicShared,
            None if specifiers.is_shared => Storage::Shared,
            None if specifiers.is_constant => Storage::Constant,
            None if specifiers.is_managed => Storage::Managed,
            None if specifiers.is_device || side == Some(Side::Device) => Storage::Device,
            None => Storage::Host,
        };
        let is_member = self.scopes[owner].class().is_some();
        let link_name = (!is_local).then(|| {
            let mut link_name = self.variable_link_name(owner, &name, arguments.as_deref());
            let is_private_constant = ty.quals.is_const && !specifiers.is_extern && !specifiers.is_inline;
            link_name.is_internal |= !is_member && (specifiers.is_static || is_private_constant);
            link_name
        });
        let is_on_both_sides = match ty.class() {
            Some(class) => {
                self.try_complete(class, span)?
                    && find_attribute(&self.classes[class].attributes, "wg_both_sides").is_some()
            }
            None => false,
        };
        let is_on_demand = self.is_library(span) || arguments.is_some() || self.is_in_instance(owner);
        let id = self.add_global(&name, ty, storage, span);
        let global = &mut self.globals[id];
        (global.link_name, global.is_on_demand, global.is_on_both_sides) = (link_name, is_on_demand, is_on_both_sides);
        Ok(id)
    }

    fn initialize_static(
        &mut self,
        id: VariableId,
        global: GlobalId,
        tree: &tree::Variable,
        initializer: Option<Initializer>,
        in_function: Option<&mut Vec<Stmt>>,
    ) -> Res<()> {
        let Variable { ty, span, .. } = self.variables[id];
        let keeps_temporaries = ty.is_reference() || self.initializer_list_element(ty).is_some();
        let outer = std::mem::replace(&mut self.frame.has_static_temporaries, keeps_temporaries);
        let code = self.full_statements(|this, out| {
            let initializer = initializer.map_or_else(|| this.initializer(tree.init.as_ref()), Ok)?;
            let (ty, init) = this.initialize_variable(ty, initializer, span)?;
            this.variables[id].ty = ty;
            this.globals[global].data.ty = this.lower(ty);
            this.emit(init, this.global_place(global, span), ty, out)
        });
        self.frame.has_static_temporaries = outer;
        let (mut code, ty) = (code?, self.variables[id].ty);

        let is_on_device = self.globals[global].data.storage != Storage::Host;
        // CUDA allows a constructor that does nothing for a variable on the device.
        let calls = if is_on_device { Calls::Any } else { Calls::Constexpr };
        match self.evaluate_into(global, &code, calls)? {
            Ok(()) => {
                code.clear();
                self.settle_constant(id, global, tree);
            }
            Err(culprit) if tree.specifiers.is_constexpr => return self.not_constant(culprit),
            Err(_) if is_on_device => {
                return error(span, message!("device-initializer", name = &*self.variables[id].name));
            }
            Err(_) => {}
        }
        if !is_on_device {
            self.register_destructor(global, ty, span, &mut code)?;
        }
        match in_function {
            _ if code.is_empty() => {}
            Some(out) => out.push(self.run_once(code, span)),
            None => {
                let code = self.finish_frame(Vec::new(), code);
                let function = self.built_function("", Signature::new(Ty::VOID, Vec::new()), Some(code), span);
                self.globals[global].initializer = Some(function);
                self.initializers.push(global);
            }
        }
        Ok(())
    }

    /// Lets constant expressions read a `const` variable whose value is known.
    #[inline(never)]
    fn settle_constant(&mut self, id: VariableId, global: GlobalId, tree: &tree::Variable) {
        let ty = self.variables[id].ty;
        let class = self.types.innermost(ty).class().map(|class| &self.classes[class]);
        let may_change = class
            .is_some_and(|class| !class.traits.trivial_destroy || class.fields.iter().any(|field| field.is_mutable));
        if ty.quals != Quals::CONST && !ty.is_reference() || may_change || tree.init.is_none() && class.is_none() {
            return;
        }
        let (scalar, is_library) = (self.scalar(ty), self.is_library(tree.span));
        let global = &mut self.globals[global];
        global.is_constant = true;
        let data = &mut global.data;
        // Device code may use a host's constant scalars, but not its constant arrays.
        if data.storage == Storage::Host && (scalar.is_some() || tree.specifiers.is_constexpr || is_library) {
            data.storage = Storage::Literal;
        }
        if let Some(scalar) = scalar.filter(|_| data.pointers.is_empty() && !ty.is_reference()) {
            let raw = data.bytes.iter().rev().fold(0, |raw, &byte| raw << 8 | u64::from(byte));
            self.variables[id].constant = Some(scalar.normalize(raw));
        }
    }

    pub fn register_destructor(&mut self, global: GlobalId, ty: Ty, span: Span, out: &mut Vec<Stmt>) -> Res<()> {
        if !self.needs_destruction(ty) {
            return Ok(());
        }
        let pointer = self.types.pointer(Ty::VOID);
        let code = self.detached(self.scope, |this| {
            let parameter = this.new_local("", pointer, span);
            let body = this.destroy(this.global_place(global, span), ty)?;
            Ok::<_, Error>(this.finish_frame(vec![parameter], body))
        })?;
        let destroy = self.built_function("", Signature::new(Ty::VOID, vec![pointer]), Some(code), span);
        let null = ir::Expr::constant(0, Scalar::Pointer, span);
        let call =
            self.call_library("__cxa_atexit", vec![self.function_code(destroy, span), null.clone(), null], span)?;
        out.push(Stmt::Eval(call));
        Ok(())
    }

    fn run_once(&mut self, mut body: Vec<Stmt>, span: Span) -> Stmt {
        let guard = self.add_global("", Ty::BOOL, Storage::Host, span);
        let guard = self.global_place(guard, span);
        body.push(code::store(guard.clone(), ir::Expr::constant(1, Scalar::Bool, span)));
        code::branch(code::load(guard, Scalar::Bool), Vec::new(), body)
    }
}
