//! The problems that a run has found.

use base::{Problem, ProblemKind, Span};

/// Keeps one problem per kind and place, so that a thousand threads with one bug make one entry.
#[derive(Clone, Debug, Default)]
pub struct ProblemLog(Vec<Problem>);

impl ProblemLog {
    pub fn has(&self, kind: ProblemKind, span: Span) -> bool {
        self.0.iter().any(|known| known.kind == kind && known.spans.first() == Some(&span))
    }

    pub fn report(&mut self, problem: Problem) {
        if !self.0.iter().any(|known| known.kind == problem.kind && known.spans.first() == problem.spans.first()) {
            self.0.push(problem);
        }
    }

    /// In the order they were found.
    pub fn all(&self) -> &[Problem] {
        &self.0
    }

    pub fn all_mut(&mut self) -> &mut [Problem] {
        &mut self.0
    }
}
