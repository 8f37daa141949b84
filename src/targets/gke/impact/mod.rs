//! What a change does to a GKE cluster.

mod pool;

use super::export::{location, secrets};
use super::options as o;
use crate::cluster::views::makes_nat;
use crate::design::field::Field;
use crate::diff::effect::*;
use crate::diff::judge::minors_raised;
use crate::targets::shared::takeover::record;

const RECREATE: Effect = ROLLING.rebuilding().note("The pool stays, and GKE makes its nodes again.");

pub static IMPACTS: Impacts = Impacts {
    cluster: &[
        ("kubernetes", ROLLING.note("The apply upgrades the control plane. Pools follow when GKE auto-upgrades them.")),
        ("network.cidr network.subnets network.pods network.services control_plane.zones", REPLACE_CLUSTER),
        ("access.api", IN_PLACE),
        ("access.ssh_keys", REPLACE_GROUP.note("The keys are in each pool's metadata.")),
        (
            "options.encrypt_secrets options.secrets_kms_key",
            IN_PLACE.note("GKE encrypts every Secret anew. Keep any earlier key usable until it has finished."),
        ),
    ],
    group: &[
        ("role schedulable", REFUSED.note("GKE has only workers.")),
        ("gpu spot max_pods", REPLACE_GROUP),
        ("machine boot_disk kubernetes tags", RECREATE),
        (
            "options.image_type options.image_streaming options.gvnic options.workload_metadata options.sysctls \
             options.cpu_manager_policy options.cpu_cfs_quota options.cpu_cfs_quota_period",
            RECREATE,
        ),
        ("labels taints", IN_PLACE),
        ("options.adopted_settings", record::EDITED),
    ],
    judge: |case, effect| match case.groups {
        Some((old, new)) => pool::judge(case, old, new, effect),
        None => judge_cluster(case, effect),
    },
    membership: |_, _, effect| effect,
};

const KEEPS_RANGE: Effect = Effect::manual(&[
    "To go on with the range that the cluster has, put the setting back.",
    "Otherwise apply with -replace=google_container_cluster.main, which makes a new, empty cluster.",
])
.note("An apply changes nothing: a cluster keeps its ranges for life.")
.erasing();

const KEEPS_EXCLUSIONS: Effect = Effect::manual(&[
    "First apply the design without its exclusions but with maintenance_start.",
    "Then remove maintenance_start, and apply again.",
])
.note("The provider leaves exclusions in force when the window goes with them.");

const GIVES_UP_KEY: Effect = Effect::manual(&[
    "Before the apply, run gcloud container clusters update CLUSTER with --disable-database-encryption, or with \
     --database-encryption-key=KEY for the new key.",
    "Wait until gcloud container clusters describe shows that databaseEncryption has settled, then apply.",
])
.note("The apply withdraws GKE's use of the export's key, which it needs until every Secret is rewritten.");

fn judge_cluster(case: &Case, effect: Effect) -> Option<Effect> {
    if !case.old.design.makes_cluster() && !case.new.design.makes_cluster() {
        return Some(of_existing_cluster(case, effect));
    }
    let (old, new) = (case.old.design.options(), case.new.design.options());
    let stays_named = |keys, field: &Field| case.is(keys) && old.changes(field) && new.changes(field);
    if case.keeps("network.nat", makes_nat)
        || stays_named("network.pods", &o::PODS_RANGE_NAME)
        || stays_named("network.services", &o::SERVICES_RANGE_NAME)
        || stays_named("options.encrypt_secrets", &o::SECRETS_KEY)
    {
        return None;
    }
    let only_widens = || {
        case.moved_subnets()
            .all(|(old, new)| old.id == new.id && old.range.zip(new.range).is_some_and(|(old, new)| new.contains(&old)))
    };
    Some(if case.is("network.cidr network.subnets") && only_widens() {
        IN_PLACE
    } else if case.is("control_plane.zones") && location(case.old) == location(case.new) {
        IN_PLACE.note("An apply changes nothing: Google places a regional control plane, and pools keep their zones.")
    } else if minors_raised(case).is_some_and(|minors| minors < 0) {
        IN_PLACE.note("The version is a minimum, so the cluster stays at the one that it has.")
    } else if removes(case, "options.master_cidr options.pods_range_name options.services_range_name") {
        KEEPS_RANGE
    } else if removes(case, "options.maintenance_exclusions") && !new.changes(&o::MAINTENANCE_START) {
        KEEPS_EXCLUSIONS
    } else if case.is("options.encrypt_secrets options.secrets_kms_key") {
        match (secrets::makes_key(case.old), secrets::makes_key(case.new)) {
            (true, false) => GIVES_UP_KEY,
            _ if secrets::is_encrypted(case.new) => effect,
            _ => IN_PLACE.note("GKE decrypts every Secret. Keep the key usable until it has finished."),
        }
    } else {
        effect
    })
}

/// The export holds only pools and their accounts.
fn of_existing_cluster(case: &Case, effect: Effect) -> Effect {
    let names_accounts = || case.new.design.groups.iter().any(|group| !group.options().changes(&o::SERVICE_ACCOUNT));
    if case.is("name") && names_accounts() {
        REPLACE_GROUP.note("It names the accounts that the export creates, so each pool that uses one is replaced.")
    } else if case.is("control_plane.zones") && location(case.old) != location(case.new) {
        REPLACE_GROUP.note("That is another cluster, so every pool is replaced.")
    } else if case.is("name kubernetes network control_plane access.api access.api_cidrs access.ssh_cidrs options") {
        IN_PLACE.note("An apply changes nothing: the export does not manage an existing cluster.")
    } else {
        effect
    }
}

/// Whether the setting is one of `keys`, and the new design leaves it out.
fn removes(case: &Case, keys: &str) -> bool {
    case.is(keys) && case.to.is_null()
}
