//! What a run saw of a problem: enough to draw it, and to find its step again.

use crate::{Message, Span};

crate::plain_data! {
    #[derive(Copy, Eq)]
    pub enum Action {
        Read,
        Write,
        Atomic,
        /// Anything that is no access to memory.
        Other,
    }

    /// How far apart two threads are.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Relation {
        SameWarp,
        SameBlock,
        DifferentBlocks,
    }

    /// What mends a race.
    #[derive(Copy, Eq)]
    pub enum Remedy {
        Barrier,
        WarpBarrier,
        /// One statement must become a read, a barrier and a write.
        Split,
        Atomic,
        /// Each thread needs an element to itself.
        OwnElement,
        /// Only the end of a launch orders blocks.
        NewLaunch,
    }

    /// What became of some threads at a barrier or a warp-wide call.
    #[derive(Copy, Eq)]
    pub enum Fate {
        Waits,
        /// They went round it, and on.
        Skipped,
        /// They made the call, though its mask leaves them out.
        Unnamed,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Host,
    /// Both are numbered within the launch, with x fastest.
    Thread {
        block: u64,
        thread: u32,
    },
    /// Some thread of a launch, which was not kept.
    Kernel,
    /// Work that the runtime does in a stream: a copy, a fill or a callback.
    Stream,
}

/// Somebody doing something at one moment of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Witness {
    pub actor: Actor,
    /// In the user's code.
    pub span: Span,
    pub action: Action,
    pub address: Option<u64>,
    /// How many barriers the thread's block had passed.
    pub barriers: u32,
    /// The launch's number or, outside a kernel, how many launches had started. The problem log fills it in.
    pub launch: Option<usize>,
}

impl Witness {
    pub fn new(actor: Actor, span: Span) -> Self {
        Self { actor, span, action: Action::Other, address: None, barriers: 0, launch: None }
    }

    pub fn accessing(self, action: Action, address: u64) -> Self {
        Self { action, address: Some(address), ..self }
    }

    pub fn after_barriers(self, barriers: u32) -> Self {
        Self { barriers, ..self }
    }
}

/// One element of an array.
#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    /// As the source names it; empty if it does not.
    pub array: String,
    /// Counted from the array's start, whatever its dimensions.
    pub index: i64,
    pub length: u64,
    /// Such as `tile[3][5]`, or a variable's bare name.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RaceEvidence {
    /// In the order in which they happened to run.
    pub accesses: [Witness; 2],
    /// Which of them the source means to come first.
    pub intended: usize,
    pub remedy: Remedy,
    pub element: Element,
    pub array_start: u64,
    pub is_shared: bool,
    pub relation: Relation,
    /// The elements that race in that launch, sorted, and whether the intended order was reversed there. At most
    /// [`RACING_ELEMENTS_KEPT`](crate::limits::RACING_ELEMENTS_KEPT).
    pub racing: Vec<(i64, bool)>,
}

impl RaceEvidence {
    /// Whether the intended order is reversed when this access comes first.
    pub fn is_reversed(&self, first: &Witness) -> bool {
        let (early, late) = (&self.accesses[self.intended], &self.accesses[1 - self.intended]);
        if early.action == late.action { first.span != early.span } else { first.action != early.action }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ThreadGroup {
    pub fate: Fate,
    /// The barrier or the call that they wait at, or that they went round.
    pub span: Span,
    /// Numbered within the block.
    pub threads: Vec<u32>,
}

/// One side of a conflict between streams, or between a stream and the host.
#[derive(Clone, Debug, PartialEq)]
pub struct Party {
    /// The host, or a stream.
    pub lane: Message,
    /// The host's line that asked for the work.
    pub issued: Span,
    pub access: Witness,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    /// No more than who was where.
    Witness(Witness),
    Overrun {
        access: Witness,
        /// The first that is out of bounds.
        element: Element,
        /// The lowest and the highest bad index of all hits.
        reach: [i64; 2],
    },
    Race(RaceEvidence),
    /// Threads of one block that wait for each other wrongly.
    Waiting {
        witness: Witness,
        threads: u32,
        groups: Vec<ThreadGroup>,
    },
    Uninitialized {
        /// The declaration or the allocation.
        origin: Option<Span>,
        element: Option<Element>,
        read: Option<Witness>,
        used: Witness,
    },
    /// In the order in which the host asked for them.
    Unordered {
        parties: [Party; 2],
        /// Absent if they share no memory, as when the program ends before its kernel.
        memory: Option<Message>,
    },
}

impl Evidence {
    /// The moment at which the problem showed.
    pub fn witness(&self) -> &Witness {
        match self {
            Self::Witness(witness) | Self::Waiting { witness, .. } => witness,
            Self::Overrun { access, .. } => access,
            Self::Race(race) => &race.accesses[1],
            Self::Uninitialized { used, .. } => used,
            Self::Unordered { parties, .. } => &parties[1].access,
        }
    }

    pub fn witnesses_mut(&mut self) -> Vec<&mut Witness> {
        match self {
            Self::Witness(witness) | Self::Waiting { witness, .. } => vec![witness],
            Self::Overrun { access, .. } => vec![access],
            Self::Race(race) => race.accesses.iter_mut().collect(),
            Self::Uninitialized { read, used, .. } => read.iter_mut().chain([used]).collect(),
            Self::Unordered { parties, .. } => parties.iter_mut().map(|party| &mut party.access).collect(),
        }
    }
}
