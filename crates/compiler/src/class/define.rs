//! Reads a class's definition.

use std::rc::Rc;

use base::{Span, limits, message};
use syntax::tree::{self, Access, Binding, DeclKind, Symbol, Tag};

use super::{Ancestor, Class, ClassId, Field, Layout, Progress};
use crate::compiler::{Compiler, find_attribute};
use crate::error::{Res, error, mistake, unsupported};
use crate::names::{Entity, Key, ScopeId};
use crate::types::{Length, Ty};

/// What `__attribute__((aligned))` gives when it names no number.
const LARGEST_USEFUL_ALIGNMENT: u64 = 16;

impl Compiler<'_> {
    pub fn declare_class_name(&mut self, home: ScopeId, name: &Symbol, tag: Tag, span: Span) -> ClassId {
        let class = self.add_class(|scope| Class::new(name.clone(), tag, home, scope, span), home);
        self.bind_tag(home, name, Entity::Type(Ty::of_class(class)), span);
        class
    }

    pub fn declare_class(&mut self, tree: &Rc<tree::Class>) -> Res<ClassId> {
        let name = &tree.name;
        let earlier = match name.as_identifier() {
            Some(identifier) => match self.declared_in(self.scope, &Key::Tag(identifier.clone()), name.span) {
                Some(Entity::Type(ty)) => ty.class(),
                Some(_) => None,
                None => Some(self.declare_class_name(self.scope, identifier, tree.tag, name.span)),
            },
            None => self.named_type(name)?.class(),
        };
        let Some(class) = earlier else {
            return error(name.span, message!("declared-twice", name = self.quote(name.span)));
        };
        self.attach_class_body(class, tree, self.classes[class].home)?;
        Ok(class)
    }

    /// The user's classes are defined at once, the library's and a template's when they are needed.
    pub fn attach_class_body(&mut self, class: ClassId, tree: &Rc<tree::Class>, scope: ScopeId) -> Res<()> {
        let span = tree.name.span;
        if tree.members.is_none() {
            return Ok(());
        }
        if !matches!(self.classes[class].progress, Progress::Declared) {
            let problem = mistake(span, message!("defined-twice", name = self.quote(span)));
            return Err(problem.also_at(self.classes[class].span).into());
        }
        (self.classes[class].progress, self.classes[class].span) = (Progress::Pending(tree.clone(), scope), span);
        let is_local = self.frame.function.is_some();
        if is_local || !self.is_library(span) && !self.is_in_instance(self.classes[class].home) {
            self.try_complete(class, span)?;
        }
        Ok(())
    }

    /// Defines a class if it can be, and says whether it is complete.
    pub fn try_complete(&mut self, class: ClassId, span: Span) -> Res<bool> {
        let (tree, scope) = match (&self.classes[class].progress, &self.classes[class].origin) {
            (Progress::Pending(tree, scope), _) => (tree.clone(), *scope),
            (Progress::Declared, Some(origin)) => {
                let origin = origin.clone();
                let (decl, scope) = self.descend(span, |this| this.choose_definition(&origin, span))?;
                match (decl.kind, &self.classes[class].progress) {
                    (DeclKind::Class(tree), Progress::Declared) if tree.members.is_some() => (tree, scope),
                    _ => return Ok(self.classes[class].is_complete()),
                }
            }
            (Progress::Declared, None) => {
                match self.find_late_member(&self.classes[class].name.clone(), self.classes[class].home) {
                    Some((DeclKind::Class(tree), scope)) => (tree, scope),
                    _ => return Ok(false),
                }
            }
            _ => return Ok(self.classes[class].is_complete()),
        };
        self.descend(span, |this| this.define_class(class, &tree, scope))?;
        Ok(true)
    }

    /// A class's members may be looked up while it is still being defined.
    pub fn require_members(&mut self, class: ClassId, span: Span) -> Res<()> {
        if self.try_complete(class, span)? || matches!(self.classes[class].progress, Progress::Defining) {
            return Ok(());
        }
        error(span, message!("incomplete-type", name = self.type_name(Ty::of_class(class))))
    }

    fn define_class(&mut self, id: ClassId, tree: &tree::Class, outer: ScopeId) -> Res<()> {
        let class = &mut self.classes[id];
        (class.progress, class.tag, class.attributes) = (Progress::Defining, tree.tag, tree.attributes.clone());
        let (scope, name) = (class.scope, class.name.clone());
        self.scopes[scope].parent = Some(outer);
        let instantiated_at = self.is_in_instance(scope).then_some(self.blame);
        self.detached(scope, |this| {
            this.frame.instantiated_at = instantiated_at;
            let is_packed = find_attribute(&tree.attributes, "packed").is_some();
            let mut layout =
                Layout::new(tree.tag == Tag::Union, if is_packed { Some(1) } else { tree.pack.map(u64::from) });
            let placed = this.within(outer, |this| this.place_bases(id, tree, &mut layout));
            this.recover(placed);
            this.bind_tag(scope, &name, Entity::Type(Ty::of_class(id)), tree.span);
            for member in tree.members.iter().flatten() {
                this.declare_or_report(&member.decl, |this| this.declare_member(id, member, &mut layout));
            }
            let requested = this.requested_alignment(&tree.attributes);
            layout.align = layout.align.max(this.recover(requested).unwrap_or(1));
            let has_public_bases = tree.bases.iter().all(|base| base.access == Access::Public);
            this.finish_class(id, &layout, has_public_bases)
        })
    }

    #[inline(never)]
    fn place_bases(&mut self, id: ClassId, tree: &tree::Class, layout: &mut Layout) -> Res<()> {
        let mut bases = Vec::new();
        for base in &tree.bases {
            if base.is_virtual {
                return unsupported(base.ty.span, message!("feature-virtual-base"));
            }
            for ty in self.resolve_types(&base.ty)? {
                self.layout(ty, base.ty.span)?;
                let not_a_class = || mistake(base.ty.span, message!("base-not-a-class", name = self.type_name(ty)));
                bases.push(ty.class().ok_or_else(not_a_class)?);
            }
        }
        let is_virtual = |member: &tree::Member| matches!(&member.decl.kind, DeclKind::Function(function) if function.specifiers.is_virtual);
        // The first base with virtual functions comes first, and shares its table's pointer.
        let primary = bases.iter().position(|&base| self.classes[base].is_polymorphic());
        let mut place = |base: &Class| layout.place(base.data_size, base.align, 1);
        let mut offsets = vec![0; bases.len()];
        if let Some(primary) = primary {
            place(&self.classes[bases[primary]]);
        } else if tree.members.iter().flatten().any(is_virtual) {
            layout.place(ir::Scalar::Pointer.size(), ir::Scalar::Pointer.size(), 1);
            self.classes[id].tables.push(Default::default());
        }
        for (index, &base) in bases.iter().enumerate() {
            let base = &self.classes[base];
            if Some(index) != primary && !base.traits.is_empty {
                offsets[index] = layout.place(base.data_size, base.align, 1);
            }
        }
        for (base, offset) in bases.into_iter().zip(offsets) {
            let inherited = self.classes[base].ancestors.iter().copied();
            let ancestors = std::iter::once(Ancestor { class: base, offset: 0, distance: 0 }).chain(inherited);
            let shifted =
                |each: Ancestor| Ancestor { offset: each.offset + offset, distance: each.distance + 1, ..each };
            let ancestors: Vec<_> = ancestors.map(shifted).collect();
            self.classes[id].ancestors.extend(ancestors);
            self.inherit_tables(id, base, offset);
            if self.classes[id].ancestors.len() > limits::BASE_CLASSES {
                return self.give_up(tree.name.span, message!("base-class-limit", limit = limits::BASE_CLASSES));
            }
        }
        Ok(())
    }

    fn declare_member(&mut self, id: ClassId, member: &tree::Member, layout: &mut Layout) -> Res<()> {
        match &member.decl.kind {
            DeclKind::Variable(tree) if !tree.specifiers.is_static => {
                self.declare_field(id, tree, member.access, layout)
            }
            DeclKind::Class(tree) if tree.is_anonymous => {
                let inner = self.declare_class(tree)?;
                let (size, align) = self.layout(Ty::of_class(inner), tree.span)?;
                let offset = layout.place(size, align, 1);
                let whole = Field::new(Symbol::default(), Ty::of_class(inner), id, offset);
                self.classes[id].fields.push(Rc::new(Field { access: member.access, ..whole }));
                self.anonymous_members(inner, offset).into_iter().try_for_each(|field| {
                    let field = Rc::new(Field { owner: id, access: member.access, ..field });
                    self.bind_new(self.scope, &field.name.clone(), Entity::Field(field), tree.span)
                })
            }
            _ => self.declare(&member.decl, member.access),
        }
    }

    /// The named members of an anonymous union or struct that lies at `start`.
    pub fn anonymous_members(&self, class: ClassId, start: u64) -> Vec<Field> {
        let members = |field: &Rc<Field>| match field.anonymous_class() {
            Some(inner) => self.anonymous_members(inner, start + field.offset),
            None => vec![Field { offset: start + field.offset, ..Field::clone(field) }],
        };
        self.classes[class].fields.iter().flat_map(members).collect()
    }

    #[inline(never)]
    fn declare_field(
        &mut self,
        id: ClassId,
        tree: &Rc<tree::Variable>,
        access: Access,
        layout: &mut Layout,
    ) -> Res<()> {
        let mut ty = self.resolve_type(&tree.ty)?;
        if let Some((element, Length::Unknown)) = self.types.element(ty) {
            ty = self.types.array(element, Length::Known(0));
        }
        let (size, align) = self.layout(ty, tree.ty.span)?;
        let name = if let Binding::Name(name) = &tree.binding { name.last().identifier() } else { None };
        let attributes = &tree.specifiers.attributes;
        let (offset, bits) = match &tree.bit_width {
            Some(written) => {
                let width = self.constant_integer(written)?;
                if !(ty.is_integer() || ty.is_enum())
                    || !(i128::from(name.is_some())..=8 * i128::from(size)).contains(&width)
                {
                    return error(
                        written.span,
                        message!("bit-field-width", name = self.type_name(ty), bits = 8 * size),
                    );
                }
                let (offset, bits) = layout.place_bits(size, width as u32, name.is_some());
                (offset, Some(bits))
            }
            None => {
                let align = if find_attribute(attributes, "packed").is_some() { 1 } else { align };
                (layout.place(size, align, self.requested_alignment(attributes)?), None)
            }
        };
        self.checked_size(layout.size(), tree.span)?;
        let Some(name) = name else { return Ok(()) };
        let (is_mutable, tree_kept) = (tree.specifiers.is_mutable, Some(tree.clone()));
        let field =
            Rc::new(Field { bits, is_mutable, access, tree: tree_kept, ..Field::new(name.clone(), ty, id, offset) });
        self.classes[id].fields.push(field.clone());
        self.bind_new(self.scope, name, Entity::Field(field), tree.span)
    }

    fn requested_alignment(&mut self, attributes: &[tree::Attribute]) -> Res<u64> {
        let mut largest = 1;
        for attribute in attributes.iter().filter(|attribute| &*attribute.name == "aligned") {
            let written = attribute.arguments.first().map(|argument| self.constant_integer(argument)).transpose()?;
            match u32::try_from(written.unwrap_or(LARGEST_USEFUL_ALIGNMENT.into())) {
                Ok(align) if align.is_power_of_two() => largest = largest.max(align.into()),
                _ => return error(attribute.span, message!("alignment-not-power-of-two")),
            }
        }
        Ok(largest)
    }

    #[inline(never)]
    pub fn finish_class(&mut self, id: ClassId, layout: &Layout, has_public_bases: bool) -> Res<()> {
        let traits = self.find_traits(id, layout.data_size() == 0, has_public_bases);
        let depth = |part: &Rc<Field>| {
            let inner = self.types.innermost(part.ty).class().map_or(0, |inner| self.classes[inner].depth);
            1 + self.types.depth(part.ty) + inner
        };
        let depth = self.parts(id).iter().map(depth).max().unwrap_or(0);
        self.check_type_depth(depth, self.classes[id].span)?;
        let class = &mut self.classes[id];
        class.depth = depth;
        (class.size, class.align, class.traits) = (layout.size(), layout.align, traits);
        // A class that is copied as bytes must own its padding.
        class.data_size = if class.is_polymorphic() { layout.data_size() } else { class.size };
        class.progress = Progress::Complete;
        self.update_lowered(id);
        self.fill_tables(id);
        Ok(())
    }
}
