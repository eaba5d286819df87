//! What the page and the back ends rely on in the IR.

use ir::visit::{Node, walk};
use ir::{ExprKind, Stmt};

use crate::{Outcome, compile};

/// The source text of the nodes that `pick` chooses in the first function.
fn texts(outcome: &Outcome, pick: impl Fn(Node<'_>) -> Option<base::Span>) -> Vec<&str> {
    let (_, function) = outcome.module().functions.iter().next().unwrap();
    let mut found = Vec::new();
    walk(function.body.as_ref().unwrap(), &mut |node| found.extend(pick(node).map(|span| outcome.sources.text(span))));
    found
}

#[test]
fn without_main_the_kernels_remain_and_the_templates_are_listed() {
    let outcome = compile(&["namespace ns { enum Mode { A }; template <class T, int N = 4> __global__ void scale(T*) {} }
         __global__ void __launch_bounds__(2 * 64) copy(const long long* __restrict__ in, float out[][16], ns::Mode mode) {}"]);
    let module = outcome.module();
    let (_, copy) = module.functions.iter().next().unwrap();
    assert_eq!((module.entry, module.functions.len(), copy.max_threads), (None, 1, Some(128)));
    assert_eq!(copy.parameter_types, ["const long long*", "float (*)[16]", "ns::Mode"]);
    assert_eq!(
        copy.parameters.iter().map(|&local| &copy.locals[local].name).collect::<Vec<_>>(),
        ["in", "out", "mode"]
    );
    let template = &module.kernel_templates[0];
    let parameters: Vec<_> =
        template.parameters.iter().map(|each| (&*each.name, each.is_type, each.has_default)).collect();
    assert_eq!((&*template.name, parameters), ("ns::scale", vec![("T", true, false), ("N", false, true)]));
}

#[test]
fn spans_give_back_the_users_own_words() {
    let outcome = compile(&["constexpr int TILE = 16;
        __global__ void k(float* out, int n) {
            __shared__ float tile[TILE][TILE];
            for (int i = 0; (i < n); ++i) // turns (all)
                if ((i + 1) % 2) out[i * TILE] = tile[i][i];
            do n--; while (n);
        }"]);
    let header = |node: Node<'_>| match node {
        Node::Stmt(Stmt::If { header, .. }) => *header,
        Node::Stmt(Stmt::Loop(repeat)) => repeat.header,
        _ => None,
    };
    assert_eq!(texts(&outcome, header), ["for (int i = 0; (i < n); ++i)", "if ((i + 1) % 2)", "while (n)"]);
    let constant = |node: Node<'_>| {
        if let Node::Expr(value) = node {
            value.as_constant().filter(|&bits| bits == 16).map(|_| value.span)
        } else {
            None
        }
    };
    assert_eq!(texts(&outcome, constant), ["TILE"]);
    let element = |node: Node<'_>| match node {
        Node::Place(place) if outcome.module().types.scalar(place.ty) == Some(ir::Scalar::F32) => Some(place.span),
        _ => None,
    };
    assert_eq!(texts(&outcome, element), ["tile[i][i]", "out[i * TILE]"]);
}

#[test]
fn reading_a_result_takes_no_address() {
    let outcome = compile(&["__global__ void k(float4* out, int a, int b) {
            a = b = (a < b ? a : b) + (++a, b) + (a += 2);
            out[a] = out[b];
            int& alias = (b = 1);
        }"]);
    let address = |node: Node<'_>| {
        if let Node::Expr(ir::Expr { kind: ExprKind::Address(place), .. }) = node { Some(place.span) } else { None }
    };
    assert_eq!(texts(&outcome, address), ["b"]);
}
