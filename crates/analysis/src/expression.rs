//! The user's expressions with a thread's values, rebuilt from recorded values alone.
//!
//! A statement's values come operands first, so the spans tell the tree: a value's operands are those just before it
//! that lie inside its span. The source between two operands is their operator. Where a macro hides the structure,
//! its use is simply one operand.

use base::{SourceMap, Span};
use ir::Scalar;
use vm::ValueRole;

use crate::focus::{Focus, Placed};
use crate::observe::{Value, has};
use crate::text;

/// One recorded value of the selected warp.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    focus: &'a Focus<'a>,
    pub statement: usize,
    index: usize,
}

/// How a variable got its value.
pub struct Definition<'a> {
    pub assigned: Node<'a>,
    /// What stands right of the `=`; absent for `++`.
    pub source: Option<Node<'a>>,
    /// The `+` of `+=` or `++`; absent for a plain assignment.
    pub operator: Option<&'a str>,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.statement, self.index) == (other.statement, other.index)
    }
}

impl<'a> Node<'a> {
    /// The values of a statement, in the order computed.
    pub fn all(focus: &'a Focus<'a>, statement: usize) -> impl DoubleEndedIterator<Item = Self> {
        (0..focus.statement(statement).values.len()).map(move |index| Self { focus, statement, index })
    }

    pub fn value(self) -> &'a Value {
        &self.focus.statement(self.statement).values[self.index]
    }

    pub fn span(self) -> Span {
        self.value().site.span
    }

    pub fn text(self) -> &'a str {
        self.focus.sources.text(self.span())
    }

    pub fn code(self) -> String {
        text::code(self.focus.sources, self.span())
    }

    pub fn precedes(self, other: Self) -> bool {
        (self.statement, self.index) < (other.statement, other.index)
    }

    pub fn is_pointer(self) -> bool {
        self.value().site.scalar == Scalar::Pointer
    }

    pub fn is_assignment(self) -> bool {
        self.value().site.role == ValueRole::Assigned
    }

    /// An assignment of a number to something that the source names, which the inside of a macro does not.
    pub fn is_shown_assignment(self) -> bool {
        let whole_statement = text::code(self.focus.sources, self.focus.statement(self.statement).span);
        self.is_assignment() && !self.is_pointer() && self.code() != whole_statement
    }

    pub fn spelled(self, lane: usize) -> Option<String> {
        self.value().bits(lane).map(|bits| text::value(self.value().site.scalar, bits))
    }

    fn earlier(self) -> impl Iterator<Item = Self> {
        (0..self.index).rev().map(move |index| Self { index, ..self })
    }

    /// The value before any implicit conversion.
    pub fn unconverted(self) -> Self {
        let mut node = self;
        while node.value().site.role == ValueRole::Conversion
            && let Some(operand) = node.earlier().next().filter(|operand| operand.span() == node.span())
        {
            node = operand;
        }
        node
    }

    pub fn role(self) -> ValueRole {
        self.unconverted().value().site.role
    }

    /// In the order of the source.
    pub fn operands(self) -> Vec<Self> {
        let span = self.span();
        outermost(self.earlier().take_while(|node| span.contains(node.span())).filter(|node| node.span() != span))
    }

    /// The source between two operands, without brackets.
    pub fn operator(self, left: Self, right: Self) -> &'a str {
        let gap = text::between(self.focus.sources, self.span(), left.span().end, right.span().start);
        gap.trim_matches(|letter: char| letter.is_whitespace() || "()".contains(letter))
    }

    /// The variables, constants and array elements that it is computed from.
    pub fn leaves(self) -> Vec<Self> {
        let operands = self.operands();
        if operands.is_empty() || matches!(self.role(), ValueRole::Variable | ValueRole::Element | ValueRole::Constant)
        {
            return vec![self.unconverted()];
        }
        operands.into_iter().flat_map(Self::leaves).collect()
    }

    /// The assignments to the variable of this name that a lane made earlier in the same call, latest first.
    pub fn earlier_assignments(self, lane: usize) -> impl Iterator<Item = Self> {
        let Self { focus, statement, .. } = self;
        let depth = focus.statement(statement).depth;
        let statements = (0..statement)
            .rev()
            .take_while(move |&at| focus.statement(at).depth >= depth)
            .filter(move |&at| focus.statement(at).depth == depth);
        let nodes = self.earlier().chain(statements.flat_map(move |at| Self::all(focus, at).rev()));
        nodes.filter(move |node| node.is_assignment() && has(node.value().lanes, lane) && node.text() == self.text())
    }

    pub fn is_in_kernel(self) -> bool {
        self.focus.statement(self.statement).depth == 0
    }

    /// Whether the warp assigns to a variable of this name in more than one place, as to a loop's counter.
    pub fn is_reassigned(self) -> bool {
        let nodes = (0..self.focus.record.statements.len()).flat_map(|at| Self::all(self.focus, at));
        let mut places = nodes.filter(|node| node.is_assignment() && node.text() == self.text()).map(Self::span);
        places.next().is_some_and(|first| places.any(|place| place != first))
    }

    /// For a variable, the assignment that gave it the value that it has here.
    pub fn definition(self, lane: usize) -> Option<Definition<'a>> {
        let variable = Some(self.unconverted()).filter(|node| node.role() == ValueRole::Variable)?;
        let assigned = variable.earlier_assignments(lane).next()?;
        // A pointer, an inner scope or a gap in the recording may have changed it since.
        (assigned.value().bits(lane) == variable.value().bits(lane)).then(|| assigned.as_definition()).flatten()
    }

    /// For a call of the user's own function, the expression that it returned for a lane.
    pub fn returned(self, lane: usize) -> Option<Self> {
        let call = Some(self.unconverted()).filter(|node| node.role() == ValueRole::Call && node.index == 0)?;
        let depth = |at: usize| self.focus.statement(at).depth;
        let mut inside = (0..call.statement).rev().take_while(|&at| depth(at) > depth(call.statement));
        let last = inside.find(|&at| has(self.focus.statement(at).lanes, lane))?;
        Self::all(self.focus, last).next_back().filter(|result| result.value().bits(lane) == call.value().bits(lane))
    }

    pub fn as_definition(self) -> Option<Definition<'a>> {
        let (sources, name) = (self.focus.sources, self.span());
        let statement = self.focus.statement(self.statement).span;
        let after = text::between(sources, name, name.end, statement.end).trim_start();
        let before = text::between(sources, name, statement.start, name.start).trim_end();
        if let Some(step) = ["++", "--"].into_iter().find(|step| after.starts_with(step) || before.ends_with(step)) {
            return Some(Definition { assigned: self, source: None, operator: Some(&step[..1]) });
        }
        let source = self.earlier().find(|node| !name.contains(node.span()))?;
        let operator = self.operator(self, source).strip_suffix('=')?;
        Some(Definition {
            assigned: self,
            source: Some(source),
            operator: Some(operator).filter(|text| !text.is_empty()),
        })
    }

    /// An assignment's left side with the lane's indices in it: `out[634]`.
    pub fn target(self, lane: usize) -> String {
        let span = self.span();
        substitute(self.focus, span, &indices_in(span, self.earlier()), lane)
    }
}

