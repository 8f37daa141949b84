//! The image type that a machine needs.

use super::adopted;
use super::options::{AMI_TYPE, OS};
use crate::catalog::Catalog;
use crate::design::{Disk, Group};
use crate::targets::shared::amazon::machine;

const X86: &str = "AL2023_x86_64_STANDARD";
const ARM: &str = "AL2023_ARM_64_STANDARD";
const X86_NVIDIA: &str = "AL2023_x86_64_NVIDIA";
const ARM_NVIDIA: &str = "AL2023_ARM_64_NVIDIA";
const NEURON: &str = "AL2023_x86_64_NEURON";
pub const TYPES: &[&str] = &[X86, ARM, X86_NVIDIA, ARM_NVIDIA, NEURON];

/// The same on Bottlerocket, whose plain image has Neuron's drivers.
pub const BOTTLEROCKET_TYPES: [&str; 5] = [
    "BOTTLEROCKET_x86_64",
    "BOTTLEROCKET_ARM_64",
    "BOTTLEROCKET_x86_64_NVIDIA",
    "BOTTLEROCKET_ARM_64_NVIDIA",
    "BOTTLEROCKET_x86_64",
];

pub const BOTTLEROCKET: &str = "bottlerocket";
pub const ROOT_DEVICE: &str = "/dev/xvda";
/// Holds images, containers and logs, while the root device holds only the system.
pub const BOTTLEROCKET_DATA: &str = "/dev/xvdb";
pub const BOTTLEROCKET_SYSTEM_GB: u64 = 4;

pub fn is_bottlerocket(group: &Group) -> bool {
    group.options().text(&OS) == Some(BOTTLEROCKET)
}

/// Where the design's boot disk is attached.
pub fn boot_device(group: &Group) -> &'static str {
    if is_bottlerocket(group) { BOTTLEROCKET_DATA } else { ROOT_DEVICE }
}

/// Every volume of a node, with its device.
pub fn volumes(group: &Group) -> impl Iterator<Item = (String, Disk)> {
    let (kind, size_gb) = ("gp3".into(), BOTTLEROCKET_SYSTEM_GB);
    let system = Disk { name: "system".into(), kind, size_gb, iops: None, throughput_mibps: None, mount: None };
    let system = is_bottlerocket(group).then(|| (ROOT_DEVICE.into(), system));
    system.into_iter().chain(machine::volumes(group, boot_device(group)))
}

pub fn is_arm(image: &str) -> bool {
    image.contains("_ARM_")
}

pub fn has_drivers(image: &str) -> bool {
    ["_NVIDIA", "_NEURON", "_GPU"].iter().any(|kind| image.contains(kind))
}

/// A machine that the catalogue lacks is judged by its family's name: in `m9gd`, the `g` stands for Graviton.
pub fn for_machine(catalog: &Catalog, name: &str) -> &'static str {
    let family = name.split(['.', '-']).next().unwrap_or_default();
    let (series, rest) = family.split_at(family.find(|letter: char| letter.is_ascii_digit()).unwrap_or(0));
    let (arm, nvidia) = match catalog.machine(name) {
        Some(known) => (known.arm, known.gpu_type.as_ref().is_some_and(|model| model.starts_with("NVIDIA"))),
        // The GPUs of g4ad are AMD's, for which there is no image.
        None => (rest.contains('g') || family == "a1", matches!(series, "g" | "gr" | "p") && family != "g4ad"),
    };
    match (arm, nvidia) {
        (true, true) => ARM_NVIDIA,
        (true, false) => ARM,
        (false, true) => X86_NVIDIA,
        _ if matches!(series, "inf" | "trn") => NEURON,
        _ => X86,
    }
}

pub fn of<'a>(catalog: &Catalog, group: &'a Group) -> &'a str {
    let given = group.options().text(&AMI_TYPE).or(adopted::recorded(group, adopted::IMAGE));
    given.unwrap_or_else(|| usual(catalog, group))
}

/// The one for the group's machine and operating system.
pub fn usual(catalog: &Catalog, group: &Group) -> &'static str {
    let image = for_machine(catalog, group.machine.name());
    let twin = TYPES.iter().zip(BOTTLEROCKET_TYPES).find(|(own, _)| **own == image && is_bottlerocket(group));
    twin.map_or(image, |(_, twin)| twin)
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;

    #[test]
    fn the_image_follows_the_machine_whether_or_not_the_catalogue_has_it() {
        let catalog = crate::catalog::embedded("eks", "us-east-2");
        let known = ["m5.large", "m6g.large", "g5.xlarge", "g5g.xlarge", "inf2.xlarge"];
        let unknown = ["m12i-flex.large", "c12gd.large", "g12e.xlarge", "g12g.xlarge", "trn12.large"];
        for names in [known, unknown] {
            assert_eq!(names.map(|name| for_machine(&catalog, name)), TYPES);
        }
    }
}
