//! The grades as CSV and as JSON. Both are public formats: see docs/teaching.md.

use std::io;

use engine::course::Grade;
use serde::Serialize;

use crate::text::spelling;

#[derive(Serialize)]
pub struct Sheet {
    pub version: u32,
    pub title: String,
    pub goals: Vec<String>,
    pub submissions: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    pub passed: bool,
    pub status: Status,
    pub reason: String,
    pub goals: Vec<Reached>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Unreadable,
    #[serde(untagged)]
    Judged(Grade),
}

#[derive(Clone, Default, Serialize)]
pub struct Reached {
    pub met: bool,
    pub value: Option<f64>,
}

impl Sheet {
    pub fn csv(&self) -> io::Result<String> {
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        let heads = ["submission", "passed", "status", "reason"].map(String::from);
        writer.write_record(heads.into_iter().chain(self.goals.iter().map(|goal| as_text(goal))))?;
        for Row { name, passed, status, reason, goals } in &self.submissions {
            let values = goals.iter().map(|goal| goal.value.map(|value| value.to_string()).unwrap_or_default());
            let cells = [as_text(name), u8::from(*passed).to_string(), spelling(status), as_text(reason)];
            writer.write_record(cells.into_iter().chain(values))?;
        }
        writer.flush()?;
        drop(writer);
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

/// Some spreadsheets read the full-width ones alike.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A spreadsheet would run a cell that starts like a formula. Where it splits cells at semicolons, so would the rest
/// of one.
fn as_text(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let is_formula = |part: &str| {
        part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"').starts_with(FORMULA_STARTS)
    };
    let parts = text.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.into() });
    parts.collect::<Vec<_>>().join(";")
}
