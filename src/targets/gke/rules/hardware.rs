//! GPUs, local SSDs and Hyperdisk, which depend on the machine's family.

use super::super::{LOCAL_SSD_GB, default_hyperdisk_iops, options as o};
use super::{SOURCE, is_windows};
use crate::check::kit::*;

pub const GPU: Rule = Rule::error(
    "gke-gpu",
    SOURCE,
    gpus,
    "A and G machines come with their GPUs, N1 machines take some by attachment, and other families take none.",
);
pub const LOCAL_SSD: Rule = Rule::error(
    "gke-local-ssd",
    SOURCE,
    local_ssds,
    "From the third generation of machines on, the type fixes the number of local SSDs.",
);
pub const HYPERDISK: Rule = Rule::error(
    "gke-hyperdisk",
    SOURCE,
    hyperdisk,
    "A Hyperdisk's size bounds its IOPS, and its IOPS bound its throughput.",
);

/// The GPUs that attach to N1: each count, with the most vCPUs and GB that it allows.
const ATTACHED: &[(&str, &[[u64; 3]])] = &[
    ("nvidia-tesla-t4", &[[1, 48, 312], [2, 48, 312], [4, 96, 624]]),
    ("nvidia-tesla-p4", &[[1, 24, 156], [2, 48, 312], [4, 96, 624]]),
    ("nvidia-tesla-v100", &[[1, 12, 78], [2, 24, 156], [4, 48, 312], [8, 96, 624]]),
];

/// The vCPUs and MiB in a name such as `n2-custom-4-8192`, `custom-2-15360-ext` or `e2-custom-small-2048`.
pub fn custom_size(name: &str) -> Option<(u64, u64)> {
    let (family, size) = name.strip_suffix("-ext").unwrap_or(name).split_once("custom-")?;
    let (vcpu, mib) = size.split_once('-')?;
    let is_shared = family == "e2-" && ["micro", "small", "medium"].contains(&vcpu);
    let (vcpu, mib) = (if is_shared { 2 } else { vcpu.parse::<u16>().ok()? }, mib.parse::<u32>().ok()?);
    let is_real = ["", "n1-", "n2-", "n2d-", "n4-", "n4a-", "n4d-", "e2-", "g2-"].contains(&family);
    (is_real && vcpu > 0 && mib > 0 && mib % 256 == 0).then_some((vcpu.into(), mib.into()))
}

pub fn size(cluster: &Cluster, group: &Group) -> Option<(u64, u64)> {
    let known = cluster.catalog.machine(group.machine.name());
    known.map(|known| (known.vcpu, known.memory_mib)).or_else(|| custom_size(group.machine.name()))
}

fn family(group: &Group) -> &str {
    match group.machine.name().split('-').next().unwrap_or_default() {
        "custom" => "n1",
        family => family,
    }
}

fn gpus(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        let name = group.machine.name();
        let built_in =
            cluster.catalog.machine(name).and_then(|known| Some((known.gpu_type.as_ref()?, known.gpus.ceil() as u64)));
        let has_gpus = built_in.is_some() || group.gpu.is_some();
        if has_gpus && is_windows(group) {
            report
                .at(group.option_path(&o::IMAGE_TYPE), "A Windows pool cannot have GPUs")
                .because("GKE refuses the pool.")
                .offer_removal("Use Container-Optimized OS");
        }
        if !has_gpus && group.options().changes(&o::GPU_PARTITION) {
            report.idle(group.option_path(&o::GPU_PARTITION), o::GPU_PARTITION.label, "The pool has no GPUs.");
        }
        let Some(gpu) = &group.gpu else { continue };
        let Some(size) = size(cluster, group) else { continue };
        match built_in {
            Some((kind, count)) if gpu.count != count || gpu.kind.as_ref().is_some_and(|given| given != kind) => {
                report
                    .at(group.path("gpu"), format!("{name} comes with {count} × {kind}"))
                    .because("The type fixes its GPUs, and any others are refused.")
                    .offer_removal("Use the machine's own");
            }
            Some(_) => {}
            None if family(group) == "n1" => attached(cluster, report, group, size),
            None if family(group) == "g2" => {}
            None => {
                report
                    .at(group.path("gpu"), format!("{name} takes no GPUs"))
                    .because("They attach only to N1 machines, and come built into the A and G families.")
                    .offer_removal("Remove the GPUs");
            }
        }
    }
}

