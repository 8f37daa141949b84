//! Everything that no importer consumed. It is found by what was used, so no importer can forget to mention it.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Note, NoteKind};
use crate::terraform::eval::{Config, Data, Origin, Resource, Value};
use crate::terraform::state::SENSITIVE;
use crate::text::secret::secret_in;
use crate::text::{counted, quoted};

/// Of one kind of resource.
const MOST_NAMED: usize = 100;
/// They say what a resource or a document is, or the cloud gave them. None is a setting.
const IDENTITIES: [&str; 3] = ["apiVersion", "kind", "provider"];
const GIVEN_BY_THE_CLOUD: [&str; 4] = ["id", "arn", "self_link", "tags_all"];

pub fn notes(config: &Config) -> Vec<Note> {
    let left_out = |place, text| Note::plain(NoteKind::LeftOut, place, text);
    let mut notes: Vec<_> =
        config.remarks.iter().map(|(place, text)| left_out(Some(place.clone()), text.clone())).collect();
    let mut untouched = BTreeMap::<&str, Vec<&Resource>>::new();
    for resource in &config.resources {
        let Resource { kind, address, value, .. } = resource;
        if kind == "module" {
            notes.push(left_out(value.place.clone(), format!("{address}: its code is not among the files")));
        } else if value.is_touched() {
            notes.extend(rest_of(config.origin, without_index(address), value));
        } else if !kind.starts_with("data.") && !kind.starts_with("provider.") {
            untouched.entry(kind).or_default().push(resource);
        }
    }
    // A published module's variables can be all that there is to read.
    if config.variables.is_consumed() || config.resources.iter().all(|resource| !resource.value.is_touched()) {
        notes.extend(rest_of(config.origin, "the variables", &config.variables));
    }
    notes.extend(untouched.into_values().map(|alike| left_out(alike[0].value.place.clone(), not_read(&alike))));
    notes
}

/// The keys alone, since a value may be secret.
fn rest_of(origin: Origin, address: &str, value: &Value) -> Option<Note> {
    let says_nothing = |keys: &str, value: &Value| match &value.data {
        _ if IDENTITIES.contains(&keys) => true,
        Data::Text(text) if text.is_empty() => true,
        Data::Unknown if value.doubt.as_deref() == Some(SENSITIVE) => false,
        // State has every attribute of the provider's, set or not.
        Data::Bool(false) | Data::Number(0.0) | Data::Unknown => origin != Origin::Code,
        _ => origin != Origin::Code && keys.split('.').next().is_some_and(|key| GIVEN_BY_THE_CLOUD.contains(&key)),
    };
    let rest: Vec<_> = value.unconsumed().into_iter().filter(|(keys, value)| !says_nothing(keys, value)).collect();
    let keys = rest.iter().map(|(keys, _)| keys).unique().join(", ");
    let place = rest.iter().filter_map(|(_, value)| value.place.clone()).min();
    (!rest.is_empty())
        .then(|| Note::plain(NoteKind::LeftOut, place, format!("{address}: the design does not carry {keys}")))
}

fn not_read(alike: &[&Resource]) -> String {
    let named = |resource: &&Resource| {
        let name = ["name", "metadata.name"].into_iter().find_map(|keys| resource.value.get(keys).text());
        let name = name.filter(|name| secret_in(name).is_none() && *name != resource.name);
        format!(
            "{}{}",
            without_index(&resource.address),
            name.map(|name| format!(" ({})", quoted(&name))).unwrap_or_default()
        )
    };
    let all: Vec<_> = alike.iter().map(named).unique().collect();
    let rest = match all.len().saturating_sub(MOST_NAMED) as u64 {
        0 => String::new(),
        more => format!(", and {}", counted(more, "more resource")),
    };
    let kind = alike[0].kind.strip_prefix("yaml.").map(|kind| format!("the {kind} in ")).unwrap_or_default();
    format!("not read: {kind}{}{rest}", all.iter().take(MOST_NAMED).join(", "))
}

