//! The time model against an H100. These programs need an optimised build, which the tests as wasm have.

use warpglass_conformance::Case;
use warpglass_conformance::timing::Accuracy;
use wasm_bindgen_test::wasm_bindgen_test;

const PROGRAMS: &[Case] = include!(concat!(env!("OUT_DIR"), "/timing.rs"));

fn assert_accurate(name: &str, is_chosen: fn(&str) -> bool) {
    let accuracy = Accuracy::of(PROGRAMS.iter().filter(|case| is_chosen(case.source.0)));
    println!("{name}: {accuracy}");
    assert!(accuracy.error(0.5) <= 0.12 && accuracy.error(0.9) <= 0.3, "{accuracy}");
    assert!(accuracy.pairs_in_order * 100 >= accuracy.pairs * 98, "{accuracy}");
    assert!(accuracy.mean_register_error() <= 3.0, "{accuracy}");
}

#[wasm_bindgen_test(unsupported = test)]
#[cfg_attr(debug_assertions, ignore = "needs an optimised build")]
fn probes_take_the_time_that_they_did() {
    assert_accurate("probes", |name| name.starts_with("probe_"));
}

#[wasm_bindgen_test(unsupported = test)]
#[cfg_attr(debug_assertions, ignore = "needs an optimised build")]
fn kernels_that_the_model_was_developed_on_take_the_time_that_they_did() {
    assert_accurate("development", |name| !name.starts_with("probe_") && !name.starts_with("held_out_"));
}

#[wasm_bindgen_test(unsupported = test)]
#[cfg_attr(debug_assertions, ignore = "needs an optimised build")]
fn held_out_kernels_take_the_time_that_they_did() {
    assert_accurate("held out", |name| name.starts_with("held_out_"));
}