fn attached(cluster: &Cluster, report: &mut Report, group: &Group, (vcpu, mib): (u64, u64)) {
    let (kind, count) = (group.gpu.as_ref().and_then(|gpu| gpu.kind.as_deref()).unwrap_or_default(), group.gpu_count());
    let base = kind.strip_suffix("-vws").unwrap_or(kind);
    let Some((_, counts)) = ATTACHED.iter().find(|(known, _)| *known == base) else {
        let summary = if kind.is_empty() {
            "The GPU needs a type".into()
        } else {
            format!("{} does not attach to N1", quoted(kind))
        };
        report
            .at(group.path("gpu.type"), summary)
            .because(format!(
                "N1 machines take {}; the pool is refused otherwise.",
                listed(ATTACHED.iter().map(|(known, _)| known), "or")
            ))
            .offer_value(nearest(kind, ATTACHED.iter().map(|(known, _)| *known)).unwrap_or(ATTACHED[0].0));
        return;
    };
    let fitting: Vec<_> =
        counts.iter().filter(|[_, cpus, gb]| vcpu <= *cpus && mib <= gb * 1024).map(|[count, ..]| *count).collect();
    if let Some(least) = fitting.first().filter(|_| !fitting.contains(&count)) {
        report
            .at(group.path("gpu.count"), format!("{count} × {kind} does not suit this machine"))
            .because(format!(
                "With {vcpu} vCPUs and {} GB it takes {}, so the VMs may be refused.",
                mib / 1024,
                listed(&fitting, "or")
            ))
            .at_most(Warning)
            .offer_value(*fitting.iter().find(|fits| **fits > count).unwrap_or(least));
    }
    let lacking: Vec<_> =
        group.zones.iter().filter(|zone| cluster.catalog.sells_gpu(base, zone) == Some(false)).collect();
    if !lacking.is_empty() {
        report
            .at(group.path("gpu.type"), format!("{kind} is not sold in {}", listed(lacking, "or")))
            .because("Unless that has changed since the catalogue, nodes there cannot be made.")
            .at_most(Warning);
    }
}

fn local_ssds(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        for field in [&o::EPHEMERAL_SSDS, &o::LOCAL_SSDS] {
            let Some(count @ 1..) = group.options().count(field) else { continue };
            let Some(known) = cluster.catalog.machine(group.machine.name()) else { continue };
            let (family, fixed) = (family(group), known.local_ssd_gb / LOCAL_SSD_GB);
            // Z3's Titanium SSDs are larger, so their count does not follow from the total.
            let is_fixed = family.as_bytes().get(1) >= Some(&b'3') && !["g4", "m3", "z3"].contains(&family);
            if count != fixed && (is_fixed || ["e2", "t2a", "t2d"].contains(&family)) {
                report
                    .at(
                        group.option_path(field),
                        format!("{} does not take {}", known.name, counted(count, "local SSD")),
                    )
                    .because(format!("The type has {fixed}, and a pool that asks for another number is refused."))
                    .at_most(if is_fixed && fixed == 0 { Error } else { Warning })
                    .offer_value(fixed);
            }
        }
    }
}

fn hyperdisk(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| group.boot_disk.kind == "hyperdisk-balanced") {
        let disk = &group.boot_disk;
        let (most, iops) =
            ((500 * disk.size_gb).clamp(3_000, 160_000), disk.iops.unwrap_or(default_hyperdisk_iops(disk)));
        let (low, high) = ((iops / 256).max(140), (iops / 4).min(2_400));
        if iops > most && disk.iops.is_some() {
            let finding = report
                .at(
                    group.path("boot_disk.iops"),
                    format!("{} IOPS are too many for {} GB", grouped(iops), disk.size_gb),
                )
                .because(format!("At 500 for each GB, more than {} are refused.", grouped(most)));
            if disk.throughput_mibps.is_none() {
                finding.offer_value(most);
            }
        } else if let Some(given) = disk.throughput_mibps.filter(|given| iops >= 3_000 && !(low..=high).contains(given))
        {
            report
                .at(
                    group.path("boot_disk.throughput_mibps"),
                    format!("{given} MiB/s does not suit {} IOPS", grouped(iops)),
                )
                .because(format!("With those IOPS, anything outside {low} to {high} MiB/s is refused."))
                .offer_value(given.clamp(low, high));
        }
    }
}
