//! eksctl files, as resources of the kind `yaml.ClusterConfig`.

use std::rc::Rc;

use super::files::{folder_of, is_yaml};
use crate::design::parse::parse;
use crate::design::source::{Content, Node};
use crate::terraform::eval::{Config, Data, Failure, Inputs, Place, Resource, Value};

pub fn add(inputs: &Inputs, config: &mut Config) -> Result<(), Failure> {
    let documents = inputs
        .files
        .iter()
        .filter(|(path, text)| is_yaml(path) && folder_of(path) == inputs.root && text.contains("eksctl.io/"));
    for (path, text) in documents {
        let start = Place { file: path.as_str().into(), line: 0 };
        let root = parse(text).map_err(|error| Failure::new(format!("{path}: {error}")))?;
        let value = Value { link: Some(config.resources.len()), ..value(&root, &start) };
        let kind = format!("yaml.{}", value.get("kind").text().unwrap_or_default());
        config.add(Resource {
            kind,
            name: "cluster".into(),
            key: None,
            address: path.clone(),
            value,
            unknown_count: None,
        });
    }
    Ok(())
}

/// YAML or JSON that an argument holds as text. Its lines count from `place`.
pub fn yaml(text: &str, place: &Place) -> Option<Value> {
    Some(value(&parse(text).ok()?, place))
}

/// Scalars stay text, so that a bare 1.30 does; they convert when they are read.
fn value(node: &Node, start: &Place) -> Value {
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
