//! Finds the whole numbers that a program names, so that the page can offer controls that edit them.
//!
//! This reads lines of text rather than the IR, which has folded the constants away and is absent just when a
//! control has produced a value that does not compile.

use analysis::model::TextRange;
use base::{SourceMap, Span};

use crate::compile::GENERATED;

/// More would crowd the panel.
const MOST_CONSTANTS: usize = 12;

const INTEGER_WORDS: [&str; 11] =
    ["int", "unsigned", "long", "size_t", "std::size_t", "uint", "int32_t", "uint32_t", "int64_t", "uint64_t", "auto"];

/// The least value at which a variable that is not `const` is taken for a size and not for a counter.
const LEAST_VARIABLE: u64 = 16;

base::plain_data! {
    pub struct Constant {
        pub name: String,
        pub value: f64,
        /// The expression that gives the value.
        pub range: TextRange,
    }
}

pub fn find(sources: &SourceMap) -> Vec<Constant> {
    let mut constants = Vec::new();
    for (id, file) in sources.files().filter(|(_, file)| !file.built_in && file.name != GENERATED) {
        let mut in_comment = false;
        for line in file.text.split(['\n', '\r']) {
            let code = if in_comment {
                ""
            } else {
                line.split("//").next().and_then(|code| code.split("/*").next()).unwrap_or(line)
            };
            in_comment = line.rfind("/*").max(line.rfind("*/")).map_or(in_comment, |at| line[at..].starts_with("/*"));
            for (name, text, least) in definitions(code.trim_start_matches('\u{feff}').trim()) {
                let text = text.trim();
                if let Some(value) = evaluate(text).filter(|&value| value >= least && value <= u32::MAX.into()) {
                    let start = (text.as_ptr().addr() - file.text.as_ptr().addr()) as u32;
                    let range = TextRange::new(sources, Span { file: id, start, end: start + text.len() as u32 });
                    constants.push(Constant { name, value: value as f64, range });
                }
            }
            if constants.len() >= MOST_CONSTANTS {
                constants.truncate(MOST_CONSTANTS);
                return constants;
            }
        }
    }
    constants
}

/// Each name that a line defines, with the text of its value and the least value that makes it a constant.
fn definitions(code: &str) -> Vec<(String, &str, u64)> {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if let Some(rest) = code.strip_prefix("#define") {
        let definition = rest.trim_start().split_once(char::is_whitespace).filter(|(name, _)| is_name(name));
        return definition.map(|(name, value)| (name.into(), value, 0)).into_iter().collect();
    }
    let Some((mut rest, _)) = code.split_once(';') else { return Vec::new() };
    let mut words = Vec::new();
    while let Some((word, after)) = rest.split_once(char::is_whitespace)
        && (INTEGER_WORDS.contains(&word) || ["const", "constexpr", "static", "dim3"].contains(&word))
    {
        words.push(word);
        rest = after.trim_start();
    }
    if words.contains(&"dim3") {
        let shapes =
            rest.split([')', '}']).filter_map(|shape| shape.trim_start_matches([',', ' ']).split_once(['(', '{']));
        let named = shapes
            .filter_map(|(head, sides)| Some((head.split([' ', '=']).next().filter(|name| is_name(name))?, sides)));
        let sides = named.flat_map(|(name, sides)| {
            sides.split(',').zip(["x", "y", "z"]).map(move |(side, axis)| (format!("{name}.{axis}"), side, 0))
        });
        return sides.collect();
    }
    if !words.iter().any(|word| INTEGER_WORDS.contains(word)) {
        return Vec::new();
    }
    let least = if words.iter().any(|word| word.starts_with("const")) { 0 } else { LEAST_VARIABLE };
    let declarators = rest.split(',').filter_map(|declarator| declarator.split_once('='));
    declarators
        .filter(|(name, _)| is_name(name.trim()))
        .map(|(name, value)| (name.trim().into(), value, least))
        .collect()
}

/// The value of a product of literals and shifts, such as `33 * 1024` or `(1 << 20)`.
fn evaluate(text: &str) -> Option<u64> {
    let text = text.trim();
    let inner =
        text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).filter(|inner| !inner.contains(['(', ')']));
    if let Some(inner) = inner {
        return evaluate(inner);
    }
    let product = |text: &str, factor: fn(&str) -> Option<u64>| {
        text.split('*').try_fold(1u64, |product, text| product.checked_mul(factor(text)?))
    };
    match text.split_once("<<") {
        _ if text.contains('(') && text.contains('*') => product(text, evaluate),
        Some((base, count)) => {
            product(base, literal)?.checked_mul(1u64.checked_shl(product(count, literal)?.try_into().ok()?)?)
        }
        None => product(text, literal),
    }
}

fn literal(text: &str) -> Option<u64> {
    let digits = text.trim().trim_end_matches(['u', 'U', 'l', 'L']).replace('\'', "");
    match digits.split_once('e') {
        _ if digits.len() > 1 && digits.starts_with('0') => None,
        // `1e8` is a double, but it is a common way to write a size.
        Some((mantissa, exponent)) => {
            mantissa.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(exponent.parse().ok()?)?)
        }
        None => digits.parse().ok(),
    }
}

/// The constants that make a program large, each with a value that a browser tab runs at ease.
pub fn smaller(constants: &[Constant]) -> Vec<(&Constant, u32)> {
    const ELEMENTS: u32 = 1 << 20;
    const SIDE: u32 = 256;
    let above = |least: u32, instead: u32| -> Vec<_> {
        constants.iter().filter(|constant| constant.value > least.into()).map(|constant| (constant, instead)).collect()
    };
    // With no huge count, a large program has large sides: 1,024 is still a fine size for a block.
    Some(above(ELEMENTS, ELEMENTS)).filter(|counts| !counts.is_empty()).unwrap_or_else(|| above(1024, SIDE))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn constants(text: &str) -> Vec<Constant> {
        let mut sources = SourceMap::default();
        sources.add("a.cu", text.to_owned(), false);
        find(&sources)
    }

    #[test]
    fn macros_constants_and_shapes_are_found() {
        let found = constants(
            "#define N (33 * 1024) // 线程\r\n#define SQUARE(x) 4\n#define PI 3.14\n/* old\n#define M 4\n*/\n\
             static const unsigned int A = 1 << 20, B = A / 2, C = 1e8;\n  int i = 0;\n  size_t n = 4 * (1 << 10);\n\
             dim3 block(16, T), grid = dim3(3);\n  for (int k = 32; k; k--) {}\n",
        );
        let pairs: Vec<_> = found.iter().map(|constant| (&*constant.name, constant.value as u64)).collect();
        assert_eq!(
            pairs,
            [("N", 33792), ("A", 1 << 20), ("C", 100_000_000), ("n", 4096), ("block.x", 16), ("grid.x", 3)]
        );
        let range = &found[0].range;
        assert_eq!((range.line, range.column, range.end_column), (1, 11, 22));
    }

    #[test]
    fn the_count_is_made_smaller_or_else_the_sides() {
        let names = |text| {
            smaller(&constants(text)).iter().map(|(it, value)| format!("{}={value}", it.name)).collect::<Vec<_>>()
        };
        assert_eq!(names("#define N 100000000\n#define B 4096"), ["N=1048576"]);
        assert_eq!(names("#define W 16384\n#define H 8192\n#define B 1024"), ["W=256", "H=256"]);
    }
}
