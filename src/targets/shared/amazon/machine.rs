//! What any EC2 node has: its image, disks, metadata service and tags.

use std::collections::BTreeMap;

use super::cluster_tag;
use super::options::{DISK_KEY, IMAGE_ID};
use crate::cluster::Cluster;
use crate::design::{Disk, Group};
use crate::terraform::{Address, Block, Expr, call, data, module_file, object};

pub const MAX_DATA_DISKS: usize = 21;
pub const UBUNTU_ROOT_DEVICE: &str = "/dev/sda1";
pub const NAME_DISKS: (&str, &str) = ("name-disks.sh", include_str!("name-disks.sh"));

/// A type that the catalogue lacks goes by its name: Graviton families have a `g` after the generation.
pub fn is_arm(cluster: &Cluster, machine: &str) -> bool {
    let by_name = || {
        let after_letters = machine.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        after_letters.trim_start_matches(|letter: char| letter.is_ascii_digit()).starts_with('g')
    };
    cluster.catalog.machine(machine).map_or_else(by_name, |known| known.arm)
}

fn architecture(cluster: &Cluster, machine: &str) -> &'static str {
    if is_arm(cluster, machine) { "arm64" } else { "amd64" }
}

fn ubuntu_lookup(architecture: &str) -> Address {
    data("aws_ami", &format!("ubuntu-{architecture}"))
}

/// The lookups of Ubuntu for these machines.
pub fn ubuntu_images<'a>(cluster: &Cluster, machines: impl Iterator<Item = &'a str>) -> Vec<Block> {
    const CANONICAL: &str = "099720109477";
    let mut architectures = crate::text::distinct(machines.map(|machine| architecture(cluster, machine)));
    architectures.sort();
    let lookup = |architecture| {
        let name = format!("ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-{architecture}-server-*");
        ubuntu_lookup(architecture)
            .declare()
            .set("owners", [CANONICAL])
            .set("most_recent", true)
            .block(Block::new("filter").set("name", "name").set("values", [name]))
    };
    architectures.into_iter().map(lookup).collect()
}

pub fn ubuntu_image(cluster: &Cluster, machine: &str) -> Expr {
    ubuntu_lookup(architecture(cluster, machine)).attribute("id")
}

/// For a launch template. EC2 resolves it at each launch, so a new Ubuntu image changes no plan and rolls no node.
pub fn image_at_launch(cluster: &Cluster, group: &Group) -> String {
    group.options().owned(&IMAGE_ID).unwrap_or_else(|| {
        let architecture = architecture(cluster, group.machine.name());
        format!(
            "resolve:ssm:/aws/service/canonical/ubuntu/server/24.04/stable/current/{architecture}/hvm/ebs-gp3/ami-id"
        )
    })
}

/// The data disks with their devices, from `/dev/xvdf` on.
pub fn data_disks(group: &Group) -> impl Iterator<Item = (String, &Disk)> {
    ('f'..='z').map(|letter| format!("/dev/xvd{letter}")).zip(&group.data_disks)
}

/// Adds an encrypted volume's settings to an `ebs`, `root_block_device` or `ebs_block_device` block.
pub fn volume(block: Block, group: &Group, disk: &Disk) -> Block {
    block
        .set("volume_type", &disk.kind)
        .set("volume_size", disk.size_gb)
        .set("iops", disk.iops)
        .set("throughput", disk.throughput_mibps)
        .set("encrypted", true)
        .set("kms_key_id", group.options().text(&DISK_KEY))
        .set("delete_on_termination", true)
}

/// Every disk of a group, with its device.
pub fn volumes(group: &Group, boot_device: &str) -> impl Iterator<Item = (String, Disk)> {
    let all = std::iter::once((boot_device.to_owned(), &group.boot_disk)).chain(data_disks(group));
    all.map(|(device, disk)| (device, disk.clone()))
}

/// For a launch template.
pub fn block_device_mappings(group: &Group, volumes: impl Iterator<Item = (String, Disk)>) -> Vec<Block> {
    let mapping = |(device, disk): (String, Disk)| {
        Block::new("block_device_mappings").set("device_name", device).block(volume(Block::new("ebs"), group, &disk))
    };
    volumes.map(mapping).collect()
}

pub fn metadata_options() -> Block {
    Block::new("metadata_options")
        .note("IMDSv2, and one hop, so that pods cannot read the node's credentials or user data.")
        .set("http_endpoint", "enabled")
        .set("http_tokens", "required")
        .set("http_put_response_hop_limit", 1u64)
}

/// The tags of a self-managed node. The group's own may replace `Name`, but not the cluster's tag.
pub fn tags(cluster: &Cluster, group: &Group, name: &str) -> BTreeMap<String, String> {
    let mut tags = group.tags.clone();
    tags.entry("Name".into()).or_insert_with(|| cluster.name(name, 255));
    tags.insert(cluster_tag(cluster), "owned".into());
    tags
}

/// Cloud-config keys that format and mount a group's data disks on Ubuntu. They read [`NAME_DISKS`].
pub fn mounts(group: &Group) -> Vec<(&'static str, Expr)> {
    let mounted = || data_disks(group).filter_map(|(device, disk)| Some((device, disk.mount.as_deref()?)));
    let label = |device: &str| device.trim_start_matches("/dev/").to_owned();
    let format = |(device, _): (String, &str)| {
        object([
            ("label", label(&device)),
            ("device", device),
            ("filesystem", "ext4".into()),
            ("partition", "none".into()),
        ])
    };
    let mount = |(device, at): (String, &str)| {
        [format!("LABEL={}", label(&device)), at.into(), "ext4".into(), "defaults,nofail".into()]
    };
    let name_disks = Expr::from([Expr::from("bash"), "-c".into(), call("file", [module_file(NAME_DISKS.0)])]);
    match mounted().next() {
        None => Vec::new(),
        Some(_) => vec![
            ("bootcmd", [name_disks].into()),
            ("fs_setup", mounted().map(format).collect()),
            ("mounts", mounted().map(mount).collect()),
        ],
    }
}
