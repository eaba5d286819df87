//! What the page asks for, and what the editor and the transport bar get back.

use base::{Message, SourceMap, Span};
use serde::Deserialize;

use super::{DivergenceView, MemoryView, ProfileView, ThreadsView};

base::plain_data! {
    /// A step of one warp, named so that it outlives changes to the interpreter.
    #[derive(Deserialize)]
    pub struct StepAddress {
        pub file: String,
        pub line: u32,
        /// 1 for the warp's first step on this line.
        pub visit: u32,
    }

    /// A thread of one launch, and a moment in its warp's life.
    #[derive(Default, Deserialize)]
    pub struct Selection {
        pub block: [u32; 3],
        pub warp: u32,
        pub lane: u32,
        /// If absent, or if the warp has no such step, a telling one is chosen.
        #[serde(default)]
        pub step: Option<StepAddress>,
        /// Which of the step's memory accesses; if absent, the costliest.
        #[serde(default)]
        pub access: Option<u32>,
    }

    #[derive(Copy, Eq, Deserialize)]
    pub enum Tab {
        Threads,
        Memory,
        Divergence,
        Profile,
    }

    /// Choices made inside the pictures.
    #[derive(Default, Deserialize)]
    #[serde(default)]
    pub struct ViewOptions {
        pub whole_block: bool,
        /// The elements in a row, for arrays whose shape the user has set.
        pub row_lengths: Vec<(String, u32)>,
        /// The picture in Profile to scroll to.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub section: Option<String>,
    }

    pub struct Query {
        pub selection: Selection,
        pub tab: Tab,
        pub options: ViewOptions,
        /// The digests of the [`Trace`] and the [`GridMap`](super::GridMap) that the page still has.
        pub known: Vec<String>,
    }

    /// Everything that depends on the selection.
    pub struct Scene {
        /// The query's selection, brought within the launch and with its step filled in.
        pub selection: Selection,
        pub trace: Trace,
        pub editor: EditorMarks,
        pub picture: Picture,
    }

    #[serde(tag = "tab", content = "view")]
    pub enum Picture {
        Threads(Box<ThreadsView>),
        Memory(Box<MemoryView>),
        Divergence(Box<DivergenceView>),
        Profile(Box<ProfileView>),
    }

    /// The steps of the selected warp.
    pub struct Trace {
        /// Of the steps, which are left out if the query knew it.
        pub digest: String,
        pub steps: Vec<TraceStep>,
        /// An index into `steps`; absent if there are none.
        pub current: Option<u32>,
        /// Present if the warp took more steps than are listed.
        pub cut: Option<Message>,
    }

    pub struct TraceStep {
        pub address: StepAddress,
        pub barrier: bool,
    }

    pub struct EditorMarks {
        /// The statement of the current step.
        pub step: Option<TextRange>,
        /// The memory access that the picture explains.
        pub access: Option<TextRange>,
        /// What the selected thread last computed on each line, up to the current step.
        pub values: Vec<LineValue>,
    }

    pub struct LineValue {
        pub file: String,
        pub line: u32,
        /// Code, such as `col = 25` or `true`.
        pub text: String,
    }

    /// The cost of one source line, averaged over a launch.
    pub struct Badge {
        pub file: String,
        pub line: u32,
        pub text: Message,
        pub explanation: Message,
        /// Drawn in amber.
        pub costly: bool,
        pub tab: Tab,
    }

    /// Lines and columns start at 1, and columns count UTF-16 units. The end is exclusive.
    pub struct TextRange {
        pub file: String,
        pub line: u32,
        pub column: u32,
        pub end_line: u32,
        pub end_column: u32,
    }

    /// What a thread, a lane or a whole block did.
    #[derive(Copy, Eq)]
    pub enum Activity {
        Working,
        /// A block in which some threads are idle.
        Mixed,
        Idle,
        /// It made an access outside its array.
        Faulted,
        /// The run ended first, or there is no such thread.
        Absent,
    }
}

impl TextRange {
    pub fn new(sources: &SourceMap, span: Span) -> Self {
        let file = sources.file(span.file);
        let (start, end) = (file.position(span.start), file.position(span.end));
        Self {
            file: file.name.clone(),
            line: start.line,
            column: start.utf16_column,
            end_line: end.line,
            end_column: end.utf16_column,
        }
    }
}

/// Many cells cross into TypeScript quickly only as one string.
pub(super) fn initials<S: serde::Serializer>(cells: &[Activity], serializer: S) -> Result<S::Ok, S::Error> {
    let initial = |activity: &Activity| match activity {
        Activity::Working => 'w',
        Activity::Mixed => 'm',
        Activity::Idle => 'i',
        Activity::Faulted => 'f',
        Activity::Absent => 'a',
    };
    serializer.serialize_str(&cells.iter().map(initial).collect::<String>())
}
