//! Any text and any link gets a result or a message, never a panic.

mod calls;
mod mutate;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use engine::{ArgumentSettings, Document, MODELS, RunState, link};
use fastrand::Rng;
use mutate::{damaged, pick};
use serde_json::{Value, json};
use warpglass_conformance::{Embedded, page, seeds};
use wasm_bindgen_test::wasm_bindgen_test;

const EXAMPLES: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));
const CORPUS: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/corpus.rs"));
const KERNELS: &str = include_str!("../../../engine/tests/kernels.cu");
const DOCUMENTS: [&str; 2] = [
    include_str!("../../../../tests/frozen/link-v1.json"),
    include_str!("../../../../tests/frozen/link-v1-debugger.json"),
];

const BUDGET: i64 = 100_000;

/// Tries each seed, and goes on after a failure. `attempt` tells whether its input got as far as running.
fn fuzz(
    optimised_seeds: u64,
    least_percent_run: u64,
    attempt: impl Fn(u64, &mut Rng) -> bool + std::panic::RefUnwindSafe,
) {
    let seeds = seeds(if cfg!(debug_assertions) { optimised_seeds / 10 } else { optimised_seeds });
    let (mut failed, mut ran) = (Vec::new(), 0);
    for seed in seeds.clone() {
        match std::panic::catch_unwind(|| attempt(seed, &mut Rng::with_seed(seed))) {
            Ok(has_run) => ran += u64::from(has_run),
            Err(_) => failed.push(seed),
        }
    }
    println!("{ran} of the seeds {seeds:?} gave something to run");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert!(ran >= (seeds.end - seeds.start) * least_percent_run / 100, "the damage is too rough to test much");
}

/// The seed is printed first, so that it is there after a hang too.
fn visit(seed: u64, document: &Document) -> bool {
    let is_alone = seeds(0).count() == 1;
    println!("seed {seed} {}", if is_alone { json!(document).to_string() } else { String::new() });
    page::visit(document, BUDGET).state != RunState::NotCompiled
}

fn on_some_gpu(random: &mut Rng, text: &str) -> Document {
    Document { gpu: (random.u8(..4) == 0).then(|| pick(random, &MODELS).id.into()), ..page::document(text) }
}

#[wasm_bindgen_test(unsupported = test)]
fn damaged_programs() {
    let programs = [EXAMPLES, CORPUS].concat();
    fuzz(200, 5, |seed, random| {
        let [(_, text), (_, donor)] = [(); 2].map(|()| pick(random, &programs));
        let text = damaged(random, text, donor);
        visit(seed, &on_some_gpu(random, &text))
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn damaged_lone_kernels_with_wild_settings() {
    let before_main = EXAMPLES.iter().filter_map(|(_, text)| text.split("int main").next());
    let kernels = KERNELS.split("\n//: ").skip(1).filter_map(|case| Some(case.split_once('\n')?.1));
    let kernels: Vec<_> = kernels.chain(before_main).filter(|text| text.contains("__global__")).collect();
    fuzz(100, 5, |seed, random| {
        let [text, donor] = [(); 2].map(|()| pick(random, &kernels));
        let text = damaged(random, text, donor);
        let mut document = on_some_gpu(random, &text);
        let mut shape = || {
            let sides = [0, 1, 1, 1, 1, 2, 7, 32, 33, 1024, 65_535, u32::MAX];
            (random.u8(..6) == 0).then(|| [(); 3].map(|()| *pick(random, &sides)))
        };
        (document.launch.grid, document.launch.block) = (shape(), shape());
        document.launch.arguments.push(ArgumentSettings {
            name: (*pick(random, &["n", "N", "width", "a", "in", "out"])).into(),
            value: Some(*pick(random, &[-1e300, -1.0, 0.0, 0.5, 1.0, 33.0, 3e9, 1e300])),
            size: Some(*pick(random, &[0, 1, 100, u32::MAX])),
            fill: None,
        });
        visit(seed, &document)
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn wild_calls_of_the_library() {
    let prototypes = calls::prototypes();
    fuzz(100, 5, |seed, random| visit(seed, &page::document(&calls::program(random, &prototypes))));
}

/// A seed is the number of a prefix, in an order that scatters them over all examples.
#[wasm_bindgen_test(unsupported = test)]
fn examples_as_they_are_typed() {
    const PRIME: u64 = 1_000_003;
    let prefixes: Vec<_> =
        EXAMPLES.iter().flat_map(|(_, text)| text.char_indices().map(|(end, _)| &text[..end])).collect();
    println!("there are {} prefixes", prefixes.len());
    fuzz(400, 0, |seed, _| visit(seed, &page::document(prefixes[(seed * PRIME % prefixes.len() as u64) as usize])));
}

#[wasm_bindgen_test(unsupported = test)]
fn damaged_links() {
    fuzz(200, 5, |seed, random| {
        let mut document: Value = serde_json::from_str(pick::<&str>(random, &DOCUMENTS)).unwrap();
        (0..random.u8(1..4)).for_each(|_| damage_value(random, &mut document));
        let mut bytes = miniz_oxide::deflate::compress_to_vec(document.to_string().as_bytes(), random.u8(..3));
        if random.u8(..4) == 0 {
            let at = random.u32(..bytes.len() as u32) as usize;
            bytes[at] = random.u8(..);
        }
        match link::decode(&format!("#v1={}", BASE64_URL_SAFE_NO_PAD.encode(bytes))) {
            Ok(document) => {
                assert_eq!(link::decode(&link::encode(&document).unwrap()).unwrap(), document);
                visit(seed, &document)
            }
            Err(refusal) => {
                page::assert_worded(&refusal);
                false
            }
        }
    });
}

/// Changes one leaf, mostly to an extreme of its own type.
fn damage_value(random: &mut Rng, value: &mut Value) {
    let mut parts: Vec<_> = match value {
        Value::Object(fields) => fields.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    if !parts.is_empty() && random.u8(..20) > 0 {
        let at = random.u32(..parts.len() as u32) as usize;
        return damage_value(random, parts[at]);
    }
    *value = match value {
        Value::Number(_) => json!(pick(random, &[0, 1, 31, 64, 1024, 1 << 31, u32::MAX])),
        Value::String(text) if !text.trim().is_empty() && random.bool() => json!(damaged(random, text, "*a[1]")),
        Value::String(_) => json!(pick(random, &["", "\0", "😀", "../..", "<generated main>", "a[", "mi210"])),
        _ => pick(random, &[json!(null), json!([]), json!({}), json!(-1), json!(1e308), json!(true)]).clone(),
    };
}
