//! The head and the foot of a zone's column.

use leptos::prelude::*;

use super::drag::Dragging;
use super::{Bar, percent};
use crate::cluster::layout::{Counts, sum};
use crate::text::{counted, grouped};
use crate::ui::editor::Editor;
use crate::ui::panels::Panel;
use crate::ui::widgets::IconButton;

pub fn is_failed(editor: Editor, zone: StoredValue<String>) -> bool {
    editor.failed_zone.read().as_ref() == Some(&*zone.read_value())
}

#[component]
pub fn ZoneHead(zone: String) -> impl IntoView {
    let (editor, dragging) = (expect_context::<Editor>(), expect_context::<Dragging>());
    let zone = StoredValue::new(zone);
    let remove = move || editor.remove_zone(&zone.get_value());
    let counts = editor.memo(move |cluster| match &*editor.drill.read() {
        Some(drill) => {
            let cells = cluster.design.groups.iter().flat_map(|group| drill.cells(group));
            sum(cells.filter(|cell| cell.zone == *zone.read_value()).collect::<Vec<_>>().iter())
        }
        None => cluster.layout.nodes_in(&zone.read_value()),
    });
    let text = move || match counts.get() {
        Counts { now, .. } if is_failed(editor, zone) => format!("{} lost", counted(now, "node")),
        Counts { now, max, .. } if max > now => format!("{} now, {} at most", counted(now, "node"), grouped(max)),
        Counts { now, .. } => counted(now, "node"),
    };
    let fullness = Signal::derive(move || counts.with(|counts| (counts.now, counts.max)));
    let has_bar = Memo::new(move |_| counts.read().max > 0 && !is_failed(editor, zone));
    let label = move || format!("{}% of maximum", percent(fullness.get()));
    let bar = move || has_bar.get().then(|| view! { <span class="muted">{label}</span><Bar counts=fullness /> });
    view! {
        <div class="zone" class:failed=move || is_failed(editor, zone)
            class:over=dragging.is_over(None, zone.get_value()) data-zone=zone.get_value()>
            <header>
                <h2>{zone.get_value()}</h2>
                <IconButton icon="×" name=format!("Remove zone {}", zone.get_value()) on_click=remove />
            </header>
            <span class="muted">{text}</span>
            <Show when=move || editor.cluster().layout.zones.contains(&zone.read_value())><FailButton zone /></Show>
            <div class="fullness">{bar}</div>
        </div>
    }
}

#[component]
fn FailButton(zone: StoredValue<String>) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let text = move || if is_failed(editor, zone) { "Restore" } else { "Fail zone" };
    let toggle = move |_| {
        let fails = !untrack(|| is_failed(editor, zone));
        editor.failed_zone.set(fails.then(|| zone.get_value()));
        if fails {
            Panel::Outages.show(editor);
        }
    };
    view! {
        <button type="button" class="small fail" aria-label=move || format!("{} {}", text(), zone.get_value())
            on:click=toggle>
            {text}
        </button>
    }
}

#[component]
pub fn ZoneFoot(zone: String) -> impl IntoView {
    let is_over = expect_context::<Dragging>().is_over(None, zone.clone());
    view! { <div class="foot" class:over=is_over data-zone=zone></div> }
}
