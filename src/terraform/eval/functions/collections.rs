//! Functions on lists, sets and maps. They keep unknown elements, which may lead to resources.

use std::collections::BTreeMap;

use super::Needs::{All, Glance, Nothing, Tops};
use super::{Call, Function, MANY};
use crate::terraform::eval::data::{Entries, computed};
use crate::terraform::eval::limits::{Outcome, STEP, Stop, error};
use crate::terraform::eval::{Data, Value, access};

const MAX_RANGE: usize = 1024;

pub const FUNCTIONS: &[Function] = &[
    ("alltrue", 1, 1, Tops, |call| quantify(call, false)),
    ("anytrue", 1, 1, Tops, |call| quantify(call, true)),
    ("chunklist", 2, 2, Tops, |call| {
        let size = Some(call[1].need_index()?).filter(|size| *size > 0).unwrap_or(MANY);
        call.list(items(&call[0])?.chunks(size).map(<[_]>::to_vec))
    }),
    ("coalesce", 1, MANY, Nothing, |call| first(call, |value| !is_blank(value))),
    ("coalescelist", 1, MANY, Nothing, |call| {
        first(call, |list| list.is_unknown() || list.children().next().is_some())
    }),
    ("compact", 1, 1, Tops, |call| {
        thinned(call, items(&call[0])?.into_iter().filter(|item| !is_blank(item)).collect::<Vec<_>>().into())
    }),
    ("concat", 1, MANY, Tops, |call| call.give(lists(call)?.concat())),
    ("contains", 2, 2, Tops, |call| match (position(call)?, call.arguments.iter().find_map(Value::first_unknown)) {
        (None, Some(unknown)) => call.unknown(unknown),
        (found, _) => call.give(found.is_some()),
    }),
    ("distinct", 1, 1, Tops, distinct),
    ("element", 2, 2, Glance, |call| match call[0].need_list()? {
        [] => error("the list is empty"),
        list => Ok(access::part(&call[0], &list[call[1].need_whole()?.rem_euclid(list.len() as i64) as usize])),
    }),
    ("flatten", 1, 1, Tops, flatten),
    ("index", 2, 2, All, |call| position(call)?.map_or_else(|| error("the item is not found"), |at| call.give(at))),
    ("keys", 1, 1, Tops, |call| call.list(call[0].need_map()?.keys().map(String::as_str))),
    ("length", 1, 1, Glance, |call| match &call[0].data {
        Data::Text(text) => call.fuel.spend(text.len(), 1).and_then(|()| call.give(text.chars().count())),
        Data::Map(entries) => call.give(entries.len()),
        _ => call.give(call[0].need_list()?.len()),
    }),
    ("list", 0, MANY, Nothing, |call| call.give(call.arguments.to_vec())),
    ("lookup", 2, 3, Glance, |call| {
        call.fuel.weigh(&call[1])?;
        call[0].need_map()?;
        let found = access::attribute(&call[0], &call.text(1)?, call.resources);
        found.or_else(|stop| call.arguments.get(2).cloned().ok_or(stop))
    }),
    ("map", 0, MANY, Nothing, |call| {
        let every_other = |start| call.arguments.iter().skip(start).step_by(2).cloned().collect::<Vec<_>>();
        zip(call, &every_other(0), every_other(1))
    }),
    ("matchkeys", 3, 3, Tops, matchkeys),
    ("merge", 0, MANY, Tops, merge),
    ("nonsensitive", 1, 1, Nothing, |call| Ok(call[0].clone())),
    ("one", 1, 1, Tops, |call| match call[0].need_list()? {
        [] => call.give(Data::Null),
        [only] => Ok(access::part(&call[0], only)),
        _ => error("the list has several elements"),
    }),
    ("range", 1, 3, All, range),
    ("reverse", 1, 1, Tops, |call| call.give(items(&call[0])?.into_iter().rev().collect::<Vec<_>>())),
    ("sensitive", 1, 1, Nothing, |call| Ok(Value { doubt: Some("sensitive()".into()), ..call.value(Data::Unknown) })),
    ("setintersection", 1, MANY, All, |call| sift(call, true)),
    ("setproduct", 2, MANY, Tops, setproduct),
    ("setsubtract", 2, 2, All, |call| sift(call, false)),
    ("setunion", 1, MANY, Tops, |call| thinned(call, Data::set(lists(call)?.concat()))),
    ("slice", 3, 3, Tops, |call| match items(&call[0])?.get(call[1].need_index()?..call[2].need_index()?) {
        Some(slice) => call.give(slice.to_vec()),
        None => error("the indexes are outside the list"),
    }),
    ("sort", 1, 1, Tops, sort),
    ("tolist", 1, 1, Tops, |call| retype(call, |list| Ok(unified(items(list)?).into()))),
    ("tomap", 1, 1, Tops, |call| {
        retype(call, |map| {
            let keys = map.need_map()?.keys().cloned();
            Ok(keys.zip(unified(map.children().cloned().collect())).collect::<Entries>().into())
        })
    }),
    ("toset", 1, 1, Tops, |call| {
        let set = retype(call, |list| Ok(Data::set(unified(items(list)?))))?;
        Ok(Value { place: set.place, ..thinned(call, set.data)? })
    }),
    ("transpose", 1, 1, All, transpose),
    ("values", 1, 1, Tops, |call| call.give(call[0].need_map()?.values().cloned().collect::<Vec<_>>())),
    ("zipmap", 2, 2, Tops, |call| zip(call, call[0].need_list()?, items(&call[1])?)),
];

