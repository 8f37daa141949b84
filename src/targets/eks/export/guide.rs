//! What the module's README says.

use super::super::{image, options as o, public_ranges};
use super::autoscaler;
use crate::cluster::Cluster;
use crate::targets::amazon::options::DISK_KEY;
use crate::targets::amazon::{CREDENTIALS, network};
use crate::targets::views::any_group_sets;
use crate::terraform::Guide;

pub fn write(cluster: &Cluster) -> Guide {
    let design = &cluster.design;
    let mut needs = vec![CREDENTIALS.to_owned()];
    needs.extend(network::needs(cluster));
    if any_group_sets(design, &DISK_KEY) {
        needs.push("Permission for Auto Scaling's service-linked role to use each disk key.".into());
    }
    if design.options().changes(&o::SECRETS_KEY) {
        needs.push("Permission to describe the secrets key and to create grants on it.".into());
    }
    let route = match public_ranges(design).is_empty() {
        true => {
            "The API is private. Reach it from the VPC, or over a VPN or peering from a range in `access.api_cidrs`."
        }
        false => "The API is public, and admits only `access.api_cidrs`.",
    };
    let run = |output: &str| format!("```sh\neval \"$(tofu output -raw {output})\"\n```");
    let mut sections = vec![("Reaching the cluster", format!("{}\n\n{route}", run("kubeconfig_command")))];
    if autoscaler::is_needed(cluster) {
        sections.push(("Autoscaling", format!("{}\n\n{AUTOSCALING}", run("autoscaler_command"))));
    }
    if design.groups.iter().any(|group| image::has_drivers(image::of(&cluster.catalog, group))) {
        let text =
            "The image has the drivers. Install the NVIDIA or Neuron device plugin, so that pods can ask for them.";
        sections.push(("Accelerators", text.into()));
    }
    sections.push(("What to expect", EXPECT.into()));
    Guide { needs, sections }
}

const AUTOSCALING: &str = "\
Nothing scales until you run this, with Helm and the kubeconfig above. Run it again after each Kubernetes upgrade.

The autoscaler owns the live count, and EKS refuses limits that exclude it. To raise a minimum above it or lower a
maximum below it, first move the count with `aws eks update-nodegroup-config --scaling-config desiredSize=N`.
";

const EXPECT: &str = "\
- Raise `kubernetes` one minor at a time. One apply upgrades the control plane, then the add-ons and the groups.
- Add-ons follow EKS's default version for the cluster, so a plan shows it when AWS moves that default.
- Disks, tags, SSH keys and `max_pods` roll a group, zone by zone. `max_unavailable` nodes are drained at once, and at
  least one. With any `max_surge`, EKS first adds nodes, and chooses how many.
- A new machine, image or spot setting makes new node groups at the design's `nodes`, then drains the old ones.
- The cluster's own zones cannot change. To replace the cluster, destroy it first or give it another name.
- To destroy the cluster, first apply it with `protect: false`.
";
