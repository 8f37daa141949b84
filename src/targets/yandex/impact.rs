//! What a change does on Yandex Cloud, where a plan says "update" whatever the instance group then does to its VMs.

use super::api::private_listener;

use super::export::instance_group::{image_family, max_deleting, name, strategy};
use super::{has_target_group, options as o};
use crate::design::Group;
use crate::design::field::Impact;
use crate::diff::effect::*;
use crate::targets::shared::rke2::{bootstrap, impact as rke2};
use crate::targets::shared::yandex::{LABELS_STAY, loses_last_label};

const RESTART: Effect = ROLLING.note("The plan shows an update, but the group restarts its VMs.");
const REBUILD: Effect = ROLLING.rebuilding().note("The plan shows an update, but the group makes its VMs again.");
const CLOUD_INIT: Effect =
    ROLLING.note("The group restarts its VMs, but cloud-init runs once, so only VMs made afterwards get the change.");

const STOP_EACH: &[&str] = &[
    "Apply.",
    "Stop one VM. If the change makes it again, first run kubectl delete node on it.",
    "Wait until the group has updated it and its node is Ready, and repeat for the next.",
];
const NEW_HOSTNAMES: Effect = Effect::manual(&[
    "Apply.",
    "Run kubectl delete node on one VM, delete the VM, wait until its successor is Ready, and repeat for the next.",
])
.rebuilding();
const NEW_FAMILY: Effect = Effect::manual(&["Set the group's image_id option to an image of the new family."])
    .note("A group keeps the image that it was created with.");
const API_TYPE: Effect = Effect::manual(&[
    "Apply with -replace=yandex_lb_network_load_balancer.api. The API is out of reach from outside meanwhile.",
    "On each server in turn, add the API's new address to tls-san in /etc/rancher/rke2/config.yaml and restart RKE2.",
    "Fetch the kubeconfig again.",
])
.note("The plan shows an update, but the provider cannot change a balancer's type.")
.reaching(|group| group.role.is_server());
const SHRINK_BY_HAND: Effect =
    Effect::manual(&["Apply.", "Drain and stop each VM that is to go, and run kubectl delete node on it."])
        .note("With the opportunistic strategy, the group deletes a VM only once you stop it.");
const REBUILD_ONLY_MEMBER: Effect = Effect::manual(&[
    "Save a snapshot with sudo rke2 etcd-snapshot save, and copy it off the VM.",
    "Grow etcd to three members in an apply of its own, and wait until all are Ready.",
    "Apply this change, and take the VMs one at a time: kubectl delete node, delete the VM, wait for its successor.",
])
.note("The only etcd member may be made again with an empty disk, and would then found a new cluster.")
.rebuilding()
.erasing();

pub static IMPACTS: Impacts = Impacts {
    cluster: &[
        (
            "name network.cidr network.subnets network.pods network.services network.dns options.cni options.cluster_domain",
            rke2::FIXED_AT_BIRTH,
        ),
        ("kubernetes", rke2::UPGRADE),
        ("access.api", API_TYPE),
        ("options.api_names options.api_address", rke2::API_NAMES),
        ("access.ssh_keys", CLOUD_INIT),
        ("options.etcd_snapshot_hours options.etcd_snapshots_kept", rke2::SERVER_CONFIG),
    ],
    group: &[
        ("role gpu", REPLACE_GROUP),
        ("kubernetes", rke2::UPGRADE),
        ("schedulable max_pods labels taints data_disks.*.mount options.cloud_init_file", CLOUD_INIT),
        ("machine", RESTART),
        ("spot boot_disk data_disks options.image_id options.data_disk_description", REBUILD),
        ("tags", IN_PLACE),
        ("zones", IN_PLACE.note("Nodes never move: some are deleted, and others created. The rest may restart.")),
        ("options.hostname", NEW_HOSTNAMES),
        ("options.image_family", NEW_FAMILY),
    ],
    judge,
    membership: |old, group, effect| match group.role.is_server() && bootstrap::is_on(old) {
        true => effect.rebuilding().reaching(may_be_remade).note(
            "Every group's cloud-init lists the servers, so the other groups restart their VMs too. One with max_surge \
             above 0 may make new VMs instead.",
        ),
        false => effect,
    },
};

