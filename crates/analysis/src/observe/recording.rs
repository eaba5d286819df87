//! Records one block, statement by statement, in bounded memory.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use base::limits::{REPLAYED_STATEMENTS, TRACED_REQUESTS_PER_STATEMENT, TRACED_STATEMENTS, TRACED_VALUES};
use base::{SourceMap, Span};
use gpus::{Cost, Gpu, Lanes, lanes_of};
use vm::{Access, AccessSite, Array, Detail, Event, LaunchShape, Observer, Space, StepKind, ValueSite, WarpId};

use super::{Begun, Calls, Layout, Outcome, has};
use crate::model::Selection;
use crate::timeline::{Outline, Timeline};

/// What a record costs besides its lanes, in 64-bit values.
const OVERHEAD: usize = 8;

/// One execution of a subexpression.
pub(crate) struct Value {
    pub site: ValueSite,
    pub lanes: Lanes,
    /// A single entry where every lane has the same.
    bits: Box<[u64]>,
}

impl Value {
    fn new(site: ValueSite, lanes: Lanes, values: &[u64]) -> Self {
        let first = lanes_of(lanes).next().map_or(0, |lane| values[lane]);
        let uniform = lanes_of(lanes).all(|lane| values[lane] == first);
        Self { site, lanes, bits: if uniform { [first].into() } else { values.into() } }
    }

    pub fn is_uniform(&self) -> bool {
        self.bits.len() == 1
    }

    pub fn bits(&self, lane: usize) -> Option<u64> {
        has(self.lanes, lane).then(|| self.bits[if self.is_uniform() { 0 } else { lane }])
    }

    pub fn integer(&self, lane: usize) -> Option<i64> {
        let scalar = self.site.scalar;
        self.bits(lane).filter(|_| !scalar.is_float() && scalar != ir::Scalar::Pointer).map(|bits| scalar.extend(bits))
    }
}

pub(crate) struct Request {
    pub site: AccessSite,
    pub space: Space,
    pub lanes: Lanes,
    pub bad: Lanes,
    pub addresses: Box<[u64]>,
    pub before: Box<[u64]>,
    pub after: Box<[u64]>,
    pub cost: Cost,
    /// The different arrays that the lanes are in or near.
    pub arrays: Vec<Array>,
    /// How many of the statement's values came before it.
    pub values_before: usize,
}

impl Request {
    fn new(access: &Access<'_>, values_before: usize) -> Self {
        let mut arrays = Vec::new();
        for array in lanes_of(access.lanes).filter_map(|lane| access.memory.array(access.addresses[lane])) {
            if !arrays.contains(&array) {
                arrays.push(array);
            }
        }
        let &Access { site, space, lanes, bad, addresses, before, after, cost, .. } = access;
        let [addresses, before, after] = [addresses, before, after].map(Box::from);
        Self { site: *site, space, lanes, bad, addresses, before, after, cost, arrays, values_before }
    }

    pub fn good(&self) -> Lanes {
        self.lanes & !self.bad
    }

    /// The array that a lane's address is in, or else nearest to.
    pub fn array(&self, lane: usize) -> Option<Array> {
        let address = self.addresses[lane];
        let distance =
            |array: &Array| array.start.saturating_sub(address) + address.saturating_sub(array.start + array.size);
        // Arrays lie much further apart than this, so an address further off belongs to none.
        self.arrays.iter().copied().min_by_key(distance).filter(|array| distance(array) < 1 << 38)
    }
}

/// One execution of a statement by a warp, or of its rest after a call has returned.
pub(crate) struct Statement {
    pub span: Span,
    pub kind: StepKind,
    pub lanes: Lanes,
    pub depth: u32,
    pub resumed: bool,
    /// The lanes for which its test held.
    pub taken: Option<Lanes>,
    pub barrier: bool,
    /// Statements just before it were not recorded.
    pub after_gap: bool,
    pub values: Vec<Value>,
    pub requests: Vec<Request>,
}

impl Statement {
    pub fn diverges(&self) -> bool {
        self.taken.is_some_and(|taken| taken != 0 && taken != self.lanes)
    }
}

#[derive(Default)]
pub(crate) struct WarpRecord {
    pub statements: Vec<Statement>,
    pub outcome: Outcome,
    /// Some statements were left out.
    pub cut: bool,
    /// A warp that is not selected gives up its values and requests when they grow too many.
    bare: bool,
    values_held: usize,
    calls: Calls,
    seen: BTreeSet<(Span, StepKind, bool)>,
    /// The statement under way is one of those left out.
    skipping: bool,
    timeline: OnceCell<Timeline>,
}

