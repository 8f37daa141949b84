//! A design as its files: one, and each that it `extends`.

mod edit;
mod merge;
mod spot;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

#[cfg(not(target_arch = "wasm32"))]
pub use self::edit::Edited;
pub use self::spot::Spot;
use super::format::EXTENDS;
use super::limits::{MAX_BYTES, MAX_LAYERS};
use super::{Design, Path, ReadError, normalize, parse};
use crate::yaml::{Content, Entry, Node};

/// More than a file can have. In a merged tree each layer's lines start at a multiple of it, so a line names its file.
const LINES: usize = 2 * MAX_BYTES;

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// A path, the same by whichever way the file is reached.
    pub name: String,
    pub text: Arc<str>,
}

#[derive(Clone, Debug)]
struct Layer {
    source: Source,
    own: Node,
    /// With what it inherits. `None` for the last layer, which inherits nothing.
    merged: Option<Node>,
    /// Both as values, once they are asked for.
    values: [OnceLock<Value>; 2],
}

/// The design's own file comes first, and then each one's parent.
#[derive(Clone, Debug)]
pub struct Layers(Vec<Layer>);

/// Why the files are no design.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub file: String,
    pub error: ReadError,
}

pub struct Place<'a> {
    pub layer: usize,
    pub source: &'a Source,
    /// From 1; `None` in a link.
    pub line: Option<usize>,
    pub bytes: Range<usize>,
}

/// Gives the file that a child, by its name, extends through a relative path; or why it cannot.
pub type FindParent<'a> = &'a dyn Fn(&str, &str) -> Result<Source, String>;

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.error)
    }
}

impl Layer {
    fn new(source: Source, own: Node) -> Self {
        Self { source, own, merged: None, values: Default::default() }
    }

    fn root(&self) -> &Node {
        self.merged.as_ref().unwrap_or(&self.own)
    }
}

