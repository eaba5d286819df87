//! Links: `#v1=` and the base64url of a [`Document`] as raw-deflated JSON. Every release must open every link.

use std::collections::BTreeSet;

use base::limits::{LINK_BYTES, LINK_FILE_NAME, LINK_FILES};
use base::{Message, message};
use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{GeneralPurpose, general_purpose};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use crate::Document;

const PREFIX: &str = "#v1=";

/// Lenient about the last character, so that a link cut anywhere gets as far as being called cut.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));

/// The fragment, from its `#`. A document that [`decode`] would refuse is refused here.
pub fn encode(document: &Document) -> Result<String, Message> {
    check(document)?;
    let json = serde_json::to_vec(document).map_err(|_| message!("link-damaged"))?;
    if json.len() > LINK_BYTES {
        return Err(too_large());
    }
    Ok(format!("{PREFIX}{}", BASE64.encode(miniz_oxide::deflate::compress_to_vec(&json, 9))))
}

pub fn decode(fragment: &str) -> Result<Document, Message> {
    let is_digit = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    if PREFIX.starts_with(fragment.trim_end_matches(|last| !is_digit(last))) {
        return Err(message!("link-cut-short"));
    }
    let Some(rest) = fragment.strip_prefix(PREFIX) else {
        let version = fragment.strip_prefix("#v").and_then(|rest| rest.split_once('='));
        let is_newer = version.is_some_and(|(version, _)| version.parse::<u32>().is_ok_and(|version| version > 1));
        return Err(if is_newer { message!("link-newer") } else { message!("link-damaged") });
    };
    // Padding, and the full stop or bracket that a sentence left at the end, are no part of it.
    let length = rest.find(|next| !is_digit(next)).unwrap_or(rest.len());
    let whole_bytes = length - usize::from(length % 4 == 1);
    let deflated = BASE64.decode(&rest[..whole_bytes]).map_err(|_| message!("link-damaged"))?;
    let json = decompress_to_vec_with_limit(&deflated, LINK_BYTES).map_err(|error| match error.status {
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => message!("link-cut-short"),
        TINFLStatus::HasMoreOutput => too_large(),
        _ => message!("link-damaged"),
    })?;
    let document =
        serde_json::from_slice(&json).map_err(|error| message!("link-invalid", detail = error.to_string()))?;
    check(&document)?;
    Ok(document)
}

fn too_large() -> Message {
    message!("link-too-large", limit = LINK_BYTES >> 20)
}

pub(crate) fn check(document: &Document) -> Result<(), Message> {
    document.exercise.iter().try_for_each(|exercise| exercise.check())?;
    if !(1..=LINK_FILES).contains(&document.files.len()) {
        return Err(message!("link-file-count", limit = LINK_FILES));
    }
    let mut names = BTreeSet::new();
    for name in document.files.iter().map(|file| &file.name) {
        if !(1..=LINK_FILE_NAME).contains(&name.chars().count())
            || name.contains(char::is_control)
            || !names.insert(name)
        {
            return Err(message!("link-file-name", limit = LINK_FILE_NAME));
        }
    }
    document.model().map(drop)
}
