//! The nearest machine that the new zones sell.

use super::Draft;
use crate::catalog::{Catalog, MachineType, Size};
use crate::cluster::Cluster;
use crate::cluster::layout::Hardware;
use crate::design::field::{Field, fields_of};
use crate::design::{Group, Machine, Shape};
use crate::text::gib;

/// What stands in for a machine of unknown size.
const ORDINARY: Hardware = Hardware { vcpu: 4, memory_mib: 16 * 1024, gpus: 0.0, arm: false };

#[derive(Clone)]
struct Spec<'a> {
    machine: Machine,
    hardware: Hardware,
    gpu_model: &'a str,
    shares_cores: bool,
    month: Option<f64>,
}

/// Gives a group of `source` its machine and zones in the draft. It moves to other zones sooner than lose its machine.
pub fn place(draft: &mut Draft, source: &Cluster, group: &Group, zones: Vec<String>) -> Machine {
    let catalog = draft.catalog.clone();
    let gpu_type = group.gpu.as_ref().and_then(|gpu| gpu.kind.as_deref());
    let name = group.machine.name();
    let is_listed = catalog.machine(name).is_some() || catalog.platform(name).is_some();
    let kept = match is_listed {
        true => Some(selling(&catalog, name, gpu_type, &zones)).filter(|sold| sold.len() == zones.len()),
        false => (!draft.changes_cloud()).then(|| zones.clone()),
    };
    let (machine, sold) = match kept {
        Some(sold) => {
            for field in tied_options(draft) {
                let (sold, lacking): (Vec<_>, Vec<_>) =
                    group.options().texts(field).into_iter().partition(|it| !catalog.lacks(it));
                if !lacking.is_empty() {
                    draft.set(group.option_path(field), sold, "The others are not sold there.");
                }
            }
            (group.machine.clone(), sold)
        }
        None => {
            let wanted = spec_of(source, group);
            match nearest(&catalog, &wanted, group.spot, &zones) {
                Some((found, sold)) => (replace(draft, source, group, &wanted, found), sold),
                None => (group.machine.clone(), zones.clone()),
            }
        }
    };
    let why = match () {
        () if sold != zones => "These zones sell its machine.",
        () if sold.len() < group.zones.len() => "The region has fewer zones. The totals stay.",
        () => "",
    };
    draft.set(group.path("zones"), sold, why);
    machine
}

/// Where Karpenter cannot run, a pool becomes a group of what it would launch. Whether that happened.
pub fn count_pool(draft: &mut Draft, group: &Group) -> bool {
    if draft.target.facts.launcher.is_some() {
        return false;
    }
    let why = "There is no Karpenter here, so this is what the pool would launch.";
    draft.remove(group.path("karpenter"), why);
    draft.set(group.path("machine"), group.machine.to_value(), why);
    draft.set(group.path("nodes"), group.nodes, why);
    draft.set(group.path("autoscaling"), serde_json::json!({"min": 0, "max": group.max_nodes()}), why);
    true
}

fn tied_options(draft: &Draft) -> impl Iterator<Item = &'static Field> + use<> {
    fields_of(draft.target.facts.dialect.group_options).filter(|field| field.follows_machine)
}

fn replace(draft: &mut Draft, source: &Cluster, group: &Group, wanted: &Spec, found: Spec) -> Machine {
    let is_known = source.placement(group).hardware.is_some();
    let why = match found.hardware {
        _ if !is_known => "The old machine's size is unknown, so check this one.",
        hardware if hardware.arm != wanted.hardware.arm => {
            "None is sold with the same architecture. Check your images."
        }
        hardware if hardware.gpus < wanted.hardware.gpus => "None is sold with as many GPUs.",
        _ => "The nearest that is sold there.",
    };
    let path = group.path("machine");
    draft.set(path.clone(), found.machine.to_value(), why);
    let from = if is_known { describe(wanted) } else { group.machine.to_string() };
    draft.collapse(&draft.spell(&path), Some(from), Some(describe(&found)));
    for field in tied_options(draft) {
        draft.remove(group.option_path(field), "They suited the old machine.");
    }
    match found.machine.shape().filter(|_| found.hardware.gpus > 0.0) {
        Some(_) => draft.set(group.path("gpu"), serde_json::json!({"count": found.hardware.gpus as u64}), ""),
        None => draft.remove(group.path("gpu"), "The machine type decides the GPUs."),
    }
    found.machine
}

fn describe(spec: &Spec) -> String {
    let Hardware { vcpu, memory_mib, gpus, arm } = spec.hardware;
    let share = spec.machine.shape().map(|shape| shape.core_fraction).filter(|share| *share < 100);
    let share = share.map(|share| format!(" at {share}%")).unwrap_or_default();
    let gpus = if gpus > 0.0 { format!(", {gpus} × {}", spec.gpu_model) } else { String::new() };
    let memory = gib(memory_mib);
    format!("{} ({vcpu} vCPU{share}, {memory}{}{gpus})", spec.machine.name(), if arm { ", Arm" } else { "" })
}

fn spec_of<'a>(source: &'a Cluster, group: &'a Group) -> Spec<'a> {
    let (catalog, name) = (&source.catalog, group.machine.name());
    let known = catalog.machine(name);
    let gpu_model = (group.gpu.as_ref().and_then(|gpu| gpu.kind.as_ref()))
        .or(known.and_then(|known| known.gpu_type.as_ref()))
        .or(catalog.platform(name).map(|platform| &platform.hardware));
    Spec {
        machine: group.machine.clone(),
        hardware: source.placement(group).hardware.unwrap_or(Hardware { gpus: group.gpu_count() as f64, ..ORDINARY }),
        gpu_model: gpu_model.map_or("GPU", String::as_str),
        shares_cores: known.is_some_and(|known| known.shared_core)
            || size_of(group).is_some_and(|size| size.core_fraction < 100),
        month: None,
    }
}

