//! Machine types and shapes, against the catalogue.

use itertools::Itertools;

use crate::catalog::Size;
use crate::check::kit::*;
use crate::design::{Machine, Shape};

pub const UNKNOWN: Rule = Rule::error(
    "unknown-machine",
    CATALOG,
    unknown,
    "A machine that the catalogue lacks is a slip, or newer than the data, and its size and price are unknown.",
);
pub const SHAPE: Rule =
    Rule::error("invalid-shape", CATALOG, shape, "A platform is sold only in set steps of cores, memory and GPUs.");
pub const NOT_SOLD: Rule =
    Rule::error("machine-not-in-zone", CATALOG, not_sold, "Nodes cannot be made in a zone that lacks their hardware.");
pub const DEPRECATED: Rule = Rule::warning(
    "restricted-machine",
    CATALOG,
    restricted,
    "A machine that is being withdrawn, or that an account has to ask for, may not be there when you apply.",
);

fn unknown(cluster: &Cluster, report: &mut Report) {
    let (catalog, cloud) = (&cluster.catalog, &cluster.catalog.cloud);
    // Trying a suggestion reads the whole design again.
    let mut trials = 0..4;
    for group in &cluster.design.groups {
        let (name, path) = (group.machine.name(), || group.path("machine"));
        let (path, near) = match (&group.machine, cloud.platforms.is_empty()) {
            (Machine::Named(_), false) => {
                report
                    .at(path(), format!("{} is not a shape", quoted(name)))
                    .because("This cloud sells cores and memory: give platform, cores and memory_gb.");
                continue;
            }
            (Machine::Shaped(_), true) => {
                report.at(path(), "The machine must be a type's name").because("This cloud has no platforms to shape.");
                continue;
            }
            (Machine::Shaped(_), _) if catalog.platform(name).is_none() => {
                (group.path("machine.platform"), nearest(name, cloud.platforms.iter().map(|known| known.id.as_str())))
            }
            (Machine::Named(_), _)
                if catalog.machine(name).is_none() && !(cluster.facts.limits.is_custom_machine)(name) =>
            {
                // Only types of the same family are worth the cost of comparing.
                let family = name.get(..2).unwrap_or_default();
                let kin = cloud
                    .machines
                    .iter()
                    .map(|known| known.name.as_str())
                    .filter(|known| known.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(family)));
                let boots =
                    |known: &&str| catalog.boot_disks(known).is_none_or(|types| types.contains(&group.boot_disk.kind));
                (path(), nearest(name, kin.filter(|known| known.len().abs_diff(name.len()) <= 2)).filter(boots))
            }
            _ => continue,
        };
        // A cloud spells its next machine as it does the others.
        let is_plausible = match cloud.machines.first().is_some_and(|known| known.name.contains('_')) {
            true => name.contains('_') && crate::text::is_alphanumeric(name, "-_"),
            false => !name.is_empty() && crate::text::is_lower(name, "-."),
        };
        if is_plausible && catalog.region.as_ref().is_some_and(|region| region.more_machines) {
            report
                .at(path, format!("{} is not checked", quoted(name)))
                .because("The catalogue has no list of this region's machines. Make sure that its zones sell it.")
                .at_most(Note);
            continue;
        }
        let near = near
            .filter(|near| trials.next().is_some() && !report.upsets_target(cluster, Edit::set(path.clone(), *near)));
        report
            .at(path, format!("{} is not in the catalogue", quoted(name)))
            .because(format!("Unless it is newer than the data of {}, no node can be made.", cloud.as_of))
            .at_most(if is_plausible { Warning } else { Error })
            .offer_text(near);
    }
}

