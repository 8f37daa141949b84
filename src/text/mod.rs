//! Small pieces of wording and spelling that messages and names share.

pub mod secret;
mod spelling;

use std::fmt::Display;
use std::hash::Hash;

use itertools::Itertools;
use serde_json::Value;

pub use self::spelling::{Pairs, Spelling};

/// "1 node", "1,200 nodes".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Memory in GiB, to two decimals at most.
pub fn gib(mib: u64) -> String {
    format!("{} GiB", (mib as f64 / 10.24).round() / 100.0)
}

/// "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Text as it is, and any other value as JSON.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A value as a sentence gives it: without brackets or quotes.
pub fn in_words(value: &Value) -> String {
    let parts: Vec<_> = match value {
        Value::Array(items) => items.iter().map(in_words).collect(),
        Value::Object(entries) => entries.iter().map(|(key, value)| format!("{key}: {}", in_words(value))).collect(),
        scalar => return plain(scalar),
    };
    if parts.is_empty() { "none".into() } else { parts.join(", ") }
}

/// A control character, a line separator or an override of direction: text with one does not read as it is.
pub fn is_deceptive(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// With a space for each such character.
pub fn flattened(text: &str) -> String {
    text.replace(is_deceptive, " ")
}

/// Users' text inside a message: on one line, short, and with invisible characters shown.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 70;
    let mut shown = String::from("\"");
    for letter in text.chars().take(SHOWN) {
        match letter {
            ' ' => shown.push(' '),
            '\u{200b}'..='\u{200f}' | '\u{feff}' => shown.extend(letter.escape_default()),
            _ if is_deceptive(letter) || letter.is_whitespace() => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown + if text.chars().nth(SHOWN).is_some() { "…\"" } else { "\"" }
}

/// Users' text, kept from acting as Markdown or HTML.
pub fn markdown(text: &str) -> String {
    let mut out = String::new();
    for letter in text.chars() {
        if "\\`*[]<>|&".contains(letter) {
            out.push('\\');
        }
        out.push(if is_deceptive(letter) { ' ' } else { letter });
    }
    out
}

/// The candidate that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    closest(word, candidates).filter(|(distance, _)| *distance <= (word.len() / 3).max(1)).map(|(_, found)| found)
}

/// The candidate at the least edit distance, with that distance. Case and underscores do not count.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<(usize, &'a str)> {
    let fold = |text: &str| -> String {
        text.chars().take(64).filter(|letter| *letter != '_').map(|letter| letter.to_ascii_lowercase()).collect()
    };
    let word = fold(word);
    let distances = candidates.into_iter().map(|candidate| (strsim::osa_distance(&word, &fold(candidate)), candidate));
    distances.min_by_key(|(distance, _)| *distance)
}

/// A number in digits, with an optional sign, point and exponent.
pub fn decimal(text: &str) -> Option<f64> {
    // Rust would also read "inf" and "NaN".
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte)))
}

/// Each item once, where it first stood.
pub fn distinct<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().unique().collect()
}

/// Whether every character is a lower-case letter, a digit or one of `extra`.
pub fn is_lower(text: &str, extra: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit() || extra.contains(letter))
}

/// Whether every character is an ASCII letter, a digit or one of `extra`.
pub fn is_alphanumeric(text: &str, extra: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_alphanumeric() || extra.contains(letter))
}

pub fn starts_lower(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_lowercase())
}

/// `[a-z]([-a-z0-9]*[a-z0-9])?`, the form of most cloud names.
pub fn is_slug(text: &str) -> bool {
    starts_lower(text) && is_lower(text, "-") && !text.ends_with('-')
}

/// The nearest text that [`is_slug`], if any letter survives.
pub fn slug(text: &str, max: usize) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    let words: Vec<_> = lower.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let joined = words.join("-");
    let start = joined.trim_start_matches(|letter: char| !letter.is_ascii_lowercase());
    Some(start[..start.len().min(max)].trim_end_matches('-').to_owned()).filter(|slug| !slug.is_empty())
}

/// A derived name within a cloud's limit. A long one is cut and ends in a hash, so that it stays unique.
pub fn fit(name: &str, max: usize) -> String {
    if name.len() <= max {
        return name.to_owned();
    }
    let start: String = name.chars().take(max - 7).collect();
    format!("{}-{}", start.trim_end_matches('-'), &sha256(name)[..6])
}

/// A path from a folder, with each `.` and `..` worked out that can be.
pub fn joined(folder: &str, relative: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let start = if folder.starts_with('/') { "/" } else { "" };
    format!("{start}{}", parts.join("/"))
}

pub fn sha256(text: &str) -> String {
    use sha2::Digest;
    sha2::Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_stay_distinct_within_the_limit() {
        let (one, two) = (fit(&format!("{}-one", "a".repeat(40)), 32), fit(&format!("{}-two", "a".repeat(40)), 32));
        assert_eq!((one.len(), two.len()), (32, 32));
        assert_ne!(one, two);
        assert_eq!(fit("shop-api", 32), "shop-api");
    }

    #[test]
    fn slugs_keep_what_they_can() {
        assert_eq!(slug("1. My Shop_EU!", 63).as_deref(), Some("my-shop-eu"));
        assert_eq!(slug("ab-cd", 3).as_deref(), Some("ab"));
        assert_eq!(slug("магазин", 63), None);
    }
}
