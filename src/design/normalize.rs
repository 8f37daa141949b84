//! Turns a typed-in tree into the one clean document that it means.

use serde_json::{Map, Value};

use super::field::{Field, Kind};
use super::format::{self, Dialect};
use super::limits::{MAX_COUNT, MAX_ENTRIES, MAX_ZONES};
use super::path::Path;
use super::variables;
use crate::text::secret::secret_in;
use crate::text::{decimal, listed, nearest, quoted};
use crate::yaml::number_value;
use crate::yaml::{Content, Entry, Node, ReadError};

const HIDDEN: &str = "<a secret, not shown>";

/// Checks the format's version, and finds the design's target among `ids`.
pub fn target_of(root: &Node, ids: &[&str]) -> Result<usize, ReadError> {
    if let Some(entry) = root.entry(format::EXTENDS) {
        let message = "`extends` works only between files that are opened by their names. Use the merged design here.";
        return Err(ReadError::at(entry.line, message));
    }
    check_version(root.entry("zonewright").ok_or_else(|| no_design(root))?)?;
    let names = listed(ids.iter().copied(), "or");
    let Some(target) = root.entry("target") else {
        return Err(ReadError::at(root.line, format!("The design has no `target`. Use {names}.")));
    };
    let name = target.value.text().unwrap_or_default();
    ids.iter().position(|id| *id == name).ok_or_else(|| {
        let advice = match nearest(name, ids.iter().copied()) {
            Some(near) => format!("Did you mean {near}?"),
            None => format!("Use {names}, or a newer release."),
        };
        ReadError::at(target.line, format!("{} is not a target. {advice}", shown(name)))
    })
}

pub(super) fn check_version(version: &Entry) -> Result<(), ReadError> {
    match version.value.text().and_then(whole_number) {
        Some(format::VERSION) => Ok(()),
        Some(newer) if newer > format::VERSION => {
            let message = format!(
                "This design has format version {newer}, from a newer release. This release reads version {}; update Zonewright.",
                format::VERSION
            );
            Err(ReadError::at(version.line, message))
        }
        _ => Err(ReadError::at(version.line, "`zonewright` is the format version, and must be 1.")),
    }
}

fn no_design(root: &Node) -> ReadError {
    let (line, hint) = match &root.content {
        Content::Map(entries) => match entries.iter().find(|entry| nearest(&entry.key, ["zonewright"]).is_some()) {
            Some(slip) => (slip.line, format!(" Is {} a slip for it?", shown(&slip.key))),
            None => (root.line, String::new()),
        },
        Content::List(_) => (root.line, " It is a list, and a design is one mapping.".into()),
        _ => (root.line, " It is one piece of text, and a design is a mapping.".into()),
    };
    ReadError::at(line, format!("This is not a Zonewright design: it has no `zonewright: 1` key.{hint}"))
}

pub fn normalize(root: &Node, dialect: &Dialect) -> Result<Value, ReadError> {
    Reader { dialect, in_id: false }.value(root, format::DESIGN, &Place::Root)
}

/// A path that costs nothing until an error has to spell it.
enum Place<'a> {
    Root,
    Key(&'a Place<'a>, &'a str),
    Index(&'a Place<'a>, usize),
}

impl Place<'_> {
    fn path(&self) -> Path {
        match self {
            Self::Root => Path::default(),
            Self::Key(parent, key) if secret_in(key).is_some() => parent.path().key(HIDDEN),
            Self::Key(parent, key) => parent.path().key(key),
            Self::Index(parent, index) => parent.path().index(*index),
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Root => "The design".into(),
            _ => format!("`{}`", self.path().spell_with(None)),
        }
    }
}

struct Reader<'a> {
    dialect: &'a Dialect,
    /// Whether it reads a cloud id, or several, so that text may be a variable.
    in_id: bool,
}

