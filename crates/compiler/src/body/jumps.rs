//! `break`, `continue`, `goto` and `case`, as the IR's labelled blocks.
//!
//! Labels cut a list of statements into pieces. Each piece but the last ends a block that began at the top of the
//! list, so a forward `goto` is a break. If any `goto` goes backward, the whole list is a loop, and a variable says
//! at which label its next turn begins.

use base::{Span, limits, message};
use ir::{Case, Expr, Label, LocalId, Scalar, Stmt};
use syntax::tree::{self, StmtKind, Symbol};

use super::{Frame, all_statements};
use crate::code;
use crate::compiler::Compiler;
use crate::error::{Res, error, mistake, unsupported};
use crate::types::Ty;

/// Each way out of a scope gets its own copy of the code that destroys a variable.
const STEPS_PER_CLEANUP: usize = 4;

#[derive(Clone, Copy)]
pub struct Target {
    label: Label,
    /// How many of the frame's cleanups are still pending there.
    cleanups: usize,
}

/// The `goto` labels of one list of statements.
pub struct LabelScope {
    labels: Vec<(Symbol, Target)>,
    /// How many of them are behind the statement being compiled.
    passed: usize,
    /// Starts the list again.
    again: Label,
    /// Holds the number of the label to go on from, counting from one.
    resume_at: Option<LocalId>,
}

/// What begins a piece of a list.
#[derive(PartialEq)]
enum Mark {
    Label(Label),
    Case(u64),
    Default,
}

type Pieces = Vec<(Mark, Vec<Stmt>)>;

