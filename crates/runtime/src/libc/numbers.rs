//! Numbers from text: `strtol` and its kin, and `sscanf`.

use base::message;

use crate::bindings::CFunction;
use crate::call::{Call, Outcome};
use crate::format::scan::{self, is_space};

pub fn function(name: &str) -> Option<CFunction> {
    Some(match name {
        "atoi" | "atol" | "atoll" => |call| parse(call, |text, _| scan::integer(text, 10, true)),
        "strtol" | "strtoll" => |call| parse(call, |text, base| scan::integer(text, base, true)),
        "strtoul" | "strtoull" => |call| parse(call, |text, base| scan::integer(text, base, false)),
        "atof" | "strtod" => |call| parse(call, |text, _| real(text, 8)),
        "strtof" => |call| parse(call, |text, _| real(text, 4)),
        "sscanf" => sscanf,
        _ => return None,
    })
}

fn real(text: &[u8], size: u64) -> (u64, usize) {
    let (value, length) = scan::real(text);
    (if size == 8 { value.to_bits() } else { (value as f32).to_bits().into() }, length)
}

fn parse(call: &mut Call<'_>, read: fn(&[u8], u32) -> (u64, usize)) -> Outcome<u64> {
    let [text, end, base] = call.bits();
    let (bits, length) = read(&call.text(text)?, base as u32);
    if end != 0 {
        call.store(end, 8, text + length as u64)?;
    }
    Ok(bits)
}

/// Splits off the leading bytes that pass a test.
fn take<'a>(text: &mut &'a [u8], test: impl Fn(u8) -> bool) -> &'a [u8] {
    let (taken, rest) = text.split_at(text.iter().take_while(|&&byte| test(byte)).count());
    *text = rest;
    taken
}

fn sscanf(call: &mut Call<'_>) -> Outcome<u64> {
    let [text, format] = call.bits();
    let (text, format) = (call.text(text)?, call.text(format)?);
    let (mut text, mut format) = (text.as_slice(), format.as_slice());
    let mut targets = call.arguments.iter().skip(2).map(|argument| argument.bits);
    let mut assigned = 0;
    let is_matched = loop {
        let Some(&first) = format.split_off_first() else { break true };
        if is_space(first) {
            take(&mut text, is_space);
        } else if first != b'%' || format.first() == Some(&b'%') {
            format = &format[usize::from(first == b'%')..];
            let Some(rest) = text.strip_prefix(&[first]) else { break false };
            text = rest;
        } else {
            let is_skipped = !take(&mut format, |byte| byte == b'*').is_empty();
            let Some(bytes) = convert(call, &mut format, &mut text)? else { break false };
            if !is_skipped {
                call.write(targets.next().unwrap_or(0), &bytes)?;
                assigned += 1;
            }
        }
    };
    let is_end_of_file = !is_matched && assigned == 0 && text.is_empty();
    Ok(if is_end_of_file { u64::MAX } else { assigned })
}

/// Reads one conversion from its width on, and gives the bytes to store if the text matches it.
fn convert(call: &mut Call<'_>, format: &mut &[u8], text: &mut &[u8]) -> Outcome<Option<Vec<u8>>> {
    let width = scan::integer(take(format, |byte| byte.is_ascii_digit()), 10, false).0.min(u32::MAX.into()) as usize;
    let size = match take(format, |byte| b"hlLjzt".contains(&byte)) {
        b"hh" => 1,
        b"h" => 2,
        b"" => 4,
        _ => 8,
    };
    let letter = format.split_off_first().copied().unwrap_or_default();
    if letter != b'c' {
        take(text, is_space);
    }
    let mut field = if width == 0 { *text } else { &text[..width.min(text.len())] };
    let number = |(bits, length): (u64, usize)| (bits.to_le_bytes()[..size as usize].to_vec(), length);
    let (bytes, length) = match letter {
        b'd' => number(scan::integer(field, 10, true)),
        b'i' => number(scan::integer(field, 0, true)),
        b'u' => number(scan::integer(field, 10, false)),
        b'o' => number(scan::integer(field, 8, false)),
        b'x' | b'X' => number(scan::integer(field, 16, false)),
        b'f' | b'e' | b'g' | b'E' | b'G' => number(real(field, size)),
        b'c' => {
            let characters = &field[..width.max(1).min(field.len())];
            (characters.to_vec(), characters.len())
        }
        b's' => {
            let word = take(&mut field, |byte| !is_space(byte));
            ([word, &[0]].concat(), word.len())
        }
        _ => {
            let conversion = format!("%{}", letter.escape_ascii());
            return Err(call.unsupported(message!("runtime-unsupported-conversion", conversion = conversion)));
        }
    };
    *text = &text[length..];
    Ok((length > 0).then_some(bytes))
}
