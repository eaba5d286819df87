//! Runs the built command as a user or a grader would.

mod files;
mod frozen;
mod grade;
mod help;
mod link;
mod profile;
mod report;
mod run;
#[cfg(unix)]
mod terminal;
mod webgpu;

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder to run the command in.
struct Folder(TempDir);

#[derive(Debug, PartialEq)]
struct Done {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with<Text: AsRef<[u8]>>(files: &[(&str, Text)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_warpglass"));
        command.current_dir(&self.0).args(line.split(' ')).env_remove("CLICOLOR_FORCE");
        command
    }

    fn warpglass(&self, line: &str) -> Done {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Done { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    fn report(&self, arguments: &str) -> Value {
        let done = self.warpglass(&format!("run --json {arguments}"));
        assert_eq!((done.code, done.stderr.as_str()), (0, ""));
        serde_json::from_str(&done.stdout).unwrap()
    }
}

fn program(text: &str) -> Folder {
    Folder::with(&[("a.cu", text)])
}

const EXERCISE: &str = include_str!("../../../../tests/frozen/exercise-v1.json");

fn solution() -> String {
    serde_json::from_str::<Value>(EXERCISE).unwrap()["solution"][0]["text"].as_str().unwrap().into()
}

/// Thread 8 writes past the end, on line 3.
const OVERRUN: &str = r#"#include <cstdio>
__global__ void fill(int* values) {
    values[threadIdx.x] = 1;
}
int main() {
    int* values;
    cudaMalloc(&values, 8 * sizeof(int));
    fill<<<1, 9>>>(values);
    cudaFree(values);
    printf("done\n");
    return CODE;
}
"#;
