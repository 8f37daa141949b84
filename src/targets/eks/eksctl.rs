//! The design as an eksctl `ClusterConfig`.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{ADMIN_POLICY, addons, image, machines, minor, needs_autoscaler, options as o, prune, public_ranges};
use crate::check::ranges::subnet_path;
use crate::cluster::Cluster;
use crate::cluster::Unsupported;
use crate::cluster::layout::Cell;
use crate::design::{Design, Disk, Group, Nat, Path};
use crate::export::Partial;
use crate::targets::shared::amazon::machine::data_disks;
use crate::targets::shared::amazon::options::{DISK_KEY, SECURITY_GROUPS};

const NOT_CARRIED: &[Unsupported] = &[
    Unsupported { pattern: "access.ssh_cidrs", reason: "eksctl admits SSH by security group, not by range." },
    Unsupported {
        pattern: "access.ssh_keys",
        reason: "eksctl opens the SSH port for a key, to ranges of its own choosing.",
    },
    Unsupported { pattern: "groups.*.kubernetes", reason: "eksctl makes every group at the cluster's version." },
    Unsupported { pattern: "groups.*.max_pods", reason: "eksctl does not apply it to every managed group." },
    Unsupported { pattern: "groups.*.data_disks.*.mount", reason: "eksctl attaches a disk, but does not mount it." },
];

const COMMENT: &str = "\
Written by Zonewright. Create the cluster with: eksctl create cluster --config-file cluster.yaml
An autoscaled group scales once Cluster Autoscaler runs as kube-system/cluster-autoscaler.";

pub fn config(cluster: &Cluster) -> Partial {
    let (design, options) = (&cluster.design, cluster.design.options());
    let mut partial = Partial::new(cluster, NOT_CARRIED);
    let carried = [
        &o::LOG_TYPES,
        &o::CLUSTER_TAGS,
        &o::SECRETS_KEY,
        &o::CREATOR_ADMIN,
        &o::ADMINS,
        &o::EBS_CSI,
        &o::STORAGE_CLASS,
        &o::ADDON_VERSIONS,
        &o::PREFIX_DELEGATION,
        &o::NETWORK_POLICY,
        &o::AMI_TYPE,
        &o::ALTERNATIVES,
        &o::AUTO_REPAIR,
        &o::OS,
        &SECURITY_GROUPS,
        &DISK_KEY,
    ];
    if design.existing_cluster.is_some() {
        partial.leave_out(
            Path::of("existing_cluster"),
            "The eksctl file describes a whole new cluster, with new node groups. It takes over nothing.",
        );
    }
    for pool in super::karpenter::pools(design) {
        partial.leave_out(Path::group(pool.index), "The eksctl file holds no Karpenter pool. The hcl export does.");
    }
    partial.carry_options(design, &carried, "The eksctl file has no setting that means the same.");
    if design.protect {
        partial.leave_out(Path::of("protect"), "The eksctl file has no deletion protection.");
    }
    let mut groups = Vec::new();
    for group in super::node_groups_in_order(design) {
        leave_out_of_group(cluster, group, &mut partial);
        let cells = cluster.placement(group).cells.iter();
        groups.extend(cells.filter(|cell| cell.max > 0).map(|cell| node_group(group, cell)));
    }
    let admin = |arn| json!({"principalARN": arn, "accessPolicies": [{"policyARN": ADMIN_POLICY, "accessScope": {"type": "cluster"}}]});
    let autoscaler = needs_autoscaler(design).then(|| {
        json!([{"namespace": "kube-system", "serviceAccountName": "cluster-autoscaler", "wellKnownPolicies": {"autoScaler": true}}])
    });
    let mut config = json!({
        "apiVersion": "eksctl.io/v1alpha5",
        "kind": "ClusterConfig",
        "metadata": {
            "name": design.name,
            "region": design.region,
            "version": minor(&design.kubernetes),
            "tags": options.pairs(&o::CLUSTER_TAGS),
        },
        "availabilityZones": (!has_own_subnets(cluster)).then_some(&cluster.layout.zones),
        "vpc": vpc(cluster, &mut partial),
        "kubernetesNetworkConfig": {"serviceIPv4CIDR": design.network.services},
        "accessConfig": {
            "authenticationMode": "API",
            "bootstrapClusterCreatorAdminPermissions": options.flag(&o::CREATOR_ADMIN),
            "accessEntries": crate::text::distinct(options.texts(&o::ADMINS)).into_iter().map(admin).collect::<Value>(),
        },
        "secretsEncryption": {"keyARN": options.text(&o::SECRETS_KEY)},
        "cloudWatch": {"clusterLogging": {"enableTypes": options.texts(&o::LOG_TYPES)}},
        "iam": {"podIdentityAssociations": autoscaler},
        "addons": addon_list(design),
        "managedNodeGroups": groups,
    });
    prune(&mut config);
    partial.add_yaml(design, "cluster", COMMENT, &config);
    partial
}

/// eksctl uses an existing VPC only together with its subnets.
fn has_own_subnets(cluster: &Cluster) -> bool {
    let exists = |zone: &String| cluster.layout.subnet(zone).is_some_and(|subnet| subnet.id.is_some());
    cluster.design.network.existing.is_some() && cluster.layout.zones.iter().all(exists)
}

