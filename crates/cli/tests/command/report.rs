//! The JSON report is a public format. A change that breaks one of these tests breaks someone's script.

use serde_json::{Value, json};

use crate::{OVERRUN, program};

#[test]
fn a_problem_has_its_kind_sentence_and_place_in_every_mode() {
    for mode in ["fast", "profile", "check"] {
        let mut report = program(OVERRUN).report(&format!("a.cu -DCODE=0 --mode {mode}"));
        assert_eq!((&report["status"], &report["exit_code"]), (&json!("finished"), &json!(0)));
        let problem = &mut report["problems"][0];
        assert!(problem["message"].take().as_str().unwrap().contains("values"));
        for added in ["why", "fix"] {
            assert!(problem.as_object_mut().unwrap().remove(added).unwrap().is_string());
        }
        problem["locations"].as_array_mut().unwrap().truncate(1);
        let place = json!({"file": "a.cu", "line": 3, "column": 5});
        assert_eq!(
            *problem,
            json!({"kind": "out-of-bounds", "severity": "error", "message": null, "locations": [place]})
        );
    }
}

#[test]
fn each_way_of_not_finishing_has_its_status() {
    let too_deep = format!("int main() {{ return {}0{}; }}", "(".repeat(5000), ")".repeat(5000));
    for (text, status, exit_code, kind) in [
        ("int main() { return x; }", "compile-error", Value::Null, "compile"),
        ("", "compile-error", Value::Null, "compile"),
        ("#include <thrust/sort.h>\nint main() {}", "unsupported", Value::Null, "unsupported"),
        ("#include <cstdio>\nint main() { fopen(\"x\", \"r\"); }", "unsupported", Value::Null, "unsupported"),
        (&too_deep, "stopped", Value::Null, "limit"),
        ("int main(int n, char**) { return 1 / (n - 1); }", "stopped", json!(136), "division-by-zero"),
    ] {
        let report = program(text).report("a.cu");
        let found = (&report["status"], &report["exit_code"], &report["problems"][0]["kind"]);
        assert_eq!(found, (&json!(status), &exit_code, &json!(kind)), "{text:.80}");
    }
}

#[test]
fn a_lone_kernel_runs_with_a_warning() {
    let report = program("__global__ void fill(int* out) { out[threadIdx.x] = 1; }").report("a.cu");
    assert_eq!(report["launches"][0]["kernel"], "fill");
    assert_eq!(report["problems"][0]["severity"], "warning");
    assert!(report["problems"][0]["message"].as_str().unwrap().starts_with("There is no `main()`"));
}

#[test]
fn a_race_is_one_entry_with_a_count_and_only_check_mode_looks_for_it() {
    let folder = program(
        "__device__ int slot;
        __global__ void claim() { slot = threadIdx.x; }
        int main() { claim<<<1, 64>>>(); cudaDeviceSynchronize(); }",
    );
    let problems = folder.report("a.cu")["problems"].take();
    assert_eq!((problems.as_array().unwrap().len(), &problems[0]["kind"]), (1, &json!("race")));
    assert!(problems[0]["hits"].as_u64().unwrap() > 1);
    assert_eq!(folder.report("a.cu --mode profile")["problems"], json!([]));
}

#[test]
fn a_run_is_stopped_at_its_limit_of_steps_and_keeps_what_it_found() {
    let folder = program(&OVERRUN.replace("return CODE;", "for (volatile int i = 0; i >= 0; i = (i + 1) % 9) {}"));
    for engine in ["interpreter", "webgpu"] {
        let report = folder.report(&format!("a.cu --max-steps 50000 --engine {engine}"));
        assert_eq!([&report["status"], &report["exit_code"]], [&json!("stopped"), &Value::Null]);
        assert_eq!([&report["stdout"], &report["problems"][0]["kind"]], ["done\n", "out-of-bounds"]);
        let limit = &report["problems"][1];
        assert!(limit["kind"] == "limit" && limit["message"].as_str().unwrap().contains("50000 steps"), "{report}");
        assert_eq!(limit["locations"][0]["line"], 11);
    }
    let endless = program("__device__ int n; __global__ void spin() { while (true) n++; }");
    let done = endless.warpglass("profile a.cu --max-steps 50000");
    assert!(done.code == 1 && done.stderr.contains("--max-steps"), "{done:?}");
}
