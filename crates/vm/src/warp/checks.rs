//! Shows each request to the checks: for unwritten bytes, for races, and for conflicts with other streams.

use std::ops::Range;

use base::{Action, Actor, Problem, ProblemKind, Severity, Span, Witness, message};
use gpus::{Lanes, lanes_of};
use ir::{FenceScope, Side};

use super::collective::Exchange;
use super::interpret::Warp;
use super::registers::is_wide;
use super::shape::Shape;
use crate::address::Window;
use crate::bytecode::Access;
use crate::memory::read_scalar;
use crate::races::{Reach, Role, Visit};
use crate::{AccessKind, AccessSite, Array, Origin, Race, bits};

/// In place of the race check's number for an access that has not run yet.
pub(super) const UNNAMED: u16 = u16::MAX;

/// Whether a lane stores the same as another lane or, given none, as the memory holds.
type StoresSame<'a> = &'a dyn Fn(usize, Option<usize>) -> bool;

/// The fields of a [`Warp`] that the race check changes, borrowed apart from the others.
macro_rules! visit {
    ($warp:ident, $index:expr, $reach:expr, $array:expr, $shared_at:expr, $stores_same:expr) => {
        if let (Some(races), Some(block)) = ($warp.races.as_deref_mut(), &mut $warp.block.races) {
            let (&Access { role, acquires, .. }, site) =
                (&$warp.unit.accesses[$index], $warp.tables.race_sites[$index]);
            let (reach, array, shared_at, warp, stores_same) =
                ($reach, $array, $shared_at, $warp.group.warp, $stores_same);
            races.visit(block, &Visit { reach, array, shared_at, warp, site, role, acquires, stores_same });
        }
    };
}

