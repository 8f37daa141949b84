//! Functions with regular expressions.

use regex_lite::{Captures, Regex, RegexBuilder};

use super::Needs::All;
use super::{Call, Function};
use crate::terraform::eval::Data;
use crate::terraform::eval::data::Entries;
use crate::terraform::eval::limits::{Outcome, STEP, error};

const MAX_COMPILED_BYTES: usize = 64 << 10;

pub const FUNCTIONS: &[Function] = &[
    ("regex", 2, 2, All, |call| {
        let (pattern, text) = (call.text(0)?, call.text(1)?);
        let (regex, _) = compile(call, &pattern, &text)?;
        regex.captures(&text).map_or_else(|| error("nothing matches"), |found| call.give(groups(call, &regex, &found)))
    }),
    ("regexall", 2, 2, All, |call| {
        let (pattern, text) = (call.text(0)?, call.text(1)?);
        let (regex, cost) = compile(call, &pattern, &text)?;
        let all =
            regex.captures_iter(&text).map(|found| call.fuel.spend(1, cost).map(|()| groups(call, &regex, &found)));
        call.list(all.collect::<Outcome<Vec<_>>>()?)
    }),
    ("replace", 3, 3, All, replace),
];

/// Pays for one search, and says what each further one costs: any may read the whole text.
fn compile(call: &Call, pattern: &str, text: &str) -> Outcome<(Regex, usize)> {
    let repeats = pattern
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split(['}']).next()?.rsplit(',').find_map(|bound| bound.parse().ok()));
    let states = repeats.fold(pattern.len(), |states: usize, times: usize| states.saturating_mul(times.max(1)));
    let states = states.min(MAX_COMPILED_BYTES / 32) * (1 + pattern.matches('(').count() / 8);
    let cost = states.saturating_mul(text.len() + 1).saturating_add(STEP);
    call.fuel.spend(pattern.len(), STEP)?;
    call.fuel.spend(1, cost)?;
    match RegexBuilder::new(pattern).size_limit(MAX_COMPILED_BYTES).build() {
        Ok(regex) => Ok((regex, (cost / 4).max(text.len() * STEP))),
        Err(_) => error("the regular expression is invalid or too large"),
    }
}

fn groups(call: &Call, regex: &Regex, found: &Captures) -> Data {
    let group = |position| call.value(found.get(position).map_or(Data::Null, |part| part.as_str().into()));
    let names = regex.capture_names().enumerate();
    let named: Entries = names.filter_map(|(position, name)| Some((name?.into(), group(position)))).collect();
    match found.len() {
        1 => group(0).data,
        all if named.is_empty() => (1..all).map(group).collect::<Vec<_>>().into(),
        _ => named.into(),
    }
}

fn replace(call: &Call) -> Outcome {
    let (text, wanted, replacement) = (call.text(0)?, call.text(1)?, call.text(2)?);
    let Some(pattern) = wanted.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) else {
        call.fuel.spend(text.matches(&wanted).count(), replacement.len() + 1)?;
        return call.give(text.replace(&wanted, &replacement));
    };
    let (regex, cost) = compile(call, pattern, &text)?;
    let (mut replaced, mut end) = (String::new(), 0);
    for found in regex.captures_iter(&text) {
        let Some(whole) = found.get(0) else { continue };
        call.fuel.spend(1, cost)?;
        call.fuel.spend(whole.len() + 1, replacement.len())?;
        replaced.push_str(&text[end..whole.start()]);
        found.expand(&replacement, &mut replaced);
        end = whole.end();
    }
    call.give(replaced + &text[end..])
}
