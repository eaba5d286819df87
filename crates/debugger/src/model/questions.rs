//! Where the debugger stands, how it moves, and what it shows.

use analysis::model::{Selection, StepAddress};
use base::{Actor, SourceMap, Witness};
use serde::Deserialize;

base::plain_data! {
    /// The debugger's part of a link or a draft. Its JSON is a public format: see docs/links.md.
    #[derive(Default, Deserialize)]
    #[serde(default)]
    pub struct DebuggerView {
        /// Present while the debugger stands in host code, and not at the selected thread.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub host: Option<HostSpot>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub breakpoints: Vec<Breakpoint>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub watches: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub array: Option<ArrayChoice>,
    }

    #[derive(Deserialize)]
    pub struct HostSpot {
        /// How many launches have run.
        pub launches: u32,
        /// Visits count from the end of the last of them. If absent, the first step is taken.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub step: Option<StepAddress>,
    }

    #[derive(Deserialize)]
    pub struct Breakpoint {
        pub file: String,
        pub line: u32,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        pub condition: String,
    }

    #[derive(Deserialize)]
    pub struct ArrayChoice {
        pub name: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub look: Option<ArrayLook>,
        /// In elements; for an image, in pixels.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub row_length: Option<u32>,
        /// Which member of a struct a heat map or a grey image shows.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub member: Option<String>,
    }

    #[derive(Copy, Eq, Deserialize)]
    pub enum ArrayLook {
        Table,
        Heat,
        Grey,
        Rgb,
        Rgba,
    }

    /// A step of the host, or of one warp.
    #[derive(Deserialize)]
    #[serde(tag = "kind", content = "at")]
    pub enum Spot {
        Host(HostSpot),
        Thread(ThreadSpot),
    }

    #[derive(Deserialize)]
    pub struct ThreadSpot {
        pub launch: u32,
        pub selection: Selection,
    }

    #[derive(Copy, Eq, Deserialize)]
    pub enum Stride {
        /// Into calls and launches.
        Line,
        Over,
        Out,
        Barrier,
        Warp,
        Block,
        Breakpoint,
    }

    #[derive(Deserialize)]
    #[serde(tag = "kind", content = "to")]
    pub enum Move {
        Forward(Stride),
        Back(Stride),
        /// To the step with this number, from 0, or else the last.
        Step(f64),
        Sighting(Sighting),
    }

    /// What is known of a step at which something was seen to happen.
    #[derive(Deserialize)]
    pub struct Sighting {
        /// The launch's number or, on the host, how many launches had run.
        pub launch: u32,
        pub is_host: bool,
        /// The numbers of a block and of a thread in it. If absent, any thread of the launch will do.
        pub thread: Option<(f64, u32)>,
        pub file: String,
        pub line: u32,
        /// In decimal.
        pub address: Option<String>,
        pub is_write: bool,
        /// How many the thread had passed.
        pub barriers: u32,
    }

    #[derive(Deserialize)]
    pub struct DebugQuestion {
        pub spot: Spot,
        /// The thread by which a step from the host enters a launch.
        #[serde(default)]
        pub entrance: Option<Selection>,
        pub view: DebuggerView,
        /// The array to go on showing, if the view chooses none and the step touches none.
        #[serde(default)]
        pub shown_array: Option<String>,
        /// The centre of that array's table, which stays if the step does not touch the array.
        #[serde(default)]
        pub shown_centre: Option<f64>,
        /// The digests of maps that the page still has.
        #[serde(default)]
        pub known_maps: Vec<String>,
        /// Which call is looked at, counted from the innermost.
        pub frame: u32,
        /// The variables whose parts are listed, as [`VariableRow::path`](super::VariableRow::path) names them.
        pub opened: Vec<String>,
        /// The chosen cell of the array.
        #[serde(default)]
        pub cell: Option<f64>,
        pub wish: Wish,
    }

    #[derive(Deserialize)]
    #[serde(tag = "kind", content = "of")]
    pub enum Wish {
        /// The state at the spot, or after a move from it.
        Moment(Option<Move>),
        /// Who last wrote the chosen cell.
        Writer,
        /// The array as it is left by the first launch, from this one on, that changes it.
        Frame(u32),
        /// What these accesses of threads read or wrote, wherever the spot is.
        Values(Vec<Sighting>),
    }
}

impl Sighting {
    pub fn new(witness: &Witness, sources: &SourceMap) -> Self {
        Self {
            launch: witness.launch.unwrap_or(0) as u32,
            is_host: matches!(witness.actor, Actor::Host | Actor::Stream),
            thread: if let Actor::Thread { block, thread } = witness.actor {
                Some((block as f64, thread))
            } else {
                None
            },
            file: sources.file(witness.span.file).name.clone(),
            line: sources.line(witness.span),
            address: witness.address.map(|address| address.to_string()),
            is_write: matches!(witness.action, base::Action::Write | base::Action::Atomic),
            barriers: witness.barriers,
        }
    }
}
