#[path = "../common/mod.rs"]
mod common;

mod arrays;
mod moves;
mod replay;
mod values;

use warpglass_engine::debug::*;
use warpglass_engine::model::{Selection, StepAddress};
use warpglass_engine::{Document, Message, Playground};

/// Drives the debugger as the page does.
struct Page {
    playground: Playground,
    text: String,
    question: DebugQuestion,
}

fn word(message: &Message) -> String {
    messages::Catalogue::english().word(message)
}

impl Page {
    fn new(text: &str) -> Self {
        Self::of(&common::document(text))
    }

    fn of(document: &Document) -> Self {
        let playground = common::finished(document);
        assert!(
            playground.report().state != warpglass_engine::RunState::NotCompiled,
            "{:?}",
            playground.report().problems
        );
        let question = DebugQuestion {
            spot: Spot::Host(HostSpot { launches: 0, step: None }),
            entrance: None,
            view: DebuggerView::default(),
            shown_array: None,
            shown_centre: None,
            known_maps: Vec::new(),
            frame: 0,
            opened: Vec::new(),
            cell: None,
            wish: Wish::Moment(None),
        };
        Self { playground, text: document.files[0].text.clone(), question }
    }

    /// The line that holds some text.
    fn line(&self, code: &str) -> u32 {
        self.text.lines().position(|line| line.contains(code)).expect(code) as u32 + 1
    }

    fn address(&self, code: &str, visit: u32) -> Option<StepAddress> {
        Some(StepAddress { file: "test.cu".into(), line: self.line(code), visit })
    }

    fn ask(&mut self, wish: Wish) -> DebugAnswer {
        self.question.wish = wish;
        loop {
            match self.playground.debug(&self.question, common::BUDGET) {
                DebugAnswer::Working(_) => {}
                answer => return answer,
            }
        }
    }

    fn moment(&mut self, change: Option<Move>) -> Moment {
        let DebugAnswer::Moment(moment) = self.ask(Wish::Moment(change)) else {
            panic!("no step at {:?}", self.question)
        };
        self.question.spot = moment.spot.clone();
        *moment
    }

    fn at(&mut self, spot: Spot) -> Moment {
        self.question.spot = spot;
        self.moment(None)
    }

    fn on_host(&mut self, launches: u32, code: &str, visit: u32) -> Moment {
        self.at(Spot::Host(HostSpot { launches, step: self.address(code, visit) }))
    }

    /// `seat` is the block, the warp and the lane.
    fn in_kernel(&mut self, launch: u32, [block, warp, lane]: [u32; 3], code: &str, visit: u32) -> Moment {
        let selection = Selection { block: [block, 0, 0], warp, lane, step: self.address(code, visit), access: None };
        self.at(Spot::Thread(ThreadSpot { launch, selection }))
    }

    fn forward(&mut self, stride: Stride) -> Moment {
        self.moment(Some(Move::Forward(stride)))
    }

    fn back(&mut self, stride: Stride) -> Moment {
        self.moment(Some(Move::Back(stride)))
    }

    /// Such as `launch 0, 2/1/5: s[t] = 1; (3)` for a block, a warp and a lane at their third visit to a line.
    fn place(&self, spot: &Spot) -> String {
        let (who, step) = match spot {
            Spot::Host(host) => (format!("host {}", host.launches), &host.step),
            Spot::Thread(ThreadSpot { launch, selection: Selection { block, warp, lane, step, .. } }) => {
                (format!("launch {launch}, {}/{warp}/{lane}", block[0]), step)
            }
        };
        let StepAddress { line, visit, .. } = step.clone().unwrap();
        format!("{who}: {} ({visit})", self.text.lines().nth(line as usize - 1).unwrap().trim())
    }

    fn go(&mut self, change: Move) -> String {
        let moment = self.moment(Some(change));
        if moment.has_stayed { word(&moment.note.unwrap()) } else { self.place(&moment.spot) }
    }

    /// An expression's value in the selected lane, or why it has none.
    fn watch(&mut self, text: &str) -> String {
        self.question.view.watches = vec![text.into()];
        let moment = self.moment(None);
        let lane = if let Spot::Thread(at) = &moment.spot { at.selection.lane as usize } else { 0 };
        let row = &moment.watches[0];
        let value = row.values.get(lane).unwrap_or(&row.values[0]).clone();
        value.or(row.remark.as_ref().map(word)).unwrap_or("-".into())
    }
}

/// A variable's values in the first lanes, or its one value.
fn values(moment: &Moment, path: &str) -> String {
    let row = moment.variables.iter().find(|row| row.path == path).unwrap_or_else(|| panic!("no {path}"));
    row.values.iter().take(4).map(|value| value.as_deref().unwrap_or("-")).collect::<Vec<_>>().join(" ")
}
