//! The strip of figures above the canvas, and the working behind each.

use leptos::prelude::*;

use super::dialogs::Dialog;
use super::editor::Editor;
use super::widgets::{block, live, paragraph, span, table};
use crate::analysis::outage;
use crate::cluster::Cluster;
use crate::layout::Counts;
use crate::text::{counted, grouped};

pub struct Figure {
    pub title: &'static str,
    read: fn(&Cluster) -> Reading,
    pub working: fn(&Cluster) -> AnyView,
}

struct Reading {
    value: String,
    class: &'static str,
    remark: String,
}

static FIGURES: &[Figure] = &[
    Figure { title: "Nodes", read: nodes, working: nodes_working },
    Figure { title: "Losing one zone", read: zone_loss, working: zone_loss_working },
];

pub fn view(editor: Editor) -> AnyView {
    let figure = |figure: &'static Figure| {
        let reading = live(move || {
            let Reading { value, class, remark } = (figure.read)(&editor.cluster());
            vec![span("muted", figure.title), span(class, value), span("muted", remark)].into_any()
        });
        view! { <button type="button" on:click=move |_| editor.show(Dialog::Working(figure))>{reading}</button> }
    };
    view! { <section class="summary" aria-label="Summary">{FIGURES.iter().map(figure).collect_view()}</section> }
        .into_any()
}

fn nodes(cluster: &Cluster) -> Reading {
    let Counts { min, now, max } = cluster.layout.nodes();
    let scales = cluster.design.groups.iter().any(|group| group.autoscaling.is_some());
    let remark =
        if scales { format!("{} to {} with autoscaling", grouped(min), grouped(max)) } else { "Fixed size".into() };
    Reading { value: grouped(now), class: "value", remark }
}

fn nodes_working(cluster: &Cluster) -> AnyView {
    let row = |name: &str, zones: String, Counts { min, now, max }| {
        vec![name.to_owned(), zones, grouped(min), grouped(now), grouped(max)]
    };
    let mut rows = Vec::new();
    for group in &cluster.design.groups {
        let cells = &cluster.placement(group).cells;
        let shares: Vec<_> = cells.iter().map(|cell| grouped(cell.now)).collect();
        let counts = Counts { min: group.min_nodes(), now: group.nodes, max: group.max_nodes() };
        rows.push(match cells.len() {
            0 => row(&group.name, "in no zone".into(), Counts::default()),
            _ => row(&group.name, shares.join(" + "), counts),
        });
    }
    rows.push(row("Total", String::new(), cluster.layout.nodes()));
    let remark = paragraph("muted", "Each group's nodes are dealt to its zones in the order listed.");
    block("stack", vec![table(&["Group", "By zone", "Minimum", "Now", "Maximum"], rows), remark])
}

fn zone_loss(cluster: &Cluster) -> Reading {
    let Some(worst) = outage::worst(cluster) else {
        return Reading { value: "No zones".into(), class: "value", remark: "Add a group to a zone".into() };
    };
    let left = format!("{} of {}", grouped(worst.nodes_left), counted(cluster.layout.nodes().now, "node"));
    if worst.control_plane_up {
        Reading { value: "✓ API stays up".into(), class: "value good", remark: format!("Worst case leaves {left}") }
    } else {
        Reading {
            value: "✕ API goes down".into(),
            class: "value error",
            remark: format!("Losing {} leaves {left}", worst.zone),
        }
    }
}

fn zone_loss_working(cluster: &Cluster) -> AnyView {
    let row = |lost: outage::Outage| {
        let etcd = lost.etcd.map(|(left, members)| format!("{left} of {members}, needs {}", outage::quorum(members)));
        let api = if lost.control_plane_up { "✓ Up" } else { "✕ Down" };
        vec![
            lost.zone,
            api.into(),
            etcd.unwrap_or("Run by the cloud".into()),
            grouped(lost.workers_left),
            grouped(lost.nodes_left),
        ]
    };
    let rows = outage::drill(cluster).into_iter().map(row).collect();
    let remark = "These are today's counts, before autoscaling. Where the cloud picks the zone of an odd node, the lost zone is taken to hold it.";
    block(
        "stack",
        vec![
            table(&["Zone lost", "API", "etcd members", "Workers left", "Nodes left"], rows),
            paragraph("muted", remark),
        ],
    )
}
