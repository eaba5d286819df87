//! Random programs give the same on the host, in warps and under g++.

mod generator;

use engine::Mode;
use warpglass_conformance::{Run, seeds};
use wasm_bindgen_test::wasm_bindgen_test;

const SHOW: &str = r#"
void show(const unsigned* results, const unsigned* counts) {
  for (int t = 0; t < THREADS; t++) printf("%x ", results[t]);
  for (int bin = 0; bin < 8; bin++) printf("%x ", counts[bin]);
  printf("\n");
}"#;

/// What the host and the kernel compute, which must be the same and raise no alarm.
fn agreed_result(seed: u64, mode: Mode) -> String {
    let launch = "k<<<2, BLOCK>>>(); cudaDeviceSynchronize(); show(got, bins[0]);";
    let main = format!("int main() {{ alone(); show(expected, bins[1]); {launch} }}");
    let text = format!("#include <stdio.h>\n{}{SHOW}\n{main}", generator::program(seed));
    let run = Run::alone(&text, mode);
    assert!(run.ending == Some(engine::Ending::Finished(0)) && run.errors().count() == 0, "seed {seed}: {run}\n{text}");
    let (host, warps) = run.stdout.split_once('\n').unwrap();
    assert_eq!(host, warps.trim_end_matches('\n'), "seed {seed}, {mode:?}:\n{text}");
    host.to_owned()
}

#[wasm_bindgen_test(unsupported = test)]
fn warps_compute_what_threads_do_one_at_a_time_in_every_mode() {
    for seed in seeds(if cfg!(debug_assertions) { 1 } else { 20 }).map(|seed| !seed) {
        let [fast, profile, check] = [Mode::Fast, Mode::Profile, Mode::Check].map(|mode| agreed_result(seed, mode));
        assert!(fast == profile && fast == check, "the modes differ for seed {seed}");
    }
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn the_host_and_warps_compute_what_gcc_does() {
    for batch in seeds(12).collect::<Vec<_>>().chunks(32) {
        let expected = printed_under_gcc(batch);
        assert_eq!(expected.lines().count(), batch.len());
        for (&seed, expected) in batch.iter().zip(expected.lines()) {
            assert_eq!(agreed_result(seed, Mode::Check), expected, "seed {seed}:\n{}", generator::program(seed));
        }
    }
}

/// A line for each seed, from one translation unit.
#[cfg(not(target_arch = "wasm32"))]
fn printed_under_gcc(seeds: &[u64]) -> String {
    use std::process::Command;

    let program = |&seed: &u64| {
        let run = "int run = (alone(), show(expected, bins[1]), 0);";
        format!("namespace seed{seed} {{\n{}{SHOW}\n{run}\n}}\n", generator::program(seed))
    };
    let programs: String = seeds.iter().map(program).collect();
    let binary = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("random{}", std::process::id()));
    let source = binary.with_extension("cpp");
    std::fs::write(&source, format!("#include <stdio.h>\n{programs}int main() {{}}\n")).unwrap();
    let mut gcc = Command::new("g++");
    gcc.args(["-std=c++17", "-w", "-ffp-contract=off", "-D__host__=", "-D__device__=", "-D__managed__="]);
    // Should the generator write something undefined, the program traps.
    gcc.args(["-fsanitize=undefined,float-cast-overflow", "-fsanitize-undefined-trap-on-error"]);
    assert!(gcc.arg(&source).arg("-o").arg(&binary).status().expect("this test needs g++").success());
    let output = Command::new(&binary).output().unwrap();
    assert!(output.status.success(), "{} ended with {}", source.display(), output.status);
    [source, binary].iter().for_each(|path| std::fs::remove_file(path).unwrap());
    String::from_utf8(output.stdout).unwrap()
}
