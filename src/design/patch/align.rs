//! Which parts of an edited document are which of the earlier one.

use itertools::Itertools;
use serde_json::Value;

/// For each new item, the position of the old one that it is or was made from.
pub fn align(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let (mut sources, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    // Names are quick to compare, and tell most items apart.
    let [old_names, new_names] = [old, new].map(|items| items.iter().map(|item| item["name"].as_str()).collect_vec());
    let is_same = |was: usize, at: usize| old_names[was] == new_names[at] && old[was] == new[at];
    let is_namesake = |was: usize, at: usize| old_names[was].is_some() && old_names[was] == new_names[at];
    for matches in [&is_same as &dyn Fn(usize, usize) -> bool, &is_namesake] {
        // Those that kept their place go first, so that an edited item is not taken for its twin.
        for anywhere in [false, true] {
            for (at, source) in sources.iter_mut().enumerate().filter(|(_, source)| source.is_none()) {
                let mut places = if anywhere { 0..old.len() } else { at..old.len().min(at + 1) };
                *source = places.find(|&was| !is_taken[was] && matches(was, at));
                source.iter().for_each(|&was| is_taken[was] = true);
            }
        }
    }
    // What is left was changed in place, if a leftover follows the same item as it does.
    for at in 0..new.len() {
        let next = if at == 0 { Some(0) } else { sources[at - 1].map(|was| was + 1) };
        if let Some(was) = next.filter(|&was| sources[at].is_none() && is_taken.get(was) == Some(&false)) {
            (sources[at], is_taken[was]) = (Some(was), true);
        }
    }
    sources
}

/// `new`, but spelled as in `typed` wherever it equals `old`, which is what `typed` means.
pub fn carry(typed: &Value, old: &Value, new: &Value) -> Value {
    match (typed, old, new) {
        _ if old == new => typed.clone(),
        (Value::Object(typed), Value::Object(old), Value::Object(new)) => {
            let mut carried = typed.clone();
            carried.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
            for (key, value) in new {
                let known = typed.get(key).zip(old.get(key));
                carried
                    .insert(key.clone(), known.map_or_else(|| value.clone(), |(typed, old)| carry(typed, old, value)));
            }
            carried.into()
        }
        (Value::Array(typed), Value::Array(old), Value::Array(new)) if typed.len() == old.len() => {
            let item = |(source, value): (Option<usize>, &Value)| {
                source.map_or_else(|| value.clone(), |was| carry(&typed[was], &old[was], value))
            };
            align(old, new).into_iter().zip(new).map(item).collect()
        }
        _ => new.clone(),
    }
}
