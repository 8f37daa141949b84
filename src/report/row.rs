//! What one row of the canvas shows, on the page and in the picture. A row is redrawn only when this changes.

use crate::check::{Finding, Severity};
use crate::cluster::Cluster;
use crate::cluster::layout::{Cell, Hardware};
use crate::design::Group;
use crate::editing::zones::Row;
use crate::figures::capacity::is_tainted;
use crate::figures::phrases::{cost_of_nodes, gib};
use crate::text::counted;

/// Past this many nodes a cell shows a bar.
pub const MOST_TILES: u64 = 10;

#[derive(Clone, PartialEq)]
pub struct Model {
    pub name: String,
    pub badge: String,
    /// The class that colours its badge and tiles.
    pub tone: &'static str,
    pub lines: Vec<String>,
    pub nodes: Option<u64>,
    pub cells: Vec<Cell>,
    /// What each tile says of its machine, on two lines. Empty where that is unknown.
    pub size: String,
    /// The worst severity among its findings, and how many have it.
    pub trouble: Option<(Severity, u64)>,
}

impl Model {
    pub fn of(cluster: &Cluster, findings: &[Finding], row: Row) -> Option<Self> {
        let path = row.path();
        let severities =
            || findings.iter().filter(|finding| finding.path.starts_with(&path)).map(|finding| finding.severity);
        let trouble =
            severities().max().map(|worst| (worst, severities().filter(|each| *each == worst).count() as u64));
        if row == Row::ControlPlane {
            let (managed, zones) = (cluster.facts.placed_control_plane()?, row.zones(&cluster.design));
            let cell = |zone: &String| {
                let entries = zones.iter().filter(|other| *other == zone).count() as u64;
                let masters = if managed.master_per_entry { entries } else { 1 };
                Cell { zone: zone.clone(), min: masters, now: masters, max: masters }
            };
            return Some(Self {
                name: "Control plane".into(),
                badge: format!("run by {}", managed.operator),
                tone: "server",
                lines: vec![(managed.describe)(zones)],
                nodes: None,
                cells: zones.iter().map(cell).collect(),
                size: String::new(),
                trouble,
            });
        }
        let group = row.group(&cluster.design)?;
        Some(Self {
            name: group.name.clone(),
            badge: format!(
                "{}{}",
                if group.spot { "spot " } else { "" },
                group.pool().map_or(group.role.key(), |_| "Karpenter")
            ),
            tone: match (group.role.is_server(), group.spot) {
                (true, _) => "server",
                (_, true) => "spot",
                _ => "worker",
            },
            lines: lines(cluster, group),
            nodes: group.pool().is_none().then_some(group.nodes),
            cells: cluster.placement(group).cells.clone(),
            size: cluster.placement(group).hardware.map(size).unwrap_or_default(),
            trouble,
        })
    }
}

fn size(hardware: Hardware) -> String {
    format!("{}c\n{}G", hardware.vcpu, (hardware.memory_mib as f64 / 1024.0).round().max(1.0))
}

fn lines(cluster: &Cluster, group: &Group) -> Vec<String> {
    let placement = cluster.placement(group);
    let mut machine = vec![match (group.pool(), group.machine.name()) {
        (None, name) => name.to_owned(),
        (Some(_), "") => "No machine type".into(),
        (Some(_), name) if group.nodes == 0 => format!("No pod needs it yet; such as {name}"),
        (Some(_), name) => format!("About {} × {name}", group.nodes),
    }];
    if let Some(hardware) = placement.hardware {
        let share = group.machine.shape().map(|shape| shape.core_fraction).filter(|share| *share != 100);
        machine.push(format!(
            "{} vCPU{}",
            hardware.vcpu,
            share.map(|share| format!(" at {share}%")).unwrap_or_default()
        ));
        machine.push(gib(hardware.memory_mib));
        machine.extend((hardware.gpus > 0.0).then(|| format!("{} GPU", hardware.gpus)));
    }
    let mut rest = vec![format!("{} GB {}", group.boot_disk.size_gb, group.boot_disk.kind)];
    rest.extend((!group.data_disks.is_empty()).then(|| counted(group.data_disks.len() as u64, "data disk")));
    rest.extend((!group.taints.is_empty() || is_tainted(cluster, group)).then(|| "Tainted".into()));
    let nodes = if group.zones.is_empty() { 0 } else { group.nodes };
    let cost = cost_of_nodes(cluster, group, nodes);
    let mut lines = vec![machine.join(" · "), rest.join(" · "), cost];
    lines.extend(placement.cloud_picks_odd_zone.then(|| "The cloud picks the odd node's zone".into()));
    lines
}
