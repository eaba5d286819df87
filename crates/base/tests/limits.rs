//! docs/limits.md has a row for each limit, with its value, and no other.

use std::collections::BTreeMap;

fn number(text: &str) -> u64 {
    text.replace(['_', ','], "").parse().unwrap_or_else(|_| panic!("`{text}` is no number"))
}

fn in_code(line: &str) -> Option<(&str, u64)> {
    let (name, rest) = line.strip_prefix("pub const ")?.split_once(':')?;
    let value = rest.split_once("= ")?.1.trim_end_matches(';');
    let (digits, shift) = value.split_once(" << ").unwrap_or((value, "0"));
    Some((name, number(digits) << number(shift)))
}

fn in_manual(line: &str) -> Option<(&str, u64)> {
    let (cells, name) = line.strip_suffix("` |")?.rsplit_once(" | `")?;
    let value = cells.split(" | ").nth(1)?;
    let (digits, unit) = value.split_once(' ').unwrap_or((value, ""));
    let power = ["", "KiB", "MiB", "GiB", "TiB"].iter().position(|&known| known == unit)?;
    Some((name, number(digits) << (10 * power)))
}

#[test]
fn the_manual_states_every_limit() {
    let code: BTreeMap<_, _> = include_str!("../src/limits.rs").lines().filter_map(in_code).collect();
    let manual: BTreeMap<_, _> = include_str!("../../../docs/limits.md").lines().filter_map(in_manual).collect();
    assert_eq!(code["LINK_BYTES"], warpglass_base::limits::LINK_BYTES as u64);
    for name in code.keys().chain(manual.keys()) {
        assert_eq!(manual.get(name), code.get(name), "{name}");
    }
}
