//! The cluster, and the accounts of its masters and nodes.

use super::super::{has_tunnels, minor, options as o};
use super::{CLUSTER, firewall};
use crate::cluster::Cluster;
use crate::cluster::views::{any_group_sets, sorted_zones};
use crate::targets::shared::yandex::iam::{FOLDER_ROLE, account, folder_role};
use crate::targets::shared::yandex::network;
use crate::terraform::{Address, Block, Expr, resource};

const MASTERS: Address = Address::resource("yandex_iam_service_account", "cluster");
const NODES: Address = Address::resource("yandex_iam_service_account", "nodes");

/// Each grant's address, role and holder.
fn grants(cluster: &Cluster) -> Vec<(Address, &'static str, Address)> {
    let design = &cluster.design;
    let roles = [
        ("agent", if has_tunnels(design) { "k8s.tunnelClusters.agent" } else { "k8s.clusters.agent" }, true),
        ("balancers", "load-balancer.admin", true),
        ("public_addresses", "vpc.publicAdmin", design.access.public_api || any_group_sets(design, &o::PUBLIC_IP)),
        ("secrets_key", "kms.keys.encrypterDecrypter", design.options().changes(&o::SECRETS_KEY)),
    ];
    let needed = roles.into_iter().filter(|(.., is_needed)| *is_needed);
    let of_masters = needed.map(|(label, role, _)| (resource(FOLDER_ROLE, label), role, MASTERS));
    of_masters.chain([(resource(FOLDER_ROLE, "images"), "container-registry.images.puller", NODES)]).collect()
}

pub fn identity(cluster: &Cluster) -> Vec<Block> {
    let accounts = [
        account(cluster, &MASTERS, "cluster", "Makes the cluster's nodes, disks and balancers"),
        account(cluster, &NODES, "nodes", "Pulls images for the cluster's nodes"),
    ];
    accounts
        .into_iter()
        .chain(grants(cluster).iter().map(|(grant, role, holder)| folder_role(grant, role, holder)))
        .collect()
}

pub fn block(cluster: &Cluster) -> Block {
    let (design, options) = (&cluster.design, cluster.design.options());
    let key = options.text(&o::SECRETS_KEY).map(|key| Block::new("kms_provider").set("key_id", key));
    CLUSTER
        .declare()
        .set("name", &design.name)
        .set("network_id", network::network_id(cluster))
        .set("release_channel", options.text(&o::CHANNEL))
        .set("service_account_id", MASTERS.attribute("id"))
        .set("node_service_account_id", NODES.attribute("id"))
        .gap()
        .set("cluster_ipv4_range", &design.network.pods)
        .set("service_ipv4_range", &design.network.services)
        .set("node_ipv4_cidr_mask_size", options.count(&o::NODE_MASK))
        .set("network_policy_provider", (options.text(&o::POD_NETWORK) == Some("calico")).then_some("CALICO"))
        .block(has_tunnels(design).then(|| Block::new("network_implementation").block(Block::new("cilium"))))
        .block(master(cluster))
        .block(key)
        .gap()
        .note("The service needs the roles until the cluster is deleted.")
        .set("depends_on", grants(cluster).iter().map(|(grant, ..)| grant.reference()).collect::<Expr>())
        .when(design.protect, Block::prevent_destroy)
}

fn master(cluster: &Cluster) -> Block {
    let (design, options) = (&cluster.design, cluster.design.options());
    let host = |zone: &String| {
        Block::new("master_location")
            .set("zone", zone)
            .set("subnet_id", cluster.layout.subnet(zone).map(network::subnet_id))
    };
    let size = Block::new("auto_scale").set("min_resource_preset_id", options.text(&o::MASTER_SIZE));
    Block::new("master")
        .set("version", minor(&design.kubernetes))
        .set("public_ip", design.access.public_api)
        .set("etcd_cluster_size", design.control_plane_zones.len() as u64)
        .set("security_group_ids", [firewall::CLUSTER, firewall::API].map(|group| group.attribute("id")))
        .blocks(sorted_zones(&design.control_plane_zones).into_iter().map(host))
        .block(Block::new("scale_policy").block(size))
        .block(Block::new("maintenance_policy").set("auto_upgrade", options.flag(&o::MASTER_UPGRADES)))
}
