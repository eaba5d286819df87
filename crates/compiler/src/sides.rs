//! CUDA's rules on what host code and device code may use. The library picks its side for itself.

use base::{Problem, Severity, Span, message};
use ir::visit::{Node, walk};
use ir::{ExprKind, PlaceKind, Side, Storage};
use rustc_hash::FxHashSet;
use syntax::tree::{BinaryOp, Operator};

use crate::compiler::Compiler;
use crate::declare::{FnId, GlobalId};
use crate::error::mistake;
use crate::names::Key;
use crate::types::Ty;

impl Compiler<'_> {
    /// A function for both sides is checked for each side that calls it. Its mistakes are warnings, as in nvcc.
    pub fn check_sides(&mut self, functions: &[FnId], only: Option<Side>) {
        let sided = functions.iter().rev().filter_map(|&id| Some((id, self.functions[id].side()?)));
        let mut waiting: Vec<_> = sided.filter(|&(_, side)| only.is_none_or(|only| only == side)).collect();
        let (mut seen, mut lines) = (FxHashSet::default(), FxHashSet::default());
        while let Some((id, side)) = waiting.pop() {
            let function = &self.functions[id];
            let Some(code) =
                function.code.clone().filter(|_| !self.is_library(function.span) && seen.insert((id, side)))
            else {
                continue;
            };
            let severity = if function.side().is_some() { Severity::Error } else { Severity::Warning };
            let mut problems = Vec::new();
            walk(&code.body, &mut |node| match node {
                Node::Expr(ir::Expr { kind: ExprKind::Call(call), span, .. }) => {
                    let ExprKind::Function(callee) = call.callee.kind else { return };
                    let callee = FnId::new(callee.index());
                    match self.functions[callee].side() {
                        None => waiting.push((callee, side)),
                        Some(own) => problems.extend((own != side).then(|| self.call_from(side, callee, *span))),
                    }
                }
                Node::Place(ir::Place { kind: PlaceKind::Global(global), span, .. }) => {
                    problems.extend(self.use_from(side, GlobalId::new(global.index()), *span));
                }
                _ => {}
            });
            for problem in problems {
                let span = problem.spans[0];
                if !self.is_library(span) && lines.insert((span.file, self.sources.line(span))) {
                    self.report(problem.with_severity(severity).into());
                }
            }
        }
    }

    fn call_from(&self, side: Side, id: FnId, span: Span) -> Problem {
        let (callee, name) = (&self.functions[id], self.function_name(id));
        let is_library = self.is_library(callee.span);
        let is_lambda = callee.class.is_some_and(|class| self.classes[class].closure.is_some());
        let message = match (side, callee.class) {
            (Side::Host, _) if is_library => message!("device-library-on-host", name = name),
            (Side::Host, _) => message!("device-function-on-host", name = name),
            _ if is_library && callee.key == Key::Operator(Operator::Binary(BinaryOp::ShiftLeft)) => {
                message!("stream-on-device")
            }
            (_, Some(class)) if is_library => {
                message!("host-class-on-device", name = self.type_name(Ty::of_class(class)))
            }
            _ if is_library => message!("host-library-on-device", name = name),
            _ if is_lambda => message!("host-lambda-on-device"),
            _ => message!("host-function-on-device", name = name),
        };
        mistake(span, message).also_at(callee.span)
    }

    fn use_from(&self, side: Side, id: GlobalId, span: Span) -> Option<Problem> {
        let global =
            Some(&self.globals[id]).filter(|global| !global.is_on_both_sides && !global.data.name.is_empty())?;
        let name = global.data.name.as_str();
        let message = match (side, global.data.storage) {
            (Side::Device, Storage::Host) => message!("host-variable-on-device", name = name),
            (Side::Host, Storage::Coordinates(_)) => message!("coordinates-on-host", name = name),
            _ => return None,
        };
        Some(mistake(span, message).also_at(global.data.span))
    }
}
