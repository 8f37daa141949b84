//! Folds machines, and pools that repeat for each zone, into groups.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::Value as Json;

use super::draft::Part;
use super::names::Names;
use super::sheet::Sheet;
use crate::cluster::Facts;
use crate::cluster::layout::dealt;
use crate::design::Settings;
use crate::text::slug;

const COUNTS: [&str; 3] = ["/nodes", "/autoscaling/min", "/autoscaling/max"];

pub fn zones(sheet: &Sheet) -> Vec<String> {
    Settings(&sheet.document).at("zones").strings()
}

fn counts(sheet: &Sheet) -> [u64; 3] {
    COUNTS.map(|pointer| sheet.document.pointer(pointer).and_then(Json::as_u64).unwrap_or(0))
}

/// A name without the cluster's in front, and without the zones and numbers that tell its copies apart.
fn stem(part: &Part, cluster: &str) -> String {
    let mut name = slug(&part.name, 200).unwrap_or_else(|| "nodes".into());
    if part.has_exact_name {
        return name;
    }
    if let Some(rest) = name.strip_prefix(&format!("{cluster}-")).and_then(|rest| slug(rest, 200)) {
        name = rest;
    }
    let [zone] = &zones(&part.sheet)[..] else { return name };
    let bare = name.replace(&format!("-{zone}"), "");
    let bare = bare.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
    let marks_zone = |word: &&str| word.len() <= 2 && zone.ends_with(word);
    match bare.rsplit_once('-').filter(|(_, last)| marks_zone(last)) {
        Some((start, _)) => start.to_owned(),
        None => bare.to_owned(),
    }
}

/// Everything that copies must agree on.
fn likeness(sheet: &Sheet) -> String {
    let mut document = sheet.document.clone();
    for pointer in COUNTS.iter().chain(&["/zones"]) {
        document.pointer_mut(pointer).map(Json::take);
    }
    document.to_string()
}

pub fn fold(parts: Vec<Part>, facts: &Facts, cluster: &str) -> Vec<Part> {
    let (mut families, mut positions) = (Vec::<Vec<Part>>::new(), BTreeMap::new());
    for (index, part) in parts.into_iter().enumerate() {
        let alone = (part.stays_apart || zones(&part.sheet).len() != 1).then_some(index);
        let position = *positions.entry((stem(&part, cluster), likeness(&part.sheet), alone)).or_insert(families.len());
        families.resize_with(families.len().max(position + 1), Vec::new);
        families[position].push(part);
    }
    let mut groups: Vec<_> = families.into_iter().flat_map(|family| merge(family, cluster)).collect();
    let (mut names, joiner) = (Names::default(), facts.dialect.joiner);
    for group in &mut groups {
        let within = |max| slug(&group.name.replace('-', joiner), max).unwrap_or_else(|| "nodes".into());
        let (whole, with_room) = (within(facts.max_group_id), within(facts.max_group_id - "-999".len()));
        group.sheet.document["name"] = names.claim(&whole, &(with_room + joiner), 2).into();
    }
    groups
}

/// One group if dealing its totals gives each zone what it has; otherwise a group for each zone.
fn merge(mut family: Vec<Part>, cluster: &str) -> Vec<Part> {
    let name = stem(&family[0], cluster);
    if family.len() == 1 {
        let own = slug(&family[0].name, 200).unwrap_or_default();
        let keeps_digits = own
            .strip_prefix(&name)
            .or(own.strip_prefix(&format!("{cluster}-{name}")))
            .filter(|rest| !rest.contains('-'));
        family[0].name = name + keeps_digits.unwrap_or_default();
        return family;
    }
    let mut by_zone: Vec<Part> = Vec::new();
    for part in family {
        match by_zone.iter_mut().find(|other| zones(&other.sheet) == zones(&part.sheet)) {
            Some(other) => absorb(other, part),
            None => by_zone.push(Part { name: name.clone(), ..part }),
        }
    }
    let mut by_zone = by_zone.into_iter().sorted_by_key(|part| std::cmp::Reverse(counts(&part.sheet))).collect_vec();
    let totals = [0, 1, 2].map(|which| by_zone.iter().map(|part| counts(&part.sheet)[which]).sum::<u64>());
    let is_dealt = by_zone
        .iter()
        .enumerate()
        .all(|(at, part)| counts(&part.sheet) == totals.map(|total| dealt(total, by_zone.len(), at)));
    if !is_dealt {
        let with_zone = |part: Part| Part { name: format!("{name}-{}", zones(&part.sheet).concat()), ..part };
        return by_zone.into_iter().map(with_zone).collect();
    }
    let all: Vec<_> = by_zone.iter().flat_map(|part| zones(&part.sheet)).collect();
    for part in by_zone.split_off(1) {
        absorb(&mut by_zone[0], part);
    }
    by_zone[0].sheet.document["zones"] = all.into();
    by_zone
}

fn absorb(group: &mut Part, part: Part) {
    for (pointer, more) in COUNTS.iter().zip(counts(&part.sheet)) {
        if let Some(count) = group.sheet.document.pointer_mut(pointer) {
            *count = (count.as_u64().unwrap_or(0) + more).into();
        }
    }
    group.sheet.notes.extend(part.sheet.notes);
    group.sources.extend(part.sources);
}
