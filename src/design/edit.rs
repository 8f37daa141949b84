//! Changes to a design: the one value that forms, drags, fixes and the CLI all send.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::path::{Path, Step};
use super::{Design, Pattern, ReadError};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Edit {
    /// Creates any mappings on the way. An index one past the end appends.
    Set(Path, Value),
    Remove(Path),
    /// Puts a value into a list, before the position that the path names.
    Insert(Path, Value),
}

impl Edit {
    pub fn set(path: Path, value: impl Into<Value>) -> Self {
        Self::Set(path, value.into())
    }

    fn new_name(&self) -> Option<String> {
        let Self::Set(path, Value::String(name)) = self else { return None };
        Pattern("*.*.name *.*.id").names(path.steps()).then(|| name.clone())
    }

    pub fn path(&self) -> &Path {
        let (Self::Set(path, _) | Self::Remove(path) | Self::Insert(path, _)) = self;
        path
    }
}

/// The first of `changes`, and those of the others that can be made with it: each stays within a group or a workload
/// of its own, and gives no name that another gives.
pub fn independent<T>(changes: impl IntoIterator<Item = T>, edits_of: impl Fn(&T) -> Vec<&Edit>) -> Vec<T> {
    let (mut taken, mut items, mut names) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for change in changes {
        let edits = edits_of(&change);
        let item_of = |edit: &&Edit| match edit.path().steps() {
            [list, item @ Step::Index(_), _, ..] => Some([list.clone(), item.clone()]),
            _ => None,
        };
        let given: BTreeSet<_> = edits.iter().filter_map(|edit| edit.new_name()).collect();
        match edits.iter().map(item_of).all_equal_value() {
            Ok(Some(item)) if names.is_disjoint(&given) && items.insert(item.clone()) => names.extend(given),
            _ if taken.is_empty() => return vec![change],
            _ => continue,
        }
        taken.push(change);
    }
    taken
}

impl Design {
    /// Whether an edit would write what Karpenter decides.
    pub fn overrules_karpenter(&self, edits: &[Edit]) -> bool {
        let ends_pool = |edit: &Edit| Pattern("groups.* groups.*.karpenter").names(edit.path().steps());
        edits.iter().any(|edit| !matches!(edit, Edit::Remove(_)) && self.is_chosen(edit.path()))
            && !edits.iter().any(ends_pool)
    }

    /// Refuses only what cannot be represented. An unwise value is kept and becomes a finding.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, ReadError> {
        let mut document = self.document.clone();
        for edit in edits {
            apply(&mut document, edit).ok_or_else(|| ReadError::new("That field no longer exists."))?;
        }
        Self::read(&(&document).into(), self.dialect)
    }
}

pub fn apply(document: &mut Value, edit: &Edit) -> Option<()> {
    match edit {
        Edit::Set(path, value) => *slot(document, path.steps())? = value.clone(),
        Edit::Remove(path) => remove(document, path),
        Edit::Insert(path, value) => {
            let (Step::Index(index), parents) = path.steps().split_last()? else { return None };
            let items = as_list(slot(document, parents)?)?;
            items.insert(items.len().min(*index), value.clone());
        }
    }
    Some(())
}

fn as_list(value: &mut Value) -> Option<&mut Vec<Value>> {
    if value.is_null() {
        *value = Value::Array(Vec::new());
    }
    value.as_array_mut()
}

fn slot<'a>(document: &'a mut Value, steps: &[Step]) -> Option<&'a mut Value> {
    steps.iter().try_fold(document, |value, step| match step {
        Step::Key(key) => {
            if value.is_null() {
                *value = Map::new().into();
            }
            Some(value.as_object_mut()?.entry(key.clone()).or_insert(Value::Null))
        }
        Step::Index(index) => {
            let items = as_list(value)?;
            if *index == items.len() {
                items.push(Value::Null);
            }
            items.get_mut(*index)
        }
    })
}

/// Also drops an optional container that this leaves empty, so setting and clearing a field restores the file.
fn remove(document: &mut Value, path: &Path) {
    let (Some(last), Some(parent), Some(_)) = (path.steps().last(), path.parent(), path.find(document)) else { return };
    let emptied = match (last, slot(document, parent.steps())) {
        (Step::Key(key), Some(Value::Object(entries))) => {
            entries.remove(key);
            entries.is_empty()
        }
        (Step::Index(index), Some(Value::Array(items))) => {
            items.remove(*index);
            items.is_empty()
        }
        _ => false,
    };
    if emptied && matches!(parent.steps().last(), Some(Step::Key(key)) if key != "groups" && key != "zones") {
        remove(document, &parent);
    }
}
