//! The click and keyboard equivalents of the canvas's drags.

use leptos::prelude::*;

use crate::editing::zones::{self, Row};
use crate::ui::canvas;
use crate::ui::editor::Editor;
use crate::ui::widgets::{Choice, block, button, paragraph, select};

pub fn presets(editor: Editor) -> AnyView {
    let only = RwSignal::new(String::new());
    let menu = move || {
        let zones = editor.columns().into_iter().map(|zone| Choice::new(&zone, format!("Only in {zone}")));
        (only.get(), std::iter::once(Choice::new("", "In every zone on the canvas")).chain(zones).collect())
    };
    let presets = editor.now().target.presets.iter().map(|preset| {
        button("", preset.label, move || {
            let zone = only.get_untracked();
            canvas::add_group(editor, preset, &if zone.is_empty() { untrack(|| editor.columns()) } else { vec![zone] });
            editor.close_dialog();
        })
    });
    block("stack", vec![select("Where", menu, move |zone| only.set(zone)), block("actions", presets.collect())])
}

pub fn zones(editor: Editor) -> AnyView {
    let (cluster, shown) = (editor.now(), editor.columns());
    let free = cluster.catalog.zones().iter().filter(|zone| !shown.contains(zone)).cloned().map(|zone| {
        button("", zone.clone(), move || {
            editor.kept_zones.write().push(zone.clone());
            editor.close_dialog();
        })
    });
    let free: Vec<_> = free.collect();
    let about = match free.len() {
        0 => format!("The catalogue has no further zone in {}.", cluster.design.region),
        _ => "The zone gets an empty column. Extend or move groups into it.".into(),
    };
    let mut parts = vec![paragraph("muted", about), block("actions", free)];
    let closed = cluster.catalog.cloud.closed_zones.iter().filter(|(zone, _)| zone.starts_with(&cluster.design.region));
    parts.extend(closed.map(|(zone, reason)| paragraph("muted", format!("{zone} is not available: {reason}"))));
    block("stack", parts)
}

pub fn cell(editor: Editor, row: Row, zone: String) -> AnyView {
    let cluster = editor.now();
    let design = &cluster.design;
    let action = |text: String, edits: Vec<_>| {
        button("", text, move || {
            editor.rezone(&edits);
            editor.close_dialog();
        })
    };
    let others = cluster.catalog.zones().iter().filter(|other| **other != zone);
    let mut actions: Vec<_> =
        others.map(|to| action(format!("Move to {to}"), zones::move_cell(design, row, &zone, to))).collect();
    actions.push(action("Remove from this zone".into(), zones::withdraw(design, row, &zone)));
    let name = row.group(design).map_or("The control plane", |group| &group.name);
    block("stack", vec![paragraph("muted", format!("{name} in {zone}")), block("actions", actions)])
}
