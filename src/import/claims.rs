//! Which YAML documents the importers read, and what kind of file a text without a name is.

use super::Snapshot;

/// Each importer's [`api_groups`](super::Importer::api_groups).
pub struct Claims(pub &'static [&'static [&'static str]]);

impl Claims {
    pub(super) fn include(&self, api_version: &str) -> bool {
        self.0
            .iter()
            .copied()
            .flatten()
            .any(|group| api_version.split_once(group).is_some_and(|(_, rest)| rest.starts_with('/')))
    }

    /// Whether the text is a snapshot, or has a document that is claimed.
    pub fn cover(&self, text: &str) -> bool {
        Snapshot::of(text).is_some() || self.have_document_in(text)
    }

    /// The text is not parsed, since most YAML files are nobody's.
    pub fn have_document_in(&self, text: &str) -> bool {
        text.lines().any(|line| line.contains("apiVersion") && self.include(line))
    }

    /// Files are told apart by their endings, and pasted or piped text has none.
    pub fn ending_for(&self, text: &str) -> &'static str {
        let opens_block = |line: &str| {
            let line = line.trim_start();
            ["resource ", "module ", "variable ", "provider "]
                .iter()
                .any(|word| line.strip_prefix(word).is_some_and(|rest| !rest.trim_start().starts_with('=')))
        };
        match text {
            _ if text.trim_start().starts_with('{') && Snapshot::of(text).is_some() => "json",
            _ if text.lines().any(opens_block) => "tf",
            _ if self.cover(text) => "yaml",
            _ if text.trim_start().starts_with('{') => "tf.json",
            _ => "auto.tfvars",
        }
    }
}
