//! Where the design's own tags go on AWS. The provider's `default_tags` would not serve a child module.

use crate::cluster::Cluster;
use crate::design::{Group, Path};
use crate::export::Module;
use crate::terraform::{Block, identifier};
use crate::text::{Pairs, Spelling};

const LETTERS: &str = "letters, digits, spaces and _ . : / = + - @, which is all that IAM takes";

/// A subnet has three tags of the export's.
pub const LIMITS: Pairs = Pairs {
    max: 47,
    key: Spelling {
        max: 128,
        fits: |key| !key.is_empty() && !key.to_ascii_lowercase().starts_with("aws:") && is_plain(key),
        takes: "letters, digits, spaces and _ . : / = + - @, which is all that IAM takes, and no aws: at the start",
    },
    value: Spelling { max: 256, fits: is_plain, takes: LETTERS },
};

fn is_plain(text: &str) -> bool {
    text.chars().all(|letter| letter.is_alphanumeric() || " _.:/=+-@".contains(letter))
}

/// The types that have `tags`, without `aws_`.
const TAGGED: &str = "cloudwatch_event_rule eip eks_access_entry eks_addon eks_cluster eks_node_group eks_pod_identity_association \
    iam_instance_profile iam_role instance internet_gateway kms_key launch_template lb lb_listener lb_target_group \
    nat_gateway network_interface placement_group route53_zone route_table s3_bucket security_group sqs_queue ssm_parameter subnet vpc \
    vpc_security_group_egress_rule vpc_security_group_ingress_rule";

/// Machines, their templates' tag specifications and scaling groups have the tags already, as part of their group's.
pub fn apply(cluster: &Cluster, module: &mut Module) {
    let design = &cluster.design;
    for block in module.resources_mut() {
        let kind = block.resource_type().strip_prefix("aws_").unwrap_or_default();
        if !TAGGED.split(' ').any(|tagged| tagged == kind) {
            continue;
        }
        let mut tags = design.tags.clone();
        if let Some(group) = owner(cluster, block) {
            tags.iter_mut().for_each(|(key, value)| value.clone_from(&group.tags[key]));
        }
        // `volume_tags` would also rewrite the tags of the volumes that pods attach.
        for disks in ["root_block_device", "ebs_block_device"] {
            block.blocks_mut(disks).for_each(|disk| disk.supply_entries("tags", &tags));
        }
        block.supply_entries("tags", &tags);
    }
    if design.tags.contains_key("Name") {
        let reason = "Networks, security groups and the bastion keep the Name that the export gives them.";
        module.left_out.push((Path::of("tags.Name"), reason.into()));
    }
}

/// The group that a launch template, a server or its interface is for.
fn owner<'a>(cluster: &'a Cluster, block: &Block) -> Option<&'a Group> {
    let name = &block.labels[1];
    cluster.design.groups.iter().find(|group| match block.resource_type() {
        "aws_launch_template" => *name == identifier(&group.id),
        "aws_instance" | "aws_network_interface" => {
            let rest = name.strip_prefix(&group.id).and_then(|rest| rest.strip_prefix('-')?.rsplit_once('-'));
            rest.is_some_and(|(zone, _)| group.zones.iter().any(|own| own == zone))
        }
        _ => false,
    })
}
