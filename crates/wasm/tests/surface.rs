//! Calls the module as the page does: with JavaScript objects in and out.
#![cfg(target_arch = "wasm32")]

use js_sys::{JSON, Reflect};
use tsify::{Ts, Tsify};
use warpglass_wasm::{Mode, Playground, decode_link, encode_link};
use wasm_bindgen::JsValue;
use wasm_bindgen_test::wasm_bindgen_test;

const DOCUMENT: &str = r#"{"files":[{"name":"a.cu","text":"__global__ void k(int* a) { a[threadIdx.x] = 7; }"}],"launch":{"block":[2,1,1]}}"#;

fn object<T: Tsify>(json: &str) -> Ts<T> {
    Ts::new_unchecked(JSON::parse(json).unwrap())
}

/// The JSON of what lies at a path such as `output.0.text`.
fn at<T: Tsify>(value: &Ts<T>, path: &str) -> String {
    let found = path.split('.').fold(value.js_value(), |value, key| Reflect::get(&value, &JsValue::from(key)).unwrap());
    JSON::stringify(&found).unwrap().into()
}

#[wasm_bindgen_test]
fn a_document_runs_and_is_inspected() {
    let mut playground = Playground::new(object(DOCUMENT), Mode::Check).unwrap();
    while playground.advance(100) {}
    let report = playground.report().unwrap();
    assert_eq!(at(&report, "state"), r#"{"kind":"finished","code":0}"#);
    assert_eq!(at(&report, "output.0.text"), r#""a = [7, 7]\n""#);

    let question = r#"{"launch":0,"selection":{"block":[0,0,0],"warp":0,"lane":9},"tab":"memory","options":{}}"#;
    let mut inspections = std::iter::repeat_with(|| playground.inspect(object(question), 100).unwrap());
    let ready = inspections.find(|inspection| at(inspection, "kind") != r#""working""#).unwrap();
    assert_eq!(at(&ready, "detail.scene.selection.lane"), "1");
    assert_eq!(at(&ready, "detail.scene.picture.tab"), r#""memory""#);
}

#[wasm_bindgen_test]
fn a_link_comes_back_as_it_went_in() {
    let fragment = at(&encode_link(object(DOCUMENT)).unwrap(), "value");
    let fragment = fragment.trim_matches('"');
    assert_eq!(at(&decode_link(fragment).unwrap(), "value"), DOCUMENT);
    assert_eq!(at(&decode_link(&fragment[..20]).unwrap(), "value.code"), r#""link-cut-short""#);
}

#[wasm_bindgen_test]
fn an_object_of_the_wrong_shape_is_an_error() {
    assert!(Playground::new(object(r#"{"files":3}"#), Mode::Check).is_err());
}
