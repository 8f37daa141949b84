//! What a change does to a Rancher cluster. Rancher rolls out its own settings, and no apply replaces a server.

use crate::analysis::diff::effect::*;
use crate::design::field::Impact;
use crate::targets::amazon::impact as amazon;
use crate::targets::rke2::impact as rke2;

const REPLACE_BY_HAND: Effect = Effect::manual(&[
    "Apply.",
    "Delete one server's machine in Rancher, which also takes it out of etcd, and terminate its instance.",
    "Wait until the cluster is active again, and repeat for the next.",
])
.rebuilding()
.note("No apply replaces or removes a server.");

const NEW_USER_DATA: Effect = amazon::REFRESH
    .reaching(amazon::refreshes)
    .note("Workers are replaced without a drain. A server gets this when you replace it.");

const INGRESS: Effect = Effect::manual(&[
    "Make sure that the new controller understands your Ingress objects' classes and annotations.",
    "Apply, and wait until Rancher has updated every node.",
]);

pub static IMPACTS: Impacts = Impacts {
    cluster: &[
        ("kubernetes", ROLLING.note("Rancher upgrades etcd, the API servers and then the workers, each in place.")),
        ("network.pods network.services network.dns options.cluster_domain", rke2::FIXED_AT_BIRTH),
        ("network.subnets.public_cidr network.subnets.public_id", amazon::PUBLIC_SUBNET),
        ("network.cidr network.subnets", REPLACE_CLUSTER),
        ("access.ssh_keys options.private_ca", NEW_USER_DATA),
        ("options.ingress", INGRESS),
    ],
    group: &[
        ("role", REPLACE_BY_HAND.note("A node keeps the roles that it registered with.")),
        ("data_disks.name", amazon::UNUSED_NAME),
        ("schedulable machine spot boot_disk data_disks max_pods labels taints tags", ROLLING),
    ],
    judge,
};

fn judge(case: &Case, effect: Effect) -> Option<Effect> {
    // A pod limit is written even if it is the usual one, since it overrides the cluster's kubelet arguments.
    if !case.is("max_pods") && rke2::spells_out_a_default(case) {
        return None;
    }
    Some(match case.groups {
        None if case.is("access.ssh_keys options.private_ca")
            && !case.new.design.groups.iter().any(amazon::refreshes) =>
        {
            NEW_NODES_ONLY
        }
        None => amazon::on_network(case, effect)?,
        Some((_, group)) if !group.role.is_server() => amazon::on_workers(group, effect),
        Some(_) if case.is("tags") => NEW_NODES_ONLY,
        Some(_) if effect.impact == Impact::Rolling || rke2::takes_servers_away(case) => REPLACE_BY_HAND,
        Some(_) => effect,
    })
}
