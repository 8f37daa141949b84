//! What a change does to a GKE cluster.

use super::export::{location, scopes};
use crate::analysis::diff::effect::*;
use crate::analysis::diff::judge::minors_raised;

const RECREATE: Effect = ROLLING.rebuilding().note("The pool stays, and GKE makes its nodes again.");

pub static IMPACTS: Impacts = Impacts {
    cluster: &[
        ("kubernetes", ROLLING.note("The apply upgrades the control plane. Pools follow when GKE auto-upgrades them.")),
        ("network.cidr network.subnets network.pods network.services control_plane.zones", REPLACE_CLUSTER),
        ("access.api", IN_PLACE),
        ("access.ssh_keys", REPLACE_GROUP.note("The keys are in each pool's metadata.")),
    ],
    group: &[
        ("role schedulable", REFUSED.note("GKE has only workers.")),
        ("gpu spot max_pods", REPLACE_GROUP),
        ("machine boot_disk kubernetes", RECREATE),
        ("labels taints tags", IN_PLACE),
    ],
    judge,
};

fn judge(case: &Case, effect: Effect) -> Option<Effect> {
    if case.group_keeps("max_pods", |cluster, group| cluster.placement(group).max_pods)
        || case.group_keeps("options.oauth_scopes", |_, group| scopes(group))
    {
        return None;
    }
    let only_widens = || {
        case.moved_subnets()
            .all(|(old, new)| old.id == new.id && old.range.zip(new.range).is_some_and(|(old, new)| new.contains(&old)))
    };
    Some(match case.groups {
        None if case.is("network.cidr network.subnets") && only_widens() => IN_PLACE,
        None if case.is("control_plane.zones") && location(case.old) == location(case.new) => IN_PLACE,
        None if minors_raised(case).is_some_and(|minors| minors < 0) => {
            IN_PLACE.note("The version is a minimum, so the cluster stays at the one that it has.")
        }
        _ => effect,
    })
}
