//! An adopted group: one node group in all its zones, with the `import` block that takes it over.

use super::super::adopted::{self, has_template, recorded};
use super::super::{machines, minor, options as o};
use super::existing::CLUSTER;
use super::node_group;
use crate::design::{Design, Group, Path};
use crate::terraform::{Address, Block, ignore_changes, resource};

const IN_THE_TEMPLATE: &str = "The adopted group's launch template decides this, and is not part of this module.";
const NO_TEMPLATE: &str = "It takes a launch template, and giving the adopted group one would replace it.";
/// Settings of a group that an export writes into a launch template, besides the boot disk.
pub const OF_A_TEMPLATE: &str =
    "data_disks max_pods options.security_group_ids options.kms_key_id options.os options.placement";

/// By its name in EKS, so that no edit gives the same node group a second address, and destroys it under the first.
pub fn address(name: &str) -> Address {
    resource("aws_eks_node_group", &format!("{}{name}", adopted::LABEL))
}

pub fn import(cluster_name: &str, group: &Group) -> Option<Block> {
    let name = adopted::name(group)?;
    let block = Block::new("import").set("to", address(name).reference()).set("id", format!("{cluster_name}:{name}"));
    Some(match group.options().text(&o::ADOPTED_FROM) {
        Some(old) => block.described(format!("It was the {old}.")),
        None => block,
    })
}

pub fn block(design: &Design, group: &Group, name: &str) -> Block {
    let options = group.options();
    let version = minor(group.kubernetes.as_ref().unwrap_or(&design.kubernetes));
    let template = options
        .text(&o::ADOPTED_TEMPLATE)
        .map(|id| Block::new("launch_template").set("id", id).set("version", options.text(&o::TEMPLATE_VERSION)));
    let remote_access = Block::new("remote_access")
        .set("ec2_ssh_key", options.text(&o::ADOPTED_SSH_KEY))
        .set_any("source_security_group_ids", options.texts(&o::ADOPTED_SSH_SOURCES));
    address(name)
        .declare()
        .set("cluster_name", CLUSTER.attribute("name"))
        .set("node_group_name", name)
        .set("node_role_arn", options.text(&o::ADOPTED_ROLE))
        .set("subnet_ids", options.texts(&o::ADOPTED_SUBNETS))
        .set("version", (!adopted::has_own_image(group)).then_some(version))
        .gap()
        .set("instance_types", recorded(group, adopted::TEMPLATE_MACHINE).is_none().then(|| machines(group)))
        .set("ami_type", options.text(&o::AMI_TYPE).or(recorded(group, adopted::IMAGE)))
        .set("capacity_type", adopted::capacity_type(group))
        .set("disk_size", template.is_none().then_some(group.boot_disk.size_gb))
        .set_any("labels", &group.labels)
        .set_any("tags", &group.tags)
        .block(
            Block::new("scaling_config")
                .set("min_size", group.min_nodes())
                .set("desired_size", group.nodes)
                .set("max_size", group.max_nodes().max(1)),
        )
        .block(template)
        .block(remote_access.unless_empty())
        .blocks(node_group::behaviour(group))
        .block(group.autoscaling.map(|_| ignore_changes(&["scaling_config[0].desired_size"])))
        .when(design.protect, Block::prevent_destroy)
}

pub fn left_out(design: &Design, group: &Group) -> Vec<(Path, &'static str)> {
    let (disk, reason) = match has_template(group) {
        true => ("boot_disk", IN_THE_TEMPLATE),
        false => ("boot_disk.type boot_disk.iops boot_disk.throughput_mibps", NO_TEMPLATE),
    };
    let machine = recorded(group, adopted::TEMPLATE_MACHINE).map(|_| "machine options.alternative_machines");
    let version = adopted::has_own_image(group).then_some("kubernetes");
    let keys = [disk, OF_A_TEMPLATE].into_iter().chain(machine).chain(version).flat_map(str::split_whitespace);
    keys.map(|keys| group.path(keys)).filter(|path| design.get(path).is_some()).map(|path| (path, reason)).collect()
}
