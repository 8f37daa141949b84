//! What a change does to a self-managed cluster on AWS. No apply stops a server.

use crate::analysis::diff::effect::*;
use crate::design::field::Impact;
use crate::targets::amazon::impact as amazon;
use crate::targets::rke2::impact as rke2;

const REBUILD: Effect = Effect::manual(&[
    "Apply, with protect: false.",
    "Run kubectl delete node on one server.",
    "Run tofu apply -replace=aws_instance.<server>, wait until its node is Ready, and repeat for the next.",
])
.rebuilding()
.note("No apply stops a server, so it gets this change when you rebuild it.");

const KEYS: Effect = REBUILD.note("Workers and the bastion are replaced by the apply. Servers get keys when rebuilt.");

const READDRESS: Effect = Effect::manual(&[
    "Apply with protect: false, and run kubectl delete node on one server.",
    "Apply with -replace for both its aws_network_interface and its aws_instance, and repeat for the next.",
])
.rebuilding();

pub static IMPACTS: Impacts = Impacts {
    cluster: &[
        ("name network.pods network.services network.dns options.cluster_domain", rke2::FIXED_AT_BIRTH),
        ("kubernetes", rke2::UPGRADE.rebuilding().note("No apply upgrades a server. Workers are replaced undrained.")),
        ("network.subnets.public_cidr network.subnets.public_id", amazon::PUBLIC_SUBNET),
        ("network.cidr network.subnets", REPLACE_CLUSTER),
        ("access.api options.api_names options.internal_domain", rke2::API_NAMES),
        ("access.ssh_keys options.key_pair", KEYS),
        (
            "options.etcd_snapshot_hours options.etcd_snapshots_kept options.etcd_snapshots_to_s3 \
             options.etcd_snapshot_bucket",
            rke2::SERVER_CONFIG,
        ),
    ],
    group: &[
        ("role", REPLACE_GROUP),
        ("data_disks.name", amazon::UNUSED_NAME),
        ("schedulable machine spot boot_disk data_disks kubernetes max_pods labels taints tags", ROLLING),
        ("options.private_ips", READDRESS),
    ],
    judge,
};

fn judge(case: &Case, effect: Effect) -> Option<Effect> {
    if rke2::spells_out_a_default(case) {
        return None;
    }
    let Some((old, new)) = case.groups else { return amazon::on_network(case, effect) };
    Some(match effect.impact {
        _ if !old.role.is_server() || !new.role.is_server() => amazon::on_workers(new, effect),
        _ if rke2::takes_servers_away(case) => rke2::REMOVE_SERVERS,
        _ if case.is("boot_disk.size_gb") && case.is_lowered() => REFUSED.note("An EBS volume cannot shrink."),
        _ if case.is("boot_disk tags options.security_group_ids") => IN_PLACE,
        _ if case.is("kubernetes") => rke2::UPGRADE,
        _ if case.is("role") => REBUILD,
        Impact::Rolling => REBUILD,
        _ => effect,
    })
}
