//! What AWS takes and refuses, on every target that runs there.

use super::machine::MAX_DATA_DISKS;
use super::options::{ACCOUNT_ID, DISK_KEY, IMAGE_ID, INTERNET_GATEWAY, SECURITY_GROUPS};
use super::{SUBNETS, scaling, subnets};
use crate::check::kit::*;
use crate::check::ranges::{offer_range, overlap};
use crate::check::spelling::{Pairs, Spelling};
use crate::design::field::Field;
use crate::design::limits::MAX_COUNT;
use crate::design::{Nat, Settings};
use crate::targets::Scope;
use crate::targets::limits::{Limits, Quota};
use crate::text::is_lower;

pub const SOURCE: &str = "AWS API models and documentation";

pub const VOLUME: Rule = Rule::error(
    "ebs-volume",
    SOURCE,
    volumes,
    "Provisioned volumes need their IOPS stated, speed is tied to size, and not every type can boot.",
);
pub const OFFERING: Rule = Rule::warning(
    "ec2-offering",
    CATALOG,
    offering,
    "A machine type can be missing from some zones, or from the spot market. Zone letters differ between accounts.",
);
pub const VPC: Rule = Rule::error(
    "vpc-layout",
    SOURCE,
    vpc,
    "A VPC is /16 to /28, and holds a public subnet for NAT and balancers beside each private one.",
);
pub const SINGLE_NAT: Rule = Rule::warning(
    "single-nat",
    PRACTICE,
    single_nat,
    "One NAT gateway is cheaper, but every zone loses the internet when its zone fails.",
);
pub const IDS: Rule = Rule::error(
    "aws-id",
    SOURCE,
    ids,
    "Each kind of AWS id has its own prefix, and a name does not work in its place.",
);
pub const TAGS: Rule = Rule::error(
    "aws-tag-budget",
    SOURCE,
    tag_budget,
    "A resource takes 50 tags with keys of 128 characters, and the autoscaler needs one for each label and taint.",
);

/// Limits that self-managed nodes and EKS start from.
pub const LIMITS: Limits = Limits {
    unlisted_zone: Warning,
    unsold_machine: Warning,
    is_custom_machine: |_| false,
    group_nodes: (MAX_COUNT, Scope::Region),
    min_per_zone: false,
    start_below_min: Error,
    stalled_upgrade: Warning,
    no_workers: Warning,
    node_skew: 3,
    max_pods: u64::MAX,
    block_pods: crate::targets::limits::all_but_two,
    pods_in_network: |_| false,
    min_boot_gb: |_| 8,
    data_disks: MAX_DATA_DISKS,
    tags: Pairs {
        max: MAX_TAGS,
        key: Spelling {
            max: MAX_TAG_KEY,
            fits: |key| {
                !key.is_empty() && !key.to_ascii_lowercase().starts_with("aws:") && !key.contains(char::is_control)
            },
            takes: "text on one line that does not start with aws:",
        },
        value: Spelling { max: 256, fits: |value| !value.contains(char::is_control), takes: "text on one line" },
    },
    own_taint: |_, _| None,
    has_public_address: |_| false,
    network_has_range: true,
    private_subnets: false,
    overlap: Warning,
    service_prefixes: (0, 28),
    quotas: &[VCPUS, SPOT_VCPUS],
};

pub const VCPUS: Quota = Quota {
    name: "vcpus",
    label: "on-demand vCPUs",
    default: None,
    used: |cluster, group, nodes| if group.spot { 0 } else { nodes * vcpus(cluster, group) },
};
pub const SPOT_VCPUS: Quota = Quota {
    name: "spot_vcpus",
    label: "spot vCPUs",
    default: None,
    used: |cluster, group, nodes| if group.spot { nodes * vcpus(cluster, group) } else { 0 },
};

const MAX_TAGS: usize = 50;
const MAX_TAG_KEY: usize = 128;

fn vcpus(cluster: &Cluster, group: &Group) -> u64 {
    cluster.placement(group).hardware.map_or(0, |has| has.vcpu)
}

