//! Just under each limit a program runs, and just over it the refusal names the limit.

use engine::{ProblemKind, RunState};
use warpglass_conformance::page;
use wasm_bindgen_test::wasm_bindgen_test;

const CASES: &str = include_str!("../../../../tests/limits.txt");
const BUDGET: i64 = 50_000_000;

fn written_out(pattern: &str, size: u64) -> String {
    let numbered = |part: &str, at: u64| part.replace('@', &at.to_string()).replace('$', &(at + 1).to_string());
    let pattern = pattern.trim_end().replace('§', &size.to_string());
    let parts = pattern.split(['«', '»']).enumerate();
    parts
        .map(
            |(index, part)| {
                if index % 2 == 0 { part.into() } else { (0..size).map(|at| numbered(part, at)).collect::<String>() }
            },
        )
        .collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn each_limit_lets_a_program_through_and_names_itself_to_a_larger_one() {
    for case in CASES.split("\n== ").skip(1) {
        let (head, pattern) = case.split_once('\n').unwrap();
        let head: Vec<_> = head.split(' ').collect();
        if cfg!(debug_assertions) && head.contains(&"heavy") {
            continue;
        }
        let [under, over] = [1, 2].map(|at| page::document(&written_out(pattern, head[at].parse().unwrap())));
        let report = page::visit(&under, BUDGET);
        assert_eq!(report.state, RunState::Finished { code: 0 }, "{case}{:?}", report.problems);
        let problems = page::run(&over, BUDGET).1.problems;
        let refusal = problems.iter().find(|problem| problem.kind == ProblemKind::Limit);
        assert_eq!(refusal.map(|problem| problem.message.code), Some(head[0]), "{case}{problems:?}");
    }
}
