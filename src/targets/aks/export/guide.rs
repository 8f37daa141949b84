//! What the module's README says.

use super::pool::KEPT;
use crate::cluster::Cluster;
use crate::cluster::views::{existing_subnet, makes_nat};
use crate::design::Nat;
use crate::export::Guide;
use crate::targets::shared::takeover::steps;
use crate::text::listed;

pub fn write(cluster: &Cluster) -> Guide {
    let design = &cluster.design;
    let mut needs =
        vec!["Quota for each size's vCPU family, with room for upgrades. Spot has a quota of its own.".to_owned()];
    let mut sections = Vec::new();
    if design.makes_cluster() {
        needs.insert(0, "An Azure login that may create resources and assign roles, such as an Owner.".into());
        if existing_subnet(cluster).is_some() {
            needs.push(OWN_SUBNET.into());
        }
        if makes_nat(cluster) && design.network.nat == Nat::PerZone {
            needs
                .push("A region that has `StandardV2` NAT gateways. In another, set `network.nat` to `single`.".into());
        }
        let route = match design.access.public_api {
            true => "The API is public, and admits only `access.api_cidrs` and the nodes.",
            false => "The API is private. Reach it from the virtual network, or with `az aks command invoke`.",
        };
        sections.push((
            "Reaching the cluster",
            format!("```sh\neval \"$(tofu output -raw kubeconfig_command)\"\n```\n\n{route}"),
        ));
    } else {
        needs.insert(0, "An Azure login that may read the cluster, manage its pools and join their subnet.".into());
        let kept = listed(KEPT.iter().map(|name| format!("`{name}`")), "and");
        let updates = format!(
            "It shows `temporary_name_for_rotation` as an update; any other may be a rotation, so stop there.\n   An adopted pool keeps its {kept}, whatever the design says."
        );
        sections.extend(steps::steps(cluster, &updates).map(|text| (steps::HEADING, text)));
        sections.push(("The cluster exists already", EXISTING.into()));
    }
    sections.push(("What to expect", EXPECT.into()));
    Guide { needs, sections }
}

const OWN_SUBNET: &str = "A subnet that is not delegated. Nodes leave through AKS's balancer, unless the subnet has a NAT \
    gateway or a route of its own. With a public API, that way's address must then be in `access.api_cidrs`.";

const EXISTING: &str = "\
This module holds only node pools. It looks the cluster up by `existing_cluster`, and changes nothing of it or of its
default pool. Give the module a state of its own.

- `kubernetes` is the pools' version. Upgrade the cluster first, then raise it; also after an automatic upgrade.
- A new pool joins the subnet of the cluster's first pool, unless `network.subnets` gives an `id`.
";

const EXPECT: &str = "\
- **A plan shows a rotation as a harmless update.** A new size, zones, disk, subnet or `max_pods` makes a temporary
  pool, deletes the old one, makes it again and deletes the temporary one. No node is drained, and the pool needs
  twice its quota and addresses meanwhile. `zonewright diff` reports it as `replace-group`. To drain, add a new group.
- Raise `kubernetes` one minor at a time. One apply upgrades the control plane, then the pools.
- The autoscaler owns an autoscaled pool's size. It adds nodes in whichever of the pool's zones Azure picks.
- Zone numbers are your subscription's own, so a size that is sold in only some zones may be in others for you.
- Spot nodes have the taint `kubernetes.azure.com/scalesetpriority=spot:NoSchedule`.
- GPU nodes get NVIDIA's driver. Install the device plugin, so that pods can ask for them.
- The state holds the cluster's admin credentials, unless `admin_group_ids` is set. Keep it private.
";