fn volumes(cluster: &Cluster, report: &mut Report) {
    for group in &cluster.design.groups {
        for (position, (path, disk)) in group.disks().enumerate() {
            let (kind, size) = (disk.kind.as_str(), disk.size_gb);
            let per_gb = match kind {
                "gp3" => 500,
                "io1" => 50,
                _ => MAX_COUNT,
            };
            let iops = disk.iops.unwrap_or(3000);
            if position == 0 && matches!(kind, "st1" | "sc1") {
                report
                    .at(path.key("type"), format!("{kind} is not a boot volume"))
                    .because("Machines are not known to start from it, so the launch would fail.")
                    .at_most(Warning)
                    .offer_value("gp3");
            } else if matches!(kind, "io1" | "io2") && disk.iops.is_none() {
                report
                    .at(path.key("iops"), format!("{kind} needs its IOPS"))
                    .because("It has no default, and a volume without them is refused.")
                    .offer_value((50 * size).clamp(100, 3000));
            } else if disk.iops.is_some() && iops > (per_gb * size).max(if kind == "gp3" { 3000 } else { 0 }) {
                report
                    .at(path.key("iops"), format!("{} IOPS are too many for {size} GB", grouped(iops)))
                    .because(format!("{kind} allows {per_gb} for each GB, so the volume is likely to be refused."))
                    .at_most(Warning)
                    .offer(
                        format!("Grow the disk to {} GB", iops.div_ceil(per_gb)),
                        [Edit::set(path.key("size_gb"), iops.div_ceil(per_gb))],
                    );
            } else if let Some(speed) = disk.throughput_mibps.filter(|speed| kind == "gp3" && 4 * speed > iops) {
                report
                    .at(path.key("throughput_mibps"), format!("{speed} MiB/s is too much for {} IOPS", grouped(iops)))
                    .because("gp3 allows 0.25 MiB/s for each IOPS, so the volume is likely to be refused.")
                    .at_most(Warning)
                    .offer_value((iops / 4).max(125));
            }
        }
    }
}

fn offering(cluster: &Cluster, report: &mut Report) {
    let catalog = &cluster.catalog;
    let known = catalog.offers.as_ref().map_or(0, |offers| offers.zones.len());
    for group in &cluster.design.groups {
        let name = group.machine.name();
        if group.spot && catalog.machine(name).is_some_and(|machine| machine.no_spot) {
            report
                .at(group.path("spot"), format!("{name} is not sold as spot"))
                .because("No node of the group could be launched.")
                .offer_removal("Use regular machines");
        }
        let selling = catalog.offer(name).map_or(0, |offer| offer.zones.count_ones() as usize);
        if selling == 0 || selling == known {
            continue;
        }
        let (used, path) = (group.zones.len(), group.path("machine"));
        let finding = report.at(path, format!("{name} is sold in only {selling} of the region's {known} zones"));
        match used > selling {
            true => finding.because(format!("The group uses {used}, so launches fail in at least one of them.")),
            // One zone in a large region lacks most types, and most accounts never pick it.
            false => finding
                .because(
                    "Zone letters differ between accounts; `aws ec2 describe-instance-type-offerings` shows yours.",
                )
                .at_most(if known - selling == 1 && known > 3 { Note } else { Warning }),
        };
    }
}

fn vpc(cluster: &Cluster, report: &mut Report) {
    let (design, path) = (&cluster.design, Path::of("network.cidr"));
    let Some(whole) = cluster.layout.nodes_range.filter(|_| !report.refused(&Path::of("network"))) else { return };
    let sizes = SUBNETS.widest..=SUBNETS.narrowest;
    if design.network.existing.is_none() && !sizes.contains(&whole.prefix_len()) {
        let finding = report.at(path, format!("A VPC cannot be {whole}")).because("It is refused outside /16 to /28.");
        return offer_range(cluster, finding, whole, 16);
    }
    let public = subnets::public(cluster);
    for (position, subnet) in public.iter().enumerate().filter(|(_, subnet)| subnet.id.is_none()) {
        if !cluster.catalog.zones().is_empty() && !cluster.catalog.zones().contains(&subnet.place) {
            continue;
        }
        let mut others = cluster.layout.subnets.iter().chain(&public[..position]).filter_map(|other| other.range);
        let fault = match subnet.range {
            None => "cannot be carved from the node range".into(),
            Some(range) if !sizes.contains(&range.prefix_len()) => format!("is {range}, outside /16 to /28"),
            Some(range) if !whole.contains(&range) => format!("is {range}, outside the VPC's {whole}"),
            Some(range) => match others.find(|other| overlap(range, *other)) {
                Some(other) => format!("is {range}, which overlaps {other}"),
                None => continue,
            },
        };
        let at = Path::of("network.subnets").key(&subnet.place).key("public_cidr");
        report.at(at, format!("The public subnet of {} {fault}", quoted(&subnet.place))).because(
            "It would be refused. Unless the design gives a public_cidr, it is a small block at the end of the node range.",
        );
        return;
    }
}

