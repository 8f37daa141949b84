//! The VPC, the pod range and the API's address.

use std::net::Ipv4Addr;

use ipnet::Ipv4Net;

use super::super::cloud::Cloud;
use super::super::{nodes, options as o};
use super::{SOURCE, proven};
use crate::check::kit::*;
use crate::check::ranges::{is_private, offer_range, overlap};
use crate::cluster::views::existing_subnet;

pub const VPC: Rule = Rule::error(
    "cce-vpc-range",
    SOURCE,
    vpc,
    "A VPC is a private range of /24 or more, and an existing one is named by its id.",
);
pub const PODS: Rule = Rule::error(
    "cce-pod-range",
    SOURCE,
    pods,
    "With eni, the pod range is a subnet of the VPC beside the nodes'. Otherwise CCE advises a few private ranges.",
);
pub const OPTIONS: Rule = Rule::error(
    "cce-network-option",
    SOURCE,
    options,
    "Addresses in options have to be IPv4 addresses, and a routed node's block is a /24 to a /28.",
);
pub const DNS: Rule = Rule::warning(
    "cce-dns",
    SOURCE,
    dns,
    "A new node downloads its software from names that only the cloud's own DNS servers resolve.",
);
pub const OPEN_API: Rule = Rule::warning(
    "cce-open-api",
    SOURCE,
    open_api,
    "CCE opens the API's port to everyone, and only Open Telekom Cloud's provider can narrow that.",
);

fn is_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
}

fn vpc(cluster: &Cluster, report: &mut Report) {
    if !cluster.design.makes_cluster() {
        return;
    }
    let design = &cluster.design;
    let makes_subnet =
        existing_subnet(cluster).is_none() || nodes::is_turbo(design) && !design.options().changes(&o::POD_SUBNET_ID);
    if let Some(id) =
        design.network.existing.as_ref().filter(|id| crate::text::is_alphanumeric(id, "-_.") && !is_uuid(id))
        && makes_subnet
        && Cloud::of(design) == Cloud::Telekom
    {
        report
            .at(Path::of("network.existing"), format!("{} is not a VPC's id", quoted(id)))
            .because("An id is a UUID. The provider makes no subnet in a VPC that is given by anything else.")
            .at_most(Warning);
    }
    let Some(range) = cluster.layout.nodes_range.filter(|_| cluster.design.network.existing.is_none()) else { return };
    if range.prefix_len() > 24 || !is_private(range) {
        let finding = report
            .at(Path::of("network.cidr"), format!("{range} cannot be a VPC"))
            .because("A VPC is a /24 or more within 10.0.0.0/8, 172.16.0.0/12 or 192.168.0.0/16; others are refused.")
            .at_most(proven(&cluster.design));
        if cluster.design.network.subnets.is_empty() && !nodes::is_turbo(&cluster.design) {
            offer_range(cluster, finding, range, 16);
        }
    }
}

fn pods(cluster: &Cluster, report: &mut Report) {
    if !cluster.design.makes_cluster() {
        return;
    }
    let Some(range) = cluster.layout.pods_range else { return };
    let widest = if range.network().octets()[0] == 10 { 12 } else { 16 };
    if nodes::is_turbo(&cluster.design) {
        pod_subnet(cluster, report, range);
    } else if !is_private(range) || !(widest..=19).contains(&range.prefix_len()) {
        report
            .at(Path::of("network.pods"), format!("{range} is not among the advised pod ranges"))
            .because("CCE advises a /12 to /19 of 10.0.0.0/8, or a /16 to /19 of the other private ranges.")
            .at_most(Note);
    }
}

fn pod_subnet(cluster: &Cluster, report: &mut Report, range: Ipv4Net) {
    let (design, path) = (&cluster.design, Path::of("network.pods"));
    let (Some(whole), Some(subnet)) = (cluster.layout.nodes_range, cluster.layout.subnets.first()) else { return };
    if report.refused(&Design::option_path(&o::NETWORK_TYPE)) {
        return;
    }
    let is_existing = design.options().changes(&o::POD_SUBNET_ID);
    let fault = match subnet.range {
        _ if !whole.contains(&range) && !is_existing => format!("is outside the VPC, {whole}"),
        Some(nodes) if overlap(nodes, range) && !is_existing => format!("overlaps the nodes' subnet, {nodes}"),
        _ if range.prefix_len() > 29 => "is smaller than a /29".into(),
        _ => return pod_addresses(cluster, report, range),
    };
    let finding = report
        .at(path.clone(), format!("The pod range {range} {fault}"))
        .because("With eni it is made as a second subnet of the VPC, and this one would be refused.");
    let halves: Vec<_> = whole.subnets(whole.prefix_len() + 1).into_iter().flatten().collect();
    if let ([nodes, pods], true) = (&halves[..], subnet.carved && whole.prefix_len() <= 24) {
        finding.offer(
            format!("Use {nodes} for nodes and {pods} for pods"),
            [
                Edit::set(Path::of("network.subnets").key(&subnet.place), nodes.to_string()),
                Edit::set(path, pods.to_string()),
            ],
        );
    }
}

