//! YAML, and JSON as a subset of it, into a [`Node`] tree, within the limits.

use std::collections::{BTreeMap, BTreeSet};

use granit_parser::{Event, Parser, ScalarStyle, Span, StrInput};

use super::limits::{MAX_BYTES, MAX_DEPTH, MAX_VALUES};
use super::source::{Content, Entry, Node, ReadError};

pub fn parse(text: &str) -> Result<Node, ReadError> {
    if text.len() > MAX_BYTES {
        return Err(too_large());
    }
    let mut tree = Tree { text, parser: Parser::new_from_str(text), anchors: BTreeMap::new(), used: Size::default() };
    let mut design = None;
    loop {
        let (event, span) = tree.next()?;
        match event {
            Event::StreamEnd { .. } => return design.ok_or_else(|| ReadError::new("The file is empty.")),
            Event::StreamStart { .. } | Event::DocumentStart { .. } | Event::DocumentEnd { .. } => {}
            event => {
                let node = tree.node(event, span, 0)?;
                match (&node.content, &design) {
                    (Content::Null, _) => {}
                    (_, None) => design = Some(node),
                    _ => {
                        return Err(ReadError::at(
                            node.line,
                            "A second document starts here; a file holds one design.",
                        ));
                    }
                }
            }
        }
    }
}

pub fn too_large() -> ReadError {
    ReadError::new(format!("The file is larger than {} MiB, the limit for a design.", MAX_BYTES >> 20))
}

#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    bytes: usize,
}

struct Tree<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    anchors: BTreeMap<usize, (Node, Size)>,
    used: Size,
}

impl<'a> Tree<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span), ReadError> {
        let event = self.parser.next_event().ok_or_else(|| ReadError::new("The file ends too early."))?;
        event.map_err(|error| {
            let line = error.marker().line();
            let hint = syntax_hint(self.text, line);
            ReadError::at(line, format!("This is not valid YAML or JSON: {}.{hint}", error.info()))
        })
    }

    fn spend(&mut self, size: Size, line: usize) -> Result<(), ReadError> {
        self.used.values += size.values;
        self.used.bytes += size.bytes;
        if self.used.values > MAX_VALUES || self.used.bytes > 2 * MAX_BYTES {
            let limit = format!("{MAX_VALUES} values or {} MiB", MAX_BYTES >> 19);
            return Err(ReadError::at(line, format!("With its aliases expanded, the file exceeds {limit}.")));
        }
        Ok(())
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node, ReadError> {
        let (line, before) = (span.start.line(), self.used);
        let mut bytes = span.byte_range().unwrap_or_default();
        if depth > MAX_DEPTH {
            return Err(too_deep(line));
        }
        self.spend(Size { values: 1, bytes: 0 }, line)?;
        let anchor = event.anchor_id();
        if let Some(tag) = event.tag().filter(|tag| tag.is_custom()) {
            return Err(ReadError::at(line, format!("The tag {} means nothing in a design.", tag.original())));
        }
        let content = match event {
            Event::Scalar { value, style, tag, .. } => {
                self.spend(Size { values: 0, bytes: value.len() }, line)?;
                let is_text = tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                scalar(value.into_owned(), !matches!(style, ScalarStyle::Plain { .. }) || is_text, line)?
            }
            Event::Alias { anchor_id, .. } => {
                let size = self.anchors.get(&anchor_id).map(|(_, size)| *size);
                self.spend(size.ok_or_else(|| ReadError::at(line, "This alias refers to itself."))?, line)?;
                let node = &self.anchors[&anchor_id].0;
                if depth + height(node) > MAX_DEPTH {
                    return Err(too_deep(line));
                }
                node.content.clone()
            }
            Event::SequenceStart { .. } => Content::List(self.children(&mut bytes.end, depth)?),
            Event::MappingStart { .. } => Content::Map(entries(self.children(&mut bytes.end, depth)?)?),
            _ => return Err(ReadError::at(line, "A value is missing here.")),
        };
        let node = Node { content, line, bytes };
        if let Some(anchor) = anchor {
            let size = Size { values: self.used.values - before.values, bytes: self.used.bytes - before.bytes };
            self.anchors.insert(anchor, (node.clone(), size));
        }
        Ok(node)
    }

    fn children(&mut self, end: &mut usize, depth: usize) -> Result<Vec<Node>, ReadError> {
        let mut children = Vec::new();
        loop {
            let (event, span) = self.next()?;
            if matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
                // Only a bracket has width; a block ends with its last value.
                if let Some(bracket) = span.byte_range().filter(|bytes| !bytes.is_empty()) {
                    *end = bracket.start + 1;
                }
                return Ok(children);
            }
            let child = self.node(event, span, depth + 1)?;
            *end = child.bytes.end;
            children.push(child);
        }
    }
}