/// A conversion keeps its argument's place, and lets null through.
pub fn retype(call: &Call, convert: fn(&Value) -> Outcome<Data>) -> Outcome {
    let data = if call[0].is_null() { Data::Null } else { convert(&call[0])? };
    Ok(Value { data, ..call[0].clone() })
}

fn items(list: &Value) -> Outcome<Vec<Value>> {
    Ok(list.need_list()?.iter().map(|item| access::part(list, item)).collect())
}

fn lists(call: &Call) -> Outcome<Vec<Vec<Value>>> {
    call.arguments.iter().map(items).collect()
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || matches!(&value.data, Data::Text(text) if text.is_empty())
}

/// Numbers and bools among strings become strings.
fn unified(mut items: Vec<Value>) -> Vec<Value> {
    if items.iter().any(|item| matches!(item.data, Data::Text(_))) {
        for item in &mut items {
            if let Some(text) = item.text() {
                item.data = text.into();
            }
        }
    }
    items
}

fn quantify(call: &Call, decisive: bool) -> Outcome {
    for item in call[0].need_list()?.iter().filter(|item| !item.is_unknown()) {
        if (!item.is_null() && item.need_flag()?) == decisive {
            return Ok(call.value(decisive).doubting(item));
        }
    }
    call[0].first_unknown().map_or_else(|| call.give(!decisive), |unknown| call.unknown(unknown))
}

fn first(call: &Call, wanted: fn(&Value) -> bool) -> Outcome {
    let found = unified(call.arguments.to_vec()).into_iter().find(wanted);
    found.ok_or_else(|| Stop::Error("every argument is empty".into()))
}

fn position(call: &Call) -> Outcome<Option<usize>> {
    let known = call[1].first_unknown().is_none();
    Ok(call[0].need_list()?.iter().position(|item| known && item.order(&call[1]).is_eq()))
}

fn sorted(mut items: Vec<Value>) -> Vec<Value> {
    items.sort_by(Value::order);
    items
}

fn find(sorted: &[Value], item: &Value) -> Option<usize> {
    let position = sorted.partition_point(|other| other.order(item).is_lt());
    sorted.get(position).filter(|other| other.order(item).is_eq()).map(|_| position)
}

fn distinct(call: &Call) -> Outcome {
    let mut items = unified(items(&call[0])?);
    let (sorted, mut seen) = (sorted(items.clone()), vec![false; items.len()]);
    items.retain(|item| {
        item.first_unknown().is_some() || find(&sorted, item).is_some_and(|at| !std::mem::replace(&mut seen[at], true))
    });
    thinned(call, items.into())
}

/// An unknown element might have been dropped as empty or repeated, unless it is read from a resource, as an id is.
fn thinned(call: &Call, list: Data) -> Outcome {
    let list = call.value(list);
    match list.children().find(|item| item.is_unknown() && item.link.is_none()) {
        Some(unknown) => call.unknown(unknown),
        None => Ok(list.clone()),
    }
}