impl WarpRecord {
    fn begin(&mut self, Begun { span, kind, lanes, depth }: Begun, resumed: bool) {
        let is_new = self.seen.insert((span, kind, resumed));
        let after_gap = self.skipping;
        self.skipping = !is_new && (self.statements.len() >= TRACED_STATEMENTS || self.values_held > TRACED_VALUES);
        self.cut |= self.skipping;
        if !self.skipping {
            let (values, requests, taken, barrier) = (Vec::new(), Vec::new(), None, false);
            self.statements.push(Statement {
                span,
                kind,
                lanes,
                depth,
                resumed,
                taken,
                barrier,
                after_gap,
                values,
                requests,
            });
        }
    }

    fn note(&mut self, event: Event<'_>) {
        self.outcome.note(event);
        let keeps = !self.bare && self.values_held <= 2 * TRACED_VALUES;
        if let Some((statement, resumed)) = self.calls.follow(event) {
            self.begin(statement, resumed);
        }
        let Some(statement) = self.statements.last_mut().filter(|_| !self.skipping) else { return };
        match event {
            Event::Branch { lanes, taken, .. } => (statement.lanes, statement.taken) = (lanes, Some(taken)),
            Event::Barrier { .. } => statement.barrier = true,
            Event::Value { site, lanes, values } if keeps => {
                // A lane with a bad address has read nothing and written nothing.
                let access = statement.requests.last().filter(|request| request.site.span == site.span);
                let value = Value::new(*site, lanes & !access.map_or(0, |request| request.bad), values);
                self.values_held += value.bits.len() + OVERHEAD;
                statement.values.push(value);
            }
            Event::Access(access) if keeps => {
                // A store's value is reported ahead of it.
                if let Some(value) = statement.values.last_mut().filter(|value| value.site.span == access.site.span) {
                    value.lanes &= !access.bad;
                }
                if statement.requests.len() < TRACED_REQUESTS_PER_STATEMENT {
                    statement.requests.push(Request::new(access, statement.values.len()));
                    self.values_held += 3 * (access.addresses.len() + OVERHEAD);
                }
            }
            _ => {}
        }
    }

    fn make_bare(&mut self) {
        (self.bare, self.values_held) = (true, 0);
        for statement in &mut self.statements {
            (statement.values, statement.requests) = (Vec::new(), Vec::new());
        }
    }
}

pub struct Recording {
    layout: Layout,
    block: u64,
    selected_warp: u32,
    pub(crate) warps: Vec<WarpRecord>,
    statements_run: u64,
    outline: OnceCell<Outline>,
}

impl Recording {
    pub fn new(gpu: Gpu, shape: LaunchShape, selection: &Selection) -> Self {
        let layout = Layout { gpu, shape };
        let Selection { block, warp, .. } = layout.clamp(selection);
        let warps = (0..layout.warps_per_block()).map(|_| WarpRecord::default()).collect();
        let block = layout.block_number(block);
        Self { layout, block, selected_warp: warp, warps, statements_run: 0, outline: OnceCell::new() }
    }

    /// Whether this serves a selection as well as a new recording would.
    pub fn covers(&self, selection: &Selection) -> bool {
        let Selection { block, warp, .. } = self.layout.clamp(selection);
        self.layout.block_number(block) == self.block && !self.warps[warp as usize].bare
    }

    /// Whether the replay can stop.
    pub fn is_done(&self) -> bool {
        self.gave_up() || self.warps.iter().all(|warp| warp.outcome.finished)
    }

    /// Made once for each warp, so the replay must be over.
    pub(crate) fn timeline(&self, warp: u32, module: &ir::Module, sources: &SourceMap) -> &Timeline {
        let (record, outline) = (&self.warps[warp as usize], self.outline.get_or_init(|| Outline::new(module)));
        record.timeline.get_or_init(|| Timeline::new(&record.statements, sources, outline))
    }

    pub(crate) fn gave_up(&self) -> bool {
        self.statements_run > REPLAYED_STATEMENTS
    }
}

impl Observer for Recording {
    fn detail(&mut self, block: u64) -> Detail {
        if block == self.block { Detail::Steps } else { Detail::Totals }
    }

    fn pauses(&mut self, warp: WarpId, leaves: Option<u32>) -> bool {
        if let Some(depth) = leaves.filter(|_| warp.block == self.block) {
            self.warps[warp.warp as usize].calls.leave(depth);
        }
        false
    }

    fn event(&mut self, warp: WarpId, event: Event<'_>) {
        if warp.block != self.block || self.gave_up() {
            return;
        }
        self.statements_run += u64::from(matches!(event, Event::Step { .. }));
        let share = TRACED_VALUES / self.warps.len();
        let record = &mut self.warps[warp.warp as usize];
        record.note(event);
        if warp.warp != self.selected_warp && record.values_held > share {
            record.make_bare();
        }
    }
}
