//! A design as YAML or JSON, its keys in the order of the format.

use serde::ser::{Serialize, Serializer};
use serde_json::Value;
use serde_saphyr::{DoubleQuoted, FlowMap, FlowSeq};

use super::Design;
use super::field::Kind;
use super::format::{self, Dialect};

impl Design {
    pub fn to_yaml(&self) -> String {
        Ordered::document(&self.document, self.dialect).yaml()
    }

    pub fn to_json(&self) -> String {
        Ordered::document(&self.document, self.dialect).json() + "\n"
    }
}

/// Any value as YAML, its keys sorted.
pub fn value_to_yaml(value: &Value, dialect: &Dialect) -> String {
    Ordered { value, kind: Kind::Text, dialect }.yaml()
}

/// A value, with its place in the format.
#[derive(Clone, Copy)]
pub(super) struct Ordered<'a> {
    pub value: &'a Value,
    pub kind: Kind,
    pub dialect: &'a Dialect,
}

impl<'a> Ordered<'a> {
    pub fn document(value: &'a Value, dialect: &'a Dialect) -> Self {
        Self { value, kind: format::DESIGN, dialect }
    }

    pub fn yaml(self) -> String {
        let options = serde_saphyr::ser_options! { compact_list_indent: false, prefer_block_scalars: false };
        serde_saphyr::to_string_with_options(&self, options).expect("a JSON value prints as YAML")
    }

    pub fn json(self) -> String {
        let mut json = String::new();
        for letter in serde_json::to_string_pretty(&self).expect("a JSON value prints as JSON").chars() {
            match letter {
                // JSON lets these stand bare, but YAML readers, ours among them, refuse some, and others deceive.
                _ if letter != '\n' && crate::text::is_deceptive(letter)
                    || matches!(letter, '\u{feff}' | '\u{fffe}' | '\u{ffff}') =>
                {
                    json.push_str(&format!("\\u{:04x}", u32::from(letter)));
                }
                _ => json.push(letter),
            }
        }
        json
    }

    fn item(self, value: &'a Value) -> Self {
        let kind = match self.kind {
            Kind::List(item) | Kind::Map(item) => *item,
            _ => Kind::Text,
        };
        Self { value, kind, ..self }
    }

    pub fn items(self) -> Vec<Self> {
        self.value.as_array().into_iter().flatten().map(|value| self.item(value)).collect()
    }

    /// The format's keys first, in its order.
    pub fn entries(self) -> Vec<(&'a str, Self)> {
        let fields = self.dialect.fields(self.kind);
        let known = fields.iter().filter_map(|field| {
            Some((field.key, Self { value: self.value.get(field.key)?, kind: field.kind, ..self }))
        });
        let all = self.value.as_object().into_iter().flatten();
        let others = all.filter(|(key, _)| fields.iter().all(|field| field.key != *key));
        known.chain(others.map(|(key, value)| (key.as_str(), self.item(value)))).collect()
    }
}

impl Serialize for Ordered<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.value {
            Value::Array(_) => serializer.collect_seq(self.items().into_iter().map(Styled)),
            Value::Object(_) => {
                serializer.collect_map(self.entries().into_iter().map(|(key, value)| (Text(key), Styled(value))))
            }
            Value::String(text) => Text(text).serialize(serializer),
            scalar => scalar.serialize(serializer),
        }
    }
}

/// Quotes a time of day. YAML 1.1 leaves `03:00` as text, but some of its readers take it for 180.
struct Text<'a>(&'a str);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_time = self.0.contains(':') && self.0.chars().all(|c| c.is_ascii_digit() || ":._+-".contains(c));
        if is_time { DoubleQuoted(self.0).serialize(serializer) } else { self.0.serialize(serializer) }
    }
}

/// Puts a short list or mapping of scalars on one line, as people write them.
struct Styled<'a>(Ordered<'a>);

impl Serialize for Styled<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const LINE: usize = 80;
        let width = |value: &Value| match value {
            Value::Array(_) | Value::Object(_) => LINE,
            Value::String(text) => text.len() + 2,
            _ => 6,
        };
        match self.0.value {
            Value::Array(items) if items.iter().map(width).sum::<usize>() < LINE => {
                FlowSeq(&self.0).serialize(serializer)
            }
            Value::Object(map) if map.iter().map(|(key, value)| key.len() + 2 + width(value)).sum::<usize>() < LINE => {
                FlowMap(&self.0).serialize(serializer)
            }
            _ => self.0.serialize(serializer),
        }
    }
}
