//! The cluster in Rancher, and its deploy user.

use super::{RKE2_VERSION, registration};
use crate::cluster::Cluster;
use crate::targets::rancher::options::*;
use crate::targets::shared::amazon::{addons, snapshots};
use crate::targets::shared::rke2::bootstrap;
use crate::targets::shared::rke2::options::{CLUSTER_DOMAIN, CNI};
use crate::terraform::{Address, Block, Expr, call, object, resource};

pub const CLUSTER: Address = Address::resource("rancher2_cluster_v2", "main");

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let mut blocks = vec![custom_cluster(cluster)];
    blocks.extend(registration::blocks(cluster));
    blocks.push(addons::manifests(cluster));
    blocks.extend(deploy_user(cluster));
    blocks
}

fn custom_cluster(cluster: &Cluster) -> Block {
    let design = &cluster.design;
    let annotations = object([
        ("field.cattle.io/description", design.options().text(&DESCRIPTION)),
        ("rke.cattle.io/delete-missing-custom-machines-after", Some("10m")),
    ]);
    let rke = Block::new("rke_config")
        .set("additional_manifest", addons::MANIFESTS.value())
        .gap()
        .set("machine_global_config", call("yamlencode", [global_config(cluster)]))
        .block(etcd(cluster))
        .block(upgrade_strategy(cluster));
    CLUSTER
        .declare()
        .described("It has no machine pools: nodes register themselves.")
        .set("name", &design.name)
        .set("kubernetes_version", RKE2_VERSION.value())
        .note("Rancher would otherwise keep waiting for machines that a scaling group has removed.")
        .set("annotations", annotations)
        .block(Block::new("local_auth_endpoint").set("enabled", !design.access.api_cidrs.is_empty()))
        .block(rke)
        .when(design.protect, Block::prevent_destroy)
}

fn global_config(cluster: &Cluster) -> Expr {
    let (network, options) = (&cluster.design.network, cluster.design.options());
    let mut config = vec![
        ("cni", Expr::from(options.text(&CNI))),
        ("cluster-cidr", (&network.pods).into()),
        ("service-cidr", (&network.services).into()),
        ("cluster-dns", cluster.dns().into()),
        ("cluster-domain", options.text(&CLUSTER_DOMAIN).into()),
        ("ingress-controller", options.text(&INGRESS).into()),
        ("disable-cloud-controller", true.into()),
    ];
    config.extend(addons::node_config());
    for (field, key, _) in COMPONENTS {
        let flags: Expr = options.pairs(field).iter().map(|(flag, value)| format!("{flag}={value}")).collect();
        config.push((key, flags.or_null()));
    }
    object(config)
}

fn etcd(cluster: &Cluster) -> Block {
    let region = &cluster.design.region;
    let s3 = |bucket: Expr| {
        Block::new("s3_config")
            .note("Without a credential, RKE2 uses the instance's role.")
            .set("bucket", bucket)
            .set("folder", &cluster.design.name)
            .set("endpoint", format!("s3.{region}.amazonaws.com"))
            .set("region", region)
    };
    let in_bucket = snapshots::kept_in_bucket(cluster);
    Block::new("etcd")
        .set("snapshot_schedule_cron", bootstrap::snapshot_schedule(cluster))
        .when(in_bucket.is_some(), |block| {
            block.note("This also limits the bucket, where all members' snapshots count.")
        })
        .set("snapshot_retention", in_bucket.or(cluster.design.options().count(&SNAPSHOTS_KEPT)))
        .block(snapshots::bucket(cluster).map(s3))
}

fn upgrade_strategy(cluster: &Cluster) -> Block {
    let options = cluster.design.options();
    let drain = |block| {
        Block::new(block)
            .set("enabled", options.flag(&DRAIN))
            .set("delete_empty_dir_data", options.flag(&DRAIN_LOCAL_DATA))
            .set("force", options.flag(&DRAIN_FORCE))
            .set("timeout", options.count(&DRAIN_TIMEOUT))
            .note("Each pod gets its own grace period.")
            .set("grace_period", -1.0)
    };
    Block::new("upgrade_strategy")
        .set("control_plane_concurrency", options.text(&SERVER_CONCURRENCY))
        .set("worker_concurrency", options.text(&WORKER_CONCURRENCY))
        .blocks(["control_plane_drain_options", "worker_drain_options"].map(drain))
}

fn deploy_user(cluster: &Cluster) -> Option<Block> {
    let options = cluster.design.options();
    let user = options.text(&DEPLOY_USER).filter(|_| options.flag(&DEPLOY_ENABLED))?;
    let binding = resource("rancher2_cluster_role_template_binding", "deploy")
        .declare()
        .set("name", "deploy")
        .set("cluster_id", CLUSTER.attribute("cluster_v1_id"))
        .set("role_template_id", options.text(&DEPLOY_ROLE))
        .set("user_id", user);
    Some(binding)
}
