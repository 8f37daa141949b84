//! What the three AWS importers share.

pub mod boot;
pub mod machines;
pub mod network;
pub mod nodes;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub mod tests;

use crate::design::version::Version;
use crate::import::{Absent, Sheet};
use crate::terraform::eval::{Config, Data, Resource, StandIn, Value};
use crate::text::is_slug;

pub const ZONE_LOOKUPS: &[(&str, &str)] = &[("data.aws_availability_zones", "names")];

pub static VPC_MODULE: StandIn = StandIn { matches: |source, _| is_module(source, "vpc"), hcl: include_str!("vpc.tf") };

pub static INSTANCE_MODULE: StandIn =
    StandIn { matches: |source, _| is_module(source, "ec2-instance"), hcl: include_str!("instance.tf") };

/// Whether `source` is that module of terraform-aws-modules, from the registry or from Git, and no submodule of it.
pub fn is_module(source: &str, name: &str) -> bool {
    let address = source.split('?').next().unwrap_or(source).trim_end_matches('/').trim_end_matches(".git");
    let within = address.split_once("terraform-aws-modules/").map(|(_, within)| within);
    within.is_some_and(|within| {
        [within.strip_suffix("/aws"), within.strip_prefix("terraform-aws-")].contains(&Some(name))
    })
}

pub fn is_given(value: &Value) -> bool {
    match &value.data {
        Data::Null => false,
        Data::Text(text) => !text.is_empty(),
        Data::List(items) | Data::Set(items) => !items.is_empty(),
        Data::Map(entries) => !entries.is_empty(),
        _ => true,
    }
}

/// The first of these dotted keys that is given. They are one setting's names in different forms and versions.
pub fn first(block: &Value, keys: &[&str]) -> Value {
    keys.iter().map(|key| block.get(key)).find(is_given).unwrap_or_else(|| absent(block))
}

/// Null, at this value's line.
pub fn absent(near: &Value) -> Value {
    Value { place: near.place.clone(), ..Value::default() }
}

/// Text that was worked out from a value.
pub fn derived(from: &Value, text: &str) -> Value {
    from.with(Data::Text(text.into()))
}

/// The records of a list, or of a map that only gives them names. JSON writes a lone record, known by `field`, bare.
pub fn records(value: &Value, field: &str) -> Vec<Value> {
    match value.data {
        Data::Map(_) if value.key(field).text().is_none() => {
            value.entries().into_iter().map(|(_, record)| record).collect()
        }
        _ => value.items(),
    }
}

/// The entries of a map. An unknown map is reported.
pub fn entries(sheet: &mut Sheet, keys: &str, map: &Value) -> Vec<(String, Value)> {
    if map.is_unknown() {
        sheet.text(keys, map, Absent::Skip);
    }
    map.entries()
}

/// The resource of one of these kinds that a value refers to.
pub fn follow<'a>(config: &'a Config, value: &Value, kinds: &[&str]) -> Option<&'a Resource> {
    config.follow(value).filter(|resource| kinds.contains(&resource.kind.as_str()))
}

/// The default provider's region. A module without a provider shows it in its zones or its variables.
pub fn region(config: &Config) -> Value {
    let providers = config.of_kind(&["provider.aws"]).map(|provider| &provider.value);
    let providers = crate::order::sorted_by(providers, |provider| is_given(&provider.get("alias")));
    let of_zone = |resource: &Resource| {
        let zone = resource.value.get("availability_zone");
        let name = zone.text().filter(|_| zone.doubt.is_none())?;
        Some(derived(&zone, name.strip_suffix(|letter: char| letter.is_ascii_lowercase())?))
    };
    let candidates: Vec<_> = (providers.iter().map(|provider| provider.get("region")))
        .chain(config.of_kind(&["aws_subnet", "aws_instance"]).find_map(of_zone))
        .chain([first(&config.variables, &["region", "aws_region"])])
        .filter(is_given)
        // Examples hold things like `<your region>`.
        .map(|it| if it.text().is_none_or(|name| is_slug(&name)) { it } else { it.with(Data::Unknown) })
        .collect();
    candidates.iter().find(|region| region.text().is_some()).or(candidates.first()).cloned().unwrap_or_default()
}

/// Keeps a full version only if it is RKE2's: another distribution's patch may not exist there.
pub fn version(sheet: &mut Sheet, from: &Value) {
    let text = from.text().unwrap_or_default();
    match Version::parse(&text) {
        Some(version) if version.patch.is_none() || version.build.starts_with("+rke2") => {
            sheet.set("kubernetes", text.as_str(), from);
        }
        Some(Version { minor, .. }) => {
            sheet.assume("kubernetes", format!("1.{minor}"), from, &format!("that is the minor release of {text}"));
        }
        None => sheet.take("kubernetes", None::<String>, from, Absent::Skip),
    }
}

/// Copies arguments to fields where they are given.
pub fn carry(sheet: &mut Sheet, read: fn(&mut Sheet, &str, &Value, Absent), from: &Value, table: &[(&str, &[&str])]) {
    for (field, keys) in table {
        read(sheet, field, &first(from, keys), Absent::Skip);
    }
}