fn vpc(cluster: &Cluster, partial: &mut Partial) -> Value {
    let (design, network, public) = (&cluster.design, &cluster.design.network, public_ranges(&cluster.design));
    for (position, _) in design.access.api_cidrs.iter().enumerate().filter(|(_, range)| !public.contains(range)) {
        partial.leave_out(
            Path::of("access.api_cidrs").index(position),
            "eksctl admits no ranges to the private endpoint.",
        );
    }
    let mut vpc = json!({
        "clusterEndpoints": {"privateAccess": true, "publicAccess": !public.is_empty()},
        "publicAccessCIDRs": public,
    });
    if has_own_subnets(cluster) {
        vpc["id"] = json!(network.existing);
        for (zone, subnet) in &network.subnets {
            vpc["subnets"]["private"][zone]["id"] = json!(subnet.id);
            vpc["subnets"]["public"][zone]["id"] = json!(subnet.public_id);
            let path = Path::of("network.subnets").key(zone);
            let new = [
                (subnet.id.is_none() && subnet.cidr.is_some()).then(|| subnet_path(cluster, &path)),
                (subnet.public_id.is_none() && subnet.public_cidr.is_some()).then(|| path.key("public_cidr")),
            ];
            new.into_iter()
                .flatten()
                .for_each(|path| partial.leave_out(path, "eksctl makes no subnets in an existing VPC."));
        }
        let id = |zone: &String| json!(network.subnets.get(zone).map(|subnet| &subnet.id));
        vpc["controlPlaneSubnetIDs"] = crate::text::distinct(&design.control_plane_zones).into_iter().map(id).collect();
        return vpc;
    }
    if network.existing.is_some() {
        partial.leave_out(
            Path::of("network.existing"),
            "eksctl needs an existing subnet in every zone, so this file makes a new VPC.",
        );
    }
    if !network.subnets.is_empty() {
        partial.leave_out(Path::of("network.subnets"), "eksctl divides a new VPC in its own way.");
    }
    if cluster.layout.zones.iter().any(|zone| !design.control_plane_zones.contains(zone)) {
        partial.leave_out(Path::of("control_plane.zones"), "eksctl gives the cluster every zone of a new VPC.");
    }
    vpc["cidr"] = json!(network.cidr);
    vpc["nat"]["gateway"] = json!(match network.nat {
        Nat::PerZone => "HighlyAvailable",
        Nat::Single => "Single",
        Nat::None => "Disable",
    });
    vpc
}

fn addon_list(design: &Design) -> Value {
    let entry = |name| {
        json!({
            "name": name,
            "version": addons::pinned(design, name),
            "configurationValues": addons::configuration(design, name).map(|values| values.to_string()),
            "useDefaultPodIdentityAssociations": matches!(name, addons::CNI | addons::EBS).then_some(true),
        })
    };
    // The identity agent comes before the add-ons that use it.
    addons::installed(design).sorted_by_key(|name| *name != addons::IDENTITY).map(entry).collect()
}

fn leave_out_of_group(cluster: &Cluster, group: &Group, partial: &mut Partial) {
    if group.max_surge != 1 {
        partial.leave_out(
            group.path("upgrade.max_surge"),
            "With eksctl, EKS always adds nodes first, and chooses how many.",
        );
    }
    if image::of(&cluster.catalog, group) != image::usual(&cluster.catalog, group) {
        partial.leave_out(group.option_path(&o::AMI_TYPE), "eksctl chooses the image from the machine.");
    }
    if cluster.placement(group).cells.iter().any(|cell| cell.max == 0) {
        partial.leave_out(group.path("zones"), "A zone whose share is no node gets no node group.");
    }
    for (path, _) in group.disks().filter(|(_, disk)| disk.kind == "standard") {
        partial.leave_out(path.key("type"), "eksctl has no magnetic volumes, and uses gp3.");
    }
}

fn volume(group: &Group, disk: &Disk) -> Value {
    json!({
        "volumeType": (disk.kind != "standard").then_some(&disk.kind),
        "volumeSize": disk.size_gb,
        "volumeIOPS": disk.iops,
        "volumeThroughput": disk.throughput_mibps,
        "volumeEncrypted": true,
        "volumeKmsKeyID": group.options().text(&DISK_KEY),
    })
}

fn node_group(group: &Group, cell: &Cell) -> Value {
    let data_disk = |(device, disk): (String, &Disk)| {
        let mut volume = volume(group, disk);
        volume["volumeName"] = device.into();
        volume
    };
    let taints =
        group.taints.iter().map(|taint| json!({"key": taint.key, "value": taint.value, "effect": taint.effect}));
    let settings = [
        ("name", crate::text::fit(&format!("{}-{}", group.id, cell.zone), 63).into()),
        ("availabilityZones", json!([cell.zone])),
        ("privateNetworking", true.into()),
        ("minSize", cell.min.into()),
        ("desiredCapacity", cell.now.into()),
        ("maxSize", cell.max.into()),
        ("instanceTypes", machines(group).into()),
        ("amiFamily", if image::is_bottlerocket(group) { "Bottlerocket" } else { "AmazonLinux2023" }.into()),
        ("spot", group.spot.into()),
        ("additionalVolumes", data_disks(group).map(data_disk).collect()),
        ("disablePodIMDS", true.into()),
        ("labels", json!(group.labels)),
        ("taints", taints.collect()),
        ("tags", json!(group.tags)),
        ("propagateASGTags", group.autoscaling.is_some().into()),
        ("securityGroups", json!({"attachIDs": group.options().texts(&SECURITY_GROUPS)})),
        ("updateConfig", json!({"maxUnavailable": group.max_unavailable.clamp(1, cell.max)})),
        ("nodeRepairConfig", json!({"enabled": group.options().flag(&o::AUTO_REPAIR)})),
    ];
    let mut node_group = volume(group, &group.boot_disk);
    settings.into_iter().for_each(|(key, value)| node_group[key] = value);
    node_group
}