impl Compiler<'_> {
    fn new_target(&mut self) -> Target {
        self.frame.label_count += 1;
        Target { label: Label(self.frame.label_count), cleanups: self.frame.cleanups.len() }
    }

    fn labelled(&self, label: Label, body: Vec<Stmt>) -> Vec<Stmt> {
        if self.frame.used_labels.contains(&label) { vec![Stmt::Block { label, body }] } else { body }
    }

    fn break_to(&mut self, label: Label) -> Stmt {
        self.frame.used_labels.insert(label);
        Stmt::Break(label)
    }

    /// Destroys the variables declared since there were `kept` cleanups.
    pub(super) fn leave_scopes(&mut self, kept: usize, out: &mut Vec<Stmt>) {
        self.owe(STEPS_PER_CLEANUP * (self.frame.cleanups.len() - kept));
        out.extend(self.frame.cleanups[kept..].iter().rev().flatten().cloned());
    }

    pub(super) fn breakable(&mut self, out: &mut Vec<Stmt>, work: impl FnOnce(&mut Self, &mut Vec<Stmt>)) {
        self.with_target(|frame| &mut frame.breaks, out, work);
    }

    pub(super) fn continuable(&mut self, out: &mut Vec<Stmt>, work: impl FnOnce(&mut Self, &mut Vec<Stmt>)) {
        self.with_target(|frame| &mut frame.continues, out, work);
    }

    fn with_target(
        &mut self,
        stack: fn(&mut Frame) -> &mut Vec<Target>,
        out: &mut Vec<Stmt>,
        work: impl FnOnce(&mut Self, &mut Vec<Stmt>),
    ) {
        let (target, mut body) = (self.new_target(), Vec::new());
        stack(&mut self.frame).push(target);
        work(self, &mut body);
        stack(&mut self.frame).pop();
        out.extend(self.labelled(target.label, body));
    }

    pub(super) fn jump(&mut self, target: Option<Target>, keyword: &str, span: Span, out: &mut Vec<Stmt>) -> Res<()> {
        let Some(target) = target else { return error(span, message!("jump-misplaced", keyword = keyword)) };
        self.leave_scopes(target.cleanups, out);
        out.push(self.break_to(target.label));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn goto(&mut self, name: &tree::Ident, out: &mut Vec<Stmt>) -> Res<()> {
        let position = |scope: &LabelScope| scope.labels.iter().position(|(label, _)| *label == name.text);
        let mut scopes = self.frame.label_scopes.iter().enumerate().rev();
        let Some((depth, index)) = scopes.find_map(|(depth, scope)| Some((depth, position(scope)?))) else {
            return self.unreachable_label(name);
        };
        let scope = &self.frame.label_scopes[depth];
        let mut target = scope.labels[index].1;
        if index < scope.passed {
            target.label = scope.again;
            let resume_at = scope.resume_at.unwrap_or_else(|| self.new_local("", Ty::INT, name.span));
            self.frame.label_scopes[depth].resume_at = Some(resume_at);
            out.push(code::store(
                self.local_place(resume_at, name.span),
                Expr::constant(index as u64 + 1, Scalar::I32, name.span),
            ));
        }
        self.jump(Some(target), "goto", name.span, out)
    }

    fn unreachable_label(&self, name: &tree::Ident) -> Res<()> {
        let body = self.frame.function.and_then(|id| self.functions[id].tree()).map(|tree| &tree.definition);
        let code = if let Some(tree::Definition::Body(body)) = body { body.code().ok() } else { None };
        let mut statements = all_statements(code.into_iter().flat_map(|code| &code.block.statements));
        match statements.any(|statement| matches!(statement, StmtKind::Label(label) if label.text == name.text)) {
            true => unsupported(name.span, message!("feature-goto-into-block")),
            false => error(name.span, message!("label-missing", name = &*name.text)),
        }
    }

    /// The statements of a block, in the current scope.
    pub(super) fn sequence(&mut self, statements: &[tree::Stmt], out: &mut Vec<Stmt>) {
        if !statements.iter().any(|statement| matches!(statement.kind, StmtKind::Label(_))) {
            return statements.iter().for_each(|statement| self.statement(statement, out));
        }
        let (first, pieces, scope) = self.cut(statements, None);
        out.extend(self.join(first, pieces, &scope));
    }

    pub(super) fn switch_body(
        &mut self,
        value: Expr,
        header: Option<Span>,
        statements: &[tree::Stmt],
        out: &mut Vec<Stmt>,
    ) {
        // Nothing runs before the first label.
        let (_, mut pieces, scope) = self.cut(statements, value.ty);
        let has_labels = !scope.labels.is_empty();
        let mut cases: Vec<Case> = Vec::new();
        for (mark, body) in pieces.iter_mut().filter(|(mark, _)| !matches!(mark, Mark::Label(_))) {
            if cases.last().is_none_or(|case| !case.body.is_empty()) {
                cases.push(Case { values: Vec::new(), is_default: false, body: Vec::new() });
            }
            let last = cases.len() - 1;
            match *mark {
                Mark::Case(value) => cases[last].values.push(value),
                _ => cases[last].is_default = true,
            }
            // Beside `goto` labels, a case is one more label that the switch jumps to.
            cases[last].body = if has_labels {
                let label = self.new_target().label;
                *mark = Mark::Label(label);
                vec![self.break_to(label)]
            } else {
                std::mem::take(body)
            };
        }
        let switch = Stmt::Switch { value, cases, header };
        if !has_labels {
            return out.push(switch);
        }
        let end = self.new_target().label;
        let first = vec![switch, self.break_to(end)];
        let joined = self.join(first, pieces, &scope);
        out.extend(self.labelled(end, joined));
    }

    /// Compiles statements, and cuts them at labels, and at cases if `switch` is the type of their values.
    fn cut(&mut self, mut statements: &[tree::Stmt], switch: Option<Scalar>) -> (Vec<Stmt>, Pieces, LabelScope) {
        let count = |is_counted: fn(&StmtKind) -> bool| statements.iter().filter(|it| is_counted(&it.kind)).count();
        let levels = match count(|kind| matches!(kind, StmtKind::Label(_))) {
            0 => 0,
            labels => labels + count(|kind| matches!(kind, StmtKind::Case(_) | StmtKind::Default)),
        };
        self.frame.chained += levels;
        if levels > 0 && self.frame.chained > limits::NESTING_DEPTH {
            self.give_up::<()>(statements[0].span, message!("label-limit", limit = limits::NESTING_DEPTH)).ok();
            statements = &[];
        }
        let mut labels: Vec<(Symbol, Target)> = Vec::new();
        for statement in statements {
            if let StmtKind::Label(name) = &statement.kind {
                if labels.iter().any(|(label, _)| *label == name.text) {
                    self.report(mistake(name.span, message!("declared-twice", name = &*name.text)).into());
                }
                labels.push((name.text.clone(), self.new_target()));
            }
        }
        let (again, depth) = (self.new_target().label, self.frame.label_scopes.len());
        self.frame.label_scopes.push(LabelScope { labels, passed: 0, again, resume_at: None });
        let (mut first, mut pieces) = (Vec::new(), Pieces::new());
        for statement in statements {
            let scope = &mut self.frame.label_scopes[depth];

            scope.labels[scope.passed..].iter_mut().for_each(|(_, target)| target.cleanups = self.frame.cleanups.len());
            let mark = match (&statement.kind, switch) {
                (StmtKind::Label(_), _) => {
                    scope.passed += 1;
                    Ok(Mark::Label(scope.labels[scope.passed - 1].1.label))
                }
                (StmtKind::Case(_) | StmtKind::Default, Some(scalar)) => self.case_mark(statement, scalar, &pieces),
                _ => {
                    self.statement(statement, pieces.last_mut().map_or(&mut first, |(_, body)| body));
                    continue;
                }
            };
            pieces.extend(self.recover(mark).map(|mark| (mark, Vec::new())));
        }
        self.frame.chained -= levels;
        (first, pieces, self.frame.label_scopes.remove(depth))
    }

    fn case_mark(&mut self, statement: &tree::Stmt, scalar: Scalar, earlier: &Pieces) -> Res<Mark> {
        let mark = match &statement.kind {
            StmtKind::Case(value) => Mark::Case(scalar.normalize(self.constant_integer(value)? as u64)),
            _ => Mark::Default,
        };
        if earlier.iter().any(|(other, _)| *other == mark) {
            return error(statement.span, message!("case-twice", case = self.quote(statement.span)));
        }
        Ok(mark)
    }

    fn join(&mut self, first: Vec<Stmt>, pieces: Pieces, scope: &LabelScope) -> Vec<Stmt> {
        let mut body = Vec::new();
        let resume_at = scope.resume_at.map(|local| (local, self.frame.locals[local.index()].span));
        if let Some((local, span)) = resume_at {
            let case = |(value, (_, target)): (u64, &(Symbol, Target))| Case {
                values: vec![value],
                is_default: false,
                body: vec![self.break_to(target.label)],
            };
            let cases = (1..).zip(&scope.labels).map(case).collect();
            body.push(Stmt::Switch { value: self.load_local(local, Scalar::I32, span), cases, header: None });
        }
        body.extend(first);
        for (mark, piece) in pieces {
            if let Mark::Label(label) = mark {
                body = self.labelled(label, body);
            }
            body.extend(piece);
        }
        let Some((local, span)) = resume_at else { return body };
        let end = self.new_target().label;
        body.push(self.break_to(end));
        let repeat = code::repeat(None, self.labelled(scope.again, body), Vec::new());
        self.labelled(end, vec![code::declare(local, Expr::constant(0, Scalar::I32, span)), repeat])
    }
}
