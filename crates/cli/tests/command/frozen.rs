//! Reports as version 1 wrote them. Never change the frozen files: scripts read output like this.

use serde_json::Value;

use crate::Folder;

/// Wording, estimates and measurements, of which only the type is promised.
const FREE: [&str; 8] = ["message", "why", "fix", "estimated_nanoseconds", "nanoseconds", "runs", "name", "software"];

/// The report may have more fields than the sample.
fn assert_holds(report: &Value, sample: &Value, path: &str) {
    let is_free = FREE.iter().any(|name| path.ends_with(&format!(".{name}")));
    match (report, sample) {
        (Value::Object(report), Value::Object(sample)) => {
            for (name, value) in sample {
                let path = format!("{path}.{name}");
                assert_holds(report.get(name).unwrap_or_else(|| panic!("{path} is gone")), value, &path);
            }
        }
        (Value::Array(report), Value::Array(sample)) if report.len() == sample.len() => {
            for (index, (found, value)) in report.iter().zip(sample).enumerate() {
                assert_holds(found, value, &format!("{path}[{index}]"));
            }
        }
        (Value::String(text), Value::String(_)) if is_free => assert!(!text.is_empty(), "{path}"),
        (Value::Number(count), Value::Number(_)) if is_free => assert!(count.as_u64() > Some(0), "{path}"),
        (Value::Bool(_), Value::Bool(_)) if is_free => {}
        _ => assert_eq!(report, sample, "{path}"),
    }
}

fn report(flags: &str) -> Value {
    let folder = Folder::with(&[("report-v1.cu", include_str!("../../../../tests/frozen/report-v1.cu"))]);
    folder.report(format!("report-v1.cu {flags}").trim())
}

fn assert_frozen(flags: &str, sample: &str) {
    assert_holds(&report(flags), &serde_json::from_str(sample).unwrap(), "");
}

#[test]
fn a_run_in_each_mode() {
    let sample = include_str!("../../../../tests/frozen/report-v1.json");
    assert_frozen("-DCODE=7", sample);
    assert_frozen("-DCODE=7 --mode profile --gpu h100 --engine interpreter --seed 5", sample);
    let (fast, mut sample) = (report("-DCODE=7 --mode fast"), serde_json::from_str::<Value>(sample).unwrap());
    for launch in sample["launches"].as_array_mut().unwrap() {
        launch.as_object_mut().unwrap().retain(|name, _| name != "counters" && name != "estimated_nanoseconds");
    }
    assert_holds(&fast, &sample, "");
    assert_eq!(fast["launches"], sample["launches"]);
}

#[test]
fn a_program_that_does_not_compile() {
    assert_frozen("", include_str!("../../../../tests/frozen/report-v1-error.json"));
}

/// This needs an adapter.
#[test]
fn a_comparison_with_webgpu() {
    let sample = include_str!("../../../../tests/frozen/report-v1-compare.json");
    assert_frozen("-DCODE=7 --engine webgpu --compare --seed 1", sample);
}
