//! The map of the grid: a cell per thread where they fit, else a cell per block that opens into its threads.

use std::hash::{DefaultHasher, Hash, Hasher};

use base::limits::{MAPPED_BLOCKS_ACROSS, MAPPED_THREADS, SURVEYED_WARPS};
use base::message;
use gpus::Lanes;

use crate::focus::Focus;
use crate::model::{Activity, Bracket, BracketPart, Formula, GridMap};
use crate::observe::Survey;

/// The most threads that are told apart without zooming: along x and y in two dimensions, and in all in one.
const MOST_ACROSS: [u32; 2] = [128, 96];
const MOST_IN_A_LINE: u32 = 8192;

pub fn map(focus: &Focus<'_>, thread: [u32; 3], formulas: &[Formula], known: &[String]) -> GridMap {
    let Focus { layout, selection, .. } = focus;
    let survey = focus.run.survey;
    let (grid, block) = (layout.shape.grid, layout.shape.block);
    let is_line = grid[1] == 1 && block[1] == 1;
    let room = if is_line { [MOST_IN_A_LINE, 1] } else { MOST_ACROSS };
    let by_thread = (0..2).all(|axis| u64::from(grid[axis]) * u64::from(block[axis]) <= room[axis].into());
    // A grid with too many blocks is shown a page at a time.
    let page = if is_line { [MAPPED_BLOCKS_ACROSS.pow(2), 1] } else { [MAPPED_BLOCKS_ACROSS; 2] };
    let first = [0, 1].map(|axis| selection.block[axis] / page[axis] * page[axis]);
    let count = [0, 1].map(|axis| page[axis].min(grid[axis] - first[axis]));

    let part = Part { first, count, slice: [selection.block[2], thread[2]] };
    let mut drawn = survey.drawn.borrow_mut();
    drawn.take_if(|cells| cells.part != part);
    let Cells { blocks, threads, digest, unsurveyed, .. } = &*drawn.get_or_insert_with(|| Cells::new(survey, part));
    let (cells, threads) = match (known.contains(digest), by_thread) {
        (true, _) => Default::default(),
        (_, true) => (threads.clone(), Vec::new()),
        (_, false) => (blocks.clone(), threads.clone()),
    };

    let note = if *unsurveyed {
        Some(message!("threads-unsurveyed", threads = SURVEYED_WARPS * layout.width()))
    } else {
        (count != [grid[0], grid[1]]).then(|| {
            let range = |axis: usize| format!("{}–{}", first[axis], first[axis] + count[axis] - 1);
            if is_line {
                message!("threads-page", x = range(0))
            } else {
                message!("threads-page-2d", x = range(0), y = range(1))
            }
        })
    };
    let brackets =
        (0..if is_line { 1 } else { 2 }).map(|axis| bracket(focus, axis, is_line, thread, formulas)).collect();
    GridMap {
        grid_size: grid,
        block_size: block,
        warp_width: layout.gpu.warp_width,
        by_thread,
        first,
        count,
        digest: digest.clone(),
        cells,
        threads,
        brackets,
        stores: survey.storing_threads > 0,
        note,
    }
}

/// Some of the grid's blocks, along x and y.
#[derive(Clone, Copy, PartialEq)]
struct Part {
    first: [u32; 2],
    count: [u32; 2],
    /// The z of the blocks, and that of their threads.
    slice: [u32; 2],
}

/// What the blocks and the threads of a part did. A step changes none of it.
pub struct Cells {
    part: Part,
    blocks: Vec<Activity>,
    /// Empty if there are too many.
    threads: Vec<Activity>,
    digest: String,
    unsurveyed: bool,
}

impl Cells {
    fn new(survey: &Survey, part: Part) -> Self {
        let (layout, stores) = (survey.layout, survey.storing_threads > 0);
        let Part { first, count, slice: [block_z, thread_z] } = part;
        let (width, per_slice) = (layout.gpu.warp_width, layout.shape.block[0] * layout.shape.block[1]);
        let has_threads = u64::from(count[0] * count[1]) * u64::from(per_slice) <= MAPPED_THREADS;
        let (from, to) = (thread_z * per_slice, (thread_z + 1) * per_slice);
        let (mut blocks, mut threads, mut unsurveyed) = (Vec::new(), Vec::new(), false);
        let mut digest = DefaultHasher::new();
        (layout.shape.grid, layout.shape.block, width, count, thread_z, stores).hash(&mut digest);
        for (x, y) in (0..count[1]).flat_map(|y| (0..count[0]).map(move |x| (x, y))) {
            let number = layout.block_number([first[0] + x, first[1] + y, block_z]);
            unsurveyed |= survey.outcome(number, layout.warps_per_block() - 1).is_none();
            let activity = block_activity(survey, number, stores);
            blocks.push(activity);
            digest.write_u8(activity as u8);
            if matches!(activity, Activity::Working | Activity::Idle) && has_threads {
                threads.resize(threads.len() + per_slice as usize, activity);
                continue;
            }
            for warp in (from / width..to.div_ceil(width)).filter(|_| has_threads) {
                let outcome = survey.outcome(number, warp).copied().unwrap_or_default();
                (outcome.finished, outcome.stored, outcome.faulted).hash(&mut digest);
                let lanes = from.saturating_sub(warp * width)..width.min(to - warp * width);
                threads.extend(lanes.map(|lane| outcome.activity(lane as usize, stores)));
            }
        }
        Self { part, blocks, threads, digest: digest.finish().to_string(), unsurveyed }
    }
}

fn block_activity(survey: &Survey, block: u64, stores: bool) -> Activity {
    let (mut working, mut idle, mut unfinished): (Lanes, Lanes, bool) = (0, 0, false);
    for warp in 0..survey.layout.warps_per_block() {
        match survey.outcome(block, warp) {
            Some(outcome) if outcome.faulted != 0 => return Activity::Faulted,
            Some(outcome) if outcome.finished => {
                working |= outcome.stored;
                idle |= survey.layout.lanes(warp) & !outcome.stored;
            }
            _ => unfinished = true,
        }
    }
    match (working, idle) {
        _ if unfinished => Activity::Absent,
        _ if idle == 0 || !stores => Activity::Working,
        (0, _) => Activity::Idle,
        _ => Activity::Mixed,
    }
}

fn bracket(focus: &Focus<'_>, axis: usize, is_line: bool, thread: [u32; 3], formulas: &[Formula]) -> Bracket {
    let (blocks, size, more) = (focus.selection.block[axis], focus.layout.shape.block[axis], thread[axis]);
    let place = (u64::from(blocks) * u64::from(size) + u64::from(more)).to_string();
    let uses = |formula: &Formula, skips| {
        formula.terms.iter().any(|term| term.bracket == Some(BracketPart { axis: axis as u32, skips }))
    };
    let variable =
        formulas.iter().find(|formula| formula.value == place && uses(formula, true) && uses(formula, false));
    let unit = if is_line { "thread" } else { ["column", "row"][axis] };
    Bracket {
        skip: message!("threads-skip", blocks = blocks, size = size, unit = unit),
        then: match variable.and_then(|formula| formula.name.clone()) {
            Some(name) => message!("threads-then-variable", more = more, name = name, place = place),
            None => message!("threads-then", more = more, unit = unit, place = place),
        },
    }
}
