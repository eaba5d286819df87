//! Template declarations and arguments.

use std::rc::Rc;

use super::declarators::expansion;
use super::lookahead::Start;
use super::scopes::{Entity, Meaning, ScopeKind};
use super::{Angles, Context, Parser};
use crate::tree::{Decl, DeclKind, Template, TemplateArgument, TemplateParameter, TemplateParameterKind, TypeKind};
use crate::{Result, unsupported};

/// The outcome of parsing `<...>` at some position.
pub struct ArgumentList {
    arguments: Result<Vec<TemplateArgument>>,
    end: usize,
    height: usize,
}

impl Parser<'_> {
    /// `template` `<` parameters `>` declaration, or `extern`? `template` declaration
    pub(super) fn template(&mut self, out: &mut Vec<Decl>) -> Result<()> {
        let start = self.at;
        self.eat("extern");
        self.bump();
        let mut inner = Vec::new();
        let parameters = self.within(self.new_scope(ScopeKind::Template), |this| {
            let parameters = this.is("<").then(|| this.template_parameters()).transpose()?;
            this.declaration(&mut inner)?;
            Ok(parameters)
        })?;
        let decl = inner.pop().ok_or_else(|| self.missing_name())?;
        let kind = match parameters {
            Some(parameters) => DeclKind::Template(Rc::new(Template { parameters, decl })),
            None => DeclKind::Instantiation(Rc::new(decl)),
        };
        out.push(Decl { kind, span: self.span_from(start) });
        Ok(())
    }

    fn in_angles<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let open = self.token();
        self.expect("<")?;
        self.with(Context { angles: Angles::Template, ..self.context }, |this| {
            let mut items = Vec::new();
            while if items.is_empty() { !this.is(">") } else { this.eat(",") } {
                items.push(this.nested(&mut item)?);
            }
            if this.eat(">") { Ok(items) } else { Err(this.unclosed(open, ">")) }
        })
    }

    fn template_parameters(&mut self) -> Result<Vec<TemplateParameter>> {
        self.in_angles(Self::template_parameter)
    }

    /// (`template` `<` parameters `>`)? (`class` | `typename`) `...`? name? (`=` type)?, or a function's parameter
    fn template_parameter(&mut self) -> Result<TemplateParameter> {
        let start = self.at;
        let mut kind = TemplateParameterKind::Type;
        if self.eat("template") {
            kind = TemplateParameterKind::Template(
                self.within(self.new_scope(ScopeKind::Template), Self::template_parameters)?,
            );
        }
        let after_name = self.ahead(1 + usize::from(self.ahead(1).is_identifier()));
        if !matches!(self.fixed(), "class" | "typename") || matches!(after_name.fixed(), "::" | "<") {
            return self.value_parameter();
        }
        self.bump();
        let (is_pack, name) = (self.eat("..."), self.eat_identifier());
        if let Some(name) = &name {
            let is_template = matches!(kind, TemplateParameterKind::Template(_));
            self.declare(self.context.scope, &name.text, Entity { is_template, ..Entity::new(Meaning::Type) });
        }
        let default = self.eat("=").then(|| self.type_id().map(TemplateArgument::Type)).transpose()?;
        Ok(TemplateParameter { kind, name, is_pack, default, span: self.span_from(start) })
    }

    fn value_parameter(&mut self) -> Result<TemplateParameter> {
        let parameter = self.parameter()?;
        let (ty, is_pack) = match parameter.ty.kind {
            TypeKind::Expansion(pattern) => (Rc::unwrap_or_clone(pattern), true),
            _ => (parameter.ty, false),
        };
        let default = parameter.default.map(|value| TemplateArgument::Value(Rc::unwrap_or_clone(value)));
        Ok(TemplateParameter {
            kind: TemplateParameterKind::Value(ty),
            name: parameter.name,
            is_pack,
            default,
            span: parameter.span,
        })
    }

    /// At `<`.
    pub(super) fn template_arguments(&mut self) -> Result<Vec<TemplateArgument>> {
        let start = self.at;
        if let Some(known) = self.argument_lists.get(&start) {
            self.at = known.end;
            self.deepest = self.deepest.max(self.depth + known.height);
            return known.arguments.clone();
        }
        // The outcome is kept, so it must not depend on whether this is a trial.
        let arguments =
            self.with(Context { is_trial: false, ..self.context }, |this| this.in_angles(Self::template_argument));
        let known = ArgumentList { arguments: arguments.clone(), end: self.at, height: self.deepest - self.depth };
        self.argument_lists.insert(start, known);
        arguments
    }

    fn template_argument(&mut self) -> Result<TemplateArgument> {
        const ENDS: &[&str] = &[",", ">", "..."];
        let is_lone_unknown = self.start()? == Start::Unknown(self.at + 1) && ENDS.contains(&self.ahead(1).fixed());
        let ty = if is_lone_unknown { Some(self.type_id()?) } else { self.type_before(ENDS, true)? };
        Ok(match ty {
            Some(ty) => TemplateArgument::Type(if self.eat("...") { expansion(ty) } else { ty }),
            None => {
                let start = self.at;
                let value = self.conditional()?;
                TemplateArgument::Value(self.maybe_expanded(value, start))
            }
        })
    }

    /// Refuses `Name(parameters) -> Name<...>;`, with the parser just after the first name.
    pub(super) fn refuse_deduction_guide(&mut self) -> Result<()> {
        let after = self.after_brackets(self.at);
        if self.is("(") && self.token_at(after).is("->") && self.home_kind() == ScopeKind::Namespace {
            return Err(unsupported(self.previous().span, "Name(...) -> Name<...>"));
        }
        Ok(())
    }
}
