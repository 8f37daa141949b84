//! Names of fields, such as `groups.web.boot_disk.size_gb`.

use serde_json::Value;

use super::Design;

/// Groups are held by position, so a path stays exact when names clash.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path(Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Key(String),
    Index(usize),
}

impl Path {
    /// From dotted keys that the code itself spells out.
    pub fn of(keys: &str) -> Self {
        Self::default().at(keys)
    }

    pub fn group(index: usize) -> Self {
        Self::of("groups").index(index)
    }

    pub fn at(&self, keys: &str) -> Self {
        keys.split('.').fold(self.clone(), |path, key| path.with(Step::Key(key.into())))
    }

    /// One key, which may hold dots.
    pub fn key(&self, key: &str) -> Self {
        self.clone().with(Step::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.clone().with(Step::Index(index))
    }

    fn with(mut self, step: Step) -> Self {
        self.0.push(step);
        self
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, rest)| Self(rest.to_vec()))
    }

    pub fn starts_with(&self, prefix: &Self) -> bool {
        self.0.starts_with(&prefix.0)
    }

    pub fn group_index(&self) -> Option<usize> {
        match self.0.as_slice() {
            [Step::Key(key), Step::Index(index), ..] if key == "groups" => Some(*index),
            _ => None,
        }
    }

    pub fn find<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(root, |value, step| match step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.get(index),
        })
    }

    /// The path as users write it: a group goes by its name wherever that is unambiguous.
    pub fn spell(&self, design: &Design) -> String {
        let group = self.group_index().and_then(|index| {
            let name = &design.groups.get(index)?.name;
            let first = design.groups.iter().position(|group| &group.name == name);
            (first == Some(index) && is_bare(name)).then_some(name.as_str())
        });
        self.spell_with(group)
    }

    /// The field's name within its group or its options, such as `boot_disk.size_gb`.
    pub fn field(&self) -> String {
        let steps = &self.0[if self.group_index().is_some() { 2 } else { 0 }..];
        match steps {
            [Step::Key(first), rest @ ..] if first == "options" && !rest.is_empty() => Self(rest.to_vec()),
            _ => Self(steps.to_vec()),
        }
        .spell_with(None)
    }

    pub fn spell_with(&self, group_name: Option<&str>) -> String {
        let words = self.0.iter().enumerate().map(|(position, step)| match (step, group_name) {
            (Step::Index(_), Some(name)) if position == 1 => name.to_owned(),
            (Step::Index(index), _) => index.to_string(),
            (Step::Key(key), _) if is_bare(key) => key.clone(),
            (Step::Key(key), _) => format!("[{}]", Value::from(key.as_str())),
        });
        words.collect::<Vec<_>>().join(".")
    }
}

fn is_bare(key: &str) -> bool {
    key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        && !key.bytes().all(|byte| byte.is_ascii_digit())
}
