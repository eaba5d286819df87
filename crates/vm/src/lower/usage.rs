//! What a function does with its locals, which decides where each can live.

use ir::visit::Node;
use ir::{ExprKind, Function, LocalId, Module, Place, PlaceKind, Stmt};

#[derive(Clone, Copy, Default)]
pub(super) struct LocalUsage {
    /// It is not a scalar, or is used through its address.
    pub in_memory: bool,
    /// It is assigned after its declaration, or its address is taken.
    pub may_change: bool,
    /// Lanes that are elsewhere may hold a value in it while others run its declaration.
    pub is_redeclared: bool,
    is_declared: bool,
    /// The number of the innermost loop around its declaration.
    declared_in: Option<usize>,
}

pub(super) struct Usage {
    pub locals: Vec<LocalUsage>,
    pub nodes: usize,
    pub returns: usize,
    open_loops: Vec<usize>,
}

impl Usage {
    pub fn of(module: &Module, function: &Function) -> Self {
        let unused = |(_, local): (_, &ir::Local)| LocalUsage {
            in_memory: module.types.scalar(local.ty).is_none(),
            ..LocalUsage::default()
        };
        let locals = function.locals.iter().map(unused).collect();
        let mut usage = Self { locals, nodes: 0, returns: 0, open_loops: Vec::new() };
        function.body.iter().flatten().for_each(|stmt| usage.visit(Node::Stmt(stmt)));
        usage
    }

    fn visit(&mut self, node: Node<'_>) {
        self.nodes += 1;
        let outer_loops = self.open_loops.len();
        match node {
            Node::Stmt(Stmt::Loop(_)) => self.open_loops.push(self.nodes),
            Node::Stmt(Stmt::Return(_)) => self.returns += 1,
            Node::Stmt(Stmt::Declare { local, .. }) => self.declare(*local),
            Node::Stmt(Stmt::Zero(place)) => self.note(place, true, true),
            Node::Stmt(Stmt::Copy { to, from }) => {
                self.note(to, true, true);
                self.note(from, true, false);
            }
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Address(place) => self.note(place, true, true),
                ExprKind::Store { place, .. } | ExprKind::Update { place, .. } => self.note(place, false, true),
                _ => {}
            },
            Node::Place(place) => self.note(place, !matches!(place.kind, PlaceKind::Local(_)), false),
            Node::Stmt(_) => {}
        }
        node.children(&mut |child| self.visit(child));
        self.open_loops.truncate(outer_loops);
    }

    fn declare(&mut self, local: LocalId) {
        let usage = &mut self.locals[local.index()];
        usage.is_redeclared |= usage.is_declared;
        usage.is_declared = true;
        usage.declared_in = self.open_loops.last().copied();
    }

    fn note(&mut self, place: &Place, needs_memory: bool, changes: bool) {
        let PlaceKind::Local(local) = place.root().kind else { return };
        let usage = &mut self.locals[local.index()];
        usage.in_memory |= needs_memory;
        usage.may_change |= changes;
        // A backward `goto` makes a loop that variables outlive.
        usage.is_redeclared |= usage.declared_in.is_some_and(|repeat| !self.open_loops.contains(&repeat));
    }
}

/// Whether evaluating `node` may assign to a variable in a register.
pub(super) fn assigns_variable(node: Node<'_>) -> bool {
    any_expr(node, |kind| match kind {
        ExprKind::Store { place, .. } | ExprKind::Update { place, .. } => matches!(place.kind, PlaceKind::Local(_)),
        _ => false,
    })
}

pub(super) fn any_expr(node: Node<'_>, test: impl Fn(&ExprKind) -> bool) -> bool {
    let mut found = false;
    node.walk(&mut |node| found |= matches!(node, Node::Expr(expr) if test(&expr.kind)));
    found
}
