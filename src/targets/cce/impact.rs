//! What a change does to a CCE cluster. The table is Open Telekom Cloud's; the other two providers replace less.

use super::cloud::Cloud;
use super::{flavor, nodes, options as o};
use crate::analysis::diff::effect::*;
use crate::design::field::Impact;

const ALL_AT_ONCE: Effect =
    REPLACE_GROUP.note("To keep pods running, add a new group, drain this one, then remove it.");
const BY_CONSOLE: Effect = REPLACE_CLUSTER.note("To keep the cluster, make the change in the console first.");
const UPGRADE: Effect =
    Effect::manual(&["Upgrade the cluster and its nodes in the console.", "Export and apply the new version."]);

pub static IMPACTS: Impacts = Impacts {
    cluster: &[
        ("kubernetes options.cluster_size", BY_CONSOLE),
        ("network.cidr network.subnets network.pods network.services control_plane.zones", REPLACE_CLUSTER),
        ("access.api", IN_PLACE),
        ("access.ssh_keys", NEW_NODES_ONLY.note("The key pair is made again under the same name.")),
        ("options.node_os", ALL_AT_ONCE.reaching(|group| !group.options().changes(&o::OS))),
        ("options.node_runtime", ALL_AT_ONCE.reaching(|group| !group.options().changes(&o::RUNTIME))),
    ],
    group: &[
        ("role schedulable", REFUSED.note("CCE has only workers.")),
        ("data_disks.name", IN_PLACE.note("CCE knows a disk by its position, so no resource changes.")),
        ("machine boot_disk data_disks max_pods tags", ALL_AT_ONCE),
        ("labels taints", IN_PLACE),
    ],
    judge,
};

fn judge(case: &Case, effect: Effect) -> Option<Effect> {
    if case.keeps("options.node_os", |cluster| nodes::cluster_os(&cluster.design).to_owned())
        || case.group_keeps("options.os", |cluster, group| nodes::os(&cluster.design, group).to_owned())
        || case.group_keeps("options.runtime", |cluster, group| nodes::runtime(&cluster.design, group).to_owned())
    {
        return None;
    }
    let cloud = Cloud::of(&case.new.design);
    let Some((_, group)) = case.groups else { return Some(on_cluster(case, cloud, effect)) };
    let is_pool = !nodes::is_standalone(group);
    Some(match cloud {
        _ if case.drops_a_zone() => Effect::of(Impact::Remove).note("The zone's nodes are deleted."),
        _ if case.is("tags") && (!is_pool || cloud != Cloud::Telekom) => IN_PLACE,
        _ if case.is("labels taints") && !is_pool => ALL_AT_ONCE,
        Cloud::Huawei if is_pool && case.is(KEPT_BY_HUAWEI) && effect.impact == Impact::ReplaceGroup => NEW_NODES_ONLY,
        _ => effect,
    })
}

/// What Huawei Cloud's provider changes in a pool's template, leaving its nodes alone.
const KEPT_BY_HUAWEI: &str = "boot_disk data_disks options.os options.disk_kms_key options.node_os options.key_pair";

fn on_cluster(case: &Case, cloud: Cloud, effect: Effect) -> Effect {
    let (old, new) = (&case.old.design, &case.new.design);
    let keeps_subnet = case.moved_subnets().next().is_none();
    match cloud {
        _ if keeps_subnet && (case.is("network.subnets") || case.is("network.cidr")) => IN_PLACE,
        Cloud::Telekom | Cloud::Flexible => effect,
        _ if case.is("kubernetes") => {
            let minors = crate::analysis::diff::judge::minors_raised(case);
            if minors.is_some_and(|minors| minors < 0) { REFUSED.note("A cluster cannot go back.") } else { UPGRADE }
        }
        _ if case.is("options.cluster_size") && flavor::node_limit(new) < flavor::node_limit(old) => {
            REFUSED.note("A cluster can only grow.")
        }
        _ if case.is("options.cluster_size network.pods") => IN_PLACE,
        _ if case.is(KEPT_BY_HUAWEI) && !new.groups.iter().any(nodes::is_standalone) => NEW_NODES_ONLY,
        _ => effect,
    }
}
