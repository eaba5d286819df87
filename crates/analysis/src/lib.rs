//! Turns what a launch did into view models: every number, verdict and sentence that the pictures show.
//!
//! Two observers watch a replay of the launch: a [`Survey`] of all its threads, and a [`Recording`] of one block.
//! [`scene`] is a pure function of what they saw and of the selection. It knows no kernel, only events and the text
//! under their spans. What a step does not change, it works out once and leaves with the observer.
//!
//! This crate's Rust interface is internal to Warpglass and may change in any release.

mod arrays;
mod badges;
mod divergence;
mod editor;
mod expression;
mod focus;
mod memory;
pub mod model;
mod observe;
mod profile;
pub mod text;
mod threads;
mod timeline;

pub use badges::badges;
pub use observe::{Begun, Calls, Layout, Recording, StepSoFar, Survey, has};
pub use profile::{Family, LaunchCosts, Profiler};

use base::SourceMap;
use focus::Focus;
use model::{Picture, Query, Scene, Tab};

/// One launch, and what was seen of it.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub module: &'a ir::Module,
    pub sources: &'a SourceMap,
    pub call: &'a vm::KernelCall,
    pub profile: &'a vm::Profile,
    pub survey: &'a Survey,
    /// One that [covers](Recording::covers) the selection.
    pub recording: &'a Recording,
    /// As the launch left it.
    pub memory: &'a vm::Memory,
    /// The run around it, and its number in that.
    pub profiler: Profiler<'a>,
    pub number: usize,
}

pub fn scene(run: &Run<'_>, query: &Query) -> Scene {
    let focus = Focus::new(*run, query);
    let (picture, access) = match query.tab {
        Tab::Threads => (Picture::Threads(Box::new(threads::view(&focus, &query.known))), None),
        Tab::Memory => {
            let (view, access) = memory::view(&focus, query);
            (Picture::Memory(Box::new(view)), access)
        }
        Tab::Divergence => (Picture::Divergence(Box::new(divergence::view(&focus, &query.options))), None),
        Tab::Profile => {
            (Picture::Profile(Box::new(run.profiler.view(Some((run.number, focus.selection.block))))), None)
        }
    };
    let trace = editor::trace(&focus, &query.known);
    Scene { trace, editor: editor::marks(&focus, access), picture, selection: focus.selection }
}
