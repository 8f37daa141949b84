//! Functions on strings.

use super::Needs::All;
use super::{Call, Function, MANY};
use crate::terraform::eval::limits::Outcome;

pub const FUNCTIONS: &[Function] = &[
    ("basename", 1, 1, All, |call| {
        let path = call.text(0)?;
        let nameless = if path.is_empty() { "." } else { "/" };
        call.give(path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(nameless))
    }),
    ("chomp", 1, 1, All, |call| call.give(call.text(0)?.trim_end_matches(['\r', '\n']))),
    ("dirname", 1, 1, All, |call| {
        let path = call.text(0)?;
        call.give(path.rsplit_once('/').map_or(".", |(folder, _)| if folder.is_empty() { "/" } else { folder }))
    }),
    ("endswith", 2, 2, All, |call| call.give(call.text(0)?.ends_with(&call.text(1)?))),
    ("indent", 2, 2, All, |call| {
        let (width, text) = (call[0].need_index()?, call.text(1)?);
        call.fuel.spend(text.split('\n').count(), width)?;
        call.give(text.replace('\n', &format!("\n{}", " ".repeat(width))))
    }),
    ("join", 2, MANY, All, join),
    ("lower", 1, 1, All, |call| call.give(call.text(0)?.to_lowercase())),
    ("split", 2, 2, All, |call| match (call.text(0)?, call.text(1)?) {
        (separator, text) if separator.is_empty() => call.list(text.chars().map(String::from)),
        (separator, text) => call.list(text.split(&separator)),
    }),
    ("startswith", 2, 2, All, |call| call.give(call.text(0)?.starts_with(&call.text(1)?))),
    ("strcontains", 2, 2, All, |call| call.give(call.text(0)?.contains(&call.text(1)?))),
    ("strrev", 1, 1, All, |call| call.give(call.text(0)?.chars().rev().collect::<String>())),
    ("substr", 3, 3, All, |call| {
        let (text, offset) = (call.text(0)?, call[1].need_whole()?);
        let start = if offset < 0 { (offset + text.chars().count() as i64).max(0) } else { offset };
        let length = usize::try_from(call[2].need_whole()?).unwrap_or(MANY);
        call.give(text.chars().skip(usize::try_from(start).unwrap_or(MANY)).take(length).collect::<String>())
    }),
    ("title", 1, 1, All, |call| {
        let (mut title, mut in_word) = (String::new(), false);
        for letter in call.text(0)?.chars() {
            if in_word {
                title.push(letter)
            } else {
                title.extend(letter.to_uppercase())
            }
            in_word = letter.is_alphanumeric() || letter == '_';
        }
        call.give(title)
    }),
    ("trim", 2, 2, All, |call| {
        let (text, cut) = (call.text(0)?, call.text(1)?);
        call.fuel.spend(text.len(), cut.len() / 8)?;
        call.give(text.trim_matches(|letter| cut.contains(letter)))
    }),
    ("trimprefix", 2, 2, All, |call| {
        let text = call.text(0)?;
        call.give(text.strip_prefix(&call.text(1)?).unwrap_or(&text))
    }),
    ("trimspace", 1, 1, All, |call| call.give(call.text(0)?.trim())),
    ("trimsuffix", 2, 2, All, |call| {
        let text = call.text(0)?;
        call.give(text.strip_suffix(&call.text(1)?).unwrap_or(&text))
    }),
    ("upper", 1, 1, All, |call| call.give(call.text(0)?.to_uppercase())),
];

fn join(call: &Call) -> Outcome {
    let (separator, mut texts) = (call.text(0)?, Vec::new());
    for list in &call.arguments[1..] {
        for item in list.need_list()? {
            texts.push(item.need_text()?);
        }
    }
    call.fuel.spend(texts.len(), separator.len())?;
    call.give(texts.join(&separator))
}
