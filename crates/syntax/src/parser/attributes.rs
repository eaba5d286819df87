//! Attributes in their GNU, standard, Microsoft and CUDA spellings.

use super::Parser;
use crate::Result;
use crate::token::Kind;
use crate::tree::{Attribute, Expr, ExprKind, Symbol, TemplateArgument};

impl Parser<'_> {
    pub(super) fn at_attribute(&self) -> bool {
        match self.fixed() {
            "[" => self.ahead(1).is("["),
            "__attribute__" | "__declspec" | "alignas" | "__align__" | "__launch_bounds__" | "__noinline__"
            | "__grid_constant__" | "__cluster_dims__" | "__maxnreg__" => true,
            _ => false,
        }
    }

    pub(super) fn attributes(&mut self, out: &mut Vec<Attribute>) -> Result<()> {
        while self.at_attribute() {
            let found = if self.is("[") {
                self.between("[", "]", |this| this.list("[", "]", Self::attribute))?
            } else if self.eat("__attribute__") {
                self.between("(", ")", |this| this.list("(", ")", Self::attribute))?
            } else if self.eat("__declspec") {
                self.list("(", ")", Self::attribute)?
            } else {
                vec![self.attribute()?]
            };
            out.extend(found);
        }
        Ok(())
    }

    /// Where attributes mean nothing to the compiler.
    pub(super) fn skip_attributes(&mut self) -> Result<()> {
        self.attributes(&mut Vec::new())
    }

    /// attribute: (word `::`)? word (`(` arguments `)`)?
    fn attribute(&mut self) -> Result<Attribute> {
        let start = self.at;
        if self.ahead(1).is("::") && self.token().is_identifier() {
            self.at += 2;
        }
        if !matches!(self.token().kind, Kind::Identifier | Kind::Keyword) {
            return Err(self.missing_name());
        }
        let word = self.bump();
        let name = match self.text(word).trim_matches('_') {
            "alignas" | "align" => "aligned",
            other => other,
        };
        let takes_arguments = self.is("(") && !matches!(word.fixed(), "__noinline__" | "__grid_constant__");
        let arguments = if takes_arguments { self.list("(", ")", Self::attribute_argument)? } else { Vec::new() };
        Ok(Attribute { name: Symbol::from(name), arguments, span: self.span_from(start) })
    }

    fn attribute_argument(&mut self) -> Result<Expr> {
        let start = self.at;
        match self.type_before(&[")"], false)? {
            Some(ty) => Ok(Expr::new(ExprKind::AlignOf(Box::new(TemplateArgument::Type(ty))), self.span_from(start))),
            None => self.assignment(),
        }
    }
}