/// Of values listed latest first, those inside no other, in the order of the source.
fn outermost<'a>(latest_first: impl Iterator<Item = Node<'a>>) -> Vec<Node<'a>> {
    let mut found: Vec<Node<'a>> = Vec::new();
    for node in latest_first {
        let span = node.span();
        if !found.iter().any(|other| other.span().start < span.end && span.start < other.span().end) {
            found.push(node);
        }
    }
    found.sort_by_key(|node| node.span());
    found
}

/// The subscripts of a place: the outermost numbers computed inside it.
fn indices_in<'a>(place: Span, latest_first: impl Iterator<Item = Node<'a>>) -> Vec<Node<'a>> {
    let inside: Vec<_> = latest_first.filter(|node| place.contains(node.span()) && node.span() != place).collect();
    // The step of `p++` is a number with the span of a pointer.
    let is_pointer = |span| inside.iter().any(|node| node.is_pointer() && node.span() == span);
    outermost(inside.iter().copied().filter(|node| !is_pointer(node.span()) && !node.is_assignment()))
}

fn substitute(focus: &Focus<'_>, span: Span, indices: &[Node<'_>], lane: usize) -> String {
    let mut result = String::new();
    let mut from = span.start;
    for index in indices {
        result += text::between(focus.sources, span, from, index.span().start);
        result += &index.spelled(lane).unwrap_or_else(|| index.code());
        from = index.span().end;
    }
    text::tidy(&(result + text::between(focus.sources, span, from, span.end)))
}

/// The site of an atomic may be its address, such as `&a[i]` or `p`; this is the element there.
pub fn place_of(sources: &SourceMap, site: &vm::AccessSite, code: String) -> String {
    let follows_ampersand =
        text::between(sources, site.span, 0, site.span.start).trim_end_matches([' ', '(']).ends_with('&');
    match code.strip_prefix('&') {
        _ if site.kind != vm::AccessKind::Atomic || follows_ampersand => code,
        Some(place) => place.trim_start().into(),
        None if text::is_name(&code) => format!("*{code}"),
        None => format!("*({code})"),
    }
}

impl<'a> Focus<'a> {
    fn values_before(&'a self, placed: &Placed<'_>) -> impl Iterator<Item = Node<'a>> {
        let latest_first = Node::all(self, placed.statement).rev();
        let count = placed.request.values_before;
        latest_first.filter(move |node| node.index < count)
    }

    pub fn indices(&'a self, placed: &Placed<'_>) -> Vec<Node<'a>> {
        indices_in(placed.request.site.span, self.values_before(placed))
    }

    /// The access with a lane's indices in it: `in[1253]`.
    pub fn element(&'a self, placed: &Placed<'_>, lane: usize) -> String {
        let code = substitute(self, placed.request.site.span, &self.indices(placed), lane);
        place_of(self.sources, &placed.request.site, code)
    }

    /// Where the pointer that the access starts from points for a lane; `None` for an array.
    pub fn base_pointer(&'a self, placed: &Placed<'_>, lane: usize) -> Option<u64> {
        let array = placed.request.site.array;
        self.values_before(placed).find(|node| node.span() == array && node.is_pointer())?.value().bits(lane)
    }
}
