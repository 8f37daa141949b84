//! What the module's README says.

use crate::cluster::Cluster;
use crate::cluster::views::{any_group_sets, existing_subnet};
use crate::export::Guide;
use crate::targets::cce::adoption::is_adopted;
use crate::targets::cce::cloud::Cloud;
use crate::targets::cce::impact::reset;
use crate::targets::cce::{nodes, options as o};

pub const KUBECONFIG: &str = "(umask 077 && tofu output -raw kubeconfig > kubeconfig)";

pub fn guide(cluster: &Cluster) -> Guide {
    let (design, cloud) = (&cluster.design, Cloud::of(&cluster.design));
    let credentials = cloud.pick([
        "`OS_ACCESS_KEY`, `OS_SECRET_KEY`, `OS_DOMAIN_NAME` and `OS_PROJECT_NAME`",
        "`HW_ACCESS_KEY` and `HW_SECRET_KEY`",
        "`OS_ACCESS_KEY`, `OS_SECRET_KEY` and `OS_DOMAIN_NAME`",
    ]);
    let mut needs = vec![format!("Credentials for {} in the environment: {credentials}.", cloud.label())];
    let is_new = design.makes_cluster();
    if is_new {
        needs.push("A project in which CCE is authorised. Opening CCE in the console once does that.".into());
    }
    if is_new && existing_subnet(cluster).is_some() {
        needs.push("The cloud's DNS servers and NAT on the existing subnet. The module does not change it.".into());
    }
    let uses = |field| any_group_sets(design, field);
    if uses(&o::PREINSTALL) || uses(&o::POSTINSTALL) {
        needs.push("The install scripts that the design names, in this folder.".into());
    }
    if uses(&o::DISK_KEY) {
        needs.push("Permission for the disk service to use KMS (the agency `EVSAccessKMS`).".into());
    }
    let route = match (design.access.public_api, cloud) {
        (true, Cloud::Telekom) => "The API is public on port 5443, and admits the VPC and `access.api_cidrs`.",
        (true, _) => {
            "The API is public on port 5443, and **open to everyone** until you narrow that port's rule in the \
             masters' security group."
        }
        (false, Cloud::Telekom) => {
            "The API is private. Reach it from the VPC, or over a VPN or peering from a range in `access.api_cidrs`."
        }
        (false, _) => "The API is private. Reach it from the VPC, or over a VPN or peering.",
    };
    let access = format!("```sh\n{KUBECONFIG}\nexport KUBECONFIG=$PWD/kubeconfig\n```\n\n{route}");
    let changes = cloud.pick([
        "- **A new version or cluster size replaces the cluster.** Make either change in the console first, then in the design.\n\
         - A new flavor, disk, OS, script or VM tag replaces a group's pools, all at once.",
        "- The provider is held at 1.78.5. Earlier releases reset an autoscaled pool at each edit, and later ones differ in\n  \
           what they let a pool change.\n\
         - The plan fails on a new flavor, disk, runtime, pod limit or key pair, and ignores a new or edited script.",
        "- Flexible Engine is retired. Open Telekom Cloud and Huawei Cloud sell the same service.\n\
         - **A new version or cluster size replaces the cluster.**\n\
         - A new flavor, disk, OS or script replaces a group's pools, all at once.",
    ]);
    let mut sections = Vec::from_iter(is_new.then_some(("Reaching the cluster", access)));
    if cloud != Cloud::Huawei && design.groups.iter().any(|group| nodes::scales(group) && !is_adopted(group)) {
        let steps = reset::STEPS.iter().zip(1..).map(|(step, number)| format!("{number}. {step}\n"));
        sections.push(("Editing an autoscaled pool", format!("{RESET}\n\n{}", steps.collect::<String>())));
    }
    if !is_new {
        return super::existing::guide(cluster, Guide { needs, sections });
    }
    sections.push(("What to expect", format!("{changes}{EXPECT}")));
    Guide { needs, sections }
}

const RESET: &str = "\
**An update can put a pool back to its first size, and delete the nodes that it has gained.** The plan does not show
this. It goes for limits, labels, taints, tags, the priority, the cooldown, and zones, which share out the limits.";

const EXPECT: &str = "
  To keep pods running, add a new group, drain the old one, then remove it.
- The masters' number and zones, the container network and the service range cannot change.
- Each zone has its own pool and its own share of the limits. The autoscaler owns the size of an autoscaled pool.
- CCE makes the security groups, with default rules for SSH and node ports. `access.ssh_cidrs` adds to those.
- The state holds an administrator's certificate, and the nodes' SSH key if the module generated it.
- While `protect` is on, Terraform refuses any plan that destroys the cluster.
";
