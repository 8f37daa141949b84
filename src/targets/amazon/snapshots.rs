//! etcd snapshots in S3, written through the servers' own role.

use super::iam;
use crate::cluster::Cluster;
use crate::design::field::Field;
use crate::design::field::Impact::Manual;
use crate::terraform::{Block, Expr, code, data, resource, template};

pub const TO_S3: Field = Field::flag("etcd_snapshots_to_s3", "Copy snapshots to S3", true)
    .impact(Manual)
    .help("Otherwise they are only on each member's own disk.");
pub const BUCKET: Field = Field::text("etcd_snapshot_bucket", "Existing bucket")
    .impact(Manual)
    .help("A bucket in the same region. Without it, one is created.");

/// The bucket's name, if snapshots go to one.
pub fn bucket(cluster: &Cluster) -> Option<Expr> {
    let options = cluster.design.options();
    options
        .flag(&TO_S3)
        .then(|| options.text(&BUCKET).map_or_else(|| code("aws_s3_bucket.snapshots.bucket"), Expr::from))
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let Some(bucket) = bucket(cluster) else { return Vec::new() };
    let arn = |suffix: String| template(["arn:aws:s3:::".into(), bucket.clone(), suffix.into()]);
    let objects = ["s3:DeleteObject", "s3:GetObject", "s3:PutObject"];
    let statements = vec![
        iam::allow(&["s3:GetBucketLocation", "s3:ListBucket"], arn(String::new()), None),
        iam::allow(&objects, arn(format!("/{}/*", cluster.design.name)), None),
    ];
    let created = cluster.design.options().text(&BUCKET).is_none().then(|| {
        resource("aws_s3_bucket", "snapshots")
            .described("New buckets are private and encrypted. Snapshots hold every secret of the cluster.")
            .set("bucket", unique_name(cluster))
            .set("force_destroy", !cluster.design.protect)
    });
    let account = created.as_ref().map(|_| data("aws_caller_identity", "snapshots"));
    account.into_iter().chain(created).chain([iam::policy("servers", "snapshots", statements)]).collect()
}

/// Known at plan time, unlike a random name: Rancher's provider plans an unknown one as empty.
fn unique_name(cluster: &Cluster) -> Expr {
    template([
        format!("{}-", cluster.name("etcd", 32)).into(),
        code("data.aws_caller_identity.snapshots.account_id"),
        format!("-{}", cluster.design.region).into(),
    ])
}