fn judge(case: &Case, effect: Effect) -> Option<Effect> {
    if rke2::spells_out_a_default(case) || changes_no_resource(case) {
        return None;
    }
    let Some((old, new)) = case.groups else {
        let is_used = |zone: &String| case.old.layout.zones.contains(zone);
        let spares_nodes = !case.moved_subnets().any(|(subnet, _)| is_used(&subnet.place));
        return Some(match effect.impact {
            _ if case.is("network.cidr network.subnets") && spares_nodes => IN_PLACE,
            _ if loses_last_label(case) => LABELS_STAY,
            Impact::Rolling => on_every_group(case, effect),
            _ => effect,
        });
    };
    let effect = on_group(case, old, new, effect);
    let holds_all_state = rke2::reaches_the_only_member(case);
    Some(match effect.impact {
        _ if !holds_all_state => effect,
        Impact::ReplaceGroup => effect.erasing(),
        _ if effect.rebuilds => REBUILD_ONLY_MEMBER,
        _ => effect,
    })
}

/// With room to grow, a group that does not wait may make a new VM where a restart would have done.
fn may_be_remade(group: &Group) -> bool {
    group.max_surge > 0 && !waits(group)
}

fn waits(group: &Group) -> bool {
    strategy(group) == "opportunistic"
}

/// New cloud-init for all groups does to each what it would do to that group alone.
fn on_every_group(case: &Case, effect: Effect) -> Effect {
    let groups = || case.new.design.groups.iter();
    if rke2::reaches_the_only_member(case) && groups().any(|group| group.role.runs_etcd() && may_be_remade(group)) {
        return REBUILD_ONLY_MEMBER;
    }
    let effect = if groups().any(may_be_remade) { effect.rebuilding().reaching(may_be_remade) } else { effect };
    match groups().any(waits) {
        true => Effect { impact: Impact::Manual, steps: STOP_EACH, ..effect }.note(
            "A group with the opportunistic strategy changes a VM only once you stop it; the others restart theirs. \
             Cloud-init edits reach only VMs made afterwards.",
        ),
        false => effect,
    }
}

fn on_group(case: &Case, old: &Group, new: &Group, effect: Effect) -> Effect {
    let waits = waits(new);
    match effect.impact {
        _ if rke2::takes_servers_away(case) => rke2::REMOVE_SERVERS,
        _ if waits && case.nodes_lost() > 0 => SHRINK_BY_HAND,
        _ if case.is("options.image_id") && !new.options().changes(&o::IMAGE_ID) => NEW_FAMILY,
        _ if case.is("role") && has_target_group(old) == has_target_group(new) => {
            NEW_HOSTNAMES.note("Cloud-init runs once, so a VM keeps the role that it was created with.")
        }
        Impact::Rolling if waits => Effect { impact: Impact::Manual, steps: STOP_EACH, ..effect }
            .note("The group changes a VM only once you stop it. Cloud-init edits reach only VMs made afterwards."),
        Impact::Rolling if may_be_remade(new) => effect.rebuilding(),
        _ => effect,
    }
}

fn changes_no_resource(case: &Case) -> bool {
    const OF_TARGET_GROUP: &str =
        "options.target_group_name options.target_group_description options.max_opening_traffic_duration";
    case.keeps("options.api_address", |cluster| private_listener(cluster).map(|(_, address)| address))
        || case.group_keeps("options.strategy", |_, group| strategy(group).to_owned())
        || case.group_keeps("options.max_deleting", |_, group| max_deleting(group))
        || case.group_keeps("options.cloud_name", |cluster, group| name(cluster, group, &o::CLOUD_NAME))
        || case.group_keeps("options.target_group_name", |cluster, group| name(cluster, group, &o::TARGET_GROUP_NAME))
        || case.group_keeps("options.target_group", |_, group| has_target_group(group))
        || case.group_keeps("options.image_family", |_, group| {
            group.options().text(&o::IMAGE_ID).unwrap_or(image_family(group)).to_owned()
        })
        || case.is(OF_TARGET_GROUP) && case.groups.is_some_and(|(_, group)| !has_target_group(group))
}