fn flatten(call: &Call) -> Outcome {
    let (mut flat, mut rest) = (Vec::new(), items(&call[0])?);
    while let Some(item) = rest.pop() {
        call.fuel.spend(1, STEP / 2)?;
        match item.data {
            Data::List(_) | Data::Set(_) => rest.extend(items(&item)?),
            // It may be a list of any length, unless it is a resource's attribute such as an id.
            Data::Unknown if item.link.is_none_or(|link| call.resources[link].kind == "module") => {
                return call.unknown(&item);
            }
            _ => flat.push(item),
        }
    }
    flat.reverse();
    call.give(flat)
}

fn matchkeys(call: &Call) -> Outcome {
    if let Some(unknown) = call.arguments[1..].iter().find_map(Value::first_unknown) {
        return call.unknown(unknown);
    }
    let (values, keys, wanted) = (items(&call[0])?, call[1].need_list()?, sorted(items(&call[2])?));
    if values.len() != keys.len() {
        return error("the lists differ in length");
    }
    let matching = values.into_iter().zip(keys).filter(|(_, key)| find(&wanted, key).is_some());
    call.give(matching.map(|(value, _)| value).collect::<Vec<_>>())
}

fn merge(call: &Call) -> Outcome {
    let mut merged = Entries::new();
    for map in call.arguments.iter().filter(|map| !map.is_null()) {
        merged.extend(map.need_map()?.iter().map(|(key, value)| (key.clone(), value.clone())));
    }
    call.give(merged)
}

fn range(call: &Call) -> Outcome {
    let (start, limit, step) = match call.arguments.iter().map(Value::need_number).collect::<Outcome<Vec<_>>>()?[..] {
        [start, limit, step] => (start, limit, step),
        [start, limit] => (start, limit, (limit - start).signum()),
        _ => (0.0, call[0].need_number()?, call[0].need_number()?.signum()),
    };
    let steps = ((limit - start) / step).ceil();
    if !(0.0..=MAX_RANGE as f64).contains(&steps) {
        return error(format!("the range does not end within {MAX_RANGE} steps"));
    }
    call.list((0..steps as usize).map(|index| computed(start + step * index as f64)).collect::<Outcome<Vec<_>>>()?)
}

/// The elements of the first set that are in all of the others, or in none.
fn sift(call: &Call, present: bool) -> Outcome {
    let mut kept = items(&call[0])?;
    for other in &call.arguments[1..] {
        let other = sorted(items(other)?);
        call.fuel.spend(kept.len(), STEP)?;
        kept.retain(|item| find(&other, item).is_some() == present);
    }
    call.give(Data::set(kept))
}

fn setproduct(call: &Call) -> Outcome {
    let mut rows = vec![Vec::new()];
    for (column, list) in lists(call)?.iter().enumerate() {
        call.fuel.spend(rows.len().saturating_mul(list.len()), STEP * (column + 1))?;
        let longer = |row: &Vec<Value>, item| [row, std::slice::from_ref(item)].concat();
        rows = rows.iter().flat_map(|row| list.iter().map(move |item| longer(row, item))).collect();
    }
    let product = call.list(rows)?;
    call.fuel.weigh(&product)?;
    let of_sets = call.arguments.iter().any(|list| matches!(list.data, Data::Set(_)));
    if of_sets { call.give(Data::set(items(&product)?)) } else { Ok(product) }
}

fn sort(call: &Call) -> Outcome {
    let items = items(&call[0])?;
    match call[0].first_unknown() {
        Some(_) if items.iter().all(Value::is_unknown) => call.give(items),
        Some(unknown) => call.unknown(unknown),
        None => {
            let texts = items.into_iter().map(|item| Ok(Value { data: item.need_text()?.into(), ..item }));
            call.give(sorted(texts.collect::<Outcome<_>>()?))
        }
    }
}

fn transpose(call: &Call) -> Outcome {
    let mut turned = BTreeMap::<String, Vec<Value>>::new();
    for (key, list) in call[0].need_map()? {
        let key = call.value(key.as_str());
        for item in list.need_list()? {
            turned.entry(item.need_text()?).or_default().push(key.clone());
        }
    }
    call.give(turned.into_iter().map(|(key, list)| (key, call.value(list))).collect::<Entries>())
}

fn zip(call: &Call, keys: &[Value], values: Vec<Value>) -> Outcome {
    if keys.len() != values.len() {
        return error("there are not as many keys as values");
    }
    if let Some(unknown) = keys.iter().find(|key| key.is_unknown()) {
        return call.unknown(unknown);
    }
    call.give(keys.iter().zip(values).map(|(key, value)| Ok((key.need_text()?, value))).collect::<Outcome<Entries>>()?)
}
