//! Claimed documents that Terraform holds, as text or as objects. They become resources like those of YAML files.

use super::Claims;
use super::documents::value;
use crate::terraform::eval::{Config, Data, Resource, TEXT_LIMITS, Value};
use crate::yaml::documents;

const HOLDERS: [&str; 3] = ["kubectl_manifest", "kubernetes_manifest", "helm_release"];
/// A state has the second, where the first is sensitive.
const ARGUMENTS: [&str; 4] = ["yaml_body", "yaml_body_parsed", "manifest", "values"];
const MAX_DEPTH: usize = 8;
/// Stands for a part of a template that is not known. Importers take it for a value that a script fills in.
const GAP: &str = "$(unknown)";

pub fn add(claims: &Claims, config: &mut Config) {
    let mut found = Vec::new();
    for holder in config.of_kind(&HOLDERS) {
        let documents = ARGUMENTS.iter().map(|key| held(claims, &holder.value.get(key), 0)).find(|it| !it.is_empty());
        found.extend(documents.into_iter().flatten().map(|document| (holder.address.clone(), document)));
    }
    for (address, document) in found {
        let kind = format!("yaml.{}", document.get("kind").text().unwrap_or_default());
        let value = Value { link: Some(config.resources.len()), ..document };
        config.add(Resource { kind, name: "cluster".into(), key: None, address, value, unknown_count: None });
    }
}

fn held(claims: &Claims, given: &Value, depth: usize) -> Vec<Value> {
    let within = |inner: &Value| held(claims, inner, depth + 1);
    let found = match (&given.data, given.inside.as_deref()) {
        _ if depth > MAX_DEPTH => Vec::new(),
        (_, Some(encoded @ Value { data: Data::Map(_), .. })) => within(encoded),
        (Data::Unknown, Some(Value { data: Data::List(parts), .. })) => {
            let text: String = parts.iter().map(|part| part.text().unwrap_or_else(|| GAP.into())).collect();
            within(&given.with_text(&text))
        }
        (Data::Text(text), _) if claims.have_document_in(text) => {
            let roots = documents(text, &TEXT_LIMITS).unwrap_or_default();
            roots
                .iter()
                .filter_map(|root| Some(value(root, given.place.as_ref()?)))
                .flat_map(|it| within(&it))
                .collect()
        }
        (Data::Map(_), _) if given.get("apiVersion").text().is_some_and(|it| claims.include(&it)) => {
            vec![given.clone()]
        }
        (Data::Map(entries), _) => return entries.values().flat_map(within).collect(),
        (Data::List(items), _) => return items.iter().flat_map(within).collect(),
        _ => Vec::new(),
    };
    if !found.is_empty() {
        given.consume();
    }
    found
}
