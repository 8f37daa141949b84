//! The YAML documents that importers claim, as resources of the kind `yaml.<Kind>`.

use std::rc::Rc;

use super::Claims;
use super::files::{folder_of, is_terraform, is_tfvars};
use crate::terraform::eval::{Config, Data, Failure, Inputs, Place, Resource, TEXT_LIMITS, Value};
use crate::text::quoted;
use crate::yaml::{Content, Node};
use crate::yaml::{documents, parse};

pub fn add(inputs: &Inputs, claims: &Claims, config: &mut Config) -> Result<(), Failure> {
    let is_document = |path: &str| !is_terraform(path) && !is_tfvars(path);
    for (path, text) in inputs.files.iter().filter(|(path, text)| is_document(path) && claims.have_document_in(text)) {
        let start = Place { file: path.as_str().into(), line: 0 };
        let mut pass_over =
            |why: &str| config.remarks.push((Place { line: 1, ..start.clone() }, format!("this file: {why}")));
        if folder_of(path) != inputs.root {
            pass_over("only the root folder's YAML files are read");
            continue;
        }
        let roots = match documents(text, &TEXT_LIMITS) {
            Ok(roots) => roots,
            Err(_) if inputs.files.iter().any(|(path, _)| is_terraform(path)) => {
                pass_over("it is not YAML, and may be a template");
                continue;
            }
            Err(error) => return Err(Failure::new(format!("{path}: {error}"))),
        };
        for root in roots {
            let value = Value { link: Some(config.resources.len()), ..value(&root, &start) };
            let kind = value.get("kind").text().unwrap_or_default();
            if value.get("apiVersion").text().is_some_and(|version| claims.include(&version)) {
                let (kind, name, address) = (format!("yaml.{kind}"), "cluster".into(), path.clone());
                config.add(Resource { kind, name, key: None, address, value, unknown_count: None });
            } else {
                let place = Place { line: root.line, ..start.clone() };
                config.remarks.push((place, format!("a document of the kind {}", quoted(&kind))));
            }
        }
    }
    Ok(())
}

/// YAML or JSON that an argument holds as text. Its lines count from `place`.
pub fn yaml(text: &str, place: &Place) -> Option<Value> {
    Some(value(&parse(text, &TEXT_LIMITS).ok()?, place))
}

/// Scalars stay text, so that a bare 1.30 does; they convert when they are read.
pub(super) fn value(node: &Node, start: &Place) -> Value {
    let data = match &node.content {
        Content::Null => Data::Null,
        Content::Scalar { text, .. } => Data::Text(text.as_str().into()),
        Content::List(items) => Data::List(Rc::new(items.iter().map(|item| value(item, start)).collect())),
        Content::Map(entries) => {
            Data::Map(Rc::new(entries.iter().map(|entry| (entry.key.clone(), value(&entry.value, start))).collect()))
        }
    };
    Value { data, place: Some(Place { file: start.file.clone(), line: start.line + node.line }), ..Value::default() }
}
