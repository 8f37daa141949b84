//! What an import read, assumed and left out, and the button that opens its design.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::{Import, placeholders};

use crate::import::{ADDRESS_WARNING, NoteKind};
use crate::targets;
use crate::text::counted;
use crate::ui::browser::catalogs;
use crate::ui::browser::importer::Report;
use crate::ui::editor::Editor;
use crate::ui::opening;
use crate::ui::widgets::{self, block, button, nothing, paragraph, table, warning};

pub fn view(editor: Editor, report: Report, import: Import, cancel: AnyView) -> AnyView {
    let problem = RwSignal::new(None);
    let mut parts = vec![paragraph("strong", headline(&report)), placeholders::view(&report, import.answers)];
    parts.extend([NoteKind::Read, NoteKind::Assumed, NoteKind::LeftOut].map(|kind| notes(&report, kind)));
    let open = button("primary", "Open", move || {
        let (report, has_region) = (report.clone(), import.picks.read_untracked().region.is_some());
        let answers = import.answers.get_untracked();
        spawn_local(async move {
            let cluster = async {
                let design = targets::load_and_read(&(&report.document).into()).await?;
                catalogs::cluster(placeholders::filled(design, &report, &answers, has_region)?).await
            };
            match cluster.await {
                // It was cancelled while the catalogue loaded.
                _ if problem.is_disposed() => {}
                Ok(cluster) => {
                    opening::open_cluster(editor, &format!("the imported cluster {}", cluster.design.name), cluster)
                }
                Err(cause) => problem.set(Some(cause)),
            }
        });
    });
    let decision = block("actions confirm", vec![cancel, open]);
    parts.push(block("stack decision", vec![warning(ADDRESS_WARNING), widgets::problem(problem), decision]));
    parts.into_any()
}

fn headline(Report { document, .. }: &Report) -> String {
    let [name, target, region] = ["name", "target", "region"].map(|key| document[key].as_str().unwrap_or_default());
    let target = targets::entry(target).map_or(target, |entry| entry.label);
    let groups = counted(document["groups"].as_array().map_or(0, Vec::len) as u64, "group");
    format!("{name}: {groups} on {target}, in {region}")
}

fn notes(report: &Report, kind: NoteKind) -> AnyView {
    let lines = report.lines.iter().filter(|line| line.is(kind));
    let rows: Vec<_> = lines.map(|line| vec![line.place.clone(), line.field.clone(), line.text.clone()]).collect();
    if rows.is_empty() {
        return nothing();
    }
    view! {
        <details open aria-label=kind.title()>
            <summary>{format!("{} ({})", kind.title(), rows.len())}</summary>
            {block("changes", vec![table(&["File and line", "Setting", "Note"], rows)])}
        </details>
    }
    .into_any()
}
