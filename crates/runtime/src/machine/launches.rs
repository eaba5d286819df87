//! The launches that have ended.

use std::rc::Rc;

use base::limits::LAUNCHES_KEPT;
use vm::Grid;

use crate::Launch;
use crate::cuda::Kernel;

#[derive(Clone, Default)]
pub struct Launches {
    first: Vec<Rc<Launch>>,
    latest: Option<Rc<Launch>>,
    count: usize,
}

impl Launches {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn push(&mut self, launch: Launch) {
        let launch = Rc::new(launch);
        if self.first.len() < LAUNCHES_KEPT {
            self.first.push(Rc::clone(&launch));
        }
        self.latest = Some(launch);
        self.count += 1;
    }

    pub fn get(&self, number: usize) -> Option<Rc<Launch>> {
        self.first.get(number).or(self.latest.as_ref().filter(|_| number + 1 == self.count)).cloned()
    }
}

pub fn record(grid: &Grid, kernel: &Kernel, nanoseconds: u64) -> Launch {
    let (profile, blocks_done) = (grid.profile(), grid.blocks_done());
    Launch { call: kernel.call.clone(), shape: kernel.shape, profile, blocks_done, nanoseconds }
}
