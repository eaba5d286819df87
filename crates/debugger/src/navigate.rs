//! Finds the step that a question is about, and answers it.

mod breakpoints;
mod film;
mod moves;
mod sighting;
mod writer;

use std::rc::Rc;

use analysis::has;
use analysis::model::{Selection, StepAddress};
use base::limits::LIT_RANGES;
use base::{FileId, Message, Span, message};
use vm::{AccessKind, WarpId};

use crate::model::{DebugAnswer, DebugQuestion, HostSpot, Moment, Move, Spot, ThreadSpot, Wish};
use crate::replay::{Direction, Goal, History, Pace, Run, Sign, Stage, Step, WarpLog};
use crate::show::{Expressions, Maps, Names, Scope, Snapshot, Thread, Touched, address};

/// One lane at one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub stage: Stage,
    pub warp: u32,
    pub lane: u32,
    pub step: Step,
}

pub struct Navigator {
    pub run: Run,
    names: Names,
    expressions: Expressions,
    maps: Maps,
    /// Of the latest step, which most questions are about.
    snapshot: Option<Rc<Snapshot>>,
}

impl Navigator {
    pub fn new(history: History, pace: &Rc<Pace>) -> Self {
        let run = Run::new(history, pace);
        Self {
            names: Names::new(&run.program),
            expressions: Expressions::new(&run.program),
            maps: Maps::default(),
            run,
            snapshot: None,
        }
    }

    pub async fn answer(&mut self, question: &DebugQuestion) -> Option<DebugAnswer> {
        // A sighting needs no step to start from, and the one that the page is at may be far away.
        if let Wish::Moment(Some(Move::Sighting(sighting))) = &question.wish
            && let Some(cursor) = self.find_sighting(sighting).await
        {
            return self.moment(cursor, question).await.map(DebugAnswer::Moment);
        }
        if let Wish::Values(sightings) = &question.wish {
            let mut values = Vec::new();
            for sighting in sightings {
                values.push(self.sighted_values(sighting).await);
            }
            return Some(DebugAnswer::Values(values));
        }
        let (cursor, note) = self.resolve(&question.spot).await?;
        let moved = match &question.wish {
            Wish::Writer => return self.find_writer(cursor, question).await.map(DebugAnswer::Writer),
            Wish::Frame(launch) => return self.film(cursor, *launch as usize, question).await.map(DebugAnswer::Frame),
            Wish::Moment(Some(change)) => self.go(cursor, change, question).await,
            _ => Ok(cursor),
        };
        let mut moment = self.moment(*moved.as_ref().unwrap_or(&cursor), question).await?;
        moment.has_stayed = moved.is_err();
        moment.note = moved.err().or(note).or(moment.note);
        Some(DebugAnswer::Moment(moment))
    }

    async fn moment(&mut self, cursor: Cursor, question: &DebugQuestion) -> Option<Box<Moment>> {
        self.run.track(cursor.stage).await?.count().await;
        let (snapshot, spot) = (self.snapshot(cursor).await?, self.spot(cursor)?);
        let breakpoints = self.check_breakpoints(&question.view.breakpoints);
        let tallies = &self.run.track(cursor.stage).await?.tallies;
        let moment = snapshot.moment(spot, tallies, &self.names, &mut self.expressions, &mut self.maps, question);
        Some(Box::new(Moment { breakpoints, ..moment }))
    }

    fn thread(&self, stage: Stage, warp: u32) -> Thread {
        let Stage::Block { launch, block } = stage else { return None };
        Some((self.run.layout(launch)?, WarpId { block, warp }))
    }

    fn spot(&self, Cursor { stage, warp, lane, step }: Cursor) -> Option<Spot> {
        let step = Some(address(&self.run.program.sources, &step));
        Some(match stage {
            Stage::Host(launches) => Spot::Host(HostSpot { launches: launches as u32, step }),
            Stage::Block { launch, block } => {
                let block = self.run.layout(launch)?.shape.block_index(block);
                let selection = Selection { block, warp, lane, step, ..Selection::default() };
                Spot::Thread(ThreadSpot { launch: launch as u32, selection })
            }
        })
    }

    /// The stage, the warp and the lane that are nearest to a selection.
    fn seat(&self, launch: usize, selection: &Selection) -> Option<(Stage, u32, u32)> {
        let layout = self.run.layout(launch)?;
        let Selection { block, warp, lane, .. } = layout.clamp(selection);
        Some((Stage::Block { launch, block: layout.block_number(block) }, warp, lane))
    }

