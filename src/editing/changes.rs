//! Applying edits, with those that follow from them, and accepting a finding.

use serde_json::json;

use crate::check::{Finding, Review};
use crate::cluster::Cluster;
use crate::design::{Design, Edit, Path, ReadError, placeholders};

/// The cluster after `edits`. Derived values that a change to the groups would move are written out first.
pub fn apply(cluster: &Cluster, edits: &[Edit]) -> Result<Cluster, ReadError> {
    if cluster.design.overrules_karpenter(edits) {
        return Err(ReadError::new(
            "Karpenter chooses a pool's machines and their number. Set its requirements and limits.",
        ));
    }
    let edited = |edits: &[Edit]| Ok(cluster.with(cluster.design.edited(edits)?));
    let edits = &[edits, settled(&cluster.design, edits).as_slice()].concat();
    let next = edited(edits)?;
    let groups = Path::of("groups");
    let is_of_groups = |path: &Path| path.starts_with(&groups) || *path == Path::of(placeholders::KEY);
    let only_groups = edits.iter().map(Edit::path).all(is_of_groups);
    let pins = (cluster.facts.pins)(cluster);
    if only_groups && pins != (cluster.facts.pins)(&next) {
        edited(&[pins.as_slice(), edits].concat())
    } else {
        Ok(next)
    }
}

/// A stand-in that the user replaces is one no longer.
fn settled(design: &Design, edits: &[Edit]) -> Option<Edit> {
    let is_replaced = |field: Path| edits.iter().any(|edit| edit.path().starts_with(&field));
    design.respell_placeholders(|entry| (!Path::parse(entry, design).is_some_and(is_replaced)).then(|| entry.into()))
}

/// Silences one warning or note for as long as it says the same, in place of an earlier acceptance that has lapsed.
pub fn accept(design: &Design, review: &Review, finding: &Finding, reason: &str) -> Vec<Edit> {
    let (code, path) = (finding.rule.code, finding.path.spell(design));
    let has_lapsed = |position: &usize| {
        let entry = &design.accept[*position];
        entry.code == code && entry.path == path && review.accepted.iter().all(|(_, used)| used != position)
    };
    let position = (0..design.accept.len()).find(has_lapsed).unwrap_or(design.accept.len());
    let entry = json!({"code": code, "path": path, "finding": finding.summary, "reason": reason});
    vec![Edit::Set(Path::of("accept").index(position), entry)]
}
