//! What our own export writes around the groups. It follows from the design, so one line of the report covers it.

use super::super::karpenter::DISCOVERY_TAG;
use crate::import::{Absent, Sheet};
use crate::targets::shared::amazon::import::id_of;
use crate::terraform::eval::{Config, Origin, Value};

const WRITTEN_ANEW: &str = "any hand edits to the values in an earlier export's routes, roles, security groups and \
                            autoscaler tags: an export writes those anew";

/// A kind without `aws_`, the starts of the labels that an export gives it (none for any), and its arguments.
const WRITTEN: &[(&str, &str, &str)] = &[
    ("autoscaling_group_tag", "", "autoscaling_group_name tag.key tag.value tag.propagate_at_launch"),
    ("cloudwatch_event_rule", "karpenter-", "event_pattern name"),
    ("cloudwatch_event_target", "karpenter-", "arn rule target_id"),
    ("eip", "nat-", "domain"),
    ("eks_access_entry", "admins karpenter-", "cluster_name principal_arn type"),
    ("eks_addon", "aws-ebs-csi-driver", "pod_identity_association.role_arn pod_identity_association.service_account"),
    ("eks_addon", "", ""),
    ("eks_cluster", "main", "role_arn vpc_config.security_group_ids"),
    ("eks_node_group", "", "node_role_arn"),
    ("eks_pod_identity_association", "autoscaler karpenter", "cluster_name namespace role_arn service_account"),
    ("iam_instance_profile", "karpenter-", "name role"),
    ("iam_role", "autoscaler cluster ebs-csi karpenter nodes", "assume_role_policy name"),
    ("iam_role_policy", "autoscaler- cluster- karpenter-", "name policy role"),
    ("iam_role_policy_attachment", "cluster-Amazon ebs-csi- karpenter- nodes-Amazon", "policy_arn role"),
    ("internet_gateway", "main", "vpc_id"),
    ("launch_template", "", ""),
    ("nat_gateway", "", "allocation_id subnet_id"),
    ("placement_group", "", ""),
    ("route", "private- public", "destination_cidr_block gateway_id nat_gateway_id route_table_id"),
    ("route_table", "private- public", "vpc_id"),
    ("route_table_association", "private- public-", "route_table_id subnet_id"),
    ("security_group", "api nodes", "description name vpc_id"),
    ("sqs_queue", "karpenter", "message_retention_seconds name sqs_managed_sse_enabled"),
    ("sqs_queue_policy", "karpenter", "policy queue_url"),
    ("subnet", "private- public-", "availability_zone vpc_id"),
    ("terraform_data", "", "input triggers_replace"),
    ("vpc", "main", "enable_dns_hostnames"),
    ("vpc_security_group_egress_rule", "api nodes", "cidr_ipv4 ip_protocol security_group_id"),
    ("vpc_security_group_ingress_rule", "api- nodes-", ""),
];
const LIFECYCLE: &str = "lifecycle.ignore_changes lifecycle.prevent_destroy lifecycle.create_before_destroy";

fn named<'a>(config: &'a Config, kind: &str, label: &str) -> Option<&'a Value> {
    config.of_kind(&[kind]).find(|resource| resource.name == label).map(|resource| &resource.value)
}

/// By labels that only an export has together.
fn is_own_export(config: &Config) -> bool {
    named(config, "aws_vpc_security_group_egress_rule", "nodes").is_some()
        && named(config, "aws_iam_role_policy_attachment", "nodes-AmazonEKS_CNI_Policy").is_some()
}

/// The design's own tags, which the nodes' role has and nothing adds to.
pub fn design_tags(config: &Config) -> Value {
    let role = named(config, "aws_iam_role", "nodes").filter(|_| is_own_export(config));
    role.map(|role| role.get("tags")).unwrap_or_default()
}

/// Those of `tags` that a resource has only because the whole design has them.
pub fn inherited(config: &Config, tags: &Value) -> Vec<String> {
    let is_shared = |(key, value): &(String, Value)| tags.key(key).text() == value.text();
    design_tags(config).entries().into_iter().filter(is_shared).map(|(key, _)| key).collect()
}

/// The network must have been read.
pub fn read(config: &Config, sheet: &mut Sheet) {
    if !is_own_export(config) {
        return;
    }
    let of_design = design_tags(config);
    sheet.map("tags", &of_design, &[]);
    if sheet.get("network.existing").is_some() && sheet.get("existing_cluster").is_none() {
        public_subnets(config, sheet);
    }
    for resource in &config.resources {
        let (own, kind) = (&resource.value, resource.kind.trim_start_matches("aws_"));
        let is_labelled = |starts: &str| starts.split(' ').any(|start| resource.name.starts_with(start));
        for (.., keys) in WRITTEN.iter().filter(|(known, starts, _)| *known == kind && is_labelled(starts)) {
            keys.split(' ').chain(LIFECYCLE.split(' ')).for_each(|keys| own.get(keys).consume());
            let is_added = |key: &str| {
                ["Name", DISCOVERY_TAG].contains(&key)
                    || key.starts_with("kubernetes.io/")
                    || !of_design.key(key).is_null()
            };
            own.get("tags").entries().iter().filter(|(key, _)| is_added(key)).for_each(|(_, tag)| tag.consume());
        }
        if kind == "launch_template" && config.origin == Origin::Code {
            consume_repeats(config, own);
        }
    }
    sheet.leave_out(&Value::default(), WRITTEN_ANEW);
}

/// The security groups of every node, and the volumes' copy of the instances' tags.
fn consume_repeats(config: &Config, template: &Value) {
    let is_usual =
        |id: &&Value| config.follow(id).is_some_and(|it| it.name == "nodes" || it.kind.ends_with("eks_cluster"));
    template.get("vpc_security_group_ids").items().iter().filter(is_usual).for_each(Value::consume);
    if let [instances, volumes] = &template.get("tag_specifications").items()[..] {
        volumes.get("resource_type").consume();
        let tags = instances.get("tags");
        inherited(config, &tags).iter().for_each(|key| tags.key(key).consume());
        let is_copy = |(key, tag): &(String, Value)| tags.key(key).text() == tag.text();
        volumes.get("tags").entries().into_iter().filter(is_copy).for_each(|(_, tag)| tag.consume());
    }
}

/// What an export puts beside private subnets that exist already.
fn public_subnets(config: &Config, sheet: &mut Sheet) {
    if let Some(gateway) = named(config, "aws_route", "public").map(|route| route.get("gateway_id")) {
        id_of(&gateway, "igw-").into_iter().for_each(|id| sheet.set("options.internet_gateway_id", id, &gateway));
    }
    let subnets = sheet.get("network.subnets").and_then(|subnets| subnets.as_object()).cloned().unwrap_or_default();
    for zone in subnets.keys() {
        let field = |key| format!("network.subnets.{zone}.{key}");
        match named(config, "aws_subnet", &format!("public-{zone}")) {
            Some(subnet) => sheet.text(&field("public_cidr"), &subnet.get("cidr_block"), Absent::Skip),
            None => {
                sheet.leave_out(&Value::default(), format!("{}, if any: only an output holds it", field("public_id")))
            }
        }
    }
}
