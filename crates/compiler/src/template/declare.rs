//! Records templates, their specialisations and their explicit instantiations.

use std::cmp::Ordering;
use std::rc::Rc;

use base::{Span, message};
use syntax::tree::{self, Access, DeclKind, Definition, TemplateParameterKind};

use super::{LateDefinition, Partial, Template, declared_name};
use crate::class::Progress;
use crate::compiler::Compiler;
use crate::declare::{FnId, Home};
use crate::error::{Res, error};
use crate::names::{Callable, Entity, Key, ScopeId};

impl Compiler<'_> {
    #[inline(never)]
    pub fn declare_template(&mut self, tree: &Rc<tree::Template>, access: Access) -> Res<()> {
        let span = tree.decl.span;
        let name = match (&tree.decl.kind, declared_name(&tree.decl)) {
            (DeclKind::Alias(alias), _) => {
                let key = Key::Name(alias.name.text.clone());
                let template = self.templates.push(Template::new(key, tree.clone(), self.scope, self.scope, span));
                return self.bind_new(self.scope, &alias.name.text, Entity::Template(template), alias.name.span);
            }
            (DeclKind::FriendClass(_), _) => return self.declare(&tree.decl, access),
            (_, Some(name)) => name,
            (_, None) => return error(span, message!("cannot-be-a-template")),
        };
        let is_nested = matches!(tree.decl.kind, DeclKind::Template(_));
        if tree.parameters.is_empty() && !is_nested {
            return self.specialize(&tree.decl, name);
        }
        let home = match self.qualifier_scope_unless_generic(name)? {
            Some(home) => home,

            None => {
                self.add_late_definition(tree, name);
                return Ok(());
            }
        };
        match &tree.decl.kind {
            DeclKind::Function(function) => self.declare_function_template(tree, function, home, access),
            _ if name.last().arguments.is_some() => self.declare_partial(tree, name),
            _ => self.declare_primary(tree, name, home),
        }
    }

    /// Where a template belongs; `None` if that is an instance of another template.
    fn qualifier_scope_unless_generic(&mut self, name: &tree::Name) -> Res<Option<ScopeId>> {
        if name.qualifiers().iter().any(|segment| segment.arguments.is_some()) {
            return Ok(None);
        }
        Ok(Some(self.qualifier_scope(name)?.unwrap_or(self.scope)))
    }

    fn add_late_definition(&mut self, tree: &Rc<tree::Template>, name: &tree::Name) {
        let definition = LateDefinition { tree: tree.clone(), scope: self.scope };
        self.late_definitions.entry(Key::of(name.last())).or_default().push(definition);
    }

    fn declare_function_template(
        &mut self,
        tree: &Rc<tree::Template>,
        function: &tree::Function,
        mut home: ScopeId,
        access: Access,
    ) -> Res<()> {
        let (name, key) = (&function.name, Key::of(function.name.last()));
        let has_body = matches!(function.definition, Definition::Body(_));
        if function.specifiers.is_friend {
            self.befriend(key.clone());
            if !has_body {
                return Ok(());
            }
            home = self.namespace_around(home);
        }
        if has_body && function.specifiers.is_kernel && !self.is_library(name.span) {
            self.list_kernel_template(tree, home, &key, name.span);
        }
        // Two declarations of one template stay apart. The first wins overload resolution, and borrows the body.
        if has_body && self.declared_in(home, &key, name.span).is_some() {
            self.add_late_definition(tree, name);
        }
        if !name.qualifiers().is_empty() {
            return Ok(());
        }
        let template = Template { access, ..Template::new(key.clone(), tree.clone(), self.scope, home, name.span) };
        let template = self.templates.push(template);
        self.add_callable(home, &key, Callable::Template(template), name.span)
    }

    fn list_kernel_template(&mut self, tree: &tree::Template, home: ScopeId, key: &Key, span: Span) {
        let describe = |parameter: &tree::TemplateParameter| ir::TemplateParameter {
            name: parameter.name.as_ref().map(|name| name.text.to_string()).unwrap_or_default(),
            is_type: !matches!(parameter.kind, TemplateParameterKind::Value(_)),
            has_default: parameter.default.is_some() || parameter.is_pack,
        };
        let (name, parameters) = (self.qualified_name(home, &key.to_string()), tree.parameters.iter().map(describe));
        self.kernel_templates.push(ir::KernelTemplate { name, parameters: parameters.collect(), span });
    }

    fn declare_primary(&mut self, tree: &Rc<tree::Template>, name: &tree::Name, home: ScopeId) -> Res<()> {
        let key = Key::of(name.last());
        let is_definition =
            |tree: &tree::Template| !matches!(&tree.decl.kind, DeclKind::Class(class) if class.members.is_none());
        match (self.declared_in(home, &key, name.span), name.last().identifier()) {
            (Some(Entity::Template(id)), _) => {
                let template = &mut self.templates[id];
                if is_definition(tree) && is_definition(&template.tree)
                    || tree.parameters.len() != template.tree.parameters.len()
                {
                    return error(name.span, message!("declared-twice", name = key.to_string()));
                }
                let other = if is_definition(tree) {
                    std::mem::replace(&mut template.tree, tree.clone())
                } else {
                    tree.clone()
                };
                template.redeclarations.push(other);
                Ok(())
            }
            (_, Some(identifier)) => {
                let template = self.templates.push(Template::new(key, tree.clone(), home, home, name.span));
                self.bind_new(home, identifier, Entity::Template(template), name.span)
            }
            (_, None) => error(name.span, message!("cannot-be-a-template")),
        }
    }

    fn declare_partial(&mut self, tree: &Rc<tree::Template>, name: &tree::Name) -> Res<()> {
        let is_class = matches!(&tree.decl.kind, DeclKind::Class(_));
        match self.template_name(name)? {
            Entity::Template(id) if self.templates[id].is_class() == is_class => {
                if !matches!(&tree.decl.kind, DeclKind::Class(class) if class.members.is_none()) {
                    self.templates[id].partials.push(Partial { tree: tree.clone(), scope: self.scope });
                }
                Ok(())
            }
            _ => error(name.span, message!("not-a-template", name = Key::of(name.last()).to_string())),
        }
    }

    /// `template <>`.
    fn specialize(&mut self, decl: &tree::Decl, name: &tree::Name) -> Res<()> {
        let has_arguments = name.last().arguments.is_some();
        match &decl.kind {
            DeclKind::Function(function) => {
                let (id, scope) = self.function_named_by(function)?;
                if self.functions[id].has_begun() {
                    return error(name.span, message!("specialized-after-use", name = self.function_name(id)));
                }
                self.functions[id].is_specialized = true;
                self.redeclare_function(id, function, scope)
            }
            DeclKind::Class(tree) if has_arguments => {
                let Some(class) = self.named_type(name)?.class() else {
                    return error(name.span, message!("not-a-template", name = self.quote(name.span)));
                };
                if !matches!(self.classes[class].progress, Progress::Declared) {
                    return error(name.span, message!("specialized-after-use", name = self.quote(name.span)));
                }
                self.attach_class_body(class, tree, self.scope)
            }
            DeclKind::Variable(tree) if has_arguments => {
                let Entity::Variable(id) = self.type_like_name(name)? else {
                    return error(name.span, message!("not-a-template", name = self.quote(name.span)));
                };
                self.variables[id].home = Home::Pending(tree.clone(), self.scope);
                Ok(())
            }
            _ => self.declare(decl, Access::Public),
        }
    }

    /// The instance that a specialisation or an instantiation means, and the scope of that declaration.
    fn function_named_by(&mut self, tree: &tree::Function) -> Res<(FnId, ScopeId)> {
        let name = &tree.name;
        let scope = self.qualifier_scope(name)?.unwrap_or(self.scope);
        let callables = Entity::callables(Some(self.require_name(name)?));
        let given = self.template_arguments(name.last().arguments.as_deref().unwrap_or_default())?;
        let signature = self.within(scope, |this| this.resolve_signature(&tree.signature))?;
        let mut best = None;
        for &callable in callables.iter() {
            match callable {
                Callable::Function(id) => {
                    let function = &self.functions[id];
                    if function.class.is_some()
                        && name.last().arguments.is_none()
                        && function.signature.takes_the_same(&signature)
                    {
                        return Ok((id, scope));
                    }
                }
                Callable::Template(template) => {
                    if let Some(id) = self.instance_with_signature(template, &given, &signature, name.span)
                        && best.is_none_or(|(best, _)| {
                            self.order_functions(template, best, [0, 0], usize::MAX) == Ordering::Greater
                        })
                    {
                        best = Some((template, id));
                    }
                }
            }
        }
        match best {
            Some((_, id)) => Ok((id, scope)),
            None => error(name.span, message!("no-such-template", name = self.quote(name.span))),
        }
    }

    /// `template void f<int>(int);` puts the instance in the program, for other files to use.
    #[inline(never)]
    pub fn instantiate_explicitly(&mut self, decl: &tree::Decl) -> Res<()> {
        match &decl.kind {
            DeclKind::Function(function) => {
                let (id, _) = self.function_named_by(function)?;
                self.roots.push(id);
            }
            DeclKind::Class(tree) => {
                let ty = self.named_type(&tree.name)?;
                self.layout(ty, decl.span)?;
                let is_written_member =
                    |id: &FnId| self.functions[*id].class == ty.class() && self.functions[*id].tree().is_some();
                let members: Vec<_> = self.functions.iter().map(|(id, _)| id).filter(is_written_member).collect();
                if ty.class().is_some_and(|class| !self.is_library(self.classes[class].span)) {
                    self.roots.extend(members);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