    /// The nearest step that the run has, and why it is not the one asked for.
    async fn resolve(&mut self, spot: &Spot) -> Option<(Cursor, Option<Message>)> {
        if let Some(known) = self.snapshot.as_ref().map(|snapshot| snapshot.cursor)
            && self.spot(known).as_ref() == Some(spot)
        {
            return Some((known, None));
        }
        let known = self.run.history.launches.len();
        let ((stage, warp, lane), step) = match spot {
            Spot::Thread(ThreadSpot { launch, selection }) if known > 0 => {
                (self.seat((*launch as usize).min(known - 1), selection)?, selection.step.as_ref())
            }
            Spot::Host(HostSpot { launches, step }) => {
                ((Stage::Host((*launches as usize).min(known)), 0, 0), step.as_ref())
            }
            Spot::Thread(_) => ((Stage::Host(0), 0, 0), None),
        };
        if let Some(step) = self.step_at(stage, warp, step).await {
            return Some((Cursor { stage, warp, lane, step }, None));
        }
        // A fault ended the launch before this warp's turn, or none of the user's code runs here.
        let note = matches!(stage, Stage::Block { .. }).then(|| message!("debug-warp-never-ran"));
        let entrance = &Selection::default();
        let cursor = match self.enter_at(stage.boundary(), Direction::Forward, entrance).await {
            Some(cursor) => cursor,
            None => self.enter_at(stage.boundary(), Direction::Back, entrance).await?,
        };
        Some((cursor, note))
    }

    /// The statements that a stage can run.
    fn statements(&self, stage: Stage) -> Vec<Span> {
        let kernel = match stage {
            Stage::Host(_) if !self.run.history.shows_host => return Vec::new(),
            Stage::Host(_) => None,
            Stage::Block { launch, .. } => self.run.history.launches.get(launch).map(|launch| launch.call.kernel),
        };
        self.run.program.statements(kernel)
    }

    /// The line on which the steps of a line begin, which for the middle of a statement is an earlier one.
    fn step_line(&self, statements: &[Span], file: &str, line: u32) -> Option<(FileId, u32)> {
        let sources = &self.run.program.sources;
        let in_file = statements.iter().filter(|span| sources.file(span.file).name == file);
        let lines = in_file.map(|span| (span.file, sources.line(*span), sources.file(span.file).line(span.end)));
        let covering = lines.filter(|&(_, first, last)| (first..=last).contains(&line));
        covering.map(|(file, first, _)| (file, first)).max()
    }

    /// The step that an address names, or the last on its line, or else the first.
    async fn step_at(&mut self, stage: Stage, warp: u32, address: Option<&StepAddress>) -> Option<Step> {
        let statements = Some(self.statements(stage)).filter(|statements| !statements.is_empty())?;
        let line = address.and_then(|it| Some((self.step_line(&statements, &it.file, it.line)?, it.visit.max(1))));
        let track = self.run.track(stage).await?;
        if let Some(((file, line), visit)) = line
            && let Some(step) = track.visit_or_last(warp, file, line, visit).await
        {
            return Some(step);
        }
        track.step(warp, Goal::Index(0)).await
    }

    async fn snapshot(&mut self, cursor: Cursor) -> Option<Rc<Snapshot>> {
        if let Some(known) = self.snapshot.as_ref().filter(|known| known.cursor == cursor) {
            return Some(Rc::clone(known));
        }
        let (thread, track) = (self.thread(cursor.stage, cursor.warp), self.run.track(cursor.stage).await?);
        let before = track.seek(cursor.step.start).await.machine.clone();
        let (mut touched, mut bad) = (Vec::new(), 0);
        let note = &mut |warp: WarpId, _: &WarpLog, sign: Sign<'_>| {
            if let (Sign::Touch(touch), true) = (sign, warp.warp == cursor.warp) {
                bad |= touch.bad;
                for lane in gpus::lanes_of(touch.lanes).filter(|&lane| !has(touch.bad, lane)) {
                    let bytes = touch.addresses[lane]..touch.addresses[lane].saturating_add(touch.size);
                    let is_own = lane == cursor.lane as usize;
                    let kinds = [(false, AccessKind::Store), (true, AccessKind::Load)];
                    for (is_write, _) in kinds.into_iter().filter(|&(_, unless)| touch.kind != unless) {
                        // Other lanes' local arrays lie at the same addresses.
                        if is_own || !vm::is_local(bytes.start) {
                            add_touch(&mut touched, Touched { bytes: bytes.clone(), is_write, is_own });
                        }
                    }
                }
            }
            0
        };
        let end = track.run_to(cursor.step.end, note).await;
        let is_there = Scope::function_of(&end.machine, thread, &cursor.step.statement).is_some();
        let is_whole = !end.is_over || thread.is_none() && end.machine.progress().is_some();
        let (after, logs) = ((is_there && is_whole).then(|| end.machine.clone()), end.warps().to_vec());
        let shows_host = self.run.history.shows_host;
        self.snapshot = Some(Rc::new(Snapshot { cursor, thread, before, after, logs, touched, bad, shows_host }));
        self.snapshot.clone()
    }
}

/// Joins it to a recent range of its kind if it can.
fn add_touch(touched: &mut Vec<Touched>, new: Touched) {
    let joins = |old: &&mut Touched| {
        (old.is_write, old.is_own) == (new.is_write, new.is_own)
            && (old.bytes.start..=old.bytes.end).contains(&new.bytes.start)
    };
    if let Some(old) = touched.iter_mut().rev().take(4).find(joins) {
        old.bytes.end = old.bytes.end.max(new.bytes.end);
    } else if touched.len() < LIT_RANGES {
        touched.push(new);
    }
}
