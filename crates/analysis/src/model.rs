//! Plain data for the page to draw. Nothing here knows of pixels.

/// Gives each type what it needs to cross into TypeScript.
macro_rules! models {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod divergence;
mod memory;
mod scene;
mod threads;

pub use divergence::*;
pub use memory::*;
pub use scene::*;
pub use threads::*;
