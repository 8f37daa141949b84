//! Size, capacity and cost before and after.

use crate::analysis::capacity::{self, Amount};
use crate::analysis::cost;
use crate::cluster::Cluster;
use crate::text::{counted, grouped};

pub struct Total {
    pub label: &'static str,
    pub before: String,
    pub after: String,
    /// Empty where the figure stays, or the two cannot be subtracted.
    pub change: String,
}

/// A figure as shown, with its value where that is whole and the unit that makes two comparable.
struct Figure {
    text: String,
    value: Option<f64>,
    unit: String,
}

const LABELS: [&str; 7] = [
    "Nodes",
    "Allocatable vCPU",
    "Allocatable GiB",
    "Tainted vCPU",
    "Tainted GiB",
    "Monthly cost",
    "Monthly cost at maximum",
];

fn figures(cluster: &Cluster) -> [Figure; 7] {
    let (held, cost, nodes) = (capacity::of(cluster), cost::of(cluster), cluster.layout.nodes().now);
    let partial = |text: String, value: f64, left_out: u64, noun: &str| Figure {
        text: if left_out == 0 { text } else { format!("{text}, without {}", counted(left_out, noun)) },
        value: (left_out == 0).then_some(value),
        unit: String::new(),
    };
    let of_known = |text: String, value: f64| partial(text, value, held.unknown_nodes, "unknown node");
    let vcpu = |amount: Amount| of_known(amount.vcpu(), (amount.millicores / 10) as f64 / 100.0);
    let gib = |amount: Amount| of_known(amount.gib(), (amount.memory_mib.saturating_mul(10) / 1024) as f64 / 10.0);
    let money = |monthly: Option<f64>| {
        let (unit, text) = (cluster.catalog.cloud.currency.clone(), cost::amount(monthly));
        let Some(value) = monthly else { return Figure { text, value: None, unit } };
        let cents = (value * 100.0).round();
        let figure = partial(format!("{text} {unit}"), cents / 100.0, cost.unpriced().len() as u64, "unpriced item");
        Figure { unit, ..figure }
    };
    let [_, now, max] = cost.total();
    let nodes = partial(grouped(nodes), nodes as f64, 0, "");
    [nodes, vcpu(held.open), gib(held.open), vcpu(held.tainted), gib(held.tainted), money(now), money(max)]
}

pub fn totals(old: &Cluster, new: &Cluster) -> Vec<Total> {
    let total = |((before, after), label): ((Figure, Figure), &'static str)| {
        let values = before.value.zip(after.value).filter(|(from, to)| before.unit == after.unit && from != to);
        let change = values.map(|(from, to)| {
            let size = cost::amount(Some((to - from).abs()));
            let size = if after.unit.is_empty() { size.trim_end_matches('0').trim_end_matches('.') } else { &size };
            format!("{}{size}", if to > from { '+' } else { '-' })
        });
        Total { label, before: before.text, after: after.text, change: change.unwrap_or_default() }
    };
    let rows = figures(old).into_iter().zip(figures(new)).zip(LABELS);
    let has_tainted = [old, new].into_iter().any(|cluster| capacity::of(cluster).tainted != Amount::default());
    rows.filter(|(_, label)| has_tainted || !label.starts_with("Tainted")).map(total).collect()
}
