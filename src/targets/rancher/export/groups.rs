//! Each group's scaling group, and the cloud-init that registers its nodes.

use super::cluster::registration_command;
use super::private_ca;
use crate::cluster::Cluster;
use crate::design::Group;
use crate::targets::amazon::{addons, machine, scaling, snapshots};
use crate::terraform::{Block, Expr, Item, call, code, object, template};

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let of_group = |group: &Group| {
        let launch = scaling::launch_template(cluster, group, user_data(cluster, group));
        let scaling = match group.role.is_server() {
            true => servers(cluster, group),
            false => scaling::scaling_group(cluster, group, true, Vec::new()),
        };
        [launch.described(format!("{} ({})", group.name, group.role.key())), scaling]
    };
    cluster.design.groups_in_start_order().into_iter().flat_map(of_group).collect()
}

/// AWS knows nothing of etcd's majority, so it may replace only a server that has failed.
fn servers(cluster: &Cluster, group: &Group) -> Block {
    let mut after = vec![code("aws_iam_role_policy.servers-cloud-controller")];
    after.extend(snapshots::bucket(cluster).map(|_| code("aws_iam_role_policy.servers-snapshots")));
    let mut block = scaling::scaling_group(cluster, group, false, after);
    let guards = Block::new("")
        .note("No apply removes a running server. The README says how to replace one.")
        .set("suspended_processes", ["AZRebalance"])
        .set("protect_from_scale_in", true)
        .set("wait_for_capacity_timeout", "0");
    let first_block = block.items.iter().position(|item| matches!(item, Item::Block(_))).unwrap_or_default();
    block.items.splice(first_block..first_block, [Item::Gap].into_iter().chain(guards.items));
    block.when(cluster.design.protect && group.role.runs_etcd(), Block::prevent_destroy)
}

/// What follows Rancher's command: the roles, labels and taints.
pub fn registration_arguments(group: &Group) -> Vec<String> {
    let roles = [
        (group.role.runs_etcd(), "--etcd"),
        (group.role.runs_api(), "--controlplane"),
        (group.schedulable, "--worker"),
    ];
    let mut arguments: Vec<_> = roles.iter().filter(|(has, _)| *has).map(|(_, flag)| (*flag).to_owned()).collect();
    for (key, value) in &group.labels {
        arguments.extend(["--label".into(), format!("{key}={value}")]);
    }
    // Rancher reads a taint as key=value:effect, even when the value is empty.
    for taint in &group.taints {
        arguments.extend(["--taints".into(), format!("{}={}:{}", taint.key, taint.value, taint.effect)]);
    }
    arguments
}

fn user_data(cluster: &Cluster, group: &Group) -> Expr {
    // Only Rancher's own command is read as shell. Users' text reaches it as arguments.
    let script = template(["until ".into(), registration_command(), " \"$@\"; do sleep 15; done".into()]);
    let shell = ["bash", "-o", "pipefail", "-c"].map(Expr::from).into_iter().chain([script, "register".into()]);
    let register: Expr = shell.chain(registration_arguments(group).into_iter().map(Expr::from)).collect();
    // Rancher drops keys that it does not know, so the node's own file repeats these. The + adds to Rancher's list.
    let mut config = addons::node_config();
    config.push(("kubelet-arg+", group.max_pods.map(|pods| [format!("max-pods={pods}")]).into()));
    let file = object([
        ("path", "/etc/rancher/rke2/config.yaml.d/60-node.yaml".into()),
        ("content", call("yamlencode", [object(config)])),
    ]);
    let mut keys = vec![
        ("ssh_authorized_keys", Expr::from(&cluster.design.access.ssh_keys).or_null()),
        ("ca_certs", private_ca(cluster).map(|pem| object([("trusted", [pem])])).into()),
        ("write_files", [file].into()),
        ("runcmd", [register].into()),
    ];
    keys.extend(machine::mounts(group));
    call("format", ["#cloud-config\n%s".into(), call("yamlencode", [object(keys)])])
}
