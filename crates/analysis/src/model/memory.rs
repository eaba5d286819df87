//! The Memory picture: one warp's requests, as transactions of global memory or passes over the other kinds.

use base::Message;

use super::{Activity, StepAddress};

base::plain_data! {
    pub struct MemoryView {
        pub verdict: Message,
        pub detail: Message,
        /// Where the switch between spaces leads; absent if the warp makes no such access.
        pub to_global: Option<AccessAddress>,
        pub to_shared: Option<AccessAddress>,
        pub to_constant: Option<AccessAddress>,
        /// Each place in the source where this warp accesses the memory shown.
        pub sites: Vec<SiteLink>,
        /// The selected request and one to compare it with, in the order of the source. Two lists are empty.
        pub global: Vec<GlobalRequest>,
        pub shared: Vec<SharedRequest>,
        pub constant: Vec<ConstantRequest>,
        pub advice: Option<Message>,
        pub notes: Vec<Message>,
    }

    pub struct AccessAddress {
        pub step: StepAddress,
        pub access: u32,
    }

    pub struct SiteLink {
        pub at: AccessAddress,
        pub label: Message,
        pub cost: Message,
        pub costly: bool,
        pub selected: bool,
    }

    /// What the drawings of all requests have in common.
    pub struct RequestHeading {
        pub at: AccessAddress,
        pub selected: bool,
        pub title: Message,
        pub code: String,
        pub lanes: Vec<Activity>,
        /// The equal parts of the warp that are served apart; none if it is served as one.
        pub groups: Vec<Message>,
        pub lane_count: Message,
        /// What the selected lane does.
        pub lane_note: Message,
        pub costly: bool,
    }

    pub struct GlobalRequest {
        pub heading: RequestHeading,
        /// The bytes that each lane accesses.
        pub width: u32,
        /// Its transactions, group by group in the order of their addresses.
        pub sectors: Vec<Sector>,
        /// For each lane, where its first byte is.
        pub targets: Vec<Option<SectorTarget>>,
        pub useful_bytes: u32,
        pub wasted_bytes: u32,
        pub sector_note: Message,
        pub spacing: Message,
        /// Where the first and the last sector start, if they lie in one array.
        pub ends: Option<[Message; 2]>,
        pub summary: Message,
        pub map: Option<RequestMap>,
    }

    /// A sector, or on some GPUs a larger transaction.
    pub struct Sector {
        pub bytes: u32,
        /// Runs of bytes that a lane asked for, as start and length.
        pub used: Vec<[u32; 2]>,
        /// Counts from 0 the request's cache lines, or its groups of lanes if it has several.
        pub brace: u32,
    }

    #[derive(Copy)]
    pub struct SectorTarget {
        pub sector: u32,
        pub byte: u32,
    }

    /// The part of an array around a request, in rows and columns.
    pub struct RequestMap {
        pub array: String,
        pub title: Message,
        pub size: Message,
        /// Where the length of a row comes from.
        pub shape_note: Message,
        pub row_length: u32,
        /// False if the array has no known rows, and is only wrapped to fit.
        pub has_rows: bool,
        pub length: f64,
        /// The part drawn: column and row of its corner, and how many of each.
        pub first: [u32; 2],
        pub count: [u32; 2],
        pub used: Vec<ElementRun>,
        /// Everything in the sectors that the request touches.
        pub moved: Vec<ElementRun>,
        pub selected: Option<[u32; 2]>,
        pub caption: Message,
    }

    #[derive(Copy)]
    pub struct ElementRun {
        pub row: u32,
        pub column: u32,
        pub length: u32,
    }

    pub struct SharedRequest {
        pub heading: RequestHeading,
        pub bank_count: u32,
        pub passes: u32,
        /// For each lane, its first bank and the pass that serves it, from 0.
        pub targets: Vec<Option<BankTarget>>,
        /// The banks that each lane takes up.
        pub banks_per_lane: u32,
        pub words: Vec<BankWord>,
        pub served: Option<Message>,
        pub outcome: Message,
        pub explanation: Message,
        pub layout: Option<BankLayout>,
    }

    pub struct ConstantRequest {
        pub heading: RequestHeading,
        pub passes: Vec<ConstantPass>,
        /// For each lane, the pass that serves it, from 0.
        pub targets: Vec<Option<u32>>,
        pub served: Option<Message>,
        pub outcome: Message,
    }

    pub struct ConstantPass {
        /// Code, such as `weights[3]`.
        pub element: String,
        pub lanes: u32,
        /// It is not the first of its group.
        pub extra: bool,
    }

    #[derive(Copy)]
    pub struct BankTarget {
        pub bank: u32,
        pub pass: u32,
    }

    /// A word that one bank serves in one pass.
    pub struct BankWord {
        pub bank: u32,
        pub pass: u32,
        /// More than one for a broadcast.
        pub lanes: u32,
        /// The pass is there only because of a conflict.
        pub extra: bool,
    }

    /// A corner of the array around the selected lane's element, and how its bank comes about.
    pub struct BankLayout {
        pub title: Message,
        pub rows: Vec<BankRow>,
        pub arithmetic: Vec<Message>,
    }

    pub struct BankRow {
        pub label: Message,
        pub cells: Vec<BankCell>,
    }

    pub struct BankCell {
        pub bank: u32,
        pub touched: bool,
        pub extra: bool,
        pub selected: bool,
    }
}