fn pod_addresses(cluster: &Cluster, report: &mut Report, range: Ipv4Net) {
    let room = crate::cluster::layout::range_size(range) - cluster.facts.subnets.reserved;
    let groups = cluster.design.groups.iter();
    let pods: u64 = groups.map(|group| group.max_nodes() * cluster.placement(group).max_pods).sum();
    if pods > room {
        report
            .at(Path::of("network.pods"), "The pod subnet can run out")
            .because(format!(
                "{range} holds {}; the nodes can run {}. Further pods get no address.",
                counted(room, "pod"),
                grouped(pods)
            ))
            .at_most(Warning);
    }
}

fn options(cluster: &Cluster, report: &mut Report) {
    if !cluster.design.makes_cluster() {
        return;
    }
    let (design, options) = (&cluster.design, cluster.design.options());
    let servers = options.texts(&o::DNS_SERVERS).into_iter().enumerate();
    let servers = servers.map(|(position, text)| (Design::option_path(&o::DNS_SERVERS).index(position), text));
    for (path, text) in servers.chain(options.owned(&o::EIP).map(|text| (Design::option_path(&o::EIP), text))) {
        if text.parse::<Ipv4Addr>().is_err() {
            report
                .at(path, format!("{} is not an IPv4 address", quoted(&text)))
                .because("An id, a name or a range is refused here.")
                .offer_removal("Remove it");
        }
    }
    if let Some(mask) = options.pairs(&o::EXTEND_PARAM).get(nodes::POOL_MASK)
        && !matches!(mask.parse(), Ok(24..=28))
    {
        report
            .at(
                Design::option_path(&o::EXTEND_PARAM).key(nodes::POOL_MASK),
                format!("{} is no pod block", quoted(mask)),
            )
            .because("A prefix length outside 24 to 28 is refused.")
            .offer_removal("Remove it");
    }
    if options.changes(&o::POD_SUBNET_ID) && nodes::is_turbo(design) && design.network.existing.is_none() {
        report
            .at(Design::option_path(&o::POD_SUBNET_ID), "An existing pod subnet cannot be in a new VPC")
            .because("Give its VPC's id as network.existing.");
    }
    let reach = cluster.layout.nodes().max;
    if nodes::is_routed(design) && reach > 1_000 {
        report
            .at(Design::option_path(&o::NETWORK_TYPE), "vpc-router is advised up to 1,000 nodes")
            .because(format!("The cluster can reach {}, each with a route of its own.", grouped(reach)))
            .at_most(Warning);
    }
}

/// Only the first server counts: a resolver that gets an answer from it, even "no such name", asks no other.
fn dns(cluster: &Cluster, report: &mut Report) {
    if !cluster.design.makes_cluster() {
        return;
    }
    let servers = cluster.design.options().texts(&o::DNS_SERVERS);
    let Some(first) = servers.first().and_then(|text| text.parse::<Ipv4Addr>().ok()) else { return };
    let is_the_clouds = matches!(first.octets(), [100, 125 | 126, ..]);
    if is_the_clouds || existing_subnet(cluster).is_some() {
        return;
    }
    let (severity, detail) = match first.is_private() {
        true => (Note, "Unless it forwards to the cloud's own, nodes cannot download their software."),
        false => (Warning, "Nodes ask it first, cannot download their software, and never become ready."),
    };
    report
        .at(Design::option_path(&o::DNS_SERVERS), format!("{first} is not one of the cloud's DNS servers"))
        .because(detail)
        .at_most(severity)
        .offer_removal("Use the cloud's servers");
}

fn open_api(cluster: &Cluster, report: &mut Report) {
    let cloud = Cloud::of(&cluster.design);
    if cluster.design.access.public_api && cloud != Cloud::Telekom && cluster.design.makes_cluster() {
        report
            .at(Path::of("access.api"), "The public API is open to the world")
            .because(format!(
                "On {} the export cannot apply access.api_cidrs. Narrow port 5443 in the masters' security group by hand.",
                cloud.label()
            ))
            .offer_value("private");
    }
}