fn single_nat(cluster: &Cluster, report: &mut Report) {
    let mut created = cluster.layout.subnets.iter().filter(|subnet| subnet.id.is_none());
    if let (Nat::Single, Some(first), Some(_)) = (cluster.design.network.nat, created.next(), created.next()) {
        report
            .at(Path::of("network.nat"), format!("Losing {} cuts every node off the internet", first.place))
            .because("The one NAT gateway is there. Nodes in other zones could then pull no images.")
            .at_most(Note)
            .offer_value("per-zone");
    }
}

fn ids(cluster: &Cluster, report: &mut Report) {
    let mut check = |path: Path, id: Option<&str>, prefix: &str| {
        let fits = |rest: &str| !rest.is_empty() && (prefix == "arn:" || is_lower(rest, ""));
        if let Some(id) = id.filter(|id| !id.strip_prefix(prefix).is_some_and(fits)) {
            let form = if prefix.is_empty() { "is twelve digits".into() } else { format!("starts with {prefix}") };
            report.at(path, format!("{} is not the right kind of id", quoted(id))).because(format!("This one {form}."));
        }
    };
    let design = &cluster.design;
    check(Path::of("network.existing"), design.network.existing.as_deref(), "vpc-");
    for (zone, subnet) in &design.network.subnets {
        let path = Path::of("network.subnets").key(zone);
        check(path.key("id"), subnet.id.as_deref(), "subnet-");
        check(path.key("public_id"), subnet.public_id.as_deref(), "subnet-");
    }
    let mut option =
        |path: Path, options: Settings, field: &Field, prefix| check(path.key(field.key), options.text(field), prefix);
    option(Path::of("options"), design.options(), &ACCOUNT_ID, "");
    option(Path::of("options"), design.options(), &INTERNET_GATEWAY, "igw-");
    for group in &design.groups {
        option(group.path("options"), group.options(), &IMAGE_ID, "ami-");
        option(group.path("options"), group.options(), &DISK_KEY, "arn:");
    }
    for group in &design.groups {
        for (position, id) in group.options().texts(&SECURITY_GROUPS).iter().enumerate() {
            check(group.option_path(&SECURITY_GROUPS).index(position), Some(id), "sg-");
        }
    }
    for (zone, _) in
        design.network.subnets.iter().filter(|(_, s)| s.public_id.is_some() && design.network.existing.is_none())
    {
        report
            .at(Path::of("network.subnets").key(zone).key("public_id"), "An existing subnet cannot be in a new network")
            .because("Give its VPC's id as network.existing.")
            .offer_removal("Create the subnet");
    }
}

fn tag_budget(cluster: &Cluster, report: &mut Report) {
    for group in cluster.design.groups.iter().filter(|group| group.tags.len() <= MAX_TAGS) {
        let ours = group.autoscaling.map(|_| scaling::autoscaler_tags(cluster, group)).unwrap_or_default();
        let total = super::machine::tags(cluster, group, "").len() + ours.len();
        if total > MAX_TAGS {
            let counts = [("taints", group.taints.len()), ("labels", group.labels.len()), ("tags", group.tags.len())];
            let most = counts.into_iter().max_by_key(|(_, count)| *count).map_or("tags", |(field, _)| field);
            report
                .at(group.path(if ours.is_empty() { "tags" } else { most }), format!("The group needs {total} tags"))
                .because(format!(
                    "{} are for Kubernetes and the autoscaler; more than {MAX_TAGS} are refused.",
                    total - group.tags.len()
                ));
        }
        // The other keys are too long only if the cluster's name is.
        for key in ours.keys().filter(|key| key.len() > MAX_TAG_KEY && key.contains("/node-template/")) {
            let field = if key.contains("/node-template/taint/") { "taints" } else { "labels" };
            report.at(group.path(field), "A key is too long for the autoscaler's tag").because(format!(
                "The tag {} has {} characters, and more than {MAX_TAG_KEY} are refused.",
                quoted(key),
                key.len()
            ));
        }
    }
}
