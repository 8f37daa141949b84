//! What the module's README says about self-managed nodes on AWS.

use super::bastion;
use crate::cluster::Cluster;
use crate::targets::amazon::options::DISK_KEY;
use crate::targets::amazon::{CREDENTIALS, network};
use crate::targets::rke2::bootstrap;
use crate::targets::views::any_group_sets;
use crate::terraform::Guide;

pub fn guide(cluster: &Cluster) -> Guide {
    let mut needs = vec![CREDENTIALS.to_owned()];
    needs.extend(network::needs(cluster).into_iter().chain(bootstrap::needs(cluster)));
    if any_group_sets(&cluster.design, &DISK_KEY) {
        needs.push("Permission for the Auto Scaling service-linked role to use each disk key.".into());
    }
    let ssh = match bastion::machine(cluster) {
        Some(_) => "This goes through the bastion, which admits `access.ssh_cidrs`.",
        None => "This tunnels SSH through Session Manager, so it needs the AWS CLI and its Session Manager plugin.",
    };
    let route = match cluster.design.access.public_api {
        true => "The API is public, and admits only `access.api_cidrs`.",
        false => "The API is private: reach it from the VPC, or over a VPN from a range in `access.api_cidrs`.",
    };
    let mut sections = Vec::new();
    if bootstrap::is_on(cluster) {
        let access = format!("```sh\neval \"$(tofu output -raw kubeconfig_command)\"\n```\n\n{ssh} {route}");
        sections.extend([("Reaching the cluster", access), (bootstrap::GUIDE.0, bootstrap::GUIDE.1.into())]);
    }
    sections.push(("What to expect", EXPECT.into()));
    Guide { needs, sections }
}

const EXPECT: &str = "\
- The state and the machines' user data hold the join tokens. Keep the state private.
- No apply stops a server. A change to its machine, image, user data, data disks or spot reaches it when you rebuild it:
  apply with `protect: false`, then `tofu apply -replace=aws_instance.<server>`. Before you remove a server from the
  design, run `kubectl delete node` on it.
- If the API's names change, as when it becomes public, add them to `tls-san` in `/etc/rancher/rke2/config.yaml` on each
  server and restart RKE2.
- A change to a worker group's template replaces its nodes without draining them, unless `instance_refresh` is off.
  A new Kubernetes version is such a change, so switch that off before an upgrade if you want to drain.
- The servers install the AWS cloud controller and Cluster Autoscaler from their public Helm charts, unpinned. After an
  upgrade, set their image tags in `/var/lib/rancher/rke2/server/manifests/aws.yaml` on each server. Storage and GPU
  drivers are yours to add.
- To destroy the cluster, first apply it with `protect: false`.
";
