//! `format` and `formatlist`.

use super::Needs::{All, Tops};
use super::encodings::json;
use super::{Call, Function, MANY};
use crate::terraform::eval::limits::{Outcome, STEP, error};
use crate::terraform::eval::{Data, Value};

const MAX_DECIMALS: usize = 100;

pub const FUNCTIONS: &[Function] = &[
    ("format", 1, MANY, All, |call| call.give(format(call, &call.arguments[1..].iter().collect::<Vec<_>>())?)),
    ("formatlist", 1, MANY, Tops, formatlist),
];

fn formatlist(call: &Call) -> Outcome {
    let arguments = &call.arguments[1..];
    let mut lengths = arguments.iter().filter_map(|argument| Some(argument.sequence()?.len()));
    let length = lengths.next().unwrap_or(1);
    if lengths.any(|other| other != length) {
        return error("the lists differ in length");
    }
    let row = |index: usize| {
        let row: Vec<_> = arguments.iter().map(|all| all.sequence().map_or(all, |items| &items[index])).collect();
        row.iter().try_for_each(|value| call.fuel.weigh(value))?;
        match row.iter().find_map(|value| value.first_unknown()) {
            Some(unknown) => Ok(Value { link: unknown.link, ..unknown.with(Data::Unknown) }),
            None => Ok(row.iter().fold(call.value(format(call, &row)?), |text, value| text.doubting(value))),
        }
    };
    call.give((0..length).map(row).collect::<Outcome<Vec<_>>>()?)
}

fn format(call: &Call, values: &[&Value]) -> Outcome<String> {
    let pattern = call.text(0)?;
    call.fuel.spend(pattern.len(), 1)?;
    let (mut text, mut rest, mut next, mut used) = (String::new(), pattern.as_str(), 0, 0);
    while let Some((before, after)) = rest.split_once('%') {
        text.push_str(before);
        let Some(end) = after.find(|letter: char| letter.is_ascii_alphabetic() || letter == '%') else {
            return error("a verb is unfinished");
        };
        let (mut options, verb) = (&after[..end], after.as_bytes()[end]);
        rest = &after[end + 1..];
        if verb == b'%' {
            text.push('%');
            continue;
        }
        if let Some((others, position)) = options.strip_suffix(']').and_then(|options| options.split_once('[')) {
            (options, next) = (others, position.parse().unwrap_or(0_usize).wrapping_sub(1));
        }
        let Some(value) = values.get(next) else { return error("a verb has no argument") };
        next += 1;
        used = used.max(next);
        call.fuel.weigh(value)?;
        text.push_str(&field(call, value, options, verb)?);
    }
    if used < values.len() { error("an argument has no verb") } else { Ok(text + rest) }
}

fn field(call: &Call, value: &Value, options: &str, verb: u8) -> Outcome<String> {
    let sizes = options.trim_start_matches(['-', '+', ' ', '#', '0']);
    let flags = &options[..options.len() - sizes.len()];
    let size = |digits: &str| {
        if digits.is_empty() { Ok(0) } else { digits.parse::<usize>().or_else(|_| error("a verb is invalid")) }
    };
    let (width, precision) = match sizes.split_once('.') {
        Some((width, precision)) => (size(width)?, Some(size(precision)?)),
        None => (size(sizes)?, None),
    };
    call.fuel.spend(1, width.saturating_add(STEP))?;
    let numeric = b"dxXobf".contains(&verb);
    let whole = || value.need_whole().map(i64::unsigned_abs);
    let body = match verb {
        b'v' if !flags.contains('#') => value.text().unwrap_or_else(|| json(value)),
        b'v' => json(value),
        b's' => value.need_text()?.chars().take(precision.unwrap_or(MANY)).collect(),
        b'q' => json(&call.value(value.need_text()?)),
        b't' => value.need_flag()?.to_string(),
        b'd' => whole()?.to_string(),
        b'x' => format!("{:x}", whole()?),
        b'X' => format!("{:X}", whole()?),
        b'o' => format!("{:o}", whole()?),
        b'b' => format!("{:b}", whole()?),
        b'f' => format!("{:.*}", precision.unwrap_or(6).min(MAX_DECIMALS), value.need_number()?.abs()),
        _ => return error("a verb is not supported"),
    };
    let sign = match value.number() {
        Some(..0.0) if numeric => "-",
        _ => ["+", " "].into_iter().find(|sign| numeric && flags.contains(sign)).unwrap_or_default(),
    };
    let digits = precision.filter(|_| numeric && verb != b'f').unwrap_or(0).min(MAX_DECIMALS);
    let body = "0".repeat(digits.saturating_sub(body.len())) + &body;
    let missing = width.saturating_sub(sign.len() + body.chars().count());
    Ok(match (flags.contains('-'), flags.contains('0')) {
        (true, _) => format!("{sign}{body}{}", " ".repeat(missing)),
        (_, true) => format!("{sign}{}{body}", "0".repeat(missing)),
        _ => format!("{}{sign}{body}", " ".repeat(missing)),
    })
}
