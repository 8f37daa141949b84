//! The design while it is being moved. Every edit goes through here, so that none goes unlisted.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use crate::catalog::Catalog;
use crate::cluster::Cluster;
use crate::design::{Design, Edit, Path, ReadError, edit};
use crate::editing::words;
use crate::targets::Target;
use crate::text::in_words;

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// As users write it, such as `groups.web.machine`.
    pub path: String,
    /// The same in the words of the forms.
    pub setting: String,
    /// `None` where it was not set.
    pub from: Option<String>,
    /// `None` where it was dropped.
    pub to: Option<String>,
    /// Empty where the values speak for themselves.
    pub why: String,
}

pub struct Draft<'a> {
    pub before: &'a Cluster,
    pub target: &'static Target,
    pub catalog: Arc<Catalog>,
    document: Value,
    /// By the name of their group. The cluster's own come first.
    changes: BTreeMap<Option<String>, Vec<Change>>,
}

impl<'a> Draft<'a> {
    pub fn new(before: &'a Cluster, target: &'static Target, catalog: Arc<Catalog>) -> Self {
        Self { before, target, catalog, document: before.design.document().clone(), changes: BTreeMap::new() }
    }

    pub fn changes_target(&self) -> bool {
        self.before.facts.id() != self.target.id()
    }

    /// Two targets can be on one cloud, with the same regions, machines and ids.
    pub fn changes_cloud(&self) -> bool {
        let ids = |catalog: &Catalog| catalog.cloud.regions.first().map(|region| region.id.clone());
        ids(&self.before.catalog) != ids(&self.catalog)
    }

    pub fn set(&mut self, path: Path, value: impl Into<Value>, why: &str) {
        self.apply(&Edit::Set(path, value.into()), why);
    }

    pub fn remove(&mut self, path: Path, why: &str) {
        self.apply(&Edit::Remove(path), why);
    }

    pub fn apply(&mut self, edit: &Edit, why: &str) {
        let (path, old, new) = match edit {
            Edit::Set(path, value) => (path, path.find(&self.document), Some(value)),
            Edit::Remove(path) => (path, path.find(&self.document), None),
            Edit::Insert(path, value) => (path, None, Some(value)),
        };
        if old == new {
            return;
        }
        let (from, to, named_before) = (old.map(in_words), new.map(in_words), self.name(path));
        if edit::apply(&mut self.document, edit).is_some() {
            let (path, setting) = if to.is_some() { self.name(path) } else { named_before };
            self.list(Change { path, setting, from, to, why: why.into() });
        }
    }

    /// A field by its path and by its label. An option may be one of either target.
    fn name(&self, path: &Path) -> (String, String) {
        let dialects = [&self.target.facts.dialect, self.before.design.dialect];
        let label = dialects.into_iter().find_map(|dialect| words::label(dialect, path));
        (self.spell(path), label.map_or_else(|| self.spell(path), |label| words::within(self.group_name(path), label)))
    }

    fn group_name(&self, path: &Path) -> Option<&str> {
        self.document["groups"][path.group_index()?]["name"].as_str()
    }

    /// Words a change better than its bare values do, and drops those of its parts.
    pub fn collapse(&mut self, path: &str, from: Option<String>, to: Option<String>) {
        let changes = self.changes_beside(path);
        changes.retain(|change| !change.path.strip_prefix(path).is_some_and(|rest| rest.starts_with('.')));
        if let Some(change) = changes.iter_mut().rfind(|change| change.path == path) {
            (change.from, change.to) = (from, to);
        }
    }

    /// A field that changes twice is listed once. Positions in a list are not fields: another item can take one.
    pub fn list(&mut self, change: Change) {
        let changes = self.changes_beside(&change.path);
        match changes.iter_mut().find(|earlier| earlier.path == change.path && earlier.to.is_some()) {
            Some(earlier) => (earlier.to, earlier.why) = (change.to, change.why),
            None => changes.push(change),
        }
    }

    fn changes_beside(&mut self, path: &str) -> &mut Vec<Change> {
        let group = path.strip_prefix("groups.").and_then(|rest| rest.split('.').next());
        self.changes.entry(group.map(str::to_owned)).or_default()
    }

    pub fn spell(&self, path: &Path) -> String {
        path.spell_with(self.group_name(path))
    }

    pub fn cluster(&self) -> Result<Cluster, ReadError> {
        let design = Design::read(&(&self.document).into(), &self.target.facts.dialect)?;
        Ok(Cluster::new(design, self.target.facts, self.catalog.clone()))
    }

    pub fn into_changes(self) -> Vec<Change> {
        self.changes.into_values().flatten().collect()
    }
}
