//! The engine as a WebAssembly module: plain data in and out, and no logic of its own.
//!
//! This crate's Rust and wasm interfaces are internal to Warpglass and may change in any release.
#![cfg(target_arch = "wasm32")]

mod compare;
mod course;

use engine::debug::{DebugAnswer, DebugQuestion};
use engine::{Document, Inspection, Message, Question, Report, link};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub enum Mode {
    Fast = "fast",
    Profile = "profile",
    Check = "check",
}

#[wasm_bindgen]
pub struct Playground(engine::Playground);

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new(document: Ts<Document>, mode: Mode) -> Result<Self, JsError> {
        let mode = match mode {
            Mode::Fast => engine::Mode::Fast,
            Mode::Profile => engine::Mode::Profile,
            _ => engine::Mode::Check,
        };
        Ok(Self(engine::Playground::with_mode(&document.to_rust()?, mode)))
    }

    pub fn advance(&mut self, budget: u32) -> bool {
        self.0.advance(budget.into())
    }

    pub fn report(&self) -> Result<Ts<Report>, JsError> {
        Ok(self.0.report().into_ts()?)
    }

    pub fn inspect(&mut self, question: Ts<Question>, budget: u32) -> Result<Ts<Inspection>, JsError> {
        Ok(self.0.inspect(&question.to_rust()?, budget.into()).into_ts()?)
    }

    pub fn debug(&mut self, question: Ts<DebugQuestion>, budget: u32) -> Result<Ts<DebugAnswer>, JsError> {
        Ok(self.0.debug(&question.to_rust()?, budget.into()).into_ts()?)
    }

    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self) {
        self.0.catch_up();
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase", tag = "kind", content = "value")]
pub enum LinkResult {
    Fragment(String),
    Document(Box<Document>),
    Refused(Message),
}

#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(document: Ts<Document>) -> Result<Ts<LinkResult>, JsError> {
    Ok(link::encode(&document.to_rust()?).map_or_else(LinkResult::Refused, LinkResult::Fragment).into_ts()?)
}

#[wasm_bindgen(js_name = decodeLink)]
pub fn decode_link(fragment: &str) -> Result<Ts<LinkResult>, JsError> {
    Ok(link::decode(fragment).map(Box::new).map_or_else(LinkResult::Refused, LinkResult::Document).into_ts()?)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

/// A panic reaches JavaScript as a bare trap, so its message goes to the console first.
#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}
