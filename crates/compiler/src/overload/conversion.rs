//! Whether a value converts to a type by itself, and how good that conversion is.

use std::cmp::Ordering;

use super::Allowed;
use crate::compiler::Compiler;
use crate::declare::FnId;
use crate::expr::{Category, Form, Value};
use crate::types::{Kind, Length, Quals, Ty};

#[derive(Clone, Copy)]
pub struct Conversion {
    tier: Tier,
    /// The constructor or conversion function. The other fields describe what follows it.
    pub user: Option<FnId>,
    pub rank: Rank,
    /// Steps from a class to its base.
    distance: u32,
    /// Qualifiers that a pointer's target gains.
    added_quals: u32,
    /// What a reference refers to, and whether it is an rvalue reference.
    binding: Option<(Ty, bool)>,
    makes_initializer_list: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Standard,
    User,
    Ellipsis,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Exact,
    Promotion,
    Conversion,
}

const DISTANCE_TO_VOID: u32 = u32::MAX - 1;
const DISTANCE_TO_BOOL: u32 = u32::MAX;

impl Conversion {
    pub const EXACT: Self = Self {
        tier: Tier::Standard,
        user: None,
        rank: Rank::Exact,
        distance: 0,
        added_quals: 0,
        binding: None,
        makes_initializer_list: false,
    };
    pub(super) const ELLIPSIS: Self = Self { tier: Tier::Ellipsis, ..Self::EXACT };
    const PROMOTION: Self = Self { rank: Rank::Promotion, ..Self::EXACT };
    const GENERAL: Self = Self { rank: Rank::Conversion, ..Self::EXACT };

    fn to_base(distance: u32) -> Self {
        if distance == 0 { Self::EXACT } else { Self { distance, ..Self::GENERAL } }
    }

    pub(super) fn through_bases(self, distance: u32) -> Self {
        Self { binding: self.binding, ..Self::to_base(distance) }
    }

    pub(super) fn bound_to(self, referent: Ty, is_rvalue: bool) -> Self {
        Self { binding: Some((referent, is_rvalue)), ..self }
    }

    pub(super) fn making_initializer_list(self, makes_initializer_list: bool) -> Self {
        Self { makes_initializer_list, ..self }
    }

    pub(super) fn after_user(self, user: Option<FnId>) -> Self {
        Self { tier: Tier::User, user, ..self }
    }

    /// `Greater` if `self` is the better conversion of one value.
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        let coarse = self.makes_initializer_list.cmp(&other.makes_initializer_list).then(other.tier.cmp(&self.tier));
        if coarse.is_ne() || self.user != other.user {
            return coarse;
        }
        let cost = |conversion: &Self| (conversion.rank, conversion.distance, conversion.added_quals);
        cost(other).cmp(&cost(self)).then(match (self.binding, other.binding) {
            (Some((_, own_is_rvalue)), Some((_, other_is_rvalue))) if own_is_rvalue != other_is_rvalue => {
                own_is_rvalue.cmp(&other_is_rvalue)
            }
            (Some((own, _)), Some((other, _))) if own.kind == other.kind => {
                other.quals.contains(own.quals).cmp(&own.quals.contains(other.quals))
            }
            _ => Ordering::Equal,
        })
    }
}

