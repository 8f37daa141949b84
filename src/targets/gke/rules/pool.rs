//! A node pool's options.

use super::super::machine::family;
use super::super::{is_spot, is_windows, options as o};
use super::SOURCE;
use crate::check::kit::*;
use crate::check::spelling::{Pairs, Spelling};
use crate::design::field::Field;
use crate::text::is_alphanumeric;

pub const UPGRADE: Rule = Rule::warning(
    "gke-auto-upgrade",
    SOURCE,
    upgrade,
    "In a release channel GKE upgrades every pool, so a pool cannot be held at a version or opt out.",
);
pub const CONFLICT: Rule =
    Rule::error("gke-option-conflict", SOURCE, conflicts, "Some of a pool's options exclude or need each other.");
pub const TEXT: Rule = Rule::error(
    "gke-pool-option",
    SOURCE,
    texts,
    "Metadata, network tags, accounts and durations have set forms, some keys are GKE's own, and labels have a limit.",
);

fn upgrade(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        if !group.options().flag(&o::AUTO_UPGRADE) {
            report
                .at(group.option_path(&o::AUTO_UPGRADE), "Auto-upgrade is off in a release channel")
                .because("GKE is reported to refuse such a pool, and every new cluster has a channel.")
                .offer_removal("Switch it on");
        } else if let Some(version) = &group.kubernetes {
            report
                .at(group.path("kubernetes"), format!("Auto-upgrade will not hold the pool at {}", quoted(version)))
                .because("GKE upgrades it, and the next apply tries to take it back.")
                .offer_removal("Follow the cluster");
        }
    }
}

fn blue_green(cluster: &Cluster, group: &Group, report: &mut Report) {
    if group.upgrades_whole && cluster.design.get(&group.path("upgrade")).is_some() {
        report.idle(group.path("upgrade"), "upgrade", "A blue-green upgrade makes a whole second set of nodes.");
    }
    for field in [&o::BLUE_GREEN_BATCH, &o::BLUE_GREEN_SOAK] {
        if !group.upgrades_whole && group.options().changes(field) {
            report.idle(group.option_path(field), field.key, "It needs blue_green.");
        }
    }
}

fn conflicts(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        let options = group.options();
        blue_green(cluster, group, report);
        let (reservation, image) = (options.text(&o::RESERVATION), options.text(&o::IMAGE_TYPE));
        let is_specific = reservation == Some("SPECIFIC_RESERVATION");

        let conflicts: [(&Field, bool, &str, &str); 7] = [
            (&o::PREEMPTIBLE, group.spot, "spot", "A VM is one or the other, and GKE may refuse both."),
            (
                &o::RESERVATION,
                is_spot(group) && reservation != Some("NO_RESERVATION"),
                "spot or preemptible VMs",
                "They cannot use reserved capacity.",
            ),
            (
                &o::OWN_SERVICE_ACCOUNT,
                options.changes(&o::SERVICE_ACCOUNT),
                "service_account",
                "A pool has one account.",
            ),
            (&o::GVISOR, image != Some("COS_CONTAINERD"), "this image", "It needs Container-Optimized OS."),
            (&o::IMAGE_STREAMING, is_windows(group), "this image", "It needs a Linux image."),
            (&o::SOLE_TENANT_GROUP, is_spot(group), "spot or preemptible VMs", "They cannot run on sole-tenant hosts."),
            (
                &o::SOLE_TENANT_GROUP,
                ["e2", "t2a", "t2d", "c2d", "a4", "a4x"].contains(&family(group)),
                "this machine",
                "Its family has no sole-tenant hosts.",
            ),
        ];
        for (field, clashes, other, detail) in conflicts {
            if clashes && options.changes(field) {
                report
                    .at(group.option_path(field), format!("{} does not go with {other}", field.label))
                    .because(detail)
                    .at_most(Warning)
                    .offer_removal("Remove it");
            }
        }
        if is_specific && !options.changes(&o::RESERVATION_VALUES) {
            report
                .at(group.option_path(&o::RESERVATION), "A specific reservation needs a name")
                .because("The pool is refused without reservation_values.")
                .offer_removal("Remove it");
        }
        // The export writes these all the same, so removing one can replace the pool and is not a safe fix.
        for field in [&o::RESERVATION_KEY, &o::RESERVATION_VALUES] {
            if !is_specific && options.changes(field) {
                report
                    .at(group.option_path(field), format!("{} has no effect", field.label))
                    .because("It applies only to SPECIFIC_RESERVATION.")
                    .at_most(Warning)
                    .offer_removal("Remove it");
            }
        }
        if group.autoscaling.is_none() && options.changes(&o::LOCATION_POLICY) {
            report.idle(group.option_path(&o::LOCATION_POLICY), o::LOCATION_POLICY.label, "The pool has a fixed size.");
        }
    }
}

