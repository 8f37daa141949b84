//! YAML, and JSON as a subset of it, into a [`Node`] tree, within the limits.

use std::collections::{BTreeMap, BTreeSet};

use granit_parser::{Event, Parser, ScalarStyle, Span, StrInput};

use super::limits::{MAX_BYTES, MAX_DEPTH, MAX_VALUES, too_deep};
use super::source::{Content, Entry, Node, ReadError, skip_json_string};
use crate::text::is_lower;

pub fn parse(text: &str) -> Result<Node, ReadError> {
    if text.len() > MAX_BYTES {
        return Err(too_large());
    }
    let blanked = without_json_comments(text);
    // Windows' `copy` ends a file with Ctrl-Z.
    let text = blanked.as_deref().unwrap_or(text).trim_end_matches('\u{1a}');
    let (used, kept) = Default::default();
    let mut tree = Tree { text, parser: Parser::new_from_str(text), anchors: BTreeMap::new(), used, kept };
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

impl Size {
    /// Adds `more`, and says whether the sum is past so many `times` the limits.
    fn grow(&mut self, more: Size, times: usize) -> bool {
        *self = Self { values: self.values + more.values, bytes: self.bytes + more.bytes };
        self.values > times * MAX_VALUES || self.bytes > times * 2 * MAX_BYTES
    }
}

struct Tree<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    anchors: BTreeMap<usize, (Node, Size)>,
    used: Size,
    /// In `anchors`, where a value within several anchors is copied for each.
    kept: Size,
}

impl<'a> Tree<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span), ReadError> {
        let event = self.parser.next_event().ok_or_else(|| ReadError::new("The file ends too early."))?;
        event.map_err(|error| syntax_error(self.text, error.marker().line(), &error.info()))
    }

    fn spend(&mut self, size: Size, line: usize) -> Result<(), ReadError> {
        if self.used.grow(size, 1) {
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
            if self.kept.grow(size, 4) {
                return Err(ReadError::at(line, "Too many anchors enclose the same values. Remove the unused ones."));
            }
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

/// JSON with its `//` and `/* */` comments turned into spaces, so that every value keeps its place.
/// `None` for YAML, and for JSON without comments.
pub fn without_json_comments(text: &str) -> Option<String> {
    let (mut blanked, mut copied, mut is_open) = (String::new(), 0, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        let at = text.len() - bytes.len() - 1;
        match byte {
            b'/' if !text[..at].ends_with(':') => {
                let rest = &text[at..];
                let length = match bytes.next()? {
                    b'/' => rest.find(['\r', '\n']).unwrap_or(rest.len()),
                    b'*' => rest[2..].find("*/")? + 4,
                    _ => return None,
                };
                blanked.push_str(&text[copied..at]);
                blanked.extend(rest[..length].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
                copied = at + length;
                bytes = text[copied..].bytes();
            }
            b'{' => is_open = true,
            b'"' if is_open => skip_json_string(&mut bytes),
            // Any other bare word makes it YAML, where `//` is text.
            _ if is_open && b"}[],:0123456789+-.Eetrufalsn".contains(&byte) => {}
            _ if byte.is_ascii_whitespace() || at < 3 && text.starts_with('\u{feff}') => {}
            _ => return None,
        }
    }
    (copied > 0).then(|| blanked + &text[copied..])
}

/// How a line shows a cause that the parser's own message does not name, and what to say.
type Hint = (fn(&str) -> bool, &'static str);

/// What a program did to the file. The parser may stumble only much later.
const DAMAGE: &[Hint] = &[
    (|line| line.starts_with("<<<<<<< "), "The file holds merge conflict markers."),
    (|line| line.contains('\0'), "There is a NUL character here. Save the file as UTF-8."),
    (|line| line.contains('\u{1b}'), "There are terminal colour codes here. Write the file without colour."),
    (|line| line.starts_with("{\\rtf"), "This is rich text. Save the file as plain text."),
    (|line| line.starts_with("<!") || line.starts_with("<html"), "This is a web page. Download the raw file."),
    (|line| line.starts_with("```"), "Remove the ``` lines around the design."),
    (|line| line.starts_with('>'), "Remove the > that quotes each line."),
    (|line| line.starts_with(['+', '@']), "Remove the marks of a diff from the start of each line."),
    (|line| indent(line).contains('\u{a0}') || line.contains(":\u{a0}") || line.contains("-\u{a0}"), NO_BREAK_SPACE),
    (|line| line.starts_with('\u{200b}'), "An invisible zero-width space starts this line; delete it."),
    (|line| line.trim_start().starts_with(['–', '—', '•']), "An item of a list starts with a plain hyphen."),
    (|line| line.trim_start().starts_with(['“', '„', '‘']), CURLY_QUOTES),
];

/// What is often harmless, and so is blamed only beside the error.
const SLIPS: &[Hint] = &[
    (|line| indent(line).contains('\t'), "YAML is indented with spaces, not tabs."),
    (|line| line.trim_start().starts_with("//"), "Comments in YAML start with #, not //."),
    (|line| line.contains('\u{a0}'), NO_BREAK_SPACE),
    (|line| line.contains(['“', '”', '‘', '’']), CURLY_QUOTES),
    (|line| line.contains(['\u{85}', '\u{2028}']), "Lines end with a Unicode separator. Save them with LF or CRLF."),
    (
        |line| {
            line.trim()
                .split_once(':')
                .is_some_and(|(key, rest)| is_lower(key, "_") && rest.starts_with(char::is_alphanumeric))
        },
        "Put a space after the colon.",
    ),
];

const NO_BREAK_SPACE: &str = "There is a no-break space here; replace it with an ordinary one.";
const CURLY_QUOTES: &str = "Replace the curly quotes with straight ones.";

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn syntax_error(text: &str, line: usize, problem: &str) -> ReadError {
    let lines = || (1..).zip(text.lines()).take(line);
    let blame = |hints: &[Hint], (number, line): (usize, &str)| {
        hints.iter().find(|(shows, _)| shows(line)).map(|(_, hint)| (number, *hint))
    };
    let damage = lines().find_map(|line| blame(DAMAGE, line));
    match damage.or_else(|| lines().skip(line.saturating_sub(2)).find_map(|line| blame(SLIPS, line))) {
        Some((at, hint)) if at < line => {
            ReadError::at(at, format!("{hint} On line {line} it is not valid YAML or JSON: {problem}."))
        }
        Some((_, hint)) => ReadError::at(line, format!("{hint} This is not valid YAML or JSON: {problem}.")),
        None => ReadError::at(line, format!("This is not valid YAML or JSON: {problem}.")),
    }
}
