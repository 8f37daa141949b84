//! What an `EC2NodeClass` says of a pool's nodes.

use super::super::image::{BOTTLEROCKET, BOTTLEROCKET_DATA, ROOT_DEVICE};
use super::super::karpenter::DISCOVERY_TAG;
use super::super::karpenter::manifests::CLUSTER_GROUP_TAG;
use super::super::options as o;
use super::{own_export, template};
use crate::import::{Absent, Sheet};
use crate::targets::shared::amazon::import::{consume_usual, is_given};
use crate::targets::shared::amazon::options::{DISK_KEY, SECURITY_GROUPS};
use crate::terraform::eval::{Config, Value};
use crate::workloads::{MEMORY, quantity};

pub const KIND: &str = "yaml.EC2NodeClass";

const USUAL: &[(&str, &str)] = &[
    ("metadataOptions.httpEndpoint", "enabled"),
    ("metadataOptions.httpProtocolIPv6", "disabled"),
    ("metadataOptions.httpPutResponseHopLimit", "1"),
    ("metadataOptions.httpTokens", "required"),
    ("associatePublicIPAddress", "false"),
];

pub fn read(config: &Config, sheet: &mut Sheet, class: &Value) {
    let spec = class.get("spec");
    class.get("metadata.name").consume();
    consume_usual(&spec, USUAL);
    image(sheet, &spec);
    let devices = disks(sheet, &spec.get("blockDeviceMappings"));
    template::mounts(sheet, &spec.get("userData"), &devices);
    sheet.count("max_pods", &spec.get("kubelet.maxPods"), Absent::Skip);
    sheet.tags_beyond("tags", &spec.get("tags"), &own_export::design_tags(config));
    let placed_in = spec.get("placementGroupSelector.name");
    let is_it = |group: &&Value| group.get("name").text().is_some_and(|name| Some(name) == placed_in.text());
    if let Some(group) = config.of_kind(&["aws_placement_group"]).map(|it| &it.value).find(is_it) {
        template::placement(sheet, &placed_in, group);
    }
    surroundings(sheet, &spec);
}

fn image(sheet: &mut Sheet, spec: &Value) {
    let (terms, family) = (spec.get("amiSelectorTerms"), spec.get("amiFamily"));
    let alias = terms.get("alias").text();
    let (os, version) = match alias.as_deref().and_then(|alias| alias.split_once('@')) {
        Some((os, version)) => (Some(os.to_owned()), Some(version)),
        None => (family.text().map(|name| name.to_ascii_lowercase()), None),
    };
    let from = terms.get("alias").or(family.clone());
    [&terms, &family].into_iter().for_each(Value::consume_all);
    match os.as_deref() {
        Some(os @ ("al2023" | BOTTLEROCKET)) if version.is_some() || !is_given(&terms) => {
            sheet.option(&o::OS, &from.with_text(os));
            sheet.option(&o::IMAGE_VERSION, &from.with_text(version.unwrap_or("latest")));
        }
        Some(os @ ("al2023" | BOTTLEROCKET)) => {
            sheet.option(&o::OS, &from.with_text(os));
            sheet.leave_out(&terms, "the image that amiSelectorTerms chooses: an export takes EKS's latest");
        }
        _ => sheet.leave_out(&from, "the pool's image: an export runs Amazon Linux 2023"),
    }
}

/// Gives the devices of the data disks.
fn disks(sheet: &mut Sheet, mappings: &Value) -> Vec<String> {
    let is_bottlerocket = sheet.get("options.os").is_some();
    let device = |mapping: &Value| mapping.get("deviceName").text().unwrap_or_default();
    let (mut boot, mut devices) =
        (mappings.with(if mappings.is_unknown() { mappings.data.clone() } else { Default::default() }), Vec::new());
    for mapping in mappings.items().into_iter().filter(|mapping| !mapping.is_unknown()) {
        ["deviceName", "rootVolume"].iter().for_each(|key| mapping.get(key).consume());
        match device(&mapping).as_str() {
            ROOT_DEVICE if is_bottlerocket => {
                template::system_volume(sheet, &mapping, gigabytes(&mapping.get("ebs.volumeSize")))
            }
            BOTTLEROCKET_DATA if is_bottlerocket => boot = mapping.get("ebs"),
            ROOT_DEVICE => boot = mapping.get("ebs"),
            other => {
                volume(sheet, &format!("data_disks.{}", devices.len()), &mapping.get("ebs"));
                devices.push(other.into());
            }
        }
    }
    volume(sheet, "boot_disk", &boot);
    devices
}

/// EC2 counts in GiB, to which Karpenter rounds up.
fn gigabytes(size: &Value) -> Option<u64> {
    Some(quantity::parse(MEMORY, &size.text()?)?.div_ceil(1 << 30))
}

fn volume(sheet: &mut Sheet, at: &str, ebs: &Value) {
    let size = ebs.get("volumeSize");
    sheet.take(&format!("{at}.size_gb"), gigabytes(&size), &size, Absent::Default(20.into()));
    sheet.text(&format!("{at}.type"), &ebs.get("volumeType"), Absent::Skip);
    sheet.count(&format!("{at}.iops"), &ebs.get("iops"), Absent::Skip);
    sheet.count(&format!("{at}.throughput_mibps"), &ebs.get("throughput"), Absent::Skip);
    sheet.option(&DISK_KEY, &ebs.get("kmsKeyID"));
    consume_usual(ebs, &[("encrypted", "true"), ("deleteOnTermination", "true")]);
}

/// An export makes the nodes' role, and selects its own subnets and security groups.
fn surroundings(sheet: &mut Sheet, spec: &Value) {
    let groups = spec.get("securityGroupSelectorTerms");
    let ids: Vec<_> = groups.items().iter().map(|term| term.get("id")).filter(|id| id.text().is_some()).collect();
    sheet.option(&SECURITY_GROUPS, &groups.absent().with_items(ids));
    for term in groups.items().iter().chain(&spec.get("subnetSelectorTerms").items()) {
        [DISCOVERY_TAG, CLUSTER_GROUP_TAG].iter().for_each(|key| term.get("tags").key(key).consume());
    }
    ["role", "instanceProfile"].iter().for_each(|key| spec.get(key).consume());
}