fn shape(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        let (Some(shape), Some(platform)) = (group.machine.shape(), cluster.catalog.platform(group.machine.name()))
        else {
            continue;
        };
        let Shape { cores, core_fraction, memory_gb, .. } = *shape;
        let wanted = Size { cores, core_fraction, memory_gb, gpus: group.gpu_count() };
        if platform.sizes().any(|size| size == wanted) {
            continue;
        }
        // Narrows the sizes one part at a time; the first part that leaves none is at fault.
        type Part = (&'static str, &'static str, fn(&Size) -> f64);
        let parts: [Part; 4] = [
            ("gpu.count", "GPUs", |size| size.gpus as f64),
            ("machine.core_fraction", "percent of a core", |size| size.core_fraction as f64),
            ("machine.cores", "cores", |size| size.cores as f64),
            ("machine.memory_gb", "GB", |size| size.memory_gb),
        ];
        let mut sizes: Vec<_> = platform.sizes().collect();
        for (keys, unit, part) in parts {
            let sold: Vec<_> = sizes.iter().map(part).unique_by(|amount| amount.to_bits()).collect();
            sizes.retain(|size| part(size) == part(&wanted));
            if !sizes.is_empty() {
                continue;
            }
            let finding =
                report.at(group.path(keys), format!("{} is not sold with {} {unit} here", platform.id, part(&wanted)));
            let unit = if sold == [1.0] { unit.trim_end_matches('s') } else { unit };
            finding.because(format!(
                "With the rest of this shape it takes {} {unit}; anything else is refused.",
                listed(sold, "or")
            ));
            if let Some(Size { cores, core_fraction, memory_gb, gpus }) = platform.nearest(wanted) {
                let machine = Machine::Shaped(Shape { platform: platform.id.clone(), cores, memory_gb, core_fraction });
                let (gpu, title) = match gpus {
                    0 => (Edit::Remove(group.path("gpu")), format!("Use {machine}")),
                    _ => (Edit::set(group.path("gpu.count"), gpus), format!("Use {machine}, {}", counted(gpus, "GPU"))),
                };
                finding.offer(title, [Edit::Set(group.path("machine"), machine.to_value()), gpu]);
            }
            break;
        }
    }
}

fn not_sold(cluster: &Cluster, report: &mut Report) {
    let catalog = &cluster.catalog;
    for group in &cluster.design.groups {
        let name = group.machine.name();
        let lacking: Vec<_> = group.zones.iter().filter(|zone| catalog.sells(name, zone) == Some(false)).collect();
        if lacking.is_empty() || catalog.machine(name).is_none() && catalog.platform(name).is_none() {
            continue;
        }
        let selling: Vec<_> =
            catalog.zones().iter().filter(|zone| catalog.sells(name, zone) == Some(true)).cloned().collect();
        let elsewhere = if selling.is_empty() { "no zone of this region".into() } else { listed(&selling, "and") };
        let finding = report
            .at(group.path("machine"), format!("{name} is not sold in {}", listed(lacking, "or")))
            .because(format!("The catalogue has it in {elsewhere}. Nodes elsewhere cannot be made."))
            .at_most(cluster.facts.limits.unsold_machine);
        let mut moved = group.clone();
        moved.zones = selling.into_iter().take(group.zones.len()).collect();
        let (sizes, steps) = (crate::check::sizes::of(group), crate::check::sizes::steps(cluster, &moved));
        if !moved.zones.is_empty()
            && crate::check::sizes::written(group).all(|which| sizes[which].is_multiple_of(steps[which]))
        {
            finding
                .offer(format!("Use {}", listed(&moved.zones, "and")), [Edit::set(group.path("zones"), moved.zones)]);
        }
    }
}

fn restricted(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        let name = group.machine.name();
        if cluster.catalog.machine(name).is_some_and(|known| known.deprecated) {
            report
                .at(group.path("machine"), format!("{name} is deprecated"))
                .because("The cloud is withdrawing it, so new nodes may be refused.");
        }
        if let Some(restriction) = cluster.catalog.platform(name).and_then(|known| known.restriction.as_ref()) {
            report
                .at(group.path("machine.platform"), format!("{name} {restriction}"))
                .because("Ask the cloud's support for it before you apply.")
                .at_most(Note);
        }
    }
}
