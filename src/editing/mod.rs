//! What the editor's gestures mean, as edits. It knows no browser.

pub mod convert;
pub mod fields;
pub mod groups;
pub mod machines;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
pub mod zones;

use crate::check::Finding;
use crate::cluster::Cluster;
use crate::design::{Design, Edit, Path, ReadError};

/// The cluster after `edits`. Derived values that a change to the groups would move are written out first.
pub fn apply(cluster: &Cluster, edits: &[Edit]) -> Result<Cluster, ReadError> {
    let edited = |edits: &[Edit]| Ok(Cluster::new(cluster.design.edited(edits)?, cluster.catalog.clone()));
    let next = edited(edits)?;
    let groups = Path::of("groups");
    let only_groups = edits.iter().all(|edit| {
        let (Edit::Set(path, _) | Edit::Remove(path) | Edit::Insert(path, _)) = edit;
        path.starts_with(&groups)
    });
    let pins = (cluster.target.pins)(cluster);
    if only_groups && pins != (cluster.target.pins)(&next) { edited(&[&pins, edits].concat()) } else { Ok(next) }
}

/// Silences one warning or note.
pub fn accept(design: &Design, finding: &Finding, reason: &str) -> Vec<Edit> {
    let entry = Path::of("accept").index(design.accept.len());
    vec![
        Edit::set(entry.at("code"), finding.rule.code),
        Edit::set(entry.at("path"), finding.path.spell(design)),
        Edit::set(entry.at("reason"), reason),
    ]
}
