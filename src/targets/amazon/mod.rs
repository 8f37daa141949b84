//! What the three AWS targets share.

pub mod addons;
pub mod firewall;
pub mod iam;
pub mod machine;
pub mod network;
pub mod options;
pub mod rules;
pub mod scaling;
pub mod snapshots;
mod subnets;

use super::{Scope, Subnets};
use crate::cluster::Cluster;
use crate::terraform::{Block, Expr, object};

pub const PROVIDER: (&str, &str) = ("hashicorp/aws", "~> 6.46");
pub const SUBNETS: Subnets = Subnets { scope: Scope::Zone, widest: 16, narrowest: 28, reserved: 5 };
pub const CREDENTIALS: &str = "AWS credentials that may create networks, machines and IAM roles.";

pub fn provider(cluster: &Cluster) -> Block {
    let account = cluster.design.options().text(&options::ACCOUNT_ID);
    Block::new("provider")
        .label("aws")
        .set("region", &cluster.design.region)
        .set("allowed_account_ids", account.map(|id| [id]))
}

/// The tag by which Kubernetes finds what belongs to the cluster.
pub fn cluster_tag(cluster: &Cluster) -> String {
    format!("kubernetes.io/cluster/{}", cluster.design.name)
}

/// Tags that hold only a `Name`.
pub fn named(cluster: &Cluster, part: &str) -> Expr {
    object([("Name", cluster.name(part, 255))])
}
