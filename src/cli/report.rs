//! `zonewright report`.

use clap::ValueEnum;
use serde_json::{Value, json};

use super::input::Input;
use super::{Outcome, Refusal, Status, print, tell};
use crate::check::Severity;
use crate::cluster::Cluster;
use crate::design::Group;
use crate::figures::capacity::{self, Amount, Capacity};
use crate::figures::fit::{self, Effort};
use crate::figures::{addresses, cost, outage};
use crate::report::account::Account;
use crate::report::summary;
use crate::report::workloads::in_report;
use crate::text::{counted, listed, quoted};
use crate::{targets, workloads};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: String,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Drill the loss of this zone only
    #[arg(long, value_name = "ZONE")]
    without_zone: Option<String>,
    #[command(flatten)]
    elsewhere: super::elsewhere::Elsewhere,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Markdown,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let cluster = &Input::read(&arguments.file)?.design.cluster;
    let (lost, zones) = (arguments.without_zone.as_deref(), &cluster.layout.zones);
    if let Some(zone) = lost.filter(|lost| zones.iter().all(|zone| zone != lost)) {
        return Err(Refusal(format!("The design has nothing in {}. Use {}.", quoted(zone), listed(zones, "or"))));
    }
    let (setup, given) = (targets::setup(cluster), workloads::of(&cluster.design));
    let placed = (!given.is_empty()).then(|| fit::run(cluster, setup, &given, Effort::Whole));
    let rules = targets::of(&cluster.design).rules;
    let account = placed.as_ref().map(|fit| fit.as_ref().map(|fit| Account::new(cluster, rules, setup, &given, fit)));
    let elsewhere = arguments.elsewhere.table(cluster)?;
    let sheet = || {
        let mut sheet = summary::of(cluster, lost);
        sheet.sections.extend(account.iter().flat_map(|account| in_report(account, lost)));
        sheet.sections.extend(elsewhere.iter().map(|table| table.section()));
        sheet
    };
    print(&match arguments.format {
        Format::Text => sheet().text(),
        Format::Markdown => sheet().markdown(),
        Format::Json => {
            let mut figures = figures(cluster, lost);
            figures["workloads"] = match &account {
                Some(Ok(account)) => super::fit::json::of(account, lost),
                Some(Err(why)) => json!({"refused": why}),
                None => Value::Null,
            };
            elsewhere.iter().for_each(|table| figures["elsewhere"] = table.json());
            format!("{figures:#}\n")
        }
    })?;
    Ok(mention_errors(cluster))
}

pub fn mention_errors(cluster: &Cluster) -> Status {
    let errors = error_count(cluster);
    if errors > 0 {
        tell(&format!(
            "The design has {}, so these figures may not hold; see `zonewright check`.",
            counted(errors, "error")
        ));
    }
    if errors > 0 { Status::Failed } else { Status::Fine }
}

pub fn error_count(cluster: &Cluster) -> u64 {
    targets::of(&cluster.design).check(cluster).iter().filter(|finding| finding.severity == Severity::Error).count()
        as u64
}

fn figures(cluster: &Cluster, only: Option<&str>) -> Value {
    let (nodes, cost, ceiling) = (cluster.layout.nodes(), cost::of(cluster), addresses::ceiling(cluster));
    let item = |item: &cost::Item| {
        json!({
            "group": item.group.map(|index| &cluster.design.groups[index].name),
            "price": item.charge.key,
            "label": item.charge.label,
            "monthly": monthly(item.monthly()),
        })
    };
    let range = |range: addresses::Range| json!({"label": range.label, "range": range.range.to_string(), "usable": range.usable, "peak": range.peak});
    let workloads = outage::Workloads::of(cluster);
    let drill = outage::drill(cluster).into_iter().filter(|lost| only.is_none_or(|zone| zone == lost.zone));
    json!({
        "nodes": {"min": nodes.min, "now": nodes.now, "max": nodes.max},
        "groups": cluster.design.groups.iter().map(|each| group(cluster, each, &cost)).collect::<Value>(),
        "capacity": held(capacity::of(cluster)),
        "cost": {
            "currency": cluster.catalog.cloud.currency,
            "prices_as_of": cluster.catalog.offers.as_ref().and_then(|offers| offers.prices_as_of.as_ref()),
            "monthly": monthly(cost.total()),
            "items": cost.items.iter().map(item).collect::<Value>(),
            "unpriced": cost.unpriced().iter().map(|charge| charge.key.as_str()).collect::<Value>(),
        },
        "addresses": {
            "node_ceiling": ceiling.as_ref().map(|ceiling| ceiling.nodes),
            "set_by": ceiling.map(|ceiling| ceiling.set_by),
            "ranges": addresses::ranges(cluster).into_iter().map(range).collect::<Value>(),
        },
        "outages": drill.map(|lost| loss(cluster, &lost, &workloads.after(&lost))).collect::<Value>(),
    })
}

pub fn monthly(amounts: cost::Monthly) -> Value {
    let [min, now, max] = amounts.map(|amount| amount.map(|amount| (amount * 100.0).round() / 100.0));
    json!({"min": min, "now": now, "max": max})
}

/// A sum that leaves out nodes of unknown size is unknown.
fn held(capacity: Capacity) -> Value {
    let amount =
        |of: Amount| json!({"millicores": of.millicores, "mib": of.memory_mib, "pods": of.pods, "gpus": of.gpus});
    let [open, tainted] = [capacity.open, capacity.tainted].map(|of| (capacity.unknown_nodes == 0).then(|| amount(of)));
    json!({"open": open, "tainted": tainted})
}

fn group(cluster: &Cluster, group: &Group, cost: &cost::Cost) -> Value {
    let (placement, node) = (cluster.placement(group), capacity::node(cluster, group).map(|node| node.allocatable));
    json!({
        "name": group.name,
        "placement": placement.cells.iter().map(|cell| (cell.zone.clone(), cell.now)).collect::<Value>(),
        "node": {
            "allocatable_millicores": node.map(|node| node.millicores),
            "allocatable_mib": node.map(|node| node.memory_mib),
            // A default may follow from the machine, so it is known only with that.
            "max_pods": node.map(|node| node.pods).or(group.max_pods),
        },
        "monthly": monthly(cost.of_group(Some(group.index))),
    })
}

fn loss(cluster: &Cluster, lost: &outage::Outage, after: &outage::Aftermath) -> Value {
    json!({
        "zone": lost.zone,
        "control_plane_up": lost.control_plane_up,
        "etcd_members_left": lost.etcd.map(|(left, _)| left),
        "workers_left": lost.workers_left,
        "workers_after_autoscaling": after.workers_recovered,
        "loses_nat": after.loses_nat,
        "groups_gone": after.vanished.iter().map(|index| cluster.design.groups[*index].name.as_str()).collect::<Value>(),
        "capacity_left": held(after.left),
    })
}
