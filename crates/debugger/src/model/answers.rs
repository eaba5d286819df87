//! The state at a step.

use analysis::model::{Activity, TextRange};
use base::Message;

use super::{ArrayLook, Spot};

base::plain_data! {
    #[serde(tag = "kind", content = "detail")]
    pub enum DebugAnswer {
        /// Ask again. The message says how far the replay has got.
        Working(Message),
        /// There is no such step, element or frame.
        Nothing,
        Moment(Box<Moment>),
        Writer(Writer),
        Frame(Box<FilmFrame>),
        /// For each sighting. Absent if its step was not found, or it is of no whole element that is a number.
        Values(Vec<Option<SightedValues>>),
    }

    /// The state just after a step.
    pub struct Moment {
        pub spot: Spot,
        pub verdict: Message,
        pub detail: Message,
        /// Why a move did not go where it was sent, or what the state lacks.
        pub note: Option<Message>,
        /// A move found nowhere to go.
        pub has_stayed: bool,
        /// The statement of the call that is looked at.
        pub range: TextRange,
        pub steps: StepCount,
        pub lanes: Vec<Activity>,
        /// The innermost first.
        pub stack: Vec<StackFrame>,
        pub frame: u32,
        pub variables: Vec<VariableRow>,
        pub watches: Vec<VariableRow>,
        /// For each breakpoint, what is wrong with it.
        pub breakpoints: Vec<Option<Message>>,
        pub warps: Option<BlockProgress>,
        pub arrays: Vec<ArrayEntry>,
        pub array: Option<ArrayView>,
    }

    /// Among the steps of the warp, or of the host between two launches.
    pub struct StepCount {
        pub index: f64,
        pub count: f64,
        /// Otherwise there are more.
        pub is_whole: bool,
        /// The first steps that are barriers.
        pub barriers: Vec<f64>,
    }

    pub struct StackFrame {
        pub function: String,
        pub line: u32,
    }

    pub struct VariableRow {
        pub name: String,
        /// An expression for it.
        pub path: String,
        pub type_name: String,
        /// 0 for a variable, 1 for its parts, and so on.
        pub level: u32,
        pub has_parts: bool,
        /// One for each lane, or a single one if they all agree. Absent for a lane that does not have it.
        pub values: Vec<Option<String>>,
        /// The step changed it in some lane.
        pub is_changed: bool,
        /// The array that it is, or points into.
        pub array: Option<String>,
        pub remark: Option<Message>,
    }

    /// Where each warp of the block has got to.
    pub struct BlockProgress {
        pub verdict: Message,
        pub warps: Vec<WarpProgress>,
    }

    pub struct WarpProgress {
        pub state: WarpState,
        pub label: Message,
        /// How many lanes its latest step has, and how many the warp has.
        pub active: u32,
        pub lanes: u32,
        /// Its latest step, or else its first.
        pub step: Option<analysis::model::StepAddress>,
    }

    #[derive(Copy, Eq)]
    pub enum WarpState {
        /// It has not moved since the block's start or its last barrier.
        Ready,
        Running,
        Waiting,
        Done,
    }

    pub struct ArrayEntry {
        pub name: String,
        pub space: Message,
        pub is_read: bool,
        pub is_written: bool,
    }

    /// A cell is an element or, in a colour image, a pixel.
    pub struct ArrayView {
        pub name: String,
        pub summary: Message,
        pub look: ArrayLook,
        pub cells: f64,
        pub row_length: u32,
        /// Its type has one dimension, so a row is known by its first cell.
        pub is_flat: bool,
        /// The members that a heat map can show, and the one that it does.
        pub members: Vec<String>,
        pub member: Option<String>,
        pub content: ArrayContent,
        /// Runs of cells, each as its first and its length.
        pub reads: Vec<(f64, f64)>,
        pub writes: Vec<(f64, f64)>,
        pub chosen: Option<ChosenCell>,
        /// It outlives a launch, so it can be played across launches.
        pub is_global: bool,
        pub note: Option<Message>,
    }

    #[serde(tag = "kind", content = "of")]
    pub enum ArrayContent {
        Table(ArrayTable),
        Map(ArrayMap),
    }

    /// The part of the array around the chosen cell, or around what the step touched.
    pub struct ArrayTable {
        pub first_row: f64,
        pub first_column: u32,
        /// The cell that it is around.
        pub centre: f64,
        /// A cell that was never written has no text. The last row may be short.
        pub rows: Vec<Vec<Option<String>>>,
    }

    pub struct ArrayMap {
        /// Of the pixels and the flaws, which are left out if the question knew it.
        pub digest: String,
        /// Each cell's level from `low` to `high` or, in a colour image, its red, green, blue and alpha.
        #[serde(serialize_with = "as_bytes")]
        #[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array"))]
        pub pixels: Vec<u8>,
        /// For each cell, 1 if it was never written and 2 if it is no finite number. Empty if all are 0.
        #[serde(serialize_with = "as_bytes")]
        #[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array"))]
        pub flaws: Vec<u8>,
        pub low: String,
        pub high: String,
    }

    pub struct ChosenCell {
        pub index: f64,
        /// Such as `tile[3][5]`.
        pub name: String,
        /// Absent if it was never written.
        pub value: Option<String>,
    }

    pub struct Writer {
        pub text: Message,
        pub spot: Option<Spot>,
    }

    /// What an element held on both sides of an access. Absent while it had never been written.
    pub struct SightedValues {
        pub before: Option<String>,
        pub after: Option<String>,
    }

    pub struct FilmFrame {
        pub launch: u32,
        pub kernel: String,
        pub array: ArrayView,
    }
}

fn as_bytes<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}
