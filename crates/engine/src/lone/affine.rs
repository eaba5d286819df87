//! Sums of unknown integers, such as `64 * blockIdx.x + threadIdx.x + 1`, and how large they can get.

/// How many guards are combined to bound one sum: enough for a 3D index inside a loop.
const GUARDS_COMBINED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    /// `threadIdx` along an axis.
    Thread(usize),
    Block(usize),
    /// An index into [`Space::unknowns`].
    Unknown(usize),
}

/// Whole numbers held as floats, so that "no bound" is infinity and nothing overflows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Affine {
    /// Sorted by atom, and without zero coefficients.
    pub terms: Vec<(Atom, f64)>,
    pub constant: f64,
}

impl Affine {
    pub fn constant(constant: f64) -> Self {
        Self { terms: Vec::new(), constant }
    }

    pub fn atom(atom: Atom) -> Self {
        Self { terms: vec![(atom, 1.0)], constant: 0.0 }
    }

    pub fn as_constant(&self) -> Option<f64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn coefficient(&self, atom: Atom) -> f64 {
        self.terms.iter().find(|term| term.0 == atom).map_or(0.0, |term| term.1)
    }

    /// `self + factor * other`
    pub fn plus(&self, factor: f64, other: &Self) -> Self {
        let mut terms = self.terms.clone();
        for &(atom, coefficient) in &other.terms {
            match terms.binary_search_by_key(&atom, |term| term.0) {
                Ok(at) => terms[at].1 += factor * coefficient,
                Err(at) => terms.insert(at, (atom, factor * coefficient)),
            }
        }
        terms.retain(|term| term.1 != 0.0);
        Self { terms, constant: self.constant + factor * other.constant }
    }

    pub fn times(&self, factor: f64) -> Self {
        Self::default().plus(factor, self)
    }

    pub fn shifted(&self, by: f64) -> Self {
        Self { terms: self.terms.clone(), constant: self.constant + by }
    }

    /// The tightest form of the guard `self <= 0`: `16 * i - 63` becomes `i - 3`.
    pub fn tightened(&self) -> Self {
        let divisor = self.terms.iter().fold(0.0, |divisor, term| common_divisor(divisor, term.1.abs())).max(1.0);
        let terms = self.terms.iter().map(|&(atom, coefficient)| (atom, coefficient / divisor)).collect();
        Self { terms, constant: (self.constant / divisor).ceil() }
    }
}

fn common_divisor(mut a: f64, mut b: f64) -> f64 {
    while b >= 1.0 && b.is_finite() {
        (a, b) = (b, a % b);
    }
    a
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    pub least: f64,
    pub most: f64,
    pub origin: Origin,
    /// It follows from the thread's coordinates alone.
    is_positional: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// Counts the turns of a loop.
    Turn,
    Quotient(Affine, f64),
    Remainder(Affine, f64),
    Other,
}

/// What each atom ranges over.
#[derive(Clone, Debug)]
pub struct Space {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub unknowns: Vec<Unknown>,
}

impl Space {
    pub fn unknown(&mut self, least: f64, most: f64, origin: Origin) -> Affine {
        let (same, is_positional) = match &origin {
            Origin::Quotient(of, _) | Origin::Remainder(of, _) => {
                (self.unknowns.iter().position(|unknown| unknown.origin == origin), self.is_positional(of))
            }
            Origin::Turn | Origin::Other => (None, false),
        };
        Affine::atom(Atom::Unknown(same.unwrap_or_else(|| {
            self.unknowns.push(Unknown { least, most, origin, is_positional });
            self.unknowns.len() - 1
        })))
    }

    pub fn origin(&self, atom: Atom) -> Option<&Origin> {
        match atom {
            Atom::Unknown(index) => Some(&self.unknowns[index].origin),
            _ => None,
        }
    }

    /// Whether the sum follows from the thread's coordinates alone.
    pub fn is_positional(&self, sum: &Affine) -> bool {
        sum.terms.iter().all(|&(atom, _)| match atom {
            Atom::Unknown(index) => self.unknowns[index].is_positional,
            Atom::Thread(_) | Atom::Block(_) => true,
        })
    }

    /// A value that the sum cannot exceed where every guard is at most zero.
    pub fn most(&self, sum: &Affine, guards: &[Affine]) -> f64 {
        // A guard on `i` also bounds `i / width`.
        let quotient_guards = sum.terms.iter().filter_map(|&(atom, _)| match self.origin(atom)? {
            Origin::Quotient(of, by) => {
                Some(Affine::atom(atom).shifted(-(self.combine(of, guards, GUARDS_COMBINED) / by).floor()))
            }
            _ => None,
        });
        let guards: Vec<_> =
            quotient_guards.filter(|guard| guard.constant.is_finite()).chain(guards.to_vec()).collect();
        self.combine(sum, &guards, GUARDS_COMBINED)
    }

    pub fn least(&self, sum: &Affine, guards: &[Affine]) -> f64 {
        -self.most(&sum.times(-1.0), guards)
    }

    /// Taking a multiple of a guard away from the sum can only raise it, and may cancel its widest terms.
    fn combine(&self, sum: &Affine, guards: &[Affine], depth: usize) -> f64 {
        let mut most = self.unguarded_most(sum);
        for (at, guard) in guards.iter().enumerate().filter(|_| depth > 0) {
            let ratios = guard.terms.iter().map(|&(atom, coefficient)| sum.coefficient(atom) / coefficient);
            if let Some(factor) = ratios.filter(|&ratio| ratio > 0.0).reduce(f64::min) {
                most = most.min(self.combine(&sum.plus(-factor, guard), &guards[at + 1..], depth - 1));
            }
        }
        most
    }

    fn unguarded_most(&self, sum: &Affine) -> f64 {
        let extreme = |&(atom, coefficient): &(Atom, f64)| {
            let (least, most) = match atom {
                Atom::Thread(axis) => (0.0, f64::from(self.block[axis]) - 1.0),
                Atom::Block(axis) => (0.0, f64::from(self.grid[axis]) - 1.0),
                Atom::Unknown(index) => (self.unknowns[index].least, self.unknowns[index].most),
            };
            coefficient * if coefficient > 0.0 { most } else { least }
        };
        sum.constant + sum.terms.iter().map(extreme).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guards_on_row_and_column_bound_a_flat_index() {
        let space = Space { grid: [4, 3, 1], block: [8, 8, 1], unknowns: Vec::new() };
        let along = |axis| Affine::atom(Atom::Thread(axis)).plus(8.0, &Affine::atom(Atom::Block(axis)));
        let index = along(0).plus(29.0, &along(1));
        assert_eq!(space.most(&index, &[]), 23.0 * 29.0 + 31.0);
        assert_eq!(space.most(&index, &[along(0).shifted(-28.0), along(1).shifted(-21.0)]), 637.0);
        assert_eq!(space.least(&index, &[along(1).times(-1.0).shifted(1.0)]), 29.0);
    }
}
