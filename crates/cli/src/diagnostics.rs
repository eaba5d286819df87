//! Prints problems to stderr, with their source lines underlined.

use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Patch, Renderer, Snippet};
use base::{FileId, Message, message};
use engine::{Problem, Severity, SourceMap, Span};

use crate::text::{self, explain, printable, spelling};

fn word(message: &Message) -> String {
    printable(&text::word(message))
}

/// A sentence about no particular place.
pub fn say(severity: Severity, message: &Message) -> io::Result<()> {
    print(&[Group::with_title(level(severity).primary_title(word(message)))])
}

pub fn show(problem: &Problem, sources: &SourceMap) -> io::Result<()> {
    let title = level(problem.severity).primary_title(word(&problem.message)).id(spelling(&problem.kind));
    let underlined = files(problem.spans.iter().copied()).into_iter().map(|file| {
        let spans = problem.spans.iter().enumerate().filter(|(_, span)| span.file == file);
        snippet(sources, file).annotations(spans.map(|(index, &span)| {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            kind.span(range(sources, span)).label(problem.label_at(span).map(|label| word(&label)))
        }))
    });
    let (why, fix) = explain(&problem.message);
    let hits = (problem.hits > 1).then(|| word(&message!("problem-hits", count = problem.hits)));
    let notes = [(message!("cli-note"), hits), (message!("problem-why"), why), (message!("problem-fix"), fix)];
    let note =
        |(label, text): (Message, Option<String>)| Some(Level::NOTE.with_name(word(&label)).message(printable(&text?)));
    let notes = notes.into_iter().filter_map(note);
    let mut groups = vec![title.elements(underlined).elements(notes)];

    if !problem.repair.is_empty() {
        let patched = files(problem.repair.iter().map(|edit| edit.span)).into_iter().map(|file| {
            let edits = problem.repair.iter().filter(|edit| edit.span.file == file);
            snippet(sources, file).patches(edits.map(|edit| Patch::new(range(sources, edit.span), &edit.text)))
        });
        let help = Level::HELP.with_name(word(&message!("cli-repair-label")));
        groups.push(help.secondary_title(word(&message!("cli-repair"))).elements(patched));
    }
    print(&groups)
}

fn print(groups: &[Group<'_>]) -> io::Result<()> {
    // The renderer makes a source line's control characters harmless, except for these.
    let text = Renderer::styled().render(groups).replace(|letter| ('\u{80}'..='\u{9f}').contains(&letter), "\u{fffd}");
    // This stream drops the colours unless it is a terminal.
    writeln!(anstream::stderr(), "{text}")
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR.with_name(word(&message!("cli-error"))),
        Severity::Warning => Level::WARNING.with_name(word(&message!("cli-warning"))),
        Severity::Note => Level::NOTE.with_name(word(&message!("cli-note"))),
    }
}

/// Each file once, in order of first mention.
fn files(spans: impl Iterator<Item = Span>) -> Vec<FileId> {
    let mut files = Vec::new();
    for span in spans {
        if !files.contains(&span.file) {
            files.push(span.file);
        }
    }
    files
}

fn snippet<T: Clone>(sources: &SourceMap, file: FileId) -> Snippet<'_, T> {
    let source = sources.file(file);
    // The renderer does not take a lone CR for the end of a line. The offsets stay as they are.
    let lines: Vec<_> = source.text.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
    Snippet::source(lines.join("\r\n")).path(printable(&source.name))
}

/// The renderer panics at an offset that is inside a character or past the end.
fn range(sources: &SourceMap, span: Span) -> Range<usize> {
    let text = &sources.file(span.file).text;
    text.floor_char_boundary(span.start as usize)..text.ceil_char_boundary(span.end.max(span.start) as usize)
}
