//! A node's user data, which EKS merges with its own.

use serde_json::{Value, json};

use super::adopted::is_adopted;
use super::image::is_bottlerocket;
use crate::design::write::value_to_yaml;
use crate::design::{Design, Group, Path};
use crate::targets::shared::amazon::machine::data_disks;

pub const BOTTLEROCKET_MAX_PODS: &str = "[settings.kubernetes]\nmax-pods = ";

/// `None` where the group needs none.
pub fn text(design: &Design, group: &Group) -> Option<String> {
    // A pool's class has a field for it.
    let max_pods = group.max_pods.filter(|_| group.pool().is_none());
    if is_bottlerocket(group) {
        return max_pods.map(|pods| format!("{BOTTLEROCKET_MAX_PODS}{pods}\n"));
    }
    // A flag, because it overrides the limit that EKS writes into the kubelet's file.
    let kubelet = max_pods.map(|pods| {
        let spec = json!({"kubelet": {"flags": [format!("--max-pods={pods}")]}});
        json!({"apiVersion": "node.eks.aws/v1alpha1", "kind": "NodeConfig", "spec": spec})
    });
    let parts = [
        ("application/node.eks.aws", "---", kubelet),
        ("text/cloud-config", "#cloud-config", cloud_config(design, group)),
    ];
    let part = |(kind, first_line, value): (&str, &str, Option<Value>)| {
        Some(format!("--//\nContent-Type: {kind}\n\n{first_line}\n{}\n", value_to_yaml(&value?, design.dialect)))
    };
    let body: String = parts.into_iter().filter_map(part).collect();
    (!body.is_empty())
        .then(|| format!("MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=\"//\"\n\n{body}--//--\n"))
}

/// What Bottlerocket has no setting for.
pub fn left_out(design: &Design) -> Vec<(Path, &'static str)> {
    let groups = || design.groups.iter().filter(|group| is_bottlerocket(group) && !is_adopted(group));
    let mounted = groups().flat_map(|group| group.disks().filter(|(_, disk)| disk.mount.is_some()));
    let mounts = mounted.map(|(path, _)| (path.key("mount"), "Bottlerocket attaches the disk, and does not mount it."));
    let has_keys = !design.access.ssh_keys.is_empty() && groups().next().is_some();
    let keys = (Path::of("access.ssh_keys"), "Bottlerocket has no SSH server, so only other groups get the keys.");
    mounts.chain(has_keys.then_some(keys)).collect()
}

fn cloud_config(design: &Design, group: &Group) -> Option<Value> {
    let mut config = Value::Null;
    if !design.access.ssh_keys.is_empty() {
        config["ssh_authorized_keys"] = design.access.ssh_keys.iter().map(|key| key.trim()).collect();
    }
    // Amazon Linux links each NVMe volume to the name that it was attached under.
    let mounted = || data_disks(group).filter_map(|(device, disk)| Some((device, disk.mount.as_ref()?)));
    if mounted().next().is_some() {
        config["fs_setup"] = mounted().map(|(device, _)| json!({"device": device, "filesystem": "xfs"})).collect();
        config["mounts"] = mounted().map(|(device, at)| json!([device, at, "xfs", "defaults,nofail"])).collect();
    }
    (!config.is_null()).then_some(config)
}
