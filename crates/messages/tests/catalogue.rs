use std::path::Path;

use base::message;
use regex_lite::Regex;
use walkdir::WalkDir;
use warpglass_messages::Catalogue;

#[test]
fn arguments_are_filled_in() {
    let sentence = Catalogue::english().word(&message!("memory-limit", limit = 64));
    assert!(sentence.starts_with("This program needs more than 64 MiB"), "{sentence}");
}

#[test]
fn every_code_in_the_sources_has_a_sentence() {
    let catalogue = Catalogue::english();
    let usage = Regex::new(r#"(?m)^[^/\n]*\bmessage!\(\s*"([^"]+)""#).unwrap();
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut missing = Vec::new();
    for entry in WalkDir::new(crates).into_iter().map(Result::unwrap) {
        if entry.path().extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(entry.path()).unwrap();
            missing.extend(
                usage.captures_iter(&text).map(|found| found[1].to_owned()).filter(|code| !catalogue.has(code)),
            );
        }
    }
    assert_eq!(missing, Vec::<String>::new());
}
