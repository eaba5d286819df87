//! Lambda expressions.

use std::rc::Rc;

use super::declarators::empty_signature;
use super::scopes::{Entity, Meaning, ScopeKind};
use super::{Body, Parser};
use crate::tree::{
    Capture, CaptureMode, Definition, ExprKind, Function, Ident, Lambda, Name, Operator, Segment, SegmentKind,
    Specifiers,
};
use crate::{Result, unsupported};

impl Parser<'_> {
    /// `[` captures `]` specifiers (parameters specifiers (`->` type)?)? block
    pub(super) fn lambda(&mut self) -> Result<ExprKind> {
        let start = self.at;
        let mut default = None;
        let captures = self.list("[", "]", |this| {
            if matches!(this.fixed(), "=" | "&") && matches!(this.ahead(1).fixed(), "," | "]") {
                default = Some(if this.bump().is("=") { CaptureMode::Copy } else { CaptureMode::Reference });
                return Ok(None);
            }
            this.capture().map(Some)
        })?;
        let captures: Vec<Capture> = captures.into_iter().flatten().collect();
        if self.is("<") {
            return Err(unsupported(self.token().span, "[]<typename T>"));
        }
        let scope = self.new_scope(ScopeKind::Block);
        captures.iter().for_each(|capture| self.declare(scope, &capture.name.text, Entity::new(Meaning::Value)));
        let function = self.within(scope, |this| this.nested(|this| this.call_operator(start)))?;
        Ok(ExprKind::Lambda(Rc::new(Lambda { default, captures, function })))
    }

    /// `*`? `this` | `&`? name (`...` | initializer)?
    fn capture(&mut self) -> Result<Capture> {
        let copies_object = self.is("*") && self.ahead(1).is("this");
        self.at += usize::from(copies_object);
        let mode = if self.eat("&") || (self.is("this") && !copies_object) {
            CaptureMode::Reference
        } else {
            CaptureMode::Copy
        };
        if self.is("this") {
            let this = self.bump();
            return Ok(Capture { name: Ident { text: self.text(this).clone(), span: this.span }, mode, init: None });
        }
        let name = self.identifier()?;
        self.eat("...");
        Ok(Capture { name, mode, init: self.initializer()? })
    }

    fn call_operator(&mut self, start: usize) -> Result<Rc<Function>> {
        let mut specifiers = Specifiers::default();
        self.lambda_specifiers(&mut specifiers)?;
        let mut signature = if self.is("(") { self.parameters()? } else { empty_signature(self.span_from(start)) };
        self.lambda_specifiers(&mut specifiers)?;
        self.function_qualifiers(&mut signature)?;
        self.lambda_specifiers(&mut specifiers)?;
        self.trailing_result(&mut signature)?;
        signature.is_const = !std::mem::take(&mut specifiers.is_mutable);
        let span = self.span_from(start);
        if !self.is("{") {
            return Err(self.missing("{"));
        }
        let definition = Definition::Body(Body::parsed(self.code(self.context.scope)?));
        let segment = Segment { kind: SegmentKind::Operator(Operator::Call), arguments: None, span };
        let name = Name { global: false, segments: vec![segment], span };
        Ok(Rc::new(Function { specifiers, name, signature: Rc::new(signature), definition, span }))
    }

    fn lambda_specifiers(&mut self, specifiers: &mut Specifiers) -> Result<()> {
        loop {
            self.attributes(&mut specifiers.attributes)?;
            match self.fixed() {
                "__device__" => specifiers.is_device = true,
                "__host__" => specifiers.is_host = true,
                "mutable" => specifiers.is_mutable = true,
                "constexpr" => specifiers.is_constexpr = true,
                _ => return Ok(()),
            }
            self.bump();
        }
    }
}