fn too_deep(line: usize) -> ReadError {
    ReadError::at(line, format!("Values are nested more than {MAX_DEPTH} deep."))
}

fn height(node: &Node) -> usize {
    match &node.content {
        Content::List(items) => 1 + items.iter().map(height).max().unwrap_or(0),
        Content::Map(entries) => 1 + entries.iter().map(|entry| height(&entry.value)).max().unwrap_or(0),
        _ => 0,
    }
}

fn scalar(text: String, quoted: bool, line: usize) -> Result<Content, ReadError> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(ReadError::at(line, "This line is not UTF-8. Save the file as UTF-8."));
    }
    Ok(match text.as_str() {
        "" | "~" | "null" | "Null" | "NULL" if !quoted => Content::Null,
        _ => Content::Scalar { text, quoted },
    })
}

/// Pairs keys with values. A key written out wins over one merged in with `<<`.
fn entries(nodes: Vec<Node>) -> Result<Vec<Entry>, ReadError> {
    let (mut own, mut merged, mut lines) = (Vec::new(), Vec::new(), BTreeMap::new());
    let mut nodes = nodes.into_iter();
    while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
        let Content::Scalar { text, quoted } = key.content else {
            return Err(ReadError::at(key.line, "A key must be text. Put it in quotes."));
        };
        if text == "<<" && !quoted {
            merge(value, &mut merged)?;
        } else if let Some(first) = lines.insert(text.clone(), key.line) {
            return Err(ReadError::at(key.line, format!("`{text}` is set twice; the first is on line {first}.")));
        } else {
            own.push(Entry { key: text, line: key.line, key_bytes: key.bytes, value });
        }
    }
    let mut taken: BTreeSet<String> = lines.into_keys().collect();
    own.extend(merged.into_iter().filter(|entry| taken.insert(entry.key.clone())));
    Ok(own)
}

fn merge(source: Node, into: &mut Vec<Entry>) -> Result<(), ReadError> {
    match source.content {
        Content::Map(entries) => into.extend(entries),
        Content::List(items) => return items.into_iter().try_for_each(|item| merge(item, into)),
        _ => return Err(ReadError::at(source.line, "`<<` merges keys, so it needs a mapping.")),
    }
    Ok(())
}

/// Causes that the parser's own message does not name.
fn syntax_hint(text: &str, line: usize) -> &'static str {
    let near = || text.lines().skip(line.saturating_sub(2)).take(2);
    if text.lines().any(|line| line.starts_with("<<<<<<< ")) {
        " The file holds merge conflict markers."
    } else if near().any(|line| line.starts_with("```")) {
        " Remove the ``` lines around the design."
    } else if near().any(|line| line.trim_start_matches(' ').starts_with('\t')) {
        " YAML is indented with spaces, not tabs."
    } else if near().any(|line| line.contains('\u{a0}')) {
        " There is a no-break space here; replace it with an ordinary one."
    } else if near().any(|line| line.trim_start().starts_with("//")) {
        " Comments start with #, not //."
    } else {
        ""
    }
}
