//! Where each warp of the block has got to, between one barrier and the next.

use analysis::Layout;
use base::{SourceMap, message};

use super::moment::address;
use crate::model::{BlockProgress, WarpProgress, WarpState};
use crate::replay::{Tally, WarpLog};

pub fn view(sources: &SourceMap, layout: Layout, logs: &[WarpLog], tallies: &[Tally]) -> BlockProgress {
    let passed = logs.iter().map(|log| log.barriers_passed).max().unwrap_or(0);
    let progress = |((log, tally), warp): ((&WarpLog, &Tally), u32)| {
        let state = match log.step {
            None if log.is_finished => WarpState::Done,
            None => WarpState::Ready,
            Some(_) if log.arrived != 0 && log.barriers_passed < passed => WarpState::Ready,
            Some(_) if log.arrived != 0 => WarpState::Waiting,
            Some(step) if tally.has_returned && step.index + 1 == tally.steps => WarpState::Done,
            Some(_) => WarpState::Running,
        };
        let line = log.step.map(|step| step.line.to_string()).unwrap_or_default();
        let label = match state {
            WarpState::Ready if log.step.is_none() => message!("debug-warp-unstarted"),
            WarpState::Ready => message!("debug-warp-released", line = line),
            WarpState::Running => message!("debug-warp-running", line = line),
            WarpState::Waiting => message!("debug-warp-waiting", line = line),
            WarpState::Done => message!("debug-warp-done"),
        };
        let lanes = if log.arrived != 0 { log.arrived } else { log.step.map_or(0, |step| step.statement.lanes) };
        let step = log.step.or(tally.first).map(|step| address(sources, &step));
        WarpProgress { state, label, active: lanes.count_ones(), lanes: layout.lanes(warp).count_ones(), step }
    };
    let warps: Vec<_> = logs.iter().zip(tallies).zip(0..).map(progress).collect();
    let count = |state| warps.iter().filter(|warp| warp.state == state).count();
    let (waiting, done, all) = (count(WarpState::Waiting), count(WarpState::Done), warps.len());
    let waiters = logs.iter().zip(&warps).filter(|(_, warp)| warp.state == WarpState::Waiting);
    let lines: Vec<_> = waiters.filter_map(|(log, _)| log.step.map(|step| step.line.to_string())).collect();
    let verdict = match lines.first().cloned() {
        Some(line) if lines.iter().any(|other| *other != line) => message!("debug-warps-apart", waiting = waiting),
        Some(line) if waiting + done == all => message!("debug-warps-all-there", waiting = waiting, line = line),
        Some(line) => message!("debug-warps-arriving", waiting = waiting, warps = all - done, line = line),
        None if done > 0 => message!("debug-warps-finishing", done = done, warps = all),
        None if tallies.iter().all(|tally| tally.is_whole && tally.barriers.is_empty()) => {
            message!("debug-warps-no-barrier")
        }
        None => message!("debug-warps-on-their-way", passed = passed),
    };
    BlockProgress { verdict, warps }
}
