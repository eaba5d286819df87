#![allow(dead_code, reason = "each test file uses a part")]

use warpglass_engine::model::{Selection, Tab};
use warpglass_engine::{Answer, Document, File, Inspection, Playground, Question, Report};

pub const BUDGET: i64 = 100_000;

pub fn document(text: &str) -> Document {
    Document::of(vec![File { name: "test.cu".into(), text: text.into() }])
}

pub fn finished(document: &Document) -> Playground {
    let mut playground = Playground::new(document);
    while playground.advance(BUDGET) {}
    playground
}

pub fn question(launch: u32, selection: Option<Selection>, tab: Tab) -> Question {
    Question { launch, selection, tab, options: Default::default(), known: Vec::new() }
}

pub fn answer(playground: &mut Playground, question: &Question) -> Answer {
    loop {
        match playground.inspect(question, BUDGET) {
            Inspection::Working(_) => {}
            Inspection::Ready(answer) => return *answer,
            Inspection::NoLaunch => panic!("no launch in {:?}", playground.report()),
        }
    }
}

pub fn output(report: &Report) -> String {
    report.output.iter().map(|printed| printed.text.as_str()).collect()
}
