//! The Threads picture: who is launched, and which element is whose.

use base::Message;

use super::Activity;
use super::scene::initials;

base::plain_data! {
    pub struct ThreadsView {
        pub verdict: Message,
        pub detail: Message,
        pub grid: GridMap,
        pub block: BlockPanel,
        pub formula_title: Message,
        pub formulas: Vec<Formula>,
        pub element_title: Message,
        pub element: Option<ElementStrip>,
    }

    /// The z slice of the grid that holds the selected thread.
    pub struct GridMap {
        pub grid_size: [u32; 3],
        pub block_size: [u32; 3],
        pub warp_width: u32,
        /// Whether a cell is a thread or a block, before any zooming.
        pub by_thread: bool,
        /// The blocks drawn, along x and y: all of them unless `note` says otherwise.
        pub first: [u32; 2],
        pub count: [u32; 2],
        /// Of the cells and the threads, which are left out if the query knew it.
        pub digest: String,
        /// Block after block, x fastest; within a block, thread after thread.
        #[serde(serialize_with = "initials")]
        #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
        pub cells: Vec<Activity>,
        /// Where cells are blocks, their threads in the same order, for zooming in. Empty if there are too many.
        #[serde(serialize_with = "initials")]
        #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
        pub threads: Vec<Activity>,
        /// How the selected thread's place is reached, along x and then, in two dimensions, y.
        pub brackets: Vec<Bracket>,
        /// False if no thread stores anything, in which case none is drawn as idle.
        pub stores: bool,
        pub note: Option<Message>,
    }

    pub struct Bracket {
        pub skip: Message,
        pub then: Message,
    }

    pub struct BlockPanel {
        pub title: Message,
        pub warps: Vec<WarpPanel>,
    }

    pub struct WarpPanel {
        pub caption: Message,
        /// Shorter than a warp where the block ends.
        #[serde(serialize_with = "initials")]
        #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
        pub lanes: Vec<Activity>,
    }

    /// One of the user's expressions, with the selected thread's values.
    pub struct Formula {
        pub terms: Vec<Term>,
        /// The variable that it is assigned to; absent for an index written in place.
        pub name: Option<String>,
        pub value: String,
    }

    /// An operand with its value, or an operator or bracket without one.
    pub struct Term {
        pub code: String,
        pub value: Option<String>,
        pub bracket: Option<BracketPart>,
    }

    /// The half of a [`Bracket`] that a term stands for.
    #[derive(Copy, Eq)]
    pub struct BracketPart {
        pub axis: u32,
        pub skips: bool,
    }

    /// The element that the selected thread writes, among its neighbours as the launch left them.
    pub struct ElementStrip {
        pub cells: Vec<ElementCell>,
        pub note: Option<Message>,
    }

    pub struct ElementCell {
        pub index: String,
        /// Absent outside the array.
        pub value: Option<String>,
        /// Whether the launch wrote it.
        pub written: bool,
        pub selected: bool,
    }
}
