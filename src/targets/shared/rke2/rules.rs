//! Rules for every cluster that installs RKE2 from cloud-init.

use super::bootstrap::{SCRIPT, TEMPLATE, applies_to, is_on};
use super::options::{API_NAMES, CLOUD_INIT_FILE, CLUSTER_DOMAIN, CNI, SNAPSHOT_HOURS, SNAPSHOTS_KEPT};
pub use super::taints::RULE as SERVER_TAINT;
use crate::check::kit::*;
use crate::check::spelling::{Spelling, is_domain};
use crate::design::version::Version;

const RKE2: &str = "RKE2 documentation";
pub const DOMAIN: Spelling =
    Spelling { max: 253, fits: is_domain, takes: "dotted parts of lower-case letters, digits and inner hyphens" };

pub const SERVER_SIZE: Rule = Rule::warning(
    "rke2-server-size",
    RKE2,
    server_size,
    "An RKE2 server needs 2 CPUs and 4 GB, and more as the cluster grows.",
);
pub const VERSION: Rule = Rule::error(
    "rke2-version",
    RKE2,
    version,
    "Nodes made months apart must install the same release, so the export pins a full RKE2 version.",
);
pub const NAMES: Rule =
    Rule::error("rke2-names", RKE2, names, "The cluster's domain and the API's names go into DNS and certificates.");
pub const CLOUD_INIT: Rule = Rule::error(
    "cloud-init-file",
    FORMAT,
    cloud_init,
    "Terraform hands this file to every VM, so it must be a file of yours inside the module, and never state or variables.",
);
pub const NOT_INSTALLED: Rule = Rule::warning(
    "not-bootstrapped",
    FORMAT,
    not_installed,
    "Some settings reach nodes only through the export's own cloud-init.",
);

fn server_size(cluster: &Cluster, report: &mut Report) {
    let groups = &cluster.design.groups;
    let workers: u64 = groups.iter().filter(|group| !group.role.is_server()).map(Group::max_nodes).sum();
    let (cpus, gb) = match workers {
        0..=225 => (2, 4),
        226..=450 => (4, 8),
        451..=1300 => (8, 16),
        _ => (16, 32),
    };
    for group in groups.iter().filter(|group| group.role.is_server() && applies_to(cluster, group)) {
        let Some(has) = cluster.placement(group).hardware else { continue };
        if has.vcpu < cpus || has.memory_mib < gb * 1024 {
            report.at(group.path("machine"), "The machine is too small for a server").because(format!(
                "It has {} and {} GB. With up to {}, RKE2 asks for {cpus} and {gb} GB; with less, the API stalls under load.",
                counted(has.vcpu, "CPU"),
                has.memory_mib as f64 / 1024.0,
                counted(workers, "worker")
            ));
        }
    }
}

fn version(cluster: &Cluster, report: &mut Report) {
    let (design, catalog) = (&cluster.design, &cluster.catalog);
    for (path, text) in design.written_versions().into_iter().filter(|_| is_on(cluster)) {
        let Some(Version { minor, patch, build }) = Version::parse(text) else { continue };
        let is_pinned = match (patch, build.strip_prefix("+rke2r")) {
            (None, _) => catalog.release(minor).is_some_and(|release| release.pinned.is_some()),
            (_, Some(revision)) => revision.bytes().all(|byte| byte.is_ascii_digit()) && !revision.is_empty(),
            _ => build.is_empty(),
        };
        if !is_pinned {
            let of_group = path.group_index().is_some();
            let finding = report
                .at(path, format!("No RKE2 release is known for {}", quoted(text)))
                .because(format!("Nodes install one exact release. Give it in full, as v1.{minor}.PATCH+rke2r1."));
            match of_group {
                true => finding.offer_removal("Follow the cluster"),
                false => finding.offer_text(catalog.oldest_supported().as_deref()),
            };
        }
    }
}

fn names(cluster: &Cluster, report: &mut Report) {
    let options = cluster.design.options();
    DOMAIN.check(
        report,
        Design::option_path(&CLUSTER_DOMAIN),
        "Cluster domain",
        options.text(&CLUSTER_DOMAIN).unwrap_or_default(),
    );
    for (position, name) in options.texts(&API_NAMES).iter().enumerate() {
        if !name.strip_prefix("*.").is_some_and(is_domain) {
            DOMAIN.check(report, Design::option_path(&API_NAMES).index(position), "Host name", name);
        }
    }
}

fn cloud_init(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        let Some(file) = group.options().text(&CLOUD_INIT_FILE) else { continue };
        let Some(detail) = crate::check::files::refusal(file, &[SCRIPT, TEMPLATE]) else { continue };
        report
            .at(group.option_path(&CLOUD_INIT_FILE), format!("{} cannot be the cloud-init file", quoted(file)))
            .because(detail)
            .offer_value("cloud-init.yaml");
    }
}

fn not_installed(cluster: &Cluster, report: &mut Report) {
    let design = &cluster.design;
    let mut lost = |path: Path, label: &str, is_set: bool| {
        if is_set {
            report
                .at(path, format!("{label} will not reach nodes that you set up yourself"))
                .because("The export passes this on through its own cloud-init, which is not used. Set it in yours.");
        }
    };
    let mut own = design.groups.iter().filter(|group| !applies_to(cluster, group));
    lost(Path::of("access.ssh_keys"), "SSH keys", !design.access.ssh_keys.is_empty() && own.clone().next().is_some());
    for group in &mut own {
        lost(group.path("labels"), "Labels", !group.labels.is_empty());
        lost(group.path("taints"), "Taints", !group.taints.is_empty());
        lost(group.path("max_pods"), "The pod limit", group.max_pods.is_some());
        lost(group.path("kubernetes"), "The version", group.kubernetes.is_some());
        for (path, disk) in group.disks() {
            lost(path.key("mount"), "The mount", disk.mount.is_some());
        }
    }
    for field in [CLUSTER_DOMAIN, CNI, API_NAMES, SNAPSHOT_HOURS, SNAPSHOTS_KEPT] {
        lost(Design::option_path(&field), field.label, !is_on(cluster) && design.options().changes(&field));
    }
}
