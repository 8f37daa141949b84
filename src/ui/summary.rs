//! The strip of figures above the canvas. Each opens the tab with its working.

use leptos::prelude::*;

use super::editor::Editor;
use super::panels::{self, Panel};
use super::widgets::{live, span};
use crate::analysis::outage;
use crate::cluster::Cluster;
use crate::layout::Counts;
use crate::text::{counted, grouped};

struct Figure {
    title: &'static str,
    read: fn(&Cluster) -> Reading,
    working: &'static Panel,
}

struct Reading {
    value: String,
    class: &'static str,
    remark: String,
}

static FIGURES: &[Figure] = &[
    Figure { title: "Nodes", read: nodes, working: &panels::OUTAGES },
    Figure { title: "Losing one zone", read: zone_loss, working: &panels::OUTAGES },
];

pub fn view(editor: Editor) -> AnyView {
    let figure = |figure: &'static Figure| {
        let reading = live(move || {
            let Reading { value, class, remark } = (figure.read)(&editor.cluster());
            vec![span("muted", figure.title), span(class, value), span("muted", remark)].into_any()
        });
        view! { <button type="button" on:click=move |_| figure.working.open(editor)>{reading}</button> }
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
