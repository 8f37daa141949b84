//! The cluster, and the identity that it acts as.

use super::super::{NOBODY, is_overlay, options as o, pools};
use super::{CLUSTER, network, placed, pool};
use crate::check::ranges::is_private;
use crate::cluster::Cluster;
use crate::cluster::layout::parse_range;
use crate::cluster::views::makes_nat;
use crate::design::Design;
use crate::terraform::{Address, Block, Expr, ignore_changes, template};
use crate::text::distinct;

const IDENTITY: Address = Address::resource("azurerm_user_assigned_identity", "cluster");
const NETWORK_ROLE: Address = Address::resource("azurerm_role_assignment", "network");

pub fn identity(cluster: &Cluster) -> Vec<Block> {
    vec![
        placed(&cluster.design, &IDENTITY, &cluster.name("cluster", 128))
            .described("An identity of its own can have its role before the cluster exists."),
        NETWORK_ROLE
            .declare()
            .set("scope", network::subnet_id(cluster))
            .set("role_definition_name", "Network Contributor")
            .set("principal_id", IDENTITY.attribute("principal_id"))
            .set("principal_type", "ServicePrincipal"),
    ]
}

/// Those of the design's that AKS takes.
pub fn public_ranges(design: &Design) -> Vec<&String> {
    let is_public = |text: &&String| *text != NOBODY && !parse_range(text).is_some_and(is_private);
    distinct(design.access.api_cidrs.iter().filter(|_| design.access.public_api).filter(is_public))
}

pub fn block(cluster: &Cluster) -> Block {
    let (design, options) = (&cluster.design, cluster.design.options());
    let default = design.groups.iter().find(|group| pools::is_default(design, group));
    let tier = match options.text(&o::TIER) {
        Some("free") => "Free",
        Some("premium") => "Premium",
        _ => "Standard",
    };
    let admins = options.texts(&o::ADMIN_GROUPS);
    let entra = Block::new("azure_active_directory_role_based_access_control").set("admin_group_object_ids", &admins);
    let login = design.access.ssh_keys.first().map(|key| {
        let key = Block::new("ssh_key").set("key_data", key.trim());
        Block::new("linux_profile").set("admin_username", "azureuser").block(key)
    });
    let links = network::NAT_LINKS.into_iter().filter(|_| makes_nat(cluster));
    placed(design, &CLUSTER, &design.name)
        .set("node_resource_group", super::super::node_resource_group(cluster))
        .set("dns_prefix", &design.name)
        .gap()
        .set("kubernetes_version", design.kubernetes.trim_start_matches('v'))
        .set("sku_tier", tier)
        .set("support_plan", if options.flag(&o::LTS) { "AKSLongTermSupport" } else { "KubernetesOfficial" })
        .set("node_os_upgrade_channel", options.text(&o::NODE_IMAGES))
        .gap()
        .set("private_cluster_enabled", !design.access.public_api)
        .set("role_based_access_control_enabled", true)
        .set("local_account_disabled", !admins.is_empty())
        .set("oidc_issuer_enabled", true)
        .set("workload_identity_enabled", options.flag(&o::WORKLOAD_IDENTITY))
        .set_any("tags", options.pairs(&o::CLUSTER_TAGS))
        .block(default.and_then(|group| pool::default_block(cluster, group)))
        .block(Block::new("node_provisioning_profile").set("mode", "Manual"))
        .block(Block::new("auto_scaler_profile").set("balance_similar_node_groups", true))
        .block(network_profile(cluster))
        .block(design.access.public_api.then(|| api_access(cluster)))
        .block(Block::new("identity").set("type", "UserAssigned").set("identity_ids", [IDENTITY.attribute("id")]))
        .block((!admins.is_empty()).then_some(entra))
        .block(login)
        .gap()
        .set("depends_on", [NETWORK_ROLE].into_iter().chain(links).map(|it| it.reference()).collect::<Expr>())
        .block(
            default.and_then(|group| group.autoscaling).map(|_| ignore_changes(&["default_node_pool[0].node_count"])),
        )
        .when(design.protect, Block::prevent_destroy)
}

fn network_profile(cluster: &Cluster) -> Block {
    let design = &cluster.design;
    let engine = design.options().text(&o::NETWORK_POLICY).filter(|engine| *engine != "none");
    Block::new("network_profile")
        .set("network_plugin", "azure")
        .set("network_plugin_mode", is_overlay(design).then_some("overlay"))
        .set("network_data_plane", if engine == Some("cilium") { "cilium" } else { "azure" })
        .set("network_policy", engine)
        .set("pod_cidr", design.network.pods.as_ref().filter(|_| is_overlay(design)))
        .set("service_cidr", &design.network.services)
        .set("dns_service_ip", cluster.dns())
        .set("outbound_type", if makes_nat(cluster) { "userAssignedNATGateway" } else { "loadBalancer" })
}

/// An empty list would admit everyone. AKS admits its own balancer's address, but not a NAT gateway's.
fn api_access(cluster: &Cluster) -> Block {
    let mut ranges: Vec<Expr> = public_ranges(&cluster.design).into_iter().map(Expr::from).collect();
    ranges.extend(makes_nat(cluster).then(|| template([network::NAT_ADDRESS.attribute("ip_address"), "/32".into()])));
    ranges.extend(ranges.is_empty().then(|| NOBODY.into()));
    Block::new("api_server_access_profile").set("authorized_ip_ranges", ranges)
}
