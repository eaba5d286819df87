//! The lanes whose access is not plainly in order, and those that hand order on through a flag.

use base::{Action, Actor, Span, Witness};
use gpus::Lanes;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Visit;
use super::order::Order;
use super::releases::Releases;
use super::shadow::Shadow;
use super::stamp::{Horizon, Role, Stamp};

/// Where several threads wrote one value, any of them reads that value whichever came last. So by address, these are
/// the block's warps that wrote it: the first such store of each, and all its lanes that made one.
pub(super) type Agreeing = FxHashMap<u64, Vec<(Stamp, Lanes)>>;

pub(super) struct CloserLook<'a> {
    pub visit: &'a Visit<'a>,
    pub horizon: &'a Horizon,
    pub order: &'a mut Order,
    pub agreeing: &'a mut Agreeing,
    pub shadow: &'a mut Shadow,
    pub releases: &'a mut Releases,
    pub racing: &'a mut FxHashSet<(usize, usize)>,
    pub allowance: &'a mut i64,
    pub sites: &'a [Span],
    pub found: &'a mut Vec<[Witness; 2]>,
    /// The lanes of this request whose store is in the shadow already, though not yet in memory.
    pub written: Lanes,
}

impl CloserLook<'_> {
    /// A lane that has passed a fence is not recorded yet, and neither is a doubtful write.
    #[inline(never)]
    pub fn at_lane(&mut self, lane: usize, stamp: Stamp, is_doubtful: bool, is_fenced: bool) {
        let (reach, offset) = (self.visit.reach, self.visit.reach.at(lane));
        let (in_page, page) = (self.shadow.in_page(offset), self.shadow.page(offset, reach.size, self.allowance));
        let cells = page.cells(in_page, reach.size);
        // A plain store to what atomics have changed, or may have, is taken to open a lock.
        let is_flag =
            stamp.role() != Role::Write || page.is_dropped || page.kept(Action::Atomic, cells.start)[0] != Stamp::NONE;
        let stamp = if is_fenced && is_flag { stamp.with_role(Role::Release) } else { stamp };
        let (block, thread) = (self.order.block_of(stamp.time()), stamp.thread());
        let flag = (self.address(lane), self.visit.shared_at.map(|_| block));
        if self.visit.acquires && self.releases.count() > 0 {
            let known = self.releases.acquire(flag, self.order.knows(thread));
            *self.order.knowledge(thread) = known;
        }
        if is_doubtful || is_fenced {
            let rival = cells.filter_map(|cell| self.examine(lane, cell, stamp, is_fenced)).reduce(|first, _| first);
            rival.inspect(|&rival| self.report(lane, rival, stamp));
            self.written |= 1 << lane;
        } else if stamp.role().action() == Action::Write {
            self.agreeing.remove(&self.address(lane));
        }
        if stamp.role() == Role::Release {
            self.releases.release(flag, block, self.order.covers(thread), self.order.knows(thread));
        }
    }

    fn address(&self, lane: usize) -> u64 {
        self.visit.array.0 + self.visit.reach.at(lane) as u64
    }

    fn kept(&mut self, action: Action, lane: usize, cell: usize) -> [Stamp; 2] {
        self.shadow.page(self.visit.reach.at(lane), self.visit.reach.size, self.allowance).kept(action, cell)
    }

    /// Records an access where that is still to do, and gives one that it races with.
    fn examine(&mut self, lane: usize, cell: usize, stamp: Stamp, is_fenced: bool) -> Option<Stamp> {
        let action = stamp.role().action();
        let writes = self.kept(Action::Write, lane, cell);
        let unordered_write = writes.into_iter().find(|&write| self.races(write, stamp));
        let repeats = action == Action::Write && unordered_write.is_some() && self.stores_same(lane, writes[0], stamp);
        let rival = match unordered_write {
            _ if repeats => None,
            Some(_) if action == Action::Read && self.has_written(lane, writes, stamp) => None,
            None => [Action::Read, Action::Atomic]
                .map(|action| self.kept(action, lane, cell))
                .into_iter()
                .flatten()
                .find(|&earlier| self.races(earlier, stamp)),
            rival => rival,
        };
        let (address, reach) = (self.address(lane), self.visit.reach);
        let page = self.shadow.page(reach.at(lane), reach.size, self.allowance);
        if action == Action::Write && !repeats {
            page.replace(cell, stamp, self.allowance);
            self.agreeing.remove(&address);
        } else if repeats || is_fenced {
            page.add(cell, stamp, self.horizon, self.allowance);
        }
        if repeats {
            [writes[0], stamp].into_iter().for_each(|write| self.note_agreeing(address, write, stamp));
        }
        rival
    }

    fn races(&self, earlier: Stamp, now: Stamp) -> bool {
        earlier != Stamp::NONE && earlier.role().clashes_with(now.role()) && !self.is_before(earlier, now)
    }

    fn is_before(&self, earlier: Stamp, now: Stamp) -> bool {
        if self.horizon.hides(earlier, now) || self.order.is_before_by_pair(earlier, now.thread()) {
            return true;
        }
        let [block, own] = [earlier, now].map(|stamp| self.order.block_of(stamp.time()));
        let is_new = !self.racing.contains(&(earlier.site(), now.site()));
        self.releases.knows(self.order.knows(now.thread()), earlier, block, block != own, is_new)
    }

    fn stores_same(&self, lane: usize, latest: Stamp, stamp: Stamp) -> bool {
        let reach = self.visit.reach;
        let other = latest.thread() as usize % reach.distances.len();
        let is_of_this_request = latest.of_lane(lane) == stamp.of_lane(other)
            && self.written >> other & 1 == 1
            && reach.at(other) == reach.at(lane);
        (self.visit.stores_same)(lane, is_of_this_request.then_some(other))
    }

    fn note_agreeing(&mut self, address: u64, write: Stamp, now: Stamp) {
        let width = self.visit.reach.distances.len() as u32;
        if self.order.block_of(write.time()) != self.order.block_of(now.time()) {
            return;
        }
        let (warps, lane) = (self.agreeing.entry(address).or_default(), 1 << (write.thread() % width));
        match warps.iter_mut().rfind(|(first, _)| first.thread() / width == write.thread() / width) {
            Some((_, lanes)) => *lanes |= lane,
            None => warps.push((write, lane)),
        }
    }

    /// Whether a reader comes after any of several writes of one value.
    fn has_written(&self, lane: usize, writes: [Stamp; 2], now: Stamp) -> bool {
        let width = self.visit.reach.distances.len() as u32;
        let is_own =
            |first: Stamp, lanes: Lanes| first.thread() / width == now.thread() / width && lanes >> lane & 1 == 1;
        let agreeing = self.agreeing.get(&self.address(lane)).map_or(&[][..], Vec::as_slice);
        writes[1] != Stamp::NONE
            && (writes.into_iter().any(|write| self.is_before(write, now))
                || agreeing.iter().any(|&(first, lanes)| is_own(first, lanes) || self.is_before(first, now)))
    }

    fn report(&mut self, lane: usize, earlier: Stamp, now: Stamp) {
        self.racing.insert((earlier.site(), now.site()));
        let witness = |stamp: Stamp| {
            let actor = Actor::Thread { block: self.order.block_of(stamp.time()), thread: stamp.thread() };
            Witness::new(actor, self.sites[stamp.site()]).accessing(stamp.role().action(), self.address(lane))
        };
        let accesses = [witness(earlier), witness(now)];
        self.found.push(accesses);
    }
}
