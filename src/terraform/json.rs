//! Prints blocks in Terraform's JSON syntax.

use serde::ser::{Serialize, Serializer};

use super::hcl::{escape_template, inline, join_template};
use super::{Block, Expr, Item};

pub fn print(blocks: &[Block]) -> String {
    let mut root = Vec::new();
    blocks.iter().for_each(|block| add_block(&mut root, block));
    serde_json::to_string_pretty(&Json::Object(root)).expect("the tree prints as JSON") + "\n"
}

/// A `.tfvars.json` file, whose strings are never templates.
pub fn print_values(values: &[(&str, Expr)]) -> String {
    let entries = values.iter().map(|(name, expr)| ((*name).to_owned(), value(expr, true)));
    serde_json::to_string_pretty(&Json::Object(entries.collect())).expect("the tree prints as JSON") + "\n"
}

/// Keeps keys in the order of the HCL.
enum Json {
    Scalar(serde_json::Value),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Scalar(value) => value.serialize(serializer),
            Self::List(items) => serializer.collect_seq(items),
            Self::Object(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}

fn add_block(parent: &mut Vec<(String, Json)>, block: &Block) {
    let names: Vec<&String> = std::iter::once(&block.kind).chain(&block.labels).collect();
    add(parent, &names, body(block));
}

fn add(entries: &mut Vec<(String, Json)>, names: &[&String], body: Json) {
    let Some((&name, rest)) = names.split_first() else { return };
    let Some((_, existing)) = entries.iter_mut().find(|(key, _)| key == name) else {
        let nested = rest.iter().rev().fold(body, |inner, label| Json::Object(vec![((*label).clone(), inner)]));
        return entries.push((name.clone(), nested));
    };
    match existing {
        Json::Object(inner) if !rest.is_empty() => add(inner, rest, body),
        Json::List(repeated) => repeated.push(body),
        first => *first = Json::List(vec![std::mem::replace(first, Json::List(Vec::new())), body]),
    }
}

fn body(block: &Block) -> Json {
    let mut entries = Vec::new();
    for item in &block.items {
        match item {
            Item::Attribute(name, expr) => entries.push((name.clone(), value(expr, is_static(&block.kind, name)))),
            Item::Block(inner) => add_block(&mut entries, inner),
            Item::Comment(_) | Item::Gap => {}
        }
    }
    Json::Object(entries)
}

/// Arguments that Terraform reads as written, not as templates.
fn is_static(block: &str, attribute: &str) -> bool {
    matches!(
        (block, attribute),
        ("variable" | "terraform" | "required_providers", _)
            | ("output", "description")
            | ("lifecycle", "ignore_changes" | "replace_triggered_by")
            | (_, "depends_on")
    )
}

fn value(expr: &Expr, is_static: bool) -> Json {
    let text = |text: &str| if is_static { text.to_owned() } else { escape_template(text) };
    Json::Scalar(match expr {
        Expr::Null => serde_json::Value::Null,
        Expr::Bool(on) => (*on).into(),
        Expr::Number(number) => crate::design::normalize::number_value(*number),
        Expr::Text(plain) => text(plain).into(),
        Expr::Template(parts) => join_template(parts, escape_template).into(),
        Expr::Code(code) if is_static => code.as_str().into(),
        Expr::Code(_) | Expr::Call(..) => format!("${{{}}}", inline(expr)).into(),
        Expr::List(items) => return Json::List(items.iter().map(|item| value(item, is_static)).collect()),
        Expr::Object(entries) => {
            return Json::Object(entries.iter().map(|(key, item)| (text(key), value(item, is_static))).collect());
        }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_negative_number_keeps_its_sign() {
        assert!(super::print_values(&[("grace", (-1.0).into())]).contains("\"grace\": -1\n"));
    }
}
