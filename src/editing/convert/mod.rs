//! Moving a design to another target or region, with a list of everything that this changed.

mod control_plane;
mod disks;
mod draft;
mod machines;
mod mend;
pub mod places;
mod settings;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::sync::Arc;

pub use self::draft::Change;
use self::draft::Draft;
#[cfg(target_arch = "wasm32")]
pub use self::machines::size_of;
use crate::catalog::Catalog;
use crate::cluster::Cluster;
use crate::design::{Path, ReadError};
use crate::diff::totals::{Total, totals};
use crate::targets::Target;

pub struct Conversion {
    pub cluster: Cluster,
    pub changes: Vec<Change>,
    pub totals: Vec<Total>,
}

/// `from` is the target of `before`, and `catalog` is that of the new target and region.
pub fn convert(
    before: &Cluster,
    from: &Target,
    target: &'static Target,
    region: &str,
    catalog: Arc<Catalog>,
) -> Result<Conversion, ReadError> {
    let mut draft = Draft::new(before, target, catalog);
    draft.set(Path::of("target"), target.id(), "");
    draft.set(Path::of("region"), region, places::region_reason(&draft));
    if draft.changes_target() {
        settings::drop_options(&mut draft);
        settings::keep_ranges(&mut draft);
        settings::map_versions(&mut draft);
    }
    for (key, value) in draft.catalog.clone().region.iter().flat_map(|region| &region.options) {
        if draft.changes_target()
            || before.catalog.region.as_ref().is_none_or(|old| old.options.get(key) != Some(value))
        {
            draft.set(Path::of("options").key(key), value.as_str(), "It follows from the region.");
        }
    }
    if before.design.region != region {
        settings::drop_regional(&mut draft);
        places::unbind_volumes(&mut draft);
    }
    places::map_network(&mut draft, region);
    for group in before.design.groups.iter().filter(|group| control_plane::keeps(before, target, group)) {
        let zones = places::map_zones(&draft, &group.zones);
        if group.pool().is_some() && !machines::count_pool(&mut draft, group) {
            draft.set(group.path("zones"), zones, "");
            continue;
        }
        let machine = machines::place(&mut draft, before, group, zones);
        disks::map(&mut draft, group, &machine);
    }
    control_plane::map(&mut draft)?;
    if draft.changes_target() {
        settings::drop_unsupported(&mut draft)?;
    }
    let cluster = mend::mend(&mut draft, &from.check(before))?;
    settings::note_new_defaults(&mut draft, &cluster);
    settings::note_taints(&mut draft, &cluster);
    Ok(Conversion { totals: totals(before, &cluster), cluster, changes: draft.into_changes() })
}
