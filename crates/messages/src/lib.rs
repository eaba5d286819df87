//! Puts a [`Message`] into words, from the Fluent files that the page also reads.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

use base::{Argument, Message};
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use include_dir::{Dir, File, include_dir};

static ENGLISH: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/en");

pub struct Catalogue(FluentBundle<FluentResource>);

impl Catalogue {
    pub fn english() -> Self {
        Self::of(ENGLISH.files())
    }

    /// Only what the command line itself says, which is far quicker to read.
    pub fn tooling() -> Self {
        Self::of(ENGLISH.get_file("tooling.ftl"))
    }

    fn of(files: impl IntoIterator<Item = &'static File<'static>>) -> Self {
        let mut bundle = FluentBundle::new(vec!["en".parse().expect("a valid language tag")]);
        // Bidirectional isolation marks would show up in terminals and in the JSON report.
        bundle.set_use_isolating(false);
        for file in files {
            let text = file.contents_utf8().expect("catalogue files are UTF-8").to_owned();
            let resource = FluentResource::try_new(text)
                .unwrap_or_else(|(_, errors)| panic!("{}: {errors:?}", file.path().display()));
            bundle.add_resource(resource).expect("each code is defined once");
        }
        Self(bundle)
    }

    pub fn has(&self, code: &str) -> bool {
        self.0.has_message(code)
    }

    /// The sentence, with code between backticks.
    pub fn word(&self, message: &Message) -> String {
        self.format(message, None).unwrap_or_else(|| message.code.to_owned())
    }

    /// Why a problem is one, if its message says.
    pub fn why(&self, message: &Message) -> Option<String> {
        self.format(message, Some("why"))
    }

    /// How to fix a problem, if its message says.
    pub fn fix(&self, message: &Message) -> Option<String> {
        self.format(message, Some("fix"))
    }

    fn format(&self, message: &Message, attribute: Option<&str>) -> Option<String> {
        let entry = self.0.get_message(message.code)?;
        let pattern = attribute.map_or(entry.value(), |name| Some(entry.get_attribute(name)?.value()))?;
        let arguments: FluentArgs<'_> =
            message.arguments.iter().map(|(name, argument)| (*name, self.value(argument))).collect();
        Some(self.0.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
    }

    fn value<'a>(&self, argument: &'a Argument) -> FluentValue<'a> {
        match argument {
            Argument::Number(number) => (*number).into(),
            Argument::Text(text) => text.as_str().into(),
            Argument::Message(message) => self.word(message).into(),
        }
    }
}