const METADATA: Pairs = Pairs {
    max: usize::MAX,
    key: Spelling {
        max: 127,
        fits: |key| !key.is_empty() && is_alphanumeric(key, "-_"),
        takes: "letters, digits, - and _",
    },
    value: Spelling::any(usize::MAX),
};
const RESERVED_METADATA: &[&str] = &[
    "cluster-location",
    "cluster-name",
    "cluster-uid",
    "common-psm1",
    "configure-sh",
    "containerd-configure-sh",
    "disable-address-manager",
    "enable-os-login",
    "gci-ensure-gke-docker",
    "gci-metrics-enabled",
    "gci-update-strategy",
    "install-ssh-psm1",
    "instance-template",
    "k8s-node-setup-psm1",
    "kube-env",
    "startup-script",
    "user-data",
    "user-profile-psm1",
    "windows-startup-script-ps1",
];
const SANDBOX_KEY: &str = "sandbox.gke.io/runtime";
const EMAIL: Spelling = Spelling {
    max: 254,
    fits: |text| text == "default" || text.contains('@') && is_alphanumeric(text, "@-_.:"),
    takes: "an account's email address",
};
const PERIOD: Spelling = Spelling {
    max: 20,
    fits: |text| {
        let units = [("ns", 1e6), ("us", 1e3), ("ms", 1.0), ("s", 1e-3)];
        let in_ms = |(unit, per_ms): (&str, f64)| Some(crate::text::decimal(text.strip_suffix(unit)?)? / per_ms);
        units.into_iter().filter_map(in_ms).any(|ms| (1.0..=1000.0).contains(&ms))
    },
    takes: "a duration from 1ms to 1s, such as 100ms",
};

fn texts(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        let options = group.options();
        if options.changes(&o::METADATA) {
            metadata(report, group);
        }
        for (position, tag) in options.texts(&o::NETWORK_TAGS).iter().enumerate() {
            Spelling::slug(63).check(report, group.option_path(&o::NETWORK_TAGS).index(position), "Network tag", tag);
        }
        for (field, spelling) in [(&o::SERVICE_ACCOUNT, EMAIL), (&o::CPU_CFS_PERIOD, PERIOD)] {
            if let Some(text) = options.text(field) {
                spelling.check(report, group.option_path(field), field.label, text);
            }
        }
        sandbox_key(report, group);
        let length: usize = group.labels.iter().map(|(key, value)| key.len() + value.len()).sum();
        if length > 1024 {
            report.at(group.path("labels"), "The labels are too long together").because(format!(
                "Their keys and values have {} characters, and more than 1,024 are refused.",
                grouped(length as u64)
            ));
        }
    }
}

fn sandbox_key(report: &mut Report, group: &Group) {
    let label = group.labels.contains_key(SANDBOX_KEY).then(|| group.path("labels").key(SANDBOX_KEY));
    let taint = group.taints.iter().position(|taint| taint.key == SANDBOX_KEY).map(|at| group.path("taints").index(at));
    for path in label.into_iter().chain(taint) {
        report
            .at(path, format!("{SANDBOX_KEY} is GKE's own key"))
            .because("GKE labels and taints gVisor nodes itself, and refuses a pool that names the key.")
            .offer_removal("Remove it");
    }
}

fn metadata(report: &mut Report, group: &Group) {
    let (path, metadata) = (group.option_path(&o::METADATA), group.options().pairs(&o::METADATA));
    METADATA.check(report, &path, "Metadata", &metadata);
    for key in metadata.keys().filter(|key| RESERVED_METADATA.contains(&key.as_str())) {
        report
            .at(path.key(key), format!("Metadata cannot hold {key}"))
            .because("GKE keeps that key for itself, and refuses the pool.")
            .offer_removal("Remove it");
    }
}
