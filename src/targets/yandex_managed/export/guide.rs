//! What the module's README says.

use super::node_group::KEPT;
use crate::cluster::Cluster;
use crate::cluster::views::existing_subnet;
use crate::export::Guide;
use crate::targets::shared::takeover::steps;
use crate::text::listed;

pub fn write(cluster: &Cluster) -> Guide {
    let design = &cluster.design;
    let role = if design.makes_cluster() {
        "the `admin` role on the folder, since the module grants roles"
    } else {
        "leave to manage the cluster's node groups"
    };
    let mut needs = vec![
        format!("Credentials in `YC_TOKEN` or `YC_SERVICE_ACCOUNT_KEY_FILE`, with {role}."),
        "Enough quota for every group at its maximum. A new cloud allows 12 VMs, and no GPUs.".into(),
    ];
    if existing_subnet(cluster).is_some() {
        needs.push("A route to the internet on each existing subnet, by a NAT gateway and not a NAT instance.".into());
    }
    let mut sections = Vec::new();
    if design.makes_cluster() {
        let route = match design.access.public_api {
            true => "The API is public, and admits only `access.api_cidrs`.",
            false => {
                "The API is private: it admits the node range and `access.api_cidrs`, over a VPN or from a VM in the network."
            }
        };
        sections.push((
            "Reaching the cluster",
            format!("```sh\neval \"$(tofu output -raw kubeconfig_command)\"\n```\n\n{route}"),
        ));
    } else {
        let kept =
            listed(KEPT.iter().map(|name| format!("`{}`", name.trim_start_matches("instance_template[0]."))), "and");
        let updates = format!(
            "An update to `instance_template` rolls the nodes.\n   An adopted group keeps its {kept}, whatever the design says."
        );
        sections.extend(steps::steps(cluster, &updates).map(|text| (steps::HEADING, text)));
        sections.push(("The cluster exists already", EXISTING.into()));
    }
    sections.push(("What to expect", EXPECT.into()));
    Guide { needs, sections }
}

const EXISTING: &str = "\
This module holds only node groups. It looks the cluster up by `existing_cluster`, its name or id, and changes nothing
of it or of its network. Give the module a state of its own.

- `kubernetes` is the groups' version. Upgrade the cluster first, then raise it.
- A new group joins only the security groups in its `security_group_ids`. Give those of the cluster's other nodes.
";

const EXPECT: &str = "\
- Raise `kubernetes` one minor at a time. One apply upgrades the masters, then the groups.
- The plan says \"update\" where the service replaces the nodes: for a new machine, disk, version or SSH key. A drain
  gets 7 minutes, and then the node stops.
- Switching autoscaling on or off replaces a group's node groups, and so does a new taint before provider 0.218.
  Deleting a node group drains nothing, so drain it first.
- The service cannot protect a cluster from deletion. `protect` guards it only in Terraform.
- A `LoadBalancer` Service's clients keep their addresses. Admit them to ports 30000-32767 with a group of your own in
  `security_group_ids`. A public balancer also needs `vpc.publicAdmin` on the cluster's account.
";
