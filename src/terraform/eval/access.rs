//! Reading a part of a value. A part keeps the link and the doubt of its whole.

use super::limits::{Outcome, error};
use super::{Data, Resource, Value};

pub fn part(whole: &Value, part: &Value) -> Value {
    Value { link: part.link.or(whole.link), ..part.clone() }.doubting(whole)
}

/// An attribute that a resource does not set is up to its provider.
pub fn attribute(whole: &Value, name: &str, resources: &[Resource]) -> Outcome {
    let resource = whole.link.and_then(|link| resources.get(link));
    match (&whole.data, resource) {
        (Data::Unknown, _) => Ok(Value { inside: None, ..whole.clone() }),
        (Data::Map(entries), _) => match (entries.get(name), resource) {
            (Some(found), _) if !found.is_null() || resource.is_none() => Ok(part(whole, found)),
            (_, Some(resource)) => {
                let doubt = Some(format!("{}.{name}", resource.address).into());
                Ok(Value { link: whole.link, doubt, ..whole.with(Data::Unknown) })
            }
            _ => error("a map lacks the key or attribute that is read"),
        },
        // A map that Terraform 0.11 wrote as a block.
        (Data::List(blocks), Some(_)) if blocks.len() == 1 => attribute(&part(whole, &blocks[0]), name, resources),
        _ => Err(whole.is_not("a map")),
    }
}

pub fn index(whole: &Value, key: &Value, resources: &[Resource]) -> Outcome {
    let found = match &whole.data {
        Data::Unknown => match whole.inside.as_deref() {
            Some(instance @ Value { data: Data::Map(_), .. }) => instance.clone(),
            _ => Value { inside: None, ..whole.clone() },
        },
        Data::List(_) | Data::Map(_) if key.is_unknown() => key.with(Data::Unknown),
        Data::List(items) if key.number().is_some() || whole.link.is_none() => match items.get(key.need_index()?) {
            Some(item) => part(whole, item),
            None => return error("an index is past the end of its list"),
        },
        // A nested block that JSON wrote as an object.
        Data::Map(_) if whole.link.is_some() && matches!(key.data, Data::Number(0.0)) => whole.clone(),
        Data::List(_) | Data::Map(_) => attribute(whole, &key.need_text()?, resources)?,
        _ => return Err(whole.is_not("a list or a map")),
    };
    Ok(found.doubting(key))
}

/// The keys and elements that `for` and `dynamic` go through.
pub fn pairs(whole: &Value) -> Outcome<Vec<(Value, Value)>> {
    let pair = |key: Data, item: &Value| (Value { place: item.place.clone(), ..whole.with(key) }, part(whole, item));
    Ok(match &whole.data {
        Data::List(items) => items.iter().enumerate().map(|(index, item)| pair(index.into(), item)).collect(),
        Data::Set(items) => items.iter().map(|item| (part(whole, item), part(whole, item))).collect(),
        Data::Map(entries) => entries.iter().map(|(key, item)| pair(key.as_str().into(), item)).collect(),
        _ => return Err(whole.is_not("a collection")),
    })
}
