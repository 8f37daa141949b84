//! What a group's launch template says beyond its machine and disks.

use super::super::image::{BOTTLEROCKET_DATA, BOTTLEROCKET_SYSTEM_GB, ROOT_DEVICE};
use super::super::options::PLACEMENT;
use super::super::user_data::BOTTLEROCKET_MAX_PODS;
use crate::import::{Absent, Sheet, yaml};
use crate::targets::shared::amazon::import::{consume_usual, follow, is_given, records};
use crate::terraform::eval::{Config, Value};

const NO_SCRIPTS: &str = "a design holds no scripts";
const USUAL: &[(&str, &str)] = &[
    ("update_default_version", "true"),
    ("metadata_options.http_endpoint", "enabled"),
    ("metadata_options.http_tokens", "required"),
    ("metadata_options.http_put_response_hop_limit", "1"),
];

/// A launch template's user data is in base64, and a node class's is not.
fn decoded(given: &Value) -> Option<String> {
    given.inside.as_deref().unwrap_or(given).text()
}

/// The YAML parts of user data in the form that an export writes, or `None` if it holds anything else.
fn own_parts(given: &Value) -> Option<Vec<Value>> {
    let text = decoded(given)?;
    let parts = text.strip_suffix("--//--\n")?.split("--//\n").skip(1);
    let is_own = |part: &Value| {
        let keys = |value: &Value| value.entries().into_iter().map(|(key, _)| key).collect::<Vec<_>>();
        let is_limit = |flag: &Value| flag.text().is_some_and(|flag| flag.starts_with("--max-pods="));
        match part.get("kind").text().as_deref() {
            Some("NodeConfig") => {
                keys(&part.get("spec")) == ["kubelet"]
                    && keys(&part.get("spec.kubelet")) == ["flags"]
                    && part.get("spec.kubelet.flags").items().iter().all(is_limit)
            }
            _ => {
                is_given(part)
                    && part.text().is_none()
                    && keys(part).iter().all(|key| ["ssh_authorized_keys", "fs_setup", "mounts"].contains(&&**key))
            }
        }
    };
    parts.map(|part| yaml(part.split_once("\n\n")?.1, given.place.as_ref()?).filter(is_own)).collect()
}

/// The disks must have been read.
pub fn read(config: &Config, sheet: &mut Sheet, group: &Value, template: &Value) {
    if template.is_unknown() || template.is_null() {
        return;
    }
    consume_usual(template, USUAL);
    let (used, latest) = (group.get("launch_template.version"), template.get("latest_version"));
    if let Some((used, latest)) = used.count().zip(latest.count()).filter(|(used, latest)| used != latest) {
        let text =
            format!("version {used} of the launch template, which the group runs: its version {latest} was read");
        sheet.leave_out(&group.absent(), text);
    }
    [used, latest, template.get("name"), group.get("launch_template.id"), group.get("launch_template.name")]
        .iter()
        .for_each(Value::consume);
    let mut left = vec![("image_id", "an export takes EKS's images")];
    let source = template.get("user_data");
    let max_pods =
        decoded(&source).and_then(|text| text.strip_prefix(BOTTLEROCKET_MAX_PODS)?.trim().parse::<u32>().ok());
    match (own_parts(&source), max_pods) {
        (Some(parts), _) => user_data(sheet, template, &parts),
        (None, Some(pods)) => sheet.set("max_pods", pods, &source),
        (None, None) => left.push(("user_data", NO_SCRIPTS)),
    }
    let placed_in = template.get("placement.group_name");
    if let Some(group) = follow(config, &placed_in, &["aws_placement_group"]) {
        placement(sheet, &placed_in, &group.value);
    }
    for (key, reason) in left.into_iter().filter(|(key, _)| is_given(&template.get(key))) {
        sheet.leave_out(&template.get(key), format!("{key}: {reason}"));
    }
}

fn user_data(sheet: &mut Sheet, template: &Value, parts: &[Value]) {
    let source = template.get("user_data");
    source.consume();
    for flag in parts.iter().flat_map(|part| part.get("spec.kubelet.flags").items()).filter_map(|flag| flag.text()) {
        sheet.count("max_pods", &source.with_text(flag.trim_start_matches("--max-pods=")), Absent::Skip);
    }
    let devices =
        template.get("block_device_mappings").items().into_iter().filter_map(|it| it.get("device_name").text());
    mounts(sheet, &source, &devices.filter(|device| device != ROOT_DEVICE).collect::<Vec<_>>());
}

/// Reads the mount points of the data disks on these devices. Any other user data is reported.
pub fn mounts(sheet: &mut Sheet, source: &Value, devices: &[String]) {
    let Some(parts) = own_parts(source) else {
        if is_given(source) {
            sheet.leave_out(source, format!("userData: {NO_SCRIPTS}"));
        }
        return;
    };
    source.consume();
    let words: Vec<_> = parts.iter().flat_map(|part| part.get("mounts").items()).filter_map(|it| it.text()).collect();
    for (at, device) in devices.iter().enumerate() {
        let place = words.iter().position(|word| word == device).and_then(|at| words.get(at + 1));
        if let Some(place) = place.filter(|_| sheet.get(&format!("data_disks.{at}")).is_some()) {
            sheet.set(&format!("data_disks.{at}.mount"), place.as_str(), source);
        }
    }
}

pub fn placement(sheet: &mut Sheet, reference: &Value, group: &Value) {
    [reference, &group.get("name")].into_iter().for_each(Value::consume);
    sheet.option(&PLACEMENT, &group.get("strategy"));
}

/// The volume for containers, which is the design's boot disk, and the data disks.
pub fn bottlerocket_volumes(sheet: &mut Sheet, launch: &Value) -> (Value, Vec<Value>) {
    let (mut boot, mut others) = (launch.absent(), Vec::new());
    for mapping in records(&launch.get("block_device_mappings"), "device_name") {
        match mapping.get("device_name").text().as_deref() {
            Some(ROOT_DEVICE) => system_volume(sheet, &mapping, mapping.get("ebs.volume_size").count()),
            Some(BOTTLEROCKET_DATA) => boot = mapping.get("ebs"),
            _ => others.push(mapping.get("ebs")),
        }
    }
    (boot, others)
}

/// Bottlerocket's root device, which an export always writes alike.
pub fn system_volume(sheet: &mut Sheet, mapping: &Value, size_gb: Option<u64>) {
    mapping.consume_all();
    if size_gb.is_none_or(|size| size > BOTTLEROCKET_SYSTEM_GB) {
        let text = format!(
            "the size of {ROOT_DEVICE}: Bottlerocket keeps only its system there, and containers on {BOTTLEROCKET_DATA}"
        );
        sheet.leave_out(mapping, text);
    }
}

/// A design's keys reach every group, so they are carried only if every group has the same.
pub fn ssh_keys(sheet: &mut Sheet, templates: &[Value]) {
    let keys = |template: &Value| -> Vec<_> {
        let parts = own_parts(&template.get("user_data")).unwrap_or_default();
        parts.iter().flat_map(|part| part.get("ssh_authorized_keys").items()).filter_map(|key| key.text()).collect()
    };
    let Some(one) = templates.iter().find(|template| !keys(template).is_empty()) else { return };
    let (shared, source) = (keys(one), one.get("user_data"));
    let is_shared = templates.iter().all(|other| keys(other) == shared);
    sheet.take("access.ssh_keys", is_shared.then_some(shared), &source, Absent::Skip);
}
