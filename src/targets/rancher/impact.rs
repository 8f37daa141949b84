//! What a change does to a Rancher cluster. Rancher rolls out its own settings, and no apply replaces a server.

use super::components::{node_mask, reservations};
use crate::cluster::Cluster;
use crate::design::field::Impact;
use crate::diff::effect::*;
use crate::targets::shared::amazon::impact as amazon;
use crate::targets::shared::amazon::{boot, snapshots};
use crate::targets::shared::rke2::impact as rke2;

const REPLACE_BY_HAND: Effect = Effect::manual(&[
    "Apply.",
    "Delete one server's machine in Rancher, which also takes it out of etcd, and terminate its instance.",
    "Wait until the cluster is active again, and repeat for the next.",
])
.rebuilding()
.note("No apply replaces or removes a server.");

const ONLY_MEMBER: Effect = Effect::manual(&[
    "Save a snapshot in Rancher, and make sure that it is in S3 or copied off the machine.",
    "Apply, with three etcd members, and wait until the cluster is active again.",
    "Only then delete the old server's machine in Rancher and terminate its instance.",
])
.rebuilding()
.erasing()
.note("No apply replaces a server. Removing the only etcd member before others have joined erases the cluster.");

const UPGRADE: Effect = ROLLING.note(
    "Rancher upgrades etcd, the API servers and then the workers, each in place. Your Rancher server must offer the \
     version. First delete machines whose instances are gone, which can stall the upgrade.",
);

const NODE_MASK: Effect = Effect::manual(&[
    "Apply, and wait until Rancher has updated the API servers.",
    "Drain and replace each worker, and then replace the servers one at a time.",
])
.rebuilding()
.note("A node keeps the pod block that it was given. Only one that joins anew gets the new size.");

const NODE_MASK_ALONE: Effect = Effect::manual(&[
    "Apply, and wait until Rancher has updated the API servers.",
    "Drain and replace each worker.",
    "Grow etcd to three members before you replace the first server.",
])
.rebuilding()
.erasing()
.note("Only a node that joins anew gets the new size. Replacing the only etcd member erases the cluster.");

const NO_VOLUME_DRIVER: Effect = Effect::manual(&[amazon::LEAVE_VOLUMES, "Apply."]).reaching(|_| false);

const KEPT_DESCRIPTION: Effect = Effect::manual(&["Clear the description in Rancher."])
    .reaching(|_| false)
    .note("The provider never removes one of Rancher's own annotations.");

const INGRESS: Effect = Effect::manual(&[
    "Make sure that the new controller understands your Ingress objects' classes and annotations.",
    "Apply, and wait until Rancher has updated every node.",
]);

const IN_USER_DATA: &str = "access.ssh_keys options.private_ca options.reserve_resources options.boot_lookups";

pub static IMPACTS: Impacts = Impacts {
    cluster: &[
        ("kubernetes", UPGRADE),
        ("network.pods network.services network.dns options.cni options.cluster_domain", rke2::FIXED_AT_BIRTH),
        ("network.subnets.*.public_cidr network.subnets.*.public_id", amazon::PUBLIC_SUBNET),
        ("network.cidr network.subnets", REPLACE_CLUSTER),
        (IN_USER_DATA, amazon::NEW_USER_DATA),
        ("options.ingress", INGRESS),
    ],
    group: &[
        ("role", REPLACE_BY_HAND.note("A node keeps the roles that it registered with.")),
        ("data_disks.*.name", amazon::UNUSED_NAME),
        ("schedulable machine spot boot_disk data_disks max_pods labels taints tags", ROLLING),
        ("options.security_group_ids options.kms_key_id", ROLLING),
    ],
    judge,
    membership: |_, _, effect| effect,
};

fn judge(case: &Case, effect: Effect) -> Option<Effect> {
    // A pod limit is written even if it is the usual one, since it overrides the cluster's kubelet arguments.
    if !case.is("max_pods") && rke2::spells_out_a_default(case) {
        return None;
    }
    Some(match case.groups {
        None if case.is("options.boot_lookups") && case.new.design.groups.iter().all(|it| boot::risk(it).is_none()) => {
            return None;
        }
        None if case.is(IN_USER_DATA) || changes_reservations(case) => amazon::on_all_nodes(case),
        None if case.is("options.description") && case.to.is_null() => KEPT_DESCRIPTION,
        None if changes_node_mask(case) && rke2::reaches_the_only_member(case) => NODE_MASK_ALONE,
        None if changes_node_mask(case) => NODE_MASK,
        None if case.is("options.ebs_csi_driver") && case.from == true => NO_VOLUME_DRIVER,
        None => amazon::on_network(case, effect)?,
        Some(_) if amazon::drops_a_speed(case) => amazon::KEPT_SPEED,
        Some((_, group)) if !group.role.is_server() => amazon::on_workers(case, group, effect),
        Some(_) if case.is("tags") => NEW_NODES_ONLY,
        Some(_) if effect.impact == Impact::Rolling || case.is("role") || rke2::takes_servers_away(case) => {
            match rke2::reaches_the_only_member(case) {
                true => ONLY_MEMBER,
                false if case.is("role") => effect,
                false => REPLACE_BY_HAND,
            }
        }
        Some((_, group)) if case.is("nodes") && group.role.runs_etcd() && snapshots::bucket(case.new).is_some() => {
            effect.note("The bucket's snapshot count follows the members, so Rancher also restarts each in turn.")
        }
        Some(_) => effect,
    })
}

fn changes_node_mask(case: &Case) -> bool {
    case.is("options.kube_controller_manager_args") && node_mask(&case.old.design) != node_mask(&case.new.design)
}

/// A flag of the design's own takes the place of ours in the nodes' user data.
fn changes_reservations(case: &Case) -> bool {
    let flags =
        |cluster: &Cluster| Some(Vec::from_iter(reservations(cluster, cluster.design.groups.first()?).into_keys()));
    case.is("options.kubelet_args") && flags(case.old) != flags(case.new)
}
