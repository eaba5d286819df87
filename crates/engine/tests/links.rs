mod common;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress, create_comp_flags_from_zip_params};
use warpglass_engine::{Document, limits, link};

const FROZEN_LINK: &str = include_str!("../../../tests/frozen/link-v1.txt");
const FROZEN_JSON: &str = include_str!("../../../tests/frozen/link-v1.json");

fn fragment(json: &[u8]) -> String {
    format!("#v1={}", BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(json, 1)))
}

fn refusal(fragment: &str) -> &'static str {
    link::decode(fragment).unwrap_err().code
}

/// Never change the frozen files: links like this one are out in the world.
#[test]
fn the_frozen_link_opens_with_every_field() {
    let document = link::decode(FROZEN_LINK).unwrap();
    assert_eq!(
        serde_json::to_value(&document).unwrap(),
        serde_json::from_str::<serde_json::Value>(FROZEN_JSON).unwrap()
    );
    assert_eq!(link::decode(&link::encode(&document).unwrap()).unwrap(), document);
}

#[test]
fn the_frozen_link_to_a_picture_of_the_profile_opens_it() {
    let view = link::decode(include_str!("../../../tests/frozen/link-v1-profile.txt")).unwrap().view;
    assert_eq!((view.tab, view.options.section.as_deref()), (Some(warpglass_engine::Pane::Profile), Some("roofline")));
}

#[test]
fn the_frozen_link_into_the_debugger_opens_with_every_field() {
    let document = link::decode(include_str!("../../../tests/frozen/link-v1-debugger.txt")).unwrap();
    let json = include_str!("../../../tests/frozen/link-v1-debugger.json");
    assert_eq!(serde_json::to_value(&document).unwrap(), serde_json::from_str::<serde_json::Value>(json).unwrap());
}

#[test]
fn the_frozen_link_to_the_gpu_tab_opens_it() {
    let view = link::decode(include_str!("../../../tests/frozen/link-v1-webgpu.txt")).unwrap().view;
    assert_eq!(view.tab, Some(warpglass_engine::Pane::Webgpu));
}

#[test]
fn files_alone_are_enough_and_unknown_fields_are_ignored() {
    let json = br#"{"files": [{"name": "test.cu", "text": "x"}], "later": 1, "view": {"later": 2}}"#;
    assert_eq!(link::decode(&fragment(json)).unwrap(), common::document("x"));
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let stored = miniz_oxide::deflate::compress_to_vec(FROZEN_JSON.as_bytes(), 0);
    let stored = format!("#v1={}", BASE64_URL_SAFE_NO_PAD.encode(stored));
    let short = (0..12).map(|length| link::encode(&common::document(&"int x = 1234;"[..length])).unwrap());
    for whole in short.chain([FROZEN_LINK.trim().to_owned(), stored]) {
        for (length, ending) in ("#v".len()..whole.len()).flat_map(|length| ["", "...", "…"].map(|it| (length, it))) {
            assert_eq!(refusal(&format!("{}{ending}", &whole[..length])), "link-cut-short", "{whole} at {length}");
        }
    }
}

#[test]
fn inflating_stops_at_the_limit() {
    // A gibibyte of blanks, from a block that ends on a byte and can so be repeated.
    let mut compressor = CompressorOxide::new(create_comp_flags_from_zip_params(6, -15, 0));
    let mut block = vec![0; 4096];
    let (_, _, length) = compress(&mut compressor, &vec![b' '; 1 << 20], &mut block, TDEFLFlush::Full);
    // The stream never ends, so a decoder that got that far would call it cut short.
    assert_eq!(
        refusal(&format!("#v1={}", BASE64_URL_SAFE_NO_PAD.encode(block[..length].repeat(1024)))),
        "link-too-large"
    );
}

#[test]
fn punctuation_after_a_link_is_no_part_of_it() {
    assert_eq!(link::decode(&format!("{}==).", FROZEN_LINK.trim())), link::decode(FROZEN_LINK));
}

#[test]
fn each_kind_of_bad_link_is_named() {
    assert_eq!(refusal("#v2=abc"), "link-newer");
    assert_eq!(refusal("#v1=____"), "link-damaged");
    assert_eq!(refusal(&fragment(&vec![b' '; limits::LINK_BYTES + 1])), "link-too-large");
    assert_eq!(refusal(&fragment(&[b'['; 100_000])), "link-invalid");
    for (json, code) in [
        (r#"{"files": "a"}"#, "link-invalid"),
        (r#"{"files": [{"name": "a", "text": ""}], "seed": -1}"#, "link-invalid"),
        (r#"{"files": []}"#, "link-file-count"),
        (r#"{"files": [{"name": "a", "text": ""}, {"name": "a", "text": ""}]}"#, "link-file-name"),
        (r#"{"files": [{"name": "a\nb", "text": ""}]}"#, "link-file-name"),
        (r#"{"files": [{"name": "a", "text": ""}], "gpu": "abacus"}"#, "link-unknown-gpu"),
    ] {
        assert_eq!(refusal(&fragment(json.as_bytes())), code, "{json}");
    }
    assert_eq!(link::encode(&Document::default()).unwrap_err().code, "link-file-count");
}

#[test]
fn a_selection_far_outside_the_launch_is_brought_within_it() {
    let json = br#"{"files": [{"name": "a.cu", "text": "__global__ void k(int* a) { a[threadIdx.x] = 1; }"}],
        "view": {"selection": {"block": [4294967295, 9, 9], "warp": 4294967295, "lane": 4294967295,
        "step": {"file": "b", "line": 0, "visit": 0}, "access": 4294967295}, "options": {"rowLengths": [["a", 0]]}}}"#;
    let document = link::decode(&fragment(json)).unwrap();
    let mut playground = common::finished(&document);
    for tab in ["threads", "memory", "divergence"] {
        let mut question =
            common::question(u32::MAX, document.view.selection.clone(), serde_json::from_value(tab.into()).unwrap());
        question.options = document.view.options.clone();
        let selection = common::answer(&mut playground, &question).scene.selection;
        assert_eq!((selection.block, selection.warp, selection.lane), ([0; 3], 1, 31));
    }
}
