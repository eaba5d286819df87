//! Without `--json`, the command stands in for the compiled program.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::{Done, OVERRUN, program};

#[test]
fn arguments_and_macros_reach_the_program() {
    let folder = program(
        r#"#include <cstdio>
        int main(int count, char** words) {
            printf("%d %d %d", N, FLAG, TWICE(4));
            for (int i = 1; i < count; i++) fprintf(stderr, "[%s]", words[i]);
            return 3;
        }"#,
    );
    let done = folder.warpglass("run a.cu -D N=8 -DFLAG -DTWICE(x)=x==4?8:0 -- --json 线程");
    assert_eq!(done, Done { code: 3, stdout: "8 1 8".into(), stderr: "[--json][线程]".into() });
}

#[test]
fn an_error_turns_only_exit_code_0_into_1() {
    let folder = program(OVERRUN);
    let done = folder.warpglass("run a.cu -DCODE=0");
    assert_eq!((done.code, done.stdout.as_str()), (1, "done\n"));
    assert!(done.stderr.starts_with("error[out-of-bounds]: "), "{}", done.stderr);
    assert_eq!(folder.warpglass("run a.cu -DCODE=5").code, 5);
    assert_eq!(folder.warpglass("run a.cu -DCODE=256").code, 1);
}

#[test]
fn a_compile_error_is_underlined_without_colour() {
    let done = program("int main() {\n\treturn /* 线程 */ nowhere;\n}\n").warpglass("run a.cu");
    assert_eq!((done.code, done.stdout.as_str()), (1, ""));
    let (title, picture) = done.stderr.split_once('\n').unwrap();
    assert!(title.starts_with("error[compile]: ") && title.contains("`nowhere`"), "{title}");
    let expected = " --> a.cu:2:18
  |
2 |     return /* 线程 */ nowhere;
  |                       ^^^^^^^
";
    assert_eq!(picture, expected);
}

#[test]
fn output_arrives_while_the_program_runs_and_a_closed_pipe_ends_it() {
    let folder = program("#include <cstdio>\nint main() { for (int i = 0;; i++) printf(\"%d\\n\", i); }");
    let mut child = folder.command("run a.cu").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((first.as_str(), output.status.code(), output.stderr.len()), ("0", Some(141), 0));
}

#[test]
fn what_the_command_cannot_do_is_said_with_exit_code_2() {
    let folder = program("int main() {}");
    for (line, expected) in [
        ("run a.cu --compare", "error: `--compare` compares WebGPU with the interpreter."),
        ("run a.cu --json --gpu abacus", "error: The GPU `abacus` is not supported yet. Choose from: 8800gtx, gtx280"),
        ("run b.cu --json", "error: There is no file `b.cu`."),
        ("run .", "error: `.` is a folder."),
        ("link b.cu", "error: There is no file `b.cu`."),
        ("a.cu", "error: To run this file, write `warpglass run a.cu`."),
        (
            "run a.cu 1024",
            "error: There is no file `1024`. If it is an argument for the program, write `--` before it.",
        ),
        ("run -arch=sm_80 a.cu", "error: `-arch=sm_80` is an option of nvcc"),
        ("profile a.cu -o a", "error: `-o` is an option of nvcc"),
        ("profile a.cu --json", "error: For the counters and estimates as JSON"),
        ("run a.cu -gpu t4", "error: unexpected argument"),
        ("run a.cu --mode quick", "error: invalid value 'quick'"),
    ] {
        let done = folder.warpglass(line);
        assert_eq!((done.code, done.stdout.as_str()), (2, ""), "{line}");
        assert!(done.stderr.starts_with(expected), "{line}: {}", done.stderr);
    }
}
