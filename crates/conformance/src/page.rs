//! Asks the engine what the page asks of it, for input that is only required to get a sound answer.

use engine::debug::DebugAnswer;
use engine::{Document, Inspection, Message, Playground, Report, RunState, Severity};
use messages::Catalogue;
use serde_json::{from_value, json};

thread_local!(static CATALOGUE: Catalogue = Catalogue::english());

pub fn document(text: &str) -> Document {
    Document::of(vec![engine::File { name: "test.cu".into(), text: text.into() }])
}

/// Compiles, and runs for at most `budget` instructions.
pub fn run(document: &Document, budget: i64) -> (Playground, Report) {
    let mut playground = Playground::new(document);
    playground.advance(budget);
    let report = playground.report();
    let has_error = report.problems.iter().any(|problem| problem.severity == Severity::Error);
    assert!(has_error || report.state != RunState::NotCompiled, "it is refused without a reason");
    for problem in &report.problems {
        assert_worded(&problem.message);
        for range in &problem.ranges {
            assert!(document.files.iter().any(|file| file.name == range.file), "{problem:?} points into the library");
            assert!((range.line, range.column) <= (range.end_line, range.end_column), "{problem:?}");
        }
    }
    (playground, report)
}

/// Also opens each picture and takes a step in the debugger, with as many instructions for each.
pub fn visit(document: &Document, budget: i64) -> Report {
    let (mut playground, report) = run(document, budget);
    let view = &document.view;
    let mut spots = vec![json!({"kind": "host", "at": {"launches": 0}})];
    for tab in ["threads", "memory", "divergence", "profile"] {
        let question = json!({"launch": view.launch, "selection": view.selection, "tab": tab, "options": view.options});
        let question = from_value(question).unwrap();
        let mut answers = (0..4).map(|_| playground.inspect(&question, budget));
        if let Some(Inspection::Ready(answer)) = answers.find(|answer| !matches!(answer, Inspection::Working(_))) {
            spots.truncate(1);
            spots.push(json!({"kind": "thread", "at": {"launch": answer.launch, "selection": answer.scene.selection}}));
        }
    }
    for spot in spots {
        let wish = json!({"kind": "moment", "of": {"kind": "forward", "to": "line"}});
        let question = json!({"spot": spot, "view": view.debugger, "frame": 0, "opened": [], "wish": wish});
        let question = from_value(question).unwrap();
        (0..4).find(|_| !matches!(playground.debug(&question, budget), DebugAnswer::Working(_)));
    }
    report
}

pub fn worded(message: &Message) -> String {
    CATALOGUE.with(|catalogue| catalogue.word(message))
}

pub fn assert_worded(message: &Message) {
    let sentence = worded(message);
    let quotes_a_dollar = format!("{message:?}").contains('$');
    assert!(sentence != message.code && (quotes_a_dollar || !sentence.contains("{$")), "{message:?}: {sentence}");
}
