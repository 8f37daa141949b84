//! A document as it was typed: scalars keep their text and every value knows its place.

use std::fmt;
use std::ops::Range;

use serde_json::Value;

use super::path::{Path, Step};
use super::secret::secret_in;

#[derive(Clone, Debug)]
pub struct Node {
    pub content: Content,
    /// From 1; 0 where the document came from a link or an edit.
    pub line: usize,
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Content {
    Null,
    /// A bare `1.30` stays "1.30" until the format says what it is.
    Scalar {
        text: String,
        quoted: bool,
    },
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub line: usize,
    pub key_bytes: Range<usize>,
    pub value: Node,
}

impl Node {
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        match &self.content {
            Content::Map(entries) => entries.iter().find(|entry| entry.key == key),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    /// The line and bytes of a field, or of the nearest enclosing one that is written out.
    pub fn locate(&self, path: &Path) -> (usize, Range<usize>) {
        let (mut node, mut place) = (self, (self.line, self.bytes.start..self.bytes.start));
        for step in path.steps() {
            match (step, &node.content) {
                (Step::Key(key), _) => {
                    let Some(entry) = node.entry(key) else { break };
                    (node, place) = (&entry.value, (entry.line, entry.key_bytes.clone()));
                    if node.text().is_some() && node.line == entry.line {
                        place.1.end = place.1.end.max(node.bytes.end);
                    }
                }
                (Step::Index(index), Content::List(items)) if *index < items.len() => {
                    node = &items[*index];
                    place = (node.line, node.bytes.clone());
                }
                _ => break,
            }
        }
        place
    }
}

impl From<&Value> for Node {
    fn from(value: &Value) -> Self {
        let content = match value {
            Value::Null => Content::Null,
            Value::String(text) => Content::Scalar { text: text.clone(), quoted: true },
            Value::Array(items) => Content::List(items.iter().map(Self::from).collect()),
            Value::Object(entries) => Content::Map(
                entries
                    .iter()
                    .map(|(key, value)| Entry { key: key.clone(), line: 0, key_bytes: 0..0, value: value.into() })
                    .collect(),
            ),
            bare => Content::Scalar { text: bare.to_string(), quoted: false },
        };
        Self { content, line: 0, bytes: 0..0 }
    }
}

/// Moves past the quotation mark that closes a JSON string.
pub(super) fn skip_json_string(bytes: &mut std::str::Bytes) {
    while let Some(byte) = bytes.next().filter(|byte| *byte != b'"') {
        if byte == b'\\' {
            bytes.next();
        }
    }
}

/// Why a file or link is no design at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    message: String,
    line: Option<usize>,
}

impl ReadError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None }
    }

    pub(crate) fn at(line: usize, message: impl Into<String>) -> Self {
        // Messages spell out keys and tags, and end up in terminals and logs.
        let mut message: String = message.into().chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
        if let Some(kind) = secret_in(&message) {
            message = format!("{kind} is pasted here, where it makes the design unreadable. Remove it.");
        }
        Self { message, line: (line > 0).then_some(line) }
    }

    /// The cause, without its line.
    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    /// The line at fault, counted from 1, where the input has lines.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for ReadError {}
