//! A column for each zone and a row for each group.

mod drag;
pub mod keys;
mod row;
mod zone;

use leptos::prelude::*;

use self::drag::{Dragging, Ghost, Load};
use self::row::{AbsentRows, CanvasRow};
use self::zone::{ZoneFoot, ZoneHead};
use super::comparison::Marks;
use super::dialogs::Dialog;
use super::editor::Editor;
use super::focus;
use super::lists::{by_name, by_position};
use super::workloads::Tray;
use crate::design::limits::MAX_ZONES;
use crate::design::{Design, Group};
use crate::editing::groups;
use crate::editing::zones::Row;
use crate::targets::Preset;

#[component]
pub fn Canvas() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let dragging = Dragging::listen(editor);
    provide_context(dragging);
    provide_context(Marks::of(editor));
    let columns = Memo::new(move |_| editor.columns());
    let has_control_plane = move || editor.cluster().facts.placed_control_plane().is_some();
    let groups = editor.memo(|cluster| cluster.design.groups.len());
    view! {
        <section class="canvas" class:few={move || columns.read().len() <= 3} aria-label="Canvas"
            on:touchmove=move |event| dragging.hold_page(&event) on:contextmenu=move |event| dragging.hold_page(&event)>
            <Show when={move || editor.cluster().layout.zones.len() > MAX_ZONES}>
                <p class="warning">
                    {format!("Only the first {MAX_ZONES} zones are drawn. The figures count them all.")}
                </p>
            </Show>
            <div class="grid" style=("--zones", move || columns.read().len().to_string())>
                <div class="row head">
                    <Palette />
                    {by_name(columns, |zone| view! { <ZoneHead zone /> })}
                </div>
                <Show when=has_control_plane><CanvasRow row=Row::ControlPlane columns /></Show>
                {by_position(move || 0..groups.get(), move |index| view! { <CanvasRow row=Row::Group(index) columns /> })}
                <AbsentRows />
                <div class="row last">
                    <div class="more">
                        <button type="button" class="dashed" on:click=move |_| editor.show(Dialog::Presets)>
                            "+ Add a group"
                        </button>
                        <button type="button" class="dashed" on:click=move |_| editor.show(Dialog::Zones)>
                            "+ Add a zone"
                        </button>
                    </div>
                    {by_name(columns, |zone| view! { <ZoneFoot zone /> })}
                </div>
            </div>
            <Tray />
            <Ghost />
        </section>
    }
}

/// `None` for the control plane.
fn index_of(row: Row) -> Option<usize> {
    match row {
        Row::ControlPlane => None,
        Row::Group(index) => Some(index),
    }
}

pub fn add_group(editor: Editor, preset: &Preset, zones: &[String]) {
    let before = editor.now();
    editor.commit(&groups::add(&before.design, preset, zones));
    select_added(editor, &before.design);
}

pub fn duplicate(editor: Editor, index: usize) {
    let before = editor.now();
    editor.edit_group(index, |cluster, group| groups::duplicate(&cluster.design, group));
    select_added(editor, &before.design);
}

/// By its name, since a file's own groups follow those that it inherits, wherever they were put.
fn select_added(editor: Editor, before: &Design) {
    let is_new = |group: &Group| before.groups.iter().all(|old| old.name != group.name);
    if let Some(added) = editor.now().design.groups.iter().position(is_new) {
        editor.selected.set(Some(added));
        scroll_to_selected();
    }
}

pub fn scroll_to_selected() {
    request_animation_frame(|| {
        if let Some(row) = focus::find(".canvas .selected") {
            focus::scroll_to(&row, web_sys::ScrollLogicalPosition::Nearest);
        }
    });
}

pub fn reorder(editor: Editor, from: usize, to: usize) {
    if to < editor.now().design.groups.len() {
        let name = untrack(|| editor.group(from)).map(|group| group.name);
        editor.edit_group(from, |cluster, group| groups::reorder(&cluster.design, group, to));
        let groups = &editor.now().design.groups;
        editor
            .selected
            .set([to].into_iter().chain(0..groups.len()).find(|at| Some(&groups[*at].name) == name.as_ref()));
    }
}

pub fn delete(editor: Editor, index: usize) {
    let Some(group) = untrack(|| editor.group(index)) else { return };
    editor.selected.set(None);
    editor.commit(&groups::delete(&editor.now().design, &group));
}

#[component]
fn Palette() -> impl IntoView {
    let (editor, dragging) = (expect_context::<Editor>(), expect_context::<Dragging>());
    let item = move |preset: &'static Preset| {
        let add = move |_| {
            if !dragging.just_ended() {
                add_group(editor, preset, &untrack(|| editor.columns()));
            }
        };
        view! {
            <button type="button" class="dashed draggable" title="Drag into one zone, or click to add to every zone"
                on:pointerdown=move |event| dragging.press(&event, Load::Preset(preset), preset.label.into())
                on:click=add>
                {format!("+ {}", preset.label)}
            </button>
        }
    };
    view! {
        <div class="palette">
            <p class="muted">"Drag into a zone"</p>
            <div class="actions">{move || editor.target.get().presets.iter().map(item).collect_view()}</div>
        </div>
    }
}

/// Running nodes as a share of the most there can be.
fn percent((now, max): (u64, u64)) -> u64 {
    now * 100 / max.max(now).max(1)
}

#[component]
fn Bar(counts: Signal<(u64, u64)>) -> impl IntoView {
    view! { <span class="bar"><span style:width=move || format!("{}%", percent(counts.get()))></span></span> }
}
