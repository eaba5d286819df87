//! Writes one test for each program in tests/, with its files embedded: wasm has no disk to read them from.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// Each folder, and the extension of the file that holds what a program should do.
const FOLDERS: [(&str, &str); 5] = [
    ("hardware/bugs", "json"),
    ("hardware/programs", "json"),
    ("hardware/errors", "json"),
    ("hardware/counters", "json"),
    ("language", "out"),
];

/// The folders whose programs the fuzzer damages, beside the page's own.
const CORPUS: [&str; 6] = [
    "language",
    "hardware/bugs",
    "hardware/programs",
    "hardware/errors",
    "../crates/compiler/tests/compile",
    "../crates/syntax/tests/preprocessor",
];

fn main() {
    let tests = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("../../tests");
    let code: String = FOLDERS.iter().map(|(folder, extension)| module(&tests.join(folder), extension)).collect();
    let write =
        |name: &str, code: String| fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join(name), code).unwrap();
    write("programs.rs", code);
    write("timing.rs", timed(&tests.join("hardware/timing")));
    write("examples.rs", listed(&tests, &["../web/content"]));
    write("corpus.rs", listed(&tests, &CORPUS));
}

/// The programs in some folders, however deep.
fn listed(tests: &Path, folders: &[&str]) -> String {
    let (mut waiting, mut files): (Vec<_>, _) = (folders.iter().map(|folder| tests.join(folder)).collect(), Vec::new());
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(paths_in(&path));
        } else if path.extension().is_some_and(|it| it == "cu") {
            files.push(file(&path));
        }
    }
    format!("&[{}]", files.join(", "))
}

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn file(path: &PathBuf) -> String {
    format!("({:?}, include_str!({path:?}))", path.file_name().unwrap())
}

/// The timing programs are judged together, so they make one list.
fn timed(folder: &Path) -> String {
    let (paths, headers) = (paths_in(folder), file(&folder.join("arrays.h")));
    let case = |path: &PathBuf| {
        let (source, recording) = (file(path), path.with_extension("json"));
        format!("Case {{ source: {source}, headers: &[{headers}], expected: Some(include_str!({recording:?})) }},\n")
    };
    format!(
        "&[{}]",
        paths.iter().filter(|path| path.extension().is_some_and(|it| it == "cu")).map(case).collect::<String>()
    )
}

/// The module has the folder's name, and so has the function that checks its programs.
fn module(folder: &Path, extension: &str) -> String {
    let paths = paths_in(folder);
    let with = |extensions: &'static [&str]| {
        paths
            .iter()
            .filter(move |path| extensions.iter().any(|wanted| path.extension().is_some_and(|it| it == *wanted)))
    };
    let headers = with(&["h", "cuh"]).map(file).collect::<Vec<_>>().join(", ");
    let check = folder.file_name().unwrap().display();
    let test = |path: &PathBuf| {
        let name = path.file_stem().unwrap().to_string_lossy().replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        let name = if name.starts_with(|it: char| it.is_ascii_digit()) { format!("_{name}") } else { name };
        let expected = path.with_extension(extension);
        let expected = if expected.exists() { format!("Some(include_str!({expected:?}))") } else { "None".to_owned() };
        format!(
            "#[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
            fn r#{name}() {{
                let case = warpglass_conformance::Case {{ source: {}, headers: HEADERS, expected: {expected} }};
                warpglass_conformance::{check}(case);
            }}\n",
            file(path)
        )
    };
    let tests: String = with(&["cu"]).map(test).collect();
    format!("#[allow(non_snake_case)] mod {check} {{ const HEADERS: &[(&str, &str)] = &[{headers}];\n{tests} }}\n")
}
