//! Guesses the keyword or directive behind a typing mistake.

/// The first candidate that differs from `written` in case alone, or by one letter added, dropped, changed or swapped.
pub fn nearest(written: &str, candidates: &[&'static str]) -> Option<&'static str> {
    let written = written.to_ascii_lowercase();
    candidates.iter().copied().find(|candidate| is_one_slip(written.as_bytes(), candidate.as_bytes()))
}

fn is_one_slip(written: &[u8], meant: &[u8]) -> bool {
    // Among very short words, everything is one slip from something.
    if written.len().max(meant.len()) < 3 {
        return written == meant;
    }
    let same = written.iter().zip(meant).take_while(|(left, right)| left == right).count();
    match (&written[same..], &meant[same..]) {
        ([], []) => true,
        ([a, b, left @ ..], [c, d, right @ ..]) if (a, b) == (d, c) && left == right => true,
        (left, right) => {
            left.get(1..) == Some(right) || Some(left) == right.get(1..) || left.get(1..) == right.get(1..)
        }
    }
}
