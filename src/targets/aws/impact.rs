//! What a change does to a self-managed cluster on AWS. No apply stops a server.

use crate::design::field::Impact;
use crate::diff::effect::*;
use crate::targets::shared::amazon::{impact as amazon, snapshots};
use crate::targets::shared::rke2::impact as rke2;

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

const RESTORE: Effect = Effect::manual(&[
    "Run sudo rke2 etcd-snapshot save on the etcd member, and make sure that the snapshot is in S3 or copied off it.",
    "Apply, with protect: false.",
    "Apply with -replace for its aws_instance, and for its aws_network_interface if the address changes.",
    "Restore the snapshot on the new machine, as the export's README shows under Restoring a snapshot.",
])
.rebuilding()
.erasing()
.note("The only etcd member gets this change when you rebuild it, and then founds an empty cluster.");

const RESTORE_FOR_KEYS: Effect = RESTORE.note(
    "Workers and the bastion are replaced by the apply. The only etcd member gets keys when you rebuild it, and then \
     founds an empty cluster. To avoid that, edit its authorized_keys by hand.",
);

const WRITE_MANIFEST: &str =
    "On each API server, write tofu output -raw addons_manifest to /var/lib/rancher/rke2/server/manifests/aws.yaml.";

const ADD_ONS: Effect = Effect::manual(&["Apply.", WRITE_MANIFEST]).reaching(|_| false);

const NO_VOLUME_DRIVER: Effect = Effect::manual(&[amazon::LEAVE_VOLUMES, "Apply.", WRITE_MANIFEST]).reaching(|_| false);

const UPGRADE_STEPS: [&str; 5] = {
    let shared = rke2::UPGRADE.steps;
    [shared[0], shared[1], shared[2], WRITE_MANIFEST, shared[3]]
};
const UPGRADE: Effect = Effect::manual(&UPGRADE_STEPS)
    .rebuilding()
    .note("No apply upgrades a server. Workers are replaced, and drained first only with drain_on_termination.");

const MORE_MEMBERS: &str = "Raise etcd-s3-retention in /etc/rancher/rke2/config.yaml on the older servers too: it counts all members' snapshots.";

const SNAPSHOTS: Effect = rke2::SERVER_CONFIG
    .note("With a bucket, also set etcd-s3-retention to the number of snapshots kept times the etcd members.");

pub static IMPACTS: Impacts = Impacts {
    cluster: &[
        ("name network.pods network.services network.dns options.cni options.cluster_domain", rke2::FIXED_AT_BIRTH),
        ("kubernetes", UPGRADE),
        ("network.subnets.*.public_cidr network.subnets.*.public_id", amazon::PUBLIC_SUBNET),
        ("network.cidr network.subnets", REPLACE_CLUSTER),
        ("access.api options.api_names options.internal_domain", rke2::API_NAMES),
        ("access.ssh_keys options.key_pair", KEYS),
        ("options.ebs_csi_driver options.drain_on_termination", ADD_ONS),
        ("options.reserve_resources options.boot_lookups", amazon::NEW_USER_DATA),
        (
            "options.etcd_snapshot_hours options.etcd_snapshots_kept options.etcd_snapshots_to_s3 \
             options.etcd_snapshot_bucket",
            SNAPSHOTS,
        ),
    ],
    group: &[
        ("role", REPLACE_GROUP),
        ("data_disks.*.name", amazon::UNUSED_NAME),
        ("schedulable machine spot boot_disk data_disks kubernetes max_pods labels taints tags", ROLLING),
        ("options.security_group_ids options.kms_key_id", ROLLING),
        ("options.private_ips", READDRESS),
    ],
    judge,
    membership: |old, group, effect| {
        let adds_members = effect.impact == Impact::Add && group.role.runs_etcd();
        if adds_members && snapshots::bucket(old).is_some() { effect.note(MORE_MEMBERS) } else { effect }
    },
};

fn judge(case: &Case, effect: Effect) -> Option<Effect> {
    if rke2::spells_out_a_default(case) {
        return None;
    }
    let is_alone = rke2::reaches_the_only_member(case);
    let Some((old, new)) = case.groups else {
        return match () {
            _ if case.is("access.ssh_keys options.key_pair") && is_alone => Some(RESTORE_FOR_KEYS),
            _ if case.is("options.ebs_csi_driver") && case.from == true => Some(NO_VOLUME_DRIVER),
            _ if case.is("options.reserve_resources options.boot_lookups") => Some(amazon::on_all_nodes(case)),
            _ => amazon::on_network(case, effect),
        };
    };
    Some(match effect.impact {
        _ if amazon::drops_a_speed(case) && (case.is("boot_disk") || !new.role.is_server()) => amazon::KEPT_SPEED,
        _ if !old.role.is_server() || !new.role.is_server() => amazon::on_workers(case, new, effect),
        _ if rke2::takes_servers_away(case) => rke2::REMOVE_SERVERS,
        _ if case.is("boot_disk.size_gb") && case.is_lowered() => REFUSED.note("An EBS volume cannot shrink."),
        _ if case.is("boot_disk tags options.security_group_ids") => IN_PLACE,
        _ if case.is("kubernetes") => rke2::UPGRADE,
        _ if case.is("nodes") && new.role.runs_etcd() && snapshots::bucket(case.new).is_some() => {
            IN_PLACE.note(MORE_MEMBERS)
        }
        _ if case.is("role options.private_ips") && is_alone => RESTORE,
        _ if case.is("role") => REBUILD,
        Impact::Rolling if is_alone => RESTORE,
        Impact::Rolling => REBUILD,
        _ => effect,
    })
}
