//! What constructors, destructors and defaulted assignment do to bases and members.

use base::{Span, message};
use ir::{LocalId, Place, Scalar, Stmt};
use syntax::tree::{self, MemberInit};

use crate::class::{ClassId, Field, Special};
use crate::code;
use crate::compiler::Compiler;
use crate::declare::{FnId, Source};
use crate::error::{Error, Res, error};
use crate::expr::{Category, Value};
use crate::init::{Init, Part, Position};
use crate::names::{Entity, Key, Pattern, ScopeId};
use crate::types::Ty;

/// What a member initialiser names.
#[derive(PartialEq)]
enum Named {
    Class(Ty),
    Field(tree::Symbol),
}

/// A member initialiser, with the scope to compile it in.
type Written<'t> = (Named, &'t MemberInit, ScopeId);

impl Compiler<'_> {
    fn own_object(&mut self, span: Span) -> Res<(ClassId, Place)> {
        let object = self.this_object(span).ok_or(Error::Reported)?;
        Ok((object.ty.class().ok_or(Error::Reported)?, self.place(object)?))
    }

    /// Initialises a base or a member, as one full expression.
    fn initialize_part(
        &mut self,
        field: &Field,
        span: Span,
        out: &mut Vec<Stmt>,
        init: impl FnOnce(&mut Self) -> Res<Init>,
    ) {
        let done = self.full_into(out, |this, out| {
            let (class, object) = this.own_object(span)?;
            let part = Part { at: Position::Offset(field.offset, field.bits), ty: field.ty, init: init(this)? };
            this.emit(Init::Parts(vec![part]), object, Ty::of_class(class), out)
        });
        self.recover(done);
    }

    fn name_initializers<'t>(&mut self, class: ClassId, initializers: &'t [MemberInit]) -> Res<Vec<Written<'t>>> {
        let mut written = Vec::new();
        for initializer in initializers {
            let name = &initializer.name;
            let own = name
                .as_identifier()
                .and_then(|name| self.scopes[self.classes[class].scope].get(&Key::Name(name.clone())));
            let as_class = |this: &mut Self| match this.named_type(name)?.class() {
                Some(named) if named == class || this.classes[class].bases().any(|base| base.class == named) => {
                    Ok((Named::Class(Ty::of_class(named)), initializer, this.scope))
                }
                _ => error(name.span, message!("not-a-data-member", name = this.quote(name.span))),
            };
            match own {
                Some(Entity::Field(field)) => written.push((Named::Field(field.name.clone()), initializer, self.scope)),
                Some(Entity::Broken) => {}
                _ if initializer.is_expansion => {
                    let pattern = tree::Type::new(tree::TypeKind::Named(name.clone()), name.span);
                    let mut scoped = self.expand(Pattern::Type(&pattern), as_class)?;
                    // The arguments may name other packs, which go in step.
                    if let tree::Init::Parentheses(arguments) = &initializer.init {
                        let packs: Vec<_> =
                            arguments.iter().flat_map(|argument| self.packs_in(Pattern::Value(argument))).collect();
                        for (index, (.., scope)) in scoped.iter_mut().enumerate() {
                            for (name, element) in
                                packs.iter().filter_map(|(name, pack)| Some((name, pack.get(index)?)))
                            {
                                self.scopes[*scope].insert(Key::Name(name.clone()), element.clone());
                            }
                        }
                    }
                    written.extend(scoped);
                }
                _ => written.push(as_class(self)?),
            }
        }
        Ok(written)
    }

    /// Initialises a part as the constructor's list says, if it names it.
    fn initialize_as_written(
        &mut self,
        field: &Field,
        named: &Named,
        written: &[Written<'_>],
        out: &mut Vec<Stmt>,
    ) -> bool {
        let Some(&(_, MemberInit { init, span, .. }, scope)) = written.iter().find(|(name, ..)| name == named) else {
            return false;
        };
        self.step(*span, out);
        self.initialize_part(field, *span, out, |this| {
            let initializer = this.within(scope, |this| this.initializer(Some(init)))?;
            this.initialize_with(field.ty, initializer, *span)
        });
        true
    }

    #[inline(never)]
    pub(super) fn initialize_members(
        &mut self,
        initializers: &[MemberInit],
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> Res<()> {
        let (class, _) = self.own_object(span)?;
        let written = self.name_initializers(class, initializers)?;
        let whole = Field::new(self.classes[class].name.clone(), Ty::of_class(class), class, 0);
        if self.initialize_as_written(&whole, &Named::Class(whole.ty), &written, out) {
            return Ok(());
        }
        for base in self.base_fields(class) {
            if !self.initialize_as_written(&base, &Named::Class(base.ty), &written, out) {
                self.initialize_part(&base, span, out, |this| this.default_init(base.ty, span));
            }
        }
        self.initialize_fields(class, &written, span, out)
    }

    fn initialize_fields(
        &mut self,
        class: ClassId,
        written: &[Written<'_>],
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> Res<()> {
        let (_, object) = self.own_object(span)?;
        self.set_table_pointers(class, &object, out);
        for field in self.classes[class].fields.clone() {
            let (members, is_shared) = match field.anonymous_class() {
                Some(inner) => (self.anonymous_members(inner, field.offset), self.classes[inner].is_union()),
                None => (vec![Field::clone(&field)], self.classes[class].is_union()),
            };
            let is_named = |member: &Field| written.iter().any(|(name, ..)| *name == Named::Field(member.name.clone()));
            // Of a union's members, only one is initialised.
            let has_chosen =
                is_shared && (members.iter().any(is_named) || self.classes[class].is_union() && !written.is_empty());
            for member in &members {
                if !self.initialize_as_written(member, &Named::Field(member.name.clone()), written, out)
                    && !has_chosen
                    && (member.default().is_some() || !is_shared)
                {
                    self.initialize_part(member, span, out, |this| {
                        this.default_member(&Field { owner: class, ..member.clone() }, span)
                    });
                }
            }
        }
        Ok(())
    }

    /// Bases and members are destroyed like variables declared before the destructor's body.
    #[inline(never)]
    pub(super) fn prepare_destruction(&mut self, span: Span, out: &mut Vec<Stmt>) -> Res<()> {
        let (class, object) = self.own_object(span)?;
        self.set_table_pointers(class, &object, out);
        for part in self.parts(class) {
            if part.anonymous_class().is_none() && !self.classes[class].is_union() {
                let place = code::field(object.clone(), part.offset, self.lower(part.ty), span);
                let cleanup = self.destroy(place, part.ty)?;
                self.frame.cleanups.push(cleanup);
            }
        }
        Ok(())
    }

    /// The body of a function that has none in the source.
    #[inline(never)]
    pub(super) fn supplied_body(&mut self, id: FnId, parameters: &mut Vec<LocalId>, out: &mut Vec<Stmt>) -> Res<()> {
        let (span, signature) = (self.blame, self.functions[id].signature.clone());
        if !self.functions[id].is_method {
            return error(self.functions[id].span, message!("cannot-be-defaulted"));
        }
        let (class, object) = self.own_object(span)?;
        let mut arguments = Vec::new();
        for &ty in &signature.parameters {
            let (local, _) = self.parameter_local("", ty, false, span);
            parameters.push(local);
            arguments.push(self.load_local(local, self.passed_as(ty), span));
        }
        match (&self.functions[id].source, self.functions[id].special) {
            (&Source::LambdaPointer(call), _) => {
                let thunk = self.lambda_thunk(call);
                out.push(Stmt::Return(Some(self.function_code(thunk, span))));
            }
            (&Source::Inherited(inherited), _) => self.inherited_body(class, inherited, arguments, span, out)?,
            (_, Some(Special::Default)) => self.initialize_members(&[], span, out)?,
            (_, Some(Special::Destroy)) => {
                self.prepare_destruction(span, out)?;
                self.leave_scopes(0, out);
            }
            (_, Some(special)) if signature.parameters[0].is_reference() => {
                let source = self.referent_value(arguments.remove(0), signature.parameters[0], span);
                if matches!(special, Special::Copy | Special::Move) {
                    return self.copy_members(class, &source, out);
                }
                self.assign_members(class, &source, out)?;
                out.push(Stmt::Return(signature.result.is_reference().then(|| code::address(object))));
            }
            _ => return error(self.functions[id].span, message!("cannot-be-defaulted")),
        }
        Ok(())
    }

    fn inherited_body(
        &mut self,
        class: ClassId,
        inherited: FnId,
        arguments: Vec<ir::Expr>,
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> Res<()> {
        let owner = self.functions[inherited].class.ok_or(Error::Reported)?;
        let mut arguments = Some(arguments);
        for base in self.base_fields(class) {
            match (arguments.take_if(|_| self.base_offset(base.ty, Ty::of_class(owner)).is_some()), base.ty.class()) {
                (Some(arguments), Some(direct)) => {
                    let constructor = self.own_constructor(direct, inherited);
                    let call = ir::Call { callee: self.function_code(constructor, span), arguments, in_order: true };
                    self.initialize_part(&base, span, out, |_| Ok(Init::Call(Box::new(call), span)));
                }
                _ => self.initialize_part(&base, span, out, |this| this.default_init(base.ty, span)),
            }
        }
        self.initialize_fields(class, &[], span, out)
    }

    fn copy_members(&mut self, class: ClassId, source: &Value, out: &mut Vec<Stmt>) -> Res<()> {
        let span = source.span;
        let copy = |this: &mut Self, part: &Field, out: &mut Vec<Stmt>| {
            this.initialize_part(part, span, out, |this| {
                let value = this.field_value(source.clone(), part, span)?;
                this.copy_whole(if part.ty.is_rvalue_reference() { value.moved() } else { value }, part.ty)
            });
        };
        self.base_fields(class).iter().for_each(|base| copy(self, base, out));
        let (_, object) = self.own_object(span)?;
        self.set_table_pointers(class, &object, out);
        self.classes[class].fields.clone().iter().for_each(|field| copy(self, field, out));
        Ok(())
    }

    fn assign_members(&mut self, class: ClassId, source: &Value, out: &mut Vec<Stmt>) -> Res<()> {
        let span = source.span;
        for part in self.parts(class) {
            if part.ty.is_reference() || part.ty.quals.is_const {
                return error(
                    span,
                    message!(
                        "assign-with-const-member",
                        name = self.type_name(Ty::of_class(class)),
                        member = &*part.name
                    ),
                );
            }
            let object = self.this_object(span).ok_or(Error::Reported)?;
            let (to, from) = (self.field_value(object, &part, span)?, self.field_value(source.clone(), &part, span)?);
            out.extend(self.assign_whole(to, from)?);
        }
        Ok(())
    }

    /// Assigns a member, which unlike a variable may be an array.
    fn assign_whole(&mut self, to: Value, from: Value) -> Res<Vec<Stmt>> {
        let span = to.span;
        let (Some((element, length)), Some((source_element, _))) =
            (self.types.element(to.ty), self.types.element(from.ty))
        else {
            return self.full_statements(|this, out| {
                this.assign(None, to, from, span).and_then(|done| this.discard(done, out))
            });
        };
        let (category, to, from) = (from.category, self.place(to)?, self.place(from)?);
        if self.has_trait(element, |traits| traits.trivial_assign) {
            return Ok(vec![Stmt::Copy { to, from }]);
        }
        let counter = self.new_local("", Ty::SIZE, span);
        let index = self.load_local(counter, Scalar::U64, span);
        let to = Value::at(self.element_place(to, index.clone(), element, span)?, element, Category::Lvalue);
        let from = Value::at(self.element_place(from, index, element, span)?, source_element, category);
        let body = self.assign_whole(to, from)?;
        Ok(self.count_up(counter, 0, length, body, span)?.into())
    }
}