impl Layers {
    /// A tree that can have no parent, such as a link's.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn alone(source: Source, own: Node) -> Self {
        Self(vec![Layer::new(source, own)])
    }

    pub fn read(first: Source, find: FindParent) -> Result<Self, Fault> {
        let (mut layers, mut next) = (Self(Vec::new()), Some(first));
        while let Some(source) = next.take() {
            let mut own = parse(&source.text).map_err(|error| Fault { file: source.name.clone(), error })?;
            shift(&mut own, layers.0.len() * LINES);
            layers.0.push(Layer::new(source, own));
            next = layers.next_parent(find).map_err(|error| layers.blame(error))?;
        }
        for at in (0..layers.0.len() - 1).rev() {
            let (child, parent) = (&layers.0[at], layers.0[at + 1].root());
            let merged = merge::merge(parent, &child.own, &child.source.text);
            layers.0[at].merged = Some(merged.map_err(|error| layers.blame(error))?);
        }
        Ok(layers)
    }

    fn next_parent(&self, find: FindParent) -> Result<Option<Source>, ReadError> {
        let Layer { source, own, .. } = self.0.last().expect("the first layer is read first");
        own.entry("zonewright").map(normalize::check_version).transpose()?;
        let is_other = !matches!(own.content, Content::Map(_)) || own.entry("zonewright-policy").is_some();
        if self.0.len() > 1 && is_other {
            return Err(ReadError::at(own.line, "A design extends this file, but it is no design."));
        }
        let Some(entry) = own.entry(EXTENDS) else { return Ok(None) };
        let refuse = |cause: String| ReadError::at(entry.line, cause);
        let parent = find(&source.name, &relative_path(entry)?).map_err(refuse)?;
        if self.sources().any(|known| known.name == parent.name) {
            let names: Vec<_> = self.sources().chain([&parent]).map(|source| source.name.as_str()).collect();
            return Err(refuse(format!("`extends` goes in a circle: {}.", names.join(" → "))));
        }
        if self.0.len() == MAX_LAYERS {
            return Err(refuse(format!("More than {MAX_LAYERS} files extend one another.")));
        }
        Ok(Some(parent))
    }

    /// The merged tree. Only [`Self::blame`] and [`Self::locate`] make sense of its lines.
    pub fn root(&self) -> &Node {
        self.0[0].root()
    }

    /// That of the design's own file.
    #[cfg(target_arch = "wasm32")]
    pub fn name(&self) -> &str {
        &self.0[0].source.name
    }

    pub fn sources(&self) -> impl ExactSizeIterator<Item = &Source> {
        self.0.iter().map(|layer| &layer.source)
    }

    /// One file's values by themselves, as they are typed.
    pub fn own(&self, layer: usize) -> &Value {
        self.0[layer].values[0].get_or_init(|| self.0[layer].own.to_value())
    }

    /// The same with what it inherits. `Null` past the last layer.
    pub fn merged(&self, layer: usize) -> &Value {
        self.0.get(layer).map_or(&Value::Null, |layer| layer.values[1].get_or_init(|| layer.root().to_value()))
    }

    /// The design's own text, unless it is made of several.
    pub fn whole_text(&self, design: &Design) -> Option<String> {
        let [only] = &self.0[..] else { return None };
        super::patch::portable(Some(&only.source.text).filter(|_| only.own.line > 0)?, design)
    }

    /// A parent as a design. Only the required keys that it lacks are taken from `whole`.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn by_itself(&self, layer: usize, whole: &Design) -> Option<Design> {
        let fill = |record: &mut Value, from: &Value, kind| {
            for field in whole.dialect.fields(kind).into_iter().filter(|field| field.required) {
                record.as_object_mut()?.entry(field.key).or_insert_with(|| from[field.key].clone());
            }
            Some(())
        };
        let mut document = self.merged(layer).clone();
        fill(&mut document, whole.document(), super::format::DESIGN)?;
        document["groups"].as_array_mut()?.retain_mut(|group| {
            let known = Spot::of_group(group).find(whole.document());
            known.and_then(|known| fill(group, known, super::format::GROUP)).is_some()
        });
        Design::read(&(&document).into(), whole.dialect).ok()
    }

    /// Finds the file of an error in the merged tree.
    pub fn blame(&self, error: ReadError) -> Fault {
        let line = error.line().unwrap_or(0);
        Fault { file: self.0[line / LINES].source.name.clone(), error: ReadError::at(line % LINES, error.message()) }
    }

    /// Where a field got its value, or else the nearest one around it that is written out.
    pub fn locate(&self, path: &Path) -> Place<'_> {
        let (line, bytes) = self.root().locate(path);
        let layer = line / LINES;
        Place { layer, source: &self.0[layer].source, line: Some(line % LINES).filter(|line| *line > 0), bytes }
    }
}

/// The value of `extends`, with forward slashes.
pub fn relative_path(entry: &Entry) -> Result<String, ReadError> {
    let refuse = |cause: &str| Err(ReadError::at(entry.line, cause));
    match entry.value.text().map(|path| path.trim().replace('\\', "/")).filter(|path| !path.is_empty()) {
        None => refuse("`extends` must be the path of one file, such as ../base.yaml."),
        Some(path) if path.contains("://") => refuse("`extends` fetches nothing from a network. Name a file."),
        Some(path) if path.starts_with('/') || path.get(1..3) == Some(":/") => {
            refuse("`extends` must be a path from this file's folder, such as ../base.yaml.")
        }
        Some(path) => Ok(path),
    }
}

/// The path of `child`'s parent.
pub fn beside(child: &str, relative: &str) -> String {
    crate::text::joined(child.trim_end_matches(|letter| letter != '/'), relative)
}

fn shift(node: &mut Node, lines: usize) {
    node.line += lines;
    match &mut node.content {
        Content::List(items) if lines > 0 => items.iter_mut().for_each(|item| shift(item, lines)),
        Content::Map(entries) if lines > 0 => entries.iter_mut().for_each(|entry| {
            entry.line += lines;
            shift(&mut entry.value, lines);
        }),
        _ => {}
    }
}
