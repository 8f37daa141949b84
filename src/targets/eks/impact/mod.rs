//! What a change does to an EKS cluster, whose groups have a node group in each zone.

mod existing;
mod pools;
mod sizes;

use super::options::{ADDON_VERSIONS, EBS_CSI, STORAGE_CLASS};
use super::{image, machines, minor};
use crate::cluster::Cluster;
use crate::design::Group;
use crate::design::field::Impact;
use crate::design::version::Version;
use crate::diff::effect::*;
use crate::diff::judge::minors_raised;
use crate::targets::shared::amazon::impact as amazon;

const ROLL: Effect = ROLLING.rebuilding().note("EKS drains and replaces the nodes, zone by zone.");
const UPGRADE: Effect = ROLL.note("One apply upgrades the control plane, then the add-ons and the groups.");
const NEW_GROUPS: Effect = REPLACE_GROUP.note("New node groups start at the design's size, then the old ones drain.");
const PREFIXES: Effect =
    Effect::manual(&["Apply.", "For each group, add a copy with another id, drain the old one, and remove it."]);
const POLICIES_OFF: Effect =
    Effect::manual(&["Delete every NetworkPolicy, which EKS requires first: kubectl get netpol -A.", "Apply."]);
const STORAGE_CLASS_OFF: Effect =
    Effect::manual(&["Apply.", "If EKS left the class behind: kubectl delete storageclass ebs-csi-default-sc."]);
const CATCH_UP_FIRST: Effect = Effect::manual(&[
    "Bring each group that is held behind to the cluster's present version, and apply.",
    "Raise kubernetes, and apply again.",
])
.rebuilding()
.note("EKS documents that it upgrades a cluster only when every node group is at the cluster's version.");
/// The provider sends a node group's version only when that changes.
const ROLL_LIFTS_HOLD: Effect = Effect::manual(&[
    "Wait until the held group may be upgraded, and remove its kubernetes in the same change.",
    "Apply. EKS drains and replaces the nodes, zone by zone.",
])
.rebuilding()
.note("EKS documents that this update also moves a held group to the cluster's version, which cannot be undone.");
const KEEPS_SPEED: Effect = Effect::manual(&[
    "On gp3, write the default in its place: iops 3000, throughput_mibps 125.",
    "For a type without this setting, add a copy of the group with another id, drain the old one, and remove it.",
])
.rebuilding()
.note("A launch template keeps a disk's speed when the export stops naming it.");

pub static IMPACTS: Impacts = Impacts {
    cluster: &[
        ("kubernetes", UPGRADE),
        ("network.subnets.*.public_cidr network.subnets.*.public_id", amazon::PUBLIC_SUBNET),
        ("network.subnets", REPLACE_GROUP),
        ("network.cidr network.services", REPLACE_CLUSTER),
        ("access.api", IN_PLACE),
        ("access.ssh_keys", ROLL),
        ("control_plane.zones", REFUSED.note("EKS keeps a cluster in the zones that it was created in.")),
        ("options.prefix_delegation", PREFIXES),
        ("options.hold_addons", IN_PLACE.note("Add-ons without an addon_versions entry move to today's default.")),
        ("options.addon_versions", IN_PLACE.note("The add-on's pods restart. Without an entry it gets EKS's default.")),
    ],
    group: &[
        ("role schedulable", REFUSED.note("EKS has only workers.")),
        ("machine spot options.ami_type options.alternative_machines options.os", NEW_GROUPS),
        ("data_disks.*.name", amazon::UNUSED_NAME),
        (
            "boot_disk data_disks kubernetes max_pods tags options.security_group_ids options.kms_key_id options.placement",
            ROLL,
        ),
        ("labels taints", IN_PLACE),
        ("karpenter.limits options.weight options.disruption_budget", pools::APPLIED),
        ("options.consolidation options.consolidate_after", pools::APPLIED),
        ("karpenter options.on_demand_fallback", pools::NARROWED),
        ("options.image_version options.expire_after options.termination_grace options.node_class", pools::DRIFT),
    ],
    judge,
    membership: pools::membership,
};

fn judge(case: &Case, effect: Effect) -> Option<Effect> {
    if let Some(effect) = pools::judge(case, effect) {
        return effect;
    }
    let same_minor = case.is("kubernetes") && case.from.as_str().map(minor) == case.to.as_str().map(minor);
    if same_minor
        || case.group_keeps("options.ami_type", |cluster, group| image::of(&cluster.catalog, group).to_owned())
        || case.group_keeps("options.alternative_machines", |_, group| machines(group).join(" "))
        || case.group_keeps("upgrade.max_unavailable", |_, group| group.max_unavailable.max(1))
        || case.keeps("options.default_storage_class", has_storage_class)
    {
        return None;
    }
    if let Some(effect) = existing::judge(case, effect) {
        return Some(effect);
    }
    match case.groups {
        Some(groups) => Some(of_group(case, groups, effect)),
        None => of_cluster(case, effect),
    }
}

