//! What a change does to an AKS cluster, where a plan shows a rotation as an update.

use super::options::LTS;
use super::pools;
use crate::cluster::views::makes_nat;
use crate::design::Group;
use crate::design::field::Impact;
use crate::diff::effect::*;
use crate::diff::judge::minors_raised;
use crate::targets::shared::takeover::record;

const ROTATION: Effect = REPLACE_GROUP.note(
    "The plan shows an update, but the provider deletes the pool and makes it again, by way of a temporary one. Every \
     pod moves twice, and no node is drained.",
);
const UPGRADE: Effect = ROLLING.rebuilding().note("One apply upgrades the control plane, then the pools.");
const REIMAGE: Effect = ROLLING.rebuilding().note("AKS drains and reimages the nodes, a few at a time.");
const TO_OVERLAY: Effect = Effect::manual(&[
    "Write out each group's max_pods, since another default would rotate every pool.",
    "Apply in a maintenance window: AKS reimages all pools at once.",
])
.rebuilding();
const NEW_POLICY_ENGINE: Effect =
    Effect::manual(&["Apply in a maintenance window: AKS reimages all pools at once."]).rebuilding();

pub static IMPACTS: Impacts = Impacts {
    cluster: &[
        ("kubernetes", UPGRADE),
        ("network.nat", IN_PLACE.note("The address that nodes are seen from changes, and their connections drop.")),
        ("network.cidr network.subnets network.services network.dns access.api access.ssh_keys", REPLACE_CLUSTER),
        ("network.pods", REPLACE_CLUSTER.note("AKS itself could widen the range, but the provider cannot.")),
        ("options.pod_network options.network_policy", REPLACE_CLUSTER),
        ("options.admin_group_ids", IN_PLACE.note("Signing in through Entra cannot be switched off again.")),
    ],
    group: &[
        ("role schedulable", REFUSED.note("AKS has only workers.")),
        ("machine zones max_pods boot_disk options.host_encryption options.fips", ROTATION),
        ("spot", REPLACE_GROUP),
        ("kubernetes options.os_sku", REIMAGE),
        ("labels taints tags", IN_PLACE),
        ("options.adopted_settings", record::EDITED),
    ],
    judge: |case, effect| match case.groups {
        Some((old, new)) => of_group(case, old, new, effect),
        None => of_cluster(case, effect),
    },
    membership: |old, group, effect| match pools::is_default(&old.design, group) {
        true => REPLACE_CLUSTER.note("The default pool is a part of the cluster's resource."),
        false => effect,
    },
};

fn of_cluster(case: &Case, effect: Effect) -> Option<Effect> {
    let (old, new) = (&case.old.design, &case.new.design);
    if !old.makes_cluster() && !new.makes_cluster() {
        return Some(match () {
            _ if case.is("network.subnets.*.id") => ROTATION,
            _ if case.is("options.resource_group") => REPLACE_GROUP.note("That is another cluster."),
            _ if case.is("name network access options") => {
                IN_PLACE.note("An apply changes nothing: the export does not manage an existing cluster.")
            }
            _ => effect,
        });
    }
    let keeps_subnet = || case.moved_subnets().next().is_none();
    Some(match () {
        _ if case.is("network.nat") && !makes_nat(case.old) && !makes_nat(case.new) => return None,
        _ if case.is("network.cidr network.subnets") && keeps_subnet() => IN_PLACE,
        _ if case.is("options.pod_network") && *case.to == "overlay" => TO_OVERLAY,
        _ if case.is("options.network_policy") && (*case.from == "none" || *case.to == "cilium") => NEW_POLICY_ENGINE,
        _ if case.is("options.network_policy") && *case.to == "none" && *case.from != "cilium" => {
            REFUSED.note("The apply succeeds, but the provider leaves the policy engine in place.")
        }
        _ if case.is("options.admin_group_ids") && case.to.as_array().is_some_and(Vec::is_empty) => {
            REFUSED.note("Signing in through Entra cannot be switched off again.")
        }
        _ if minors_raised(case).is_some_and(|minors| minors > 1) && old.options().flag(&LTS) => {
            UPGRADE.note("With long-term support a cluster may skip minors. az aks get-upgrades lists those on offer.")
        }
        _ => effect,
    })
}

fn of_group(case: &Case, old: &Group, new: &Group, effect: Effect) -> Option<Effect> {
    let is_default = pools::is_default(&case.old.design, old);
    Some(match () {
        _ if case.group_keeps("max_pods", |cluster, group| cluster.placement(group).max_pods) => return None,
        _ if case.is("id") && is_default => REPLACE_CLUSTER.note("It names the default pool."),
        _ if case.is("taints") && is_default => ROTATION,
        _ if case.is("autoscaling zones") && pools::is_split(old) != pools::is_split(new) => {
            REPLACE_GROUP.note("Equal limits take a pool for each zone, so the pools are others.")
        }
        // The default pool stands for the first zone, so it moves when that does.
        _ if case.is("zones")
            && pools::is_split(new)
            && (!is_default || old.zones.iter().min() == new.zones.iter().min()) =>
        {
            match case.drops_a_zone() {
                true => Effect::of(Impact::Remove).note("The zone's pool is deleted."),
                false => IN_PLACE.note("Nodes never move: the zone gets a pool of its own."),
            }
        }
        _ if minors_raised(case).is_some_and(|minors| minors < 0) => {
            REFUSED.note("A pool cannot go back to an earlier minor.")
        }
        _ => effect,
    })
}
