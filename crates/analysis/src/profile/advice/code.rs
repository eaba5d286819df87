//! Advice on a kernel's own lines.

use base::{Span, message};
use estimate::Change;
use ir::visit::{Node, walk};
use ir::{ExprKind, Scalar, Stmt};
use vm::{AccessTotals, Space};

use super::Finding;
use crate::model::AdviceKind;
use crate::profile::largest_first;
use crate::profile::launch::Estimated;
use crate::profile::units::{percentage, rounded};
use crate::text;
use crate::timeline::{extent_of, header_of};

/// Of a kernel's wasteful accesses, and of its divergent branches, only the worst are tried.
const TRIED: usize = 16;

fn same_line(it: &Estimated<'_>, one: Span, other: Span) -> bool {
    one.file == other.file && it.run.sources.line(one) == it.run.sources.line(other)
}

fn walk_users_code<'a>(it: &Estimated<'a>, visit: &mut dyn FnMut(Node<'a>)) {
    let functions = it.run.module.functions.iter().filter(|(_, function)| !function.is_library);
    functions.filter_map(|(_, function)| function.body.as_deref()).for_each(|body| walk(body, visit));
}

/// One for each line and memory space, which names its worst access.
pub fn accesses(it: &Estimated<'_>) -> Vec<Finding> {
    let is_wasteful =
        |totals: &&AccessTotals| matches!(totals.space, Space::Global | Space::Shared) && totals.units > totals.ideal;
    let wasteful = it.launch.profile.accesses.iter().filter(is_wasteful).collect();
    let mut left = largest_first(wasteful, |totals| (totals.units - totals.ideal) as f64);
    let mut findings = Vec::new();
    while let Some(&worst) = left.first().filter(|_| findings.len() < TRIED) {
        let is_beside =
            |other: &mut &AccessTotals| other.space == worst.space && same_line(it, other.site.span, worst.site.span);
        let changes: Vec<_> =
            left.extract_if(.., is_beside).map(|totals| Change::IdealAccess(totals.site.span)).collect();
        let (array, code) = (text::code(it.run.sources, worst.site.array), text::code(it.run.sources, worst.site.span));
        let [cost, ideal] = [worst.units, worst.ideal].map(|units| rounded(units as f64 / worst.requests as f64));
        let (kind, action, evidence) = match worst.space {
            Space::Shared => (
                AdviceKind::BankConflicts,
                message!("advice-banks", array = array),
                message!("advice-banks-evidence", code = code, cost = cost, ideal = ideal),
            ),
            _ if it.run.gpu.transaction_bytes(worst.site.kind == vm::AccessKind::Load)
                != Some(it.run.gpu.sector_bytes) =>
            {
                let [cost, ideal] = [cost, ideal].map(|sectors| (sectors * it.run.gpu.sector_bytes as f64).round());
                let evidence = message!("advice-coalesce-bytes", code = code, cost = cost, ideal = ideal);
                (AdviceKind::Uncoalesced, message!("advice-coalesce", array = array), evidence)
            }
            _ => (
                AdviceKind::Uncoalesced,
                message!("advice-coalesce", array = array),
                message!("advice-coalesce-evidence", code = code, cost = cost, ideal = ideal),
            ),
        };
        findings.push(Finding { kind, span: worst.site.span, action, evidence, gain: it.gain(&changes) });
    }
    findings
}

/// A branch is blamed only for what the branches inside it leave.
pub fn divergence(it: &Estimated<'_>) -> Vec<Finding> {
    let profile = &it.launch.profile;
    let divergent = profile.branches.iter().filter(|branch| branch.divergent > 0).collect();
    let mut branches: Vec<_> = largest_first(divergent, |branch| branch.divergent as f64);
    branches.truncate(TRIED);
    // Each with its whole statement, and whether that is a loop.
    let mut statements: Vec<_> = branches.iter().map(|branch| (branch.span, false)).collect();
    walk_users_code(it, &mut |node| {
        if let Some(at) = header_of(node).and_then(|span| branches.iter().position(|branch| branch.span == span)) {
            statements[at] = (extent_of(node, branches[at].span), matches!(node, Node::Stmt(Stmt::Loop(_))));
        }
    });
    let finding = |(branch, &(whole, is_loop)): (&&vm::BranchTotals, &(Span, bool))| {
        let inner = statements.iter().filter(|(other, _)| *other != whole && whole.contains(*other));
        let inner: Vec<_> = inner.map(|&(other, _)| Change::NoDivergence(other)).collect();
        let gain = it.gain(&[Change::NoDivergence(whole)]) - it.gain(&inner);
        let steps = profile.steps.iter().filter(|step| step.span != branch.span && whole.contains(step.span));
        let (lanes, runs) = steps.fold((0, 0), |(lanes, runs), step| (lanes + step.lanes, runs + step.executions));
        let lanes = percentage(lanes as f64 / (runs.max(1) * u64::from(it.run.gpu.warp_width)) as f64);
        let (code, form) = (text::code(it.run.sources, branch.span), if is_loop { "loop" } else { "branch" });
        let split = percentage(branch.divergent as f64 / branch.executions as f64);
        let evidence = message!("advice-divergence-evidence", code = code, split = split, lanes = lanes);
        let action = message!("advice-divergence", form = form);
        Finding { kind: AdviceKind::Divergence, span: branch.span, action, evidence, gain }
    };
    branches.iter().zip(&statements).map(finding).collect()
}

/// Arithmetic in `double` on a line that names no `double` variable and does not spell the word.
pub fn doubles(it: &Estimated<'_>) -> Option<Finding> {
    let (sources, all) = (it.run.sources, it.estimate.operations.fp64);
    if all == 0.0 {
        return None;
    }
    let (mut meant, mut literals) = (Vec::new(), Vec::new());
    walk_users_code(it, &mut |node| match node {
        Node::Stmt(Stmt::Declare { value: Some(expr), .. }) if expr.ty == Some(Scalar::F64) => meant.push(expr.span),
        Node::Expr(expr) if expr.ty == Some(Scalar::F64) => match expr.kind {
            ExprKind::Load(_) | ExprKind::Store { .. } | ExprKind::Update { .. } => meant.push(expr.span),
            _ if sources.text(expr.span).contains("double") => meant.push(expr.span),
            ExprKind::Constant(_) => literals.push(expr.span),
            _ => {}
        },
        _ => {}
    });
    let mut lines = it.workload.lines(sources);
    lines.retain(|line| line.operations.fp64 > 0.0 && !meant.iter().any(|&span| same_line(it, span, line.span)));
    let accidental: f64 = lines.iter().map(|line| line.operations.fp64).sum();
    let worst =
        lines.iter().reduce(|best, line| if line.operations.fp64 > best.operations.fp64 { line } else { best })?;
    let is_plain =
        |text: &str| text.contains(['.', 'e']) && text.bytes().all(|it| it.is_ascii_digit() || b".e-".contains(&it));
    let literal = literals.into_iter().find(|&span| same_line(it, span, worst.span) && is_plain(sources.text(span)));
    let action = match literal {
        Some(span) => message!("advice-double-literal", literal = sources.text(span)),
        None => message!("advice-double"),
    };
    let (gpu, slowdown) = (it.run.gpu.short_name, it.run.gpu.fp64_slowdown?);
    Some(Finding {
        kind: AdviceKind::AccidentalDouble,
        span: literal.unwrap_or(worst.span),
        action,
        evidence: message!("advice-double-evidence", operations = accidental.round(), gpu = gpu, slowdown = slowdown),
        gain: it.gain(&[Change::DoublesAsFloats]) * accidental / all,
    })
}
