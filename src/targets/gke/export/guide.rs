//! What the export's README says.

use super::{iam, secrets};
use crate::cluster::Cluster;
use crate::cluster::views::{any_group_sets, existing_subnet};
use crate::export::Guide;
use crate::targets::gke::options::{BOOT_DISK_KEY, SECRETS_KEY};
use crate::targets::shared::takeover::steps;

pub fn guide(cluster: &Cluster) -> Guide {
    if !cluster.design.makes_cluster() {
        return of_pools(cluster);
    }
    let mut sections = vec![("Reaching the cluster", access(cluster))];
    sections.extend(cluster.design.network.existing.is_some().then(|| ("On a Shared VPC", SHARED_VPC.into())));
    sections.extend(secrets::makes_key(cluster).then(|| ("The key for Secrets", key(cluster))));
    sections.push(("What to expect", EXPECT.into()));
    Guide { needs: needs(cluster), sections }
}

fn of_pools(cluster: &Cluster) -> Guide {
    let steps = steps::steps(cluster, "It shows a pool's taints as an update, since an import does not read them.");
    let needs = [
        (
            true,
            "The cluster that `existing_cluster` names. This module holds only node pools, and looks the cluster up.",
        ),
        (true, "Credentials that may manage its node pools, and use the nodes' service accounts."),
        (!iam::blocks(cluster).is_empty(), "Permission to create service accounts and grant project roles."),
        (steps.is_none(), "Group ids that none of its pools has as a name."),
        (steps.is_some(), "The steps under Taking the pools over, in their order. Read them before you apply."),
        (true, "Workload Identity on the cluster, except for groups with `workload_metadata: GCE_METADATA`."),
        (any_group_sets(&cluster.design, &BOOT_DISK_KEY), BOOT_DISK_KEYS),
    ];
    let mut sections = Vec::from_iter(steps.map(|steps| (steps::HEADING, steps)));
    sections.push(("What to expect", EXPECT.into()));
    Guide { needs: applying(&needs), sections }
}

fn applying(needs: &[(bool, &str)]) -> Vec<String> {
    needs.iter().filter(|(applies, _)| *applies).map(|(_, need)| (*need).to_owned()).collect()
}

fn needs(cluster: &Cluster) -> Vec<String> {
    let design = &cluster.design;
    let needs = [
        (
            true,
            "Credentials, for example from `gcloud auth application-default login`, that may enable services, grant \
             project roles, and create networks, service accounts and clusters.",
        ),
        (
            true,
            "The two APIs through which the module enables the rest: \
             `gcloud services enable cloudresourcemanager.googleapis.com serviceusage.googleapis.com`.",
        ),
        (
            existing_subnet(cluster).is_some(),
            "Private Google Access and Cloud NAT on the existing subnet. The module does not change it.",
        ),
        (design.network.existing.is_some(), "If the network is in another project, the grants under On a Shared VPC."),
        (secrets::makes_key(cluster), "Permission to create and share Cloud KMS keys, as in `roles/cloudkms.admin`."),
        (
            design.options().changes(&SECRETS_KEY),
            "`roles/cloudkms.cryptoKeyEncrypterDecrypter` on the key for Secrets, for \
             `service-PROJECT_NUMBER@container-engine-robot.iam.gserviceaccount.com`.",
        ),
        (any_group_sets(design, &BOOT_DISK_KEY), BOOT_DISK_KEYS),
    ];
    applying(&needs)
}

fn access(cluster: &Cluster) -> String {
    let route = match cluster.design.access.public_api {
        true => "The API is public, and admits only `access.api_cidrs`.",
        false => {
            "The API is private. Reach it from the nodes' subnet, or over a VPN or peering from a range in \
             `access.api_cidrs`."
        }
    };
    format!("```sh\neval \"$(tofu output -raw kubeconfig_command)\"\n```\n\n{route}")
}

fn key(cluster: &Cluster) -> String {
    let ring = secrets::ring_name(cluster);
    format!(
        "The cluster cannot read its Secrets without the key's versions, old ones included. Do not disable or destroy \
         them.\n\nThe key and its ring outlive a destroy, and are billed until you destroy the versions yourself. To \
         use the same name again, import both first:\n\n```sh\n\
         ring=projects/PROJECT_ID/locations/{}/keyRings/{ring}\n\
         tofu import google_kms_key_ring.secrets \"$ring\"\n\
         tofu import google_kms_crypto_key.secrets \"$ring/cryptoKeys/secrets\"\n```",
        crate::text::slug(&cluster.design.region, super::MAX_NAME).unwrap_or_default()
    )
}

const BOOT_DISK_KEYS: &str = "Permission for the Compute Engine service agent to use each boot disk key.";

const SHARED_VPC: &str = "\
The module changes nothing in a host project. Its administrator enables `container.googleapis.com` in both projects, and
grants these roles. NUMBER is the number of the cluster's project.

| Member | Role | On |
|---|---|---|
| `service-NUMBER@container-engine-robot.iam.gserviceaccount.com` | `roles/container.hostServiceAgentUser` | The host project |
| `service-NUMBER@container-engine-robot.iam.gserviceaccount.com` | `roles/compute.networkUser` | The subnet |
| `NUMBER@cloudservices.gserviceaccount.com` | `roles/compute.networkUser` | The subnet |

- The subnet and its secondary ranges must exist. Give the subnet's `id`, `pods_range_name` and `services_range_name`,
  and no `pod_range_cidr`.
- Leave `access.ssh_cidrs` empty: a firewall rule belongs in the host project.
- GKE opens the firewall for balancers only if its service agent may manage the host project's rules.
";

const EXPECT: &str = "\
- The version is a minimum: Google upgrades the control plane along its release channel, and then the pools, except
  where a maintenance exclusion forbids it.
- The autoscaler owns the size of an autoscaled pool. It does not grow a pool to its minimum until pods are waiting.
- Spot, GPUs, local SSDs, pods per node, metadata and the service account cannot change without replacing a pool.
  `access.ssh_keys` are metadata, so changing them replaces every pool at once.
- The provider keeps some settings that you remove, and plans no change. `zonewright diff` gives the steps.
";