impl Compiler<'_> {
    pub fn conversion(&mut self, value: &Value, to: Ty, allowed: Allowed) -> Option<Conversion> {
        match &value.form {
            Form::Designated(_, value) => return self.conversion(value, to, allowed),
            Form::List(items) => return self.list_conversion(items, to, value.span),
            _ if to.is_reference() => return self.reference_conversion(value, to, allowed),
            _ => {}
        }
        if to.is_class()
            && let Some(distance) = self.relation(value.ty, to)
        {
            return Some(Conversion::to_base(distance));
        }
        if to.is_class() || value.ty.is_class() {
            self.user_conversion(value, to, allowed)
        } else {
            self.standard_conversion(value, to)
        }
    }

    /// Zero for the same type apart from qualifiers, or the steps from a class to its base.
    pub fn relation(&mut self, from: Ty, to: Ty) -> Option<u32> {
        match (from.kind, to.kind) {
            _ if from.kind == to.kind => Some(0),
            (Kind::Class(from), Kind::Class(to)) => Some(self.find_ancestor(from, to)?.distance),
            (Kind::Array(from, _), Kind::Array(to, Length::Unknown | Length::Variable(_))) if from == to => Some(0),
            _ => None,
        }
    }

    fn reference_conversion(&mut self, value: &Value, to: Ty, allowed: Allowed) -> Option<Conversion> {
        let (referent, is_rvalue) = (self.types.referent(to), to.is_rvalue_reference());
        let takes_temporaries = is_rvalue || referent.quals == Quals::CONST;
        let conversion = if let Form::Functions(overloads) = &value.form
            && referent.is_function()
        {
            self.select_by_type(overloads, referent, value.span).map(|_| Conversion::EXACT)?
        } else if let Some(distance) = self.relation(value.ty, referent) {
            let fits_category = match value.category {
                Category::Lvalue if matches!(value.form, Form::Bits(..)) => takes_temporaries && !is_rvalue,
                Category::Lvalue => !is_rvalue || referent.is_function(),
                _ => takes_temporaries,
            };
            (fits_category && referent.quals.contains(value.ty.quals)).then(|| Conversion::to_base(distance))?
        } else if takes_temporaries {
            self.conversion(value, referent.unqualified(), allowed)?
        } else {
            self.conversion_by_function(value, to, allowed)?.1
        };
        Some(conversion.bound_to(referent, is_rvalue))
    }

    /// Between types that are not classes.
    pub fn standard_conversion(&mut self, value: &Value, to: Ty) -> Option<Conversion> {
        if let Form::Functions(overloads) = &value.form {
            let (Kind::Pointer(function) | Kind::MemberPointer(_, function)) = to.kind else { return None };
            return self.select_by_type(overloads, self.types[function], value.span).map(|_| Conversion::EXACT);
        }
        let (from, to) = (self.types.decay(value.ty), to.unqualified());
        if from == to {
            return (!to.is_void()).then_some(Conversion::EXACT);
        }
        match (from.kind, to.kind) {
            _ if to.is_arithmetic() && self.is_number(from) => {
                let is_underlying = matches!(from.kind, Kind::Enum(id) if self.enums[id].promoted == to);
                let is_promotion = is_underlying || self.promoted(from) == to || (from, to) == (Ty::FLOAT, Ty::DOUBLE);
                // An enumeration with a narrow underlying type prefers that type to `int`.
                let distance = u32::from(from.is_enum() && !is_underlying);
                Some(if is_promotion { Conversion { distance, ..Conversion::PROMOTION } } else { Conversion::GENERAL })
            }
            (Kind::Pointer(_) | Kind::MemberPointer(..), _) if to.is_bool() => {
                Some(Conversion::to_base(DISTANCE_TO_BOOL))
            }
            _ if to.is_nullable() && value.is_null_constant() => Some(Conversion::GENERAL),
            (Kind::Pointer(from), Kind::Pointer(to)) => {
                let (from, to) = (self.types[from], self.types[to]);
                // C let a string literal be a `char*`, and compilers still do.
                let as_in_c = Conversion { added_quals: 1, ..Conversion::EXACT };
                self.pointer_conversion(from, to)
                    .or((to == from.unqualified() && self.is_string_literal(value)).then_some(as_in_c))
            }
            (Kind::MemberPointer(base, from), Kind::MemberPointer(derived, to)) => {
                let ancestor = self.find_ancestor(derived, base).filter(|ancestor| ancestor.offset == 0)?;
                self.added_quals(self.types[from], self.types[to]).map(|_| Conversion::to_base(ancestor.distance))
            }
            _ => None,
        }
    }

    /// From a pointer to `from` to a pointer to `to`.
    pub fn pointer_conversion(&mut self, from: Ty, to: Ty) -> Option<Conversion> {
        if let Some(added_quals) = self.added_quals(from, to) {
            return Some(Conversion { added_quals, ..Conversion::EXACT });
        }
        let added_quals = to.quals.contains(from.quals).then(|| to.quals.count() - from.quals.count())?;
        let distance = if to.is_void() && !from.is_function() { DISTANCE_TO_VOID } else { self.relation(from, to)? };
        Some(Conversion { added_quals, ..Conversion::to_base(distance) })
    }

    /// How many qualifiers `to` has beyond `from`, if that is all that differs and adding them is safe.
    fn added_quals(&self, mut from: Ty, mut to: Ty) -> Option<u32> {
        let (mut added, mut is_const_so_far) = (0, true);
        loop {
            if !to.quals.contains(from.quals) || to.quals != from.quals && !is_const_so_far {
                return None;
            }
            added += to.quals.count() - from.quals.count();
            is_const_so_far &= to.quals.is_const;
            match (from.kind, to.kind) {
                (Kind::Pointer(a), Kind::Pointer(b)) => (from, to) = (self.types[a], self.types[b]),

                _ => return (from.kind == to.kind).then_some(added),
            }
        }
    }
}
