//! The Divergence picture: which lanes run each step.

use base::Message;

use super::scene::initials;
use super::{Activity, StepAddress};

base::plain_data! {
    pub struct DivergenceView {
        pub verdict: Message,
        pub detail: Message,
        pub warp_width: u32,
        /// The steps of the selected warp; or, for the whole block, every warp at the current step.
        pub rows: Vec<LaneRow>,
        pub splits: Vec<Split>,
        pub note: Option<Message>,
        pub table_title: Message,
        pub table: Vec<ValueRow>,
        /// The lanes at the current step.
        pub lanes: Vec<Activity>,
    }

    #[derive(Copy, Eq)]
    pub enum RowKind {
        Step,
        Barrier,
        /// The test that begins a turn of a loop, for the whole warp.
        Turn,
        /// Steps that are not drawn.
        Fold,
    }

    pub struct LaneRow {
        pub kind: RowKind,
        pub warp: u32,
        /// Where a click leads.
        pub step: Option<StepAddress>,
        pub label: Message,
        pub indent: u32,
        #[serde(serialize_with = "initials")]
        #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
        pub lanes: Vec<Activity>,
        pub active: u32,
        /// Some of the warp's lanes sit this step out.
        pub partial: bool,
        pub current: bool,
        pub to_come: bool,
    }

    /// Lanes part at one row and meet at a later one.
    pub struct Split {
        pub from: u32,
        /// The last row, if they never meet.
        pub to: u32,
        pub rejoins: bool,
        /// How many splits are open around it.
        pub depth: u32,
    }

    pub struct ValueRow {
        pub label: Message,
        /// Absent for a lane that did not compute it.
        pub values: Vec<Option<String>>,
    }
}
