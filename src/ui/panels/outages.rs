//! What is left when a zone is lost.

use leptos::prelude::*;

use crate::analysis::outage;
use crate::cluster::Cluster;
use crate::text::grouped;
use crate::ui::editor::Editor;
use crate::ui::widgets::{block, live, paragraph, table};

pub fn view(editor: Editor) -> AnyView {
    live(move || drill(&editor.cluster()))
}

fn drill(cluster: &Cluster) -> AnyView {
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
        "working",
        vec![
            table(&["Zone lost", "API", "etcd members", "Workers left", "Nodes left"], rows),
            paragraph("muted", remark),
        ],
    )
}