fn of_cluster(case: &Case, effect: Effect) -> Option<Effect> {
    let has_held_group = |cluster: &Cluster| cluster.design.groups.iter().any(|group| is_behind(cluster, group));
    let is_off = *case.to == false;
    let effect = match () {
        _ if case.is("kubernetes") && effect.impact != Impact::Rolling => effect,
        _ if case.is("kubernetes") && has_held_group(case.old) => CATCH_UP_FIRST,
        _ if case.is("kubernetes") && case.new.design.options().changes(&ADDON_VERSIONS) => effect.note(
            "One apply upgrades the control plane, then the add-ons and the groups. Each of addon_versions must suit \
             the new minor.",
        ),
        _ if case.is("access.ssh_keys") && case.new.design.groups.iter().any(|group| stays_behind(case, group)) => {
            ROLL_LIFTS_HOLD
        }
        _ if case.is("kubernetes") && case.new.design.has_pools() => effect.note(pools::UPGRADE),
        _ if case.is("access.ssh_keys") && case.new.design.has_pools() => effect.note(pools::NEW_KEYS),
        _ if case.is("options.secrets_kms_key") && case.from.is_null() => IN_PLACE.note("This cannot be undone."),
        _ if case.is("options.secrets_kms_key") && !case.to.is_null() => REFUSED.note(
            "EKS keeps its first key. The apply succeeds without changing it, and takes that key out of the cluster's \
             role.",
        ),
        _ if case.is("options.network_policy") && is_off => POLICIES_OFF,
        _ if case.is("options.default_storage_class") && is_off => STORAGE_CLASS_OFF,
        _ if case.is("options.ebs_csi") && is_off => {
            effect.note("Volumes stay and are billed, but no pod can attach one any more.")
        }
        _ => amazon::on_network(case, effect)?,
    };
    // A node group is made before its forerunner goes, and Terraform extends that order to the cluster.
    let (old, new) = (&case.old.design, &case.new.design);
    Some(match effect.impact == Impact::ReplaceCluster && (&old.name, &old.region) == (&new.name, &new.region) {
        true => {
            effect.note("The new cluster is made first, and its name is taken. Destroy the old one, or change name.")
        }
        false => effect,
    })
}

fn of_group(case: &Case, (old, new): (&Group, &Group), effect: Effect) -> Effect {
    let is_replaced = identity(case.old, old) != identity(case.new, new);
    let is_speed = case.is("boot_disk.iops boot_disk.throughput_mibps data_disks.*.iops data_disks.*.throughput_mibps");
    match effect.impact {
        _ if is_speed && case.to.is_null() && old.id == new.id => KEEPS_SPEED,
        _ if case.is("nodes autoscaling zones") => sizes::judge(case, (old, new), is_replaced, effect),
        _ if minors_raised(case).is_some_and(|minors| minors < 0) => {
            REFUSED.note("A node group cannot go back to an earlier minor.")
        }
        Impact::Rolling if !is_replaced && stays_behind(case, new) => ROLL_LIFTS_HOLD,
        Impact::ReplaceGroup if is_behind(case.new, new) => {
            effect.note("The group is held behind, and EKS documents only the cluster's version for a new node group.")
        }
        _ => effect,
    }
}

/// What a node group cannot change.
fn identity<'a>(cluster: &Cluster, group: &'a Group) -> (&'a str, Vec<&'a str>, &'a str, bool) {
    (&group.id, machines(group), image::of(&cluster.catalog, group), group.spot)
}

fn has_storage_class(cluster: &Cluster) -> bool {
    [EBS_CSI, STORAGE_CLASS].iter().all(|field| cluster.design.options().flag(field))
}

fn group_minor(cluster: &Cluster, group: &Group) -> Option<u64> {
    Some(Version::parse(group.kubernetes.as_ref().unwrap_or(&cluster.design.kubernetes))?.minor)
}

fn is_behind(cluster: &Cluster, group: &Group) -> bool {
    group_minor(cluster, group).zip(cluster.version()).is_some_and(|(own, api)| own < api.minor)
}

/// Whether a group of the new design already runs, keeps its minor, and is behind the cluster.
fn stays_behind(case: &Case, group: &Group) -> bool {
    let before = case.old.design.groups.iter().find(|old| old.id == group.id);
    is_behind(case.new, group) && before.is_some_and(|old| group_minor(case.old, old) == group_minor(case.new, group))
}