impl<const W: usize> Warp<'_, '_, '_, W> {
    pub fn witness(&self, lane: usize, span: Span) -> Witness {
        self.block.witness((self.group.warp * W + lane) as u32, self.users_span(span))
    }

    /// The lanes of a collective have met. Those that name each other are in step from now on.
    pub fn sync_lanes(&mut self, exchange: &Exchange<W>) {
        if let (Some(races), Some(block)) = (&mut self.races, &mut self.block.races) {
            let alive = self.block.warps[self.group.warp].alive;
            exchange.teams().for_each(|lanes| races.sync_lanes(block, self.group.warp, lanes, alive & !lanes == 0));
        }
    }

    pub fn pass_fence(&mut self, scope: FenceScope) {
        if let (Some(races), Some(block)) = (&mut self.races, &mut self.block.races) {
            races.pass_fence(block, self.group.warp, self.group.lanes, scope);
        }
    }

    /// Checks a request of a known shape, before it is carried out; `value` is the register that it stores. After
    /// `None` the request must go lane by lane.
    #[inline(never)]
    pub fn check_request(&mut self, index: usize, shape: &Shape<W>, first: u64, value: Option<usize>) -> Option<()> {
        let (access, (window, at)) = (&self.unit.accesses[index], Window::of(first));
        if self.tables.race_sites[index] == UNNAMED {
            self.name_race_site(index);
        }
        let scalar = access.scalar;
        let reach = Reach {
            offset: at,
            distances: &shape.distances,
            lanes: self.group.lanes,
            follow_on: shape.follow_on,
            size: scalar.size() as usize,
        };
        let (lowest, length) = (at + shape.lowest, shape.length);
        let registers = &self.group.registers;
        let stored = |lane| value.map(|value| scalar.normalize(registers.lane(value, is_wide(scalar), lane)));
        let array = match window {
            Window::Local(slot) => {
                let word = self.group.stack.word(slot, at, length).filter(|_| shape.lowest == shape.highest)?;
                return self.group.stack.check_words(word..word + reach.size / 4, reach.lanes, value.is_some());
            }
            Window::Shared(variable) => {
                let range = self.launch.layout.range(variable)?;
                let (extent, gaps) =
                    (self.launch.layout.bytes_of(variable, lowest, length)?, &mut self.block.shared_gaps);
                if gaps.count != 0 && bits::any(&gaps.bits, extent) {
                    let (in_block, mut has_gap) = (Reach { offset: at + range.start as i64, ..reach }, false);
                    in_block.runs(|run| match value {
                        Some(_) => gaps.fill(run),
                        None => has_gap |= bits::any(&gaps.bits, run),
                    });
                    (!has_gap).then_some(())?;
                }
                let bytes = &self.block.shared[range.clone()];
                let same: StoresSame =
                    &|lane, other| stored(lane) == other.map_or(read_scalar(bytes, reach.at(lane), scalar), stored);
                visit!(self, index, reach, (window.start(), range.len() as u64), Some(range.start), same);
                Array {
                    start: window.start(),
                    size: range.len() as u64,
                    origin: Origin::Global(ir::GlobalId::new(variable)),
                }
            }
            _ => {
                let (allocation, _) = self.world.memory.open(first, Side::Device, value.is_some())?;
                allocation.holds(lowest, length).then_some(())?;
                let (array, pages) = (Array::from(allocation), &allocation.pages);
                let has_gaps = pages.has_unwritten();
                if has_gaps && value.is_none() {
                    let mut is_written = true;
                    reach.runs(|run| is_written &= pages.is_written(run.start as u64, run.len() as u64));
                    is_written.then_some(())?;
                }
                let span = || self.group.users_span(self.launch, self.unit, access.site.span);
                if let Some(footprint) = self.world.problems.footprint_for(allocation.region) {
                    let (span, action) = (span(), access.action());
                    reach.runs(|run| footprint.record(span, action, array.start + run.start as u64, run.len() as u64));
                }
                if self.launch.may_write(array.start) {
                    let same: StoresSame = &|lane, other| {
                        stored(lane) == other.map_or(pages.scalar(reach.at(lane) as i64, scalar), stored)
                    };
                    visit!(self, index, reach, (array.start, array.size), None, same);
                }
                if has_gaps && value.is_some() {
                    let pages = &mut self.world.memory.open_mut(first, Side::Device)?.0.pages;
                    reach.runs(|run| pages.mark_written(run.start as u64, run.len() as u64));
                }
                array
            }
        };
        self.report_races(&access.site, array);
        Some(())
    }

    /// Checks the good lanes of any request outside local memory, given what each found there and left there.
    #[inline(never)]
    pub fn check_lanes(&mut self, index: usize, addresses: &[u64; W], mut lanes: Lanes, values: [&[u64; W]; 2]) {
        let (access, [before, after]) = (&self.unit.accesses[index], values);
        let scalar = access.scalar;
        let same: StoresSame = &|lane, other| {
            scalar.normalize(after[lane]) == scalar.normalize(other.map_or(before[lane], |other| after[other]))
        };
        if self.tables.race_sites[index] == UNNAMED {
            self.name_race_site(index);
        }
        while let Some(first) = lanes_of(lanes).next().map(|lane| addresses[lane]) {
            let distances = &addresses.map(|address| address.wrapping_sub(first) as i32);
            let is_near = |&lane: &usize| first.wrapping_add_signed(distances[lane].into()) == addresses[lane];
            let near = lanes_of(lanes).filter(is_near).fold(0, |near, lane| near | 1 << lane);
            lanes &= !near;
            let (window, offset) = Window::of(first);
            let reach = Reach { offset, distances, lanes: near, follow_on: 0, size: scalar.size() as usize };
            let (array, shared_at) = match (window, self.world.memory.allocation(first)) {
                (Window::Shared(variable), _) => {
                    let (range, origin) = (
                        self.launch.layout.range(variable).unwrap_or_default(),
                        Origin::Global(ir::GlobalId::new(variable)),
                    );
                    (Array { start: window.start(), size: range.len() as u64, origin }, Some(range.start))
                }
                (_, Some((allocation, _))) => {
                    let span = self.users_span(access.site.span);
                    if let Some(footprint) = self.world.problems.footprint_for(allocation.region) {
                        let action = access.action();
                        reach.runs(|run| {
                            footprint.record(span, action, allocation.start + run.start as u64, run.len() as u64)
                        });
                    }
                    (Array::from(allocation), None)
                }
                _ => continue,
            };
            if shared_at.is_some() || self.launch.may_write(array.start) {
                visit!(self, index, reach, (array.start, array.size), shared_at, same);
                self.report_races(&access.site, array);
            }
        }
    }

    /// Checks what the runtime read for one lane's call, such as a string that it printed or a texel.
    pub fn check_read(&mut self, span: Span, lane: usize, addresses: Range<u64>) {
        let (window, offset) = Window::of(addresses.start);
        let (array, shared_at) = match (window, self.world.memory.allocation(addresses.start)) {
            (Window::Shared(variable), _) => (
                self.own().array(addresses.start).map(|it| it.1),
                self.launch.layout.range(variable).map(|it| it.start),
            ),
            (_, Some((allocation, _))) => {
                if let Some(footprint) = self.world.problems.footprint_for(allocation.region) {
                    footprint.record(span, Action::Read, addresses.start, addresses.end - addresses.start);
                }
                let may_race = allocation.region.allows(Side::Device, true) && self.launch.may_write(allocation.start);
                (may_race.then(|| allocation.into()), None)
            }
            _ => return,
        };
        let (Some(array), Some(races), Some(block)) = (array, &mut self.races, &mut self.block.races) else { return };
        let (warp, site, length) = (self.group.warp, races.site(span), addresses.end - addresses.start);
        let size = 1 << (addresses.start | length | 4).trailing_zeros();
        for offset in (offset..offset + length as i64).step_by(size) {
            let reach = Reach { offset, distances: &[0; W], lanes: 1 << lane, follow_on: 0, size };
            let (array, role, stores_same) = ((array.start, array.size), Role::Read, &|_, _| false);
            races.visit(block, &Visit { reach, array, shared_at, warp, site, role, acquires: false, stores_same });
        }
        let types = &self.launch.program.module.types;
        let element = types.0.iter().map(|(id, _)| id).find(|&id| types.scalar(id).is_some_and(|it| it.size() == 1));
        if let Some(element) = element {
            let site = AccessSite { span, array: span, kind: AccessKind::Load, size: 1, scalar: None, element };
            self.report_races(&site, array);
        }
    }

    #[cold]
    fn name_race_site(&mut self, index: usize) {
        let span = self.users_span(self.unit.accesses[index].site.span);
        self.tables.race_sites[index] = self.races.as_mut().map_or(0, |races| races.site(span));
    }

    #[inline(always)]
    fn report_races(&mut self, site: &AccessSite, array: Array) {
        if let (Some(races), Some(block)) = (&self.races, &self.block.races)
            && (!races.found.is_empty() || races.has_dropped || races.is_exhausted(block))
        {
            self.report_found(site, array);
        }
    }

    #[cold]
    fn report_found(&mut self, site: &AccessSite, array: Array) {
        let (Some(races), Some(block)) = (&mut self.races, &self.block.races) else { return };
        let (stage, is_shared) = (self.launch.stage(), matches!(Window::of(array.start).0, Window::Shared(_)));
        if std::mem::take(&mut races.has_dropped) || races.is_exhausted(block) {
            let problem =
                Problem::error(ProblemKind::Simulation, self.launch.call.span, message!("races-not-followed"));
            self.world.problems.report(problem.with_severity(Severity::Note));
        }
        if races.is_exhausted(block) {
            races.give_up();
            self.block.races = None;
            return;
        }
        for [earlier, now] in races.found.drain(..) {
            // Within a block, no barrier lies between the two.
            let is_neighbour = matches!(earlier.actor, Actor::Thread { block, .. } if block == self.block.number);
            let barriers = self.block.barriers;
            let accesses =
                [earlier.after_barriers(if is_neighbour { barriers } else { 0 }), now.after_barriers(barriers)];
            self.world.problems.race(stage, &Race { accesses, site, array, is_shared });
        }
    }
}
