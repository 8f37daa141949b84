//! Settings of every cluster that installs RKE2 from cloud-init.

use crate::design::field::Impact::ReplaceCluster;
use crate::design::field::{Field, Reach};

pub const INSTALL: Field = Field::flag("install_kubernetes", "Install RKE2", true)
    .impact(ReplaceCluster)
    .help("Switch off to set the nodes up yourself, with a cloud-init file for each group.");
pub const CLUSTER_DOMAIN: Field =
    Field::text("cluster_domain", "Cluster domain").or_text("cluster.local").help("The DNS suffix of services.");
pub const CNI: Field = Field::choice("cni", "Network plug-in", &["canal", "calico", "cilium"])
    .or_text("canal")
    .help("Each enforces network policies, and carries pods' traffic over VXLAN.");
pub const API_NAMES: Field = Field::texts("api_names", "API host names")
    .help("Further names for the API's certificate, such as one in your own DNS.");
pub const SNAPSHOT_HOURS: Field = Field::ranged("etcd_snapshot_hours", "Snapshot every", 1, 24)
    .or_count(12)
    .unit("h")
    .help("How often each etcd member writes a snapshot.");
pub const SNAPSHOTS_KEPT: Field =
    Field::count("etcd_snapshots_kept", "Snapshots kept").or_count(5).help("Older snapshots are deleted.");

pub const CLOUD_INIT_FILE: Field = Field::text("cloud_init_file", "Cloud-init file")
    .help("A file of yours beside the export, used in place of the RKE2 bootstrap.");

pub const KEY_PAIR: Field = Field::text("key_pair", "Key pair")
    .id(Reach::Region)
    .help("The name of an SSH key that the cloud already holds, for every node.");
