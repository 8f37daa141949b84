//! A pool as a `NodePool` and an `EC2NodeClass`.

use itertools::Itertools;
use serde_json::{Value, json};

use super::super::{image, options as o, placement, prune, user_data};
use super::{CAPACITY_LABEL, DISCOVERY_TAG, types};
use crate::cluster::Cluster;
use crate::design::{Disk, Group};
use crate::targets::shared::amazon::options::{DISK_KEY, SECURITY_GROUPS};
use crate::workloads::{Requirement, Test, ZONE};

/// EKS gives the security group that it makes for a cluster this tag.
pub const CLUSTER_GROUP_TAG: &str = "aws:eks:cluster-name";
/// The role and the instance profile of the pools' nodes.
pub const NODES: &str = "karpenter-nodes";

pub fn all(cluster: &Cluster) -> Vec<Value> {
    let of_pool = |group: &Group| {
        let class = (!group.options().changes(&o::NODE_CLASS)).then(|| node_class(cluster, group));
        class.into_iter().chain([node_pool(group)])
    };
    let mut all = super::pools(&cluster.design).into_iter().flat_map(of_pool).collect_vec();
    all.iter_mut().for_each(|manifest| _ = prune(manifest));
    all
}

fn node_pool(group: &Group) -> Value {
    let options = group.options();
    let own = [
        json!({"key": ZONE, "operator": "In", "values": group.zones.iter().sorted().collect_vec()}),
        json!({"key": CAPACITY_LABEL, "operator": "In", "values": types::capacity_types(group)}),
    ];
    let written = types::requirements(group).into_iter().sorted_by_key(Requirement::to_string).dedup();
    let taints = group.taints.iter().map(|taint| {
        json!({"key": taint.key, "value": Some(&taint.value).filter(|value| !value.is_empty()), "effect": taint.effect})
    });
    let class = options.text(&o::NODE_CLASS).unwrap_or(&group.id);
    json!({
        "apiVersion": "karpenter.sh/v1",
        "kind": "NodePool",
        "metadata": {"name": group.id},
        "spec": {
            "weight": options.count(&o::WEIGHT),
            "limits": group.pool().map(|pool| &pool.limits),
            "disruption": {
                "consolidationPolicy": options.text(&o::CONSOLIDATION),
                "consolidateAfter": options.text(&o::CONSOLIDATE_AFTER),
                "budgets": [{"nodes": options.text(&o::DISRUPTION_BUDGET)}],
            },
            "template": {
                "metadata": {"labels": group.labels},
                "spec": {
                    "nodeClassRef": {"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": class},
                    "requirements": own.into_iter().chain(written.map(requirement)).collect::<Value>(),
                    "taints": taints.collect::<Value>(),
                    "expireAfter": options.text(&o::EXPIRE_AFTER),
                    "terminationGracePeriod": options.text(&o::TERMINATION_GRACE),
                },
            },
        },
    })
}

fn requirement(Requirement { key, test }: Requirement) -> Value {
    let (operator, values) = match test {
        Test::In(values) => ("In", values),
        Test::NotIn(values) => ("NotIn", values),
        Test::Exists => ("Exists", Vec::new()),
        Test::Absent => ("DoesNotExist", Vec::new()),
        Test::Above(bound) => ("Gt", vec![bound.to_string()]),
        Test::Below(bound) => ("Lt", vec![bound.to_string()]),
    };
    json!({"key": key, "operator": operator, "values": values})
}

fn node_class(cluster: &Cluster, group: &Group) -> Value {
    let (name, options) = (&cluster.design.name, group.options());
    let discovered = || json!({"tags": {DISCOVERY_TAG: name}});
    let subnet = |zone: &String| {
        cluster.layout.subnet(zone).and_then(|it| it.id.as_ref()).map_or_else(discovered, |id| json!({"id": id}))
    };
    let further = options.texts(&SECURITY_GROUPS).into_iter().sorted().dedup().map(|id| json!({"id": id}));
    let security_groups = [discovered(), json!({"tags": {CLUSTER_GROUP_TAG: name}})].into_iter().chain(further);
    let volume = |(device, disk): (String, Disk)| {
        json!({
            "deviceName": device,
            // Karpenter takes a node's ephemeral storage from this one.
            "rootVolume": (device == image::boot_device(group)).then_some(true),
            "ebs": {
                "volumeType": disk.kind,
                "volumeSize": format!("{}Gi", disk.size_gb),
                "iops": disk.iops,
                "throughput": disk.throughput_mibps,
                "encrypted": true,
                "kmsKeyID": options.text(&DISK_KEY),
                "deleteOnTermination": true,
            },
        })
    };
    let alias = [&o::OS, &o::IMAGE_VERSION].map(|field| options.text(field).unwrap_or_default()).join("@");
    json!({
        "apiVersion": "karpenter.k8s.aws/v1",
        "kind": "EC2NodeClass",
        "metadata": {"name": group.id},
        "spec": {
            "amiSelectorTerms": [{"alias": alias}],
            "instanceProfile": cluster.name(NODES, 64),
            "subnetSelectorTerms": group.zones.iter().sorted().map(subnet).unique_by(Value::to_string).collect::<Value>(),
            "securityGroupSelectorTerms": security_groups.collect::<Value>(),
            "placementGroupSelector": {"name": placement::name(cluster, group)},
            "blockDeviceMappings": image::volumes(group).map(volume).collect::<Value>(),
            "kubelet": {"maxPods": group.max_pods},
            "userData": user_data::text(&cluster.design, group),
            "tags": group.tags,
        },
    })
}
