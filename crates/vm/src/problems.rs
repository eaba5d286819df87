//! The problems that a run has found.

use base::{Evidence, Problem, ProblemKind, Severity, Span, Witness};

use crate::findings::RacingPair;
use crate::{Footprint, Origin, Region};

/// Keeps one problem per kind and place, so that a thousand threads with one bug make one entry.
#[derive(Clone, Debug, Default)]
pub struct ProblemLog {
    pub(crate) problems: Vec<Problem>,
    /// Each place that was hit, and its entry.
    places: Vec<(ProblemKind, Span, usize)>,
    pub(crate) racing_pairs: Vec<RacingPair>,
    /// Memory that was read too early, so that its lack of a value is no bug of its own.
    pub(crate) read_early: Vec<Origin>,
    /// The launch that is running or, between launches, how many have started. The runtime keeps it up to date.
    pub launch: usize,
    /// While there is one, the interpreters add their accesses to it. The runtime sets it only around work that may
    /// overlap with other work.
    pub footprint: Option<Footprint>,
}

impl ProblemLog {
    fn entry(&self, kind: ProblemKind, span: Span) -> Option<usize> {
        self.places.iter().find(|place| place.1 == span && place.0 == kind).map(|&(.., entry)| entry)
    }

    /// The footprint, if accesses to this region go into one.
    #[inline(always)]
    pub fn footprint_for(&mut self, region: Region) -> Option<&mut Footprint> {
        self.footprint.as_mut().filter(|footprint| footprint.covers(region))
    }

    pub fn find(&mut self, kind: ProblemKind, span: Span) -> Option<&mut Problem> {
        self.entry(kind, span).map(|entry| &mut self.problems[entry])
    }

    /// Counts one more hit of a known problem, and gives it. For a new one, the caller goes on to report it.
    pub fn again(&mut self, kind: ProblemKind, span: Span) -> Option<&mut Problem> {
        let known = self.find(kind, span)?;
        known.hits += 1;
        Some(known)
    }

    /// Names who met the errors and warnings from this index on, where they do not say.
    #[inline]
    pub fn attribute(&mut self, first: usize, witness: Witness) {
        let witness = Witness { launch: Some(self.launch), ..witness };
        for problem in self.problems.iter_mut().skip(first).filter(|problem| problem.severity > Severity::Note) {
            problem.evidence.get_or_insert_with(|| Box::new(Evidence::Witness(witness)));
        }
    }

    pub fn report(&mut self, problem: Problem) {
        self.report_unless(problem, |_| false);
    }

    /// Folds the problem into an earlier one of its kind that `is_same_bug`, if there is one.
    pub fn report_unless(&mut self, problem: Problem, is_same_bug: impl Fn(&Problem) -> bool) {
        let (kind, span) = (problem.kind, problem.spans[0]);
        if self.again(kind, span).is_none() {
            let entry = self.fold(problem, is_same_bug);
            self.places.push((kind, span, entry));
        }
    }

    /// The same for a kind of which one place can have several. Gives the entry's index.
    pub fn fold(&mut self, problem: Problem, is_same_bug: impl Fn(&Problem) -> bool) -> usize {
        let Some(entry) = self.problems.iter().position(|known| known.kind == problem.kind && is_same_bug(known))
        else {
            return self.add(problem);
        };
        self.problems[entry].add_span(problem.spans[0]);
        self.problems[entry].hits += problem.hits;
        entry
    }

    /// Adds an entry even if one of its kind has the same place, and gives its index.
    pub fn add(&mut self, problem: Problem) -> usize {
        self.problems.push(self.stamped(problem));
        self.problems.len() - 1
    }

    pub(crate) fn remove(&mut self, entry: usize) {
        self.problems.remove(entry);
        self.places.retain(|place| place.2 != entry);
        let entries = self.places.iter_mut().map(|place| &mut place.2);
        for later in entries.chain(self.racing_pairs.iter_mut().map(|pair| &mut pair.entry)).filter(|it| **it > entry) {
            *later -= 1;
        }
    }

    pub(crate) fn stamped(&self, mut problem: Problem) -> Problem {
        for witness in problem.evidence.iter_mut().flat_map(|evidence| evidence.witnesses_mut()) {
            witness.launch.get_or_insert(self.launch);
        }
        problem
    }

    /// In the order they were found.
    pub fn all(&self) -> &[Problem] {
        &self.problems
    }
}
