//! The assignments by which the selected thread gets from its coordinates to its element.

use vm::ValueRole;

use crate::expression::{Definition, Node};
use crate::focus::{Focus, Placed};
use crate::model::{BracketPart, Formula, Term};
use crate::text;

const MOST_FORMULAS: usize = 6;

/// The definitions behind a store's subscripts, then the subscripts themselves.
pub fn leading_to(focus: &Focus<'_>, store: &Placed<'_>) -> Vec<Formula> {
    let indices = focus.indices(store);
    let mut chain = Chain { focus, seen: Vec::new(), formulas: Vec::new() };
    for index in indices.into_iter().filter(|index| index.role() != ValueRole::Constant) {
        chain.follow(index, 0);
        let is_named = index.role() == ValueRole::Variable && !is_coordinate(index.text());
        if !is_named && let Some(value) = index.spelled(focus.lane) {
            chain.formulas.push(Formula { terms: terms(focus, index), name: None, value });
        }
    }
    shortened(chain.formulas)
}

/// For a thread that has no element: the integers that it derives from its coordinates, or else those alone.
pub fn from_coordinates(focus: &Focus<'_>, thread: [u32; 3]) -> Vec<Formula> {
    let mut formulas: Vec<Formula> = Vec::new();
    let nodes = (0..focus.record.statements.len()).flat_map(|at| Node::all(focus, at));
    for node in nodes.filter(|node| node.is_assignment() && node.value().integer(focus.lane).is_some()) {
        let is_known = |name: &str| formulas.iter().any(|formula| formula.name.as_deref() == Some(name));
        let Some(definition) = node.as_definition().filter(|_| !is_known(node.text()) && text::is_name(node.text()))
        else {
            continue;
        };
        let mut leaves = definition.source.into_iter().flat_map(Node::leaves);
        if definition.operator.is_none() && leaves.any(|leaf| is_coordinate(leaf.text()) || is_known(leaf.text())) {
            formulas.extend(formula(focus, &definition));
        }
        if formulas.len() == MOST_FORMULAS {
            break;
        }
    }
    if formulas.is_empty() {
        let shape = focus.layout.shape;
        for (name, index, size) in [("blockIdx", focus.selection.block, shape.grid), ("threadIdx", thread, shape.block)]
        {
            formulas.extend((0..3).filter(|&axis| axis == 0 || size[axis] > 1).map(|axis| Formula {
                terms: Vec::new(),
                name: Some(format!("{name}.{}", ["x", "y", "z"][axis])),
                value: index[axis].to_string(),
            }));
        }
    }
    formulas
}

fn is_coordinate(text: &str) -> bool {
    text.starts_with("threadIdx") || text.starts_with("blockIdx")
}

/// Where there are too many, those that only rename go first, and then those in the middle.
fn shortened(mut formulas: Vec<Formula>) -> Vec<Formula> {
    if formulas.len() > MOST_FORMULAS {
        formulas.retain(|formula| formula.terms.len() > 1);
    }
    if formulas.len() > MOST_FORMULAS {
        formulas.drain(MOST_FORMULAS / 2..formulas.len() - MOST_FORMULAS / 2);
    }
    formulas
}

struct Chain<'a> {
    focus: &'a Focus<'a>,
    seen: Vec<Node<'a>>,
    formulas: Vec<Formula>,
}

impl<'a> Chain<'a> {
    /// Adds the definitions of an expression's variables, each after those that it needs.
    fn follow(&mut self, expression: Node<'a>, depth: usize) {
        let lane = self.focus.lane;
        let variables = expression.leaves().into_iter().flat_map(|leaf| match leaf.role() {
            ValueRole::Element => leaf.operands().into_iter().flat_map(Node::leaves).collect(),
            _ => vec![leaf],
        });
        let mut definitions: Vec<_> =
            variables.filter(|leaf| !leaf.is_pointer()).filter_map(|leaf| leaf.definition(lane)).collect();
        definitions.sort_by_key(|definition| (definition.assigned.statement, definition.assigned.span()));
        if let Some(result) = expression.returned(lane).filter(|_| depth <= MOST_FORMULAS) {
            self.follow(result, depth + 1);
            let (terms, name) = (terms(self.focus, result), Some(expression.code()));
            self.formulas.extend(result.spelled(lane).map(|value| Formula { terms, name, value }));
        }
        for definition in definitions {
            // A loop's counter is shown where it started and where it last moved.
            let history = || definition.assigned.earlier_assignments(lane).filter_map(Node::as_definition);
            if let Some(start) = definition.operator.and_then(|_| history().find(|earlier| earlier.operator.is_none()))
            {
                self.add(&start, depth);
            }
            self.add(&definition, depth);
        }
    }

    fn add(&mut self, definition: &Definition<'a>, depth: usize) {
        let is_constant = definition.operator.is_none()
            && definition.source.is_some_and(|source| source.role() == ValueRole::Constant);
        if is_constant || depth > MOST_FORMULAS || self.seen.contains(&definition.assigned) {
            return;
        }
        self.seen.push(definition.assigned);
        if let Some(source) = definition.source {
            self.follow(source, depth + 1);
        }
        self.formulas.extend(formula(self.focus, definition));
    }
}

fn formula(focus: &Focus<'_>, definition: &Definition<'_>) -> Option<Formula> {
    let Definition { assigned, source, operator } = *definition;
    let one = || vec![Term { code: "1".into(), value: Some("1".into()), bracket: None }];
    let mut terms = source.map_or_else(one, |source| terms(focus, source));
    if let Some(operator) = operator {
        // After a gap in the recording, the assignment that is found is not the last one made.
        let old = assigned
            .earlier_assignments(focus.lane)
            .next()
            .filter(|_| !focus.statement(assigned.statement).after_gap)?;
        if terms.len() > 1 && operator != "+" {
            terms.insert(0, symbol("("));
            terms.push(symbol(")"));
        }
        terms.splice(0..0, [operand(old, focus.lane), symbol(operator)]);
    }
    Some(Formula { terms, name: Some(assigned.code()), value: assigned.spelled(focus.lane)? })
}

fn terms(focus: &Focus<'_>, expression: Node<'_>) -> Vec<Term> {
    let span = expression.span();
    let mut terms = Vec::new();
    let mut from = span.start;
    let gap = |start, end| {
        Some(text::between(focus.sources, span, start, end)).filter(|gap| !gap.trim().is_empty()).map(symbol)
    };
    for leaf in expression.leaves() {
        terms.extend(gap(from, leaf.span().start));
        terms.push(operand(leaf, focus.lane));
        from = leaf.span().end;
    }
    terms.extend(gap(from, span.end));
    terms
}

fn symbol(source: &str) -> Term {
    Term { code: text::tidy(source).replace('*', "×").replace('-', "−"), value: None, bracket: None }
}

fn operand(node: Node<'_>, lane: usize) -> Term {
    let bracket = node.text().split_once('.').and_then(|(vector, member)| {
        let axis = ["x", "y"].iter().position(|&name| name == member)? as u32;
        matches!(vector, "blockIdx" | "blockDim" | "threadIdx")
            .then_some(BracketPart { axis, skips: vector != "threadIdx" })
    });
    Term { code: node.code(), value: node.spelled(lane).filter(|_| !node.is_pointer()), bracket }
}
