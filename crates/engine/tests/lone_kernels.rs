mod common;

use common::{answer, document, finished, output, question};
use warpglass_engine::model::Tab;
use warpglass_engine::*;

const ADD: &str = "__global__ void add(const float* a, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = a[i] + 1;
}";

fn summary(plan: &LaunchPlan) -> String {
    let shape = |sides: [u32; 3]| sides.map(|side| side.to_string()).join("x").trim_end_matches("x1").to_owned();
    let shared = plan.shared_bytes.map(|bytes| format!(", {bytes}")).unwrap_or_default();
    let arguments = plan.arguments.iter().map(|PlannedArgument { name, content }| match content {
        Content::Array { size, fill, .. } => format!(" {name}={fill:?}*{size}"),
        Content::Integer { value } | Content::Real { value } => format!(" {name}={value}"),
    });
    format!("<<<{}, {}{shared}>>>{}", shape(plan.grid), shape(plan.block), arguments.collect::<String>())
}

fn report(text: &str, launch: LaunchSettings) -> Report {
    finished(&Document { launch, ..document(text) }).report()
}

fn kinds(report: &Report) -> Vec<ProblemKind> {
    report.problems.iter().map(|problem| problem.kind).collect()
}

fn number(name: &str, value: f64) -> Vec<ArgumentSettings> {
    vec![ArgumentSettings { name: name.into(), value: Some(value), ..Default::default() }]
}

#[test]
fn every_shape_of_kernel_gets_a_launch_that_runs_cleanly() {
    let mut misses = Vec::new();
    for case in include_str!("kernels.cu").split("\n//: ").skip(1) {
        let (expected, text) = case.split_once('\n').unwrap();
        let report = report(text, LaunchSettings::default());
        let got = report.plan.as_ref().map(summary).unwrap_or_default();
        if got != expected || !report.problems.is_empty() || report.state != (RunState::Finished { code: 0 }) {
            let signature = text.lines().find(|line| line.contains("__global__")).unwrap();
            misses.push(format!("{signature}\n  {got}\n  {:?}", report.problems));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn a_missing_or_loose_guard_still_goes_out_of_bounds() {
    let matrix = "__global__ void fill(float* out, int w, int h) {
      int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
      out[y * w + x] = 1;
    }";
    for text in [&ADD.replace("if (i < n)", ""), &ADD.replace("i < n", "i <= n"), matrix] {
        assert!(kinds(&report(text, LaunchSettings::default())).contains(&ProblemKind::OutOfBounds), "{text}");
    }
}

#[test]
fn what_the_user_leaves_alone_follows_what_they_set() {
    let launch = LaunchSettings { block: Some([32, 1, 1]), arguments: number("n", 70.0), ..Default::default() };
    let report = report(ADD, launch);
    assert_eq!(summary(report.plan.as_ref().unwrap()), "<<<3, 32>>> a=Ramp*70 out=Zeros*70 n=70");
    assert_eq!(output(&report), "out = [1, 2, 3, 4, 5, ..., 69, 70]\n");
}

#[test]
fn too_small_a_grid_leaves_elements_unwritten() {
    let launch = LaunchSettings { grid: Some([2, 1, 1]), ..Default::default() };
    let mut playground = finished(&Document { launch, ..document(ADD) });
    let coverage = answer(&mut playground, &question(0, None, Tab::Threads)).coverage;
    assert_eq!(coverage, [base::message!("coverage-once", written = 256, length = 1000)]);
}

#[test]
fn settings_apply_only_to_the_kernel_that_they_name() {
    let text = format!("{ADD}\n__global__ void other(int* out) {{ out[threadIdx.x] = 1; }}");
    let plan = |kernel: &str| {
        let launch = LaunchSettings { kernel: Some(kernel.into()), block: Some([5, 1, 1]), ..Default::default() };
        report(&text, launch).plan.unwrap()
    };
    assert_eq!(summary(&plan("other")), "<<<1, 5>>> out=Zeros*5");
    assert_eq!((plan("gone").kernel, plan("gone").block), ("add".into(), [128, 1, 1]));
}

#[test]
fn the_generated_main_is_an_ordinary_program() {
    let lone = report(ADD, LaunchSettings::default());
    let kept = report(&format!("{ADD}\n{}", lone.plan.as_ref().unwrap().main), LaunchSettings::default());
    assert_eq!((kept.plan.is_none(), output(&kept)), (true, output(&lone)));
}

#[test]
fn wild_settings_give_a_problem_or_a_run() {
    for side in [0, 2000, u32::MAX] {
        let launch = LaunchSettings { block: Some([side; 3]), grid: Some([side; 3]), ..Default::default() };
        assert!(!report(ADD, launch).problems.is_empty(), "{side}");
    }
    for value in [-5.0, 0.0, 0.5, -1e300] {
        assert_eq!(kinds(&report(ADD, LaunchSettings { arguments: number("n", value), ..Default::default() })), []);
    }
}

#[test]
fn a_file_without_kernel_or_main_says_so() {
    let report = report("// nothing yet", LaunchSettings::default());
    assert_eq!((report.state, report.problems[0].message.code), (RunState::NotCompiled, "nothing-to-run"));
}
