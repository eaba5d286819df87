use std::fs;

use serde_json::Value;

use crate::{EXERCISE, Folder, solution};

const LINK: &str = include_str!("../../../../tests/frozen/link-v1-exercise.txt");

fn class() -> Folder {
    let solution = solution();
    Folder::with(&[
        ("exercise.json", format!("\u{feff}{EXERCISE}")),
        ("class/0042/hw/scale.cu", solution.replace('\n', "\r\n")),
        ("class/0042/hw/factor.h", "#define FACTOR 4".into()),
        ("class/=1+1;@x.cu", solution.replace("if (i < n)", "")),
        ("class/late, \"sorry\".zip", String::new()),
        ("class/李.cu", solution.replace("+ b[i]", "+ b[i] + 0 * b[i]")),
        ("class/.DS_Store", String::new()),
    ])
}

/// Never change the frozen files: scripts read output like this. Only the wording of sentences may change.
#[test]
fn the_json_is_as_frozen() {
    let without_wording = |text: &str| {
        let mut sheet: Value = serde_json::from_str(text).unwrap();
        sheet["goals"][0] = sheet["goals"][0].is_string().into();
        for row in sheet["submissions"].as_array_mut().unwrap() {
            row["reason"] = row["reason"].as_str().unwrap().is_empty().into();
        }
        sheet
    };
    let done = class().warpglass("grade exercise.json class --json");
    assert_eq!((done.code, &*done.stderr), (0, ""));
    assert_eq!(without_wording(&done.stdout), without_wording(include_str!("../../../../tests/frozen/grades-v1.json")));
}

#[test]
fn the_csv_is_as_frozen_and_holds_no_formula() {
    let without_wording = |text: &str| {
        let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).into_records();
        let mut rows: Vec<Vec<_>> = rows.map(|row| row.unwrap().iter().map(String::from).collect()).collect();
        rows[0][4].clear();
        rows[1..].iter_mut().for_each(|row| row[3] = row[3].is_empty().to_string());
        rows
    };
    let folder = class();
    let done =
        folder.warpglass(&format!("grade http://127.0.0.1:8080/{} class --output class/grades.csv", LINK.trim()));
    assert_eq!((done.code, &*done.stdout, &*done.stderr), (0, "", ""));
    let written = fs::read_to_string(folder.0.path().join("class/grades.csv")).unwrap();
    let rows = without_wording(written.strip_prefix('\u{feff}').unwrap());
    assert_eq!(rows, without_wording(include_str!("../../../../tests/frozen/grades-v1.csv")));
    assert_eq!([&*rows[0][5], &*rows[2][0]], ["'=No loop", "'=1+1;'@x.cu"]);
}

#[test]
fn an_include_stays_inside_its_submission() {
    let folder = Folder::with(&[
        ("exercise.json", EXERCISE.into()),
        ("answer.h", solution()),
        ("class/a/scale.cu", "#include \"parts/answer.h\"".into()),
        ("class/a/parts/answer.h", solution()),
        ("class/b/scale.cu", "#include \"../a/parts/answer.h\"".into()),
        ("class/c/scale.cu", "#include \"answer.h\"".into()),
    ]);
    let at = |name: &str| folder.0.path().join(name);
    fs::write(at("class/d.cu"), format!("#include \"{}\"", at("answer.h").display())).unwrap();
    let mut expected = vec!["passed", "compile-error", "compile-error", "compile-error"];
    #[cfg(unix)]
    for (target, link) in [("answer.h", "class/c/answer.h"), ("class/a", "class/e"), ("answer.h", "class/f.cu")] {
        std::os::unix::fs::symlink(at(target), at(link)).unwrap();
        expected.resize(6, "unreadable");
    }
    let sheet: Value = serde_json::from_str(&folder.warpglass("grade exercise.json class --json").stdout).unwrap();
    let statuses: Vec<_> = sheet["submissions"].as_array().unwrap().iter().map(|row| &row["status"]).collect();
    assert_eq!(statuses, expected, "{sheet:#}");
}