/// An address without the number that `count` gave it. A key of `for_each` is a name, and stays.
pub fn without_index(address: &str) -> &str {
    let counted = address.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    counted.filter(|(_, index)| index.parse::<u64>().is_ok()).map_or(address, |(start, _)| start)
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::{Config, RngSeed};
    use serde_json::{Value, json};

    use crate::design::{Edit, Path, edit};
    use crate::export::Format;
    use crate::import::NoteKind;
    use crate::import::tests::{expect, import};
    use crate::targets::TARGETS;
    use crate::testing::{cluster, export};

    const UNKNOWN: &str = "unheard_of";

    fn mappings(value: &Value, path: Path) -> Vec<Path> {
        match value {
            Value::Object(entries) => {
                let inner = entries.iter().flat_map(|(key, item)| mappings(item, path.key(key)));
                inner.chain([path.clone()]).collect()
            }
            Value::Array(items) => {
                items.iter().enumerate().flat_map(|(at, item)| mappings(item, path.index(at))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Adds a key to one of the mappings under `root`. It must reach the design, as a label may, or the report.
    fn is_accounted_for(
        mut files: Vec<(String, String)>,
        mut document: Value,
        root: Path,
        pick: Index,
        value: &Value,
    ) -> bool {
        let holder = pick.get(&mappings(root.find(&document).unwrap(), root.clone())).clone();
        edit::apply(&mut document, &Edit::Set(holder.key(UNKNOWN), value.clone())).unwrap();
        files[0].1 = document.to_string();
        let imported = import(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>()).unwrap();
        let names = |text: &str| text.contains(UNKNOWN);
        let mut left_out = imported.notes.iter().filter(|note| note.kind == NoteKind::LeftOut);
        let in_path = |path: &Path| names(&path.spell_with(None));
        names(&imported.design.to_json())
            || left_out.any(|note| names(&note.text) || note.path.as_ref().is_some_and(in_path))
    }

    fn values() -> impl Strategy<Value = Value> {
        prop::sample::select(vec![json!(false), json!(0), json!("text"), json!(["a"]), json!({"inner": 1})])
    }

    proptest! {
        #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

        #[test]
        fn an_unknown_key_anywhere_in_a_groups_resource_is_reported(picks: [Index; 3], value in values()) {
            let design = picks[0].get(TARGETS).example();
            let files = export(&cluster(&design), Format::TfJson).unwrap().files.into_iter();
            let mut files: Vec<_> = files.filter(|it| it.name.ends_with(".tf.json")).map(|it| (it.name, it.text)).collect();
            files.sort_by_key(|(name, _)| !name.starts_with("groups"));
            let plain = import(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>()).unwrap();
            let sources: Vec<_> = plain.notes.iter().filter(|note| note.kind == NoteKind::Read && note.path.is_some()).collect();
            let address = picks[1].get(&sources).text.split([',', '[']).next().unwrap();
            let document: Value = serde_json::from_str(&files[0].1).unwrap();
            let root = Path::of("resource").at(address);
            // A default pool is a part of its cluster, in another file.
            prop_assume!(root.find(&document).is_some());
            // The keys of for_each are instances, and no settings.
            prop_assume!(root.key("for_each").find(&document).is_none());
            prop_assert!(is_accounted_for(files, document, root, picks[2], &value));
        }

        #[test]
        fn so_is_one_in_a_module_call_or_an_eksctl_file(is_call: bool, pick: Index, value in values()) {
            let call = json!({"module": {"gke": {
                "source": "terraform-google-modules/kubernetes-engine/google", "name": "shop", "region": "us-east1",
                "ip_range_pods": "pods",
                "node_pools": [{"name": "web", "machine_type": "e2-standard-4", "min_count": 1}],
                "master_authorized_networks": [{"cidr_block": "203.0.113.0/24"}],
            }}});
            let eksctl = json!({
                "apiVersion": "eksctl.io/v1alpha5", "kind": "ClusterConfig",
                "metadata": {"name": "shop", "region": "eu-west-1"}, "vpc": {"nat": {"gateway": "Single"}},
                "managedNodeGroups": [{"name": "web", "labels": {"a": "b"}, "updateConfig": {"maxUnavailable": 1}}],
            });
            let (name, document, root) =
                if is_call { ("main.tf.json", call, Path::of("module.gke")) } else { ("cluster.yaml", eksctl, Path::default()) };
            prop_assert!(is_accounted_for(vec![(name.into(), String::new())], document, root, pick, &value));
        }
    }

    #[test]
    fn a_resource_that_nothing_reads_is_named_and_a_prefixed_reference_is_followed() {
        let text = r#"
            resource "google_container_cluster" "main" {
              name     = "shop"
              location = "us-east1"
            }
            resource "google_container_node_pool" "each" {
              for_each = toset(["web"])
              name     = each.key
              cluster  = resource.google_container_cluster.main.id
            }
            resource "other_cluster" "second" {
              name     = "storefront"
              password = "hush"
            }"#;
        expect(
            "main.tf",
            text,
            &[],
            &[r#"other_cluster.second ("storefront")"#, r#"google_container_node_pool.each["web"]"#],
        );
        assert!(import(&[("main.tf", text)]).unwrap().notes.iter().all(|note| !note.text.contains("do not declare")));
    }
}