/// The zones that are not known to lack the hardware, with others of the region in place of those that do.
fn selling(catalog: &Catalog, name: &str, gpu: Option<&str>, zones: &[String]) -> Vec<String> {
    if catalog.lacks(name) {
        return Vec::new();
    }
    let sells = |zone: &&String| {
        catalog.sells(name, zone) != Some(false) && gpu.is_none_or(|gpu| catalog.sells_gpu(gpu, zone) != Some(false))
    };
    let mut spare = catalog.zones().iter().filter(|zone| !zones.contains(zone)).filter(sells);
    zones.iter().filter_map(|zone| Some(zone).filter(sells).or_else(|| spare.next())).cloned().collect()
}

fn on_sale(catalog: &Catalog, spot: bool) -> Vec<Spec<'_>> {
    let is_usable = |known: &&MachineType| !(known.deprecated || spot && known.no_spot);
    let types = catalog.cloud.machines.iter().filter(is_usable).map(|known| Spec {
        machine: Machine::Named(known.name.clone()),
        hardware: Hardware { vcpu: known.vcpu, memory_mib: known.memory_mib, gpus: known.gpus, arm: known.arm },
        gpu_model: known.gpu_type.as_deref().unwrap_or("GPU"),
        shares_cores: known.shared_core,
        month: catalog.machine_month(&known.name, false),
    });
    let mut all: Vec<_> = types.collect();
    for platform in &catalog.cloud.platforms {
        // A smaller share of a core is too little for a node's own services.
        all.extend(platform.sizes().filter(|size| size.core_fraction >= 50).map(|size| {
            let (cores, memory_gb, core_fraction) = (size.cores, size.memory_gb, size.core_fraction);
            let memory_mib = (memory_gb * 1024.0) as u64;
            Spec {
                machine: Machine::Shaped(Shape { platform: platform.id.clone(), cores, memory_gb, core_fraction }),
                hardware: Hardware { vcpu: cores, memory_mib, gpus: size.gpus as f64, arm: false },
                gpu_model: &platform.hardware,
                shares_cores: core_fraction < 100,
                month: catalog.shape_month(&platform.id, size, false),
            }
        }));
    }
    all
}

/// Of two that are equally near, the cheaper, and then the one that the catalogue prefers.
fn nearest<'a>(catalog: &'a Catalog, wanted: &Spec, spot: bool, zones: &[String]) -> Option<(Spec<'a>, Vec<String>)> {
    let rated = on_sale(catalog, spot).into_iter().filter_map(|spec| {
        let name = spec.machine.name();
        let sold = Some(selling(catalog, name, None, zones)).filter(|sold| !sold.is_empty() || zones.is_empty())?;
        let rank = catalog.cloud.choices.machines.iter().position(|prefix| name.starts_with(prefix));
        let drawbacks = [
            (rank.is_none() && spec.hardware.gpus == 0.0, 0.4),
            (sold != zones || zones.iter().any(|zone| catalog.sells(name, zone).is_none()), 0.2),
            (sold.len() < zones.len(), 2.0),
        ];
        // Rounded, so that a few MiB do not outweigh the price.
        let distance = (20.0 * (distance(wanted, &spec) + weigh(&drawbacks))).round();
        Some(((distance, spec.month.unwrap_or(f64::MAX), rank), spec, sold))
    });
    let (_, spec, sold) = rated.reduce(|best, other| if other.0 < best.0 { other } else { best })?;
    Some((spec, sold))
}

fn weigh(drawbacks: &[(bool, f64)]) -> f64 {
    drawbacks.iter().filter(|(applies, _)| *applies).map(|(_, weight)| weight).sum()
}

/// In proportion. Falling short counts three times as much as having to spare.
fn distance(wanted: &Spec, other: &Spec) -> f64 {
    let gap =
        |wanted: f64, have: f64| if have < wanted { 3.0 * (wanted / have - 1.0) } else { have / wanted.max(0.1) - 1.0 };
    let (want, have) = (wanted.hardware, other.hardware);
    let both_have_gpus = want.gpus > 0.0 && have.gpus > 0.0;
    let drawbacks = [
        (want.arm != have.arm, 100.0),
        ((want.gpus > 0.0) != (have.gpus > 0.0), 1000.0),
        (both_have_gpus && chip(wanted.gpu_model) != chip(other.gpu_model), 0.6),
        (wanted.shares_cores != other.shares_cores, if other.shares_cores { 1.0 } else { 0.1 }),
    ];
    gap(want.vcpu as f64, have.vcpu as f64)
        + gap(want.memory_mib as f64, have.memory_mib as f64)
        + if both_have_gpus { 2.0 * gap(want.gpus, have.gpus) } else { 0.0 }
        + weigh(&drawbacks)
}

/// "t4" for nvidia-tesla-t4, for NVIDIA T4, and for "T4, 16 GB".
fn chip(model: &str) -> Option<String> {
    let mut words = model.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.find(|word| word.bytes().any(|byte| byte.is_ascii_digit())).map(str::to_ascii_lowercase)
}

pub fn size_of(group: &Group) -> Option<Size> {
    let Shape { cores, core_fraction, memory_gb, .. } = *group.machine.shape()?;
    Some(Size { cores, core_fraction, memory_gb, gpus: group.gpu_count() })
}
