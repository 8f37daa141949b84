//! Settings of a self-managed cluster on AWS.

use crate::design::field::Impact::Rolling;
use crate::design::field::{Field, Reach, Section};
use crate::targets::shared::amazon::{options as amazon, snapshots};
use crate::targets::shared::rke2::options as rke2;

pub const CLUSTER: &[Section] = &[
    Section {
        title: "Kubernetes",
        fields: &[rke2::INSTALL, rke2::CNI, rke2::CLUSTER_DOMAIN, INTERNAL_DOMAIN, rke2::API_NAMES],
    },
    Section {
        title: "Nodes and add-ons",
        fields: &[amazon::VOLUME_DRIVER, amazon::DRAIN_ON_TERMINATION, amazon::RESERVE, amazon::BOOT_LOOKUPS],
    },
    Section {
        title: "etcd snapshots",
        fields: &[rke2::SNAPSHOT_HOURS, rke2::SNAPSHOTS_KEPT, snapshots::TO_S3, snapshots::BUCKET],
    },
    Section { title: "Bastion and keys", fields: &[BASTION, BASTION_MACHINE, rke2::KEY_PAIR] },
    Section { title: "Account", fields: &[amazon::ACCOUNT_ID, amazon::INTERNET_GATEWAY] },
    Section { title: "Retired, for tack only", fields: TACK },
];

pub const INTERNAL_DOMAIN: Field = Field::text("internal_domain", "Private DNS zone")
    .help("Creates a private Route 53 zone in which api names the balancer.");
pub const BASTION: Field =
    Field::flag("bastion", "Bastion", false).help("A public SSH host. Without it, use Session Manager.");
pub const BASTION_MACHINE: Field =
    Field::text("bastion_machine", "Bastion machine").or_text("t3.micro").help("Its instance type.");

pub const TACK: &[Field] =
    &[COREOS_AMI, COREOS_CHANNEL, COREOS_TYPE, HYPERKUBE_IMAGE, HYPERKUBE_TAG, PKI_IP, PKI_MACHINE];
pub const COREOS_AMI: Field =
    Field::text("coreos_ami", "CoreOS AMI").id(Reach::Region).retired().help("Only in tfvars. Ubuntu succeeds CoreOS.");
pub const COREOS_CHANNEL: Field = Field::text("coreos_channel", "CoreOS channel").retired().help("Only in tfvars.");
pub const COREOS_TYPE: Field = Field::text("coreos_type", "CoreOS virtualisation").retired().help("Only in tfvars.");
pub const HYPERKUBE_IMAGE: Field = Field::text("hyperkube_image", "hyperkube image")
    .retired()
    .or_text("quay.io/coreos/hyperkube")
    .help("Only in tfvars. RKE2 succeeds hyperkube.");
pub const HYPERKUBE_TAG: Field =
    Field::text("hyperkube_tag", "hyperkube tag").retired().or_text("v1.5.1_coreos.0").help("Only in tfvars.");
pub const PKI_IP: Field =
    Field::text("pki_ip", "PKI host address").retired().help("Only in tfvars. RKE2 issues its own certificates.");
pub const PKI_MACHINE: Field =
    Field::text("pki_machine", "PKI host machine").retired().or_text("t2.nano").help("Only in tfvars.");

pub const GROUP: &[Section] = &[
    Section {
        title: "Image",
        fields: &[amazon::IMAGE_ID, rke2::CLOUD_INIT_FILE.impact(Rolling), amazon::INSTANCE_REFRESH],
    },
    Section { title: "Network and security", fields: &[PRIVATE_IPS, amazon::SECURITY_GROUPS, amazon::DISK_KEY] },
];

pub const PRIVATE_IPS: Field = Field::texts("private_ips", "Fixed addresses")
    .ordered()
    .help("For servers. Each goes to the next server of the zone whose subnet holds it.");
