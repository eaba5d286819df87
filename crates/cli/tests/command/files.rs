//! Finding files, and reading them as people save them.

use engine::limits::COMMAND_FILE_BYTES;

use crate::{Folder, OVERRUN};

#[test]
fn headers_come_from_the_including_folder_and_then_from_each_include_folder() {
    let main = r#"#include <cstdio>
        #include "near.h"
        #include <far.h>
        #include "..\common\book.h"
        #include "../src/near.h"
        int twice(int);
        int main() { printf("%d %d %d\n", near(), FAR, twice(INNER)); }"#;
    let folder = Folder::with(&[
        ("src/a.cu", main),
        ("src/b.cu", "int twice(int n) { return 2 * n; }"),
        ("src/near.h", "#pragma once\nint near() { return 1; }"),
        ("src/far.h", "#error brackets do not look beside the file"),
        ("src/inner.h", "#error book.h is not in this folder"),
        ("common/book.h", "#include \"inner.h\""),
        ("common/inner.h", "#define INNER 3"),
        ("first/near.h", "#error quotes look beside the file first"),
        ("first/far.h", "#define FAR 2"),
        ("second/far.h", "#error the first folder wins"),
    ]);
    let done = folder.warpglass("run src/a.cu src/b.cu ./src/b.cu -I first -Isecond");
    assert_eq!((done.stdout.as_str(), done.stderr.as_str()), ("1 2 6\n", ""));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = OVERRUN.replace("done", "完成").replace("int main() {", "int main() { // 主函数");
    let run = |bytes: &[u8]| Folder::with(&[("a.cu", bytes)]).warpglass("run a.cu -DCODE=0");
    let expected = run(clean.as_bytes());
    assert_eq!(expected.stdout, "完成\n");
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    assert_eq!(run(marked.as_bytes()), expected);
    assert_eq!(run(clean.replace('\n', "\r").as_bytes()), expected);
    assert_eq!(run(&marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), expected);
}

#[test]
fn another_encoding_is_named_as_the_cause() {
    let (bytes, ..) = encoding_rs::GBK.encode("int main() {\n    return 4; // 返回\n}");
    let report = Folder::with(&[("a.cu", bytes)]).report("a.cu");
    let note = &report["problems"][0];
    assert_eq!((&report["exit_code"], &note["severity"]), (&4.into(), &"note".into()));
    assert_eq!(note["locations"][0]["line"], 2);
    assert!(note["message"].as_str().unwrap().starts_with("`a.cu` is not saved as UTF-8"));
}

#[test]
fn a_huge_file_is_refused() {
    let folder = Folder::with(&[("a.cu", "#include \"huge.h\""), ("huge.h", &" ".repeat(COMMAND_FILE_BYTES + 1))]);
    for line in ["run huge.h", "run a.cu", "link huge.h"] {
        let done = folder.warpglass(line);
        assert!(done.code == 2 && done.stderr.starts_with("error: `huge.h` is larger than 16 MiB"), "{done:?}");
    }
}
