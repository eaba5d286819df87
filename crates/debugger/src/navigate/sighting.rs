//! Finds the step at which a problem was seen, and the values that it met there.

use std::rc::Rc;

use base::{FileId, SourceMap, Span};
use gpus::Lanes;
use vm::{AccessKind, WarpId};

use super::{Cursor, Navigator};
use crate::model::{SightedValues, Sighting};
use crate::replay::Direction::Forward;
use crate::replay::{Probe, Sign, Stage, Touch, WarpLog};
use crate::show::Scope;

/// What a step must fit.
#[derive(Clone, Copy)]
struct Clues<'a> {
    sources: &'a SourceMap,
    file: FileId,
    line: u32,
    warp: Option<u32>,
    lanes: Lanes,
    barriers: Option<u32>,
    /// With whether it was written.
    address: Option<(u64, bool)>,
}

impl Clues<'_> {
    fn is_on_line(&self, span: Span) -> bool {
        span.file == self.file
            && (self.sources.line(span)..=self.sources.file(span.file).line(span.end)).contains(&self.line)
    }

    /// These, and then fewer and fewer of them.
    fn loosened(self) -> Vec<Self> {
        let mut all = vec![self];
        all.extend(self.address.and(self.barriers).map(|_| Self { barriers: None, ..self }));
        all.extend(self.address.and(self.barriers).map(|_| Self { address: None, ..self }));
        all.extend((self.address.is_some() || self.barriers.is_some()).then_some(Self {
            address: None,
            barriers: None,
            ..self
        }));
        all.extend(self.warp.map(|_| Self { address: None, barriers: None, warp: None, lanes: Lanes::MAX, ..self }));
        all
    }
}

impl Probe for Clues<'_> {
    fn sees(&mut self, id: WarpId, log: &WarpLog, sign: Sign<'_>) -> Lanes {
        let fits =
            self.warp.is_none_or(|warp| warp == id.warp) && self.barriers.is_none_or(|it| it == log.barriers_passed);
        let Some(statement) = log.step.map(|step| step.statement).filter(|_| fits) else { return 0 };
        match (sign, self.address) {
            (Sign::Began, None) if self.is_on_line(statement.span) => statement.lanes & self.lanes,
            (Sign::Touch(touch), Some((address, is_write)))
                if (touch.kind != AccessKind::Load) == is_write
                    && touch.queued_by.is_none()
                    && self.is_on_line(touch.span.unwrap_or(statement.span)) =>
            {
                touch.lanes_on(address, 1) & self.lanes
            }
            _ => 0,
        }
    }
}

impl Navigator {
    fn clues<'a>(&self, sources: &'a SourceMap, sighting: &Sighting) -> Option<Clues<'a>> {
        let address = sighting.address.as_ref().and_then(|text| text.parse().ok()).map(|it| (it, sighting.is_write));
        let file = sources.files().find(|(_, file)| file.name == sighting.file)?.0;
        let clues =
            Clues { sources, file, line: sighting.line, warp: None, lanes: Lanes::MAX, barriers: None, address };
        let width = self.run.history.gpu.warp_width;
        Some(sighting.thread.map_or(clues, |(_, thread)| Clues {
            warp: Some(thread / width),
            lanes: 1 << (thread % width),
            barriers: Some(sighting.barriers),
            ..clues
        }))
    }

    /// Only a step that fits every clue will do, since another's values would mislead.
    pub(super) async fn sighted_values(&mut self, sighting: &Sighting) -> Option<SightedValues> {
        let program = Rc::clone(&self.run.program);
        let mut clues = self.clues(&program.sources, sighting)?;
        let stage = Stage::Block { launch: sighting.launch as usize, block: sighting.thread?.0 as u64 };
        let (address, _) = clues.address?;
        let mut seen = Vec::new();
        let probe = &mut |id: WarpId, log: &WarpLog, sign: Sign<'_>| {
            let lanes = clues.sees(id, log, sign);
            if let (Sign::Touch(Touch { request: Some(request), .. }), 1..) = (sign, lanes) {
                let lane = lanes.trailing_zeros() as usize;
                seen.push((*request.site, request.before[lane], request.after[lane]));
            }
            lanes
        };
        let cursor = Cursor::at(stage, &self.search(stage, 0, Forward, probe).await?, 0);
        // A line that uses the element twice does not tell which use is meant.
        let [(site, before, after)] = seen[..] else { return None };
        let is_whole = program.module.types.size(site.element) == site.size;
        let scalar = site.scalar.filter(|&scalar| is_whole && scalar != ir::Scalar::Pointer)?;
        let snapshot = self.snapshot(cursor).await?;
        let scope = Scope::new(&snapshot.before, &self.names, snapshot.thread, &cursor.step.statement, false);
        let was_blank = !scope.unwritten(cursor.lane as usize, address, site.size).is_empty();
        let spelled = |bits| analysis::text::value(scalar, bits);
        Some(SightedValues {
            before: (!was_blank).then(|| spelled(before)),
            after: (!was_blank || sighting.is_write).then(|| spelled(after)),
        })
    }

    pub(super) async fn find_sighting(&mut self, sighting: &Sighting) -> Option<Cursor> {
        let (launch, sources) = (sighting.launch as usize, &*self.run.program.sources.clone());
        let clues = self.clues(sources, sighting)?;
        if sighting.is_host {
            // Work in a stream may have been queued before some launches that have run since.
            let launches = (0..=launch).rev().filter(|_| self.run.history.shows_host).collect::<Vec<_>>();
            for launches in launches {
                for mut clues in clues.loosened() {
                    if let Some(hit) = self.search(Stage::Host(launches), 0, Forward, &mut clues).await {
                        return Some(Cursor::at(Stage::Host(launches), &hit, 0));
                    }
                }
            }
            return None;
        }
        let layout = self.run.layout(launch)?;
        for mut clues in clues.loosened() {
            let stage = match sighting.thread {
                Some((block, _)) => Some(Stage::Block { launch, block: block as u64 }),
                None => self.run.sweep(launch, 0..layout.shape.blocks(), Forward, &mut clues).await,
            };
            if let Some(stage) = stage
                && let Some(hit) = self.search(stage, 0, Forward, &mut clues).await
            {
                return Some(Cursor::at(stage, &hit, 0));
            }
        }
        None
    }
}