#[test]
fn the_limits_are_the_teachers_and_a_bad_start_is_explained() {
    let folder = Folder::with(&[
        ("exercise.json", EXERCISE.into()),
        ("class/endless.cu", solution().replace("if (i < n)", "for (float f = 1; f > 0; f++) c[i] = f;")),
        ("empty/.keep", String::new()),
        ("newer.json", r#"{"version": 2, "starter": "of another shape"}"#.into()),
    ]);
    let done = folder.warpglass("grade exercise.json class --max-steps 200000 --max-memory 16");
    assert!(done.stdout.contains("endless.cu,0,limit,") && done.stdout.contains("200000 steps"), "{done:?}");
    for (line, words) in [
        ("exercise.json class --max-steps 10", "reference solution does not pass"),
        ("exercise.json class --max-memory 0", "reference solution does not pass"),
        ("exercise.json empty", "has no submissions"),
        ("exercise.json nowhere", "There is no folder `nowhere`"),
        ("class exercise.json", "Name the exercise first"),
        ("exercise.json class --output nowhere/grades.csv", "`nowhere/grades.csv` cannot be written"),
        ("exercise.json class --output ./exercise.json", "the grades would replace it"),
        ("exercise.json class --output class/endless.cu", "the grades would replace it"),
        ("newer.json class", "version 2 of the format"),
        ("http://127.0.0.1:8080/#v2=AAAA class", "newer"),
        ("class/endless.cu class", "not an exercise"),
    ] {
        let done = folder.warpglass(&format!("grade {line}"));
        assert!(done.code == 2 && done.stderr.contains(words), "{line}: {done:?}");
    }
}

#[test]
fn a_failure_leaves_earlier_grades_alone_and_makes_no_file() {
    let folder = class();
    fs::write(folder.0.path().join("old.csv"), "earlier").unwrap();
    for name in ["old.csv", "new.csv"] {
        assert_eq!(folder.warpglass(&format!("grade exercise.json class --max-steps 10 --output {name}")).code, 2);
    }
    let read = |name| fs::read_to_string(folder.0.path().join(name)).ok();
    assert_eq!((read("old.csv"), read("new.csv")), (Some("earlier".into()), None));
}

#[test]
fn what_lies_around_a_right_kernel_does_not_fail_it() {
    let folder = Folder::with(&[
        ("exercise.json", EXERCISE.into()),
        ("class/Thumbs.db", String::new()),
        ("class/built/scale.cu", solution()),
        ("class/built/build/CMakeFiles/CMakeCUDACompilerId.cu", "#error not a student's".into()),
        ("class/two/hello.cu", "int main() { return 3; }".into()),
        ("class/two/scale.cu", solution() + "int main() { return 3; }"),
        ("class/tried/scale.cu", solution()),
        ("class/tried/hello.cu", "int main() { return 3; }".into()),
        ("class/tried/notes.cu", "// Helpers for scale".into()),
    ]);
    let rows =
        |what| folder.warpglass(&format!("grade exercise.json {what}")).stdout.split_once('\n').unwrap().1.to_owned();
    assert_eq!(rows("class"), "built/,1,passed,,256,0\ntried/,1,passed,,256,0\ntwo/,1,passed,,256,0\n");
    assert_eq!(rows("class/tried/scale.cu"), "scale.cu,1,passed,,256,0\n");
}

#[test]
#[cfg(unix)]
fn every_cell_is_one_line_of_text() {
    const STARTS: [&str; 9] = ["=", "+", "-", "@", "\t=", "\r=", "\"=", "\u{a0}=", "＝"];
    let hostile = |start: &str| format!("{start}cmd|' \"x\",\n=2;=3");
    let mut exercise: Value = serde_json::from_str(EXERCISE).unwrap();
    exercise["cases"] = Value::Array(Vec::new());
    exercise["goals"] = STARTS.map(|start| serde_json::json!({"measure": "launches", "label": hostile(start)})).into();
    let names = STARTS.map(|start| format!("class/{}.cu", hostile(start)));
    let mut files: Vec<_> = names.iter().map(|name| (name.as_str(), "#error \"a\",=1;=2\u{1b}".to_owned())).collect();
    files.push(("exercise.json", exercise.to_string()));
    let written = Folder::with(&files).warpglass("grade exercise.json class").stdout;
    assert_eq!(written.lines().count(), 1 + STARTS.len(), "{written}");
    for delimiter in *b",;" {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).delimiter(delimiter).flexible(delimiter == b';');
        let rows: Vec<_> = reader.from_reader(written.as_bytes()).records().map(Result::unwrap).collect();
        for cell in rows.iter().flatten() {
            assert!(
                !cell.trim_start().starts_with(['=', '+', '-', '@', '＝']) && !cell.contains(char::is_control),
                "{cell}"
            );
        }
    }
}