impl Reader<'_> {
    fn value(&self, node: &Node, kind: Kind, place: &Place) -> Result<Value, ReadError> {
        let limit = if matches!(place, Place::Key(_, "zones")) { MAX_ZONES } else { MAX_ENTRIES };
        let too_many = || ReadError::at(node.line, format!("{} has more than {limit} entries.", place.name()));
        let read = match (kind, &node.content) {
            (_, Content::List(items)) if items.len() > limit => return Err(too_many()),
            (_, Content::Map(entries)) if entries.len() > limit => return Err(too_many()),
            (Kind::Flag, Content::Scalar { text, .. }) => flag(text).map(Value::from),
            (Kind::Count { .. }, Content::Scalar { text, .. }) => whole_number(text).map(Value::from),
            (Kind::Number, Content::Scalar { text, .. }) => number(text).map(number_value),
            (Kind::Text | Kind::Choice(_) | Kind::TextOrRecord(_), Content::Scalar { text, .. }) => {
                Some(text.as_str().into())
            }
            (Kind::List(Kind::Text), Content::Scalar { text, .. }) if !text.contains(',') => {
                Some(vec![text.as_str()].into())
            }
            (Kind::Text, Content::Map(entries)) if self.in_id => Some(variable(node.line, entries, place)?),
            (Kind::List(Kind::Text), Content::Map(entries)) if self.in_id => {
                Some(vec![variable(node.line, entries, place)?].into())
            }
            (Kind::List(item), Content::List(items)) => {
                let items = items.iter().enumerate().filter(|(_, node)| !matches!(node.content, Content::Null));
                let read = items.map(|(index, node)| self.value(node, *item, &Place::Index(place, index)));
                Some(Value::Array(read.collect::<Result<_, _>>()?))
            }
            (Kind::Map(item), Content::Map(entries)) => Some(self.map(entries, *item, place)?),
            (
                Kind::Record(_) | Kind::TextOrRecord(_) | Kind::ClusterOptions | Kind::GroupOptions,
                Content::Map(entries),
            ) => Some(self.record(node.line, entries, &self.dialect.fields(kind), place)?),
            _ => None,
        };
        read.ok_or_else(|| {
            let hint = if node.entry(variables::KEY).is_some() { " Only a cloud id may be a variable." } else { "" };
            ReadError::at(node.line, format!("{} must be {}, not {}.{hint}", place.name(), expected(kind), found(node)))
        })
    }

    fn map(&self, entries: &[Entry], item: Kind, place: &Place) -> Result<Value, ReadError> {
        let mut map = Map::new();
        for Entry { key, value, .. } in entries {
            let read = match (item, &value.content) {
                (Kind::Text, Content::Null) => "".into(),
                (_, Content::Null) => continue,
                _ => self.value(value, item, &Place::Key(place, key))?,
            };
            map.insert(key.clone(), read);
        }
        Ok(map.into())
    }

    fn record(&self, line: usize, entries: &[Entry], fields: &[&Field], place: &Place) -> Result<Value, ReadError> {
        let field_for = |entry: &Entry| fields.iter().find(|field| field.key == entry.key);
        let mut map = Map::new();
        for entry in entries {
            let read = match (field_for(entry), &entry.value.content) {
                (Some(_), Content::Null) => continue,
                (Some(field), _) => {
                    let reader = Reader { dialect: self.dialect, in_id: field.id.is_some() };
                    reader.value(&entry.value, field.kind, &Place::Key(place, field.key))?
                }
                // An unknown key is kept, so that nothing is lost; a rule reports it.
                (None, _) => entry.value.to_value(),
            };
            map.insert(entry.key.clone(), read);
        }
        let is_chosen = |field: &Field| map.contains_key(format::KARPENTER.key) && format::CHOSEN.contains(&field.key);
        let is_missing = |field: &&&Field| field.required && !map.contains_key(field.key) && !is_chosen(field);
        let Some(missing) = fields.iter().find(is_missing) else {
            return Ok(map.into());
        };
        if let Some(empty) = entries.iter().find(|entry| entry.key == missing.key) {
            return Err(ReadError::at(empty.line, format!("`{}` is required, and has no value.", missing.key)));
        }
        let mut unknown = entries.iter().filter(|entry| field_for(entry).is_none());
        Err(match unknown.find(|entry| nearest(&entry.key, [missing.key]).is_some()) {
            Some(slip) => ReadError::at(
                slip.line,
                format!(
                    "Unknown key {}; did you mean `{}`, which is required? Otherwise a newer release may have written it.",
                    shown(&slip.key),
                    missing.key
                ),
            ),
            None => ReadError::at(line, format!("{} has no `{}`, which is required.", place.name(), missing.key)),
        })
    }
}

fn variable(line: usize, entries: &[Entry], place: &Place) -> Result<Value, ReadError> {
    let name = match entries {
        [only] if only.key == variables::KEY => only.value.text(),
        _ => None,
    };
    let refusal = || ReadError::at(line, format!("{} must be text, or {{variable: name}}.", place.name()));
    name.map(variables::named).ok_or_else(refusal)
}

pub fn flag(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "y" => Some(true),
        "false" | "no" | "off" | "n" => Some(false),
        _ => None,
    }
}

pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    // YAML 1.1 reads 010 as eight and YAML 1.2 as ten, so it is refused.
    let octal = text.len() > 2 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    let value = decimal(&text.replace('_', ""))?;
    (!octal && (0.0..=MAX_COUNT as f64).contains(&value)).then_some(value)
}

pub fn whole_number(text: &str) -> Option<u64> {
    number(text).filter(|value| value.fract() == 0.0).map(|value| value as u64)
}

fn expected(kind: Kind) -> String {
    match kind {
        Kind::Flag => "true or false".into(),
        Kind::Count { .. } => format!("a whole number from 0 to {MAX_COUNT}, without a unit or leading zeros"),
        Kind::Number => format!("a number from 0 to {MAX_COUNT}, with a point for decimals and no unit"),
        Kind::Text | Kind::Choice(_) => "text".into(),
        Kind::List(_) => "a list, such as [a, b]".into(),
        Kind::TextOrRecord(_) => "text or a mapping".into(),
        _ => "a mapping of keys to values".into(),
    }
}

fn found(node: &Node) -> String {
    match &node.content {
        Content::Null => "nothing".into(),
        Content::Scalar { text, .. } if text.starts_with("@{") || text.starts_with("System.") => {
            format!("{}, which PowerShell's ConvertTo-Json writes without a larger -Depth", shown(text))
        }
        Content::Scalar { text, .. } => shown(text),
        Content::List(_) => "a list".into(),
        Content::Map(_) => "a mapping".into(),
    }
}

/// Quoting cuts text short, after which the start of a secret would no longer be recognised.
pub fn shown(text: &str) -> String {
    if secret_in(text).is_some() { HIDDEN.into() } else { quoted(text) }
}
