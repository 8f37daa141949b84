//! What a change does to a managed cluster, whose groups have a node group in each zone.

use super::minor;
use crate::design::Group;
use crate::design::field::Impact;
use crate::diff::effect::*;
use crate::diff::judge::minors_raised;
use crate::targets::shared::takeover::{is_adopted, record};
use crate::targets::shared::yandex::{LABELS_STAY, loses_last_label};

const ROLL: Effect =
    ROLLING.rebuilding().note("The plan shows an update, and the service replaces the nodes. A drain gets 7 minutes.");
const NEW_GROUPS: Effect =
    REPLACE_GROUP.note("Deleting a node group drains nothing, and the new one comes only after it.");

pub static IMPACTS: Impacts = Impacts {
    cluster: &[
        ("name", IN_PLACE.note("Everything is renamed, and nothing is replaced.")),
        (
            "kubernetes",
            ROLL.note("One apply upgrades the masters, then the groups. A single master is down meanwhile."),
        ),
        ("network.cidr network.subnets network.pods network.services access.api control_plane.zones", REPLACE_CLUSTER),
        ("access.ssh_keys", ROLL),
    ],
    group: &[
        ("role schedulable", REFUSED.note("The service has only workers.")),
        (
            "taints",
            REPLACE_GROUP
                .note("Providers before 0.218 replace the node groups, with no drain. Later ones update them."),
        ),
        ("machine gpu spot boot_disk kubernetes", ROLL),
        ("zones", IN_PLACE.note("Nodes never move: the zone gets a node group of its own.")),
        ("max_pods", IN_PLACE.note("An apply changes nothing: options.node_mask sets it for all nodes.")),
        ("labels tags", IN_PLACE),
        ("options.adopted_settings", record::EDITED),
    ],
    judge,
    membership: |_, _, effect| effect,
};

fn judge(case: &Case, effect: Effect) -> Option<Effect> {
    if case.is("kubernetes") && case.from.as_str().map(minor) == case.to.as_str().map(minor) {
        return None;
    }
    Some(match case.groups {
        Some((old, new)) => of_group(case, old, new, effect),
        None if !case.old.design.makes_cluster() && !case.new.design.makes_cluster() => of_existing(case, effect),
        None => of_cluster(case, effect),
    })
}

fn of_cluster(case: &Case, effect: Effect) -> Effect {
    let (old, new) = (&case.old.design, &case.new.design);
    let is_used = |zone: &String| case.old.layout.zones.contains(zone);
    match () {
        _ if case.is("network.cidr network.subnets")
            && !case.moved_subnets().any(|(subnet, _)| is_used(&subnet.place)) =>
        {
            IN_PLACE
        }
        _ if case.is("network.cidr network.subnets") => {
            effect.note("The plan may not say so, but a subnet in use can neither change nor be deleted.")
        }
        _ if loses_last_label(case) => LABELS_STAY,
        _ if case.is("control_plane.zones") && old.control_plane_zones.len() == new.control_plane_zones.len() => {
            REFUSED.note("The plan shows an update, but the documentation calls the masters' placement final.")
        }
        _ => effect,
    }
}

fn of_existing(case: &Case, effect: Effect) -> Effect {
    match () {
        _ if case.is("network.subnets.*.id") => ROLL,
        _ if case.is("network control_plane access.api access.api_cidrs access.ssh_cidrs options") => {
            IN_PLACE.note("An apply changes nothing: the export does not manage an existing cluster.")
        }
        _ => effect,
    }
}

fn of_group(case: &Case, old: &Group, new: &Group, effect: Effect) -> Effect {
    match () {
        _ if case.is("autoscaling") && old.autoscaling.is_some() != new.autoscaling.is_some() => NEW_GROUPS,
        _ if case.is("zones") && is_adopted(new) => REFUSED.note("An adopted group keeps its zones and subnets."),
        _ if case.drops_a_zone() => Effect::of(Impact::Remove).note("The zone's node group is deleted with no drain."),
        _ if case.is("autoscaling.min") && !case.is_lowered() => {
            effect.note("The autoscaler adds nodes only for pending pods.")
        }
        _ if minors_raised(case).is_some_and(|minors| minors < 0) => {
            REFUSED.note("A node group cannot go back to an earlier minor.")
        }
        _ => effect,
    }
}
